//! Decision trees, and the local rules that are read from them.

pub mod cart;
mod condition;
pub mod genetic;
pub mod lore;
mod split;

pub use condition::{Condition, Values};
