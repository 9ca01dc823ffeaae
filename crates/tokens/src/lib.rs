//! Texts and DNA, as the tokens that a network takes.
//!
//! No error quotes a patient's words or bases.

mod card;
pub mod dna;
mod error;
mod frame;
pub mod text;
mod vocabulary;

pub use card::{Ambiguous, DnaCard, DnaEncoding, TextCard, Tokeniser};
pub use dna::{Dna, DnaEncoder};
pub use error::{Error, Result};
pub use frame::{Encoded, Frame, Item, NO_ITEM, Side};
pub use text::{Saved, Text, TextEncoder};

/// Of one text or one sequence.
pub const MOST_BYTES: usize = 1 << 20;
/// In a vocabulary.
pub const MOST_TOKENS: usize = 1_000_000;
