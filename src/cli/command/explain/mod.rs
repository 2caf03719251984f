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
use anyhow::bail;

use self::page::Page;
use self::record::ExplainedRecord;
use crate::cli::run::output_path::{STDOUT, name, refuse_overlap};
use crate::cli::run::{Command, Identity, Reply, Totals};
use crate::cli::{BatchArgs, Exit};
use crate::engine::{Engine, Question};
use crate::logic::Technique;
use crate::ops::explain::{Explain, Explanation};
use crate::ops::{Search, Verdict};
use crate::output::{Format, Schema, ValueType};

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
#[command(mut_arg("output", |output| output.help("Write to FILE, which may end in .jsonl, .gz or .zst")))]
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

    /// How to write each explanation [default: text, or jsonl for a name that ends so]
    #[arg(long, value_enum, conflicts_with = "only")]
    format: Option<ExplainFormat>,

    /// Also write a self-contained page that steps through the grids
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    html: Option<PathBuf>,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum ExplainFormat {
    /// Grids and sentences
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
    let format = if batch.only.is_empty() { args.format()? } else { ExplainFormat::Text };
    let inputs = batch.input.inputs()?;
    if let (Some(html), Some(stats)) = (&args.html, &batch.part.stats_json) {
        refuse_overlap(&[("--html", html), ("--stats-json", stats)])?;
    }
    let page = batch.run.side_output("--html", args.html.as_deref(), &inputs.paths())?;
    let has_colour = batch.run.destination() == STDOUT
        && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    let page = Mutex::new(page.map(Page::new));
    let command = ExplainCommand { explain, args: &args, format, has_colour, page };
    batch.run_on(inputs, &[], &command, Some(Format::Custom))
}

impl Args {
    fn format(&self) -> anyhow::Result<ExplainFormat> {
        let run = &self.batch.run;
        run.text_encoding()?;
        match (self.format, Format::named_by(run.destination())) {
            (Some(format), _) => Ok(format),
            (None, Ok(None)) => Ok(ExplainFormat::Text),
            (None, Ok(Some(Format::Jsonl))) => Ok(ExplainFormat::Jsonl),
            _ => bail!(
                "{}: explanations are text or .jsonl, and --html writes a page",
                name(run.destination())
            ),
        }
    }
}

struct ExplainCommand<'a> {
    explain: Explain,
    args: &'a Args,
    format: ExplainFormat,
    has_colour: bool,
    page: Mutex<Option<Page>>,
}

impl ExplainCommand<'_> {
    fn write(&self, explained: ExplainedRecord<'_>, reply: Reply<'_, ()>) {
        let text = || match self.format {
            ExplainFormat::Jsonl => json::line(&explained),
            ExplainFormat::Text if self.has_colour => text::write(&explained, self.args.candidates),
            ExplainFormat::Text => {
                strip_str(&text::write(&explained, self.args.candidates)).to_string()
            }
        };
        let print = |mut reply: Reply<'_, ()>| {
            reply.print_text(text);
            reply.end(explained.verdict);
        };
        match self.args.html.is_some() && reply.is_chosen(explained.verdict) {
            true => reply.attach(json::with_pictures(&explained).as_bytes(), print),
            false => print(reply),
        }
    }
}

impl Command for ExplainCommand<'_> {
    type Operation = Explain;
    type Sums = ();

    fn operation(&self) -> &Explain {
        &self.explain
    }

    fn schema(&self) -> Schema {
        Schema::new("steps", ValueType::Text)
    }

    fn verdicts(&self) -> &[Verdict] {
        &[Verdict::Done, Verdict::Incomplete, Verdict::Multiple, Verdict::Unsolvable]
    }

    fn present(&self, explanation: Explanation, reply: Reply<'_, ()>) {
        let (record, is_hint, verdict) = (reply.record, self.args.next, explanation.verdict);
        let explanation = Some(&explanation);
        self.write(ExplainedRecord { record, is_hint, verdict, explanation, cause: None }, reply);
    }

    fn present_failure(&self, verdict: Verdict, cause: Option<&str>, reply: Reply<'_, ()>) {
        let (record, is_hint) = (reply.record, self.args.next);
        self.write(ExplainedRecord { record, is_hint, verdict, explanation: None, cause }, reply);
    }

    fn in_order<'a>(
        &self,
        pictures: impl Iterator<Item = &'a [u8]>,
        (): &mut (),
    ) -> anyhow::Result<Vec<bool>> {
        let mut page = self.page.lock().unwrap();
        let add = |json| {
            page.iter_mut().try_for_each(|page| page.add(str::from_utf8(json)?)).map(|()| true)
        };
        pictures.map(add).collect()
    }

    fn finish(&self, _: u64, _: &Totals, (): &()) -> anyhow::Result<()> {
        self.page.lock().unwrap().take().map_or(Ok(()), Page::complete)
    }

    fn identify(&self, identity: &mut Identity) {
        match self.format {
            ExplainFormat::Text => identity.ignore("format"),
            ExplainFormat::Jsonl => identity.set("format", "jsonl"),
        }
    }

    fn outlives_reader(&self) -> bool {
        self.args.html.is_some()
    }
}
