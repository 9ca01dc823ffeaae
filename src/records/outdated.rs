//! A derived value and its sources, from different days: the later stands.

use std::collections::BTreeSet;
use std::rc::Rc;

use chrono::NaiveDate;
use ndarray::ArrayView1;

use super::Records;
use super::check::shown;
use super::finding::{Cause, RawFinding};
use crate::model::relations::Formula;
use crate::schema::Schema;
use crate::words::{Text, say};

/// Between a value and what a source of its own day gives. More is a slip, and not an old height.
const MOST_DRIFT: f64 = 0.1;

/// What the dates make of one derived value.
enum Ruling {
    /// A source is later.
    WorkOut,
    /// It is later than these sources, which do not give it.
    SetAside(Vec<usize>),
}

impl Records {
    /// Before the derived values that the rows lack are worked out.
    pub(super) fn settle_by_dates(&mut self) {
        let relations = Rc::clone(&self.relations);
        let mut dropped = BTreeSet::new();
        let mut notices = Vec::new();
        for notes in self.notes.chunk_by(|a, b| a.row == b.row) {
            let place = notes[0].row;
            let mut row = self.values.row_mut(place);
            let mut dates: Vec<Option<NaiveDate>> = vec![None; row.len()];
            for note in notes.iter().filter(|note| !row[note.feature].is_nan()) {
                dates[note.feature] = note.date.as_deref().and_then(|date| date.parse().ok());
            }
            let mut set_aside = Vec::new();
            for formula in &relations.formulas {
                let own = formula.feature;
                let ruling = ruling(formula, &self.schema, row.view(), &dates);
                let notice = ruling.as_ref().filter(|_| formula.disagrees(row.view()));
                if let Some((ruling, date)) = notice.zip(dates[own]) {
                    let cause = Cause::Notice(ruling.told(formula, &self.schema, row.view(), date));
                    notices.push(RawFinding { row: Some(place), feature: Some(own), cause });
                }
                if let Some(text) = overtaken(formula, &self.schema, row.view(), &dates) {
                    let cause = Cause::Notice(text);
                    notices.push(RawFinding { row: Some(place), feature: Some(own), cause });
                }
                match ruling {
                    Some(Ruling::WorkOut) => {
                        row[own] = f64::NAN;
                        dropped.insert((place, own));
                    }
                    Some(Ruling::SetAside(sources)) => set_aside.extend(sources),
                    None => {}
                }
                if row[own].is_nan() {
                    row[own] = formula.of(row.view());
                    dates[own] = latest(formula, &dates);
                }
            }
            // Only now, since another formula may have needed them.
            for source in set_aside {
                row[source] = f64::NAN;
                dropped.insert((place, source));
            }
        }
        self.notes.retain(|note| !dropped.contains(&(note.row, note.feature)));
        self.findings.retain(|finding| {
            let cell = finding.row.zip(finding.feature);
            finding.is_blocking() || cell.is_none_or(|cell| !dropped.contains(&cell))
        });
        // First in their rows, since a long list of notices is folded.
        self.findings.splice(0..0, notices);
        self.findings.sort_by_key(|finding| finding.row);
    }
}

fn latest(formula: &Formula, dates: &[Option<NaiveDate>]) -> Option<NaiveDate> {
    formula.sources.iter().filter_map(|&source| dates[source]).max()
}

/// What to say of a value that is older than one source, and cannot be worked out for lack of another.
fn overtaken(
    formula: &Formula,
    schema: &Schema,
    row: ArrayView1<f64>,
    dates: &[Option<NaiveDate>],
) -> Option<Text> {
    let date = dates[formula.feature].filter(|&date| Some(date) < latest(formula, dates))?;
    let labels = |is_meant: &dyn Fn(usize) -> bool| {
        let sources = formula.sources.iter().filter(|&&own| is_meant(own));
        Text::all_of(sources.map(|&own| schema.features[own].label()))
    };
    let later = labels(&|own| dates[own] > Some(date));
    let lacking = labels(&|own| row[own].is_nan());
    (!lacking.is_empty()).then(|| say!(derived_overtaken, date, later, lacking))
}

fn ruling(
    formula: &Formula,
    schema: &Schema,
    row: ArrayView1<f64>,
    dates: &[Option<NaiveDate>],
) -> Option<Ruling> {
    let (date, latest) = dates[formula.feature].zip(latest(formula, dates))?;
    let expected = Some(formula.of(row)).filter(|value| !value.is_nan())?;
    if latest > date {
        return Some(Ruling::WorkOut);
    }
    let is_slip = latest == date && (expected / row[formula.feature] - 1.0).abs() > MOST_DRIFT;
    // A source that is derived itself would only be worked out again.
    let is_old = |&source: &usize| {
        dates[source].is_some_and(|own| own < date)
            && schema.features[source].card.formula.is_none()
    };
    let old: Vec<_> = formula.own_sources().filter(is_old).collect();
    (!is_slip && !old.is_empty() && formula.disagrees(row)).then_some(Ruling::SetAside(old))
}

impl Ruling {
    fn told(
        &self,
        formula: &Formula,
        schema: &Schema,
        row: ArrayView1<f64>,
        date: NaiveDate,
    ) -> Text {
        let named = |&source: &usize| {
            let feature = &schema.features[source];
            say!(conflict_field, label = feature.label(), value = shown(feature, row[source]))
        };
        let derived = &schema.features[formula.feature];
        let given = shown(derived, row[formula.feature]);
        let expected = shown(derived, formula.of(row));
        match self {
            Self::WorkOut => {
                let sources = Text::all_of(formula.sources.iter().map(named));
                say!(derived_outdated, given, date, expected, sources)
            }
            Self::SetAside(old) => {
                let sources = Text::all_of(old.iter().map(named));
                say!(derived_sources_outdated, given, date, expected, sources)
            }
        }
    }
}
