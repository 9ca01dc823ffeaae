//! The sentences that Anchors and LORE share.

use crate::explain::rules::Clause;
use crate::narrate::share;
use crate::present::{AboutPatient, Panel};
use crate::words::{Text, say};

/// Above this, both ends of an interval would be written as 100%.
const ALL_BUT_CERTAIN: f64 = 0.995;

pub fn present(conditions: &[Clause], above: bool, about: &AboutPatient, panel: &mut Panel) {
    let noun = about.noun();
    let predicted = about.predicted();
    let is_outcome = about.schema.is_outcome(about.output);
    let threshold = threshold(about);
    if conditions.is_empty() {
        panel.text(say!(rule_for_everyone, noun, predicted, is_outcome, above, threshold));
        return;
    }
    let count = conditions.len();
    let lead = say!(rule_lead, count, noun, predicted, is_outcome, above, threshold);
    panel.list(lead, Clause::items(conditions));
}

/// There is always one beside a cohort.
pub fn threshold(about: &AboutPatient) -> Text {
    about.threshold.map(|level| about.level(level)).unwrap_or_default()
}

pub fn interval([low, high]: [f64; 2]) -> Text {
    if low > ALL_BUT_CERTAIN {
        return say!(rule_all_but_certain);
    }
    say!(rule_interval, low = share(low), high = share(high))
}
