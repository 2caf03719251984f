//! Where results go: standard output, or a file that gets its name only when it is complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::format::printable;

pub(super) struct Output {
    file: File,
    /// FILE.partial and FILE, unless the output is written directly.
    names: Option<(PathBuf, PathBuf)>,
    /// The bytes that an earlier run wrote.
    pub inherited: u64,
}

impl Output {
    pub fn create(path: Option<&Path>, inputs: &[&Path]) -> anyhow::Result<Output> {
        Output::open(path, inputs, |_| Ok(0))
    }

    /// As `create`, but `keep` says how many bytes of FILE.partial, if any, to continue.
    pub fn open(
        path: Option<&Path>,
        inputs: &[&Path],
        keep: impl Fn(&Path) -> anyhow::Result<u64>,
    ) -> anyhow::Result<Output> {
        let direct = |file| Output { file, names: None, inherited: 0 };
        let Some(path) = path.filter(|&path| path != "-") else {
            // Appending to an input would feed the results back in without end.
            refuse_inputs(Path::new("/dev/stdout"), inputs).context("standard output")?;
            return Ok(direct(stdout()?));
        };
        refuse_inputs(path, inputs).with_context(|| name(path))?;
        let is_alias =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|it| path.starts_with(it));
        if is_alias || path.metadata().is_ok_and(|found| !found.is_file()) {
            return File::options().append(true).open(path).map(direct).with_context(|| name(path));
        }
        // A link stays a link, and its target gets the results.
        let target = path.canonicalize().ok().filter(|_| path.is_symlink());
        let path = target.unwrap_or(path.into());
        let partial = path.with_added_extension("partial");
        let (file, inherited) =
            open_partial(&partial, &path, inputs, keep).with_context(|| name(&partial))?;
        Ok(Output { file, names: Some((partial, path)), inherited })
    }

    /// FILE.partial, if that is what is written.
    pub fn partial(&self) -> Option<&Path> {
        self.names.as_ref().map(|(partial, _)| partial.as_path())
    }

    pub fn complete(self) -> anyhow::Result<()> {
        let Some((partial, path)) = self.names else { return Ok(()) };
        fs::rename(&partial, &path).with_context(|| format!("cannot rename {}", name(&partial)))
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
pub(super) fn note_path(partial: &Path) -> PathBuf {
    partial.with_added_extension("json")
}

pub(super) fn refuse_inputs(output: &Path, inputs: &[&Path]) -> anyhow::Result<()> {
    let output = identity(output);
    let is_input = output.is_some() && inputs.iter().any(|input| identity(input) == output);
    ensure!(!is_input, "this is also an input; write to another file");
    Ok(())
}

pub(super) fn name(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// What is the same for all names of one regular file.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().filter(|found| found.is_file()).map(|found| (found.dev(), found.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().filter(|path| path.is_file())
}

/// Standard output without the line buffer, which would split and copy every chunk.
fn stdout() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}
