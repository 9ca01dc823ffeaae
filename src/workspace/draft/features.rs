//! A proposal for each field: the card's word first, then a dictionary's, then the table's.

use std::collections::{HashMap, HashSet};

use super::entry::{self, Entry, Finding, Subject};
use super::merge::Merge;
use super::name::readable;
use super::population::{ADULT, in_years};
use super::proposal::{Certainty, Proposal, ProposalChoice, ProposalQuestion};
use super::survey::{Seen, Survey};
use super::{categories, scales};
use crate::records::dictionary::{Described, Fitted};
use crate::schema::{Card, Feature, FeatureCard, Kind, NameIndex, PatientField};
use crate::words::{Number, Text, say};

/// One of the form's fields, under the card in use.
pub struct Field {
    /// Its name is that of the card's entry.
    pub feature: Feature,
    /// Among the model's, if it is one of them as it stands.
    pub place: Option<usize>,
    pub found: Finding,
    pub proposal: Proposal,
}

/// The card's entry for each of the model's inputs.
fn claims<'a>(survey: &Survey, card: &'a Card) -> HashMap<usize, &'a String> {
    let features = &survey.model.schema.features;
    let of_groups = features.iter().enumerate().flat_map(|(place, feature)| {
        feature.card.one_hot.values().flatten().map(move |column| (place, column.as_str()))
    });
    let names = features.iter().map(|feature| feature.name.as_str()).enumerate();
    let index = NameIndex::new(names.chain(of_groups));
    let mut claims = HashMap::new();
    for (name, entry) in &card.features {
        let inputs = entry.one_hot.values().flatten().chain(&entry.column).chain([name]);
        claims.extend(inputs.filter_map(|input| Some((index.find(input)?, name))));
    }
    claims
}

pub fn group_feature(name: &str, entry: &FeatureCard) -> Feature {
    Feature::new(name, Kind::Category { categories: entry.one_hot.keys().cloned().collect() })
}

pub fn fields(survey: &Survey, card: &Card, dictionary: &Fitted) -> Vec<Field> {
    let schema = &survey.model.schema;
    let claims = claims(survey, card);
    let blank = FeatureCard::default();
    let mut done = HashSet::new();
    let mut fields = Vec::new();
    let mut add = |feature: Feature, place: Option<usize>, seen: &Seen| {
        let own = card.features.get(&feature.name).unwrap_or(&blank);
        let described = place.and_then(|place| dictionary.features.get(&place));
        let subject = Subject {
            feature: &feature,
            seen,
            stated: own,
            is_rescaled: survey.is_rescaled,
            population: survey.population,
        };
        let found = with_dictionary(subject, described);
        let proposal = Proposal {
            seen: seen.summary(&feature),
            codes: categories::codes(subject),
            listed: described.filter(|_| *own != blank).map(|described| described.entry.clone()),
            ..Proposal::new("feature", &feature.name)
        };
        fields.push(Field { feature, place, found, proposal });
    };
    for place in schema.entered() {
        let (input, seen) = (&schema.features[place], &survey.seen[place]);
        let name = claims.get(&place).copied().unwrap_or(&input.name);
        let own = card.features.get(name).unwrap_or(&blank);
        if !done.insert(name) {
            continue;
        }
        let feature = Feature { name: name.clone(), ..input.clone() };
        match (own.transform, card.scaler.get(&input.name)) {
            _ if !own.one_hot.is_empty() => add(group_feature(name, own), None, &Seen::default()),
            (Some(transform), _) if input.card.transform.is_none() => {
                let kind = Kind::Number;
                let seen = seen.mapped(&|value| transform.undo(value));
                add(Feature { kind, ..feature }, None, &seen);
            }
            (_, Some(scaling)) if seen.count == 0 && input.card == blank => {
                let seen = seen.mapped(&|value| scaling.mean + scaling.deviation * value);
                add(feature, Some(place), &seen);
            }
            _ => add(feature, Some(place), seen),
        }
    }
    // Those that only a formula reads.
    let is_claimed: HashSet<_> = claims.values().copied().collect();
    for name in card.features.keys().filter(|name| !is_claimed.contains(name)) {
        add(Feature::new(name, Kind::Number), None, &Seen::default());
    }
    tell_apart(&mut fields);
    drop_adult_ranges(&mut fields, survey, dictionary);
    for field in &mut fields {
        propose(&mut field.proposal, &field.found, card);
    }
    fields
}

/// `subject.stated` is the card's entry.
pub fn with_dictionary(subject: Subject, described: Option<&Described>) -> Finding {
    let Subject { seen, stated: own, .. } = subject;
    let mut remarks = Vec::new();
    let mut listed = described.map(|described| described.entry.clone()).unwrap_or_default();
    if own.unit.is_some() && own.unit != listed.unit && listed.unit.is_some() {
        (listed.possible, listed.normal) = (None, None);
    }
    if own.unit.is_some() || own.is_yes_or_no() {
        listed.categories.clear();
    }
    if !own.categories.is_empty() || own.is_yes_or_no() {
        (listed.unit, listed.possible, listed.normal) = (None, None, None);
    }
    listed.yes_or_no &= own.categories.is_empty() && own.unit.is_none();
    if let Some(described) = described {
        remarks.clone_from(&described.remarks);
        hold_to_values(&mut listed, subject, described, &mut remarks);
    }
    let mut stated = listed.clone();
    Merge::Add.entry(&mut stated, own);
    stated.conditions.clone_from(&own.conditions);
    let mut found = entry::describe(Subject { stated: &stated, ..subject });
    let range = listed.possible.filter(|_| own.possible.is_none());
    let unit = found.entry.card.unit.as_deref().or(stated.unit.as_deref());
    let usual = found.measure.zip(unit).and_then(|(own, unit)| own.scale_in(unit)?.normal);
    if let Some(range) = range.filter(|&range| is_about(usual, range)) {
        let [low, high] = range.map(Number::exact);
        remarks.push(say!(draft_dictionary_normal, low, high));
        (listed.possible, stated.possible) = (None, None);
        listed.normal.get_or_insert(range);
        found = entry::describe(Subject { stated: &stated, ..subject });
    }

    // A unit that the values speak against stays the card's. A dictionary's becomes one of the choices.
    let is_unit_doubted = stated.unit.is_some() && found.certainty == Certainty::Unsure;
    if is_unit_doubted && own.unit.is_some() {
        (found.question, found.choices) = (None, Vec::new());
    } else if is_unit_doubted && found.entry.card.unit.is_none() {
        (listed.unit, listed.possible, listed.normal) = (None, None, None);
    }
    for entry in found.entries() {
        Merge::Add.entry(&mut entry.card, &listed);
    }
    if let Some(described) = described {
        found.evidence.retain(|evidence| *evidence != say!(draft_by_name));
        found.evidence.insert(0, described.evidence.clone());
        if found.certainty != Certainty::Unsure {
            found.certainty = Certainty::Sure;
        }
    }
    if let Some(range) = own.possible.filter(|&range| scales::count_outside(seen, range) > 0) {
        let count = scales::count_outside(seen, range);
        let [low, high] = range.map(Number::exact);
        remarks.push(say!(draft_outside, count, low, high, has_range = true));
    }
    found.remarks.append(&mut remarks);
    found
}

/// Whether each end of `range` is near that of a normal range. As the possible one, it would withhold the ill.
fn is_about(normal: Option<[f64; 2]>, range: [f64; 2]) -> bool {
    normal.is_some_and(|[low, high]| {
        (range[0] - low).abs().max((range[1] - high).abs()) < (high - low) / 2.0
    })
}

/// Takes out of a dictionary's entry what would refuse the cohort's own patients, or disclose them.
fn hold_to_values(
    listed: &mut FeatureCard,
    subject: Subject,
    described: &Described,
    remarks: &mut Vec<Text>,
) {
    let Subject { feature, seen, stated: own, .. } = subject;
    if seen.count == 0 || !feature.is_numeric() {
        return;
    }
    let missing = described.variable.missing.iter();
    let missing: Vec<f64> = missing.filter_map(|code| code.value.parse().ok()).collect();
    let present = || seen.values().iter().filter(|value| !missing.contains(value));
    if let Some([low, high]) = listed.possible.filter(|_| own.possible.is_none()) {
        let count = present().filter(|&&value| value < low || value > high).count();
        let is_range_seen = seen.ends == Some([low, high]) && seen.levels.is_empty();
        let is_round = |end: f64| end % 5.0 == 0.0;
        if count > 0 {
            let [low, high] = [low, high].map(Number::exact);
            remarks.push(say!(draft_dictionary_range, count, low, high));
        }
        if count > 0 || (is_range_seen && !(is_round(low) && is_round(high)) && high > 30.0) {
            listed.possible = None;
        }
    }
    let mut codes: Vec<f64> = listed.categories.keys().filter_map(|key| key.parse().ok()).collect();
    if listed.yes_or_no {
        codes = vec![0.0, 1.0];
    }
    if codes.is_empty() || !own.categories.is_empty() {
        return;
    }
    let mut others: Vec<_> = present().filter(|value| !codes.contains(value)).copied().collect();
    others.dedup();
    if !others.is_empty() {
        others.truncate(3);
        remarks.push(say!(draft_dictionary_codes, codes = scales::listed(&others)));
        listed.categories.clear();
        listed.yes_or_no = false;
    }
}

/// Two features that come to one label are not both what a record has under that name.
fn tell_apart(fields: &mut [Field]) {
    let mut counts = HashMap::<_, usize>::new();
    let label = |field: &Field| field.found.entry.card.label.clone();
    let of_measure = |field: &Field| {
        let measure = field.found.measure.filter(|_| field.found.name.qualifiers.is_empty())?;
        Some(format!("={}", measure.label))
    };
    for key in fields.iter().flat_map(|field| [label(field), of_measure(field)]).flatten() {
        *counts.entry(key).or_default() += 1;
    }
    let is_shared = |key: Option<String>| key.is_some_and(|key| counts[&key] > 1);
    for field in fields {
        let shares_label = is_shared(label(field));
        if !shares_label && !is_shared(of_measure(field)) {
            continue;
        }
        let name = &field.feature.name;
        for Entry { card, spanish } in field.found.entries() {
            (card.loinc, card.patient) = (Vec::new(), None);
            let texts = [&mut card.label, &mut card.plain, &mut spanish.plain];
            for text in texts.into_iter().flatten().filter(|_| shares_label) {
                *text = format!("{text} ({name})");
            }
        }
    }
}

fn drop_adult_ranges(fields: &mut [Field], survey: &Survey, dictionary: &Fitted) {
    let is_childs_age = |field: &Field| {
        let is_age = field.found.measure.is_some_and(|own| own.patient == Some(PatientField::Age));
        let middle = field.place.filter(|_| is_age).and_then(|own| survey.seen[own].middle(true));
        middle
            .is_some_and(|middle| in_years(middle, field.found.entry.card.unit.as_deref()) < ADULT)
    };
    if !survey.population.may_be_young && !fields.iter().any(is_childs_age) {
        return;
    }
    for field in fields {
        let listed = field.place.and_then(|place| dictionary.features.get(&place)?.entry.normal);
        let is_size = field.found.measure.is_some_and(|own| own.group == "Body size");
        for Entry { card, .. } in field.found.entries() {
            card.normal = card.normal.and(listed);
            // Losing weight is an adult's aim.
            card.change.take_if(|_| is_size);
        }
    }
}

/// What `entry` would add to the card, under `name`.
pub fn addition(entry: &Entry, name: &str, card: &Card) -> Card {
    let mut entry = entry.clone();
    if let Some(own) = card.features.get(name) {
        // The table's Spanish translates the table's English.
        let differs = |own: &Option<String>, other: &Option<String>| own.is_some() && own != other;
        entry.spanish.plain.take_if(|_| differs(&own.plain, &entry.card.plain));
        entry.spanish.help.take_if(|_| differs(&own.help, &entry.card.help));
        entry.spanish.group.take_if(|_| differs(&own.group, &entry.card.group));
    }
    let mut gives = Card::default();
    entry.add_to(&mut gives, name);
    Merge::Subtract.card(&mut gives, card);
    gives
}

pub fn propose(proposal: &mut Proposal, found: &Finding, card: &Card) {
    let name = &proposal.name;
    let own = card.features.get(name);
    let choice = |choice: &entry::Choice| {
        let mut gives = addition(&choice.entry, name, card);
        // The label that stood in for an answer gives way to it.
        if own.is_some_and(|own| own.label == Some(readable(name))) {
            let entry = gives.features.entry(name.clone()).or_default();
            entry.label.clone_from(&choice.entry.card.label);
        }
        ProposalChoice { id: choice.id.clone(), label: choice.label.clone(), gives }
    };
    let choices = found.choices.iter().map(choice).collect();
    proposal.question = found.question.clone().map(|text| ProposalQuestion { text, choices });
    proposal.gives = addition(&found.entry, name, card);
    proposal.evidence.clone_from(&found.evidence);
    proposal.remarks.clone_from(&found.remarks);
    proposal.certainty = match found.certainty {
        _ if !found.remarks.is_empty() => Certainty::Unsure,
        certainty => certainty,
    };
}
