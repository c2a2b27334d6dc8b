// Bulls and Cows: always asks about the smallest code that fits every answer so far.
// Grade it with `cowjudge run Guess.kt`; watch one game with `cowjudge debug Guess.kt`.

const val LENGTH = 4

fun allCodes(): List<String> {
    val codes = ArrayList<String>()
    for (a in '1'..'9') for (b in '1'..'9') for (c in '1'..'9') for (d in '1'..'9') {
        if (a != b && a != c && a != d && b != c && b != d && c != d) {
            codes.add(String(charArrayOf(a, b, c, d)))
        }
    }
    return codes
}

/** Counts the bulls and the cows, and writes them as the judge does, such as "1 2". */
fun answer(secret: String, guess: String): String {
    var bulls = 0
    var cows = 0
    for (i in 0 until LENGTH) for (j in 0 until LENGTH) {
        if (secret[i] == guess[j]) {
            if (i == j) bulls++ else cows++
        }
    }
    return "$bulls $cows"
}

fun main() {
    var candidates = allCodes()
    while (candidates.isNotEmpty()) {
        val guess = candidates[0]
        println(guess) // println flushes each line, so the judge sees the guess.

        val heard = readLine() ?: break
        if (heard == "$LENGTH 0") break
        candidates = candidates.filter { answer(it, guess) == heard }
    }
}
