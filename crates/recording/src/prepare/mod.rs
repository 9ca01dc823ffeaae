//! The steps between a recording and a network's input, each as its usual library does it.

mod filter;
mod fit;
mod fourier;
mod levels;
mod names;
mod picture;
mod quality;
mod resample;
mod resize;
mod scaling;
mod steps;

pub use fit::{Fit, Window};
pub use levels::stack;
pub use names::{LEADS, are_placeholders, conversion, lead, same_channel};
pub use picture::{Picture, picture};
pub use quality::{Fault, FaultKind};
pub use scaling::extremes;
pub use steps::*;
