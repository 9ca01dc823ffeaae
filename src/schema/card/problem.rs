//! What is wrong with a card, and where.

use serde::Serialize;
use tsify::Tsify;

use crate::words::Text;

/// Something that is wrong with a card, or looks it.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct CardProblem {
    /// The name of the entry of `features` that has it, if one does.
    pub feature: Option<String>,
    /// The key in that entry, or else in the card: `unit`, `outcome.column`. It is empty for the whole.
    pub key: String,
    /// A whole sentence.
    pub message: Text,
    /// What the key's value may have been meant for.
    pub suggestion: Option<String>,
    /// Whether the card cannot be used. If it can, this is only a remark.
    pub refuses: bool,
}
