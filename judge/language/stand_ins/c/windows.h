/* The console, sleep and timer calls of Windows. The clocks are real; the rest does nothing. */
#pragma once
#include "tchar.h"

typedef int BOOL, INT, LONG;
typedef char CHAR, *LPSTR;
typedef const char *LPCSTR;
typedef short SHORT;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned DWORD, UINT, ULONG;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef void *HANDLE, *HWND;
typedef union { struct { DWORD LowPart; LONG HighPart; }; LONGLONG QuadPart; } LARGE_INTEGER;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

#define TRUE 1
#define FALSE 0
#define WINAPI
#define CP_UTF8 65001
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define ZeroMemory(start, length) memset(start, 0, length)
enum {
    STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11, STD_ERROR_HANDLE = -12,
    FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8,
    BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128,
    ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4
};

#if __cplusplus >= 201103L
/* On Windows min and max are macros, so they need no `std::` and accept two different types. */
using std::max;
using std::min;
template <class A, class B> using OfTwoTypes = typename std::enable_if<!std::is_same<A, B>::value, decltype(A() + B())>::type;
template <class A, class B> static inline OfTwoTypes<A, B> min(A a, B b) { return __min(a, b); }
template <class A, class B> static inline OfTwoTypes<A, B> max(A a, B b) { return __max(a, b); }
#endif

static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *hertz) { return !!(hertz->QuadPart = 1000000000); }
static inline BOOL QueryPerformanceCounter(LARGE_INTEGER *count) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    count->QuadPart = now.tv_sec * 1000000000LL + now.tv_nsec;
    return TRUE;
}
static inline ULONGLONG GetTickCount64(void) {
    LARGE_INTEGER count;
    QueryPerformanceCounter(&count);
    return count.QuadPart / 1000000;
}
static inline DWORD GetTickCount(void) { return (DWORD)GetTickCount64(); }
#define timeGetTime GetTickCount

static inline HANDLE GetStdHandle(DWORD which) { return stdout; }
static inline BOOL CharToOem(const char *from, char *to) { return !!memmove(to, from, strlen(from) + 1); }
static inline BOOL GetConsoleMode(HANDLE console, DWORD *mode) { return !(*mode = 0); }
static inline BOOL GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *info) { return !!memset(info, 0, sizeof *info); }
static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
    CONSOLE_SCREEN_BUFFER_INFO screen = {{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    *info = screen;
    return TRUE;
}
#define CharToOemA CharToOem
#define OemToChar CharToOem
#define OemToCharA CharToOem

static inline void Sleep(DWORD milliseconds) {}
static inline SHORT GetAsyncKeyState(int key) { return 0; }
static inline BOOL Beep(DWORD hertz, DWORD milliseconds) { return TRUE; }
static inline UINT GetConsoleCP(void) { return CP_UTF8; }
static inline BOOL SetConsoleCP(UINT page) { return TRUE; }
static inline BOOL SetConsoleMode(HANDLE console, DWORD mode) { return TRUE; }
static inline BOOL SetConsoleTitle(const void *title) { return TRUE; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD attributes) { return TRUE; }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD position) { return TRUE; }
static inline BOOL SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *info) { return TRUE; }
static inline BOOL FillConsoleOutputCharacter(HANDLE console, char with, DWORD length, COORD from, DWORD *done) { return TRUE; }
#define FillConsoleOutputAttribute FillConsoleOutputCharacter
#define GetConsoleOutputCP GetConsoleCP
#define SetConsoleOutputCP SetConsoleCP
#define SetConsoleTitleA SetConsoleTitle
#define SetConsoleTitleW SetConsoleTitle
