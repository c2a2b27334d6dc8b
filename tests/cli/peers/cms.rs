//! The task for CMS. pisek, which speaks the protocol of CMS's managers, stands in for it.

use std::fs;

use serde_json::Value;

use super::{assert_close, our_points, promises, write_uneven_tests};
use crate::export::export_for;
use crate::export::systems::worths_in_cms;
use crate::support::{Desk, Ran, needs};

const CONFIG: &str = "[task]
version=v3
task_type=interactive
[tests]
in_gen=
out_check=judge
judge_type=cms-communication
out_judge=check/manager
[test01]
points=1
in_globs=*.in
[run]
time_limit=10
[build_solution:sol/Example]
extras=att/bowscows.pas
";

/// Has pisek judge these files of `sol/`, and returns its log. The first must be the best.
fn pisek(desk: &Desk, paths: &[&str], tests: usize) -> Value {
    let mut config = CONFIG.to_owned();
    for (rank, path) in paths.iter().enumerate() {
        let (program, primary) = (path.split('.').next().unwrap(), rank == 0);
        config += &format!("[solution_{rank}]\nrun={program}\nprimary={primary}\n");
    }
    desk.write("cms/config", config);
    for index in 0..tests {
        desk.write(format!("cms/{index}.in"), desk.read(&format!("cms/input/input{index}.txt")));
    }
    // pisek builds the manager from its source, and refuses a task that has both.
    fs::remove_file(desk.path("cms/check/manager")).unwrap();
    // pisek demands a sample.
    fs::copy(desk.path("cms/0.in"), desk.path("cms/sample.in")).unwrap();

    let mut pisek = desk.program("pisek");
    pisek
        .current_dir(desk.path("cms"))
        .args("--plain test -j1 --all-inputs --testing-log".split(' '));
    // pisek closes the FIFOs 50 ms after a solution ends, and on a busy machine the manager may not
    // have opened them yet. A new attempt plays only the games that are left.
    let mut attempt = || Ran::from(pisek.output().unwrap());
    (0..4).map(|_| attempt()).find(|ran| ran.code == Some(0)).unwrap_or_else(attempt).exits(0);
    serde_json::from_str(&desk.read("cms/testing_log.json")).unwrap()
}

#[test]
#[ignore = "slow: run in release mode"]
fn the_manager_gives_every_reference_our_points_under_pisek() {
    needs!("pisek", "gcc", "g++", "fpc");
    let tens = "--points 10 --secret 1245 --secret 1257 --secret 1264 --secret 1264 --secret 1296 --secret 1296";
    for arguments in ["", "tests", tens] {
        let desk = Desk::new();
        write_uneven_tests(&desk);
        let printed = export_for(&desk, "cms", arguments).stdout;
        let (paths, scores): (Vec<_>, Vec<_>) = promises(&printed).unzip();
        assert!(paths.contains(&"sol/Example.pas"));
        let worths = worths_in_cms(&desk);
        let log = pisek(&desk, &paths, worths.len());

        for (rank, (path, promised)) in paths.iter().zip(scores).enumerate() {
            let results = &log["solutions"][rank.to_string()]["results"];
            let theirs = Vec::from_iter(worths.iter().enumerate().map(|(index, worth)| {
                let share = results[format!("{index}.in")]["relative_points"].as_str().unwrap();
                share.parse::<f64>().unwrap() * worth
            }));
            let (ours, score) = our_points(&desk, &format!("cms/{path}"), arguments);
            assert_close(&theirs, &ours, path);
            // This is how CMS comes to a total.
            let total = theirs.iter().sum::<f64>().round_ties_even();
            assert_eq!([total, promised.parse().unwrap()], [score as f64; 2], "{path}");
        }
    }
}
