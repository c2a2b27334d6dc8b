//! Measures `--fast` against fresh processes, on every secret.

use std::fs;
use std::process::Command;

use crate::race::Track;
use crate::{SECRETS, compare};

pub fn fast(track: &Track) {
    let floor = format!("./floor {} pinned {SECRETS} 0 1 ./guess", track.cores);
    let [floor, walked] = track.race(crate::ROUNDS, [&floor, &every_secret("./guess", "--fast")]);
    compare("the C starter: floor", floor, floor);
    compare("the C starter: --fast", walked, floor);

    track.run("cowjudge init python starter");
    against_fresh_games(track, "starter/guess.py", 10);
    for module in ["asyncio", "numpy"] {
        with_import(track, module);
    }

    fs::write(track.folder.join("minimax.py"), include_str!("minimax.py")).unwrap();
    against_fresh_games(track, "minimax.py", 30);
    fs::write(track.folder.join("entropy.cpp"), include_str!("entropy.cpp")).unwrap();
    against_fresh_games(track, "entropy.cpp", 30);

    for (language, compiler, file) in
        [("java", "javac", "Guess.java"), ("kotlin", "kotlinc", "Guess.kt")]
    {
        if which::which(compiler).is_ok() {
            track.run(&format!("cowjudge init {language} {language}-starter"));
            against_fresh_games(track, &format!("{language}-starter/{file}"), 10);
        } else {
            println!("{file}: skipped, since {compiler} is not on PATH");
        }
    }
}

/// Under the usual limit of 1 s, the longest games of minimax.py would all be played fresh.
fn every_secret(solution: &str, flags: &str) -> String {
    format!("cowjudge run {solution} --all --sandbox require --logs none --time-limit 5 {flags}")
}

/// Measures the Python starter with one more import.
fn with_import(track: &Track, module: &str) {
    let import = format!("import {module}");
    let tried = Command::new("python3").args(["-I", "-c", &import]).output().unwrap();
    if !tried.status.success() {
        println!("{import}: skipped, since python3 lacks it");
        return;
    }
    let starter = fs::read_to_string(track.folder.join("starter/guess.py")).unwrap();
    let source = starter.replace("import sys\n", &format!("import sys\n{import}\n"));
    assert_ne!(source, starter);
    let file = format!("with_{module}.py");
    fs::write(track.folder.join(&file), source).unwrap();
    against_fresh_games(track, &file, 30);
}

/// All the fresh games would take too long, so one of `shards` equal parts is played and scaled up.
fn against_fresh_games(track: &Track, solution: &str, shards: u32) {
    // This fills the build cache, so that no round pays for a compiler.
    track.run(&format!("cowjudge run {solution} --secret 1234 --fast"));
    let walked = every_secret(solution, "--fast");
    let shard = every_secret(solution, &format!("--shard 1/{shards}"));
    let [walked, shard] = track.race(3, [&walked, &shard]);
    let fresh_cpu = shard.cpu * f64::from(shards);
    println!(
        "{solution:<24} --fast {:.1} s, {:.1} s of CPU; fresh {fresh_cpu:.0} s of CPU: {:.0}x less",
        walked.wall,
        walked.cpu,
        fresh_cpu / walked.cpu
    );
}
