//! A Communication task for CMS, in the Italian layout.

use super::submissions::Reference;
use super::task::{ExportTask, PackedFile, file};
use super::{programs, statement};
use crate::interactor::Points;

/// A manager reads no output file. Without its manager, CMS would compare these with what a
/// solution prints, and an empty one would give full points for silence.
const UNUSED_OUTPUT: &str = "Build check/manager before the task is imported.\n";

pub fn files(task: &ExportTask, references: &[Reference]) -> Vec<PackedFile> {
    let mut files = vec![
        file("task.yaml", settings(task)),
        file("check/manager.c", programs::interactor(task)),
        file("statement/statement.pdf", statement::pdf(task)),
        file("att/bowscows.pas", programs::pascal_unit(task)),
    ];
    for (index, (secret, _)) in task.games.iter().enumerate() {
        files.push(file(format!("input/input{index}.txt"), format!("{secret}\n")));
        files.push(file(format!("output/output{index}.txt"), UNUSED_OUTPUT));
    }
    files.extend(references.iter().map(|reference| reference.file_in("")));
    files
}

fn settings(task: &ExportTask) -> String {
    let blanks = [
        ("@SECONDS@", task.seconds().to_string()),
        ("@MIB@", task.mebibytes().to_string()),
        ("@TESTS@", task.games.len().to_string()),
        ("@TOTAL@", raised(&task.best).to_string()),
    ];
    let mut settings = task.fill(include_str!("package/task.yaml"), &blanks);
    if task.games.iter().any(|(_, worth)| *worth != task.games[0].1) {
        // CMS deals tests out to groups in the order of its names for them: 1000 comes before 101.
        let mut games = Vec::from_iter(task.games.iter().enumerate());
        games.sort_by_cached_key(|(index, _)| format!("{index:03}"));
        settings += "score_type: GroupMin\nscore_type_parameters:\n";
        settings.extend(games.iter().map(|(_, (_, worth))| format!("- [{}, 1]\n", raised(worth))));
    }
    settings
}

/// CMS adds in floating point, and rounds a half to the even number. This lifts a half above both.
fn raised(points: &Points) -> f64 {
    points.to_f64() * (1.0 + 1e-12)
}
