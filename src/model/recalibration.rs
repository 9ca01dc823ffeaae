//! A model with its card's recalibration, and the model that it was before.
//!
//! Trees and linear models stay so, and their explanations exact: a line on a margin that is already
//! the log-odds is folded into the estimator, and any other goes into the link.

use std::rc::Rc;

use ndarray::{Array1, ArrayView2};
use serde::Serialize;
use tsify::Tsify;

use super::correction::{Correction, LEAST_RISK, RiskLink};
use super::estimator::Estimator;
use super::trees::Ensemble;
use super::{Link, Model, Pipeline, Scale};
use crate::schema::{CardProblem, Class, Quantity, Rebalancing, Recalibration, RiskScale, Schema};
use crate::words::{Text, say};
use crate::{Error, Result};

/// What recalibration replaced.
pub(super) struct Original {
    pub pipeline: Pipeline,
    pub rebalancing: Option<Rebalancing>,
}

/// What a cohort can correct in a model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Correctable {
    LogOdds,
    /// A Cox model's baseline, and the slope of its log hazard ratios.
    Baseline,
    /// One factor on every hazard, for curves that are not one baseline's multiples.
    Level,
}

impl Model {
    /// It fails if the model gives no one risk. Ask it of the original.
    pub fn correctable(&self) -> Result<Correctable> {
        let outputs = &self.schema.outputs;
        if self.is_proportional() {
            Ok(Correctable::Baseline)
        } else if self.follow_up().is_some() {
            Ok(Correctable::Level)
        } else if self.schema.is_survival() {
            Err(Error::Refused(say!(recalibration_needs_baseline)))
        } else if outputs[0].quantity != Quantity::Probability {
            Err(Error::Refused(say!(recalibration_needs_probability)))
        } else if outputs.len() > 1 {
            Err(Error::Refused(say!(recalibration_many_classes, count = outputs.len())))
        } else {
            Ok(Correctable::LogOdds)
        }
    }

    /// As its author made it: with its card, but with no recalibration and at no horizon.
    pub fn original(&self) -> Self {
        let own = self.without_horizon();
        let Some(original) = &own.original else { return own.clone() };
        let mut schema = Schema::clone(&own.schema);
        schema.about.recalibration = None;
        schema.rebalancing = original.rebalancing;
        Self::new(schema, original.pipeline.clone(), own.source.clone())
    }

    /// For a model with one probability.
    pub fn log_odds(&self, rows: ArrayView2<f64>) -> Array1<f64> {
        self.risks_on(RiskScale::LogOdds, rows)
    }

    /// For the same, ln(-ln(1 - risk)). A risk of 0 or 1 is bounded, so that a line can be fitted.
    pub fn log_hazards(&self, rows: ArrayView2<f64>) -> Array1<f64> {
        let bounded = |own: f64| {
            RiskLink::Identity
                .on(RiskScale::LogHazard, if own < 0.0 { LEAST_RISK } else { 1.0 - LEAST_RISK })
        };
        self.risks_on(RiskScale::LogHazard, rows)
            .mapv(|own| if own.is_infinite() { bounded(own) } else { own })
    }

    fn risks_on(&self, wanted: RiskScale, rows: ArrayView2<f64>) -> Array1<f64> {
        let (link, scale) = match RiskLink::of(self.link()) {
            Some(link) => (link, Scale::Margin),
            None => (RiskLink::Identity, Scale::Response),
        };
        self.predict(rows, scale).column(0).mapv(|value| link.on(wanted, value))
    }

    /// With the recalibration that its schema's card has, if any. It is not yet recalibrated.
    pub(super) fn recalibrated(&self) -> Result<Self> {
        let mut schema = Schema::clone(&self.schema);
        let Some(given) = schema.about.recalibration.take() else { return Ok(self.clone()) };
        let fitted_to = given.fitted_on.as_ref().and_then(|own| own.model.as_ref());
        if fitted_to.is_some_and(|own| *own != self.source.fingerprint()) {
            return Err(
                CardProblem::at("recalibration", say!(card_recalibration_other_model)).into()
            );
        }
        let recalibration = for_outcome(given, &schema)?;
        schema.rebalancing = None;
        // It was counted on the model's own risks.
        schema.about.track_record.clear();
        if let Some(time) = self.stated_horizon() {
            schema.about.baseline.get_or_insert_default().horizon = Some(time);
        }
        schema.about.recalibration = Some(recalibration.clone());
        self.redone(schema, &recalibration)?.with_sound_horizon()
    }

    /// Its card's, if it holds the original that this was applied to.
    pub(super) fn recalibration_to_redo(&self) -> Option<&Recalibration> {
        self.original.as_ref().and(self.schema.about.recalibration.as_ref())
    }

    /// An original, made again into the recalibrated model that `schema` describes.
    pub(super) fn redone(&self, schema: Schema, recalibration: &Recalibration) -> Result<Self> {
        let rebalancing = self.schema.rebalancing;
        let original = Some(Rc::new(Original { pipeline: self.pipeline.clone(), rebalancing }));
        let pipeline = self.pipeline_with(recalibration)?;
        Ok(Self { original, ..Self::new(schema, pipeline, self.source.clone()) })
    }

    fn pipeline_with(&self, recalibration: &Recalibration) -> Result<Pipeline> {
        let unusable = |error: Error| {
            Error::from(CardProblem::at(
                "recalibration",
                say!(card_recalibration).then(error.text()),
            ))
        };
        let correction = Correction::from(recalibration);
        let mut pipeline = self.pipeline.clone();
        match (self.correctable().map_err(unusable)?, &recalibration.baseline) {
            (Correctable::LogOdds, None) => return pipeline.corrected(correction),
            (Correctable::Baseline, Some(curve)) => {
                pipeline.head.course = Some(self.course_with(curve, correction)?);
            }
            (_, Some(_)) => {
                return Err(CardProblem::at(
                    "recalibration",
                    say!(card_recalibration_needless_baseline),
                )
                .into());
            }
            (_, None) if self.follow_up().is_none() => {
                return Err(unusable(Error::Refused(say!(recalibration_needs_baseline))));
            }
            (_, None) => pipeline.head.correction = Some(correction),
        }
        Ok(pipeline)
    }
}

/// The same line, for the class that the model's one output now is.
fn for_outcome(mut given: Recalibration, schema: &Schema) -> Result<Recalibration> {
    let classes = schema.classes();
    if classes.len() != 2 || schema.outputs.len() != 1 {
        return Ok(given);
    }
    let Some(class) = given.fitted_on.as_mut().and_then(|cohort| cohort.class.as_mut()) else {
        let outcome = &schema.about.outcome;
        if schema.needs_class() && (outcome.label.is_some() || outcome.plain.is_some()) {
            let classes = Text::listed(classes);
            return Err(CardProblem::at(
                "recalibration",
                say!(card_recalibration_needs_class, classes),
            )
            .into());
        }
        return Ok(given);
    };
    match schema.find_class(class) {
        Some(Class::Output(_)) => {}
        Some(Class::Other) if given.scale == RiskScale::LogOdds => {
            classes[1].clone_into(class);
            given.intercept = -given.intercept;
        }
        _ => {
            let class = Text::quoted(class);
            return Err(CardProblem::at(
                "recalibration",
                say!(card_recalibration_other_class, class),
            )
            .into());
        }
    }
    Ok(given)
}

impl Pipeline {
    fn corrected(mut self, correction: Correction) -> Result<Self> {
        let Correction { scale, intercept, slope } = correction;
        match self.head.link() {
            Link::Logistic { slope: own } if scale == RiskScale::LogOdds => {
                self.estimator = Rc::new(rescaled(&self.estimator, slope * own, intercept)?);
                self.covariance = self.covariance.map(|it| Rc::new(it.scaled(slope * own)));
                self.head.link = Link::LOGISTIC;
            }
            link => match correction.after(link) {
                Some(corrected) => self.head.link = corrected,
                None => return self.without_margin().corrected(correction),
            },
        }
        Ok(self)
    }
}

/// `slope * margin + shift`. Trees and linear models stay so, and their explanations exact.
pub(super) fn rescaled(estimator: &Rc<Estimator>, slope: f64, shift: f64) -> Result<Estimator> {
    if let Estimator::Trees(ensemble) = &**estimator {
        let trees = ensemble.mapped(|leaf| slope * leaf, |intercept| slope * intercept + shift);
        return Ok(Estimator::Trees(trees?));
    }
    if let Some(layer) = estimator.as_linear() {
        let mut layer = layer.clone();
        layer.weights *= slope;
        layer.biases = layer.biases * slope + shift;
        return Ok(Estimator::Network(vec![layer]));
    }
    let trees = Ensemble::new([], vec![shift], 0)?;
    let constant = Pipeline::new(Estimator::Trees(trees), Link::Identity);
    let own = Pipeline { estimator: Rc::clone(estimator), ..constant.clone() };
    Ok(Estimator::Mean(vec![(slope, own), (1.0, constant)]))
}
