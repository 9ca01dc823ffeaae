//! What an author hands over.

pub mod pack;
pub mod stored;
pub mod synthetic;

/// No count, category or extreme that rests on fewer patients than this is handed over.
pub const FEWEST_PATIENTS: usize = 10;
