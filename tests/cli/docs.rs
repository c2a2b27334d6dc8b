//! Checks that the manual is true: its commands print what it shows and exit as it says, and its
//! links lead somewhere.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::{COWJUDGE, Desk, Ran, needs, project};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|page| page.extension() == Some("md".as_ref()))
        .chain([project("README.md")])
        .collect()
}

/// The fenced code blocks of a page whose language is `kind`.
fn blocks<'a>(text: &'a str, kind: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(kind)?.strip_prefix('\n'))
}

/// Makes a folder with the files that a page takes for granted: tests, starters and a class.
fn desk_for(page: &str) -> Desk {
    let desk = Desk::new();
    desk.cowjudge("gen tests --secret 1245 --secret 1257 --secret 1264 --secret 1296").exits(0);
    desk.write("tests/contest.toml", "points = 10");
    if !page.contains("$ cowjudge init") {
        desk.cowjudge("init pascal").exits(0);
        desk.cowjudge("init c").exits(0);
    }
    let given = |file: &str| fs::read_to_string(project("solutions").join(file)).unwrap();
    // One more statement makes a program that was given out a pupil's own work.
    let changed = |file: &str| given(file).replace("\nend.", ";\n  Halt\nend.");
    desk.write("class/anna.pas", changed("pascal/guess.pas"));
    desk.write("class/boris.c", given("c/guess.c"));
    desk.write("class/gleb_final.pas", changed("pascal/Example.pas"));
    desk.write("class/vera.c", fs::read(project("tests/submissions/crashed/segfault.c")).unwrap());
    desk
}

/// Splits a line into words, without the timings and sizes in a table of tests, which vary.
fn steady_words(line: &str) -> Vec<&str> {
    let is_row = line.contains("  solved  ");
    line.split_whitespace().filter(|word| !(is_row && word.contains('.'))).collect()
}

/// One command of a `console` block, and what the page says about it.
#[derive(Debug, PartialEq)]
struct Step<'a> {
    command: &'a str,
    /// Lines that the command must print, in this order. `...` stands for any others.
    shown: &'a str,
    exit_code: i32,
}

/// A command must exit with 0, unless the block goes on with `$ echo $?` and another code.
fn steps(block: &str) -> Vec<Step<'_>> {
    let mut steps: Vec<Step> = Vec::new();
    for step in block.strip_prefix("$ ").expect("a block starts with a command").split("\n$ ") {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        if command == "echo $?" {
            steps.last_mut().unwrap().exit_code = shown.trim().parse().unwrap();
        } else {
            steps.push(Step { command, shown, exit_code: 0 });
        }
    }
    steps
}

#[track_caller]
fn assert_runs_as_shown(desk: &Desk, Step { command, shown, exit_code }: Step) {
    let folder = Path::new(COWJUDGE).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    let mut shell = desk.program("sh");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", path);
    let ran = Ran::from(shell.output().unwrap());
    assert_eq!(ran.code, Some(exit_code), "the exit code of `{command}`:\n{}", ran.stdout);
    let mut printed = ran.stdout.lines().map(steady_words);
    for line in shown.lines().filter(|line| !["", "..."].contains(line)) {
        assert!(
            printed.any(|words| words == steady_words(line)),
            "`{command}` does not print {line:?}:\n{}",
            ran.stdout
        );
    }
}

#[test]
#[cfg(unix)]
fn the_readmes_first_command_prints_what_it_shows() {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    let first = blocks(&readme, "sh").next().unwrap().lines().next().unwrap();
    let desk = Desk::new();
    std::os::unix::fs::symlink(project("testdata"), desk.path("testdata")).unwrap();
    let command = first.replace("cargo run --release --", "cowjudge");
    let shown = blocks(&readme, "text").next().unwrap();
    assert_runs_as_shown(&desk, Step { command: &command, shown, exit_code: 0 });
}

#[test]
#[ignore = "slow: run in release mode"]
fn every_console_block_runs_as_shown() {
    needs!(sandbox, "gcc", "fpc");
    // The recipes of scaling.md are run by tests/cli/peers.rs.
    for page in pages().iter().filter(|page| !page.ends_with("scaling.md")) {
        let text = fs::read_to_string(page).unwrap();
        let desk = desk_for(&text);
        for step in blocks(&text, "console").flat_map(steps) {
            assert_runs_as_shown(&desk, step);
        }
    }
}

#[test]
fn a_console_block_can_state_an_exit_code() {
    assert_eq!(
        steps("$ false\n$ echo $?\n1\n$ echo hi\nhi\n"),
        [
            Step { command: "false", shown: "", exit_code: 1 },
            Step { command: "echo hi", shown: "hi\n", exit_code: 0 },
        ]
    );
}

/// The anchor that GitHub gives to a Markdown heading.
fn anchor_of(heading: &str) -> String {
    let title = heading.trim_start_matches(['#', ' ']).to_lowercase();
    title.replace(['`', '.', ',', '\''], "").replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let content =
                fs::read(&target).unwrap_or_else(|_| panic!("{}: {link}", page.display()));
            let content = String::from_utf8_lossy(&content);
            let mut headings = content.lines().filter(|line| line.starts_with('#'));
            let has_anchor = headings.any(|heading| anchor_of(heading) == anchor);
            assert!(anchor.is_empty() || has_anchor, "{}: {link}", page.display());
        }
    }
}

/// The names of the commands that this help text lists.
fn commands_in(help: &str) -> Vec<&str> {
    let (_, list) = help.split_once("Commands:\n").unwrap();
    let lines = list.lines().take_while(|line| !line.is_empty());
    // A long description goes on in a line that is indented further.
    let first_lines = lines.filter(|line| !line.starts_with("   "));
    let names = first_lines.map(|line| line.split_whitespace().next().unwrap());
    names.filter(|name| *name != "help").collect()
}

fn flags_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|next: char| !next.is_ascii_lowercase() && next != '-');
    words.filter(|word| word.starts_with("--") && !word.ends_with('-')).collect()
}

#[test]
fn every_command_is_in_the_manual_and_has_an_example() {
    let desk = Desk::new();
    let manual = fs::read_to_string(project("docs/commands.md")).unwrap();
    let overview = desk.cowjudge("--help").exits(0).stdout;
    for command in commands_in(&overview) {
        assert!(manual.contains(&format!("`{command}")), "{command}");
        let help = desk.cowjudge(&format!("{command} --help")).exits(0).stdout;
        let purpose = help.lines().next().unwrap();
        assert!(overview.contains(purpose), "{command}: {purpose}");
        let (_, examples) = help.split_once("Example").unwrap();
        assert!(examples.contains(&format!("cowjudge {command}")), "{command}");
    }
    desk.cowjudge("--version").exits(0).prints(env!("CARGO_PKG_VERSION"));
    desk.cowjudge("completions bash").exits(0).prints("--time-limit");
}

#[test]
fn the_manual_names_every_flag_and_no_other() {
    let desk = Desk::new();
    let overview = desk.cowjudge("--help").exits(0).stdout;
    let mut all_help = overview.clone();
    for command in commands_in(&overview).into_iter().chain(["play guess", "play think"]) {
        all_help += &desk.cowjudge(&format!("{command} --help")).exits(0).stdout;
    }
    let manual = fs::read_to_string(project("docs/commands.md")).unwrap();
    assert_eq!(flags_in(&manual), flags_in(&all_help));
}
