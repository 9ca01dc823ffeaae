//! What each column of a table of visits is for, by its name and by its first cells.

use bedside_codes::System;

use super::codes::split;
use super::ledger::Ledger;
use crate::records::read::role::{Role, among, words};
use crate::records::read::time::Moment;
use crate::records::text::{is_unmeasured, yes_or_no};

#[derive(Clone, PartialEq)]
pub enum Use {
    /// Of several, that with the highest rank tells patients apart.
    Patient(u8),
    Visit(u8),
    /// The visit's place in order: 1, 2, 3.
    Number,
    /// Its hour, its week or its year, which makes a visit only where nothing else says when it was.
    Step,
    Day,
    Date(u8),
    Ended,
    Born,
    Codes(Option<System>),
    /// It is named for one code, and has 0 or 1.
    Indicator,
    System,
    Rank,
    /// The measure that the line's `Value` is of.
    Test,
    Value,
    Unit,
    /// One of the card's, with the unit that its name gives.
    Measure(usize, String),
    /// It may take its line back.
    Status(Role),
    /// A code's name, and whatever else says nothing of the patient.
    Idle,
    Other,
}

// Words with a space between them. One that ends in a star may go on.
const CODES: &str = "icd* dx* diag* diagn* code codes codigo código codigos códigos cie* cim pdx sdx \
    condition conditions proc pr procedur* procedimiento* drug drugs medication* rxnorm rxcui ndc \
    atc cpt* hcpcs snomed* concept event events token tokens";
/// These name a column of codes only if its cells bear that out.
const MAY_BE_CODES: &str = "principal primary secondary secundari* comorbid* complica* problem*";
/// A column with one of these has codes of something else, or says something about the codes.
const NOT_CODES: &str = "next outcome label target future predicted prediction zip post postal country \
    sex gender race drg count n poa flag status patient subject hospital site provider";
const SYSTEMS: &str =
    "version ver system sistema vocabulary revision codetype codesystem icdversion";
const NAMES: &str = "desc description descripción descripcion title name nombre display text term";
const RANKS: &str = "seq seqnum sequence rank priority position";
const VISITS: &str = "visit* encounter enc admission episode spell stay consulta ingreso";
const NUMBERS: &str = "no nr num number nbr index idx order seq sequence número numero de";
const STEPS: &str = "t time step timestep timepoint hour hours week weeks month months year period \
    wave semana mes año";
const DAYS: &str = "day days día días dia dias offset";
const BEGUN: &str = "admit* admission adm start begin visit* encounter service ingreso";
const ENDED: &str = "disch* end stop alta outtime resolved abatement";
const NO_VISIT: &str = "death* dod died expir* export* print* edreg* edout* updated modified created \
    outcome censor* followup";

fn has(list: &str, words: &[String]) -> bool {
    let fits = |known: &str, word: &str| match known.strip_suffix('*') {
        Some(stem) => word.starts_with(stem),
        None => known == word,
    };
    list.split(' ').any(|known| words.iter().any(|word| fits(known, word)))
}

fn has_only(lists: &[&str], words: &[String]) -> bool {
    !words.is_empty() && words.chunks(1).all(|word| lists.iter().any(|list| has(list, word)))
}

/// What a column's name or a cell says: `icd9_code`, `ICD-10-CM`, `10`, or FHIR's address for it.
pub fn system_named(name: &str) -> Option<System> {
    let name = name.to_lowercase().replace(['-', '_', ' '], "");
    let says = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let is_procedure = says(&["proc", "pcs", "prcd"]);
    let is = |number: &str| name.trim_end_matches(".0") == number;
    Some(match () {
        () if says(&["icd9", "cie9"]) || is("9") => {
            if is_procedure {
                System::Icd9Procedures
            } else {
                System::Icd9
            }
        }
        () if says(&["icd10", "cie10", "cim10"]) || is("10") => {
            if is_procedure {
                System::Icd10Procedures
            } else {
                System::Icd10
            }
        }
        () if says(&["snomed", "sct"]) => System::Snomed,
        () if says(&["rxnorm", "rxcui"]) => System::Rxnorm,
        () if says(&["cpt", "hcpcs"]) => System::Cpt,
        () if says(&["atc"]) => System::Atc,
        () if says(&["ndc"]) => System::Ndc,
        () if says(&["loinc"]) => System::Loinc,
        () => return None,
    })
}

/// Whether a name says that its ICD codes are of procedures, or else of diagnoses.
pub fn is_of_procedures(name: &str) -> Option<bool> {
    let words = words(name);
    let kinds = [(true, "pr proc procedur* procedimiento*"), (false, "dx* diag* pdx sdx")];
    kinds.iter().find(|own| has(own.1, &words)).map(|own| own.0)
}

/// By its name alone.
pub fn named(name: &str, ledger: &Ledger) -> Use {
    let words = &words(name);
    let role = Role::of(name);
    let has = |list| has(list, words);
    let is_time = role == Role::Time || has("date* fecha* dt") || is_joined_time(words);
    if ledger.other_among(&[name]).is_some() {
        return Use::Other;
    }
    if let Some((measure, unit)) = ledger.measure_named(name) {
        return Use::Measure(measure, unit);
    }
    match role {
        _ if has("birth* dob born nacimiento dateofbirth") && !has("year weight place") => {
            Use::Born
        }
        Role::Patient => Use::Patient(2 + u8::from(!has("name nombre surname lastname fullname"))),
        _ if has_only(&["patients pt pat case"], words) => Use::Patient(2),
        Role::Identifier => Use::Patient(u8::from(!has("name nombre"))),
        _ if has(VISITS) && has_only(&[VISITS, NUMBERS], words) && !is_time && !has("visitid") => {
            if role == Role::Episode && !has(NUMBERS) {
                Use::Visit(1)
            } else {
                Use::Number
            }
        }
        Role::Episode => Use::Visit(u8::from(!has("icu icustay detail"))),
        _ if has(DAYS) && has_only(&[DAYS, VISITS, NUMBERS, "study since from first"], words) => {
            Use::Day
        }
        _ if has(STEPS) && has_only(&[STEPS, NUMBERS], words) => Use::Step,
        _ if is_time && has(NO_VISIT) => Use::Other,
        _ if has(ENDED) && (is_time || words.len() == 1) => Use::Ended,
        _ if is_time || has_only(&["start admitted"], words) => {
            Use::Date(1 + u8::from(has(BEGUN) || words.len() == 1))
        }
        _ if has(SYSTEMS) || has("type") && has("code icd*") => Use::System,
        _ if has(RANKS) && has_only(&[RANKS, NUMBERS, CODES], words) => Use::Rank,
        Role::Value => Use::Value,
        Role::Unit => Use::Unit,
        Role::Status | Role::Deleted | Role::Valid => Use::Status(role),
        _ if has("status") && has(CODES) => Use::Status(Role::Status),
        _ if has(NAMES) || has("row unnamed") || name.is_empty() => Use::Idle,
        _ if has(CODES) && !has(NOT_CODES) => Use::Codes(system_named(name)),
        Role::Measure => Use::Test,
        _ => Use::Other,
    }
}

/// `admittime`, `chartdate`.
fn is_joined_time(words: &[String]) -> bool {
    words.iter().any(|word| word.ends_with("date") || word.ends_with("time") || among("dtm", word))
}

/// Whether it could be a code of any system, by its look.
pub fn is_like_a_code(text: &str) -> bool {
    let is_plain = |own: char| own.is_ascii_alphanumeric() || ".-_†*+!".contains(own);
    text.len() <= 20 && text.contains(char::is_numeric) && text.chars().all(is_plain)
}

/// What the first `cells` make of a column that was `named` so.
pub fn confirmed(named: Use, name: &str, cells: &[&str], ledger: &Ledger) -> Use {
    let vocabulary = ledger.wanted.vocabulary;
    let cells: Vec<_> = cells.iter().copied().filter(|cell| !is_unmeasured(cell)).collect();
    let most = |test: &dyn Fn(&str) -> bool| {
        2 * cells.iter().filter(|cell| test(cell)).count() > cells.len()
    };
    let is_known =
        |code: &str| !vocabulary.readings(code, None, false, [false; 2]).exact.is_empty();
    let holds = |cell: &str, test: &dyn Fn(&str) -> bool| {
        split(cell, &is_known).iter().any(|code| test(code))
    };
    let is_number = |cell: &str| cell.replace(',', ".").parse::<f64>().is_ok();
    let is_small = |cell: &str| cell.parse::<f64>().is_ok_and(|own| own.abs() < 10_000.0);
    let is_count = |cell: &str| cell.parse::<u8>().is_ok_and(|own| own < 10);
    let are_dates = most(&Moment::is_written);
    let is_asked_for = ledger.other_among(&[name]).is_some();
    let are_flags = cells.iter().all(|cell| flag(cell).is_some());
    match named {
        Use::Other if is_asked_for => Use::Other,
        // It may also count the code.
        Use::Codes(_) | Use::Other if is_known(name) && (are_flags || most(&is_count)) => {
            Use::Indicator
        }
        Use::Codes(_) if cells.is_empty() => named,
        Use::Codes(_) if are_flags || are_dates && !most(&is_number) => Use::Other,
        Use::Codes(_) if cells.iter().any(|cell| holds(cell, &is_known)) => named,
        Use::Codes(_) if most(&|cell| holds(cell, &is_like_a_code)) => named,
        Use::Codes(_) => Use::Idle,
        Use::Number | Use::Step | Use::Day | Use::Visit(_) if are_dates && !most(&is_number) => {
            Use::Date(2)
        }
        Use::Step if most(&|cell| cell.contains(':')) => Use::Idle,
        // Such a number may have been given out in any order.
        Use::Number if has(VISITS, &words(name)) && !most(&is_counted) => Use::Visit(1),
        Use::Date(_) if most(&is_small) => Use::Step,
        Use::Date(_) if cells.is_empty() => Use::Date(0),
        Use::Date(_) if most(&|cell| cell.find(':').is_some_and(|at| at < 3)) => Use::Idle,
        Use::Other if are_dates && !most(&is_number) && !has(NO_VISIT, &words(name)) => {
            Use::Date(0)
        }
        Use::Other | Use::Test | Use::Idle | Use::Value
            if !has(NOT_CODES, &words(name))
                && most(&|cell| !is_number(cell) && is_known(cell))
                && !are_flags =>
        {
            Use::Codes(None)
        }
        Use::Other
            if has_only(&[MAY_BE_CODES, NUMBERS, "other additional"], &lettered(name))
                && has(MAY_BE_CODES, &words(name))
                && !are_flags
                && most(&|cell| holds(cell, &is_known)) =>
        {
            Use::Codes(None)
        }
        named => named,
    }
}

/// A name's words, without the number in "Secondary 2".
fn lettered(name: &str) -> Vec<String> {
    words(&name.replace(char::is_numeric, " "))
}

/// Yes or no, in words or as 1 or 0.
pub fn flag(cell: &str) -> Option<bool> {
    let number = yes_or_no(cell).or_else(|| cell.parse().ok());
    number.filter(|own| [0.0, 1.0].contains(own)).map(|own| own == 1.0)
}

/// The number in `3`, `V3` or `Visit 3`.
pub fn counted(cell: &str) -> Option<f64> {
    let digits = cell.trim_start_matches(|own: char| own.is_alphabetic() || " _#".contains(own));
    digits.replace(',', ".").parse().ok().filter(|own: &f64| own.is_finite())
}

fn is_counted(cell: &str) -> bool {
    counted(cell).is_some_and(|own| own < 1000.0)
}
