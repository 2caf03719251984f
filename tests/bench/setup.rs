//! What the tests of `bench` share.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Folder, Run};

pub const HARD: &str = include_str!("../../src/bench/sets/hard.txt");
const UNSOLVABLE: &str = include_str!("../../src/bench/sets/unsolvable.txt");
const MULTIPLE: &str = include_str!("../../src/bench/sets/multiple.txt");
pub const QUICKLY: &str = "--runs 6 --min-time 0";

/// A folder with `hard.txt`, and `mixed.txt` whose three puzzles have 1, 0 and many solutions.
pub fn sets() -> Folder {
    let mixed = [HARD, UNSOLVABLE, MULTIPLE].map(|set| &set[..82]).concat();
    Folder::new().with("hard.txt", &HARD[..5 * 82]).with("mixed.txt", mixed)
}

impl Folder {
    /// Runs `ninefold bench`, with the program's own path in place of `SELF`.
    pub fn bench(&self, arguments: &str) -> Run {
        self.bench_command(arguments).output().unwrap().into()
    }

    pub fn bench_command(&self, arguments: &str) -> Command {
        let program = format!("\"{}\"", env!("CARGO_BIN_EXE_ninefold"));
        let arguments = shlex::split(arguments).unwrap();
        let arguments = arguments.iter().map(|argument| argument.replace("SELF", &program));
        let mut command = self.command("bench");
        command.args(arguments);
        command
    }

    pub fn json(&self, arguments: &str) -> Value {
        self.bench(&format!("{arguments} --format json")).exits(0).out.parse().unwrap()
    }

    /// Writes a script for `sh`, in which `$ninefold` is the program.
    #[cfg(unix)]
    pub fn script(self, name: &str, text: &str) -> Folder {
        let program = shlex::try_quote(env!("CARGO_BIN_EXE_ninefold")).unwrap();
        self.with(name, format!("ninefold={program}\n{text}\n"))
    }

    /// Writes `saved` to `base.json`, with other values at these JSON pointers.
    pub fn save_edited(&self, saved: &Value, edits: &[(&str, Value)]) {
        let mut saved = saved.clone();
        for (pointer, value) in edits {
            *saved.pointer_mut(pointer).unwrap() = value.clone();
        }
        self.write("base.json", saved.to_string());
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str, code: i32, message: &str) {
        self.bench(arguments).exits(code).says(message);
    }
}

pub fn column<'a>(rows: &'a Value, pointer: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| row.pointer(pointer).unwrap()).collect()
}

/// An estimate with no noise, as JSON.
pub fn exactly(value: f64) -> Value {
    json!({"median": value, "low": value, "high": value})
}

/// Edits that give the first saved timing this speed, on a machine of any speed.
pub fn speed(value: f64) -> Vec<(&'static str, Value)> {
    vec![
        ("/measurements/0/timings/0/puzzles_per_second", exactly(value)),
        ("/measurements/0/timings/0/puzzles_per_yardstick", exactly(value)),
    ]
}

/// Solves line by line, but runs `action` in place of any puzzle that matches the shell's `pattern`.
#[cfg(unix)]
pub fn solver_that(pattern: &str, action: &str) -> String {
    format!(
        "while read -r line; do case $line in
            {pattern}) {action} ;;
            *) echo $line | $ninefold solve -q || true ;;
        esac; done"
    )
}
