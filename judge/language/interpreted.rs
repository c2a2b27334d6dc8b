//! A solution that another program runs: `--command`, or a script with a `#!` line.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};

use super::catalogue::Catalogue;
use super::conditions::Conditions;
use super::definition::Language;
use super::runnable::Runnable;
use super::template::Values;
use super::toolchain::Toolchain;
use crate::files::folder_of;
use crate::results::{Blame, Failure};
use crate::system::{Program, ProgramKind, Sandbox, disk};
use crate::text;

/// Works out how to start `words`, a program and its arguments as the user gave them.
pub fn prepare(mut words: Vec<OsString>, conditions: &Conditions) -> Result<Runnable, Failure> {
    // The solution works in another folder, so the files that it names need their whole paths.
    let mut files = Vec::new();
    for word in &mut words[1..] {
        if let Some(file) = path::absolute(&word).ok().filter(|file| file.is_file()) {
            *word = file.clone().into();
            files.push(file);
        }
    }
    let (toolchain, language) =
        find_interpreter(&mut words, &mut files, &conditions.sandbox, &conditions.languages)
            .cannot_start()?;

    let mut grants = toolchain.runtime_grants.clone();
    let real_files = files.iter().filter_map(|file| file.canonicalize().ok());
    grants.unlisted.extend(real_files.map(|file| folder_of(&file).to_owned()));
    grants.readable.extend(files);
    grants.own_memory_map = true;
    let mut program = Program::new(toolchain.program.clone(), words.drain(1..));
    if let Some(language) = language {
        let values = Values::for_limits(conditions.limits);
        program.arguments.splice(1..1, values.fill(&*language.run.runtime_flags));
        program.environment = values.fill_variables(&language.run.environment);
    }
    Ok(Runnable::new(program, grants, language.cloned()))
}

/// A text that changes when the interpreter behind `program` does, or any wrapper script before it.
pub fn identity(program: &Path, languages: &Catalogue) -> anyhow::Result<String> {
    let mut scripts = Vec::new();
    let (toolchain, language) =
        find_interpreter(&mut vec![program.into()], &mut scripts, &Sandbox::default(), languages)?;
    let wrappers = Vec::from_iter(scripts.iter().skip(1).map(|script| disk::version_of(script)));
    Ok(serde_json::to_string(&(&toolchain.identity, language.map(|it| it.digest()), wrappers))?)
}

/// Follows `#!` lines, adding their words in front, until the first word is a real program.
/// The scripts on the way are added to `scripts`. The arguments of a `#!` line are not,
/// because a contestant could name any file there, and `scripts` become readable.
fn find_interpreter<'a>(
    words: &mut Vec<OsString>,
    scripts: &mut Vec<PathBuf>,
    sandbox: &Sandbox,
    languages: &'a Catalogue,
) -> anyhow::Result<(Arc<Toolchain>, Option<&'a Arc<Language>>)> {
    /// The kernel follows a chain of `#!` lines about this far.
    const MAX_SCRIPTS: usize = 4;
    let solution = text::escape(words[0].as_encoded_bytes());
    for depth in 0..=MAX_SCRIPTS {
        let cannot_run = match depth {
            0 => format!("cannot run `{solution}`"),
            _ => {
                format!("cannot run `{}` for {solution}", text::escape(words[0].as_encoded_bytes()))
            }
        };
        let Some(program) = locate(words[0].as_ref()) else {
            bail!("{cannot_run}: there is no such program. Install it, or correct the name");
        };
        if let Some(language) = known_runtime(&program, languages) {
            return Ok((
                languages.toolchains().of_runtime(&program, Some(language))?,
                Some(language),
            ));
        } else if depth > 0 && sandbox.hidden_ancestor(&program).is_some() {
            bail!("{cannot_run}: it lies among the tests, the results or the submissions");
        }
        let ProgramKind::Script(mut line) = ProgramKind::of(&program).context(cannot_run)? else {
            return Ok((languages.toolchains().of_runtime(&program, None)?, None));
        };
        // `env` would search the solution's bare PATH, and not the user's.
        if line.first().is_some_and(|first| Path::new(first).ends_with("env")) {
            line.remove(0);
            if line.first().is_some_and(|flag| flag == "-S") {
                line.remove(0);
            }
        }
        if line.is_empty() {
            bail!("cannot run {solution}: its `#!` line names no program");
        }
        let script = path::absolute(program)?;
        line.push(script.clone().into());
        scripts.push(script);
        words.splice(..1, line);
    }
    bail!("cannot run {solution}: its `#!` lines go round in a circle")
}

/// Finds a program as a shell would: by its path if it has a folder, or else on PATH.
fn locate(program: &Path) -> Option<PathBuf> {
    if program.components().count() > 1 {
        program.exists().then(|| program.to_owned())
    } else {
        which::which(program).ok()
    }
}

/// The language whose runtime `program` is, ignoring a version as in `python3.12`. Only a program on
/// PATH counts, because a runtime is run unconfined to ask where it lives, and a contestant's own
/// script could have such a name.
fn known_runtime<'a>(program: &Path, languages: &'a Catalogue) -> Option<&'a Arc<Language>> {
    let file_name = program.file_name()?.to_str()?;
    let lower_case = file_name.to_lowercase();
    let family = lower_case
        .trim_end_matches(EXE_SUFFIX)
        .trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
    let language = languages.all().iter().find(|language| language.has_runtime(family))?;
    let on_path = which::which_all(file_name).ok()?.any(|installed| installed == program);
    on_path.then_some(language)
}
