//! The columns that are copied from the inputs, with all that a reader needs to get them back.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use arrow_array::ArrayRef;
use arrow_schema::{DataType, Field, FieldRef, Metadata};
use parquet::basic::Type as Physical;
use parquet::schema::types::TypePtr;

use super::categories::Categories;
use super::convert::{common_type, convert};
use crate::input::Role;
use crate::input::table::parquet::Parquet;
use crate::input::text::Dialect;
use crate::input::text::layout::csv;
use crate::input::text::line::split_ending;
use crate::input::text::rewrite::FieldSyntax;
use crate::output::schema::UniqueNames;

const MISMATCH: &str =
    "the columns differ from those of the other inputs, so one table cannot hold both";

#[derive(Clone, Default)]
pub(super) struct TableSchema {
    pub columns: Vec<TableColumn>,
    /// What the writer of a Parquet input stated, such as the index of a pandas frame.
    pub metadata: Option<Metadata>,
    /// For each column, its place in the input that was admitted last. It is empty if all agree.
    places: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct TableColumn {
    /// As the batches hold it.
    pub field: FieldRef,
    /// As readers are to load it: as a category, say, or in a time zone.
    pub stated: FieldRef,
    /// Its type in the input, which may have an annotation that Arrow lacks, such as UUID.
    pub parquet: Option<TypePtr>,
    pub categories: Option<Categories>,
}

impl TableColumn {
    pub fn new(name: &str, data_type: DataType) -> TableColumn {
        // Many readers lack views, which are only how the batches hold strings.
        let stated =
            if data_type == DataType::Utf8View { DataType::Utf8 } else { data_type.clone() };
        let field = |data_type| Arc::new(Field::new(name, data_type, true));
        TableColumn {
            field: field(data_type),
            stated: field(stated),
            parquet: None,
            categories: None,
        }
    }

    fn of_parquet(table: &Parquet, column: usize) -> anyhow::Result<TableColumn> {
        let (field, mut stated) = (table.field(column), table.stated.fields()[column].clone());
        // The writer takes only its own layout of nested columns, and no INT96.
        let mut parquet = table.parquet_type(column).filter(|it| it.is_primitive()).cloned();
        if parquet.take_if(|it| it.get_physical_type() == Physical::INT96).is_some() {
            stated = field.clone();
        }
        let categories = Categories::of(table, column)?;
        Ok(TableColumn { field, stated, parquet, categories })
    }

    fn join(&mut self, other: &TableColumn) -> anyhow::Result<()> {
        let (own, theirs) = (self.field.data_type(), other.field.data_type());
        let Some(common) = common_type(own, theirs) else {
            bail!(
                "it is {} here and {} in another input",
                other.stated.data_type(),
                self.stated.data_type()
            );
        };
        let is_nullable = self.field.is_nullable() || other.field.is_nullable();
        if common != *own {
            *self = if common == *theirs {
                other.clone()
            } else {
                TableColumn::new(self.field.name(), common)
            };
        } else if let (Some(categories), Some(more)) = (&mut self.categories, &other.categories) {
            categories.join(more)?;
        }
        if is_nullable && !self.field.is_nullable() {
            for field in [&mut self.field, &mut self.stated] {
                Arc::make_mut(field).set_nullable(true);
            }
            self.parquet = None;
        }
        Ok(())
    }
}

impl TableSchema {
    pub fn of_parquet(table: &Parquet) -> anyhow::Result<TableSchema> {
        let column = |(index, field): (usize, &FieldRef)| {
            TableColumn::of_parquet(table, index)
                .with_context(|| format!("the column {:?}", field.name()))
        };
        let columns =
            table.stated.fields().iter().enumerate().map(column).collect::<anyhow::Result<_>>()?;
        Ok(TableSchema {
            columns,
            metadata: Some(table.stated.metadata.clone()),
            places: Vec::new(),
        })
    }

    /// The columns that a layout declares. The keys of JSON are not known beforehand.
    pub fn of_text(dialect: &Dialect) -> TableSchema {
        let header = match (dialect.syntax(), &dialect.header) {
            (FieldSyntax::Delimited(delimiter), Some(header)) => {
                let names = csv::values(split_ending(header).0, delimiter);
                names.map(|name| String::from_utf8_lossy(&name).into_owned()).collect()
            }
            (FieldSyntax::Delimited(_) | FieldSyntax::Json, _) => Vec::new(),
            _ if dialect.alternates => vec!["puzzle".into(), "solution".into()],
            (FieldSyntax::Words(_) | FieldSyntax::None, _) => vec!["puzzle".into(), "rest".into()],
        };
        let mut names = UniqueNames::default();
        let column = |column: usize| {
            let is_here = |role: &Role| dialect.columns(*role) == Some(column..column + 1);
            let role = [Role::Puzzle, Role::Stored].into_iter().find(is_here);
            let unnamed = || role.map_or_else(|| numbered(column), |role| role.names()[0].into());
            let name = header.get(column).filter(|name| !name.is_empty()).cloned();
            TableColumn::new(&names.claim(&name.unwrap_or_else(unnamed)), DataType::Utf8View)
        };
        let columns = (0..text_columns(dialect)).map(column).collect();
        TableSchema { columns, ..TableSchema::default() }
    }

    /// Widens the columns, so that they also hold those of `other`.
    pub fn join(&mut self, other: &TableSchema) -> anyhow::Result<()> {
        let places = self.places_in(other)?;
        for (column, place) in self.columns.iter_mut().zip(places) {
            let name = other.columns[place].field.name();
            column.join(&other.columns[place]).with_context(|| format!("the column {name:?}"))?;
        }
        Ok(())
    }

    /// Makes `other` the input whose batches come next. It fails unless these columns hold its own.
    pub fn admit(&mut self, other: &TableSchema) -> anyhow::Result<()> {
        let mut joined = self.clone();
        joined.join(other)?;
        let is_same = |(a, b): (&TableColumn, &TableColumn)| a.field == b.field;
        ensure!(self.columns.iter().zip(&joined.columns).all(is_same), MISMATCH);
        self.places = self.places_in(other)?;
        if self.places.is_sorted() {
            self.places.clear();
        }
        Ok(())
    }

    /// Orders and converts the first `columns` of a batch from the input that was admitted last.
    pub fn fit(&self, columns: &mut [ArrayRef]) -> anyhow::Result<()> {
        let ordered: Vec<_> = self.places.iter().map(|&place| columns[place].clone()).collect();
        columns[..ordered.len()].clone_from_slice(&ordered);
        for (array, TableColumn { field, .. }) in columns.iter_mut().zip(&self.columns) {
            if array.data_type() != field.data_type() {
                let name = || format!("the column {:?}", field.name());
                *array = convert(array, field.data_type()).with_context(name)?;
            }
        }
        Ok(())
    }

    /// Where each of these columns stands in `other`, which must have the same names.
    fn places_in(&self, other: &TableSchema) -> anyhow::Result<Vec<usize>> {
        let by_name = |schema: &TableSchema| {
            let mut order: Vec<_> = (0..schema.columns.len()).collect();
            order.sort_by_key(|&column| schema.columns[column].field.name());
            order
        };
        ensure!(self.columns.len() == other.columns.len(), MISMATCH);
        let mut places = vec![0; self.columns.len()];
        for (own, theirs) in by_name(self).into_iter().zip(by_name(other)) {
            ensure!(self.columns[own].field.name() == other.columns[theirs].field.name(), MISMATCH);
            places[own] = theirs;
        }
        Ok(places)
    }
}

/// The number of columns that a text's layout declares.
pub(super) fn text_columns(dialect: &Dialect) -> usize {
    match dialect.syntax() {
        FieldSyntax::Delimited(delimiter) => {
            let named =
                dialect.header.as_deref().map_or(0, |it| csv::raw_fields(it, delimiter).count());
            let spans = Role::ALL.into_iter().filter_map(|role| dialect.columns(role));
            spans.map(|span| span.end).fold(named, usize::max)
        }
        FieldSyntax::Json => 0,
        FieldSyntax::Words(_) | FieldSyntax::None => 2,
    }
}

/// The name of a column that has none.
pub(super) fn numbered(column: usize) -> String {
    format!("column_{}", column + 1)
}
