//! Counting a program's instructions with Valgrind's Cachegrind.

use std::fs;

use tempfile::TempDir;

use super::judge::Disqualified;
use super::process::{CannotStart, Program};
use crate::input::printable;

/// A program that works by itself could not be measured under Valgrind.
#[derive(Debug, thiserror::Error)]
#[error("cannot count instructions: {0}")]
pub(crate) struct CannotCount(String);

/// One run under Valgrind. Each of its processes leaves a log and a count in the folder.
pub(super) struct Cachegrind {
    program: Program,
    folder: TempDir,
}

impl Cachegrind {
    pub fn new(program: &Program) -> anyhow::Result<Cachegrind> {
        Ok(Cachegrind { program: program.clone(), folder: TempDir::new()? })
    }

    pub fn command(&self) -> Program {
        let folder = self.folder.path().to_string_lossy().replace('%', "%%");
        let options = [
            // The user's own options for Valgrind could change what is counted.
            "--command-line-only=yes",
            "--tool=cachegrind",
            "--cache-sim=no",
            "--trace-children=yes",
            "--vgdb=no",
            &format!("--log-file={folder}/%p.log"),
            &format!("--cachegrind-out-file={folder}/%p.count"),
        ];
        self.program.under("valgrind", options.map(String::from).into())
    }

    /// The instructions of all the processes, given how the `run` of the command ended.
    pub fn total(&self, run: anyhow::Result<()>) -> anyhow::Result<u64> {
        let program = printable(self.program.to_string().as_bytes());
        let cause = match run {
            Ok(()) => match self.read("count")?.lines().filter_map(summary).sum() {
                0 => format!("Valgrind left no count for `{program}`"),
                total => return Ok(total),
            },
            Err(error) if error.is::<CannotStart>() => {
                format!("valgrind: {error}; install your system's valgrind package")
            }
            Err(_) if self.read("log")?.contains("unhandled instruction") => format!(
                "`{program}` uses an instruction that Valgrind lacks, as it does all of AVX-512; \
                 build it for an older processor, such as x86-64-v3"
            ),
            Err(error) => {
                let reason = printable(error.downcast::<Disqualified>()?.reason.as_bytes());
                format!("`{program}` fails under Valgrind, though not by itself: {reason}")
            }
        };
        Err(CannotCount(format!("{cause}. Without --instructions, it can be timed")).into())
    }

    /// The text of all the files with this extension.
    fn read(&self, extension: &str) -> anyhow::Result<String> {
        let mut text = String::new();
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|it| it == extension) {
                text += &String::from_utf8_lossy(&fs::read(path)?);
            }
        }
        Ok(text)
    }
}

/// The total of a process, if this is the line of its count that has it.
fn summary(line: &str) -> Option<u64> {
    line.strip_prefix("summary:")?.split_whitespace().next()?.parse().ok()
}
