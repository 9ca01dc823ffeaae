//! Which columns of a table of measures say whose each line is.
//!
//! No list of names is complete, so a column is also judged by how it divides the lines.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_64;

use super::Columns;
use crate::Result;
use crate::error::quoted;
use crate::records::finding::{Flaw, Problem};
use crate::records::read::Context;
use crate::records::read::asker::Reply;
use crate::records::read::role::Role;
use crate::records::read::sheet::{Sheet, is_empty};
use crate::records::text::is_missing;
use crate::schema::{Feature, PatientField};

/// How one column divides the lines into groups.
#[derive(Default)]
struct Division {
    column: usize,
    /// A sheet often names the patient only on the first of their lines.
    current: Option<u64>,
    /// The first measure of each group.
    groups: HashMap<u64, u64>,
    /// The first group of each feature.
    features: HashMap<usize, u64>,
    /// Some group has several measures, as a patient does and a row number does not.
    spans: bool,
    /// Some feature is in several groups.
    overlaps: bool,
    /// Some cell is no code: it has no digit.
    has_words: bool,
    /// The first line has no cell.
    is_ruled_out: bool,
}

impl Division {
    fn observe(&mut self, cell: &str, measure: u64, feature: Option<usize>) {
        if !is_missing(cell) {
            self.current = Some(xxh3_64(cell.as_bytes()));
            self.has_words |= !cell.contains(char::is_numeric);
        }
        let Some(group) = self.current else {
            self.is_ruled_out |= feature.is_some();
            return;
        };
        self.spans |= *self.groups.entry(group).or_insert(measure) != measure;
        if let Some(feature) = feature {
            self.overlaps |= *self.features.entry(feature).or_insert(group) != group;
        }
    }

    /// With one feature, nothing can span.
    fn groups_measures(&self) -> bool {
        self.spans || (self.features.len() == 1 && self.overlaps)
    }
}

/// Whether two values of a feature cannot be one patient's.
fn are_of_two(feature: &Feature, first: &str, second: &str) -> bool {
    /// Few records go back further.
    const YEARS: f64 = 10.0;
    let is = |field, name: &str| {
        feature.card.patient == Some(field) || feature.name.eq_ignore_ascii_case(name)
    };
    let ages = first.parse::<f64>().ok().zip(second.parse::<f64>().ok());
    (is(PatientField::Age, "age") && ages.is_some_and(|(a, b)| (a - b).abs() > YEARS))
        || (is(PatientField::Gender, "sex") && !first.eq_ignore_ascii_case(second))
}

#[derive(Default)]
pub struct Identity {
    /// Together, they say who the patient is.
    pub columns: Vec<usize>,
    pub questions: Vec<Flaw>,
}

impl Identity {
    pub fn find(sheet: &Sheet, columns: &Columns, context: Context) -> Result<Self> {
        let mut found =
            Self { columns: columns.with_role(Role::Patient).collect(), ..Self::default() };
        let role = |division: &Division| columns.roles[division.column];
        let mut divisions: Vec<_> =
            [Role::Identifier, Role::Episode, Role::Unknown, Role::Harmless, Role::Specimen]
                .into_iter()
                .flat_map(|role| columns.with_role(role))
                .map(|column| Division { column, ..Division::default() })
                .collect();
        if !found.columns.is_empty() || divisions.is_empty() {
            return Ok(found);
        }
        let mut firsts = HashMap::new();
        let mut has_several = false;
        sheet.each_row(columns.first_row, |_, cells| {
            if is_empty(cells) || columns.is_header(cells) {
                return Ok(());
            }
            let cell = |column: usize| cells.get(column).unwrap_or_default().trim();
            let feature = columns.feature(cells, context).map(|named| named.feature);
            let measure = xxh3_64(cell(columns.measures[0]).as_bytes());
            for division in &mut divisions {
                division.observe(cell(division.column), measure, feature);
            }
            let value = cell(columns.values[0]);
            if let Some(feature) = feature.filter(|_| !is_missing(value)) {
                let first = firsts.entry(feature).or_insert_with(|| value.to_owned());
                has_several |= are_of_two(&context.schema.features[feature], first, value);
            }
            Ok(())
        })?;

        let is_identifier = |division: &&Division| {
            role(division) == Role::Identifier
                && (division.groups_measures() || division.groups.len() == 1)
        };
        found.columns =
            divisions.iter().filter(is_identifier).map(|division| division.column).collect();
        let mut patients =
            divisions.iter().filter(is_identifier).map(|d| d.groups.len()).max().unwrap_or(0);
        for division in &divisions {
            let may_be_patient = !division.is_ruled_out && division.groups_measures();
            let (is_sure, is_possible) = match role(division) {
                // One patient may have several stays, each with only some of the measures.
                Role::Episode => {
                    (patients == 0 && (division.overlaps || division.groups.len() == 1), true)
                }
                Role::Unknown => (
                    false,
                    patients <= 1 && may_be_patient && (division.overlaps || !division.has_words),
                ),
                Role::Identifier => continue,
                _ => (false, patients <= 1 && may_be_patient && has_several && division.overlaps),
            };
            let divides = is_possible && division.groups.len() > patients.max(1);
            if is_sure || (divides && found.ask(&columns.header[division.column], context)?) {
                found.columns.push(division.column);
                patients = patients.max(division.groups.len());
            }
        }
        Ok(found)
    }

    /// Whether the user has said that a column identifies the patient.
    fn ask(&mut self, name: &str, context: Context) -> Result<bool> {
        let text = || {
            format!(
                "The column {} divides the lines into groups. Does it identify the patient?",
                quoted(name)
            )
        };
        let choices = [("yes", "Yes, each group is a patient"), ("no", "No, ignore that column")];
        Ok(match context.asker.ask(format!("patient:{name}"), text, &choices)? {
            Reply::Answered(answer) => answer == "yes",
            Reply::Open(question) => {
                self.questions.push(Flaw::of_file(None, Problem::Question(question)));
                false
            }
        })
    }
}
