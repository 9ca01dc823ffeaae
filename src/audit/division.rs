//! Patients divided by one column: into groups, or into an earlier and a later period.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate};

use crate::error::quoted;
use crate::explain::rules::{Condition, Values};
use crate::format::number;
use crate::narrate;
use crate::records::{Records, days};
use crate::schema::Schema;
use crate::stats::{Distribution, extent};
use crate::{Error, Result};

/// A number with more distinct values than this is cut at its quartiles.
const MOST_LEVELS: usize = 12;
const MOST_GROUPS: usize = MOST_LEVELS + 1;
const MISSING: &str = "not recorded";
/// Of two labels, one that starts with any of these is the earlier.
const EARLIER: [&str; 8] = ["before", "pre", "earl", "old", "base", "first", "train", "dev"];

pub struct Division {
    /// Each group's name and rows.
    pub groups: Vec<(String, Vec<usize>)>,
    /// If the model uses the column.
    pub feature: Option<usize>,
    is_ordered: bool,
}

impl Division {
    /// By one of the model's features, or any other column.
    pub fn new(records: &Records, schema: &Schema, column: &str) -> Result<Self> {
        let Some(index) = schema.used().find(|&index| schema.features[index].name == column) else {
            return Self::of_cells(&records.texts(column)?, records.numbers(column).ok());
        };
        let (feature, values) =
            (&schema.features[index], records.unscreened().column(index).to_vec());
        let band = |low, high| Condition::new(index, Values::Between(low, high)).predicate(schema);
        let groups = Self::banded(
            &values,
            feature.is_numeric(),
            &|value| narrate::plain_value(feature, value),
            &band,
            &|edge| edge,
        );
        Ok(Self { feature: Some(index), ..groups })
    }

    /// `numbers` are the same cells, if all can be read so.
    pub fn of_cells(texts: &[&str], numbers: Option<Vec<f64>>) -> Result<Self> {
        let by = |values: &[f64],
                  above: &str,
                  spelled: &dyn Fn(f64) -> String,
                  edge: &dyn Fn(f64) -> f64| {
            let band = |low: f64, high: f64| {
                let ends =
                    [(above, low), ("up to", high)].into_iter().filter(|(_, end)| end.is_finite());
                ends.map(|(word, end)| format!("{word} {}", spelled(end)))
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            Self::banded(values, true, spelled, &band, edge)
        };
        if let Some(values) =
            numbers.filter(|_| !texts.iter().any(|text| text.starts_with(char::is_alphabetic)))
        {
            return Ok(by(&values, "over", &|value| number::rounded(value, 10), &|edge| edge));
        }
        let days = days(texts);
        let is_dated = |day: &&std::result::Result<f64, &str>| {
            day.map_or_else(|fault| fault.contains("ambiguous"), |day| !day.is_nan())
        };
        if 2 * days.iter().filter(is_dated).count()
            <= texts.iter().filter(|text| !text.is_empty()).count()
        {
            return Ok(Self::of_labels(texts));
        }
        let read = |(day, text): (std::result::Result<f64, &str>, &&str)| {
            day.map_err(|fault| {
                Error::Records(format!("In this column of dates, {} {fault}", quoted(text)))
            })
        };
        let days = days.into_iter().zip(texts).map(read).collect::<Result<Vec<_>>>()?;
        let (date, [first, last]) = (
            |day: f64| NaiveDate::from_epoch_days(day as i32).unwrap_or_default(),
            extent(days.iter().copied()),
        );
        // An edge would otherwise be some patient's own date.
        let month_end = |day: f64| {
            if last - first > 180.0 {
                day + f64::from(u32::from(date(day).num_days_in_month()) - date(day).day())
            } else {
                day
            }
        };
        Ok(by(&days, "after", &|day| date(day).to_string(), &month_end))
    }

    /// Texts that differ only in case are one group. An empty one is missing.
    fn of_labels(texts: &[&str]) -> Self {
        let mut groups = BTreeMap::new();
        for (row, text) in texts.iter().map(|text| text.trim()).enumerate() {
            let key = (
                text.is_empty(),
                text.len() * usize::from(text.parse::<u64>().is_ok()),
                text.to_lowercase(),
            );
            groups
                .entry(key)
                .or_insert_with(|| {
                    (if text.is_empty() { MISSING } else { text }.to_owned(), Vec::new())
                })
                .1
                .push(row);
        }
        Self::limited(groups.into_values().collect(), false)
    }

    fn banded(
        values: &[f64],
        is_number: bool,
        level: &dyn Fn(f64) -> String,
        band: &dyn Fn(f64, f64) -> String,
        edge: &dyn Fn(f64) -> f64,
    ) -> Self {
        let seen = Distribution::new(ndarray::aview1(values));
        let is_banded = is_number && seen.has_more_levels_than(MOST_LEVELS);
        let mut edges: Vec<_> = if is_banded {
            [0.25, 0.5, 0.75].map(|share| edge(seen.quantile(share))).into()
        } else {
            seen.distinct()
        };
        edges.dedup();
        edges.extend(is_banded.then_some(f64::INFINITY));
        let name = |place: usize| {
            if is_banded {
                band(
                    place.checked_sub(1).map_or(f64::NEG_INFINITY, |below| edges[below]),
                    edges[place],
                )
            } else {
                level(edges[place])
            }
        };
        let mut groups: Vec<_> = (0..edges.len())
            .map(name)
            .chain([MISSING.to_owned()])
            .map(|name| (name, Vec::new()))
            .collect();
        for (row, &value) in values.iter().enumerate() {
            groups[if value.is_nan() {
                edges.len()
            } else {
                edges.partition_point(|&edge| edge < value)
            }]
            .1
            .push(row);
        }
        Self::limited(groups, is_number)
    }

    /// The largest groups, and the rest as one.
    fn limited(mut groups: Vec<(String, Vec<usize>)>, is_ordered: bool) -> Self {
        groups.retain(|(_, rows)| !rows.is_empty());
        if groups.len() > MOST_GROUPS {
            groups.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
            let mut rest: Vec<_> =
                groups.split_off(MOST_GROUPS - 1).into_iter().flat_map(|(_, rows)| rows).collect();
            rest.sort_unstable();
            groups.push(("all others".to_owned(), rest));
        }
        Self { groups, feature: None, is_ordered }
    }

    /// The earlier groups and the later, as near to equal in size as they can be. Missing is in neither.
    pub fn halves(&self) -> Result<[(String, Vec<usize>); 2]> {
        let mut groups: Vec<_> = self.groups.iter().filter(|(name, _)| name != MISSING).collect();
        if !self.is_ordered {
            if groups.len() > 2 {
                return Err(Error::Argument("That column's labels have no order. Choose one of dates, numbers or two labels.".to_owned()));
            }
            groups.sort_by_key(|(name, _)| {
                !EARLIER.iter().any(|word| name.to_lowercase().starts_with(word))
            });
        }
        let size = |groups: &[&(String, Vec<usize>)]| {
            groups.iter().map(|(_, rows)| rows.len()).sum::<usize>()
        };
        let cut = (1..groups.len())
            .min_by_key(|&cut| size(&groups[..cut]).abs_diff(size(&groups[cut..])))
            .ok_or_else(|| {
                Error::Argument(
                    "That column has only one value, so it gives no two periods.".to_owned(),
                )
            })?;
        // Of a run of bands, only the edge at the cut needs saying.
        let edge = groups[cut].0.split(", up to").next().filter(|edge| {
            self.is_ordered && (edge.starts_with("after ") || edge.starts_with("over "))
        });
        let half = |(side, half): (usize, &[&(String, Vec<usize>)])| {
            let name = match (edge.and_then(|edge| edge.split_once(' ')), half) {
                (Some((word, at)), _) => format!("{} {at}", ["up to", word][side]),
                (_, [first, .., last]) => format!("{} to {}", first.0, last.0),
                _ => half[0].0.clone(),
            };
            let mut rows: Vec<_> = half.iter().flat_map(|(_, rows)| rows).copied().collect();
            rows.sort_unstable();
            (name, rows)
        };
        Ok([(0, &groups[..cut]), (1, &groups[cut..])].map(half))
    }
}
