//! Signals, pictures and tables with a map shaded on them.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::TimeUnit;
use super::{Chart, Drawing, Tone};
use crate::words::{Text, say};

/// Of an ECG's sheet.
pub(super) const SHEET_SECONDS: f64 = 10.0;
/// Any other signal is also offered in parts of about so many samples.
const PART_SAMPLES: usize = 1500;
const MOST_PARTS: usize = 24;

/// What the reader may change in a drawing, with nothing computed again.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Look {
    /// Whether the map is shown.
    pub overlay: bool,
    pub has_overlay: bool,
    /// The overlay is an expert's marks.
    #[serde(default)]
    pub is_marks: bool,
    /// One of `pages`.
    pub page: usize,
    /// The ways to show a picture's map, or a signal. A signal's between them show all of it.
    pub pages: Vec<Text>,
    pub window: Option<GreyWindow>,
    /// A picture's lowest and highest value.
    pub range: Option<[f64; 2]>,
}

/// The values that run from black to white.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct GreyWindow {
    pub level: f64,
    pub width: f64,
}

/// What shades from −1 to 1 stand for.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ShadeKey {
    pub positive: (Tone, Text),
    /// A map with no sign has none.
    pub negative: Option<(Tone, Text)>,
    /// What is shaded is an expert's marks, and no map of the model's.
    #[serde(default)]
    pub is_marks: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trace {
    pub sheet: Sheet,
    pub hz: f64,
    /// The first sample's time in its recording, in seconds.
    pub start: f64,
    pub lanes: Vec<Lane>,
    /// How long each of a lane's shades lasts, in seconds.
    pub shade_seconds: f64,
    pub stretches: Vec<Stretch>,
    pub key: Option<ShadeKey>,
    pub is_shaded: bool,
    pub page: usize,
}

/// On ECG paper the samples are millivolts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sheet {
    /// Its lanes are I, II, III, aVR, aVL, aVF and V1 to V6, in that order.
    TwelveLeads,
    Leads,
    /// One beat of each lead.
    Beat,
    /// Each channel on its own scale.
    Channels,
    /// The same, where the rate is unknown: `hz` is 1, and time is counted in samples.
    Samples,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lane {
    pub name: Text,
    pub unit: Text,
    /// NaN is a gap.
    pub samples: Vec<f32>,
    pub shades: Vec<f32>,
    /// For each part.
    pub tooltips: Vec<Text>,
}

/// Seconds from the first sample, that belong to one part in every lane.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    pub part: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Picture {
    /// Across and down.
    pub size: [usize; 2],
    /// Row by row, one or three for each pixel, from the lowest of `range` at 0 to the highest at `u16::MAX`.
    pub levels: Vec<u16>,
    pub range: [f64; 2],
    pub window: GreyWindow,
    /// High values are dark.
    pub is_inverted: bool,
    /// What the model saw: left, top, right and bottom, as shares of the picture. Padding lies beyond it.
    pub crop: [f64; 4],
    /// It covers the crop.
    pub overlay: Option<Overlay>,
    pub is_shaded: bool,
    /// Of equal parts of the crop, row by row, as many across as down.
    pub tooltips: Vec<Text>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Overlay {
    pub size: [usize; 2],
    pub shades: Vec<f32>,
    pub key: ShadeKey,
    /// The size and shades of a fine map once it is gathered in blocks.
    #[serde(default)]
    pub blocks: Option<([usize; 2], Vec<f32>)>,
    #[serde(default)]
    pub is_in_blocks: bool,
}

/// A table whose cells are shaded.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Matrix {
    pub rows: Vec<Text>,
    pub columns: Vec<Text>,
    /// Row by row.
    pub cells: Vec<MatrixCell>,
    pub key: ShadeKey,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MatrixCell {
    pub shade: f32,
    pub figure: Text,
    pub tooltip: Text,
}

impl ShadeKey {
    pub(super) fn tone(&self, shade: f32) -> Tone {
        self.negative.as_ref().filter(|_| shade < 0.0).unwrap_or(&self.positive).0
    }
}

impl Picture {
    /// Pixel by pixel, neighbours of opposite sign look like noise, and hide what their sum does.
    pub fn show_blocks(&mut self, is_in_blocks: bool) {
        if let Some(overlay) = &mut self.overlay {
            overlay.is_in_blocks = is_in_blocks && overlay.blocks.is_some();
        }
    }
}

impl Trace {
    pub(super) fn seconds(&self) -> f64 {
        self.samples() as f64 / self.hz
    }

    pub(super) fn unit(&self) -> TimeUnit {
        match self.sheet {
            Sheet::Channels => TimeUnit::suiting(self.seconds()),
            Sheet::Samples => TimeUnit::SAMPLES,
            _ => TimeUnit::SECONDS,
        }
    }

    fn samples(&self) -> usize {
        self.lanes.first().map_or(0, |lane| lane.samples.len())
    }

    /// The seconds that each page shows. `None` is the twelve-lead grid.
    pub(super) fn pages(&self) -> Vec<Option<[f64; 2]>> {
        let whole = self.seconds();
        let parts = |length: f64| {
            let starts = (0..).map(move |index| f64::from(index) * length);
            let within = starts.take_while(move |&from| from < whole - 0.5 / self.hz);
            within.map(move |from| Some([from, (from + length).min(whole)]))
        };
        match self.sheet {
            Sheet::TwelveLeads => [None].into_iter().chain(parts(SHEET_SECONDS)).collect(),
            Sheet::Leads => parts(SHEET_SECONDS).collect(),
            Sheet::Channels | Sheet::Samples if self.samples() > 2 * PART_SAMPLES => {
                let count = self.samples().div_ceil(PART_SAMPLES).min(MOST_PARTS);
                let length = self.unit().round(whole / count as f64);
                [Some([0.0, whole])].into_iter().chain(parts(length)).collect()
            }
            _ => vec![Some([0.0, whole])],
        }
    }

    fn page_name(&self, page: Option<[f64; 2]>) -> Text {
        let Some(ends) = page else { return say!(trace_usual_layout) };
        let ends = ends.map(|time| self.start + time);
        let [from, to] = ends.map(|time| self.unit().count(time));
        match self.sheet {
            Sheet::TwelveLeads => say!(trace_every_lead, from, to),
            _ => self.unit().period(ends),
        }
    }
}

/// The first of 1, 2 or 5 times a power of ten that is at least `length`.
pub fn round_length(length: f64) -> f64 {
    let power = 10f64.powf(length.log10().floor());
    let mut lengths = [1.0, 2.0, 5.0].into_iter().map(|multiple| multiple * power);
    lengths.find(|&round| round >= length * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}

impl Chart {
    /// `None` if nothing in it can be changed.
    pub fn look(&self) -> Option<Look> {
        match &self.drawing {
            Drawing::Bases(bases) => bases.look(),
            Drawing::Trace(trace) => Some(Look {
                overlay: trace.is_shaded,
                has_overlay: trace.key.is_some(),
                is_marks: trace.key.as_ref().is_some_and(|key| key.is_marks),
                page: trace.page,
                pages: trace.pages().into_iter().map(|page| trace.page_name(page)).collect(),
                ..Look::default()
            }),
            Drawing::Picture(picture) => Some(Look {
                overlay: picture.is_shaded,
                has_overlay: picture.overlay.is_some(),
                is_marks: picture.overlay.as_ref().is_some_and(|own| own.key.is_marks),
                page: picture.overlay.as_ref().is_some_and(|own| own.is_in_blocks).into(),
                pages: match &picture.overlay {
                    Some(Overlay { blocks: Some(_), .. }) => {
                        vec![say!(picture_in_full), say!(picture_in_blocks)]
                    }
                    _ => Vec::new(),
                },
                window: Some(picture.window),
                range: Some(picture.range),
            }),
            Drawing::Timeline(timeline) if !timeline.digest.is_empty() => Some(Look {
                page: timeline.page,
                pages: timeline.pages().into_iter().map(|page| timeline.page_name(page)).collect(),
                ..Look::default()
            }),
            _ => None,
        }
    }

    pub fn with_look(mut self, look: &Look) -> Self {
        match &mut self.drawing {
            Drawing::Bases(bases) if look.page < bases.pages.len() => bases.page = look.page,
            Drawing::Trace(trace) => {
                trace.is_shaded = look.overlay;
                trace.page = if look.page < trace.pages().len() { look.page } else { 0 };
            }
            Drawing::Picture(picture) => {
                picture.is_shaded = look.overlay;
                picture.show_blocks(look.page == 1);
                let is_usable = |own: &GreyWindow| own.level.is_finite() && own.width > 0.0;
                picture.window = look.window.filter(is_usable).unwrap_or(picture.window);
            }
            Drawing::Timeline(timeline) => {
                timeline.page = if look.page < timeline.pages().len() { look.page } else { 0 };
            }
            _ => {}
        }
        self
    }
}
