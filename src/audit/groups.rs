//! For whom does it fail? Each group's figures, and its gaps from everyone else.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::Study;
use super::performance::{Figures, Gap, RESAMPLES, Scored};
use crate::explain::Provenance;
use crate::explain::rules::{Condition, Values};
use crate::format::number;
use crate::job::Progress;
use crate::narrate;
use crate::records::Records;
use crate::schema::Schema;
use crate::stats::{Distribution, mean};
use crate::{Error, Result};

const MOST_GROUPS: usize = 12;
/// A number with more distinct values than this is cut at its quartiles.
const MOST_LEVELS: usize = 8;
const FEWEST_PATIENTS: usize = 30;
const MOST_SWITCHED: usize = 5000;
/// The chance of any false alarm in one comparison of groups or cohorts.
pub const ALPHA: f64 = 0.01;
const COMPARED: [&str; 6] = ["bias", "sensitivity", "specificity", "auroc", "cIndex", "mae"];

/// Patients, divided by one column.
pub struct Division {
    /// Each group's name and rows.
    pub groups: Vec<(String, Vec<usize>)>,
    /// If the model uses the column.
    pub feature: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Subgroups {
    pub groups: Vec<Subgroup>,
    /// Empty unless the model uses the column.
    pub switched: Vec<Switched>,
    pub provenance: Vec<Provenance>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Subgroup {
    pub name: String,
    pub patients: usize,
    pub mean_prediction: f64,
    /// Under 30 patients, or ten of either outcome. It then has no figures.
    pub too_small: bool,
    #[tsify(type = "Record<string, Estimate>")]
    pub figures: Figures,
    /// This group less everyone else.
    pub gaps: Vec<Gap>,
    /// The figures whose gaps are beyond chance, allowing for the number of comparisons.
    pub alarms: Vec<String>,
    /// Each feature's mean Shapley value, on the margin scale. Empty if too few of the group were explained.
    pub attributions: Vec<f64>,
}

/// Everyone's prediction if only this feature were set to one group's value.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Switched {
    pub value: String,
    pub mean_prediction: f64,
    /// The share of patients whom it carries across the threshold.
    pub crossed: f64,
}

impl Division {
    /// By one of the model's features, or any other column.
    pub fn new(records: &Records, schema: &Schema, column: &str) -> Result<Self> {
        if let Some(index) = schema.used().find(|&index| schema.features[index].name == column) {
            let (feature, values) =
                (&schema.features[index], records.unscreened().column(index).to_vec());
            let groups = Self::banded(
                &values,
                feature.is_numeric(),
                &|value| narrate::plain_value(feature, value),
                &|low, high| Condition::new(index, Values::Between(low, high)).predicate(schema),
            );
            return Ok(Self { feature: Some(index), ..groups });
        }
        let (dated, numeric) = (
            |day: f64| {
                chrono::NaiveDate::from_epoch_days(day as i32)
                    .map_or(String::new(), |date| date.to_string())
            },
            |value| number::rounded(value, 6),
        );
        let by = |values: Vec<f64>, spelled: &dyn Fn(f64) -> String| {
            let band = |low: f64, high: f64| {
                [("after", low), ("up to", high)]
                    .iter()
                    .filter(|(_, end)| end.is_finite())
                    .map(|(word, end)| format!("{word} {}", spelled(*end)))
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            Self::banded(&values, true, spelled, &band)
        };
        let texts = records.texts(column)?;
        match (records.numbers(column), records.days(column)) {
            (Ok(values), _)
                if Distribution::new(ndarray::aview1(&values))
                    .levels()
                    .nth(MOST_LEVELS)
                    .is_some() =>
            {
                let mut division = by(values, &numeric);
                division
                    .groups
                    .iter_mut()
                    .for_each(|(name, _)| *name = name.replace("after", "over"));
                Ok(division)
            }
            (Err(_), Ok(days)) => Ok(by(days, &dated)),
            // Dates that could be read in two ways must not pass for categories.
            (Err(_), Err(fault)) if fault.to_string().contains("ambiguous") => Err(fault),
            _ => Ok(Self::of_texts(&texts)),
        }
    }

    /// Texts that differ only in case are one group. An empty one is missing.
    pub fn of_texts(texts: &[&str]) -> Self {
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
                    (if text.is_empty() { "not recorded" } else { text }.to_owned(), Vec::new())
                })
                .1
                .push(row);
        }
        Self::limited(groups.into_values().collect())
    }

    fn banded(
        values: &[f64],
        is_number: bool,
        level: &dyn Fn(f64) -> String,
        band: &dyn Fn(f64, f64) -> String,
    ) -> Self {
        let seen = Distribution::new(ndarray::aview1(values));
        let is_banded = is_number && seen.levels().nth(MOST_LEVELS).is_some();
        let mut edges: Vec<_> = if is_banded {
            [0.25, 0.5, 0.75].map(|share| seen.quantile(share)).into()
        } else {
            seen.levels().map(|(level, _)| level).collect()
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
            .chain(["not recorded".to_owned()])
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
        Self::limited(groups)
    }

    /// The largest groups, and the rest as one.
    fn limited(mut groups: Vec<(String, Vec<usize>)>) -> Self {
        groups.retain(|(_, rows)| !rows.is_empty());
        if groups.len() > MOST_GROUPS {
            groups.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
            let mut rest: Vec<_> =
                groups.split_off(MOST_GROUPS - 1).into_iter().flat_map(|(_, rows)| rows).collect();
            rest.sort_unstable();
            groups.push(("all others".to_owned(), rest));
        }
        Self { groups, feature: None }
    }

    /// The earlier groups and the later, as near to equal in size as they can be. Missing is in neither.
    pub fn halves(&self) -> Result<[(String, Vec<usize>); 2]> {
        let groups: Vec<_> =
            self.groups.iter().filter(|(name, _)| name != "not recorded").collect();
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
        let edge = groups[cut]
            .0
            .split(", up to")
            .next()
            .filter(|edge| edge.starts_with("after ") || edge.starts_with("over "));
        let names = match edge.and_then(|edge| edge.split_once(' ')) {
            Some((word, at)) => [format!("up to {at}"), format!("{word} {at}")],
            None => [&groups[..cut], &groups[cut..]].map(|half| {
                half.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
            }),
        };
        let [first, second] = [&groups[..cut], &groups[cut..]].map(|half| {
            half.iter()
                .flat_map(|(_, rows)| rows)
                .copied()
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .collect()
        });
        let [first_name, second_name] = names;
        Ok([(first_name, first), (second_name, second)])
    }
}

pub async fn subgroups(
    study: Study<'_>,
    division: &Division,
    progress: &Progress,
) -> Result<Subgroups> {
    let (explained, parts, mut groups) =
        (study.explained(&progress.part(0, 4)).await?, 2 * division.groups.len(), Vec::new());
    for (name, rows) in &division.groups {
        let (part, seed) = (
            |offset: usize| progress.rest(1, 4).part(2 * groups.len() + offset, parts),
            study.seed,
        );
        let is_member = |row: &usize| rows.binary_search(row).is_ok();
        let own = Scored::of(study, rows.iter().copied()).ok().filter(Scored::is_large_enough);
        let others = Scored::of(study, (0..study.cohort.size()).filter(|row| !is_member(row)))
            .ok()
            .filter(Scored::is_large_enough);
        let (mut figures, mut gaps) = (Figures::new(), Vec::new());
        if let Some(own) = &own {
            let resampled = own.resampled(seed, true, &part(0)).await;
            figures = resampled.figures();
            if let Some(others) = &others {
                gaps = resampled.less(&others.resampled(seed + 1, false, &part(1)).await);
            }
        }
        gaps.retain(|gap| COMPARED.contains(&gap.figure.as_str()));
        let places: Vec<_> =
            (0..explained.rows.len()).filter(|&place| is_member(&explained.rows[place])).collect();
        let attributions = explained
            .values
            .select(ndarray::Axis(0), &places)
            .mean_axis(ndarray::Axis(0))
            .filter(|_| places.len() >= 10);
        groups.push(Subgroup {
            name: name.clone(),
            patients: rows.len(),
            mean_prediction: mean(rows.iter().map(|&row| study.predictions[row])),
            too_small: rows.len() < FEWEST_PATIENTS || (study.outcomes.is_some() && own.is_none()),
            attributions: attributions.map(|means| means.to_vec()).unwrap_or_default(),
            alarms: Vec::new(),
            figures,
            gaps,
        });
    }
    if study.outcomes.is_some() {
        Scored::of(study, 0..study.cohort.size())?;
    }
    let comparisons = groups.iter().map(|group| group.gaps.len()).sum::<usize>() as f64;
    for group in &mut groups {
        group.alarms = group
            .gaps
            .iter()
            .filter(|gap| gap.p * comparisons < ALPHA)
            .map(|gap| gap.figure.clone())
            .collect();
    }
    let settings = [
        ("resamples", RESAMPLES as f64),
        ("threshold", study.threshold),
        ("alpha", ALPHA),
        ("mostSwitched", MOST_SWITCHED as f64),
    ];
    let provenance = vec![
        study.provenance(
            "subgroups against everyone else, with Bonferroni's correction",
            study.cohort.size(),
            &settings,
        ),
        explained.provenance.clone(),
    ];
    Ok(Subgroups {
        groups,
        switched: switched(study, division, &progress.part(1, 1).still()).await,
        provenance,
    })
}

async fn switched(study: Study<'_>, division: &Division, progress: &Progress) -> Vec<Switched> {
    let Some(feature) = division.feature else { return Vec::new() };
    let ((rows, places), mut all) = (study.sample(MOST_SWITCHED), Vec::new());
    for (_, members) in &division.groups {
        let value = Distribution::new(
            study.cohort.rows.column(feature).select(ndarray::Axis(0), members).view(),
        )
        .quantile(0.5);
        let predictions = study
            .target()
            .predict_changed(rows.view(), &mut |_, row| row[feature] = value, progress)
            .await;
        let crosses = |(after, &row): (&f64, &usize)| {
            f64::from((*after >= study.threshold) != (study.predictions[row] >= study.threshold))
        };
        all.push(Switched {
            value: narrate::plain_value(&study.schema().features[feature], value),
            crossed: mean(predictions.iter().zip(&places).map(crosses)),
            mean_prediction: mean(predictions),
        });
    }
    all
}
