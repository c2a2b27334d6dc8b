#include <stdio.h>
#include <string.h>

/* A guess, with the number of moves before it and the answer that leads to it. */
struct node {
    unsigned char depth, bulls, cows;
    char guess[9];
};

/* Each guess is followed by those that come after it. */
static const struct node tree[] = {
    /* the tree */
};

static const struct node *reply(const struct node *asked, int bulls, int cows) {
    const struct node *end = tree + sizeof tree / sizeof *tree;
    const struct node *next;
    for (next = asked + 1; next < end && next->depth > asked->depth; next++) {
        if (next->depth == asked->depth + 1 && next->bulls == bulls && next->cows == cows) {
            return next;
        }
    }
    return NULL;
}

int main(void) {
    const struct node *node = tree;
    while (node != NULL) {
        int bulls, cows;
        puts(node->guess);
        fflush(stdout);
        if (scanf("%d %d", &bulls, &cows) != 2 || bulls == (int)strlen(node->guess)) {
            return 0;
        }
        node = reply(node, bulls, cows);
    }
    fputs("no secret fits all the answers\n", stderr);
    return 1;
}
