//! `cowjudge run`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::exit::{Outcome, Status};
use super::flags::{JobsFlag, OutputFlags, PickFlags, SandboxFlags, SettingsFlags, SolutionFlags};
use super::gates::{self, GateFlags};
use super::print;
use super::progress::RunProgress;
use super::reporting::ReportFlags;
use super::watch::{self, Outdated};
use crate::grade::{Grader, RunEvent};
use crate::language::{Catalogue, Conditions, Solution};
use crate::plan::Plan;
use crate::results::{Blame, Failure, Method, Results, Shard};
use crate::store::{RESULTS, json, parts};
use crate::suite::{Suite, SuiteRequest};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cowjudge run guess.pas tests
  cowjudge run guess.py --all --fast --watch
  cowjudge run ./my-guesser --all --logs failed
  cowjudge run builtin:minimax --secret 4271 --format json
  cowjudge run guess.c --min-score 100 --report results.html")]
pub struct Run {
    /// An executable, a source file, or builtin:NAME (see `cowjudge solve --help`)
    #[arg(required_unless_present = "command")]
    solution: Option<PathBuf>,

    /// A folder or a zip of tests, or one test file [default: the built-in tests]
    tests: Option<PathBuf>,

    /// Play only the K-th of N parts of the tests; `cowjudge report` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Start the solution once and copy it at each answer: the same games, many times sooner
    #[arg(long)]
    fast: bool,

    /// Stop at the first lost game, show it, and exit with 1
    #[arg(long)]
    fail_fast: bool,

    /// Grade again whenever the solution is saved
    #[arg(long)]
    watch: bool,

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
    solution_flags: SolutionFlags,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl Run {
    pub fn execute(self) -> Outcome {
        if !self.watch {
            return self.round(&|| false).map(|(status, _)| status);
        }
        let languages = self.solution_flags.catalogue().bad_input()?;
        watch::rounds(&self.operands(&languages)?.0.files(), |is_outdated| {
            Ok(self.round(is_outdated)?.1)
        })
    }

    fn operands(&self, languages: &Catalogue) -> Result<(Solution, Option<&Path>), Failure> {
        self.solution_flags
            .solution(languages, self.solution.as_deref(), self.tests.as_deref())
            .bad_input()
    }

    /// There are no results if it stops early: at a lost game, or because a newer solution was saved.
    fn round(&self, is_outdated: Outdated) -> Result<(Status, Option<Results>), Failure> {
        let languages = self.solution_flags.catalogue().bad_input()?;
        let (solution, tests) = self.operands(&languages)?;
        let (out, jobs) = (self.output.out.as_path(), self.jobs.count());
        let request = SuiteRequest {
            languages: &languages,
            tests,
            picks: self.picks.picks(),
            flags: self.settings.settings(),
            out: Some(out),
        };
        let mut suite = Suite::load(&request)?;
        suite.warnings.iter().for_each(print::warning);
        let gates = self.gates.gates(suite.rules, &suite.tests, self.shard)?;
        let part = self.shard.map(|shard| parts::cut(shard, &mut suite.tests, &solution));
        let part = part.transpose().bad_input()?.flatten();

        let plan = Plan {
            suite: Some(&suite),
            solutions: solution.files(),
            class: None,
            also_read: Vec::from_iter(self.gates.baseline()),
            out: Some(out),
            written: self.reports.files(),
        };
        let sandbox = self.sandbox.sandbox(&plan)?;
        let conditions =
            Conditions { rules: suite.rules, limits: suite.limits, sandbox, languages };
        let grader = Grader::prepare(&solution, &conditions)?;
        let folder = plan.open_folder(out, self.output.logs, &suite.tests)?;
        self.reports.check(&plan)?;
        if json::holds_standings(&out.join(RESULTS)) {
            print::warning(format_args!(
                "this run replaces the standings in {}; their games are kept, so `cowjudge standings` brings them back",
                text::path(out)
            ));
        }

        let trial = suite.tests.first().filter(|_| !self.fast && self.picks.picks().all);
        let progress = RunProgress::new(&grader, suite.tests.len(), trial);
        let method = if self.fast { Method::Walked } else { Method::Fresh };
        let graded = grader.grade_by(method, &suite.tests, jobs, &|event| {
            progress.show(&event);
            let mut must_stop = is_outdated();
            if let RunEvent::Game(index, played) = event {
                folder.keep_stderr(index, &played.stderr)?;
                must_stop |= self.fail_fast && !played.result.is_solved();
            }
            Ok(if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        let results = match graded {
            Ok(ControlFlow::Continue(results)) => Results { part, ..results },
            Ok(ControlFlow::Break(())) => {
                if !is_outdated() {
                    progress.show_first_loss(self.reports.prints_a_table())?;
                }
                return Ok((Status::NotPassed, None));
            }
            Err(Failure::Interrupted) => {
                progress.show_losses_so_far()?;
                return Err(Failure::Interrupted);
            }
            Err(failure) => return Err(failure),
        };
        drop(progress);

        if self.watch {
            folder.store(&results, jobs)
        } else {
            folder.store_to_finish(&results, jobs)
        }?;
        Ok((gates::conclude(&results, &gates, &self.reports)?, Some(results)))
    }
}
