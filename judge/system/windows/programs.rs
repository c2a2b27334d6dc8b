//! Command lines and program paths on Windows. `unix/programs.rs` has the same items.
//!
//! In a command line here, a backslash separates folders and escapes nothing.

use std::io;
use std::os::windows::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use windows_sys::Win32::System::Threading::DETACHED_PROCESS;

pub use crate::system::unconfined::programs::*;

/// The PATH of a solution. The launcher adds the user's PATH to it.
pub const SYSTEM_PATH: &str = "";
/// A solution's home folder. It does not exist.
pub const NOWHERE: &str = r"\nonexistent";
/// Stands for a backslash while shlex splits a command. No file name on Windows can contain it.
const BACKSLASH: &str = "\u{1}";

/// The program's path with links resolved. An app from the Store, such as its Python, is started through
/// an alias that cannot be resolved, and so keeps the alias's path.
pub fn real_file(program: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(program)
        .or_else(|_| program.symlink_metadata().and_then(|_| path::absolute(program)))
}

/// A command that starts the judge's own executable. The new process has no console, so that Ctrl-C does
/// not kill it, which would look like a failure.
pub fn own_command() -> Command {
    let mut command = Command::new(own_executable());
    command.creation_flags(DETACHED_PROCESS);
    command
}

/// Quotes and joins the words, so that the user can paste them into cmd or PowerShell. If no quoting
/// suits both, the line is for PowerShell.
pub fn command_line(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| quote_for_shell(word))).join(" ")
}

fn quote_for_shell(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || r"_-./\:+".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let is_special_in_double_quotes =
        word.contains(['"', '“', '”', '„', '$', '`', '%']) || word.ends_with('\\');
    if !is_special_in_double_quotes {
        return format!("\"{word}\"");
    }
    // Within PowerShell's single quotes, each kind of single quote is escaped by doubling it.
    let mut escaped = String::new();
    for character in word.chars() {
        escaped.push(character);
        if "'‘’‚‛".contains(character) {
            escaped.push(character);
        }
    }
    format!("'{escaped}'")
}

/// Splits the value of `--command` into words.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(&command.replace('\\', BACKSLASH))?;
    Some(words.iter().map(|word| word.replace(BACKSLASH, r"\")).collect())
}

/// The reverse of [`split_command`].
pub fn join_command(words: &[String]) -> String {
    let quoted = words.iter().map(|word| match word {
        _ if !word.is_empty() && !word.contains([' ', '\t', '\n', '"', '\'', '#']) => word.clone(),
        _ => format!("'{}'", word.replace('\'', r#"'"'"'"#)),
    });
    Vec::from_iter(quoted).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_only_as_far_as_it_needs() {
        let words = [r"C:\Иван\a.c", "my bot.c", "1,3", "O'Brien & Co", "it's $5", "100%"];
        assert_eq!(
            command_line(&words.map(String::from)),
            r#"C:\Иван\a.c "my bot.c" "1,3" "O'Brien & Co" 'it''s $5' '100%'"#
        );
    }

    #[test]
    fn a_command_keeps_its_backslashes() {
        let words = split_command(r#""C:\Program Files\ruby.exe" bots\a.rb "it's" '"'"#).unwrap();
        assert_eq!(words, [r"C:\Program Files\ruby.exe", r"bots\a.rb", "it's", "\""]);
        assert_eq!(split_command(&join_command(&words)), Some(words));
    }
}
