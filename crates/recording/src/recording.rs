//! What the readers give.

use crate::{Error, Result, limits};

#[derive(Debug, Clone, PartialEq)]
pub struct Named {
    /// The name that the caller gave the file. A WFDB record has its header's.
    pub file: String,
    /// Where a file holds several: the name of an `.npz` member, or a number from 1.
    pub part: Option<String>,
    pub recording: Recording,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Recording {
    Signal(Signal),
    Image(Image),
    Prepared(Prepared),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Signal {
    /// They all start at the same moment.
    pub channels: Vec<Channel>,
    pub marks: Vec<Mark>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Channel {
    /// Empty if the file gives none.
    pub name: String,
    pub unit: Option<String>,
    pub hz: Option<f64>,
    /// In `unit`, with NaN for a gap.
    pub samples: Vec<f32>,
    /// The lowest and highest values that the converter can give.
    pub limits: Option<[f32; 2]>,
}

/// A stretch of time, or a moment, that someone annotated.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    /// None if it is for all channels.
    pub channel: Option<usize>,
    /// Seconds from the start of the recording.
    pub start: f64,
    pub end: f64,
    /// From a fixed list, since free text may name a patient: a wave (`P`, `QRS`, `T`), a WFDB
    /// beat (`N`, `V`) or rhythm (`AFIB`), an event (`seizure`), or else `note`.
    pub label: &'static str,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// 1 for grey, 3 for red, green and blue, or as many as were stacked.
    pub channels: usize,
    /// Row by row from the top, with a pixel's channels together. DICOM's are rescaled.
    pub values: Vec<f32>,
    /// The lowest and highest values that the file can hold, such as 0 and 255.
    pub range: [f32; 2],
    /// How a DICOM file asks to be shown.
    pub window: Option<Voi>,
    /// Low values are white, as in DICOM's MONOCHROME1.
    pub inverted: bool,
    /// Some pixels were not opaque. Their colours are kept, and their alpha is dropped.
    pub transparent: bool,
}

/// DICOM's values of interest: what turns a value into a shade of grey.
#[derive(Debug, Clone, PartialEq)]
pub enum Voi {
    /// The values that are black and white.
    Linear([f32; 2]),
    Sigmoid {
        centre: f32,
        width: f32,
    },
    /// Shades from 0 to 1, for each whole value from `first`.
    Table {
        first: f32,
        shades: Vec<f32>,
    },
}

/// Input in the model's own layout, with the cases along the first axis.
#[derive(Debug, Clone, PartialEq)]
pub struct Prepared {
    pub shape: Vec<usize>,
    /// The last axis varies fastest.
    pub values: Vec<f32>,
}

impl Recording {
    /// How many samples or pixel values it holds.
    pub fn size(&self) -> usize {
        match self {
            Self::Signal(signal) => signal.channels.iter().map(|it| it.samples.len()).sum(),
            Self::Image(image) => image.values.len(),
            Self::Prepared(prepared) => prepared.values.len(),
        }
    }
}

impl Signal {
    /// Fills in what the file left unsaid, once someone has vouched for it. Its rate and unit
    /// stay, and `names` are taken if there is one for each channel.
    pub fn assume(&mut self, names: &[String], hz: Option<f64>, unit: Option<&str>) {
        let takes_names = names.len() == self.channels.len();
        for (index, channel) in self.channels.iter_mut().enumerate() {
            if takes_names {
                channel.name.clone_from(&names[index]);
            }
            channel.hz = channel.hz.or(hz);
            channel.unit = channel.unit.take().or(unit.map(Into::into));
        }
    }

    pub fn is_unnamed(&self) -> bool {
        self.channels.iter().all(|channel| channel.name.is_empty())
    }

    /// The length of the longest channel whose rate is known.
    pub fn seconds(&self) -> Option<f64> {
        let lengths = self.channels.iter().filter_map(|it| Some(it.samples.len() as f64 / it.hz?));
        lengths.reduce(f64::max)
    }
}

impl Image {
    /// An opaque image whose values run from 0 to `white`.
    pub fn new(width: usize, height: usize, channels: usize, values: Vec<f32>, white: f32) -> Self {
        let range = [0.0, white];
        let (window, inverted, transparent) = (None, false, false);
        Self { width, height, channels, values, range, window, inverted, transparent }
    }

    /// The number of values in an image of this size, if it is allowed.
    pub(crate) fn checked_size(width: usize, height: usize, channels: usize) -> Result<usize> {
        limits::SIDE.check(width.max(height))?;
        match limits::VALUES.check_product(&[width, height, limits::CHANNELS.check(channels)?])? {
            0 => Err(Error::Empty),
            size => Ok(size),
        }
    }
}
