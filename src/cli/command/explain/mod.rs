//! `ninefold explain`.

mod case;
mod draw;
mod json;
mod outlet;
mod page;
mod story;
mod text;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use anstream::{AutoStream, ColorChoice};
use clap::builder::PossibleValuesParser;
use rayon::prelude::*;

use self::case::Case;
use self::outlet::{Outlet, Written};
use self::page::Page;
use self::story::{Scope, Story};
use crate::batch::{Control, Inputs};
use crate::cli::output::STDOUT;
use crate::cli::{Exit, InputArgs, RunArgs};
use crate::engine::{Cancel, Engine, Question, Setup};
use crate::grid::Shape;
use crate::logic::Technique;

/// The most puzzles that are explained at once, and the most that wait their turn.
const GROUP: usize = 64;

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
    let page = args.run.side_output("--html", args.html.as_deref(), &inputs.paths())?;
    args.run.run(&inputs.paths(), |out, control| {
        let mut outlet = Outlet::new(out, page.map(Page::new), control);
        read_beside(&inputs, control, |cases| args.explain(&cases, &mut outlet, &control.cancel))?;
        outlet.finish()
    })
}

/// Reads on a thread of its own, so that `work` can answer a puzzle before the next has arrived.
fn read_beside(
    inputs: &Inputs,
    control: &Control,
    work: impl FnOnce(Receiver<Case>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (sender, cases) = mpsc::sync_channel(GROUP);
    std::thread::scope(|scope| {
        let read = move || inputs.for_each(control, |record| Ok(sender.send(Case::new(record)?)?));
        let reader = scope.spawn(read);
        work(cases).inspect_err(|_| control.cancel.set())?;
        let read = reader.join().expect("the reader does not panic");
        if control.cancel.is_set() { Ok(()) } else { read }
    })
}

impl Args {
    /// Explains whatever has arrived in parallel, and writes it in order.
    fn explain(
        &self,
        cases: &Receiver<Case>,
        outlet: &mut Outlet<'_>,
        cancel: &Cancel,
    ) -> anyhow::Result<()> {
        let mut engine = Setup::new(Engine::Auto, Shape::CLASSIC)?.start(Question::CHECK, cancel);
        let colour = self.run.destination() == STDOUT
            && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        while let Ok(first) = cases.recv() {
            let mut group = vec![first];
            group.extend(cases.try_iter().take(GROUP - 1));
            case::check(&mut group, &mut *engine);
            let explain = |case| (!cancel.is_set()).then(|| self.write(case, colour));
            let all: Option<Vec<_>> = group.par_iter().map(explain).collect();
            let Some(all) = all else { break };
            group.iter().zip(all).try_for_each(|(case, written)| outlet.put(case, written))?;
        }
        Ok(())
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
}
