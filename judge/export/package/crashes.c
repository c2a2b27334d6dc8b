// Exits with an error code before it makes any guess.

int main(void) { return 1; }
