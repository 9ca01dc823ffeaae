//! Plots, in three steps: a result becomes a [`Chart`] (words and numbers), a chart and a width
//! become a [`Figure`] (marks in pixels), which is painted on a canvas or written as SVG.

mod axis;
mod bases;
mod calendar;
mod chart;
mod feature_axis;
mod figure;
mod gallery;
mod layout;
mod local_fit;
mod palette;
mod png;
mod print;
mod rule;
mod shaded;
mod svg;
mod time_unit;
mod timeline;
mod typeface;
mod waterfall;

pub use axis::Axis;
pub use bases::{BasePage, Bases, MOST_WHOLE};
pub use chart::*;
pub use feature_axis::FeatureAxis;
pub use figure::{Figure, Font, Mark, Measure, Place, Raster, Region};
pub use gallery::{Miniature, Shelf, Tile};
pub use local_fit::local_fit;
pub use palette::{Colour, Palette};
pub use png::with_resolution;
pub use print::{MILLIMETRES_PER_INCH, Print};
pub use rule::{Notch, Rule, Spacing};
pub use shaded::*;
pub(crate) use time_unit::TimeUnit;
pub use timeline::{MeasureCourse, Share, Stop, TIMELINE_ROWS, Timeline};
pub use typeface::FAMILY;
pub use waterfall::{Arrangement, MINOR_SHARE, Step, Waterfall};
