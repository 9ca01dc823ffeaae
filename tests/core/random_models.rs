//! Random pipelines of every kind of estimator, over the rows that `Draw` makes.

use std::rc::Rc;

use ndarray::{Array1, Array2, ArrayD, IxDyn};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::random_trees::Draw;
use crate::model::encoder::{Column, Encoder, Map, Step};
use crate::model::estimator::{
    Activation, Calibrated, Curve, Estimator, Graph, Kernel, Layer, Metric, Neighbours, Node,
    Readout, SupportVectors, TallyRule,
};
use crate::model::expression::{Expression, Operator};
use crate::model::guard::{Guard, StopsAt};
use crate::model::imputer::{Donors, Imputer, Imputing};
use crate::model::table::Table;
use crate::model::{Affine, Link, Pipeline, Scale, Stage};

pub const KERNELS: [Kernel; 9] = [
    Kernel::Gaussian { gamma: 0.2 },
    // Its values underflow on the way.
    Kernel::Gaussian { gamma: 90.0 },
    Kernel::Laplacian { gamma: 0.3 },
    Kernel::Polynomial { gamma: 0.1, offset: 0.5, degree: 0 },
    Kernel::Polynomial { gamma: 0.1, offset: 0.5, degree: 1 },
    Kernel::Polynomial { gamma: 0.1, offset: 0.5, degree: 3 },
    Kernel::Polynomial { gamma: 0.001, offset: 0.9, degree: 9 },
    Kernel::Sigmoid { gamma: 0.1, offset: -0.2 },
    Kernel::Cosine,
];

const ACTIVATIONS: [Activation; 7] = [
    Activation::Relu,
    Activation::Tanh,
    Activation::Logistic,
    Activation::Selu,
    Activation::Swish,
    Activation::Softmax,
    Activation::Standardised(0.1),
];

impl Draw {
    /// A third of the values are zero.
    pub fn matrix(&mut self, rows: usize, columns: usize) -> Array2<f64> {
        Array2::from_shape_simple_fn((rows, columns), || {
            if self.random.random_bool(0.3) { 0.0 } else { self.random.random_range(-1.0..1.0) }
        })
    }

    fn vector(&mut self, length: usize) -> Array1<f64> {
        self.matrix(1, length).row(0).to_owned()
    }

    pub fn layer(&mut self, inputs: usize, units: usize) -> Layer {
        Layer::new(inputs, self.matrix(inputs, units), self.vector(units).to_vec()).unwrap()
    }

    fn activation(&mut self) -> Activation {
        *ACTIVATIONS.choose(&mut self.random).unwrap()
    }

    /// Scaled numbers, one-hot categories and a constant. If it `mixes`, a product and a table too.
    pub fn encoder(&mut self, fills: bool, mixes: bool) -> Encoder {
        let fill = Step::Replace { from: if fills { f64::NAN } else { 9.0 }, to: 0.25 };
        let mut columns = vec![Column::Derived(Expression::Constant(0.5))];
        for input in 0..self.features {
            if input % 3 == 2 {
                let codes = Map::step(vec![(0.0, 0.0), (1.0, 1.0), (63.0, 2.0)], 3.0, 4.0);
                for code in 0..4 {
                    let mut steps = vec![codes.clone(), Step::Equals(f64::from(code / 2))];
                    steps.extend((code > 0).then_some(Step::Multiply(f64::from(code))));
                    columns.push(Column::From { input, steps });
                }
            } else {
                let steps = vec![fill.clone(), Step::Add(0.1), Step::Divide(0.7)];
                columns.push(Column::From { input, steps });
            }
        }
        if mixes {
            let features = self.features;
            let mut any = || {
                let steps = vec![fill.clone(), Step::Clamp(0.0, 1.5)];
                Expression::Input(self.random.random_range(0..features)).then(steps)
            };
            columns.push(Column::Derived(Expression::product([any(), any(), any()])));
            let bins = [any(), any()];
            let scores = ArrayD::from_shape_vec(IxDyn(&[2, 3]), self.vector(6).to_vec()).unwrap();
            let table = Rc::new(Table::new(&scores, None).unwrap());
            columns.push(Column::Derived(Expression::Table(table, bins.into())));
        }
        Encoder { columns }
    }

    /// It has one output.
    pub fn pipeline(&mut self, depth: usize) -> Pipeline {
        let member = |draw: &mut Self| draw.pipeline(depth - 1);
        let estimator = match if depth == 0 { 9 } else { self.random.random_range(0..9) } {
            0 => Estimator::Mean(vec![(0.3, member(self)), (0.7, member(self))]),
            1 => Estimator::Median((0..3).map(|_| (1.0, member(self))).collect()),
            2 => {
                let sigmoid = Curve::Sigmoid { a: -1.5, b: 0.2 };
                let points = Curve::Points(vec![(-1.0, 0.0), (0.2, 0.4), (2.0, 0.9)]);
                let curves = vec![if self.random.random() { sigmoid } else { points }];
                let base = member(self);
                Estimator::Calibrated(Calibrated { base, scale: Scale::Margin, curves }.into())
            }
            3 => {
                let first = Pipeline::concatenated(vec![member(self), member(self)]);
                let last = Estimator::Network(vec![self.layer(2, 1)]);
                return first.tallied(TallyRule::Same).then(Pipeline::new(last, Link::LOGISTIC));
            }
            _ => return self.fitted(1),
        };
        Pipeline::new(estimator, Link::Identity)
    }

    /// One estimator after some stages. `outputs` is 1, or more than 2.
    pub fn fitted(&mut self, outputs: usize) -> Pipeline {
        let [fills, mixes] = [0.7, 0.25].map(|chance| self.random.random_bool(chance));
        let encoder = self.encoder(fills, mixes);
        let mut width = encoder.columns.len();
        let mut stages: Vec<Stage> = vec![encoder.into()];
        match self.random.random_range(0..8) {
            0 => {
                let layer = Rc::new(self.layer(width - 1, 3));
                stages.push(Stage::Affine(Affine { layer, passed: 1 }));
                width = 4;
            }
            1 => {
                let gapped =
                    |value: f64| if value > 0.7 { f64::NAN } else { (value * 3.0).round() };
                let values = self.matrix(width - 1, 21).mapv(gapped);
                let donors = Donors::new(values, 3, true);
                let imputer = Rc::new(Imputer::Neighbours(donors));
                stages.push(Stage::Imputing(Imputing { imputer, passed: 1 }));
            }
            2 => {
                let columns = (0..width).rev().map(Column::unchanged).collect();
                stages.push(Encoder { columns }.into());
            }
            _ => {}
        }
        let links = [Link::Identity, Link::LOGISTIC, Link::SOFTMAX, Link::Step];
        let link = *links[..if outputs == 1 { 2 } else { 4 }].choose(&mut self.random).unwrap();
        let mut pipeline = Pipeline::new(self.estimator(width, outputs), link);
        if self.random.random_bool(0.1) {
            pipeline.guards.push(Guard { column: 1, stops: StopsAt::Either });
        }
        Pipeline { stages, ..pipeline }
    }

    fn estimator(&mut self, width: usize, outputs: usize) -> Estimator {
        let size = self.random.random_range(4..40);
        match self.random.random_range(0..8) {
            0 => Estimator::Network(vec![self.layer(width, outputs)]),
            1 => {
                let first = Layer { activation: self.activation(), ..self.layer(width, size) };
                Estimator::Network(vec![first, self.layer(size, outputs)])
            }
            2 => Estimator::Graph(self.graph(width, size, outputs)),
            3 | 4 => {
                let classes = outputs.max(2);
                let pairs = classes * (classes - 1) / 2;
                let curves = (0..pairs).map(|_| Curve::Sigmoid { a: -1.2, b: 0.1 }).collect();
                let readout = if outputs == 1 && self.random.random() {
                    Readout::Scores
                } else {
                    Readout::Probabilities(curves)
                };
                let kernel = *KERNELS.choose(&mut self.random).unwrap();
                let (vectors, decisions) = (self.matrix(size, width), self.layer(size, pairs));
                let machine = SupportVectors::new(vectors, kernel, decisions, classes, readout);
                Estimator::SupportVectors(machine)
            }
            5 => {
                let metrics = [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev];
                let metric = metrics.choose(&mut self.random).unwrap().clone();
                Estimator::Neighbours(self.neighbours(size, width, outputs, metric))
            }
            _ => {
                let mut draw = Self::new(self.random.random(), width, self.levels);
                let mut ensemble = draw.forest(6, outputs, 5, 0.85).ensemble();
                if self.random.random_bool(0.2) {
                    ensemble = ensemble.needing(vec![1]);
                }
                Estimator::Trees(ensemble)
            }
        }
    }

    /// Half the time its rows are so coarse that many are equally near.
    pub fn neighbours(
        &mut self,
        size: usize,
        width: usize,
        outputs: usize,
        metric: Metric,
    ) -> Neighbours {
        let mut rows = self.matrix(size, width);
        if self.random.random() {
            rows.mapv_inplace(|value| value.round() / 10.0);
        }
        let count = *[1, 3, size].choose(&mut self.random).unwrap();
        let targets = self.matrix(size, outputs);
        Neighbours::new(rows, targets, count, metric, self.random.random(), Vec::new())
    }

    /// Wide and deep: some columns pass round the hidden layer.
    fn graph(&mut self, width: usize, units: usize, outputs: usize) -> Graph {
        let mut graph = Graph::default();
        let mut add = |node| graph.add(node).unwrap();
        let all = add(Node::Columns(0..width));
        let some = add(Node::Columns(1..3));
        let scaled =
            add(Node::Scaled { of: all, factors: self.vector(width), terms: self.vector(width) });
        let bent = add(Node::Activated(scaled, self.activation()));
        let both = add(Node::SideBySide(vec![bent, some]));
        let sums = add(Node::Dense(both, self.layer(width + 2, units)));
        let hidden = add(Node::Leaky { of: sums, slopes: self.vector(units) });
        let residual = add(Node::Combined(Operator::Add, [sums, hidden]));
        let joined = add(Node::SideBySide(vec![residual, some]));
        add(Node::Dense(joined, self.layer(units + 2, outputs)));
        graph
    }
}
