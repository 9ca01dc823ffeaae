//! Reads an ONNX network into the engine's graph.
//!
//! The graph is followed once, when its inputs' shapes are known. Shape arithmetic is worked out on
//! the way, loops are written out, and branches are chosen. Every operator and attribute that an
//! output depends on is honoured, known to be harmless, or refused by name.

mod call;
mod document;
mod error;
mod joined;
mod lowering;
mod node;
mod operators;
mod owned;
pub mod proto;
mod source;
mod stripped;
mod tensor;

pub use error::{Error, Result};
pub use owned::Owned;
pub use source::{Input, Source, is_onnx};
pub use tensor::Element;
