//! The files in a zip archive.

use std::io::{self, Read};
use std::path::Path;

use self_cell::{MutBorrow, self_cell};
use zip::ZipArchive;
use zip::read::ZipFile;

use super::decode::{Bytes, blaming};
use super::kind::{Kind, not_read};
use crate::input::folder::LeftOut;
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

/// The data files of an archive, in order.
pub(crate) struct Archive {
    pub members: Vec<Member>,
    /// Its first name is a path within the archive.
    pub left_out: LeftOut,
}

impl Archive {
    pub(super) fn open(file: SharedFile) -> io::Result<Archive> {
        let damaged =
            |error| io::Error::other(format!("the zip data is cut off or damaged: {error}"));
        let archive = ZipArchive::new(file).map_err(damaged)?;
        if archive.has_duplicate_names() {
            return Err(not_read("a zip archive that has one name twice", "unzip -B FILE"));
        }
        let names = archive.file_names().collect::<Result<Vec<_>, _>>().map_err(damaged)?;
        let is_marked = |mark| names.iter().any(|name| name.ends_with(mark));
        if let Some(&(_, format, command)) = FOREIGN.iter().find(|it| is_marked(it.0)) {
            return Err(not_read(format, command));
        }
        let mut members = Vec::new();
        let mut left_out = LeftOut::default();
        for (index, name) in names.iter().enumerate() {
            if !name.ends_with(['/', '\\']) && left_out.admit(Path::new(&**name), name)? {
                let name = printable(name.as_bytes());
                members.push(Member { name, archive: archive.clone(), index });
            }
        }
        if members.is_empty() && left_out.files > 0 {
            return Err(left_out.no_data());
        }
        // One array would hold the solutions, which would pass for puzzles.
        if members.len() > 1 && members.iter().all(|member| member.name.ends_with(".npy")) {
            return Err(not_read("an .npz file of several arrays", "unzip FILE"));
        }
        Ok(Archive { members, left_out })
    }
}

impl IntoIterator for Archive {
    type Item = Member;
    type IntoIter = std::vec::IntoIter<Member>;

    fn into_iter(self) -> Self::IntoIter {
        self.members.into_iter()
    }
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
        let method = self.archive.by_index_data(self.index)?.compression();
        if !zip::SUPPORTED_COMPRESSION_METHODS.contains(&method) {
            return Err(not_read(&format!("compressed with the codec {method}"), "7z x FILE"));
        }
        let reader = Reader::try_new(MutBorrow::new(self.archive), |it| {
            it.borrow_mut().by_index(self.index)
        });
        let unread = |error| io::Error::other(format!("{error}; first run `7z x FILE`"));
        Ok(blaming(Kind::Zip, reader.map_err(unread)?))
    }
}
