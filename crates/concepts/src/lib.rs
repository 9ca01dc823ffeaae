//! Concepts in a network's own representation.
