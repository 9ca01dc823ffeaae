//! Whether a patient has one of a feature's conditions on a date.

use chrono::{Months, NaiveDate};

use super::FhirCause;
use super::charts::{Chart, Charts};
use super::doubt::{Doubt, verdict_on};
use super::entries::{Resource, scalar};
use super::resource::{Coding, Condition, Quantity, Range, SNOMED};
use crate::Result;
use crate::records::Answers;
use crate::records::finding::Cause;
use crate::records::read::Context;
use crate::records::read::asker::Verdict;
use crate::records::read::measures::{Measure, Patient};
use crate::records::read::source::Source;
use crate::records::read::time::fhir_date;
use crate::schema::unit::Conversion;

pub const ICD_9: [&str; 3] =
    ["2.16.840.1.113883.6.103", "2.16.840.1.113883.6.2", "2.16.840.1.113883.6.42"];
pub const ICD_10: [&str; 3] =
    ["2.16.840.1.113883.6.3", "2.16.840.1.113883.6.90", "1.3.6.1.4.1.12559.11.10.1.3.1.44.2"];

pub const RULED_OUT: [&str; 4] =
    ["refuted", "entered-in-error", "entered in error", "differential"];
const ACTIVE: [&str; 3] = ["active", "recurrence", "relapse"];
const OVER: [&str; 3] = ["inactive", "remission", "resolved"];

/// A condition that has not been ruled out.
pub struct Diagnosis {
    condition: Condition,
    onset: Option<NaiveDate>,
    abatement: Option<NaiveDate>,
    clinical_status: Option<String>,
    /// Any but "confirmed".
    uncertainty: Option<String>,
    doubts: Vec<Doubt>,
}

pub fn read(resource: &Resource, charts: &mut Charts, context: Context) -> Result<()> {
    let features = context.schema.features.iter();
    let is_wanted = features.clone().any(|feature| !feature.card.conditions.is_empty());
    let condition: Condition = match resource.parse() {
        Err(_) if !is_wanted => return Ok(()),
        parsed => parsed?,
    };
    let verification =
        condition.verification_status.among(&[&RULED_OUT[..], &["confirmed"]].concat());
    if verification.as_deref().is_some_and(|status| RULED_OUT.contains(&status)) {
        return Ok(());
    }
    let subject = resource.subject(&condition.subject);
    let is_needed =
        features.clone().any(|feature| condition.code_among(&feature.card.conditions).is_some());
    let chart = if is_needed {
        charts.of(&subject, &context.options.answers)?
    } else {
        charts.known(&subject)
    };
    let Some(chart) = chart else { return Ok(()) };
    let mut doubts = resource.doubts.clone();
    let born = chart.person.born();
    let onset = condition.onset(born, &mut doubts);
    let abatement = condition.abatement(born, &mut doubts);
    chart.patient.reach(onset.max(abatement));
    chart.diagnoses.push(Diagnosis {
        clinical_status: condition.clinical_status.among(&[ACTIVE, OVER].concat()),
        uncertainty: verification.filter(|status| status != "confirmed"),
        condition,
        onset,
        abatement,
        doubts,
    });
    Ok(())
}

impl Chart {
    /// When each condition that has one of `codes` began or ended.
    pub fn dates_of(&self, codes: &[String]) -> impl Iterator<Item = NaiveDate> {
        let own = self.diagnoses.iter().filter(|own| own.condition.code_among(codes).is_some());
        own.flat_map(|own| [own.onset, own.abatement]).flatten()
    }

    /// Whether one of them has no beginning, and so counts from the first date on.
    pub fn has_undated(&self, codes: &[String]) -> bool {
        let mut undated = self.diagnoses.iter().filter(|own| own.onset.is_none());
        undated.any(|own| own.condition.code_among(codes).is_some() && own.may_be_open(None))
    }

    /// One condition that is certain settles it, whatever is in doubt about others.
    pub fn add_condition(
        &self,
        patient: &mut Patient,
        feature: usize,
        codes: &[String],
        as_of: Option<NaiveDate>,
        answers: &Answers,
    ) -> Result<()> {
        let measure = |is_open: bool, source| Measure::new(feature, is_open.to_string(), source);
        let mut open_question = None;
        let mut uncoded = Vec::new();
        for diagnosis in self.diagnoses.iter().filter(|diagnosis| diagnosis.may_be_open(as_of)) {
            let Some((code, doubt)) = diagnosis.condition.code_among(codes) else {
                uncoded.extend(diagnosis.condition.name_unless_comparable(codes));
                continue;
            };
            let doubts: Vec<_> = diagnosis.doubts(code, as_of).chain(doubt).collect();
            match verdict_on(&doubts, answers)? {
                Verdict::Use => {
                    let source =
                        Source::Condition { code: code.to_owned(), onset: diagnosis.onset };
                    patient.measures.push(measure(true, source));
                    return Ok(());
                }
                Verdict::Open(question) => open_question = open_question.or(Some(question)),
                Verdict::Skip => {}
            }
        }
        uncoded.sort();
        uncoded.dedup();
        if let Some(question) = open_question {
            patient.flag(Some(feature), Cause::Question(question));
        } else if !uncoded.is_empty() {
            let notice = FhirCause::UncodedConditions(uncoded.into());
            patient.flag(Some(feature), Cause::Fhir(notice));
        }
        patient.measures.push(measure(false, Source::NoCondition));
        Ok(())
    }
}

impl Diagnosis {
    fn has_status(&self, statuses: &[&str]) -> bool {
        self.clinical_status.as_deref().is_some_and(|status| statuses.contains(&status))
    }

    fn has_abated(&self, as_of: Option<NaiveDate>) -> bool {
        if self.abatement.is_some() {
            return self.abatement <= as_of;
        }
        let condition = &self.condition;
        condition.abatement_age.is_some()
            || condition.abatement_range.is_some()
            || condition.abatement_string.is_some()
            || condition.abatement_boolean.0
            || self.has_status(&OVER)
    }

    fn may_be_open(&self, as_of: Option<NaiveDate>) -> bool {
        self.onset <= as_of && (!self.has_abated(as_of) || self.has_status(&ACTIVE))
    }

    fn doubts(&self, code: &str, as_of: Option<NaiveDate>) -> impl Iterator<Item = Doubt> {
        let is_known = self.has_status(&ACTIVE) || self.has_status(&OVER);
        let statuses =
            self.uncertainty.iter().chain(self.clinical_status.iter().filter(move |_| !is_known));
        let statuses = statuses
            .map(|status| Doubt::ConditionStatus { code: code.to_owned(), status: status.clone() });
        let abated =
            self.has_abated(as_of).then(|| Doubt::ActiveAfterAbatement { code: code.to_owned() });
        self.doubts.iter().cloned().chain(statuses).chain(abated)
    }
}

impl Condition {
    /// From any type of `onset[x]` that gives a date.
    fn onset(&self, born: Option<NaiveDate>, doubts: &mut Vec<Doubt>) -> Option<NaiveDate> {
        let period = &self.onset_period;
        first_date(&[&self.onset_date_time, &period.start, &period.end], doubts)
            .or_else(|| date_at_age(self.onset_age.as_ref()?, born?))
            .or_else(|| fhir_date(self.onset_string.as_ref()?))
            .or_else(|| first_date(&[&self.recorded_date], doubts))
            .or_else(|| date_at_age(self.onset_range.as_ref()?.low.as_ref()?, born?))
    }

    /// From any type of `abatement[x]` that gives a date.
    fn abatement(&self, born: Option<NaiveDate>, doubts: &mut Vec<Doubt>) -> Option<NaiveDate> {
        let period = &self.abatement_period;
        let at_end_of =
            |Range { low, high }: &Range| date_at_age(high.as_ref().or(low.as_ref())?, born?);
        first_date(&[&self.abatement_date_time, &period.end, &period.start], doubts)
            .or_else(|| date_at_age(self.abatement_age.as_ref()?, born?))
            .or_else(|| at_end_of(self.abatement_range.as_ref()?))
            .or_else(|| fhir_date(self.abatement_string.as_ref()?))
    }

    /// Its code that one of `wanted` covers. One that is in no doubt comes first.
    fn code_among(&self, wanted: &[String]) -> Option<(&str, Option<Doubt>)> {
        let pairs =
            self.code.coding.iter().flat_map(|own| wanted.iter().map(move |wanted| (own, wanted)));
        let covered =
            pairs.filter_map(|(own, wanted)| Some((own.code.as_str(), own.covered_by(wanted)?)));
        covered.min_by_key(|(_, doubt)| doubt.is_some())
    }

    /// Its name, when it has no code in a system of `wanted`, and so could be the same condition.
    fn name_unless_comparable(&self, wanted: &[String]) -> Option<String> {
        let is_comparable = |own: &Coding| match own.system() {
            // This is how a patient summary says that there are no known problems.
            System::Other => own.code == "no-known-problems",
            System::Snomed => wanted.iter().any(|code| is_snomed(code)),
            System::Icd(edition) => {
                wanted.iter().any(|code| !is_snomed(code) && editions(code).contains(&edition))
            }
        };
        self.code.shown_or_code().filter(|_| !self.code.coding.iter().any(is_comparable)).cloned()
    }
}

/// Of the first element that is given. One that is not a date raises a doubt.
fn first_date(elements: &[&Option<String>], doubts: &mut Vec<Doubt>) -> Option<NaiveDate> {
    let text = elements.iter().copied().flatten().next()?;
    let date = fhir_date(text);
    if date.is_none() {
        doubts.push(Doubt::UnreadableTime(text.clone()));
    }
    date
}

fn date_at_age(age: &Quantity, born: NaiveDate) -> Option<NaiveDate> {
    let unit = age.code.as_ref().or(age.unit.as_ref())?;
    let amount = scalar(&age.value)?.parse().ok()?;
    let months = Conversion::between(unit, "mo", None)?.apply(amount);
    born.checked_add_months(Months::new(months as u32))
}

enum System {
    Snomed,
    /// ICD-11's codes look like neither earlier edition's, and count as 10 here.
    Icd(u8),
    Other,
}

fn is_snomed(code: &str) -> bool {
    code.len() >= 6 && code.bytes().all(|byte| byte.is_ascii_digit())
}

/// The editions of ICD that a code could be in, the likelier first. Both use the letters E and V.
fn editions(code: &str) -> &'static [u8] {
    let stem = code.split('.').next().unwrap_or_default().to_uppercase();
    match stem.as_bytes() {
        // ICD-9's external causes have three digits before the point, and ICD-10's codes have two.
        [b'E', _, _, _] if code.contains('.') => &[9],
        [b'E', b'0' | b'8' | b'9', _, _, ..] => &[10, 9],
        [b'V', ..] => &[9, 10],
        digits if digits.iter().all(u8::is_ascii_digit) => &[9],
        _ => &[10],
    }
}

impl Coding {
    fn system(&self) -> System {
        if self.is_in(&SNOMED) {
            return System::Snomed;
        }
        let name = self.system.to_lowercase().replace(['-', '_', ' '], "");
        let edition = name.rsplit_once("icd").map(|(_, edition)| edition);
        if self.is_in(&ICD_9) || edition.is_some_and(|edition| edition.starts_with('9')) {
            System::Icd(9)
        } else if self.is_in(&ICD_10) || edition.is_some_and(|edition| edition.starts_with('1')) {
            System::Icd(10)
        } else if edition.is_some() {
            System::Icd(editions(&self.code)[0])
        } else {
            System::Other
        }
    }

    /// An ICD code also covers those below it: E11 covers E11.9. SNOMED's do not nest that way.
    /// A match comes with its doubt, if it has one.
    fn covered_by(&self, wanted: &str) -> Option<Option<Doubt>> {
        let bare = |code: &str| code.trim().replace('.', "").to_uppercase();
        if wanted.is_empty() || !bare(&self.code).starts_with(&bare(wanted)) {
            return None;
        }
        let code = self.code.clone();
        match self.system() {
            System::Snomed => (code == wanted).then_some(None),
            System::Icd(edition) => {
                let rank = editions(wanted).iter().position(|&own| own == edition)?;
                Some((rank > 0).then_some(Doubt::IcdEdition { code }))
            }
            System::Other => (code == wanted || wanted.starts_with(char::is_alphabetic))
                .then(|| Some(Doubt::UnknownSystem { system: self.system.clone(), code })),
        }
    }
}
