//! Where results go: standard output, or a file that gets its name only when it is complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use same_file::is_same_file;

use crate::input::printable;

/// The name of standard output.
pub(crate) const STDOUT: &str = "-";

pub(crate) struct Output {
    file: File,
    /// For messages.
    name: String,
    /// FILE.partial and FILE, unless the output is written directly or is complete.
    paths: Option<(PathBuf, PathBuf)>,
    /// The bytes that an earlier run wrote.
    pub inherited: u64,
}

impl Output {
    pub fn create(path: &Path, inputs: &[&Path]) -> anyhow::Result<Output> {
        Output::open(path, inputs, |_| Ok(0))
    }

    /// As `create`, but `keep` says how many bytes of FILE.partial, if any, to continue.
    pub fn open(
        path: &Path,
        inputs: &[&Path],
        keep: impl Fn(&Path) -> anyhow::Result<u64>,
    ) -> anyhow::Result<Output> {
        let shown = if path == STDOUT { "standard output".into() } else { name(path) };
        // This covers standard output too: appending to an input would feed it without end.
        refuse_inputs(&resolve(path), inputs).context(shown.clone())?;
        let direct = |file| Output { file, name: shown.clone(), paths: None, inherited: 0 };
        if path == STDOUT {
            return Ok(direct(stdout()?));
        }
        let is_alias =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|it| path.starts_with(it));
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if is_alias || is_folder || is_special(path) {
            return File::options().append(true).open(path).map(direct).context(shown.clone());
        }
        // A link stays a link, and its target gets the results.
        let path = if path.is_symlink() { resolve(path) } else { path.into() };
        let partial = path.with_added_extension("partial");
        let (file, inherited) =
            open_partial(&partial, &path, inputs, keep).with_context(|| name(&partial))?;
        Ok(Output { file, name: shown, paths: Some((partial, path)), inherited })
    }

    /// FILE.partial, if that is what is written.
    pub fn partial(&self) -> Option<&Path> {
        self.paths.as_ref().map(|(partial, _)| partial.as_path())
    }

    /// Writes text, with the output's name in any error.
    pub fn put(&mut self, text: &str) -> anyhow::Result<()> {
        self.file.write_all(text.as_bytes()).with_context(|| self.name.clone())
    }

    pub fn complete(mut self) -> anyhow::Result<()> {
        let Some((partial, path)) = self.paths.take() else { return Ok(()) };
        fs::rename(&partial, &path).with_context(|| format!("cannot rename {}", name(&partial)))
    }

    pub fn complete_with(mut self, text: &str) -> anyhow::Result<()> {
        self.put(text)?;
        self.complete()
    }
}

/// A run that got nowhere leaves nothing. A filter may have got far with no output, but then it has
/// left a note.
impl Drop for Output {
    fn drop(&mut self) {
        let is_empty = || self.file.metadata().is_ok_and(|it| it.is_file() && it.len() == 0);
        if let Some(partial) = self.partial().filter(|it| is_empty() && !note_path(it).exists()) {
            let _ = fs::remove_file(partial);
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn open_partial(
    partial: &Path,
    path: &Path,
    inputs: &[&Path],
    keep: impl Fn(&Path) -> anyhow::Result<u64>,
) -> anyhow::Result<(File, u64)> {
    refuse_inputs(partial, inputs)?;
    let existed = partial.exists();
    if !existed {
        keep(partial)?;
    }
    let file = File::options().append(true).create(true).open(partial)?;
    let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    ensure!(!is_taken, "another run is writing this file");
    let inherited = if existed { keep(partial)? } else { 0 };
    if file.metadata()?.is_file() {
        file.set_len(inherited)?;
    }
    // The note is about to go out of date. Usually there is none.
    let _ = fs::remove_file(note_path(partial));
    if let Ok(older) = path.metadata() {
        // Some file systems have no permissions to copy.
        let _ = file.set_permissions(older.permissions());
    }
    Ok((file, inherited))
}

/// Where a run that stops early may say how far it got.
pub(crate) fn note_path(partial: &Path) -> PathBuf {
    partial.with_added_extension("json")
}

/// Fails if two outputs, each given with what it is called, would mix or replace one another.
pub(crate) fn refuse_overlap(outputs: &[(&str, &Path)]) -> anyhow::Result<()> {
    for (index, &(second, path)) in outputs.iter().enumerate() {
        let place = resolve(path);
        for &(first, other) in &outputs[..index] {
            let is_same = path == other || !is_special(&place) && place == resolve(other);
            ensure!(!is_same, "{first} and {second} cannot go to the same place");
        }
    }
    Ok(())
}

/// An output's path without links, whether or not the file exists yet.
fn resolve(path: &Path) -> PathBuf {
    let path = Path::new(".").join(if path == STDOUT { Path::new("/dev/stdout") } else { path });
    let by_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(by_folder).unwrap_or(path.clone())
}

/// Whether something other than a regular file is there, such as a device or a pipe.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file())
}

fn refuse_inputs(output: &Path, inputs: &[&Path]) -> anyhow::Result<()> {
    // Opening a pipe to compare it would wait for its other end.
    let is_same = |input: &&Path| input.is_file() && is_same_file(input, output).unwrap_or(false);
    let is_input = output.is_file() && inputs.iter().any(is_same);
    ensure!(!is_input, "this is also an input; write to another file");
    Ok(())
}

pub(crate) fn name(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// Standard output without the line buffer, which would split and copy every chunk.
fn stdout() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}
