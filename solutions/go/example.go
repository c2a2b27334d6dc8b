// Plays correctly and very slowly: asks about every code in rising order, whatever the answers.
package main

import (
	"fmt"
	"os"
	"strings"
)

const length = 4
const digits = "123456789"
const repeats = false // Whether a digit may stand twice in a code.

// ask makes one move, and ends the program if the game is over.
func ask(code string) {
	fmt.Println(code) // A bufio.Writer would need Flush, or the judge never sees the guess.

	var bulls, cows int
	if _, err := fmt.Scan(&bulls, &cows); err != nil || bulls == length {
		os.Exit(0)
	}
}

// askAll asks about every code that starts with the prefix.
func askAll(prefix string) {
	if len(prefix) == length {
		ask(prefix)
		return
	}
	for _, digit := range digits {
		if repeats || !strings.ContainsRune(prefix, digit) {
			askAll(prefix + string(digit))
		}
	}
}

func main() {
	askAll("")
}
