//! Limits of size and nesting, set well above real use. docs/limits.md lists them for users.

use crate::{Error, Result};

#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub most: usize,
    what: &'static str,
    advice: &'static str,
}

const CHECK_FILE: &str = "Check that this is the right file, or train a smaller model.";
const SPLIT_FILE: &str = "Split the patients into smaller files.";

pub const FILE_BYTES: Limit = Limit::new(
    256_000_000,
    "The file's size in bytes",
    "Check that this is the right file, or use a smaller one.",
);
pub const CARD_BYTES: Limit =
    Limit::new(16_000_000, "The model card's size in bytes", "Check that this is the right file.");
pub const NESTING: Limit = Limit::new(512, "The file's depth of nesting", CHECK_FILE);
pub const FEATURES: Limit = Limit::new(100_000, "The model's number of features", CHECK_FILE);
pub const OUTPUTS: Limit = Limit::new(1_000, "The model's number of outputs", CHECK_FILE);
pub const TREES: Limit = Limit::new(1_000_000, "The model's number of trees", CHECK_FILE);
pub const NODES: Limit = Limit::new(20_000_000, "The model's number of tree nodes", CHECK_FILE);
pub const DEPTH: Limit = Limit::new(1_000, "A tree's depth", CHECK_FILE);
pub const COLUMNS: Limit =
    Limit::new(200_000, "The number of columns", "Remove the columns that the model does not use.");
pub const ROWS: Limit = Limit::new(2_000_000, "The number of rows", SPLIT_FILE);
pub const CELLS: Limit = Limit::new(50_000_000, "The number of rows times features", SPLIT_FILE);
pub const JSON_VALUES: Limit =
    Limit::new(10_000_000, "The number of values in this JSON file", "Save it as CSV.");
pub const RESULT_VALUES: Limit =
    Limit::new(100_000_000, "The number of values in this result", "Ask for fewer rows at a time.");
pub const KERNEL_FEATURES: Limit =
    Limit::new(1_000, "The number of features for KernelSHAP", "Use LIME, or a model of trees.");
pub const UNPACKED_BYTES: Limit =
    Limit::new(256_000_000, "The file's size in bytes, once unpacked,", CHECK_FILE);
pub const COMPRESSION: Limit = Limit::new(
    200,
    "The file's ratio of compression",
    "Check that this is the right file, and save it without compression.",
);
pub const OBJECTS: Limit = Limit::new(2_000_000, "The number of objects in the file", CHECK_FILE);
/// How many times over a reader may go through a file's contents, by way of shared references.
pub const REUSE: Limit =
    Limit::new(8, "The number of times that the file's parts are reused", CHECK_FILE);
pub const ESTIMATOR_NESTING: Limit =
    Limit::new(32, "The depth of estimators within estimators", CHECK_FILE);
pub const ENCODING_STEPS: Limit =
    Limit::new(2_000_000, "The number of preprocessing steps, over all columns,", CHECK_FILE);
pub const LIME_FEATURES: Limit =
    Limit::new(5_000, "The number of features for LIME", "Use TreeSHAP for this model.");
pub const LIME_SAMPLES: Limit =
    Limit::new(1_000_000, "The number of LIME samples", "Ask for fewer samples.");

impl Limit {
    const fn new(most: usize, what: &'static str, advice: &'static str) -> Self {
        Self { most, what, advice }
    }

    pub fn check(self, size: usize) -> Result<usize> {
        if size <= self.most { Ok(size) } else { Err(self.exceeded()) }
    }

    pub fn check_product(self, sizes: &[usize]) -> Result<usize> {
        self.check(sizes.iter().fold(1, |product, &size| product.saturating_mul(size)))
    }

    pub(crate) fn exceeded(self) -> Error {
        let limit = crate::format::number::grouped(self.most);
        Error::TooLarge { what: self.what, limit, advice: self.advice }
    }
}
