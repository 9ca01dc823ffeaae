//! What one layer of a network holds for a case, and how the score depends on it.

use bedside_attribution::{Error, Result, Target};
use bedside_engine::{Gradient, Graph, NodeId};
use bedside_job::Progress;

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub graph: &'a Graph,
    pub layer: NodeId,
    pub target: Target,
}

pub struct Reading {
    pub values: Vec<f32>,
    /// The score's gradient with respect to the values.
    pub slopes: Vec<f32>,
    pub score: f64,
}

impl Reading {
    /// How far the case lies in a direction.
    pub fn along(&self, direction: &[f64]) -> f64 {
        crate::dot(&self.values, direction)
    }
}

impl Probe<'_> {
    pub async fn read(&self, inputs: &[Vec<f32>], progress: &Progress) -> Result<Reading> {
        let (margins, place) = self.target.place_in(self.graph)?;
        let to = [self.layer];
        let tape = self.graph.forward_for_gradient(inputs, &to, progress).await.map_err(unfit)?;
        let seed = self.target.seed(tape.value(margins), place);
        let still = progress.rest(1, 1);
        let mut slopes =
            self.graph.backward(&tape, margins, &seed, &to, &mut Gradient, &still).await;
        Ok(Reading {
            values: finite(tape.value(self.layer).to_vec())?,
            slopes: finite(slopes.remove(0))?,
            score: self.target.score(tape.value(margins), place),
        })
    }

    pub async fn values(&self, inputs: &[Vec<f32>], progress: &Progress) -> Result<Vec<f32>> {
        finite(self.graph.values(inputs, &[self.layer], progress).await.map_err(unfit)?.remove(0))
    }

    pub(crate) async fn score(&self, inputs: &[Vec<f32>], progress: &Progress) -> Result<f64> {
        let (layer, place) = self.target.place_in(self.graph)?;
        Ok(self.target.score(&Self { layer, ..*self }.values(inputs, progress).await?, place))
    }

    /// The risk, or else the score itself.
    pub(crate) fn prediction(&self, score: f64) -> f64 {
        self.target.risk(score).unwrap_or(score)
    }
}

fn finite(values: Vec<f32>) -> Result<Vec<f32>> {
    if values.iter().all(|value| value.is_finite()) { Ok(values) } else { Err(Error::NotFinite) }
}

fn unfit(error: bedside_engine::Error) -> Error {
    Error::Argument(error.to_string())
}
