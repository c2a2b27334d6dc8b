//! The people of a class, as the roster and the grading see them.

use std::ops::Deref;

use super::intake::{self, Submission};
use super::likeness;
use crate::language::Solution;

const ABSENT: &str = "absent: no submission was found";

#[derive(Default)]
pub struct Contestant {
    submission: Submission,
    pub name: String,
    pub id: Option<String>,
    pub attempts: Vec<Solution>,
    /// Why there is no attempt.
    pub reason: String,
}

pub struct Stray {
    pub name: String,
    pub reason: String,
}

pub struct Class {
    pub contestants: Vec<Contestant>,
    pub strays: Vec<Stray>,
    pub left_out: Vec<(String, Option<String>)>,
    pub warnings: Vec<String>,
}

impl Deref for Contestant {
    type Target = Submission;

    fn deref(&self) -> &Submission {
        &self.submission
    }
}

impl Contestant {
    pub fn listed(name: &str, id: Option<String>, stray: Option<Stray>) -> Self {
        let reason = stray.map_or_else(|| ABSENT.into(), |stray| stray.reason);
        Self { name: name.into(), id, reason, ..Self::default() }
    }

    pub fn is_absent(&self) -> bool {
        self.reason == ABSENT
    }

    pub fn call(&mut self, name: &str, id: Option<String>) {
        self.id = self.id.take().or(id);
        self.name = name.to_owned();
    }
}

impl Class {
    pub fn take_from(download: &mut intake::Class) -> Self {
        let likenesses = likeness::notes(download);
        let contestant = |(mut submission, likenesses): (Submission, Vec<String>)| {
            submission.notes.extend(likenesses.into_iter().chain(submission.unread.clone()));
            Contestant {
                name: submission.name.clone(),
                id: submission.id.clone(),
                attempts: submission.programs.clone(),
                reason: submission.obstacle.iter().map(ToString::to_string).collect(),
                submission,
            }
        };
        let strays = download.strays.iter().zip(download.skipped());
        Self {
            strays: strays
                .map(|(stray, reason)| Stray { name: stray.name.clone(), reason })
                .collect(),
            contestants: download.submissions.drain(..).zip(likenesses).map(contestant).collect(),
            left_out: download.left_out.clone(),
            warnings: download.warnings.clone(),
        }
    }

    pub fn skipped(&self) -> impl Iterator<Item = String> {
        self.strays.iter().map(|stray| stray.reason.clone())
    }

    /// Adds an id or a number to each name that is taken already.
    pub fn tell_namesakes_apart(&mut self) {
        let names: Vec<String> = self.contestants.iter().map(|it| it.name.clone()).collect();
        for (index, contestant) in self.contestants.iter_mut().enumerate() {
            if names.iter().filter(|&name| *name == contestant.name).count() > 1 {
                let mark = contestant.id.clone().unwrap_or_else(|| (index + 1).to_string());
                contestant.name = format!("{} ({mark})", contestant.name);
            }
        }
    }
}
