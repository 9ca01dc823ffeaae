//! Random ensembles in a plain form of their own, so that the oracles share no code with the kernels.

use std::rc::Rc;

use crate::model::estimator::Estimator;
use crate::model::trees::{Ensemble, Node, Rule, Test, Tree};
use crate::model::{Link, Model, Pipeline, Source};
use crate::schema::{Feature, Kind, Output, Quantity, Schema};
use ndarray::Array2;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CODES: [u32; 5] = [0, 1, 2, 63, 70];

pub enum Plain {
    Leaf(f64),
    Split { question: Question, covers: [f64; 2], children: Box<[Plain; 2]> },
}

pub struct Question {
    pub feature: usize,
    pub threshold: f64,
    pub codes: Option<Vec<u32>>,
    pub missing_left: bool,
    pub zero_missing: bool,
}

impl Question {
    pub fn side(&self, value: f64) -> usize {
        let left = match &self.codes {
            _ if value.is_nan() || (self.zero_missing && value == 0.0) => self.missing_left,
            Some(codes) => codes.iter().any(|&code| f64::from(code) == value),
            None => value <= self.threshold,
        };
        usize::from(!left)
    }
}

pub struct Forest {
    pub features: usize,
    pub intercepts: Vec<f64>,
    /// Each with its output.
    pub trees: Vec<(usize, Plain)>,
}

pub struct Draw {
    pub random: ChaCha8Rng,
    pub features: usize,
    /// Values and thresholds share this many levels, so rows often sit on a threshold.
    pub levels: i32,
}

impl Draw {
    pub fn new(seed: u64, features: usize, levels: i32) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(seed), features, levels }
    }

    fn level(&mut self) -> f64 {
        f64::from(self.random.random_range(0..self.levels) - self.levels / 2) / 10.0
    }

    /// Every third feature is a category.
    pub fn rows(&mut self, count: usize) -> Array2<f64> {
        Array2::from_shape_fn((count, self.features), |(_, feature)| match feature % 3 {
            _ if self.random.random_bool(0.15) => f64::NAN,
            2 => (*CODES.choose(&mut self.random).unwrap()).into(),
            _ => self.level(),
        })
    }

    pub fn forest(&mut self, trees: usize, outputs: usize, depth: usize, growth: f64) -> Forest {
        let intercepts = (0..outputs).map(|_| self.level()).collect();
        let trees = (0..trees)
            .map(|_| (self.random.random_range(0..outputs), self.tree(depth, growth, 100.0)));
        Forest { trees: trees.collect(), features: self.features, intercepts }
    }

    fn tree(&mut self, depth: usize, growth: f64, cover: f64) -> Plain {
        if depth == 0 || !self.random.random_bool(growth) {
            return Plain::Leaf(self.random.random_range(-1.0..1.0));
        }
        let feature = self.random.random_range(0..self.features);
        let codes = (feature % 3 == 2)
            .then(|| CODES.into_iter().filter(|_| self.random.random()).collect());
        let (missing_left, zero_missing) = (self.random.random(), self.random.random_bool(0.1));
        let question =
            Question { feature, threshold: self.level(), codes, missing_left, zero_missing };
        // One split in six sends no training data one way.
        let share = self.random.random_range(-0.1..1.1_f64).clamp(0.0, 1.0);
        let covers = [cover * share, cover * (1.0 - share)];
        let children = Box::new(covers.map(|cover| self.tree(depth - 1, growth, cover)));
        Plain::Split { question, covers, children }
    }
}

impl Forest {
    pub fn model(&self) -> Rc<Model> {
        self.model_through(|pipeline| pipeline)
    }

    pub fn ensemble(&self) -> Ensemble {
        let trees = self.trees.iter().map(|(output, plain)| {
            let mut nodes = Vec::new();
            let cover =
                if let Plain::Split { covers, .. } = plain { covers[0] + covers[1] } else { 1.0 };
            flatten(plain, cover, &mut nodes);
            Tree::new(*output, nodes.len(), |number| Ok(nodes[number].clone()))
        });
        Ensemble::new(trees, self.intercepts.clone(), self.features).unwrap()
    }

    pub fn model_through(&self, change: impl FnOnce(Pipeline) -> Pipeline) -> Rc<Model> {
        let ensemble = self.ensemble();
        let kind =
            |feature| if feature % 3 == 2 { Kind::Code { codes: None } } else { Kind::Number };
        let features = (0..self.features).map(|f| Feature::new(format!("x{f}"), kind(f))).collect();
        let outputs = Output::numbered_targets(self.intercepts.len(), Quantity::Value);
        let schema = Schema::new(features, outputs, true).unwrap();
        let pipeline = change(Pipeline::new(Estimator::Trees(ensemble), Link::Identity));
        Rc::new(Model::new(schema, pipeline, Source::default()))
    }
}

fn flatten(plain: &Plain, cover: f64, nodes: &mut Vec<Node>) -> usize {
    let number = nodes.len();
    nodes.push(Node::Leaf { value: 0.0, cover });
    nodes[number] = match plain {
        Plain::Leaf(value) => Node::Leaf { value: *value, cover },
        Plain::Split { question, covers, children } => {
            let among = |codes: &Vec<u32>| Test::Among(Box::new(codes.iter().copied().collect()));
            let test = question.codes.as_ref().map_or(Test::AtMost(question.threshold), among);
            let rule = Rule::new(question.feature as u32, test, question.missing_left);
            let rule = Rule { zero_is_missing: question.zero_missing, ..rule };
            Node::Split {
                rule,
                children: [0, 1].map(|i| flatten(&children[i], covers[i], nodes)),
                cover,
            }
        }
    };
    number
}
