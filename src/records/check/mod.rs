//! The input check: whether a row that could be read is one that the model should be asked about.

mod cause;
mod conflict;
mod doubt;
mod names;
mod profile;
mod row;
mod scale;
mod value;

use std::cell::OnceCell;
use std::rc::Rc;

use ndarray::{ArrayView2, Axis};

pub use cause::CheckCause;
pub use profile::Profile;

pub(super) use cause::AS_IT_IS;
pub(super) use conflict::shown;
pub(super) use doubt::is_slip;
pub(super) use names::is_age;

use super::cap::thin_row;
use super::finding::{Cause, RawFinding};
use super::{Answers, Question, Records, not_this_models};
use crate::Result;
use crate::model::{Expected, Model};
use crate::schema::{Agreement, Schema};
use crate::stats::Span;
use crate::words::{Text, say};
use cause::SCALE_ID;
use row::RowCheck;
use scale::Mismatch;

/// With fewer patients, ranges and quantiles say too little to judge another by.
const FEWEST_TO_JUDGE_BY: usize = 30;

/// All that a row is judged by, besides the model's schema.
#[derive(Clone, Default)]
pub struct Norms {
    expected: Rc<Expected>,
    /// The user's, and those that the file's columns imply.
    answers: Rc<Answers>,
    own: Option<Rc<OwnNorms>>,
    cohort: Option<Rc<Profile>>,
    /// A cohort can show a missing scaler that one patient cannot. It holds for patients like its own.
    cohort_mismatch: Option<Mismatch>,
    /// With the author's own predictions, if the file has them.
    agreement: Option<Rc<Agreement>>,
    /// A background may be any chosen few, so that its lack of gaps says nothing about training.
    is_background: bool,
}

/// What a file of many patients shows of its own rows.
struct OwnNorms {
    usual_missing: usize,
    spans: Vec<Option<Span>>,
}

impl Norms {
    pub fn answer(&self, id: &str) -> Option<&str> {
        self.answers.get(id).map(String::as_str)
    }

    /// The cohort's lowest and highest value of a feature.
    pub fn seen_range(&self, feature: usize) -> Option<[f64; 2]> {
        Some(self.cohort.as_ref()?.spreads[feature]?.range)
    }

    fn is_confirmed(&self, id: &str) -> bool {
        self.answer(id) == Some(AS_IT_IS)
    }
}

/// The answer that values are on the model's scale, whatever they seem.
pub fn scale_confirmed() -> (String, String) {
    (SCALE_ID.to_owned(), AS_IT_IS.to_owned())
}

impl Question {
    /// Whether its answer holds only for as long as the model's steps stay the same.
    pub fn is_of_model(&self) -> bool {
        self.id == SCALE_ID || self.id == not_this_models().0
    }
}

impl OwnNorms {
    fn new(schema: &Schema, rows: ArrayView2<f64>) -> Option<Self> {
        let usual_missing = Profile::usual_missing(schema, rows)?;
        Some(Self { usual_missing, spans: value::spans(rows) })
    }
}

impl Records {
    /// The same records, checked against a cohort from now on. `None` leaves them as they are.
    pub fn against(mut self, cohort: Option<&Self>) -> Result<Self> {
        if let Some(cohort) = cohort {
            self.remember(cohort)?;
            self.check_again()?;
        }
        Ok(self)
    }

    /// The answers that were needed here, and that concern the model rather than this file.
    pub fn answers_on_model(&self) -> Answers {
        if self.norms.is_confirmed(SCALE_ID) && self.own_mismatch().is_some() {
            [scale_confirmed()].into()
        } else {
            Answers::new()
        }
    }

    /// The first check, which also looks at the rows as a whole.
    pub(super) fn check_whole(
        &mut self,
        model: &Model,
        answers: &Answers,
        cohort: Option<&Self>,
    ) -> Result<()> {
        self.relations = Rc::clone(model.relations());
        if let Some(reason) = self.schema.withheld.clone() {
            self.withhold(reason);
        }
        if self.unchecked {
            self.norms.answers = Rc::new(answers.clone());
            self.derive();
            self.norms.agreement = self.compare_with_column(model, answers)?.map(Rc::new);
            return self.refuse_wrong_answers(answers);
        }
        if self.schema.trees_unchosen {
            self.flag_file(CheckCause::TreesUnchosen);
        }
        let mut answers = answers.clone();
        self.settle_doubts(&mut answers);
        self.derive();
        let mut agreement = self.compare_with_column(model, &answers)?;
        if let Some(Agreement { proof, .. }) = &mut agreement {
            proof.of_scale = proof.of_model && self.seems_off_scale(model);
        }
        if agreement.iter().chain(&self.schema.agreement).any(|own| own.proof.of_scale) {
            answers.extend([scale_confirmed()]);
        }
        self.norms = Norms {
            agreement: agreement.map(Rc::new),
            expected: Rc::clone(model.expected()),
            answers: Rc::new(answers),
            own: OwnNorms::new(&self.schema, self.values.view()).map(Rc::new),
            ..Norms::default()
        };
        self.flag_scale(self.own_mismatch());
        if let Some(cohort) = cohort {
            self.remember(cohort)?;
        }
        self.check_again()
    }

    /// The first check, of the same file as `first` read up to another date, and against the same cohort.
    pub(super) fn check_like(
        &mut self,
        first: &Self,
        model: &Model,
        answers: &Answers,
    ) -> Result<()> {
        let mut answers = answers.clone();
        answers.extend(first.norms.is_confirmed(SCALE_ID).then(scale_confirmed));
        self.check_whole(model, &answers, None)?;
        if first.norms.cohort.is_none() && first.norms.cohort_mismatch.is_none() {
            return Ok(());
        }
        self.norms.cohort.clone_from(&first.norms.cohort);
        self.norms.cohort_mismatch = first.norms.cohort_mismatch;
        self.check_again()
    }

    /// After the values or the norms have changed.
    pub(super) fn check_again(&mut self) -> Result<()> {
        if self.unchecked {
            return Ok(());
        }
        if self.mismatch().is_none() {
            let is_shared = |mismatch: &Mismatch| mismatch.is_shared_by(self.values.view());
            self.flag_scale(self.norms.cohort_mismatch.filter(is_shared));
        }
        self.check_rows();
        self.refuse_wrong_answers(&self.norms.answers)
    }

    /// A copy that is checked against `background`. `None` if that could find nothing new.
    pub(super) fn against_background(&self, background: &Self) -> Option<Self> {
        if self.unchecked {
            return None;
        }
        let profile = background.profile()?;
        if self.norms.cohort.as_ref().is_some_and(|own| Rc::ptr_eq(own, profile)) {
            return None;
        }
        let mut again = self.clone();
        again.norms.cohort = Some(Rc::clone(profile));
        again.norms.is_background = true;
        again.check_rows();
        Some(again)
    }

    /// The features whose unlearned gaps are all that withholds a row. None if anything else does.
    pub(super) fn unlearned_gaps(&self, row: usize) -> Option<Vec<usize>> {
        let gap = |finding: &RawFinding| match finding.cause {
            Cause::Check(CheckCause::UnlearnedGap(_)) => finding.feature,
            _ => None,
        };
        let gaps: Vec<_> = self.blocking(row).map(gap).collect::<Option<_>>()?;
        (!gaps.is_empty()).then_some(gaps)
    }

    /// By feature, what would withhold the first row once its other values are mended. The check
    /// itself passes over a row that could not be read, or that has too few values.
    pub(super) fn awaiting_causes(&self) -> Vec<Option<Cause>> {
        let check = RowCheck::new(&self.schema, &self.relations, &self.norms);
        let is_checked = !self.unchecked && self.blocking(0).all(|finding| finding.row.is_some());
        let cause = |index: usize| {
            let found = check.alone(index, self.values.row(0), self.has_unit[(0, index)]);
            found.filter(|cause| is_checked && cause.is_blocking()).map(Cause::Check)
        };
        (0..self.schema.features.len()).map(cause).collect()
    }

    fn remember(&mut self, cohort: &Self) -> Result<()> {
        cohort.belongs_to(&self.schema)?;
        self.norms.cohort = cohort.profile().cloned();
        self.norms.cohort_mismatch = cohort.mismatch();
        match cohort.agreement() {
            Some(agreement) if !agreement.matches => self.withhold(say!(author_cohort_differs)),
            Some(agreement) if agreement.proof.of_scale => {
                Rc::make_mut(&mut self.norms.answers).extend([scale_confirmed()]);
                self.findings
                    .retain(|own| !matches!(own.cause, Cause::Check(CheckCause::OffScale(_))));
            }
            _ => {}
        }
        Ok(())
    }

    /// How the model compares with the author's own predictions, if the file has a column of them.
    pub fn agreement(&self) -> Option<&Agreement> {
        self.norms.agreement.as_deref()
    }

    pub(super) fn seems_off_scale(&self, model: &Model) -> bool {
        scale::mismatch(&self.schema, model.expected(), self.values.view()).is_some()
    }

    fn withhold(&mut self, reason: Text) {
        self.findings.insert(0, RawFinding::of_file(None, Cause::Withheld(reason)));
    }

    /// What the sound rows look like as a cohort, if there are enough of them.
    fn profile(&self) -> Option<&Rc<Profile>> {
        let profile = || {
            let rows = self.values.select(Axis(0), &self.sound_rows());
            Profile::new(&self.schema, rows.view(), self.is_invented()).map(Rc::new)
        };
        self.profile.get_or_init(profile).as_ref()
    }

    /// The difference of scale for which these rows are withheld, if they are.
    fn mismatch(&self) -> Option<Mismatch> {
        self.findings_of(None).iter().find_map(|finding| match finding.cause {
            Cause::Check(CheckCause::OffScale(mismatch)) => Some(mismatch),
            _ => None,
        })
    }

    /// What these rows show by themselves, whatever the user has answered.
    fn own_mismatch(&self) -> Option<Mismatch> {
        scale::mismatch(&self.schema, &self.norms.expected, self.values.view())
    }

    fn flag_scale(&mut self, mismatch: Option<Mismatch>) {
        if let Some(mismatch) = mismatch
            && !self.norms.is_confirmed(SCALE_ID)
        {
            self.flag_file(CheckCause::OffScale(mismatch));
        }
    }

    fn flag_file(&mut self, cause: CheckCause) {
        self.findings.insert(0, RawFinding::of_file(None, Cause::Check(cause)));
    }

    /// Replaces what the check last found in each row.
    fn check_rows(&mut self) {
        self.findings.retain(|finding| finding.row.is_none() || !finding.is_of_check());
        self.profile = OnceCell::new();
        self.distributions = OnceCell::new();
        let rows = self.sound_rows();
        let check = RowCheck::new(&self.schema, &self.relations, &self.norms);
        for row in rows {
            check.blank_markers(self.values.row_mut(row));
            let start = self.findings.len();
            for (feature, cause) in check.causes(self.values.row(row), self.has_unit.row(row)) {
                self.findings.push(RawFinding {
                    row: Some(row),
                    feature,
                    cause: Cause::Check(cause),
                });
            }
            thin_row(&mut self.findings, start);
        }
        self.findings.sort_by_key(|finding| finding.row);
    }
}
