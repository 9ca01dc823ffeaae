//! What is known of a model's file.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Assembly;
use crate::format;
use crate::words::{Text, say, unworded};

/// Where a model came from, and what was decided while reading it.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Source {
    pub library: String,
    /// The file's XXH3-128 hash, as `xxhsum -H2` prints it. With steps, a hash of them all.
    pub digest: String,
    /// Whether the file names its features. If not, their order must be confirmed.
    pub named: bool,
    /// Set when training stopped early and the file holds trees past the best round.
    pub early_stopping: Option<EarlyStopping>,
    /// Set if it was saved in several parts.
    pub assembly: Option<Assembly>,
    /// Set when the file holds several models.
    pub choice: Option<super::Choice>,
    /// Set when it holds one for each of several penalties.
    pub lambda: Option<super::Choice>,
    /// What it was trained to predict, if the file says: `died`, `Surv(time, status == 2)`.
    #[serde(skip)]
    pub response: Option<String>,
    /// What a user of this model needs to be told.
    #[serde(with = "unworded")]
    pub notes: Vec<Text>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EarlyStopping {
    pub best_trees: usize,
    pub all_trees: usize,
    pub used: TreeChoice,
    /// False until the user chooses, if the file does not show who saved it.
    /// Results are withheld meanwhile.
    pub settled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum TreeChoice {
    Best,
    All,
}

impl Source {
    /// Tells one model from another: the files, and which of their models, penalties and trees are used.
    pub fn fingerprint(&self) -> String {
        let [choice, lambda] =
            [&self.choice, &self.lambda].map(|own| own.as_ref().map_or("", |own| &*own.used));
        let has_all_trees = self.early_stopping.is_some_and(|own| own.used == TreeChoice::All);
        format::digest(format!("{} {choice} {lambda} {has_all_trees}", self.digest).as_bytes())
    }

    /// The `library` of an equation.
    pub const EQUATION: &str = "Equation";

    /// Its `library`, for a reader.
    pub fn made_with(&self) -> Text {
        match self.library.as_str() {
            Self::EQUATION => say!(model_equation),
            library => Text::verbatim(library),
        }
    }
}
