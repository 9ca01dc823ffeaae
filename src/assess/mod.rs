//! Checks on an explanation, a patient or a model.

pub mod direction;
pub mod firmness;
pub mod gaps;
pub mod track;
pub mod typical;
