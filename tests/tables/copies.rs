//! What is copied from a table keeps its values, and what is added to it has a type.

use arrow_array::cast::AsArray;
use arrow_array::types::{DurationMicrosecondType, Int8Type, Int64Type};
use arrow_schema::DataType;
use serde_json::{Value, json};

use super::parquet::{describe, fixture, strings, texts, written};
use crate::common::{Folder, PUZZLES, SOLUTIONS, lines, on_file};

/// A folder that holds `data/`, with these files in it.
fn dataset(files: &[(&str, Vec<u8>)]) -> Folder {
    let folder = Folder::new();
    for (name, content) in files {
        let path = folder.path("data").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

#[test]
fn an_ordered_category_keeps_its_order_and_its_unused_values() {
    let copy = written(&Folder::new().with("in", fixture("pandas")), "check --format keep in");
    assert_eq!(copy.schema().field_with_name("level").unwrap().dict_is_ordered(), Some(true));
    let level = copy["level"].as_dictionary::<Int8Type>();
    assert_eq!(level.keys().values()[..], [2, 0, 2]);
}

#[test]
fn a_pandas_index_survives_dropped_rows() {
    let copy = written(&Folder::new().with("in", fixture("pandas")), "dedupe in");
    assert_eq!(copy["id"].as_primitive::<Int64Type>().values()[..], [100, 102]);
    let pandas: Value = copy.schema().metadata().get("pandas").unwrap().parse().unwrap();
    assert_eq!(pandas["index_columns"], json!(["id"]));
}

#[test]
fn the_columns_in_the_names_of_folders_are_kept() {
    let part = |puzzle| strings(&[("puzzle", vec![puzzle])], 9);
    let folder = dataset(&[
        ("split=test/0.parquet", part(PUZZLES[0])),
        ("split=to%20train/0.parquet", part(PUZZLES[1])),
    ]);
    let expected = format!("puzzle,split\n{},test\n{},to train\n", PUZZLES[0], PUZZLES[1]);
    folder.run("dedupe data").gives(0, &expected);
    written(&folder, "dedupe data");
    folder.run("dedupe out.parquet").gives(0, &expected);
}

#[test]
fn parts_whose_types_differ_harmlessly_are_joined() {
    let parts = [("a.parquet", fixture("seconds")), ("b.parquet", fixture("microseconds"))];
    let copy = written(&dataset(&parts), "check --format keep data");
    let took = copy["took"].as_primitive::<DurationMicrosecondType>();
    assert_eq!(took.values()[..], [90_000_000; 2]);
    assert_eq!(texts(&copy, "note"), ["a", "<null>"]);
}

#[test]
fn a_large_integer_beside_a_float_keeps_its_digits() {
    let row = |id, puzzle| json!({"id": id, "puzzle": puzzle}).to_string();
    let rows = [row(json!(9_007_199_254_740_993u64), PUZZLES[0]), row(json!(1.5), PUZZLES[1])];
    let copy = written(&Folder::new().with("in", rows.join("\n")), "check --format keep in");
    assert_eq!(texts(&copy, "id"), ["9007199254740993", "1.5"]);
}

#[test]
fn numbers_and_times_print_as_they_usually_do() {
    for (name, printed) in [("numbers", ",-12.5,2024-01-02 00:00:00"), ("spark", ",9999-12-31 ")] {
        let kept = on_file("check --format keep", fixture(name)).out;
        assert!(kept.contains(printed), "{kept}");
    }
}

#[test]
fn what_is_added_is_typed_and_null_where_there_is_no_answer() {
    let clashing = format!("11{}", ".".repeat(79));
    let folder =
        Folder::new().with("in", strings(&[("puzzle", vec![PUZZLES[0], &clashing])], 9)).with(
            "json",
            format!("{}\n{}\n", json!({"puzzle": PUZZLES[0]}), json!({"puzzle": clashing})),
        );
    let solved = written(&folder, "solve --format keep in");
    assert_eq!(texts(&solved, "solution"), [SOLUTIONS[0], "<null>"]);
    assert_eq!(texts(&solved, "status"), ["solved", "invalid"]);
    let rated = written(&folder, "rate --format keep in");
    assert_eq!(rated["score"].data_type(), &DataType::Float64, "{}", describe(&rated));
    assert_eq!([rated["level"].is_null(0), rated["level"].is_null(1)], [false, true]);
    let kept = folder.run("solve --format keep json").out;
    let last: Value = kept.lines().last().unwrap().parse().unwrap();
    assert_eq!(last, json!({"puzzle": clashing, "solution": null, "status": "invalid"}));
}

#[test]
fn a_count_that_reached_its_limit_is_marked() {
    let folder = Folder::new().with("in", ".".repeat(16));
    for format in ["", "--format keep"] {
        for (limit, is_reached) in [(288, true), (289, false)] {
            let counted = written(&folder, &format!("count --limit {limit} {format} in"));
            assert_eq!(counted["at_limit"].as_boolean().value(0), is_reached);
        }
    }
}

#[test]
fn too_many_keys_or_columns_are_refused() {
    let row = |key| json!({format!("k{key}"): 1, "puzzle": PUZZLES[0]}).to_string() + "\n";
    let folder = Folder::new()
        .with("json", (0..20_000).map(row).collect::<String>())
        .with("csv", format!("puzzle{}\n{}{}\n", ",x".repeat(5000), PUZZLES[0], ",y".repeat(5000)));
    for name in ["json", "csv"] {
        folder.run(&format!("solve --format keep {name} -o out.parquet")).gives(2, "").says("2000");
    }
}

#[test]
fn the_bytes_of_an_encoded_output_do_not_depend_on_the_threads() {
    let folder = Folder::new().with("in", lines(&SOLUTIONS).repeat(25_000));
    for name in ["out.parquet", "out.gz", "out.zst"] {
        let [one, two, five] = [1, 2, 5].map(|threads| {
            folder.run(&format!("solve in -j{threads} -o {name}")).gives(0, "");
            std::fs::read(folder.path(name)).unwrap()
        });
        assert!(one == two && one == five, "{name}");
        assert!(folder.run(&format!("solve {name}")).out == folder.read("in"), "{name}");
    }
}
