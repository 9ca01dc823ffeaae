//! An additive model as points to add up by hand, scaled as `nomogram` of R's rms scales them.
//!
//! 1. Each term goes to one of its features, whose axis is drawn once for each value of the others.
//! 2. Each feature's lowest height is 0 points, and the widest range of heights is 100.
//! 3. The total is then a straight line in the margin, and the link marks predictions along it.

mod axes;
mod chart;
mod marks;
mod readings;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::additive::Additive;
use crate::model::{Link, Model, Scale, Structure};
use crate::present::estimate::digits;
use crate::present::{AboutCohort, Panel};
use crate::stats::extent;
use crate::words::say;
use crate::workspace::context::CohortContext;
use crate::{Error, Result};
use axes::{Curve, Family};
use readings::Reading;

/// The points of the feature whose effect has the widest range.
const WIDEST: f64 = 100.0;
const MOST_AXES: usize = 60;
/// Less is lost in reading a printed scale.
const NOTICEABLE_POINTS: f64 = 1.0;

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(hashmap_as_object)]
pub struct NomogramOptions {
    /// By feature, the numbers to mark. Default: round ones that span the cohort's central 98%.
    pub at: BTreeMap<String, Vec<f64>>,
    /// For a survival model, the times by which to give the risk. Default: its horizon.
    pub horizons: Vec<f64>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Nomogram {
    pub axes: Vec<NomogramAxis>,
    /// A patient's margin is `intercept + total / pointsPerUnit`.
    pub intercept: f64,
    pub points_per_unit: f64,
    /// The lowest and highest totals that are drawn.
    pub totals: [f64; 2],
    /// One for each horizon, or else just one.
    pub readings: Vec<Reading>,
    /// The most points by which a value halfway between two marks is off the middle of them.
    pub interpolation_error: f64,
    /// Whether a category is left out, because too few patients have it for the audience.
    pub withholds: bool,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct NomogramAxis {
    pub feature: String,
    /// The values of other features for which this axis holds.
    #[tsify(type = "Record<string, number | string>")]
    pub given: BTreeMap<String, Value>,
    #[tsify(type = "(number | string)[]")]
    pub values: Vec<Value>,
    /// For each of the values.
    pub points: Vec<f64>,
    #[serde(skip)]
    curve: Curve,
}

impl Method for NomogramOptions {
    type Context = CohortContext;
    type Output = Nomogram;

    fn place() -> Option<Place> {
        Place::folded(Section::Simplicity, say!(nomogram_question), Some(say!(nomogram_title)))
    }

    fn applies(context: &CohortContext) -> Applies {
        let model = context.unimputed_model();
        Applies::when(additive(model).is_ok() && model.features_read().len() <= MOST_AXES)
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Nomogram> {
        let study = context.study(progress).await?;
        let model = context.unimputed_model();
        let families = axes::families(study, additive(model)?, &self.at)?;
        if families.iter().map(|family| family.curves.len()).sum::<usize>() > MOST_AXES {
            return Err(Error::Refused(say!(nomogram_too_many_axes, most = MOST_AXES)));
        }
        let ranges: Vec<_> = families.iter().map(Family::range).collect();
        let [_, widest] = extent(ranges.iter().map(|[low, high]| high - low));
        if widest.is_nan() || widest <= 0.0 {
            return Err(Error::Refused(say!(nomogram_flat)));
        }
        let points_per_unit = WIDEST / widest;
        let lowest: f64 = ranges.iter().map(|[low, _]| low).sum();
        let highest: f64 = ranges.iter().map(|[_, high]| high).sum();
        let intercept = axes::constant(study, additive(model)?) + lowest;
        let line = readings::Line { intercept, points_per_unit };
        let most = (highest - lowest) * points_per_unit;
        let (totals, readings) = readings::readings(study, line, most, &self.horizons)?;

        let curves = || families.iter().flat_map(|family| &family.curves);
        let [_, bend] = extent(curves().map(|curve| curve.bend));
        let mut axes = Vec::new();
        for (family, [low, _]) in families.iter().zip(&ranges) {
            for curve in &family.curves {
                let feature = study.feature(curve.feature);
                let given = |&(other, value): &(usize, f64)| {
                    (study.name(other), study.feature(other).json(value))
                };
                let points = curve.heights.iter().map(|height| (height - low) * points_per_unit);
                axes.push(NomogramAxis {
                    feature: feature.name.clone(),
                    given: curve.given.iter().map(given).collect(),
                    values: curve.marks.values.iter().map(|&value| feature.json(value)).collect(),
                    points: points.collect(),
                    curve: curve.clone(),
                });
            }
        }
        Ok(Nomogram {
            axes,
            intercept,
            points_per_unit,
            totals,
            readings,
            interpolation_error: bend * points_per_unit,
            withholds: families.iter().any(|family| family.withholds),
            provenance: Provenance::exact(say!(method_nomogram), study.model(), Scale::Margin),
        })
    }

    fn provenance(&self, found: &Nomogram, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Nomogram, about: &AboutCohort, panel: &mut Panel) {
        panel.guide(say!(nomogram_guide));
        panel.chart(say!(nomogram_title), chart::chart(found, about));
        if found.interpolation_error >= NOTICEABLE_POINTS {
            panel.hint(say!(nomogram_error, points = digits(found.interpolation_error, 2)));
        }
        if found.withholds {
            panel.hint(say!(nomogram_withholds));
        }
    }
}

/// Its terms, if its prediction follows smoothly from their one sum.
fn additive(model: &Model) -> Result<Additive<'_>> {
    let link = model.link();
    let is_smooth =
        !link.is_shared() && !matches!(link, Link::Step | Link::StepAtZero | Link::Sorted);
    match model.structure() {
        Structure::Additive(additive) if is_smooth => Ok(additive),
        _ => Err(Error::Refused(say!(nomogram_needs_additive))),
    }
}
