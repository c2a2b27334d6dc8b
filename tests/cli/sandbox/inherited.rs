//! A resource limit that the judge inherits is never a solution's verdict.

use crate::support::{COWJUDGE, Desk, Ran, needs};

/// Plays one game under these arguments to `ulimit`.
fn under(desk: &Desk, ulimit: &str, solution: &str) -> Ran {
    let script =
        format!("ulimit {ulimit} && exec \"$0\" run {solution} --secret 1234 --time-limit 20");
    let mut bash = desk.program("bash");
    bash.args(["-c", &script, COWJUDGE])
        .env("XDG_CACHE_HOME", desk.path("cache"))
        .output()
        .unwrap()
        .into()
}

#[test]
fn a_hard_limit_is_the_machines_fault_and_a_soft_one_is_lifted() {
    needs!("gcc", "bash");
    let reserves = "#include <stdio.h>\n#include <stdlib.h>\nvoid *volatile kept;\nint main(void) { if ((kept = malloc(1 << 30))) puts(\"1234\"); }";
    let is_large = "#include <stdio.h>\nvolatile char table[4 << 20] = {1};\nint main(void) { if (table[0]) puts(\"1234\"); }";
    for (flag, kib, solution) in [
        ("v", 1_000_000, "reserves.c"),
        ("d", 1_000_000, "reserves.c"),
        ("s", 8192, "deep_stack.c"),
        ("f", 2000, "is_large.c"),
    ] {
        let desk = Desk::new();
        desk.write("reserves.c", reserves);
        desk.write("is_large.c", is_large);
        desk.submit("solved/deep_stack.c");
        under(&desk, &format!("-{flag} {kib}"), solution)
            .exits(3)
            .complains(&format!("ulimit -H -{flag}"));
        assert!(!desk.path("results/results.json").exists());
        under(&desk, &format!("-S -{flag} {kib}"), solution).exits(0);
    }
}

#[test]
fn too_few_processes_give_no_verdict() {
    needs!("gcc", "bash");
    let desk = Desk::new();
    // Root is not held to the limit, so the solution fails by itself. Anyone else cannot even start it.
    desk.build("fails", "int main(void) { return 1; }");
    under(&desk, "-u 4", "./fails").exits(3);
    assert!(!desk.path("results/results.json").exists());
}

#[test]
fn a_verdict_that_the_limit_cannot_have_caused_stands() {
    needs!("gcc", "bash");
    let desk = Desk::new();
    under(&desk, "-s 8192 -v 3500000", "builtin:example").exits(0);
    under(&desk, "-s 8192", desk.submit("gave-up/quits.c")).exits(1).prints("gave-up");
}
