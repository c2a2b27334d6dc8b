// Bulls and Cows: always asks about the smallest code that fits every answer so far.
// Grade it with `cowjudge run Guess.java`; watch one game with `cowjudge debug Guess.java`.
// Scanner, streams and lambdas are slow to start, and the start counts toward the time limit.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;

public class Guess {
    static final int LENGTH = 4;

    static List<char[]> allCodes() {
        List<char[]> codes = new ArrayList<>();
        for (char a = '1'; a <= '9'; a++)
            for (char b = '1'; b <= '9'; b++)
                for (char c = '1'; c <= '9'; c++)
                    for (char d = '1'; d <= '9'; d++)
                        if (a != b && a != c && a != d && b != c && b != d && c != d)
                            codes.add(new char[] {a, b, c, d});
        return codes;
    }

    /** Checks whether this secret would give these bulls and cows for the guess. */
    static boolean fits(char[] secret, char[] guess, int bulls, int cows) {
        for (int i = 0; i < LENGTH; i++)
            for (int j = 0; j < LENGTH; j++)
                if (secret[i] == guess[j]) {
                    if (i == j) bulls--;
                    else cows--;
                }
        return bulls == 0 && cows == 0;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        List<char[]> candidates = allCodes();
        while (!candidates.isEmpty()) {
            char[] guess = candidates.get(0);
            System.out.println(guess);
            System.out.flush(); // The judge must see the guess before it can answer.

            String line = input.readLine();
            if (line == null) break;
            String[] answer = line.trim().split(" ");
            int bulls = Integer.parseInt(answer[0]);
            int cows = Integer.parseInt(answer[1]);
            if (bulls == LENGTH) break;

            List<char[]> kept = new ArrayList<>();
            for (char[] code : candidates)
                if (fits(code, guess, bulls, cows)) kept.add(code);
            candidates = kept;
        }
    }
}
