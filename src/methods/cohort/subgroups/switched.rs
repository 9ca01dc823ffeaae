//! Everyone's prediction if only the dividing feature were set to one group's value.

use ndarray::Axis;
use serde::Serialize;
use tsify::Tsify;

use super::Subgroups;
use crate::audit::division::{Division, Group};
use crate::audit::{Sample, Study};
use crate::job::Progress;
use crate::narrate;
use crate::plot::Table;
use crate::present::{AboutCohort, Panel};
use crate::stats::{Distribution, by_size, mean};
use crate::words::{Text, say};

pub const MOST_SWITCHED: usize = 5000;
const MOST_GROUPS: usize = 20;

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Switched {
    /// The group's median.
    pub value: Text,
    pub mean_prediction: f64,
    /// The share of patients whom it carries across the threshold.
    pub crossed: f64,
}

/// How many values are tried, at most.
pub fn count(division: &Division) -> usize {
    division.feature.map_or(0, |_| division.groups.len().min(MOST_GROUPS))
}

pub async fn switched(
    study: Study<'_>,
    sample: &Sample,
    division: &Division,
    progress: &Progress,
) -> Vec<Switched> {
    let Some(feature) = division.feature else { return Vec::new() };
    let variants = study.variants(sample);
    let mut switched = Vec::new();
    for group in largest(&division.groups) {
        let own = study.cohort.rows.column(feature).select(Axis(0), &group.rows);
        let value = Distribution::new(own.view()).quantile(0.5);
        if !study.may_print(feature, value) {
            continue;
        }
        let key = study.key("switched").counts(&[feature]).counts(&sample.rows).numbers(&[value]);
        let given = |_, _| value;
        let predicting = variants.predict(feature, 1, &given, progress);
        let predictions = study.kept.get_or_run(key, sample.rows.len(), predicting).await;
        let crosses = |(&after, &row): (&f64, &usize)| {
            f64::from(
                study.reaches_threshold(after) != study.reaches_threshold(study.predictions[row]),
            )
        };
        switched.push(Switched {
            value: narrate::plain_value(study.feature(feature), value),
            crossed: mean(predictions.iter().zip(&sample.rows).map(crosses)),
            mean_prediction: mean(predictions.iter().copied()),
        });
    }
    switched
}

/// In their own order.
fn largest(groups: &[Group]) -> Vec<&Group> {
    let sizes: Vec<_> = groups.iter().map(|group| group.rows.len() as f64).collect();
    let mut places = by_size(&sizes);
    places.truncate(MOST_GROUPS);
    places.sort_unstable();
    places.into_iter().map(|place| &groups[place]).collect()
}

pub fn present(found: &Subgroups, column: &Text, about: &AboutCohort, panel: &mut Panel) {
    panel.heading(say!(switched_heading, column));
    let columns = [
        say!(switched_value),
        say!(cohort_average, noun = about.noun()),
        say!(switched_crossed, threshold = about.threshold_text()),
    ];
    let cells = |switched: &Switched| {
        vec![
            switched.value.clone(),
            about.figure(switched.mean_prediction),
            about.audience.share(switched.crossed, found.switched_patients),
        ]
    };
    panel.table(say!(switched_table), Table::new(columns, found.switched.iter().map(cells)));
    panel.hint(say!(switched_note, sample = about.sampled(found.switched_patients)));
}
