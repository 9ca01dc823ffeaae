//! A text whose words are shaded. It stays text, so that it can be searched, copied and read aloud.

use serde::Serialize;
use tsify::Tsify;

use crate::words::Text;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ShadedPassage {
    pub title: Text,
    /// End to end, they are the text.
    pub runs: Vec<PassageRun>,
    /// Each says what its own look means.
    pub key: Vec<PassageRun>,
}

#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PassageRun {
    pub text: Text,
    /// CSS classes: a tone with "raises", "lowers" or "weighs"; "unknown"; "unread"; or none.
    pub look: String,
    /// From 0 to 1.
    pub shade: f32,
    /// Its value, if it is a word.
    pub figure: Text,
    /// The figure is written beside it. Otherwise it is only pointed at.
    pub is_labelled: bool,
}
