//! For whom does it fail? Each group's figures, and its gaps from everyone else.

use serde::Serialize;
use tsify::Tsify;

use super::Study;
use super::division::Division;
use super::performance::{Figures, RESAMPLES, Scored};
use super::resampled::{ALPHA, Gap, alarms};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::narrate;
use crate::stats::{Distribution, mean};

const FEWEST_PATIENTS: usize = 30;
const MOST_SWITCHED: usize = 5000;
const COMPARED: [&str; 7] =
    ["bias", "calibrationSlope", "sensitivity", "specificity", "auroc", "cIndex", "mae"];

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
                gaps = resampled.less(&others.resampled(seed + 1, false, &part(1)).await, false);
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
        group.alarms = alarms(&group.gaps, comparisons);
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
