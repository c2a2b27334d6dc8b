// Plays correctly and very slowly: asks about every code in rising order, whatever the answers.

#include <cstdlib>
#include <iostream>
#include <string>

const int LENGTH = 4;
const std::string DIGITS = "123456789";
const bool REPEATS = false; // Whether a digit may stand twice in a code.

// Makes one move, and ends the program if the game is over.
void ask(const std::string& code) {
    std::cout << code << std::endl; // Without endl's flush the judge never sees the guess.

    int bulls, cows;
    if (!(std::cin >> bulls >> cows) || bulls == LENGTH) std::exit(0);
}

// Asks about every code that starts with the prefix.
void ask_all(const std::string& prefix) {
    if (prefix.size() == LENGTH) {
        ask(prefix);
        return;
    }
    for (char digit : DIGITS)
        if (REPEATS || prefix.find(digit) == std::string::npos) ask_all(prefix + digit);
}

int main() { ask_all(""); }
