//! A chart as a figure for paper: its size in millimetres, its title and its caption.

use serde::Deserialize;
use tsify::Tsify;

use super::layout::SMALL;
use super::{Chart, Figure, typeface};
use crate::words::{Number, say};
use crate::{Error, Result};

pub const MILLIMETRES_PER_INCH: f64 = 25.4;
const POINTS_PER_INCH: f64 = 72.0;
const WIDTHS: [f64; 2] = [50.0, 500.0];
const FONT_SIZES: [f64; 2] = [5.0, 24.0];
/// In pixels. No layout is made for less.
const NARROWEST: f64 = 225.0;

/// How a figure is saved.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Print {
    /// In millimetres. The height is what the figure needs.
    pub width: f64,
    /// Of its smallest text, in points.
    pub font_size: f64,
    /// In place of the chart's own. An empty one is none.
    pub title: Option<String>,
    /// Whether the caption is drawn under it.
    pub caption: bool,
}

impl Default for Print {
    fn default() -> Self {
        Self { width: 140.0, font_size: 8.0, title: None, caption: true }
    }
}

impl Print {
    /// Its width in the layout's pixels. So a narrower figure is laid out again, and its text does not shrink.
    pub fn pixels(&self) -> Result<i32> {
        let is_within = |value: f64, [least, most]: [f64; 2]| (least..=most).contains(&value);
        if !is_within(self.width, WIDTHS) {
            let [least, most] = WIDTHS.map(Number::exact);
            return Err(Error::Refused(say!(print_width, least, most)));
        }
        if !is_within(self.font_size, FONT_SIZES) {
            let [least, most] = FONT_SIZES.map(Number::exact);
            return Err(Error::Refused(say!(print_font_size, least, most)));
        }
        let points = self.width / MILLIMETRES_PER_INCH * POINTS_PER_INCH;
        // Rounded down, so that text is never smaller than was asked.
        let pixels = (points / self.font_size * SMALL.size).floor();
        if pixels < NARROWEST {
            return Err(Error::Refused(say!(print_too_narrow)));
        }
        Ok(pixels as i32)
    }

    pub(super) fn title_of(&self, chart: &Chart) -> String {
        self.title.clone().unwrap_or_else(|| chart.title.to_string()).trim().to_owned()
    }

    pub(super) fn caption_of(&self, chart: &Chart) -> String {
        if self.caption { chart.caption.to_string() } else { String::new() }
    }
}

impl Chart {
    pub fn printed(&self, print: &Print) -> Result<Figure> {
        let title = print.title_of(self);
        let pixels = print.pixels()?;
        let millimetre = f64::from(pixels) / print.width;
        Ok(self.layout_between(
            &title,
            &print.caption_of(self),
            pixels,
            millimetre,
            &typeface::width,
        ))
    }
}
