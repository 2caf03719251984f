//! The first rows of a table of any format, by columns.

use std::borrow::Cow;
use std::ops::Range;

use super::{Csv, cell_columns};
use crate::input::columns::{Columns, Role, check_width};
use crate::input::hints::{Column, DetectError, Hints};
use crate::input::recognizer::Recognizer;
use crate::input::rules::is_rule_name;
use crate::input::text::layout::Layout;
use crate::input::text::{Dialect, SAMPLE, excerpt};

type Fields<'a> = Vec<Cow<'a, [u8]>>;

/// A grid that has a field for each cell makes one column here.
pub(in crate::input::text) struct TableSample<'a> {
    delimiter: u8,
    /// There are none without a header.
    pub(super) names: Vec<String>,
    /// The fields that make each column.
    spans: Vec<Range<usize>>,
    pub(super) rows: Vec<Fields<'a>>,
}

impl<'a> TableSample<'a> {
    pub fn new(
        names: Vec<String>,
        rows: Vec<Fields<'a>>,
        delimiter: u8,
        hints: &Hints,
    ) -> Result<TableSample<'a>, DetectError> {
        let width = rows.iter().map(Vec::len).fold(names.len(), usize::max);
        check_width(if names.is_empty() { width } else { names.len() })?;
        let cells = match hints.column {
            // A column that is given by its number is one field.
            Some(Column::Index(_)) => None,
            _ if names.is_empty() => rows.iter().find_map(|row| cell_columns::by_values(row)),
            _ => cell_columns::by_names(&names),
        };
        let spans = cells.unwrap_or_else(|| (0..width).map(|field| field..field + 1).collect());
        let name = |span: &Range<usize>| {
            let name = names.get(span.start)?;
            Some(if span.len() == 1 { name.clone() } else { cell_columns::stem(name) })
        };
        let names = spans.iter().map_while(name).collect();
        let rows = rows.iter().map(|row| cell_columns::join(row, &spans, delimiter)).collect();
        Ok(TableSample { delimiter, names, spans, rows })
    }

    pub fn choose(&self, recognizer: &Recognizer<'_>) -> Result<Option<Columns>, DetectError> {
        // The rows after the sample are read by their puzzle alone, and any of them may have rules.
        if self.rows.len() >= SAMPLE
            && recognizer.hints.column.is_none()
            && let Some(name) = self.names.iter().find(|name| is_rule_name(name.as_bytes()))
        {
            return Err(DetectError::Rules(excerpt(name.as_bytes())));
        }
        Columns::choose(self.names.clone(), &self.rows, recognizer)
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &[u8]> {
        self.rows.iter().filter_map(move |row| row.get(column).map(|value| &**value))
    }

    pub fn dialect(
        &self,
        columns: Columns,
        recognizer: &Recognizer<'_>,
    ) -> Result<Dialect, DetectError> {
        let span = |column: usize| self.spans.get(column).cloned().unwrap_or(column..column + 1);
        let spans = Role::ALL.map(|role| columns.of(role).map(span));
        let width = match (&self.names[..], self.rows.first()) {
            ([], Some(row)) => row.len(),
            (names, _) => names.len(),
        };
        let layout = Layout::Csv(Csv { delimiter: self.delimiter, spans, width });
        let notation = recognizer.notation(self.column(columns.puzzle), recognizer.usual_side())?;
        Ok(Dialect::new(layout, Some(columns), notation))
    }
}
