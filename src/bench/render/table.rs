//! A table of text, and the three ways to write it out.

use super::words::{escaped, literal, printable};

#[derive(Clone, Copy)]
pub(super) enum Column {
    Left(&'static str),
    Right(&'static str),
}

pub(super) struct Table {
    title: &'static str,
    columns: Vec<Column>,
    /// The headings, then the body.
    rows: Vec<Vec<String>>,
}

impl Table {
    /// `None` if there are no rows.
    pub fn new<const N: usize>(
        title: &'static str,
        columns: [Column; N],
        body: impl IntoIterator<Item = [String; N]>,
    ) -> Option<Table> {
        let headings = columns.map(|(Column::Left(name) | Column::Right(name))| name.to_owned());
        let row = |cells: [String; N]| cells.map(|cell| printable(&cell)).into();
        let rows: Vec<_> = std::iter::once(headings).chain(body).map(row).collect();
        (rows.len() > 1).then(|| Table { title, columns: columns.into(), rows })
    }

    /// Leaves a column out, if `is_unwanted`.
    pub fn without(mut self, heading: &str, is_unwanted: bool) -> Table {
        if let Some(index) = self.rows[0].iter().position(|it| is_unwanted && it == heading) {
            self.columns.remove(index);
            self.rows.iter_mut().for_each(|row| drop(row.remove(index)));
        }
        self
    }

    pub fn text(&self) -> String {
        let width = |index: usize| self.rows.iter().map(|row| row[index].chars().count()).max();
        let widths: Vec<usize> = (0..self.columns.len()).filter_map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&self.columns).zip(&widths);
            let cells = cells.map(|((cell, column), &width)| match column {
                Column::Left(_) => format!("  {cell:<width$}"),
                Column::Right(_) => format!("  {cell:>width$}"),
            });
            format!("{}\n", cells.collect::<String>().trim_end())
        };
        format!("\n{}\n{}", self.title, self.rows.iter().map(line).collect::<String>())
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = self.columns.iter().map(|column| match column {
            Column::Left(_) => "---".to_owned(),
            Column::Right(_) => "---:".to_owned(),
        });
        let mut lines: Vec<String> =
            self.rows.iter().map(|row| line(row.iter().map(|c| literal(c)).collect())).collect();
        lines.insert(1, line(rule.collect()));
        format!("\n### {}\n\n{}", self.title, lines.concat())
    }

    pub fn html(&self) -> String {
        let line = |(index, row): (usize, &Vec<String>)| {
            let tag = if index == 0 { "th" } else { "td" };
            let cells = row.iter().zip(&self.columns).map(|(cell, column)| {
                let class =
                    if matches!(column, Column::Right(_)) { " class=\"right\"" } else { "" };
                format!("<{tag}{class}>{}</{tag}>", escaped(cell))
            });
            format!("<tr>{}</tr>\n", cells.collect::<String>())
        };
        let rows: String = self.rows.iter().enumerate().map(line).collect();
        format!("<h2>{}</h2>\n<div class=\"wide\"><table>\n{rows}</table></div>\n", self.title)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_aligned_and_stay_text() {
        let columns = [Column::Left("set"), Column::Right("count")];
        let table = Table::new("T", columns, [["<a>|\n".into(), "7".into()]]).unwrap();
        assert_eq!(table.text(), "\nT\n  set     count\n  <a>|\\n      7\n");
        assert!(table.markdown().ends_with("| --- | ---: |\n| \\<a\\>\\|\\\\n | 7 |\n"));
        assert!(table.html().contains("<td>&lt;a&gt;|\\n</td><td class=\"right\">7</td>"));
    }
}
