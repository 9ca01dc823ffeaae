//! A history: its visits in order, and a value for each code or measure at each.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Axis, ShadeKey};
use crate::words::{Text, say};

/// A history with more rows than this opens with only its largest entries, and has pages of about so many.
pub const TIMELINE_ROWS: usize = 30;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Timeline {
    /// The oldest first.
    pub stops: Vec<Stop>,
    /// What the list opens with, if the whole is too long.
    pub digest: Vec<Stop>,
    /// Each visit's time along `axis`.
    pub times: Vec<f64>,
    pub axis: Axis,
    pub axis_label: Text,
    /// Names the visits' totals.
    pub heading: Text,
    pub courses: Vec<MeasureCourse>,
    pub key: ShadeKey,
    pub page: usize,
}

/// A visit, or a run of visits that is told as one.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stop {
    pub total: Share,
    pub entries: Vec<Share>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Share {
    pub name: Text,
    pub value: f64,
    pub figure: Text,
    pub tooltip: Text,
    /// It is the sum of several small ones.
    pub is_rest: bool,
}

/// One measure over time.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MeasureCourse {
    pub name: Text,
    /// Each a visit, the place among its entries, and what was measured.
    pub readings: Vec<(usize, usize, f64)>,
}

impl Stop {
    pub fn rows(&self) -> usize {
        1 + self.entries.len()
    }
}

impl Timeline {
    /// The visits that each page lists in full. `None` is the digest.
    pub(super) fn pages(&self) -> Vec<Option<Range<usize>>> {
        if self.digest.is_empty() {
            return vec![Some(0..self.stops.len())];
        }
        let mut pages = vec![None];
        let (mut first, mut rows) = (0, 0);
        for (place, stop) in self.stops.iter().enumerate() {
            rows += stop.rows();
            if rows >= TIMELINE_ROWS || place + 1 == self.stops.len() {
                pages.push(Some(first..place + 1));
                (first, rows) = (place + 1, 0);
            }
        }
        pages
    }

    pub(super) fn page_name(&self, page: Option<Range<usize>>) -> Text {
        let listed = page.map_or(&[][..], |visits| &self.stops[visits]);
        match listed {
            [] => say!(timeline_page_largest),
            [only] => only.total.name.clone(),
            [first, .., last] => {
                say!(timeline_span, from = &first.total.name, to = &last.total.name)
            }
        }
    }
}
