//! Compares a graph with what its training library gave. The tests of each reader of networks share it.

use std::path::Path;

use bedside_engine::{Gradient, Graph};
use bedside_job::{Progress, finish};
use serde_json::Value as Json;

/// Of the L2 norm.
const TOLERANCE: f64 = 1e-4;

/// A file that tests/reference/networks/oracle.py wrote.
pub struct Oracle(Json);

fn numbers(list: &Json) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

fn shape(array: &Json) -> Vec<usize> {
    numbers(&array["shape"]).iter().map(|&length| length as usize).collect()
}

fn error(actual: &[f32], array: &Json) -> f64 {
    let expected = numbers(&array["values"]);
    assert_eq!(actual.len(), expected.len());
    let misses = actual.iter().zip(&expected).map(|(&a, b)| (f64::from(a) - b).powi(2));
    (misses.sum::<f64>() / expected.iter().map(|value| value * value).sum::<f64>()).sqrt()
}

impl Oracle {
    /// That of `folder/name.anything`, which is `folder/name.json`.
    pub fn beside(model: &Path) -> Self {
        let name = model.file_name().unwrap().to_str().unwrap().split('.').next().unwrap();
        let saved = std::fs::read(model.with_file_name(format!("{name}.json"))).unwrap();
        Self(serde_json::from_slice(&saved).unwrap())
    }

    fn arrays(&self, part: &str) -> &[Json] {
        self.0[part].as_array().unwrap()
    }

    pub fn shapes(&self) -> Vec<Vec<usize>> {
        self.arrays("inputs").iter().map(shape).collect()
    }

    /// The relative error of each output, and then of each input's gradient. That of an index is the sum of its
    /// vector times that vector's gradient.
    pub fn errors(&self, graph: &Graph) -> Vec<f64> {
        let narrowed = |array: &Json| numbers(&array["values"]).iter().map(|&x| x as f32).collect();
        let inputs: Vec<Vec<f32>> = self.arrays("inputs").iter().map(narrowed).collect();
        let progress = Progress::default();
        let predicted = finish(graph.predict(&inputs, &progress)).unwrap();
        let embedded = graph.at_embeddings();
        let graph = &embedded.graph;
        let inputs = finish(embedded.inputs(&inputs, &progress)).unwrap();
        let tape = finish(graph.forward(&inputs, &progress)).unwrap();
        let to: Vec<_> = graph.inputs().iter().map(|input| input.node).collect();
        let mut gradients: Vec<_> = inputs.iter().map(|input| vec![0.0; input.len()]).collect();
        let mut errors = Vec::new();
        assert_eq!(graph.outputs().len(), self.arrays("outputs").len());
        for ((output, values), expected) in
            graph.outputs().iter().zip(predicted).zip(self.arrays("outputs"))
        {
            assert_eq!(output.shape, shape(expected));
            errors.push(error(&values, expected));
            let seed: Vec<_> = (1..=values.len()).map(|place| (place as f32).cos()).collect();
            let pulled =
                finish(graph.backward(&tape, output.node, &seed, &to, &mut Gradient, &progress));
            for (sum, part) in gradients.iter_mut().flatten().zip(pulled.iter().flatten()) {
                *sum += part;
            }
        }
        for (gradient, vectors) in gradients.iter_mut().zip(&inputs).skip(self.shapes().len()) {
            gradient.iter_mut().zip(vectors).for_each(|(slope, value)| *slope *= value);
        }
        let gradients = embedded.summed(&gradients);
        let known =
            gradients.iter().zip(self.arrays("gradients")).filter(|(_, own)| !own.is_null());
        errors.extend(known.map(|(gradient, expected)| error(gradient, expected)));
        errors
    }

    /// What is wrong, if anything.
    pub fn fault(&self, graph: &Graph) -> Option<String> {
        let errors = self.errors(graph);
        (!errors.iter().all(|error| *error < TOLERANCE)).then(|| format!("errors of {errors:?}"))
    }
}
