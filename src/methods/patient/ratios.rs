//! An additive model's odds or hazard ratios, on its raw features.
//!
//! Each is the contrast of two rows that are the patient's but for one value. So it needs no
//! knowledge of how that value is coded or scaled.

use std::collections::BTreeSet;

use ndarray::{Array1, ArrayView1};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use crate::explain::{Provenance, copies};
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::additive::{Additive, Basis, Reference};
use crate::model::{Link, Scale, Structure};
use crate::narrate::{self, Effect, Noun};
use crate::plot::Table;
use crate::present::estimate::with_interval;
use crate::present::{AboutPatient, Panel};
use crate::stats::proportion::Estimate;
use crate::words::{Number, Text, say};
use crate::workspace::context::PatientContext;
use crate::{Error, Result};

/// Each is encoded with all the others.
const MOST_FEATURES: usize = 1_000;
/// Beside the patient's own.
const MOST_LEVELS: usize = 40;

/// It has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct RatiosOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Ratios {
    pub measure: Measure,
    /// Among several classes, the one that the odds are against.
    pub against: Option<usize>,
    /// In the order of the features.
    pub contrasts: Vec<Contrast>,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    OddsRatio,
    HazardRatio,
    /// Of counts, times or other amounts.
    Ratio,
    /// Of margins.
    Difference,
}

/// One value of a feature against another.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Contrast {
    pub feature: String,
    #[tsify(type = "number | string")]
    pub from: Value,
    #[tsify(type = "number | string")]
    pub to: Value,
    /// It holds for any step of one unit.
    pub per_unit: bool,
    /// The features that it depends on. It holds where they are as this patient's.
    pub given: Vec<String>,
    pub value: f64,
    /// The 95% interval, if the file has the covariance.
    pub interval: Option<[f64; 2]>,
    #[serde(skip)]
    ends: [f64; 2],
    #[serde(skip)]
    is_of_levels: bool,
}

impl Method for RatiosOptions {
    type Context = PatientContext;
    type Output = Ratios;

    fn place() -> Option<Place> {
        Place::folded(Section::Why, say!(ratios_title), Some(say!(ratios_hint)))
    }

    fn applies(context: &PatientContext) -> Applies {
        Applies::when(context.has_reference() && context.row().len() <= MOST_FEATURES)
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<Ratios> {
        let model = context.explainer.alone().model();
        let (Structure::Additive(additive), Applies::Yes) =
            (model.structure(), Self::applies(context))
        else {
            return Err(Error::Refused(say!(ratios_need_additive, most = MOST_FEATURES)));
        };
        let reference = context.informed_reference()?;
        let comparison = Comparison::new(context, additive);
        let mut contrasts = Vec::new();
        for (feature, terms) in additive.by_feature(reference.row.len()).iter().enumerate() {
            progress.reach(feature, reference.row.len()).await;
            if !terms.is_empty() && !terms.iter().any(|&term| additive.is_stratum(term)) {
                contrasts.extend(comparison.of(feature, terms, &reference));
            }
        }
        Ok(Ratios {
            measure: comparison.measure,
            against: comparison.against,
            contrasts,
            provenance: Provenance::exact(say!(method_contrasts), model, Scale::Margin),
        })
    }

    fn provenance(&self, found: &Ratios, _: &PatientContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Ratios, about: &AboutPatient, panel: &mut Panel) {
        let noun = match about.effect(Scale::Margin) {
            Effect::Multiplies { noun, .. } | Effect::Adds { noun } => noun,
            Effect::Points => about.noun(),
        };
        let measure = match found.measure {
            Measure::OddsRatio => "odds",
            Measure::HazardRatio => "hazard",
            Measure::Ratio => "ratio",
            Measure::Difference => "difference",
        };
        let name = say!(ratios_measure, measure, noun);
        let against = found.against.map(|other| {
            let [own, other] =
                [about.output, other].map(|o| narrate::output_name(&about.schema, o));
            say!(ratios_against, own, other)
        });
        let is_ratio = found.measure != Measure::Difference;
        panel.guide(say!(ratios_guide, is_ratio).then(against));

        let has_intervals = found.contrasts.iter().any(|contrast| contrast.interval.is_some());
        let cells = |contrast: &Contrast| {
            let [low, high] = contrast.interval.unwrap_or([f64::NAN; 2]);
            let value = contrast.value;
            let written = |number: f64| {
                written(number, is_ratio.then_some(if contrast.per_unit { value } else { 1.0 }))
            };
            let figure = with_interval(Estimate { value, low, high }, &written);
            vec![narrate::label(about.feature(&contrast.feature)), contrast.wording(about), figure]
        };
        let heading = say!(ratios_column, name = &name, has_intervals);
        let columns = [say!(plot_measure), say!(ratios_comparison), heading];
        panel.table(name, Table::new(columns, found.contrasts.iter().map(cells)));

        let is_local = |contrast: &Contrast| {
            !contrast.given.is_empty() || !(contrast.per_unit || contrast.is_of_levels)
        };
        let local = found.contrasts.iter().any(is_local).then(|| say!(ratios_local));
        let unknown = (!has_intervals).then(|| say!(ratios_no_intervals));
        let recalibrated = about.schema.recalibration().map(|own| match about.link {
            Link::Recalibrated { .. } => say!(recalibration_ratios_before),
            _ if own.slope == 1.0 => say!(recalibration_ratios_same),
            _ => {
                let slope = Number::rounded(own.slope, 3);
                say!(recalibration_ratios_powered, slope)
                    .then(has_intervals.then(|| say!(recalibration_taken_as_exact)))
            }
        });
        panel.hint(say!(ratios_not_causes).then(recalibrated).then(local).then(unknown));
    }
}

/// A ratio has two places, or enough to show how far `ratio` is from 1.
fn written(number: f64, ratio: Option<f64>) -> Text {
    let Some(ratio) = ratio else { return Number::rounded(number, 3).signed().into() };
    if !(0.1..100.0).contains(&number) {
        return Number::rounded(number, if number < 1.0 { 2 } else { 3 }).into();
    }
    let places = if ratio == 1.0 { 2.0 } else { 1.0 - (ratio - 1.0).abs().log10().floor() };
    Number::fixed(number, places.clamp(2.0, 8.0) as usize).into()
}

impl Contrast {
    fn wording(&self, about: &AboutPatient) -> Text {
        let feature = about.feature(&self.feature);
        let [from, to] = self.ends.map(|value| narrate::plain_value(feature, value));
        let step = match feature.unit_name() {
            _ if !self.per_unit => say!(ratios_between, from, to),
            Some(_) => say!(ratios_per_amount, amount = feature.amount(Number::exact(1.0))),
            None => say!(ratios_per_unit),
        };
        let condition = |name: &String| {
            let other = about.feature(name);
            let value = narrate::plain_value(other, about.value_of(name));
            say!(reference_value, feature = other.label(), value)
        };
        if self.given.is_empty() {
            return step;
        }
        say!(ratios_given, step, conditions = Text::all_of(self.given.iter().map(condition)))
    }
}

struct Comparison<'a> {
    context: &'a PatientContext,
    additive: Additive<'a>,
    measure: Measure,
    against: Option<usize>,
    /// Of each term.
    weights: Array1<f64>,
    /// What turns a margin into the logarithm of a ratio.
    slope: f64,
}

impl<'a> Comparison<'a> {
    fn new(context: &'a PatientContext, additive: Additive<'a>) -> Self {
        let output = context.output;
        let effect = Effect::of(context.model().link(), context.schema().outputs[output].quantity);
        let (measure, slope) = match effect {
            Effect::Multiplies { noun: Noun::Odds | Noun::Weight, slope } => {
                (Measure::OddsRatio, slope)
            }
            Effect::Multiplies { noun: Noun::Hazard, slope } => (Measure::HazardRatio, slope),
            Effect::Multiplies { slope, .. } => (Measure::Ratio, slope),
            // Some libraries' Cox models predict the logarithm itself.
            Effect::Adds { .. } if context.model().has_log_hazard_margin() => {
                (Measure::HazardRatio, 1.0)
            }
            Effect::Adds { .. } | Effect::Points => (Measure::Difference, 1.0),
        };
        let is_shared = matches!(context.model().link(), Link::Softmax { .. });
        let against = (0..additive.weights.ncols()).find(|&other| is_shared && other != output);
        let mut weights = additive.weights.column(output).to_owned();
        if let Some(other) = against {
            weights -= &additive.weights.column(other);
        }
        Self { context, additive, measure, against, weights, slope }
    }

    /// `terms` are those that read the feature.
    fn of(&self, index: usize, terms: &[usize], reference: &Reference) -> Vec<Contrast> {
        let own = self.context.row()[index];
        // The last unit up to the patient's value says more than the way from an arbitrary zero.
        if reference.bases[index] == Basis::Arbitrary && own >= 2.0 {
            let local = self.starting_at(index, terms, own - 1.0);
            let neutral = f64::from(self.measure != Measure::Difference);
            if local.iter().any(|contrast| contrast.value != neutral) {
                return local;
            }
        }
        self.starting_at(index, terms, reference.row[index])
    }

    fn starting_at(&self, index: usize, terms: &[usize], start: f64) -> Vec<Contrast> {
        let feature = &self.context.schema().features[index];
        let own = self.context.row()[index];
        let levels = self.additive.landmarks(index, terms).levels(feature);
        let read = || terms.iter().map(|&term| &self.additive.terms[term]);
        let is_of_levels = levels.is_some();
        let per_unit = !is_of_levels && read().all(|term| term.is_straight());
        // Near zero, a step is not lost in rounding.
        let start = if per_unit { 0.0 } else { start };
        let mut values = vec![start];
        match levels {
            Some(levels) => {
                let is_shown = |&(place, level): &(usize, f64)| {
                    level != start && (place < MOST_LEVELS || level == own)
                };
                values.extend(
                    levels.into_iter().enumerate().filter(is_shown).map(|(_, level)| level),
                );
            }
            None if per_unit || own.is_nan() || own == start => values.push(start + 1.0),
            None => values.push(own),
        }
        let mut rows = copies(self.context.row(), values.len());
        rows.column_mut(index).assign(&ArrayView1::from(&values));
        let encoded = self.additive.encode(rows.view());
        let partners: BTreeSet<_> = read().flat_map(|term| &term.features).collect();
        let given = partners.into_iter().filter(|&&other| other != index);
        let given: Vec<_> = given.map(|&other| self.context.name_of(other)).collect();
        let contrast = |place: usize| {
            let (value, interval) = self.estimate((&encoded.row(place) - &encoded.row(0)).view());
            value.is_finite().then(|| Contrast {
                feature: feature.name.clone(),
                from: feature.json(start),
                to: feature.json(values[place]),
                per_unit,
                given: given.clone(),
                value,
                interval,
                ends: [start, values[place]],
                is_of_levels,
            })
        };
        (1..values.len()).filter_map(contrast).collect()
    }

    /// From the change in each term.
    fn estimate(&self, changes: ArrayView1<f64>) -> (f64, Option<[f64; 2]>) {
        let shown = |margin: f64| match self.measure {
            Measure::Difference => margin,
            _ => (self.slope * margin).exp(),
        };
        let change = changes.dot(&self.weights);
        let interval = self.additive.covariance().map(|covariance| {
            let half = (covariance.reach() * covariance.error(0.0, changes)).copysign(self.slope);
            [shown(change - half), shown(change + half)]
        });
        (shown(change), interval)
    }
}
