//! `ninefold explain`.

mod draw;
mod json;
mod page;
mod record;
mod text;

use std::path::PathBuf;
use std::sync::Mutex;

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};

use self::page::Page;
use self::record::ExplainedRecord;
use crate::cli::run::output_path::{STDOUT, refuse_overlap};
use crate::cli::run::{Aggregate, Plan, Presenter, Reply, Totals};
use crate::cli::{BatchArgs, Exit};
use crate::engine::{Engine, Question};
use crate::logic::Technique;
use crate::ops::explain::{Explain, Explanation};
use crate::ops::{Search, Verdict};
use crate::output::Format;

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
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    #[arg(value_parser = Technique::families_and_names())]
    techniques: Vec<String>,

    /// How to write each explanation
    #[arg(long, value_enum, default_value_t, conflicts_with = "only")]
    format: Style,

    /// Also write a self-contained page that steps through the grids
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    html: Option<PathBuf>,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// Grids and sentences
    #[default]
    Text,
    /// A JSON object for each puzzle, with its steps
    Jsonl,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let batch = &args.batch;
    let explain = Explain {
        search: Search::new(Engine::Auto, Question::CHECK),
        techniques: Technique::named(&args.techniques),
        next_only: args.next,
    };
    if batch.only.is_empty() {
        batch.run.text_encoding()?;
    }
    let inputs = batch.input.inputs()?;
    if let (Some(html), Some(stats)) = (&args.html, &batch.part.stats_json) {
        refuse_overlap(&[("--html", html), ("--stats-json", stats)])?;
    }
    let page = batch.run.side_output("--html", args.html.as_deref(), &inputs.paths())?;
    let format = if args.format == Style::Jsonl { Format::Jsonl } else { Format::Prose };
    let verdicts = [Verdict::Done, Verdict::Incomplete, Verdict::Multiple, Verdict::Unsolvable];
    let plan = Plan { outlives_reader: page.is_some(), ..Plan::new("steps", format, &verdicts) };
    let has_colour = batch.run.destination() == STDOUT
        && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    let writer = Writer { args: &args, has_colour, page: Mutex::new(page.map(Page::new)) };
    batch.run_on(inputs, &[], plan, &explain, &writer)
}

struct Writer<'a> {
    args: &'a Args,
    has_colour: bool,
    page: Mutex<Option<Page>>,
}

impl Writer<'_> {
    fn write(&self, explained: ExplainedRecord<'_>, reply: Reply<'_>) {
        let text = || match self.args.format {
            Style::Jsonl => json::line(&explained),
            Style::Text if self.has_colour => text::write(&explained, self.args.candidates),
            Style::Text => strip_str(&text::write(&explained, self.args.candidates)).to_string(),
        };
        let print = |mut reply: Reply<'_>| {
            reply.write(|out| out.extend(text().bytes()));
            reply.end(explained.verdict);
        };
        match self.args.html.is_some() && reply.is_chosen(explained.verdict, None) {
            true => reply.attach(json::with_pictures(&explained).as_bytes(), print),
            false => print(reply),
        }
    }
}

impl Presenter<Explain> for Writer<'_> {
    fn present(&self, explanation: Explanation, reply: Reply<'_>) {
        let (record, is_hint, verdict) = (reply.record, self.args.next, explanation.verdict);
        let explanation = Some(&explanation);
        self.write(ExplainedRecord { record, is_hint, verdict, explanation, cause: None }, reply);
    }

    fn present_failure(&self, verdict: Verdict, cause: Option<&str>, reply: Reply<'_>) {
        let (record, is_hint) = (reply.record, self.args.next);
        self.write(ExplainedRecord { record, is_hint, verdict, explanation: None, cause }, reply);
    }
}

impl Aggregate for Writer<'_> {
    fn in_order(&self, json: &[u8]) -> anyhow::Result<bool> {
        let json = str::from_utf8(json)?;
        self.page.lock().unwrap().iter_mut().try_for_each(|page| page.add(json)).map(|()| true)
    }

    fn finish(&self, _: &Totals) -> anyhow::Result<()> {
        self.page.lock().unwrap().take().map_or(Ok(()), Page::complete)
    }
}
