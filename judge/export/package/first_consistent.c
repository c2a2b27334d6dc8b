// Always asks about the smallest code that fits every answer so far.

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// The rules go here.

enum { MAX_MOVES = 100 };

static struct move {
    char guess[LENGTH + 1];
    int bulls, cows;
} history[MAX_MOVES];
static int moves;

// Whether a code that starts with these digits might give this answer.
static bool might_fit(const char *code, size_t known, const struct move *move) {
    int unmatched[10] = {0}; // How often each digit stands in the guess and has no match yet.
    int bulls = 0;
    int shared = 0;
    for (int position = 0; position < LENGTH; position++) unmatched[move->guess[position] - '0']++;
    for (size_t position = 0; position < known; position++) {
        if (code[position] == move->guess[position]) bulls++;
        if (unmatched[code[position] - '0']-- > 0) shared++;
    }
    // The digits that are still unknown must be able to supply the rest of the answer.
    int unknown = LENGTH - (int)known;
    int bulls_due = move->bulls - bulls;
    int shared_due = move->bulls + move->cows - shared;
    return bulls_due >= 0 && bulls_due <= unknown && shared_due >= 0 && shared_due <= unknown;
}

// Fills in the rest of the code in the smallest way that fits, if there is one.
static bool complete(char *code, size_t known) {
    for (int move = 0; move < moves; move++)
        if (!might_fit(code, known, &history[move])) return false;
    if (known >= LENGTH) return true;
    for (const char *digit = DIGITS; *digit; digit++) {
        if (!REPEATS && memchr(code, *digit, known)) continue;
        code[known] = *digit;
        if (complete(code, known + 1)) return true;
    }
    return false;
}

int main(void) {
    for (; moves < MAX_MOVES && complete(history[moves].guess, 0); moves++) {
        struct move *move = &history[moves];
        puts(move->guess);
        fflush(stdout);
        if (scanf("%d %d", &move->bulls, &move->cows) != 2 || move->bulls == LENGTH) break;
    }
    return 0;
}
