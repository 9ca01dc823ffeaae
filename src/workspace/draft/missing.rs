//! A dictionary's codes for a missing value. Only the author knows whether training made them gaps.

use super::features::Field;
use super::proposal::{Proposal, ProposalChoice};
use super::scales::listed;
use crate::records::dictionary::Fitted;
use crate::schema::{Card, Feature, FeatureCard, Kind};
use crate::words::{Text, say};

/// One question for all the fields.
pub fn missing_codes(card: &Card, fields: &[Field], dictionary: &Fitted) -> Option<Proposal> {
    let mut gives = Card::default();
    let mut named = Vec::new();
    for Field { feature, place, .. } in fields {
        let Some(described) = place.and_then(|place| dictionary.features.get(&place)) else {
            continue;
        };
        let codes = described.variable.missing.iter().filter_map(|code| code.value.parse().ok());
        let missing_codes: Vec<f64> =
            codes.filter(|&code: &f64| code.is_finite() && !is_known(feature, code)).collect();
        let is_unsaid =
            card.features.get(&feature.name).is_some_and(|own| own.missing_codes.is_empty());
        if is_unsaid && !missing_codes.is_empty() {
            named.push(say!(conflict_field, label = &feature.name, value = listed(&missing_codes)));
            let entry = FeatureCard { missing_codes, ..FeatureCard::default() };
            gives.features.insert(feature.name.clone(), entry);
        }
    }
    named.first()?;
    let mut proposal = Proposal::new("missing", "codes");
    let as_gaps = ProposalChoice { id: "gaps".to_owned(), label: say!(draft_choice_gaps), gives };
    let choices = vec![as_gaps, ProposalChoice::none(say!(draft_choice_codes))];
    proposal.ask(say!(draft_ask_missing_codes, codes = Text::all_of(named)), choices);
    Some(proposal)
}

/// Whether the model's file has it, as a category or as its own mark for a gap.
fn is_known(feature: &Feature, code: f64) -> bool {
    match &feature.kind {
        Kind::Category { categories } => categories.iter().any(|own| own.parse() == Ok(code)),
        Kind::Code { codes: Some(codes) } => codes.contains(&code),
        _ => feature.marker == Some(code as f32),
    }
}
