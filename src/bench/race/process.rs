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

use super::launcher::{self, Ending, Reply};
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

pub(super) struct Limits<'a> {
    pub time: Duration,
    /// In bytes, for stdout and stderr together.
    pub output: u64,
    pub cancel: &'a Cancel,
}

pub(super) struct Run {
    /// An error names the limit that the run broke.
    pub ending: Result<Ending, String>,
    pub output: Vec<u8>,
    errors: Vec<u8>,
}

impl Program {
    /// The command line with which this ninefold binary would answer a workload.
    pub(super) fn this_build(
        work: &Workload<'_>,
        question: Question,
        threads: usize,
    ) -> io::Result<Program> {
        let (question, engine, shape) = (question::name(question), work.engine(), work.set.shape());
        let grids = format!("--box {shape} --alphabet {}", Alphabet::standard(shape.side()));
        let text = format!("ninefold {question} -q -j {threads} --engine {engine} {grids} {{}}");
        let program: Program = text.parse().map_err(io::Error::other)?;
        Ok(Program { path: crate::invocation::program()?.into(), ..program })
    }

    /// Runs the command on `input`, which goes to stdin if the command has no `{}`.
    ///
    /// Output goes to files, since a pipe would need a reader that competes for the processor.
    pub(super) fn run(&self, input: &Path, limits: &Limits<'_>) -> anyhow::Result<Run> {
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let reply = NamedTempFile::new()?;
        let is_named = self.arguments.iter().any(|word| word.contains(PLACEHOLDER));
        let path = input.to_string_lossy();
        let mut launcher =
            launcher::command(&self.path, (!is_named).then_some(input), reply.path())?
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
        let reply: Reply = serde_json::from_slice(&fs::read(reply)?)
            .with_context(|| format!("the process that launches solvers failed ({status})"))?;
        let ending = reply.map_err(CannotStart)?;
        Ok(Run {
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

impl Run {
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
        let mut words = shlex::split(text).ok_or("a quote is not closed")?.into_iter();
        let path = words.next().ok_or("the command is empty")?.into();
        Ok(Program { text: text.to_owned(), path, arguments: words.collect() })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
