//! `ninefold cover`, as its users run it.
#![cfg(feature = "cli")]

use std::fmt::Write;
use std::io::Read;

use crate::common::{Folder, PUZZLES, Run, gzip, on_file, pipe, zstd};

/// The exit code, standard output and standard error.
fn cover(args: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let Run { code, out, err } = pipe(&format!("cover {args}"), input);
    (code.unwrap(), out, err)
}

#[track_caller]
fn assert_prints(args: &str, input: &str, code: i32, stdout: &str) {
    assert_eq!(cover(&format!("-q {args}"), input), (code, stdout.into(), String::new()));
}

fn queens(n: usize) -> String {
    let names = |prefix, count| (0..count).map(|i| format!("{prefix}{i} ")).collect::<String>();
    let diagonals = names('a', 2 * n) + &names('b', 2 * n);
    let mut text = format!("{}{}| {diagonals}\n", names('r', n), names('c', n));
    for (row, column) in (0..n * n).map(|square| (square / n, square % n)) {
        writeln!(text, "r{row} c{column} a{} b{}", row + column, n + row - column).unwrap();
    }
    text
}

#[test]
fn options_share_an_item_only_in_the_same_colour() {
    let input = "a b | x\na x:red\nb x:rose\nb x\nx:red  b\n";
    assert_prints("", input, 0, "a x:red\nx:red b\n\n");
}

#[test]
fn comments_gaps_long_names_and_windows_text_are_read() {
    let input = "\u{feff}| title\r\n\r\n a_very_long_name\té\r\n  | more\r\né\r\na_very_long_name";
    assert_prints("", input, 0, "é\na_very_long_name\n\n");
}

#[test]
fn a_repeated_option_counts_twice() {
    assert_prints("--count", "a\na\na\n", 0, "2\n");
}

#[test]
fn an_option_with_no_primary_item_is_dropped_with_a_warning() {
    let (code, stdout, stderr) = cover("-q", "a | x\nx\na\n");
    assert_eq!((code, stdout.as_str()), (0, "a\n\n"));
    assert_eq!(stderr, "stdin:2: warning: dropped an option that has no primary item\n");
}

#[test]
fn no_solution_is_a_failure_unless_counting() {
    for threads in ["-j1", "-j2"] {
        let triangle = "a b c\na b\nb c\nc a\n";
        assert_prints(threads, triangle, 1, "unsolvable\n");
        assert_prints(&format!("--count {threads}"), triangle, 0, "0\n");
    }
}

#[test]
fn an_item_with_no_option_is_named() {
    pipe("cover -q --count", "a b | x\na\n").gives(0, "0\n").says("no option has the item `b`");
}

#[test]
fn a_problem_is_opened_as_puzzles_are() {
    let text = queens(6);
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [gzip(text.as_bytes()), zstd(text.as_bytes()), utf16] {
        on_file("cover --count", &bytes).gives(0, "4\n");
        pipe("cover --count", &bytes).gives(0, "4\n");
    }
}

#[test]
fn another_format_is_refused_by_name() {
    let cases: [(&[u8], &str); _] = [
        (b"< a b >\na b;\n", "not in Knuth's format; line 1, `< a b >`, was taken for the items"),
        (b"// one comment\n// another\na b\na b\n", "not in Knuth's format; line 1"),
        (b"| title\n2 1\na b\na b\n", "not in Knuth's format; line 2, `2 1`"),
        (b"3\n1 0 0\n0 1 1\n", "not in Knuth's format; line 1"),
        (PUZZLES[0].as_bytes(), "no option follows"),
        (
            b"ann bob 2|mon\nann mon\nbob mon\n",
            "`2|mon` is an item with one of Knuth's multiplicities",
        ),
        (b"1:2|u p\nu p\n", "multiplicities"),
        (b"\x93NUMPY\x01\x00", ".npy data"),
    ];
    for (input, cause) in cases {
        on_file("cover --count", input).gives(2, "").says(cause);
    }
}

#[test]
fn limits_and_budgets_are_told_from_exact_counts() {
    assert_prints("--count --limit 93", &queens(8), 0, "92\n");
    assert_prints("--count --limit 92", &queens(8), 0, "92+\n");
    assert_prints("--count --limit 0 --restarts", &queens(8), 0, "92\n");
    assert_prints("--count --max-guesses 5", &queens(8), 1, "gave-up\n");
    assert_prints("--max-guesses 1", "a | x y\na\na x\na y\n", 1, "a\n\ngave-up\n");
    assert_prints("--limit 2", "a | x y\na\na x\na y\n", 0, "a\n\na x\n\n");
}

#[test]
fn threads_change_neither_the_output_nor_the_guesses() {
    let run = |threads| {
        let (code, stdout, summary) = cover(&format!("-j{threads}"), queens(10));
        (code, stdout, summary.split(',').take(2).collect::<String>())
    };
    let alone = run(1);
    assert_eq!(alone.1.matches("\n\n").count(), 724);
    assert!(alone.2.starts_with("solutions 724 (all) guesses "), "{}", alone.2);
    for threads in [2, 7] {
        assert_eq!(run(threads), alone);
    }
}

#[test]
fn there_are_no_more_threads_than_processors() {
    let processors = std::thread::available_parallelism().unwrap().get().min(1000);
    let summary = cover("--count -j1000", queens(4)).2;
    assert!(summary.ends_with(&format!("threads {processors}\n")), "{summary}");
}

#[test]
fn the_examples_have_their_known_counts() {
    assert_prints("--count", include_str!("../examples/cover/queens13.dlx"), 0, "73712\n");
    assert_prints("--count", include_str!("../examples/cover/langford12.dlx"), 0, "216288\n");
}

#[test]
#[ignore = "slow without --release"]
fn the_pentominoes_have_their_known_count() {
    assert_prints("--count", include_str!("../examples/cover/pent6x10-sym.dlx"), 0, "2339\n");
}

#[test]
fn a_faulty_file_gets_its_line_and_the_cause() {
    let too_long = vec![b'a'; (16 << 20) + 1];
    let cases: [(&[u8], &str); _] = [
        (b"| only a comment\n", ": no line names the items"),
        (b"a b a\n", ":1: the item `a` is named twice"),
        (b"a | a\n", ":1: the item `a` is named twice"),
        (b"a | b | c\n", ":1: the items are divided by `|` more than once"),
        (b"a b:c\n", ":1: the item `b:c` has `:` or `|` in its name"),
        (b"| title\na b\n\na c\n", ":4: there is no item `c`"),
        (b"a | x\na x:1 x:1\n", ":2: the item `x` is named twice"),
        (b"a | x\na:1\n", ":2: the item `a` is primary, so it cannot have a colour"),
        (b"a | x\na x:\n", ":2: `x:` is not of the form item:colour"),
        (b"a\n\x1b[2J\n", ":2: this is not plain text"),
        (b"caf\xe9\n", ":1: this is not UTF-8 text"),
        (b"a b\rc\r", ":1: lines must end with LF or CRLF, not CR alone"),
        (&too_long, ":1: the line is longer than 16 MiB"),
    ];
    for (input, cause) in cases {
        let (place, cause) = cause.split_once(' ').unwrap();
        pipe("cover", input).gives(2, "").says(&format!("ninefold: stdin{place} ")).says(cause);
    }
}

#[test]
fn a_missing_file_is_named() {
    let (code, _, stderr) = cover("no-such-file.dlx", "");
    assert_eq!(code, 2);
    assert!(stderr.starts_with("ninefold: no-such-file.dlx: "), "{stderr}");
}

#[test]
fn a_closed_pipe_ends_an_endless_search_quietly() {
    let folder = Folder::new().with("in", queens(22));
    for threads in ["-j1", "-j3"] {
        let mut child = folder.spawn(&format!("cover {threads} in"));
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).err, "");
    }
}

#[test]
fn a_bar_needs_no_spaces() {
    assert_prints("--count", "A B |X Y\nA X\nB Y\nB X\n", 0, "1\n");
}

#[test]
fn a_matrix_has_an_option_in_each_row() {
    for matrix in [
        "1,0,0\n0,1,1\n1,1,0\n0,0,1\n",
        "1 0 0\n0 1 1\n1 1 0\n0 0 1\n",
        "100\n011\n110\n001\n",
        "[[1, 0, 0],\n [0, 1, 1],\n [1, 1, 0],\n [0, 0, 1]]\n",
        "a b c\n1 0 0\n0 1 1\n1 1 0\n0 0 1\n",
        ",0,1,2\nA,1,0,0\nB,0,1,1\nC,1,1,0\nD,0,0,1\n",
    ] {
        assert_prints("--count", matrix, 0, "2\n");
    }
    assert_prints("", "1,0\n1,1\n", 0, "1,1\n\n");
    assert_prints("--count", "0 1\n0\n1\n0 1\n", 0, "2\n");
    let (code, _, stderr) = cover("", "1,0,0\n0,1\n");
    assert!(code == 2 && stderr.contains(":2: this row has 2 entries, not 3"), "{stderr}");
}
