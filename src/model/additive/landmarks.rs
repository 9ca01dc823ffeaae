//! What a model's terms show of one feature's raw values.

use super::Additive;
use super::means::{split_linear, undone};
use crate::model::encoder::{Step, Trace};
use crate::model::expression::Expression;
use crate::model::function::Function;
use crate::schema::{Feature, Kind};

#[derive(Default)]
pub struct Landmarks<'a> {
    /// Its mean in training, or else its geometric mean.
    pub mean: Option<f64>,
    /// Of splines and bins, in ascending order.
    pub knots: Vec<f64>,
    /// Steps, each list with what it gives for the file's reference patient.
    references: Vec<(&'a [Step], f64)>,
}

impl<'a> Additive<'a> {
    /// `terms` are those that read `feature`.
    pub fn landmarks(self, feature: usize, terms: &[usize]) -> Landmarks<'a> {
        let mut found = Landmarks::default();
        let mut parts: Vec<_> =
            terms.iter().filter_map(|&term| self.terms[term].expression.as_ref()).collect();
        while let Some(part) = parts.pop() {
            match part {
                Expression::Steps(inner, steps) if **inner == Expression::Input(feature) => {
                    found.add(steps)
                }
                _ => parts.extend(part.parts()),
            }
        }
        found.knots.retain(|knot| knot.is_finite());
        found.knots.sort_by(f64::total_cmp);
        found.knots.dedup();
        found
    }
}

impl<'a> Landmarks<'a> {
    fn add(&mut self, steps: &'a [Step]) {
        for (place, step) in steps.iter().enumerate() {
            let before = &steps[..place];
            match step {
                Step::Reveals(Trace::Mean(mean)) => {
                    let has_logarithm = before.contains(&Step::Function(Function::Log));
                    let own = raw(before, *mean);
                    self.mean = if has_logarithm { self.mean.or(own) } else { own.or(self.mean) };
                }
                Step::Reveals(Trace::Reference(value)) => self.references.push((before, *value)),
                Step::Piecewise(pieces) => {
                    self.knots.extend(pieces.knots().iter().filter_map(|&knot| raw(before, knot)))
                }
                _ => {}
            }
        }
    }

    /// The values to compare, if it has only a few. A number whose one cut parts the usual codes
    /// of two groups has those, since no patient lies between them.
    pub fn levels(&self, feature: &Feature) -> Option<Vec<f64>> {
        feature.levels().or_else(|| match (&feature.kind, &self.knots[..]) {
            (Kind::Flag, _) | (_, [0.5]) => Some(vec![0.0, 1.0]),
            (_, [1.5]) => Some(vec![1.0, 2.0]),
            _ => None,
        })
    }

    /// Its value for the file's reference patient. `levels` are a category's.
    pub fn reference(&self, levels: Option<&[f64]>) -> Option<f64> {
        let &(steps, value) = self.references.first()?;
        let fits = |level: &f64| {
            let through =
                |steps: &[Step]| steps.iter().fold(*level, |value, step| step.apply(value));
            self.references.iter().all(|&(steps, value)| through(steps) == value)
        };
        levels.map_or_else(|| raw(steps, value), |levels| levels.iter().copied().find(fits))
    }
}

/// The recorded value that `steps` turn into `value`.
fn raw(mut steps: &[Step], mut value: f64) -> Option<f64> {
    loop {
        let (first, linear) = split_linear(steps);
        value = undone(linear, value);
        let Some((last, earlier)) = first.split_last() else { break };
        value = match last {
            Step::Function(Function::Log) => value.exp(),
            Step::Function(Function::Transform(transform)) => transform.undo(value),
            Step::Replace { from, .. } if from.is_nan() => value,
            _ => return None,
        };
        steps = earlier;
    }
    value.is_finite().then_some(value)
}
