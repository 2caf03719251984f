//! What is asked of a puzzle, a file for each question. Jobs know nothing of files or formats.

#[cfg(feature = "cli")]
pub(crate) mod cross_check;
pub(crate) mod generate;
pub(crate) mod minimize;
pub(crate) mod rate;
pub(crate) mod solve;
#[cfg(feature = "cli")]
pub(crate) mod status;
pub(crate) mod verdict;
#[cfg(feature = "cli")]
pub(crate) mod verify;
