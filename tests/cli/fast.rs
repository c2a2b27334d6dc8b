//! `run --fast` must give the games that fresh processes would give. This file tests the copying of a
//! process and the check against fresh games, and `fast/jvm.rs` tests Java and Kotlin.
#![cfg(all(back_end = "linux", target_arch = "x86_64"))]

mod jvm;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Desk, Ran, eventually, installed, needs, skip};

/// A small game with 60 secrets, and a time limit that no busy machine reaches.
const SMALL: &str = "--all --length 3 --digits 1-5 --time-limit 20";

/// A player of the small game. It asks the code at index `pick` among those that fit every answer.
/// `$START` runs once, and `$MOVE` before each guess. There `turn` counts from 0, and `bulls` and
/// `cows` are the last answer.
const PLAYER: &str = r#"#define _GNU_SOURCE
    #include <fcntl.h>
    #include <pthread.h>
    #include <signal.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/random.h>
    #include <sys/resource.h>
    #include <sys/uio.h>
    #include <time.h>
    #include <unistd.h>
    int left[60], count, turn, bulls, cows, pick, ends[2];
    char *volatile block;
    int answer(int a, int b) {
        int sum = 0;
        for (int i = 1; i < 1000; i *= 10) for (int j = 1; j < 1000; j *= 10)
            if (a / i % 10 == b / j % 10) sum += i == j ? 10 : 1;
        return sum;
    }
    void *idle(void *unused) { return unused; }
    int main(void) {
        for (int code = 111; code < 556; code++)
            if (answer(code, code) == 30 && answer(code, 678) + answer(code, 900) == 0) left[count++] = code;
        $START;
        for (;; turn++) {
            $MOVE;
            int guess = left[(unsigned)pick % count], kept = 0;
            printf("%d\n", guess), fflush(stdout);
            if (scanf("%d %d", &bulls, &cows) < 2) return 0;
            for (int i = 0; i < count; i++) if (answer(left[i], guess) == 10 * bulls + cows) left[kept++] = left[i];
            count = kept;
        }
    }"#;

fn player(start: &str, each_move: &str) -> Desk {
    let desk = Desk::new();
    desk.build("player", PLAYER.replace("$START", start).replace("$MOVE", each_move));
    desk
}

fn column(results: &Value, key: &str) -> Vec<Value> {
    results["tests"].as_array().unwrap().iter().map(|test| test[key].clone()).collect()
}

/// How many games were played by this method.
fn count_played(results: &Value, method: &str) -> usize {
    column(results, "played").iter().filter(|&played| played == method).count()
}

/// A missing log is an empty one. Newer JVMs print a warning as they start, which a walked game lacks.
fn read_log(file: &Path) -> String {
    let log = fs::read_to_string(file).unwrap_or_default();
    log.replace("WARNING: java.io.tmpdir directory does not exist\n", "")
}

/// Plays with and without `--fast`, and demands the same games and logs. Returns how many games were
/// walked, and the run that walked them.
#[track_caller]
fn assert_same_as_fresh(desk: &Desk, arguments: &str) -> (usize, Ran) {
    let fresh = desk.cowjudge(&format!("run {arguments} --out fresh --format json"));
    let fast = desk.cowjudge(&format!("run {arguments} --out fast --format json --fast"));
    assert_eq!(fast.code, fresh.code, "{}", fast.stderr);
    assert_eq!(count_played(&fresh.json(), "walked"), 0);
    for key in ["name", "verdict", "message", "guesses", "exact_score"] {
        assert_eq!(column(&fast.json(), key), column(&fresh.json(), key), "{key}");
    }
    for name in column(&fresh.json(), "name") {
        for log in ["Output.txt", "stderr.txt"] {
            let read = |out| read_log(&desk.path(out).join(name.as_str().unwrap()).join(log));
            assert_eq!(read("fast"), read("fresh"), "{name} {log}");
        }
    }
    (count_played(&fast.json(), "walked"), fast)
}

#[test]
fn ordinary_habits_are_walked_and_only_the_sample_is_fresh() {
    needs!(sandbox, "gcc");
    for (start, each_move) in [
        ("", ""),
        (r#"fputs("hello", stderr)"#, r#"fprintf(stderr, "%d left\n", count)"#),
        (
            "setvbuf(stdin, 0, _IONBF, 0), setvbuf(stdout, 0, _IONBF, 0)",
            r#"writev(1, (struct iovec[]){{" \r", 2}, {"\n", 1}}, 2)"#,
        ),
        // It asks twice before it reads, so an answer is unread when it is copied.
        (r#"puts("543"), puts("345"), fflush(stdout), scanf("%*d %*d %*d %*d")"#, ""),
        ("pipe(ends), open(\"/dev/urandom\", O_RDONLY)", "if (fork() == 0) return 1"),
        ("", "fcntl(0, F_GETFL)"),
        ("for (int i = 0; i < 2000; i++) clock()", ""),
        // A clock that went back, or a lost memory, would change the guesses.
        (
            "clock_t last = 0; time_t began = time(0)",
            "pick += clock() < last || time(0) < began; last = clock()",
        ),
    ] {
        let (walked, fast) =
            assert_same_as_fresh(&player(start, each_move), &format!("./player {SMALL}"));
        assert_eq!((walked, fast.stderr.as_str()), (52, ""), "{start}; {each_move}");
    }
}

#[test]
fn what_a_copy_cannot_vouch_for_is_played_fresh_and_the_rest_is_walked() {
    needs!(sandbox, "gcc");
    for (oddity, reason) in [
        ("return 3", "it crashes or ends before it wins"),
        ("*(volatile int *)0 = 1", "it crashes, or gets a signal"),
        ("puts(\"hm\")", "it prints something that is not a guess"),
        ("getchar(), getchar()", "it waits when it should print a guess"),
        ("fopen(\"Input.txt\", \"r\")", "it touches a file"),
        ("getpid()", "it asks for its process id after its first guess"),
        ("dup(1)", "it changes how its input or output is set up after its first guess"),
        (
            "getrusage(RUSAGE_SELF, &(struct rusage){})",
            "it asks how much time or memory it has used",
        ),
        ("getuid()", "it asks the operating system for something unusual after its first guess"),
        ("usleep(1000)", "it sleeps"),
        ("for (int i = 0; i < 2000; i++) clock()", "it reads the clock over and over"),
        ("memset(block = malloc(28 << 20), 1, 28 << 20)", "it comes near a limit"),
        // It stays there, or a fresh game could get another guess in before the judge looks.
        ("for (memset(block = malloc(50 << 20), 1, 50 << 20);;) {}", "it comes near a limit"),
    ] {
        let desk = player("", &format!("if (turn == 1 && bulls == 2) {{ {oddity}; }}"));
        let (walked, fast) =
            assert_same_as_fresh(&desk, &format!("./player {SMALL} --memory-limit 40"));
        fast.complains(&format!("plays 6 games fresh, because {reason}"));
        assert_eq!(walked, 47, "{oddity}");
    }
}

#[test]
fn a_program_that_cannot_be_walked_says_why_in_one_line() {
    needs!(sandbox, "gcc");
    for (start, flags, reason) in [
        ("pthread_t thread; pthread_create(&thread, 0, idle, 0)", "", "it starts a thread"),
        ("alarm(100)", "", "it sets a timer"),
        // Copies would pass word to each other through the pipe.
        ("pipe(ends), write(ends[1], \"ab\", 2)", "", "it writes to something other"),
        ("open(\"/proc/self/exe\", O_RDONLY)", "", "it keeps a file or a connection open"),
        ("", "--sandbox off", "walking games needs Linux with the full sandbox"),
    ] {
        let (walked, fast) =
            assert_same_as_fresh(&player(start, ""), &format!("./player {SMALL} {flags}"));
        assert_eq!((walked, fast.stderr.lines().count()), (0, 1), "{}", fast.stderr);
        let games = if reason.contains("keeps a file") { "59 games" } else { "every game" };
        fast.complains(&format!("--fast plays {games} fresh, because {reason}"));
    }
}

#[test]
fn a_randomised_solution_is_one_draw_with_no_promise_even_when_reported_later() {
    needs!(sandbox, "gcc");
    let desk = player("unsigned seed; getrandom(&seed, 4, 0), srand(seed)", "pick = rand()");
    let fast = desk.cowjudge(&format!("run ./player {SMALL} --fast")).exits(0);
    for ran in [fast, desk.cowjudge("report results")] {
        assert!(!ran.prints("randomised").prints("its luck").stdout.contains("full marks"));
    }
}

#[test]
fn a_seed_from_the_time_in_seconds_is_random_and_keeps_its_walk() {
    needs!(sandbox, "gcc");
    let desk = player("srand(time(0))", "pick = rand()");
    let fast = desk.cowjudge(&format!("run ./player {SMALL} --fast --format json")).exits(0);
    assert_eq!(fast.stderr, "");
    assert_eq!(count_played(&fast.json(), "drawn"), 60);
}

/// A C expression that is true in a copy and false in a fresh process, since only a copy has no vDSO.
const IS_COPY: &str = "({ unsigned long getauxval(unsigned long); !getauxval(33); })";

#[test]
fn the_longest_games_are_replayed_so_a_late_failure_is_found() {
    needs!(sandbox, "gcc");
    let games = player("", "").grade(&format!("./player {SMALL}"));
    let lengths = column(&games, "guesses");
    let longest = lengths.iter().map(|guesses| guesses.as_array().unwrap().len()).max().unwrap();

    let desk = player("", &format!("if (turn == {longest} - 1 && !{IS_COPY}) return 3"));
    let (walked, fast) = assert_same_as_fresh(&desk, &format!("./player {SMALL}"));
    fast.exits(1).complains("every game fresh, because it won a game once and lost it once");
    assert_eq!(walked, 0);
}

#[test]
fn a_game_that_the_walk_lost_gets_no_second_chance_of_its_own() {
    needs!(sandbox, "gcc");
    let desk = player("", &format!("if (turn == 1 && bulls == 2 && {IS_COPY}) return 3"));
    let (walked, fast) = assert_same_as_fresh(&desk, &format!("./player {SMALL}"));
    fast.complains("every game fresh, because it won a game once and lost it once");
    assert_eq!(walked, 0);

    let random = "unsigned seed; getrandom(&seed, 4, 0), srand(seed)";
    let desk = player(random, "pick = rand(); if (turn == 1 && bulls == 2) usleep(1)");
    let fast = desk.cowjudge(&format!("run ./player {SMALL} --fast --format json")).exits(0);
    assert_eq!(count_played(&fast.json(), "fresh"), 60);
    fast.complains("it is random, and would get a second chance");
}

#[test]
fn walked_games_never_promise_full_marks_even_when_read_back_or_joined() {
    needs!(sandbox, "gcc");
    let promise = "full marks on any test set";
    let desk = player("", "");
    desk.cowjudge(&format!("run ./player {SMALL}")).exits(0).prints(promise);

    let whole = desk.cowjudge(&format!("run ./player {SMALL} --fast"));
    desk.cowjudge(&format!("run ./player {SMALL} --shard 1/2 --out first")).exits(0);
    desk.cowjudge(&format!("run ./player {SMALL} --shard 2/2 --out second --fast")).exits(0);
    let mut reports = vec![whole];
    for folders in ["results", "first second"] {
        for format in ["table", "markdown", "html"] {
            reports.push(desk.cowjudge(&format!("report {folders} --format {format}")));
        }
    }
    for report in reports {
        let report = report.exits(0).prints("without --fast");
        assert!(!report.stdout.contains(promise), "{}", report.stdout);
    }
}

#[test]
fn python_is_walked_whatever_it_imports_as_it_starts() {
    needs!(sandbox, "python3");
    for module in ["asyncio", "numpy"] {
        let desk = Desk::new();
        let import = format!("import {module}");
        let has_module = |python: &PathBuf| {
            let tried = desk.program(python).args(["-I", "-c", &import]).output();
            tried.unwrap().status.success()
        };
        let Some(python) = which::which_all("python3").unwrap().find(has_module) else {
            skip(module);
            continue;
        };
        desk.cowjudge("init python").exits(0);
        let starter =
            desk.read("guess.py").replace("import sys\n", &format!("import sys\n{import}\n"));
        assert!(starter.contains(&import));
        desk.executable("player", &format!("#!{}\n{starter}", python.display()));
        let (walked, fast) = assert_same_as_fresh(&desk, "./player --sample 4 --time-limit 20");
        assert_eq!((walked, fast.stderr.as_str()), (3, ""), "{module}");
    }
}

#[test]
fn numerical_libraries_are_told_to_use_one_thread_in_every_game() {
    needs!("gcc");
    let names = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"];
    let checks = names.map(|name| format!("if (strcmp(getenv(\"{name}\"), \"1\")) return 3;"));
    player(&checks.concat(), "").cowjudge(&format!("run ./player {SMALL}")).exits(0);
}

#[test]
fn a_walk_that_fresh_games_contradict_is_thrown_away() {
    needs!(sandbox, "gcc");
    let desk = player(&format!("if ({IS_COPY}) pick = 59"), "");
    let (walked, fast) = assert_same_as_fresh(&desk, &format!("./player {SMALL}"));
    fast.complains("its fresh games differ from its walked ones");
    assert_eq!(walked, 0);
}

#[test]
fn the_starters_walk_any_set_of_secrets() {
    needs!(sandbox);
    let secrets =
        "--secret 9876 --secret 9876 --secret 1234 --secret 9875 --secret 6394 --adversary";
    for (tool, language, file) in [
        ("fpc", "pascal", "guess.pas"),
        ("g++", "cpp", "guess.cpp"),
        ("python3", "python", "guess.py"),
        ("rustc", "rust", "guess.rs"),
    ] {
        if installed(&[tool]) {
            let desk = Desk::new();
            desk.cowjudge(&format!("init {language}")).exits(0);
            assert_eq!(
                assert_same_as_fresh(&desk, &format!("{file} {secrets} --time-limit 20")).0,
                4,
                "{file}"
            );
        }
    }
}

#[test]
fn every_secret_gives_the_known_total_and_times_are_called_estimates() {
    needs!(sandbox);
    let ran = Desk::new().cowjudge("run builtin:optimal --all --fast --logs none --time-limit 20");
    ran.exits(0).prints("14914 in all").prints("walked 3004 of the games").prints("estimates");
}

/// How many processes run this executable.
fn count_running(executable: &Path) -> usize {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let executables =
        processes.filter_map(|process| fs::read_link(process.path().join("exe")).ok());
    executables.filter(|running| running == executable).count()
}

/// Kills the judge when the test ends, however it ends.
struct Judge(Child);

impl Drop for Judge {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn a_newer_save_ends_a_walk_while_the_solution_thinks() {
    needs!(sandbox, "gcc");
    let desk = player("for (;;) {}", "");
    let log = fs::File::create(desk.path("log")).unwrap();
    // The limit is longer than the test waits, so only the save can end the first round.
    let mut command = desk.command("run ./player --secret 1234 --fast --watch --time-limit 600");
    let _judge = Judge(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    eventually("the first round", || (count_running(&desk.path("player")) > 0).then_some(()));

    desk.build("newer", "#include <stdio.h>\nint main() { puts(\"1234\"); }");
    fs::rename(desk.path("newer"), desk.path("player")).unwrap();
    eventually("the second round", || desk.read("log").contains("Solved 1 of 1").then_some(()));
}

#[test]
fn no_copy_outlives_the_judge() {
    needs!(sandbox, "gcc");
    for signal in [Signal::KILL, Signal::INT] {
        let desk = player(
            "",
            "while (turn == 2 && clock() < 15 * CLOCKS_PER_SEC) for (volatile int i = 0; i < 1 << 28; i++) {}",
        );
        let copies = || count_running(&desk.path("player"));
        let mut command = desk.command(&format!("run ./player {SMALL} --fast -j 1"));
        let mut judge = command.stderr(Stdio::null()).spawn().unwrap();
        eventually("copies", || (copies() >= 3).then_some(()));
        kill_process(Pid::from_child(&judge), signal).unwrap();
        assert_eq!(judge.wait().unwrap().code(), (signal == Signal::INT).then_some(130));
        eventually("the copies end", || (copies() == 0).then_some(()));
    }
}
