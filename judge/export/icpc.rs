//! ICPC problem packages in the legacy format: one that scores, for Kattis, and one that passes or
//! fails, for DOMjudge.

use super::submissions::Reference;
use super::task::{ExportTask, PackedFile, file};
use super::{programs, statement};
use crate::files::digest;
use crate::interactor::Move;
use crate::language::kit::BOWSCOWS_UNIT;

/// The one file that must be executable.
pub const BUILD_SCRIPT: &str = "graders/total/build";

const CREDIT: &str = "source: An olympiad task by I. S. Metelsky";

pub fn kattis(task: &ExportTask, references: &[Reference]) -> Vec<PackedFile> {
    // The default grader prints six places, so ours must see the tests' scores before it does.
    let best = task.best.rounded();
    let root = format!("on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 {best}\n");
    let worths: String = task.games.iter().map(|(_, worth)| worth.exact() + "\n").collect();

    let mut files = vec![
        file("problem_statement/problem.en.tex", statement::latex(task)),
        file("data/sample/testdata.yaml", "grader_flags: sum\nrange: 0 0\n"),
    ];
    files.extend(sample(task));
    files.extend([
        file("data/testdata.yaml", root),
        file("data/secret/testdata.yaml", "grading: custom\ngrader_flags: ''\n"),
    ]);
    files.extend(tests(task).chain(validators(task)));
    files.extend([
        file(BUILD_SCRIPT, include_str!("package/build")),
        file("graders/total/grader.py", include_str!("package/grader.py")),
        file("graders/total/worths.txt", worths),
        // As a .pas file, the unit could be taken for the program: problemtools builds the first by name.
        file("include/pascal/bowscows.pp", programs::pascal_unit(task)),
    ]);
    files.extend(unit_and_submissions(task, references));
    let kind = "type: scoring\nvalidation: custom interactive score";
    files.extend(settings(task, &format!("uuid: {}\n{CREDIT}\n{kind}", uuid(&files))));
    files
}

pub fn domjudge(task: &ExportTask, references: &[Reference]) -> Vec<PackedFile> {
    // The importer compares `validation` whole, and some versions make a `uuid` the short name.
    let settings = settings(task, &format!("{CREDIT}\nvalidation: custom interactive"));
    let mut files = Vec::from(settings);
    files.push(file("problem.pdf", statement::pdf(task)));
    files.extend(sample(task).into_iter().chain(tests(task)).chain(validators(task)));
    files.extend(unit_and_submissions(task, references));
    files
}

fn sample(task: &ExportTask) -> [PackedFile; 3] {
    let moves = task.sample.iter();
    let dialogue = moves.map(|Move { guess, feedback }| format!(">{guess}\n<{feedback}\n"));
    [
        file("data/sample/1.in", format!("{}\n", task.sample_secret())),
        file("data/sample/1.ans", "0\n"),
        file("data/sample/1.interaction", String::from_iter(dialogue)),
    ]
}

fn tests(task: &ExportTask) -> impl Iterator<Item = PackedFile> {
    let tests = task.test_numbers().zip(&task.suite.tests).zip(&task.games);
    tests.flat_map(|((number, test), (secret, worth))| {
        let named = |ending| format!("data/secret/{number}.{ending}");
        [
            file(named("in"), format!("{secret}\n")),
            file(named("ans"), worth.exact() + "\n"),
            file(named("desc"), format!("The test {} of the original set\n", test.name)),
        ]
    })
}

fn validators(task: &ExportTask) -> [PackedFile; 2] {
    let validator = programs::with_rules(include_str!("package/validator.c"), task.suite.rules);
    [
        file("output_validators/interactor/interactor.c", programs::interactor(task)),
        file("input_validators/validator/validator.c", validator),
    ]
}

fn unit_and_submissions(
    task: &ExportTask,
    references: &[Reference],
) -> impl Iterator<Item = PackedFile> {
    let unit = file(format!("attachments/{}", BOWSCOWS_UNIT.0), programs::pascal_unit(task));
    [unit].into_iter().chain(references.iter().map(|reference| reference.file_in("submissions/")))
}

fn settings(task: &ExportTask, particulars: &str) -> [PackedFile; 2] {
    let memory = task.mebibytes();
    let problem = format!("name: Bulls and Cows\n{particulars}\nlimits:\n  memory: {memory}\n");
    // The format itself has no place for a time limit.
    let domjudge = format!("timelimit = {}\n", task.seconds());
    [file("problem.yaml", problem), file("domjudge-problem.ini", domjudge)]
}

/// Drawn from the contents (version 8), so that exporting again gives the same package.
fn uuid(contents: &[PackedFile]) -> String {
    let hex = digest::of(contents.iter().map(|(_, content)| content.as_slice()));
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
}
