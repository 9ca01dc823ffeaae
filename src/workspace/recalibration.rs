//! A recalibration from the cohort. The card keeps it.

use serde::Deserialize;
use tsify::Tsify;

use super::{OutcomeColumns, Request, Slot, Workspace};
use crate::audit::recalibration::Calibrator;
use crate::job::{Progress, finish};
use crate::schema::Recalibration;
use crate::words::say;
use crate::{Error, Result};

/// What to fit, and on which of the cohort's columns.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RecalibrationChoice {
    columns: OutcomeColumns,
    intercept_only: bool,
    /// For a model that gives one risk, and does not say by when.
    #[tsify(optional)]
    horizon: Option<f64>,
}

impl Workspace {
    /// Of the original model, on the cohort's patients whose outcome is known.
    pub(crate) fn recalibrate(
        &self,
        request: &Request,
        intercept_only: bool,
    ) -> Result<Recalibration> {
        if self.holds_network() {
            return self.scored_cases()?.recalibrate(request, intercept_only);
        }
        let model = self.described()?;
        model.original().correctable()?;
        let cohort = self.cohort.as_ref().ok_or_else(|| Error::Refused(say!(needs_cohort)))?;
        let cohort = &cohort.records;
        let options = request.outcome_options(cohort, &model.schema, 0);
        let outcomes = cohort.outcomes(&model.schema, 0, &options)?;
        let outcomes =
            outcomes.ok_or_else(|| Error::Refused(say!(recalibration_needs_outcomes)))?;
        let progress = Progress::default();
        let horizon = request.horizon;
        finish(Calibrator::new(model, cohort, &outcomes, horizon, intercept_only, &progress))?
            .fitted()
    }

    pub(super) fn choose_recalibration(
        &mut self,
        choice: Option<RecalibrationChoice>,
    ) -> Result<()> {
        if self.packed.is_some() {
            return Err(Error::Refused(say!(files_only_record)));
        }
        let mut card = self.card_or_blank()?;
        card.recalibration = None;
        if let Some(RecalibrationChoice { columns, intercept_only, horizon }) = choice {
            let request = Request { horizon, ..columns.request() };
            card.recalibration = Some(self.recalibrate(&request, intercept_only)?);
            card.outcome.column = columns.outcome;
            card.outcome.time_column = columns.time.or(card.outcome.time_column);
        }
        // Another baseline has another follow-up, and so would open at another time.
        if !self.holds_network() && self.described()?.stated_horizon().is_none() {
            self.horizon = self.explainer()?.model().horizon();
        }
        self.amend_card(&card)?;
        self.refuse_if_unusable(Slot::Card)
    }
}
