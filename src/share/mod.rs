//! What an author hands over.

pub mod disclosure;
pub mod identifiers;
mod label;
pub mod obstacle;
pub mod pack;
pub mod preview;
pub mod review;
mod self_test;
pub mod strip;
pub mod synthetic;
mod track_record;

pub use crate::model::disclosure::FEWEST_TO_DISCLOSE;
