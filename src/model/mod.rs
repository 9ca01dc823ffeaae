//! The internal model: `Schema -> Encoder -> Estimator -> Link`. Every library's quirks end in [`read`].

pub mod disclosure;
pub mod encoder;
pub mod estimator;
mod expected;
mod horizon;
mod link;
mod other_class;
mod pipeline;
pub mod read;
mod statistic;
pub mod trees;

use std::cell::OnceCell;
use std::rc::Rc;

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use expected::{Expected, Terms};
pub use link::Link;
pub use pipeline::Pipeline;
pub use statistic::Statistic;

use crate::schema::{Card, Class, Grouping, Quantity, Schema};
use crate::{Error, Result};
use encoder::{Column, Encoder, Map};

#[derive(Clone)]
pub struct Model {
    pub schema: Rc<Schema>,
    pub pipeline: Pipeline,
    pub source: Source,
    expected: OnceCell<Rc<Expected>>,
}

/// Where a model came from, and what was decided while reading it.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Source {
    pub library: String,
    /// The file's XXH3-128 hash, as `xxhsum -H2` prints it.
    pub digest: String,
    /// Whether the file names its features. If not, their order must be confirmed.
    pub named: bool,
    /// Set when training stopped early and the file holds trees past the best round.
    pub early_stopping: Option<EarlyStopping>,
    /// What a user of this model needs to be told.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EarlyStopping {
    pub best_trees: usize,
    pub all_trees: usize,
    pub used: TreeChoice,
    /// False until the user chooses, if the file does not show who saved it. Results are withheld meanwhile.
    pub settled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum TreeChoice {
    Best,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// The score in which the trees add up, such as log-odds.
    Margin,
    /// What the training library predicts, such as a probability.
    Response,
}

/// All that a model-agnostic method may know of a model.
pub trait Predictor {
    /// `[row][feature]`, with categories as codes and NaN for missing, to `[row][output]`.
    fn predict(&self, rows: ArrayView2<f64>) -> Array2<f64>;
}

impl<F: Fn(ArrayView2<f64>) -> Array2<f64>> Predictor for F {
    fn predict(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        self(rows)
    }
}

/// Extreme values can overflow a model's arithmetic. What comes out then is no answer.
pub fn check_finite<'a>(values: impl IntoIterator<Item = &'a f64>) -> Result<()> {
    match values.into_iter().all(|value| value.is_finite()) {
        true => Ok(()),
        false => Err(Error::Records(
            "The model gives no finite number for these values. Check them and their units."
                .to_owned(),
        )),
    }
}

impl Model {
    pub fn new(schema: Schema, pipeline: Pipeline, source: Source) -> Self {
        Self { schema: Rc::new(schema), pipeline, source, expected: OnceCell::new() }
    }

    pub fn expected(&self) -> &Rc<Expected> {
        self.expected.get_or_init(|| Rc::new(Expected::new(&self.schema, &self.pipeline)))
    }

    /// Applies a card. If it does not fit, nothing changes.
    pub fn describe(&mut self, card: &Card) -> Result<()> {
        let (mut schema, groupings) = card.apply_to(&self.schema)?;
        let class = schema.settle_class()?;
        let column = |grouping| match grouping {
            Grouping::Feature(input) => Column::From { input, steps: Vec::new() },
            Grouping::Category { feature, code, if_missing } => Column::From {
                input: feature,
                steps: vec![Map::step(vec![(code as f64, 1.0)], if_missing, 0.0)],
            },
        };
        if let Some(groupings) = groupings {
            self.pipeline
                .encoders
                .insert(0, Encoder { columns: groupings.into_iter().map(column).collect() });
        }
        self.schema = Rc::new(schema);
        self.expected.take();
        if class == Some(Class::Other) {
            *self = self.of_other_class();
        }
        Ok(())
    }

    /// `[row][feature]` to `[row][output]`.
    pub fn predict(&self, rows: ArrayView2<f64>, scale: Scale) -> Array2<f64> {
        self.pipeline.predict(rows, scale)
    }

    pub fn predict_row(&self, row: ArrayView1<f64>, scale: Scale) -> Vec<f64> {
        self.predict(row.insert_axis(Axis(0)), scale).into_iter().collect()
    }

    /// "XGBoost, 500 trees"
    pub fn summary(&self) -> String {
        format!("{}, {}", self.source.library, self.pipeline.estimator.summary())
    }

    /// The output to show first: the card's outcome, or else the likeliest class, or else the first.
    pub fn leading_output(&self, row: ArrayView1<f64>) -> usize {
        let outputs = &self.schema.outputs;
        let outcome = (0..outputs.len()).find(|&output| self.schema.is_outcome(output));
        if outcome.is_some() || outputs[0].quantity != Quantity::Probability {
            return outcome.unwrap_or_default();
        }
        let predictions = self.predict_row(row, Scale::Response);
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
        if scale == Scale::Margin { self.pipeline.link } else { Link::Identity }
    }

    pub fn on(&self, scale: Scale) -> impl Predictor {
        move |rows: ArrayView2<f64>| self.predict(rows, scale)
    }
}
