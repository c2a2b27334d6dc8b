//! The host: a Java program that plays many games of a solution in one JVM, for `--fast`.
//!
//! Its sources lie beside this file, and `Host.java` is the place to start reading. They are compiled
//! like any solution, by the user's own `javac`, and then kept in the build cache.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::build;
use super::conditions::Conditions;
use super::runnable::{Prepared, Runnable};
use super::source::Source;
use crate::results::{Blame, Failure};
use crate::system::scratch;

const MAIN_CLASS: &str = "cowjudge.host.Host";

/// The first file holds `main`.
const SOURCES: [(&str, &str); 7] = [
    ("Host.java", include_str!("Host.java")),
    ("AllowList.java", include_str!("AllowList.java")),
    ("ClassFile.java", include_str!("ClassFile.java")),
    ("Game.java", include_str!("Game.java")),
    ("Judge.java", include_str!("Judge.java")),
    ("Solution.java", include_str!("Solution.java")),
    ("StandIns.java", include_str!("StandIns.java")),
];

/// The host gets these after the solution's own flags for the JVM.
const JVM_FLAGS: [&str; 3] = [
    // `Solution.java` says why the verifier is off.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    // The solution's classes last for one game, which is too short to repay the optimising compiler.
    "-XX:TieredStopAtLevel=1",
];

/// Whether the solution was built from source, and is started in a way that the host knows.
pub fn can_run(solution: &Runnable) -> bool {
    split_arguments(solution).is_some()
}

/// Splits a `java` command before the `-cp FOLDER CLASS` or `-jar FILE` that ends it.
fn split_arguments(solution: &Runnable) -> Option<(&[OsString], &[OsString])> {
    let build = solution.build.as_ref()?;
    let arguments = &solution.program.arguments;
    let (classes, main_argument_count) = match &arguments[..] {
        [.., flag, folder, _class] if flag == "-cp" => (folder, 3),
        [.., flag, file] if flag == "-jar" => (file, 2),
        _ => return None,
    };
    let is_java = solution.program.path.file_stem()? == "java";
    let is_in_build = Path::new(classes).starts_with(&build.folder);
    (is_java && is_in_build).then(|| arguments.split_at(arguments.len() - main_argument_count))
}

/// Builds the host, and returns it ready to play a solution of which [`can_run`] is true. It has the
/// solution's JVM, flags and environment. It may read what the solution may, and its own classes.
pub fn prepare(solution: &Runnable, conditions: &Conditions) -> Result<Prepared, Failure> {
    let mut host = match compile(conditions)? {
        Prepared::Runnable(host) => host,
        error @ Prepared::CompileError(_) => return Ok(error),
    };
    let classes = host.build.as_ref().expect("a source has a build").folder.clone();
    let (solution_flags, main_arguments) =
        split_arguments(solution).expect("the host can run this solution");

    let mut arguments = solution_flags.to_vec();
    arguments.extend(JVM_FLAGS.map(OsString::from));
    arguments.extend(["-cp".into(), classes.clone().into(), MAIN_CLASS.into()]);
    arguments.extend_from_slice(main_arguments);
    host.program = solution.program.clone();
    host.program.arguments = arguments;
    host.grants = solution.grants.clone();
    host.grants.readable.push(classes);
    Ok(Prepared::Runnable(host))
}

fn compile(conditions: &Conditions) -> Result<Prepared, Failure> {
    let cannot_write = "cannot write the Java sources that --fast needs";
    let folder = scratch::folder().context(cannot_write).judge_failure()?;
    let mut files: Vec<PathBuf> = Vec::new();
    for (name, text) in SOURCES {
        let file = folder.path().join(name);
        fs::write(&file, text).context(cannot_write).judge_failure()?;
        files.push(file);
    }
    let java = conditions.languages.named("java").bad_input()?;
    let mut source = Source::single(files.remove(0), java);
    source.companions = files;
    build::prepare(&source, conditions)
}
