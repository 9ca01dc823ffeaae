//! Categories that a model knows only by the hashes of their labels.

use serde::{Deserialize, Serialize};

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// A row holds the label's hash.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct HashedLabels {
    known: Rc<BTreeSet<i32>>,
    /// Whether `known` has every label from training, and not only those that a split names.
    pub complete: bool,
    /// The labels that have been read, so that a hash can be shown as its text.
    /// They are patients' values, and are never stored.
    #[serde(skip)]
    spellings: Rc<RefCell<HashMap<i32, String>>>,
}

impl PartialEq for HashedLabels {
    fn eq(&self, other: &Self) -> bool {
        (&self.known, self.complete) == (&other.known, other.complete)
    }
}

impl HashedLabels {
    pub fn new(known: BTreeSet<i32>, complete: bool) -> Self {
        Self { known: Rc::new(known), complete, spellings: Rc::default() }
    }

    /// With every label from training.
    pub fn completed(&self, hashes: impl Iterator<Item = i32>) -> Self {
        Self::new(self.known.iter().copied().chain(hashes).collect(), true)
    }

    /// The low half of CityHash64, version 1.0.2.
    pub fn hash(label: &str) -> i32 {
        naive_cityhash::cityhash64(label.as_bytes()) as i32
    }

    pub fn knows(&self, label: &str) -> bool {
        self.known.contains(&Self::hash(label))
    }

    pub fn value(&self, label: &str) -> f64 {
        let hash = Self::hash(label);
        self.spellings.borrow_mut().entry(hash).or_insert_with(|| label.to_owned());
        hash.into()
    }

    pub fn label(&self, value: f64) -> Option<String> {
        self.spellings.borrow().get(&(value as i32)).cloned()
    }
}
