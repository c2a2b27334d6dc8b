// Bulls and Cows: always asks about the smallest code that fits every answer so far.
// Grade it with `cowjudge run guess.go`; watch one game with `cowjudge debug guess.go`.
package main

import "fmt"

const length = 4

func allCodes() []string {
	var codes []string
	for a := '1'; a <= '9'; a++ {
		for b := '1'; b <= '9'; b++ {
			for c := '1'; c <= '9'; c++ {
				for d := '1'; d <= '9'; d++ {
					if a != b && a != c && a != d && b != c && b != d && c != d {
						codes = append(codes, string([]rune{a, b, c, d}))
					}
				}
			}
		}
	}
	return codes
}

// answer counts the bulls and the cows.
func answer(secret, guess string) (bulls, cows int) {
	for i := 0; i < length; i++ {
		for j := 0; j < length; j++ {
			if secret[i] == guess[j] && i == j {
				bulls++
			} else if secret[i] == guess[j] {
				cows++
			}
		}
	}
	return bulls, cows
}

func main() {
	candidates := allCodes()
	for len(candidates) > 0 {
		guess := candidates[0]
		fmt.Println(guess) // This is not buffered. With a bufio.Writer, call Flush after each guess.

		var bulls, cows int
		if _, err := fmt.Scan(&bulls, &cows); err != nil || bulls == length {
			break
		}

		var kept []string
		for _, code := range candidates {
			if b, c := answer(code, guess); b == bulls && c == cows {
				kept = append(kept, code)
			}
		}
		candidates = kept
	}
}
