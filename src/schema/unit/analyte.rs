//! The common analytes, for converting between mass and amount. UCUM has no molar masses.
//!
//! Each molar mass is that of the formula beside it. docs/units.md cites the table of factors
//! that they are tested against.

use crate::schema::plain_name;

type Codes = &'static [&'static [&'static str]];

#[derive(Debug, PartialEq)]
pub struct Analyte {
    /// The first is what a card calls it.
    pub names: &'static [&'static str],
    /// All in blood. The codes of a group are one test, reported by mass or by amount.
    loinc: Codes,
    pub grams_per_mole: Option<f64>,
    /// For milliequivalents.
    pub charge: Option<f64>,
    /// Its conventional unit and its SI unit.
    pub usual: &'static [&'static str],
}

const MILLI: &[&str] = &["mg/dL", "mmol/L"];
const MICRO: &[&str] = &["mg/dL", "umol/L"];
const IONIC: &[&str] = &["meq/L", "mmol/L"];

const fn analyte(
    names: &'static [&'static str],
    loinc: Codes,
    grams_per_mole: f64,
    charge: Option<f64>,
    usual: &'static [&'static str],
) -> Analyte {
    Analyte { names, loinc, grams_per_mole: Some(grams_per_mole), charge, usual }
}

const fn of_ions(names: &'static [&'static str], loinc: Codes) -> Analyte {
    Analyte { names, loinc, grams_per_mole: None, charge: Some(1.0), usual: IONIC }
}

#[rustfmt::skip]
static ANALYTES: [Analyte; 25] = [
    // C4H7N3O
    analyte(&["creatinine", "crea", "creat"], &[&["2160-0", "14682-9"], &["38483-4", "59826-8"]], 113.12, None, MICRO),
    // C6H12O6
    analyte(&["glucose", "gluc"], &[&["2345-7", "14749-6"], &["2339-0", "15074-8"], &["1558-6", "14771-0"]], 180.16, None, MILLI),
    // C27H46O
    analyte(&["cholesterol", "chol", "hdl", "ldl", "hdl cholesterol", "ldl cholesterol"], &[&["2093-3", "14647-2"], &["2085-9", "14646-4"], &["2089-1", "22748-8"], &["13457-7", "39469-2"], &["18262-6", "69419-0"]], 386.66, None, MILLI),
    // C57H104O6, triolein
    analyte(&["triglycerides", "triglyceride", "trig"], &[&["2571-8", "14927-8"]], 885.45, None, MILLI),
    // C33H36N4O6
    analyte(&["bilirubin", "bili"], &[&["1975-2", "14631-6"], &["1968-7", "14629-0"]], 584.67, None, MICRO),
    // N2: the mass is urea's nitrogen, and the amount is urea's.
    analyte(&["urea nitrogen", "bun"], &[&["3094-0", "14937-7"], &["6299-2", "59570-2"]], 28.014, None, MILLI),
    // CH4N2O
    analyte(&["urea"], &[&["3091-6", "22664-7"], &["20977-5", "72903-8"]], 60.06, None, MILLI),
    // C5H4N4O3
    analyte(&["uric acid", "urate"], &[&["3084-1", "14933-6"]], 168.11, None, MICRO),
    // C3H6O3
    analyte(&["lactate", "lactic acid"], &[&["2524-7", "14118-4"]], 90.08, Some(1.0), MILLI),
    analyte(&["calcium"], &[&["17861-6", "2000-8"], &["49765-1"]], 40.078, Some(2.0), MILLI),
    analyte(&["magnesium"], &[&["19123-9", "2601-3"]], 24.305, Some(2.0), MILLI),
    // P: phosphate is reported as its phosphorus.
    analyte(&["phosphate", "phosphorus"], &[&["2777-1", "14879-1"]], 30.974, None, MILLI),
    analyte(&["iron"], &[&["2498-4", "14798-3"]], 55.845, None, &["ug/dL", "umol/L"]),
    analyte(&["sodium", "sod"], &[&["2951-2"], &["2947-0"]], 22.990, Some(1.0), IONIC),
    analyte(&["potassium"], &[&["2823-3"], &["6298-4"]], 39.098, Some(1.0), IONIC),
    analyte(&["chloride"], &[&["2075-0"], &["2069-3"]], 35.45, Some(1.0), IONIC),
    // HCO3
    analyte(&["bicarbonate", "hco3"], &[&["1963-8"]], 61.02, Some(1.0), IONIC),
    // One of the four subunits, which is how it is reported.
    analyte(&["haemoglobin", "hemoglobin", "hgb", "hb"], &[&["718-7", "59260-0"]], 16_114.5, None, &["g/dL", "mmol/L"]),
    Analyte { names: &["hba1c", "haemoglobin a1c", "hemoglobin a1c", "a1c"], loinc: &[&["4548-4", "59261-8"]], grams_per_mole: None, charge: None, usual: &["%", "mmol/mol"] },
    // C21H30O5
    analyte(&["cortisol"], &[&["2143-6", "14675-3"]], 362.47, None, &["ug/dL", "nmol/L"]),
    // Sums and differences of ions, each counted by its charge.
    of_ions(&["anion gap", "agap"], &[&["33037-3"], &["10466-1"], &["1863-0"]]),
    of_ions(&["base excess"], &[&["1925-7"], &["11555-0"]]),
    of_ions(&["carbon dioxide", "co2", "tco2"], &[&["2028-9"], &["20565-8"]]),
    // Two scales, of which the first gives about twice the number.
    Analyte { names: &["ddimer feu", "feu"], loinc: &[&["48065-7"]], grams_per_mole: None, charge: None, usual: &[] },
    Analyte { names: &["ddimer ddu", "ddu"], loinc: &[&["48066-5"]], grams_per_mole: None, charge: None, usual: &[] },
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
        ANALYTES.iter().find(|analyte| analyte.loinc.iter().any(|group| group.contains(&loinc)))
    }

    /// By its codes or, failing those, its name. The name also tells urea from its nitrogen.
    pub fn of(name: &str, loinc: &[String]) -> Option<&'static Self> {
        let named = Self::named(name);
        let coded = || loinc.iter().filter_map(|code| Self::coded(code));
        let Some(first) = coded().next() else { return named };
        // "Urea" is often said of its nitrogen, but not the other way round.
        let is_meant = |named: &&Self| {
            coded().any(|coded| coded == *named)
                || (named.is_form_of(first) && named.names[0] == "urea nitrogen")
        };
        named.filter(is_meant).or(Some(first))
    }

    /// What to write in a unit's braces to say that it is of this analyte.
    pub fn qualifier(&self) -> &'static str {
        self.names.iter().find(|name| !name.contains(' ')).unwrap_or(&self.names[0])
    }

    /// Whether a mole of one is a mole of the other.
    pub fn is_form_of(&self, other: &Self) -> bool {
        self == other || [self, other].iter().all(|analyte| analyte.names[0].starts_with("urea"))
    }

    /// The codes of the same test in other units, with this one.
    pub fn equivalent_codes(loinc: &str) -> Vec<&'static str> {
        let codes = || {
            let own = Self::coded(loinc)?;
            let place = own.loinc.iter().position(|group| group.contains(&loinc))?;
            // Forms of one analyte list their specimens in the same order.
            let forms = ANALYTES.iter().filter(|other| other.is_form_of(own));
            Some(forms.flat_map(|form| form.loinc[place]).copied().collect())
        };
        codes().unwrap_or_default()
    }
}
