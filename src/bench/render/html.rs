//! One web page that needs no other file, and no script.

use super::words::{escaped, setting};
use super::{charts, failures, table::Table, tables};
use crate::bench::Report;

pub(crate) fn html(report: &Report) -> String {
    let setting = escaped(&setting(report));
    let failure = |text: &String| format!("<p class=\"failure\">{}</p>\n", escaped(text));
    let failures: String = failures(report).iter().map(failure).collect();
    let figure = |svg: &String| format!("<div class=\"wide\">{svg}</div>\n");
    let charts: String = charts::all(report).iter().map(figure).collect();
    let tables: String = tables::all(report).iter().map(Table::html).collect();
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
{failures}{charts}{tables}</body>
</html>
"#,
        style = include_str!("page.css"),
    )
}
