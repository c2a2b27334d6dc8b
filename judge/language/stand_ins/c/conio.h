/* Under the judge there is no screen and no keyboard. As with Pascal's Crt, nothing waits, and
   nothing takes a character from the dialogue. */
#pragma once

/* A key is "pressed" once in this many calls. That ends a loop that waits for a key, but does not
   stop a program that checks on each move whether its user wants to quit. */
enum { CONIO_CALLS_PER_KEY = 50000 };

STAND_IN int _kbhit(void) {
    static unsigned polls;
    return ++polls % CONIO_CALLS_PER_KEY == 0;
}

/* Returns Enter at first. Later it returns each key in turn, in case the program waits for one. */
STAND_IN int _getch(void) {
    static unsigned keys;
    unsigned key = keys++ % (CONIO_CALLS_PER_KEY + 256);
    return key < CONIO_CALLS_PER_KEY ? '\r' : key - CONIO_CALLS_PER_KEY;
}

#define kbhit _kbhit
#define getch _getch
#define getche _getch
#define _getche _getch
#define _cprintf(...) (printf(__VA_ARGS__), fflush(stdout))
#define _cputs(text) _cprintf("%s", text)
#define _putch(character) _cprintf("%c", character)
#define _cscanf scanf
#define cprintf _cprintf
#define cputs _cputs
#define putch _putch
#define cscanf scanf

/* These are for Borland only, because programs for other compilers often define their own. */
#ifdef BORLAND
enum COLORS {
    BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHTGRAY, DARKGRAY, LIGHTBLUE, LIGHTGREEN,
    LIGHTCYAN, LIGHTRED, LIGHTMAGENTA, YELLOW, WHITE, BLINK = 128
};
STAND_IN void clrscr(void) {}
STAND_IN void clreol(void) {}
STAND_IN void gotoxy(int x, int y) {}
STAND_IN void textattr(int attribute) {}
STAND_IN void textbackground(int color) {}
STAND_IN void textcolor(int color) {}
STAND_IN void window(int left, int top, int right, int bottom) {}
STAND_IN int wherex(void) { return 1; }
STAND_IN int wherey(void) { return 1; }
#endif
