//! What each layer does to its input, as nodes of a graph.

use ndarray::{Array1, Array2};
use serde_json::Value as Json;

use super::activations;
use super::network::Follower;
use super::options::{Described, LEAST_SPREAD, reshaped};
use super::weights::{Weights, wrong_weights};
use crate::format::hdf5::Array;
use crate::model::encoder::Step;
use crate::model::estimator::{Activation, Graph, Layer, Node};
use crate::model::expression::Operator;
use crate::model::read::inputs::{Flow, Inputs};
use crate::{Result, limits};

/// One patient's values, in row-major order.
pub struct Tensor {
    pub units: Units,
    pub shape: Vec<usize>,
}

pub enum Units {
    /// Features that have at most been standardised, which shows the scale that they are on.
    Columns(Vec<Flow>),
    Node(usize),
}

pub struct Builder<'a> {
    pub inputs: &'a mut Inputs,
    pub graph: Graph,
    /// The graph's.
    pub columns: Vec<Flow>,
}

impl Tensor {
    fn width(&self) -> usize {
        self.shape.iter().product()
    }

    /// Refuses a layer that works on anything but all of a patient's values at once.
    fn check_row(&self, layer: Described) -> Result<()> {
        let is_last = |&axis: &f64| axis == -1.0 || axis == self.shape.len() as f64;
        if self.shape.last().is_some_and(|&last| last != self.width()) {
            return Err(layer.refused("an input of several dimensions"));
        }
        if layer.numbers("axis")?.iter().all(is_last) {
            Ok(())
        } else {
            Err(layer.refused("that axis"))
        }
    }
}

/// A layer's arrays, taken in turn.
struct Arrays {
    rest: std::vec::IntoIter<Array>,
    /// That of the layer's input.
    width: usize,
}

impl Arrays {
    /// A number for each unit.
    fn next(&mut self) -> Result<Array1<f64>> {
        spread(self.rest.next().ok_or_else(wrong_weights)?.numbers, self.width)
    }

    fn next_if(&mut self, is_there: bool, otherwise: f64) -> Result<Array1<f64>> {
        if is_there { self.next() } else { Ok(Array1::from_elem(self.width, otherwise)) }
    }
}

/// One number serves every unit.
fn spread(numbers: Vec<f64>, width: usize) -> Result<Array1<f64>> {
    match numbers[..] {
        [shared] => Ok(Array1::from_elem(width, shared)),
        _ if numbers.len() == width => Ok(numbers.into()),
        _ => Err(wrong_weights()),
    }
}

impl Follower for Builder<'_> {
    type Tensor = Tensor;

    fn spend(&mut self) -> Result<()> {
        self.inputs.spend(1)
    }

    fn follow(
        &mut self,
        layer: Described,
        weights: &Weights,
        _: &Json,
        given: Vec<Tensor>,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![self.layer(layer, weights.arrays()?, given)?])
    }

    fn copy(&mut self, tensor: &Tensor) -> Result<Tensor> {
        self.inputs.spend(1 + tensor.shape.len())?;
        let units = match &tensor.units {
            Units::Columns(flows) => Units::Columns(self.inputs.copy(flows)?),
            Units::Node(node) => Units::Node(*node),
        };
        Ok(Tensor { units, shape: tensor.shape.clone() })
    }
}

impl Builder<'_> {
    pub fn node(&mut self, units: Units) -> Result<usize> {
        match units {
            Units::Node(node) => Ok(node),
            Units::Columns(flows) => {
                let first = self.columns.len();
                self.columns.extend(flows);
                self.graph.add(Node::Columns(first..self.columns.len()))
            }
        }
    }

    fn then(&mut self, units: Units, node: impl FnOnce(usize) -> Node) -> Result<Units> {
        let input = self.node(units)?;
        self.graph.add(node(input)).map(Units::Node)
    }

    fn activated(&mut self, units: Units, activation: Activation) -> Result<Units> {
        if activation == Activation::Identity {
            return Ok(units);
        }
        self.then(units, |input| Node::Activated(input, activation))
    }

    fn scaled(&mut self, units: Units, factors: Array1<f64>, terms: Array1<f64>) -> Result<Units> {
        self.then(units, |of| Node::Scaled { of, factors, terms })
    }

    fn standardised(
        &mut self,
        units: Units,
        means: Array1<f64>,
        spreads: Array1<f64>,
    ) -> Result<Units> {
        let Units::Columns(mut flows) = units else {
            return self.scaled(units, 1.0 / &spreads, -means / spreads);
        };
        for ((flow, mean), spread) in flows.iter_mut().zip(means).zip(spreads) {
            self.inputs.step(flow, Step::Add(-mean))?;
            self.inputs.step(flow, Step::Divide(spread))?;
        }
        Ok(Units::Columns(flows))
    }

    fn layer(
        &mut self,
        layer: Described,
        arrays: Vec<Array>,
        mut given: Vec<Tensor>,
    ) -> Result<Tensor> {
        let operator = match layer.class {
            "Concatenate" => return self.concatenated(layer, given),
            "Add" | "Average" => Operator::Add,
            "Subtract" => Operator::Subtract,
            "Multiply" => Operator::Multiply,
            "Maximum" => Operator::Maximum,
            "Minimum" => Operator::Minimum,
            _ => {
                let only = given.pop().filter(|_| given.is_empty());
                let tensor = only.ok_or_else(|| layer.refused("several inputs"))?;
                let mut arrays = Arrays { rest: arrays.into_iter(), width: tensor.width() };
                let made = self.of_one(layer, &mut arrays, tensor)?;
                return if arrays.rest.next().is_none() { Ok(made) } else { Err(wrong_weights()) };
            }
        };
        self.merged(layer, operator, given)
    }

    fn of_one(&mut self, layer: Described, arrays: &mut Arrays, tensor: Tensor) -> Result<Tensor> {
        let activation = activations::of_layer(layer)?;
        let is_by_row = layer.class.ends_with("Normalization")
            || matches!(layer.class, "Dense" | "PReLU" | "Rescaling");
        if is_by_row || activation == Some(Activation::Softmax) {
            tensor.check_row(layer)?;
        }
        let width = tensor.width();
        let Tensor { units, mut shape } = tensor;
        let epsilon = layer.number("epsilon")?.unwrap_or(1e-3);
        let units = match layer.class {
            "Dense" => {
                let dense = dense(layer, arrays)?;
                shape.pop();
                shape.push(dense.biases.len());
                let sums = self.then(units, |input| Node::Dense(input, dense))?;
                self.activated(sums, activations::of_option(layer, "activation")?)?
            }
            "PReLU" => {
                let slopes = arrays.next()?;
                self.then(units, |of| Node::Leaky { of, slopes })?
            }
            "BatchNormalization" | "LayerNormalization" => {
                let factors = arrays.next_if(layer.is_set("scale", true), 1.0)?;
                let terms = arrays.next_if(layer.is_set("center", true), 0.0)?;
                let standard = if layer.class == "BatchNormalization" {
                    self.standardised(units, arrays.next()?, (arrays.next()? + epsilon).sqrt())?
                } else {
                    self.activated(units, Activation::Standardised(epsilon))?
                };
                self.scaled(standard, factors, terms)?
            }
            "Normalization" => self.normalised(layer, arrays, units)?,
            "Rescaling" => {
                let [factors, terms] =
                    ["scale", "offset"].map(|name| spread(layer.numbers(name)?, width));
                self.scaled(units, factors?, terms?)?
            }
            "Flatten" if layer.options["data_format"] == "channels_first" && shape.len() > 1 => {
                return Err(layer.refused("channels_first"));
            }
            "Flatten" => {
                shape = vec![width];
                units
            }
            "Reshape" => {
                shape =
                    reshaped(&layer.numbers("target_shape")?, width).ok_or_else(wrong_weights)?;
                units
            }
            // The others that `check` lets through, such as dropout, act only in training.
            _ => self.activated(units, activation.unwrap_or(Activation::Identity))?,
        };
        Ok(Tensor { units, shape })
    }

    /// Its statistics are among its options if they were given, and are weights if it was adapted.
    fn normalised(&mut self, layer: Described, arrays: &mut Arrays, units: Units) -> Result<Units> {
        let (means, variances) = if arrays.rest.len() == 0 {
            let [means, variances] =
                ["mean", "variance"].map(|name| spread(layer.numbers(name)?, arrays.width));
            (means?, variances?)
        } else {
            let statistics = (arrays.next()?, arrays.next()?);
            // The number of rows that it has seen.
            arrays.rest.next();
            statistics
        };
        let spreads = variances.mapv(|variance| variance.sqrt().max(LEAST_SPREAD));
        if layer.is_set("invert", false) {
            self.scaled(units, spreads, means)
        } else {
            self.standardised(units, means, spreads)
        }
    }

    fn concatenated(&mut self, layer: Described, given: Vec<Tensor>) -> Result<Tensor> {
        let mut shape = given.first().map(|first| first.shape.clone()).unwrap_or_default();
        let mut parts = Vec::new();
        for tensor in given {
            tensor.check_row(layer)?;
            parts.push(self.node(tensor.units)?);
        }
        let node = self.graph.add(Node::SideBySide(parts))?;
        shape.pop();
        shape.push(self.graph.outputs());
        Ok(Tensor { units: Units::Node(node), shape })
    }

    fn merged(
        &mut self,
        layer: Described,
        operator: Operator,
        given: Vec<Tensor>,
    ) -> Result<Tensor> {
        // Keras 3 saves `x * 2` as a Multiply of one tensor.
        if given.len() == 1 {
            return Err(layer.refused("a number as an operand"));
        }
        let count = given.len() as f64;
        let mut given = given.into_iter();
        let mut total = given.next().ok_or_else(|| layer.refused("no input"))?;
        for Tensor { units, shape } in given {
            if shape != total.shape {
                return Err(layer.refused("inputs of different shapes"));
            }
            let right = self.node(units)?;
            total.units = self.then(total.units, |left| Node::Combined(operator, [left, right]))?;
        }
        if layer.class == "Average" {
            let zeros = Array1::zeros(total.width());
            total.units = self.scaled(total.units, &zeros + 1.0 / count, zeros)?;
        }
        Ok(total)
    }
}

fn dense(layer: Described, arrays: &mut Arrays) -> Result<Layer> {
    let Array { shape, numbers } = arrays.rest.next().ok_or_else(wrong_weights)?;
    let [rows, units] = shape[..] else { return Err(wrong_weights()) };
    let weights = Array2::from_shape_vec((rows, limits::UNITS.check(units)?), numbers)
        .map_err(|_| wrong_weights())?;
    let biases = match layer.is_set("use_bias", true) {
        true => arrays.rest.next().ok_or_else(wrong_weights)?.numbers,
        false => vec![0.0; units],
    };
    Layer::new(arrays.width, weights, biases)
}
