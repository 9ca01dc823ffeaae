//! What a value for each item is, for whichever chart draws them.

use crate::network::views::shares;
use crate::plot::{ShadeKey, Tone};
use crate::present::Subject;
use crate::words::Text;

pub struct Shading {
    pub title: Text,
    /// It heads a table's column, and names the colour of values with no sign: "Attention".
    pub measure: Text,
    /// Whether a value raises or lowers the result.
    pub is_signed: bool,
    pub written: fn(f64, &Subject) -> Text,
}

impl Shading {
    /// For values in the prediction's own unit, as contributions are.
    pub fn of_effects(title: Text, measure: Text) -> Self {
        let written = |share, about: &Subject| shares::effect(about).text(share);
        Self { title, measure, is_signed: true, written }
    }

    pub fn figure(&self, value: f64, about: &Subject) -> Text {
        (self.written)(value, about)
    }

    pub fn key(&self, about: &Subject) -> ShadeKey {
        if self.is_signed {
            return shares::key(about);
        }
        ShadeKey { positive: (Tone::Accent, self.measure.clone()), negative: None, is_marks: false }
    }
}
