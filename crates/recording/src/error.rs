//! Why a recording is not read, or does not suit a model. No variant quotes a header's free text.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("not a signal or an image in a known format")]
    Unrecognised,
    #[error("the file is cut short")]
    Truncated,
    /// Holds the part that is wrong, in plain English.
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
    /// Holds the feature's name, in plain English.
    #[error("{0} is not supported")]
    Unsupported(String),
    #[error("more than {most} {what}")]
    TooLarge { what: &'static str, most: usize },
    /// A WFDB record needs its header and its samples.
    #[error("the record's .{extension} file is missing")]
    MissingFile { extension: &'static str },
    #[error("the file has no samples or pixels")]
    Empty,
    /// Of a table of samples. Both count from 1.
    #[error("row {row}, column {column} is not a number")]
    NotANumber { row: usize, column: usize },
    #[error("the times are not evenly spaced at row {row}")]
    UnevenTimes { row: usize },

    /// Holds the model's names for them.
    #[error("these channels are missing: {}", .0.join(", "))]
    MissingChannels(Vec<String>),
    #[error("more than one channel is {0}")]
    RepeatedChannel(String),
    #[error("there are {found} channels, and the model takes {expected}")]
    ChannelCount { found: usize, expected: usize },
    /// This and the next two are answered by [`crate::Signal::assume`].
    #[error("the channels have no names")]
    NoNames,
    #[error("the file does not give its sampling rate")]
    NoRate,
    #[error("the file does not give the unit of {channel}")]
    NoUnit { channel: String },
    #[error("{channel} is in {found}, and the model takes {expected}")]
    WrongUnit { channel: String, found: String, expected: String },
    /// The steps do not say how to resample.
    #[error("the rate is {found} Hz, and the model takes {expected} Hz")]
    WrongRate { found: f64, expected: f64 },
    /// In samples at the model's rate.
    #[error("there are {found} samples, and the model takes {expected}")]
    WrongLength { found: usize, expected: usize },
    #[error("{channel} has missing samples")]
    Gap { channel: String },
    /// Width and height. The steps do not say how to resize.
    #[error("the image is {found:?}, and the model takes {expected:?}")]
    WrongSize { found: [usize; 2], expected: [usize; 2] },
    #[error("the image does not say which values are black and white")]
    NoLevels,
    #[error("the image has transparent parts")]
    Transparent,
    /// A mistake in the steps, in plain English.
    #[error("the preparation is impossible: {0}")]
    BadStep(&'static str),
}

impl Error {
    pub(crate) fn unsupported(feature: impl Into<String>) -> Self {
        Self::Unsupported(feature.into())
    }
}

/// An error, with the name that the caller gave the file.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{file}: {error}")]
pub struct Failure {
    pub file: String,
    pub error: Error,
}
