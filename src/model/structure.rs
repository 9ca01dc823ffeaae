//! All that a method may know of a model's inside.

use std::cell::OnceCell;
use std::rc::Rc;

use ndarray::{ArrayView2, CowArray, Ix2};

use super::additive::Additive;
use super::estimator::Estimator;
use super::mixed::{MixedTrees, Mixing};
use super::trees::{Ensemble, Split};
use super::{Model, Pipeline, Stage};

/// How a model's margins are built from its raw features.
#[derive(Clone, Copy)]
pub enum Structure<'a> {
    /// A sum of trees, each of whose splits reads one feature.
    Trees(Trees<'a>),
    /// A sum of trees, some of whose splits read a few features at once.
    Mixed(MixedTrees<'a>),
    /// A sum of terms, each of which reads a few features.
    Additive(Additive<'a>),
    /// It is known only through its predictions.
    Opaque,
}

#[derive(Clone, Copy)]
pub struct Trees<'a> {
    pub ensemble: &'a Ensemble,
    pub columns: Columns<'a>,
}

/// The columns that an estimator reads. Each is made from one raw feature.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    /// The feature behind each.
    pub players: &'a [u32],
    pipeline: &'a Pipeline,
}

impl Model {
    pub fn structure(&self) -> Structure<'_> {
        let pipeline = &self.pipeline;
        let columns = |count| {
            let players = self.players.get_or_init(|| pipeline.players(count)).as_deref()?;
            Some(Columns { players, pipeline })
        };
        let structure = if let Estimator::Trees(ensemble) = &*pipeline.estimator {
            let mixed = || {
                let mixing = self.mixing.get_or_init(|| Mixing::new(pipeline, false).map(Rc::new));
                Some(Structure::Mixed(MixedTrees {
                    ensemble,
                    mixing: mixing.as_deref()?,
                    pipeline,
                }))
            };
            let plain = |columns| Structure::Trees(Trees { ensemble, columns });
            columns(ensemble.columns()).map(plain).or_else(mixed)
        } else if let Some(layer) = pipeline.estimator.as_linear() {
            let weights = layer.weights.view();
            let biases = layer.biases.view();
            let terms = self.terms.get_or_init(|| pipeline.terms(weights.nrows())).as_deref();
            terms.map(|terms| Structure::Additive(Additive { weights, biases, terms, pipeline }))
        } else {
            None
        };
        structure.unwrap_or(Structure::Opaque)
    }

    /// Whether it is a sum of trees, whose columns mix features.
    pub fn has_mixed_splits(&self) -> bool {
        matches!(*self.pipeline.estimator, Estimator::Trees(_))
            && !matches!(self.structure(), Structure::Trees(_))
    }
}

impl Trees<'_> {
    /// The raw feature that a split reads.
    #[inline]
    pub fn player(self, split: &Split) -> usize {
        self.columns.players[split.rule.column as usize] as usize
    }
}

impl Columns<'_> {
    /// `[row][feature]` to `[row][column]`.
    pub fn encode<'r>(self, rows: ArrayView2<'r, f64>) -> CowArray<'r, f64, Ix2> {
        self.pipeline.encode(rows)
    }

    /// How many rows to encode at once.
    pub fn batch_rows(self) -> usize {
        self.pipeline.batch_rows()
    }
}

impl Model {
    /// The same function, with a value that an imputer fills in taken for that feature's own. `None`
    /// unless that is all that makes it opaque.
    pub fn with_imputed_as_given(&self) -> Option<Self> {
        let stages = &self.pipeline.stages;
        if !stages.iter().any(|stage| matches!(stage, Stage::Imputing(_))) {
            return None;
        }
        let mut direct = self.pipeline.clone();
        direct.stages.retain(|stage| !matches!(stage, Stage::Imputing(_)));
        let count = stages[stages.len() - 1].width();
        let terms = direct.estimator.as_linear().and_then(|_| direct.terms(count));
        let players = direct.players(count);
        let mixing = if players.is_none() { Mixing::new(&self.pipeline, true) } else { None };
        let mixing = OnceCell::from(mixing.map(Rc::new));
        let model = Self { players: players.into(), mixing, terms: terms.into(), ..self.clone() };
        (!matches!(model.structure(), Structure::Opaque)).then_some(model)
    }

    /// Whether it fills a gap in `rows` from the patient's other values.
    pub fn imputes(&self, rows: ArrayView2<f64>) -> bool {
        let mut rows = CowArray::from(rows);
        for stage in &self.pipeline.stages {
            if matches!(stage, Stage::Imputing(imputing) if imputing.finds_gaps(rows.view())) {
                return true;
            }
            rows = stage.apply(rows.view()).into();
        }
        false
    }
}
