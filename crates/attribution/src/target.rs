//! The one number that a map explains.

use bedside_engine::{Graph, NodeId};
use bedside_stats::quadrature::gauss_legendre;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Enough for a softmax whose leader changes once or twice on the way.
const SECANT_POINTS: usize = 96;

/// How a margin becomes a risk.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    /// The margin is explained, and there is no risk.
    #[default]
    None,
    Sigmoid,
    /// The class's log-odds against the others are explained, since its margin alone sets no risk.
    Softmax,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// Among the values of all of the graph's outputs, end to end.
    pub output: usize,
    pub link: Link,
    /// The score is turned round, for a network whose one output is the other class.
    pub is_negated: bool,
    /// An intercept and a slope for the log-odds. They change the risk, and not the score.
    pub recalibration: Option<[f64; 2]>,
}

impl Target {
    pub fn margin(output: usize) -> Self {
        Self { output, ..Self::default() }
    }

    /// The node of the margins that it is among, and its place there.
    pub fn place_in(&self, graph: &Graph) -> Result<(NodeId, usize)> {
        let mut place = self.output;
        for output in graph.outputs() {
            match place.checked_sub(graph.nodes()[output.margin].size()) {
                Some(later) => place = later,
                None => return Ok((output.margin, place)),
            }
        }
        Err(Error::Argument("the network has no such output".into()))
    }

    pub fn risk(&self, score: f64) -> Option<f64> {
        let [intercept, slope] = self.recalibration.unwrap_or([0.0, 1.0]);
        (self.link != Link::None).then(|| 1.0 / (1.0 + libm::exp(-intercept - slope * score)))
    }

    /// The change of risk for each unit of score, between two scores.
    pub(crate) fn risk_slope(&self, from: f64, to: f64) -> Option<f64> {
        let middle = (from + to) / 2.0;
        let reach = ((to - from).abs() / 2.0).max(1e-5);
        Some((self.risk(middle + reach)? - self.risk(middle - reach)?) / (2.0 * reach))
    }

    /// From the margins of one of the graph's outputs, of which the target is at `place`.
    pub fn score(&self, margins: &[f32], place: usize) -> f64 {
        f64::from(self.sign()) * (f64::from(margins[place]) - self.rivals(margins, place))
    }

    /// The score's gradient with respect to those margins.
    pub fn seed(&self, margins: &[f32], place: usize) -> Vec<f32> {
        let rivals = self.rivals(margins, place);
        let slope = |(other, &margin): (usize, &f32)| match self.link {
            _ if other == place => 1.0,
            Link::Softmax => -libm::exp(f64::from(margin) - rivals) as f32,
            _ => 0.0,
        };
        margins.iter().enumerate().map(|margin| self.sign() * slope(margin)).collect()
    }

    /// The mean of that gradient between two sets of margins, which carries the score's whole change.
    pub(crate) fn mean_seed(&self, from: &[f32], to: &[f32], place: usize) -> Vec<f32> {
        if self.link != Link::Softmax {
            return self.seed(to, place);
        }
        let mut mean = vec![0.0; to.len()];
        for (position, weight) in gauss_legendre(SECANT_POINTS) {
            let margins = crate::values::zip(from, to, |a, b| a + position as f32 * (b - a));
            for (mean, slope) in mean.iter_mut().zip(self.seed(&margins, place)) {
                *mean += weight as f32 * slope;
            }
        }
        mean
    }

    fn sign(&self) -> f32 {
        if self.is_negated { -1.0 } else { 1.0 }
    }

    /// The log of the other classes' summed exponentials.
    fn rivals(&self, margins: &[f32], place: usize) -> f64 {
        if self.link != Link::Softmax {
            return 0.0;
        }
        let others = margins.iter().enumerate().filter(|&(other, _)| other != place);
        let others = others.map(|(_, &margin)| f64::from(margin));
        let most = others.clone().fold(f64::NEG_INFINITY, f64::max);
        most + libm::log(others.map(|margin| libm::exp(margin - most)).sum())
    }
}
