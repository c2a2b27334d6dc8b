/* Stand-ins for Microsoft's `_s` functions, which take the size of each buffer. */
#pragma once

/* MinGW declares some of these, but its older libraries lack them, so ours are renamed. */
#ifdef _WIN32
#define strncpy_s programs_strncpy_s
#define strcpy_s programs_strcpy_s
#define strcat_s programs_strcat_s
#define memcpy_s programs_memcpy_s
#define _itoa_s programs_itoa_s
#define sprintf_s programs_sprintf_s
#else
#define strtok_s strtok_r
#define localtime_s(parts, moment) (!localtime_r(moment, parts))
#endif

#define _TRUNCATE ((size_t)-1)
#define printf_s printf
#define fprintf_s fprintf
#define scanf_s(...) scan_with_sizes(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) scan_with_sizes(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) scan_with_sizes(NULL, text, __VA_ARGS__)
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define freopen_s(file, name, mode, stream) (!(*(file) = freopen(name, mode, stream)))

/* Each target of %c, %s and %[ is followed by its size, which scanf must not see. */
static inline int scan_with_sizes(FILE *file, const char *text, const char *format, ...) {
    void *to[16] = {0};
    size_t count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; count < _countof(to) && (at = strchr(at, '%')) && *++at; at++) {
        int is_stored = *at != '*' && *at != '%';
        at += strspn(at, "*0123456789hljztL");
        if (!*at) break;
        if (is_stored) to[count++] = va_arg(arguments, void *);
        if (is_stored && strchr("cs[", *at)) (void)va_arg(arguments, unsigned);
    }
    va_end(arguments);
#define FOUR(from) to[from], to[from + 1], to[from + 2], to[from + 3]
    return file ? fscanf(file, format, FOUR(0), FOUR(4), FOUR(8), FOUR(12))
                : sscanf(text, format, FOUR(0), FOUR(4), FOUR(8), FOUR(12));
#undef FOUR
}

static inline errno_t strncpy_s(char *to, size_t size, const char *from, size_t max_length) {
    size_t length = strnlen(from, __min(max_length, size - 1));
    memmove(to, from, length);
    to[length] = '\0';
    return 0;
}

static inline errno_t strcpy_s(char *to, size_t size, const char *from) {
    return strncpy_s(to, size, from, _TRUNCATE);
}

static inline errno_t strcat_s(char *to, size_t size, const char *from) {
    return strcpy_s(to + strlen(to), size - strlen(to), from);
}

static inline errno_t memcpy_s(void *to, size_t size, const void *from, size_t length) {
    return length > size || !memcpy(to, from, length);
}

static inline errno_t _itoa_s(long long number, char *to, size_t size, int base) {
    char text[66];
    return strcpy_s(to, size, itoa(number, text, base));
}

#ifndef __cplusplus
#define sprintf_s snprintf
#else
/* In C++ the size may be left out when the buffer is an array. */
#define SIZED(name) \
    template <size_t size, class... Rest> \
    static inline auto name(char (&to)[size], const char *from, Rest... rest) { return name(&to[0], size, from, rest...); }
template <class... Values> static inline int sprintf_s(char *to, size_t size, const char *format, Values... values) {
    return snprintf(to, size, format, values...);
}
SIZED(sprintf_s) SIZED(strcpy_s) SIZED(strncpy_s) SIZED(strcat_s)
#undef SIZED
template <size_t size> static inline char *gets_s(char (&line)[size]) { return gets_s(line, size); }
template <size_t size> static inline errno_t _itoa_s(long long number, char (&to)[size], int base) {
    return _itoa_s(number, to, size, base);
}
#endif
