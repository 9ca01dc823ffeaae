//! The figures of performance, for patients who may be weighted as a bootstrap weights them.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::kind::Kind;
use super::scored::Scored;
use crate::stats::discrimination::Areas;
use crate::stats::proportion::{Estimate, wilson};
use crate::stats::weight::Weight;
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
struct Confusion<W> {
    true_positives: W,
    false_positives: W,
    true_negatives: W,
    false_negatives: W,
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

impl<W: Weight> Confusion<W> {
    /// Each figure, with the weight that counts for it and the weight that counts against it.
    fn odds(&self) -> [(FigureName, W, W); 4] {
        [
            (FigureName::Sensitivity, self.true_positives, self.false_negatives),
            (FigureName::Specificity, self.true_negatives, self.false_positives),
            (FigureName::Ppv, self.true_positives, self.false_positives),
            (FigureName::Npv, self.true_negatives, self.false_negatives),
        ]
    }
}

impl Scored {
    /// Those that take no regression. Always the same ones in the same order, whatever the weights.
    pub(super) fn figures<W: Weight>(&self, weights: &[W], wanted: Wanted) -> Vec<(FigureName, W)> {
        match self.kind {
            Kind::Survival if wanted == Wanted::WithHorizon => {
                [self.survival_figures(weights), self.horizon_figures(weights)].concat()
            }
            Kind::Survival => self.survival_figures(weights),
            Kind::Amount => self.amount_figures(weights),
            Kind::Rank => self.ranking_figures(weights),
            Kind::Risk => {
                let mut figures = self.ranking_figures(weights);
                figures.push((FigureName::Brier, self.squared_error(weights)));
                figures.push((FigureName::Bias, self.bias(weights)));
                figures
            }
        }
    }

    fn survival_figures<W: Weight>(&self, weights: &[W]) -> Vec<(FigureName, W)> {
        let c_index = self.ranking.concordance(&self.observed, &self.times, &self.by_time, weights);
        let mut figures = vec![(FigureName::CIndex, c_index)];
        if let Some(horizon) = self.horizon {
            let observed = W::from(1.0) - self.followed().survival(horizon, weights).share;
            let predicted = self.average(weights, |predicted, _| W::from(predicted));
            figures.push((FigureName::Bias, observed - predicted));
        }
        figures
    }

    fn amount_figures<W: Weight>(&self, weights: &[W]) -> Vec<(FigureName, W)> {
        let mae =
            self.average(weights, |predicted, observed| W::from((observed - predicted).abs()));
        let squared_error = self.squared_error(weights);
        let centre = self.average(weights, |_, observed| W::from(observed));
        let variance = self.average(weights, |_, observed| {
            let gap = W::from(observed) - centre;
            gap * gap
        });
        vec![
            (FigureName::Mae, mae),
            (FigureName::Rmse, squared_error.each(f64::sqrt)),
            (FigureName::R2, W::from(1.0) - squared_error / variance),
            (FigureName::Bias, self.bias(weights)),
        ]
    }

    fn ranking_figures<W: Weight>(&self, weights: &[W]) -> Vec<(FigureName, W)> {
        let Areas { auroc, average_precision } = self.ranking.areas(&self.observed, weights);
        let mut figures =
            vec![(FigureName::Auroc, auroc), (FigureName::AveragePrecision, average_precision)];
        for (figure, hits, misses) in self.confusion(weights).odds() {
            figures.push((figure, hits / (hits + misses)));
        }
        figures
    }

    fn bias<W: Weight>(&self, weights: &[W]) -> W {
        self.average(weights, |predicted, observed| W::from(observed - predicted))
    }

    pub(super) fn squared_error<W: Weight>(&self, weights: &[W]) -> W {
        self.average(weights, |predicted, observed| W::from((observed - predicted).powi(2)))
    }

    fn average<W: Weight>(&self, weights: &[W], term: impl Fn(f64, f64) -> W) -> W {
        let [mut sum, mut total_weight] = [W::zero(); 2];
        for ((&predicted, &observed), &weight) in
            self.predictions.iter().zip(self.cases()).zip(weights)
        {
            sum += weight * term(predicted, observed);
            total_weight += weight;
        }
        sum / total_weight
    }

    fn confusion<W: Weight>(&self, weights: &[W]) -> Confusion<W> {
        let first_flagged =
            self.predictions.partition_point(|&predicted| predicted < self.threshold);
        let with_and_without = |span: Range<usize>| {
            let [mut with, mut without] = [W::zero(); 2];
            for (&event, &weight) in self.observed[span.clone()].iter().zip(&weights[span]) {
                with += weight * event;
                without += weight * (1.0 - event);
            }
            (with, without)
        };
        let (false_negatives, true_negatives) = with_and_without(0..first_flagged);
        let (true_positives, false_positives) = with_and_without(first_flagged..self.size());
        Confusion { true_positives, false_positives, true_negatives, false_negatives }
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
