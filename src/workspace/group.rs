//! The reference group: the cohort, or the part of it that one patient is compared with.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use ndarray::{Array2, Axis, CowArray, Ix2};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::scored::{ScoredCohort, Scores};
use super::{Workspace, defaults};
use crate::explain::background::representative;
use crate::explain::lime::Clusters;
use crate::explain::rules::{Clause, Condition, Values};
use crate::job::Progress;
use crate::present::AboutGroup;
use crate::records::{Checked, OutcomeOptions, Outcomes, Records};
use crate::schema::Schema;
use crate::stats::{extent, mean};
use crate::words::{Text, say};
use crate::{Error, Result};

const SMALLEST_NARROWED_GROUP: usize = 10;

/// One way of narrowing the reference group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Filter {
    /// The feature's name.
    pub feature: String,
    /// How a patient's value must stand to `value`.
    pub relation: Relation,
    /// As it would be typed into the form.
    pub value: String,
}

/// How one value stands to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    /// The same.
    Is,
    /// Greater.
    Over,
    /// The same or less.
    #[serde(rename = "up to")]
    UpTo,
}

pub struct ReferenceGroup {
    pub cohort: Rc<ScoredCohort>,
    pub patients: Checked,
    /// One for each filter.
    pub clauses: Vec<Clause>,
    filters: Vec<Filter>,
    /// Each patient's row in the cohort.
    pub members: Vec<usize>,
    by_output: Vec<OnceCell<Rc<Background>>>,
    /// DLIME's, which every patient shares.
    pub clusters: OnceCell<Clusters>,
    last_outcomes: RefCell<Option<ReadOutcomes>>,
}

/// Kept, since each change to a patient's values asks for them again.
struct ReadOutcomes {
    output: usize,
    options: OutcomeOptions,
    outcomes: Result<Option<Rc<Outcomes>>>,
}

/// The few patients who stand for the group, for one output.
pub struct Background {
    pub rows: Array2<f64>,
    pub predictions: Vec<f64>,
    /// The whole group's, which is theirs to well within rounding.
    pub average: f64,
}

impl Filter {
    pub(super) fn condition(&self, schema: &Rc<Schema>) -> Result<Condition> {
        let feature = schema.feature(&self.feature)?;
        let value = Records::typed_value(schema, feature, &self.value).unwrap_or(f64::NAN);
        if value.is_nan() {
            let label = schema.features[feature].label();
            let value = Text::quoted(&self.value);
            return Err(Error::Refused(say!(group_impossible_value, value, feature = label)));
        }
        Ok(match self.relation {
            Relation::Is => Condition::new(feature, Values::Among(vec![value])),
            Relation::Over => Condition::above(feature, value),
            Relation::UpTo => Condition::at_most(feature, value),
        })
    }
}

impl Workspace {
    /// `None` without a cohort. The last one is kept, since the next request is likely to want it too.
    pub(crate) fn reference_group(&self, filters: &[Filter]) -> Result<Option<Rc<ReferenceGroup>>> {
        let Some(cohort) = &self.scored else { return Ok(None) };
        let mut last = self.last_group.borrow_mut();
        if last.as_ref().is_none_or(|group| group.filters != filters) {
            *last = Some(Rc::new(ReferenceGroup::new(cohort, filters)?));
        }
        Ok(last.clone())
    }
}

impl ReferenceGroup {
    fn new(cohort: &Rc<ScoredCohort>, filters: &[Filter]) -> Result<Self> {
        let schema = &cohort.explainer.model().schema;
        let everyone = &cohort.patients;
        let conditions = filters.iter().map(|filter| filter.condition(schema));
        let conditions = conditions.collect::<Result<Vec<_>>>()?;
        let is_member = |&row: &usize| Condition::all_hold(&conditions, everyone.row(row));
        let members: Vec<_> = (0..everyone.len()).filter(is_member).collect();
        if !filters.is_empty() && members.len() < SMALLEST_NARROWED_GROUP {
            return Err(Error::Refused(say!(
                group_too_small,
                count = members.len(),
                invented = everyone.is_invented(),
                fewest = SMALLEST_NARROWED_GROUP
            )));
        }
        Ok(Self {
            cohort: Rc::clone(cohort),
            patients: if filters.is_empty() {
                everyone.clone()
            } else {
                everyone.select(&members)?
            },
            clauses: Clause::all(&conditions, schema),
            filters: filters.to_vec(),
            members,
            by_output: vec![OnceCell::new(); schema.outputs.len()],
            clusters: OnceCell::new(),
            last_outcomes: RefCell::default(),
        })
    }

    /// "the 1,000 patients of the reference cohort"
    pub fn name(&self) -> Text {
        let count = self.patients.len();
        let invented = self.cohort.patients.is_invented();
        if self.filters.is_empty() {
            return say!(group_whole, count, invented);
        }
        say!(group_narrowed, count, invented, conditions = Clause::joined(&self.clauses))
    }

    fn plain_name(&self) -> Text {
        if !self.cohort.patients.is_invented() {
            self.name()
        } else if self.filters.is_empty() {
            say!(group_plain)
        } else {
            say!(group_plain_narrowed, conditions = Clause::joined(&self.clauses))
        }
    }

    /// Without waiting for the cohort to be scored.
    pub fn about(&self, output: usize) -> AboutGroup {
        let background = self.known_background(output);
        AboutGroup {
            name: self.name(),
            plain_name: self.plain_name(),
            clauses: self.clauses.clone(),
            size: self.patients.len(),
            average: background.map(|background| background.average),
            extent: background.map(|background| extent(background.predictions.iter().copied())),
            cohort: self.cohort.patients.clone(),
        }
    }

    /// The name of so many rows that stand for the group.
    pub fn name_of(&self, rows: usize) -> Text {
        if rows < self.patients.len() {
            say!(group_represented, count = rows, group = self.name())
        } else {
            self.name()
        }
    }

    /// It scores the cohort, if that has not been done.
    pub async fn background(&self, output: usize, progress: &Progress) -> Result<&Rc<Background>> {
        let scores = self.cohort.scores(output, progress).await?;
        Ok(self.by_output[output].get_or_init(|| self.choose_background(scores)))
    }

    /// All of the group's rows, or else `most` that stand for them.
    pub async fn rows_up_to(
        &self,
        most: usize,
        output: usize,
        progress: &Progress,
    ) -> Result<CowArray<'_, f64, Ix2>> {
        let rows = self.patients.rows();
        if rows.nrows() <= most {
            return Ok(rows.into());
        }
        let own = self.own_predictions(self.cohort.scores(output, progress).await?);
        Ok(rows.select(Axis(0), &representative(&own, most)).into())
    }

    /// `None` until the cohort has been scored.
    pub fn known_background(&self, output: usize) -> Option<&Rc<Background>> {
        let scores = self.cohort.known_scores(output)?;
        Some(self.by_output[output].get_or_init(|| self.choose_background(scores)))
    }

    /// For every row of the cohort, whether in the group or not.
    pub fn outcomes(
        &self,
        output: usize,
        options: &OutcomeOptions,
    ) -> Result<Option<Rc<Outcomes>>> {
        let mut last = self.last_outcomes.borrow_mut();
        last.take_if(|last| last.output != output || last.options != *options);
        let read = || {
            let schema = &self.cohort.explainer.model().schema;
            let outcomes = self.cohort.patients.outcomes(schema, output, options);
            let outcomes = outcomes.map(|found| found.map(Rc::new));
            ReadOutcomes { output, options: options.clone(), outcomes }
        };
        last.get_or_insert_with(read).outcomes.clone()
    }

    fn own_predictions(&self, scores: &Scores) -> Vec<f64> {
        self.members.iter().map(|&row| scores.predictions[row]).collect()
    }

    fn choose_background(&self, scores: &Scores) -> Rc<Background> {
        let own = self.own_predictions(scores);
        let chosen = representative(&own, defaults::background_rows(&self.cohort.explainer));
        let predictions: Vec<_> = chosen.iter().map(|&member| own[member]).collect();
        Rc::new(Background {
            rows: self.patients.rows().select(Axis(0), &chosen),
            average: mean(own),
            predictions,
        })
    }
}
