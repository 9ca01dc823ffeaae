//! What a presenter is told beside a method's result.

use std::collections::BTreeMap;
use std::ops::Deref;

use ndarray::ArrayView1;

use super::Subject;
use crate::explain::rules::Clause;
use crate::narrate::{Glance, Headline, side_of};
use crate::records::Checked;
use crate::stats::Distribution;
use crate::words::{Text, say};

pub struct AboutPatient {
    pub subject: Subject,
    /// One row.
    pub patient: Checked,
    pub origin: Origin,
    pub prediction: f64,
    /// By the user, and not by the card or the cohort.
    pub is_threshold_chosen: bool,
    pub group: Option<AboutGroup>,
}

/// What a patient's file says. One who was typed has none.
#[derive(Clone, Default)]
pub struct Origin {
    pub name: Option<Text>,
    /// The file's own cell, for each feature that was typed over.
    pub record_had: BTreeMap<String, String>,
}

/// Whom a patient is compared with.
pub struct AboutGroup {
    /// "the 1,000 patients of the reference cohort"
    pub name: Text,
    /// Its name in a comparison, which leaves it to the small print to say that its patients are invented.
    pub plain_name: Text,
    /// How it was narrowed.
    pub clauses: Vec<Clause>,
    pub size: usize,
    /// `None` until the cohort has been scored.
    pub average: Option<f64>,
    /// The lowest and the highest of its predictions, likewise.
    pub extent: Option<[f64; 2]>,
    /// Everyone, whether in the group or not.
    pub cohort: Checked,
}

impl AboutPatient {
    pub fn row(&self) -> ArrayView1<'_, f64> {
        self.patient.row(0)
    }

    /// For a name that a result took from the schema.
    pub fn value_of(&self, name: &str) -> f64 {
        self.row()[self.schema.feature(name).expect("the name came from the schema")]
    }

    /// The cohort's values of a feature, if it has any.
    pub fn seen(&self, feature: usize) -> Option<&Distribution> {
        self.group.as_ref()?.cohort.population().seen(feature)
    }

    pub fn headline(&self) -> Headline {
        let peers = self.peers(self.group.as_ref());
        let average = peers.and_then(|peers| Some((peers.name, peers.spread?.average)));
        let levels = self.threshold.as_slice();
        let mut headline =
            Headline::beside(&self.schema, self.output, self.prediction, average, levels);
        if let Some(level) = self.threshold.filter(|_| self.is_threshold_chosen) {
            let label = Some(say!(headline_chosen_threshold));
            headline.threshold =
                Some(side_of(self.shown_quantity(), self.prediction, level, label));
        }
        headline
    }

    pub fn glance(&self) -> Glance {
        let chosen = self.threshold.filter(|_| self.is_threshold_chosen);
        self.subject.glance([self.prediction; 2], self.group.as_ref(), chosen)
    }
}

impl AboutGroup {
    /// `None` for the whole cohort.
    pub fn narrowing(&self) -> Option<Text> {
        (!self.clauses.is_empty()).then(|| Clause::joined(&self.clauses))
    }
}

impl Deref for AboutPatient {
    type Target = Subject;

    fn deref(&self) -> &Subject {
        &self.subject
    }
}
