//! Trouble on the machine during a build is never a contestant's verdict: a full disk, a deleted or
//! damaged cache, or a compiler that is killed.

use std::fs;
use std::path::PathBuf;

use crate::support::{Desk, Ran, needs};

fn class_of(file: &str, source: &str) -> Desk {
    let desk = Desk::new();
    desk.write(format!("class/{file}"), source);
    desk.write("t/1.in", "1234");
    desk.write("t/2.in", "1234");
    desk
}

fn with_own_cache(desk: &Desk, arguments: &str) -> Ran {
    desk.command(arguments).env("XDG_CACHE_HOME", desk.path("cache")).output().unwrap().into()
}

#[test]
#[cfg(back_end = "linux")]
fn a_disk_that_fills_under_the_compiler_is_not_kept_as_a_zero() {
    needs!(sandbox, "gcc", "unshare");
    let source = "#include <stdio.h>\nvolatile char table[24 << 20] = {1};\nint main(void) { if (table[0]) puts(\"1234\"); }";
    let desk = class_of("anna.c", source);
    let on_a_small_disk = |program: &str, arguments: &str| {
        let script = format!(
            "mkdir -p cache && mount -t tmpfs -o size=40m none cache && XDG_CACHE_HOME=$PWD/cache exec \"$0\" {arguments}"
        );
        let mut unshare = desk.program("unshare");
        Ran::from(unshare.args(["-rm", "sh", "-c", &script, program]).output().unwrap())
    };
    if on_a_small_disk("true", "").code != Some(0) {
        return crate::support::skip("a mount namespace");
    }
    let standings = "standings class t --format csv";
    on_a_small_disk(crate::support::COWJUDGE, standings).exits(3).complains("is full");
    with_own_cache(&desk, standings).exits(0).prints("anna,100");
}

#[test]
fn a_build_that_is_deleted_between_games_gives_no_verdict() {
    needs!("gcc");
    let source =
        "#include <stdio.h>\nint main(int n, char **words) { remove(words[0]); puts(\"1234\"); }";
    let desk = class_of("anna.c", source);
    for command in ["run class/anna.c t", "run class/anna.c t --fast", "standings class t"] {
        with_own_cache(&desk, &format!("{command} --sandbox off -j 1"))
            .exits(3)
            .complains("the build cache was deleted");
        assert!(!desk.path("results/results.json").exists());
        assert!(!desk.path("results/anna/results.json").exists());
    }
}

#[test]
fn a_copy_that_is_deleted_under_the_compiler_is_no_compile_error() {
    needs!("gcc");
    let desk = class_of("anna.c", "int main(void) {}");
    desk.write("own.toml", r#"c.compile = "sh -c 'rm $0; gcc $0' {source}""#);
    with_own_cache(&desk, "run class/anna.c t --language-file own.toml")
        .exits(3)
        .complains("the build cache was deleted");
}

#[test]
fn a_damaged_build_is_made_again() {
    needs!("gcc");
    let desk = class_of("anna.c", "#include <stdio.h>\nint main(void) { puts(\"1234\"); }");
    let grade = || with_own_cache(&desk, "run class/anna.c t --time-limit 20").exits(0);
    let cached_files = || -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(desk.path("cache")).into_iter().flatten();
        entries.map(|entry| entry.into_path()).filter(|path| path.is_file()).collect()
    };
    grade();

    // A power cut leaves files empty, or at their full length with zeros for content.
    for (keeps_length, spares_receipt) in [(false, false), (false, true), (true, true)] {
        let mut files = cached_files();
        files.retain(|file| !(spares_receipt && file.ends_with("receipt.json")));
        assert!(!files.is_empty());
        for file in files {
            let length = if keeps_length { fs::read(&file).unwrap().len() } else { 0 };
            fs::write(&file, vec![0; length]).unwrap();
        }
        grade().prints("Score: 100 of 100");
    }
}

/// These tests put a script in the place of one process of a real toolchain. The script kills
/// itself, which looks to the judge and to the compiler just as a kill by the system does.
#[cfg(target_os = "linux")]
mod a_kill {
    use super::*;

    const C: &str = "#include <stdio.h>\nint main(void) { puts(\"1234\"); }";
    const PASCAL: &str = "begin WriteLn(1234) end.";

    /// Checks a class of one whose toolchain runs `DESK/fake/{name}`, by the language file's `keys`.
    /// When the script is allowed to work, it runs the shell command `real`. Returns the dialect.
    fn check_kills(file: &str, source: &str, keys: &str, name: &str, real: &str) -> String {
        let desk = class_of(file, source);
        let root = desk.path("").display().to_string();
        desk.write("own.toml", keys.replace("DESK", &root));
        let script = format!(
            "#!/bin/sh\nif [ -e '{root}/always' ] || rm '{root}/once' 2>/dev/null; then kill -9 $$; fi\nexec {real} \"$@\"\n"
        );
        desk.executable(&format!("fake/{name}"), &script);
        // Debian's Free Pascal looks for `ld`, and then starts the `ld.bfd` beside it.
        desk.executable(&format!("fake/{name}.bfd"), &script);
        let options = "--language-file own.toml --sandbox off --time-limit 20";

        desk.write("always", "");
        with_own_cache(&desk, &format!("standings class t {options}"))
            .exits(3)
            .complains(&format!("was killed 3 times in a row while it built class/{file}"))
            .complains("short of memory");
        assert!(!desk.path("results/anna/results.json").exists());

        fs::rename(desk.path("always"), desk.path("once")).unwrap();
        let run = format!("run class/{file} t {options} --format json");
        let results = with_own_cache(&desk, &run).exits(0).json();
        assert!(!desk.path("once").exists());
        results["dialect"].as_str().unwrap_or_default().to_owned()
    }

    #[test]
    fn of_the_compiler_itself_is_tried_again() {
        needs!("gcc");
        let keys = "c.compile = \"'DESK/fake/gcc' {flags} -o solution {sources}\"";
        assert_eq!(check_kills("anna.c", C, keys, "gcc", "gcc"), "C17");
    }

    #[test]
    fn of_a_compiler_behind_a_script_is_tried_again() {
        needs!("gcc");
        let keys =
            r#"c.compile = """sh -c '"$0" -o solution "$1"; exit' 'DESK/fake/gcc' {source}""""#;
        assert_eq!(check_kills("anna.c", C, keys, "gcc", "gcc"), "C17");
    }

    #[test]
    fn of_each_process_of_gcc_is_tried_again() {
        needs!("g++");
        for name in ["cc1plus", "as", "ld"] {
            let keys = "cpp.flags = \"'-BDESK/fake/'\"";
            let real = format!("\"$(env -u COMPILER_PATH g++ -print-prog-name={name})\"");
            assert_eq!(check_kills("anna.cpp", C, keys, name, &real), "C++20");
        }
    }

    #[test]
    fn of_each_process_of_free_pascal_is_tried_again() {
        needs!("fpc");
        let name = if cfg!(target_arch = "x86_64") { "ppcx64" } else { "ppca64" };
        let keys = "pascal.flags = \"'-XpDESK/fake'\"";
        assert_eq!(check_kills("anna.pas", PASCAL, keys, name, "\"$(fpc -PB)\""), "Delphi");
        let keys = "pascal.flags = \"'-FDDESK/fake'\"";
        assert_eq!(check_kills("anna.pas", PASCAL, keys, "ld", "ld"), "Delphi");
    }

    #[test]
    fn of_the_linker_of_rust_is_tried_again() {
        needs!("rustc", "cc");
        let source = "fn main() { println!(\"1234\") }";
        let keys = "rust.flags = \"'-Clinker=DESK/fake/cc'\"";
        assert_eq!(check_kills("anna.rs", source, keys, "cc", "cc"), "Rust 2021");
    }

    /// An empty cache would make Go compile its library, so only the first tool is reached here.
    #[test]
    fn of_a_tool_of_go_is_the_judges_failure() {
        needs!("go");
        let desk = class_of("anna.go", "package main\nfunc main() {}");
        let script = "#!/bin/sh\nif [ \"$2\" = -V=full ]; then exec \"$@\"; fi\nkill -9 $$\n";
        desk.executable("tool", script);
        let tool = desk.path("tool");
        desk.write("own.toml", format!("go.flags = \"'-toolexec={}'\"", tool.display()));
        with_own_cache(&desk, "run class/anna.go t --language-file own.toml --sandbox off")
            .exits(3)
            .complains("was killed 3 times in a row");
    }

    #[test]
    fn cannot_be_faked_by_a_source_in_order_to_stop_a_class() {
        needs!("g++");
        let source = r#"#line 1 "nowhere"
static_assert(false, "\ng++: fatal error: Killed signal terminated program cc1plus\ncompilation terminated.");"#;
        let desk = class_of("anna.cpp", source);
        desk.cowjudge("run class/anna.cpp t --dialect c++20").exits(1).prints("compile-error");
    }
}
