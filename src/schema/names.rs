//! Matching the names that people type to the names that a model has.

use std::collections::HashMap;

/// Of two names that differ by one swapped pair of letters.
const SWAP_LIKENESS: f64 = 0.95;

/// A name without the differences that people and libraries introduce: case, word separators and
/// Unicode form.
pub fn plain_name(name: &str) -> String {
    let mut plain = String::with_capacity(name.len());
    let mut after_separator = false;
    for c in crate::format::normal_form(name).chars().flat_map(char::to_lowercase) {
        if c.is_whitespace() || matches!(c, '_' | '.' | '-') {
            after_separator = true;
            continue;
        }
        // "pm2.5" and "pm25" are different names.
        if after_separator && c.is_ascii_digit() && plain.ends_with(|p: char| p.is_ascii_digit()) {
            plain.push('_');
        }
        plain.push(c);
        after_separator = false;
    }
    // The sign is all that tells "CD4-" from "CD4".
    if name.trim_end().ends_with('-') {
        plain.push('-');
    }
    plain
}

/// Finds names exactly or, failing that, by [`plain_name`] when only one candidate has it.
pub struct NameIndex<'a> {
    exact: HashMap<&'a str, usize>,
    plain: HashMap<String, Option<usize>>,
}

impl<'a> NameIndex<'a> {
    /// Earlier entries win an exact tie.
    pub fn new(names: impl Iterator<Item = (usize, &'a str)>) -> Self {
        let mut index = Self { exact: HashMap::new(), plain: HashMap::new() };
        for (position, name) in names {
            index.exact.entry(name.trim()).or_insert(position);
            let only = index.plain.entry(plain_name(name)).or_insert(Some(position));
            *only = only.filter(|&earlier| earlier == position);
        }
        index.plain.remove("");
        index
    }

    pub fn exactly(&self, name: &str) -> Option<usize> {
        self.exact.get(name.trim()).copied()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.exactly(name).or_else(|| *self.plain.get(&plain_name(name))?)
    }
}

/// The candidate that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let short = |text: &str| text.chars().take(64).collect::<String>().to_lowercase();
    let name = short(name);
    // Jaro's measure sees no swap in a name as short as "dpb".
    let is_swap = |other: &str| {
        other.len() == name.len()
            && strsim::osa_distance(&name, other) == 1
            && strsim::levenshtein(&name, other) == 2
    };
    let likeness = |other: String| {
        let likeness = strsim::jaro_winkler(&name, &other);
        if is_swap(&other) { likeness.max(SWAP_LIKENESS) } else { likeness }
    };
    candidates
        .map(|candidate| (likeness(short(candidate)), candidate))
        .filter(|&(likeness, _)| likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}
