// Bulls and Cows: always asks about the smallest code that fits every answer so far.
// Grade it with `cowjudge run Guess.cs`; watch one game with `cowjudge debug Guess.cs`.

using System;
using System.Collections.Generic;

static class Guess
{
    const int Length = 4;

    static List<string> AllCodes()
    {
        var codes = new List<string>();
        for (char a = '1'; a <= '9'; a++)
            for (char b = '1'; b <= '9'; b++)
                for (char c = '1'; c <= '9'; c++)
                    for (char d = '1'; d <= '9'; d++)
                        if (a != b && a != c && a != d && b != c && b != d && c != d)
                            codes.Add(new string(new[] { a, b, c, d }));
        return codes;
    }

    // Checks whether this secret would give these bulls and cows for the guess.
    static bool Fits(string secret, string guess, int bulls, int cows)
    {
        for (int i = 0; i < Length; i++)
            for (int j = 0; j < Length; j++)
                if (secret[i] == guess[j])
                {
                    if (i == j) bulls--;
                    else cows--;
                }
        return bulls == 0 && cows == 0;
    }

    static void Main()
    {
        List<string> candidates = AllCodes();
        while (candidates.Count > 0)
        {
            string guess = candidates[0];
            Console.WriteLine(guess); // Console flushes each line, so the judge sees the guess.

            string line = Console.ReadLine();
            if (line == null) break;
            string[] answer = line.Split(' ');
            int bulls = int.Parse(answer[0]);
            int cows = int.Parse(answer[1]);
            if (bulls == Length) break;

            candidates = candidates.FindAll(code => Fits(code, guess, bulls, cows));
        }
    }
}
