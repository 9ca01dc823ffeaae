//! The unit in which a signal's times are told.

use super::round_length;
use crate::words::{Number, Text, say};

/// A signal lasts at least so many of its unit.
const FEWEST: f64 = 5.0;
/// Lengths that divide a day.
const ROUND_HOURS: [f64; 7] = [1.0, 2.0, 3.0, 4.0, 6.0, 12.0, 24.0];

#[derive(Clone, Copy)]
pub struct TimeUnit {
    pub name: &'static str,
    /// With no rate, a sample counts as a second.
    pub seconds: f64,
}

impl TimeUnit {
    pub const SECONDS: Self = Self { name: "seconds", seconds: 1.0 };
    pub const SAMPLES: Self = Self { name: "samples", seconds: 1.0 };

    /// For a signal of so many seconds.
    pub fn suiting(length: f64) -> Self {
        let units = [("days", 86_400.0), ("hours", 3_600.0), ("minutes", 60.0)];
        let fitting = units.into_iter().find(|unit| length >= FEWEST * unit.1 * (1.0 - 1e-9));
        fitting.map_or(Self::SECONDS, |(name, seconds)| Self { name, seconds })
    }

    /// The first round length that is at least so long. Both are in seconds.
    pub fn round(self, seconds: f64) -> f64 {
        let length = seconds / self.seconds;
        let is_enough = |hours: &f64| self.name == "hours" && *hours >= length * (1.0 - 1e-9);
        self.seconds * ROUND_HOURS.into_iter().find(is_enough).unwrap_or(round_length(length))
    }

    /// So many seconds, in this unit.
    pub fn count(self, seconds: f64) -> Number {
        Number::rounded(seconds / self.seconds, if self.seconds > 1.0 { 4 } else { 6 })
    }

    /// "12 to 24 h", from seconds.
    pub fn period(self, ends: [f64; 2]) -> Text {
        let [from, to] = ends.map(|end| self.count(end));
        say!(trace_period, from, to, unit = self.name)
    }
}
