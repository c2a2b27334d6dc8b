//! A secret or a guess.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A secret or a guess: one to eight decimal digits. Codes of one length sort as numbers do.
///
/// [`Rules::parse_code`](crate::Rules::parse_code) and [`Rules::codes`](crate::Rules::codes) make them.
// A run holds millions of codes, so each is packed: one digit to a nibble, with the last digit in
// the lowest nibble. Unused nibbles are 0xF.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(u32);

impl Code {
    pub(crate) const MAX_LENGTH: usize = 8;
    pub(super) const EMPTY: Self = Self(u32::MAX);

    /// Reads one to eight ASCII digits as a code, without checking any rules.
    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        let fits = (1..=Self::MAX_LENGTH).contains(&text.len());
        (fits && text.iter().all(u8::is_ascii_digit))
            .then(|| Self::from_digits(text.iter().map(|byte| byte - b'0')))
    }

    /// The caller must give one to eight values below ten.
    pub(crate) fn from_digits(digits: impl IntoIterator<Item = u8>) -> Self {
        digits.into_iter().fold(Self::EMPTY, Self::followed_by)
    }

    pub(super) fn followed_by(self, digit: u8) -> Self {
        Self(self.0 << 4 | u32::from(digit))
    }

    pub(super) fn nibbles(self) -> u32 {
        self.0
    }

    pub(crate) fn length(self) -> usize {
        // No digit starts with two one bits, so only the padding is counted.
        Self::MAX_LENGTH - self.0.leading_ones() as usize / 4
    }

    /// The digits from left to right, each from 0 to 9.
    pub fn digits(self) -> impl Iterator<Item = u8> {
        (0..self.length()).rev().map(move |nibble| (self.0 >> (4 * nibble) & 0xF) as u8)
    }

    /// Calls `use_text` with the code as a string, without allocating.
    fn with_text<T>(self, use_text: impl FnOnce(&str) -> T) -> T {
        let mut bytes = [0; Self::MAX_LENGTH];
        for (byte, digit) in bytes.iter_mut().zip(self.digits()) {
            *byte = b'0' + digit;
        }
        use_text(str::from_utf8(&bytes[..self.length()]).unwrap_or_default())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| f.pad(text))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with_text(|text| serializer.serialize_str(text))
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CodeVisitor;

        impl de::Visitor<'_> for CodeVisitor {
            type Value = Code;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string of one to eight digits")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Code, E> {
                Code::from_ascii(text.as_bytes())
                    .ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
            }
        }

        deserializer.deserialize_str(CodeVisitor)
    }
}

/// Makes a code for a test.
#[cfg(test)]
pub fn code(text: &str) -> Code {
    Code::from_ascii(text.as_bytes()).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_keeps_its_spelling() {
        for text in ["0", "9", "0123", "9876", "00000000", "99999999"] {
            assert_eq!(code(text).to_string(), text);
            assert_eq!(code(text).length(), text.len());
        }
    }

    #[test]
    fn only_one_to_eight_digits_make_a_code() {
        for text in ["", "123456789", "12a4", "-123", " 123"] {
            assert_eq!(Code::from_ascii(text.as_bytes()), None, "{text:?}");
        }
    }
}
