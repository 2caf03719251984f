//! The shapes and text of a standalone SVG, drawn from top to bottom.

use super::words::escaped;

pub(super) const WIDTH: f64 = 860.0;
/// The plot's edges. Rows are named to its left, and values may spill to its right.
pub(super) const LEFT: f64 = 190.0;
pub(super) const RIGHT: f64 = 780.0;
pub(super) const ROW: f64 = 17.0;
pub(super) const GAP: f64 = 12.0;
/// A generous width for one character.
pub(super) const CHARACTER: f64 = 7.2;

pub(super) struct Canvas {
    body: String,
    /// The top of the next row.
    pub y: f64,
}

impl Canvas {
    /// Starts with the title, and a legend of names and colours.
    pub fn new(title: &str, legend: &[(&str, &str)]) -> Canvas {
        let mut canvas = Canvas { body: format!("<title>{}</title>\n", escaped(title)), y: 36.0 };
        canvas.text("title", (GAP, 18.0), &elided(title, 84));
        let mut x = GAP;
        for (name, colour) in legend {
            let name = elided(name, 100);
            let width = 36.0 + CHARACTER * name.chars().count() as f64;
            if x + width > WIDTH {
                (x, canvas.y) = (GAP, canvas.y + ROW + 4.0);
            }
            canvas.bar(x, x + 13.0, colour, &name);
            canvas.text("", (x + 18.0, canvas.y + ROW / 2.0), &name);
            x += width;
        }
        canvas.y += ROW + GAP;
        canvas
    }

    pub fn grid(&mut self, ticks: impl Iterator<Item = (f64, String)>, bottom: f64) {
        for (x, name) in ticks {
            self.line("grid", (x, self.y), (x, bottom));
            self.text("tick", (x, bottom + GAP), &name);
        }
    }

    pub fn start_group(&mut self, name: &str, height: f64) {
        self.line("grid", (LEFT, self.y), (RIGHT, self.y));
        self.y += GAP / 2.0;
        self.text("end", (LEFT - GAP, self.y + height / 2.0), &elided(name, 24));
    }

    pub fn bar(&mut self, start: f64, end: f64, colour: &str, tip: &str) {
        let (y, width, height) = (self.y + 1.5, end - start, ROW - 3.0);
        let place = format!(r#"x="{start:.1}" y="{y}" width="{width:.1}" height="{height}""#);
        self.body +=
            &format!("<rect {place} fill=\"{colour}\"><title>{}</title></rect>\n", escaped(tip));
    }

    pub fn line(&mut self, class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        self.body += &format!("<path class=\"{class}\" d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\"/>\n");
    }

    /// Text whose middle is at the height `y`.
    pub fn text(&mut self, class: &str, (x, y): (f64, f64), text: &str) {
        let place = format!(r#"x="{x:.1}" y="{y:.1}" dy=".35em""#);
        self.body += &format!("<text class=\"{class}\" {place}>{}</text>\n", escaped(text));
    }

    /// Small text that ends at the point, and rises towards it.
    pub fn slanted_text(&mut self, (x, y): (f64, f64), text: &str) {
        self.body += &format!("<g transform=\"translate({x:.1} {y:.1}) rotate(-40)\">");
        self.text("end small", (0.0, 0.0), text);
        self.body += "</g>\n";
    }

    pub fn stroke(&mut self, colour: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        let path = format!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}");
        self.body += &format!("<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"2\"/>\n");
    }

    pub fn dot(&mut self, (x, y): (f64, f64), colour: &str, tip: &str) {
        let (place, tip) = (format!(r#"cx="{x:.1}" cy="{y:.1}" r="3.5""#), escaped(tip));
        self.body += &format!("<circle {place} fill=\"{colour}\"><title>{tip}</title></circle>\n");
    }

    pub fn finish(self) -> String {
        let (height, body, style) = (self.y + 2.5 * GAP, self.body, include_str!("chart.css"));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">
<style>
{style}</style>
<rect class="paper" width="100%" height="100%"/>
{body}</svg>
"#
        )
    }
}

/// At most `room` characters. Both ends are kept, since commits differ at their starts and paths at
/// their ends.
pub(super) fn elided(text: &str, room: usize) -> String {
    let symbols: Vec<char> = text.chars().collect();
    if symbols.len() <= room {
        return text.to_owned();
    }
    let (start, end) = (&symbols[..room / 2], &symbols[symbols.len() - (room - 1) / 2..]);
    start.iter().chain(&['…']).chain(end).collect()
}
