//! Plots, in three steps: a result becomes a [`Chart`] (words and numbers), a chart and a width
//! become a [`Figure`] (marks in pixels), and one painter draws any figure on any backend.

mod axis;
mod chart;
mod feature_axis;
mod figure;
mod layout;
mod local_fit;
mod paint;
mod rule;
mod waterfall;

pub use axis::Axis;
pub use chart::*;
pub use feature_axis::FeatureAxis;
pub use figure::{Figure, Font, Mark, Measure, Region};
pub use layout::Purpose;
pub use local_fit::local_fit;
pub use paint::{FONT_FAMILY, paint, svg};
pub use rule::{Notch, Rule, Spacing};
pub use waterfall::{Arrangement, Waterfall};
