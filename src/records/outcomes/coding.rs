//! What the words and codes in a column of outcomes mean. No direction is guessed.

use std::collections::{BTreeMap, HashMap};

use super::{Column, OutcomeOptions};
use crate::records::text::{folded, is_missing, truth};
use crate::records::{Choice, Question, Records};
use crate::schema::{Class, Quantity, Schema, plain_name};
use crate::words::{Text, say};
use crate::{Error, Result};

/// Of a question's id, which goes on with the column and the word.
const ID_START: &str = "outcome:";
pub const EVENT: &str = "event";
pub const NO_EVENT: &str = "no event";
pub const UNKNOWN: &str = "unknown";
/// With more to ask about than this, the column is taken for the wrong one.
const MOST_DOUBTED: usize = 20;
/// In such a column a 1 usually means that the event did not happen.
const CENSORING: [&str; 4] = ["cnsr", "censor", "censored", "iscensored"];

/// A column of outcomes that happen or do not, and what its words mean.
pub struct Coding<'a> {
    records: &'a Records,
    schema: &'a Schema,
    output: usize,
    /// As the file spells it. `None` for an array.
    column: Option<&'a str>,
    /// The model's, if its outputs are of classes.
    classes: Vec<&'a str>,
    words: Vec<Word<'a>>,
    /// Each row's place among the words.
    rows: Vec<usize>,
}

struct Word<'a> {
    text: &'a str,
    folded: String,
    first_row: usize,
    /// 1, 0 or NaN. `None` while it is in doubt.
    value: Option<f64>,
}

impl<'a> Coding<'a> {
    /// `None` if the outcomes are amounts.
    pub fn new(
        records: &'a Records,
        schema: &'a Schema,
        output: usize,
        column: &'a Column,
        options: &OutcomeOptions,
    ) -> Result<Option<Self>> {
        let own = &schema.outputs[output];
        let is_of_amounts = options.times.is_none()
            && match own.quantity {
                Quantity::Probability | Quantity::Class => false,
                Quantity::Score => own.label.is_none() && records.is_graded(column),
                _ => true,
            };
        if is_of_amounts {
            return Ok(None);
        }
        let (words, rows) = distinct(&records.cells_of(column)?);
        let has_classes = own.label.is_some() || !schema.may_be_timed();
        let mut coding = Self {
            records,
            schema,
            output,
            column: match column {
                Column::Named(name) => records.column_name(name),
                Column::Given(_) => None,
            },
            classes: schema.classes(),
            words,
            rows,
        };
        if !has_classes || (own.label.is_none() && schema.outputs.len() > 1) {
            coding.classes.clear();
        }
        coding.settle(options)?;
        Ok(Some(coding))
    }

    /// What the user said comes first. The other words speak for themselves only if they all do so together:
    /// beside a 2, a 1 may be the event or not.
    fn settle(&mut self, options: &OutcomeOptions) -> Result<()> {
        let stated = |word| self.stated(word, options).map(|text| self.meaning(text)).transpose();
        let stated = self.words.iter().map(stated).collect::<Result<Vec<_>>>()?;
        let takes_flags = self.takes_flags();
        let own = |word: &Word| match self.class_of(word.text) {
            Some(class) if !takes_flags => Some(self.value_of(class)),
            _ => flag(&word.folded).filter(|_| takes_flags),
        };
        let own: Vec<_> = self.words.iter().map(own).collect();
        let is_plain = self.is_plain(&stated, &own, options.times.is_some());
        // Beside "Sepsis", "None" is an outcome and no gap.
        let has_both = own.contains(&Some(0.0)) && own.contains(&Some(1.0));
        let is_gap = |word: &Word| is_missing(word.text) && (has_both || word.folded != "none");
        for (place, word) in self.words.iter_mut().enumerate() {
            word.value = stated[place].or(match own[place] {
                Some(value) => is_plain.then_some(value),
                None => is_gap(word).then_some(f64::NAN),
            });
        }
        if self.may_mark_only_one_outcome() {
            for (word, stated) in self.words.iter_mut().zip(stated) {
                if word.text.is_empty() {
                    word.value = stated;
                }
            }
        }
        Ok(())
    }

    /// Whether the words can be taken at their `own` meanings, given what was `stated` of each.
    fn is_plain(&self, stated: &[Option<f64>], own: &[Option<f64>], has_times: bool) -> bool {
        let is_set_aside = |place: usize| stated[place].is_some_and(f64::is_nan);
        let in_use = || (0..self.words.len()).filter(|&place| !is_set_aside(place));
        let is_overruled =
            |place: usize| stated[place].zip(own[place]).is_some_and(|(said, own)| said != own);
        let is_strange_code = |place: usize| {
            own[place].is_none() && self.words[place].folded.parse().is_ok_and(f64::is_finite)
        };
        let has_word = |text: &str| in_use().any(|place| self.words[place].folded == text);
        let is_censoring = has_times
            && self.column.is_some_and(|name| CENSORING.contains(&plain_name(name).as_str()));
        let has_odd_word = in_use().any(|place| is_overruled(place) || is_strange_code(place));
        let has_two_negatives = self.classes.len() == 2 && has_word("0") && has_word("-1");
        !(is_censoring || has_odd_word || has_two_negatives)
    }

    /// Some files mark the event alone, and leave everyone else's cell empty.
    fn may_mark_only_one_outcome(&self) -> bool {
        let has_value = |value: f64| self.words.iter().any(|word| word.value == Some(value));
        let has_one_outcome = has_value(0.0) != has_value(1.0) && self.doubted().count() == 0;
        has_one_outcome && self.column.is_some() && self.schema.outputs.len() == 1
    }

    /// Whether 1 and 0 say if this output's outcome happened, rather than name the model's classes.
    fn takes_flags(&self) -> bool {
        let given = || self.words.iter().filter(|word| !is_missing(word.text));
        let are_classes = given().all(|word| self.class_of(word.text).is_some());
        let are_flags = given().all(|word| flag(&word.folded).is_some());
        let is_binary = self.schema.outputs.len() == 1;
        let Some(column) = self.column.filter(|_| !self.classes.is_empty()) else {
            return self.classes.is_empty() || (are_flags && !(is_binary && are_classes));
        };
        // Where the classes have names of their own, a 1 is the card's only in a column named after it.
        let card = &self.schema.about.outcome;
        // A network's labels commonly have a column each.
        let is_one_of_labels = !is_binary && self.schema.about.input.is_some();
        let is_stated = is_one_of_labels || (is_binary && card.class.is_some());
        let is_cards_name = card.label.as_deref().is_some_and(|own| folded(own) == folded(column));
        let is_outcome_column = self.class_of(column) == Some(Class::Output(self.output))
            || (is_cards_name && (is_binary || self.schema.is_outcome(self.output)));
        let has_codes = self.classes.iter().any(|class| flag(&folded(class)).is_some());
        is_stated && is_outcome_column && are_flags && !has_codes
    }

    fn is_cards_column(&self) -> bool {
        let cards = self.schema.about.outcome.column.as_deref();
        self.column.is_some()
            && cards.and_then(|name| self.records.column_name(name)) == self.column
    }

    fn class_of(&self, text: &str) -> Option<Class> {
        self.schema.find_class(text).filter(|_| !self.classes.is_empty())
    }

    fn value_of(&self, class: Class) -> f64 {
        f64::from(class == Class::Output(self.output))
    }

    fn id(&self, word: &Word) -> String {
        format!("{ID_START}{}:{}", self.column.unwrap_or_default(), word.text)
    }

    /// In the options, in an answer, or in the card.
    fn stated<'b>(&'b self, word: &Word, options: &'b OutcomeOptions) -> Option<&'b str> {
        let card = &self.schema.about.outcome;
        let among = |values: &'b BTreeMap<String, String>| {
            values
                .iter()
                .find(|(key, _)| folded(key) == word.folded)
                .map(|(_, meaning)| meaning.as_str())
        };
        let is_described =
            self.column.is_some() && (card.column.is_none() || self.is_cards_column());
        among(&options.values)
            .or_else(|| self.records.norms.answer(&self.id(word)))
            .or_else(|| among(&card.values).filter(|_| is_described))
    }

    fn meaning(&self, text: &str) -> Result<f64> {
        // Of named classes, "event" is the one that the card calls its outcome.
        let has_event = self.classes.is_empty()
            || (self.classes.len() == 2 && self.schema.is_outcome(self.output));
        let value = match (self.class_of(text), folded(text).as_str()) {
            (Some(class), _) => Some(self.value_of(class)),
            (_, UNKNOWN) => Some(f64::NAN),
            (_, EVENT) if has_event => Some(1.0),
            (_, NO_EVENT) if has_event => Some(0.0),
            (_, word) => flag(word).filter(|_| self.classes.is_empty()),
        };
        value.ok_or_else(|| {
            let meaning = Text::quoted(text);
            Error::Refused(say!(outcome_wrong_meaning, meaning, choices = self.listed_choices()))
        })
    }

    fn choices(&self) -> Vec<Choice> {
        let choice = |value: &str, label| Choice { value: value.to_owned(), label };
        let mut choices: Vec<_> =
            self.classes.iter().map(|class| choice(class, self.class_label(class))).collect();
        if choices.is_empty() {
            choices.push(choice(EVENT, say!(outcome_choice_event)));
            choices.push(choice(NO_EVENT, say!(outcome_choice_no_event)));
        }
        choices.push(choice(UNKNOWN, say!(outcome_choice_unknown)));
        choices
    }

    fn class_label(&self, class: &str) -> Text {
        let label = match self.class_of(class) {
            Some(Class::Output(output)) => self.schema.outcome_label(output),
            _ => None,
        };
        match label {
            Some(label) => say!(outcome_choice_labelled_class, class, label),
            None => say!(outcome_choice_class, class),
        }
    }

    /// As a program or a card would write them.
    fn listed_choices(&self) -> Text {
        Text::listed(self.choices().iter().map(|choice| &choice.value))
    }

    fn quoted_column(&self) -> Text {
        Text::quoted(self.column.unwrap_or_default())
    }

    pub fn questions(&self) -> Vec<Question> {
        if self.doubted().count() > MOST_DOUBTED {
            return Vec::new();
        }
        let question = |word: &Word| {
            let column = self.quoted_column();
            let text = match word.text {
                "" => say!(outcome_question_of_empty, column),
                text => say!(outcome_question, column, word = Text::quoted(text)),
            };
            Question { id: self.id(word), text, choices: self.choices() }
        };
        self.doubted().map(question).collect()
    }

    fn doubted(&self) -> impl Iterator<Item = &Word<'a>> {
        self.words.iter().filter(|word| word.value.is_none())
    }

    pub fn values(&self) -> Result<Vec<f64>> {
        let value = |&word: &usize| self.words[word].value;
        self.rows.iter().map(value).collect::<Option<_>>().ok_or_else(|| self.refusal())
    }

    fn refusal(&self) -> Error {
        let advice = if self.doubted().count() > MOST_DOUBTED {
            say!(outcome_too_many_words)
        } else {
            let words = Text::listed(self.doubted().map(|word| word.text));
            say!(outcome_say_meaning, words, choices = self.listed_choices())
        };
        Error::Refused(self.doubt().then(advice))
    }

    /// Why the column cannot be read as it is.
    fn doubt(&self) -> Text {
        let is_named = self.classes.iter().any(|class| flag(&folded(class)).is_none());
        let is_strange = |word: &&Word| {
            self.class_of(word.text).is_none() && (is_named || flag(&word.folded).is_none())
        };
        let has_column = self.column.is_some();
        let column = self.quoted_column();
        let Some(strange) = self.doubted().find(is_strange) else {
            return say!(outcome_ambiguous, has_column, column);
        };
        if strange.text.is_empty() {
            return say!(outcome_same_but_for_empty, has_column, column);
        }
        let row = self.records.name(strange.first_row);
        let place = if has_column { say!(outcome_cell_place, row, column) } else { row };
        let word = Text::quoted(strange.text);
        if is_named {
            say!(outcome_not_a_class, place, word, classes = Text::listed(&self.classes))
        } else {
            say!(outcome_not_a_flag, place, word, has_column)
        }
    }
}

/// The different words among `cells`, and each cell's place among them.
fn distinct<'a>(cells: &[&'a str]) -> (Vec<Word<'a>>, Vec<usize>) {
    let mut words = Vec::new();
    let mut by_text = HashMap::new();
    let mut by_folded = HashMap::new();
    let place = |(first_row, &text): (usize, &&'a str)| {
        let find = || {
            let folded = folded(text);
            *by_folded.entry(folded.clone()).or_insert_with(|| {
                words.push(Word { text, folded, first_row, value: None });
                words.len() - 1
            })
        };
        *by_text.entry(text).or_insert_with(find)
    };
    let rows = cells.iter().enumerate().map(place).collect();
    (words, rows)
}

pub(super) fn flag(word: &str) -> Option<f64> {
    truth(word).or(word.parse().ok().filter(|value| [0.0, 1.0].contains(value)))
}

impl Records {
    /// The column and the word, if `question` asks what a word of an outcome column means.
    pub fn outcome_word<'a>(&'a self, question: &'a Question) -> Option<(&'a str, &'a str)> {
        let rest = question.id.strip_prefix(ID_START)?;
        let word_in =
            |column: &'a str| Some((column, rest.strip_prefix(column)?.strip_prefix(':')?));
        self.other_columns().filter_map(word_in).max_by_key(|(column, _)| column.len())
    }
}
