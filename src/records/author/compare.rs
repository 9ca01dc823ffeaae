//! Bedside's predictions beside the author's, for the same rows.

use std::cell::OnceCell;
use std::collections::HashSet;

use ndarray::{Array1, ArrayView1, ArrayView2, Axis};

use super::written::Written;
use crate::Result;
use crate::model::{Model, Scale};
use crate::schema::{Agreement, Proof, Quantity};
use crate::stats::order;
use crate::words::{Number, Text, say};

/// Relative. It allows for a library that computes in `f32`.
const PRECISION: f64 = 1e-5;
/// The same for a deep network, whose input has been resampled or decoded too.
const NETWORK_PRECISION: f64 = 1e-3;
/// Another model would match by chance about once in 2 to this power.
const TELLING_BITS: f64 = 16.0;
/// In years, months or days. They are tried if the card does not say which the author's is.
const USUAL_HORIZONS: [f64; 30] = [
    0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 10.0, 12.0, 15.0, 24.0, 28.0, 30.0, 36.0, 48.0, 60.0,
    90.0, 120.0, 180.0, 365.0, 365.25, 730.0, 730.5, 1095.0, 1095.75, 1825.0, 1826.25, 3650.0,
    3652.5,
];
const MOST_HORIZONS: usize = 100;
const FEWEST_TO_SHOW_ORDER: usize = 10;
/// Of more columns than this, each is not compared with every other.
const MOST_ORDERED: usize = 500;

/// Something that the author's code may have printed.
struct Figure {
    values: Array1<f64>,
    is_probability: bool,
    /// It is of the kind that Bedside shows, so a gap may be told against it.
    is_shown: bool,
}

/// All that a model gives for some rows.
pub struct Predicted<'a> {
    model: &'a Model,
    rows: ArrayView2<'a, f64>,
    figures: Vec<Figure>,
    /// For each row, whether the library's own answer can depend on the computer.
    tied: OnceCell<Vec<bool>>,
}

/// One of the author's predictions, on a figure's scale.
#[derive(Clone, Copy)]
struct Pair {
    row: usize,
    ours: f64,
    theirs: f64,
    tolerance: f64,
}

impl Pair {
    fn gap(&self) -> f64 {
        (self.ours - self.theirs).abs()
    }

    fn agrees(&self) -> bool {
        self.gap() <= self.tolerance
    }
}

impl<'a> Predicted<'a> {
    pub fn new(model: &'a Model, rows: ArrayView2<'a, f64>) -> Result<Self> {
        let mut predicted = Self { model, rows, figures: Vec::new(), tied: OnceCell::new() };
        // The author's code knows nothing of the card's recalibration.
        let own = &model.original();
        let is_timed = predicted.add_risks(own)?;
        let is_probability = own.schema.outputs[0].quantity == Quantity::Probability;
        let responses = own.predict(rows, Scale::Response);
        for values in responses.columns() {
            predicted.add(values.to_owned(), is_probability, !is_timed);
        }
        if is_probability && responses.ncols() > 1 {
            let likeliest = |row: ArrayView1<f64>| row.fold(0.0, |most, &own| own.max(most));
            predicted.add(responses.map_axis(Axis(1), likeliest), true, false);
        } else if is_probability && model.schema.about.outcome.class.is_some() {
            // The card has said which class is which, so the author's may be of the other.
            predicted.add(1.0 - &responses.column(0), true, false);
        }
        if !own.link().is_linear() {
            for margins in own.predict(rows, Scale::Margin).columns() {
                predicted.add(margins.to_owned(), false, false);
            }
        }
        Ok(predicted)
    }

    fn add(&mut self, values: Array1<f64>, is_probability: bool, is_shown: bool) {
        self.figures.push(Figure { values, is_probability, is_shown });
    }

    /// A survival model's risks, and its chances of surviving. It says whether there are any.
    fn add_risks(&mut self, model: &Model) -> Result<bool> {
        let times = match (model.schema.about.author_predictions.horizon, model.follow_up()) {
            (_, None) => return Ok(false),
            (Some(time), _) => Vec::from_iter(model.at_horizon(Some(time))?.horizon()),
            (None, Some(last)) => {
                let mut times = Vec::from_iter(model.as_first_shown().horizon());
                times.extend(
                    self.model.horizon().filter(|&time| model.at_horizon(Some(time)).is_ok()),
                );
                let usual = model.listed_horizons().unwrap_or(&USUAL_HORIZONS);
                times.extend(usual.iter().filter(|&&time| time <= last).take(MOST_HORIZONS));
                times.sort_by(f64::total_cmp);
                times.dedup();
                times
            }
        };
        for risks in model.risk_curves(self.rows, &times)?.columns() {
            self.add(risks.to_owned(), true, true);
            self.add(1.0 - &risks, true, true);
        }
        Ok(true)
    }

    pub fn is_of_probabilities(&self) -> bool {
        self.figures[0].is_probability
    }

    /// `theirs` has an item for each row. `name` says which row is which.
    pub fn compare(
        &self,
        theirs: &[Option<Written>],
        name: &dyn Fn(usize) -> Text,
    ) -> Option<Agreement> {
        let mut nearest: Option<(f64, Vec<Pair>)> = None;
        for figure in &self.figures {
            let has_sign = theirs.iter().flatten().any(|own| own.has_percent_sign);
            let may_be_percent = figure.is_probability && !has_sign;
            for &whole in if may_be_percent { &[1.0, 100.0][..] } else { &[1.0] } {
                let pairs = figure.beside(
                    theirs,
                    whole,
                    if self.is_of_network() { NETWORK_PRECISION } else { PRECISION },
                );
                if !pairs.is_empty() && pairs.iter().all(Pair::agrees) {
                    return Some(self.matched(&pairs, figure.is_probability));
                }
                let is_over_one = theirs.iter().flatten().any(|own| own.value > 1.0);
                let is_likely =
                    figure.is_shown && (!may_be_percent || is_over_one == (whole > 1.0));
                let total = pairs.iter().map(Pair::gap).sum();
                if is_likely
                    && !pairs.is_empty()
                    && nearest.as_ref().is_none_or(|own| total < own.0)
                {
                    nearest = Some((total, pairs));
                }
            }
        }
        let (_, pairs) = nearest?;
        Some(self.matched_but_for_ties(&pairs).unwrap_or_else(|| self.mismatched(&pairs, name)))
    }

    fn is_of_network(&self) -> bool {
        self.model.schema.about.input.is_some()
    }

    fn is_tied(&self, pair: &Pair) -> bool {
        let is_tied = |row| self.model.expected().is_tied(row);
        self.tied.get_or_init(|| self.rows.outer_iter().map(is_tied).collect())[pair.row]
    }

    /// Tied rows show nothing either way, so enough others must be left to judge by.
    fn matched_but_for_ties(&self, pairs: &[Pair]) -> Option<Agreement> {
        let firm: Vec<_> = pairs.iter().copied().filter(|pair| !self.is_tied(pair)).collect();
        if 4 * firm.len() < pairs.len() || !firm.iter().all(Pair::agrees) {
            return None;
        }
        let found = self.matched(&firm, self.is_of_probabilities());
        let tied = say!(author_tied, count = pairs.len() - firm.len());
        Some(Agreement { message: found.message.clone().then(tied), ..found })
    }

    /// Whether it has a number for every row.
    pub fn is_finite(&self) -> bool {
        self.figures[0].values.iter().all(|value| value.is_finite())
    }

    fn matched(&self, pairs: &[Pair], is_probability: bool) -> Agreement {
        let mut seen = HashSet::new();
        let distinct: Vec<_> =
            pairs.iter().filter(|pair| seen.insert(pair.theirs.to_bits())).collect();
        // Any model that is sure of itself gives 0 or 1.
        let room = |value: f64| if is_probability { value.min(1.0 - value) } else { value.abs() };
        let bits = distinct.iter().map(|pair| (room(pair.theirs) / pair.tolerance).log2().max(0.0));
        let of_model = bits.sum::<f64>() >= TELLING_BITS;
        let patients = pairs.len();
        let proof = Proof {
            of_model,
            of_gaps: of_model && pairs.iter().any(|pair| self.has_gap(pair.row)),
            of_order: of_model
                && distinct.len() >= FEWEST_TO_SHOW_ORDER
                && self.columns_differ(pairs),
            of_scale: false,
        };
        Agreement {
            matches: true,
            patients,
            largest_gap: Some(pairs.iter().map(Pair::gap).fold(0.0, f64::max)),
            message: say!(author_matches, count = patients)
                .then(self.model.schema.is_recalibrated().then(|| say!(recalibration_not_compared)))
                .then((!of_model).then(|| say!(author_weak_match))),
            proof,
            ..Agreement::default()
        }
    }

    fn has_gap(&self, row: usize) -> bool {
        self.model.schema.used().any(|feature| self.rows[(row, feature)].is_nan())
    }

    fn columns_differ(&self, pairs: &[Pair]) -> bool {
        let mut seen = HashSet::new();
        let cells = |feature| {
            Vec::from_iter(pairs.iter().map(|pair| self.rows[(pair.row, feature)].to_bits()))
        };
        self.rows.ncols() <= MOST_ORDERED
            && self.model.schema.used().all(|feature| seen.insert(cells(feature)))
    }

    fn mismatched(&self, pairs: &[Pair], name: &dyn Fn(usize) -> Text) -> Agreement {
        let missed: Vec<_> = pairs.iter().filter(|pair| !pair.agrees()).collect();
        let worst = missed
            .iter()
            .max_by(|a, b| a.gap().total_cmp(&b.gap()))
            .map_or(pairs[0], |&&pair| pair);
        let is_probability = self.is_of_probabilities();
        let scale = if is_probability { 100.0 } else { 1.0 };
        // Enough digits to show the gap.
        let digits = ((worst.ours.abs().max(worst.theirs.abs()) / worst.gap()).log10() + 3.0)
            .clamp(3.0, 8.0);
        let figure = |value: f64| {
            let number = Number::rounded(scale * value, digits as usize);
            if is_probability { number.percent() } else { number }
        };
        let message = say!(
            author_differs,
            missed = missed.len(),
            count = pairs.len(),
            gap = Number::rounded(scale * worst.gap(), 2),
            is_probability,
            patient = name(worst.row),
            ours = figure(worst.ours),
            theirs = figure(worst.theirs),
        );
        Agreement {
            patients: pairs.len(),
            largest_gap: Some(worst.gap()),
            message,
            advice: self.likely_cause(pairs, &missed),
            ..Agreement::default()
        }
    }

    fn likely_cause(&self, pairs: &[Pair], missed: &[&Pair]) -> Text {
        let is_turned = |pair: &Pair| Pair { ours: 1.0 - pair.ours, ..*pair }.agrees();
        let by_ours = order(&Vec::from_iter(pairs.iter().map(|pair| pair.ours)));
        let rises =
            |two: &[usize]| pairs[two[1]].theirs >= pairs[two[0]].theirs - pairs[two[0]].tolerance;
        if self.is_of_probabilities() && pairs.iter().all(is_turned) {
            say!(author_cause_other_class)
        } else if self.is_of_network() {
            say!(author_cause_preparation)
        } else if missed.iter().all(|pair| self.is_tied(pair)) {
            say!(author_cause_ties)
        } else if missed.len() < pairs.len() && missed.iter().all(|pair| self.has_gap(pair.row)) {
            say!(author_cause_gaps)
        } else if pairs.len() >= FEWEST_TO_SHOW_ORDER
            && by_ours.windows(2).all(rises)
            && 2 * missed.len() > pairs.len()
        {
            say!(author_cause_same_ranks, is_survival = self.model.schema.is_survival())
        } else if 2 * missed.len() <= pairs.len() {
            say!(author_cause_few)
        } else {
            say!(author_cause_steps)
        }
    }
}

impl Figure {
    /// The rows for which both have a number. The author's are out of `whole`.
    fn beside(&self, theirs: &[Option<Written>], whole: f64, precision: f64) -> Vec<Pair> {
        let largest =
            theirs.iter().flatten().map(|own| own.value.abs() / whole).fold(0.0, f64::max);
        let pair = |(row, (&ours, written)): (usize, (&f64, &Option<Written>))| {
            let written = written.filter(|_| ours.is_finite())?;
            let theirs = written.value / whole;
            let tolerance =
                written.rounding() / whole + precision * theirs.abs().max(largest.min(1.0));
            Some(Pair { row, ours, theirs, tolerance })
        };
        self.values.iter().zip(theirs).enumerate().filter_map(pair).collect()
    }
}
