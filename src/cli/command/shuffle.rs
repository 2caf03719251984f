//! `ninefold shuffle`.

use crate::batch::{Job, Plan, Reply, Totals};
use crate::cli::{BatchArgs, Exit, SeedArgs};
use crate::format::{Format, Record};
use crate::grid::Puzzle;
use crate::grid::symmetry::{Random, Transform};
use crate::job::status::Status;

/// Replace each puzzle with a random equivalent one
///
/// Rows, columns and digits are permuted, and the grid may be transposed, so that every equivalent
/// puzzle is equally likely. A stored answer is transformed alike, and other fields are kept.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold shuffle --seed 1 puzzles.txt
  ninefold shuffle --seed 1 --copies 8 train.csv -o augmented.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    seed: SeedArgs,

    /// Print this many equivalents of each puzzle, one after another
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    copies: u32,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let seed = args.seed.choose(args.batch.skip > 0 || args.batch.shard.is_some())?;
    args.batch.run(&Plan::new("shuffled", Format::Records), &Shuffle { seed, copies: args.copies })
}

struct Shuffle {
    seed: u64,
    copies: u32,
}

#[derive(Default)]
struct Grids {
    stored: Vec<u8>,
    new_stored: Vec<u8>,
    new_givens: Vec<u8>,
    new_marks: Vec<u32>,
}

impl Job for Shuffle {
    type State = Grids;

    fn statuses(&self) -> &[Status] {
        // `--only ok` would print the records unshuffled.
        &[]
    }

    fn answer(&self, grids: &mut Grids, record: Record<'_>, mut reply: Reply<'_>) {
        let Puzzle { shape, givens, marks } = record.puzzle();
        if let Some(clash) = record.puzzle().clash() {
            return reply.invalid(clash);
        }
        let Grids { stored, new_stored, new_givens, new_marks } = grids;
        for cells in [&mut *stored, new_stored, new_givens] {
            cells.resize(shape.cells(), 0);
        }
        new_marks.resize(shape.cells(), 0);
        let stored = record.stored(stored).is_ok().then_some(&stored[..]);

        let mut random = Random::new(self.seed, record.index());
        for _ in 0..self.copies {
            let transform = Transform::random(shape, &mut random);
            transform.cells(givens, new_givens);
            marks.inspect(|marks| transform.marks(marks, new_marks));
            stored.inspect(|stored| transform.cells(stored, new_stored));
            let puzzle = Puzzle { shape, givens: new_givens, marks: marks.and(Some(new_marks)) };
            reply.rewrite(puzzle, stored.and(Some(new_stored)));
        }
        reply.end(Status::Ok);
    }

    fn figures(&self, _: &Totals) -> Vec<(&'static str, serde_json::Value)> {
        vec![("seed", self.seed.into())]
    }
}
