//! Limits of size, checked before anything is allocated. docs/recordings.md lists them.

use crate::{Error, Result};

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    what: &'static str,
}

/// Samples or pixel values, in one file and in all that are read together.
pub const VALUES: Limit = Limit { most: 128_000_000, what: "values" };
pub const CHANNELS: Limit = Limit { most: 1_024, what: "channels" };
/// Of an image's width or height.
pub const SIDE: Limit = Limit { most: 16_384, what: "pixels along a side" };
pub const FRAMES: Limit = Limit { most: 10_000, what: "frames or arrays" };
pub const MARKS: Limit = Limit { most: 1_000_000, what: "annotations" };
pub const UNPACKED_BYTES: Limit = Limit { most: 256_000_000, what: "bytes when unpacked" };
pub const NESTING: Limit = Limit { most: 64, what: "levels of nesting" };
/// DICOM's elements, or XML's nodes.
pub const ELEMENTS: Limit = Limit { most: 2_000_000, what: "elements" };
/// The XML parser's time grows with the square of their number.
pub const XML_PREFIXES: Limit = Limit { most: 100, what: "XML prefixes" };
/// Of one channel, before and after resampling.
pub const WINDOW: Limit = Limit { most: 2_000_000, what: "samples in a window" };

impl Limit {
    pub fn check(self, size: usize) -> Result<usize> {
        if size <= self.most { Ok(size) } else { Err(self.exceeded()) }
    }

    pub fn check_product(self, sizes: &[usize]) -> Result<usize> {
        self.check(sizes.iter().fold(1, |product, &size| product.saturating_mul(size)))
    }

    pub(crate) fn exceeded(self) -> Error {
        Error::TooLarge { what: self.what, most: self.most }
    }
}
