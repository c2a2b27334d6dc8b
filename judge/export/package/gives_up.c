// Exits normally before it makes any guess.

int main(void) { return 0; }
