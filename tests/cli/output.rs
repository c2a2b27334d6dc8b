//! Tests what a run writes into the output folder and to stdout.

mod earlier;
#[cfg(unix)]
mod mishaps;

#[cfg(unix)]
use std::os::unix::fs::symlink;

use crate::support::{Desk, Ran, needs};

fn files_in(desk: &Desk, folder: &str) -> Vec<String> {
    let root = desk.path(folder);
    let files = walkdir::WalkDir::new(&root)
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|file| file.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"))
        .filter(|name| name != ".cowjudge-logs")
        .collect()
}

#[test]
fn stdout_and_results_json_are_one_document() {
    let desk = Desk::new();
    let ran = desk
        .cowjudge("run builtin:example --secret 1235 --format json --out 'папка с пробелом'")
        .exits(0);
    assert_eq!(ran.stdout, desk.read("папка с пробелом/results.json"));
}

#[test]
fn logs_are_written_for_all_the_failed_or_none() {
    let desk = Desk::new();
    for (logs, files) in [
        ("all", &["1234/Output.txt", "9876/Output.txt", "results.json"][..]),
        ("failed", &["9876/Output.txt", "results.json"]),
        ("none", &["results.json"]),
    ] {
        desk.cowjudge(&format!(
            "run builtin:example --secret 1234 --secret 9876 --max-moves 5 --logs {logs}"
        ))
        .exits(1);
        assert_eq!(files_in(&desk, "results"), files);
    }
}

#[test]
fn an_earlier_runs_logs_go_and_the_users_files_stay() {
    let desk = Desk::new();
    desk.cowjudge("run builtin:example --secret 1234 --secret 1235 --secret 1236").exits(0);
    desk.write("results/1235/notes.txt", "mine");
    desk.write("results/1236/Output.txt", "mine now");
    desk.write("results/other/Output.txt", "never the judge's");
    desk.cowjudge("run builtin:example --secret 1237").exits(0);
    assert_eq!(
        files_in(&desk, "results"),
        [
            "1235/notes.txt",
            "1236/Output.txt",
            "1237/Output.txt",
            "other/Output.txt",
            "results.json"
        ]
    );
    assert!(!desk.path("results/1234").exists());
}

#[test]
fn stderr_goes_beside_the_log_capped_and_only_if_there_is_any() {
    needs!("gcc");
    let desk = Desk::new();
    desk.cowjudge(&format!("run {} --secret 1234", desk.submit("solved/chatty_stderr.c"))).exits(0);
    assert!((60_000..70_000).contains(&desk.read("results/1234/stderr.txt").len()));
    desk.cowjudge("run builtin:example --secret 1234").exits(0);
    assert_eq!(files_in(&desk, "results"), ["1234/Output.txt", "results.json"]);
}

#[test]
#[cfg(unix)]
fn nothing_is_written_or_removed_outside_the_output_folder() {
    let desk = Desk::new();
    desk.cowjudge("run builtin:example --secret 1234 --out outside").exits(0);
    let log = desk.read("outside/1234/Output.txt");
    desk.write(
        "results/.cowjudge-logs",
        desk.read("outside/.cowjudge-logs").replace("1234/", "../outside/1234/"),
    );
    std::fs::create_dir(desk.path("results/1235")).unwrap();
    symlink("../../outside/1234/Output.txt", desk.path("results/1235/Output.txt")).unwrap();
    symlink("../outside/1234", desk.path("results/1236")).unwrap();
    desk.cowjudge("run builtin:example --secret 1235").exits(0);
    desk.cowjudge("run builtin:example --secret 1236")
        .exits(2)
        .complains("results/1236 should be a folder");
    assert_eq!(desk.read("outside/1234/Output.txt"), log);
}

#[test]
fn an_output_that_would_replace_an_input_is_refused() {
    let desk = Desk::new();
    desk.write("results/Output/Output.txt", "1234");
    desk.cowjudge("run builtin:example results/Output/Output.txt")
        .exits(2)
        .complains("would destroy the input");
    assert_eq!(desk.read("results/Output/Output.txt"), "1234");
}

#[test]
fn logs_may_go_beside_the_tests_but_never_over_their_answer_files() {
    let desk = Desk::new();
    desk.write("t/01/Input.txt", "1234");
    for _ in 0..2 {
        desk.cowjudge("run builtin:example t --out t").exits(0);
    }
    desk.write("t/02/Input.txt", "1234");
    desk.write("t/02/Output.txt", "mine");
    desk.cowjudge("run builtin:example t --out t")
        .exits(2)
        .complains("t/02/Output.txt is not a log");
    desk.cowjudge("run builtin:example t --report t/02/Output.txt/page.html")
        .exits(2)
        .complains("cannot write t/02/Output.txt/page.html");
}

#[test]
fn an_output_folder_that_cannot_be_written_is_refused() {
    let desk = Desk::new();
    desk.write("taken", "");
    desk.cowjudge("run builtin:example --out taken")
        .exits(2)
        .complains("cannot make the output folder taken");
    #[cfg(target_os = "linux")]
    desk.cowjudge("run builtin:example --out /proc/self")
        .exits(2)
        .complains("cannot write /proc/self");
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_is_the_judges_failure_and_keeps_the_earlier_results() {
    let desk = Desk::new();
    desk.cowjudge("run builtin:example --secret 1234").exits(0);
    let earlier = desk.read("results/results.json");
    let script = "ulimit -f 4; exec \"$0\" run builtin:example --secret 9876";
    Ran::from(desk.program("sh").args(["-c", script, crate::support::COWJUDGE]).output().unwrap())
        .exits(3)
        .complains("cannot write results/");
    assert_eq!(desk.read("results/results.json"), earlier);
    assert_eq!(files_in(&desk, "results"), ["1234/Output.txt", "results.json"]);

    let full_disk = std::fs::File::create("/dev/full").unwrap();
    Ran::from(
        desk.command("run builtin:example --secret 1234").stdout(full_disk).output().unwrap(),
    )
    .exits(3)
    .complains("No space left");
}

#[test]
fn logs_that_cannot_be_listed_are_not_left_behind() {
    let desk = Desk::new();
    desk.write("results/.cowjudge-logs/in the way", "");
    desk.cowjudge("run builtin:example --secret 1234")
        .exits(3)
        .complains("cannot write results/.cowjudge-logs");
    assert!(!desk.path("results/1234").exists());
}

#[test]
fn a_closed_stdout_keeps_the_exit_code() {
    for (secret, code) in [("1234", 0), ("9876", 1)] {
        let (_, writer) = std::io::pipe().unwrap();
        let desk = Desk::new();
        let ran = Ran::from(
            desk.command(&format!("run builtin:example --secret {secret} --max-moves 1"))
                .stdout(writer)
                .output()
                .unwrap(),
        );
        assert!(!ran.exits(code).stderr.contains("error"));
    }
}

#[test]
fn colour_is_for_terminals_and_a_solution_cannot_add_its_own() {
    needs!("gcc");
    let desk = Desk::new();
    let arguments = format!("run {} --secret 1234", desk.submit("invalid-guess/prompt_in_cp866.c"));
    let stdout_with = |variable| {
        Ran::from(
            desk.command(&arguments).env_remove("NO_COLOR").env(variable, "1").output().unwrap(),
        )
        .stdout
    };
    assert!(!stdout_with("NO_COLOR").contains('\x1b'));
    let coloured = stdout_with("CLICOLOR_FORCE");
    assert!(coloured.contains("\x1b[31m") && coloured.contains(r"\u{1b}[1m1234"));
}
