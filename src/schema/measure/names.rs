//! From a column's name to the measures that it may be. For proposals only: no reader matches by these.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::{Level, Measure};

/// A measure that a name may stand for.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub measure: &'static Measure,
    /// The name means nothing else. If not, the author must be asked, even of a lone candidate.
    pub is_sure: bool,
}

/// They add nothing to the name of a blood test.
const BEFORE: [&str; 5] = ["serum", "plasma", "blood", "nivelde", "nivelesde"];
#[rustfmt::skip]
const AFTER: [&str; 10] = [
    "serum", "plasma", "blood", "level", "levels", "serico", "serica", "plasmatico", "plasmatica", "ensangre",
];

static BY_NAME: LazyLock<HashMap<String, Vec<Candidate>>> = LazyLock::new(|| {
    let mut index = HashMap::<_, Vec<Candidate>>::new();
    for measure in Measure::all() {
        for (name, is_sure) in measure.names() {
            let candidates = index.entry(key(name)).or_default();
            // The first spelling counts, so that a listed `?` overrules the label.
            if candidates.last().is_none_or(|last| last.measure != measure) {
                candidates.push(Candidate { measure, is_sure });
            }
        }
    }
    index
});

/// Without case, accents or separators. `%`, `#` and `+` tell measures apart, so they stay.
pub(super) fn key(name: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || "%#+".contains(*c);
    name.nfkd().flat_map(char::to_lowercase).filter(is_kept).collect()
}

impl Measure {
    /// Every measure that a whole name may stand for, in the table's order.
    pub fn named(name: &str) -> Vec<Candidate> {
        let name = key(name);
        if let Some(candidates) = BY_NAME.get(&name) {
            return candidates.clone();
        }
        let after_word = BEFORE.iter().filter_map(|word| name.strip_prefix(word));
        let stems = after_word.chain(AFTER.iter().filter_map(|word| name.strip_suffix(word)));
        let candidates = stems.filter_map(|stem| BY_NAME.get(stem)).flatten();
        candidates.filter(|candidate| candidate.measure.is_of_blood).copied().collect()
    }

    /// Each name, and whether it is sure. The label is the last.
    pub fn names(&self) -> impl Iterator<Item = (&'static str, bool)> + use<> {
        let listed = self.names.split(", ").chain([self.label]).filter(|name| !name.is_empty());
        listed.map(|name| name.strip_prefix('?').map_or((name, true), |name| (name, false)))
    }

    /// The category that a model's word for one stands for.
    pub fn level(&self, word: &str) -> Option<&Level> {
        let word = Some(key(word)).filter(|word| !word.is_empty())?;
        self.levels.iter().find(|level| {
            level.names.split(", ").chain([level.label, level.spanish]).any(|own| key(own) == word)
        })
    }
}
