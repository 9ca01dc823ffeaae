//! A dense network whose layers may branch and join again.

use std::ops::Range;

use bedside_engine::{Binary, Builder, Unary, Value};
use ndarray::{Array1, Array2, ArrayView2, Axis, Zip, s};
use serde::{Deserialize, Serialize};

use super::network::{Updating, held_rows};
use super::{Activation, Estimator, Layer};
use crate::model::expression::Operator;
use crate::model::lowering::by_units;
use crate::model::pipeline::in_parts;
use crate::model::walk::{Ends, Hybrids};
use crate::{Error, Result, limits};

/// Each node reads earlier ones, by their places. The last is the output.
#[derive(Default, Serialize, Deserialize)]
pub struct Graph {
    nodes: Vec<Node>,
    widths: Vec<usize>,
    /// Their sum.
    units: usize,
}

#[derive(Serialize, Deserialize)]
pub enum Node {
    /// Some of the estimator's columns.
    Columns(Range<usize>),
    Dense(usize, Layer),
    Activated(usize, Activation),
    /// Each unit times its factor, plus its term.
    Scaled {
        of: usize,
        factors: Array1<f64>,
        terms: Array1<f64>,
    },
    /// Each unit has its own slope below zero.
    Leaky {
        of: usize,
        slopes: Array1<f64>,
    },
    SideBySide(Vec<usize>),
    /// Unit by unit.
    Combined(Operator, [usize; 2]),
}

impl Graph {
    /// The new node's place.
    pub fn add(&mut self, node: Node) -> Result<usize> {
        let of = |node: &usize| self.widths[*node];
        let (width, fits) = match &node {
            Node::Columns(columns) => (columns.len(), true),
            Node::Dense(input, layer) => (layer.biases.len(), layer.weights.nrows() == of(input)),
            Node::Activated(input, _) => (of(input), true),
            Node::Scaled { of: input, factors, terms } => {
                (of(input), [factors.len(), terms.len()] == [of(input); 2])
            }
            Node::Leaky { of: input, slopes } => (of(input), slopes.len() == of(input)),
            Node::SideBySide(parts) => (parts.iter().map(of).fold(0, usize::saturating_add), true),
            Node::Combined(_, [left, right]) => (of(left), of(left) == of(right)),
        };
        if !fits || width == 0 {
            return Err(Error::damaged("a layer does not have the shape of its input"));
        }
        self.units = limits::UNITS.check(self.units.saturating_add(width))?;
        self.widths.push(width);
        self.nodes.push(node);
        Ok(self.nodes.len() - 1)
    }

    /// Makes the node at `place` the output.
    pub fn end_with(&mut self, place: usize) -> Result<()> {
        if place != self.output() {
            self.add(Node::Activated(place, Activation::Identity))?;
        }
        Ok(())
    }

    /// The output's place.
    pub fn output(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Takes off the output's activation, if it has one that is `wanted`.
    pub fn take_activation(&mut self, wanted: &[Activation]) -> Option<Activation> {
        let Some(Node::Activated(_, activation)) = self.nodes.last_mut() else { return None };
        wanted.contains(activation).then(|| std::mem::replace(activation, Activation::Identity))
    }

    /// A graph that only adds and scales becomes a linear model, whose explanation is exact.
    pub fn into_estimator(self) -> Result<Estimator> {
        let is_linear = |node: &Node| match node {
            Node::Columns(_) | Node::Scaled { .. } | Node::SideBySide(_) => true,
            Node::Dense(_, Layer { activation, .. }) | Node::Activated(_, activation) => {
                *activation == Activation::Identity
            }
            Node::Combined(operator, _) => matches!(operator, Operator::Add | Operator::Subtract),
            Node::Leaky { .. } => false,
        };
        let columns = self.columns();
        if !self.nodes.iter().all(is_linear)
            || limits::CELLS.check_product(&[columns, self.units, 4]).is_err()
        {
            return Ok(Estimator::Graph(self));
        }
        let biases = self.margins(Array2::zeros((1, columns)).view());
        let weights = self.margins(Array2::eye(columns).view()) - &biases;
        Ok(Estimator::Network(vec![Layer::new(columns, weights, biases.into_iter().collect())?]))
    }

    pub fn columns(&self) -> usize {
        let end = |node: &Node| if let Node::Columns(columns) = node { columns.end } else { 0 };
        self.nodes.iter().map(end).max().unwrap_or_default()
    }

    pub fn outputs(&self) -> usize {
        self.widths.last().copied().unwrap_or_default()
    }

    pub fn units(&self) -> usize {
        self.units
    }

    pub fn first_activation(&self) -> Activation {
        let activation = |node: &Node| match *node {
            Node::Activated(_, activation) if activation != Activation::Identity => {
                Some(activation)
            }
            _ => None,
        };
        self.nodes.iter().find_map(activation).unwrap_or(Activation::Relu)
    }

    /// `[row][column]` to `[row][output]`.
    pub fn margins(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        in_parts(rows, self.held_rows(), self.outputs(), &|rows| {
            let mut values = Vec::with_capacity(self.nodes.len());
            for node in &self.nodes {
                values.push(node.values(rows, &values));
            }
            values.pop().expect("a graph has an output")
        })
    }

    /// The same in the engine, for one row.
    pub fn lower(&self, builder: &mut Builder, columns: Value) -> bedside_engine::Result<Value> {
        let mut values = Vec::new();
        for node in &self.nodes {
            values.push(node.lower(builder, columns, &values)?);
        }
        Ok(values[self.output()])
    }

    fn held_rows(&self) -> usize {
        held_rows(self.units / 2)
    }

    /// `[step][output]`. Until features meet, only the ends are worked out. The layers in which they
    /// first meet are updated.
    pub fn along(&self, hybrids: Hybrids) -> Array2<f64> {
        let apart = self.apart(hybrids.ends);
        let updating: Vec<Option<Updating>> = (self.nodes.iter())
            .map(|node| match node {
                Node::Dense(input, layer) => layer.updating(apart[*input].as_ref()?),
                _ => None,
            })
            .collect();
        let mut is_needed = vec![false; self.nodes.len()];
        is_needed[self.output()] = true;
        for (place, node) in self.nodes.iter().enumerate() {
            if apart[place].is_none() && updating[place].is_none() {
                node.inputs().iter().for_each(|&input| is_needed[input] = true);
            }
        }
        hybrids.in_parts(self.held_rows(), &mut |part| {
            let mut values = Vec::with_capacity(self.nodes.len());
            for (place, node) in self.nodes.iter().enumerate() {
                let at = |node: usize| apart[node].as_ref().map(|ends| Hybrids { ends, ..part });
                values.push(match (at(place), &updating[place]) {
                    _ if !is_needed[place] => Array2::zeros((0, 0)),
                    (Some(hybrids), _) => hybrids.rows(),
                    (_, Some(layer)) => layer.along(at(node.inputs()[0]).expect("it is apart")),
                    // Only columns read the rows, and they are apart.
                    _ => node.values(hybrids.ends.values(), &values),
                });
            }
            values.pop().expect("a graph has an output")
        })
    }

    /// The ends at each node whose units each come from one feature.
    fn apart(&self, ends: &Ends) -> Vec<Option<Ends>> {
        let mut apart: Vec<Option<Ends>> = Vec::new();
        let mut values = Vec::new();
        for node in &self.nodes {
            let inputs: Option<Vec<_>> =
                node.inputs().iter().map(|&input| Some(apart[input].as_ref()?.owners())).collect();
            let owners = match node {
                Node::Columns(columns) => Some(ends.owners()[columns.clone()].to_vec()),
                Node::Dense(..) | Node::Combined(..) => None,
                Node::Activated(_, activation) if !activation.is_per_unit() => None,
                _ => inputs.map(|owners| owners.concat()),
            };
            let own = owners.as_ref().map(|_| node.values(ends.values(), &values));
            values.push(own.clone().unwrap_or_default());
            apart.push(own.zip(owners).map(|(values, owners)| ends.with(values, owners)));
        }
        apart
    }
}

impl Node {
    fn inputs(&self) -> &[usize] {
        match self {
            Self::Columns(_) => &[],
            Self::Dense(of, _)
            | Self::Activated(of, _)
            | Self::Scaled { of, .. }
            | Self::Leaky { of, .. } => std::slice::from_ref(of),
            Self::SideBySide(parts) => parts,
            Self::Combined(_, sides) => sides,
        }
    }

    fn lower(
        &self,
        builder: &mut Builder,
        columns: Value,
        values: &[Value],
    ) -> bedside_engine::Result<Value> {
        let inputs: Vec<_> = self.inputs().iter().map(|&input| values[input]).collect();
        match self {
            Self::Columns(own) => builder.slice(columns, 1, own.start, own.len(), 1),
            Self::Dense(_, layer) => layer.lower(builder, inputs[0]),
            Self::Activated(_, activation) => activation.lower(builder, inputs[0]),
            Self::Scaled { factors, terms, .. } => {
                let scaled = by_units(builder, Binary::Mul, inputs[0], factors.view())?;
                by_units(builder, Binary::Add, scaled, terms.view())
            }
            Self::Leaky { slopes, .. } => {
                let above = builder.unary(Unary::Relu, inputs[0])?;
                let below =
                    builder.unary(Unary::Clip { min: f32::NEG_INFINITY, max: 0.0 }, inputs[0])?;
                let below = by_units(builder, Binary::Mul, below, slopes.view())?;
                builder.binary(Binary::Add, above, below)
            }
            Self::SideBySide(_) => builder.concat(&inputs, 1),
            Self::Combined(operator, _) => {
                let operator = match operator {
                    Operator::Add => Binary::Add,
                    Operator::Subtract => Binary::Sub,
                    Operator::Multiply => Binary::Mul,
                    Operator::Maximum => Binary::Max,
                    Operator::Minimum => Binary::Min,
                    _ => return Err(bedside_engine::Error::Unsupported("such a merging layer")),
                };
                builder.binary(operator, inputs[0], inputs[1])
            }
        }
    }

    /// `[row][unit]`, from the estimator's `rows` and the `values` of the nodes before it.
    fn values(&self, rows: ArrayView2<f64>, values: &[Array2<f64>]) -> Array2<f64> {
        match self {
            Self::Columns(columns) => rows.slice(s![.., columns.clone()]).to_owned(),
            Self::Dense(input, layer) => layer.apply(values[*input].view()),
            Self::Activated(input, activation) => activation.apply(values[*input].clone()),
            Self::Scaled { of, factors, terms } => &values[*of] * factors + terms,
            Self::Leaky { of, slopes } => Zip::from(&values[*of])
                .and_broadcast(slopes)
                .map_collect(|&sum, slope| if sum < 0.0 { slope * sum } else { sum }),
            Self::SideBySide(parts) => {
                let parts: Vec<_> = parts.iter().map(|&part| values[part].view()).collect();
                ndarray::concatenate(Axis(1), &parts).expect("each part has every row")
            }
            Self::Combined(operator, [left, right]) => Zip::from(&values[*left])
                .and(&values[*right])
                .map_collect(|&left, &right| operator.of(left, right)),
        }
    }
}
