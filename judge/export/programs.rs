//! The programs that the other judge runs, set to the suite's rules.

use super::task::ExportTask;
use crate::interactor::Rules;
use crate::interactor::points::FULL_MARKS_MOVES;
use crate::interactor::protocol::MAX_LINE;
use crate::language::kit;

const RULES_MARK: &str = "// The rules go here.";

pub fn interactor(task: &ExportTask) -> String {
    let limits = format!(
        "{RULES_MARK}
#define MAX_MOVES {}
#define MAX_LINE {MAX_LINE}
#define FULL_MARKS_MOVES {FULL_MARKS_MOVES}",
        task.suite.limits.max_moves.0
    );
    let source = task.fill(include_str!("package/interactor.c"), &[(RULES_MARK, limits)]);
    with_rules(&source, task.suite.rules)
}

/// Puts the rules into a C source, if it asks for them.
pub fn with_rules(source: &str, rules: Rules) -> String {
    let digits: String = rules.digits().iter().map(|digit| char::from(b'0' + digit)).collect();
    let (length, repeats) = (rules.length(), u8::from(rules.repeats()));
    let defines =
        format!("#define LENGTH {length}\n#define DIGITS \"{digits}\"\n#define REPEATS {repeats}");
    source.replace(RULES_MARK, &defines)
}

/// Another judge passes no define and sets no variable, so the text has to say it all.
pub fn pascal_unit(task: &ExportTask) -> String {
    let rules = task.suite.rules;
    let zero = u8::from(rules.digits().contains(0));
    let unit = kit::BOWSCOWS_UNIT
        .1
        .replace("Variable('COWJUDGE_LENGTH')", &format!("'{}'", rules.length()))
        .replace("Variable('COWJUDGE_ZERO')", &format!("'{zero}'"));
    format!("{{$define COWJUDGE_PROTOCOL}}\n{unit}")
}
