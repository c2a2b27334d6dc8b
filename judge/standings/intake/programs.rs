//! Sorts the files of one submission into programs to grade, and programs to try after those.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::collect::{Contents, FoundFile, is_executable};
use super::layout::file_name;
use super::obstacle::{MAX_PROGRAMS, Obstacle, is_online_text};
use super::submission::Submission;
use crate::files::PathMap;
use crate::language::{Catalogue, EntryPoint, Project, Solution};
use crate::results::{Failure, natural_order};
use crate::standings::Counting;
use crate::standings::starters::Starters;
use crate::store::fingerprint;
use crate::system::{ProgramKind, interrupt};
use crate::text;

/// Copies and helpers do not count against [`MAX_PROGRAMS`], but finding them takes time. With more
/// candidates than this, nobody looks for them.
const MAX_CANDIDATES: usize = 5 * MAX_PROGRAMS;

/// A file that a program may start from.
enum Candidate<'a> {
    Source(&'a Project, EntryPoint),
    Executable(&'a Path),
}

/// The candidates of a submission, by how likely each is to be its owner's solution.
#[derive(Default)]
struct Candidates<'a> {
    ordinary: Vec<Candidate<'a>>,
    spare: Vec<Candidate<'a>>,
    unchanged: Vec<Candidate<'a>>,
}

/// What is to be graded.
#[derive(Default)]
struct Choice {
    programs: Vec<Solution>,
    passed_over: Vec<Solution>,
    obstacle: Option<Obstacle>,
    /// How many programs were passed over, if they are too many to try.
    untried: Option<usize>,
}

/// Fills in the submission's programs or its obstacle. Fails only on Ctrl-C.
pub fn find(
    submission: &mut Submission,
    contents: Contents,
    languages: &Catalogue,
    starters: &Starters,
    counting: Counting,
) -> Result<(), Failure> {
    let projects = projects_among(&contents.files, languages);
    let is_program = |file: &&FoundFile| {
        languages.language_of(&file.path).is_none() && is_executable(&file.path)
    };
    let executables: Vec<&FoundFile> = contents.files.iter().filter(is_program).collect();

    let mut candidates = Candidates::of_sources(&projects, starters)?;
    let left_out = candidates.add_executables(&executables);
    candidates.sort(&contents.origins);
    let has_only_spare_work = candidates.has_only_spare_work();
    let mut choice = candidates.choose(counting);
    // A handout has an example in every language, and a missing compiler would stop the class.
    if choice.obstacle == Some(Obstacle::Unchanged) {
        choice.programs.retain(|starter| starter.toolchain_identity(languages).is_ok());
    }
    if let Some(file) = left_out {
        let file = contents.origins.name(file);
        submission
            .notes
            .push(format!("the executable {file} is not graded, since there is a source"));
    }
    if choice.programs.is_empty() && choice.obstacle.is_none() {
        choice.obstacle = Some(why_no_program(&contents));
    }
    let others = contents.unread.iter().filter(|&unread| Some(unread) != choice.obstacle.as_ref());
    submission.unread = others.map(Obstacle::to_string).collect();
    if let Some(count) = choice.untried {
        let sentence = format!("{count} programs that look like tests or backups were not tried");
        submission.unread.push(sentence);
    }
    if has_only_spare_work {
        let sentence = "beside the unchanged starter there are only scripts, tests or backups";
        submission.unread.push(sentence.into());
    }
    shorten_list(&mut submission.unread);

    submission.programs = choice.programs;
    submission.passed_over = choice.passed_over;
    submission.obstacle = choice.obstacle;
    submission.executables = executables.iter().map(|file| file.path.clone()).collect();
    submission.projects = projects;
    submission.is_linked = contents.is_linked;
    submission.origins = contents.origins;
    Ok(())
}

/// A project for each language that has a source among the files.
fn projects_among(files: &[FoundFile], languages: &Catalogue) -> Vec<Project> {
    let used = files.iter().filter_map(|file| languages.language_of(&file.path));
    let used: IndexMap<&str, _> = used.map(|language| (language.name.as_str(), language)).collect();
    let mut projects = Vec::new();
    for language in used.into_values() {
        let mut project = Project::new(language.clone());
        for FoundFile { path, is_spare } in files {
            let is_source =
                languages.language_of(path).is_some_and(|own| own.name == language.name);
            if is_source || language.is_companion(path) {
                project.add(path.clone(), *is_spare);
            }
        }
        projects.push(project);
    }
    projects
}

impl Candidate<'_> {
    fn path(&self) -> &Path {
        match *self {
            Self::Source(project, entry) => project.path(entry),
            Self::Executable(file) => file,
        }
    }
}

impl<'a> Candidates<'a> {
    fn of_sources(projects: &'a [Project], starters: &Starters) -> Result<Self, Failure> {
        let mut candidates = Self::default();
        for project in projects {
            project.read_all()?;
            for entry in project.entry_points() {
                interrupt::check()?;
                let is_over_the_limit = candidates.ordinary.len() > MAX_CANDIDATES;
                let is_unchanged = !is_over_the_limit
                    && starters.is_unchanged(project.path(entry), project.language());
                let list = match (is_unchanged, project.is_spare(entry)) {
                    (true, _) => &mut candidates.unchanged,
                    (false, true) => &mut candidates.spare,
                    (false, false) => &mut candidates.ordinary,
                };
                list.push(Candidate::Source(project, entry));
            }
        }
        Ok(candidates)
    }

    /// Beside a source, a script may be only a build script, and a binary may be an old build of
    /// that source. So the script is spare, and the binary is left out. Returns the first of those.
    fn add_executables(&mut self, files: &[&'a FoundFile]) -> Option<&'a Path> {
        let has_source =
            [&self.ordinary, &self.spare, &self.unchanged].iter().any(|it| !it.is_empty());
        let mut left_out = None;
        for &FoundFile { path, is_spare } in files {
            let is_script = matches!(ProgramKind::of(path), Ok(ProgramKind::Script(_)));
            if has_source && !is_script {
                left_out = left_out.or((!is_spare).then_some(path.as_path()));
            } else if has_source || *is_spare {
                self.spare.push(Candidate::Executable(path));
            } else {
                self.ordinary.push(Candidate::Executable(path));
            }
        }
        left_out
    }

    /// Sorts by name without the extension, so that `v2.py` comes before `v2 (copy).py`.
    fn sort(&mut self, origins: &PathMap) {
        let lists = [&mut self.ordinary, &mut self.spare, &mut self.unchanged];
        for list in lists.into_iter().filter(|list| list.len() <= MAX_CANDIDATES) {
            let name = |candidate: &Candidate| origins.name(&candidate.path().with_extension(""));
            list.sort_by(|a, b| natural_order(&name(a), &name(b)));
        }
    }

    /// Whether it may be a teacher's template, with its tests and scripts, that nobody has touched.
    fn has_only_spare_work(&self) -> bool {
        self.ordinary.is_empty() && !self.spare.is_empty() && !self.unchanged.is_empty()
    }

    fn choose(self, counting: Counting) -> Choice {
        let (first, second) = match (self.ordinary.is_empty(), self.spare.is_empty()) {
            (false, _) => (self.ordinary, self.spare),
            (true, false) => (self.spare, Vec::new()),
            (true, true) if self.unchanged.is_empty() => return Choice::default(),
            (true, true) => {
                let starters = &self.unchanged[..self.unchanged.len().min(MAX_PROGRAMS)];
                let programs = distinct(programs_of(starters, starters));
                return Choice {
                    programs,
                    obstacle: Some(Obstacle::Unchanged),
                    ..Choice::default()
                };
            }
        };
        let too_many = |count| Choice {
            obstacle: Some(Obstacle::TooManyPrograms(count)),
            ..Choice::default()
        };
        if first.len() > MAX_CANDIDATES {
            return too_many(first.len());
        }
        let (programs, mut passed_over) = set_helpers_aside(programs_of(&first, &first));
        let originals = distinct(programs.clone());
        let original_count = originals.len();
        if original_count > MAX_PROGRAMS {
            return too_many(original_count);
        }
        let programs = match counting {
            Counting::Best => originals,
            // Someone who goes back to an earlier version has a copy as their last attempt.
            Counting::Last => programs,
        };
        if second.len() > MAX_CANDIDATES {
            return Choice { programs, untried: Some(second.len()), ..Choice::default() };
        }

        passed_over.extend(programs_of(&second, &first));
        // A backup that equals the program need not be tried.
        let passed_over =
            distinct([programs.clone(), passed_over].concat()).split_off(original_count);
        match passed_over.len() {
            count if count > MAX_PROGRAMS => {
                Choice { programs, untried: Some(count), ..Choice::default() }
            }
            _ => Choice { programs, passed_over, ..Choice::default() },
        }
    }
}

/// The whole program of each candidate. A helper that lies nearer to one of `rivals` is not in it.
fn programs_of(candidates: &[Candidate], rivals: &[Candidate]) -> Vec<Solution> {
    let rivals_in = |project: &Project| -> Vec<EntryPoint> {
        let entries = rivals.iter().filter_map(|rival| match *rival {
            Candidate::Source(theirs, entry) if std::ptr::eq(theirs, project) => Some(entry),
            _ => None,
        });
        entries.collect()
    };
    let program = |candidate: &Candidate| match *candidate {
        Candidate::Source(project, entry) => {
            Solution::Source(project.program(entry, &rivals_in(project)))
        }
        Candidate::Executable(file) => Solution::Executable(file.to_owned()),
    };
    candidates.iter().map(program).collect()
}

/// Splits off the programs that are parts of another, such as a class with a self-check `main`.
/// Two programs that are parts of each other both stay.
fn set_helpers_aside(programs: Vec<Solution>) -> (Vec<Solution>, Vec<Solution>) {
    let files: Vec<HashSet<PathBuf>> =
        programs.iter().map(|it| it.files().into_iter().map(Path::to_owned).collect()).collect();
    let main_files: Vec<PathBuf> = programs.iter().map(|it| it.files()[0].to_owned()).collect();
    let uses = |user: usize, used: usize| files[user].contains(&main_files[used]);
    let is_helper =
        |index: usize| (0..files.len()).any(|other| uses(other, index) && !uses(index, other));

    let mut whole = Vec::new();
    let mut helpers = Vec::new();
    for (index, program) in programs.into_iter().enumerate() {
        if is_helper(index) { helpers.push(program) } else { whole.push(program) }
    }
    if whole.is_empty() { (helpers, Vec::new()) } else { (whole, helpers) }
}

/// Drops each program that has the same content as an earlier one.
fn distinct(mut programs: Vec<Solution>) -> Vec<Solution> {
    if programs.len() > 1 {
        let mut seen = HashSet::new();
        // A program that cannot be read stays, so that grading reports the error.
        programs
            .retain(|program| fingerprint::of_solution(program).map_or(true, |it| seen.insert(it)));
    }
    programs
}

fn why_no_program(contents: &Contents) -> Obstacle {
    if let Some(obstacle) = contents.refusal.as_ref().or(contents.unread.first()) {
        return obstacle.clone();
    }
    let files = contents.files.iter().map(|file| file.path.as_path());
    if files.clone().any(is_online_text) {
        Obstacle::OnlineText
    } else if !contents.files.is_empty() {
        let names: Vec<String> = files.take(100).map(file_name).collect();
        Obstacle::NoProgram(text::shorten(&names.join(", "), 200))
    } else if contents.has_excluded {
        Obstacle::Excluded
    } else {
        Obstacle::Empty
    }
}

/// Replaces the end of a long list of sentences with their number.
fn shorten_list(sentences: &mut Vec<String>) {
    const MAX_SENTENCES: usize = 5;
    if sentences.len() > MAX_SENTENCES + 1 {
        let more = sentences.split_off(MAX_SENTENCES).len();
        sentences.push(format!("{more} more files were not looked into"));
    }
}
