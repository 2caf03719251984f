//! Where finished explanations go, and how the run has fared so far.

use std::io::{ErrorKind, Write};

use super::case::Case;
use super::page::Page;
use crate::batch::{Complaints, Control};
use crate::cli::Exit;
use crate::job::status::Status;

/// One puzzle's explanation, ready to be written.
pub(super) struct Written {
    pub status: Status,
    pub output: String,
    pub for_page: Option<String>,
}

pub(super) struct Outlet<'a> {
    out: &'a mut dyn Write,
    page: Option<Page>,
    control: &'a Control,
    exit: Exit,
    complaints: Complaints,
}

impl<'a> Outlet<'a> {
    pub fn new(out: &'a mut dyn Write, page: Option<Page>, control: &'a Control) -> Self {
        Outlet { out, page, control, exit: Exit::Passed, complaints: Complaints::default() }
    }

    pub fn put(&mut self, case: &Case, written: Written) -> anyhow::Result<()> {
        match self.out.write_all(written.output.as_bytes()) {
            // The page is still wanted when nobody reads the rest of the text.
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.page.is_some() => {}
            result => result?,
        }
        if let (Some(page), Some(json)) = (&mut self.page, written.for_page) {
            page.add(&json)?;
        }
        self.exit = self.exit.max(Exit::of(written.status));
        if let Some(cause) = &case.complaint {
            self.complaints.add(1, [format!("{}: {cause}", case.place)], self.control);
        }
        Ok(())
    }

    pub fn finish(self) -> anyhow::Result<Exit> {
        self.complaints.finish(self.control);
        if let Some(page) = self.page.filter(|_| !self.control.cancel.is_set()) {
            page.complete()?;
        }
        Ok(self.exit)
    }
}
