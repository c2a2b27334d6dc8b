//! The end of `debug`'s screen: the line of a crash, the mistake, and what to try.

use std::io::{self, Write};

use crate::cli::layout::{self, BOLD};
use crate::coach::{self, CrashSite, Findings};
use crate::results::TestResult;
use crate::text;

pub fn write(out: &mut dyn Write, findings: &Findings, game: &TestResult) -> io::Result<()> {
    match &findings.crash {
        Some(Ok(site)) => write_crash_site(out, site, game)?,
        Some(Err(reason)) => writeln!(out, "\n{reason}")?,
        None => {}
    }
    if let Some(mistake) = &findings.mistake {
        write_section(out, "The mistake", &coach::describe_mistake(mistake))?;
    }
    if let Some(advice) = &findings.what_to_try {
        write_section(out, "What to try", advice)?;
    }
    Ok(())
}

fn write_crash_site(out: &mut dyn Write, site: &CrashSite, game: &TestResult) -> io::Result<()> {
    writeln!(out, "\n{BOLD}The line at fault: {}{BOLD:#}", site.location())?;
    writeln!(out, "  {} | {}", site.line, site.code)?;
    match &site.replay {
        Some(replay) if replay.move_count != game.guesses.len() => {
            let note = format!(
                "A replay with run-time checks stopped at this line after {}. The game above went \
                 on for {}.",
                text::count(replay.move_count, "move"),
                text::count(game.guesses.len(), "move")
            );
            writeln!(out, "{}", layout::fill(&note, "  "))
        }
        _ => Ok(()),
    }
}

fn write_section(out: &mut dyn Write, heading: &str, body: &str) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{heading}{BOLD:#}\n{}", layout::fill(body, "  "))
}
