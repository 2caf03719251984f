//! The files in a zip archive.

use std::io::{self, Read};

use self_cell::{MutBorrow, self_cell};
use zip::ZipArchive;
use zip::read::ZipFile;

use super::decode::{Bytes, blaming};
use super::kind::{Kind, not_read};
use crate::input::printable;
use crate::input::shared_file::SharedFile;

/// Other formats that are zip archives: how one of their members' names ends, what they are, and a
/// way out.
#[rustfmt::skip]
const FOREIGN: [(&str, &str, &str); 3] = [
    ("[Content_Types].xml", "an Excel workbook or another Office file", "soffice --convert-to csv FILE"),
    ("META-INF/manifest.xml", "an OpenDocument file", "soffice --convert-to csv FILE"),
    ("/data.pkl", "a PyTorch file", "python -c \"import numpy, torch; numpy.save('out.npy', torch.load('FILE'))\""),
];

pub(crate) struct Member {
    /// Safe to print.
    pub name: String,
    archive: ZipArchive<SharedFile>,
    index: usize,
}

/// The files in order, less what an operating system has added.
pub(super) fn members(file: SharedFile) -> io::Result<Vec<Member>> {
    let damaged = |error| io::Error::other(format!("the zip data is cut off or damaged: {error}"));
    let archive = ZipArchive::new(file).map_err(damaged)?;
    let is_data = |name: &str| {
        let is_hidden = |part: &str| part == "__MACOSX" || part.starts_with('.') && part.len() > 2;
        !name.ends_with(['/', '\\']) && !name.split('/').any(is_hidden)
    };
    let mut members = Vec::new();
    for (index, name) in archive.file_names().enumerate() {
        let name = name.map_err(damaged)?;
        if let Some(&(_, format, command)) = FOREIGN.iter().find(|it| name.ends_with(it.0)) {
            return Err(not_read(format, command));
        } else if is_data(&name) {
            members.push(Member {
                name: printable(name.as_bytes()),
                archive: archive.clone(),
                index,
            });
        }
    }
    // One array would hold the solutions, which would pass for puzzles.
    if members.len() > 1 && members.iter().all(|member| member.name.ends_with(".npy")) {
        return Err(not_read("an .npz file of several arrays", "unzip FILE"));
    }
    Ok(members)
}

type Entry<'a> = ZipFile<'a, SharedFile>;

self_cell!(
    /// An entry together with the archive that it borrows.
    struct Reader {
        owner: MutBorrow<ZipArchive<SharedFile>>,
        #[not_covariant]
        dependent: Entry,
    }
);

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, entry| entry.read(buffer))
    }
}

impl Member {
    pub(super) fn bytes(self) -> io::Result<Bytes> {
        let reader = Reader::try_new(MutBorrow::new(self.archive), |it| {
            it.borrow_mut().by_index(self.index)
        });
        let unread = |error| io::Error::other(format!("{error}; first run `unzip FILE`"));
        Ok(blaming(Kind::Zip, reader.map_err(unread)?))
    }
}
