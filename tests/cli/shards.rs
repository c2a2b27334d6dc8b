//! `--shard`, and `report` joining the parts.

use serde_json::Value;

use crate::support::Desk;

const RUN: &str = "run builtin:first-consistent --secret 1234 --secret 9876 --secret 5291 --secret 1234 --adversary";

fn without_timings(mut results: Value) -> Value {
    for test in results["tests"].as_array_mut().unwrap() {
        for key in ["cpu_ms", "wall_ms", "memory_kib"] {
            test[key].take();
        }
    }
    results
}

/// Plays each part into `pK`.
fn in_parts(count: usize) -> Desk {
    let desk = Desk::new();
    for index in 1..=count {
        desk.cowjudge(&format!("{RUN} --shard {index}/{count} --out p{index}")).exits(0);
    }
    desk
}

#[test]
fn the_parts_in_any_order_make_the_whole_run_even_if_some_are_empty() {
    for count in [1, 3, 7] {
        let desk = in_parts(count);
        let whole = desk.cowjudge(&format!("{RUN} --format json")).exits(0).json();
        let parts: String =
            (1..=count).rev().map(|index| format!(" p{index}/results.json")).collect();
        let joined = desk.cowjudge(&format!("report --format json{parts}")).exits(0).json();
        assert_eq!(without_timings(joined), without_timings(whole), "{count} parts");
    }
}

#[test]
fn a_missing_or_repeated_part_is_refused_by_name() {
    let desk = in_parts(3);
    desk.cowjudge("report p1 p3").exits(2).complains("part 2/3 is missing");
    desk.cowjudge("report p2").exits(2).complains("parts 1/3, 3/3 are missing");
    desk.write("copy.json", desk.read("p2/results.json"));
    desk.cowjudge("report p1 p2 p3 copy.json")
        .exits(2)
        .complains("part 2/3 is given twice: in p2/results.json and in copy.json");
}

#[test]
fn a_part_of_another_run_is_refused_by_name() {
    let desk = in_parts(2);
    for (run, cause) in [
        (format!("{RUN} --shard 2/3"), "another number of parts"),
        (format!("{RUN} --shard 2/2 --points 3"), "other tests or points"),
        (format!("{RUN} --shard 2/2").replace("1234", "1235"), "other tests or points"),
        (format!("{RUN} --shard 2/2 --digits 0-9"), "other rules"),
        (format!("{RUN} --shard 2/2 --time-limit 9"), "other limits"),
        (format!("{RUN} --shard 2/2").replace("first-consistent", "optimal"), "another solution"),
        (RUN.to_owned(), "is a whole run"),
    ] {
        desk.cowjudge(&format!("{run} --out foreign")).exits(0);
        desk.cowjudge("report p1 foreign")
            .exits(2)
            .complains("foreign/results.json")
            .complains(cause);
    }
}

#[test]
fn a_part_from_another_build_of_the_same_version_is_refused() {
    let desk = in_parts(2);
    let part = desk.read("p2/results.json");
    desk.write("p2/results.json", part.replace(env!("COWJUDGE_BUILD"), "0123456789abcdef"));
    desk.cowjudge("report p1 p2").exits(2).complains("a cowjudge built from other source");
}

#[test]
fn a_solution_is_known_by_its_content_and_not_by_its_path() {
    let desk = Desk::new();
    let play = |file: &str, guesses: &str, index: usize| {
        desk.asker(file, guesses);
        desk.cowjudge(&format!("run {file} --shard {index}/2 --out p{index}")).exits(1);
    };
    play("a.sh", "1236", 1);
    play("elsewhere/b.sh", "1236", 2);
    desk.cowjudge("report p1 p2").exits(1).prints("Solved 0 of 20 tests");
    play("a.sh", "1237", 2);
    desk.cowjudge("report p1 p2").exits(2).complains("another solution");
}

#[test]
fn a_part_whose_tests_were_edited_is_refused() {
    let desk = in_parts(2);
    desk.write("p2/results.json", desk.read("p2/results.json").replace("1234-2", "1234-3"));
    desk.cowjudge("report p1 p2").exits(2).complains("a part is damaged");
}

#[test]
fn an_impossible_shard_is_bad_usage() {
    for shard in ["0/2", "3/2", "1/0", "2", "a/b", "1/99999999999"] {
        Desk::new().cowjudge(&format!("{RUN} --shard {shard}")).exits(2).complains("write K/N");
    }
}

#[test]
fn a_part_never_looks_like_a_final_score() {
    let desk = Desk::new();
    for format in ["table", "markdown", "csv", "junit", "html"] {
        for shard in ["1/2", "7/7"] {
            let ran = desk.cowjudge(&format!("{RUN} --shard {shard} --format {format}")).exits(0);
            assert!(!ran.stdout.contains("Score:"), "{}", ran.stdout);
            ran.prints(&format!("Part {shard} alone, not final"));
        }
    }
    let part = desk.cowjudge(&format!("{RUN} --shard 2/2 --format json")).json();
    assert_eq!(
        [&part["shard"]["index"], &part["shard"]["count"], &part["shard"]["tests"]],
        [2, 2, 5]
    );
}

#[test]
fn gates_judge_the_joined_run_and_never_a_part() {
    let desk = in_parts(2);
    desk.cowjudge(&format!("{RUN} --shard 1/2 --min-score 1"))
        .exits(2)
        .complains("needs the whole run");
    desk.cowjudge("report p1 --min-score 1").exits(2);
    desk.cowjudge(&format!("{RUN} --baseline p1")).exits(2).complains("only part 1/2");
    desk.cowjudge("report p1 p2 --min-score 100 --report whole.json").exits(0);
    desk.cowjudge("report p1 p2 --min-score 101").exits(1);
    desk.cowjudge(&format!("{RUN} --baseline whole.json")).exits(0);
}
