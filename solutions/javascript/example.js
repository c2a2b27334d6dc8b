// Plays correctly and very slowly: asks about every code in rising order, whatever the answers.
"use strict";

const fs = require("fs");

const LENGTH = 4;
const DIGITS = "123456789";
const REPEATS = false; // Whether a digit may stand twice in a code.

// The next line, or "" at the end of input. A pipe may deliver a line in pieces.
function readLine() {
  const byte = Buffer.alloc(1);
  let line = "";
  while (!line.endsWith("\n") && fs.readSync(0, byte) > 0) line += byte.toString();
  return line.trim();
}

// Makes one move, and ends the program if the game is over.
function ask(code) {
  fs.writeSync(1, `${code}\n`); // This is not buffered, so the judge sees the guess at once.

  const line = readLine();
  const [bulls, cows] = line.split(" ").map(Number);
  if (line === "" || bulls === LENGTH) process.exit(0);
}

// Asks about every code that starts with the prefix.
function askAll(prefix) {
  if (prefix.length === LENGTH) {
    ask(prefix);
    return;
  }
  for (const digit of DIGITS) {
    if (REPEATS || !prefix.includes(digit)) askAll(prefix + digit);
  }
}

askAll("");
