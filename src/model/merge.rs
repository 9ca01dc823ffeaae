//! Several models as one. Sums of trees become one sum of trees, and linear models one linear model,
//! so that their explanations stay exact.

use std::collections::HashMap;

use ndarray::{Array2, s};

use super::encoder::{Column, Encoder, Step};
use super::estimator::{Estimator, Layer};
use super::trees::Ensemble;
use super::{Link, Pipeline, Stage};
use crate::{Result, limits};

/// A model whose weighted predictions add to the outputs from `first` on.
struct Member<'a> {
    pipeline: &'a Pipeline,
    weight: f64,
    first: usize,
}

impl Pipeline {
    /// The weighted sum of the predictions of `members`, which have the same outputs. There is at least one.
    pub fn summed(members: Vec<(f64, Self)>) -> Result<Self> {
        let intercepts = vec![0.0; members[0].1.estimator.outputs()];
        let placed =
            members.iter().map(|(weight, pipeline)| Member { pipeline, weight: *weight, first: 0 });
        let merged = merged(&placed.collect::<Vec<_>>(), intercepts)?;
        Ok(merged.unwrap_or_else(|| Self::new(Estimator::Mean(members), Link::Identity)))
    }

    /// The predictions of `members`, side by side. There is at least one.
    pub fn side_by_side(members: Vec<Self>) -> Result<Self> {
        let mut placed = Vec::new();
        let mut outputs = 0;
        for pipeline in &members {
            placed.push(Member { pipeline, weight: 1.0, first: outputs });
            outputs = limits::OUTPUTS.check(outputs + pipeline.estimator.outputs())?;
        }
        let merged = merged(&placed, vec![0.0; outputs])?;
        Ok(merged.unwrap_or_else(|| Self::concatenated(members)))
    }

    /// The same, with each member kept whole.
    pub fn concatenated(members: Vec<Self>) -> Self {
        let members = members.into_iter().map(|member| (1.0, member)).collect();
        Self::new(Estimator::Concatenated(members), Link::Identity)
    }

    /// `slope * prediction + intercept`, if it is a sum of trees or linear.
    pub fn rescaled(&self, slope: f64, intercept: f64) -> Result<Option<Self>> {
        let member = Member { pipeline: self, weight: slope, first: 0 };
        merged(&[member], vec![intercept; self.estimator.outputs()])
    }
}

/// The members' columns, each only once.
#[derive(Default)]
struct Columns<'a> {
    all: Vec<Column>,
    /// For each input, the steps that make columns of it, with those columns' places.
    known: HashMap<usize, Vec<(&'a [Step], u32)>>,
}

impl<'a> Columns<'a> {
    /// Members seldom treat one input in more ways, and looking further would take quadratic time.
    const MOST_COMPARED: usize = 256;

    fn place(&mut self, column: &'a Column) -> u32 {
        let next = self.all.len() as u32;
        if let Column::From { input, steps } = column {
            let known = self.known.entry(*input).or_default();
            let mut compared = known.iter().take(Self::MOST_COMPARED);
            if let Some(&(_, place)) = compared.find(|(own, _)| are_same(own, steps)) {
                return place;
            }
            known.push((steps, next));
        }
        self.all.push(column.clone());
        next
    }
}

fn are_same(left: &[Step], right: &[Step]) -> bool {
    left.len() == right.len() && Step::in_common(left, right) == left.len()
}

fn merged(members: &[Member], mut intercepts: Vec<f64>) -> Result<Option<Pipeline>> {
    let mut columns = Columns::default();
    let mut ensembles = Vec::new();
    let mut layers = Vec::new();
    for member in members {
        let Pipeline { stages, estimator, head, .. } = member.pipeline;
        let ([Stage::PerColumn(encoder)], Link::Identity) = (&stages[..], head.link()) else {
            return Ok(None);
        };
        let places: Vec<_> = encoder.columns.iter().map(|column| columns.place(column)).collect();
        let own = match (&**estimator, estimator.as_linear()) {
            (Estimator::Trees(ensemble), _) if layers.is_empty() => {
                ensembles.push((member, ensemble, places));
                ensemble.intercepts().to_vec()
            }
            (_, Some(layer)) if ensembles.is_empty() => {
                layers.push((member, layer, places));
                layer.biases.to_vec()
            }
            _ => return Ok(None),
        };
        for (sum, own) in intercepts[member.first..].iter_mut().zip(own) {
            *sum += member.weight * own;
        }
    }
    let width = columns.all.len();
    let estimator = if layers.is_empty() {
        let trees = ensembles.iter().flat_map(|(member, ensemble, places)| {
            ensemble.trees().iter().map(move |tree| tree.moved(places, member.first, member.weight))
        });
        Estimator::Trees(Ensemble::new(trees, intercepts, width)?)
    } else {
        limits::CELLS.check_product(&[width, intercepts.len()])?;
        let mut weights = Array2::zeros((width, intercepts.len()));
        for (member, layer, places) in layers {
            let outputs = member.first..member.first + layer.biases.len();
            for (place, own) in places.into_iter().zip(layer.weights.outer_iter()) {
                weights
                    .slice_mut(s![place as usize, outputs.clone()])
                    .scaled_add(member.weight, &own);
            }
        }
        Estimator::Network(vec![Layer::new(width, weights, intercepts)?])
    };
    Ok(Some(Pipeline::new(estimator, Link::Identity).after(Encoder { columns: columns.all })))
}
