//! BAPCtools, which upgrades the zip for DOMjudge to its own format and then judges it.

use super::promises;
use crate::export::export_for;
use crate::support::{Desk, Ran, needs};

/// Runs a command of `bt` in a package's folder, and returns all that it printed.
fn bt(desk: &Desk, package: &str, command: &str) -> (Option<i32>, String) {
    let mut bt = desk.program("bt");
    bt.current_dir(desk.path(package)).args(command.split(' ')).arg("--no-bar");
    bt.env("TMPDIR", desk.path("")).env("XDG_CONFIG_HOME", desk.path("")).env("NO_COLOR", "1");
    let ran = Ran::from(bt.output().unwrap());
    (ran.code, ran.stdout + &ran.stderr)
}

#[test]
#[ignore = "slow: run in release mode"]
fn bapctools_judges_the_zip_for_domjudge_and_refuses_the_package_for_kattis() {
    needs!("bt", "gcc");
    let desk = Desk::new();
    let flags = "--secret 1245 --secret 1246 --time-limit 20";
    let printed = export_for(&desk, "domjudge", flags).stdout;
    bt(&desk, "domjudge", "upgrade");
    let (_, report) = bt(&desk, "domjudge", "run");
    for (path, result) in promises(&printed) {
        let line = report.lines().rfind(|line| line.starts_with(path) && line.contains(" @ "));
        let line = line.unwrap_or_else(|| panic!("no verdict for {path}: {report}"));
        assert_eq!(line.contains(" AC "), result == "pass", "{line}");
    }

    export_for(&desk, "kattis", flags);
    bt(&desk, "kattis", "upgrade");
    let (code, report) = bt(&desk, "kattis", "run");
    assert!(code != Some(0) && report.contains("scoring"), "{report}");
}
