//! `cowjudge standings` on what course systems hand over, and on what people put in it.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::support::{Desk, Ran, asker, needs, project};

/// Scripts that score 100, 50 and 0 in a [`contest`].
pub const BOTH: &str = asker!("1234 5678");
pub const ONE: &str = asker!("1234");
pub const NEITHER: &str = asker!("9876");

/// Two tests worth 50 each, and these files in `class`.
pub fn contest(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("tests/1.in", "1234");
    desk.write("tests/2.in", "5678");
    files.iter().for_each(|(name, content)| _ = desk.write(format!("class/{name}"), content));
    desk
}

#[track_caller]
pub fn standings(desk: &Desk, arguments: &str) -> Ran {
    desk.cowjudge(&format!("standings {arguments} --sandbox auto --format json")).exits(0)
}

/// For each row, the values of these keys, as in `anna|100`.
pub fn columns(ran: &Ran, keys: &str) -> Vec<String> {
    let spell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line =
        |row: &Value| keys.split(' ').map(|key| spell(&row[key])).collect::<Vec<_>>().join("|");
    ran.json()["standings"].as_array().unwrap().iter().map(line).collect()
}

fn zip_with(write: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    write(&mut zip);
    zip.finish().unwrap().into_inner()
}

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    zip_with(|zip| {
        for (name, content) in files {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(content.as_ref()).unwrap();
        }
    })
}

/// A zip whose one entry claims to have this size.
fn zip_claiming(size: u32) -> Vec<u8> {
    let mut bytes = zip(&[("anna.sh", BOTH)]);
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let at = bytes.windows(4).position(|four| four == signature).unwrap() + offset;
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    bytes
}

#[test]
fn each_of_moodles_layouts_gives_the_same_rows_from_a_folder_and_from_a_zip() {
    for joint in ["/", "_/", "_"] {
        let files = [
            ("Anna Lee_11_assignsubmission_file", "my_task.sh", BOTH),
            ("Anna Lee_11_assignsubmission_onlinetext", "onlinetext.html", "<p>Done</p>"),
            ("Anna Lee_12_assignsubmission_file", "my_task.sh", ONE),
            ("Борис Ёж_7_assignsubmission_file", "report.pdf", "%PDF"),
        ];
        let names = files.map(|(owner, file, _)| format!("{owner}{joint}{file}"));
        let files: Vec<_> = names.iter().zip(files).map(|(name, file)| (&**name, file.2)).collect();
        let desk = contest(&files);
        desk.write("class.zip", zip(&files));
        for download in ["class", "class.zip"] {
            let ran = standings(&desk, &format!("{download} tests"));
            assert_eq!(
                columns(&ran, "name id score solution"),
                [
                    format!("Anna Lee (11)|11|100|{download}/{}", names[0]),
                    format!("Anna Lee (12)|12|50|{download}/{}", names[2]),
                    "Борис Ёж|7|0|".into()
                ]
            );
            assert_eq!(ran.json()["standings"][0]["id"], "11");
            assert!(columns(&ran, "message")[2].ends_with("no executable, only report.pdf"));
        }
        standings(&desk, "class.zip tests").complains("earlier results of 2 of 3");
    }
}

#[test]
fn canvass_files_are_put_together_under_the_names_that_their_authors_gave_them() {
    needs!("python3");
    let main = "import codes\nfor code in codes.ALL: print(code, flush=True); input()";
    let desk = contest(&[
        ("leeanna_4021_901_main-1.py", main),
        ("leeanna_4021_902_codes-1.py", "ALL = [1234, 5678]"),
        ("rossiboris_LATE_4022_903_main.py", main),
        ("rossiboris_LATE_4022_904_codes.py", "ALL = [1234]\nraise SystemError"),
        ("vogelvera_4023_link.html", "<a>"),
    ]);
    let ran = standings(&desk, "class tests");
    assert_eq!(
        columns(&ran, "name id score notes"),
        [
            "leeanna|4021|100|null",
            r#"rossiboris|4022|0|["handed in late"]"#,
            "vogelvera|4023|0|null"
        ]
    );
    let message = &columns(&ran, "message")[1];
    assert!(
        message.contains("class/rossiboris_LATE_4022_90") && !message.contains(".d/"),
        "{message}"
    );
}

#[test]
fn github_classrooms_repositories_go_by_their_logins_and_plain_folders_keep_their_names() {
    let files = [("cows-2-anna-lee/run.sh", BOTH), ("cows-2-boris/run.sh", ONE)];
    let desk = contest(&files);
    let names = |folder: &str| columns(&standings(&desk, &format!("{folder} tests")), "name");
    assert_eq!(names("class"), ["cows-2-anna-lee", "cows-2-boris"]);
    fs::rename(desk.path("class"), desk.path("cows-2-submissions")).unwrap();
    desk.write("cows-2-submissions/.vscode/settings.json", "");
    assert_eq!(names("cows-2-submissions"), ["anna-lee", "boris"]);
    let git = [("cows-2-anna-lee/.git/HEAD", ""), ("cows-2-boris/.git/HEAD", "")];
    desk.write("repositories.zip", zip(&[files, git].concat()));
    assert_eq!(names("repositories.zip"), ["anna-lee", "boris"]);
}

#[test]
fn a_projects_litter_is_passed_over_and_its_files_are_built_as_one() {
    needs!("gcc", "python3");
    let broken = "int main() { no }";
    let python = "print(1234, flush=True); input(); print(5678)";
    let desk = contest(&[
        ("anna/main.c", "#include \"ask.h\"\nint main(void) { ask(1234); ask(5678); }"),
        ("anna/ask.h", "void ask(int);"),
        ("anna/ask.c", "#include <stdio.h>\nvoid ask(int code) { printf(\"%d\\n\", code); }"),
        ("anna/ask - Copy.c", "void ask(int code) {}"),
        ("anna/ask_old.c", "void ask(int code) {}"),
        ("anna/doc/search.js", ""),
        ("anna/main.c.bak", broken),
        ("anna/backup/main.c", broken),
        ("anna/cmake-build-debug/check.c", broken),
        ("anna/CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c", broken),
        ("boris/task.py.txt", python),
        ("boris/test_task.py", "import task"),
        ("boris/my-env/pyvenv.cfg", ""),
        ("boris/my-env/bin/activate_this.py", "1"),
        ("boris/node_modules/x/index.js", "1"),
        ("dima/build/only.py", python),
        ("gleb.py.txt", python),
        ("vera/main.py.txt", "import play"),
        ("vera/play.py.txt", python),
        (". Zoya_9_assignsubmission_file/a.py", python),
        (".github/workflows/ci.yml", ""),
    ]);
    assert_eq!(
        columns(&standings(&desk, "class tests"), "name score attempts solution"),
        [
            ". Zoya|100|1|class/. Zoya_9_assignsubmission_file/a.py",
            "anna|100|1|class/anna/main.c",
            "boris|100|1|class/boris/task.py.txt",
            "dima|100|1|class/dima/build/only.py",
            "gleb|100|1|class/gleb.py.txt",
            "vera|100|1|class/vera/main.py.txt"
        ]
    );
}

#[test]
fn of_several_attempts_the_best_counts_or_the_last() {
    let desk = contest(&[
        ("anna/v1.sh", ONE),
        ("anna/v2.sh", BOTH),
        ("anna/v2 (copy).sh", BOTH),
        ("anna/v10.sh", NEITHER),
    ]);
    let date = |file: &str, seconds| {
        let file = File::options().write(true).open(desk.path("class/anna").join(file)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
    };
    ["v1.sh", "v2.sh", "v2 (copy).sh", "v10.sh"].iter().for_each(|file| date(file, 1000));
    let row = |flags: &str| {
        let ran = standings(&desk, &format!("class tests {flags}"));
        let logs = desk.read(&format!("results/{}/results.json", columns(&ran, "logs")[0]));
        assert!(logs.contains(&columns(&ran, "solution")[0]));
        columns(&ran, "score attempts solution").concat()
    };
    assert_eq!(row(""), "100|3|class/anna/v2.sh");
    assert_eq!(row("--attempt last"), "0|3|class/anna/v10.sh");
    date("v1.sh", 2000);
    assert_eq!(row("--attempt last"), "50|3|class/anna/v1.sh");
    assert_eq!(row("--exclude v2* --exclude anna/v10.sh"), "50|1|class/anna/v1.sh");
    desk.cowjudge("standings class tests --sandbox auto")
        .prints("anna: v2.sh counts, as the best of 3 attempts");

    let dated = zip_with(|zip| {
        for (name, year, content) in
            [("anna/a.sh", 2021, ONE), ("anna/b.sh", 2020, BOTH), ("b.sh", 2020, NEITHER)]
        {
            let time = DateTime::from_date_and_time(year, 1, 1, 0, 0, 0).unwrap();
            zip.start_file(name, SimpleFileOptions::default().last_modified_time(time)).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
    });
    desk.write("dated.zip", dated);
    let ran = standings(&desk, "dated.zip tests --attempt last");
    assert_eq!(columns(&ran, "solution")[0], "dated.zip/anna/a.sh");
}

#[test]
fn a_contestants_zip_is_opened_and_a_bad_one_spoils_only_its_row() {
    let desk = contest(&[]);
    let project = zip_with(|zip| {
        let options = SimpleFileOptions::default();
        zip.start_file("task\\run.sh", options).unwrap();
        zip.write_all(BOTH.as_bytes()).unwrap();
        zip.start_file("task/env/pyvenv.cfg", options).unwrap();
        zip.add_symlink("task/env/bin/python", "python3", options).unwrap();
    });
    let files = [
        ("class/anna/project.ZIP", project.clone()),
        ("class/boris.zip", zip(&[("inner.zip", &project)])),
        ("class/dima.zip", b"PK no more".to_vec()),
        ("class/gleb.zip", zip_claiming(300 << 20)),
        ("class/vera/.hidden", Vec::new()),
        ("__MACOSX/class/._anna", Vec::new()),
    ];
    desk.write("all.zip", zip(&files));
    let ran = standings(&desk, "all.zip tests");
    assert_eq!(
        columns(&ran, "score solution")[0],
        "100|all.zip/class/anna/project.ZIP/task/run.sh"
    );
    let reasons = [
        "boris|all.zip/class/boris.zip/inner.zip is a zip within their zip",
        "dima|cannot unpack all.zip/class/dima.zip: it is no zip",
        "gleb|cannot unpack all.zip/class/gleb.zip: it unpacks to over 256 MiB",
        "vera|the submission is empty",
    ];
    let rows = columns(&ran, "name message");
    assert!(
        rows.len() == 5 && rows[1..].iter().zip(reasons).all(|(row, it)| row.starts_with(it)),
        "{rows:#?}"
    );
}

#[test]
fn a_zip_that_breaks_the_rules_is_refused_and_nothing_is_left_behind() {
    let desk = contest(&[]);
    fs::create_dir(desk.path("temporary")).unwrap();
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let deep = "a/".repeat(70) + "anna.sh";
    for (bytes, complaint) in [
        (zip(&[("../anna.sh", BOTH)]), "the entry \"../anna.sh\" leads out of the zip"),
        (zip(&[("a\\..\\..\\anna.sh", BOTH)]), "leads out of the zip"),
        (zip(&[("/anna.sh", BOTH)]), "leads out of the zip"),
        (zip(&[("anna.sh", BOTH), ("./anna.sh", ONE)]), "it has anna.sh twice"),
        (zip(&[(&*deep, BOTH)]), "nested over 64 deep"),
        (zip_with(|zip| zip.add_symlink("anna.sh", "x", options).unwrap()), "anna.sh is a link"),
        (zip_claiming(3 << 30), "it unpacks to over 2048 MiB"),
        (zip_claiming(5), "anna.sh: "),
        (zip(&[("anna.sh", BOTH)])[..60].to_vec(), "it is no zip, or was cut short"),
    ] {
        desk.write("bad.zip", bytes);
        for arguments in ["standings bad.zip tests", "run builtin:example bad.zip"] {
            let mut command = desk.command(arguments);
            let ran = Ran::from(command.env("TMPDIR", desk.path("temporary")).output().unwrap());
            ran.exits(2).complains("cannot unpack bad.zip: ").complains(complaint);
            assert_eq!(fs::read_dir(desk.path("temporary")).unwrap().count(), 0);
        }
    }
}

#[test]
fn a_source_or_a_program_is_never_a_test() {
    let desk = Desk::new();
    let script = "#!/bin/sh\necho 1234";
    for (file, text) in
        [("b.py", "print(1234)"), ("b.PAS.txt", "1234"), ("b.rb", "puts 1234"), ("b", script)]
    {
        desk.write(file, text);
        for command in ["run", "debug"] {
            let ran = desk.cowjudge(&format!("{command} builtin:example {file}"));
            ran.exits(2).complains("it is a solution, and not a test");
        }
    }
    desk.write("tests/01", script);
    desk.cowjudge("run builtin:example tests").exits(2).complains("01: it is a program");
}

#[test]
fn the_tests_may_be_a_zip() {
    let desk = Desk::new();
    let files = [
        ("round/01/Input.txt", "1234"),
        ("round/02.in", "1235"),
        ("round/contest.toml", "points = 7"),
    ];
    desk.write("tests.zip", zip(&files));
    let results = desk.grade("builtin:example tests.zip");
    assert_eq!([&results["score"], &results["tests"][0]["name"]], [&json!(14), &json!("01")]);
    desk.cowjudge("export package tests.zip").exits(0);
    desk.write("tests.zip", zip(&[("1.in", "1123")]));
    desk.cowjudge("run builtin:example tests.zip").exits(2).complains(" tests.zip/1.in:1: ");
}

#[test]
fn nobody_can_read_a_zip_or_what_is_unpacked_from_it() {
    needs!(sandbox);
    let desk = Desk::new();
    fs::create_dir(desk.path("temporary")).unwrap();
    desk.write("tests.zip", zip(&[("1.in", "1234")]));
    let reader = |file: &str| format!("#!/bin/sh\nread line < {file}; echo 1234\n");
    let beside = |name: &str| reader(&format!("'{}'", desk.path(name).display()));
    let files = [
        ("anna.sh", ONE.to_owned()),
        ("peek1.sh", reader("\"${0%/*}/anna.sh\"")),
        ("peek2.sh", beside("tests.zip")),
        ("peek3.sh", beside("class.zip")),
    ];
    desk.write("class.zip", zip(&files));
    let mut command = desk.command("standings class.zip tests.zip --allow-read . --format json");
    let ran = Ran::from(command.env("TMPDIR", desk.path("temporary")).output().unwrap()).exits(0);
    assert_eq!(columns(&ran, "disqualified"), ["false", "true", "true", "true"]);
    assert!(columns(&ran, "message")[1].contains("class.zip/anna.sh"), "{ran:#?}");
    assert_eq!(fs::read_dir(desk.path("temporary")).unwrap().count(), 0);
}

#[test]
fn a_reason_is_given_once_in_every_format() {
    let desk = contest(&[("anna.sh", BOTH), ("boris/essay.docx", ""), ("notes.txt", "")]);
    let ran = desk.cowjudge("standings class tests --sandbox auto").exits(0);
    for words in ["only essay.docx", "notes.txt is not graded"] {
        assert_eq!(format!("{}{}", ran.stdout, ran.stderr).matches(words).count(), 1, "{ran:#?}");
    }
    for format in ["json", "markdown", "csv", "junit"] {
        let ran = desk.cowjudge(&format!("report results --format {format}")).exits(0);
        assert_eq!(ran.stdout.matches("only essay.docx").count(), 1, "{ran:#?}");
    }
}

#[test]
fn an_unchanged_starter_and_a_disguised_copy_are_pointed_out_and_cost_nothing() {
    needs!("python3");
    let starter = fs::read_to_string(project("solutions/python/guess.py")).unwrap();
    let own = "codes = [1234, 5678]\nfor turn in range(len(codes)):\n    code = codes[turn]\n    print(code, flush=True)\n    bulls, cows = map(int, input().split())\n";
    let copy = format!("# My own work\n\n{}", own.replace("code", "ход").replace(" = ", "="));
    let desk = contest(&[
        ("anna.py", own),
        ("boris.py", &copy),
        ("dima.py", &own.replace("range(len(codes))", "0, 1")),
        ("gleb.py", &format!("# Gleb, 7B\n{starter}").replace('\n', "\r\n")),
        ("vera.py", &starter),
        ("yuri.py", &format!("{own}print('1235')")),
        ("zoya.py", &format!("{own}print('1236')")),
    ]);
    let same = |name| {
        format!(
            "[\"the source is the same as that of {name}, but for names, comments and spacing\"]"
        )
    };
    let starter = "[\"the source is the unchanged starter\"]";
    assert_eq!(
        columns(&standings(&desk, "class tests"), "score notes"),
        [&same("boris"), &same("anna"), "null", starter, starter, "null", "null"]
            .map(|notes| format!("100|{notes}"))
    );
}
