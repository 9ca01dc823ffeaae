//! One feature's entry, from its name, its values, and what the card and a dictionary state.

use super::name::{Name, readable, readable_without, words};
use super::population::Population;
use super::proposal::Certainty;
use super::survey::Seen;
use super::{amounts, categories, scales};
use crate::order::Order;
use crate::records::among;
use crate::schema::measure::{Candidate, Form, Measure, Scale};
use crate::schema::{Card, Feature, FeatureCard, FeatureTranslation, plain_name};
use crate::words::{Text, say};

pub const SPANISH: &str = "es";
/// Of a question, besides the one for none of them.
pub const MOST_CHOICES: usize = 6;
/// A shorter one is an abbreviation.
const SHORTEST_WORD: usize = 7;
/// In a name or a label, these make it some other measure than the rest of it names.
const OTHER_WORDS: &str = "urine urinary csf fluid ratio change delta difference diff sampling \
    survey mother mothers father maternal paternal partner donor family dietary intake dose since \
    duration log ln logarithm squared percentile centile sd";

/// The 0 and 1 of such a name are two kinds, and not no and yes.
const KIND_WORDS: &str = "sex gender type group grp arm side race site class method grade stage";

/// What is to be described.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Its name is that of the card's entry.
    pub feature: &'a Feature,
    pub seen: &'a Seen,
    /// By the card, or else by a dictionary.
    pub stated: &'a FeatureCard,
    /// The whole table's measurements are.
    pub is_rescaled: bool,
    pub population: Population,
}

#[derive(Clone, Default)]
pub struct Entry {
    pub card: FeatureCard,
    pub spanish: FeatureTranslation,
}

#[derive(Clone)]
pub struct Choice {
    pub id: String,
    pub label: Text,
    pub entry: Entry,
}

pub struct Finding {
    /// With a question, what is safe until it is answered.
    pub entry: Entry,
    pub certainty: Certainty,
    pub evidence: Vec<Text>,
    pub remarks: Vec<Text>,
    pub question: Option<Text>,
    pub choices: Vec<Choice>,
    /// Set once it is in no doubt.
    pub measure: Option<&'static Measure>,
    pub name: Name,
}

impl Entry {
    pub fn labelled(label: String) -> Self {
        Self {
            card: FeatureCard { label: Some(label), ..FeatureCard::default() },
            ..Self::default()
        }
    }

    /// Its words and its heading, which hold whatever its unit or its codes.
    pub fn of(measure: &Measure, name: &Name) -> Self {
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let mut entry = Self::labelled(name.qualified(measure.label, 0));
        entry.card.plain = given(measure.english.plain).map(|plain| name.qualified(&plain, 0));
        entry.spanish.plain = given(measure.spanish.plain).map(|plain| name.qualified(&plain, 1));
        entry.card.group = given(measure.group);
        entry.spanish.group = given(measure.spanish_group);
        // The rest is true of today's value, and not of the highest or the first.
        if name.qualifiers.is_empty() {
            entry.card.help = given(measure.english.help);
            entry.spanish.help = given(measure.spanish.help);
            entry.card.change = measure.change;
        }
        entry
    }

    pub fn add_to(self, card: &mut Card, name: &str) {
        card.features.insert(name.to_owned(), self.card);
        if self.spanish != FeatureTranslation::default() {
            let spanish = card.translations.entry(SPANISH.to_owned()).or_default();
            spanish.features.insert(name.to_owned(), self.spanish);
        }
    }
}

impl Finding {
    pub fn new(entry: Entry, certainty: Certainty, evidence: Option<Text>) -> Self {
        Self {
            entry,
            certainty,
            evidence: evidence.into_iter().collect(),
            remarks: Vec::new(),
            question: None,
            choices: Vec::new(),
            measure: None,
            name: Name::default(),
        }
    }

    pub fn ask(&mut self, question: Text, choices: Vec<Choice>) {
        (self.question, self.choices) = (Some(question), choices);
        self.certainty = Certainty::Unsure;
    }

    /// Its own entry, and those of its choices.
    pub fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        let chosen = self.choices.iter_mut().map(|choice| &mut choice.entry);
        std::iter::once(&mut self.entry).chain(chosen)
    }

    /// As choices of a wider question, of which it is the one called `id` and `label`.
    pub fn into_choices(self, id: &str, label: &Text) -> Vec<Choice> {
        let within = |own: Choice| Choice {
            id: format!("{id}:{}", own.id),
            label: say!(draft_choice_within, label, within = own.label),
            entry: own.entry,
        };
        if self.question.is_some() {
            return self.choices.into_iter().filter(|own| own.id != NONE).map(within).collect();
        }
        let label = match &self.entry.card.unit {
            Some(unit) => say!(draft_choice_within, label, within = scales::unit_text(unit)),
            None => label.clone(),
        };
        vec![Choice { id: id.to_owned(), label, entry: self.entry }]
    }
}

pub const NONE: &str = "none";

pub fn none_of_these(entry: &Entry) -> Choice {
    Choice { id: NONE.to_owned(), label: say!(draft_choice_none), entry: entry.clone() }
}

/// What the stated code and label, and then the name, say that it is.
fn identified(subject: Subject) -> Name {
    let (own, stated) = (&subject.feature.name, subject.stated);
    let mut name = Name::read(own);
    let sure = |measure| vec![Candidate { measure, is_sure: true }];
    if let Some(measure) = stated.loinc.iter().find_map(|code| Measure::coded(code)) {
        return Name { candidates: sure(measure), ..name };
    }
    let label = stated.label.as_deref().filter(|label| {
        plain_name(label) != plain_name(&readable(own)) || Measure::labelled(label).is_some()
    });
    let Some(label) = label else { return name };
    let mut of_label = Name::read(label);
    if let Some(measure) = Measure::labelled(label) {
        of_label.candidates = sure(measure);
    }
    let has_other_word = |text| words(text).iter().any(|word| among(OTHER_WORDS, word));
    if of_label.candidates.iter().any(|candidate| candidate.is_sure) {
        if name.candidates.is_empty() && name.log.is_none() && has_other_word(own) {
            return name;
        }
        if of_label.qualifiers.is_empty() {
            of_label.qualifiers = name.qualifiers;
        }
        return Name {
            unit: of_label.unit.or(name.unit),
            log: of_label.log.or(name.log),
            is_rescaled: of_label.is_rescaled || name.is_rescaled,
            ..of_label
        };
    }
    // A label in the author's own words settles an abbreviation only if it spells it out.
    let mentioned = mentioned(label);
    let is_logged = name.log.is_some();
    name.candidates.retain_mut(|candidate| {
        let expected = words(candidate.measure.label);
        let is_other = |word: &String| {
            among(OTHER_WORDS, word)
                && !expected.contains(word)
                && !(is_logged && among("log ln logarithm", word))
        };
        candidate.is_sure |= mentioned.contains(&candidate.measure);
        candidate.is_sure && !words(label).iter().any(is_other)
    });
    if name.qualifiers.is_empty() {
        name.qualifiers = of_label.qualifiers;
    }
    name
}

/// The measures that some run of a label's words surely names.
fn mentioned(label: &str) -> Vec<&'static Measure> {
    let words = words(label);
    let runs = (1..=4).flat_map(|length| words.windows(length));
    let named = runs.flat_map(|run| Measure::named(&run.concat()));
    named.filter(|candidate| candidate.is_sure).map(|candidate| candidate.measure).collect()
}

pub fn describe(subject: Subject) -> Finding {
    describe_as(subject, identified(subject))
}

pub fn describe_as(subject: Subject, name: Name) -> Finding {
    let mut fits = Vec::new();
    let mut misfit = None;
    for &candidate in &name.candidates {
        let found = match candidate.measure.form {
            Form::Number | Form::Whole => amounts::describe(subject, candidate.measure, &name),
            Form::YesOrNo | Form::Category => categories::describe(subject, candidate, &name),
        };
        match found {
            Ok(found) => {
                // Two letters may stand for anything, unless the values bear them out.
                let is_doubted = subject.feature.name.len() <= 2
                    && subject.stated.label.as_ref().is_none_or(|label| label.len() <= 2)
                    && !found.remarks.is_empty();
                fits.push((
                    Candidate { is_sure: candidate.is_sure && !is_doubted, ..candidate },
                    found,
                ));
            }
            Err(reason) if candidate.is_sure && !name.is_numbered => {
                misfit.get_or_insert((candidate.measure, reason));
            }
            Err(_) => {}
        }
    }
    fits.order_by_key(|(candidate, found)| std::cmp::Reverse((candidate.is_sure, found.certainty)));
    // `neutrophils` is a count or a percentage and nothing else, so its values can settle it. `ca` could be anything.
    let is_word = name.candidates.iter().filter(|own| !own.is_sure).count() > 1
        && words(&subject.feature.name).iter().any(|word| word.len() >= SHORTEST_WORD);
    let is_settled = match &fits[..] {
        [] => false,
        [(_, best), others @ ..] if is_word && best.certainty == Certainty::Sure => {
            let is_plausible = |own: &Scale| scales::is_plausible(own, subject.seen);
            others.iter().all(|(candidate, other)| {
                other.certainty == Certainty::Unsure
                    && !candidate.measure.scales().iter().any(is_plausible)
            })
        }
        [(first, _)] => first.is_sure || (is_word && first.measure.form == Form::Category),
        [(first, best), (second, next), ..] => {
            first.is_sure && (!second.is_sure || best.certainty > next.certainty)
        }
    };
    let mut found = if is_settled {
        let (candidate, found) = fits.swap_remove(0);
        Finding { measure: Some(candidate.measure), ..found }
    } else {
        let mut found = unknown(subject, &name);
        if let Some((first, likeliest)) = fits.first() {
            found.evidence = vec![match likeliest.certainty {
                Certainty::Sure => say!(draft_ambiguous_fits, label = first.measure.label),
                _ => say!(draft_ambiguous),
            }];
            let of_measure = |(candidate, found): (Candidate, Finding)| {
                let label = candidate.measure.label;
                found.into_choices(&words(label).join("-"), &Text::verbatim(label))
            };
            let mut choices: Vec<_> = fits.into_iter().flat_map(of_measure).collect();
            choices.truncate(MOST_CHOICES);
            choices.push(none_of_these(&found.entry));
            found.ask(say!(draft_ask_measure, name = Text::quoted(&subject.feature.name)), choices);
        } else if let Some((measure, reason)) = misfit {
            contradict(&mut found, subject, measure, &name, reason);
        }
        found
    };
    categories::translate(&mut found, subject);
    categories::ask_of_words(&mut found, subject);
    Finding { name, ..found }
}

/// The name is a measure's, and the values are not.
fn contradict(found: &mut Finding, subject: Subject, measure: &Measure, name: &Name, reason: Text) {
    let card = &mut found.entry.card;
    card.unit = None;
    // A score of 0 or 1 is no yes or no.
    card.yes_or_no &= measure.form != Form::Whole;
    let is_coded = !subject.stated.categories.is_empty() || !subject.feature.is_numeric();
    // Values that fit no unit may be of another specimen, or of something else altogether.
    let is_recoded = is_coded || !subject.seen.levels.is_empty() || reason == say!(draft_rescaled);
    let is_long = subject.feature.name.len() > 2;
    if is_recoded && is_long && !card.yes_or_no && name.log.is_none() && !name.is_rescaled {
        card.label = Some(name.qualified(measure.label, 0));
        card.group = Some(measure.group.to_owned());
    }
    if is_coded && is_long {
        let own = Entry::of(measure, name);
        (card.plain, found.entry.spanish.plain) = (own.card.plain, own.spanish.plain);
        found.certainty = Certainty::Likely;
    } else if !is_coded && !subject.stated.is_yes_or_no() {
        found.evidence.clear();
        found.remarks.push(reason);
        found.certainty = Certainty::Unsure;
    }
}

/// What can be said with no measure.
fn unknown(subject: Subject, name: &Name) -> Finding {
    let Subject { feature, seen, stated, .. } = subject;
    let mut found =
        Finding::new(Entry::labelled(readable(&feature.name)), Certainty::Unknown, None);
    let card = &mut found.entry.card;
    card.categories = categories::listed(subject);
    if !feature.is_numeric() || !stated.categories.is_empty() || stated.unit.is_some() {
        return found;
    }
    let may_be_flag = seen.lower_of_two(feature).is_some_and(|lower| lower != Some(1.0));
    let is_raw =
        name.log.is_none() && !name.is_rescaled && !(subject.is_rescaled && seen.is_near_zero());
    let is_age = words(&feature.name).first().is_some_and(|word| word == "age");
    let is_of_kinds = words(&feature.name).last().is_some_and(|word| among(KIND_WORDS, word));
    if may_be_flag && !is_of_kinds && (seen.levels == [0.0, 1.0] || name.is_flag) {
        card.yes_or_no = true;
        found.evidence.extend((seen.count > 0).then(|| say!(draft_zero_and_one)));
    } else if let Some(unit) = name.unit.filter(|_| is_raw && !stated.is_yes_or_no()) {
        // A column called a percentage often holds fractions.
        if unit != "%" || seen.ends.is_some_and(|[_, high]| high > 1.5) {
            card.label = Some(readable_without(&feature.name, unit));
            card.unit = Some(unit.to_owned());
            found.evidence.push(say!(draft_unit_in_name, unit = scales::unit_text(unit)));
            found.certainty = Certainty::Likely;
        }
    } else if is_age && is_raw && amounts::is_adult_age(seen, &feature.name) {
        card.unit = Some("a".to_owned());
        found.evidence.push(say!(draft_age_at));
        found.certainty = Certainty::Likely;
    }
    found
}
