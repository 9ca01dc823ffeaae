//! What is predicted, and how its numbers are told.

use std::rc::Rc;

use super::AboutGroup;
use crate::model::{Link, Model, Scale};
use crate::narrate::{self, Effect, Glance, Noun, Peers, Spread, Standing};
use crate::schema::{Feature, Quantity, Schema};
use crate::words::Text;

/// All that a presenter knows of the model.
#[derive(Clone)]
pub struct Subject {
    pub schema: Rc<Schema>,
    pub output: usize,
    pub link: Link,
    pub natural_scale: Scale,
    pub horizon: Option<f64>,
    /// The one that rules and suggestions use.
    pub threshold: Option<f64>,
}

impl Subject {
    pub fn new(model: &Model, output: usize, threshold: Option<f64>) -> Self {
        Self {
            schema: Rc::clone(&model.schema),
            output,
            link: model.link(),
            natural_scale: model.natural_scale(),
            horizon: model.horizon(),
            threshold,
        }
    }

    /// What people are told that it is.
    pub fn shown_quantity(&self) -> Quantity {
        self.schema.shown_quantity(self.output)
    }

    pub fn is_probability(&self) -> bool {
        self.schema.outputs[self.output].quantity == Quantity::Probability
    }

    /// "risk"
    pub fn noun(&self) -> Noun {
        narrate::noun(&self.schema, self.output)
    }

    /// "risk of death within 6 months"
    pub fn predicted(&self) -> Text {
        narrate::predicted(&self.schema, self.output)
    }

    /// A prediction, rounded so that it stays on its side of every threshold.
    pub fn figure(&self, prediction: f64) -> Text {
        narrate::figure(&self.schema, self.output, prediction, self.threshold.as_slice())
    }

    /// `own` is a patient's lowest and highest prediction, and `chosen` the user's threshold.
    pub fn glance(&self, own: [f64; 2], group: Option<&AboutGroup>, chosen: Option<f64>) -> Glance {
        let peers = self.peers(group);
        Standing { schema: &self.schema, output: self.output, own, peers, chosen }.glance()
    }

    /// None for a ratio: its bars start from its geometric mean, and a second average would only confuse.
    pub(super) fn peers(&self, group: Option<&AboutGroup>) -> Option<Peers> {
        let group = group.filter(|_| self.link_from(self.natural_scale).is_linear())?;
        let spread = group.average.zip(group.extent);
        Some(Peers {
            name: group.plain_name.clone(),
            is_narrowed: !group.clauses.is_empty(),
            spread: spread.map(|(average, extent)| Spread { average, extent }),
        })
    }

    /// A threshold, as it was given.
    pub fn level(&self, threshold: f64) -> Text {
        narrate::level_text(self.shown_quantity(), threshold)
    }

    /// What turns a value on `scale` into the prediction.
    pub fn link_from(&self, scale: Scale) -> Link {
        if scale == Scale::Margin { self.link } else { Link::Identity }
    }

    /// How a change on `scale` is told.
    pub fn effect(&self, scale: Scale) -> Effect {
        Effect::of(self.link_from(scale), self.shown_quantity())
    }

    /// For a name that a result took from the schema.
    pub fn feature(&self, name: &str) -> &Feature {
        &self.schema.features[self.schema.feature(name).expect("the name came from the schema")]
    }
}
