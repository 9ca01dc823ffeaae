//! The column of a table that holds what the author's own code predicted.

use std::rc::Rc;

use ndarray::Axis;

use super::compare::Predicted;
use super::written::{Written, share_places};
use crate::Result;
use crate::model::Model;
use crate::order::Order;
use crate::records::finding::{Cause, RawFinding};
use crate::records::read::{among, words};
use crate::records::{Answers, Question, Records};
use crate::schema::{Agreement, Card};
use crate::stats::spaced;
use crate::words::{Text, say};

const QUESTION: &str = "predictions";
const NOT_THIS_MODELS: &str = "other";
const MOST_ROWS: usize = 10_000;
/// A column that only might hold them is first tried on this many.
const TRIAL_ROWS: usize = 20;
const MOST_COLUMNS: usize = 12;

const PREDICTION: &str = "pred preds prediction predictions predicted predict prob proba probs \
    probability probabilities yhat ypred yprob phat hat";
const AUTHOR: &str = "author authors";
/// These do not make it a prediction of anything else.
const PLAIN: &str =
    "y p s r risk score value model own original reference expected python positive";
const PERHAPS: &str = "risk score lp fitted expected";

/// How surely a column holds them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// By the card.
    Named,
    Obvious,
    /// `predicted_mortality` may be another score's, so it counts only if it matches.
    Possible,
}

impl Claim {
    fn of(name: &str) -> Option<Self> {
        let words = words(name);
        let has = |list| words.iter().any(|word| among(list, word));
        let is_plain = words.iter().all(|word| among(PREDICTION, word) || among(PLAIN, word));
        if (has(PREDICTION) && is_plain) || (has(AUTHOR) && (has(PREDICTION) || has(PERHAPS))) {
            Some(Self::Obvious)
        } else {
            (has(PREDICTION) || has(PERHAPS)).then_some(Self::Possible)
        }
    }
}

/// Whether a column of this name is taken for them, so that a gap would withhold every result.
pub fn holds_predictions(column: &str, card: &Card) -> bool {
    match &card.author_predictions.column {
        Some(named) => !named.is_empty(),
        None => Claim::of(column) == Some(Claim::Obvious),
    }
}

/// The answer for a model that did not make a table's predictions.
pub fn not_this_models() -> (String, String) {
    (QUESTION.to_owned(), NOT_THIS_MODELS.to_owned())
}

impl Records {
    /// The columns that may hold the author's predictions, the likeliest first.
    pub fn author_columns(&self, card: &Card) -> Vec<&str> {
        self.claims(card).into_iter().map(|(_, name)| name).collect()
    }

    fn claims(&self, card: &Card) -> Vec<(Claim, &str)> {
        if let Some(named) = &card.author_predictions.column {
            let column = self.column_name(named).filter(|_| !named.is_empty());
            return Vec::from_iter(column.map(|name| (Claim::Named, name)));
        }
        let outcomes = [&card.outcome.column, &card.outcome.time_column];
        let is_outcome = |name: &str| outcomes.iter().any(|own| own.as_deref() == Some(name));
        let others = self.other_columns().filter(|name| !is_outcome(name));
        let mut claims: Vec<_> = others.filter_map(|name| Some((Claim::of(name)?, name))).collect();
        claims.order_by_key(|&(claim, _)| claim);
        claims.truncate(MOST_COLUMNS);
        claims
    }

    /// Compares the model with the table's column, if it has one. A gap withholds every row.
    pub(in crate::records) fn compare_with_column(
        &mut self,
        model: &Model,
        answers: &Answers,
    ) -> Result<Option<Agreement>> {
        let is_disowned = answers.get(QUESTION).is_some_and(|answer| answer == NOT_THIS_MODELS);
        let mut claims = self.claims(&model.schema.about);
        // A network's scores are never checked, and its author's predictions always.
        let is_skipped = is_disowned || (self.unchecked && model.schema.about.input.is_none());
        claims.retain(|&(claim, _)| claim == Claim::Named || !is_skipped);
        let sound = if claims.is_empty() { Vec::new() } else { self.sound_rows() };
        if sound.is_empty() {
            return Ok(None);
        }
        let mut first_gap = None;
        for (claim, name) in claims {
            let compare = |most| self.compare_rows(model, name, claim, &sound, most);
            if claim == Claim::Possible && !compare(TRIAL_ROWS)?.is_some_and(|own| own.matches) {
                continue;
            }
            let Some(found) = compare(MOST_ROWS)? else { continue };
            let found = Agreement { column: Some(name.to_owned()), ..found };
            if found.matches && (claim != Claim::Possible || found.proof.of_model) {
                self.add_notice(found.message.clone());
                return Ok(Some(found));
            }
            if !found.matches && first_gap.is_none() {
                first_gap = Some((claim, found));
            }
        }
        let Some((claim, found)) = first_gap else { return Ok(None) };
        let column = Text::quoted(found.column.as_deref().unwrap_or_default());
        let text = found.in_full();
        let cause = if claim == Claim::Named {
            Cause::Withheld(text)
        } else {
            let text = say!(author_column_found, column = &column).then(text);
            let choices = [(NOT_THIS_MODELS, say!(author_column_disowned, column))];
            Cause::Question(Rc::new(Question::new(QUESTION.to_owned(), text, choices)))
        };
        self.findings.insert(0, RawFinding::of_file(None, cause));
        Ok(Some(found))
    }

    /// `None` if the column turns out to hold no predictions, and nobody said that it does.
    fn compare_rows(
        &self,
        model: &Model,
        name: &str,
        claim: Claim,
        sound: &[usize],
        most: usize,
    ) -> Result<Option<Agreement>> {
        let unusable = |message: Text| {
            let advice = say!(author_choose_another);
            Ok((claim == Claim::Named).then(|| Agreement {
                message,
                advice,
                ..Agreement::default()
            }))
        };
        let column = || Text::quoted(name);
        let Ok(cells) = self.texts(name) else { return Ok(None) };
        let mut notation = self.notation_of(name)?;
        for cell in &cells {
            notation.observe(cell.trim_matches(['%', '[', ']']));
        }
        let mut written: Vec<_> = cells.iter().map(|cell| Written::read(cell, notation)).collect();
        if let Some(row) =
            (0..cells.len()).find(|&row| written[row].is_none() && !cells[row].is_empty())
        {
            return unusable(say!(
                author_not_a_number,
                column = column(),
                cell = Text::quoted(cells[row])
            ));
        }
        share_places(&mut written);
        let filled: Vec<_> = sound.iter().copied().filter(|&row| written[row].is_some()).collect();
        let rows: Vec<_> =
            spaced(most, filled.len()).into_iter().map(|place| filled[place]).collect();
        if rows.is_empty() {
            return Ok(None);
        }
        let theirs: Vec<_> = rows.iter().map(|&row| written[row]).collect();
        let values = self.values.select(Axis(0), &rows);
        let predicted = Predicted::new(model, values.view())?;
        let classes = model.schema.outputs.len().max(2) as f64;
        let is_class = |own: &Written| own.value.fract() == 0.0 && own.value.abs() <= classes;
        let found = predicted.compare(&theirs, &|place| self.name(rows[place]));
        let is_telling = found.as_ref().is_some_and(|own| own.proof.of_model);
        let is_classifier = predicted.is_of_probabilities() || !model.schema.classes().is_empty();
        if is_classifier && !is_telling && written.iter().flatten().all(is_class) {
            return unusable(say!(author_only_classes, column = column()));
        }
        Ok(found)
    }
}
