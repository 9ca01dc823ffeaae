//! The entry of a measurement or a score.

use super::entry::{Choice, Entry, Finding, Subject, none_of_these};
use super::name::{Name, words};
use super::proposal::Certainty;
use super::scales::{self, Verdict, middle_text, unit_text};
use super::survey::Seen;
use crate::records::among;
use crate::schema::Kind;
use crate::schema::measure::{Form, Measure, Scale};
use crate::words::{Text, say};

/// The error says why the feature is not this measure as it stands.
pub fn describe(subject: Subject, measure: &Measure, name: &Name) -> Result<Finding, Text> {
    let Subject { feature, seen, stated, .. } = subject;
    if name.log.is_some() || name.is_rescaled {
        return Err(say!(draft_named_rescaled));
    }
    let is_coded = !stated.categories.is_empty() || !feature.is_numeric();
    if is_coded && measure.form == Form::Whole {
        return coded_score(subject, measure, name);
    }
    if is_coded || stated.is_yes_or_no() || (seen.count == 0 && !seen.words.is_empty()) {
        return Err(say!(draft_not_an_amount));
    }
    if let Some(reason) = scales::contradiction(measure, seen, subject.is_rescaled) {
        return Err(reason);
    }
    let middle = middle_text(measure, seen);
    let verdict = scales::verdict(measure, seen, subject.population);
    let mut found = Finding::new(Entry::of(measure, name), Certainty::Likely, None);
    let mut rivals = match &verdict {
        Verdict::In(scale) => vec![*scale],
        Verdict::Among(scales) => scales.clone(),
        Verdict::Misfit(_) => Vec::new(),
    };
    let scale = match (stated.unit.as_deref().or(name.unit), verdict) {
        (Some(unit), _) => {
            let Some(scale) = measure.scale_in(unit) else { return Ok(found) };
            let rival = rivals.first().filter(|rival| scales::is_typical(rival, seen));
            // Any median suits an age in hours, days or months.
            let is_young_age = scales::is_age(measure) && unit != "a";
            let rival = rival.filter(|_| !is_young_age && !scales::is_plausible(&scale, seen));
            let own = unit_text(unit);
            if let Some(rival) = rival.and_then(|rival| rival.unit) {
                found.remarks.push(say!(draft_other_unit, middle, own, other = unit_text(rival)));
            } else if !scales::holds(&scale, seen) {
                found.remarks.push(say!(draft_unit_misfit, middle, own));
            } else {
                if stated.unit.is_none() {
                    found.evidence.push(say!(draft_unit_in_name, unit = own));
                }
                return Ok(settled(found, subject, measure, name, &scale));
            }
            rivals.retain(|rival| rival.unit != Some(unit));
            rivals.push(scale);
            found.certainty = Certainty::Unsure;
            None
        }
        (None, Verdict::Misfit(reason)) => return Err(reason),
        (None, Verdict::In(scale)) => {
            found.evidence.push(match (scale.unit, seen.ends) {
                (_, None) => say!(draft_by_name),
                (Some(unit), _) if unit != "[pH]" => {
                    say!(draft_so_unit, middle, unit = unit_text(unit))
                }
                _ => say!(draft_values_fit, middle),
            });
            Some(scale)
        }
        (None, Verdict::Among(_)) => {
            found.evidence.push(match seen.ends {
                None => say!(draft_no_values),
                Some(_) if subject.population.may_be_young => say!(draft_unit_open_young, middle),
                Some(_) => say!(draft_unit_open, middle),
            });
            None
        }
    };
    if let Some(scale) = scale {
        return Ok(settled(found, subject, measure, name, &scale));
    }
    let choice = |scale: &Scale| {
        let unit = scale.unit.unwrap_or("1");
        let blank = Finding::new(found.entry.clone(), Certainty::Likely, None);
        let entry = settled(blank, subject, measure, name, scale).entry;
        Choice { id: unit.to_owned(), label: unit_text(unit), entry }
    };
    let mut choices: Vec<_> = rivals.iter().map(choice).collect();
    choices.push(none_of_these(&found.entry));
    found.ask(say!(draft_ask_unit, name = Text::quoted(&feature.name)), choices);
    Ok(found)
}

/// With all that follows from its unit.
fn settled(
    mut found: Finding,
    subject: Subject,
    measure: &Measure,
    name: &Name,
    scale: &Scale,
) -> Finding {
    let Subject { seen, stated, .. } = subject;
    let is_typical = scales::is_typical(scale, seen);
    let card = &mut found.entry.card;
    card.unit = scale.unit.map(str::to_owned);
    card.analyte = measure.analyte.map(str::to_owned);
    if stated.possible.is_none() {
        card.possible = scales::possible(scale, seen, &mut found.remarks);
    }
    card.normal = scale.normal.filter(|_| is_typical || seen.ends.is_none());
    // A record's latest value is not its highest, or its first.
    if name.qualifiers.is_empty() {
        card.loinc = measure.loinc(scale.unit).into_iter().map(str::to_owned).collect();
        card.patient = measure.patient;
    }
    if is_typical && seen.count > 0 {
        found.certainty = Certainty::Sure;
    }
    found
}

/// A score that the model takes as a category, such as ECOG's.
fn coded_score(subject: Subject, measure: &Measure, name: &Name) -> Result<Finding, Text> {
    let feature = subject.feature;
    let is_score = |cell: &String| {
        let fits = |scale: &Scale, value| (scale.possible[0]..=scale.possible[1]).contains(&value);
        cell.parse().is_ok_and(|value: f64| measure.scales().iter().any(|own| fits(own, value)))
            || among("I II III IV V VI", cell)
    };
    let mut entry = Entry::of(measure, name);
    entry.card.categories = super::categories::listed(subject);
    let is_unlisted = feature.kind == Kind::Code { codes: None };
    if !is_unlisted && !entry.card.categories.keys().any(is_score) {
        return Err(say!(draft_not_an_amount));
    }
    // Which way is up depends on the order of the categories.
    entry.card.change = None;
    Ok(Finding::new(entry, Certainty::Likely, Some(say!(draft_by_name))))
}

/// Whether `age_at_diagnosis` or the like is in years.
pub fn is_adult_age(seen: &Seen, name: &str) -> bool {
    let is_at = words(name).get(1).is_some_and(|word| among("at dx diag diagnosis onset", word));
    is_at
        && seen.ends.is_some_and(|[low, high]| low >= 0.0 && high < 115.0)
        && seen.middle(false).is_some_and(|middle| middle > 35.0)
}
