//! What a cohort, or else the model itself, shows of each feature's values.

use std::cell::OnceCell;
use std::rc::Rc;

use super::population::Population;
use crate::model::{Model, Structure};
use crate::records::Records;
use crate::schema::{Feature, Kind};
use crate::stats::{Distribution, Span, extent};
use crate::words::{Number, Text, say};

/// With more different values, a column is not of codes.
pub const MOST_LEVELS: usize = 12;
/// Fewer say less of a feature than the model does.
const FEWEST_VALUES: usize = 10;
/// A smaller cohort could lack a category by chance.
pub const FEWEST_FOR_LEVELS: usize = 30;

/// A model, and a cohort that no card or input check has judged.
pub struct Survey {
    pub model: Model,
    pub cohort: Option<Rc<Records>>,
    /// One for each feature.
    pub seen: Vec<Seen>,
    /// Nearly every measurement is near zero, as after a scaler.
    pub is_rescaled: bool,
    pub population: Population,
}

/// One feature's values.
#[derive(Default)]
pub struct Seen {
    /// How many the cohort has. With 0, the rest is from the model.
    pub count: usize,
    pub ends: Option<[f64; 2]>,
    /// The cohort's different values, ascending, if they are few.
    pub levels: Vec<f64>,
    /// What the cohort has in place of the numbers that the model takes.
    pub words: Vec<String>,
    of_model: Option<f64>,
    column: Option<(Rc<Records>, usize)>,
    /// Only the columns whose names are known are ever sorted.
    sorted: OnceCell<Distribution>,
}

impl Survey {
    pub fn new(model: Model, cohort: Option<Rc<Records>>) -> Self {
        let features = &model.schema.features;
        let mut seen: Vec<_> = features.iter().map(|_| Seen::default()).collect();
        if let Some(cohort) = &cohort {
            for row in 0..cohort.len() {
                for (feature, seen) in seen.iter_mut().enumerate() {
                    seen.add(cohort.value(row, feature));
                }
            }
            for (feature, seen) in seen.iter_mut().enumerate() {
                seen.column = Some((Rc::clone(cohort), feature));
                seen.finish();
            }
            for (feature, word) in cohort.words_for_numbers() {
                let words = &mut seen[feature].words;
                if words.len() <= MOST_LEVELS && !words.iter().any(|own| own == word) {
                    words.push(word.to_owned());
                }
            }
        }
        let is_unseen = |own: &Seen, feature: &Feature| feature.is_numeric() && own.count == 0;
        if seen.iter().zip(features).any(|(own, feature)| is_unseen(own, feature)) {
            for ((own, feature), shown) in seen.iter_mut().zip(features).zip(shown_by(&model)) {
                if let Some((ends, middle)) = shown.filter(|_| is_unseen(own, feature)) {
                    (own.ends, own.of_model) = (Some(ends), Some(middle));
                }
            }
        }
        let is_measured = |(own, feature): &(&Seen, &Feature)| {
            let varies = if own.count > 0 { own.levels.is_empty() } else { feature.is_graded };
            feature.is_numeric() && own.ends.is_some() && varies
        };
        let measured = seen.iter().zip(features).filter(is_measured);
        let near_zero = measured.clone().filter(|(own, _)| own.is_near_zero()).count();
        let is_rescaled = near_zero >= 3 && 5 * near_zero >= 4 * measured.count();
        let population = Population::of(features, &seen);
        Self { model, cohort, seen, is_rescaled, population }
    }
}

/// For each feature, the ends and the middle of its splits, its knots, its scaler or its mean.
fn shown_by(model: &Model) -> Vec<Option<([f64; 2], f64)>> {
    let of_span = |span: Span| ([span.low, span.high], span.middle());
    let mut shown: Vec<_> = model.expected().spans.iter().map(|span| span.map(of_span)).collect();
    if let Structure::Additive(additive) = model.structure() {
        for (feature, terms) in additive.by_feature(shown.len()).iter().enumerate() {
            let landmarks = additive.landmarks(feature, terms);
            let knots = Span::of_landmarks(landmarks.knots.to_vec()).map(of_span);
            let mean = landmarks.mean.map(|mean| ([mean; 2], mean));
            shown[feature] = shown[feature].or(knots).or(mean);
        }
    }
    shown
}

impl Seen {
    pub fn of_values(values: Vec<f64>) -> Self {
        let mut seen = Self::default();
        values.iter().for_each(|&value| seen.add(value));
        seen.finish();
        seen.sorted = Distribution::new(ndarray::aview1(&values)).into();
        seen
    }

    fn add(&mut self, value: f64) {
        if value.is_nan() {
            return;
        }
        self.count += 1;
        let [low, high] = self.ends.unwrap_or([value; 2]);
        self.ends = Some([low.min(value), high.max(value)]);
        if self.levels.len() <= MOST_LEVELS && !self.levels.contains(&value) {
            self.levels.push(value);
        }
    }

    fn finish(&mut self) {
        if self.count < FEWEST_VALUES {
            (self.count, self.ends) = (0, None);
        }
        if self.count == 0 || self.levels.len() > MOST_LEVELS {
            self.levels.clear();
        }
        self.levels.sort_unstable_by(f64::total_cmp);
    }

    /// The cohort's, ascending.
    pub fn values(&self) -> &[f64] {
        let Some((cohort, feature)) = &self.column else {
            return self.sorted.get().map_or(&[], |own| &own.sorted);
        };
        let column = || cohort.column(*feature).collect::<Vec<_>>();
        &self.sorted.get_or_init(|| Distribution::new(ndarray::aview1(&column()))).sorted
    }

    /// The same values through a rising function.
    pub fn mapped(&self, function: &dyn Fn(f64) -> f64) -> Self {
        if self.count > 0 {
            return Self::of_values(self.values().iter().map(|&value| function(value)).collect());
        }
        let ends = self.ends.map(|ends| extent(ends.map(function)));
        Self { ends, of_model: self.of_model.map(function), ..Self::default() }
    }

    /// The median. Unless the measure `is_signed`, it is that of the positive values, since 0 and
    /// less often stand for a gap.
    pub fn middle(&self, is_signed: bool) -> Option<f64> {
        if self.count == 0 {
            return self.of_model;
        }
        let all = self.values();
        let positive = &all[all.partition_point(|&value| value <= 0.0)..];
        let values = if is_signed || positive.is_empty() { all } else { positive };
        Some(values[values.len() / 2])
    }

    pub fn is_near_zero(&self) -> bool {
        self.ends.is_some_and(|[low, high]| {
            (low > -0.01 && high < 1.01) || (low < 0.0 && low > -20.0 && high < 30.0)
        })
    }

    /// Its levels, if they are whole numbers.
    pub fn codes(&self) -> Option<&[f64]> {
        let are_whole = self.levels.iter().all(|level| level.fract() == 0.0);
        (are_whole && !self.levels.is_empty()).then_some(&self.levels)
    }

    /// Whether a feature could be only ever 0 or 1, or 1 or 2: the lower of the two, if that shows.
    /// `None` if it could not.
    pub fn lower_of_two(&self, feature: &Feature) -> Option<Option<f64>> {
        let listed = feature.levels().filter(|_| matches!(feature.kind, Kind::Code { .. }));
        let levels = listed.as_deref().unwrap_or(&self.levels);
        match (levels, self.ends.zip(self.of_model)) {
            _ if feature.is_graded => None,
            (&[0.0, 1.0] | &[0.0], _) => Some(Some(0.0)),
            (&[1.0, 2.0] | &[2.0], _) => Some(Some(1.0)),
            (&[1.0], _) => Some(None),
            _ if self.count > 0 || !levels.is_empty() => None,
            (_, None) => Some((feature.kind == Kind::Flag).then_some(0.0)),
            // A scaler's spread reaches a little past both values, and a split may be at the lower.
            (_, Some(([low, high], middle))) => match middle {
                _ if low < -0.7 || high > 2.8 || middle < 0.0 => None,
                1.0 => Some(None),
                ..1.0 => (high < 1.8).then_some(Some(0.0)),
                _ => (middle <= 2.0 && low > 0.2).then_some(Some(1.0)),
            },
        }
    }

    pub fn summary(&self, feature: &Feature) -> Option<Text> {
        let ends = self.ends.filter(|[low, high]| low < high && feature.is_numeric())?;
        let [low, high] = ends.map(|end| Number::rounded(end, 4));
        match self.count {
            0 => feature.is_graded.then(|| say!(draft_splits_seen, low, high)),
            _ => Some(say!(draft_range_seen, low, high)),
        }
    }
}
