//! Which of a table's columns holds each feature. Columns bind by name, never by position.

use std::collections::{BTreeMap, HashMap};

use crate::error::quoted;
use crate::records::finding::{Flaw, Problem};
use crate::records::text::split_header;
use crate::schema::{Feature, Kind, NameIndex, Schema, nearest, plain_name, unit};
use crate::{Error, Result};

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

pub fn is_id(header: &str) -> bool {
    ID_NAMES.contains(&plain_name(header).as_str())
}

pub struct Binder<'a> {
    schema: &'a Schema,
    /// Matched by hand.
    chosen: HashMap<&'a str, usize>,
    /// The model's names, and then the card's labels, synonyms and codes.
    names: [NameIndex<'a>; 2],
    /// The columns of one-hot groups, each with its feature and its category's code.
    dummies: (NameIndex<'a>, Vec<(usize, usize)>),
}

/// How a feature is given.
#[derive(Clone)]
pub enum Given {
    Absent,
    /// With the header's unit, or the column that holds each row's.
    Column {
        column: usize,
        unit: String,
        unit_column: Option<usize>,
    },
    /// Codes and their columns.
    OneHot(Vec<(usize, usize)>),
}

pub struct Binding {
    /// One for each feature.
    pub given: Vec<Given>,
    pub id_column: Option<usize>,
    /// The columns that name no feature.
    pub spare: Vec<usize>,
    /// Those, and the ones that the model drops.
    pub others: Vec<usize>,
    pub flaws: Vec<Flaw>,
}

impl<'a> Binder<'a> {
    pub fn new(schema: &'a Schema, columns: &'a BTreeMap<String, String>) -> Result<Self> {
        let features = || schema.features.iter().enumerate();
        let own = NameIndex::new(features().map(|(i, feature)| (i, feature.name.as_str())));
        let others = features().flat_map(|(i, Feature { card, .. })| {
            card.label
                .iter()
                .chain(&card.plain)
                .chain(&card.synonyms)
                .chain(&card.loinc)
                .map(move |name| (i, name.as_str()))
        });
        let dummies: Vec<_> = features()
            .flat_map(|(i, feature)| {
                feature
                    .card
                    .one_hot
                    .values()
                    .enumerate()
                    .filter_map(move |(code, column)| Some((column.as_deref()?, (i, code))))
            })
            .collect();
        let mut chosen = HashMap::new();
        for (feature, column) in columns {
            let feature = own.find(feature).ok_or_else(|| {
                Error::Argument(format!("The model has no feature {}.", quoted(feature)))
            })?;
            if chosen.insert(column.trim(), feature).is_some() {
                return Err(Error::Argument(format!(
                    "Column {} is matched to two features.",
                    quoted(column)
                )));
            }
        }
        let dummies = (
            NameIndex::new(dummies.iter().map(|&(name, _)| name).enumerate()),
            dummies.iter().map(|&(_, place)| place).collect(),
        );
        Ok(Self { schema, chosen, names: [own, NameIndex::new(others)], dummies })
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.names.iter().find_map(|names| names.find(name))
    }

    /// The feature that a header names, and what it gives as the unit.
    pub fn feature<'h>(&self, header: &'h str) -> Option<(usize, &'h str)> {
        if let Some(&feature) = self.chosen.get(header.trim()) {
            return Some((
                feature,
                split_header(header)
                    .map(|(_, unit)| unit)
                    .filter(|text| unit::is_unit(text))
                    .unwrap_or_default(),
            ));
        }
        self.named(header).map(|feature| (feature, "")).or_else(|| {
            let (name, unit) = split_header(header)?;
            let feature = self.named(name)?;
            // Without a unit to compare it with, "crea (peak)" may well be another measure.
            (self.schema.features[feature].card.unit.is_some() || unit::is_unit(unit))
                .then_some((feature, unit))
        })
    }

    pub fn knows(&self, header: &str) -> bool {
        self.feature(header).is_some() || self.dummies.0.find(header).is_some()
    }

    pub fn bind(&self, header: &[String]) -> Binding {
        let features = &self.schema.features;
        let (mut claims, mut dummies) =
            (vec![Vec::new(); features.len()], vec![Vec::new(); features.len()]);
        let (mut spare, mut unit_columns) = (Vec::new(), HashMap::new());
        for (column, name) in header.iter().enumerate() {
            let plain = plain_name(name);
            let of_unit =
                || self.named(plain.strip_suffix("unit").or(plain.strip_suffix("units"))?);
            match (
                self.dummies.0.find(name).filter(|_| !self.chosen.contains_key(name.as_str())),
                self.feature(name),
            ) {
                (Some(dummy), _) => {
                    dummies[self.dummies.1[dummy].0].push((self.dummies.1[dummy].1, column))
                }
                (_, Some((feature, unit))) => claims[feature].push((column, unit)),
                _ => match of_unit() {
                    Some(feature) => drop(unit_columns.insert(feature, column)),
                    None => spare.push(column),
                },
            }
        }
        let may_suggest = spare.len().saturating_mul(features.len()) <= MOST_COMPARISONS;
        let spare_names = || spare.iter().take_while(|_| may_suggest).map(|&c| header[c].as_str());
        let (mut given, mut flaws) = (Vec::new(), Vec::new());
        let is_unbound = claims.iter().all(Vec::is_empty);
        for (index, ((mut claims, dummies), feature)) in
            claims.into_iter().zip(dummies).zip(features).enumerate()
        {
            // A column matched by hand wins, and then one whose brackets hold a real unit.
            let rank = |&(column, text): &(usize, &str)| {
                (
                    self.chosen.contains_key(header[column].as_str()),
                    text.is_empty() || unit::is_unit(text),
                )
            };
            let best = claims.iter().map(rank).max();
            claims.retain(|claim| Some(rank(claim)) == best);
            let codes: std::collections::HashSet<_> =
                dummies.iter().map(|(code, _)| code).collect();
            let is_whole =
                !codes.is_empty() && codes.len() == feature.card.one_hot.values().flatten().count();
            let mut absent = |problem| {
                flaws.push(Flaw::of_file(Some(index), problem));
                Given::Absent
            };
            given.push(match claims[..] {
                _ if feature.kind == Kind::Unused => Given::Absent,
                [(column, unit)] => Given::Column {
                    column,
                    unit: unit.to_owned(),
                    unit_column: unit_columns.get(&index).copied(),
                },
                [] if is_whole && codes.len() == dummies.len() => Given::OneHot(dummies),
                [] if !is_whole => absent(Problem::Absent {
                    lookalike: nearest(&feature.name, spare_names())
                        .or_else(|| nearest(feature.label(), spare_names()))
                        .map(Into::into),
                }),
                _ => absent(Problem::Repeated),
            });
        }
        let is_free = |name: &str| {
            self.feature(name).is_none_or(|(feature, _)| features[feature].kind == Kind::Unused)
        };
        let id_column = header.iter().position(|name| is_id(name) && is_free(name));
        spare.retain(|&column| Some(column) != id_column && !header[column].is_empty());
        if !self.schema.named && is_unbound {
            let columns = spare.iter().map(|&column| header[column].clone()).collect();
            flaws = vec![Flaw::of_file(None, Problem::OrderUnconfirmed { columns })];
        }
        let is_dropped = |&column: &usize| {
            Some(column) != id_column
                && self.feature(&header[column]).is_some()
                && is_free(&header[column])
        };
        let others = spare.iter().copied().chain((0..header.len()).filter(is_dropped)).collect();
        Binding { given, id_column, spare, others, flaws }
    }
}
