//! The figures that take a regression to find: a calibration line, or at a horizon its slope.

use super::figures::{FigureName, Wanted};
use super::kind::Kind;
use super::scored::Scored;
use crate::stats::discrimination::recalibration;
use crate::stats::refit::{CoxRefit, LogisticRefit};
use crate::stats::weight::Lanes;

/// The whole cohort's, and what finds each resample's from them.
pub(super) struct Fits<'a> {
    scored: &'a Scored,
    pub figures: Vec<(FigureName, f64)>,
    /// `None` if the whole cohort has no fit to start from.
    refit: Option<Refit<'a>>,
}

enum Refit<'a> {
    /// With the cohort's intercept and slope: when both are free, and when the slope is 1.
    Logistic(LogisticRefit<'a>, [[f64; 2]; 2]),
    Cox(CoxRefit),
}

impl<'a> Fits<'a> {
    pub fn new(scored: &'a Scored, wanted: Wanted) -> Self {
        let weights = scored.unit_weights();
        let (figures, refit) = match (scored.kind, wanted) {
            (Kind::Risk, Wanted::All | Wanted::WithHorizon) => {
                let [free, fixed] = [false, true].map(|is_fixed| scored.line(&weights, is_fixed));
                let figures = vec![
                    (FigureName::CalibrationSlope, free[1]),
                    (FigureName::CalibrationIntercept, fixed[0]),
                ];
                let refit = free[1].is_finite().then(|| {
                    let refit = LogisticRefit::new(&scored.log_odds, &scored.observed, free[1]);
                    Refit::Logistic(refit, [free, fixed])
                });
                (figures, refit)
            }
            (Kind::Survival, Wanted::WithHorizon) if scored.gives_risks() => {
                let slope = scored.cox_slope(&weights);
                let refit = slope.and_then(|slope| scored.cox_refit(slope)).map(Refit::Cox);
                (vec![(FigureName::CalibrationSlope, slope.unwrap_or(f64::NAN))], refit)
            }
            _ => (Vec::new(), None),
        };
        Self { scored, figures, refit }
    }

    /// One for each of [`Self::figures`].
    pub fn of_resamples(&self, weights: &[Lanes]) -> Vec<Lanes> {
        let quick = match &self.refit {
            Some(Refit::Logistic(refit, [free, fixed])) => {
                let condensed = refit.condensed(weights);
                vec![condensed.fit(*free, false)[1], condensed.fit(*fixed, true)[0]]
            }
            Some(Refit::Cox(refit)) => vec![refit.slopes(weights)],
            None => vec![Lanes::splat(f64::NAN); self.figures.len()],
        };
        let complete = |(quick, &(figure, _)): (Lanes, &(FigureName, f64))| {
            let mut values = quick.to_array();
            for (lane, value) in values.iter_mut().enumerate().filter(|(_, own)| own.is_nan()) {
                let own: Vec<_> = weights.iter().map(|weight| weight.to_array()[lane]).collect();
                *value = self.plain(figure, &own);
            }
            Lanes::from_array(values)
        };
        quick.into_iter().zip(&self.figures).map(complete).collect()
    }

    /// One resample's, from nothing.
    pub fn plain(&self, figure: FigureName, weights: &[f64]) -> f64 {
        match (self.scored.kind, figure) {
            (Kind::Risk, FigureName::CalibrationSlope) => self.scored.line(weights, false)[1],
            (Kind::Risk, _) => self.scored.line(weights, true)[0],
            _ if self.refit.is_none() => f64::NAN,
            _ => self.scored.cox_slope(weights).unwrap_or(f64::NAN),
        }
    }
}

impl Scored {
    /// The calibration line's intercept and slope.
    fn line(&self, weights: &[f64], is_slope_fixed: bool) -> [f64; 2] {
        let fit = recalibration(&self.log_odds, &self.observed, weights, is_slope_fixed);
        [fit.intercept, fit.slope]
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::records::Outcomes;
    use crate::schema::Quantity;
    use crate::stats::weight::LANES;
    use crate::stats::{Random, seeded};

    /// Risks that may be tied, certain, too timid or too extreme, beside outcomes that may have times.
    fn cohort(random: &mut Random, is_timed: bool) -> Scored {
        let size = [6, 15, 40, 300, 3000][random.random_range(0..5)];
        let spread: f64 = [0.3, 2.0, 9.0][random.random_range(0..3)];
        let slope = [0.2, 1.0, 5.0][random.random_range(0..3)];
        let steps = [3.0, 50.0, 1e9][random.random_range(0..3)];
        let logistic = |score: f64| 1.0 / (1.0 + (-score).exp());
        let [mut risks, mut values, mut times] = [const { Vec::new() }; 3];
        for _ in 0..size {
            let score = spread * random.random_range(-1.0..1.0) - 0.5;
            risks.push((logistic(score) * steps).round() / steps);
            values.push(f64::from(random.random_bool(logistic(slope * score))));
            times.push((random.random::<f64>() * logistic(-score) * steps).ceil() / steps);
        }
        let outcomes = Outcomes { values, times: is_timed.then_some(times) };
        let scored = Scored::new(Quantity::Probability, &risks, &outcomes, 0..size, 0.4);
        scored.unwrap().at_horizon(Some(1.0 / 3.0))
    }

    #[test]
    fn resamples_in_lanes_have_the_figures_that_each_has_alone() {
        let mut random = seeded(1);
        for case in 0..160 {
            let scored = cohort(&mut random, case % 2 == 1);
            let weights = scored.resamples(LANES, &mut random);
            let fits = Fits::new(&scored, Wanted::WithHorizon);
            let summed = scored.figures(&weights, Wanted::WithHorizon);
            let fitted = fits.of_resamples(&weights);
            for lane in 0..LANES {
                let own: Vec<_> = weights.iter().map(|weight| weight.to_array()[lane]).collect();
                assert_eq!(own.iter().sum::<f64>(), scored.size() as f64);
                let check = |figure: FigureName, found: Lanes, plain: f64, tolerance: f64| {
                    let found = found.to_array()[lane];
                    let is_near = (found - plain).abs() <= tolerance * plain.abs().max(1.0);
                    let agrees = is_near || (found.is_nan() && plain.is_nan());
                    assert!(agrees, "{figure:?} of case {case}: {found} and {plain}");
                };
                let alone = scored.figures(&own, Wanted::WithHorizon);
                for (&(figure, found), (_, plain)) in summed.iter().zip(alone) {
                    check(figure, found, plain, 0.0);
                }
                let tolerance = if scored.kind == Kind::Risk { 1e-7 } else { 1e-5 };
                for (&(figure, _), &found) in fits.figures.iter().zip(&fitted) {
                    check(figure, found, fits.plain(figure, &own), tolerance);
                }
            }
        }
    }
}
