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

/// `words` are a program and its arguments, as the user gave them.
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
    let values = Values::for_limits(conditions.limits);
    let flags = values.fill(language.iter().flat_map(|language| &*language.run.runtime_flags));
    let mut program =
        Program::new(toolchain.program.clone(), flags.into_iter().chain(words.drain(1..)));
    program.environment.extend(
        language.iter().flat_map(|language| values.fill_variables(&language.run.environment)),
    );
    Ok(Runnable::new(program, grants, language.cloned()))
}

/// Changes with the interpreter behind `program`, and with any wrapper on the way to it.
pub fn identity(program: &Path, languages: &Catalogue) -> anyhow::Result<String> {
    let mut scripts = Vec::new();
    let (toolchain, language) =
        find_interpreter(&mut vec![program.into()], &mut scripts, &Sandbox::default(), languages)?;
    let wrappers = Vec::from_iter(scripts.iter().skip(1).map(|script| disk::version_of(script)));
    Ok(serde_json::to_string(&(&toolchain.identity, language.map(|it| it.digest()), wrappers))?)
}

/// Follows `#!` lines, adding their words in front, until the first word is a real program.
/// A `#!` line is the contestant's: it makes its interpreter readable, and no file that it names.
fn find_interpreter<'a>(
    words: &mut Vec<OsString>,
    scripts: &mut Vec<PathBuf>,
    sandbox: &Sandbox,
    languages: &'a Catalogue,
) -> anyhow::Result<(Arc<Toolchain>, Option<&'a Arc<Language>>)> {
    const MOST_SCRIPTS: usize = 4;
    let solution = text::escape(words[0].as_encoded_bytes());
    for depth in 0..=MOST_SCRIPTS {
        let cannot_run = match depth {
            0 => format!("cannot run `{solution}`"),
            _ => {
                format!("cannot run `{}` for {solution}", text::escape(words[0].as_encoded_bytes()))
            }
        };
        let Some(program) = locate(words[0].as_ref()) else {
            bail!("{cannot_run}: there is no such program. Install it, or mend the name");
        };
        if let Some(language) = known_runtime(&program, languages) {
            return Ok((
                languages.toolchains().of_runtime(&program, Some(language))?,
                Some(language),
            ));
        } else if depth > 0 && sandbox.hiding(&program).is_some() {
            bail!("{cannot_run}: it lies among the tests, the results or the submissions");
        }
        let ProgramKind::Script(mut line) = ProgramKind::of(&program).context(cannot_run)? else {
            return Ok((languages.toolchains().of_runtime(&program, None)?, None));
        };
        // `env` would search the solution's bare PATH, and not the user's.
        if line.first().is_some_and(|first| Path::new(first).ends_with("env")) {
            line.drain(..if line.get(1).is_some_and(|flag| flag == "-S") { 2 } else { 1 });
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

fn locate(program: &Path) -> Option<PathBuf> {
    if program.components().count() > 1 {
        program.exists().then(|| program.to_owned())
    } else {
        which::which(program).ok()
    }
}

/// Knows `python3.12` as it knows `python`. A contestant's own script of such a name is not a
/// runtime, and must not be run unconfined to ask where it lives: only an installed one counts.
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
