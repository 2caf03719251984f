//! The seed of a command that is random.

use std::hash::{BuildHasher, RandomState};

use anyhow::ensure;

use super::{PartArgs, say};

#[derive(Debug, clap::Args)]
pub(crate) struct SeedArgs {
    /// The same seed gives the same output [default: chosen, and reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArgs {
    /// The user's seed, or else a new one. A new one is reported at once, even under `-q`, since
    /// the run could not be repeated without it. A run that does only part of a job must be given a
    /// seed.
    pub fn choose(&self, part: &PartArgs) -> anyhow::Result<u64> {
        ensure!(
            self.seed.is_some() || part.skip == 0 && part.shard.is_none() && !part.resume,
            "--resume, --shard and --skip need --seed, so that the parts belong together"
        );
        Ok(self.seed.unwrap_or_else(|| {
            // Keep 53 bits, so that the seed survives JSON readers that take every number for a
            // float.
            let seed = RandomState::new().hash_one(()) >> 11;
            say(&format!("ninefold: using --seed {seed}"));
            seed
        }))
    }
}
