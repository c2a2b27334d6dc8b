/* The options of the build with which `debug` looks for the line of a crash. They are compiled in,
   because a sanitizer reads its environment from /proc, which the sandbox does not allow. */
#ifdef __cplusplus
extern "C" {
#endif

/* Neither a leak nor `delete` after `new[]` makes a program crash. An abort must print its stack. */
__attribute__((weak, no_sanitize_address)) const char *__asan_default_options(void) {
    return "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:handle_abort=1:handle_sigill=1";
}

__attribute__((weak, no_sanitize_address)) const char *__ubsan_default_options(void) {
    return "print_stacktrace=1";
}

#ifdef __cplusplus
}
#endif
