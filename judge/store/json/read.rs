//! Opening a saved document. It is streamed, since the text is twice the size of what it holds.

use std::fmt;
use std::fs::{self, File};
use std::io::{BufReader, Seek};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use serde::Deserializer;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};

use super::{FORMAT, run, standings};
use crate::results::Results;
use crate::results::standings::Standings;
use crate::text;

const MAX_BYTES: u64 = 2 << 30;

pub enum Saved {
    Run(Results),
    Standings(Standings),
}

pub fn read(file: &Path) -> anyhow::Result<Saved> {
    let attempt = || {
        let mut reader = open(file)?;
        let saved = if DocumentHeader::at(&mut reader)?.is_standings == Some(true) {
            parse(reader).and_then(standings::StoredStandings::verify).map(Saved::Standings)
        } else {
            parse(reader).and_then(run::StoredRun::verify).map(Saved::Run)
        };
        saved.context("the results are damaged")
    };
    attempt().with_context(|| text::path(file))
}

pub fn read_run(file: &Path) -> anyhow::Result<Results> {
    match read(file)? {
        Saved::Run(results) => Ok(results),
        Saved::Standings(_) => {
            bail!("{} holds standings: name the results in a contestant's folder", text::path(file))
        }
    }
}

pub fn holds_standings(file: &Path) -> bool {
    let glance = open(file).and_then(|mut reader| DocumentHeader::at(&mut reader));
    glance.is_ok_and(|glance| glance.is_standings == Some(true))
}

fn open(file: &Path) -> anyhow::Result<BufReader<File>> {
    let found = fs::metadata(file)?;
    ensure!(found.is_file(), "not a regular file; name the results.json of a run");
    ensure!(found.len() <= MAX_BYTES, "larger than the limit of {} GiB", MAX_BYTES >> 30);
    Ok(BufReader::with_capacity(64 * 1024, File::open(file)?))
}

fn parse<T: DeserializeOwned>(mut reader: BufReader<File>) -> anyhow::Result<T> {
    reader.rewind()?;
    serde_json::from_reader(reader).map_err(brief)
}

/// The parser quotes the offending value, however long.
fn brief(error: serde_json::Error) -> anyhow::Error {
    let (message, place) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let cause = message.strip_suffix(&place).unwrap_or(&message);
    anyhow!("{}{place}", text::shorten(&text::escape(cause), 300))
}

/// What kind of document it is. A newer format may change any other key, so this comes first.
#[derive(Default)]
struct DocumentHeader {
    format: Option<u64>,
    is_standings: Option<bool>,
}

impl DocumentHeader {
    fn at(reader: &mut BufReader<File>) -> anyhow::Result<Self> {
        let mut glance = Self::default();
        // Stopping early is an error to the parser.
        let outcome = serde_json::Deserializer::from_reader(reader).deserialize_map(&mut glance);
        match (glance.format, outcome) {
            (Some(format), _) if format == u64::from(FORMAT) => Ok(glance),
            (Some(format @ 1..), _) => bail!(
                "the results are of format {format}, and this cowjudge reads format {FORMAT}: install a newer one"
            ),
            (None, Err(error)) => Err(brief(error).context("not cowjudge's results, or damaged")),
            _ => bail!("not cowjudge's results: they would have \"format\": {FORMAT}"),
        }
    }
}

impl<'de> Visitor<'de> for &mut DocumentHeader {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if key == "tests" || key == standings::KEY {
                self.is_standings = Some(key == standings::KEY);
            }
            if key == "format" {
                self.format = Some(map.next_value()?);
            } else if self.format.is_some() && self.is_standings.is_some() {
                break;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
