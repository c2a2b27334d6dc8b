//! The gradebook: the roster, written back with the marks in it. Only the mark of a graded person
//! is written, and a cell that someone else has filled is kept.

mod column;
mod draft;
mod earlier;
mod record;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::mark::{self, Mark};
use super::roster::{ReadingHints, Roster};
use super::sheet;
use crate::results::{Blame, Failure};
use crate::{files, text};
use column::MarkColumn;
use draft::Draft;
use earlier::EarlierGradebook;
use record::{OpenWork, Record, WrittenMark};

/// Canvas has these for someone who is excused, or was not given the task. They are never replaced.
const EXEMPTIONS: [&str; 2] = ["EX", "N/A"];

pub struct GradebookOptions {
    pub file: PathBuf,
    pub column: Option<String>,
    pub out_of: Option<Mark>,
    pub mark_absent: Option<Mark>,
    pub replace_marks: bool,
}

impl GradebookOptions {
    /// The gradebook, and the hidden file beside it.
    pub fn files(&self) -> [PathBuf; 2] {
        [self.file.clone(), Record::path_for(&self.file)]
    }
}

/// The tests that the scores come from.
pub struct TestSet {
    /// The sum of their points, rounded.
    pub full_score: u64,
    /// A hash of their secrets. It is `None` for the public built-in tests, since a mark that was
    /// earned on those may be replaced by a mark from any other tests.
    pub fingerprint: Option<String>,
}

/// The folder or the zip that this run grades.
pub struct Batch {
    /// Its full path.
    pub path: String,
    /// The names of all its submissions, whether or not they are graded.
    pub names: HashSet<String>,
    /// The names of those whose owners are not all known.
    pub unowned: Vec<String>,
    /// Whether `--decisions` was given.
    pub has_decisions_file: bool,
    pub assignments: Vec<Assignment>,
}

/// A submission that is a person's only by a decision.
pub struct Assignment {
    /// The full path of the decisions file.
    pub decisions_file: String,
    pub submission: String,
    pub signature: BTreeSet<String>,
    pub person: usize,
}

/// How a run came out for one person on the roster.
pub struct PersonResult {
    pub person: usize,
    pub award: Award,
    /// The names of their submissions.
    pub submissions: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Award {
    /// The official, rounded score.
    Score(u64),
    Decided(Mark),
    Absent,
    Undecided,
}

/// What was done to the gradebook. A sentence about a cell starts with its place.
#[derive(Default)]
pub struct Marking {
    /// The file's name, escaped.
    pub file: String,
    /// The heading of the marks' column, unless the roster has no headings.
    pub heading: Option<String>,
    /// What the marks are out of, as in `out of 20`.
    pub maximum: String,
    /// How many people's cells now hold their mark from this run.
    pub count: usize,
    /// The people who got a new line at the end of an earlier gradebook.
    pub added: Vec<String>,
    /// Filled cells that were changed.
    pub changed: Vec<String>,
    /// Filled cells that were kept, although this run gives another mark.
    pub differing: Vec<String>,
    /// Cells that were left alone, but that the organiser should look at.
    pub doubtful: Vec<String>,
}

pub struct Gradebook<'a> {
    options: &'a GradebookOptions,
    roster: Roster,
    hints: ReadingHints<'a>,
    tests: TestSet,
    batch: Batch,
    column: MarkColumn,
}

/// One person's cell, on its way from the old gradebook to the new.
struct Cell {
    value: String,
    /// The record of the value, if cowjudge wrote it and nobody has changed it since.
    written: Option<WrittenMark>,
    /// How a message names the cell, as in `marks.csv:3: Anna Lee`.
    place: String,
}

impl<'a> Gradebook<'a> {
    /// Chooses the column for the marks. It also checks now, before any game, that they can be written.
    pub fn new(
        options: &'a GradebookOptions,
        roster: Roster,
        hints: ReadingHints<'a>,
        tests: TestSet,
        batch: Batch,
    ) -> anyhow::Result<Self> {
        let heading = options.column.as_deref();
        let column = MarkColumn::choose(&roster, heading, options.out_of, tests.full_score)?;
        let gradebook = Self { options, roster, hints, tests, batch, column };
        if let Some(mark) = options.mark_absent {
            for person in 0..gradebook.roster.people.len() {
                gradebook.check_mark(person, mark, "--mark-absent")?;
            }
            gradebook.check_absences()?;
        }
        gradebook.check_assignments()?;
        gradebook.read_earlier()?;
        Ok(gradebook)
    }

    /// Fails if a mark that the organiser gave, in `source`, is above the person's maximum.
    pub fn check_mark(&self, person: usize, mark: Mark, source: &str) -> anyhow::Result<()> {
        let maximum = self.column.maxima[person].value;
        ensure!(mark <= maximum, "{source}: the mark {mark} is above the maximum of {maximum}");
        Ok(())
    }

    /// Fails while someone who seems to be absent may have handed something in, here or elsewhere.
    fn check_absences(&self) -> anyhow::Result<()> {
        const MAX_NAMED: usize = 10;
        let mut names: Vec<String> = self.batch.unowned.iter().map(text::quote).collect();
        for (path, open) in self.read_record().open {
            let path = text::escape(path);
            names
                .extend(open.unowned.iter().map(|name| format!("{} in {path}", text::quote(name))));
        }
        let advice = if self.batch.has_decisions_file {
            "Grade that work without --mark-absent first, and fill in its Person in the decisions file"
        } else {
            "Grade that work without it and with --decisions FILE, and answer there"
        };
        ensure!(
            names.is_empty(),
            "--mark-absent is refused while it is not known who handed in {}\n\
             {advice}. If a file is nobody's, leave it out with --exclude",
            text::list_of(&names[..names.len().min(MAX_NAMED)], names.len())
        );
        Ok(())
    }

    /// Fails if a decision that was made for work in another folder would give someone different work.
    fn check_assignments(&self) -> anyhow::Result<()> {
        let record = self.read_record();
        for assignment in &self.batch.assignments {
            let Some(earlier) = record.assigned.get(&self.assignment_key(assignment)) else {
                continue;
            };
            let is_same_work =
                !earlier.signature.is_empty() && earlier.signature == assignment.signature;
            ensure!(
                is_same_work || earlier.downloads.contains(&self.batch.path),
                "the decision that {} is by {} was made for {}, and the one in {} may be someone else's\n\
                 Name that submission after its author, or grade it with a new --decisions file and answer there",
                text::quote(&assignment.submission),
                self.roster.people[assignment.person].label,
                earlier.downloads.iter().map(text::escape).collect::<Vec<_>>().join(" and "),
                text::escape(&self.batch.path)
            );
        }
        Ok(())
    }

    fn assignment_key(&self, assignment: &Assignment) -> String {
        let Assignment { decisions_file, submission, person, .. } = assignment;
        format!("{decisions_file}\n{submission}\n{}", self.record_key(*person))
    }

    /// Reads the record, and forgets the open work that no longer exists or that this run grades again.
    fn read_record(&self) -> Record {
        if !sheet::has_content(&self.options.file) {
            return Record::default();
        }
        let mut record = Record::read(&self.options.file);
        record.open.retain(|path, _| *path != self.batch.path && Path::new(path).exists());
        for open in record.open.values_mut() {
            open.unowned.retain(|name| !self.batch.names.contains(name));
        }
        record
    }

    fn read_earlier(&self) -> anyhow::Result<Option<EarlierGradebook>> {
        if !sheet::has_content(&self.options.file) {
            return Ok(None);
        }
        let earlier = Roster::read(&self.options.file, sheet::Formats::Csv, self.hints)?;
        EarlierGradebook::new(earlier, &self.roster, &self.column).map(Some)
    }

    /// Writes the gradebook.
    pub fn write(&self, results: &[PersonResult]) -> Result<Marking, Failure> {
        let file = &self.options.file;
        // The file is read again, as the organiser may have edited it while the games were played.
        let earlier = self.read_earlier().bad_input()?;
        let mut draft = Draft::new(&self.roster, &self.column, earlier.as_ref());
        let mut record = self.read_record();
        let mut open = OpenWork {
            unowned: self.batch.unowned.iter().cloned().collect(),
            ..OpenWork::default()
        };
        let written = record.columns.entry(self.column.heading.clone()).or_default();
        let mut marking = Marking {
            file: text::path(file),
            heading: self.roster.sheet.headings.map(|_| self.column.heading.clone()),
            maximum: self.column.describe_maximum(),
            ..Marking::default()
        };
        let mut result_of = vec![None; self.roster.people.len()];
        for result in results {
            result_of[result.person] = Some(result);
        }
        for (person, result) in result_of.into_iter().enumerate() {
            let key = self.record_key(person);
            let mut cell = self.cell(person, &draft, written.remove(&key));
            let is_undecided_elsewhere =
                record.open.values().any(|other| other.undecided.contains(&key));
            let only_seems_absent = is_undecided_elsewhere
                && result.is_some_and(|result| result.award == Award::Absent);
            if only_seems_absent && self.options.mark_absent.is_some() && cell.value.is_empty() {
                let reason = "is not marked absent, since an earlier run left their work undecided";
                marking.doubtful.push(format!("{} {reason}", cell.place));
            } else if let Some(result) = result {
                self.update(&mut cell, result, &mut marking);
            }
            let old = draft.get(person);
            let is_taken_from_roster = cell.written.is_none() && !mark::is_same(old, &cell.value);
            if is_taken_from_roster && !old.is_empty() {
                marking.changed.push(format!(
                    "{} had {}, and now has the roster's {}",
                    cell.place,
                    text::quote(old),
                    text::quote(&cell.value)
                ));
            }
            // Someone whom --exclude leaves out has no result, but has handed something in.
            if result.is_none_or(|result| result.award == Award::Undecided) {
                open.undecided.insert(key.clone());
            }
            if draft.line_of(person).is_none() {
                marking.added.push(self.roster.people[person].label.clone());
            }
            draft.set(person, cell.value);
            written.extend(cell.written.map(|mark| (key, mark)));
        }
        let content = draft.finish();
        if !files::has_content(file, &content) {
            files::replace(file, |out| out.write_all(&content)).judge_failure()?;
        }
        record.open.insert(self.batch.path.clone(), open);
        for assignment in &self.batch.assignments {
            let work = record.assigned.entry(self.assignment_key(assignment)).or_default();
            work.downloads.insert(self.batch.path.clone());
            work.signature.clone_from(&assignment.signature);
        }
        record.write(file).judge_failure()?;
        Ok(marking)
    }

    fn record_key(&self, person: usize) -> String {
        let identity = earlier::identity(&self.roster, person);
        let listed = &self.roster.people[person];
        let has_namesake =
            listed.label != listed.name && !self.roster.columns.platform.has_ids_in_downloads();
        if has_namesake { format!("{identity} {}", listed.label) } else { identity }
    }

    /// What the roster has in the person's cell.
    fn in_roster(&self, person: usize) -> &str {
        self.column.index.map_or("", |column| self.roster.line_of(person).cell(column))
    }

    /// The person's cell as it stands before this run.
    fn cell(&self, person: usize, draft: &Draft, written: Option<WrittenMark>) -> Cell {
        let label = &self.roster.people[person].label;
        let place = format!("{}: {label}", draft.place(person, &self.options.file));
        let value = draft.get(person);
        let in_roster = self.in_roster(person);
        // A newer export may have a mark that the organiser gave in the course system.
        let was_seen_before = |old: &WrittenMark| {
            mark::is_same(in_roster, &old.in_roster) || mark::is_same(in_roster, &old.mark)
        };
        let has_new_mark = !in_roster.is_empty() && !written.as_ref().is_some_and(was_seen_before);
        let written = written.filter(|old| mark::is_same(value, &old.mark));
        if has_new_mark && (value.is_empty() || written.is_some()) {
            return Cell { value: in_roster.to_owned(), written: None, place };
        }
        let written = written.map(|old| WrittenMark { in_roster: in_roster.to_owned(), ..old });
        Cell { value: value.to_owned(), written, place }
    }

    fn update(&self, cell: &mut Cell, result: &PersonResult, marking: &mut Marking) {
        let maximum = self.column.maxima[result.person];
        let (mark, tests) = match (result.award, self.options.mark_absent) {
            (Award::Score(score), _) => {
                (maximum.value.share(score, self.tests.full_score), self.tests.fingerprint.clone())
            }
            (Award::Decided(mark), _) => (mark, None),
            (Award::Absent, Some(mark)) if cell.value.is_empty() => (mark, None),
            (Award::Absent | Award::Undecided, _) => {
                marking.doubtful.extend(doubt_about_earlier_mark(cell, result.award, &self.batch));
                return;
            }
        };
        let new = maximum.format(mark);
        let old = text::quote(&cell.value);
        let is_from_other_tests = |written: &WrittenMark| {
            matches!(result.award, Award::Score(_))
                && written.tests.is_some()
                && written.tests != self.tests.fingerprint
        };
        let is_ours = cell.written.as_ref().is_some_and(|written| !is_from_other_tests(written));
        let may_replace = self.options.replace_marks && !EXEMPTIONS.contains(&cell.value.as_str());
        let may_write = cell.value.is_empty() || is_ours || may_replace;
        if !mark::is_same(&cell.value, &new) {
            if !may_write {
                let origin = if cell.written.is_some() { " from other tests" } else { "" };
                let place = &cell.place;
                marking
                    .differing
                    .push(format!("{place} has {old}{origin}, and this run gives {new}"));
                return;
            }
            if !cell.value.is_empty() {
                marking.changed.push(format!("{} had {old}, and now has {new}", cell.place));
            }
            cell.value = new;
        }
        marking.count += 1;
        if may_write {
            cell.written = Some(WrittenMark {
                mark: cell.value.clone(),
                in_roster: self.in_roster(result.person).to_owned(),
                submissions: result.submissions.clone(),
                tests,
            });
        }
    }
}

/// Why the mark that an earlier run gave to someone who is not graded now may be wrong. Merely
/// being absent from a folder of late work is no reason.
fn doubt_about_earlier_mark(cell: &Cell, award: Award, batch: &Batch) -> Option<String> {
    let written = cell.written.as_ref()?;
    let reason = if award == Award::Undecided {
        "is undecided now".to_owned()
    } else {
        let moved = written.submissions.iter().find(|name| batch.names.contains(*name))?;
        format!("{} no longer counts as theirs", text::quote(moved))
    };
    Some(format!("{} has {} from an earlier run, but {reason}", cell.place, cell.value))
}
