#if KATTIS || DOMJUDGE
// The interactor of "Bulls and Cows": interactor INPUT ANSWER FEEDBACK_DIR
// INPUT holds the secret. ANSWER holds what the test is worth, such as 5 or 100/3.
#elif DMOJ
// The interactor of "Bulls and Cows", in DMOJ's convention `coci`: interactor INPUT
// INPUT holds the secret.
#elif CMS
// The manager of "Bulls and Cows": manager FIFO_FROM_SOLUTION FIFO_TO_SOLUTION <INPUT
// INPUT holds the secret.

#define _POSIX_C_SOURCE 200809L
#endif

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if CMS
#include <unistd.h>
#endif

// The rules go here.

#if KATTIS || DOMJUDGE
enum { SOLVED = 42, NOT_SOLVED = 43 };

static const char *feedback_dir;
#elif DMOJ
enum { SOLVED = 0, NOT_SOLVED = 1, INTERNAL_ERROR = 3, PARTLY_SOLVED = 7 };
#elif CMS
enum { SOLVED, NOT_SOLVED };

static int outcome_fd; // The original stdout, on which CMS reads the outcome.
#endif

static _Noreturn void fail(const char *what, const char *path) {
    fprintf(stderr, "interactor: %s %s\n", what, path);
#if DMOJ
    exit(INTERNAL_ERROR);
#else
    exit(EXIT_FAILURE);
#endif
}

#if KATTIS || DOMJUDGE
static void write_feedback(const char *name, const char *text) {
    char path[8192];
    snprintf(path, sizeof path, "%s/%s", feedback_dir, name);
    FILE *file = fopen(path, "w");
    if (!file || fprintf(file, "%s\n", text) < 0 || fclose(file)) fail("cannot write", path);
}

// Tells the judge how the game ended, and returns the exit code.
static int conclude(int status, const char *verdict, int moves, const char *why) {
    char message[200];
    snprintf(message, sizeof message, "%s after move %d: %s", verdict, moves, why);
    write_feedback("judgemessage.txt", message);
    return status;
}
#elif DMOJ
// Tells the judge how the game ended, and returns the exit code.
static int conclude(int status, const char *verdict, int moves, const char *why) {
    fprintf(stderr, "%s after move %d: %s\n", verdict, moves, why);
    if (status != SOLVED || moves <= FULL_MARKS_MOVES) return status;
    fprintf(stderr, "partial %d/%lld\n", FULL_MARKS_MOVES * FULL_MARKS_MOVES, 1LL * moves * moves);
    return PARTLY_SOLVED;
}
#elif CMS
// Tells the judge how the game ended, and returns the exit code. A lost game has the outcome 0,
// and still exits with 0: any other exit code would mean that the manager itself failed.
static int conclude(int status, const char *verdict, int moves, const char *why) {
    double ratio = moves > FULL_MARKS_MOVES ? (double)FULL_MARKS_MOVES / moves : 1;
    fprintf(stderr, "%s after move %d: %s\n", verdict, moves, why);
    double outcome = status == SOLVED ? ratio * ratio : 0;
    return dprintf(outcome_fd, "%.17g\n", outcome) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
#endif

#if KATTIS
// Writes 15 significant digits and no exponent. From those the grader can work out the moves.
static void write_score(double worth, int moves) {
    double ratio = moves > FULL_MARKS_MOVES ? (double)FULL_MARKS_MOVES / moves : 1;
    double score = worth * ratio * ratio;
    int decimals = 0;
    for (double scaled = score; scaled > 0 && scaled < 1e14; scaled *= 10) decimals++;
    char text[200];
    snprintf(text, sizeof text, "%.*f", decimals, score);
    write_feedback("score.txt", text);
}

#endif
// Returns the rule that this text breaks, or NULL if it is a legal code.
static const char *broken_rule(const char *code, int length) {
    if (length != LENGTH) return "a line is not as long as a code";
    for (int position = 0; position < LENGTH; position++) {
        if (!memchr(DIGITS, code[position], strlen(DIGITS))) return "a code has only " DIGITS;
        if (!REPEATS && memchr(code, code[position], position)) return "a digit is repeated";
    }
    return NULL;
}

#if CMS
static void connect_to_solution(const char *from, const char *to) {
    outcome_fd = dup(STDOUT_FILENO);
    // Opening a FIFO waits for its other end, and the sandbox opens the solution's stdin first.
    if (!freopen(to, "w", stdout)) fail("cannot write", to);
    if (!freopen(from, "r", stdin)) fail("cannot read", from);
}
#else
static void read_secret(const char *path, char secret[16]) {
    FILE *file = fopen(path, "r");
    if (!file || fscanf(file, "%15s", secret) != 1 || broken_rule(secret, (int)strlen(secret)))
        fail("no secret in", path);
    fclose(file);
}
#endif

#if KATTIS || DOMJUDGE
static double read_worth(const char *path) {
    double numerator;
    double denominator = 1;
    FILE *file = fopen(path, "r");
    bool has_number = file && fscanf(file, "%lf/%lf", &numerator, &denominator) >= 1;
    if (!has_number || !(numerator >= 0 && denominator > 0)) fail("no points in", path);
    fclose(file);
    return numerator / denominator;
}

#endif
static bool is_padding(int byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }

enum { NO_MORE_LINES = -1, LINE_TOO_LONG = -2 };

// Reads the next line that is not blank, without the spaces round it, and returns its length.
static int read_line(char line[MAX_LINE]) {
    for (;;) {
        int byte;
        int bytes_read = 0;
        int length = 0;
        while ((byte = getchar()) != EOF && byte != '\n') {
            if (++bytes_read > MAX_LINE) return LINE_TOO_LONG;
            if (length > 0 || !is_padding(byte)) line[length++] = (char)byte;
        }
        while (length > 0 && is_padding(line[length - 1])) length--;
        if (length > 0) return length;
        if (byte == EOF) return NO_MORE_LINES;
    }
}

// Prints the answer and returns the bulls. Each digit of the secret matches at most once.
static int answer(const char *secret, const char *guess) {
    int unmatched[10] = {0}; // How often each digit stands in the secret and has no match yet.
    int bulls = 0;
    int shared = 0;
    for (int position = 0; position < LENGTH; position++) unmatched[secret[position] - '0']++;
    for (int position = 0; position < LENGTH; position++) {
        if (guess[position] == secret[position]) bulls++;
        if (unmatched[guess[position] - '0']-- > 0) shared++;
    }
    printf("%d %d\n", bulls, shared - bulls);
    fflush(stdout);
    return bulls;
}

int main(int argc, char **argv) {
#if KATTIS || DOMJUDGE
    if (argc < 4) fail("the arguments are", "INPUT ANSWER FEEDBACK_DIR");
    char secret[16], guess[MAX_LINE];
    read_secret(argv[1], secret);
    double worth = read_worth(argv[2]);
    feedback_dir = argv[3];
#elif DMOJ
    if (argc < 2) fail("the argument is", "INPUT");
    char secret[16], guess[MAX_LINE];
    read_secret(argv[1], secret);
#elif CMS
    if (argc < 3) fail("the arguments are", "FIFO_FROM_SOLUTION FIFO_TO_SOLUTION");
    char secret[16], guess[MAX_LINE];
    if (scanf("%15s", secret) != 1 || broken_rule(secret, (int)strlen(secret)))
        fail("no secret in", "stdin");
    connect_to_solution(argv[1], argv[2]);
#endif
    signal(SIGPIPE, SIG_IGN); // A solution may close its input, and go on guessing.

    for (int moves = 0; moves < MAX_MOVES; moves++) {
        int length = read_line(guess);
        if (length == NO_MORE_LINES)
            return conclude(NOT_SOLVED, "gave-up", moves, "the guesses ended");
        if (length == LINE_TOO_LONG)
            return conclude(NOT_SOLVED, "invalid-guess", moves, "a line is too long");
        const char *rule = broken_rule(guess, length);
        if (rule) return conclude(NOT_SOLVED, "invalid-guess", moves, rule);
        if (answer(secret, guess) == LENGTH) {
#if KATTIS
            write_score(worth, moves + 1);
#elif DOMJUDGE
            if (worth > 0 && moves + 1 > FULL_MARKS_MOVES)
                return conclude(NOT_SOLVED, "solved", moves + 1, "too many moves for full points");
#endif
            return conclude(SOLVED, "solved", moves + 1, "the secret was found");
        }
    }
    return conclude(NOT_SOLVED, "move-limit", MAX_MOVES, "no more moves are allowed");
}
