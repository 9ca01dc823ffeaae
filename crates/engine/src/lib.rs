//! Runs a neural network forward and backward.
