// Plays correctly and very slowly: asks about every code in rising order, whatever the answers.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Example {
    static final int LENGTH = 4;
    static final String DIGITS = "123456789";
    static final boolean REPEATS = false; // Whether a digit may stand twice in a code.

    static final BufferedReader input = new BufferedReader(new InputStreamReader(System.in));

    /** Makes one move, and ends the program if the game is over. */
    static void ask(String code) throws IOException {
        System.out.println(code);
        System.out.flush(); // The judge must see the guess before it can answer.

        String line = input.readLine();
        if (line == null) System.exit(0);
        String[] answer = line.trim().split(" "); // The bulls, and then the cows.
        if (Integer.parseInt(answer[0]) == LENGTH) System.exit(0);
    }

    /** Asks about every code that starts with the prefix. */
    static void askAll(String prefix) throws IOException {
        if (prefix.length() == LENGTH) {
            ask(prefix);
            return;
        }
        for (String digit : DIGITS.split(""))
            if (REPEATS || !prefix.contains(digit)) askAll(prefix.concat(digit));
    }

    public static void main(String[] args) throws IOException {
        askAll("");
    }
}
