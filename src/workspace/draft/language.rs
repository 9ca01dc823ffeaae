//! Proposals are made in English, with Spanish beside it. A card that is written in Spanish takes
//! them the other way round.

use super::entry::SPANISH;
use super::proposal::Proposal;
use crate::schema::{Card, FeatureCard, FeatureTranslation, Translation};
use crate::words::ENGLISH;

pub fn fit_language(proposal: &mut Proposal, card: &Card) {
    if card.written_in() == ENGLISH {
        return;
    }
    let choices = proposal.question.iter_mut().flat_map(|question| &mut question.choices);
    for gives in choices.map(|choice| &mut choice.gives).chain([&mut proposal.gives]) {
        let spanish =
            if card.written_in() == SPANISH { gives.translations.remove(SPANISH) } else { None };
        turn_round(gives, spanish.unwrap_or_default());
    }
}

fn turn_round(gives: &mut Card, mut own: Translation) {
    // One language's verb does not fit in another's sentence, so the English goes in any case.
    let verb = gives.outcome.plain.take();
    gives.outcome.plain = own.outcome.filter(|_| verb.is_some());
    let mut english = Translation {
        outcome: verb,
        label: displace(&mut gives.outcome.label, own.label),
        horizon: displace(&mut gives.outcome.horizon, own.horizon),
        ..Translation::default()
    };
    for (name, entry) in &mut gives.features {
        let displaced = own.features.remove(name).map(|words| turn_entry_round(entry, words));
        let displaced = displaced.filter(|words| *words != FeatureTranslation::default());
        english.features.extend(displaced.map(|words| (name.clone(), words)));
    }
    if english != Translation::default() {
        gives.translations.insert(ENGLISH.to_owned(), english);
    }
}

fn turn_entry_round(entry: &mut FeatureCard, mut own: FeatureTranslation) -> FeatureTranslation {
    let mut english = FeatureTranslation {
        label: displace(&mut entry.label, own.label.or_else(|| own.plain.clone())),
        plain: displace(&mut entry.plain, own.plain),
        help: displace(&mut entry.help, own.help),
        group: displace(&mut entry.group, own.group),
        ..FeatureTranslation::default()
    };
    for (cell, category) in &mut entry.categories {
        if let Some(label) = displace(&mut category.label, own.categories.remove(cell)) {
            // Records are matched against the originals, and FHIR's words are English.
            category.synonyms.push(label.clone());
            english.categories.insert(cell.clone(), label);
        }
    }
    english
}

/// Puts `own` in the place of a proposed text, and gives that text.
fn displace(proposed: &mut Option<String>, own: Option<String>) -> Option<String> {
    Some(std::mem::replace(proposed.as_mut()?, own?))
}
