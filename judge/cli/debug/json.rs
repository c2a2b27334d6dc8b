//! `debug --format json`: the results document, with the advice as further keys.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::Serialize;

use crate::coach::{self, Coach, Summary};
use crate::grade::Played;
use crate::results::Results;
use crate::store::json::{self, Streamed};
use crate::text;

#[derive(Serialize)]
struct AdvisedRun<'a, Run, Moves> {
    #[serde(flatten)]
    run: Run,
    advice: Moves,
    /// Filled in as the advice is written.
    summary: &'a RefCell<Summary>,
    what_to_try: Option<&'a str>,
    stderr: String,
}

pub fn write(
    out: &mut dyn Write,
    results: &Results,
    Played { result: game, stderr, .. }: &Played,
    coach: &mut Coach,
) -> io::Result<()> {
    let summary = &RefCell::new(Summary::default());
    let advice = coach.review(game.secret, &game.guesses);
    let advice = Streamed::new(advice.inspect(|advice| _ = summary.borrow_mut().add(advice)));
    let (what_to_try, stderr) = (coach::what_to_try(game), text::escape_lines(stderr));
    json::write_document(
        out,
        &AdvisedRun { run: json::of_run(results), advice, summary, what_to_try, stderr },
    )
}
