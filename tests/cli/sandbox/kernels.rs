//! The sandbox on older kernels, under WSL, musl and gVisor. Each system is imitated here;
//! `.ci/check-old-kernel` boots a real one.

use std::fs;

use serde_json::Value;

use crate::support::{COWJUDGE, Desk, Ran, needs, project};

/// Builds a program of `tests/tools`.
pub(super) fn tool(desk: &Desk, name: &str) {
    if !desk.path(name).exists() {
        desk.build(name, fs::read(project(&format!("tests/tools/{name}.c"))).unwrap());
    }
}

/// Runs the judge with some of the kernel's features refused.
pub(super) fn refusing(desk: &Desk, features: &str, arguments: &str) -> Ran {
    imitating(desk, None, features, arguments)
}

/// Like [`refusing`], and also imitates one of the systems of `tests/tools/imitating.c`.
fn imitating(desk: &Desk, system: Option<&str>, refused: &str, arguments: &str) -> Ran {
    tool(desk, "refusing");
    let mut command = desk.program(desk.path("refusing"));
    if let Some(system) = system {
        let mut gcc = desk.program("gcc");
        gcc.args(["-shared", "-fPIC", "-w", "-D", system, "-o", "imitation"]);
        assert!(
            gcc.arg(project("tests/tools/imitating.c")).arg("-ldl").status().unwrap().success()
        );
        command.env("LD_PRELOAD", desk.path("imitation"));
    }
    command.args([refused, COWJUDGE]).args(shlex::split(arguments).unwrap());
    command.output().unwrap().into()
}

fn level_and_verdict(results: &Value) -> [&str; 2] {
    [&results["sandbox"], &results["tests"][0]["verdict"]].map(|word| word.as_str().unwrap())
}

const ONE_GAME: &str = "--secret 1234 --time-limit 20 --format json";

#[test]
fn an_old_landlock_lets_no_file_be_emptied() {
    needs!(sandbox, "gcc");
    let desk = Desk::new();
    tool(&desk, "truncates");
    let notes = desk.path("notes");
    for (refused, flags, verdict, left) in [
        ("notification", "--allow-read notes", "solved", "whole"),
        ("notification", "", "solved", "whole"),
        ("nothing", "--allow-read notes", "file-access", "whole"),
        ("nothing", "--sandbox off", "solved", ""),
    ] {
        desk.write("notes", "whole");
        let run = format!("run --command \"./truncates '{}'\" {flags} {ONE_GAME}", notes.display());
        let results = imitating(&desk, Some("LANDLOCK_2"), refused, &run).json();
        assert_eq!(
            [level_and_verdict(&results)[1], &desk.read("notes")],
            [verdict, left],
            "{refused} {flags}"
        );
    }
    imitating(
        &desk,
        Some("LANDLOCK_2"),
        "nothing",
        "run builtin:example --sandbox require --secret 1234",
    )
    .exits(0);
}

#[test]
fn the_level_is_not_full_where_a_peek_would_go_unreported() {
    needs!(sandbox, "gcc");
    let desk = Desk::new();
    let run = format!("run {} {ONE_GAME}", desk.submit("file-access/peeks_then_plays.c"));
    let ran = imitating(&desk, Some("YAMA"), "nothing", &run).complains("--cap-add SYS_PTRACE");
    assert_eq!(level_and_verdict(&ran.json()), ["partial", "solved"]);
}

#[test]
fn the_warning_about_a_taken_listener_says_what_to_do() {
    needs!(sandbox, "gcc");
    let desk = Desk::new();
    desk.asker("class/anna", "1234");
    refusing(&desk, "notification", "standings class").exits(3).complains("networkingMode=NAT");
}

#[test]
fn solutions_start_under_musl() {
    needs!(sandbox, "gcc");
    let run = format!("run builtin:example {ONE_GAME}");
    let results = imitating(&Desk::new(), Some("MUSL"), "nothing", &run).json();
    assert_eq!(level_and_verdict(&results), ["full", "solved"]);
}

#[test]
fn gvisor_has_a_filter_and_a_memory_limit() {
    needs!(sandbox, "gcc");
    let desk = Desk::new();
    for (mebibytes, then, verdict) in [
        (200, "sleep(100)", "memory-limit"),
        (200, "puts(\"1234\")", "memory-limit"),
        (8, "puts(\"1234\")", "solved"),
    ] {
        let grow = format!(
            "static volatile char heap[{mebibytes} << 20]; for (int i = 0; i < sizeof heap; i += 4096) heap[i] = 1"
        );
        desk.build(
            "grows",
            format!(
                "#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ {grow}; {then}; }}"
            ),
        );
        let run = format!("run ./grows --memory-limit 64 {ONE_GAME}");
        let results = imitating(&desk, Some("GVISOR"), "nothing", &run).json();
        assert_eq!(level_and_verdict(&results), ["partial", verdict], "{mebibytes} MiB, {then}");
    }
}
