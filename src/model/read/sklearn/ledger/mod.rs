//! Every attribute that a saved object may have. One that is not listed could change a prediction,
//! and is refused by name.

pub mod boosters;
mod estimators;
mod steps;

use std::collections::HashSet;
use std::sync::LazyLock;

use super::{NEWEST_RELEASE, beside, release, unknown_class, unknown_option};
use crate::error::{listed, quoted};
use crate::format::python::Value;
use crate::{Error, Result};

/// Some attributes of some classes. A class has those of every entry that names it, and each field
/// holds names with spaces between.
pub struct Entry {
    pub classes: &'static str,
    /// The reader reads these, and refuses any value that it cannot reproduce.
    pub honoured: &'static str,
    /// These only steer training, record it, or repeat what is honoured.
    pub harmless: &'static str,
    /// These must be absent, `None` or false.
    pub refused: &'static str,
}

/// What scikit-learn's base classes may put on anything.
const COMMON: Entry = Entry {
    classes: "",
    honoured: "_sklearn_version n_features_in_ feature_names_in_",
    harmless: "_sklearn_output_config _metadata_request _skl_callbacks _skl_callbacks_to_teardown \
               _callback_fit_ctx _parent_callback_ctx random_state verbose n_jobs warm_start",
    refused: "",
};

fn has(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|listed| listed == name)
}

/// Checks an object of scikit-learn or imbalanced-learn.
pub fn check(object: Value) -> Result<()> {
    if !matches!(object.package_and_class().0, "sklearn" | "imblearn") {
        return Err(unknown_class(object));
    }
    if is_usual_tree(object)? {
        return Ok(());
    }
    check_against(object, estimators::ENTRIES.iter().chain(steps::ENTRIES))
}

/// A forest has thousands of trees, so their attributes are looked up in a set.
fn is_usual_tree(object: Value) -> Result<bool> {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lists = [estimators::TREES, COMMON].map(|entry| [entry.honoured, entry.harmless]);
        lists.into_iter().flatten().flat_map(str::split_ascii_whitespace).collect()
    });
    Ok(has(estimators::TREES.classes, object.class_name().unwrap_or_default())
        && object
            .entries()?
            .all(|(name, _)| name.as_text().is_some_and(|name| NAMES.contains(name))))
}

pub fn check_against<'a>(object: Value, ledger: impl IntoIterator<Item = &'a Entry>) -> Result<()> {
    check_except(object, ledger, &|_| false)
}

/// `is_judged` picks out the attributes that the caller answers for.
pub fn check_except<'a>(
    object: Value,
    ledger: impl IntoIterator<Item = &'a Entry>,
    is_judged: &dyn Fn(&str) -> bool,
) -> Result<()> {
    let class = object.class_name().unwrap_or_default();
    let mut entries: Vec<_> =
        ledger.into_iter().filter(|entry| has(entry.classes, class)).collect();
    if entries.is_empty() {
        return Err(unknown_class(object));
    }
    entries.push(&COMMON);
    let is_newer = release(object)? > NEWEST_RELEASE;
    let mut unknown = Vec::new();
    for (name, value) in object.entries()? {
        let name = name.as_text().unwrap_or_default();
        if entries.iter().any(|entry| has(entry.refused, name)) {
            if !value.is_none() && value.number() != Ok(0.0) {
                return Err(unknown_option(object, name));
            }
        } else if !entries
            .iter()
            .any(|entry| has(entry.honoured, name) || has(entry.harmless, name))
            && !is_judged(name)
            && !beside::is_description(object, name, value, is_newer)?
        {
            unknown.push(name);
        }
    }
    if unknown.is_empty() {
        return Ok(());
    }
    Err(Error::Unsupported(format!(
        "The {} in this file has {}, which Bedside does not know, and which could change its predictions. \
         Delete what you added to it yourself, or train it with a release that the manual lists.",
        quoted(class),
        listed(unknown)
    )))
}
