//! Attributes a network's score to its input, and measures how firm the map is.
//!
//! A [`Subject`] is a case that has been checked against its network and options. Every method is
//! one of its functions. `docs/networks-methods.md` has each one's source and rule.

mod average;
mod blur;
mod cam;
mod deep_lift;
mod embedded;
mod enlarge;
mod error;
pub mod firmness;
mod game;
mod gradients;
mod igos;
mod items;
mod layout;
mod lrp;
pub mod marks;
mod options;
mod path;
mod perturbation;
mod segments;
mod subject;
mod target;
mod values;

pub use average::Average;
pub use blur::blurred;
pub use cam::layer_names;
pub use enlarge::upsampled;
pub use error::{Error, Result};
pub use game::{Game, Play, Shares};
pub use items::{Attended, Itemised, Items, ThroughLayers, is_transformer};
pub use layout::Layout;
pub use options::{Attribution, LrpRule, MOST_STEPS, Method, Options, Parts, USUAL_WORK};
pub use path::{Path, Step};
pub use segments::{MOST_SEGMENTS, Removal, Segments};
pub use subject::{Subject, attribute};
pub use target::{Link, Target};
pub use values::Values;
