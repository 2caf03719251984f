//! Which files of a folder or an archive hold data.

use std::io;
use std::path::{Path, PathBuf};

use super::printable_path;

/// The first word of a documentation file's name, as in `LICENSE-MIT` or `readme.txt`.
const DOCUMENT_NAMES: &str = "readme license licence licenses unlicense copying copyright notice \
    changelog changes authors contributors contributing credits citation";
const DOCUMENT_EXTENSIONS: &str = "md markdown rst adoc pdf html htm rtf cff bib";
/// With these, even `changes.csv` is data.
const DATA_EXTENSIONS: &str = "csv tsv json jsonl xml parquet npy gz zst";
/// Hugging Face, Kaggle and Frictionless describe a data set in these.
const DESCRIPTIONS: &str =
    "dataset_info.json dataset_infos.json dataset-metadata.json datapackage.json";

/// The folders in which a table logs which of its files still count, and the table's format.
const LOGS: [(&str, &str); 2] = [("_delta_log", "Delta"), (".hoodie", "Hudi")];

/// The files that hold no data, apart from those that a system hides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LeftOut {
    pub files: u64,
    /// Safe to print.
    pub first: Option<String>,
}

impl LeftOut {
    pub fn add(&mut self, later: LeftOut) {
        self.files += later.files;
        self.first = self.first.take().or(later.first);
    }

    /// Whether the file at `path` holds data, judged by the part of the path that lies `within` its
    /// folder or archive. Otherwise it is counted.
    pub(super) fn admit(&mut self, path: &Path, within: &str) -> io::Result<bool> {
        let parts = || within.split(['/', '\\']);
        if let Some((_, format)) = LOGS.iter().find(|(log, _)| parts().any(|part| part == *log)) {
            return Err(io::Error::other(format!(
                "this is a {format} table, whose files may hold rows that it has deleted; first \
                 export it as plain Parquet"
            )));
        }
        if parts().any(is_hidden) {
            return Ok(false);
        }
        let name = parts().next_back().unwrap_or_default().to_ascii_lowercase();
        if parts().any(|part| part.starts_with('_')) || is_documentation(&name) {
            self.add(LeftOut { files: 1, first: Some(printable_path(path)) });
            return Ok(false);
        }
        if name.ends_with(".partial") {
            let name = printable_path(path);
            let message = format!("{name} is an unfinished output; finish its run, or remove it");
            return Err(io::Error::other(message));
        }
        Ok(true)
    }

    /// The error for a folder or an archive in which no file was admitted.
    pub(super) fn no_data(&self) -> io::Error {
        io::Error::other(match &self.first {
            Some(name) => format!("there are no files to read: {name} is left out by its name"),
            None => "there are no files to read".into(),
        })
    }
}

fn is_hidden(name: &str) -> bool {
    name == "__MACOSX" || name.starts_with('.') && !matches!(name, "." | "..")
}

fn is_documentation(name: &str) -> bool {
    let is_among = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let first_word = name.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    is_among(DESCRIPTIONS, name)
        || is_among(DOCUMENT_EXTENSIONS, extension)
        || is_among(DOCUMENT_NAMES, first_word) && !is_among(DATA_EXTENSIONS, extension)
}

/// The data files in a folder and below it, with `part.2` before `part.10`.
pub(super) fn files(folder: &Path) -> io::Result<(Vec<PathBuf>, LeftOut)> {
    let mut files = Vec::new();
    let mut left_out = LeftOut::default();
    collect(folder, &mut files, &mut left_out)?;
    if files.is_empty() { Err(left_out.no_data()) } else { Ok((files, left_out)) }
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>, left_out: &mut LeftOut) -> io::Result<()> {
    let mut names =
        folder.read_dir()?.map(|it| Ok(it?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.sort_by(|a, b| alphanumeric_sort::compare_os_str(a, b));
    for name in names {
        let path = folder.join(&name);
        // A folder is judged as one inside an archive is, whose name ends in a slash.
        let is_folder = path.is_dir();
        let name = name.to_string_lossy() + if is_folder { "/" } else { "" };
        if !left_out.admit(&path, &name)? {
            continue;
        }
        if is_folder { collect(&path, files, left_out)? } else { files.push(path) }
    }
    Ok(())
}
