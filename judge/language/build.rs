//! A solution given as source: built once, then taken from the cache.

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use encoding_rs::UTF_8;

use super::cache::Cache;
use super::compiler::{Built, Compiler, Product};
use super::conditions::Conditions;
use super::copies;
use super::definition::{FixedDialect, RunKind};
use super::rejection::Rejection;
use super::runnable::{Prepared, Runnable};
use super::source::{Source, SourceText};
use super::template::Values;
use crate::files::digest;
use crate::results::{Blame, Failure};
use crate::system::interrupt;
use crate::text;

pub fn prepare(source: &Source, conditions: &Conditions) -> Result<Prepared, Failure> {
    let language = &source.language;
    let sandbox = &conditions.sandbox;
    let texts = source.read().cannot_start()?;
    let toolchain = conditions.languages.toolchain(language).bad_input()?;
    let cache = Cache::open().judge_failure()?;
    let definition = language.digest();
    let mut parts =
        vec![env!("CARGO_PKG_VERSION"), &toolchain.identity, &definition, sandbox.level().name()];
    // The entry point's own name is no part of the build.
    let places = texts.iter().enumerate().map(|(index, file)| {
        text::path(&if index == 0 { file.place.with_file_name("") } else { file.place.clone() })
    });
    let places: Vec<String> = places.collect();
    for (file, place) in texts.iter().zip(&places) {
        parts.extend([place, file.encoding.name(), &file.text]);
    }
    let key = digest::of(parts.into_iter().map(str::as_bytes));

    if cache.find::<Product>(&key).is_none() {
        let dialect = language.compile.fixed_dialect.as_ref().map(FixedDialect::name);
        let compiler =
            Compiler { language, dialect, toolchain: &toolchain, cache: &cache, sandbox };
        let rejection = interrupt::deferred(|| match compile(&compiler, source, &texts)? {
            Ok(Built { draft, product, .. }) => {
                let kept = cache.keep(draft, &key, &product);
                kept.context("cannot store the build").judge_failure().map(|()| None)
            }
            Err(rejection) => Ok(Some(rejection)),
        })?;
        if let Some(rejection) = rejection {
            let code = language.code_of(&texts[0].text);
            return Ok(Prepared::CompileError(rejection.describe(source, &code)));
        }
    }
    let found =
        cache.find::<Product>(&key).context("the build has vanished from the cache: run again");
    let (build, product) = found.judge_failure()?;

    let values = toolchain
        .fill_in(Values::for_limits(conditions.limits))
        .with("build", &build.folder)
        .with("source", &product.places[0])
        .with("class", &product.class);
    let (first, rest) = language.run.command.split_at(1);
    let words = first.iter().chain(&*language.run.runtime_flags).chain(rest);
    let mut program = values.program(words).bad_input()?;
    program.environment.extend(values.fill_variables(&language.run.environment));

    // A compiled program needs its toolchain too, where that has libraries of its own.
    let mut grants = toolchain.runtime_grants.clone();
    grants.readable.extend([program.path.clone(), build.folder.clone()]);
    grants.own_memory_map = language.run.kind != RunKind::Native;
    Ok(Prepared::Runnable(Box::new(Runnable {
        dialect: language.compile.has_dialects().then_some(product.dialect),
        paths: copies::path_map(&build.folder, &product.places, source.files()),
        build: Some(build),
        ..Runnable::new(program, grants, Some(language.clone()))
    })))
}

/// A broken toolchain rejects every source, and that must not be taken for the contestant's fault.
fn compile(
    compiler: &Compiler,
    source: &Source,
    texts: &[SourceText],
) -> Result<Result<Built, Rejection>, Failure> {
    let (attempt, language) = (compiler.compile(texts)?, compiler.language);
    let Some(starter) = language.starter.first().filter(|_| attempt.is_err()) else {
        return Ok(attempt);
    };
    let place = PathBuf::from(&starter.name);
    let known_good =
        SourceText { place: place.clone(), text: starter.text.to_string(), encoding: UTF_8 };
    let in_any_dialect = Compiler { dialect: None, ..*compiler };
    match in_any_dialect.compile(&[known_good])? {
        // Filling its cache may have cost the first attempt all its time.
        Ok(_) if language.compile.has_own_cache => compiler.compile(texts),
        Ok(_) => Ok(attempt),
        Err(rejection) => {
            let advice = match &language.toolchain.install {
                Some(how) if language.language_file.is_none() => {
                    format!("Install it again ({how})")
                }
                _ => "Check it and the language file".into(),
            };
            Err(anyhow!(
                "{} cannot build even our own starter, so the fault is not the solution's. {advice}, or see whether a limit (`ulimit -Ha`) or the sandbox (--sandbox off) is in its way:\n{}",
                text::path(&compiler.toolchain.program),
                rejection.describe(&Source::single(place, &source.language), "")
            ))
            .bad_input()
        }
    }
}
