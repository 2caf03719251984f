//! A table of text, and the three ways to write it out.

use super::words::{escaped, literal, printable};

#[derive(Clone, Copy)]
pub(super) enum Heading {
    Left(&'static str),
    Right(&'static str),
}

pub(super) struct ReportTable {
    title: &'static str,
    columns: Vec<Heading>,
    /// The headings, then the body.
    rows: Vec<Vec<String>>,
}

impl ReportTable {
    /// `None` if there are no rows. A column that is empty in every row is left out.
    pub fn new<const N: usize>(
        title: &'static str,
        columns: [Heading; N],
        body: impl IntoIterator<Item = [String; N]>,
    ) -> Option<ReportTable> {
        let headings = columns.map(|(Heading::Left(name) | Heading::Right(name))| name.to_owned());
        let row = |cells: [String; N]| cells.map(|cell| printable(&cell)).into();
        let rows: Vec<Vec<_>> = std::iter::once(headings).chain(body).map(row).collect();
        let mut table = ReportTable { title, columns: columns.into(), rows };
        for index in (0..N).rev() {
            if table.rows[1..].iter().all(|row| row[index].is_empty()) {
                table.columns.remove(index);
                table.rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        (table.rows.len() > 1).then_some(table)
    }

    pub fn text(&self) -> String {
        let width = |index: usize| self.rows.iter().map(|row| row[index].chars().count()).max();
        let widths: Vec<usize> = (0..self.columns.len()).filter_map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&self.columns).zip(&widths);
            let cells = cells.map(|((cell, column), &width)| match column {
                Heading::Left(_) => format!("  {cell:<width$}"),
                Heading::Right(_) => format!("  {cell:>width$}"),
            });
            format!("{}\n", cells.collect::<String>().trim_end())
        };
        format!("\n{}\n{}", self.title, self.rows.iter().map(line).collect::<String>())
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = self.columns.iter().map(|column| match column {
            Heading::Left(_) => "---".to_owned(),
            Heading::Right(_) => "---:".to_owned(),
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
                    if matches!(column, Heading::Right(_)) { " class=\"right\"" } else { "" };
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
        let columns = [Heading::Left("set"), Heading::Right("count")];
        let table = ReportTable::new("T", columns, [["<a>|\n".into(), "7".into()]]).unwrap();
        assert_eq!(table.text(), "\nT\n  set     count\n  <a>|\\n      7\n");
        assert!(table.markdown().ends_with("| --- | ---: |\n| \\<a\\>\\|\\\\n | 7 |\n"));
        assert!(table.html().contains("<td>&lt;a&gt;|\\n</td><td class=\"right\">7</td>"));
    }
}
