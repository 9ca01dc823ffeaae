//! A rule for the patients close to this one, and rules that would put them on the other side.

mod search;

use serde::Deserialize;
use tsify::Tsify;

pub use search::Lore;

use super::rule;
use crate::Result;
use crate::explain::Provenance;
use crate::explain::rules::Clause;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate::share;
use crate::present::{AboutPatient, Panel};
use crate::words::say;
use crate::workspace::context::PatientContext;

/// LORE has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct LoreOptions {}

impl Method for LoreOptions {
    type Context = PatientContext;
    type Output = Lore;

    fn place() -> Option<Place> {
        Place::within(Section::Rules, say!(lore_title))
    }

    fn applies(context: &PatientContext) -> Applies {
        Applies::with_cohort(context, say!(rule_needs_cohort))
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<Lore> {
        Ok(search::lore(context.decision(progress).await?, progress).await)
    }

    fn provenance(&self, found: &Lore, _: &PatientContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Lore, about: &AboutPatient, panel: &mut Panel) {
        panel.heading(say!(lore_title));
        rule::present(&found.rule.conditions, found.rule.above, about, panel);
        let fidelity = share(found.fidelity);
        let held = say!(rule_held, precision = share(found.rule.precision));
        panel.hint(held.then(say!(lore_fidelity, fidelity = &fidelity)));
        for counter_rule in &found.counter_rules {
            let lead = say!(
                lore_counter_rule,
                count = counter_rule.conditions.len(),
                above = counter_rule.above,
                threshold = rule::threshold(about),
                precision = share(counter_rule.precision),
            );
            panel.list(lead, Clause::items(&counter_rule.conditions));
        }
        if found.counter_rules.is_empty() {
            panel.hint(say!(lore_no_counter_rule));
        }
        let interval = rule::interval(found.fidelity_interval);
        panel.error = say!(lore_error, fidelity, interval);
    }
}
