//! How a model's predictions are held against a cohort's outcomes. It needs no prediction.

use crate::model::{Model, Source};
use crate::records::Outcomes;
use crate::schema::Quantity;
use crate::words::say;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Risk,
    /// An outcome of 0 or 1, and a prediction that only ranks.
    Rank,
    Survival,
    Amount,
}

impl Kind {
    /// `rows` are those whose outcome is known.
    pub fn of(quantity: Quantity, outcomes: &Outcomes, rows: &[usize]) -> Result<Self> {
        if rows.is_empty() {
            return Err(Error::Refused(say!(audit_no_known_outcome)));
        }
        let is_binary = rows.iter().all(|&row| [0.0, 1.0].contains(&outcomes.values[row]));
        let is_timed = outcomes.times.is_some();
        if is_binary && is_timed {
            return Ok(Self::Survival);
        }
        match quantity {
            Quantity::HazardRatio | Quantity::LogTime => {
                Err(Error::Refused(say!(audit_needs_times)))
            }
            Quantity::Time if is_binary => Err(Error::Refused(say!(audit_needs_times))),
            Quantity::Probability if is_binary => Ok(Self::Risk),
            Quantity::Class | Quantity::Score if is_binary => Ok(Self::Rank),
            Quantity::Value | Quantity::Count | Quantity::Time | Quantity::Score if !is_timed => {
                Ok(Self::Amount)
            }
            _ => Err(Error::Refused(say!(audit_needs_binary_outcomes))),
        }
    }

    /// Whether a threshold sorts patients into true and false positives and negatives.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Risk | Self::Rank)
    }

    /// Of `size` patients, those with the outcome or those without, whichever are fewer.
    pub fn rarer_outcome(self, events: usize, size: usize, horizon: Option<f64>) -> usize {
        match self {
            Self::Amount => size,
            // Everyone's time may end in the event.
            Self::Survival if horizon.is_none() && events == size => events,
            _ => events.min(size - events),
        }
    }
}

/// Beside times, an amount of which more is better ranks as a time does. Beside outcomes of yes or no, an
/// equation's value is a points score.
pub(super) fn ranked_as(model: &Model, output: usize, outcomes: &Outcomes) -> Quantity {
    let is_good = model.schema.is_adverse(output) == Some(false);
    match model.schema.outputs[output].quantity {
        Quantity::Value | Quantity::Count if is_good && outcomes.times.is_some() => Quantity::Time,
        Quantity::Value
            if !is_good && model.source.library == Source::EQUATION && are_yes_or_no(outcomes) =>
        {
            Quantity::Score
        }
        quantity => quantity,
    }
}

/// With no times.
pub(super) fn are_yes_or_no(outcomes: &Outcomes) -> bool {
    let is_yes_or_no = |value: &f64| value.is_nan() || [0.0, 1.0].contains(value);
    outcomes.times.is_none() && outcomes.values.iter().all(is_yes_or_no)
}

/// Whether a patient had the outcome, and by the horizon if there is one.
pub(super) fn is_event(outcome: f64, time: Option<f64>, horizon: Option<f64>) -> bool {
    outcome == 1.0 && time.zip(horizon).is_none_or(|(time, horizon)| time <= horizon)
}

/// The fewest patients behind a figure of the whole cohort. It fails if the outcomes do not suit the model.
pub fn rarer_outcome(model: &Model, output: usize, outcomes: &Outcomes) -> Result<usize> {
    let rows: Vec<_> = (0..outcomes.values.len()).filter(|&row| outcomes.is_known(row)).collect();
    let kind = Kind::of(ranked_as(model, output, outcomes), outcomes, &rows)?;
    let horizon = model.horizon();
    let time = |row: usize| outcomes.times.as_ref().map(|times| times[row]);
    let events = rows.iter().filter(|&&row| is_event(outcomes.values[row], time(row), horizon));
    Ok(kind.rarer_outcome(events.count(), rows.len(), horizon))
}
