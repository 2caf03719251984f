use crate::common::{Folder, PUZZLES, SOLUTIONS, gzip, lines, on_file};

fn npy(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}");
    [&b"\x93NUMPY\x01\x00\x76\x00"[..], format!("{header:117}\n").as_bytes(), data].concat()
}

fn cells(grids: &[&str]) -> Vec<u8> {
    grids.concat().bytes().map(|symbol| symbol.saturating_sub(b'0')).collect()
}

#[test]
fn every_type_order_and_shape_is_read() {
    let digits = &cells(&PUZZLES);
    let each =
        |bytes: fn(u8) -> Vec<u8>| digits.iter().flat_map(|&it| bytes(it)).collect::<Vec<_>>();
    let reordered = |cell: fn(usize) -> usize| {
        (0..243).map(|at| digits[at % 3 * 81 + cell(at / 3)]).collect::<Vec<_>>()
    };
    for file in [
        npy("|u1", false, "(3, 9, 9)", digits),
        npy("|i1", false, "(3, 81)", &each(|it| vec![if it == 0 { 255 } else { it }])),
        npy("<i8", false, "(3, 81)", &each(|it| i64::from(it).to_le_bytes().into())),
        npy(">u2", false, "(3, 9, 9)", &each(|it| vec![0, it])),
        npy("<f4", false, "(3, 9, 9)", &each(|it| f32::from(it).to_le_bytes().into())),
        npy("|u1", true, "(3, 81)", &reordered(|run| run)),
        npy("|u1", true, "(3, 9, 9)", &reordered(|run| run % 9 * 9 + run / 9)),
        gzip(&npy("|u1", false, "(3, 81)", digits)),
    ] {
        on_file("solve", file).gives(0, &lines(&SOLUTIONS)).says("from .npy");
    }
    for shape in ["(9, 9)", "(81,)"] {
        on_file("solve", npy("|u1", false, shape, &digits[..81])).gives(0, &lines(&SOLUTIONS[..1]));
    }
    on_file("solve", npy("|u1", false, "(0, 9, 9)", &[])).gives(0, "");
}

#[test]
fn a_number_that_is_no_digit_spoils_its_own_grid_alone() {
    // As a byte, 260 would be the 4 that belongs there. And -1 beside 0 means digits from 0.
    for number in [260i16, 10, -1] {
        let mut numbers: Vec<_> = cells(&PUZZLES).into_iter().map(i16::from).collect();
        numbers[84] = number;
        let data: Vec<_> = numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
        let expected = lines(&[SOLUTIONS[0], "malformed", SOLUTIONS[2]]);
        on_file("solve", npy("<i2", false, "(3, 81)", &data)).gives(2, &expected);
    }
}

#[test]
fn what_is_no_array_of_grids_is_refused() {
    let digits = &cells(&PUZZLES);
    for (file, cause) in [
        (npy("|u1", false, "(3, 9, 9)", &digits[1..]), "cut off"),
        (npy("|u1", false, "(2, 9, 9)", digits), "more data follows"),
        (npy("|u1", false, "(3, 3, 27)", digits), "its shape is [3, 3, 27]"),
        (npy("|u1", false, "(18446744073709551615, 81)", digits), "cut off"),
        (npy("<U81", false, "(3,)", digits), "<U81"),
        (npy("|u1", false, "(16, 16)", &[0; 256]), "--box"),
    ] {
        on_file("solve", file).gives(2, "").says(cause);
    }
    let ambiguous = npy("|u1", false, "(16, 16)", &[0; 256]);
    on_file("check --box 2x2", &ambiguous).gives(1, &"multiple\n".repeat(16));
    on_file("check --box 4x4", &ambiguous).gives(1, "multiple\n");
}

#[test]
fn an_array_is_sharded_and_skipped() {
    let folder =
        Folder::new().with("in", npy("|u1", false, "(9000, 81)", &cells(&PUZZLES).repeat(3000)));
    super::parts_add_up(&folder, "in in");
}

#[test]
fn answers_are_written_as_an_array_with_zeros_where_there_is_none() {
    let folder = Folder::new().with("in", lines(&[PUZZLES[0], "x", PUZZLES[1]]));
    let written = |arguments: &str| {
        folder.run(&format!("{arguments} -o out.npy"));
        std::fs::read(folder.path("out.npy")).unwrap()
    };
    let array =
        |grids: &[&str]| npy("|u1", false, &format!("({}, 9, 9)", grids.len()), &cells(grids));
    assert_eq!(written("solve in"), array(&[SOLUTIONS[0], &"0".repeat(81), SOLUTIONS[1]]));
    folder.run("verify in --answers out.npy").gives(2, "correct\nmalformed\ncorrect\n");
    assert_eq!(written("check in --only unique"), array(&PUZZLES[..2]));
    assert_eq!(written("check in --only multiple"), array(&[]));
    let generated = folder.run("generate -n 2 --seed 1").out;
    assert_eq!(written("generate -n 2 --seed 1"), array(&generated.lines().collect::<Vec<_>>()));
    folder.run("solve in 1.....2..3.....4 -o mixed.npy").gives(2, "").says("both 9x9 and 4x4");
}
