//! Parquet, turned into CSV a row group at a time. So it has CSV's rules for columns, and gives the
//! output that its CSV would.

use std::fs::File;
use std::io::{self, Write};

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use parquet::schema::types::{Type, TypePtr};

/// The rows that are decoded, and written, at a time.
const ROWS: usize = 512;

pub(super) fn write_csv(file: File, out: &mut dyn Write) -> io::Result<()> {
    convert(file, out)
        .map_err(|error| io::Error::other(format!("cannot read this Parquet file: {error}")))
}

fn convert(file: File, out: &mut dyn Write) -> Result<()> {
    let reader = SerializedFileReader::new(file)?;
    let fields = reader.metadata().file_metadata().schema().get_fields();
    let mut text = Vec::new();
    write_row(fields, &mut text, |field, text| {
        write_field(field.name().as_bytes(), text);
        Ok(())
    })?;
    for index in 0..reader.num_row_groups() {
        let group = reader.get_row_group(index)?;
        let open = |(index, field)| Column::open(&*group, index, field);
        let mut columns = fields.iter().enumerate().map(open).collect::<Result<Vec<_>>>()?;
        for row in 0..group.metadata().num_rows() {
            write_row(&mut columns, &mut text, Column::write_next)?;
            if row % ROWS as i64 == 0 {
                out.write_all(&text)?;
                text.clear();
            }
        }
    }
    Ok(out.write_all(&text)?)
}

fn write_row<T>(
    items: impl IntoIterator<Item = T>,
    text: &mut Vec<u8>,
    write: impl Fn(T, &mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let start = text.len();
    for item in items {
        write(item, text)?;
        text.push(b',');
    }
    // An empty row would be passed over, and every row must have its result.
    if text[start..].iter().all(|byte| b", \t;".contains(byte)) {
        text.splice(start..start, *b"null");
    }
    text.pop();
    text.push(b'\n');
    Ok(())
}

fn write_field(field: &[u8], text: &mut Vec<u8>) {
    let is_special =
        |&byte: &u8| (byte == b',') | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
    if field.iter().fold(false, |any, byte| any | is_special(byte)) {
        let parts: Vec<_> = field.split(|&byte| byte == b'"').collect();
        text.extend([b"\"", &parts.join(&b"\"\""[..])[..], b"\""].concat());
    } else {
        text.extend_from_slice(field);
    }
}

/// One top-level field of a row group.
enum Column<'a> {
    Strings(Box<Strings>),
    /// Any other type, by the slower way that knows them all.
    Values(Box<RowIter<'a>>),
}

impl<'a> Column<'a> {
    fn open(group: &'a dyn RowGroupReader, index: usize, field: &TypePtr) -> Result<Column<'a>> {
        let schema = group.metadata().schema_descr();
        let is_flat = |&leaf: &usize| {
            schema.get_column_root_idx(leaf) == index && schema.column(leaf).max_rep_level() == 0
        };
        if let Some(leaf) = (0..schema.num_columns()).find(is_flat).filter(|_| field.is_primitive())
            && let ColumnReader::ByteArrayColumnReader(reader) = group.get_column_reader(leaf)?
        {
            return Ok(Column::Strings(Box::new(Strings {
                reader,
                batch: Vec::new().into_iter(),
            })));
        }
        let alone = Type::group_type_builder(schema.name()).with_fields(vec![field.clone()]);
        Ok(Column::Values(Box::new(group.get_row_iter(Some(alone.build()?))?)))
    }

    fn write_next(&mut self, text: &mut Vec<u8>) -> Result<()> {
        match self {
            Column::Strings(strings) => {
                strings.next()?.iter().for_each(|it| write_field(it.data(), text))
            }
            Column::Values(rows) => {
                match rows.next().ok_or_else(too_short)??.get_column_iter().next() {
                    None | Some((_, Field::Null)) => {}
                    Some((_, Field::Bytes(bytes))) => write_field(bytes.data(), text),
                    Some((_, value)) => write_field(value.to_string().as_bytes(), text),
                }
            }
        }
        Ok(())
    }
}

struct Strings {
    reader: ColumnReaderImpl<ByteArrayType>,
    batch: std::vec::IntoIter<Option<ByteArray>>,
}

impl Strings {
    /// The next value, or `None` for a null.
    fn next(&mut self) -> Result<Option<ByteArray>> {
        if self.batch.len() == 0 {
            let (mut levels, mut values) = (Vec::new(), Vec::new());
            let (rows, ..) =
                self.reader.read_records(ROWS, Some(&mut levels), None, &mut values)?;
            // A column that allows no nulls has no levels.
            levels.resize(rows, 1);
            let mut values = values.into_iter();
            let batch = levels.iter().map(|&level| if level > 0 { values.next() } else { None });
            self.batch = batch.collect::<Vec<_>>().into_iter();
        }
        self.batch.next().ok_or_else(too_short)
    }
}

fn too_short() -> ParquetError {
    ParquetError::General("a column is shorter than its row group".into())
}
