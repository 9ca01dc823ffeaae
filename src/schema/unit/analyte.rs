//! The common analytes, for converting between mass and amount. UCUM has no molar masses.
//!
//! Each molar mass is that of the formula beside it. docs/records.md cites the table of factors
//! that they are tested against.

use crate::schema::plain_name;

#[derive(Debug, PartialEq)]
pub struct Analyte {
    /// The first is what a card calls it.
    pub names: &'static [&'static str],
    loinc: &'static [&'static str],
    pub grams_per_mole: Option<f64>,
    /// For milliequivalents.
    pub charge: Option<f64>,
    /// Its conventional unit and its SI unit.
    pub usual: [&'static str; 2],
}

const MILLI: [&str; 2] = ["mg/dL", "mmol/L"];
const MICRO: [&str; 2] = ["mg/dL", "umol/L"];
const IONIC: [&str; 2] = ["meq/L", "mmol/L"];

const fn analyte(
    names: &'static [&'static str],
    loinc: &'static [&'static str],
    grams_per_mole: f64,
    charge: Option<f64>,
    usual: [&'static str; 2],
) -> Analyte {
    Analyte { names, loinc, grams_per_mole: Some(grams_per_mole), charge, usual }
}

#[rustfmt::skip]
static ANALYTES: [Analyte; 20] = [
    // C4H7N3O
    analyte(&["creatinine", "crea", "creat"], &["2160-0", "38483-4", "14682-9"], 113.12, None, MICRO),
    // C6H12O6
    analyte(&["glucose", "gluc"], &["2345-7", "2339-0", "1558-6", "14749-6"], 180.16, None, MILLI),
    // C27H46O
    analyte(&["cholesterol", "chol", "hdl", "ldl", "hdl cholesterol", "ldl cholesterol"], &["2093-3", "2085-9", "2089-1", "13457-7", "18262-6"], 386.66, None, MILLI),
    // C57H104O6, triolein
    analyte(&["triglycerides", "triglyceride", "trig"], &["2571-8"], 885.45, None, MILLI),
    // C33H36N4O6
    analyte(&["bilirubin", "bili"], &["1975-2", "1968-7"], 584.67, None, MICRO),
    // N2: the mass is urea's nitrogen, and the amount is urea's.
    analyte(&["urea nitrogen", "bun"], &["3094-0", "6299-2"], 28.014, None, MILLI),
    // CH4N2O
    analyte(&["urea"], &["3091-6"], 60.06, None, MILLI),
    // C5H4N4O3
    analyte(&["uric acid", "urate"], &["3084-1"], 168.11, None, MICRO),
    // C3H6O3
    analyte(&["lactate", "lactic acid"], &["2524-7"], 90.08, Some(1.0), MILLI),
    analyte(&["calcium"], &["17861-6", "49765-1"], 40.078, Some(2.0), MILLI),
    analyte(&["magnesium"], &["19123-9"], 24.305, Some(2.0), MILLI),
    // P: phosphate is reported as its phosphorus.
    analyte(&["phosphate", "phosphorus"], &["2777-1"], 30.974, None, MILLI),
    analyte(&["iron"], &["2498-4"], 55.845, None, ["ug/dL", "umol/L"]),
    analyte(&["sodium", "sod"], &["2951-2", "2947-0"], 22.990, Some(1.0), IONIC),
    analyte(&["potassium"], &["2823-3", "6298-4"], 39.098, Some(1.0), IONIC),
    analyte(&["chloride"], &["2075-0", "2069-3"], 35.45, Some(1.0), IONIC),
    // HCO3
    analyte(&["bicarbonate", "hco3"], &["1963-8"], 61.02, Some(1.0), IONIC),
    // One of the four subunits, which is how it is reported.
    analyte(&["haemoglobin", "hemoglobin", "hgb", "hb"], &["718-7"], 16_114.5, None, ["g/dL", "mmol/L"]),
    Analyte { names: &["hba1c", "haemoglobin a1c", "hemoglobin a1c", "a1c"], loinc: &["4548-4", "59261-8"], grams_per_mole: None, charge: None, usual: ["%", "mmol/mol"] },
    // C21H30O5
    analyte(&["cortisol"], &["2143-6"], 362.47, None, ["ug/dL", "nmol/L"]),
];

/// Whether a word says only where an analyte was measured, in the usual way.
pub fn is_specimen(word: &str) -> bool {
    ["serum", "plasma", "blood", "total", "fasting"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(word))
}

impl Analyte {
    pub fn all() -> impl Iterator<Item = &'static str> {
        ANALYTES.iter().map(|analyte| analyte.names[0])
    }

    /// Words for the specimen do not matter: "Serum total cholesterol" is cholesterol.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = plain_name(
            &name.split([' ', '_', ',']).filter(|word| !is_specimen(word)).collect::<String>(),
        );
        ANALYTES.iter().find(|analyte| {
            analyte.names.iter().any(|known| known.bytes().filter(|&b| b != b' ').eq(name.bytes()))
        })
    }

    pub fn coded(loinc: &str) -> Option<&'static Self> {
        ANALYTES.iter().find(|analyte| analyte.loinc.contains(&loinc))
    }
}
