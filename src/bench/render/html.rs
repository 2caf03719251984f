//! One web page that needs no other file, and no script.

use super::document::Document;
use super::table::Table;
use super::words::escaped;

pub(crate) fn html(document: &Document) -> String {
    let setting = escaped(&document.setting);
    let paragraphs = |class: &str, texts: &[String]| -> String {
        texts.iter().map(|text| format!("<p class=\"{class}\">{}</p>\n", escaped(text))).collect()
    };
    let failures = paragraphs("failure", &document.failures);
    let notices = paragraphs("notice", &document.notices);
    let figure = |svg: &String| format!("<div class=\"wide\">{svg}</div>\n");
    let charts: String = document.charts.iter().map(figure).collect();
    let tables: String = document.tables.iter().map(Table::html).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ninefold benchmark</title>
<style>
{style}</style>
</head>
<body>
<h1>ninefold benchmark</h1>
<p>{setting}</p>
{failures}{notices}{charts}{tables}</body>
</html>
"#,
        style = include_str!("page.css"),
    )
}
