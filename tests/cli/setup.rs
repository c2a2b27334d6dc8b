//! Tests that every command sets itself up in the same way.

use crate::support::Desk;

/// A contest with other rules and limits than the usual ones, and one test worth more than the rest.
fn contest() -> Desk {
    let desk = Desk::new();
    desk.write("contest.toml", "length = 5");
    desk.write(
        "tests/contest.toml",
        "length = 3\nmax-moves = 2\npoints = 5\n[test-points]\n02 = 7",
    );
    desk.write("tests/01/Input.txt", "123");
    desk.write("tests/02/Input.txt", "124");
    desk
}

#[test]
fn a_single_test_file_is_judged_by_the_nearest_settings_above_it_in_every_command() {
    let desk = contest();
    desk.asker("class/anna.sh", "123 124");
    let note = "note: using the settings in tests/contest.toml";
    for (test, points) in [("tests/01/Input.txt", 5), ("class/../tests/02/Input.txt", 7)] {
        for command in ["run", "debug"] {
            let ran = desk.cowjudge(&format!("{command} class/anna.sh {test} --format json"));
            let results = ran.exits(0).complains(note).json();
            assert_eq!(results["score"], points, "{command} {test}");
            assert_eq!(results["limits"]["max_moves"], 2);
        }
        let standings =
            desk.cowjudge(&format!("standings class {test} --sandbox auto --format json"));
        assert_eq!(standings.exits(0).complains(note).json()["standings"][0]["score"], points);
        desk.typing(&format!("interact {test}"), "123\n124\n")
            .exits(0)
            .complains(note)
            .complains(&format!("Points: {points} of {points}"));
    }
}

#[test]
fn flags_win_over_the_settings_above_and_a_folder_uses_only_its_own() {
    let desk = contest();
    let results = desk.grade("builtin:example tests/02/Input.txt --points 1 --max-moves 9");
    assert_eq!((&results["score"], &results["limits"]["max_moves"]), (&1.into(), &9.into()));

    desk.write("plain/01.in", "1234");
    let ran = desk.cowjudge("run builtin:example plain").exits(0);
    assert!(!ran.stderr.contains("contest.toml"), "{}", ran.stderr);
}

#[test]
fn settings_above_a_test_file_are_never_overwritten_and_their_mistakes_are_named() {
    let desk = contest();
    desk.cowjudge("debug builtin:example tests/01/Input.txt --output tests/contest.toml")
        .exits(2)
        .complains("would destroy");
    desk.write("tests/contest.toml", "\npoints = many");
    desk.cowjudge("debug builtin:example tests/01/Input.txt").exits(2).complains("contest.toml:2");
}

#[test]
fn the_variable_ejudge_changes_the_exit_codes_of_interact_alone() {
    let desk = Desk::new();
    for (arguments, code) in
        [("run", 2), ("run missing.c", 2), ("nonsense", 2), ("interact --length 99", 3)]
    {
        let output = desk.command(arguments).env("EJUDGE", "1").output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}");
    }
}
