//! The statement. It is kept in LaTeX, and only numbers and our own words go into it.

use super::pdf;
use super::task::ExportTask;
use crate::interactor::{Move, Rules};
use crate::text;

/// All the LaTeX that the statement uses, and what stands for it in Markdown.
const MARKUP: [(&str, &str); 11] = [
    ("\\begin{verbatim}", "```"),
    ("\\end{verbatim}", "```"),
    ("\\problemname{", "# "),
    ("\\section*{", "## "),
    ("\\emph{", ""),
    ("\\texttt{", ""),
    ("}", ""),
    ("$", ""),
    ("\\min", "min"),
    ("^2", "²"),
    ("\\cdot", "×"),
];

pub fn latex(task: &ExportTask) -> String {
    let Move { guess, feedback } = task.sample[0];
    let rules = task.suite.rules;
    let rows =
        task.sample.iter().map(|row| format!("{:15}{}", row.guess.to_string(), row.feedback));
    let blanks = [
        ("@CODE@", code(rules)),
        ("@LENGTH@", rules.length().to_string()),
        ("@SECRET@", task.sample_secret().to_string()),
        ("@GUESS@", guess.to_string()),
        ("@BULLS@", text::count(feedback.bulls.into(), "bull")),
        ("@COWS@", text::count(feedback.cows.into(), "cow")),
        ("@MOVES@", text::count(task.suite.limits.max_moves.0 as usize, "move")),
        ("@DIALOGUE@", Vec::from_iter(rows).join("\n")),
    ];
    task.fill(include_str!("package/problem.tex"), &blanks)
}

pub fn markdown(task: &ExportTask) -> String {
    MARKUP.iter().fold(latex(task), |text, (latex, markdown)| text.replace(latex, markdown))
}

pub fn pdf(task: &ExportTask) -> Vec<u8> {
    pdf::page(&markdown(task))
}

fn code(rules: Rules) -> String {
    let zero = if rules.digits().contains(0) { ". A code may start with 0" } else { "" };
    format!("{rules}{zero}")
}
