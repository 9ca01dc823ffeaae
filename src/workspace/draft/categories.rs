//! The entry of a yes or no, or of a category. Which number stands for which is never guessed.

use std::collections::BTreeMap;

use super::entry::{Choice, Entry, Finding, Subject, none_of_these};
use super::name::Name;
use super::proposal::Certainty;
use super::survey::{FEWEST_FOR_LEVELS, MOST_LEVELS};
use crate::format::number::exact;
use crate::order::Order;
use crate::records::yes_or_no;
use crate::schema::measure::{Candidate, Form, Measure};
use crate::schema::{CategoryCard, Kind, PatientField};
use crate::words::{Text, say};

/// A label in English and in Spanish.
type Wording = [&'static str; 2];

const NO_AND_YES: [Wording; 2] = [["No", "No"], ["Yes", "Sí"]];
const MOST_LABELS: usize = 500;

pub fn sex() -> Option<&'static Measure> {
    Measure::all().iter().find(|measure| measure.patient == Some(PatientField::Gender))
}

/// The model's categories, or else the labels that the cohort has for a model that lists none.
pub fn listed(subject: Subject) -> BTreeMap<String, CategoryCard> {
    let Subject { feature, seen, stated, .. } = subject;
    let mut levels = feature.levels().filter(|_| !feature.is_numeric()).unwrap_or_default();
    if levels.is_empty() && !feature.is_numeric() {
        levels = seen.values().to_vec();
        levels.dedup();
    }
    if levels.len() > MOST_LABELS || (feature.levels().is_none() && !stated.categories.is_empty()) {
        levels.clear();
    }
    let cells = levels.into_iter().map(|level| feature.cell(level)).filter(|cell| !cell.is_empty());
    cells
        .chain(stated.categories.keys().cloned())
        .map(|cell| (cell, CategoryCard::default()))
        .collect()
}

impl Entry {
    pub fn label_category(&mut self, cell: &str, [english, spanish]: Wording) {
        self.card.categories.entry(cell.to_owned()).or_default().label = Some(english.to_owned());
        self.spanish.categories.insert(cell.to_owned(), spanish.to_owned());
    }
}

fn wording(measure: Option<&Measure>, word: &str) -> Option<Wording> {
    // A number says nothing of what it stands for.
    let word = Some(word).filter(|word| word.parse::<f64>().is_err())?;
    let level = measure.and_then(|measure| measure.level(word));
    let flag = || yes_or_no(word).filter(|_| word.len() < 6).map(|yes| NO_AND_YES[yes as usize]);
    level.map(|level| [level.label, level.spanish]).or_else(flag)
}

/// The error says why the feature is not this measure as it stands.
pub fn describe(subject: Subject, candidate: Candidate, name: &Name) -> Result<Finding, Text> {
    let Subject { feature, seen, stated, .. } = subject;
    let measure = candidate.measure;
    if stated.unit.is_some() {
        return Err(say!(draft_not_a_category));
    }
    let mut found = Finding::new(Entry::of(measure, name), Certainty::Likely, None);
    let has_values = seen.count > 0 || !feature.is_numeric();
    found.entry.card.categories = listed(subject);
    let cells: Vec<_> = found.entry.card.categories.keys().cloned().collect();
    let label = |cell: &String| {
        stated.categories.get(cell).and_then(|own| own.label.clone()).unwrap_or(cell.clone())
    };
    let labels: Vec<_> = cells.iter().map(label).collect();
    if labels.iter().any(|label| label.parse::<f64>().is_err()) {
        return of_words(found, candidate, &labels);
    }
    let lower = match &cells[..] {
        [] => seen.lower_of_two(feature),
        [low, high] => match [low, high].map(|cell| cell.parse::<f64>()) {
            [Ok(0.0), Ok(1.0)] => Some(Some(0.0)),
            [Ok(1.0), Ok(2.0)] => Some(Some(1.0)),
            _ => None,
        },
        _ => None,
    };
    let pair = |lower: f64| match &cells[..] {
        [low, high] => [low.clone(), high.clone()],
        _ => [lower, lower + 1.0].map(exact),
    };
    let is_sex = measure.patient == Some(PatientField::Gender);
    match (measure.form, lower) {
        (Form::YesOrNo, Some(lower)) if lower != Some(1.0) => {
            if has_values {
                found.certainty = Certainty::Sure;
            }
            found.evidence.push(if has_values {
                say!(draft_zero_and_one)
            } else {
                say!(draft_by_name)
            });
            if feature.is_numeric() && cells.is_empty() {
                found.entry.card.yes_or_no = true;
            } else {
                label_pair(&mut found.entry, &pair(0.0), NO_AND_YES);
            }
            as_sex(&mut found, subject, measure, &pair(0.0));
        }
        (Form::YesOrNo, Some(_)) => ask_of_pair(&mut found, subject, &[pair(1.0)], NO_AND_YES),
        (Form::YesOrNo, None) => return Err(say!(draft_not_a_flag)),
        (_, Some(lower)) if is_sex && measure.levels.len() >= 2 => {
            let pairs: Vec<_> =
                lower.map_or(vec![0.0, 1.0], |own| vec![own]).into_iter().map(pair).collect();
            let levels = [0, 1].map(|place| &measure.levels[place]);
            ask_of_pair(&mut found, subject, &pairs, levels.map(|own| [own.label, own.spanish]));
            let coded = found.choices.iter_mut().take(2 * pairs.len());
            coded.for_each(|choice| choice.entry.card.patient = measure.patient);
        }
        _ => {
            let is_few = |[low, high]: [f64; 2]| low >= 0.0 && high <= MOST_LEVELS as f64;
            let may_be_codes = match seen.count {
                0 => seen.ends.is_none_or(is_few),
                _ => seen.codes().is_some(),
            };
            if !may_be_codes && feature.is_numeric() {
                return Err(say!(draft_not_a_category));
            }
            let codes =
                seen.codes().filter(|_| seen.count >= FEWEST_FOR_LEVELS && cells.is_empty());
            let blank = |&code: &f64| (exact(code), CategoryCard::default());
            if !stated.is_yes_or_no() {
                found.entry.card.categories.extend(codes.into_iter().flatten().map(blank));
            }
            found.entry.card.change = None;
            found.remarks.push(say!(draft_name_the_codes));
            found.certainty = Certainty::Unsure;
        }
    }
    Ok(found)
}

/// Its categories have words of their own, in the model or as stated.
fn of_words(mut found: Finding, candidate: Candidate, labels: &[String]) -> Result<Finding, Text> {
    let measure = candidate.measure;
    let is_known = |label: &&String| match measure.form {
        Form::YesOrNo => yes_or_no(label).is_some(),
        _ => measure.level(label).is_some(),
    };
    let known = labels.iter().filter(is_known).count();
    let is_borne_out = known > 0 && 2 * known >= labels.len();
    if !is_borne_out && (measure.form == Form::YesOrNo || !candidate.is_sure) {
        return Err(say!(draft_not_a_flag));
    }
    let card = &mut found.entry.card;
    // "Down" is towards the first category, which is "no" only in the usual order.
    let is_in_order = labels.len() == 2 && yes_or_no(&labels[0]) == Some(0.0);
    card.change = card.change.filter(|_| is_in_order && measure.form == Form::YesOrNo);
    if is_borne_out {
        // Spanish tables have H and M, for which the table would give two men.
        let mut levels = labels.iter().filter_map(|label| Some(measure.level(label)?.label));
        let first = levels.next();
        card.patient = measure.patient.filter(|_| levels.any(|level| Some(level) != first));
        found.certainty = Certainty::Sure;
    }
    found.evidence.push(if is_borne_out { say!(draft_by_categories) } else { say!(draft_by_name) });
    Ok(found)
}

fn label_pair(entry: &mut Entry, cells: &[String; 2], wordings: [Wording; 2]) {
    cells.iter().zip(wordings).for_each(|(cell, wording)| entry.label_category(cell, wording));
}

/// A column called `male` says by itself which sex is 1, and a record's sex can then fill it.
fn as_sex(found: &mut Finding, subject: Subject, flag: &Measure, cells: &[String; 2]) {
    let Some(sex) = sex().filter(|sex| sex.levels.len() >= 2) else { return };
    let own = flag.label.split(' ').next().unwrap_or_default();
    let Some(place) = sex.levels[..2].iter().position(|level| level.label == own) else { return };
    if subject.stated.is_yes_or_no() || subject.stated.label.is_some() {
        return;
    }
    found.entry = Entry::of(sex, &Name::default());
    found.entry.card.patient = sex.patient;
    let levels = [1 - place, place].map(|place| &sex.levels[place]);
    label_pair(&mut found.entry, cells, levels.map(|level| [level.label, level.spanish]));
    // Records that have the column as yes and no must still read.
    for (cell, words) in cells.iter().zip([["no", "false"], ["yes", "true"]]) {
        let category = found.entry.card.categories.entry(cell.clone()).or_default();
        category.synonyms = words.map(str::to_owned).into();
    }
    found.evidence = vec![say!(draft_sex_in_name, sex = own.to_lowercase())];
}

/// Which of two codes is which.
fn ask_of_pair(found: &mut Finding, subject: Subject, pairs: &[[String; 2]], own: [Wording; 2]) {
    let mut choices = Vec::new();
    for cells in pairs {
        for order in [own, [own[1], own[0]]] {
            let mut entry = found.entry.clone();
            label_pair(&mut entry, cells, order);
            entry.card.change = entry.card.change.filter(|_| order == own);
            let [first, second] = order.map(|wording| wording[0].to_lowercase());
            choices.push(coding(cells.iter().cloned().zip([first, second]).collect(), entry));
        }
    }
    found.entry.card.change = None;
    choices.push(none_of_these(&found.entry));
    found.evidence.push(match pairs {
        [[low, high]] => say!(draft_two_codes, low, high),
        _ => say!(draft_codes_unseen),
    });
    found.ask(say!(draft_ask_codes, name = Text::quoted(&subject.feature.name)), choices);
}

/// The choice in which each code stands for a word.
fn coding(meanings: Vec<(String, String)>, entry: Entry) -> Choice {
    let id: Vec<_> = meanings.iter().map(|(code, word)| format!("{code}-{word}")).collect();
    let each = meanings.iter().map(|(code, word)| say!(draft_code_means, code, word));
    Choice { id: id.join(","), label: Text::commas(each), entry }
}

/// Spells out the categories that the table knows, and gives their Spanish.
pub fn translate(found: &mut Finding, subject: Subject) {
    let measure = found.measure;
    for entry in found.entries() {
        let measure = measure.or_else(|| Measure::labelled(entry.card.label.as_deref()?));
        let cells: Vec<_> = entry.card.categories.keys().cloned().collect();
        let stated = |cell: &String| subject.stated.categories.get(cell)?.label.as_deref();
        let known = |cell: &String| wording(measure, stated(cell).unwrap_or(cell));
        // "N" is no only beside a yes, and two categories must not get one label.
        let wordings: Vec<_> = cells.iter().take(MOST_LEVELS).map(known).collect();
        let has_both = NO_AND_YES.iter().all(|own| wordings.contains(&Some(*own)));
        for (cell, wording) in cells.iter().zip(&wordings) {
            let is_alone = wordings.iter().filter(|other| *other == wording).count() == 1;
            match *wording {
                Some(own) if NO_AND_YES.contains(&own) && !has_both && cell.len() < 2 => {}
                Some(own) if is_alone => entry.label_category(cell, own),
                _ => {}
            }
        }
    }
}

/// The model takes numbers, and the cohort has words: they were encoded before training.
pub fn ask_of_words(found: &mut Finding, subject: Subject) {
    let Subject { feature, seen, stated, .. } = subject;
    let mut words = seen.words.clone();
    if words.is_empty() || !stated.categories.is_empty() || matches!(feature.kind, Kind::Unused) {
        return;
    }
    let is_read_as_flag = |word: &String| yes_or_no(word).is_some();
    if seen.count > 0 || words.len() > MOST_LEVELS || words.len() < 2 {
        found.remarks.push(say!(draft_unread_words, words = Text::listed(words.iter().take(3))));
        return;
    }
    if words.iter().all(is_read_as_flag) && found.entry.card.yes_or_no {
        return;
    }
    words.order_by(Ord::cmp);
    let reversed: Vec<_> = words.iter().rev().cloned().collect();
    let firsts = match seen.lower_of_two(feature) {
        Some(Some(lower)) if words.len() == 2 => vec![lower],
        _ => vec![0.0, 1.0],
    };
    let card = &mut found.entry.card;
    (card.yes_or_no, card.unit, card.change) = (false, None, None);
    let mut choices = Vec::new();
    for first in firsts {
        for order in [&words, &reversed].into_iter().take(if words.len() == 2 { 2 } else { 1 }) {
            let codes = (0..).map(|place| exact(first + f64::from(place)));
            let meanings: Vec<_> = codes.zip(order.iter().cloned()).collect();
            let mut entry = found.entry.clone();
            entry.card.patient = found.measure.and_then(|measure| measure.patient);
            for (code, word) in &meanings {
                let mut category = CategoryCard { label: Some(word.clone()), ..Default::default() };
                let known = |word: &String| wording(found.measure, word);
                let is_pair = words.len() == 2 && known(&words[0]) != known(&words[1]);
                if let Some([english, spanish]) = known(word).filter(|_| is_pair) {
                    category.synonyms.extend(category.label.replace(english.to_owned()));
                    entry.spanish.categories.insert(code.clone(), spanish.to_owned());
                }
                entry.card.categories.insert(code.clone(), category);
            }
            choices.push(coding(meanings, entry));
        }
    }
    choices.push(none_of_these(&found.entry));
    found.evidence = vec![say!(draft_words_for_numbers)];
    found.remarks.clear();
    found.ask(say!(draft_ask_codes, name = Text::quoted(&feature.name)), choices);
}

/// The cells that the cohort has, if they are few enough to name.
pub fn codes(subject: Subject) -> Vec<String> {
    let is_few = subject.seen.codes().is_some() || !subject.feature.is_numeric();
    subject.seen.levels.iter().filter(|_| is_few).map(|&own| subject.feature.cell(own)).collect()
}
