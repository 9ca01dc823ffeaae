//! Runs a neural network forward and backward.
//!
//! A reader makes a [`Graph`] with a [`Builder`]. The graph holds one case at a time, in `f32`, with every shape known.
//! It has few [kinds](Kind) of node, so that a [`Rule`] for each kind covers every network.

mod backward;
mod budget;
mod builder;
mod embedding;
mod error;
mod forward;
mod graph;
mod inside;
mod kernels;
mod layer;
mod node;
mod op;
#[cfg(test)]
mod tests;
mod unary;
mod window;

pub use backward::{Gradient, Rule, Step};
pub use budget::{Cost, Limit, size};
pub use builder::{
    Binary, Builder, Cell, Gaps, Padding, Recurrent, Reduce, Shared, Unrolled, Value,
};
pub use embedding::{Embedded, Embedding};
pub use error::{Error, Result};
pub use forward::Tape;
pub use graph::{FeatureMap, Graph, Input, Link, Output};
pub use inside::{Attention, Named};
pub use layer::Layer;
pub use node::{Kind, Node, NodeId};
pub use op::Compare;
pub use unary::Unary;
pub use window::Window;
