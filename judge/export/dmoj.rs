//! A problem folder for DMOJ.

use super::submissions::Reference;
use super::task::{ExportTask, PackedFile, file};
use super::{programs, statement};

/// The files of the problem, by their paths in its folder.
pub fn files(task: &ExportTask, references: &[Reference]) -> Vec<PackedFile> {
    let mut files = vec![
        file("interactor.c", programs::interactor(task)),
        file("statement.md", statement::markdown(task)),
        file("bowscows.pas", programs::pascal_unit(task)),
    ];
    // Of DMOJ's conventions for interactors, only `coci` can give a part of a test's points.
    let mut settings =
        "interactive: {files: interactor.c, type: coci, feedback: true}\ntest_cases:\n".to_owned();

    let mut tests = Vec::from_iter(task.test_numbers().zip(&task.games));
    // Once a test that is worth nothing has been failed, DMOJ skips all that follow. So such
    // tests go last.
    tests.sort_by_key(|(_, (_, worth))| worth.is_zero());
    for (number, (secret, worth)) in tests {
        settings += &format!("- {{in: tests/{number}.in, points: {}}}\n", worth.to_f64());
        files.push(file(format!("tests/{number}.in"), format!("{secret}\n")));
    }
    files.push(file("init.yml", settings));
    files.extend(references.iter().map(|reference| reference.file_in("")));
    files
}
