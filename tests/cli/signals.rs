//! What happens when the judge, or a part of it, is stopped. Every process signalled here is the
//! test's own judge or a child of it.

mod kills;

use std::fs;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Desk, Ran, eventually, needs};

/// The state and the parent of a process.
fn stat(pid: Pid) -> Option<(char, i32)> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let mut fields = stat.rsplit(") ").next()?.split(' ');
    Some((fields.next()?.chars().next()?, fields.next()?.parse().ok()?))
}

/// The processes whose parent is this judge.
fn children_of(judge: &Child) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let pids = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    pids.filter(|&pid| stat(pid).is_some_and(|(_, parent)| parent == judge.id() as i32))
}

fn is_gone(pid: Pid) -> bool {
    stat(pid).is_none_or(|(state, _)| state == 'Z')
}

/// A judge in the middle of one game.
struct Running {
    judge: Child,
    solution: Pid,
    interactor: Pid,
}

impl Running {
    fn start(desk: &Desk, source: &str, flags: &str) -> Self {
        desk.build("patient", format!("#include <signal.h>\n#include <stdio.h>\n#include <sys/prctl.h>\n#include <time.h>\n#include <unistd.h>\nint main(void) {{ {source} }}"));
        fs::create_dir(desk.path("tmp")).unwrap();
        let mut command = desk.command(&format!("run ./patient --secret 1234 {flags}"));
        let judge = command
            .env("TMPDIR", desk.path("tmp"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let child_ending_in = |ending: &str| {
            children_of(&judge).find(|pid| {
                fs::read_to_string(format!("/proc/{pid}/cmdline"))
                    .is_ok_and(|line| line.ends_with(ending))
            })
        };
        let solution = eventually("the solution", || child_ending_in("/patient\0"));
        let interactor = eventually("the interactor", || child_ending_in("interactor\0"));
        Self { judge, solution, interactor }
    }

    fn signal_judge(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.judge), signal).unwrap();
    }

    fn finish(self) -> Ran {
        let ran = self.judge.wait_with_output().unwrap().into();
        eventually("the children end", || {
            (is_gone(self.solution) && is_gone(self.interactor)).then_some(())
        });
        ran
    }
}

#[test]
fn an_interrupted_run_leaves_nothing_and_keeps_the_earlier_results() {
    needs!("gcc");
    for signal in [Signal::INT, Signal::TERM] {
        let desk = Desk::new();
        desk.cowjudge("run builtin:example --secret 1234").exits(0);
        let stored = || {
            (
                desk.read("results/results.json"),
                desk.read("results/1234/Output.txt"),
                fs::read_dir(desk.path("results")).unwrap().count(),
            )
        };
        let earlier = stored();
        let running = Running::start(&desk, "sleep(200);", "--time-limit 100");
        running.signal_judge(signal);
        assert_eq!(running.finish().exits(130).complains("interrupted").stdout, "");
        assert_eq!(stored(), earlier);
        assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
    }
}

#[test]
fn no_solution_outlives_a_killed_judge() {
    needs!("gcc");
    for sandbox in ["auto", "off"] {
        let desk = Desk::new();
        let running =
            Running::start(&desk, "sleep(200);", &format!("--time-limit 100 --sandbox {sandbox}"));
        running.signal_judge(Signal::KILL);
        assert_eq!(running.finish().code, None);
    }
}

#[test]
fn a_dead_interactor_is_the_judges_failure_and_no_verdict() {
    needs!("gcc");
    let desk = Desk::new();
    let running = Running::start(
        &desk,
        r#"for (int i = 0; i < 9999; i++) puts("5678"), fflush(stdout), usleep(20000);"#,
        "--time-limit 100",
    );
    kill_process(running.interactor, Signal::KILL).unwrap();
    assert_eq!(running.finish().exits(3).complains("the interactor process died").stdout, "");
    assert!(!desk.path("results/results.json").exists());
}

#[test]
fn cpu_time_used_after_the_win_while_the_judge_is_stopped_does_not_count() {
    needs!("gcc");
    // The solution waits for a signal, which the test sends only while the judge is stopped. When the
    // game is played again no signal comes, and the solution wins after three seconds.
    let wins_then_burns = r#"sigset_t go; sigemptyset(&go); sigaddset(&go, SIGUSR1);
        sigprocmask(SIG_BLOCK, &go, NULL); prctl(PR_SET_NAME, "ready");
        int is_held_up = sigtimedwait(&go, NULL, &(struct timespec){.tv_sec = 3}) > 0;
        puts("1234"); fflush(stdout);
        while (is_held_up && clock() < CLOCKS_PER_SEC * 1.2) {}
        prctl(PR_SET_NAME, is_held_up ? "burnt" : "missed"); sleep(200);"#;
    // On a machine so busy that the signal comes late, the trial shows nothing, and is repeated.
    let was_held_up = |_| {
        let desk = Desk::new();
        let running = Running::start(&desk, wins_then_burns, "--sandbox off");
        let is_named = |names: &[&str]| {
            let name = fs::read_to_string(format!("/proc/{}/comm", running.solution));
            let name = name.ok().filter(|_| !is_gone(running.solution)).unwrap_or("missed".into());
            names.contains(&name.trim()).then_some(name)
        };
        eventually("the solution get ready", || is_named(&["ready", "missed"]));
        running.signal_judge(Signal::STOP);
        let judge = Pid::from_child(&running.judge);
        eventually("the judge stopped", || stat(judge).filter(|&(state, _)| state == 'T'));
        // The judge is stopped and cannot reap, so a solution that is still its child keeps its id.
        if stat(running.solution).is_some_and(|(_, parent)| parent == judge.as_raw_pid()) {
            kill_process(running.solution, Signal::USR1).unwrap();
        }
        let name = eventually("the solution win", || is_named(&["burnt", "missed"]));
        running.signal_judge(Signal::CONT);
        running.finish().exits(0);
        name.trim() == "burnt"
    };
    assert!((0..10).any(was_held_up), "the judge was never stopped in time");
}
