//! inTrees (Deng, 2019): a short list of the ensemble's own rules that imitates its decisions.
//!
//! 1. Take the paths to the top three levels of each tree, in terms of the raw features.
//! 2. Drop each condition that does little for its rule.
//! 3. Take the rule with the least error, set its patients aside, and repeat.

mod paths;
mod search;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::explain::Provenance;
use crate::job::Progress;
use crate::workspace::context::CohortContext;
use ndarray::Axis;

use crate::audit::{Split, Study};
use crate::explain::Setting;
use crate::explain::rules::Clause;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Structure;
use crate::narrate::share;
use crate::plot::Table;
use crate::present::{AboutCohort, Panel};
use crate::words::say;
use crate::{Error, Result};
use search::{Rule, Tally};

const MOST_ROWS: usize = 3000;

/// The rule list has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct RuleListOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RuleList {
    /// The first that holds decides. The last has no conditions.
    pub rules: Vec<ListedRule>,
    /// How often the list agrees with the model, on the rows that were held out.
    pub fidelity: f64,
    /// How often always giving the commoner answer would.
    pub baseline: f64,
    /// How many it was fitted and tested on.
    pub patients: usize,
    /// The third of them that it was tested on.
    pub held_out: usize,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ListedRule {
    pub conditions: Vec<Clause>,
    /// Whether it concludes that the prediction is at or above the threshold.
    pub above: bool,
    /// How many of the held-out rows it decides.
    pub patients: usize,
    /// The same, as a share.
    pub coverage: f64,
    /// The share of those that it gets right.
    pub precision: f64,
}

impl Method for RuleListOptions {
    type Context = CohortContext;
    type Output = RuleList;

    fn place() -> Option<Place> {
        Place::within(Section::Simplicity, say!(rule_list_title))
    }

    fn applies(context: &CohortContext) -> Applies {
        match context.model().structure() {
            Structure::Trees(_) => Applies::Yes,
            _ => Applies::Needs(say!(rule_list_needs_trees)),
        }
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<RuleList> {
        let study = context.study(progress).await?;
        let Split { fitted, held_out } = study.split(MOST_ROWS)?;
        let paths = paths::of_trees(study, study.cohort.rows.select(Axis(0), &fitted).view());
        let paths = paths.ok_or_else(|| Error::Refused(say!(rule_list_needs_trees)))?;
        let list = search::ordered_rules(study, paths, &fitted, progress).await;
        let (rules, agreed) = tested(study, &list, &held_out);

        let commoner = Tally::of(study, &fitted).is_mostly_above();
        let settings = [
            (Setting::HeldOut, held_out.len() as f64),
            (Setting::Threshold, study.threshold),
            (Setting::Trees, paths::MOST_TREES as f64),
            (Setting::LongestRule, paths::LONGEST as f64),
            (Setting::LeastCoverage, search::LEAST_COVERAGE),
            (Setting::Decay, search::DECAY),
        ];
        Ok(RuleList {
            rules,
            fidelity: agreed as f64 / held_out.len() as f64,
            baseline: Tally::of(study, &held_out).on_side(commoner) as f64 / held_out.len() as f64,
            patients: fitted.len() + held_out.len(),
            held_out: held_out.len(),
            provenance: study.provenance(say!(method_in_trees), fitted.len(), &settings),
        })
    }

    fn provenance(&self, found: &RuleList, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &RuleList, about: &AboutCohort, panel: &mut Panel) {
        panel.heading(say!(rule_list_heading));
        panel.guide(say!(
            rule_list_guide,
            fidelity = share(found.fidelity),
            baseline = share(found.baseline)
        ));
        let columns = [
            say!(rule_list_if),
            say!(rule_list_then, noun = about.noun()),
            say!(rule_list_coverage),
            say!(rule_list_precision),
        ];
        let cells = |rule: &ListedRule| {
            let is_last = rule.conditions.is_empty();
            vec![
                if is_last { say!(rule_list_otherwise) } else { Clause::joined(&rule.conditions) },
                say!(rule_list_side, above = rule.above, threshold = about.threshold_text()),
                about.audience.resting_on(rule.patients, share(rule.coverage)),
                about.audience.resting_on(rule.patients, share(rule.precision)),
            ]
        };
        let table = Table {
            conditions: found.rules.iter().map(|rule| Clause::items(&rule.conditions)).collect(),
            ..Table::new(columns, found.rules.iter().map(cells))
        };
        panel.table(say!(rule_list_title), table);
        panel.error = say!(rule_list_error, fidelity = share(found.fidelity));
        let fitted =
            say!(cohort_fitted_on, sample = about.sampled(found.patients), count = found.held_out);
        panel.hint(say!(rule_list_method).then(fitted));
    }
}

/// Each rule's record on `held_out`, and for how many of them the list agrees with the model.
fn tested(study: Study, list: &[Rule], held_out: &[usize]) -> (Vec<ListedRule>, usize) {
    let mut undecided = held_out.to_vec();
    let mut rules = Vec::new();
    let mut agreed = 0;
    for Rule { conditions, above } in list {
        let decided = search::covered(study, conditions, &undecided);
        let hits = Tally::of(study, &decided).on_side(*above);
        undecided.retain(|row| decided.binary_search(row).is_err());
        agreed += hits;
        rules.push(ListedRule {
            conditions: conditions.iter().map(|condition| study.clause(condition)).collect(),
            above: *above,
            patients: decided.len(),
            coverage: decided.len() as f64 / held_out.len() as f64,
            precision: hits as f64 / decided.len() as f64,
        });
    }
    (rules, agreed)
}
