//! CatBoost's features, and the columns and rules that its numbered splits stand for.

use std::collections::HashMap;
use std::rc::Rc;

use super::saved::{Combination, Counts, Saved, SavedStatistic, StatisticKind};
use super::{feature_out_of_range, keys};
use crate::model::encoder::{Column, Encoder, Step};
use crate::model::statistic::{KeyCounts, Part, Statistic};
use crate::model::trees::{Rule, Test};
use crate::schema::{Feature, Gaps, Kind};
use crate::{Error, Result, limits};

fn above(column: usize, border: f32, missing_is_above: bool) -> Rule {
    Rule::new(column as u32, Test::single_at_most(border.into()), !missing_is_above)
}

/// One without a name is called by its column's number.
fn feature(column: usize, name: &str, kind: Kind) -> Feature {
    Feature::new(if name.is_empty() { column.to_string() } else { name.to_owned() }, kind)
}

impl Saved {
    /// One for each column. A column that the file leaves out is unused.
    pub(super) fn features(&self) -> Result<Vec<Feature>> {
        let mut described = Vec::new();
        for number in &self.numbers {
            let mut feature = feature(number.column, &number.name, Kind::Number);
            if !number.had_gaps && !number.borders.is_empty() {
                feature.gaps = Gaps::Unlearned;
            }
            described.push((number.column, feature));
        }
        for (category, hashes) in self.categories.iter().zip(self.labels()?) {
            let required = hashes.is_some();
            let kind = hashes.map_or(Kind::Unused, |hashes| Kind::Label { hashes });
            let feature = feature(category.column, &category.name, kind);
            described.push((category.column, Feature { required, ..feature }));
        }
        let count = described.iter().map(|(column, _)| column.saturating_add(1)).max();
        let mut features = vec![None; limits::FEATURES.check(count.unwrap_or(0))?];
        for (column, feature) in described {
            if features[column].replace(feature).is_some() {
                return Err(Error::damaged("two features share a column"));
            }
        }
        let or_unused = |(column, described): (usize, Option<Feature>)| {
            described.unwrap_or_else(|| feature(column, "", Kind::Unused))
        };
        Ok(features.into_iter().enumerate().map(or_unused).collect())
    }

    /// The raw features come first among the columns, unchanged. There is a rule for each split.
    pub(super) fn columns(&self, features: usize) -> Result<(Encoder, Vec<Rule>)> {
        let mut columns: Vec<_> = (0..features).map(Column::unchanged).collect();
        let mut rules = Vec::new();
        for number in &self.numbers {
            limits::NODES.check(rules.len() + number.borders.len())?;
            for &border in &number.borders {
                rules.push(above(number.column, border, number.missing_is_above));
            }
        }
        for category in &self.categories {
            limits::ENCODING_STEPS.check(columns.len() + category.hashes.len())?;
            for &hash in &category.hashes {
                rules.push(above(columns.len(), 0.5, false));
                let steps = vec![Step::Equals(hash.into())];
                columns.push(Column::From { input: category.column, steps });
            }
        }
        // Statistics that differ only in their priors share their counts.
        let mut shared = HashMap::new();
        let mut keys = 0;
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
            let is_counter = saved.combination.kind == StatisticKind::Counter;
            let statistic = Statistic {
                parts: self.parts(&saved.combination).ok_or_else(feature_out_of_range)?,
                hash: keys::HASH,
                counts: Rc::clone(counts),
                unseen: [0.0, if is_counter { table.denominator as f32 } else { 0.0 }],
                prior: saved.prior,
                shift: saved.shift,
                scale: saved.scale,
            };
            rules.extend(saved.borders.iter().map(|&border| above(columns.len(), border, false)));
            columns.push(Column::Statistic(statistic.into()));
        }
        Ok((Encoder { columns }, rules))
    }

    fn parts(&self, combination: &Combination) -> Option<Vec<Part>> {
        let mut parts = Vec::new();
        for &index in &combination.labels {
            parts.push(Part::Label(self.categories.get(index)?.column));
        }
        for &(index, border) in &combination.above {
            let number = self.numbers.get(index)?;
            parts.push(Part::Above {
                input: number.column,
                border: f32::from_bits(border),
                missing_is_above: number.missing_is_above,
            });
        }
        for &(index, hash) in &combination.is {
            parts.push(Part::Is { input: self.categories.get(index)?.column, hash });
        }
        Some(parts)
    }
}

fn counts(saved: &SavedStatistic, table: &Counts) -> KeyCounts {
    let sum = |counts: &[i32]| counts.iter().map(|&count| i64::from(count)).sum::<i64>() as f32;
    let one = |counts: &[i32], class: usize| counts.get(class).map_or(0.0, |&count| count as f32);
    let good_and_total = |counts: &[i32]| match saved.combination.kind {
        StatisticKind::Borders => {
            let higher = counts.get(saved.target.saturating_add(1)..).unwrap_or_default();
            [sum(higher), sum(counts)]
        }
        StatisticKind::Buckets => [one(counts, saved.target), sum(counts)],
        StatisticKind::Counter => [one(counts, 0), table.denominator as f32],
    };
    table.rows.iter().map(|(key, counts)| (*key, good_and_total(counts))).collect()
}
