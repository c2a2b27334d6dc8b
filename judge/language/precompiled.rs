//! GCC's precompiled headers. Most of the time of a C++ build goes into reading `bits/stdc++.h`.
//!
//! A precompiled header costs about two builds and over 100 MB, so it is made only when a second
//! build wants it: in a class, under `--watch`, or after an edit. It is made from a one-line source
//! of ours, and contestants' compilers may only read it. GCC itself ignores it when a macro or a
//! pragma before the `#include` would change its meaning.

use std::fs;

use anyhow::bail;

use super::cache::Build;
use super::compiler::{Built, Compiler, Options};
use super::definition::Dialect;
use super::rejection::Rejection;
use super::source::SourceText;
use crate::files::{digest, folder_of};
use crate::results::Failure;
use crate::system;

/// The folder of the cache entry that goes on the include path.
const INCLUDE: &str = "include";
/// What GCC says when it has trouble with a precompiled header.
const COMPLAINTS: [&str; 3] = ["PCH", "precompiled header", "internal compiler error"];

pub struct PrecompiledHeader(Build);

impl PrecompiledHeader {
    /// The options of a build that uses it.
    pub fn options(&self, dialect: &Dialect) -> Options {
        let folder = self.0.folder.join(INCLUDE);
        let mut options = Options::usual(dialect);
        options.flags.push(format!("-I{}", folder.display()));
        options.readable.push(folder);
        options
    }

    /// Whether the source might build without this header. If so, the caller must try that, because
    /// a mere speed-up must never cause a compile error.
    pub fn may_have_caused(&self, rejection: &Rejection) -> bool {
        rejection.mishap.is_some()
            || rejection.names_no_source()
            || COMPLAINTS.iter().any(|words| rejection.output.contains(words))
            || self.0.ensure_intact().is_err()
    }
}

/// The language's precompiled header, if one of `texts` includes it and it is worth having.
pub fn header_for(
    compiler: &Compiler,
    texts: &[SourceText],
    dialect: &Dialect,
) -> Result<Option<PrecompiledHeader>, Failure> {
    let Some(name) = &compiler.language.compile.precompiled_header else { return Ok(None) };
    let includes_it = |line: &str| line.contains("include") && line.contains(name);
    if !texts.iter().any(|file| file.text.lines().any(includes_it)) {
        return Ok(None);
    }
    let key = compiler.cache_key([name, &compiler.language.compile.digest(), &dialect.title]);

    // Other builds wait here while it is made, which costs less than going on without it.
    let mut headers = compiler.toolchain.precompiled_headers.lock().expect("no build panics");
    let is_current =
        |known: &&Option<Build>| known.as_ref().is_none_or(|it| it.ensure_intact().is_ok());
    if let Some(known) = headers.get(&key).filter(is_current) {
        return Ok(known.clone().map(PrecompiledHeader));
    }
    let find = || compiler.cache.find::<()>(&key).map(|(build, ())| build);
    let mut header = find();
    if header.is_none() {
        let was_wanted_before =
            compiler.cache.note_request(&digest::of([b"wanted", key.as_bytes()]));
        if !was_wanted_before || !compiler.cache.has_ample_room() {
            return Ok(None);
        }
        make(compiler, name, dialect, &key)?;
        header = find();
    }
    headers.insert(key, header.clone());
    Ok(header.map(PrecompiledHeader))
}

/// Compiles the header with the very command that builds a source, and stores it under `key`. If
/// that does not work, nothing is stored, and sources are built without it.
fn make(compiler: &Compiler, name: &str, dialect: &Dialect, key: &str) -> Result<(), Failure> {
    let source = SourceText::supplied("header", format!("#include <{name}>\n"));
    let mut options = Options::usual(dialect);
    options.flags.extend(["-c", "-x", "c++-header"].map(String::from));
    match compiler.attempt(&[source], &[0], dialect, &options) {
        Ok(Ok(built)) => _ = store(compiler, built, name, key),
        Err(Failure::Interrupted) => return Err(Failure::Interrupted),
        Ok(Err(_)) | Err(_) => {}
    }
    Ok(())
}

fn store(compiler: &Compiler, built: Built, name: &str, key: &str) -> anyhow::Result<()> {
    let outputs = compiler.required_files(built.draft.path(), &built.product.copies[0]);
    let [output] = &outputs[..] else { bail!("the compiler's output is not known") };
    let include = built.draft.path().join(INCLUDE);
    let header = include.join(name);
    fs::create_dir_all(folder_of(&header))?;
    system::rename(output, include.join(format!("{name}.gch")))?;
    // GCC opens this file when a source includes the header a second time.
    fs::write(header, format!("#include_next <{name}>\n"))?;
    Ok(compiler.cache.store(built.draft, key, &())?)
}
