//! The page of `--html`, written a puzzle at a time.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

use crate::cli::output::{self, Output};

pub(super) struct Page {
    output: Output,
    name: String,
}

impl Page {
    /// The page gets its name only when it is complete, and may not be one of `inputs`.
    pub fn create(path: &Path, inputs: &[&Path]) -> anyhow::Result<Page> {
        let mut page =
            Page { output: Output::create(Some(path), inputs)?, name: output::name(path) };
        page.write(&include_str!("page.html").replace("/* page.css */", include_str!("page.css")))?;
        Ok(page)
    }

    /// Adds a puzzle's JSON. With `<` escaped, no file's name can end the element or start another.
    pub fn add(&mut self, json: &str) -> anyhow::Result<()> {
        let json = json.replace('<', "\\u003c");
        self.write(&format!("<script type=\"application/json\">{json}</script>\n"))
    }

    pub fn complete(mut self) -> anyhow::Result<()> {
        self.write(concat!(
            "<script>\n",
            include_str!("page.js"),
            "</script>\n</body>\n</html>\n"
        ))?;
        self.output.complete()
    }

    fn write(&mut self, text: &str) -> anyhow::Result<()> {
        self.output.write_all(text.as_bytes()).with_context(|| self.name.clone())
    }
}
