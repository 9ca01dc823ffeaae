//! A file may have a value as it was measured, or as the model takes it, such as its logarithm.
//!
//! While a file is read, the model's own column is one more feature. Then the two become one.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use ndarray::s;

use super::names::Named;
use crate::format::number;
use crate::model::relations::rounding;
use crate::records::finding::{Cause, CellCause, RawFinding};
use crate::records::{Answers, Question, Records};
use crate::schema::{Feature, Kind, Schema, Transform, plain_name};
use crate::words::{Text, say};

// The values of choices. Programs give them as answers.
const MEASURED: &str = "measured";
const TRANSFORMED: &str = "transformed";

/// A rounded logarithm may put a value at the end of its possible range just past it.
const SLACK: f64 = 1e-6;

pub struct Transformed<'a> {
    schema: &'a Rc<Schema>,
    /// With a feature for each transformed column, at its end.
    pub widened: Rc<Schema>,
    /// In the order of those.
    features: Vec<(usize, Transform)>,
    answers: &'a Answers,
    /// By feature, a header that could be of either.
    pub doubted: RefCell<BTreeMap<usize, String>>,
}

impl<'a> Transformed<'a> {
    pub fn new(schema: &'a Rc<Schema>, answers: &'a Answers) -> Self {
        let transformed = |own: usize| Some((own, schema.features[own].card.transform?));
        let features: Vec<_> = schema.entered().filter_map(transformed).collect();
        let mut widened = Rc::clone(schema);
        for &(index, transform) in &features {
            let all = &mut Rc::make_mut(&mut widened).features;
            let own = &mut all[index];
            let ambiguous = own.ambiguous_column().map(str::to_owned);
            let name = own.card.column.clone().filter(|_| ambiguous.is_none());
            let name = name.unwrap_or_else(|| format!("{}({})", transform.name(), own.name));
            own.card
                .synonyms
                .extend(ambiguous.into_iter().chain([Feature::as_measured(&own.name)]));
            own.required = false;
            let marker = own.marker;
            let column = Feature::new(name, Kind::Number);
            all.push(Feature { marker, is_source: true, is_graded: true, ..column });
        }
        Self { schema, widened, features, answers, doubted: RefCell::default() }
    }

    /// Which of the two a header stands for, if it names a transformed feature.
    pub fn settle(&self, header: &str, named: Named) -> Named {
        let Some(place) = self.features.iter().position(|&(own, _)| own == named.feature) else {
            return named;
        };
        let feature = &self.schema.features[named.feature];
        let plain = plain_name(header);
        let is_models = feature.ambiguous_column().is_some_and(|own| plain_name(own) == plain);
        let is_own = [feature.name.clone(), feature.header()].map(|own| plain_name(&own));
        if !is_models && (is_own.contains(&plain) || !Transform::is_in_name(header)) {
            return named;
        }
        match self.answers.get(&question_id(header)).map(String::as_str) {
            Some(MEASURED) => named,
            Some(TRANSFORMED) => Named { feature: self.schema.features.len() + place, ..named },
            _ => {
                self.doubted.borrow_mut().insert(named.feature, header.trim().to_owned());
                named
            }
        }
    }

    /// Records of the widened schema, as the model's.
    pub fn narrowed(&self, mut records: Records) -> Records {
        if self.features.is_empty() {
            return records;
        }
        let count = self.schema.features.len();
        let absent: Vec<_> = records.absent_features().into_keys().collect();
        let mut excused = Vec::new();
        for (column, &(feature, transform)) in (count..).zip(&self.features) {
            let question = self.question(feature, transform, &records);
            records.findings.splice(..0, question);
            let is_absent = [feature, column].iter().all(|own| absent.contains(own));
            if !is_absent {
                excused.push(feature);
            }
            self.merge(&mut records, [feature, column], transform, is_absent);
        }
        records.keep_absent(|own| own < count && !excused.contains(&own));
        let narrow = |own: usize| own.checked_sub(count).map_or(own, |at| self.features[at].0);
        for finding in &mut records.findings {
            finding.feature = finding.feature.map(narrow);
        }
        records.findings.sort_by_key(|finding| finding.row);
        for note in &mut records.notes {
            note.feature = narrow(note.feature);
        }
        Records {
            schema: Rc::clone(self.schema),
            values: records.values.slice(s![.., ..count]).as_standard_layout().into_owned(),
            has_unit: records.has_unit.slice(s![.., ..count]).to_owned(),
            ..records
        }
    }

    /// A value that comes with its unit is as it was measured, unless its header says otherwise.
    fn question(&self, index: usize, transform: Transform, read: &Records) -> Option<RawFinding> {
        let header = self.doubted.borrow().get(&index)?.clone();
        let is_bare = |row: usize| !read.value(row, index).is_nan() && !read.has_unit(row, index);
        let is_unread = |finding: &RawFinding| {
            finding.feature == Some(index)
                && matches!(&finding.cause, Cause::Cell { text, .. } if text.parse::<f64>().is_ok())
        };
        let has_bare = (0..read.len()).any(is_bare) || read.findings.iter().any(is_unread);
        if !has_bare && !Transform::is_in_name(&header) {
            return None;
        }
        let label = self.schema.features[index].label();
        let function = transform.name();
        let question = Question::new(
            question_id(&header),
            say!(transformed_ask, column = Text::quoted(&header), label, function),
            [
                (MEASURED, say!(transformed_choice_measured)),
                (TRANSFORMED, say!(transformed_choice_transformed, function)),
            ],
        );
        Some(RawFinding::of_file(Some(index), Cause::Question(Rc::new(question))))
    }

    /// The model's own column comes first, since it is what the training library would be given.
    fn merge(
        &self,
        records: &mut Records,
        [index, column]: [usize; 2],
        transform: Transform,
        is_absent: bool,
    ) {
        let feature = &self.schema.features[index];
        let mut is_flagged = vec![false; records.len()];
        for finding in records.findings.iter().filter(|finding| finding.is_blocking()) {
            if let Some(row) = finding.row {
                is_flagged[row] |=
                    finding.feature == Some(index) || finding.feature == Some(column);
            }
        }
        for (row, is_flagged) in is_flagged.into_iter().enumerate() {
            let [measured, transformed] = [index, column].map(|own| records.value(row, own));
            let value =
                if transformed.is_nan() { measured } else { transform.measured(transformed) };
            let is_near = |own: f64| feature.admits(own * value);
            let is_taken = !transform.of(value).is_nan()
                && (records.unchecked || [1.0, 1.0 - SLACK, 1.0 + SLACK].into_iter().any(is_near));
            let cause = if transformed.is_nan() {
                let is_needed = feature.required && feature.card.formula.is_none();
                (is_needed && value.is_nan() && !is_flagged && !is_absent)
                    .then(|| Cause::Cell { text: "".into(), cause: CellCause::Required })
            } else if !is_taken {
                let text = number::rounded(value, 4).into();
                Some(Cause::Cell { text, cause: CellCause::Untransformed { transformed } })
            } else if !records.unchecked && disagree(transform, measured, transformed) {
                let text = number::exact(measured).into();
                Some(Cause::Cell { text, cause: CellCause::UnlikeTransformed { transformed } })
            } else {
                None
            };
            records.values[(row, index)] = if cause.is_some() { f64::NAN } else { value };
            let finding = |cause| RawFinding { row: Some(row), feature: Some(index), cause };
            records.findings.extend(cause.map(finding));
        }
    }
}

/// Beyond the rounding of either. A `measured` value that is missing agrees with any.
fn disagree(transform: Transform, measured: f64, transformed: f64) -> bool {
    let [low, high] = [-1.0, 1.0].map(|sign| {
        transform.undo(transformed + sign * rounding(transformed)) + sign * rounding(measured)
    });
    measured < low || measured > high
}

fn question_id(header: &str) -> String {
    format!("transform:{}", header.trim())
}
