//! The exported interactor in each system's convention, compared with ours.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;

use cowjudge::Rules;
use proptest::prelude::*;
use proptest::sample::select;

use super::{INTERACTOR, SYSTEMS, compile, export_for, exported, interact, seeded, shell};
use crate::support::{Desk, Ran, needs};

/// Exports for every system, and builds each one's interactor as `SYSTEM/run`.
fn all_built(flags: &str) -> Desk {
    let desk = Desk::new();
    for &system in SYSTEMS {
        let source = match system {
            "dmoj" => "interactor.c",
            "cms" => "check/manager.c",
            _ => "output_validators/interactor/interactor.c",
        };
        export_for(&desk, system, flags);
        compile(&desk, &format!("{system}/{source}"), &format!("{system}/run"));
    }
    desk
}

/// Starts the interactor on the first test, as its system does. Plain files stand in for CMS's FIFOs.
fn start(desk: &Desk, system: &str, guesses: &[u8]) -> Ran {
    _ = fs::remove_dir_all(desk.path("feedback"));
    desk.write("feedback/guesses", guesses);
    let arguments = match system {
        "dmoj" => "tests/01.in /dev/null",
        "cms" => "../feedback/guesses ../feedback/answers <input/input0.txt",
        _ => "data/secret/01.in data/secret/01.ans ../feedback/",
    };
    shell(desk, &format!("cd {system} && ./run {arguments}"), guesses)
}

/// Plays the first test, and reads the result as the system does: the answers, the message, and the
/// share of `worth`, which only a passed game has.
fn play(desk: &Desk, system: &str, guesses: &[u8], worth: f64) -> (String, String, Option<f64>) {
    let Ran { code, stdout, stderr } = start(desk, system, guesses);
    let number = |text: &str| text.trim().parse::<f64>().unwrap();
    let score = fs::read_to_string(desk.path("feedback/score.txt")).ok();
    let share = match (system, code.unwrap(), score) {
        ("kattis", 42, Some(score)) => Some(number(&score) / worth),
        ("domjudge", 42, None) | ("dmoj", 0, None) => Some(1.0),
        ("kattis" | "domjudge", 43, None) | ("dmoj", 1, None) => None,
        ("dmoj", 7, None) => {
            let fraction = stderr.lines().find_map(|line| line.strip_prefix("partial "));
            fraction
                .unwrap()
                .split_once('/')
                .map(|(numerator, denominator)| number(numerator) / number(denominator))
        }
        ("cms", 0, None) => Some(number(&stdout)).filter(|&share| share != 0.0),
        other => panic!("{other:?}: {stderr}"),
    };
    match system {
        "dmoj" => (stdout, stderr, share),
        "cms" => (desk.read("feedback/answers"), stderr, share),
        _ => (stdout, desk.read("feedback/judgemessage.txt"), share),
    }
}

#[test]
fn the_sample_is_a_game_that_the_interactor_would_play() {
    needs!("gcc");
    for flags in ["", "--secret 1234 --max-moves 2", "--all --length 1 --digits 5"] {
        let desk = exported(flags);
        compile(&desk, INTERACTOR, "interactor");
        let sample = desk.read("pkg/data/sample/1.interaction");
        let side = |mark| -> String {
            sample.split_inclusive('\n').filter_map(|line| line.strip_prefix(mark)).collect()
        };
        assert_eq!(interact(&desk, "sample/1", side('>')).exits(42).stdout, side('<'));
    }
}

#[test]
fn a_broken_test_is_the_interactors_failure_and_no_verdict() {
    needs!("gcc");
    let desk = exported("");
    compile(&desk, INTERACTOR, "interactor");
    desk.write("pkg/data/secret/01.in", "1123\n");
    desk.write("pkg/data/secret/02.ans", "");
    interact(&desk, "secret/01", "1234\n").exits(1).complains("no secret in");
    interact(&desk, "secret/02", "1234\n").exits(1).complains("no points in");

    let desk = all_built("");
    for (system, test, code) in [
        ("domjudge", "data/secret/01.in", 1),
        ("dmoj", "tests/01.in", 3),
        ("cms", "input/input0.txt", 1),
    ] {
        if !SYSTEMS.contains(&system) {
            continue;
        }
        desk.write(format!("{system}/{test}"), "1123\n");
        assert_eq!(
            start(&desk, system, b"1234\n").exits(code).complains("no secret in").stdout,
            ""
        );
    }
}

#[test]
fn full_points_end_at_the_eighth_move_and_the_last_move_allowed_still_earns_some() {
    needs!("gcc");
    let desk = all_built("--secret 4271 --max-moves 70000");
    for (moves, share) in [(8, 1.0), (9, 64.0 / 81.0), (70_000, 64.0 / 4.9e9)] {
        let guesses = "1234\n".repeat(moves - 1) + "4271\n";
        for &system in SYSTEMS {
            let earned = play(&desk, system, guesses.as_bytes(), 100.0).2;
            let right = earned.is_some_and(|earned| (earned / share - 1.0).abs() < 1e-12);
            assert_eq!(right, system != "domjudge" || moves == 8, "{system}: {earned:?}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_manager_opens_its_fifos_in_the_order_of_the_sandbox() {
    needs!("gcc", "timeout");
    let desk = Desk::new();
    export_for(&desk, "cms", "--secret 1257");
    compile(&desk, "cms/sol/every_code.c", "solution");
    let game = "mkfifo to from; timeout 60 sh -c './solution <to >from' &
        timeout 60 cms/check/manager from to <cms/input/input0.txt && wait $!";
    assert_eq!(shell(&desk, game, "").exits(0).stdout, "0.25\n");
}

/// Mostly legal guesses, among which are padded ones, illegal ones, and lines near the longest allowed.
fn dialogues(rules: Rules, secret: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let code = select(Vec::from_iter(rules.codes().map(|code| code.to_string())));
    let line = prop_oneof![
        80 => code.clone().prop_map(Vec::from),
        4 => Just(Vec::from(secret)),
        8 => ("[ \t\r]{0,3}", code.clone(), "[ \t\r]{0,3}").prop_map(|(a, b, c)| (a + &b + &c).into()),
        6 => "[ \t\r]{0,3}".prop_map(Vec::from),
        1 => "[0-9]{3,5}".prop_map(Vec::from),
        1 => (code.clone(), "[\0\x0b\x0c+ 1-]", 0..=rules.length()).prop_map(|(mut code, stray, index)| {
            code.insert_str(index, &stray);
            code.into()
        }),
        2 => (code, 4095..=4097_usize).prop_map(|(code, width)| format!("{code:>width$}").into()),
        1 => prop::collection::vec(any::<u8>(), 0..6),
    ];
    let last = select(vec![String::new(), "12".into(), secret.into(), format!("{secret}\n?")]);
    (prop::collection::vec(line, 0..30), last).prop_map(|(mut lines, last)| {
        lines.push(last.into());
        lines.join(&b'\n')
    })
}

#[test]
fn every_interactor_agrees_with_ours_on_answers_endings_and_points() {
    needs!("gcc");
    for (secret, digits, repeats) in
        [("4271", "1-9", false), ("038", "0-9", false), ("2262", "1-6", true)]
    {
        let length = secret.len();
        let rules = Rules::new(length, digits.parse().unwrap(), repeats).unwrap();
        let flags = format!(
            "--secret {secret} --points 1000000/3 --max-moves 20 \
             --length {length} --digits {digits} --repeats={repeats}"
        );
        let desk = all_built(&flags);
        let worth = 1e6 / 3.0;

        let endings = RefCell::new(BTreeSet::new());
        let compare = |dialogue: Vec<u8>| {
            let ours = desk.typing(&format!("interact {flags}"), &dialogue);
            let log = desk.read("Output.txt");
            let field = |label| log.lines().find_map(|line| line.strip_prefix(label)).unwrap();
            let verdict = field("Verdict: ");
            let moves = ours.stdout.lines().count();
            let (earned, full) = field("Points: ").split_once(" of ").unwrap();
            prop_assert_eq!(ours.code, Some(if verdict == "solved" { 0 } else { 1 }));

            for &system in SYSTEMS {
                let (answers, message, share) = play(&desk, system, &dialogue, worth);
                prop_assert_eq!(&answers, &ours.stdout, "{}", system);
                let start = format!("{verdict} after move {moves}:");
                prop_assert!(message.starts_with(&start), "{system}: {message} is not {start}");

                let passes = verdict == "solved" && (system != "domjudge" || earned == full);
                prop_assert_eq!(share.is_some(), passes, "{}", system);
                let error =
                    share.map_or(0.0, |share| share * worth - earned.parse::<f64>().unwrap());
                prop_assert!(error.abs() < 0.0051, "{system}: {share:?} is not {earned}");
            }
            endings.borrow_mut().insert((verdict.to_owned(), earned == full));
            Ok(())
        };
        seeded(100).run(&dialogues(rules, secret), compare).unwrap();
        // The dialogues must have reached each of the three failures, a full win and a slow win.
        assert_eq!(endings.borrow().len(), 5, "{endings:?}");
    }
}
