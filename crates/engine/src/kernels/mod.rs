//! The hot loops. Each adds to its output, so the same loop serves a bias and a gradient that has several sources.

pub mod activation;
pub mod axis;
pub mod conv;
pub mod depthwise;
pub mod lanes;
pub mod matrix;
pub mod pool;
pub mod strided;
mod transform;
pub mod winograd;

/// A linear map, or its transpose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}
