// Bulls and Cows: always asks about the smallest code that fits every answer so far.
// Grade it with `cowjudge run guess.cpp`; watch one game with `cowjudge debug guess.cpp`.

#include <algorithm>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

constexpr int LENGTH = 4;

std::vector<std::string> all_codes() {
    std::vector<std::string> codes;
    for (char a = '1'; a <= '9'; a++)
        for (char b = '1'; b <= '9'; b++)
            for (char c = '1'; c <= '9'; c++)
                for (char d = '1'; d <= '9'; d++)
                    if (a != b && a != c && a != d && b != c && b != d && c != d)
                        codes.push_back({a, b, c, d});
    return codes;
}

// Counts the bulls and the cows that this secret would give for the guess.
std::pair<int, int> answer(const std::string& secret, const std::string& guess) {
    int bulls = 0, cows = 0;
    for (int i = 0; i < LENGTH; i++) {
        if (guess[i] == secret[i]) bulls++;
        else if (secret.find(guess[i]) != std::string::npos) cows++;
    }
    return {bulls, cows};
}

int main() {
    auto candidates = all_codes();
    while (!candidates.empty()) {
        const std::string guess = candidates.front();
        std::cout << guess << std::endl; // endl flushes the line, so the judge sees the guess.

        int bulls, cows;
        if (!(std::cin >> bulls >> cows) || bulls == LENGTH) break;

        auto ruled_out = [&](const std::string& code) {
            return answer(code, guess) != std::make_pair(bulls, cows);
        };
        candidates.erase(std::remove_if(candidates.begin(), candidates.end(), ruled_out),
                         candidates.end());
    }
}
