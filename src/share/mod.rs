//! What an author hands over.

pub mod disclosure;
pub mod identifiers;
pub mod obstacle;
pub mod pack;
pub mod review;
pub mod stored;
pub mod strip;
pub mod synthetic;

pub use crate::model::disclosure::FEWEST_PATIENTS;
