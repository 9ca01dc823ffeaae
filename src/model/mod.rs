//! The internal model: `Schema -> Stage* -> Estimator -> Head`.
//!
//! Every library's quirks end in [`read`]. A method asks a [`Model`] for its predictions or its
//! [`Structure`], and for nothing else of its inside.

pub mod additive;
mod affine;
mod assembly;
mod choice;
pub mod correction;
mod cost;
pub mod disclosure;
mod donors;
pub mod encoder;
pub mod estimator;
mod expected;
pub mod expression;
pub mod function;
pub mod guard;
mod head;
mod implied;
pub mod imputer;
mod link;
pub mod lowering;
mod members;
mod merge;
pub mod mixed;
mod other_class;
pub mod piecewise;
mod pipeline;
mod prune;
pub mod read;
mod recalibration;
pub mod relations;
mod source;
mod stage;
mod statistic;
mod stored;
mod structure;
pub mod survival;
pub mod table;
mod ties;
pub mod trees;
mod walk;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use additive::Covariance;
pub use affine::Affine;
pub use assembly::{Assembly, ColumnPicks, Part, PartChoice, PartFile, PartKind, PartUsage};
pub use choice::Choice;
pub use expected::{Expected, Terms};
pub use head::Head;
pub use implied::Groups;
pub use link::Link;
pub use members::Member;
pub use pipeline::Pipeline;
pub use recalibration::Correctable;
pub use source::{EarlyStopping, Source, TreeChoice};
pub use stage::Stage;
pub use structure::{Structure, Trees};
pub use walk::Walk;

use crate::schema::{Card, Class, Grouping, Quantity, Schema};
use crate::words::{Text, say};
use crate::{Error, Result};
use encoder::{Column, Encoder, Map, Step};
use function::Function;
use relations::Relations;

/// A trained model: what its features and outputs are, and how it predicts.
#[derive(Clone)]
pub struct Model {
    pub schema: Rc<Schema>,
    pub source: Source,
    pipeline: Pipeline,
    implied: Option<Rc<implied::Implied>>,
    /// What it was before a horizon was chosen, if one was.
    before_horizon: Option<Rc<Model>>,
    /// Set if it is recalibrated, and at no horizon.
    original: Option<Rc<recalibration::Original>>,
    /// The one raw feature behind each of the estimator's columns, if there is one.
    players: OnceCell<Option<Vec<u32>>>,
    /// What trees ask, if there are no such players.
    mixing: OnceCell<Option<Rc<mixed::Mixing>>>,
    /// A linear estimator's, if each reads only a few features.
    terms: OnceCell<Option<Vec<additive::Term>>>,
    expected: OnceCell<Rc<Expected>>,
    relations: OnceCell<Rc<Relations>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// The score in which the trees add up, such as log-odds.
    Margin,
    /// What the training library predicts, such as a probability.
    Response,
}

/// Extreme values can overflow a model's arithmetic. What comes out then is no answer.
pub fn check_finite<'a>(values: impl IntoIterator<Item = &'a f64>) -> Result<()> {
    if values.into_iter().all(|value| value.is_finite()) {
        Ok(())
    } else {
        Err(Error::Refused(say!(prediction_not_finite)))
    }
}

impl Model {
    pub fn new(mut schema: Schema, pipeline: Pipeline, source: Source) -> Self {
        schema.timing = pipeline.head.timing();
        Self {
            schema: Rc::new(schema),
            pipeline,
            source,
            implied: None,
            before_horizon: None,
            original: None,
            players: OnceCell::new(),
            mixing: OnceCell::new(),
            terms: OnceCell::new(),
            expected: OnceCell::new(),
            relations: OnceCell::new(),
        }
    }

    /// The same function, described by `schema`. Its features keep their places.
    pub fn with_schema(&self, schema: Schema) -> Self {
        let original = self.original.clone();
        Self { original, ..Self::new(schema, self.pipeline.clone(), self.source.clone()) }
    }

    /// What it shows of the values that it was trained on.
    pub fn expected(&self) -> &Rc<Expected> {
        let pipeline = self.original.as_ref().map_or(&self.pipeline, |own| &own.pipeline);
        self.expected.get_or_init(|| Rc::new(Expected::new(&self.schema, pipeline)))
    }

    /// Applies a card. If it does not fit, nothing changes.
    pub fn describe(&mut self, card: &Card) -> Result<()> {
        if let Some(implied) = &self.implied {
            *self = Rc::clone(implied).described(card)?;
            return Ok(());
        }
        let (mut schema, groupings) = card.apply_to(&self.schema)?;
        Relations::read(&schema)?;
        let class = schema.settle_class()?;
        let mut pipeline = self.pipeline.clone();
        pipeline.head = self.head_for(&schema)?;
        if let Some(groupings) = groupings {
            let columns = groupings.into_iter().map(ungrouped).collect();
            pipeline = pipeline.after(Encoder { columns });
        }
        let mut model = Self::new(schema, pipeline, self.source.clone()).with_sound_horizon()?;
        if class == Some(Class::Other) {
            model = model.of_other_class();
        }
        *self = model.recalibrated()?;
        Ok(())
    }

    /// `[row][feature]` to `[row][output]`.
    pub fn predict(&self, rows: ArrayView2<f64>, scale: Scale) -> Array2<f64> {
        self.pipeline.predict(rows, scale)
    }

    pub fn predict_row(&self, row: ArrayView1<f64>, scale: Scale) -> Vec<f64> {
        self.predict(row.insert_axis(Axis(0)), scale).into_iter().collect()
    }

    /// Its library, and the kind and size of its estimator.
    pub fn summary(&self) -> Text {
        say!(
            model_summary,
            library = self.source.made_with(),
            estimator = match self.structure() {
                Structure::Additive(sum) if sum.is_binned() => say!(model_binned),
                _ => self.pipeline.estimator.summary(),
            }
        )
    }

    /// The output to show first: the card's outcome, or else the likeliest class, or else the first.
    pub fn leading_output(&self, row: ArrayView1<f64>) -> usize {
        self.leading_by(&|| self.predict_row(row, Scale::Response))
    }

    /// The same, from a row's predictions, which it asks for only if it needs them.
    pub fn leading_by(&self, predictions: &dyn Fn() -> Vec<f64>) -> usize {
        let outputs = &self.schema.outputs;
        let outcome = (0..outputs.len()).find(|&output| self.schema.is_outcome(output));
        if outcome.is_some() || outputs[0].quantity != Quantity::Probability {
            return outcome.unwrap_or_default();
        }
        let predictions = predictions();
        let likeliest = predictions.iter().enumerate().min_by(|a, b| b.1.total_cmp(a.1));
        likeliest.map_or(0, |(output, _)| output)
    }

    /// Where its effects are best shown: a risk in points, and a ratio or a count as multipliers.
    pub fn natural_scale(&self) -> Scale {
        if self.schema.outputs[0].quantity == Quantity::Probability {
            Scale::Response
        } else {
            Scale::Margin
        }
    }

    /// What turns a value on `scale` into the prediction.
    pub fn link_from(&self, scale: Scale) -> Link {
        if scale == Scale::Margin { self.link() } else { Link::Identity }
    }

    /// What turns its margins into its predictions.
    pub fn link(&self) -> Link {
        self.pipeline.head.link()
    }

    /// The raw features that can change a prediction.
    pub fn features_read(&self) -> BTreeSet<usize> {
        self.pipeline.features_read()
    }
}

/// Makes one of the model's own inputs from the card's features.
fn ungrouped(grouping: Grouping) -> Column {
    match grouping {
        Grouping::Feature(input) => Column::unchanged(input),
        Grouping::Transformed(input, transform) => {
            Column::From { input, steps: vec![Step::Function(Function::Transform(transform))] }
        }
        Grouping::Category { feature, code, if_missing } => {
            let indicator = Map::step(vec![(code as f64, 1.0)], if_missing, 0.0);
            Column::From { input: feature, steps: vec![indicator] }
        }
    }
}
