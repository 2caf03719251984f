//! The columns that the names of a dataset's folders hold, as `split=train/` does.

use std::collections::HashSet;
use std::path::Path;

use percent_encoding::percent_decode_str;

/// Hive, Spark and pyarrow write this for a null.
const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// Some files that are read together.
#[derive(Default)]
pub(crate) struct Dataset {
    /// How many folders at the start of every path lie above the dataset, and so hold no column.
    depth: usize,
    /// The keys that have a value which is no integer.
    text_keys: HashSet<String>,
    pub(super) has_one_file: bool,
}

pub(super) enum PartitionValue {
    Integer(Option<i64>),
    Text(Option<String>),
}

impl Dataset {
    /// The `files` were named by the user, or were found in one of `folders`.
    pub fn new(files: &[&Path], folders: &[&Path]) -> Dataset {
        let mut roots =
            files.iter().filter_map(|file| file.parent()).chain(folders.iter().copied());
        let first = roots.next().unwrap_or(Path::new(""));
        let shared = |root: &Path| first.iter().zip(root).take_while(|(a, b)| a == b).count();
        let depth = roots.map(shared).fold(first.iter().count(), usize::min);
        let pairs = files.iter().flat_map(|file| pairs(file, depth));
        let is_text = |(_, value): &(_, Option<String>)| {
            value.as_deref().is_some_and(|it| integer(it).is_none())
        };
        let text_keys = pairs.filter(is_text).map(|(key, _)| key).collect();
        Dataset { depth, text_keys, has_one_file: files.len() == 1 }
    }

    /// The name and the value of each column that the path of a file holds.
    pub(super) fn partition(&self, file: &Path) -> impl Iterator<Item = (String, PartitionValue)> {
        pairs(file, self.depth).map(|(key, value)| {
            if self.text_keys.contains(&key) {
                (key, PartitionValue::Text(value))
            } else {
                (key, PartitionValue::Integer(value.as_deref().and_then(integer)))
            }
        })
    }
}

fn pairs(file: &Path, depth: usize) -> impl Iterator<Item = (String, Option<String>)> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    file.parent().into_iter().flatten().skip(depth).filter_map(move |folder| {
        let (key, value) = folder.to_str()?.split_once('=').filter(|(key, _)| !key.is_empty())?;
        Some((decode(key), (value != NULL).then(|| decode(value))))
    })
}

/// `007` is text, since as a number it would lose its zeros.
fn integer(text: &str) -> Option<i64> {
    text.parse().ok().filter(|number: &i64| number.to_string() == text)
}
