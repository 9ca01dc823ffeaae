//! Parses `measures.txt`, once, when it is first needed.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::scale::Listed;
use super::{Analyte, Form, Level, Measure, Test, Wording};
use crate::schema::{Change, PatientField};

pub static MEASURES: LazyLock<Vec<Measure>> =
    LazyLock::new(|| parse(include_str!("measures.txt")).unwrap_or_else(|line| panic!("{line}")));

pub static BY_CODE: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
    let mut index = HashMap::new();
    for (row, measure) in MEASURES.iter().enumerate() {
        for code in measure.tests.iter().flat_map(|test| test.codes()) {
            index.insert(code, row);
        }
    }
    index
});

/// The error is the line that is not understood.
pub fn parse(text: &'static str) -> Result<Vec<Measure>, &'static str> {
    let mut measures = Vec::<Measure>::new();
    let (mut group, mut spanish_group) = ("", "");
    for line in text.lines().filter(|line| !line.is_empty() && !line.trim_start().starts_with('#'))
    {
        if let Some(heading) = line.strip_prefix("= ") {
            (group, spanish_group) = heading.split_once(" | ").unwrap_or((heading, ""));
        } else if let Some(detail) = line.strip_prefix("  ") {
            measures.last_mut().and_then(|measure| measure.add_line(detail)).ok_or(line)?;
        } else {
            let (label, names) = line.split_once(" | ").ok_or(line)?;
            measures.push(Measure { label, names, group, spanish_group, ..Measure::default() });
        }
    }
    Ok(measures)
}

impl Measure {
    fn add_line(&mut self, line: &'static str) -> Option<()> {
        let wording = |text: &'static str| {
            text.split_once(" | ").map(|(plain, help)| Wording { plain, help })
        };
        match line.split_once(' ') {
            Some(("en", text)) => self.english = wording(text)?,
            Some(("es", text)) => self.spanish = wording(text)?,
            Some(("-", text)) => {
                let mut parts = text.split(" | ");
                let (label, spanish) = (parts.next()?, parts.next()?);
                self.levels.push(Level { label, spanish, names: parts.next().unwrap_or("") });
            }
            _ => return line.split("; ").try_for_each(|fact| self.add_fact(fact)),
        }
        Some(())
    }

    fn add_fact(&mut self, fact: &'static str) -> Option<()> {
        match fact.split_once(' ').unwrap_or((fact, "")) {
            ("whole", "") => self.form = Form::Whole,
            ("yes/no", "") => self.form = Form::YesOrNo,
            ("category", "") => self.form = Form::Category,
            ("blood", "") => self.is_of_blood = true,
            ("change", "up") => self.change = Some(Change::Up),
            ("change", "down") => self.change = Some(Change::Down),
            ("change", "either") => self.change = Some(Change::Either),
            ("patient", "age") => self.patient = Some(PatientField::Age),
            ("patient", "gender") => self.patient = Some(PatientField::Gender),
            ("possible", text) => self.ranges.possible = Some(range(text)?),
            ("normal", text) => self.ranges.normal = Some(range(text)?),
            ("typical", text) => self.ranges.typical = Some(range(text)?),
            ("rare", text) => self.ranges.rare = Some(range(text)?),
            ("unit", text) => {
                for unit in text.split(' ') {
                    self.units.push(listed(unit)?);
                }
            }
            ("loinc", text) => self.tests.extend(text.split(' ').map(test)),
            ("of", name) => self.analyte = Some(name),
            ("analyte", names) => {
                let name = names.split(", ").next()?;
                let usual = self.units.iter().take(2).map(|unit| unit.code).collect();
                self.analyte = Some(name);
                self.substance = Some(Analyte { name, names, usual, ..Analyte::default() });
            }
            // The formula that follows is for the tests.
            ("mass", text) => {
                let grams = text.split(' ').next()?.parse().ok()?;
                self.substance.as_mut()?.grams_per_mole = Some(grams);
            }
            ("by", "label") => self.substance.as_mut()?.is_known_by_label = true,
            ("charge", text) => self.substance.as_mut()?.charge = Some(text.parse().ok()?),
            _ => return None,
        }
        Some(())
    }
}

fn range(text: &str) -> Option<[f64; 2]> {
    let (low, high) = text.split_once(' ')?;
    Some([low.parse().ok()?, high.parse().ok()?])
}

/// `mg/dL`, or `mg/mmol=8.84`.
fn listed(text: &'static str) -> Option<Listed> {
    Some(match text.split_once('=') {
        Some((code, size)) => Listed { code, size: Some(size.parse().ok()?) },
        None => Listed { code: text, size: None },
    })
}

/// `MASS/AMOUNT`, of which either may be left out, or one code for any unit.
fn test(text: &'static str) -> Test {
    let (by_mass, by_amount) = text.split_once('/').unwrap_or((text, text));
    let given = |code: &'static str| (!code.is_empty()).then_some(code);
    Test { by_mass: given(by_mass), by_amount: given(by_amount) }
}
