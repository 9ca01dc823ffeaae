//! Rules: conditions on a patient's values, and the methods that find them.

pub mod cart;
mod condition;

pub use condition::{Condition, Values};
