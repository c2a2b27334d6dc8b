#include <stdio.h>

unsigned __int64 guess = 1234;

int main() { printf("%I64u\n", guess); }
