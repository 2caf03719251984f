//! A folder of part files, as Spark, Dask and Hugging Face write them.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::printable_path;

/// The files in a folder and below it, with `part.2` before `part.10`. Names that start with `_` or
/// `.` hold no data.
pub(super) fn files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    collect(folder, &mut files)?;
    ensure!(!files.is_empty(), "this directory has no files to read");
    if let Some(file) = files.iter().find(|it| it.extension().is_some_and(|it| it == "partial")) {
        let name = printable_path(file);
        bail!("{name} is an unfinished output; finish its run, or remove it");
    }
    Ok(files)
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut names =
        folder.read_dir()?.map(|it| Ok(it?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !matches!(name.as_encoded_bytes(), [b'_' | b'.', ..]));
    names.sort_by(|a, b| alphanumeric_sort::compare_os_str(a, b));
    for path in names.iter().map(|name| folder.join(name)) {
        if path.metadata()?.is_dir() { collect(&path, files)? } else { files.push(path) }
    }
    Ok(())
}
