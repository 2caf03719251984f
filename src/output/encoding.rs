//! What the name of an output asks for.

use std::path::Path;

use anyhow::{bail, ensure};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Text,
    Gzip,
    Zstd,
    Npy,
    Parquet,
}

/// Names that promise something other than text, and that are not written.
const UNWRITTEN: [&str; 12] =
    ["7z", "arrow", "bz2", "feather", "lz4", "npz", "pkl", "tar", "tgz", "xlsx", "xz", "zip"];

impl Encoding {
    pub fn of(path: &Path) -> anyhow::Result<Encoding> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let encoding = match extension.as_str() {
            "gz" => Encoding::Gzip,
            "zst" | "zstd" => Encoding::Zstd,
            "npy" => Encoding::Npy,
            "parquet" | "pq" => Encoding::Parquet,
            other if UNWRITTEN.contains(&other) => {
                bail!(
                    ".{other} is not written; end the name in .gz, .zst, .npy or .parquet, or write text"
                )
            }
            _ => Encoding::Text,
        };
        if let Encoding::Gzip | Encoding::Zstd = encoding {
            let inner = Encoding::of(&path.with_extension(""))?;
            ensure!(inner == Encoding::Text, "only text is compressed; drop the .{extension}");
        }
        ensure!(
            encoding != Encoding::Parquet || cfg!(feature = "parquet"),
            "Parquet needs a build with the `parquet` feature"
        );
        Ok(encoding)
    }

    /// Whether results are printed as text, compressed or not.
    #[inline]
    pub fn is_text(self) -> bool {
        !matches!(self, Encoding::Npy | Encoding::Parquet)
    }
}
