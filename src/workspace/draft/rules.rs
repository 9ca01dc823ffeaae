//! Rules across fields that hold of any patient, such as systolic above diastolic.

use super::features::Field;
use super::proposal::{Certainty, Proposal};
use super::survey::Survey;
use crate::schema::{Card, RuleCard};
use crate::words::say;

/// By the table's labels. The first is the higher.
const PAIRS: [[&str; 3]; 7] = [
    ["Systolic pressure", ">", "Diastolic pressure"],
    ["Total cholesterol", ">", "HDL cholesterol"],
    ["Total cholesterol", ">", "LDL cholesterol"],
    ["Total bilirubin", ">=", "Direct bilirubin"],
    ["Total protein", ">", "Albumin"],
    ["FVC", ">=", "FEV₁"],
    ["White cell count", ">=", "Neutrophil count"],
];
/// If a larger share of the cohort breaks a rule, its columns are not what they seem.
const MOST_BROKEN: f64 = 0.02;

/// A name as a formula has it.
pub fn written(name: &str) -> String {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.');
    if is_plain { name.to_owned() } else { format!("`{name}`") }
}

pub fn rules(survey: &Survey, card: &Card, assumed: &Card, fields: &[Field]) -> Vec<Proposal> {
    let unit = |field: &Field| assumed.features.get(&field.feature.name)?.unit.clone();
    let of = |label: &'static str| {
        let is_it = move |own: &&Field| own.found.measure.is_some_and(|own| own.label == label);
        fields.iter().filter(is_it).filter(|own| !own.feature.name.contains('`'))
    };
    let mut proposals = Vec::new();
    for [higher, relation, lower] in PAIRS {
        for high in of(higher).filter(|own| unit(own).is_some()) {
            let mut lows =
                of(lower).filter(|own| own.found.name.qualifiers == high.found.name.qualifiers);
            let Some(low) = lows.find(|own| unit(own) == unit(high)) else { continue };
            let names = [high, low].map(|field| written(&field.feature.name));
            let is_said = |rule: &RuleCard| names.iter().all(|name| rule.require.contains(name));
            if !card.rules.iter().any(is_said) {
                let require = format!("{} {relation} {}", names[0], names[1]);
                proposals.extend(rule(survey, require, [high.place, low.place], relation == ">"));
            }
        }
    }
    proposals
}

fn rule(
    survey: &Survey,
    require: String,
    places: [Option<usize>; 2],
    is_strict: bool,
) -> Option<Proposal> {
    let (high, low) = (places[0]?, places[1]?);
    let rows = survey.cohort.iter().flat_map(|own| own.column(high).zip(own.column(low)));
    let gaps: Vec<_> = rows.map(|(high, low)| high - low).filter(|gap| !gap.is_nan()).collect();
    let count = gaps.iter().filter(|&&gap| gap < 0.0 || (is_strict && gap == 0.0)).count();
    if count as f64 > MOST_BROKEN * gaps.len() as f64 {
        return None;
    }
    let mut proposal = Proposal::new("rule", &require);
    proposal.gives.rules.push(RuleCard { require, message: None });
    match count {
        0 if gaps.is_empty() => proposal.evidence.push(say!(draft_rule_by_name)),
        0 => {
            proposal.evidence.push(say!(draft_rule_holds));
            proposal.certainty = Certainty::Sure;
        }
        count => {
            proposal.remarks.push(say!(draft_rule_broken, count));
            proposal.certainty = Certainty::Unsure;
        }
    }
    Some(proposal)
}
