//! Running and timing one command, with no shell.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};
use std::{env, fmt};

use wait_timeout::ChildExt;

use crate::bench::workload::Workload;
use crate::bench::{proceed, question};
use crate::engine::{Cancel, Question};
use crate::input::Alphabet;

const PLACEHOLDER: &str = "{}";
/// How often the limits are looked at. The end of a run is seen at once.
const PATIENCE: Duration = Duration::from_millis(100);

/// A run that failed, or whose answers are wrong.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Disqualified(pub String);

/// A solver's command line, in which `{}` stands for the input file.
#[derive(Clone, Debug)]
pub(crate) struct Rival {
    text: String,
    program: OsString,
    arguments: Vec<String>,
}

pub(super) struct Limits<'a> {
    pub time: Duration,
    /// In bytes, for stdout and stderr together.
    pub output: u64,
    pub cancel: &'a Cancel,
}

pub(super) struct Run {
    pub time: Duration,
    pub status: ExitStatus,
    pub output: Vec<u8>,
    errors: Vec<u8>,
}

impl Rival {
    /// The running program, doing a workload as a user would ask for it.
    pub(super) fn this_build(
        work: &Workload<'_>,
        question: Question,
        threads: usize,
    ) -> io::Result<Rival> {
        let (question, engine, shape) = (question::name(question), work.engine(), work.set.shape());
        let grids = format!("--box {shape} --alphabet {}", Alphabet::standard(shape.side()));
        let text = format!("ninefold {question} -q -j {threads} --engine {engine} {grids} {{}}");
        let mut rival: Rival = text.parse().map_err(io::Error::other)?;
        rival.program = env::current_exe()?.into();
        Ok(rival)
    }

    /// Runs the command on `input`, which goes to stdin if the command has no `{}`.
    ///
    /// Output goes to files, since a pipe would need a reader that competes for the processor.
    pub(super) fn run(&self, input: &Path, limits: &Limits<'_>) -> anyhow::Result<Run> {
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let named = self.arguments.iter().any(|word| word.contains(PLACEHOLDER));
        let path = input.to_string_lossy();
        let mut command = Command::new(&self.program);
        command
            .args(self.arguments.iter().map(|word| word.replace(PLACEHOLDER, &path)))
            .stdin(if named { Stdio::null() } else { File::open(input)?.into() })
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?);
        let start = Instant::now();
        let mut child =
            command.spawn().map_err(|error| Disqualified(format!("cannot start: {error}")))?;
        let status = wait(&mut child, start, [&output, &errors], limits);
        let time = start.elapsed();
        if status.is_err() {
            child.kill()?;
            child.wait()?;
        }
        Ok(Run { time, status: status?, output: contents(output)?, errors: contents(errors)? })
    }
}

fn wait(
    child: &mut Child,
    start: Instant,
    [output, errors]: [&File; 2],
    limits: &Limits<'_>,
) -> anyhow::Result<ExitStatus> {
    loop {
        if let Some(status) = child.wait_timeout(PATIENCE)? {
            return Ok(status);
        }
        proceed(limits.cancel)?;
        if start.elapsed() > limits.time {
            Err(Disqualified(format!("still running after {:?} (--timeout)", limits.time)))?;
        }
        if output.metadata()?.len() + errors.metadata()?.len() > limits.output {
            Err(Disqualified("far more output than the answers need".into()))?;
        }
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Run {
    /// How the run ended, with the start of its first message.
    pub fn complaint(&self) -> Disqualified {
        let errors = String::from_utf8_lossy(&self.errors);
        Disqualified(match errors.trim().lines().next() {
            Some(message) => format!("{}: {message:.100}", self.status),
            None => self.status.to_string(),
        })
    }
}

impl FromStr for Rival {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Rival, Self::Err> {
        let mut words = shlex::split(text).ok_or("a quote is not closed")?.into_iter();
        let program = words.next().ok_or("the command is empty")?.into();
        Ok(Rival { text: text.to_owned(), program, arguments: words.collect() })
    }
}

impl fmt::Display for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
