//! An explanation as grids and sentences. It is written with colour, which the caller may strip.

use anstyle::Style;

use super::draw;
use super::story::{Scene, Story};

const BOLD: Style = Style::new().bold();

pub(super) fn tell(story: &Story<'_>, with_marks: bool) -> String {
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", story.case.place)];
    let grids = match &story.boards {
        Some([start, end]) if !story.is_hint => draw::side_by_side(start, end),
        _ => vec![],
    };
    lines.extend_from_slice(&grids);
    if with_marks && !story.scenes.is_empty() {
        lines.extend([draw::legend(), String::new()]);
    }
    for (number, scene) in (1..).zip(&story.scenes) {
        lines.extend(step(number, scene));
        if let Some([start, _]) = story.boards.as_ref().filter(|_| with_marks) {
            lines.extend(draw::pencil_marks(start, scene));
        }
    }
    if !story.is_hint || story.scenes.is_empty() {
        if !story.scenes.is_empty() && !with_marks {
            lines.push(String::new());
        }
        lines.extend(grids);
        lines.push(story.ending());
    }
    lines.join("\n") + "\n\n"
}

fn step(number: usize, scene: &Scene) -> impl Iterator<Item = String> {
    let name = scene.step.technique.name();
    let headline = format!("{number:>3}. {BOLD}{name}{BOLD:#}: {}", scene.sentence());
    [headline].into_iter().chain(scene.reason.details.iter().map(|line| format!("       {line}")))
}
