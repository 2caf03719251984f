//! Things going wrong, in the real binary. Nothing here is timed: a fault that is not handled
//! shows as a wrong result, or as a wait that never ends.

#![cfg(all(feature = "cli", target_os = "linux"))]

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::common::{Folder, PUZZLES, Run, SOLUTIONS, gzip, input, lines, on_file, pipe, zstd};
use crate::common::{finish, signal, wait_until};

/// Counting all its solutions would take for ever.
fn endless() -> String {
    ".".repeat(81)
}

/// Records that take no search, enough to fill every buffer on their way.
fn plenty() -> String {
    format!("{}\n", SOLUTIONS[0]).repeat(200_000)
}

#[test]
fn bad_records_keep_their_places_and_twenty_get_a_message() {
    let run = on_file("solve -q", format!("{}\nx\n", PUZZLES[0]).repeat(30));
    run.gives(2, &lines(&[SOLUTIONS[0], "malformed"]).repeat(30));
    run.says("in:2: ").says("in:40: ").says("30 records are invalid or malformed");
    assert_eq!(run.err.lines().count(), 21);
}

#[test]
fn what_is_no_text_file_gets_one_message() {
    let folder = Folder::new().with("picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    std::fs::create_dir(folder.path("folder")).unwrap();
    for (name, cause) in
        [("missing", "No such file"), ("folder", "no files"), ("picture", "binary")]
    {
        let run = folder.run(&format!("solve {name}"));
        run.gives(2, "").says(&format!("ninefold: {name}: ")).says(cause);
        assert_eq!(run.err.lines().count(), 1);
    }
}

#[test]
fn an_empty_file_is_a_success() {
    on_file("solve --format csv", "").gives(0, "").says("0 puzzles");
    pipe("solve", gzip(b"")).gives(0, "").says("0 puzzles");
    on_file("solve", "id,puzzle\n").gives(0, "").says("0 puzzles");
}

#[test]
fn a_record_past_the_limit_stops_the_run() {
    let text = |length: usize| format!("{0}\n{0} {1}\n{0}\n", PUZZLES[0], "x".repeat(length - 82));
    let runs: [fn(&str, Vec<u8>) -> Run; 2] = [|a, text| on_file(a, text), |a, text| pipe(a, text)];
    for run in runs {
        for pack in [<[u8]>::to_vec, gzip] {
            run("check", pack(text(1 << 20).as_bytes())).gives(0, &"unique\n".repeat(3));
            run("check", pack(text((1 << 20) + 1).as_bytes()))
                .gives(2, "unique\n")
                .says(":2: this record is longer");
            run("check", pack(&vec![b'1'; 5 << 20])).gives(2, "").says(":1: this record is longer");
        }
    }
}

#[test]
fn a_cut_off_archive_is_no_success() {
    let text = lines(&PUZZLES).repeat(2000);
    for archive in [gzip(text.as_bytes()), zstd(text.as_bytes())] {
        for kept in [archive.len() / 2, archive.len() - 1] {
            let run = on_file("solve", &archive[..kept]);
            assert_eq!(run.says("ninefold: in: the ").says("cut off").code, Some(2));
            assert!(lines(&SOLUTIONS).repeat(2000).starts_with(&run.out));
        }
    }
}

#[test]
fn a_file_truncated_while_mapped_is_no_crash() {
    let folder = Folder::new().with("in", plenty());
    let mut child = folder.spawn("solve -j1 in");
    // The command now waits for its output to be read, early in its first block.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    File::create(folder.path("in")).unwrap();
    assert_eq!(finish(child).says("truncated").code, Some(2));
}

#[test]
fn a_full_disk_is_reported() {
    let folder = Folder::new().with("in", lines(&PUZZLES));
    folder.run("solve in -o /dev/full").gives(2, "").says("No space left");
    let full = File::options().write(true).open("/dev/full").unwrap();
    Run::from(folder.command("solve in").stdout(full).output().unwrap())
        .gives(2, "")
        .says("No space left");
}

#[test]
fn an_older_output_survives_a_failed_write_and_the_run_can_be_continued() {
    for command in ["solve in", "generate -n 900 --clues 70 --seed 1"] {
        let folder = Folder::new().with("in", lines(&PUZZLES).repeat(300)).with("out", "older");
        let program = env!("CARGO_BIN_EXE_ninefold");
        let script = format!("ulimit -f 40; exec '{program}' {command} -o out");
        let limited =
            Command::new("sh").args(["-c", &script]).current_dir(folder.path("")).output();
        let run = Run::from(limited.unwrap());
        run.gives(2, "").says("File too large");
        assert_eq!(folder.read("out"), "older");
        let skip = folder.read("out.partial").lines().count();
        run.says("--resume\n");
        folder.run(&format!("{command} -o out --skip {skip}")).gives(0, "");
        assert_eq!(folder.read("out"), folder.run(command).out);
        assert_eq!(folder.names(), ["in", "out"]);
    }
}

#[test]
fn an_input_is_never_the_output() {
    let folder = Folder::new().with("in", lines(&PUZZLES)).with("out.partial", lines(&PUZZLES));
    std::os::unix::fs::symlink("in", folder.path("link")).unwrap();
    for arguments in ["in -o ./in", "in -o link", "out.partial -o out", "in --stats-json in"] {
        folder.run(&format!("solve {arguments}")).gives(2, "").says("also an input");
    }
    folder.write("problem", "a\na\n");
    for (command, name) in [("solve", "in"), ("explain", "in"), ("cover", "problem")] {
        let stdin = File::open(folder.path(name)).unwrap();
        let redirected = folder.command(&format!("{command} -o {name}")).stdin(stdin).output();
        Run::from(redirected.unwrap()).gives(2, "").says("also an input");
    }
    assert_eq!([folder.read("in"), folder.read("out.partial")], [lines(&PUZZLES), lines(&PUZZLES)]);
    folder.run("solve in -o /dev/stdout").gives(0, &lines(&SOLUTIONS));
}

#[test]
fn no_output_goes_into_an_input_folder() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("data/deep")).unwrap();
    folder.write("data/in", lines(&PUZZLES));
    std::os::unix::fs::symlink("data/deep", folder.path("link")).unwrap();
    for output in
        ["-o data/out", "--shard 1/3 -o data/deep/out", "-o link/out", "--stats-json data/out"]
    {
        folder.run(&format!("solve data {output}")).gives(2, "").says("inside the input folder");
    }
}

#[test]
fn any_name_for_standard_output_appends() {
    let folder = Folder::new().with("in", PUZZLES[0]);
    std::os::unix::fs::symlink("/dev/stdout", folder.path("link")).unwrap();
    for name in ["-", "link", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "log"] {
        folder.write("log", "earlier\n");
        let log = File::options().append(true).open(folder.path("log")).unwrap();
        let run = folder.command(&format!("check in -o {name}")).stdout(log).output();
        Run::from(run.unwrap()).exits(0);
        assert_eq!(folder.read("log"), "earlier\nunique\n", "{name}");
    }
}

#[test]
fn no_output_replaces_another() {
    let folder = Folder::new().with("in", lines(&PUZZLES)).with("old", "older");
    std::os::unix::fs::symlink("old", folder.path("link")).unwrap();
    for command in ["solve in --stats-json", "generate --stats-json", "explain in --html"] {
        for paths in ["new -o ./new", "link -o old"] {
            folder.run(&format!("{command} {paths}")).gives(2, "").says("the same place");
        }
        let stdout = File::options().append(true).open(folder.path("old")).unwrap();
        let redirected = folder.command(&format!("{command} old")).stdout(stdout).output();
        Run::from(redirected.unwrap()).gives(2, "").says("the same place");
    }
    assert_eq!(folder.read("old"), "older");
}

#[test]
fn no_output_takes_the_partial_file_of_another() {
    let folder = Folder::new().with("in", lines(&PUZZLES)).with("z.partial.json", lines(&PUZZLES));
    for outputs in [
        "-o y.partial --stats-json y",
        "-o y --stats-json y.partial",
        "-o y --stats-json y.partial.json",
        "--html y --stats-json y.partial",
    ] {
        folder.run(&format!("explain in {outputs}")).gives(2, "").says("the same place");
    }
    let onto_note = "solve in --format jsonl -o y.partial.json --stats-json y";
    folder.run(onto_note).gives(2, "").says("the same place");
    folder.run("solve z.partial.json -o z").gives(2, "").says("also an input");
    assert_eq!(folder.names(), ["in", "z.partial.json"]);
}

#[test]
fn a_link_at_the_partial_file_is_not_followed() {
    let folder = Folder::new().with("in", lines(&PUZZLES)).with("precious", "kept");
    for (name, is_symbolic) in
        [("out.partial", true), ("out.partial", false), ("out.partial.json", true)]
    {
        let link = if is_symbolic { std::os::unix::fs::symlink } else { std::fs::hard_link };
        link(folder.path("precious"), folder.path(name)).unwrap();
        folder.run("solve in -o out").gives(2, "").says(&format!("{name}: this is a link"));
        assert_eq!(folder.read("precious"), "kept");
        std::fs::remove_file(folder.path(name)).unwrap();
    }
}

#[test]
fn a_dangling_link_stays_and_its_target_gets_the_results() {
    let folder = Folder::new().with("in", lines(&PUZZLES));
    std::fs::create_dir(folder.path("far")).unwrap();
    std::os::unix::fs::symlink("far/link", folder.path("out")).unwrap();
    std::os::unix::fs::symlink("target", folder.path("far/link")).unwrap();
    folder.run("solve in -o out --stats-json far/target").gives(2, "").says("the same place");
    folder.run("solve in -o out").gives(0, "");
    assert!(folder.path("out").is_symlink() && folder.path("far/link").is_symlink());
    assert_eq!(folder.read("far/target"), lines(&SOLUTIONS));
}

#[test]
fn a_read_only_output_is_refused_and_any_other_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new().with("in", lines(&PUZZLES)).with("out", "older");
    let chmod =
        |name, mode| std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode));
    chmod("out", 0o444).unwrap();
    folder.run("solve in -o out").gives(2, "").says("out: this file is read-only");
    assert_eq!((folder.read("out").as_str(), folder.names().len()), ("older", 2));
    chmod("out", 0o640).unwrap();
    folder.run("solve in -o out").gives(0, "");
    assert_eq!(folder.read("out"), lines(&SOLUTIONS));
    assert_eq!(folder.path("out").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_run_that_gets_nowhere_leaves_no_file() {
    let folder = Folder::new().with("in", "1.....2..3.....4");
    for (arguments, code) in [
        ("solve in --stats-json no/stats", 2),
        ("solve in -o folder/", 2),
        ("solve in -o out --skip 1 --stats-json stats", 2),
        ("rate in -o out", 2),
        ("explain in -o out --html page", 2),
        ("generate --stats-json no/stats", 2),
        ("generate --clues 17 --max-attempts 1 --format csv -o out", 1),
    ] {
        folder.run(arguments).gives(code, "");
        assert_eq!(folder.names(), ["in"], "{arguments}");
    }
}

#[test]
fn a_filter_that_has_printed_nothing_yet_is_resumed() {
    let folder = Folder::new().with("a", lines(&PUZZLES)).with("b", [0; 9]);
    folder.run("check --only multiple a b -o out").gives(2, "").says("--resume\n");
    folder.write("b", endless());
    folder.run("check --only multiple a b -o out --skip 3").gives(1, "");
    assert_eq!(folder.read("out"), endless() + "\n");
}

#[test]
fn skip_continues_only_a_partial_file_of_that_many_records() {
    for format in ["line", "pair", "keep", "csv", "jsonl", "grid", "numbers"] {
        let arguments = format!("solve --format {format}");
        let table = |count| format!("puzzle\n{}", lines(&PUZZLES[..count]));
        let whole = pipe(&arguments, table(3)).out;
        let folder = Folder::new().with("in", table(2)).with("binary", [0; 9]);
        folder.run(&format!("{arguments} in binary -o out")).gives(2, "");
        // A crash has left a piece of the third result.
        let torn = &whole[..folder.read("out.partial").len() + 5];
        folder.write("out.partial", torn);
        folder.write("in", table(3));
        folder
            .run(&format!("{arguments} in -o out --skip 1"))
            .gives(2, "")
            .says("2 records, not 1");
        assert_eq!(folder.read("out.partial"), torn);
        folder.run(&format!("{arguments} in -o out --skip 2")).gives(0, "");
        folder
            .run(&format!("{arguments} in -o out --skip 2"))
            .gives(2, "")
            .says("no such file to continue");
        assert_eq!(folder.read("out"), whole, "{format}");
    }
}

#[test]
fn a_signal_stops_one_long_search() {
    for (name, code, engine) in
        [("INT", 130, "auto"), ("TERM", 143, "dlx"), ("INT", 130, "backtrack")]
    {
        let folder = Folder::new();
        let mut child = folder.spawn(&format!("count --limit 0 --engine {engine} -o out"));
        let mut stdin = child.stdin.take().unwrap();
        writeln!(stdin, "{}", SOLUTIONS[0]).unwrap();
        wait_until(|| std::fs::read(folder.path("out.partial")).is_ok_and(|it| it == b"1\n"));
        writeln!(stdin, "{}", endless()).unwrap();
        std::thread::sleep(Duration::from_millis(50));
        signal(&child, name);
        finish(child).gives(code, "").says("1 puzzle in").says("--resume\n");
        assert_eq!(folder.read("out.partial"), "1\n");
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn answers_before_a_slow_puzzle_are_not_held_back() {
    let text = format!("{}\n", PUZZLES[0]).repeat(1000) + &lines(&[&endless(), PUZZLES[1]]);
    let folder = Folder::new().with("in", text);
    for options in ["-j1", "-j2", "-j2 --engine dlx"] {
        let child = folder.spawn(&format!("count --limit 0 in -o out {options}"));
        wait_until(|| std::fs::read(folder.path("out.partial")).is_ok_and(|it| !it.is_empty()));
        std::thread::sleep(Duration::from_secs(2));
        signal(&child, "INT");
        finish(child).gives(130, "").says("1,000 puzzles in");
        std::fs::remove_file(folder.path("out.partial")).unwrap();
    }
}

#[test]
fn a_signal_stops_a_run_unless_it_is_ignored_as_under_nohup() {
    // The tests themselves may run under nohup, so both cases say what they want.
    for (disposition, name, code) in [
        ("--default-signal", "HUP", 129),
        ("--ignore-signal", "HUP", 0),
        ("--ignore-signal", "INT", 0),
        ("--ignore-signal", "TERM", 0),
    ] {
        let (folder, mut command) = (Folder::new(), Command::new("env"));
        command.args([disposition, env!("CARGO_BIN_EXE_ninefold"), "solve", "-o", "out"]);
        command.current_dir(folder.path("")).stdin(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{}", PUZZLES[0]).unwrap();
        wait_until(|| std::fs::read(folder.path("out.partial")).is_ok_and(|it| !it.is_empty()));
        signal(&child, name);
        finish(child).exits(code);
        assert_eq!(
            folder.read(if code == 0 { "out" } else { "out.partial" }),
            lines(&SOLUTIONS[..1])
        );
    }
}

#[test]
fn at_a_terminal_a_run_dies_of_its_signal() {
    use std::os::unix::process::ExitStatusExt;
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        // The master side of a new pseudo-terminal is a terminal too.
        let terminal = File::options().write(true).open("/dev/ptmx").unwrap();
        let folder = Folder::new();
        let mut child = folder.command("solve -o out").stderr(terminal).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        writeln!(stdin, "{}", PUZZLES[0]).unwrap();
        wait_until(|| std::fs::read(folder.path("out.partial")).is_ok_and(|it| !it.is_empty()));
        signal(&child, name);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(folder.read("out.partial"), lines(&SOLUTIONS[..1]));
    }
}

#[test]
fn an_interrupted_filter_is_resumed() {
    let start = lines(&["puzzle", &endless(), PUZZLES[0]]);
    let folder = Folder::new().with("in", start.clone() + &lines(&PUZZLES[1..]));
    let mut child = folder.spawn("check --only unique -o out");
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(start.as_bytes()).unwrap();
    wait_until(|| {
        std::fs::read_to_string(folder.path("out.partial")).is_ok_and(|it| it.contains(PUZZLES[0]))
    });
    signal(&child, "INT");
    finish(child).gives(130, "").says("--resume\n");
    folder.run("check --only unique in -o out --resume").gives(1, "").says("4 puzzles in");
    assert_eq!(folder.read("out"), format!("puzzle\n{}", lines(&PUZZLES)));
    assert!(!folder.path("out.partial.json").exists());
}

#[test]
fn a_signal_stops_a_run_whose_output_nobody_reads() {
    let folder = Folder::new().with("in", plenty());
    let mut child = folder.spawn("solve in");
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    signal(&child, "TERM");
    wait_until(|| child.try_wait().unwrap().is_some());
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let folder = Folder::new().with("in", plenty());
    let mut child = folder.spawn("solve in");
    drop(child.stdout.take());
    assert_eq!(finish(child).gives(0, "").err, "");
}

#[test]
fn a_slow_reader_holds_up_the_input() {
    let (folder, text) = (Folder::new(), plenty());
    let mut child = folder.spawn("solve -j2");
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        let writer = scope.spawn(move || stdin.write_all(text.as_bytes()).unwrap());
        std::thread::sleep(Duration::from_secs(1));
        assert!(!writer.is_finished(), "16 MB went in while nothing came out");
        assert!(finish(child).out == plenty());
    });
}

#[test]
fn a_slow_writer_gets_each_answer_at_once() {
    for (name, header, rows) in
        [("dots.txt", 0, 1), ("kaggle-3m.csv", 1, 1), ("euler.txt", 0, 10), ("n-r-c.txt", 0, 10)]
    {
        let (folder, text) =
            (Folder::new(), std::fs::read_to_string(input(&format!("layouts/{name}"))).unwrap());
        let mut child = folder.spawn("solve");
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut text = text.lines();
        for (solution, count) in SOLUTIONS.into_iter().zip([header + rows, rows, rows]) {
            text.by_ref()
                .take(count)
                .for_each(|line| writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap());
            assert_eq!(answers.next().unwrap().unwrap(), solution);
        }
        finish(child).gives(0, "");
    }
}

#[test]
fn the_text_of_users_stays_text() {
    let dashes = PUZZLES[0].replace('.', "-");
    let folder =
        Folder::new().with("\x1b[2J", lines(&[&dashes, "\x1b]0;x\x07\u{9b}", "=1+1", "@SUM(1)"]));
    for format in ["line", "pair", "csv", "jsonl", "grid"] {
        let run = folder.run(&format!("solve --format {format} '\x1b[2J'"));
        run.says("\\u{1b}[2J:2: cell 1 holds '\\u{1b}'");
        assert!(run.out.chars().chain(run.err.chars()).all(|it| it == '\n' || !it.is_control()));
        let mut fields = run.out.split([',', '\n']);
        assert!(format != "csv" || !fields.any(|field| field.starts_with(['=', '+', '-', '@'])));
    }
}

#[test]
fn the_copies_of_a_long_record_stream_out() {
    let record = format!("{} {}\n", PUZZLES[0], "x".repeat(10_000));
    let folder = Folder::new().with("in", record.repeat(2));
    // Each record's copies would take 400 MB, so the run can start only if they stream.
    let program = env!("CARGO_BIN_EXE_ninefold");
    let script = format!("ulimit -d 200000; '{program}' shuffle -j2 --copies 40000 in | wc -c");
    let run = Command::new("sh").args(["-c", &script]).current_dir(folder.path("")).output();
    Run::from(run.unwrap()).gives(0, &format!("{}\n", 80_000 * record.len()));
}
