//! Telling whether two runs had the same solution and the same tests, wherever they were made.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;

use crate::files::digest;
use crate::interactor::Secret;
use crate::language::Solution;
use crate::results::Test;
use crate::text;

/// Of the solution's content, and not of where it lies.
pub fn of_solution(solution: &Solution) -> anyhow::Result<String> {
    let mut parts = vec![match solution {
        Solution::Executable(_) => String::new(),
        Solution::Source(source) => source.language.variety(),
        Solution::Builtin(_) | Solution::Command(_) => solution.name(),
    }];
    for file in solution.files() {
        parts.push(of_file(file).with_context(|| format!("cannot read {}", text::path(file)))?);
    }
    Ok(digest::of(parts.iter().map(String::as_bytes)))
}

/// Of the names, the secrets and the points, in order.
pub fn of_tests(tests: &[Test]) -> String {
    of_lines(tests, |test| test.points.exact())
}

/// The same without the points, on which no game depends.
pub fn of_secrets(tests: &[Test]) -> String {
    of_lines(tests, |_| String::new())
}

fn of_lines(tests: &[Test], points: fn(&Test) -> String) -> String {
    let line = |test: &Test| {
        let secret = match test.secret {
            Secret::Fixed(code) => code.to_string(),
            Secret::Adversary => "adversary".to_owned(),
        };
        format!("{secret} {} {}", points(test), test.name)
    };
    let lines: Vec<String> = tests.iter().map(line).collect();
    digest::of(lines.iter().map(String::as_bytes))
}

/// Piece by piece, since an executable may be large.
pub fn of_file(file: &Path) -> io::Result<String> {
    const PIECE: u64 = 1 << 20;
    if !file.metadata()?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let (file, mut so_far, mut piece) = (File::open(file)?, String::new(), Vec::new());
    while (&file).take(PIECE).read_to_end(&mut piece)? > 0 {
        so_far = digest::of([so_far.as_bytes(), &piece]);
        piece.clear();
    }
    Ok(so_far)
}
