//! `ninefold explain`.

mod case;
mod draw;
mod json;
mod page;
mod story;
mod text;

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use anstream::{AutoStream, ColorChoice};
use clap::builder::PossibleValuesParser;
use rayon::prelude::*;

use self::case::Case;
use self::page::Page;
use self::story::{Scope, Story};
use crate::batch::{Control, Input, Inputs};
use crate::cli::{Exit, InputArgs, RunArgs};
use crate::engine::{Engine, Question, Setup};
use crate::grid::Shape;
use crate::job::status::Status;
use crate::logic::Technique;

/// The most puzzles that are explained at once, and the most that wait their turn.
const GROUP: usize = 64;

/// How many bad records get a message of their own.
const MAX_COMPLAINTS: u64 = 20;

/// Solve puzzles step by step, as a person would
///
/// Each step uses the easiest technique that makes progress. r4c7 is the cell in row 4, column 7.
/// Only 9x9 puzzles with exactly one solution are explained.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold explain puzzle.txt
  ninefold explain --next --candidates puzzle.txt
  ninefold explain --techniques singles,locked,x-wing --format jsonl puzzles.txt
  ninefold explain --html steps.html puzzle.txt")]
pub(crate) struct Args {
    /// Draw the pencil marks at each step, with the pattern highlighted
    #[arg(long)]
    candidates: bool,

    /// Give just the next step, and do not show the solution
    #[arg(long)]
    next: bool,

    /// Use only these techniques, or families of them
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = technique_names())]
    techniques: Vec<String>,

    /// How to write each explanation
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also write a self-contained page that steps through the grids
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Grids and sentences
    #[default]
    Text,
    /// A JSON object for each puzzle, with its steps
    Jsonl,
}

fn technique_names() -> PossibleValuesParser {
    let mut names = vec![];
    for name in Technique::all().map(Technique::family).chain(Technique::all().map(Technique::name))
    {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    PossibleValuesParser::new(names)
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let inputs = args.input.inputs()?;
    let paths: Vec<_> = inputs.list.iter().filter_map(Input::path).collect();
    args.run.run(&paths, |out, control| {
        let mut page = args.html.as_deref().map(|path| Page::create(path, &paths)).transpose()?;
        let exit = read_beside(&inputs, control, |cases| {
            args.explain(&cases, out, page.as_mut(), control)
        })?;
        page.filter(|_| !control.cancel.is_set()).map(Page::complete).transpose()?;
        Ok(exit)
    })
}

/// Reads on a thread of its own, so that `work` can answer a puzzle before the next has arrived.
fn read_beside(
    inputs: &Inputs,
    control: &Control,
    work: impl FnOnce(Receiver<Case>) -> anyhow::Result<Exit>,
) -> anyhow::Result<Exit> {
    let (sender, cases) = mpsc::sync_channel(GROUP);
    std::thread::scope(|scope| {
        let read = move || inputs.for_each(control, |record| Ok(sender.send(Case::new(record)?)?));
        let reader = scope.spawn(read);
        let exit = work(cases).inspect_err(|_| control.cancel.set())?;
        let read = reader.join().expect("the reader does not panic");
        if control.cancel.is_set() { Ok(exit) } else { read.map(|()| exit) }
    })
}

/// One puzzle's explanation, ready to be written.
struct Written {
    status: Status,
    output: String,
    for_page: Option<String>,
}

impl Args {
    fn explain(
        &self,
        cases: &Receiver<Case>,
        out: &mut dyn Write,
        mut page: Option<&mut Page>,
        control: &Control,
    ) -> anyhow::Result<Exit> {
        let setup = Setup::new(Engine::Auto, Shape::CLASSIC)?;
        let mut engine = setup.start(Question::CHECK, &control.cancel);
        let (mut exit, mut complaints, colour) = (Exit::Passed, 0, self.has_colour());
        while let Ok(first) = cases.recv() {
            let mut group: Vec<_> =
                [first].into_iter().chain(cases.try_iter()).take(GROUP).collect();
            case::check(&mut group, &mut *engine);
            let explain = |case| (!control.cancel.is_set()).then(|| self.write(case, colour));
            let Some(all) = group.par_iter().map(explain).collect::<Option<Vec<_>>>() else {
                break;
            };
            for (case, written) in group.iter().zip(all) {
                out.write_all(written.output.as_bytes())?;
                page.as_mut().zip(written.for_page).map(|(page, it)| page.add(&it)).transpose()?;
                exit = exit.max(exit_for(written.status));
                if let Some(cause) = &case.complaint {
                    complaints += 1;
                    if complaints <= MAX_COMPLAINTS {
                        control.warn(format!("{}: {cause}", case.place));
                    }
                }
            }
        }
        if complaints > MAX_COMPLAINTS {
            control.warn(format!("{complaints} records in all were invalid or malformed"));
        }
        Ok(exit)
    }

    fn write(&self, case: &Case, colour: bool) -> Written {
        let story = Story::new(case, Scope { techniques: &self.techniques, hint: self.next });
        let output = match self.format {
            Format::Jsonl => json::line(&story),
            Format::Text if colour => text::tell(&story, self.candidates),
            Format::Text => {
                anstream::adapter::strip_str(&text::tell(&story, self.candidates)).to_string()
            }
        };
        let for_page = self.html.as_ref().map(|_| json::with_pictures(&story));
        Written { status: story.status, output, for_page }
    }

    fn has_colour(&self) -> bool {
        self.run.output.as_ref().is_none_or(|path| path == "-")
            && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
    }
}

fn exit_for(status: Status) -> Exit {
    match status {
        Status::Ok => Exit::Passed,
        Status::Malformed => Exit::Error,
        _ => Exit::Failed,
    }
}
