//! What the name of an output asks for.

use std::path::Path;

use anyhow::{bail, ensure};

use super::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Text,
    Gzip,
    Zstd,
    Npy,
    #[cfg(feature = "parquet")]
    Parquet,
}

/// Names that promise something other than text, and that are not written.
const UNWRITTEN: &str = "7z arrow avro br bz2 db doc docx duckdb feather gif h5 hdf5 ipc jpeg jpg \
    lz4 lzma mat npz ods odt orc pdf pickle pkl png pptx pt pth rar rds rtf safetensors sqlite \
    sqlite3 svg tar tfrecord tgz webp xls xlsb xlsm xlsx xz zip";

const WRITTEN: &str = "end the name in .txt, .csv, .jsonl, .gz, .zst, .npy or .parquet";

impl Encoding {
    pub fn of(path: &Path) -> anyhow::Result<Encoding> {
        let extension = extension(path);
        let encoding = match extension.as_str() {
            "gz" => Encoding::Gzip,
            "zst" | "zstd" => Encoding::Zstd,
            "npy" => Encoding::Npy,
            #[cfg(feature = "parquet")]
            "parquet" | "pq" => Encoding::Parquet,
            #[cfg(not(feature = "parquet"))]
            "parquet" | "pq" => bail!("Parquet needs a build with the `parquet` feature"),
            other if UNWRITTEN.split(' ').any(|it| it == other) => {
                bail!(".{other} is not written; {WRITTEN}")
            }
            _ => Encoding::Text,
        };
        if let Encoding::Gzip | Encoding::Zstd = encoding {
            let inner = Encoding::of(&path.with_extension(""))?;
            ensure!(inner == Encoding::Text, "only text is compressed; drop the .{extension}");
        }
        Ok(encoding)
    }

    /// Whether results are printed as text, compressed or not.
    #[inline]
    pub fn is_text(self) -> bool {
        matches!(self, Encoding::Text | Encoding::Gzip | Encoding::Zstd)
    }
}

impl Format {
    /// The format that a name asks for, as `x.csv` and `x.jsonl.gz` do. It fails if that is a kind
    /// of text which no format gives.
    pub fn named_by(path: &Path) -> anyhow::Result<Option<Format>> {
        match extension(path).as_str() {
            "gz" | "zst" | "zstd" => Format::named_by(&path.with_extension("")),
            "csv" => Ok(Some(Format::Csv)),
            "jsonl" | "ndjson" => Ok(Some(Format::Jsonl)),
            other @ ("json" | "xml" | "html" | "htm" | "yaml" | "yml" | "toml") => {
                bail!(".{other} is not written; {WRITTEN}, or choose a --format")
            }
            _ => Ok(None),
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
