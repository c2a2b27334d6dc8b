//! Makes the bytes that a program or a file supplied safe to show in a message.

use std::fmt::Write;

/// Spells out control characters, direction marks and bytes that are not UTF-8.
/// The result is one line, and cannot steer a terminal.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_invisible(character) {
                text.extend(character.escape_default());
            } else {
                text.push(character);
            }
        }
        for byte in chunk.invalid() {
            _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Escapes and shortens the text, and puts it in quotes.
pub fn quote(bytes: impl AsRef<[u8]>) -> String {
    format!("\"{}\"", shorten(&escape(bytes), 60))
}

/// Returns the first `max_chars` characters, and an ellipsis if there were more.
pub fn shorten(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::seeded;
    use super::*;

    #[test]
    fn letters_stay_and_the_rest_is_spelt_out() {
        assert_eq!(escape("Ход\x1b[1m\n"), "Ход\\u{1b}[1m\\n");
        assert_eq!(escape(b"\x95\xae"), "\\x95\\xae");
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn no_control_character_survives(bytes: Vec<u8>) {
            let once = escape(&bytes);
            prop_assert!(!once.chars().any(char::is_control));
            prop_assert_eq!(escape(&once), once);
        }
    }
}
