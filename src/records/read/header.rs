//! Which of a table's columns holds each feature. Columns bind by name, never by position.

use std::collections::{HashMap, HashSet};

use super::names::{Names, UNIT_HEADERS, is_id};
use crate::records::finding::{Flaw, Problem};
use crate::schema::{Kind, nearest, plain_name, unit};

/// Suggestions compare every absent feature with every spare column.
const MOST_COMPARISONS: usize = 100_000;

/// How a feature is given.
#[derive(Clone)]
pub enum Given {
    Absent,
    /// With the header's unit, or the column that holds each row's.
    Column {
        column: usize,
        unit: String,
        unit_column: Option<usize>,
        /// Called only "Unit", and so perhaps the ward.
        next_column: Option<usize>,
        /// Its one-hot columns, if the file has those too.
        echoes: Vec<(usize, usize)>,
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

impl Names<'_> {
    pub fn bind(&self, header: &[String]) -> Binding {
        let features = &self.schema.features;
        let (mut claims, mut dummies) =
            (vec![Vec::new(); features.len()], vec![Vec::new(); features.len()]);
        let (mut spare, mut unit_columns) = (Vec::new(), HashMap::new());
        for (column, name) in header.iter().enumerate() {
            match (self.dummy(name), self.feature(name)) {
                (Some((feature, code)), _) => dummies[feature].push((code, column)),
                (_, Some((feature, unit))) => claims[feature].push((column, unit)),
                _ => match self.of_unit_column(name) {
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
            let rank = |(column, text): &(usize, String)| {
                (self.is_chosen(&header[*column]), text.is_empty() || unit::is_unit(text))
            };
            let best = claims.iter().map(rank).max();
            claims.retain(|claim| Some(rank(claim)) == best);
            let codes: HashSet<_> = dummies.iter().map(|&(code, _)| code).collect();
            let is_whole = !codes.is_empty()
                && feature
                    .card
                    .one_hot
                    .values()
                    .enumerate()
                    .all(|(code, column)| column.is_none() || codes.contains(&code));
            let mut absent = |problem| {
                flaws.push(Flaw::of_file(Some(index), problem));
                Given::Absent
            };
            given.push(match &claims[..] {
                _ if feature.kind == Kind::Unused => Given::Absent,
                [(column, unit)] => Given::Column {
                    column: *column,
                    unit: unit.clone(),
                    unit_column: unit_columns.get(&index).copied(),
                    next_column: header
                        .get(column + 1)
                        .is_some_and(|name| UNIT_HEADERS.contains(&plain_name(name).as_str()))
                        .then_some(column + 1),
                    echoes: dummies,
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
