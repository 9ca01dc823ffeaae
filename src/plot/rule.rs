//! One line of a nomogram.

use serde::{Deserialize, Serialize};

use crate::words::Text;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rule {
    pub name: Text,
    pub notches: Vec<Notch>,
    pub spacing: Spacing,
    /// It starts another part of the figure.
    pub is_apart: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Notch {
    /// From 0 to 1, across the figure.
    pub at: f64,
    pub label: Text,
    /// Those with a lower one are labelled first.
    pub rank: u8,
}

/// Which notches are labelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spacing {
    /// Those that have room beside the others of their rank, so that the labels keep a pattern.
    Scale,
    /// Any that has room.
    Uneven,
    /// All, on as many lines as that takes.
    Named,
}
