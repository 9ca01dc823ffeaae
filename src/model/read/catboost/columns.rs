//! CatBoost's features, and the columns and rules that its numbered splits stand for.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Combination, Saved, SavedStatistic, StatisticKind, Table};
use crate::model::encoder::{Column, Encoder, Step};
use crate::model::statistic::{Part, Statistic};
use crate::model::trees::{Rule, Test};
use crate::schema::{Feature, Gaps, Kind};
use crate::{Error, Result, limits};

fn out_of_range() -> Error {
    Error::damaged("a feature index is out of range")
}

impl Saved {
    /// Also whether they have names.
    pub(super) fn features(&self) -> Result<(Vec<Feature>, bool)> {
        let numbers = self.numbers.iter().map(|number| (number.column, &number.name, Kind::Number));
        let labels = self.categories.iter().zip(self.labels()?).map(|(category, hashes)| {
            (
                category.column,
                &category.name,
                hashes.map_or(Kind::Unused, |hashes| Kind::Label { hashes }),
            )
        });
        let mut all: Vec<_> = numbers.chain(labels).collect();
        all.sort_by_key(|&(column, ..)| column);
        let count = limits::FEATURES
            .check(all.last().map_or(0, |(column, ..)| column.saturating_add(1)))?;
        let named =
            all.iter().any(|(column, name, _)| !name.is_empty() && **name != column.to_string());
        let mut features: Vec<_> =
            (0..count).map(|column| Feature::new(column.to_string(), Kind::Unused)).collect();
        if all.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::damaged("two features share a column"));
        }
        for (column, name, kind) in all {
            let name = if name.is_empty() { column.to_string() } else { name.clone() };
            features[column] = Feature {
                required: matches!(kind, Kind::Label { .. }),
                ..Feature::new(name, kind)
            };
        }
        for number in
            self.numbers.iter().filter(|number| !number.had_gaps && !number.borders.is_empty())
        {
            features[number.column].gaps = Gaps::Unlearned;
        }
        Ok((features, named))
    }

    /// The raw features come first among the columns, unchanged. There is a rule for each split.
    pub(super) fn columns(&self, features: usize) -> Result<(Encoder, Vec<Rule>)> {
        let mut columns: Vec<_> =
            (0..features).map(|input| Column::From { input, steps: Vec::new() }).collect();
        let above = |column: usize, border: f32, missing_is_above: bool| {
            Rule::new(column as u32, Test::single_at_most(border.into()), !missing_is_above)
        };
        let mut rules = Vec::new();
        for number in &self.numbers {
            limits::NODES.check(rules.len() + number.borders.len())?;
            rules.extend(
                number
                    .borders
                    .iter()
                    .map(|&border| above(number.column, border, number.missing_is_above)),
            );
        }
        for category in &self.categories {
            limits::ENCODING_STEPS.check(columns.len() + category.hashes.len())?;
            for &hash in &category.hashes {
                rules.push(above(columns.len(), 0.5, false));
                columns.push(Column::From {
                    input: category.column,
                    steps: vec![Step::Equals(hash.into())],
                });
            }
        }
        let (mut shared, mut keys) = (HashMap::new(), 0);
        for saved in &self.statistics {
            let table = self
                .tables
                .get(&saved.combination)
                .ok_or_else(|| Error::damaged("a statistic's table is absent"))?;
            let counts = shared.entry((&saved.combination, saved.target)).or_insert_with(|| {
                keys += table.rows.len();
                Rc::new(counts(saved, table))
            });
            limits::NODES.check(keys + rules.len() + saved.borders.len())?;
            let total = if saved.combination.kind == StatisticKind::Counter {
                table.denominator as f32
            } else {
                0.0
            };
            let (parts, counts) =
                (self.parts(&saved.combination).ok_or_else(out_of_range)?, Rc::clone(counts));
            rules.extend(saved.borders.iter().map(|&border| above(columns.len(), border, false)));
            let statistic = Statistic {
                parts,
                counts,
                unseen: [0.0, total],
                prior: saved.prior,
                shift: saved.shift,
                scale: saved.scale,
            };
            columns.push(Column::Statistic(statistic.into()));
        }
        Ok((Encoder { columns }, rules))
    }

    fn parts(&self, Combination { labels, above, is, .. }: &Combination) -> Option<Vec<Part>> {
        let labels =
            labels.iter().map(|&index| Some(Part::Label(self.categories.get(index)?.column)));
        let above = above.iter().map(|&(index, border)| {
            let number = self.numbers.get(index)?;
            Some(Part::Above {
                input: number.column,
                border: f32::from_bits(border),
                missing_is_above: number.missing_is_above,
            })
        });
        let is = is.iter().map(|&(index, hash)| {
            Some(Part::Is { input: self.categories.get(index)?.column, hash })
        });
        labels.chain(above).chain(is).collect()
    }
}

/// The good count and the total for each key.
fn counts(saved: &SavedStatistic, table: &Table) -> HashMap<u64, [f32; 2]> {
    let sum = |counts: &[i32], skip: usize, take: usize| {
        counts.iter().skip(skip).take(take).map(|&n| i64::from(n)).sum::<i64>() as f32
    };
    let of = |counts: &[i32]| match saved.combination.kind {
        StatisticKind::Borders => {
            [sum(counts, saved.target.saturating_add(1), usize::MAX), sum(counts, 0, usize::MAX)]
        }
        StatisticKind::Buckets => [sum(counts, saved.target, 1), sum(counts, 0, usize::MAX)],
        StatisticKind::Counter => [sum(counts, 0, 1), table.denominator as f32],
    };
    table.rows.iter().map(|(key, counts)| (*key, of(counts))).collect()
}
