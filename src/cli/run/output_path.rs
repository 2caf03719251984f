//! The names that an output uses, and the files that it must not replace.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use same_file::is_same_file;

pub(crate) use crate::input::printable_path as name;

/// The name of standard output.
pub(crate) const STDOUT: &str = "-";

/// How many links are followed, as in Linux.
const MAX_LINKS: usize = 40;

/// Where the results stand until they are complete.
pub(super) fn partial_path(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// Where a run says what it is and how far it got.
pub(super) fn note_path(partial: &Path) -> PathBuf {
    partial.with_added_extension("json")
}

/// Whether `path` is written as it is, with no partial file: a device, a pipe or a descriptor.
pub(super) fn is_direct(path: &Path) -> bool {
    let names_descriptor = |link: PathBuf| {
        let folder = Path::new(".").join(&link).parent().and_then(|it| it.canonicalize().ok());
        folder.is_some_and(|it| {
            it.ends_with("fd") && (it.starts_with("/proc") || it.starts_with("/dev"))
        })
    };
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    is_stdout(path) || is_folder || is_special(path) || links(path).any(names_descriptor)
}

/// Whether `path` is any name for standard output, such as a link to it or the file that it goes to.
pub(super) fn is_stdout(path: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        // Opening a pipe to compare it would wait for its other end.
        let identity = |found: std::fs::Metadata| (found.dev(), found.ino());
        let stdout = same_file::Handle::stdout().and_then(|it| it.as_file().metadata());
        if let (Ok(file), Ok(stdout)) = (path.metadata(), stdout)
            && identity(file) == identity(stdout)
        {
            return true;
        }
    }
    path == STDOUT
}

/// The file that a link leads to, whether or not it exists yet.
pub(super) fn link_target(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

/// `path`, and each path that it leads to in turn.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.into()), follow).take(MAX_LINKS)
}

/// Fails if two outputs, each given with what it is called, would mix or replace one another.
pub(crate) fn refuse_overlap(outputs: &[(&str, &Path)]) -> anyhow::Result<()> {
    for (index, &(second, path)) in outputs.iter().enumerate() {
        let used = files_used(path);
        for &(first, other) in &outputs[..index] {
            let is_same = path == other || files_used(other).iter().any(|it| used.contains(it));
            ensure!(!is_same, "{first} and {second} cannot go to the same place");
        }
    }
    Ok(())
}

/// The regular files that writing to `path` may create or change.
fn files_used(path: &Path) -> Vec<PathBuf> {
    let file = resolve(path);
    let partial = partial_path(&file);
    match (is_special(&file), is_direct(path)) {
        (true, _) => vec![],
        (false, true) => vec![file],
        (false, false) => vec![file, note_path(&partial), partial],
    }
}

/// Fails if an output would replace one of the `inputs`, or lies in one that is a folder.
pub(super) fn refuse_inputs(output: &Path, inputs: &[&Path]) -> anyhow::Result<()> {
    let used = files_used(output);
    for folder in inputs.iter().filter(|input| input.is_dir()) {
        let whole = folder.canonicalize()?;
        ensure!(
            !used.iter().any(|file| file.starts_with(&whole)),
            "this is inside the input folder {}, where a later run would read it; write elsewhere",
            name(folder)
        );
    }
    // Opening a pipe to compare it would wait for its other end.
    for file in used.into_iter().filter(|file| file.is_file()) {
        let is_same =
            |input: &&Path| input.is_file() && is_same_file(input, &file).unwrap_or(false);
        ensure!(
            !inputs.iter().any(is_same),
            "{} is also an input; write to another file",
            name(&file)
        );
    }
    Ok(())
}

/// An output's absolute path without links, whether or not the file exists yet.
fn resolve(path: &Path) -> PathBuf {
    let path = Path::new(".").join(if path == STDOUT { Path::new("/dev/stdout") } else { path });
    let target = link_target(&path);
    let by_folder = || Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?));
    path.canonicalize().ok().or_else(by_folder).unwrap_or(path)
}

/// Whether something other than a regular file is there, such as a device or a pipe.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file())
}
