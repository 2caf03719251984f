//! Checks on reading and printing that must hold for any input at all. The property tests and the
//! fuzzer share them.

use std::sync::Arc;

use crate::engine::Batch;
use crate::grid::Shape;
use crate::grid::symmetry::{Random, Transform};
use crate::input::text::line::split_ending;
use crate::input::text::rewrite::Moved;
use crate::input::text::{Detected, Limits, Nesting, detect};
use crate::input::{Chunk, Column, File, Hints, Record, Records};
use crate::ops::{Details, Verdict};
use crate::output::{Answer, Draft, Format, Printer, Schema, Value, ValueType};

/// Reads `text` with the hints that `choice` picks, and prints it in every format.
///
/// # Panics
///
/// If the results depend on where chunks are cut or on how the text arrives, or if a composed
/// format lets a control character through.
pub fn audit(choice: u8, text: &[u8]) {
    let hints = hints(choice);
    let step = 1 + usize::from(choice / 16) * 13;
    // Detection sees fewer lines of a slow pipe than of a file, so it may choose another layout. In
    // both cases the records must start at the start of a line, and must be read the same however
    // the bytes arrive.
    let start = &text[..text.len().min(20 * step)];
    for detected in [detect(start, false, &hints), detect(text, true, &hints)] {
        let Ok(Some(detected @ Detected { start, .. })) = detected else { continue };
        assert!(start == 0 || start == text.len() || text[start - 1] == detected.dialect.newline);
        let (file, text) =
            (&Arc::new(File::new(String::new(), None, None, detected)), &text[start..]);
        let whole = transcript(file, text, usize::MAX, text.len());
        assert_eq!(transcript(file, text, step, text.len()), whole, "cut every {step} bytes");
        let arrival = step.max(text.len() / 16);
        assert_eq!(transcript(file, text, usize::MAX, arrival), whole, "{arrival} bytes at a time");
    }
}

fn hints(choice: u8) -> Hints {
    let mut hints = Hints::default();
    match choice % 16 {
        10 => hints.shape = Shape::new(2, 2).ok(),
        11 => hints.shape = Shape::new(3, 2).ok(),
        12 => hints.shape = Shape::new(1, 1).ok(),
        13 => hints.alphabet = "a-d".parse().ok(),
        14 => hints.column = Some(Column::Index(1)),
        15 => hints.column = Some(Column::Name("p".into())),
        _ => {}
    }
    hints
}

/// Describes each record of `text`, read in chunks of `wanted` bytes while `arrival` bytes come at
/// a time.
fn transcript(file: &Arc<File>, text: &[u8], wanted: usize, arrival: usize) -> Vec<String> {
    let (mut at, mut arrived, mut last) = (0, 0, None);
    let (mut lines, nesting) = (Vec::new(), &mut Nesting::default());
    while at < text.len() {
        let ended = arrived == text.len();
        let limits = Limits { bytes: wanted, records: None, unquoted: 0 };
        let cut = file.dialect.cut(&text[at..arrived], ended, limits, nesting);
        let (bytes, shape) = (cut.bytes, cut.shape);
        if bytes == 0 {
            assert!(!ended, "the end of a text is always cut");
            arrived = text.len().min(arrived + arrival);
            continue;
        }
        let chunk = Chunk::after(last.take(), file.clone(), cut, &text[at..at + bytes]);
        let mut batch = Batch::new(shape);
        let records = Records::read(chunk, Vec::new(), &mut batch);
        records.iter(&batch).for_each(check_alone);
        lines.extend(records.iter(&batch).map(describe));
        last = Some(records.chunk);
        at += bytes;
    }
    lines
}

/// Reads a record again without its line break. That rules out the fast path for plain lines, so
/// this compares the fast path with the general one.
fn check_alone(record: Record<'_>) {
    if record.slot().is_ok() && !record.dialect().spans_lines() {
        let (mut entries, mut batch) = (Vec::new(), Batch::new(record.puzzle().shape));
        record.dialect().read(split_ending(record.text()).0, &[], &mut entries, &mut batch);
        assert_eq!((entries.len(), batch.len()), (1, 1));
        assert_eq!(batch.puzzle(0).givens, record.puzzle().givens);
    }
}

fn describe(record: Record<'_>) -> String {
    let answer = match record.slot() {
        Ok(_) => Answer::new(Verdict::Solved, Value::Grid(record.puzzle().givens)),
        Err(_) => Verdict::Malformed.into(),
    };
    let mut draft = Draft::default();
    draft.bytes = format!("{} {:?} ", record.position(), record.slot().err()).into_bytes();
    let printer = |format| {
        Printer::new(Schema::new("answer", ValueType::Grid), Some(format), "".as_ref()).unwrap()
    };
    for format in
        [Format::Line, Format::Pair, Format::Csv, Format::Jsonl, Format::Grid, Format::Numbers]
    {
        printer(format).print(record, answer, &mut draft);
    }
    assert!(draft.bytes.iter().all(|&byte| byte == b'\n' || !byte.is_ascii_control()));
    let source =
        printer(if record.dialect().is_multiline() { Format::Records } else { Format::Keep });
    source.print(record, answer, &mut draft);
    if record.slot().is_ok() {
        let puzzle = record.puzzle();
        let _ = record.read_answer(&mut puzzle.givens.to_vec());
        let transform = &Transform::random(puzzle.shape, &mut Random::new(0, 0));
        source.print_moved(record, Moved { puzzle, transform, image: puzzle }, &mut draft);
    }
    draft.bytes.escape_ascii().to_string()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::{Hints, audit, detect};

    fn samples(folder: &str) -> Vec<Vec<u8>> {
        let folder = format!("{}/tests/inputs/{folder}", env!("CARGO_MANIFEST_DIR"));
        let mut paths: Vec<_> =
            std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
        paths.sort();
        paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
    }

    /// A sample of some layout, with stretches of it replaced by bytes that are special to a
    /// reader.
    fn damaged() -> impl Strategy<Value = Vec<u8>> {
        let patch = prop::collection::vec(
            select(&b"\n\n\n\r\"\",;\t #|-+.0149Gx[]{}<>:\x1b\xc2"[..]),
            0..4,
        );
        let edits =
            prop::collection::vec((any::<Index>(), select(&[0, 1, 10, 25][..]), patch), 0..6);
        (select([samples("layouts"), samples("forms")].concat()), edits).prop_map(
            |(mut text, edits)| {
                for (at, removed, patch) in edits {
                    let at = at.index(text.len() + 1);
                    text.splice(at..text.len().min(at + removed), patch);
                }
                text
            },
        )
    }

    #[test]
    fn a_plain_grid_among_pencil_marks_is_read_alike_in_any_batch() {
        let grid =
            "...4.25.....98.41....1....34..7..8......289..63........716.......2..3....6..4...9";
        let marked = format!(":0000:x:{grid}:111 311::\n");
        let text = format!("{marked}{grid}\n{marked}");
        assert!(detect(text.as_bytes(), true, &Hints::default()).unwrap().unwrap().dialect.marks);
        audit(0, text.as_bytes());
    }

    #[test]
    fn a_sound_file_is_judged_alike_however_little_of_it_has_arrived() {
        for text in samples("layouts").iter().filter(|text| text.is_ascii()) {
            let judge = |len, ended| detect(&text[..len], ended, &Hints::default()).unwrap();
            let whole = judge(text.len(), true).unwrap();
            for early in (0..text.len()).filter_map(|len| judge(len, false)) {
                let is_same = early.dialect.to_string() == whole.dialect.to_string()
                    && early.start == whole.start;
                assert!(is_same, "{} or {}", early.dialect, whole.dialect);
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1000,
            rng_seed: RngSeed::Fixed(9),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn damaged_files_read_the_same_wherever_they_are_cut(choice: u8, text in damaged()) {
            audit(choice, &text);
        }

        #[test]
        fn arbitrary_bytes_are_read_or_refused(choice: u8, text: Vec<u8>) {
            audit(choice, &text);
        }
    }
}
