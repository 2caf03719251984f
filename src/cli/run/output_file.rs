//! Where results go: standard output, or a file that gets its name only when it is complete.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use same_file::Handle;

use super::output_path::{
    STDOUT, is_direct, is_stdout, link_target, name, note_path, partial_path, refuse_inputs,
};

pub(crate) struct Output {
    file: Arc<File>,
    /// For messages.
    name: String,
    /// FILE.partial and FILE, unless the output is written directly or is complete.
    paths: Option<(PathBuf, PathBuf)>,
    /// Whether FILE.partial was there before this run.
    pub(super) is_inherited: bool,
}

impl Output {
    pub fn create(path: &Path, inputs: &[&Path]) -> anyhow::Result<Output> {
        let output = Output::open(path, inputs)?;
        output.empty()?;
        Ok(output)
    }

    /// As `create`, but whatever an earlier run left in FILE.partial is still there.
    pub(super) fn open(path: &Path, inputs: &[&Path]) -> anyhow::Result<Output> {
        let shown = if path == STDOUT { "standard output".into() } else { name(path) };
        // This covers standard output too: appending to an input would feed it without end.
        refuse_inputs(path, inputs).context(shown.clone())?;
        if is_direct(path) {
            let file =
                if is_stdout(path) { stdout() } else { File::options().append(true).open(path) };
            let file = file.context(shown.clone())?.into();
            return Ok(Output { file, name: shown, paths: None, is_inherited: false });
        }
        // A link stays a link, and its target gets the results.
        let path = link_target(path);
        let permissions = replaceable(&path).context(shown.clone())?;
        let partial = partial_path(&path);
        let is_inherited = partial.exists();
        let file = open_own(&partial).and_then(|it| lock(it, &partial)).context(name(&partial))?;
        // Some file systems have no permissions to copy.
        permissions.map(|it| file.set_permissions(it));
        Ok(Output { file: file.into(), name: shown, paths: Some((partial, path)), is_inherited })
    }

    /// Discards what an earlier run left.
    pub(super) fn empty(&self) -> anyhow::Result<()> {
        let Some(partial) = self.partial().filter(|_| self.is_inherited) else { return Ok(()) };
        self.file.set_len(0).with_context(|| name(partial))?;
        // Usually there is no note.
        let _ = fs::remove_file(note_path(partial));
        Ok(())
    }

    /// FILE.partial, if that is what is written.
    pub(super) fn partial(&self) -> Option<&Path> {
        self.paths.as_ref().map(|(partial, _)| partial.as_path())
    }

    /// The file itself. No copy of its descriptor is made, since Windows would lock that out, and
    /// closing it could swallow an error.
    pub fn handle(&self) -> Arc<File> {
        self.file.clone()
    }

    /// Writes text, with the output's name in any error.
    pub fn put(&mut self, text: &str) -> anyhow::Result<()> {
        self.file.write_all(text.as_bytes()).with_context(|| self.name.clone())
    }

    /// Gives the file its name, once all of it is known to be stored.
    pub fn complete(mut self) -> anyhow::Result<()> {
        let Some((partial, path)) = self.paths.take() else { return Ok(()) };
        store(&self.file).with_context(|| format!("cannot store {}", name(&partial)))?;
        fs::rename(&partial, &path).with_context(|| format!("cannot rename {}", name(&partial)))?;
        // The note goes last, since a partial file without one cannot be continued.
        let _ = fs::remove_file(note_path(&partial));
        Ok(())
    }

    /// Removes a partial file that has no results.
    pub(super) fn discard(self) {
        if let Some(partial) = self.partial() {
            let _ = fs::remove_file(partial);
        }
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
        let is_empty = || self.file.metadata().is_ok_and(|it| it.len() == 0);
        if let Some(partial) = self.partial().filter(|it| is_empty() && !note_path(it).exists()) {
            let _ = fs::remove_file(partial);
        }
    }
}

/// Syncs and closes a file. A network file system may report a full disk only in one of these steps.
fn store(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // Some file systems have no way to sync.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {}
        synced => synced?,
    }
    // Closing any descriptor reports such errors. This closes a copy, so that the lock is held until
    // the file is renamed.
    #[cfg(unix)]
    #[allow(unsafe_code)]
    {
        let copy = std::os::fd::IntoRawFd::into_raw_fd(file.try_clone()?);
        // SAFETY: Nothing else has this descriptor.
        if unsafe { libc::close(copy) } != 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

/// The permissions of an older file at `path`. Renaming would replace one that the user may not
/// write, so that is refused here.
fn replaceable(path: &Path) -> anyhow::Result<Option<fs::Permissions>> {
    let permissions = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => found?.permissions(),
    };
    ensure!(!permissions.readonly(), "this file is read-only; make it writable, or remove it");
    File::options().write(true).open(path)?;
    Ok(Some(permissions))
}

/// Opens or creates a file whose name the program chose. A link there would lead to a file that the
/// user never named. The handle is not for appending, since Windows cannot truncate or lock those.
pub(super) fn open_own(path: &Path) -> anyhow::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true);
    if let Ok(found) = path.symlink_metadata() {
        ensure!(found.is_file(), "this is a link or a special file; remove it");
        #[cfg(unix)]
        ensure!(
            std::os::unix::fs::MetadataExt::nlink(&found) == 1,
            "this is a link to another file; remove it"
        );
    }
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NOFOLLOW);
    Ok(options.open(path)?)
}

fn lock(file: File, path: &Path) -> anyhow::Result<File> {
    let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    // The run that held the lock may have renamed the file since it was opened.
    let is_there = Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?);
    ensure!(!is_taken && is_there, "another run is writing this file");
    Ok(file)
}

/// Standard output without the line buffer, which would split and copy every chunk.
fn stdout() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}
