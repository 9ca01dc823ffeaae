//! The steps between a recording and a network's input, each as its usual library does it.

mod steps;

pub use steps::*;
