//! What is the same on every system, and what a system with no sandbox says.

#[cfg(windows)]
mod windows;

use std::fs;

use crate::support::{Desk, Ran, needs, project};

#[test]
fn a_part_made_on_linux_joins_one_made_here() {
    let (desk, released) = (Desk::new(), project("tests/fixtures/released"));
    let theirs = fs::read_to_string(released.join("part-1/results.json")).unwrap();
    let this_judge = concat!(env!("CARGO_PKG_VERSION"), r#"", "build": ""#, env!("COWJUDGE_BUILD"));
    desk.write("theirs.json", theirs.replace("0.1.0", this_judge));
    let mut command = desk.command("run builtin:example --shard 2/2 --out ours");
    command.arg(released.join("tests")).output().unwrap();
    let joined = desk.cowjudge("report ours theirs.json --format json").json();
    assert_eq!(joined["exact_score"], "1610/81");
}

#[test]
fn another_systems_program_is_named() {
    let desk = Desk::new();
    for (system, start, is_native) in [
        ("Linux", &b"\x7fELF\x02"[..], cfg!(target_os = "linux")),
        ("DOS or Windows", b"MZ", cfg!(windows)),
        ("macOS", b"\xcf\xfa\xed\xfe", cfg!(target_os = "macos")),
        ("macOS", b"\xca\xfe\xba\xbe\0\0\0\x02", cfg!(target_os = "macos")),
    ] {
        desk.write("guess", start);
        let ran = desk.cowjudge("run guess").exits(2);
        assert_eq!(
            ran.stderr.contains(&format!("it is a {system} program")),
            !is_native,
            "{ran:?}"
        );
    }
}

#[test]
fn every_folder_may_have_spaces_and_cyrillic_in_its_name() {
    needs!("gcc", "fpc", "python3");
    let desk = Desk::new();
    let (cache, temporary) = (desk.path("Иван Петров/кэш"), desk.path("Иван Петров"));
    desk.write("Иван Петров/мои тесты/первый тест.in", "1234");
    for (name, source) in [
        ("бык и корова.c", "#include <stdio.h>\nint main(void) { puts(\"1234\"); }"),
        ("бык и корова.pas", "uses BowsCows; var b, c: LongInt; begin Test(1234, b, c) end."),
        ("бык и корова.py", "print(1234)"),
    ] {
        desk.write(name, source);
        let run = format!("run '{name}' 'Иван Петров/мои тесты' --out 'мой итог' --time-limit 20");
        let mut command = desk.command(&run);
        command.env("XDG_CACHE_HOME", &cache).envs([("TMPDIR", &temporary), ("TMP", &temporary)]);
        Ran::from(command.output().unwrap()).exits(0).prints("первый тест");
        assert!(desk.read("мой итог/первый тест/Output.txt").contains("1234"));
    }
    assert_eq!(fs::read_dir(cache.join("cowjudge")).unwrap().count(), 3);
}

#[test]
#[cfg(not(back_end = "linux"))]
fn fast_says_why_it_plays_every_game_fresh() {
    let ran = Desk::new().cowjudge("run builtin:example --secret 1234 --secret 1235 --fast");
    ran.exits(0).complains(
        "--fast plays every game fresh, because walking games needs Linux with the full",
    );
}

#[test]
#[cfg(not(back_end = "linux"))]
fn nothing_pretends_that_the_rule_against_files_is_enforced() {
    const OFF: &str = "here it is off: the rule against files is not enforced";
    let desk = Desk::new();
    let ran = desk.cowjudge("run builtin:example --secret 1234 --format json").exits(0);
    assert_eq!(ran.json()["sandbox"], "off");
    assert!(ran.stderr.lines().next().unwrap().contains(OFF), "{ran:?}");
    desk.cowjudge("run builtin:example --sandbox require").exits(3).complains(OFF);
    desk.asker("class/anna.sh", "1234");
    desk.cowjudge("standings class").exits(3).complains(OFF).complains("use --sandbox auto");
    let doctor = desk.command("doctor").env("PATH", desk.path("none")).output().unwrap();
    Ran::from(doctor).exits(0).prints("Sandbox: off").complains(OFF);
}
