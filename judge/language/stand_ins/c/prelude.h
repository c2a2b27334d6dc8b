/* This header is included before the source in the dialects of Microsoft and Borland. It adds what
   their headers have beyond the standard. All stand-ins must compile as C and as C++98. */
#pragma once
#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#ifdef __cplusplus
/* A stand-in is a template where possible, so that the program's own function of its name wins. */
#if __cplusplus >= 201103L
#include <algorithm>
#include <string>
#define STAND_IN template <class = void> static inline
#else
#define STAND_IN static inline
#endif
#else
#define STAND_IN static inline
#define getline programs_getline
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif

/* MinGW's headers declare these differently, so ours are renamed. */
#ifdef _WIN32
#define itoa programs_itoa
#define strrev programs_strrev
#define gets_s programs_gets_s
#endif

/* Unix headers declare these names, but the program's own compiler left them free for it to use. */
#define index programs_index
#define j0 programs_j0
#define j1 programs_j1
#define jn programs_jn
#define y0 programs_y0
#define y1 programs_y1
#define yn programs_yn
#define random programs_random

#ifndef _WIN32
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __cdecl
#define __fastcall
#define __stdcall
#define __declspec(what)
#define __forceinline inline
#define _strdup strdup
#define stricmp strcasecmp
#define _stricmp strcasecmp
#define strcmpi strcasecmp
#endif
#define _int64 long long
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define _countof(array) (sizeof(array) / sizeof *(array))
#undef CLK_TCK
#define CLK_TCK CLOCKS_PER_SEC
typedef int errno_t;

#define _atoi64 atoll
#define _itoa itoa
#define ltoa itoa
#define _ltoa itoa
#define _i64toa itoa
#define _strrev strrev
#define _sleep(milliseconds) ((void)(milliseconds))
#define flushall() fflush(NULL)
#define _flushall flushall

STAND_IN char *strrev(char *text) {
    for (char *first = text, *last = text + strlen(text); first + 1 < last; first++) {
        char kept = *first;
        *first = *--last;
        *last = kept;
    }
    return text;
}

STAND_IN char *itoa(long long number, char *text, int base) {
    int is_negative = number < 0 && base == 10;
    unsigned long long rest = is_negative ? -(unsigned long long)number : number;
    char *end = text;
    do *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    strcpy(end, is_negative ? "-" : "");
    return strrev(text);
}

STAND_IN char *gets_s(char *line, size_t size) {
    if (!fgets(line, size < INT_MAX ? (int)size : INT_MAX, stdin)) return NULL;
    size_t length = strcspn(line, "\n");
    /* If the line exactly fills the buffer, fgets has not read its newline. */
    if (!line[length] && length + 1 == size) getchar();
    line[length] = '\0';
    return line;
}
#define gets(line) gets_s(line, __builtin_object_size(line, 0))

#ifdef BORLAND
STAND_IN int random(int limit) { return limit > 0 ? rand() % limit : 0; }
STAND_IN void randomize(void) { srand((unsigned)time(NULL)); }
#else
#include "secure.h"
#endif
