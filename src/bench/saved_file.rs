//! Opening the JSON that `bench` wrote.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, anyhow};
use serde::de::DeserializeOwned;

use crate::input::printable;

const FOREIGN: &str = "it is not a file from `ninefold bench --save`";

pub(super) struct SavedFile {
    /// How error messages begin.
    name: String,
    json: serde_json::Value,
}

impl SavedFile {
    /// Messages call the file by its `purpose`, such as "the baseline".
    pub fn open(path: &Path, purpose: &str) -> anyhow::Result<SavedFile> {
        let name = format!("{purpose} {}", printable(path.as_os_str().as_encoded_bytes()));
        let read = || serde_json::from_reader(BufReader::new(File::open(path)?)).context(FOREIGN);
        Ok(SavedFile { json: read().context(name.clone())?, name })
    }

    /// Whether the file is of this format, which is the name of the field that has its version.
    pub fn is(&self, format: &str) -> bool {
        self.json.get(format).is_some()
    }

    pub fn parse<T: DeserializeOwned>(self, format: &str, newest: u64) -> anyhow::Result<T> {
        // The error may quote the file, so its control characters are escaped.
        let damaged = |error: serde_json::Error| anyhow!(printable(error.to_string().as_bytes()));
        let parsed = match self.json[format].as_u64() {
            None | Some(0) => Err(anyhow!(FOREIGN)),
            Some(version) if version > newest => {
                Err(anyhow!("it has version {version}, and this ninefold reads up to {newest}"))
            }
            Some(_) => serde_json::from_value(self.json).map_err(damaged),
        };
        parsed.context(self.name)
    }
}
