//! The table's consistency. Each test names every row that fails it.

use std::collections::{HashMap, HashSet};

use super::names::key;
use super::*;
use crate::schema::unit::{self, Conversion};

const TABLE: &str = include_str!("measures.txt");

#[track_caller]
fn holds_for_all(rule: impl Fn(&Measure) -> bool) {
    let failing: Vec<_> = Measure::all().iter().filter(|m| !rule(m)).map(|m| m.label).collect();
    assert!(failing.is_empty(), "{failing:?}");
}

fn labels(name: &str) -> Vec<(&'static str, bool)> {
    Measure::named(name).iter().map(|found| (found.measure.label, found.is_sure)).collect()
}

fn scale<'a>(label: &str, unit: &'a str) -> Scale<'a> {
    Measure::labelled(label).unwrap().scale_in(unit).unwrap()
}

fn codes() -> impl Iterator<Item = &'static str> {
    Measure::all().iter().flat_map(|measure| &measure.tests).flat_map(|test| test.codes())
}

#[test]
fn a_line_that_is_not_understood_is_an_error() {
    for line in ["  posible 0 1", "  possible 0", "  mass 12", "  change sideways", "No names"] {
        let text = format!("Label | name\n{line}").leak();
        assert_eq!(table::parse(text).err(), Some(line));
    }
}

#[test]
fn every_row_is_worded_in_both_languages() {
    assert!(Measure::all().len() >= 150);
    let is_worded = |words: Wording| !words.plain.is_empty() && words.help.ends_with('.');
    holds_for_all(|m| !m.group.is_empty() && is_worded(m.english) && is_worded(m.spanish));
    holds_for_all(|m| Measure::all().iter().filter(|other| other.label == m.label).count() == 1);
}

#[test]
fn numbers_and_only_numbers_have_a_scale_in_each_unit() {
    holds_for_all(|m| match m.form {
        Form::Number | Form::Whole => m.scales().len() == m.units.len().max(1),
        _ => m.units.is_empty() && m.scales().is_empty(),
    });
    holds_for_all(|m| m.levels.is_empty() || m.form == Form::Category);
}

#[test]
fn units_are_read_as_they_are_shown() {
    let is_read = |code| unit::is_unit(code) || unit::is_pure_number(code);
    holds_for_all(|m| m.units.iter().all(|own| is_read(own.code)));
    // A laboratory's spelling, in another case, must not be taken for another unit.
    let reads_back = |code: &str| {
        let shown = unit::spelled(code).to_lowercase();
        shown.is_empty() || Conversion::between(&shown, code, None) == Some(Conversion::NONE)
    };
    holds_for_all(|m| m.units.iter().all(|own| reads_back(own.code)));
}

#[test]
fn a_rows_units_differ_in_size() {
    holds_for_all(|m| {
        let highest: HashSet<_> = m.scales().iter().map(|s| s.possible[1].to_bits()).collect();
        highest.len() == m.scales().len()
    });
}

#[test]
fn normal_and_typical_values_are_possible() {
    let is_within = |[low, high]: [f64; 2], [least, most]: [f64; 2]| {
        least <= low && low <= high && high <= most
    };
    holds_for_all(|m| {
        let ranges = |s: &Scale| s.normal.into_iter().chain([s.typical]).chain(s.rare);
        m.scales().iter().all(|s| ranges(s).all(|range| is_within(range, s.possible)))
    });
}

#[test]
fn what_a_formula_or_an_intensive_care_record_gives_is_possible() {
    let mdrd = 175.0 * 0.2_f64.powf(-1.154) * 25_f64.powf(-0.203);
    let cockcroft_gault = (140.0 - 30.0) * 150.0 / (72.0 * 0.4);
    for (label, value) in [
        ("eGFR", mdrd),
        ("Creatinine clearance", cockcroft_gault),
        ("PaO₂/FiO₂ ratio", 500.0 / 0.21),
        ("MELD score", -3.0),
        ("GCS verbal response", 0.0),
    ] {
        let [low, high] = Measure::labelled(label).unwrap().scales()[0].possible;
        assert!((low..=high).contains(&value), "{label}");
    }
}

#[test]
fn ranges_are_converted_and_rounded_as_laboratories_print_them() {
    assert_eq!(scale("Creatinine", "umol/L").normal, Some([53.0, 115.0]));
    assert_eq!(scale("Fasting glucose", "mmol/L").normal, Some([3.9, 5.6]));
    assert_eq!(scale("Temperature", "[degF]").normal, Some([96.8, 100.4]));
    assert_eq!(scale("HbA1c", "mmol/mol").normal, Some([20.0, 38.0]));
    assert_eq!(scale("PaO₂", "kPa").normal, Some([10.0, 13.3]));
    assert_eq!(scale("Sodium", "mEq/L").normal, Some([135.0, 145.0]));
    assert_eq!(scale("Urine albumin-to-creatinine ratio", "mg/mmol").normal, Some([0.0, 3.4]));
    assert_eq!(scale("Lactate", "mg/dL").normal, Some([4.5, 18.0]));
    assert_eq!(scale("Weight", "[lb_av]").possible, [0.66, 1440.0]);
    assert_eq!(Measure::labelled("Creatinine").unwrap().scale_in("cm"), None);
}

#[test]
fn a_name_that_two_rows_have_is_marked_in_both() {
    holds_for_all(|m| {
        m.names().all(|(name, _)| {
            let found = Measure::named(name);
            found.len() == 1 || found.iter().all(|candidate| !candidate.is_sure)
        })
    });
}

#[test]
fn a_word_is_one_category() {
    holds_for_all(|m| {
        let mut owners = HashMap::new();
        m.levels.iter().all(|level| {
            let mut words = level.names.split(", ").chain([level.label, level.spanish]);
            words.all(|w| {
                w.is_empty() || *owners.entry(key(w)).or_insert(level.label) == level.label
            })
        })
    });
}

#[test]
fn names_are_found_however_they_are_written() {
    for (name, label) in [
        ("sysBP", "Systolic pressure"),
        ("serum_creatinine", "Creatinine"),
        ("Creatinina sérica", "Creatinine"),
        ("urine creatinine", "Urine creatinine"),
        ("ph.ecog", "ECOG performance status"),
        ("PaO2/FiO2", "PaO₂/FiO₂ ratio"),
        ("HbA1c_level", "HbA1c"),
        ("trigliceridos", "Triglycerides"),
        ("Lymph%", "Lymphocyte percentage"),
    ] {
        assert_eq!(labels(name), [(label, true)], "{name}");
    }
    for name in ["", "_", "x1", "csf glucose", "serum age"] {
        assert_eq!(labels(name), [], "{name}");
    }
}

#[test]
fn an_ambiguous_name_gives_every_meaning() {
    for name in ["ca", "pt", "cr", "bp", "pa", "tg", "pcr", "D-dimer", "neutrophils"] {
        let found = labels(name);
        assert!(found.len() > 1 && found.iter().all(|(_, is_sure)| !is_sure), "{name}");
    }
}

#[test]
fn readers_know_an_analyte_only_by_a_name_that_means_nothing_else() {
    for name in ["Ca", "Cr", "K", "Mg", "TG", "T4", "vitamin D", "urine creatinine", "glu"] {
        assert_eq!(Analyte::named(name), None, "{name}");
    }
    assert!(Analyte::named("Thyroxine").is_some() && Analyte::labelled("Thyroxine").is_none());
    holds_for_all(|m| m.analyte.and_then(Analyte::named).map(|own| own.name) == m.analyte);
    assert!(Analyte::is_of_blood("2160-0") && !Analyte::is_of_blood("2161-8"));
}

/// LOINC's check digit is Luhn's.
#[test]
fn every_code_has_its_check_digit_and_one_row() {
    let mut seen = HashSet::new();
    for code in codes() {
        let digits = code.bytes().rev().filter(|&b| b != b'-').map(|b| u32::from(b - b'0'));
        let weighed = digits.zip([1, 2].into_iter().cycle()).map(|(digit, by)| digit * by);
        assert_eq!(weighed.map(|n| n / 10 + n % 10).sum::<u32>() % 10, 0, "{code}");
        assert_eq!(code.find('-'), Some(code.len() - 2), "{code}");
        assert!(seen.insert(code), "{code}");
    }
}

#[test]
fn a_card_gets_the_codes_of_its_unit_and_finds_the_others() {
    let creatinine = Measure::labelled("Creatinine").unwrap();
    assert_eq!(creatinine.loinc(Some("mg/dL")), ["2160-0", "38483-4"]);
    assert_eq!(creatinine.loinc(Some("umol/L")), ["14682-9", "59826-8"]);
    assert!(creatinine.loinc(None).is_empty());
    assert_eq!(Analyte::equivalent_codes("14646-4"), ["2085-9", "14646-4"]);
    assert_eq!(Analyte::equivalent_codes("3091-6"), ["3094-0", "14937-7", "3091-6", "22664-7"]);
    assert!(Analyte::equivalent_codes("9318-7").is_empty());
    let is_analyte = |code: &&str| Analyte::coded(code).is_some();
    assert!(codes().filter(is_analyte).all(|code| Analyte::equivalent_codes(code).contains(&code)));
}

#[test]
fn molar_masses_are_those_of_their_formulas() {
    #[rustfmt::skip]
    let atoms = HashMap::from([
        ("H", 1.008), ("C", 12.011), ("N", 14.007), ("O", 15.999), ("Na", 22.990), ("Mg", 24.305),
        ("P", 30.974), ("Cl", 35.45), ("K", 39.098), ("Ca", 40.078), ("Fe", 55.845), ("Co", 58.933),
        ("I", 126.904),
    ]);
    let facts = TABLE.lines().flat_map(|line| line.split("; "));
    let stated: Vec<_> = facts.filter_map(|f| f.strip_prefix("mass ")?.split_once(' ')).collect();
    let weighed = Analyte::all().filter_map(|name| Analyte::named(name)?.grams_per_mole);
    assert_eq!(stated.len() + 1, weighed.count(), "only haemoglobin has no formula");
    for (grams, formula) in stated {
        let mut sum = 0.0;
        let mut end = formula.len();
        for (start, _) in formula.rmatch_indices(char::is_uppercase) {
            let part = &formula[start..end];
            let (atom, count) = part.split_at(part.find(char::is_numeric).unwrap_or(part.len()));
            sum += atoms[atom] * count.parse().unwrap_or(1.0);
            end = start;
        }
        assert!((grams.parse::<f64>().unwrap() / sum - 1.0).abs() < 1e-4, "{formula}: {sum}");
    }
}
