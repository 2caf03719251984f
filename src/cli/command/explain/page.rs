//! The page of `--html`, written a puzzle at a time.

use crate::cli::run::output_file::Output;

pub(super) struct Page {
    output: Output,
    /// What has yet to be written. The head waits here, so that a refused input leaves no file.
    pending: String,
}

impl Page {
    pub fn new(output: Output) -> Page {
        let pending = include_str!("page.html").replace("/* page.css */", include_str!("page.css"));
        Page { output, pending }
    }

    /// Adds a puzzle's JSON. With `<` escaped, no file's name can end the element or start another.
    pub fn add(&mut self, json: &str) -> anyhow::Result<()> {
        let (head, json) = (std::mem::take(&mut self.pending), json.replace('<', "\\u003c"));
        self.output.put(&format!("{head}<script type=\"application/json\">{json}</script>\n"))
    }

    pub fn complete(self) -> anyhow::Result<()> {
        let foot = concat!("<script>\n", include_str!("page.js"), "</script>\n</body>\n</html>\n");
        self.output.complete_with(&(self.pending + foot))
    }
}
