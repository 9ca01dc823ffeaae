//! What a cell beside a value says of it.

use super::measures::Standing;
use super::role::{Role, among, words};
use super::time::Moment;
use crate::records::text::{is_dash, is_missing, truth};
use crate::schema::measure::Analyte;
use crate::schema::{Feature, plain_name};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meaning {
    Nothing,
    /// The value is only a bound, with this sign.
    Bound(&'static str),
    Stands(Standing),
    Withdrawn,
    Specimen(Specimen),
    /// Its column bears on the value, but this cell is not understood.
    Unclear,
}

pub const BOUNDS: [char; 4] = ['<', '>', '≤', '≥'];
/// With OMOP's concepts for them.
const SIGNS: [(&str, &str); 4] = [
    ("<", "<|lt|&lt;|less than|below|4171756"),
    (">", ">|gt|&gt;|greater than|more than|above|4172704"),
    ("≤", "≤|<=|=<|le|lte|4171754"),
    ("≥", "≥|>=|=>|ge|gte|4171755"),
];

// Statuses, without their spaces. The letters are those of HL7's table 0085.
const WITHDRAWN: &str = "w d x cancelled canceled cancel enteredinerror inerror error erroneous \
    deleted invalid invalidated rejected retracted void voided withdrawn wrong wrongpatient \
    superseded replaced notdone notperformed delete anulado anulada cancelado cancelada \
    eliminado annulé supprimé storniert gelöscht ungültig annullato";
/// These may also be said of an operation, a graft or a patient.
const CALLED_OFF: &str = "cancelled canceled cancel error rejected withdrawn replaced notdone \
    notperformed anulado anulada cancelado cancelada annulé storniert annullato";
const CORRECTED: &str = "c a corrected correction amended appended modified revised edited \
    editedresult editedresultfinal correctedresult";
const PRELIMINARY: &str = "p r s preliminary prelim preliminaryresult provisional interim partial \
    unverified preliminar";
const FINAL: &str = "f u v final finalresult finalised finalized complete completed done verified \
    authverified validated valid authorised authorized approved confirmed signed released \
    reported resulted reviewed available active ok success definitivo validado validé \
    endbefund";
/// A column of statuses may tell of the patient, or of how the value compares with the usual.
const FINDINGS: &str = "normal abnormal high low critical borderline elevated h l hh ll positive \
    negative pos neg current former never";

/// What a column such as `censored` may say of a sound value.
const UNSET: &str = "no not observed present measured uncensored";
/// What a column such as `qc` may say of an unsound one.
const FAILURES: &str = "fail failed inactive";
/// In a comment, these take a value back.
const RETRACTIONS: &str = "entered in error|wrong patient|incorrect patient|mislabel|retracted";
/// So do these, in a comment that is about one value.
const REFUSALS: &str =
    "in error|do not use|disregard|cancelled|canceled|deleted|rejected|invalid|erroneous";
/// These say that a number may be only an instrument's limit.
const LIMITS: &str = "detection limit|limit of detection|limit of quanti|measuring range|\
    measurable range|reportable range|analytical range|linearity";
/// A value so marked is not as measured, or is not the patient's.
const OTHER_VALUES: &str = "log ln logarithm zscore standardised standardized target goal donor \
    fetus fetal";

fn says(phrases: &str, comment: &str) -> bool {
    /// Anything longer is a laboratory's standing advice.
    const LONGEST: usize = 150;
    if comment.len() > LONGEST || !comment.contains(' ') {
        return false;
    }
    let comment = comment.to_ascii_lowercase();
    phrases.split('|').any(|phrase| comment.len() >= phrase.len() && comment.contains(phrase))
}

/// Whether a comment on one value says that it is not to be used.
pub fn takes_back(comment: &str) -> bool {
    says(RETRACTIONS, comment) || says(REFUSALS, comment)
}

/// Whether a cell is only a sign, such as `<=`.
pub fn is_sign(cell: &str) -> bool {
    cell.chars().all(|c| c == '=' || BOUNDS.contains(&c))
}

fn sign_spelt(cell: &str) -> Option<&'static str> {
    let is_spelt = |spelling: &str| spelling.eq_ignore_ascii_case(cell);
    SIGNS.iter().find(|(_, spellings)| spellings.split('|').any(is_spelt)).map(|&(sign, _)| sign)
}

/// A date or a reason, in a column such as `cancelled`, sets it as a 1 does.
fn sets_caveat(cell: &str, words: &[String], status: Option<Meaning>) -> bool {
    !matches!(status, Some(Meaning::Stands(_)))
        && !words.first().is_some_and(|first| among(UNSET, first))
        && (cell.starts_with(char::is_alphabetic) || Moment::is_written(cell))
}

impl Meaning {
    pub fn of(cell: &str, role: Role) -> Self {
        /// Anything longer is a sentence.
        const LONGEST: usize = 40;
        if is_missing(cell) || is_dash(cell) {
            return Self::Nothing;
        }
        if !role.qualifies() {
            if takes_back(cell) {
                return Self::Withdrawn;
            }
            if says(LIMITS, cell) {
                return Self::Unclear;
            }
            if cell.len() > LONGEST {
                return Self::Nothing;
            }
        }
        // Elsewhere, words such as "above" compare a value with its usual range.
        let is_wordy = cell.contains(char::is_alphanumeric);
        if let Some(sign) = sign_spelt(cell).filter(|_| role == Role::Sign || !is_wordy) {
            return Self::Bound(sign);
        }
        let words = words(cell);
        let letters = words.concat();
        let status = Self::status(&letters);
        let specimen = Specimen::among(&words).map(Self::Specimen);
        let flag = truth(cell).or_else(|| cell.parse().ok());
        match role {
            Role::Status if among(FINDINGS, &letters) => Self::Nothing,
            // A sample's number says nothing of its kind.
            Role::Specimen if specimen.is_none() && cell.contains(char::is_numeric) => {
                Self::Nothing
            }
            Role::Specimen => specimen.unwrap_or(Self::Unclear),
            // An operator may be a person.
            Role::Sign if is_wordy || among("= == +", cell) => Self::Nothing,
            Role::Deleted if flag == Some(0.0) => Self::Nothing,
            Role::Deleted if flag.is_some() => Self::Withdrawn,
            Role::Valid if flag == Some(0.0) => Self::Withdrawn,
            Role::Valid if flag.is_some() => Self::Nothing,
            Role::Status | Role::Sign | Role::Deleted | Role::Valid => {
                status.unwrap_or(Self::Unclear)
            }
            // Another number may be the limit itself.
            Role::Caveat if flag == Some(1.0) => Self::Unclear,
            Role::Caveat if flag.is_none() && sets_caveat(cell, &words, status) => Self::Unclear,
            Role::Assurance if flag.is_some_and(|flag| flag != 1.0) => Self::Unclear,
            Role::Assurance if among(FAILURES, &letters) || Self::is_withdrawal(cell) => {
                Self::Unclear
            }
            Role::Assurance => Self::Nothing,
            _ if among(OTHER_VALUES, &letters) => Self::Unclear,
            // A letter or two could stand for anything.
            _ if letters.len() < 3 => Self::Nothing,
            _ => status.or(specimen.filter(|_| words.len() <= 3)).unwrap_or(Self::Nothing),
        }
    }

    /// `>4`, in a column beside the value 4, is what the laboratory reported.
    pub fn of_copy(cell: &str, value: &str) -> Self {
        let number = cell.trim_start_matches(|c| c == '=' || BOUNDS.contains(&c));
        let sign = &cell[..cell.len() - number.len()];
        let is_copy = || number.trim().parse().is_ok_and(|number: f64| value.parse() == Ok(number));
        if !sign.is_empty() && is_copy() { Self::of(sign, Role::Unknown) } else { Self::Nothing }
    }

    /// Whether a cell of free text says that its whole row was withdrawn.
    pub fn is_withdrawal(cell: &str) -> bool {
        let is_short = (3..20).contains(&cell.len()) && !cell.contains(char::is_numeric);
        (is_short && among(WITHDRAWN, &plain_name(cell))) || says(RETRACTIONS, cell)
    }

    /// Whether a withdrawal could be of something other than data.
    pub fn is_called_off(cell: &str) -> bool {
        among(CALLED_OFF, &plain_name(cell))
    }

    fn status(letters: &str) -> Option<Self> {
        let statuses = [
            (WITHDRAWN, Self::Withdrawn),
            (CORRECTED, Self::Stands(Standing::Corrected)),
            (PRELIMINARY, Self::Stands(Standing::Preliminary)),
            (FINAL, Self::Stands(Standing::Final)),
        ];
        statuses.into_iter().find(|(list, _)| among(list, letters)).map(|(_, meaning)| meaning)
    }
}

/// What was sampled, as its place in [`SPECIMENS`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Specimen(usize);

/// The more exact come first, so that "arterial blood" is arterial. The last three are blood.
const SPECIMENS: [&str; 17] = [
    "urine urinary urinalysis ur orina",
    "csf cerebrospinal spinal",
    "pleural",
    "ascites ascitic peritoneal",
    "pericardial",
    "synovial joint",
    "amniotic",
    "dialysate",
    "drain",
    "stool faeces feces faecal fecal",
    "saliva sputum",
    "sweat",
    "marrow",
    "fluid",
    "arterial",
    "venous",
    "blood serum plasma ser plas bld capillary edta sst hep heparin citrate sangre suero",
];

impl Specimen {
    const BLOOD: Self = Self(SPECIMENS.len() - 1);

    pub fn among(words: &[String]) -> Option<Self> {
        SPECIMENS.iter().position(|list| words.iter().any(|word| among(list, word))).map(Self)
    }

    pub fn is_blood(self) -> bool {
        self.0 + 3 >= SPECIMENS.len()
    }

    /// What a feature's names or codes say that it is measured in.
    pub fn of(feature: &Feature) -> Option<Self> {
        let card = &feature.card;
        let is_usual = card.loinc.iter().any(|code| Analyte::is_of_blood(code))
            || (card.loinc.is_empty() && Analyte::labelled(feature.own_label()).is_some());
        [feature.own_label(), &feature.name]
            .into_iter()
            .find_map(|name| Self::among(&words(name)))
            .or(is_usual.then_some(Self::BLOOD))
    }

    /// Whether this is what a feature is measured in, or `None` if nothing shows it.
    pub fn suits(self, wanted: Option<Self>) -> Option<bool> {
        let Some(wanted) = wanted else { return self.is_blood().then_some(true) };
        let both_are_blood = self.is_blood() && wanted.is_blood();
        Some(self == wanted || (both_are_blood && [self, wanted].contains(&Self::BLOOD)))
    }
}
