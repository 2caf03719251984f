use std::fs::File;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type};
use arrow_array::{ArrayRef, RecordBatch, StringArray};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::file::properties::WriterProperties;

use crate::common::{Folder, PUZZLES, SOLUTIONS, input, lines, on_file};

pub(super) fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(input(&format!("parquet/{name}.parquet"))).unwrap()
}

pub(super) fn strings(columns: &[(&str, Vec<&str>)], group_rows: usize) -> Vec<u8> {
    let arrays = columns
        .iter()
        .map(|(name, it)| (name, Arc::new(StringArray::from(it.clone())) as ArrayRef));
    let batch = RecordBatch::try_from_iter(arrays).unwrap();
    let properties = WriterProperties::builder().set_max_row_group_row_count(Some(group_rows));
    let mut writer =
        ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties.build())).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

fn load(folder: &Folder, name: &str) -> RecordBatch {
    let file = File::open(folder.path(name)).unwrap();
    let reader = ParquetRecordBatchReaderBuilder::try_new(file).unwrap();
    let schema = reader.schema().clone();
    let batches: Vec<_> = reader.build().unwrap().map(Result::unwrap).collect();
    arrow_select::concat::concat_batches(&schema, &batches).unwrap()
}

pub(super) fn written(folder: &Folder, arguments: &str) -> RecordBatch {
    let run = folder.run(&format!("{arguments} -o out.parquet"));
    assert!(!run.err.contains("ninefold: "), "{}", run.err);
    load(folder, "out.parquet")
}

pub(super) fn describe(table: &RecordBatch) -> String {
    let schema = table.schema();
    let fields: Vec<_> =
        schema.fields().iter().map(|it| format!("{}:{}", it.name(), it.data_type())).collect();
    fields.join(" ")
}

pub(super) fn texts<'a>(table: &'a RecordBatch, column: &str) -> Vec<&'a str> {
    table[column].as_string::<i32>().iter().map(|it| it.unwrap_or("<null>")).collect()
}

#[test]
fn row_groups_come_in_order_and_are_sharded() {
    let cycle = |grids: [&'static str; 3]| grids.into_iter().cycle().take(2000).collect();
    let table = strings(&[("a", cycle(SOLUTIONS)), ("b", cycle(PUZZLES))], 70);
    let folder = Folder::new().with("in", table);
    folder.run("solve -j4 in").gives(0, &lines(&cycle(SOLUTIONS)));
    folder.run("verify -j4 in").gives(0, &"correct\n".repeat(2000));
    super::parts_add_up(&folder, "in in");
}

#[test]
fn every_row_is_a_record() {
    let table = strings(&[("grid", vec!["#N/A", PUZZLES[0], "", "# note", PUZZLES[1]])], 9);
    let expected = ["malformed", SOLUTIONS[0], "malformed", "malformed", SOLUTIONS[1]];
    on_file("solve", table).gives(2, &lines(&expected)).says("in:4: ");
}

#[test]
fn a_table_may_start_with_nulls_and_a_part_may_be_empty() {
    on_file("solve", fixture("nulls-first"))
        .gives(2, &("malformed\n".repeat(70) + &lines(&SOLUTIONS)));
    let folder = Folder::new()
        .with("empty", strings(&[("puzzle", vec![])], 9))
        .with("in", fixture("snappy"));
    folder.run("solve empty in empty").gives(0, &lines(&SOLUTIONS));
    let parts = format!("solve '{}'", input("parquet/parts"));
    folder.run(&parts).gives(0, &SOLUTIONS.map(|it| lines(&[it; 4])).concat());
}

#[test]
fn a_codec_that_is_missing_is_named() {
    on_file("solve", fixture("brotli")).gives(2, "").says("Brotli");
}

#[test]
fn a_column_that_is_not_needed_is_not_decoded() {
    let mut table = strings(&[("note", vec!["a", "b", "c"]), ("puzzle", PUZZLES.into())], 9);
    table[4..24].fill(0xff);
    on_file("solve", &table).gives(0, &lines(&SOLUTIONS));
    on_file("solve --format keep", &table).gives(2, "").says("cannot read this Parquet file");
}

#[test]
fn damage_anywhere_is_no_panic() {
    let whole = fixture("typed");
    for at in (4..whole.len()).step_by(41) {
        let mut table = whole.clone();
        table[at] ^= 0x55;
        let run = on_file("check --format keep", table);
        assert!(matches!(run.code, Some(0..=2)) && !run.err.contains("panicked"), "{at}: {run:?}");
    }
}

#[test]
fn typed_values_are_printed_as_they_always_were() {
    let kept = on_file("check --only unique", fixture("typed")).out;
    let starts = [
        "when,price,meta,level,counts,puzzle,solution",
        r#"2024-02-29 12:30:15.250000 +00:00,-0.05,"{name: ""a"", tags: [""x"", null]}",easy,"{""a"" -> 1}","[0, 0, 0, 4,"#,
        r#",12.00,,hard,{},"[0, 0, 8,"#,
        r#"2024-02-29 12:30:15.250000 +00:00,,"{name: null, tags: []}",easy,,"[0,"#,
    ];
    assert_eq!(kept.lines().count(), 4);
    kept.lines().zip(starts).for_each(|(line, start)| assert!(line.starts_with(start), "{line}"));
}

#[test]
fn source_columns_keep_their_types_and_values() {
    let folder = Folder::new().with("in", fixture("typed"));
    let source = load(&folder, "in");
    let kept = written(&folder, "solve --format keep in");
    assert_eq!(kept.columns()[..7], *source.columns());
    assert_eq!(texts(&kept, "solution_2"), SOLUTIONS);
    assert_eq!(written(&folder, "dedupe in in"), source);
    assert_eq!(written(&folder, "check --only multiple in").schema(), source.schema());

    let shuffled = written(&folder, "shuffle --seed 1 in");
    assert_eq!(
        (shuffled.schema(), &shuffled.columns()[..5]),
        (source.schema(), &source.columns()[..5])
    );
    folder.write("text", folder.run("shuffle --seed 1 in").out);
    let solved = folder.run("solve --format pair text").out;
    folder.run("solve --format pair out.parquet").gives(0, &solved);
    folder.run("verify out.parquet").gives(0, &"correct\n".repeat(3));

    folder.write("other", fixture("snappy"));
    folder.run("check --only unique in other -o both.parquet").gives(2, "").says("columns differ");
}

#[test]
fn a_column_for_each_cell_is_shuffled_in_place() {
    let (names, zeros) = (
        (0..81).map(|cell| format!("c{cell}")).collect::<Vec<_>>(),
        PUZZLES.map(|it| it.replace('.', "0")),
    );
    let column =
        |cell: usize| (names[cell].as_str(), zeros.iter().map(|it| &it[cell..=cell]).collect());
    let folder = Folder::new().with("in", strings(&(0..81).map(column).collect::<Vec<_>>(), 9));
    written(&folder, "shuffle --seed 1 in");
    let expected = folder.pipe("solve", folder.pipe("shuffle --seed 1", lines(&PUZZLES)).out).out;
    folder.run("solve out.parquet").gives(0, &expected);
}

#[test]
fn results_have_the_columns_of_csv_with_types() {
    let folder = Folder::new()
        .with("in", lines(&["Samples", PUZZLES[0], &".".repeat(81), "11"]))
        .with("none", "");
    let solved = written(&folder, "solve in");
    assert_eq!(describe(&solved), "line:Int64 puzzle:Utf8 status:Utf8 answer:Utf8 guesses:Int64");
    assert_eq!(texts(&solved, "answer")[0], SOLUTIONS[0]);
    assert_eq!(describe(&written(&folder, "solve none")), describe(&solved));
    let counted = written(&folder, "count --limit 5 in");
    assert!(counted["answer"].as_primitive::<Int64Type>().iter().eq([Some(1), Some(5), None]));
    assert_eq!(texts(&counted, "status"), ["counted", "counted", "malformed"]);
    let (rated, line) = (written(&folder, "rate in"), folder.run("rate in").out);
    let score = rated["score"].as_primitive::<Float64Type>().value(0);
    assert!(line.starts_with(&format!("{score:.1} {}", texts(&rated, "level")[0])));

    let generated = written(&folder, "generate -n 3 --seed 1");
    assert_eq!(lines(&texts(&generated, "puzzle")), folder.run("generate -n 3 --seed 1").out);
    folder.run("verify out.parquet").gives(0, &"correct\n".repeat(3));
    assert_eq!(
        describe(&written(&folder, "generate --seed 1 --level easy")),
        "puzzle:Utf8 solution:Utf8 clues:Int64 score:Float64 level:Utf8 technique:Utf8"
    );
}

#[test]
fn the_fields_of_a_text_file_become_columns() {
    let [first, second, _] = PUZZLES;
    let folder = Folder::new()
        .with("csv", format!("id,puzzle,note\n007,{first},\"a \"\"b\"\",\nc\"\n8,{second}\n"))
        .with("json", format!("{{\"n\":1,\"puzzle\":\"{first}\"}}\n{{\"n\":2.5,\"ok\":true,\"puzzle\":\"{second}\"}}\n"))
        .with("lines", format!("{first} 9.1 hard\n{second}\n"));
    let table = written(&folder, "count --format keep csv");
    assert_eq!(
        describe(&table),
        "id:Utf8 puzzle:Utf8 note:Utf8 count:Int64 status:Utf8 at_limit:Boolean"
    );
    assert_eq!(
        [texts(&table, "id"), texts(&table, "note")],
        [["007", "8"], ["a \"b\",\nc", "<null>"]]
    );
    assert_eq!(describe(&written(&folder, "dedupe json")), "n:Float64 puzzle:Utf8 ok:Boolean");
    let table = written(&folder, "dedupe lines");
    assert_eq!(
        [texts(&table, "puzzle"), texts(&table, "rest")],
        [[first, second], ["9.1 hard", "<null>"]]
    );
}
