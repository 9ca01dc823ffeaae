//! Which of a table's columns holds each feature. Columns bind by name, never by position.

use super::finding::{Flaw, Problem};
use crate::schema::{Kind, NameIndex, Schema, nearest, plain_name};

const ID_NAMES: [&str; 10] = [
    "id",
    "patient",
    "patientid",
    "pid",
    "mrn",
    "name",
    "patientname",
    "subjectid",
    "recordid",
    "caseid",
];
/// Suggestions compare every absent feature with every spare column.
const MOST_COMPARISONS: usize = 100_000;

pub struct Binder<'a> {
    schema: &'a Schema,
    names: NameIndex<'a>,
    labels: NameIndex<'a>,
}

pub struct Binding {
    /// For each feature, its column.
    pub columns: Vec<Option<usize>>,
    pub id_column: Option<usize>,
    pub flaws: Vec<Flaw>,
}

impl<'a> Binder<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let features = || schema.features.iter().enumerate();
        Self {
            schema,
            names: NameIndex::new(features().map(|(i, feature)| (i, feature.name.as_str()))),
            labels: NameIndex::new(
                features().filter_map(|(i, f)| Some((i, f.card.label.as_deref()?))),
            ),
        }
    }

    pub fn feature_named(&self, column: &str) -> Option<usize> {
        self.names.find(column).or_else(|| self.labels.find(column))
    }

    pub fn bind(&self, header: &[String]) -> Binding {
        let mut claims = vec![Vec::new(); self.schema.features.len()];
        let mut spare = Vec::new();
        for (column, name) in header.iter().enumerate() {
            match self.feature_named(name) {
                Some(feature) => claims[feature].push(column),
                None => spare.push(column),
            }
        }
        let may_suggest = spare.len().saturating_mul(claims.len()) <= MOST_COMPARISONS;
        let spare_names = || spare.iter().take_while(|_| may_suggest).map(|&c| header[c].as_str());
        let (mut columns, mut flaws) = (Vec::new(), Vec::new());
        for (index, (claims, feature)) in claims.iter().zip(&self.schema.features).enumerate() {
            columns.push(claims.first().copied().filter(|_| claims.len() == 1));
            let problem = match claims.len() {
                _ if feature.kind == Kind::Unused => continue,
                0 => Problem::Absent {
                    lookalike: nearest(&feature.name, spare_names()).map(Into::into),
                },
                1 => continue,
                _ => Problem::Repeated,
            };
            flaws.push(Flaw::of_file(Some(index), problem));
        }
        let id_column = (0..header.len()).find(|&c| {
            ID_NAMES.contains(&plain_name(&header[c]).as_str())
                && self
                    .feature_named(&header[c])
                    .is_none_or(|f| self.schema.features[f].kind == Kind::Unused)
        });
        if !self.schema.named && claims.iter().all(Vec::is_empty) {
            let candidates =
                spare.iter().filter(|&&c| Some(c) != id_column && !header[c].is_empty());
            let columns = candidates.map(|&column| header[column].clone()).collect();
            flaws = vec![Flaw::of_file(None, Problem::OrderUnconfirmed { columns })];
        }
        Binding { columns, id_column, flaws }
    }
}
