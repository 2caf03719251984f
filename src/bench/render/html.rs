//! One web page that needs no other file, and no script.

use super::document::Document;
use super::table::ReportTable;
use super::words::escaped;
use crate::bench::Conclusion;

pub(crate) fn html(document: &Document) -> String {
    let setting = escaped(&document.setting);
    let headline = escaped(&document.headline);
    let class = match document.conclusion {
        None => "",
        Some(Conclusion::Passed) => "passed",
        Some(Conclusion::NotJudged) => "not-judged",
        Some(Conclusion::Failed) => "failed",
    };
    let paragraph = |text: &String| format!("<p>{}</p>\n", escaped(text));
    let remarks: String = document.remarks.iter().map(paragraph).collect();
    let figure = |svg: &String| format!("<div class=\"wide\">{svg}</div>\n");
    let charts: String = document.charts.iter().map(figure).collect();
    let tables: String = document.tables.iter().map(ReportTable::html).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ninefold bench: {headline}</title>
<style>
{style}</style>
</head>
<body>
<header class="{class}">
<h1>{headline}</h1>
{remarks}</header>
<p>{setting}</p>
{charts}{tables}</body>
</html>
"#,
        style = include_str!("page.css"),
    )
}
