//! Tests that a solution fails a limit only by its own doing, and not for what it does after its win
//! or because the machine is busy.
#![cfg(back_end = "linux")]

use crate::support::{Desk, needs};

#[test]
fn nothing_after_the_winning_line_counts() {
    needs!("gcc");
    let desk = Desk::new();
    let grows = "memset(block = malloc(20 << 20), 1, 20 << 20)";
    let wins = r#"puts("1234"), fflush(stdout)"#;
    for (first, then, verdict) in [(wins, grows, "solved"), (grows, wins, "memory-limit")] {
        let includes = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
        desk.build("racer", format!("{includes}char *volatile block; int main(void) {{ {first}; {then}; return getchar() < 0; }}"));
        let results =
            desk.grade(&format!("./racer --memory-limit 4 {}", "--secret 1234 ".repeat(150)));
        assert!(
            results["tests"].as_array().unwrap().iter().all(|test| test["verdict"] == verdict),
            "{results}"
        );
    }
}

#[test]
fn a_small_overrun_gets_one_more_try_within_a_budget() {
    needs!("gcc");
    // The program counts its starts in a file. It works for `first` seconds on its first start, and
    // for `later` seconds on the others. This returns the count and the first test's verdict.
    let starts = |[first, later]: [f64; 2], games: usize| {
        let desk = Desk::new();
        let counter = desk.path("starts").display().to_string();
        desk.build("slow", format!(
            r#"#include <stdio.h>
            #include <time.h>
            int main(void) {{
                FILE *starts = fopen({counter:?}, "a");
                fputc('x', starts);
                double seconds = ftell(starts) == 1 ? {first} : {later};
                fclose(starts);
                while (clock() < seconds * CLOCKS_PER_SEC) for (volatile int i = 0; i < 99999; i++) {{}}
                return puts("1234") < 0;
            }}"#
        ));
        let results = desk.grade(&format!(
            "./slow --sandbox off --time-limit 0.2 -j 1 {}",
            "--secret 1234 ".repeat(games)
        ));
        (desk.read("starts").len(), results["tests"][0]["verdict"].as_str().unwrap().to_owned())
    };
    assert_eq!(starts([0.21, 0.0], 1), (2, "solved".into()));
    assert_eq!(starts([5.0, 0.0], 1), (1, "time-limit".into()));
    assert_eq!(starts([0.21, 0.21], 22), (42, "time-limit".into()));
}
