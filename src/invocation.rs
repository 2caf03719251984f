//! How the command was started: as a program of its own, or by a script of the Python package.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, io};

/// The script's absolute path and its arguments. The process's own would name the interpreter.
pub(crate) static SCRIPT: OnceLock<Vec<OsString>> = OnceLock::new();

/// The command's name and its arguments. On Windows, whose shells leave wildcards to the program,
/// those are expanded. Use this in place of `env::args_os`.
pub(crate) fn arguments() -> Vec<OsString> {
    let Some(script) = SCRIPT.get() else { return wild::args_os().collect() };
    let before_arguments = env::args_os().len() + 1 - script.len();
    script.iter().take(1).cloned().chain(wild::args_os().skip(before_arguments)).collect()
}

/// The program that starts the command again. Use this in place of `env::current_exe`.
pub(crate) fn program() -> io::Result<PathBuf> {
    SCRIPT.get().map_or_else(env::current_exe, |words| Ok(words[0].clone().into()))
}
