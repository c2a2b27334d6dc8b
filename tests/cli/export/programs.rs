//! The programs that `export` ships, built and run.

mod grader;
mod interactor;

use std::fs;

use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{SYSTEMS, export_for, exported, files_below};
use crate::support::{Desk, Ran, needs};

const INTERACTOR: &str = "pkg/output_validators/interactor/interactor.c";

/// Runs a shell command line in the desk, with `input` on its stdin.
fn shell(desk: &Desk, line: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut command = assert_cmd::Command::from_std(desk.program("sh"));
    command.args(["-c", line]).write_stdin(input.as_ref()).output().unwrap().into()
}

fn compile(desk: &Desk, source: &str, program: &str) {
    let strict = "-std=c11 -O2 -Wall -Wextra -Wpedantic -Werror";
    shell(desk, &format!("gcc {strict} -o {program} {source}"), "").exits(0);
}

/// Plays a test of the package through its compiled interactor, with a clean `feedback` folder.
fn interact(desk: &Desk, test: &str, guesses: impl AsRef<[u8]>) -> Ran {
    _ = fs::remove_dir_all(desk.path("feedback"));
    fs::create_dir(desk.path("feedback")).unwrap();
    shell(desk, &format!("./interactor pkg/data/{test}.in pkg/data/{test}.ans feedback/"), guesses)
}

fn seeded(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(3024);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

#[test]
fn the_validator_takes_a_legal_secret_and_nothing_else() {
    needs!("gcc");
    let desk = exported("");
    compile(&desk, "pkg/input_validators/validator/validator.c", "validator");
    shell(&desk, "./validator", "4271\n").exits(42);
    for input in ["", "4271", "4271\n\n", "4271\r\n", " 427\n", "4270\n", "4274\n", "427\0\n"] {
        shell(&desk, "./validator", input).exits(43);
    }
}

#[test]
fn the_submissions_compile_without_a_warning() {
    needs!("gcc");
    for flags in ["", "--secret 7 --length 1"] {
        let desk = exported(flags);
        for file in files_below(&desk, "pkg/submissions").iter().filter(|f| f.ends_with(".c")) {
            compile(&desk, &format!("pkg/submissions/{file}"), "submission");
        }
    }
}

#[test]
fn the_pascal_unit_knows_the_protocol_and_the_rules_with_no_help() {
    needs!("fpc");
    let desk = exported("--secret 012 --length 3 --digits 0-9");
    desk.write("Input.Txt", "1234\n");
    desk.write(
        "main.pas",
        "uses BOWSCOWS; var B, C: LongInt; begin Test(987, B, C); Test(12, B, C); Halt(9) end.",
    );
    shell(&desk, "cp pkg/include/pascal/* . && fpc main.pas", "").exits(0);
    assert_eq!(shell(&desk, "./main", "0 0\n3 0\n").exits(0).stdout, "987\n012\n");
    assert!(!desk.path("Output.Txt").exists());
}
