//! Other models beside the first: matched to it by class, at its horizon, on the patients that all can take.

use std::cell::RefCell;
use std::rc::Rc;

use super::{CohortContext, Side};
use crate::audit::counterpart::{self, counterpart};
use crate::explain::Explainer;
use crate::kept::Key;
use crate::model::Model;
use crate::present::FileRole;
use crate::records::{Checked, Question, RecordOptions, Records, not_this_models};
use crate::schema::{Card, Outcome, Schema};
use crate::words::{Text, abridged, say};
use crate::workspace::rivals::{Given, RIVAL_SLOTS};
use crate::workspace::scored::{LEAST_DERIVED_SIZE, ScoredCohort};
use crate::workspace::{Slot, trees};
use crate::{Error, Result};

const SAME_ORDER: &str = "same";

/// A rival that is ready to be compared.
pub struct Matched {
    pub model: Model,
    output: usize,
    /// The cohort's rows as it reads them, sound or not.
    records: Rc<Records>,
    /// For each of the first model's rows, which of those it is, if the rival can take it.
    rows: Vec<Option<usize>>,
    /// Those of `records` that it was last compared on, with the work that was done for them.
    last_scored: RefCell<Option<(Vec<usize>, Rc<ScoredCohort>)>>,
}

#[derive(Clone)]
pub enum Matching {
    Matched(Rc<Matched>),
    /// Only on the page, whose user must first answer it.
    Asks(Question),
}

/// What came up as the page read a rival and the cohort for it.
#[derive(Debug, Clone, Default)]
pub struct RivalNotes {
    /// Why the first model's card does not fit it.
    pub card_problem: Option<Text>,
    /// About the cohort's file, as it reads it.
    pub questions: Vec<Question>,
}

impl Matched {
    /// How many of the first model's rows it cannot take.
    pub fn left_out(&self) -> usize {
        self.rows.iter().filter(|row| row.is_none()).count()
    }

    fn scored_on(&self, rows: Vec<usize>) -> Result<Rc<ScoredCohort>> {
        let mut last = self.last_scored.borrow_mut();
        if let Some((_, cohort)) = last.as_ref().filter(|(last, _)| *last == rows) {
            return Ok(Rc::clone(cohort));
        }
        let patients = Checked::new(self.records.select(&rows)?, &self.model.schema)?;
        Ok(Rc::clone(&last.insert((rows, scored(&self.model, patients))).1))
    }
}

impl CohortContext {
    /// The places of those that are open, in order.
    pub fn rivals(&self) -> Vec<usize> {
        (0..RIVAL_SLOTS.len()).filter(|&place| self.rival(place).is_some()).collect()
    }

    /// As it was opened.
    pub fn rival(&self, place: usize) -> Option<&Model> {
        self.workspace.rivals[place].model.as_deref()
    }

    /// A program cannot be asked, and is told instead.
    pub fn are_rivals_given(&self) -> bool {
        self.workspace.rivals[0].given.is_some()
    }

    /// The first model's, and then each rival's. One that would be ambiguous gives way to its file's,
    /// or else is numbered.
    pub fn model_names(&self, own: Option<&str>) -> Vec<Text> {
        let candidates = |given: Option<&str>, model: Option<&Model>, slot: Slot| {
            let title = model.and_then(|model| model.schema.title()).map(|own| own.to_string());
            let file = self.workspace.files.get(&slot).map(|file| file.name.as_str());
            let told = self.request.files.iter().find(|file| file.role == FileRole::Model);
            let told = told.filter(|_| slot == Slot::Model).map(|file| file.name.as_str());
            let names = [given, title.as_deref(), file, told].into_iter().flatten();
            names.filter(|name| !name.trim().is_empty()).map(abridged).collect::<Vec<_>>()
        };
        let mut all = vec![candidates(own, Some(self.model()), Slot::Model)];
        for place in self.rivals() {
            let given = self.workspace.rivals[place].given.as_ref();
            let name = given.and_then(|given| given.name.as_deref());
            all.push(candidates(name, self.rival(place), RIVAL_SLOTS[place].model));
        }
        let is_unique = |&(rank, name): &(usize, &String)| {
            all.iter().filter(|own| own.iter().take(rank + 1).any(|own| own == name)).count() == 1
        };
        let name =
            |(names, number): (&Vec<String>, usize)| match names.iter().enumerate().find(is_unique)
            {
                Some((_, name)) => Text::verbatim(name),
                None if names.is_empty() => say!(compare_model_number, number),
                None => say!(compare_model_numbered, name = &names[0], number),
            };
        all.iter().zip(1..).map(name).collect()
    }

    /// `class` is the rival's for the first model's output, if a program names it.
    pub fn match_rival(
        &self,
        place: usize,
        class: Option<&str>,
        notes: &mut RivalNotes,
    ) -> Result<Matching> {
        let key = Key::new("rival")
            .counts(&[place, self.output(), class.is_some().into()])
            .text(class.unwrap_or_default())
            .numbers(self.horizon().as_slice());
        let (matching, found) = &*self.workspace.compared.get_or(key, LEAST_DERIVED_SIZE, || {
            let mut notes = RivalNotes::default();
            (self.match_afresh(place, class, &mut notes), notes)
        });
        notes.clone_from(found);
        matching.clone()
    }

    fn match_afresh(
        &self,
        place: usize,
        class: Option<&str>,
        notes: &mut RivalNotes,
    ) -> Result<Matching> {
        let model = self.rival(place).ok_or_else(|| Error::Refused(say!(compare_needs_model)))?;
        let matched = match &self.workspace.rivals[place].given {
            Some(given) => self.match_given(model, given, class)?,
            None => return self.match_opened(place, model.clone(), notes),
        };
        Ok(Matching::Matched(Rc::new(matched)))
    }

    /// A program has described the model, and read the patients for it.
    fn match_given(&self, model: &Model, given: &Given, class: Option<&str>) -> Result<Matched> {
        let count = self.patients().len();
        if given.rows.len() != count {
            return Err(Error::Refused(say!(
                compare_unlike_rows,
                count,
                theirs = given.rows.len()
            )));
        }
        let class = class.or(given.class.as_deref());
        let (model, output) = counterpart(self.schema(), self.output(), model, class)?;
        self.matched(model, output, Rc::clone(&given.rows), &|row| row)
    }

    /// The page has only its files.
    fn match_opened(
        &self,
        place: usize,
        mut model: Model,
        notes: &mut RivalNotes,
    ) -> Result<Matching> {
        if let Some(reason) = model.schema.withheld.clone() {
            return Err(Error::Refused(reason));
        }
        if model.schema.trees_unchosen {
            return Ok(Matching::Asks(trees::question()));
        }
        let slots = RIVAL_SLOTS[place];
        let answers = self.workspace.answers_for(slots.model);
        if !model.schema.named {
            let names = self.workspace.options.feature_names.clone().unwrap_or_else(|| {
                self.schema().features.iter().map(|feature| feature.name.clone()).collect()
            });
            let question = order_question(&names);
            match question.answer(&answers)? {
                None if names.len() == model.schema.features.len() => {
                    return Ok(Matching::Asks(question));
                }
                Some(SAME_ORDER) => Rc::make_mut(&mut model.schema).name_features(&names)?,
                _ => return Err(Error::Refused(say!(compare_model_nameless))),
            }
        }
        match self.workspace.files.get(&slots.card) {
            Some(_) => self.workspace.refuse_if_unusable(slots.card)?,
            None => {
                if let Some(card) = self.workspace.card()? {
                    let shared = shared_part(&card, self.schema(), &model);
                    notes.card_problem =
                        model.describe(&shared).err().map(|problem| problem.text());
                }
            }
        }
        let mut class = None;
        if let Some(question) = counterpart::question(self.schema(), self.output(), &model.schema) {
            class = question.answer(&answers)?;
            if class.is_none() {
                return Ok(Matching::Asks(question));
            }
        }
        let (model, output) = counterpart(self.schema(), self.output(), &model, class)?;
        let file = self.cohort_read_by(&model)?;
        notes.questions = file.questions();
        let matched =
            self.matched(model, output, Rc::new(file), &|row| self.patients().number(row) - 1)?;
        Ok(Matching::Matched(Rc::new(matched)))
    }

    fn cohort_read_by(&self, model: &Model) -> Result<Records> {
        let mut options = RecordOptions {
            columns: self.workspace.matches(Slot::Cohort),
            answers: self.workspace.answers_for(Slot::Cohort),
            ..RecordOptions::default()
        };
        options.answers.extend([not_this_models()]);
        options.columns.retain(|feature, _| model.schema.feature(feature).is_ok());
        let file = &self.workspace.files[&Slot::Cohort];
        Records::read_again(model, &file.bytes, &file.parsed, &options, None)
    }

    /// `their_row` finds each of the first model's rows among `records`.
    fn matched(
        &self,
        model: Model,
        output: usize,
        records: Rc<Records>,
        their_row: &dyn Fn(usize) -> usize,
    ) -> Result<Matched> {
        let sound = records.sound_rows();
        let if_sound = |row: usize| sound.binary_search(&row).is_ok().then_some(row);
        let rows: Vec<_> = (0..self.patients().len()).map(their_row).map(if_sound).collect();
        if rows.iter().all(Option::is_none) {
            let reason = records.blocker(their_row(0));
            return Err(Error::Refused(say!(compare_model_cannot_read).then(reason)));
        }
        let model = self.at_own_horizon(model)?;
        Ok(Matched { model, output, records, rows, last_scored: RefCell::default() })
    }

    /// A rival that has a curve gives its risk by the first model's horizon. With none, it only ranks.
    fn at_own_horizon(&self, rival: Model) -> Result<Model> {
        let units = self.schema().time_unit().zip(rival.schema.time_unit());
        if let Some((ours, theirs)) = units.filter(|(ours, theirs)| ours != theirs) {
            return Err(Error::Refused(say!(compare_unlike_time_units, ours, theirs)));
        }
        match self.horizon() {
            Some(time) if rival.follow_up().is_some() && rival.horizon() != Some(time) => {
                rival.at_horizon(Some(time))
            }
            _ => Ok(rival),
        }
    }

    /// The first model and then each rival, on the patients that all of them can take.
    pub fn on_shared_rows(&self, rivals: &[&Matched]) -> Result<Vec<Side>> {
        let mut shared: Vec<_> = (0..self.patients().len()).collect();
        shared.retain(|&row| rivals.iter().all(|rival| rival.rows[row].is_some()));
        if shared.is_empty() {
            return Err(Error::Refused(say!(compare_no_shared_rows)));
        }
        let is_whole = shared.len() == self.patients().len();
        let mut sides = vec![if is_whole { self.own.clone() } else { self.part(&shared)? }];
        for rival in rivals {
            let cohort =
                rival.scored_on(shared.iter().filter_map(|&row| rival.rows[row]).collect())?;
            sides.push(Side { cohort, output: rival.output, outcomes: sides[0].outcomes.clone() });
        }
        Ok(sides)
    }
}

impl Side {
    /// As its library predicts, for a rival that has no baseline.
    pub fn without_horizon(&self) -> Self {
        let cohort = scored(self.model().without_horizon(), self.patients().clone());
        Self { cohort, ..self.clone() }
    }

    pub fn model(&self) -> &Model {
        self.cohort.explainer.model()
    }

    pub fn patients(&self) -> &Checked {
        &self.cohort.patients
    }
}

/// `patients` are as the model reads them.
fn scored(model: &Model, patients: Checked) -> Rc<ScoredCohort> {
    Rc::new(ScoredCohort::new(Rc::new(Explainer::new(Rc::new(model.clone()))), patients))
}

fn order_question(names: &[String]) -> Question {
    let choices = [(SAME_ORDER, say!(compare_order_same)), ("other", say!(compare_order_other))];
    Question::new("order".to_owned(), say!(compare_order, names = Text::listed(names)), choices)
}

/// What the first model's card says of the features that a rival has too. Its outcome's class, its thresholds
/// and its baseline are the first's alone.
pub fn shared_part(card: &Card, first: &Schema, rival: &Model) -> Card {
    let outcome = Outcome { unit: card.outcome.unit.clone(), ..Outcome::default() };
    Card { outcome, ..card.shared_with(first, &rival.schema) }
}
