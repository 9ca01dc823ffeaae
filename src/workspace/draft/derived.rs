//! Inputs that are better worked out than typed: a logarithm, a square, and body mass index.

use super::entry::{Choice, Entry, Finding, MOST_CHOICES, Subject, describe_as};
use super::features::{Field, propose};
use super::merge::Merge;
use super::name::{Name, bare, readable, words};
use super::proposal::{Certainty, Proposal, ProposalChoice};
use super::rules::written;
use super::scales::unit_text;
use super::survey::{Seen, Survey};
use crate::order::Order;
use crate::records::dictionary::Fitted;
use crate::schema::measure::Measure;
use crate::schema::{Card, Feature, FeatureCard, Kind, Transform, plain_name};
use crate::stats::{rounded_to, spaced};
use crate::words::{Text, say};

/// Enough to tell one formula from another.
const MOST_COMPARED: usize = 500;

pub fn derived(
    survey: &Survey,
    card: &Card,
    assumed: &Card,
    fields: &[Field],
    dictionary: &Fitted,
) -> Vec<Proposal> {
    let mut proposals = Vec::<Proposal>::new();
    for field in fields {
        let own = card.features.get(&field.feature.name);
        let is_said = own.is_some_and(|own| own.formula.is_some() || own.transform.is_some());
        let Some(place) = field.place.filter(|_| field.feature.is_numeric() && !is_said) else {
            continue;
        };
        let proposal = match &field.found.name.log {
            Some(word) if own.is_none_or(|own| own.unit.is_none() && own.possible.is_none()) => {
                unlogged(survey, fields, dictionary, field, place, word)
            }
            _ if is(field, "Body mass index") => body_mass_index(assumed, fields, field),
            _ => square(survey, fields, field, place),
        };
        let is_new = |own: &Proposal| proposals.iter().all(|other| other.id != own.id);
        proposals.extend(proposal.filter(is_new));
    }
    proposals
}

fn is(field: &Field, label: &str) -> bool {
    field.found.measure.is_some_and(|own| own.label == label)
        && field.found.name.qualifiers.is_empty()
}

fn may_be(field: &Field, label: &str) -> bool {
    let is_open = field.found.measure.is_some() || field.found.question.is_some();
    let is_candidate = field.found.name.candidates.iter().any(|own| own.measure.label == label);
    (is_open && is_candidate) || words(&field.feature.name).contains(&label.to_lowercase())
}

/// Whether the cohort's column at `place` is `expected` of each row, to within its rounding.
fn follows(survey: &Survey, place: usize, expected: &dyn Fn(usize) -> f64) -> bool {
    let Some(cohort) = &survey.cohort else { return false };
    let rows = spaced(MOST_COMPARED, cohort.len()).into_iter();
    let errors =
        rows.map(|row| (cohort.value(row, place) - expected(row)) / (1.0 + expected(row).abs()));
    let errors: Vec<_> = errors.filter(|error| !error.is_nan()).collect();
    errors.len() >= 10 && errors.iter().all(|error| error.abs() < 1e-5)
}

fn with_formula(field: &Field, formula: String) -> Proposal {
    let mut proposal = Proposal::new("derived", &field.feature.name);
    proposal.evidence.push(say!(draft_formula_seen, formula = &formula));
    proposal.certainty = Certainty::Sure;
    let entry = FeatureCard { formula: Some(formula), ..FeatureCard::default() };
    proposal.gives.features.insert(field.feature.name.clone(), entry);
    proposal
}

fn field_named<'a>(fields: &'a [Field], name: &str) -> Option<(&'a Field, usize)> {
    let name = plain_name(name);
    let field = fields.iter().find(|field| plain_name(bare(&field.feature.name)) == name)?;
    Some((field, field.place.filter(|_| field.feature.is_numeric())?))
}

/// `age2` or `age_sq`, beside `age`.
fn square(survey: &Survey, fields: &[Field], field: &Field, place: usize) -> Option<Proposal> {
    let cohort = survey.cohort.as_ref()?;
    let name = bare(&field.feature.name).to_lowercase();
    let stem = ["squared", "sqr", "sq", "^2", "2"].iter().find_map(|end| name.strip_suffix(end))?;
    // Thousands of numbered genes are not each looked for.
    let (root, own) = field_named(
        Some(fields).filter(|own| own.len() <= 500)?,
        stem.trim_end_matches(['_', '.', '-']),
    )?;
    let is_square = survey.seen[own].levels != [0.0, 1.0]
        && follows(survey, place, &|row| cohort.value(row, own).powi(2));
    is_square.then(|| with_formula(field, format!("{}^2", written(&root.feature.name))))
}

/// `log_crea` as `crea`.
fn without(name: &str, word: &str) -> Option<String> {
    let name = bare(name);
    let marks = |c: char| "_.-() ".contains(c);
    let at = name.to_ascii_lowercase().find(word)?;
    let at = if at > 0 { name.to_ascii_lowercase().rfind(word)? } else { 0 };
    let parts = [&name[..at], &name[at + word.len()..]].map(|part| part.trim_matches(marks));
    Some(parts.join("_").trim_matches('_').to_owned()).filter(|rest| !rest.is_empty())
}

/// Whether undoing a transform gives numbers of a few digits, as they were measured.
fn gives_short_numbers(seen: &Seen, transform: Transform) -> bool {
    let mut values = if seen.count > 0 { seen.values().to_vec() } else { Vec::new() };
    values.dedup();
    let is_short = |&place: &usize| {
        let value = transform.undo(values[place]);
        let power = value.abs().log10().floor().max(-9.0) as i32 - 4;
        (rounded_to(value, power.min(0)) - value).abs() <= 2e-6 * value.abs()
    };
    let places = spaced(MOST_COMPARED, values.len());
    places.len() >= 8 && 10 * places.iter().filter(|own| is_short(own)).count() >= 9 * places.len()
}

/// What a dictionary says of a logged value as it was measured: on a line for `name`, or else on the logarithm's.
fn as_measured(dictionary: &Fitted, place: usize, name: &str) -> FeatureCard {
    let name = plain_name(name);
    let own = dictionary.others.iter().find(|own| plain_name(&own.name) == name);
    let logged = dictionary.features.get(&place).map(|own| &own.variable);
    FeatureCard {
        label: own.and_then(|own| own.label.clone()),
        unit: own.into_iter().chain(logged).find_map(|own| own.unit.as_deref().map(unit_within)),
        ..FeatureCard::default()
    }
}

/// `log(mg/L)` as `mg/L`.
fn unit_within(unit: &str) -> String {
    let rest = ["log(", "ln(", "log10(", "log2("].iter().find_map(|own| unit.strip_prefix(own));
    rest.and_then(|rest| rest.strip_suffix(')')).unwrap_or(unit).to_owned()
}

/// The value as it was measured, entered in place of its logarithm.
fn unlogged(
    survey: &Survey,
    fields: &[Field],
    dictionary: &Fitted,
    field: &Field,
    place: usize,
    word: &str,
) -> Option<Proposal> {
    use Transform::{Log, Log1p, Log2, Log10, Sqrt};
    let (column, seen) = (&field.feature.name, &survey.seen[place]);
    let mut name = without(column, word)?;
    let mut transforms = match word {
        "ln" => vec![Log],
        "log10" => vec![Log10],
        "log2" => vec![Log2],
        "log1p" => vec![Log1p],
        "sqrt" => vec![Sqrt],
        _ => vec![Log, Log1p, Log10, Log2],
    };
    let cohort = survey.cohort.as_deref();
    if let Some((raw, own)) = field_named(fields, &name) {
        let is_it = |it: &Transform| {
            follows(survey, place, &|row| it.of(cohort.map_or(0.0, |rows| rows.value(row, own))))
        };
        let transform = transforms.into_iter().find(is_it)?;
        return Some(with_formula(
            field,
            format!("{}({})", transform.name(), written(&raw.feature.name)),
        ));
    }
    if field.found.name.is_rescaled || seen.levels.len() == 2 {
        return None;
    }
    if let Some(own) = cohort.and_then(|cohort| cohort.column_name(&name)) {
        own.clone_into(&mut name);
    }
    let raw = cohort.and_then(|cohort| cohort.numbers(&name).ok());
    let mut evidence = say!(draft_log_in_name);
    let mut is_shown = false;
    if seen.ends.is_some_and(|[low, _]| low < 0.0) {
        transforms.retain(|&own| own != Log1p && own != Sqrt);
    }
    if let Some(raw) = raw.as_ref().filter(|_| seen.count > 0) {
        // Its own column may be rounded, or of something else: then nothing is proposed.
        transforms = [Log, Log1p, Log10, Log2, Sqrt].into();
        transforms.retain(|own| follows(survey, place, &|row| own.of(raw[row])));
        (evidence, is_shown) = (say!(draft_log_of_column, column = Text::quoted(&name)), true);
    } else if transforms.iter().any(|&own| gives_short_numbers(seen, own)) {
        transforms.retain(|&own| gives_short_numbers(seen, own));
        (evidence, is_shown) = (say!(draft_log_undone), true);
    }

    let feature = &Feature::new(&name, Kind::Number);
    let measured = Name { log: None, ..field.found.name.clone() };
    let stated = &as_measured(dictionary, place, &name);
    let of_raw = raw.filter(|_| seen.count == 0).map(Seen::of_values);
    let reading = |&transform: &Transform| {
        let undone = seen.mapped(&|value| transform.undo(value));
        let seen = of_raw.as_ref().unwrap_or(&undone);
        let subject =
            Subject { feature, seen, stated, is_rescaled: false, population: survey.population };
        let mut found = describe_as(subject, measured.clone());
        if found.question.is_none() && found.remarks.is_empty() {
            Merge::Add.entry(&mut found.entry.card, stated);
        }
        for Entry { card, .. } in found.entries() {
            (card.transform, card.column) = (Some(transform), Some(column.clone()));
            card.yes_or_no = false;
        }
        let is_misfit = found.measure.is_none() && !found.remarks.is_empty();
        (!is_misfit).then_some((transform, found))
    };
    let mut readings: Vec<_> = transforms.iter().filter_map(reading).collect();
    readings.order_by_key(|(_, found)| found.certainty == Certainty::Unsure);
    let mut proposal = Proposal::new("derived", &name);
    proposal.replaces.push(field.proposal.id.clone());
    // A logarithm that only the name vouches for is of one base only if the name gives it.
    let is_certain = transforms.len() == 1 && (is_shown || !measured.candidates.is_empty());
    if is_certain {
        let (_, mut found) = readings.pop()?;
        found.evidence.insert(0, evidence);
        found.certainty = if is_shown {
            found.certainty.max(Certainty::Likely)
        } else {
            found.certainty.min(Certainty::Likely)
        };
        propose(&mut proposal, &found, &Card::default());
        return Some(proposal);
    }
    let of_transform = |(transform, found): (Transform, Finding)| {
        found.into_choices(transform.name(), &say!(draft_transform, name = transform.name()))
    };
    let choice = |Choice { id, label, entry }| {
        let mut gives = Card::default();
        entry.add_to(&mut gives, &name);
        ProposalChoice { id, label, gives }
    };
    let choices = readings.into_iter().flat_map(of_transform).take(MOST_CHOICES);
    let mut choices: Vec<_> = choices.map(choice).collect();
    choices.first()?;
    choices.push(ProposalChoice::none(say!(draft_choice_as_it_is)));
    proposal.evidence.push(evidence);
    let (column, name) = (Text::quoted(column), Text::quoted(&readable(&name)));
    proposal.ask(say!(draft_ask_transform, column, name), choices);
    Some(proposal)
}

/// It is always asked, since a clinic that has the index would rather give it.
fn body_mass_index(assumed: &Card, fields: &[Field], index: &Field) -> Option<Proposal> {
    assumed.features.get(&index.feature.name)?.unit.as_ref()?;
    let mut choices = Vec::<ProposalChoice>::new();
    for units in [["kg", "cm"], ["[lb_av]", "[in_i]"]] {
        let mut gives = Card::default();
        let mut source = |label: &str, unit: &str| {
            let own = fields.iter().find(|field| is(field, label)).map(|own| &own.feature.name);
            let name = own.cloned().unwrap_or_else(|| label.to_lowercase());
            let entry = match own {
                Some(own) => {
                    let unit = assumed.features.get(own)?.unit.clone();
                    Entry {
                        card: FeatureCard { unit, ..FeatureCard::default() },
                        ..Entry::default()
                    }
                }
                None if fields.iter().any(|own| may_be(own, label)) => return None,
                None => measured(label, unit)?,
            };
            let unit = entry.card.unit.clone()?;
            entry.add_to(&mut gives, &name);
            Some((written(&name), unit))
        };
        let (weight, mass) = source("Weight", units[0])?;
        let (height, length) = source("Height", units[1])?;
        let kilograms = match mass.as_str() {
            "kg" => weight,
            "[lb_av]" => format!("{weight} * 0.45359237"),
            _ => return None,
        };
        let metres = match length.as_str() {
            "m" => height,
            "cm" => format!("({height} / 100)"),
            "[in_i]" => format!("({height} * 0.0254)"),
            _ => return None,
        };
        let formula = Some(format!("{kilograms} / {metres}^2"));
        gives
            .features
            .insert(index.feature.name.clone(), FeatureCard { formula, ..Default::default() });
        let id = format!("{mass},{length}");
        let label = say!(draft_choice_from, mass = unit_text(&mass), length = unit_text(&length));
        if choices.iter().all(|own| own.id != id) {
            choices.push(ProposalChoice { id, label, gives });
        }
    }
    choices.push(ProposalChoice::none(say!(draft_choice_as_it_is)));
    let mut proposal = Proposal::new("derived", &index.feature.name);
    proposal.ask(say!(draft_ask_body_mass_index), choices);
    Some(proposal)
}

/// The entry of a measure that the model does not take.
fn measured(label: &str, unit: &str) -> Option<Entry> {
    let measure = Measure::labelled(label)?;
    let mut entry = Entry::of(measure, &Name::default());
    entry.card.possible = Some(measure.scale_in(unit)?.possible);
    entry.card.unit = Some(unit.to_owned());
    entry.card.loinc = measure.loinc(Some(unit)).into_iter().map(str::to_owned).collect();
    Some(entry)
}
