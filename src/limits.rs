//! Limits of size and nesting, set well above real use. docs/limits.md lists them for users.

use crate::words::{Text, say};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub most: usize,
    refusal: fn(most: usize) -> Text,
}

/// The most that is allowed, and the message that refuses more.
macro_rules! limit {
    ($most:expr, $message:ident) => {
        Limit { most: $most, refusal: |most| say!($message, most) }
    };
}

pub const FILE_BYTES: Limit = limit!(256_000_000, limit_file_bytes);
/// A network on a signal or an image, or its weights. ViT-B has 346 MB of them.
pub const NETWORK_BYTES: Limit = limit!(400_000_000, limit_file_bytes);
pub const CARD_BYTES: Limit = limit!(16_000_000, limit_card_bytes);
pub const DICTIONARY_BYTES: Limit = limit!(8_000_000, limit_dictionary_bytes);
pub const DICTIONARY_LINES: Limit = limit!(50_000, limit_dictionary_lines);
pub const NESTING: Limit = limit!(512, limit_nesting);
/// Brackets and operators inside one another, in a formula or an equation.
pub const BRACKETS: Limit = limit!(128, limit_nesting);
pub const EQUATION_BYTES: Limit = limit!(200_000, limit_equation_bytes);
pub const EXPRESSION_PARTS: Limit = limit!(200_000, limit_expression_parts);
/// A table that many columns share is stored once for each.
pub const STORED_BYTES: Limit = limit!(1_000_000_000, limit_stored_bytes);
/// The same, of the different terms or fields of an equation or a PMML file.
pub const TERM_BYTES: Limit = limit!(64_000_000, limit_stored_bytes);
pub const LIST_ITEMS: Limit = limit!(1_000, limit_list_items);
/// A card's formulas and rules.
pub const STATEMENTS: Limit = limit!(1_000, limit_statements);
pub const XML_NODES: Limit = limit!(10_000_000, limit_xml_nodes);
/// The XML parser's time grows with the square of their number.
pub const XML_PREFIXES: Limit = limit!(100, limit_xml_prefixes);
/// Questions asked, beyond a few for each node, in turning PMML's predicates into splits.
pub const PREDICATE_WORK: Limit = limit!(40_000_000, limit_predicate_work);
pub const FEATURES: Limit = limit!(100_000, limit_features);
pub const OUTPUTS: Limit = limit!(1_000, limit_outputs);
pub const TREES: Limit = limit!(1_000_000, limit_trees);
pub const NODES: Limit = limit!(20_000_000, limit_nodes);
pub const DEPTH: Limit = limit!(1_000, limit_depth);
pub const COLUMNS: Limit = limit!(200_000, limit_columns);
pub const ROWS: Limit = limit!(2_000_000, limit_rows);
pub const CELLS: Limit = limit!(50_000_000, limit_cells);
pub const JSON_VALUES: Limit = limit!(10_000_000, limit_json_values);
pub const RESULT_VALUES: Limit = limit!(100_000_000, limit_result_values);
pub const SAMPLED_FEATURES: Limit = limit!(1_000, limit_sampled_features);
pub const UNPACKED_BYTES: Limit = limit!(256_000_000, limit_unpacked_bytes);
pub const COMPRESSION: Limit = limit!(200, limit_compression);
pub const OBJECTS: Limit = limit!(2_000_000, limit_objects);
/// Some of R's forests have an object for each node.
pub const R_OBJECTS: Limit = limit!(10_000_000, limit_objects);
/// How many times over a reader may go through a file's contents, by way of shared references.
pub const REUSE: Limit = limit!(8, limit_reuse);
pub const ESTIMATOR_NESTING: Limit = limit!(32, limit_estimator_nesting);
/// Models that the first is compared with.
pub const RIVALS: Limit = limit!(5, limit_rivals);
pub const PARTS: Limit = limit!(200, limit_parts);
pub const ENCODING_STEPS: Limit = limit!(2_000_000, limit_encoding_steps);
pub const COVARIED_COLUMNS: Limit = limit!(2_000, limit_covaried_columns);
/// Groups and datasets, and the messages of any one.
pub const HDF5_OBJECTS: Limit = limit!(20_000, limit_hdf5_objects);
/// Of a network, over all its layers and activations.
pub const UNITS: Limit = limit!(200_000, limit_units);
/// Of a signal in a CSV file, or of a table that lists recordings.
pub const RAW_CELLS: Limit = limit!(10_000_000, limit_cells);
/// Recordings that are open at once, as a record or as the reference.
pub const CASES: Limit = limit!(20_000, limit_cases);
/// In all their windows.
pub const PREPARED_VALUES: Limit = limit!(60_000_000, limit_prepared_values);
pub const FOLDS: Limit = limit!(100, limit_folds);
pub const LIME_FEATURES: Limit = limit!(5_000, limit_lime_features);
pub const LIME_SAMPLES: Limit = limit!(1_000_000, limit_lime_samples);
/// A file with more patients, or more dated measures, is read up to one date only.
pub const FOLLOWED_PATIENTS: usize = 1_000;
pub const FOLLOWED_MEASURES: usize = 500_000;
/// Of one label, title or caption of a plot. A longer one ends in an ellipsis.
pub const PLOT_LETTERS: usize = 4_000;

impl Limit {
    pub fn check(self, size: usize) -> Result<usize> {
        if size <= self.most { Ok(size) } else { Err(self.exceeded()) }
    }

    pub fn check_product(self, sizes: &[usize]) -> Result<usize> {
        self.check(sizes.iter().fold(1, |product, &size| product.saturating_mul(size)))
    }

    pub(crate) fn exceeded(self) -> Error {
        Error::Refused((self.refusal)(self.most))
    }
}
