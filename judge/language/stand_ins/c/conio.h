/* Under the judge there is no screen and no keyboard. As with Pascal's Crt, nothing waits, and
   nothing takes a character from the dialogue. */
#pragma once

/* A program that asks this often is waiting for a key. One that only checks on each move whether
   its user wants to quit must not be told so. */
enum { CONIO_PATIENCE = 50000 };

STAND_IN int _kbhit(void) {
    static unsigned polls;
    return ++polls % CONIO_PATIENCE == 0;
}

/* Enter; and for a program that holds out for some other key, each key in turn. */
STAND_IN int _getch(void) {
    static unsigned keys;
    unsigned key = keys++ % (CONIO_PATIENCE + 256);
    return key < CONIO_PATIENCE ? '\r' : key - CONIO_PATIENCE;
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

/* Programs for other compilers often define these themselves. */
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
