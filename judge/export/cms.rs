//! A Communication task for CMS, in the Italian layout.

use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, anyhow};

use super::submissions::Reference;
use super::task::{ExportTask, PackedFile, file};
use super::{programs, statement};
use crate::interactor::Points;
use crate::results::{Blame, Failure};
use crate::system::programs::split_command;
use crate::system::{interrupt, scratch};
use crate::text;

/// CMS does not build the manager. If this file is missing, it makes a Batch task without a word,
/// and everyone scores 0.
pub const MANAGER: &str = "check/manager";

/// A manager reads no output file. If the manager is lost, CMS compares these files with what a
/// solution prints, and an empty one would give full points for silence.
const UNUSED_OUTPUT: &str = "This task is judged by check/manager, which reads no output file.\n";

/// How a program for Linux begins. CMS runs on no other system.
const ELF_SIGNATURE: &[u8] = b"\x7fELF";

/// The files of the task, by their paths in its folder. One is the compiled manager.
pub fn files(task: &ExportTask, references: &[Reference]) -> Result<Vec<PackedFile>, Failure> {
    let manager_source = programs::interactor(task);
    let mut files = vec![
        file("task.yaml", task_yaml(task)),
        file(MANAGER, interrupt::deferred(|| build_manager(&manager_source))?),
        file("check/manager.c", manager_source),
        file("statement/statement.pdf", statement::pdf(task)),
        file(format!("att/{}", programs::UNIT_FILE), programs::pascal_unit(task)),
    ];
    for (index, (secret, _)) in task.games.iter().enumerate() {
        files.push(file(format!("input/input{index}.txt"), format!("{secret}\n")));
        files.push(file(format!("output/output{index}.txt"), UNUSED_OUTPUT));
    }
    files.extend(references.iter().map(|reference| reference.file_in("")));
    Ok(files)
}

/// Compiles the manager with the command in the variable `CC`, or else with gcc. It is linked
/// statically, so that it needs no library on the workers of CMS.
fn build_manager(source: &str) -> Result<Vec<u8>, Failure> {
    let compiler = env::var("CC").ok().filter(|compiler| !compiler.trim().is_empty());
    let compiler = compiler.unwrap_or_else(|| "gcc".to_owned());
    let cannot_build = |cause: String| {
        anyhow!(
            "CMS needs the program {MANAGER}, built for Linux, but `{}` {cause}\nExport on a Linux \
             machine with gcc and its static C library, or name a compiler for Linux in the variable CC",
            text::escape(&compiler)
        )
    };
    let words = split_command(&compiler).unwrap_or_default();
    let program = words.first().and_then(|program| which::which(program).ok());
    let program = program.ok_or_else(|| cannot_build("is not installed".to_owned())).bad_input()?;

    let folder = scratch::folder().judge_failure()?;
    fs::write(folder.path().join("manager.c"), source).judge_failure()?;
    let output = Command::new(program)
        .args(&words[1..])
        .args(["-O2", "-static", "-s", "-o", "manager", "manager.c"])
        .current_dir(folder.path())
        .stdin(Stdio::null())
        .output()
        .with_context(|| cannot_build("cannot be started".to_owned()))
        .bad_input()?;
    if !output.status.success() {
        let messages = text::escape_lines(output.stderr.trim_ascii_end());
        return Err(cannot_build(format!("failed ({}):\n{messages}", output.status))).bad_input();
    }
    let manager = fs::read(folder.path().join("manager")).ok();
    manager
        .filter(|manager| manager.starts_with(ELF_SIGNATURE))
        .ok_or_else(|| cannot_build("made no program for Linux".to_owned()))
        .bad_input()
}

fn task_yaml(task: &ExportTask) -> String {
    let blanks = [
        ("@SECONDS@", task.time_limit_seconds().to_string()),
        ("@MIB@", task.memory_limit_mib().to_string()),
        ("@TESTS@", task.games.len().to_string()),
        ("@TOTAL@", slightly_raised(&task.max_score).to_string()),
    ];
    let mut settings = task.fill(include_str!("package/task.yaml"), &blanks);
    let worths = Vec::from_iter(task.games.iter().map(|(_, worth)| worth));
    if worths.iter().any(|&worth| worth != worths[0]) {
        // Each test is a group of its own. CMS assigns tests to groups in the order of their names,
        // which are padded to three digits and sorted as text, so that 1000 comes before 101.
        let mut indexes = Vec::from_iter(0..worths.len());
        indexes.sort_by_cached_key(|index| format!("{index:03}"));
        settings += "score_type: GroupMin\nscore_type_parameters:\n";
        for index in indexes {
            settings += &format!("- [{}, 1]\n", slightly_raised(worths[index]));
        }
    }
    settings
}

/// CMS adds points in floating point, and rounds a half to the even number. Raising the points a
/// little makes it round a half up, as we do.
fn slightly_raised(points: &Points) -> f64 {
    points.to_f64() * (1.0 + 1e-12)
}
