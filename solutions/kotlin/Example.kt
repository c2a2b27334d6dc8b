// Plays correctly and very slowly: asks about every code in rising order, whatever the answers.

import kotlin.system.exitProcess

const val LENGTH = 4
const val DIGITS = "123456789"
const val REPEATS = false // Whether a digit may stand twice in a code.

/** Makes one move, and ends the program if the game is over. */
fun ask(code: String) {
    println(code) // println flushes each line, so the judge sees the guess.

    val line = readLine() ?: exitProcess(0)
    val answer = line.split(" ") // The bulls, and then the cows.
    if (answer[0].toInt() == LENGTH) exitProcess(0)
}

/** Asks about every code that starts with the prefix. */
fun askAll(prefix: String) {
    if (prefix.length == LENGTH) {
        ask(prefix)
        return
    }
    for (digit in DIGITS) {
        if (REPEATS || digit !in prefix) askAll(prefix.plus(digit))
    }
}

fun main() {
    askAll("")
}
