//! Going through the records in order, with no operation.

use super::{Chunk, Feed, Inputs, Record, Records};
use crate::engine::Batch;
use crate::grid::Shape;
use crate::parallel::{self, Monitor, Outlet, Worker};

struct Reader;

impl<E> Worker<Chunk, E> for Reader {
    type Part = (Records, Batch);

    fn take(&mut self, chunk: Chunk, outlet: &mut Outlet<'_, Self::Part, E>) -> Result<(), E> {
        let mut batch = Batch::new(Shape::CLASSIC);
        outlet.finish((Records::read(chunk, Vec::new(), &mut batch), batch), 0, true);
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
        let sink = |part: anyhow::Result<(Records, Batch)>| {
            let (records, batch) = part?;
            records.iter(&batch).try_for_each(&mut visit)?;
            monitor.advance(records.len() as u64, records.chunk.bytes() as u64);
            let file = &records.chunk.file;
            if let Some((stated, found)) = file.miscount().filter(|_| records.chunk.is_last) {
                let name = &file.name;
                anyhow::bail!("{name}: the count line says {stated}, but there are {found} records");
            }
            Ok(())
        };
        parallel::run(Feed::new(self, monitor), || Reader, monitor, sink)
    }
}
