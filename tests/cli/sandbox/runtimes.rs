//! What runtimes and their libraries do by themselves works, or fails with an explanation.

use super::kernels::refusing;
use crate::support::{Desk, needs};

const ONE_GAME: &str = "--secret 1234 --time-limit 20";

#[test]
fn ruby_may_look_through_its_own_installation() {
    needs!(sandbox, "ruby", "gcc");
    let desk = Desk::new();
    desk.write("plain.rb", "require 'set'\nputs 1234\n");
    let run = format!("run --command 'ruby plain.rb' {ONE_GAME}");
    desk.cowjudge(&run).exits(0);
    refusing(&desk, "notification", &run).exits(0);

    desk.write("peeks.rb", "File.read('Input.txt')\n");
    let game = &desk.grade(&format!("--command 'ruby peeks.rb' {ONE_GAME}"))["tests"][0];
    assert_eq!(game["verdict"], "file-access");
    assert!(game["message"].as_str().unwrap().contains("\"Input.txt\""), "{game}");
}

#[test]
fn node_can_measure_its_own_memory() {
    needs!(sandbox, "node", "gcc");
    let desk = Desk::new();
    desk.write("measures.js", "if (process.memoryUsage().rss > 1e6) console.log(1234);");
    let run = format!("run measures.js {ONE_GAME}");
    desk.cowjudge(&run).exits(0);
    refusing(&desk, "notification", &run).exits(0);
}

#[test]
fn a_library_call_that_the_sandbox_breaks_is_explained() {
    needs!(sandbox, "python3");
    let desk = Desk::new();
    for (source, advice) in [
        ("from multiprocessing.pool import ThreadPool\nThreadPool(2)", "concurrent.futures"),
        ("import subprocess\nsubprocess.run(['/bin/true'])", "Threads"),
    ] {
        desk.write("broken.py", source);
        let game = &desk.grade(&format!("broken.py {ONE_GAME}"))["tests"][0];
        let message = game["message"].as_str().unwrap();
        assert_eq!(game["verdict"], "crashed", "{message}");
        assert!(message.contains("sandbox") && message.contains(advice), "{message}");
    }
    let advised = "from concurrent.futures import ThreadPoolExecutor\nprint(ThreadPoolExecutor(2).submit(abs, 1234).result())";
    desk.write("advised.py", advised);
    desk.cowjudge(&format!("run advised.py {ONE_GAME}")).exits(0);
}

#[test]
fn asking_for_more_cores_seems_to_work_and_changes_nothing() {
    needs!(sandbox, "gcc");
    let desk = Desk::new();
    desk.build(
        "spreads",
        r#"#define _GNU_SOURCE
        #include <sched.h>
        #include <stdio.h>
        #include <string.h>
        int main(void) {
            cpu_set_t cores;
            memset(&cores, 0xff, sizeof cores);
            if (sched_setaffinity(0, sizeof cores, &cores)) return 1;
            sched_getaffinity(0, sizeof cores, &cores);
            if (CPU_COUNT(&cores) == 1) puts("1234");
        }"#,
    );
    desk.cowjudge(&format!("run ./spreads {ONE_GAME}")).exits(0);
}
