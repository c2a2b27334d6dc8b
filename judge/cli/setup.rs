//! The set-up that every command which plays solutions goes through: the tests and their
//! contest.toml, the languages, the files to protect, and the sandbox.

use std::path::Path;

use anyhow::Context;

use super::flags::SandboxFlags;
use super::print;
use crate::language::{Catalogue, Conditions, Solution};
use crate::plan::{CommandFiles, Plan, SandboxMode};
use crate::results::{Blame, Failure};
use crate::suite::settings::Settings;
use crate::suite::{SecretSelection, Suite, SuiteRequest};
use crate::system::Sandbox;
use crate::text;

/// What a command takes from its arguments for its set-up.
pub struct SetupRequest<'a> {
    pub games: Games<'a>,
    /// The settings of the command line. They win over those of contest.toml.
    pub settings: Settings,
    pub languages: Catalogue,
    pub sandbox: &'a SandboxFlags,
    pub files: CommandFiles,
}

/// Where the secrets come from. A selection that is not empty is played in place of the files.
pub enum Games<'a> {
    /// A folder, a zip or a file of tests, or else the built-in tests.
    Tests(Option<&'a Path>, SecretSelection),
    /// One test file, or else Input.txt.
    One(Option<&'a Path>, SecretSelection),
    /// The players choose the secrets, so there are no tests.
    Live,
}

pub struct Setup<'a> {
    pub suite: Suite,
    pub languages: Catalogue,
    pub plan: Plan,
    sandbox: &'a SandboxFlags,
}

impl<'a> Setup<'a> {
    /// Reads the tests and the settings, and prints any notes and warnings about them.
    pub fn new(request: SetupRequest<'a>) -> Result<Self, Failure> {
        let SetupRequest { games, settings, languages, sandbox, files } = request;
        let suite = match games {
            Games::Tests(tests, selection) => Suite::load(&SuiteRequest {
                tests,
                selection,
                flags: settings,
                out: files.out.as_deref(),
                languages: &languages,
            })?,
            Games::One(input, selection) => {
                Suite::single(input, selection, settings, &languages).bad_input()?
            }
            Games::Live => {
                let rules = settings.rules().bad_input()?;
                Suite { rules, limits: settings.limits(), ..Suite::default() }
            }
        };
        print_remarks(&suite);
        let plan = Plan::new(&suite, files);
        Ok(Self { suite, languages, plan, sandbox })
    }

    /// The conditions for the user's own solutions. From now on no output may overwrite them.
    pub fn conditions_for(&mut self, solutions: &[&Solution]) -> Result<Conditions, Failure> {
        // People who play each other need no sandbox, nor a warning that there is none.
        if solutions.is_empty() {
            return Ok(self.conditions(Sandbox::default()));
        }
        for solution in solutions {
            self.plan.add_solutions(&solution.files());
        }
        let mut sandbox = self.open_sandbox(SandboxMode::Auto)?;
        self.allow_reading(&mut sandbox)?;
        Ok(self.conditions(sandbox))
    }

    /// The conditions for the class in `folder`, whose submissions consist of `files`. From now on
    /// no output may overwrite those. The sandbox hides each of them from everyone but its owner.
    pub fn conditions_for_class(
        &mut self,
        folder: &Path,
        files: &[&Path],
    ) -> Result<Conditions, Failure> {
        self.plan.add_solutions(files);
        let mut sandbox = self.open_sandbox(SandboxMode::Require)?;
        self.plan.hide_class(folder, &mut sandbox);
        self.allow_reading(&mut sandbox)?;
        // A submission may be a link to anywhere, and another's `#!` line may name it.
        for file in files {
            sandbox.hide_submission(file);
        }
        Ok(self.conditions(sandbox))
    }

    fn open_sandbox(&self, default_mode: SandboxMode) -> Result<Sandbox, Failure> {
        let (mut sandbox, warning) = self.sandbox.mode.unwrap_or(default_mode).open()?;
        if let Some(warning) = warning {
            print::warning(warning);
        }
        self.plan.hide_secrets(&mut sandbox);
        Ok(sandbox)
    }

    /// Applies `--allow-read`, which is refused for anything that has been hidden so far.
    fn allow_reading(&self, sandbox: &mut Sandbox) -> Result<(), Failure> {
        for path in &self.sandbox.allow_read {
            let flag = || format!("--allow-read {}", text::path(path));
            sandbox.allow_read(path).with_context(flag).bad_input()?;
        }
        Ok(())
    }

    fn conditions(&self, sandbox: Sandbox) -> Conditions {
        let languages = self.languages.clone();
        Conditions { rules: self.suite.rules, limits: self.suite.limits, sandbox, languages }
    }
}

/// Says which contest.toml applies, if the user did not name its folder, and prints the warnings.
pub fn print_remarks(suite: &Suite) {
    if let Some(file) = &suite.settings_from_above {
        print::note(format_args!("using the settings in {}", text::path(file)));
    }
    suite.warnings.iter().for_each(print::warning);
}
