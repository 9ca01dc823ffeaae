//! A workspace for a program, which holds its models and records already read.

use std::rc::Rc;

use ndarray::Array2;

use super::context::given_values;
use super::{Cohort, Edits, Given, Request, Resumed, Workspace, defaults};
use crate::error::listed;
use crate::explain::{Algorithm, Attribution, Explainer, Interactions, ShapOptions};
use crate::job::Progress;
use crate::model::Scale;
use crate::model::additive::Interval;
use crate::records::{Checked, Records};
use crate::words::say;
use crate::{Error, Result};

impl Workspace {
    /// The model is taken as it is: at its own horizon, and not yet judged by any cohort.
    pub(crate) fn of_model(explainer: &Rc<Explainer>) -> Self {
        Self { explainer: Some(Rc::clone(explainer)), ..Self::default() }
    }

    pub(crate) fn set_record(&mut self, records: &Rc<Records>) -> Result<()> {
        records.belongs_to(&self.explainer()?.model().schema)?;
        self.record = Some(Rc::clone(records));
        Ok(())
    }

    /// Every row must be sound: a program says for itself which to leave out.
    pub(crate) fn set_cohort(&mut self, records: &Rc<Records>) -> Result<()> {
        let patients = self.checked(records)?;
        if patients.is_empty() {
            return Err(Error::Refused(say!(record_no_rows)));
        }
        self.cohort_file = Some(Rc::clone(records));
        self.cohort = Some(Rc::new(Cohort::whole(patients)));
        self.resume();
        Ok(())
    }

    pub(crate) fn set_second_cohort(&mut self, records: &Rc<Records>) -> Result<()> {
        self.second_cohort = Some(Rc::new(Cohort::whole(self.checked(records)?)));
        Ok(())
    }

    /// `records` are the cohort's patients, as that model read them. Every row must be sound.
    pub(crate) fn set_second_model(
        &mut self,
        explainer: &Rc<Explainer>,
        records: &Rc<Records>,
    ) -> Result<()> {
        Self::of_model(explainer).checked(records)?;
        self.add_rival(explainer, Given { rows: Rc::clone(records), name: None, class: None })
    }

    /// Does what opening a cohort's file does: it judges the model by it, and checks the record against it.
    pub(crate) fn adopt_cohort(&mut self) -> Result<()> {
        let Some(cohort) = self.cohort.as_ref().map(|cohort| cohort.records.clone()) else {
            return Ok(());
        };
        self.explainer = Some(Resumed::judged(&self.explainer()?, &cohort));
        self.resume();
        if let Some(record) = self.record.take() {
            self.record = Some(Rc::new(Rc::unwrap_or_clone(record).against(Some(&cohort))?));
        }
        Ok(())
    }

    /// The page keeps a setting until a file gives it a use. A program's would be a mistake, and pass unseen.
    pub(crate) fn check_request(&self, request: &Request) -> Result<()> {
        if self.holds_network() {
            return if request.concerns_cohort() {
                self.scored_cases()?.check_outcomes(request)
            } else {
                Ok(())
            };
        }
        let explainer = self.explainer()?;
        for name in request.edits.keys().chain(request.reference.keys()) {
            explainer.model().schema.feature(name)?;
        }
        if self.cohort.is_none() && request.concerns_cohort() {
            return Err(Error::Argument("filters and outcomes need a background.".to_owned()));
        }
        if !request.reference.is_empty() && explainer.alone().algorithm() != Algorithm::Linear {
            return Err(Error::Argument(
                "Only an additive model takes a reference. Give this one a background.".to_owned(),
            ));
        }
        let is_timed =
            request.times.is_some() || defaults::suggests_times(&explainer.model().schema);
        if request.horizon.is_some() && !is_timed {
            return Err(Error::Argument("A horizon needs the outcomes' times.".to_owned()));
        }
        self.check_outcomes(request)
    }

    /// Before any long work, it fails if a row with the request's edits has neither a prediction nor a range.
    pub(crate) fn check_patients(&self, request: &Request) -> Result<()> {
        let mut request = request.clone();
        for row in 0..self.record.as_ref().map_or(0, |record| record.len()) {
            request.row = row;
            let patient = self.patient(&request)?;
            if patient.incomplete(0).is_none() {
                self.checked(&Rc::new(patient))?;
            }
        }
        Ok(())
    }

    /// A refusal tells a program how to answer.
    fn checked(&self, records: &Rc<Records>) -> Result<Checked> {
        let checked = Checked::new(Rc::clone(records), &self.explainer()?.model().schema);
        checked.map_err(|error| match records.questions().first() {
            None => error,
            Some(question) => Error::Argument(format!(
                "{error} To answer, read the records with answers: {{ {:?}: CHOICE }}. The \
                 choices are {}.",
                question.id,
                listed(question.choices.iter().map(|choice| &choice.value))
            )),
        })
    }

    /// The record's rows, if every one passes the input check, beside the cohort too.
    pub(crate) fn checked_record(&self) -> Result<Checked> {
        let records = self.record.as_ref();
        let records = records.ok_or_else(|| Error::Refused(say!(needs_record_first)))?;
        let checked = self.checked(records)?;
        self.cohort.iter().try_fold(checked, |checked, cohort| checked.beside(&cohort.records))
    }

    /// `[row][output]`, for every row of the record.
    pub(crate) fn predict(&self, scale: Scale) -> Result<Array2<f64>> {
        if self.holds_network() {
            return self.predict_cases(scale);
        }
        self.checked_record()?.predict(self.explainer()?.model(), scale)
    }

    /// Shapley values for every row of the record: against the whole cohort, or without one, the model's own.
    pub(crate) async fn shap(
        &self,
        options: ShapOptions,
        reference: &Edits,
        progress: &Progress,
    ) -> Result<Attribution> {
        let explainer = self.explainer()?;
        let patients = self.checked_record()?;
        self.check_request(&Request { reference: reference.clone(), ..Request::default() })?;
        if let Some(cohort) = &self.cohort {
            if !reference.is_empty() {
                return Err(Error::Argument(
                    "Give a background or a reference, not both.".to_owned(),
                ));
            }
            let background = cohort.records.rows();
            return explainer.interventional(patients.rows(), background, options, progress).await;
        }
        if options.scale == Scale::Response && !explainer.model().link().is_linear() {
            return Err(Error::Argument(
                "Without a background, Shapley values are on the \"margin\" scale, not on \
                 \"response\"."
                    .to_owned(),
            ));
        }
        let given = given_values(&explainer.model().schema, reference)?;
        explainer.without_background(patients.rows(), &given, progress).await
    }

    /// One for every row of the record, if the model's file has its coefficients' covariance.
    pub(crate) fn intervals(&self, scale: Scale) -> Result<Option<Vec<Interval>>> {
        let explainer = self.explainer()?;
        let patients = self.checked_record()?;
        patients.predict(explainer.model(), scale)?;
        Ok(explainer.model().intervals(patients.rows(), scale))
    }

    /// Path-dependent interaction values for every row of the record.
    pub(crate) async fn interactions(&self, progress: &Progress) -> Result<Interactions> {
        self.explainer()?.interactions(self.checked_record()?.rows(), progress).await
    }
}
