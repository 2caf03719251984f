//! The output of a run, with whatever it inherits from an earlier one.

use std::path::Path;

use anyhow::{Context, ensure};

use super::output_file::Output;
use super::output_path::name;
use super::resume::{Checkpoints, Identity, Start, Width};
use super::{Part, Plan};
use crate::cli::exit::is_closed_pipe;
use crate::cli::{Exit, PartArgs};
use crate::input::{Inputs, Skip};
use crate::output::{Encoder, Encoding, Format};

pub(crate) struct Destination {
    output: Output,
    encoder: Encoder,
    checkpoints: Option<Checkpoints>,
    /// That of the CSV that is continued, if any.
    width: Option<Width>,
    /// Whether to go on when nobody reads the output.
    outlives_reader: bool,
    /// The records that the run is to pass over.
    pub skip: Skip,
    /// The exit code that the results which `--resume` found call for.
    pub inherited_exit: Exit,
}

impl Destination {
    /// `also_read` are the files that the run reads besides its inputs.
    pub(super) fn open(
        path: &Path,
        part: &PartArgs,
        plan: &Plan,
        inputs: &Inputs,
        also_read: &[&Path],
    ) -> anyhow::Result<Destination> {
        let is_plain = plan.encoding == Encoding::Text;
        ensure!(
            is_plain || !part.resume && part.skip == 0,
            "{}: only plain text can be continued; write that and convert it, or use --shard",
            name(path)
        );
        let output = Output::open(path, &[&inputs.paths(), also_read].concat())?;
        let (mut skip, mut inherited_exit) = (Skip::new(part.skip), Exit::Passed);
        let (mut checkpoints, mut width) = (None, None);
        if !is_plain {
            output.empty()?;
        } else if let Some(partial) = output.partial() {
            let run = Identity::of(plan, also_read)?;
            let start =
                find_start(&output, partial, part, &run, plan, inputs).context(name(partial))?;
            skip = Skip { records: start.records(), checkpoint: start.checked_records() };
            // `--skip` has always answered for its own records alone.
            inherited_exit = if part.resume { start.exit() } else { Exit::Passed };
            if skip.records > 0 && plan.printer().format == Format::Csv {
                width = Some(Width::of(partial).context(name(partial))?);
            }
            checkpoints = Some(Checkpoints::new(output.handle()?, partial, run, start)?);
        }
        ensure!(checkpoints.is_some() || !part.resume, "--resume needs -o with a regular file");
        let (encoder, outlives_reader) =
            (Encoder::new(output.handle()?, plan.printer())?, plan.outlives_reader);
        Ok(Destination {
            output,
            encoder,
            checkpoints,
            width,
            outlives_reader,
            skip,
            inherited_exit,
        })
    }

    /// Whether parts need checksums of their records.
    pub(super) fn keeps_checkpoints(&self) -> bool {
        self.checkpoints.is_some()
    }

    pub(super) fn pass_over(&mut self, part: &Part) -> anyhow::Result<()> {
        self.checkpoints.as_mut().map_or(Ok(()), |checkpoints| checkpoints.skip(part))
    }

    pub(super) fn write(&mut self, part: &mut Part) -> anyhow::Result<()> {
        if part.text.is_empty() && part.totals.records() == 0 && part.origin.is_none() {
            return Ok(());
        }
        self.checkpoints.as_mut().map_or(Ok(()), Checkpoints::take_over)?;
        self.width.iter().for_each(|width| width.narrow(&mut part.text));
        match self.encoder.write(&part.text, part.origin.as_ref()) {
            Err(error) if self.outlives_reader && is_closed_pipe(&error) => {}
            written => written.context("cannot write the results")?,
        }
        self.checkpoints.as_mut().map_or(Ok(()), |checkpoints| checkpoints.advance(part))
    }

    pub(super) fn complete(mut self) -> anyhow::Result<()> {
        self.checkpoints.as_mut().map_or(Ok(()), Checkpoints::take_over)?;
        self.encoder.finish().context("cannot write the results")?;
        self.output.complete()
    }

    /// Leaves the results of a run that stops early, after so many records. A file that cannot be
    /// continued is at least made whole.
    pub(super) fn set_aside(self, records: u64) -> anyhow::Result<()> {
        if let Some(checkpoints) = self.checkpoints {
            return checkpoints.set_aside();
        }
        self.encoder.finish().context("cannot write the results")?;
        match self.output.partial() {
            Some(partial) if records == 0 => Ok(std::fs::remove_file(partial)?),
            _ => Ok(()),
        }
    }
}

fn find_start(
    output: &Output,
    partial: &Path,
    part: &PartArgs,
    run: &Identity,
    plan: &Plan,
    inputs: &Inputs,
) -> anyhow::Result<Start> {
    if output.is_inherited && (part.resume || part.skip > 0) {
        return Start::find(partial, (!part.resume).then_some(part.skip), run, plan, inputs);
    }
    // A partial file always starts at the first record, or counting it would tell nothing.
    ensure!(
        part.skip == 0,
        "there is no such file to continue; for the rest alone, redirect standard output"
    );
    output.empty().map(|()| Start::default())
}
