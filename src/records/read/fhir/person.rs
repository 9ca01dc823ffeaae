//! What a Patient says: age, sex, and whether the record is of someone living.

use chrono::{Datelike, Months, NaiveDate};

use super::FhirCause;
use super::charts::Chart;
use super::doubt::Doubt;
use super::resource::{Concept, Extension, Person};
use crate::Result;
use crate::records::Answers;
use crate::records::finding::Cause;
use crate::records::read::Reading;
use crate::records::read::asker::Verdict;
use crate::records::read::measures::{Measure, Patient};
use crate::records::read::source::Source;
use crate::records::read::time::{chosen_date, fhir_date};
use crate::schema::unit::Conversion;

/// The ends of the addresses of extensions that give a patient's sex, the most clinical first.
const SEX_EXTENSIONS: [&str; 4] = [
    "/patient-sexParameterForClinicalUse",
    "/us-core-birthsex",
    "/us-core-individual-sex",
    "/us-core-sex",
];
/// Each with its codes in HL7 v3, in SNOMED CT and for clinical use.
const SEXES: [[&str; 4]; 2] =
    [["female", "f", "248152002", "female-typical"], ["male", "m", "248153007", "male-typical"]];

impl Person {
    pub fn born(&self) -> Option<NaiveDate> {
        fhir_date(self.birth_date.as_ref()?)
    }

    fn died(&self) -> Option<NaiveDate> {
        fhir_date(self.deceased_date_time.as_ref()?)
    }

    /// With the name of the extension that gives it.
    fn sex(&self) -> Option<(&'static str, &'static str)> {
        SEX_EXTENSIONS.into_iter().find_map(|name| {
            let extension =
                self.extension.iter().find(|extension| extension.url.ends_with(name))?;
            let value = extension.extension.iter().find(|part| part.url == "value");
            Some((value.unwrap_or(extension).sex()?, &name[1..]))
        })
    }
}

impl Extension {
    fn sex(&self) -> Option<&'static str> {
        let codes =
            self.value_code.iter().chain(self.value_coding.iter().map(|coding| &coding.code));
        let terms = self.value_codeable_concept.iter().flat_map(Concept::terms);
        let mut terms = codes.map(|code| code.to_lowercase()).chain(terms);
        terms
            .find_map(|term| SEXES.iter().find(|codes| codes.contains(&&*term)))
            .map(|codes| codes[0])
    }
}

impl Chart {
    /// Asks before giving a result for a patient who has died, or from a record that is out of use.
    pub(super) fn check_standing(&self, patient: &mut Patient, reading: Reading) -> Result<()> {
        let options = reading.options;
        let mut doubts = self.doubts.clone();
        let died = self.person.died();
        let is_deceased =
            self.person.deceased_boolean.0 || self.person.deceased_date_time.is_some();
        let chosen = chosen_date(&options.as_of)?;
        if is_deceased && chosen.zip(died).is_none_or(|(chosen, died)| chosen >= died) {
            doubts.push(Doubt::Deceased(died));
        }
        // Entries go on after a death, but the patient's age does not.
        if let Some(died) = died.filter(|_| chosen.is_none()) {
            patient.measures.retain(|measure| measure.time.is_none_or(|time| time.date <= died));
            patient.latest = patient.latest.min(Some(died));
        }
        if self.person.active.is_some_and(|active| !active.0)
            && !is_deceased
            && !doubts.contains(&Doubt::Replaced)
        {
            doubts.push(Doubt::Inactive);
        }
        doubts.dedup();
        for doubt in &doubts {
            if let Some(cause) = doubt.cause(&options.answers)? {
                patient.flag(None, cause);
            }
        }
        Ok(())
    }

    pub fn add_sex(&self, patient: &mut Patient, feature: usize, answers: &Answers) -> Result<()> {
        let measure = |text: &str, element| Measure::new(feature, text, Source::Element(element));
        let gender = self.person.gender.as_deref().filter(|gender| *gender != "unknown");
        let gender = gender.map(|gender| measure(gender, "Patient.gender"));
        let sex = self.person.sex().map(|(sex, extension)| measure(sex, extension));
        let given = match (gender, sex) {
            (Some(gender), Some(sex)) if !gender.text.eq_ignore_ascii_case(&sex.text) => {
                let doubt = Doubt::TwoSexes { gender: gender.text.clone(), sex: sex.text.clone() };
                match doubt.verdict(answers)? {
                    Verdict::Use => Some(sex),
                    Verdict::Skip => Some(gender),
                    Verdict::Open(question) => {
                        patient.flag(Some(feature), Cause::Question(question));
                        None
                    }
                }
            }
            (gender, sex) => gender.or(sex),
        };
        patient.measures.extend(given);
        Ok(())
    }

    /// In completed units of the model's, which are years unless the card says otherwise.
    pub fn add_age(
        &self,
        patient: &mut Patient,
        feature: usize,
        unit: Option<&str>,
        as_of: Option<NaiveDate>,
    ) {
        let Some(written) = self.person.birth_date.as_deref() else { return };
        let mut flag = |cause| patient.flag(Some(feature), Cause::Fhir(cause));
        let Some(born) = self.person.born() else {
            return flag(FhirCause::UnreadableBirthDate(written.into()));
        };
        let Some(as_of) = as_of else { return flag(FhirCause::NoDateForAge) };
        let unit = unit.and_then(AgeUnit::of).unwrap_or(AgeUnit::Years);
        let Some(age) = unit.completed(born, as_of) else { return flag(FhirCause::BeforeBirth) };
        let least = unit.completed(last_day(written, born), as_of);
        if unit == AgeUnit::Hours || least != Some(age) {
            if unit != AgeUnit::Years {
                return flag(FhirCause::CoarseBirthDate(written.into()));
            }
            flag(FhirCause::PartialBirthDate(written.into()));
        }
        let measure = Measure::new(feature, age.to_string(), Source::Element("Patient.birthDate"));
        patient.measures.push(Measure { unit: unit.code().to_owned(), ..measure });
    }
}

#[derive(Clone, Copy, PartialEq)]
enum AgeUnit {
    Years,
    Months,
    Weeks,
    Days,
    /// No date of birth is exact enough for these.
    Hours,
}

impl AgeUnit {
    fn of(unit: &str) -> Option<Self> {
        let is_same =
            |own: &Self| Conversion::between(own.code(), unit, None) == Some(Conversion::NONE);
        [Self::Years, Self::Months, Self::Weeks, Self::Days, Self::Hours].into_iter().find(is_same)
    }

    /// In UCUM.
    fn code(self) -> &'static str {
        match self {
            Self::Years => "a",
            Self::Months => "mo",
            Self::Weeks => "wk",
            Self::Days => "d",
            Self::Hours => "h",
        }
    }

    /// `None` before the birth.
    fn completed(self, born: NaiveDate, on: NaiveDate) -> Option<i64> {
        let years = on.years_since(born)?;
        let lived = on - born;
        let month = |date: NaiveDate| i64::from(date.year()) * 12 + i64::from(date.month());
        Some(match self {
            Self::Years => years.into(),
            Self::Months => month(on) - month(born) - i64::from(on.day() < born.day()),
            Self::Weeks => lived.num_weeks(),
            Self::Days => lived.num_days(),
            Self::Hours => lived.num_hours(),
        })
    }
}

/// Of a date that may be a year alone, or a year and a month.
fn last_day(written: &str, first: NaiveDate) -> NaiveDate {
    let months = match written.len() {
        4 => 12,
        7 => 1,
        _ => return first,
    };
    first.checked_add_months(Months::new(months)).and_then(|next| next.pred_opt()).unwrap_or(first)
}
