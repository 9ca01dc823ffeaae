//! Attributes a network's score to its input.
