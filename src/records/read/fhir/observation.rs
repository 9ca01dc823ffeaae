//! Observations and their components, as measures.

use std::collections::{BTreeMap, HashMap};

use chrono::NaiveDate;

use super::charts::Charts;
use super::doubt::{Doubt, verdict_on};
use super::entries::{Entries, Resource, is_withdrawn, modifiers};
use super::resource::{Coding, LOINC, Observation, SNOMED, Specimen};
use super::specimen::{Sample, Specimens};
use super::value::Cell;
use crate::Result;
use crate::order::Order;
use crate::records::finding::Cause;
use crate::records::read::asker::Verdict;
use crate::records::read::meaning::takes_back;
use crate::records::read::measures::{Measure, Patient, Standing};
use crate::records::read::source::Source;
use crate::records::read::time::Moment;
use crate::records::read::{Context, Reading};
use crate::records::text::split_unit;
use crate::schema::Feature;
use crate::schema::measure::Analyte;

pub struct Reader<'a> {
    context: Context<'a>,
    /// The card's codes, and those of the same tests in other units.
    by_code: HashMap<&'a str, Vec<usize>>,
    specimens: Specimens,
}

/// An observation or one of its components, with the code that makes it a feature's.
struct Match<'a> {
    feature: usize,
    part: &'a Observation,
    coding: &'a Coding,
}

/// What the parts of one observation share.
struct Shared<'a> {
    whole: &'a Observation,
    specimen: Option<&'a Specimen>,
    time: Option<Moment>,
    /// With the one about its time, if that could not be read.
    doubts: Vec<Doubt>,
    has_unreadable_time: bool,
}

impl<'a> Reader<'a> {
    pub fn new(entries: &Entries, context: Context<'a>) -> Result<Self> {
        let mut by_code = HashMap::<&str, Vec<usize>>::new();
        for (index, feature) in context.schema.features.iter().enumerate() {
            for own in &feature.card.loinc {
                for code in Analyte::equivalent_codes(own).into_iter().chain([own.as_str()]) {
                    let features = by_code.entry(code).or_default();
                    features.extend((features.last() != Some(&index)).then_some(index));
                }
            }
        }
        Ok(Self { context, by_code, specimens: Specimens::new(entries)? })
    }

    pub fn read(&self, resource: &Resource, charts: &mut Charts) -> Result<()> {
        let whole: Observation = match resource.parse() {
            Err(_) if !self.by_code.keys().any(|code| resource.mentions(code)) => return Ok(()),
            parsed => parsed?,
        };
        let subject = resource.subject(&whole.subject);
        let is_elsewhere = whole.focus.iter().any(|focus| {
            focus.reference.is_none() || resource.subject(focus).reference != subject.reference
        });
        if is_withdrawn(&whole.status) || is_elsewhere {
            return Ok(());
        }
        let parts = [&whole].into_iter().chain(&whole.component);
        let matches: Vec<_> = parts.flat_map(|part| self.matches(part)).collect();
        let chart = if matches.is_empty() {
            charts.known(&subject)
        } else {
            charts.of(&subject, &self.context.options.answers)?
        };
        let Some(chart) = chart else { return Ok(()) };
        let shared = self.shared(resource, &whole);
        // One that is only registered may be booked for the future.
        if whole.status != "registered" {
            chart.patient.reach(shared.time.map(|time| time.date));
        }
        matches.iter().try_for_each(|found| self.add(&mut chart.patient, &shared, found))
    }

    /// Each feature once, by its surest code: one that the card lists, and that is said to be LOINC's.
    fn matches<'o>(&self, part: &'o Observation) -> Vec<Match<'o>> {
        let mut matches = Vec::new();
        for coding in part.code.coding.iter().filter(|coding| !coding.is_in(&SNOMED)) {
            let features = self.by_code.get(coding.code.trim()).into_iter().flatten();
            matches.extend(features.map(|&feature| Match { feature, part, coding }));
        }
        matches.order_by_key(|&Match { feature, coding, .. }| {
            let is_listed = self.context.schema.features[feature].card.loinc.contains(&coding.code);
            (feature, !coding.is_in(&LOINC), !is_listed)
        });
        matches.dedup_by_key(|found| found.feature);
        matches
    }

    fn shared<'o>(&'o self, resource: &Resource, whole: &'o Observation) -> Shared<'o> {
        let specimen = self.specimens.of(resource, &whole.specimen);
        let mut doubts = resource.doubts.clone();
        doubts.extend(modifiers(&whole.effective_timing.modifier_extension));
        let notes = whole.note.as_array().into_iter().flatten();
        let note = notes.filter_map(|note| note["text"].as_str()).find(|text| takes_back(text));
        doubts.extend(note.map(|text| Doubt::Note(text.to_owned())));
        if standing(&whole.status).is_none() {
            doubts.push(Doubt::Status(whole.status.clone()));
        }
        let time = whole.time(specimen);
        doubts.extend(time.clone().err());
        Shared {
            whole,
            specimen,
            has_unreadable_time: time.is_err(),
            time: time.ok().flatten(),
            doubts,
        }
    }

    fn add(&self, patient: &mut Patient, shared: &Shared, found: &Match) -> Result<()> {
        let feature = &self.context.schema.features[found.feature];
        let Some(mut cell) = found.part.cell(feature) else { return Ok(()) };
        let loinc = found.coding.code.trim();
        let mut doubts = shared.doubts.clone();
        doubts.extend(cell.doubt.take());
        doubts.extend(found.doubts(shared, feature));
        doubts.extend(cell.under_code(loinc, feature));
        let question = match verdict_on(&doubts, &self.context.options.answers)? {
            Verdict::Skip => return Ok(()),
            Verdict::Use => None,
            // With no time, nothing shows that another result is later.
            Verdict::Open(question) if shared.has_unreadable_time => {
                patient.flag(Some(found.feature), Cause::Question(question));
                return Ok(());
            }
            Verdict::Open(question) => Some(question),
        };
        let standing = standing(&shared.whole.status).unwrap_or_default();
        let is_preliminary = standing == Standing::Preliminary;
        patient.measures.push(Measure {
            feature: found.feature,
            text: cell.text,
            unit: cell.unit,
            time: shared.time,
            source: Source::Loinc { code: loinc.to_owned(), is_preliminary },
            standing,
            issued: shared.whole.issued.as_deref().and_then(Moment::of_fhir),
            question,
        });
        Ok(())
    }
}

impl Match<'_> {
    /// Those of its own modifiers, its code's system and its specimen.
    fn doubts(&self, shared: &Shared, feature: &Feature) -> Vec<Doubt> {
        let Self { part, coding, .. } = *self;
        let loinc = coding.code.trim();
        let mut doubts: Vec<_> = modifiers(&part.modifier_extension).collect();
        if let Some(quantity) = &part.value_quantity {
            doubts.extend(modifiers(&quantity.modifier_extension));
        }
        if !coding.is_in(&LOINC) {
            let system = coding.system.clone();
            doubts.push(Doubt::UnknownSystem { system, code: loinc.to_owned() });
        }
        let reference = &shared.whole.specimen;
        let sample = Sample { loinc, test: &part.code, reference, specimen: shared.specimen };
        doubts.extend(sample.doubts(feature));
        doubts
    }
}

impl Cell {
    /// A code may say more than the unit: that 60 mg/dL is of urea, and not of its nitrogen.
    fn under_code(&mut self, loinc: &str, feature: &Feature) -> Option<Doubt> {
        let other = Analyte::coded(loinc)
            .filter(|&own| feature.analyte().is_some_and(|wanted| wanted != own));
        if other.is_none() && feature.card.loinc.iter().any(|own| own == loinc) {
            return None;
        }
        if let Some((number, unit)) = split_unit(&self.text).filter(|_| self.unit.is_empty()) {
            self.unit = unit.to_owned();
            self.text = number.to_owned();
        }
        if self.unit.is_empty() {
            return Some(Doubt::NoUnit { loinc: loinc.to_owned() });
        }
        self.unit.extend(other.map(|analyte| format!("{{{}}}", analyte.qualifier())));
        None
    }
}

/// `None` for a status that does not say that there is a result. Simple exports give none at all.
fn standing(status: &str) -> Option<Standing> {
    match status.to_lowercase().as_str() {
        "preliminary" => Some(Standing::Preliminary),
        "final" | "" => Some(Standing::Final),
        "amended" | "corrected" => Some(Standing::Corrected),
        _ => None,
    }
}

impl Observation {
    /// When it was true of the patient: the end of `effective[x]`, its sampling, or else its issue.
    fn time(&self, specimen: Option<&Specimen>) -> std::result::Result<Option<Moment>, Doubt> {
        let read = |text: &String| {
            Moment::of_fhir(text).ok_or_else(|| Doubt::UnreadableTime(text.clone()))
        };
        let events: Vec<_> =
            self.effective_timing.event.iter().map(read).collect::<std::result::Result<_, _>>()?;
        if let Some(last) = events.into_iter().max_by_key(|event| event.instant) {
            return Ok(Some(last));
        }
        let collection = specimen.map(|specimen| &specimen.collection);
        let periods = [&self.effective_period, &self.effective_timing.repeat.bounds_period];
        let periods = periods.into_iter().chain(collection.map(|taken| &taken.collected_period));
        let mut texts = [&self.effective_date_time]
            .into_iter()
            .chain(periods.flat_map(|period| [&period.end, &period.start]))
            .chain(collection.map(|taken| &taken.collected_date_time))
            .chain([&self.issued])
            .flatten();
        texts.next().map(read).transpose()
    }
}

/// A result with no date may be the latest. That matters when it differs from the latest that has one.
pub fn settle_undated(patient: &mut Patient, reading: Reading) -> Result<()> {
    let latest = latest_dated(&patient.measures, patient.as_of(reading)?);
    // For each feature with both kinds, whether the dated ones are kept.
    let mut keeps_dated = HashMap::new();
    let mut questions = BTreeMap::new();
    for measure in patient.measures.iter().filter(|measure| measure.time.is_none()) {
        let Some(dated) = latest.get(&measure.feature) else { continue };
        let keeps = keeps_dated.entry(measure.feature).or_insert(true);
        if !measure.is_written_as(dated) {
            let loinc = reading.schema.features[measure.feature].card.loinc[0].clone();
            match (Doubt::Undated { loinc }).verdict(&reading.options.answers)? {
                Verdict::Use => *keeps = false,
                Verdict::Skip => {}
                Verdict::Open(question) => drop(questions.insert(measure.feature, question)),
            }
        }
    }
    for (feature, question) in questions {
        patient.flag(Some(feature), Cause::Question(question));
    }
    patient.measures.retain(|measure| {
        keeps_dated.get(&measure.feature).is_none_or(|&keeps| keeps == measure.time.is_some())
    });
    Ok(())
}

/// By feature.
fn latest_dated(measures: &[Measure], as_of: Option<NaiveDate>) -> HashMap<usize, &Measure> {
    let mut latest = HashMap::new();
    for measure in measures {
        let Some(time) = measure.time.filter(|time| Some(time.date) <= as_of) else { continue };
        let known = latest.entry(measure.feature).or_insert(measure);
        if known.time.is_some_and(|known| known.instant < time.instant) {
            *known = measure;
        }
    }
    latest
}
