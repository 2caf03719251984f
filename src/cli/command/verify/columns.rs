//! The columns that were judged, for the summary, and warnings about those that were not.

use std::collections::BTreeSet;
use std::sync::RwLock;

use crate::cli::say;
use crate::input::{Columns, File, Role};

pub(super) struct UsedColumns {
    /// Those of the files so far, without repeats.
    columns: RwLock<Vec<Columns>>,
    /// Whether the answers' column is left to detection, because no option names it.
    is_answer_detected: bool,
    is_by_level: bool,
}

impl UsedColumns {
    pub fn new(is_answer_detected: bool, is_by_level: bool) -> UsedColumns {
        UsedColumns { columns: RwLock::default(), is_answer_detected, is_by_level }
    }

    /// Notes a file's columns for the summary, and warns of any that may be the ones to judge.
    pub fn note(&self, file: &File) {
        let Some(columns) = &file.dialect.columns else { return };
        if self.columns.read().unwrap().contains(columns) {
            return;
        }
        let mut noted = self.columns.write().unwrap();
        let is_new = !noted.contains(columns);
        noted.extend(is_new.then(|| columns.clone()));
        let has_level = columns.names.iter().any(|name| name.eq_ignore_ascii_case("level"));
        if is_new && self.is_by_level && has_level {
            say(&format!(
                "{}: warning: --by level rates each puzzle, and does not read the column `level`",
                file.name
            ));
        }
        if let (Some(judged), [other, ..]) = (columns.stored, &columns.unused[..])
            && is_new
            && self.is_answer_detected
        {
            let [judged, other] = [judged, *other].map(|column| columns.describe(column));
            say(&format!(
                "{}: warning: column {judged} is judged, and the grids in column {other} are not; \
                 choose with --answer-column",
                file.name
            ));
        }
    }

    /// The names of the columns that had this role, if there were any.
    pub fn names(&self, role: Role) -> Option<String> {
        let columns = self.columns.read().unwrap();
        let names = columns.iter().filter_map(|it| Some(it.describe(it.of(role)?)));
        let names: Vec<_> = names.collect::<BTreeSet<_>>().into_iter().collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}
