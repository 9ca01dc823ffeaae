//! A network that looks at one stretch of one channel, and a case with a larger bump elsewhere.

use std::ops::Range;

use bedside_attribution::{Layout, Segments, Values};
use bedside_engine::{Builder, Graph, Unary, Window};

pub const SAMPLES: usize = 256;
/// Places in the flat input: in the first channel, and in the second.
pub const CAUSE: Range<usize> = 64..80;
pub const DECOY: Range<usize> = 416..432;

pub fn network() -> Graph {
    const UNITS: usize = 16;
    let mut builder = Builder::default();
    let x = builder.input("signal", &[1, 2, SAMPLES]).unwrap();
    let filters = builder.constant(&[UNITS, 2, 1], [1.0, 0.0].repeat(UNITS)).unwrap();
    let x = builder.conv(x, filters, None, &Window::new(&[1]), 1).unwrap();
    let x = builder.unary(Unary::Relu, x).unwrap();
    let x = builder.reshape(x, &[1, UNITS * SAMPLES]).unwrap();
    let weight = |place: usize| if CAUSE.contains(&(place % SAMPLES)) { 0.02 } else { 1e-4 };
    let weights = builder
        .constant(&[1, UNITS * SAMPLES], (0..UNITS * SAMPLES).map(weight).collect())
        .unwrap();
    let score = builder.dense(x, weights, None).unwrap();
    builder.finish(&[("score", score)]).unwrap()
}

pub fn case() -> Values {
    let bump = |range: Range<usize>, place: usize| {
        let along = (place as f32 - range.start as f32 + 0.5) / range.len() as f32;
        if range.contains(&place) { (along * std::f32::consts::PI).sin() } else { 0.0 }
    };
    let value = |it: usize| 0.1 * (it as f32 * 0.7).sin() + bump(CAUSE, it) + 2.0 * bump(DECOY, it);
    vec![(0..2 * SAMPLES).map(value).collect()]
}

/// Each bump is one of them.
pub fn segments() -> Segments {
    Segments::grid(&[Layout::signal(2, SAMPLES, false)], 32)
}

pub fn marked(range: Range<usize>) -> Vec<bool> {
    (0..2 * SAMPLES).map(|place| range.contains(&place)).collect()
}
