//! Texts and DNA, as the tokens that a network takes.
