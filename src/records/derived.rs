//! Derived inputs in records: a file or a form may have the value, its sources, or both.

use std::collections::BTreeSet;

use ndarray::ArrayView1;

use super::Records;
use super::check::CheckCause;
use super::finding::{Cause, CellCause, RawFinding};

impl Records {
    /// Works out the derived values that the rows lack, once they have been read.
    pub(super) fn derive(&mut self) {
        if !self.relations.formulas.is_empty() {
            self.settle_by_dates();
            for row in self.values.outer_iter_mut() {
                self.relations.fill(row);
            }
        }
        self.excuse_absent_columns();
        if self.unchecked {
            self.flag_required();
        }
    }

    /// A derived input needs no column if its sources have theirs, and they need none if it has.
    fn excuse_absent_columns(&mut self) {
        let features = &self.schema.features;
        let mut lacking: BTreeSet<_> = self.absent_features().into_keys().collect();
        for formula in &self.relations.formulas {
            if !formula.sources.iter().any(|source| lacking.contains(source)) {
                lacking.remove(&formula.feature);
            }
        }
        let mut needed: BTreeSet<_> =
            lacking.iter().copied().filter(|&own| !features[own].is_source).collect();
        for formula in self.relations.formulas.iter().rev() {
            if needed.contains(&formula.feature) {
                needed.extend(formula.sources.iter().filter(|source| lacking.contains(*source)));
            }
        }
        self.keep_absent(|feature| needed.contains(&feature));
    }

    /// Stops telling that the file has no column for a feature, unless it `is_kept`.
    pub(super) fn keep_absent(&mut self, is_kept: impl Fn(usize) -> bool) {
        self.findings.retain_mut(|finding| match &mut finding.cause {
            Cause::Absent { .. } if finding.row.is_none() => finding.feature.is_none_or(&is_kept),
            Cause::Unread { features, .. } => {
                *features = features.iter().copied().filter(|&own| is_kept(own)).collect();
                !features.is_empty()
            }
            _ => true,
        });
    }

    /// A cell cannot tell that a derived value is missing, and the input check is off.
    fn flag_required(&mut self) {
        let derived = self.relations.formulas.iter().map(|formula| formula.feature);
        for feature in derived.filter(|&own| self.schema.features[own].required) {
            for row in (0..self.values.nrows()).filter(|&row| self.values[(row, feature)].is_nan())
            {
                let cause = Cause::Cell { text: "".into(), cause: CellCause::Required };
                self.findings.push(RawFinding { row: Some(row), feature: Some(feature), cause });
            }
        }
        self.findings.sort_by_key(|finding| finding.row);
    }

    /// Drops what was found in the file about the values that `edited` ones have replaced in the one
    /// row, which was `before`.
    pub(super) fn forget_replaced(&mut self, before: ArrayView1<f64>, edited: &[usize]) {
        let mut excused = BTreeSet::new();
        let mut replaced = BTreeSet::new();
        for formula in &self.relations.formulas {
            let is_changed = |own: &usize| edited.contains(own) || excused.contains(own);
            let own = formula.feature;
            if formula.sources.iter().any(is_changed) && !edited.contains(&own) {
                excused.insert(own);
                if self.values[(0, own)].to_bits() != before[own].to_bits() {
                    replaced.insert(own);
                }
            }
        }
        let mut given: BTreeSet<_> = edited.iter().copied().collect();
        for formula in self.relations.formulas.iter().rev() {
            if given.contains(&formula.feature) {
                let is_source = |own: &&usize| self.schema.features[**own].is_source;
                given.extend(formula.sources.iter().filter(is_source));
            }
        }
        excused.extend(given.into_iter().filter(|own| !edited.contains(own)));
        self.keep_absent(|feature| !excused.contains(&feature));
        self.notes.retain(|note| !replaced.contains(&note.feature));
        self.findings.retain(|finding| finding.feature.is_none_or(|own| !replaced.contains(&own)));
    }

    /// The features whose values in a row were worked out from their sources.
    pub fn worked_out(&self, row: usize) -> Vec<usize> {
        let formulas = self.relations.formulas.iter();
        formulas.filter(|own| own.gives(self.values.row(row))).map(|own| own.feature).collect()
    }

    /// The places, among the card's rules, of those that a row breaks.
    pub fn broken_rules(&self, row: usize) -> Vec<usize> {
        let rule = |finding: &RawFinding| match &finding.cause {
            Cause::Check(CheckCause::Conflict(conflict)) => conflict.rule(),
            _ => None,
        };
        self.findings_of(Some(row)).iter().filter_map(rule).collect()
    }
}
