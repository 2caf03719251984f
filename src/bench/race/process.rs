//! Running one command within limits, with no shell.

use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::Context;
use tempfile::NamedTempFile;
use wait_timeout::ChildExt;

use super::launcher::{self, Ending, LaunchResult};
use crate::bench::workload::Workload;
use crate::bench::{proceed, question};
use crate::engine::{Cancel, Question};
use crate::input::Alphabet;
use crate::parallel::POLL;

const PLACEHOLDER: &str = "{}";
/// Only the first message is quoted, so no more of standard error than this is read.
const ERRORS_READ: u64 = 4096;

/// A solver's command line, in which `{}` stands for the input file.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    text: String,
    path: OsString,
    arguments: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot start: {0}")]
pub(super) struct CannotStart(String);

/// Marks an error as the subject's. This also drops its type, so that it is not mistaken for a
/// rival's [`CannotStart`], which would only leave that rival unranked.
pub(super) fn about_subject(error: anyhow::Error) -> anyhow::Error {
    anyhow::anyhow!("--subject: {error:#}")
}

pub(super) struct RunLimits<'a> {
    pub time: Duration,
    /// In bytes, for stdout and stderr together.
    pub output: u64,
    pub cancel: &'a Cancel,
}

pub(super) struct Execution {
    /// An error names the limit that the run broke.
    pub ending: Result<Ending, String>,
    pub output: Vec<u8>,
    errors: Vec<u8>,
}

impl Program {
    /// This ninefold binary, with arguments.
    pub(super) fn this_build(arguments: Vec<String>) -> io::Result<Program> {
        Ok(Program {
            text: "ninefold".into(),
            path: crate::invocation::program()?.into(),
            arguments,
        })
    }

    /// The command line with which this ninefold binary would answer a workload.
    pub(super) fn answering(
        work: &Workload<'_>,
        question: Question,
        threads: usize,
    ) -> io::Result<Program> {
        let (question, engine, shape) = (question::name(question), work.engine(), work.set.shape());
        let grids = format!("--box {shape} --alphabet {}", Alphabet::standard(shape.side()));
        let text = format!("{question} -q -j {threads} --engine {engine} {grids} {PLACEHOLDER}");
        Program::this_build(text.split(' ').map(String::from).collect())
    }

    /// The same command, run by a `tool` that takes it after its `options`.
    pub(super) fn under(&self, tool: &str, mut options: Vec<String>) -> Program {
        options.push(self.path.to_string_lossy().into_owned());
        options.extend_from_slice(&self.arguments);
        Program { text: self.text.clone(), path: tool.into(), arguments: options }
    }

    /// Runs the command on `input`, which goes to stdin if the command has no `{}`. An empty path
    /// gives it no input.
    ///
    /// Output goes to files, since a pipe would need a reader that competes for the processor.
    pub(super) fn run(&self, input: &Path, limits: &RunLimits<'_>) -> anyhow::Result<Execution> {
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let reply = NamedTempFile::new()?.into_temp_path();
        let is_named = self.arguments.iter().any(|word| word.contains(PLACEHOLDER));
        let path = input.to_string_lossy();
        let mut launcher = launcher::command(&self.path, (!is_named).then_some(input), &reply)?
            .args(self.arguments.iter().map(|word| word.replace(PLACEHOLDER, &path)))
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?)
            .spawn()?;
        // `wait_timeout` would close a pipe that the child still held, and so stop the launcher.
        let pipe = launcher.stdin.take();
        let start = Instant::now();
        let broken_limit = loop {
            let has_ended = launcher.wait_timeout(POLL)?.is_some();
            if output.metadata()?.len() + errors.metadata()?.len() > limits.output {
                break Some("far more output than the answers need".to_owned());
            } else if has_ended || limits.cancel.is_set() {
                break None;
            } else if start.elapsed() > limits.time {
                break Some(format!("still running after {:?} (--timeout)", limits.time));
            }
        };
        drop(pipe);
        let status = launcher.wait()?;
        proceed(limits.cancel)?;
        let reply: LaunchResult = serde_json::from_slice(&fs::read(reply)?)
            .with_context(|| format!("the process that launches solvers failed ({status})"))?;
        let ending = reply.map_err(CannotStart)?;
        Ok(Execution {
            ending: broken_limit.map_or(Ok(ending), Err),
            output: head(output, limits.output)?,
            errors: head(errors, ERRORS_READ)?,
        })
    }
}

fn head(mut file: File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
    file.rewind()?;
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Execution {
    /// How the run ended, with the start of its first message.
    pub fn complaint(&self) -> String {
        let errors = String::from_utf8_lossy(&self.errors);
        match (&self.ending, errors.trim().lines().next()) {
            (Err(limit), _) => limit.clone(),
            (Ok(ending), Some(message)) => format!("{}: {message:.100}", ending.status),
            (Ok(ending), None) => ending.status.clone(),
        }
    }
}

impl FromStr for Program {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Program, Self::Err> {
        let mut words = split(text, cfg!(windows)).ok_or("a quote is not closed")?.into_iter();
        let path = words.next().ok_or("the command is empty")?.into();
        Ok(Program { text: text.to_owned(), path, arguments: words.collect() })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Splits a command into words, with a shell's quoting. Where a backslash `is_separator` in paths,
/// it escapes nothing: NUL, which no argument can hold, stands in for it meanwhile.
fn split(command: &str, is_separator: bool) -> Option<Vec<String>> {
    let backslash = if is_separator { "\0" } else { "\\" };
    let words = shlex::split(&command.replace('\\', backslash))?;
    Some(words.iter().map(|word| word.replace(backslash, "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_backslash_is_part_of_a_path_on_windows_and_an_escape_elsewhere() {
        let command = r#".\new.exe "C:\O'Neil's files\" '\\host\share' {}"#;
        let words = [r".\new.exe", r"C:\O'Neil's files\", r"\\host\share", "{}"];
        assert_eq!(split(command, true).unwrap(), words);
        assert_eq!(split(r"./my\ solver '\n'", false).unwrap(), ["./my solver", r"\n"]);
    }
}
