//! `debug --format json`: the results document of `run`, with further keys for the advice.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::Serialize;

use crate::coach::{Coach, CrashSite, Findings, Summary};
use crate::grade::Played;
use crate::results::Results;
use crate::store::json::{self, Streamed};
use crate::text;

#[derive(Serialize)]
struct AdvisedRun<'a, Run, Moves> {
    #[serde(flatten)]
    run: Run,
    advice: Moves,
    /// This is filled in while `advice` is written, so it must come after that key.
    summary: &'a RefCell<Summary>,
    fault_at: Option<String>,
    what_to_try: Option<&'a str>,
    stderr: String,
}

pub fn write(
    out: &mut dyn Write,
    results: &Results,
    played: &Played,
    findings: &Findings,
) -> io::Result<()> {
    let summary = &RefCell::new(Summary::default());
    let mut coach = Coach::new(results.rules);
    let advice = coach.review(played.result.secret, &played.result.guesses);
    let document = AdvisedRun {
        run: json::of_run(results),
        advice: Streamed::new(advice.inspect(|advice| _ = summary.borrow_mut().add(advice))),
        summary,
        fault_at: findings.crash_site().map(CrashSite::location),
        what_to_try: findings.what_to_try.as_deref(),
        stderr: text::escape_lines(&played.stderr),
    };
    json::write_document(out, &document)
}
