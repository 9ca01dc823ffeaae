//! Each fast path is compared with its definition, written plainly in `f64` and in the model's own layout.

mod budget;
mod convolutions;
mod functions;
mod gradients;
mod inside;
mod passes;
mod plain;
mod pools;
mod shapes;
mod stored;

use bedside_job::{Progress, finish};
use plain::Tensor;
use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Builder, Gradient, Graph, Result, Value, Window};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

struct Draw(ChaCha8Rng);

impl Draw {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn whole(&mut self, least: usize, most: usize) -> usize {
        self.0.random_range(least..=most)
    }

    fn wholes(&mut self, count: usize, least: usize, most: usize) -> Vec<usize> {
        (0..count).map(|_| self.whole(least, most)).collect()
    }

    fn coin(&mut self) -> bool {
        self.0.random()
    }

    fn order(&mut self, count: usize) -> Vec<usize> {
        let mut order = Vec::new();
        (0..count).for_each(|next| order.insert(self.whole(0, next), next));
        order
    }

    fn values(&mut self, count: usize) -> Vec<f32> {
        (0..count).map(|_| self.0.random_range(-1.0..1.0)).collect()
    }

    fn tensor(&mut self, shape: &[usize]) -> Tensor {
        Tensor::new(shape, &self.values(shape.iter().product()))
    }

    fn constant(&mut self, builder: &mut Builder, shape: &[usize]) -> Result<Value> {
        builder.constant(shape, self.values(shape.iter().product()))
    }

    /// A window, and spatial axes that it fits.
    fn window(&mut self) -> (Window, Vec<usize>) {
        let axes = self.whole(1, 2);
        let (kernel, dilations) = (self.wholes(axes, 1, 4), self.wholes(axes, 1, 2));
        let pads = (0..2 * axes).map(|side| self.whole(0, kernel[side % axes] - 1)).collect();
        let window =
            Window { kernel, strides: self.wholes(axes, 1, 3), dilations, pads, ceil: false };
        let spatial = (0..axes).map(|axis| window.span(axis) + self.whole(0, 6)).collect();
        (window, spatial)
    }
}

type Build<'a> = dyn FnMut(&mut Builder, &[Value]) -> Result<Value> + 'a;

fn try_graph(shapes: &[&[usize]], build: &mut Build) -> Result<Graph> {
    let mut builder = Builder::new();
    let inputs =
        shapes.iter().map(|shape| builder.input("x", shape)).collect::<Result<Vec<_>>>()?;
    let output = build(&mut builder, &inputs)?;
    builder.finish(&[("y", output)])
}

fn graph(shapes: &[&[usize]], build: &mut Build) -> Graph {
    try_graph(shapes, build).unwrap()
}

fn predict(graph: &Graph, inputs: &[Vec<f32>]) -> Vec<f32> {
    finish(graph.predict(inputs, &Progress::default())).unwrap().remove(0)
}

/// The gradient of each input, which must be the same from a full tape and from a lean one.
fn gradients(graph: &Graph, inputs: &[Vec<f32>], seed: &[f32]) -> Vec<Vec<f32>> {
    let progress = Progress::default();
    let to: Vec<_> = graph.inputs().iter().map(|input| input.node).collect();
    let tapes = [
        finish(graph.forward(inputs, &progress)),
        finish(graph.forward_for_gradient(inputs, &to, &progress)),
    ];
    let from = graph.outputs()[0].node;
    let [full, lean] = tapes.map(|tape| {
        finish(graph.backward(&tape.unwrap(), from, seed, &to, &mut Gradient, &progress))
    });
    assert_eq!(full, lean);
    full
}

/// To within `tolerance` of the largest value, or of 1.
#[track_caller]
fn assert_close(found: &[f32], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    let scale = expected.iter().fold(1.0, |scale: f64, value| scale.max(value.abs()));
    for (at, (&found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            (f64::from(found) - expected).abs() <= tolerance * scale,
            "at {at}: {found}, not {expected}, of {scale}"
        );
    }
}

#[track_caller]
fn assert_gives(graph: &Graph, inputs: &[&Tensor], expected: &Tensor) {
    assert_eq!(graph.outputs()[0].shape, expected.shape);
    let inputs: Vec<_> = inputs.iter().map(|input| input.singles()).collect();
    assert_close(&predict(graph, &inputs), &expected.values, 5e-6);
}
