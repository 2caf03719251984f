//! Exit codes.

use std::io::{self, ErrorKind};

use serde::{Deserialize, Serialize};

use crate::ops::Verdict;
use crate::ops::generate::Unmet;

/// How a run ended. The highest that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Exit {
    #[default]
    Passed = 0,
    Failed = 1,
    Error = 2,
    Disagreed = 3,
    /// A gate of `bench` could not be judged, and none failed.
    NotJudged = 4,
    HungUp = 129,
    Interrupted = 130,
    Terminated = 143,
}

impl Exit {
    /// The lowest exit code of a run that has a record with this verdict.
    pub fn of(verdict: Verdict) -> Exit {
        match verdict {
            Verdict::Malformed => Exit::Error,
            _ if verdict.passed() => Exit::Passed,
            _ => Exit::Failed,
        }
    }

    /// The lowest exit code of a run that this error stopped.
    pub fn of_error(error: &anyhow::Error) -> Exit {
        if error.is::<Unmet>() { Exit::Failed } else { Exit::Error }
    }
}

/// Whether the error is only that the output's reader has gone, as `head` does. That is no failure.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
