// Accepts an input that is one legal secret and a line feed, and nothing more.

#include <stdio.h>
#include <string.h>

// The rules go here.

enum { VALID = 42, INVALID = 43 };

static int refuse(const char *why) {
    fprintf(stderr, "%s\n", why);
    return INVALID;
}

int main(void) {
    char text[LENGTH + 2];
    if (fread(text, 1, sizeof text, stdin) != LENGTH + 1 || text[LENGTH] != '\n')
        return refuse("the input is not one line as long as a code");
    for (int position = 0; position < LENGTH; position++) {
        if (!memchr(DIGITS, text[position], strlen(DIGITS))) return refuse("a code has only " DIGITS);
        if (!REPEATS && memchr(text, text[position], position)) return refuse("a digit is repeated");
    }
    return VALID;
}
