//! One input: a file, standard input or an argument.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::folder::{self, LeftOut};
use super::printable_path;
use super::text::is_puzzle;

/// Where some text comes from.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    Stdin,
    File(PathBuf),
    Memory { name: String, text: Arc<[u8]> },
}

impl Input {
    /// Each is `-`, a file or a folder that exists, or else a puzzle.
    /// It also gives the files of folders that hold no data.
    pub fn list(arguments: &[OsString]) -> anyhow::Result<(Vec<Input>, LeftOut)> {
        let mut inputs = Vec::new();
        let mut left_out = LeftOut::default();
        for argument in arguments {
            let (text, path) = (argument.as_encoded_bytes(), Path::new(argument));
            let input = Input::from_path(path.into());
            // Windows takes any run of dots for the current folder, but this is an empty grid.
            let is_dots = text.len() > 2 && text.iter().all(|&byte| byte == b'.');
            let found = if is_dots { Err(io::ErrorKind::NotFound.into()) } else { path.metadata() };
            match found {
                _ if matches!(input, Input::Stdin) => inputs.push(input),
                Ok(found) if found.is_dir() => {
                    let (files, others) = folder::files(path).context(input.name())?;
                    left_out.add(others);
                    inputs.extend(files.into_iter().map(Input::File));
                }
                Ok(_) => inputs.push(input),
                Err(_) if is_puzzle(text) => {
                    inputs.push(Input::Memory { name: "argument".into(), text: text.into() });
                }
                Err(error) => return Err(error).context(input.name()),
            }
        }
        Ok((inputs, left_out))
    }

    /// `-`, or else a file.
    pub fn from_path(path: PathBuf) -> Input {
        if path == *"-" { Input::Stdin } else { Input::File(path) }
    }

    /// A name that is safe to print.
    pub fn name(&self) -> String {
        match self {
            Input::Stdin => "stdin".into(),
            Input::File(path) => printable_path(path),
            Input::Memory { name, .. } => name.clone(),
        }
    }

    /// A path by which the input can be told from the output.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Input::Stdin => Some(Path::new("/dev/stdin")),
            Input::File(path) => Some(path),
            Input::Memory { .. } => None,
        }
    }

    /// The size in bytes, unless this is a pipe.
    pub(super) fn size(&self) -> Option<u64> {
        match self {
            Input::Stdin => Some(redirected_stdin()?.metadata().ok()?.len()),
            Input::File(path) => path.metadata().ok().filter(|m| m.is_file()).map(|m| m.len()),
            Input::Memory { text, .. } => Some(text.len() as u64),
        }
    }
}

/// Standard input, if it is a file that nobody has begun to read.
pub(super) fn redirected_stdin() -> Option<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let file = File::from(handle.ok()?);
    (file.metadata().ok()?.is_file() && (&file).stream_position().ok()? == 0).then_some(file)
}
