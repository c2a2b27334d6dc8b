// Plays correctly and very slowly: asks about every code in rising order, whatever the answers.

using System;

static class Example
{
    const int Length = 4;
    const string Digits = "123456789";
    const bool Repeats = false; // Whether a digit may stand twice in a code.

    // Makes one move, and ends the program if the game is over.
    static void Ask(string code)
    {
        Console.WriteLine(code); // Console flushes each line, so the judge sees the guess.

        string line = Console.ReadLine();
        if (line == null) Environment.Exit(0);
        string[] answer = line.Split(' '); // The bulls, and then the cows.
        if (int.Parse(answer[0]) == Length) Environment.Exit(0);
    }

    // Asks about every code that starts with the prefix.
    static void AskAll(string prefix)
    {
        if (prefix.Length == Length)
        {
            Ask(prefix);
            return;
        }
        foreach (char digit in Digits)
            if (Repeats || prefix.IndexOf(digit) < 0) AskAll(prefix + digit);
    }

    static void Main()
    {
        AskAll("");
    }
}
