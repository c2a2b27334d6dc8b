//! ICPC problem packages in the legacy format: one that scores, for Kattis, and one that passes or
//! fails, for DOMjudge.

use super::submissions::Reference;
use super::task::{ExportTask, PackedFile, file};
use super::{programs, statement};
use crate::files::digest;
use crate::interactor::Move;

/// The one file of a Kattis package that must be executable.
pub const BUILD_SCRIPT: &str = "graders/total/build";

const CREDIT: &str = "source: An olympiad task by I. S. Metelsky";

/// DOMjudge would take the Kattis package for a task that is not interactive, and give each
/// solution the secret as its input. It refuses a time limit of 0, in a file that Kattis ignores.
const REFUSED_BY_DOMJUDGE: &str = "\
; DOMjudge cannot judge this package, so the time limit below makes its import fail.
; Do not change it, or solutions will be given the secret. Export again with --for domjudge.
timelimit = 0
";

/// The files of a package that gives the exact score.
pub fn kattis(task: &ExportTask, references: &[Reference]) -> Vec<PackedFile> {
    let max_score = task.max_score.rounded();
    let root_settings =
        format!("on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 {max_score}\n");
    let worths: String = task.games.iter().map(|(_, worth)| worth.exact() + "\n").collect();

    let mut files = vec![
        file("problem_statement/problem.en.tex", statement::latex(task)),
        file("data/sample/testdata.yaml", "grader_flags: sum\nrange: 0 0\n"),
    ];
    files.extend(sample(task));
    files.extend([
        file("data/testdata.yaml", root_settings),
        // The default grader keeps only six decimal places, so ours must see the scores first.
        file("data/secret/testdata.yaml", "grading: custom\ngrader_flags: ''\n"),
    ]);
    files.extend(tests(task).chain(validators(task)));
    files.extend([
        file(BUILD_SCRIPT, include_str!("package/build")),
        file("graders/total/grader.py", include_str!("package/grader.py")),
        file("graders/total/worths.txt", worths),
        // problemtools builds the first .pas file by name, so the unit has another extension.
        file("include/pascal/bowscows.pp", programs::pascal_unit(task)),
    ]);
    files.extend(unit_and_submissions(task, references));
    let kind = "type: scoring\nvalidation: custom interactive score";
    let time_limit = format!("# Set the time limit in the judge: {}", task.suite.limits.time);
    let settings = format!("uuid: {}\n{CREDIT}\n{kind}\n{time_limit}", uuid(&files));
    files.push(problem_yaml(task, &settings));
    files.push(file("domjudge-problem.ini", REFUSED_BY_DOMJUDGE));
    files
}

/// The files of a package that passes a solution only if it earns every point.
pub fn domjudge(task: &ExportTask, references: &[Reference]) -> Vec<PackedFile> {
    let mut files = vec![
        // The importer knows `validation` only in these very words. There is no `uuid`, because
        // some versions would make it the problem's short name.
        problem_yaml(task, &format!("{CREDIT}\nvalidation: custom interactive")),
        file("domjudge-problem.ini", format!("timelimit = {}\n", task.time_limit_seconds())),
        file("problem.pdf", statement::pdf(task)),
    ];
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
        let path = |extension| format!("data/secret/{number}.{extension}");
        [
            file(path("in"), format!("{secret}\n")),
            file(path("ans"), worth.exact() + "\n"),
            file(path("desc"), format!("The test {} of the original set\n", test.name)),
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
    let unit = file(format!("attachments/{}", programs::UNIT_FILE), programs::pascal_unit(task));
    [unit].into_iter().chain(references.iter().map(|reference| reference.file_in("submissions/")))
}

/// `settings` are the lines that differ between the systems. The format has no key for a time limit.
fn problem_yaml(task: &ExportTask, settings: &str) -> PackedFile {
    let memory = task.memory_limit_mib();
    file("problem.yaml", format!("name: Bulls and Cows\n{settings}\nlimits:\n  memory: {memory}\n"))
}

/// A version 8 UUID that depends only on the contents, so that exporting again gives the same package.
fn uuid(contents: &[PackedFile]) -> String {
    let hex = digest::of(contents.iter().map(|(_, content)| content.as_slice()));
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
}
