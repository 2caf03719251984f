//! Going through the records in order, with no operation.

use super::{Chunk, Feed, Inputs, Record, Records};
use crate::engine::Batch;
use crate::grid::Shape;
use crate::parallel::{self, Monitor, Outlet, Worker};

/// Reads a chunk, and works something out from it.
struct ChunkReader<F>(F);

impl<E, T: Send, F: Fn(&Records, &Batch) -> T> Worker<Chunk, E> for ChunkReader<F> {
    type Part = (Records, Batch, T);

    fn take(&mut self, chunk: Chunk, outlet: &mut Outlet<'_, Self::Part, E>) -> Result<(), E> {
        let mut batch = Batch::new(Shape::CLASSIC);
        let records = Records::read(chunk, Vec::new(), &mut batch);
        let prepared = (self.0)(&records, &batch);
        outlet.finish((records, batch, prepared), 0, true);
        Ok(())
    }
}

impl Inputs {
    /// Visits every record, malformed ones too, until `visit` fails or `monitor` is cancelled.
    pub fn for_each(
        &self,
        monitor: &Monitor,
        mut visit: impl FnMut(Record<'_>) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let visit_all =
            |records: &Records, batch: &Batch, ()| records.iter(batch).try_for_each(&mut visit);
        self.for_each_chunk(monitor, |_, _| (), visit_all)
    }

    /// The same by chunks. `prepare` runs in parallel, and `visit` gets what it made.
    pub fn for_each_chunk<T: Send>(
        &self,
        monitor: &Monitor,
        prepare: impl Fn(&Records, &Batch) -> T + Sync,
        mut visit: impl FnMut(&Records, &Batch, T) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let sink = |part: anyhow::Result<(Records, Batch, T)>| {
            let (records, batch, prepared) = part?;
            visit(&records, &batch, prepared)?;
            monitor.advance(records.len() as u64, records.chunk.bytes() as u64);
            let file = &records.chunk.file;
            if let Some((stated, found)) = file.miscount().filter(|_| records.chunk.is_last) {
                let name = &file.name;
                anyhow::bail!(
                    "{name}: the count line says {stated}, but there are {found} records"
                );
            }
            Ok(())
        };
        parallel::run(Feed::new(self, monitor), || ChunkReader(&prepare), monitor, sink)
    }
}
