//! A survival model's absolute risk by a chosen time.

use super::{Link, Model, Pipeline};
use crate::format::number;
use crate::schema::{Output, Quantity, Schema};
use crate::{Error, Result};

impl Model {
    /// The same model, predicting the risk by `time`. The default is the card's own horizon.
    pub fn at_horizon(&self, time: Option<f64>) -> Result<Self> {
        let is_proportional = matches!(self.pipeline.link, Link::Exp | Link::Survival { .. });
        let Some(baseline) = self.schema.about.baseline.as_ref().filter(|_| is_proportional) else {
            return Err(Error::Argument(
                "A horizon needs a survival model, and a card with its baseline curve.".to_owned(),
            ));
        };
        let usual = baseline.horizon.unwrap_or(baseline.times[baseline.times.len() - 1]);
        let time = time.unwrap_or(usual);
        let place = baseline.times.iter().position(|&listed| listed == time).ok_or_else(|| {
            Error::Argument(format!(
                "The horizon must be one of the baseline's times: {}.",
                crate::error::listed(baseline.times.iter().map(|&time| number::exact(time)))
            ))
        })?;
        let mut schema = Schema {
            outputs: vec![Output::new("the event", Quantity::Probability)],
            ..Schema::clone(&self.schema)
        };
        schema.about.outcome.horizon = Some(baseline.spelled(time));
        schema.about.baseline =
            Some(crate::schema::Baseline { horizon: Some(time), ..baseline.clone() });
        // They were counted at the card's own horizon.
        if time != usual {
            schema.about.track_record.clear();
            schema.about.thresholds.clear();
        }
        let pipeline = Pipeline {
            link: Link::Survival { hazard: -baseline.survival[place].ln() },
            ..self.pipeline.clone()
        };
        Ok(Self::new(schema, pipeline, self.source.clone()))
    }

    /// At the card's own horizon if it has one, and otherwise as it is.
    pub fn as_first_shown(&self) -> Self {
        self.at_horizon(None).unwrap_or_else(|_| self.clone())
    }

    pub fn horizon(&self) -> Option<f64> {
        self.schema
            .about
            .baseline
            .as_ref()
            .filter(|_| matches!(self.pipeline.link, Link::Survival { .. }))?
            .horizon
    }
}
