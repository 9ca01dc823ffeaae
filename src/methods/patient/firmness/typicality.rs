//! How near a patient is to others in the cohort.

use ndarray::{Array2, ArrayView1, Axis};
use serde::Serialize;
use tsify::Tsify;

use crate::explain::distance::Space;
use crate::job::{BATCH_ROWS, Progress};
use crate::kept::Key;
use crate::stats::{mean, order, spaced};
use crate::workspace::scored::ScoredCohort;

const NEIGHBOURS: usize = 5;
const MOST_COMPARED: usize = 2000;
const MOST_JUDGES: usize = 300;
const FURTHEST_TYPICAL: f64 = 0.95;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Typicality {
    /// The share of the cohort who are nearer to their five nearest than the patient is. An estimate.
    pub remoteness: f64,
    /// The rows of the most similar patients, nearest first.
    pub similar: Vec<usize>,
    pub passed: bool,
}

/// What every patient is measured by.
struct Yardstick {
    space: Space,
    compared: Array2<f64>,
    /// Of some of the cohort.
    isolations: Vec<f64>,
}

pub async fn typicality(
    cohort: &ScoredCohort,
    row: ArrayView1<'_, f64>,
    progress: &Progress,
) -> Typicality {
    let size = MOST_COMPARED * row.len();
    let making = Yardstick::new(cohort, progress);
    let yardstick = cohort.kept.get_or_run(Key::new("typicality"), size, making).await;
    let own = yardstick.isolation(row, 0);
    let remoteness = mean(yardstick.isolations.iter().map(|&other| f64::from(other < own)));
    let mut distances = Vec::new();
    let rows = cohort.patients.rows();
    for batch in rows.axis_chunks_iter(Axis(0), 8 * BATCH_ROWS) {
        progress.reach(1, 1).await;
        distances.extend(yardstick.space.distances(row, batch));
    }
    let similar = order(&distances).into_iter().take(NEIGHBOURS).collect();
    Typicality { remoteness, similar, passed: remoteness <= FURTHEST_TYPICAL }
}

impl Yardstick {
    async fn new(cohort: &ScoredCohort, progress: &Progress) -> Self {
        let rows = cohort.patients.rows();
        let mut made = Self {
            space: Space::new(&cohort.explainer.model().schema, rows),
            compared: rows.select(Axis(0), &spaced(MOST_COMPARED, rows.nrows())),
            isolations: Vec::new(),
        };
        let judges = spaced(MOST_JUDGES, made.compared.nrows());
        for (done, &judge) in judges.iter().enumerate() {
            progress.reach(done, judges.len()).await;
            // The nearest of all is themselves.
            let isolation = made.isolation(made.compared.row(judge), 1);
            made.isolations.push(isolation);
        }
        made
    }

    /// The mean distance to the nearest few, after the `skipped` nearest.
    fn isolation(&self, row: ArrayView1<f64>, skipped: usize) -> f64 {
        let wanted = skipped + NEIGHBOURS;
        let mut nearest = Vec::with_capacity(wanted + 1);
        for distance in self.space.distances(row, self.compared.view()) {
            let place = nearest.partition_point(|&other| other <= distance);
            if place < wanted {
                nearest.insert(place, distance);
                nearest.truncate(wanted);
            }
        }
        mean(nearest.into_iter().skip(skipped))
    }
}
