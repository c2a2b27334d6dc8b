//! What is settled before any game, in the same way for every command: what a solution must not
//! see, what is never overwritten, and what passes.

pub mod class_gate;
pub mod gate;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use crate::files;
use crate::language::Solution;
use crate::results::{Blame, Failure, Test};
use crate::store::{Logs, OutputFolder};
use crate::suite::Suite;
use crate::system::{Sandbox, Support};
use crate::text;

/// Every file that a command reads or writes.
#[derive(Default)]
pub struct Plan<'a> {
    pub suite: Option<&'a Suite>,
    pub solutions: Vec<&'a Path>,
    /// The folder of a class's solutions, none of which may read another.
    pub class: Option<&'a Path>,
    /// What else is read and may hold a secret, such as earlier results.
    pub also_read: Vec<&'a Path>,
    /// The output folder.
    pub out: Option<&'a Path>,
    /// Reports and logs outside it.
    pub written: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum SandboxMode {
    /// Use what the kernel offers, and warn about what it lacks
    Auto,
    /// Refuse to judge without the full sandbox
    Require,
    /// Run solutions and compilers unconfined
    Off,
}

impl Plan<'_> {
    /// What no output may overwrite.
    pub fn inputs(&self) -> Vec<&Path> {
        let tests = self.suite.iter().flat_map(|suite| &suite.files).map(PathBuf::as_path);
        tests.chain(self.solutions.iter().chain(&self.also_read).copied()).collect()
    }

    /// What holds secrets: the tests, and whatever an earlier run wrote where this one will. A device
    /// such as /dev/null keeps nothing, and must stay open to a solution.
    pub fn secret_places(&self) -> Vec<&Path> {
        let tests = self.suite.iter().flat_map(|suite| &suite.places);
        let written = self.written.iter().filter(|file| file.is_file() || !file.exists());
        let places = tests.chain(written).map(PathBuf::as_path);
        places.chain(self.also_read.iter().copied()).chain(self.out).collect()
    }

    /// Also returns a warning, if the system falls short and the mode puts up with that.
    pub fn sandbox(
        &self,
        mode: Option<SandboxMode>,
        allow_read: &[PathBuf],
    ) -> Result<(Sandbox, Option<&'static str>), Failure> {
        let usual = if self.class.is_some() { SandboxMode::Require } else { SandboxMode::Auto };
        let mode = mode.unwrap_or(usual);
        let support = if mode == SandboxMode::Off { Support::default() } else { Support::probe() };
        let shortfall = support.shortfall().filter(|_| mode != SandboxMode::Off);
        if let (SandboxMode::Require, Some(shortfall)) = (mode, shortfall) {
            return Err(anyhow!("the full sandbox is required, but {shortfall}. To judge all the same, use --sandbox auto")).judge_failure();
        }

        let mut sandbox = Sandbox::new(support);
        self.secret_places().into_iter().chain(self.class).for_each(|place| sandbox.hide(place));
        if let Some(out) = self.out.filter(|out| self.has_logs_named_by_a_secret(out)) {
            sandbox.hide_names(out);
        }
        for path in allow_read {
            let flag = || format!("--allow-read {}", text::path(path));
            sandbox.admit(path).with_context(flag).bad_input()?;
        }
        if self.class.is_some() {
            // A submission may be a link to anywhere, and a `#!` line may name it.
            self.solutions.iter().for_each(|file| sandbox.hide_submission(file));
        }
        Ok((sandbox, shortfall))
    }

    /// Those of an earlier run, or of a contestant who has played already.
    fn has_logs_named_by_a_secret(&self, out: &Path) -> bool {
        let mut secrets = self.suite.iter().flat_map(|suite| &suite.given_secrets);
        secrets.any(|secret| self.class.is_some() || out.join(secret).exists())
    }

    /// Checks that the file can be written, and that this will destroy no input.
    pub fn check_output(&self, file: &Path) -> anyhow::Result<()> {
        files::check_output(file, self.inputs())
    }

    /// The same for a report, whose folder is made if need be.
    pub fn make_room_for(&self, file: &Path) -> anyhow::Result<()> {
        std::fs::create_dir_all(files::folder_of(file))
            .with_context(|| files::cannot_write(file))?;
        self.check_output(file)
    }

    /// Makes the output folder, or one below it, and checks that these tests' logs can go there.
    pub fn open_folder(
        &self,
        root: &Path,
        logs: Logs,
        tests: &[Test],
    ) -> Result<OutputFolder, Failure> {
        let open = || {
            // A contestant's logs could land among the inputs.
            let tests_places = self.suite.iter().flat_map(|suite| &suite.places);
            let inputs = tests_places.map(PathBuf::as_path).chain(self.class);
            for input in inputs.filter(|_| self.class.is_some()) {
                ensure!(
                    !lies_in(input, root),
                    "the output folder {} holds {}: choose another --out",
                    text::path(root),
                    text::path(input)
                );
            }
            OutputFolder::open(root, logs, tests, &self.inputs())
        };
        open().bad_input()
    }

    /// Fails if a submitted link leads to a secret, which a compiler's messages would publish.
    pub fn check_link(&self, file: &Path) -> anyhow::Result<()> {
        // The class's folder may itself lie among the tests.
        let is_at_home = |place: &Path| {
            self.class.is_some_and(|class| lies_in(class, place) && lies_in(file, class))
        };
        match self.secret_places().iter().find(|place| lies_in(file, place) && !is_at_home(place)) {
            Some(place) => bail!("{} is a link into {}", text::path(file), text::path(place)),
            None => Ok(()),
        }
    }
}

/// Reads the operands `SOLUTION [INPUT]` beside `--command`, with which SOLUTION may be left out.
pub fn input_beside<'a>(command: &Solution, operands: [Option<&'a Path>; 2]) -> Option<&'a Path> {
    let is_part_of_it = |operand: &&Path| {
        command.files().iter().any(|file| files::identity(file) == files::identity(operand))
    };
    operands[1].or(operands[0].filter(|first| !is_part_of_it(first)))
}

pub fn lies_in(path: &Path, folder: &Path) -> bool {
    let real = path.canonicalize().ok().zip(folder.canonicalize().ok());
    real.is_some_and(|(path, folder)| path.starts_with(folder))
}
