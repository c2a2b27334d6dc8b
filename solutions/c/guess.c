// Bulls and Cows: always asks about the smallest code that fits every answer so far.
// Grade it with `cowjudge run guess.c`; watch one game with `cowjudge debug guess.c`.

#include <stdbool.h>
#include <stdio.h>

enum { LENGTH = 4, CODE_COUNT = 9 * 8 * 7 * 6 };

typedef struct {
    char digits[LENGTH + 1];
} Code;

// Checks whether this secret would give these bulls and cows for the guess.
static bool fits(Code secret, Code guess, int bulls, int cows) {
    for (int i = 0; i < LENGTH; i++)
        for (int j = 0; j < LENGTH; j++)
            if (secret.digits[i] == guess.digits[j]) {
                if (i == j) bulls--;
                else cows--;
            }
    return bulls == 0 && cows == 0;
}

int main(void) {
    Code candidates[CODE_COUNT];
    int count = 0;
    for (char a = '1'; a <= '9'; a++)
        for (char b = '1'; b <= '9'; b++)
            for (char c = '1'; c <= '9'; c++)
                for (char d = '1'; d <= '9'; d++)
                    if (a != b && a != c && a != d && b != c && b != d && c != d)
                        candidates[count++] = (Code){{a, b, c, d, '\0'}};

    while (count > 0) {
        Code guess = candidates[0];
        puts(guess.digits);
        fflush(stdout); // Without this, the judge never sees the guess.

        int bulls, cows;
        if (scanf("%d %d", &bulls, &cows) != 2 || bulls == LENGTH) break;

        int kept = 0;
        for (int i = 0; i < count; i++)
            if (fits(candidates[i], guess, bulls, cows)) candidates[kept++] = candidates[i];
        count = kept;
    }
    return 0;
}
