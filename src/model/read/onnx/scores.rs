//! The operators that make scores from columns, and those that turn scores into predictions.

use std::rc::Rc;

use ndarray::{Array1, Array2, Axis};

use super::columns::{Columns, reshaped};
use super::document::Node;
use super::element::Element;
use super::trees::Forest;
use super::{Graph, Symbol};
use crate::format::Datum;
use crate::model::encoder::Encoder;
use crate::model::estimator::{Activation, Estimator, Layer};
use crate::model::{Link, Pipeline};
use crate::schema::{Output, Quantity};
use crate::{Error, Result, limits};

#[derive(Clone)]
pub struct Scores {
    encoder: Rc<Encoder>,
    body: Body,
    link: Link,
    /// Whether it is one minus the prediction: the first class's probability.
    complement: bool,
    /// Shared by the tensors that hold these same numbers, or their complement.
    origin: Rc<()>,
    /// Whether its tensor also has a column for the first of two classes, which has no output here.
    is_paired: bool,
    /// The labels that the graph gives its columns.
    pub classes: Rc<Vec<String>>,
}

#[derive(Clone)]
enum Body {
    /// Its margins are multiplied by the factor, and then shifted.
    Trees {
        forest: Rc<Forest>,
        factor: f64,
        shifts: Array1<f64>,
    },
    Layers(Vec<Rc<Layer>>),
}

pub fn begins_with(operator: &str) -> bool {
    operator.starts_with("TreeEnsemble")
        || ["LinearClassifier", "LinearRegressor", "MatMul", "Gemm"].contains(&operator)
}

impl Graph<'_> {
    pub(super) fn estimator(
        &mut self,
        node: &Node,
        columns: &Columns,
        rest: &[Symbol],
    ) -> Result<Scores> {
        let is_product = ["MatMul", "Gemm"].contains(&node.operator);
        if columns.shape.len() > 1
            || columns.element == Element::Text
            || (is_product && columns.element == Element::Integer)
        {
            return Err(node.unsupported(" on a tensor of that shape or type"));
        }
        let mut columns = self.copy(columns)?;
        self.truncate(&mut columns)?;
        let mut flows = columns.flows;
        let width = flows.len();
        let body = if node.operator.starts_with("TreeEnsemble") {
            let forest = Forest::new(node, &mut flows, &mut self.inputs)?;
            Body::Trees {
                factor: 1.0,
                shifts: Array1::zeros(forest.outputs()),
                forest: forest.into(),
            }
        } else {
            self.inputs.refuse_missing(&mut flows)?;
            Body::Layers(vec![layer(node, width, rest)?.into()])
        };
        let link = match (node.text("post_transform")?, node.number("post_transform", 0.0)?) {
            ("LOGISTIC", _) | (_, 2.0) => Link::LOGISTIC,
            ("SOFTMAX", _) | (_, 1.0) => Link::SOFTMAX,
            ("" | "NONE", 0.0) => Link::Identity,
            _ => return Err(node.unsupported(" with that post_transform")),
        };
        let mut scores = Scores {
            encoder: self.inputs.encoder(flows)?.into(),
            body,
            link,
            complement: false,
            origin: Rc::default(),
            is_paired: false,
            classes: classes(node)?.into(),
        };
        let is_lone = scores.outputs() == 1;
        scores.is_paired = is_lone && scores.classes.len() == 2;
        if is_lone && link != Link::Identity && !(scores.is_paired && link == Link::LOGISTIC) {
            // onnxruntime and the specification disagree here.
            return Err(node.unsupported(" with a post_transform of a lone score"));
        }
        Ok(scores)
    }
}

fn classes(node: &Node) -> Result<Vec<String>> {
    let labels = node.data(&["classlabels_strings", "classlabels_int64s", "classlabels_ints"])?;
    Ok(labels.iter().map(Datum::label).collect())
}

fn layer(node: &Node, width: usize, constants: &[Symbol]) -> Result<Layer> {
    let matrix = |shape, numbers| {
        Array2::from_shape_vec(shape, numbers)
            .map_err(|_| node.unsupported(" with weights of that shape"))
    };
    let (weights, mut biases) = match (node.operator, constants) {
        ("LinearClassifier" | "LinearRegressor", _) => {
            let coefficients = node.numbers("coefficients")?;
            (
                matrix((coefficients.len() / width.max(1), width), coefficients)?.reversed_axes(),
                node.numbers("intercepts")?,
            )
        }
        (_, [Symbol::Constant(weights), rest @ ..])
            if node.number("transA", 0.0)? == 0.0 && weights.shape.len() <= 2 =>
        {
            let rows = weights.shape.first().map_or(1, |&rows| rows.max(1));
            let weights = matrix((rows, weights.numbers.len() / rows), weights.numbers.clone())?
                * node.number("alpha", 1.0)?;
            let biases = match rest {
                [] => Vec::new(),
                [Symbol::Constant(biases)] if biases.row(2).is_some() => {
                    let beta = node.number("beta", 1.0)?;
                    biases.numbers.iter().map(|bias| bias * beta).collect()
                }
                _ => return Err(node.unsupported(" with that bias")),
            };
            (
                if node.number("transB", 0.0)? == 0.0 { weights } else { weights.reversed_axes() },
                biases,
            )
        }
        _ => return Err(node.unsupported(" without constant weights")),
    };
    if biases.len() <= 1 {
        biases = vec![biases.first().copied().unwrap_or(0.0); weights.ncols()];
    }
    Layer::new(width, weights, biases)
}

pub fn follow(node: &Node, given: &[Symbol]) -> Result<Scores> {
    use Symbol::{Constant, Scores as Of};
    let refused = || node.unsupported(" on a model's scores");
    let is_last_axis = [1.0, -1.0].contains(&node.number("axis", -1.0)?);
    let (scores, constant) = match (node.operator, given) {
        ("Sub", [Constant(one), Of(s)])
            if one.numbers == [1.0] && s.outputs() == 1 && !s.is_paired =>
        {
            return Ok(Scores { complement: !s.complement, ..s.clone() });
        }
        // Both classes' probabilities. Only the second is an output.
        ("Concat", [Of(first), Of(second)])
            if first.complement
                && !second.complement
                && is_last_axis
                && Rc::ptr_eq(&first.origin, &second.origin) =>
        {
            return Ok(Scores { is_paired: true, ..second.clone() });
        }
        (_, [Of(scores), Constant(constant), ..])
        | ("Add" | "Mul", [Constant(constant), Of(scores)]) => (scores, Some(&**constant)),
        (_, [Of(scores)]) => (scores, None),
        _ => return Err(refused()),
    };
    let mut scores = scores.clone();
    let width = scores.outputs() + usize::from(scores.is_paired);
    match (node.operator, constant) {
        ("ZipMap", _) => return Ok(Scores { classes: classes(node)?.into(), ..scores }),
        ("Flatten", _) if node.number("axis", 1.0)? == 1.0 => return Ok(scores),
        ("Cast", _) if matches!(node.cast_type()?, Element::Float | Element::Double) => {
            return Ok(scores);
        }
        ("Reshape", Some(shape)) if reshaped(shape, width).is_some_and(|axes| axes.len() <= 1) => {
            return Ok(scores);
        }
        _ => scores.origin = Rc::default(),
    }
    let is_linear = scores.link == Link::Identity && !scores.complement;
    match (node.operator, constant.and_then(|constant| constant.row(2))) {
        ("Normalizer", _)
            if node.text("norm")? == "L1"
                && scores.link == Link::LOGISTIC
                && scores.outputs() > 1 =>
        {
            scores.link = Link::SharedLogistic
        }
        ("Normalizer", _) if node.text("norm")? == "L1" && scores.link.is_shared() => {}
        ("Sigmoid", _) if is_linear => scores.link = Link::LOGISTIC,
        ("Exp", _) if is_linear => scores.link = Link::Exp,
        ("Softmax", _) if is_linear && is_last_axis && scores.outputs() > 1 => {
            scores.link = Link::SOFTMAX
        }
        ("Relu", _) if is_linear => scores.activate(Activation::Relu).ok_or_else(refused)?,
        ("Tanh", _) if is_linear => scores.activate(Activation::Tanh).ok_or_else(refused)?,
        ("Add", Some(terms)) if is_linear => scores.rescale(1.0, terms).ok_or_else(refused)?,
        ("Mul", Some(&[factor])) if is_linear => {
            scores.rescale(factor, &[0.0]).ok_or_else(refused)?
        }
        ("Mul", Some(&[factor]))
            if scores.link == Link::Exp && !scores.complement && factor > 0.0 =>
        {
            scores.rescale(1.0, &[factor.ln()]).ok_or_else(refused)?
        }
        ("Div", Some(&[divisor])) if is_linear => {
            scores.rescale(1.0 / divisor, &[0.0]).ok_or_else(refused)?
        }
        ("MatMul" | "Gemm", _)
            if !scores.complement
                && !scores.is_paired
                && (is_linear || scores.link == Link::LOGISTIC) =>
        {
            // A sigmoid that another layer follows was a hidden layer's.
            if !is_linear {
                scores.activate(Activation::Logistic).ok_or_else(refused)?;
            }
            let next = layer(node, scores.outputs(), &given[1..])?;
            let Body::Layers(layers) = &mut scores.body else { return Err(refused()) };
            limits::NESTING.check(layers.len())?;
            layers.push(next.into());
            scores.link = Link::Identity;
            scores.classes = Rc::default();
        }
        _ => return Err(refused()),
    }
    Ok(scores)
}

impl Scores {
    fn outputs(&self) -> usize {
        match &self.body {
            Body::Trees { forest, .. } => forest.outputs(),
            Body::Layers(layers) => layers[layers.len() - 1].biases.len(),
        }
    }

    /// The last layer, while it has no activation.
    fn open_layer(&mut self) -> Option<&mut Layer> {
        let Body::Layers(layers) = &mut self.body else { return None };
        layers.last_mut().filter(|layer| layer.activation == Activation::Identity).map(Rc::make_mut)
    }

    fn activate(&mut self, activation: Activation) -> Option<()> {
        self.open_layer().map(|layer| layer.activation = activation)
    }

    fn rescale(&mut self, by: f64, terms: &[f64]) -> Option<()> {
        let terms = Array1::from(terms.to_vec()).broadcast(self.outputs())?.to_owned();
        if let Body::Trees { factor, shifts, .. } = &mut self.body {
            (*factor, *shifts) = (*factor * by, &*shifts * by + terms);
            return Some(());
        }
        self.open_layer().map(|layer| {
            (layer.weights, layer.biases) = (&layer.weights * by, &layer.biases * by + terms)
        })
    }

    pub fn finish(self) -> Result<(Pipeline, Vec<Output>)> {
        let classes = &Rc::clone(&self.classes)[..];
        if self.complement {
            return Err(Error::Unsupported(
                "This ONNX graph gives only its first class's probability. Export it with both."
                    .to_owned(),
            ));
        }
        // With two classes there is one output. Each of its margins is this mix of the graph's.
        let (count, mut link) = (limits::OUTPUTS.check(self.outputs())?, self.link);
        let mix = match (count, classes.len(), link) {
            (2, 2, Link::Softmax { .. }) => ndarray::array![[-1.0], [1.0]],
            (2, 2, Link::SharedLogistic) if !self.is_mirrored() => Array2::eye(2),
            (2, 2, _) => ndarray::array![[0.0], [1.0]],
            _ => Array2::eye(count),
        };
        if mix.ncols() == 1 && link.is_shared() {
            link = Link::LOGISTIC;
        }
        let (estimator, is_deep, is_share) = match self.body {
            Body::Trees { forest, factor, shifts } => (
                forest.estimator(&(&mix * factor), shifts.dot(&mix))?,
                false,
                forest.holds_shares(),
            ),
            Body::Layers(layers) => {
                let mut layers: Vec<_> = layers.into_iter().map(Rc::unwrap_or_clone).collect();
                let last = layers.last_mut().expect("there is a first layer");
                if last.activation != Activation::Identity && mix.ncols() != count {
                    return Err(Error::Unsupported(
                        "This ONNX network ends in an unusual way. Open the model's original file."
                            .to_owned(),
                    ));
                }
                (last.weights, last.biases) = (last.weights.dot(&mix), last.biases.dot(&mix));
                let is_deep = layers.len() > 1;
                (Estimator::Network(layers), is_deep, false)
            }
        };
        let quantity = match link {
            Link::Identity | Link::Exp if classes.is_empty() => Quantity::Value,
            Link::Identity if !is_share => Quantity::Score,
            _ => Quantity::Probability,
        };
        let outputs =
            Output::classes(classes, mix.ncols(), quantity).unwrap_or_else(|| match mix.ncols() {
                1 => vec![Output::only(quantity)],
                several => Output::numbered(
                    several,
                    if link.is_shared() { "class" } else { "target" },
                    quantity,
                ),
            });
        let pipeline = Pipeline::new(estimator, link).after(Rc::unwrap_or_clone(self.encoder));
        Ok((if is_deep { pipeline.without_margin() } else { pipeline }, outputs))
    }

    /// Whether two outputs are each other's negatives, so that their sigmoids already add up to 1.
    fn is_mirrored(&self) -> bool {
        let Body::Layers(layers) = &self.body else { return false };
        let last = &layers[layers.len() - 1];
        last.biases.sum() == 0.0 && last.weights.sum_axis(Axis(1)).iter().all(|&sum| sum == 0.0)
    }
}
