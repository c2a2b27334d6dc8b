//! `cowjudge standings`

use std::path::{self, Path, PathBuf, absolute};

use anyhow::anyhow;
use clap::builder::{PathBufValueParser, TypedValueParser};
use glob::{Pattern, PatternError};
use indicatif::ProgressBar;

use super::exit::Outcome;
use super::flags::{
    GateFlags, JobsFlag, LanguageFlags, OutputFlags, PickFlags, SandboxFlags, SettingsFlags,
};
use super::print;
use super::reporting::ReportFlags;
use super::setup::{Games, Setup, SetupRequest};
use crate::files;
use crate::plan::CommandFiles;
use crate::plan::gate::Scope;
use crate::report::Subject;
use crate::results::standings::{Standings, TieBreak};
use crate::results::{Blame, Failure};
use crate::standings::attempts::Counting;
use crate::standings::intake::{Class, Download};
use crate::standings::roster::{Gradebook, Roster};
use crate::standings::{Contest, Progress};
use crate::store::FolderLock;
use crate::system::interrupt;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cowjudge standings class tests --report standings.html --report standings.csv
  cowjudge standings download.zip tests.zip --roster worksheet.csv --gradebook marks.csv
  cowjudge standings solutions --min-score 100")]
pub struct StandingsCommand {
    /// A folder or a zip with a file or a folder for each contestant; from Moodle, Canvas or GitHub Classroom, as it came
    dir: PathBuf,

    /// A folder or a zip of tests, or one test file [default: the built-in tests]
    tests: Option<PathBuf>,

    /// Leave out the files, folders or contestants so named; may be given many times
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    exclude: Vec<Pattern>,

    /// Which of a contestant's programs counts
    #[arg(long, value_name = "WHICH", default_value = "best")]
    attempt: Counting,

    /// What tells equal scores apart
    #[arg(long, value_name = "RULE", default_value = "none")]
    tie_break: TieBreak,

    /// The class as a CSV file: Moodle's grading worksheet, Canvas's gradebook, or a list of names
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    /// Write the roster here, with the marks filled in
    #[arg(long, value_name = "FILE", requires = "roster", value_parser = PathBufValueParser::new().try_map(csv_file))]
    gradebook: Option<PathBuf>,

    /// The heading of the column for the marks, if it is not the usual one
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    gradebook_column: Option<String>,

    /// Grade everyone, even those whose results from an earlier run still hold
    #[arg(long)]
    fresh: bool,

    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    picks: PickFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    gates: GateFlags,
    #[command(flatten)]
    settings: SettingsFlags,
    #[command(flatten)]
    languages: LanguageFlags,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

/// A shell completes a folder as `./anna/`.
fn glob(pattern: &str) -> Result<Pattern, PatternError> {
    Pattern::new(pattern.trim_start_matches("./").trim_end_matches(path::is_separator))
}

/// Under any other name it might take the place of a submission.
fn csv_file(file: PathBuf) -> Result<PathBuf, &'static str> {
    let is_csv = file.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"));
    is_csv.then_some(file).ok_or("end its name in .csv")
}

impl StandingsCommand {
    pub fn execute(self) -> Outcome {
        let languages = self.languages.catalogue().bad_input()?;
        let out = self.output.out.as_path();
        if let Some(file) = &self.gradebook
            && self
                .reports
                .files()
                .iter()
                .any(|report| absolute(report).ok() == absolute(file).ok())
        {
            let fault = "is a --report too: choose another name for one of them";
            return Err(anyhow!("the gradebook {} {fault}", text::path(file))).bad_input();
        }
        let mut setup = Setup::new(SetupRequest {
            games: Games::Tests(self.tests.as_deref(), self.picks.picks()),
            settings: self.settings.settings(),
            languages,
            sandbox: &self.sandbox,
            files: CommandFiles {
                also_read: self.gates.baseline.iter().chain(&self.roster).cloned().collect(),
                out: Some(out.to_owned()),
                written: self.reports.files().into_iter().chain(self.gradebook.clone()).collect(),
            },
        })?;
        let gates = self.gates.gates(Scope::Class(setup.suite.rules, &setup.suite.columns()))?;
        // What is unpacked must be removed again.
        let (standings, _lock) = interrupt::deferred(|| self.grade(&mut setup, out))?;

        // A table says all this itself.
        if !self.reports.prints_a_table() {
            standings.skipped.iter().for_each(print::warning);
            for entry in standings.rows.iter().map(|row| &row.entry).filter(|it| !it.has_started())
            {
                print::warning(format_args!("{} scores 0: {}", entry.name, entry.message));
            }
        }
        self.reports.conclude(Subject::Standings(&standings), &gates)
    }

    fn grade(&self, setup: &mut Setup, out: &Path) -> Result<(Standings, FolderLock), Failure> {
        let roster = self.roster.as_deref().map(Roster::read).transpose().bad_input()?;
        let gradebook = self.gradebook.as_deref().zip(roster.as_ref()).map(|(file, roster)| {
            Gradebook::new(roster, self.gradebook_column.as_deref()).map(|book| (file, book))
        });
        let gradebook = gradebook.transpose().bad_input()?;
        let mut download = Class::read(&Download {
            path: &self.dir,
            excluded: &self.exclude,
            plan: &setup.plan,
            languages: &setup.languages,
            rules: setup.suite.rules,
            encoding: None,
        })?;
        let conditions = setup.conditions_for_class(&self.dir, &download.files())?;
        let mut class = crate::standings::people::Class::take_from(&mut download);
        let enrolment = roster.as_ref().map(|roster| roster.enrol(&mut class));
        class.warnings.iter().for_each(print::warning);

        let Setup { suite, plan, languages, .. } = &*setup;
        plan.open_class_folder(out, &self.dir)?;
        self.reports.check(plan)?;
        gradebook.iter().try_for_each(|(file, _)| plan.make_room_for(file)).bad_input()?;
        let lock = FolderLock::take(out, || {
            print::note(format_args!(
                "waiting for another judge to finish with {}",
                text::path(out)
            ));
        })?;

        let contest = Contest {
            plan,
            class: &class,
            suite,
            sandbox: &conditions.sandbox,
            languages,
            out,
            logs: self.output.logs,
            jobs: self.jobs.count(),
            fresh: self.fresh,
            counting: self.attempt,
            tie_break: self.tie_break,
        };
        let standings = contest.grade_class(&Bar {
            games: print::progress(0, "games"),
            contestants: class.contestants.len(),
            tests: suite.tests.len(),
        })?;
        if let Some(((file, gradebook), enrolment)) = gradebook.zip(enrolment) {
            let filled = gradebook.fill(&enrolment, &class.contestants, &standings).bad_input()?;
            files::replace(file, |out| out.write_all(&filled)).judge_failure()?;
        }
        Ok((standings, lock))
    }
}

struct Bar {
    games: ProgressBar,
    contestants: usize,
    tests: usize,
}

impl Progress for Bar {
    fn planned(&self, to_grade: usize, unchanged: usize) {
        if unchanged > 0 {
            print::note(format_args!(
                "keeping the earlier results of {unchanged} of {}; --fresh grades them all again",
                text::count(self.contestants, "contestant")
            ));
        }
        self.games.set_length((to_grade * self.tests) as u64);
        self.games.set_message("compiling ");
    }

    fn grading(&self, name: &str) {
        self.games.set_message(format!("{:24}", text::shorten(name, 20)));
    }

    fn note(&self, note: &str) {
        print::note(note);
    }

    fn game_played(&self) {
        self.games.inc(1);
    }
}
