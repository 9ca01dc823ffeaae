//! Categories whose meaning the model's file leaves open. The records settle what they can, and the user the rest.

use std::collections::BTreeSet;
use std::rc::Rc;

use ndarray::ArrayView1;

use super::Norms;
use super::cause::{AS_IT_IS, CheckCause};
use crate::format::number;
use crate::records::finding::{Cause, RawFinding};
use crate::records::text::{folded, is_missing};
use crate::records::{Answers, Question, Records};
use crate::schema::{Doubt, Feature, HashedLabels, Kind};
use crate::words::{Number, Text, say};

const CODES_ID: &str = "codes";
const FROM_ZERO: &str = "from-0";
const FROM_ONE: &str = "from-1";
/// Not a choice, but what a column shows of a label when it leaves room for others too.
const LIKELY: &str = "likely";
/// With fewer rows, the lack of a code says little.
const FEWEST_TO_MISS_A_CODE: usize = 20;
/// Longer labels are not compared for slips.
const LONGEST_WORD: usize = 100;

pub fn category_id(feature: &Feature, value: f64) -> String {
    format!("category:{}:{}", feature.name, feature.cell(value))
}

/// A category that the model would score like any that it never saw.
pub fn of_value(feature: &Feature, value: f64, norms: &Norms) -> Option<CheckCause> {
    let is_named = match (&feature.kind, &feature.doubt) {
        (Kind::Label { hashes }, _) => hashes.knows_value(value),
        (Kind::Code { codes: None }, &Some(Doubt::Codes { highest, .. })) => {
            (0.0..=f64::from(highest)).contains(&value)
        }
        _ => true,
    };
    if is_named {
        return None;
    }
    match norms.answer(&category_id(feature, value)) {
        Some(AS_IT_IS) => None,
        Some(LIKELY) => Some(CheckCause::LikelyCategory),
        _ => Some(CheckCause::UnnamedCategory),
    }
}

pub fn unnamed_sentence(feature: &Feature, value: f64) -> Text {
    let cell = Text::quoted(&feature.cell(value));
    if let Some(Doubt::Codes { highest, .. }) = feature.doubt {
        let highest = Number::exact(highest.into()).ungrouped();
        return say!(check_unnamed_code, cell, highest);
    }
    let pair = match &feature.kind {
        Kind::Label { hashes } => hashes.pair(),
        _ => None,
    };
    let hint = pair.map(|pair| say!(check_known_labels, labels = Text::listed(pair)));
    say!(check_unnamed_label, cell).then(hint).then(say!(check_unnamed_label_advice))
}

impl Records {
    /// Asks what concerns whole columns, and gives the answers that those columns imply.
    pub(super) fn settle_doubts(&mut self, answers: &mut Answers) {
        let mut asked = Vec::from_iter(self.settle_first_code(answers));
        for (feature, column) in self.schema.features.iter().zip(self.values.columns()) {
            match (&feature.kind, &feature.doubt) {
                (Kind::Label { hashes }, _) if !hashes.complete => {
                    vouch_for_labels(feature, hashes, column, answers)
                }
                (_, Some(Doubt::Labels { owner, labels })) if may_hold(feature, labels, column) => {
                    let question = owner_question(feature, owner, labels);
                    let is_open = answers.get(&question.id).is_none_or(|answer| answer != AS_IT_IS);
                    if is_open && asked.iter().all(|earlier| earlier.id != question.id) {
                        asked.push(question);
                    }
                }
                (_, &Some(Doubt::Places { highest })) => {
                    // The form shows the model's own codes, and labels that count from 0 stop short.
                    let is_settled = self.origins.first().is_none_or(|row| row.number.is_none())
                        || !feature.card.categories.is_empty()
                        || column.iter().any(|&place| place == f64::from(highest))
                        || column.iter().all(|place| place.is_nan());
                    let question = places_question(feature);
                    if !is_settled && answers.get(&question.id).is_none_or(|it| it != AS_IT_IS) {
                        asked.push(question);
                    }
                }
                _ => {}
            }
        }
        let finding = |question| RawFinding::of_file(None, Cause::Question(Rc::new(question)));
        self.findings.splice(0..0, asked.into_iter().map(finding));
    }

    /// R numbers a factor's levels from 1, and gives them to XGBoost from 0.
    fn settle_first_code(&mut self, answers: &Answers) -> Option<Question> {
        // The form shows the model's own codes.
        self.origins.first()?.number?;
        let features = &self.schema.features;
        let is_coded = |&index: &usize| features[index].kind == Kind::Code { codes: None };
        let coded: Vec<_> = (0..features.len()).filter(is_coded).collect();
        match answers.get(CODES_ID).map(String::as_str) {
            Some(FROM_ZERO) => None,
            Some(FROM_ONE) => {
                for index in coded {
                    self.values.column_mut(index).map_inplace(|code| *code -= 1.0);
                }
                None
            }
            _ => self.first_code_question(&coded),
        }
    }

    /// `None` unless the `coded` features seem to count from 1.
    fn first_code_question(&self, coded: &[usize]) -> Option<Question> {
        if coded.iter().any(|&index| self.column(index).any(|code| code == 0.0)) {
            return None;
        }
        let mut suspects = Vec::new();
        for &index in coded {
            let feature = &self.schema.features[index];
            let Some(Doubt::Codes { highest, names_zero }) = feature.doubt else { continue };
            let has_next = self.column(index).any(|code| code == f64::from(highest) + 1.0);
            let present = self.column(index).filter(|code| !code.is_nan()).count();
            if has_next || (names_zero && present >= FEWEST_TO_MISS_A_CODE) {
                suspects.push(&feature.name);
            }
        }
        if suspects.is_empty() {
            return None;
        }
        Some(Question::new(
            CODES_ID.to_owned(),
            say!(check_codes, features = Text::listed(suspects)),
            [(FROM_ONE, say!(check_codes_from_one)), (FROM_ZERO, say!(check_codes_from_zero))],
        ))
    }
}

fn places_question(feature: &Feature) -> Question {
    let text = say!(check_places, feature = feature.label().in_quotes());
    let choices = [(AS_IT_IS, say!(check_places_confirm))];
    Question::new(format!("places:{}", feature.name), text, choices)
}

/// A column that has a label which the file names is spelled as training was. Its other labels are then the
/// ones that no split names, unless they are more than training can have had, or look like slips.
fn vouch_for_labels(
    feature: &Feature,
    hashes: &HashedLabels,
    column: ArrayView1<f64>,
    answers: &mut Answers,
) {
    let present: BTreeSet<_> =
        column.iter().filter(|value| !value.is_nan()).map(|&value| value as i32).collect();
    let (named, others): (Vec<_>, Vec<_>) =
        present.into_iter().map(f64::from).partition(|&value| hashes.names(value));
    let count = hashes.count() + others.len();
    let Some(most) = hashes.most.filter(|&most| count <= most && !named.is_empty()) else { return };
    let is_full = count == most;
    let spellings: Vec<_> = named.into_iter().map(|value| folded(&feature.cell(value))).collect();
    for value in others {
        let label = folded(&feature.cell(value));
        let has_rival = is_full && hashes.pair().is_some() && label.parse::<f64>().is_err();
        if !is_slip(&label, &spellings) && !has_rival && !is_missing(&label) {
            let verdict = if is_full { AS_IT_IS } else { LIKELY };
            answers.entry(category_id(feature, value)).or_insert_with(|| verdict.to_owned());
        }
    }
}

/// Whether a label is one letter away from a known one.
pub fn is_slip(label: &str, known: &[String]) -> bool {
    // Short or numbered labels, such as grades, are all near one another.
    let is_word =
        (4..LONGEST_WORD).contains(&label.len()) && !label.contains(|c: char| c.is_ascii_digit());
    let is_near = |own: &String| own.len() < LONGEST_WORD && strsim::osa_distance(own, label) <= 1;
    is_word && known.iter().any(is_near)
}

/// Whether a column that was read as numbers could be holding `labels`.
fn may_hold(feature: &Feature, labels: &[f64], column: ArrayView1<f64>) -> bool {
    let values = || column.into_iter().filter(|value| !value.is_nan());
    let is_code = |value: &f64| (0.0..labels.len() as f64).contains(value);
    let refutes = |value: &f64| is_code(value) && !labels.contains(value);
    let is_refuted =
        values().any(refutes) || feature.card.possible.is_some_and(|[low, _]| refutes(&low));
    // Any yes-or-no column fits two labels, so there only a value that it never had is a sign.
    let is_sign = |value: &f64| labels.contains(value) && (labels.len() > 2 || !is_code(value));
    !is_refuted && values().any(is_sign)
}

fn owner_question(rival: &Feature, owner: &str, labels: &[f64]) -> Question {
    let id = format!("labels:{owner}");
    let labels = Text::listed(labels.iter().map(|&label| number::exact(label)));
    let owner = Text::quoted(owner);
    let text = say!(check_label_owner, labels, owner = &owner, rival = Text::quoted(&rival.name));
    Question::new(id, text, [(AS_IT_IS, say!(check_label_owner_confirm, owner))])
}
