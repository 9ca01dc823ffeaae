//! Plots, in three steps: a result becomes a [`BarChart`] (words and numbers), a chart and a width
//! become a [`Figure`] (marks in pixels), and one painter draws any figure on any backend.

mod axis;
mod figure;
mod layout;
mod local_fit;
mod paint;
mod waterfall;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use axis::Axis;
pub use figure::{Figure, Font, Mark, Measure, Region};
pub use layout::Purpose;
pub use local_fit::local_fit;
pub use paint::{FONT_FAMILY, paint, svg};
pub use waterfall::waterfall;

use crate::schema::Schema;

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BarChart {
    /// Drawn on exports, which must stand alone.
    pub title: String,
    /// The picture in words.
    pub summary: String,
    pub bars: Vec<Bar>,
    /// Each bar starts where the one above it ends. Otherwise all start from zero.
    pub chained: bool,
    pub axis: Axis,
    pub axis_label: String,
    pub table: Table,
}

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct Bar {
    pub label: String,
    pub detail: String,
    pub from: f64,
    pub to: f64,
    pub effect: String,
    pub tone: Tone,
    pub tooltip: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Warm,
    Cool,
    /// A point on the axis rather than a change.
    Total,
}

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Tone {
    /// Warm is more, unless the card says that more is good.
    fn of(change: f64, schema: &Schema) -> Self {
        if (change > 0.0) != (schema.about.outcome.adverse == Some(false)) {
            Self::Warm
        } else {
            Self::Cool
        }
    }
}

/// A feature's label, with the patient's value or bin, as a sentence mentions it.
fn mention(bar: &Bar) -> String {
    format!("{}, {}: {}", bar.label, bar.detail, bar.effect)
}
