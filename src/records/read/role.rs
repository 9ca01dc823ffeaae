//! What a column that holds no feature is for. Both layouts of table take their columns' roles from here.

use std::sync::LazyLock;

use crate::format::normal_form;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Patient,
    /// Of the patient, or perhaps only of the line: `id`, `record`.
    Identifier,
    /// Of a stay or a visit.
    Episode,
    /// REDCap's marks of a patient's several rows.
    Repeat,
    Measure,
    Value,
    Time,
    Unit,
    Status,
    /// `<` or `>`, apart from its number.
    Sign,
    Specimen,
    /// Set if the value was taken back.
    Deleted,
    /// Set unless the value was taken back.
    Valid,
    /// Set if the value may be no measurement: `censored`.
    Caveat,
    /// Holds 1 or yes, unless the value may not stand as it is: `active`, `multiplier`.
    Assurance,
    /// A flag or a comment. It never says who the patient is, but a cell may still bear on the value.
    Remark,
    Harmless,
    Unknown,
}

/// Words with a space between them.
type Words = &'static str;

const ID: Words = "id identifier no nr num number nbr key uuid";
const WHOSE: Words = "name first last full code unique ref reference study hospital";
const VALUE: Words = "value result orres valor resultado wert";
/// These say no more than that a column is about the result.
const OF_RESULT: Words = "result results value obs observation observed lab test measure \
    measurement order report record obx component name code text type is of the lb vs";

/// A name has a role if it has a word of each required list, and no others but the optional ones.
struct Pattern {
    role: Role,
    required: &'static [Words],
    optional: &'static [Words],
}

const fn pattern(role: Role, required: &'static [Words], optional: &'static [Words]) -> Pattern {
    Pattern { role, required, optional }
}

#[rustfmt::skip]
const PATTERNS: [Pattern; 23] = [
    pattern(Role::Patient, &["patient subject person participant paciente mrn medicalrecord nhs nhi chi nhc \
        ssn pid eid usubjid surname lastname fullname hospitalno hospitalnumber"], &[ID, WHOSE, "pat nombre número numero de del"]),
    pattern(Role::Patient, &["pat pt subj member client", "id no nr num number name key"], &[ID, WHOSE]),
    pattern(Role::Identifier, &["id identifier name record nombre"], &[ID, "first"]),
    pattern(Role::Identifier, &["study case chart", ID], &[]),
    pattern(Role::Episode, &["encounter csn hadm"], &[ID, "pat enc"]),
    pattern(Role::Episode, &["stay visit admission episode spell enc account", ID],
        &["patient pat icu unit hospital occurrence detail health system"]),
    pattern(Role::Repeat, &["redcap repeat event", "instrument instance name"], &[]),
    pattern(Role::Unit, &["unit units uom unidad unidades einheit ucum orresu"], &[OF_RESULT, "source de medida"]),
    // Whether to resuscitate.
    pattern(Role::Harmless, &["codestatus"], &[]),
    pattern(Role::Status, &["status estado statut stato lbstat"],
        &[OF_RESULT, "verification validation specimen sample c cd desc befund resultado resultat"]),
    pattern(Role::Status, &["stat state", "result obs observation obx"], &[OF_RESULT, "c cd desc"]),
    pattern(Role::Sign, &["operator comparator sign relation qualifier qual modifier prefix inequality"],
        &[OF_RESULT, "conceptid"]),
    pattern(Role::Specimen, &["specimen sample fluid matrix material lbspec muestra"],
        &[OF_RESULT, "source body"]),
    pattern(Role::Deleted, &["deleted void voided invalid retracted erroneous inerror"],
        &[OF_RESULT, "entered flag yn ind at"]),
    pattern(Role::Valid, &["valid"], &[OF_RESULT, "flag yn ind"]),
    pattern(Role::Caveat, &["censored lod loq bloq blq lloq missing error cancelled canceled rejected withdrawn \
        superseded replaced obsolete inactive removed exclude excluded ignore"],
        &[OF_RESULT, "below above left right flag yn ind"]),
    pattern(Role::Caveat, &["cancel cancelled canceled cancellation void voided delete deleted deletion reject \
        rejected rejection retracted retraction superseded exclusion", "date time dttm dt at on by reason"],
        &[OF_RESULT, "for"]),
    pattern(Role::Assurance, &["active current latest include included verified validated approved accepted \
        usable reportable qc multiplier scalefactor"], &[OF_RESULT, "flag yn ind row version pass passed"]),
    // In some hospitals these are the patient's number.
    pattern(Role::Unknown, &["clinic hospital icu ref reference", ID], &[]),
    pattern(Role::Unknown, &["clinic hospital", "code ref"], &[]),
    pattern(Role::Value, &[VALUE],
        &["lab test obs observation measurement ord val num numeric asnumber as text string result lb vs"]),
    pattern(Role::Measure, &["measure measurement test variable parameter feature analyte observation item field \
        code loinc component label description prueba medida parámetro parametro determinación determinacion"], &["lab name cd result lb vs"]),
    pattern(Role::Measure, &["lab", "name"], &[]),
];

static PATTERNS_WORDS: LazyLock<Vec<Vec<(u8, &str)>>> =
    LazyLock::new(|| PATTERNS.iter().map(Pattern::words).collect());

/// One of these words anywhere in a name is enough.
const HARMLESS: Words = "by range ref reference normal interval limit low high lower upper ward icu \
    department dept location clinic room nursing care doctor dr physician provider clinician \
    practitioner consultant nurse technician performer user caregiver cgid ordering requester row \
    line index seq sequence accession order request specimen sample result observation \
    measurement lab laboratory labevent itemid item instrument analyser analyzer device method \
    priority hospital facility site centre center visit visitnum timepoint lbstresu \
    vsstresu outcome admit admission admittime discharge dischtime death export printed";
const REMARK: Words = "flag flags abnormal abn interpretation comment comments note notes remark \
    remarks status state source category panel section type";
const TIME: Words = "time date timestamp datetime when fecha datum dttm dtm dtc";
const TIMED: Words = "collected taken drawn sampled effective issued reported resulted received";
/// Parts of words, for times that are not a result's.
const OTHER_EVENTS: Words = "admi disch death export print until expir";
/// "Lab patient no." may be an identifier, and "lab value unit" may be a unit.
const NEVER_HARMLESS: Words = "patient pat pt subject person mrn uom units";
pub const UNIT_WORDS: [&str; 3] = ["unit", "units", "uom"];

pub fn among(list: Words, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|known| known == word.as_bytes())
}

/// Where each word of a name starts. `PAT_MRN_ID` and `patMrnId` both have three.
pub fn word_starts(name: &str) -> impl Iterator<Item = usize> {
    let before = std::iter::once(' ').chain(name.chars());
    name.char_indices().zip(before).filter_map(|((at, letter), before)| {
        let is_hump = before.is_lowercase() && letter.is_uppercase();
        (letter.is_alphanumeric() && (!before.is_alphanumeric() || is_hump)).then_some(at)
    })
}

/// In lower case, and without the digits that number repeats of a column.
pub fn words(name: &str) -> Vec<String> {
    let name = normal_form(name).replace('#', " no");
    let starts: Vec<_> = word_starts(&name).chain([name.len()]).collect();
    let word = |span: &[usize]| name[span[0]..span[1]].replace(|c: char| !c.is_alphabetic(), "");
    starts.windows(2).map(word).filter(|word| !word.is_empty()).map(|w| w.to_lowercase()).collect()
}

impl Pattern {
    /// Each with the bit of its required list, or none.
    fn words(&self) -> Vec<(u8, &'static str)> {
        let required = self.required.iter().enumerate().map(|(list, words)| (1 << list, words));
        let lists = required.chain(self.optional.iter().map(|words| (0, words)));
        lists.flat_map(|(bit, words)| words.split(' ').map(move |word| (bit, word))).collect()
    }

    /// `words` are its own. `letters` has no separators, since many names have none: `valueuom`.
    fn matches(&self, words: &[(u8, &str)], letters: &str) -> bool {
        let letters = letters.as_bytes();
        let opens = |at: usize, word: &str| {
            word.as_bytes().first() == letters.get(at) && letters[at..].starts_with(word.as_bytes())
        };
        if !words.iter().any(|&(_, word)| opens(0, word)) {
            return false;
        }
        // For each place, a bit for each set of required lists with which it can be reached.
        let mut reached = vec![0_u8; letters.len() + 1];
        reached[0] = 1;
        for at in 0..letters.len() {
            let sets = reached[at];
            if sets == 0 {
                continue;
            }
            for &(bit, word) in words.iter().filter(|&&(_, word)| opens(at, word)) {
                for set in (0..4_u8).filter(|set| sets & (1 << set) != 0) {
                    reached[at + word.len()] |= 1 << (set | bit);
                }
            }
        }
        reached[letters.len()] & (1 << ((1 << self.required.len()) - 1)) != 0
    }
}

impl Role {
    pub fn of(name: &str) -> Self {
        const LONGEST: usize = 80;
        if name.len() > LONGEST {
            return Self::Unknown;
        }
        let words = words(name);
        let letters = words.concat();
        let mut patterns = PATTERNS.iter().zip(PATTERNS_WORDS.iter());
        if let Some((pattern, _)) = patterns.find(|(own, words)| own.matches(words, &letters)) {
            return pattern.role;
        }
        let has_any = |list| words.iter().any(|word| among(list, word));
        // It tells patients apart, and is no time of a result.
        if letters.contains("birth") || has_any("dob") {
            return Self::Unknown;
        }
        let is_time = is_time(&words, &letters);
        if is_time && OTHER_EVENTS.split(' ').any(|stem| letters.contains(stem)) {
            Self::Harmless
        } else if is_time && !has_any("by") {
            Self::Time
        } else if has_any(REMARK) {
            Self::Remark
        } else if has_any(HARMLESS) && !has_any(NEVER_HARMLESS) {
            Self::Harmless
        } else {
            Self::Unknown
        }
    }

    /// For what is left of a name such as `crea_u`, once the feature's is taken out.
    pub fn beside_feature(rest: &str) -> Self {
        let letters = words(rest).concat();
        if among("u un", &letters) {
            return Self::Unit;
        }
        if among("op cmp", &letters) {
            return Self::Sign;
        }
        match Self::of(rest) {
            Self::Measure | Self::Value => Self::Unknown,
            role => role,
        }
    }

    pub fn identifies(self) -> bool {
        matches!(self, Self::Patient | Self::Identifier | Self::Episode)
    }

    /// Whether such a column says how to take a value.
    pub fn qualifies(self) -> bool {
        use Role::{Assurance, Caveat, Deleted, Sign, Specimen, Status, Unit, Valid};
        matches!(self, Unit | Status | Sign | Specimen | Deleted | Valid | Caveat | Assurance)
    }
}

/// `letters` are a name's `words`, run together.
fn is_time(words: &[String], letters: &str) -> bool {
    words.iter().any(|word| among(TIME, word) || among(TIMED, word))
        || TIME.split(' ').any(|word| letters.starts_with(word) || letters.ends_with(word))
        || matches!(words, [_, .., last] if among("at on dt", last))
        || letters == "collection"
}

/// A quick test of whether a text, or a part of it, could have the role of a value.
pub fn may_name_value(text: &str) -> bool {
    let letters = text.bytes().filter(u8::is_ascii_alphabetic);
    let letters: String = letters.map(|letter| char::from(letter.to_ascii_lowercase())).collect();
    !text.is_ascii() || text.contains('#') || VALUE.split(' ').any(|word| letters.contains(word))
}

/// Whether a name says that its column is about a result: `lab_status`, but not `status`.
pub fn is_of_result(name: &str) -> bool {
    const STEMS: Words = "result obs obx lab lbstat test measure value order report record \
        specimen sample verif valid befund";
    let letters = words(name).concat();
    STEMS.split(' ').any(|stem| letters.contains(stem))
}

/// Whether a remark's name says that it is about something else: `surgery_status`.
pub fn has_own_subject(name: &str) -> bool {
    let is_plain = |word: &String| {
        [REMARK, OF_RESULT, "row entry data form"].iter().any(|list| among(list, word))
    };
    !is_of_result(name) && !words(name).iter().all(is_plain)
}

/// Whether a column says where a patient was seen.
pub fn is_site(name: &str) -> bool {
    words(name).iter().any(|word| among("site centre center hospital facility study cohort", word))
}

pub fn is_id(header: &str) -> bool {
    Role::of(header).identifies()
}
