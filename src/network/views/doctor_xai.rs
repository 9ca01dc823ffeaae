//! A rule in the codes' names, for the histories near this one.

use bedside_codes::{History, Node};
use bedside_rules::doctor::{self, Doctor, Labeller, Premise, Test, TreeUse};
use bedside_rules::genetic::Pending;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::decided::{TreeFidelity, thresholds};
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section, rule_interval};
use crate::narrate::{self, share};
use crate::network::visits::VisitsCoder;
use crate::network::{AboutCase, CaseContext, Content};
use crate::plot::Table;
use crate::present::Panel;
use crate::share::FEWEST_TO_DISCLOSE;
use crate::stats::proportion::wilson;
use crate::words::{Text, say};
use crate::{Error, Result};

/// In multiply-adds. A dearer model has fewer samples.
const BUDGET: u64 = 8_000_000_000;
const SAMPLES: std::ops::RangeInclusive<u64> = 400..=2000;
/// A rule that is right less often is no guide.
const LEAST_PRECISION: f64 = 0.8;

/// The options of Doctor XAI.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct DoctorXaiOptions {
    /// Whether one rule is to explain every label. Default: only the one that is shown.
    pub all_labels: bool,
    /// What the tree of codes is used for. Default `groups`; `codes` names no group, as in the paper.
    #[tsify(type = "'groups' | 'codes' | 'none'")]
    pub tree: TreeUse,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct CodeRule {
    /// The patient meets them all.
    pub conditions: Vec<CodeCondition>,
    /// One for each label that is explained.
    pub conclusions: Vec<RuleConclusion>,
    /// How often they are all right, among fresh samples that meet the conditions. An estimate.
    pub precision: f64,
    pub precision_interval: [f64; 2],
    /// How many of the fresh samples meet them.
    pub covered: usize,
    pub fidelity: TreeFidelity,
    /// The tree's, micro-averaged over the labels.
    pub f1: f64,
    /// Whether the tree decides this patient as the model does.
    pub hit: bool,
    /// The reference cases that samples were made from, the nearest first.
    pub neighbours: Vec<NearHistory>,
    pub provenance: Provenance,
}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct CodeCondition {
    /// A code, or a group of them, of which any counts.
    pub code: String,
    #[tsify(type = "'recorded' | 'absent' | 'atLeast' | 'atMost'")]
    pub test: &'static str,
    /// For the first two, so many of the latest visits, or null for all. For the others, at so many.
    pub visits: Option<usize>,
    pub text: Text,
}

#[derive(Clone, Serialize, Tsify)]
pub struct RuleConclusion {
    pub output: usize,
    pub threshold: f64,
    /// Whether the prediction is at or above it.
    pub above: bool,
    /// Of this label alone.
    pub precision: f64,
}

#[derive(Clone, Serialize, Tsify)]
pub struct NearHistory {
    /// Among the reference cases.
    pub row: usize,
    pub distance: f64,
}

/// The model's decisions on some labels, each with its threshold.
struct Decider<'a> {
    context: &'a CaseContext,
    labels: Vec<(usize, f64)>,
}

impl Decider<'_> {
    fn decide(&self, scores: &[f64]) -> Vec<bool> {
        let predictions = self.context.network.respond(scores);
        self.labels.iter().map(|&(output, threshold)| predictions[output] >= threshold).collect()
    }
}

impl Labeller for Decider<'_> {
    fn labels<'a>(
        &'a self,
        history: History,
        progress: &'a Progress,
    ) -> Pending<'a, Option<Vec<bool>>> {
        Box::pin(async move {
            let scores = self.context.scores_of(&Content::History(history), progress).await;
            Some(self.decide(&scores.ok()?))
        })
    }
}

fn history(content: Option<&Content>) -> Option<&History> {
    if let Content::History(history) = content? { Some(history) } else { None }
}

impl Method for DoctorXaiOptions {
    type Context = CaseContext;
    type Output = CodeRule;

    fn place() -> Option<Place> {
        Place::within(Section::CodeRule, say!(section_rules))
    }

    fn applies(context: &CaseContext) -> Applies {
        let has_codes = |own: &History| own.visits.iter().any(|visit| !visit.codes.is_empty());
        Applies::when(history(context.content()).is_some_and(has_codes))
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<CodeRule> {
        let network = &context.network;
        let encoder = network.coder_as::<VisitsCoder>().map(|coder| &coder.encoder);
        let (own, encoder) = history(context.content())
            .zip(encoder)
            .ok_or_else(|| Error::Refused(say!(doctor_needs_history)))?;
        let mut labels: Vec<_> =
            thresholds(context, &progress.still()).await?.into_iter().enumerate().collect();
        labels.retain(|own| own.0 == context.output || self.all_labels && !own.1.is_nan());
        let decider = Decider { context, labels };
        let decided = decider.decide(&network.scores(context.window(), &progress.still()).await?);
        let cases = context.reference.iter().flat_map(|cases| cases.sound());
        let (rows, reference): (Vec<_>, Vec<_>) =
            cases.filter_map(|(row, case)| Some((row, history(case.content.as_deref())?))).unzip();
        let affordable = BUDGET / network.graph.cost().work.max(1);
        let doctor = Doctor {
            model: &decider,
            history: own,
            labels: &decided,
            reference: &reference,
            tree: &encoder.tree,
            tree_use: self.tree,
            fewest_holders: FEWEST_TO_DISCLOSE,
            samples: affordable.clamp(*SAMPLES.start(), *SAMPLES.end()) as usize,
            seed: context.seed,
        };
        let found = doctor.explain(progress).await;
        let found = found.ok_or_else(|| Error::Refused(say!(doctor_no_samples)))?;

        let conclusion = |(place, &(output, threshold)): (usize, &(usize, f64))| RuleConclusion {
            output,
            threshold,
            above: decided[place],
            precision: found.shares[place],
        };
        let near = |&(place, distance): &(usize, f64)| NearHistory { row: rows[place], distance };
        let condition = |own: &Premise| CodeCondition::new(&encoder.tree.nodes[own.node], own.test);
        let precision = wilson(found.right, found.covered);
        let mut provenance = Provenance::estimate(say!(doctor_method), &network.head, context.seed);
        provenance = provenance
            .sampling(doctor.samples)
            .with(&[(Setting::Depth, doctor::GROWTH.depth as f64)]);
        provenance.background_rows = (!reference.is_empty()).then_some(reference.len());
        if let [(_, threshold)] = decider.labels[..] {
            provenance = provenance.with(&[(Setting::Threshold, threshold)]);
        }
        Ok(CodeRule {
            conditions: found.premises.iter().map(condition).collect(),
            conclusions: decider.labels.iter().enumerate().map(conclusion).collect(),
            precision: precision.value,
            precision_interval: [precision.low, precision.high],
            covered: found.covered,
            fidelity: TreeFidelity::new(found.fidelity),
            f1: found.f1,
            hit: found.is_hit,
            neighbours: found.neighbours.iter().map(near).collect(),
            provenance,
        })
    }

    fn provenance(&self, found: &CodeRule, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &CodeRule, about: &AboutCase, panel: &mut Panel) {
        let items: Vec<_> = found.conditions.iter().map(|own| own.text.clone()).collect();
        let is_reliable = found.precision >= LEAST_PRECISION && found.hit;
        if !is_reliable {
            panel.warn(say!(doctor_unreliable));
        }
        match &found.conclusions[..] {
            _ if items.is_empty() && !is_reliable => {}
            &[RuleConclusion { above, threshold, .. }] => {
                let (noun, predicted, threshold) =
                    (about.noun(), about.predicted(), about.level(threshold));
                let (is_outcome, count) = (about.schema.is_outcome(about.output), items.len());
                if count == 0 {
                    panel.text(say!(doctor_for_all, noun, predicted, is_outcome, above, threshold));
                } else {
                    panel.list(
                        say!(rule_lead, count, noun, predicted, is_outcome, above, threshold),
                        items,
                    );
                }
            }
            several => {
                let lead = say!(doctor_lead, count = items.len());
                if items.is_empty() {
                    panel.text(lead)
                } else {
                    panel.list(lead, items)
                }
                present_labels(several, about, panel);
            }
        }
        let (precision, interval) =
            (share(found.precision), rule_interval(found.precision_interval));
        let held = (found.covered > 0).then(|| {
            say!(
                doctor_held,
                precision,
                labels = found.conclusions.len(),
                count = found.covered,
                interval
            )
        });
        panel.text(held.unwrap_or_default().then(say!(doctor_caution)));
        let made = say!(doctor_made, count = found.neighbours.len());
        panel.hint(made.then(found.fidelity.sentence()));
        panel.error = found.fidelity.sentence();
    }
}

/// Those that reach their thresholds, and any other that the rule is unsure of.
fn present_labels(conclusions: &[RuleConclusion], about: &AboutCase, panel: &mut Panel) {
    let row = |own: &RuleConclusion| {
        let threshold = narrate::level_text(about.schema.shown_quantity(own.output), own.threshold);
        let name = narrate::predicted(&about.schema, own.output).capitalised();
        vec![
            name,
            say!(rule_side, above = own.above, threshold).capitalised(),
            share(own.precision),
        ]
    };
    let is_listed = |own: &&RuleConclusion| {
        own.above || own.precision < LEAST_PRECISION || own.output == about.output
    };
    let listed: Vec<_> = conclusions.iter().filter(is_listed).map(row).collect();
    let others = conclusions.len() - listed.len();
    let columns = [say!(doctor_label_column), say!(doctor_side_column), say!(doctor_right_column)];
    panel.table(say!(doctor_labels), Table::new(columns, listed));
    if others > 0 {
        panel.text(say!(doctor_other_labels, count = others));
    }
}

impl CodeCondition {
    fn new(node: &Node, test: Test) -> Self {
        let (test, visits) = match test {
            Test::Recorded(latest) => ("recorded", latest),
            Test::Absent(latest) => ("absent", latest),
            Test::AtLeast(count) => ("atLeast", Some(count)),
            Test::AtMost(count) => ("atMost", Some(count)),
        };
        let (code, is_group) = (Text::verbatim(&node.code), node.codes.len() > 1);
        let name = say!(
            doctor_code,
            code,
            name = Text::verbatim(&node.name),
            has_name = !node.name.is_empty(),
            is_group
        );
        let text = say!(
            doctor_condition,
            name,
            test,
            is_timed = visits.is_some(),
            count = visits.unwrap_or(0)
        );
        Self { code: node.code.clone(), test, visits, text }
    }
}
