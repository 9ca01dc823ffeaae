//! What an author did to the data before training. The enums are spelt as a card spells them.

use serde::{Deserialize, Serialize};

/// In order: leads, unit, resampling, filters, length, `normalise`, `mean` and `std`, layout.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SignalSteps {
    /// In the model's order.
    pub channels: Vec<String>,
    /// A name in a file, and the model's channel that it may stand for, such as MLII and II.
    pub aliases: Vec<(String, String)>,
    /// III, aVR, aVL and aVF are worked out from I and II, if a recording lacks them.
    pub derive_limb_leads: bool,
    pub hz: f64,
    /// One for all channels, or one for each. With none, values are taken as they are.
    pub units: Vec<String>,
    /// The length of the model's input.
    pub samples: usize,
    /// With none, a recording at another rate is refused.
    pub resampling: Option<Resampling>,
    pub filters: Vec<Filter>,
    /// The filters run at the recording's rate, before resampling.
    pub filter_first: bool,
    /// With none, a short recording is refused.
    pub pad: Option<Pad>,
    pub crop: Crop,
    /// Seconds on each side of a window that are resampled and filtered with it. With none, each
    /// window is prepared as if it were a whole recording.
    pub context: f64,
    pub scaling: Scaling,
    pub layout: Layout,
}

/// In order: levels from 0 to 1, grey or colour, resizing, cropping, scaling, layout.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ImageSteps {
    pub width: usize,
    pub height: usize,
    /// Colour is made grey, and grey is repeated, to suit.
    pub channels: usize,
    /// Blue comes first, as OpenCV reads a file.
    pub bgr: bool,
    pub levels: Levels,
    /// Values are rounded down to 256 levels first, as when DICOM is exported to PNG.
    pub eight_bit: bool,
    /// With none, an image of another size is refused.
    pub resize: Option<Resize>,
    pub interpolation: Interpolation,
    pub library: Library,
    /// For PyTorch (true unless said) and TensorFlow (false unless said).
    pub antialias: Option<bool>,
    pub scaling: Scaling,
    pub layout: Layout,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scaling {
    pub normalise: Option<Normalise>,
    /// None, one for all channels, or one for each.
    pub mean: Vec<f64>,
    pub std: Vec<f64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Layout {
    #[default]
    ChannelsFirst,
    ChannelsLast,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Resampling {
    /// `scipy.signal.resample`
    Fourier,
    /// `scipy.signal.resample_poly`
    Polyphase,
    /// `numpy.interp` at the new samples' times.
    Linear,
    /// `numpy.interp` between two `linspace`s, which keeps the first and last samples.
    Linspace,
}

/// A Butterworth filter, which has `low`, `high` or both, or else a `notch`. All are in hertz.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Filter {
    /// Slower waves are taken out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low: Option<f64>,
    /// Faster waves are taken out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<f64>,
    /// As given to `scipy.signal.butter`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notch: Option<f64>,
    /// As given to `scipy.signal.iirnotch`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality: Option<f64>,
    /// Forward only, as `lfilter` and `sosfilt`. Otherwise as `filtfilt` and `sosfiltfilt`.
    #[serde(default)]
    pub causal: bool,
}

/// Where zeros are added to a short recording.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Pad {
    End,
    Start,
    Both,
}

/// What is taken from a long recording.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Crop {
    /// One window after another. The last ends with the recording, so it may overlap.
    #[default]
    Windows,
    Start,
    Centre,
}

/// Scaling by a case's own values: of each channel, or of all its channels together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Normalise {
    ZScore,
    ZScoreTogether,
    /// From 0 to 1.
    MinMax,
    MinMaxTogether,
    /// Less the channel's mean, over its highest value less its lowest.
    PeakToPeak,
    /// Less the channel's mean.
    Centre,
}

/// Which of an image's values become 0 and 1. MONOCHROME1 is then inverted.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Levels {
    /// The file's own window, or else its whole range. Signed or rescaled values need a window.
    #[default]
    Shown,
    /// All that the file's bits can hold.
    Range,
    /// The image's lowest and highest values.
    MinMax,
    /// The lowest and highest after the file's own window.
    ShownMinMax,
    /// A centre and a width, such as in Hounsfield units: one for all channels, or one for each.
    Windows(Vec<[f64; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Resize {
    /// Straight to the model's size.
    Stretch,
    /// The shorter side to this length, and then the centre: `Resize(256)`, `CenterCrop(224)`.
    Shorter(usize),
    /// Both sides to this length, and then the centre.
    Square(usize),
    /// The largest central part of the model's shape, and then to its size.
    Centre,
    /// To fit inside the model's size, with black on both sides.
    Pad,
    /// The centre, with no resizing.
    Crop,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Interpolation {
    Nearest,
    #[default]
    Bilinear,
    Bicubic,
    Lanczos,
    Area,
}

/// Whose resizing and greys. Pillow and OpenCV round an 8-bit image to 8 bits again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Library {
    /// Also torchvision on a Pillow image, and Keras' `load_img`.
    #[default]
    Pillow,
    Opencv,
    /// On a tensor of floats.
    Pytorch,
    Tensorflow,
}
