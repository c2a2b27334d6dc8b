//! Tests of the gates `--min-score` and `--baseline`, for a run and for a class.

use crate::support::{Desk, Ran, needs};

const TESTS: &str = "--secret 1234 --secret 5678 --points 10";

/// Grades a script that asks these guesses in turn, on two tests that are worth 10 points each.
fn play(desk: &Desk, guesses: &str, flags: &str) -> Ran {
    desk.asker("guess.sh", guesses);
    desk.cowjudge(&format!("run guess.sh {TESTS} {flags}"))
}

/// Saves the results of these guesses as `base.json`, and in the folder `earlier`.
fn with_baseline(guesses: &str) -> Desk {
    let desk = Desk::new();
    play(&desk, guesses, "--report base.json --out earlier");
    desk
}

#[test]
fn the_least_score_is_compared_with_the_rounded_one_and_alone_decides() {
    let desk = Desk::new();
    // One game in nine moves earns 7.9, and the other is lost.
    let guesses = "9876 ".repeat(8) + "1234";
    play(&desk, &guesses, "").exits(1);
    play(&desk, &guesses, "--min-score 8").exits(0).complains("the score of 8 reaches 8");
    play(&desk, &guesses, "--min-score 8.001").exits(1).complains("the score of 8 is below 8.001");
    play(&desk, "1234 5678", "--min-score 21").exits(1);
    play(&desk, "1234 5678", "--min-score -1").exits(2);
    // The most that can be scored rounds to 0 here, and still 0 asks for nothing.
    desk.cowjudge("run builtin:example --secret 4271 --points 0.4 --min-score 0").exits(0);
}

#[test]
fn a_fall_in_the_exact_score_fails_though_the_rounded_one_stays() {
    let slow = |moves: usize| format!("1234 {}5678", "9876 ".repeat(moves - 2));
    let desk = with_baseline(&slow(50));
    play(&desk, &slow(51), "--baseline base.json")
        .exits(1)
        .prints("Score: 10 of 20")
        .complains("the score fell from 10.26 to 10.25")
        .complains("5678: 50 moves -> 51 moves");
    play(&desk, &slow(49), "--baseline base.json").exits(0).complains("the score rose");
}

#[test]
fn at_an_equal_score_the_total_of_moves_decides() {
    let desk = with_baseline("9876 1234 5678");
    play(&desk, "9876 1234 5678", "--baseline earlier").exits(0).complains("is still 5");
    play(&desk, "1234 5678", "--baseline base.json").exits(0).complains("fell from 5 to 3");
    let ran =
        play(&desk, "1234 9876 9876 9876 5678", "--baseline base.json --format json").exits(1);
    assert_eq!(ran.json()["score"], 20);
    insta::assert_snapshot!(ran.stderr.lines().skip_while(|line| !line.starts_with("failed")).collect::<Vec<_>>().join("\n"), @r"
    failed: --baseline: the score is still 20, and the total of moves rose from 5 to 6
      | Worse in 1 test:
      |   5678: 3 moves -> 5 moves
      | Better in 1 test:
      |   1234: 2 moves -> 1 move
    ");
}

#[test]
fn solving_one_more_game_is_better_though_it_adds_moves_and_every_gate_must_pass() {
    let desk = with_baseline("1234");
    play(&desk, "1234 5678", "--baseline base.json").exits(0).complains("5678: gave-up -> 2 moves");
    play(&desk, "1234", "--baseline base.json").exits(0);
    play(&desk, "1234", "--baseline base.json --min-score 11").exits(1);
}

#[test]
fn a_baseline_of_other_tests_or_rules_is_refused_before_any_game() {
    let desk = with_baseline("1234 5678");
    desk.write("tests/1234.in", "1234");
    desk.write("tests/5678.in", "5679");
    for (flags, cause) in [
        ("--secret 1234 --points 10", "it has 2 tests, not 1"),
        ("--secret 1234 --secret 5679 --points 10", "in place of \"5679\""),
        ("tests --points 10", "has another secret"),
        ("--secret 1234 --secret 5678", "has other points"),
        (&format!("{TESTS} --digits 0-9"), "other rules"),
    ] {
        let ran = desk.cowjudge(&format!("run guess.sh {flags} --baseline base.json"));
        ran.exits(2).complains("base.json").complains(cause);
    }
    assert!(!desk.path("results").exists());
}

#[test]
fn the_baseline_is_never_overwritten() {
    let desk = with_baseline("1234 5678");
    play(&desk, "1234", "--baseline base.json --report base.json")
        .exits(2)
        .complains("would destroy");
    play(&desk, "1234", "--baseline earlier --out earlier").exits(2).complains("would destroy");
    desk.cowjudge("report base.json --report ./base.json").exits(2).complains("would destroy");
}

#[test]
fn a_disqualified_solution_passes_no_gate_and_cannot_read_a_baseline_or_a_report() {
    needs!(sandbox);
    let desk = with_baseline("");
    desk.write("old.csv", "1234");
    for file in ["base.json", "old.csv"] {
        desk.write("peek.sh", format!("#!/bin/sh\nread line < '{}'\n", desk.path(file).display()));
        let flags = "--allow-read . --min-score 0 --baseline base.json --report old.csv";
        desk.cowjudge(&format!("run peek.sh {TESTS} {flags}"))
            .exits(1)
            .complains("failed: --min-score: the solution is disqualified")
            .complains("failed: --baseline: the solution is disqualified");
    }
}

#[test]
fn the_most_that_can_be_scored_needs_every_point() {
    let desk = Desk::new();
    // The second game takes nine moves, so it earns 79% of its 0.1 points.
    let slow = format!("1234 {}5678", "9876 ".repeat(7));
    desk.write("tests/1.in", "1234");
    desk.write("tests/2.in", "5678");
    let gate = |first_points: &str, guesses: &str, min_score: &str| {
        desk.write("tests/contest.toml", format!("[test-points]\n1 = {first_points}\n2 = 0.1"));
        desk.asker("guess.sh", guesses);
        desk.cowjudge(&format!("run guess.sh tests --min-score {min_score}"))
    };
    gate("99.9", &slow, "100").exits(1).complains("score of 99.98 is below full marks of 100");
    desk.cowjudge("report results --min-score 100").exits(1);
    gate("99.9", &slow, "99.99").exits(0).complains("the score of 100 reaches 99.99");
    gate("99.9", "1234 5678", "100").exits(0).complains("the score of 100 is full marks");
    // The tests are worth 20.4 in all, which is 20 as an official score.
    for min_score in ["20", "20.4"] {
        gate("20.3", &slow, min_score).exits(1);
        gate("20.3", "1234 5678", min_score).exits(0);
    }
}

#[test]
fn every_attempt_of_a_row_must_pass_and_the_failing_file_is_named() {
    let desk = Desk::new();
    let gate =
        |flags: &str| desk.cowjudge(&format!("standings class {TESTS} --sandbox auto {flags}"));
    desk.asker("class/anna/good.sh", "1234 5678");
    desk.asker("class/anna/weak.sh", "1234");
    desk.asker("class/boris.sh", "1234 5678");
    gate("--min-score 10 --report base.json").exits(0);
    let failure = "class/anna/weak.sh, from anna: the score of 10 is below 11";
    let ran = gate("--min-score 11").exits(1).complains("1 of 2 rows failed").complains(failure);
    assert!(!ran.stderr.contains("good.sh, from"), "{}", ran.stderr);
    desk.cowjudge("report results --min-score 11").exits(1).complains(failure);

    // An attempt is compared with its own baseline, and a new one with the attempt that counted.
    gate("--baseline base.json").exits(0);
    desk.asker("class/anna/weak.sh", "9876");
    desk.asker("class/anna/new.sh", "1234");
    gate("--baseline base.json")
        .exits(1)
        .complains("class/anna/weak.sh, from anna: the score fell from 10 to 0")
        .complains("class/anna/new.sh, from anna: the score fell from 20 to 10");
}
