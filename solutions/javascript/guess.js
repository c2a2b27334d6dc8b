// Bulls and Cows: always asks about the smallest code that fits every answer so far.
// Grade it with `cowjudge run guess.js`; watch one game with `cowjudge debug guess.js`.
"use strict";

const fs = require("fs");

const LENGTH = 4;

function allCodes(prefix = "") {
  if (prefix.length === LENGTH) return [prefix];
  const unused = [..."123456789"].filter((digit) => !prefix.includes(digit));
  return unused.flatMap((digit) => allCodes(prefix + digit));
}

// Checks whether this secret would give these bulls and cows for the guess.
function fits(secret, guess, bulls, cows) {
  for (let i = 0; i < LENGTH; i++) {
    if (guess[i] === secret[i]) bulls--;
    else if (secret.includes(guess[i])) cows--;
  }
  return bulls === 0 && cows === 0;
}

// Reads the next line, or "" at the end of input. A pipe may deliver a line in pieces.
function readLine() {
  const byte = Buffer.alloc(1);
  let line = "";
  while (!line.endsWith("\n") && fs.readSync(0, byte) > 0) line += byte.toString();
  return line.trim();
}

let candidates = allCodes();
while (candidates.length > 0) {
  const guess = candidates[0];
  fs.writeSync(1, `${guess}\n`); // This is not buffered, so the judge sees the guess at once.

  const line = readLine();
  if (line === "") break;
  const [bulls, cows] = line.split(" ").map(Number);
  if (bulls === LENGTH) break;
  candidates = candidates.filter((code) => fits(code, guess, bulls, cows));
}
