//! Bootstrap intervals for a group's figures, and tests of its gaps from another's.

use std::collections::BTreeMap;

use rand::RngExt;
use serde::Serialize;
use tsify::Tsify;

use super::figures::{FigureName, Figures, Proportion, Wanted};
use super::fits::Fits;
use super::kind::Kind;
use super::scored::Scored;
use super::slope::Slope;
use crate::job::Progress;
use crate::stats::discrimination::recalibration;
use crate::stats::proportion::{Estimate, difference};
use crate::stats::significance::{error_of_gap, fisher, p_value};
use crate::stats::weight::{LANES, Lanes};
use crate::stats::{Random, mean_and_error, quantile, seeded};

pub const RESAMPLES: usize = 300;

#[derive(Debug, Clone)]
pub struct Resampled {
    patients: usize,
    figures: Vec<Bootstrap>,
    proportions: BTreeMap<FigureName, Proportion>,
    calibration_slope: Option<Slope>,
}

/// A figure's value, and its value in each resample.
#[derive(Debug, Clone)]
struct Bootstrap {
    figure: FigureName,
    value: f64,
    draws: Vec<f64>,
}

/// One figure less another.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Gap {
    pub figure: FigureName,
    pub difference: Estimate,
    pub p: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pairing {
    /// The same patients, resampled under the same seed.
    Paired,
    /// Other patients, resampled under another seed.
    Independent,
}

impl Scored {
    pub async fn resampled(&self, seed: u64, wanted: Wanted, progress: &Progress) -> Resampled {
        let mut random = seeded(seed);
        let fits = Fits::new(self, wanted);
        let mut figures = undrawn(&self.figures(&self.unit_weights(), wanted));
        figures.extend(undrawn(&fits.figures));
        for done in (0..RESAMPLES).step_by(LANES) {
            progress.reach(done, RESAMPLES).await;
            let count = LANES.min(RESAMPLES - done);
            let weights = self.resamples(count, &mut random);
            let summed = self.figures(&weights, wanted).into_iter().map(|(_, values)| values);
            let found = summed.chain(fits.of_resamples(&weights));
            for (bootstrap, values) in figures.iter_mut().zip(found) {
                bootstrap.draws.extend(&values.to_array()[..count]);
            }
        }
        self.with_draws(figures)
    }

    /// How often each patient is drawn, in `count` resamples. Any further lane is the cohort itself.
    pub(super) fn resamples(&self, count: usize, random: &mut Random) -> Vec<Lanes> {
        let size = self.size();
        // The chance of drawing a patient 256 times is under 1e-500.
        let mut draws =
            vec![std::array::from_fn::<u8, LANES, _>(|lane| (lane >= count).into()); size];
        for lane in 0..count {
            for _ in 0..size {
                let times = &mut draws[random.random_range(0..size as u32) as usize];
                times[lane] += 1;
            }
        }
        self.places.iter().map(|&place| Lanes::from_array(draws[place].map(f64::from))).collect()
    }

    /// For nearly all of a cohort, whose own resamples then stand in for these patients'.
    pub fn resampled_as(&self, whole: &Resampled) -> Resampled {
        let widening = (whole.patients as f64 / self.size() as f64).sqrt();
        let mut figures =
            undrawn(&self.figures(&self.unit_weights(), Wanted::WithoutCalibrationLine));
        for (own, theirs) in figures.iter_mut().zip(&whole.figures) {
            let moved = |draw: &f64| own.value + widening * (draw - theirs.value);
            own.draws = theirs.draws.iter().map(moved).collect();
        }
        figures.truncate(whole.figures.len());
        self.with_draws(figures)
    }

    fn with_draws(&self, figures: Vec<Bootstrap>) -> Resampled {
        let calibration_slope = (self.kind == Kind::Risk).then(|| {
            let fit = recalibration(&self.log_odds, &self.observed, &self.unit_weights(), false);
            Slope { value: fit.slope, error: fit.slope_error }
        });
        Resampled {
            patients: self.size(),
            figures,
            proportions: self.proportions(),
            calibration_slope: calibration_slope.filter(|slope| slope.value.is_finite()),
        }
    }
}

impl Resampled {
    pub fn figures(&self) -> Figures {
        let estimate = |Bootstrap { figure, value, draws }: &Bootstrap| {
            let estimate = match self.proportions.get(figure) {
                // Every resample of it is the same, which would claim certainty.
                Some(proportion) if proportion.is_none_or_all() => proportion.wilson(),
                _ => percentile_interval(*value, draws),
            };
            (*figure, estimate)
        };
        self.figures.iter().map(estimate).collect()
    }

    pub fn less(&self, other: &Self, pairing: Pairing) -> Vec<Gap> {
        let gap = |own: &Bootstrap| match pairing {
            Pairing::Paired => self.bootstrap_gap(own, other, pairing),
            Pairing::Independent => self
                .proportion_gap(own.figure, other)
                .or_else(|| self.slope_gap(own.figure, other))
                .or_else(|| self.bootstrap_gap(own, other, pairing)),
        };
        self.figures.iter().filter_map(gap).collect()
    }

    /// With Newcombe's interval and Fisher's test.
    fn proportion_gap(&self, figure: FigureName, other: &Self) -> Option<Gap> {
        let own = self.proportions.get(&figure)?;
        let theirs = other.proportions.get(&figure)?;
        let p = fisher([(own.hits, own.count), (theirs.hits, theirs.count)]).p;
        Some(Gap { figure, difference: difference(own.wilson(), theirs.wilson()), p })
    }

    /// With Wald's interval and test.
    fn slope_gap(&self, figure: FigureName, other: &Self) -> Option<Gap> {
        let own = self.calibration_slope.filter(|_| figure == FigureName::CalibrationSlope)?;
        let theirs = other.calibration_slope?;
        let gap = own.value - theirs.value;
        let error = error_of_gap([(own.error, self.patients), (theirs.error, other.patients)]);
        Some(Gap { figure, difference: Estimate::around(gap, error), p: p_value(gap, error) })
    }

    fn bootstrap_gap(&self, own: &Bootstrap, other: &Self, pairing: Pairing) -> Option<Gap> {
        let theirs = other.figures.iter().find(|theirs| theirs.figure == own.figure)?;
        let gap = own.value - theirs.value;
        let gaps: Vec<_> = own.draws.iter().zip(&theirs.draws).map(|(a, b)| a - b).collect();
        let error = match pairing {
            Pairing::Paired => deviation(&gaps),
            Pairing::Independent => error_of_gap([
                (deviation(&own.draws), self.patients),
                (deviation(&theirs.draws), other.patients),
            ]),
        };
        let difference = percentile_interval(gap, &gaps);
        Some(Gap { figure: own.figure, difference, p: p_value(gap, error) })
    }
}

fn undrawn(figures: &[(FigureName, f64)]) -> Vec<Bootstrap> {
    figures.iter().map(|&(figure, value)| Bootstrap { figure, value, draws: Vec::new() }).collect()
}

fn defined(draws: &[f64]) -> Vec<f64> {
    draws.iter().copied().filter(|draw| draw.is_finite()).collect()
}

fn deviation(draws: &[f64]) -> f64 {
    let draws = defined(draws);
    let (_, error) = mean_and_error(&draws);
    error * (draws.len() as f64).sqrt()
}

/// NaN ends if the figure is undefined in a tenth of the resamples.
fn percentile_interval(value: f64, draws: &[f64]) -> Estimate {
    let mut draws = defined(draws);
    if 10 * draws.len() < 9 * RESAMPLES {
        return Estimate { value, low: f64::NAN, high: f64::NAN };
    }
    Estimate { value, low: quantile(&mut draws, 0.025), high: quantile(&mut draws, 0.975) }
}
