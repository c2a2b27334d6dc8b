// Makes a guess that is not a legal code under any rules.

#include <stdio.h>

int main(void) {
    puts("moo");
    return 0;
}
