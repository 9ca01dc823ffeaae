//! A baseline from the cohort, for a survival model whose file has none. The card keeps it.

use super::{OutcomeColumns, Request, Slot, Workspace};
use crate::model::Scale;
use crate::schema::Baseline;
use crate::stats::breslow::Followed;
use crate::words::say;
use crate::{Error, Result};

impl OutcomeColumns {
    /// For these columns, and none of the card's.
    pub(super) fn request(&self) -> Request {
        let column = |name: &Option<String>| Some(name.as_deref().unwrap_or_default().into());
        Request { outcomes: column(&self.outcome), times: column(&self.time), ..Request::default() }
    }
}

impl Workspace {
    /// From the cohort's patients whose outcome and time are known.
    pub(crate) fn estimate_baseline(&self, request: &Request) -> Result<Baseline> {
        let model = self.described()?;
        let cohort = self.cohort.as_ref().ok_or_else(|| Error::Refused(say!(needs_cohort)))?;
        let cohort = &cohort.records;
        let options = request.outcome_options(cohort, &model.schema, 0);
        let lacking = || Error::Refused(say!(baseline_needs_columns));
        options.times.as_ref().ok_or_else(lacking)?;
        let outcomes = cohort.outcomes(&model.schema, 0, &options)?.ok_or_else(lacking)?;
        let times = outcomes.times.as_ref().ok_or_else(lacking)?;
        let margins = cohort.predict(model, Scale::Margin)?;
        let followed = |row: usize| match outcomes.values[row] {
            event @ (0.0 | 1.0) => {
                Ok(Followed { score: margins[(row, 0)], time: times[row], had_event: event == 1.0 })
            }
            _ => Err(Error::Refused(say!(audit_needs_binary_outcomes))),
        };
        let known = (0..times.len()).filter(|&row| outcomes.is_known(row));
        model.estimate_baseline(known.map(followed).collect::<Result<_>>()?)
    }

    /// `None` takes an estimated baseline back.
    pub(super) fn choose_baseline(&mut self, columns: Option<OutcomeColumns>) -> Result<()> {
        if self.packed.is_some() {
            return Err(Error::Refused(say!(files_only_record)));
        }
        let mut card = self.card_or_blank()?;
        let unit = card.baseline.as_ref().and_then(|baseline| baseline.unit.clone());
        // It corrected the risks of another baseline.
        card.recalibration = None;
        if let Some(columns) = columns {
            card.baseline = Some(self.estimate_baseline(&columns.request())?);
            card.outcome.column = columns.outcome;
            card.outcome.time_column = columns.time;
        } else {
            card.baseline = Some(Baseline { unit, ..Baseline::default() });
        }
        self.amend_card(&card)?;
        self.refuse_if_unusable(Slot::Card)
    }
}
