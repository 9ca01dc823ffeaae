//! The figures of performance, for patients who may be weighted as a bootstrap weights them.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::kind::Kind;
use super::scored::Scored;
use crate::stats::discrimination::{Areas, recalibration};
use crate::stats::proportion::{Estimate, wilson};
use crate::words::{Argument, Text, say};

/// In the order in which they are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum FigureName {
    Auroc,
    CIndex,
    AveragePrecision,
    Brier,
    CalibrationSlope,
    CalibrationIntercept,
    Mae,
    Rmse,
    R2,
    /// The mean outcome less the mean prediction.
    Bias,
    Sensitivity,
    Specificity,
    Ppv,
    Npv,
}

pub type Figures = BTreeMap<FigureName, Estimate>;

/// The calibration line is slow to fit, and so are a survival model's figures at a horizon.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    WithHorizon,
    All,
    WithoutCalibrationLine,
}

/// A figure at the threshold.
#[derive(Debug, Clone, Copy)]
pub(super) struct Proportion {
    pub hits: usize,
    pub count: usize,
}

/// The confusion matrix, in weights.
#[derive(Default)]
struct Confusion {
    true_positives: f64,
    false_positives: f64,
    true_negatives: f64,
    false_negatives: f64,
}

impl FigureName {
    pub fn label(self) -> Text {
        say!(figure_name, figure = self)
    }

    /// "AUROC at 5 years". The C-index is over all of follow-up.
    pub fn label_at(self, time: Option<&Text>) -> Text {
        match time.filter(|_| self != Self::CIndex) {
            Some(time) => say!(figure_at_horizon, figure = self.label(), time),
            None => self.label(),
        }
    }

    pub fn is_at_threshold(self) -> bool {
        matches!(self, Self::Sensitivity | Self::Specificity | Self::Ppv | Self::Npv)
    }
}

/// Its key in the catalogue is its name in a result.
impl From<FigureName> for Argument {
    fn from(figure: FigureName) -> Self {
        let name = serde_json::to_value(figure).unwrap_or_default();
        Self::from(name.as_str().unwrap_or_default())
    }
}

impl Proportion {
    pub fn wilson(self) -> Estimate {
        wilson(self.hits, self.count)
    }

    pub fn is_none_or_all(self) -> bool {
        self.count > 0 && (self.hits == 0 || self.hits == self.count)
    }
}

impl Confusion {
    /// Each figure, with the weight that counts for it and the weight that counts against it.
    fn odds(&self) -> [(FigureName, f64, f64); 4] {
        [
            (FigureName::Sensitivity, self.true_positives, self.false_negatives),
            (FigureName::Specificity, self.true_negatives, self.false_positives),
            (FigureName::Ppv, self.true_positives, self.false_positives),
            (FigureName::Npv, self.true_negatives, self.false_negatives),
        ]
    }
}

impl Scored {
    /// Always the same figures in the same order, whatever the weights.
    pub(super) fn figures(&self, weights: &[f64], wanted: Wanted) -> Vec<(FigureName, f64)> {
        match self.kind {
            Kind::Survival if wanted == Wanted::WithHorizon => {
                [self.survival_figures(weights), self.horizon_figures(weights)].concat()
            }
            Kind::Survival => self.survival_figures(weights),
            Kind::Amount => self.amount_figures(weights),
            Kind::Rank => self.ranking_figures(weights),
            Kind::Risk => {
                [self.ranking_figures(weights), self.risk_figures(weights, wanted)].concat()
            }
        }
    }

    fn survival_figures(&self, weights: &[f64]) -> Vec<(FigureName, f64)> {
        let c_index = self.ranking.concordance(&self.observed, &self.times, &self.by_time, weights);
        let mut figures = vec![(FigureName::CIndex, c_index)];
        if let Some(horizon) = self.horizon {
            let predicted = self.average(weights, |predicted, _| predicted);
            figures.push((FigureName::Bias, self.risk_by(horizon, weights) - predicted));
        }
        figures
    }

    fn amount_figures(&self, weights: &[f64]) -> Vec<(FigureName, f64)> {
        let mae = self.average(weights, |predicted, observed| (observed - predicted).abs());
        let squared_error = self.squared_error(weights);
        let centre = self.average(weights, |_, observed| observed);
        let variance = self.average(weights, |_, observed| (observed - centre).powi(2));
        vec![
            (FigureName::Mae, mae),
            (FigureName::Rmse, squared_error.sqrt()),
            (FigureName::R2, 1.0 - squared_error / variance),
            (FigureName::Bias, self.bias(weights)),
        ]
    }

    fn ranking_figures(&self, weights: &[f64]) -> Vec<(FigureName, f64)> {
        let Areas { auroc, average_precision } = self.ranking.areas(&self.observed, weights);
        let mut figures =
            vec![(FigureName::Auroc, auroc), (FigureName::AveragePrecision, average_precision)];
        for (figure, hits, misses) in self.confusion(weights).odds() {
            figures.push((figure, hits / (hits + misses)));
        }
        figures
    }

    fn risk_figures(&self, weights: &[f64], wanted: Wanted) -> Vec<(FigureName, f64)> {
        let mut figures = vec![
            (FigureName::Brier, self.squared_error(weights)),
            (FigureName::Bias, self.bias(weights)),
        ];
        if wanted != Wanted::WithoutCalibrationLine {
            let fit = |is_slope_fixed| {
                recalibration(&self.log_odds, &self.observed, weights, is_slope_fixed)
            };
            figures.push((FigureName::CalibrationSlope, fit(false).slope));
            figures.push((FigureName::CalibrationIntercept, fit(true).intercept));
        }
        figures
    }

    fn bias(&self, weights: &[f64]) -> f64 {
        self.average(weights, |predicted, observed| observed - predicted)
    }

    pub(super) fn squared_error(&self, weights: &[f64]) -> f64 {
        self.average(weights, |predicted, observed| (observed - predicted).powi(2))
    }

    fn average(&self, weights: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
        let mut sum = 0.0;
        let mut total_weight = 0.0;
        for ((&predicted, &observed), weight) in
            self.predictions.iter().zip(self.cases()).zip(weights)
        {
            sum += weight * term(predicted, observed);
            total_weight += weight;
        }
        sum / total_weight
    }

    /// Kaplan and Meier's. NaN if follow-up ends before the horizon.
    fn risk_by(&self, horizon: f64, weights: &[f64]) -> f64 {
        self.followed().survival(horizon, weights).map_or(f64::NAN, |survival| 1.0 - survival.share)
    }

    fn confusion(&self, weights: &[f64]) -> Confusion {
        let first_flagged =
            self.predictions.partition_point(|&predicted| predicted < self.threshold);
        let mut cells = Confusion::default();
        for (patient, (&event, &weight)) in self.observed.iter().zip(weights).enumerate() {
            if patient >= first_flagged {
                cells.true_positives += weight * event;
                cells.false_positives += weight * (1.0 - event);
            } else {
                cells.false_negatives += weight * event;
                cells.true_negatives += weight * (1.0 - event);
            }
        }
        cells
    }

    /// The figures at the threshold. There are none unless the outcome is binary.
    pub(super) fn proportions(&self) -> BTreeMap<FigureName, Proportion> {
        if !self.kind.is_binary() {
            return BTreeMap::new();
        }
        let counted = |(figure, hits, misses): (FigureName, f64, f64)| {
            (figure, Proportion { hits: hits as usize, count: (hits + misses) as usize })
        };
        self.confusion(&self.unit_weights()).odds().map(counted).into()
    }

    /// The same, with Wilson's intervals.
    pub fn figures_at_threshold(&self) -> Figures {
        self.proportions().into_iter().map(|(figure, found)| (figure, found.wilson())).collect()
    }

    /// The fewest patients, other than none, in a cell of the confusion matrix.
    pub fn smallest_cell(&self) -> usize {
        let proportions = self.proportions().into_values();
        let cells = proportions.flat_map(|Proportion { hits, count }| [hits, count - hits]);
        cells.filter(|&cell| cell > 0).min().unwrap_or(self.size())
    }
}
