//! What a header, or the name on a measure's line, stands for.

use std::collections::{BTreeMap, HashMap};

use crate::error::quoted;
use crate::records::text::{is_missing, split_header};
use crate::schema::unit::{self, Conversion};
use crate::schema::{Feature, NameIndex, Schema, plain_name};
use crate::{Error, Result};

pub const UNIT_HEADERS: [&str; 3] = ["unit", "units", "uom"];
/// More would be no header.
const LONGEST_QUALIFIED: usize = 200;

pub fn is_id(header: &str) -> bool {
    let name = plain_name(header);
    let after = |starts: &[&str], ends: &[&str]| {
        starts.iter().filter_map(|start| name.strip_prefix(start)).any(|end| ends.contains(&end))
    };
    ["id", "pid", "mrn", "name", "surname", "lastname", "fullname", "usubjid"]
        .contains(&name.as_str())
        || after(
            &["patient", "subject", "person", "participant"],
            &["", "id", "name", "identifier"],
        )
        || after(
            &["patient", "pt", "subject", "record", "medicalrecord", "case", "nhs"],
            &["id", "no", "number", "#"],
        )
        || after(&["hospital"], &["no", "number"])
}

/// Whether text is a unit, or is written like one that is not known.
pub fn is_like_a_unit(text: &str) -> bool {
    unit::is_unit(text)
        || (text.contains('/') && !text.contains(char::is_numeric) && !is_missing(text))
}

/// The one unit that a file gives for a value, in any of several places. If they differ it is all of
/// them, which cannot be converted.
pub fn agreed_unit<'u>(feature: &Feature, given: impl IntoIterator<Item = &'u str>) -> String {
    let mut units: Vec<_> =
        given.into_iter().filter(|unit| !is_missing(unit) && *unit != "-").collect();
    units.dedup_by(|a, b| {
        Conversion::between(a, b, feature.analyte()).is_some_and(|c| !c.changes())
    });
    units.join(" or ")
}

pub struct Names<'a> {
    pub schema: &'a Schema,
    /// Matched by hand.
    chosen: HashMap<&'a str, usize>,
    /// The model's names, and then the card's labels, synonyms and codes.
    names: [NameIndex<'a>; 2],
    /// The columns of one-hot groups, each with its feature and its category's code.
    dummies: (NameIndex<'a>, Vec<(usize, usize)>),
    /// What the column of a group's dropped category would be called.
    dropped: HashMap<String, (usize, usize)>,
}

impl<'a> Names<'a> {
    pub fn new(schema: &'a Schema, columns: &'a BTreeMap<String, String>) -> Result<Self> {
        let features = || schema.features.iter().enumerate();
        let own = NameIndex::new(features().map(|(i, feature)| (i, feature.name.as_str())));
        let others = features().flat_map(|(i, Feature { card, .. })| {
            card.label
                .iter()
                .chain(&card.plain)
                .chain(&card.synonyms)
                .chain(&card.loinc)
                .map(move |name| (i, name.as_str()))
        });
        let dummies: Vec<_> = features()
            .flat_map(|(i, feature)| {
                feature
                    .card
                    .one_hot
                    .values()
                    .enumerate()
                    .filter_map(move |(code, column)| Some((column.as_deref()?, (i, code))))
            })
            .collect();
        let mut chosen = HashMap::new();
        for (feature, column) in columns {
            let feature = own.find(feature).ok_or_else(|| {
                Error::Argument(format!("The model has no feature {}.", quoted(feature)))
            })?;
            if chosen.insert(column.trim(), feature).is_some() {
                return Err(Error::Argument(format!(
                    "Column {} is matched to two features.",
                    quoted(column)
                )));
            }
        }
        let dummies = (
            NameIndex::new(dummies.iter().map(|&(name, _)| name).enumerate()),
            dummies.iter().map(|&(_, place)| place).collect(),
        );
        let dropped = features().filter_map(|(i, feature)| {
            let (code, (category, _)) = feature
                .card
                .one_hot
                .iter()
                .enumerate()
                .find(|(_, (_, column))| column.is_none())?;
            Some((plain_name(&format!("{}_{category}", feature.name)), (i, code)))
        });
        Ok(Self {
            schema,
            chosen,
            names: [own, NameIndex::new(others)],
            dummies,
            dropped: dropped.collect(),
        })
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.names.iter().find_map(|names| names.find(name))
    }

    pub fn is_chosen(&self, header: &str) -> bool {
        self.chosen.contains_key(header.trim())
    }

    /// The feature that a header names, and what it gives as the unit.
    pub fn feature(&self, header: &str) -> Option<(usize, String)> {
        let Some(&feature) = self.chosen.get(header.trim()) else { return self.qualified(header) };
        let bracketed = split_header(header)
            .map(|(_, unit)| unit.to_owned())
            .filter(|text| is_like_a_unit(text));
        let ending = |is_wanted: &dyn Fn(&String) -> bool| {
            endings(header).map(|(_, unit)| unit).find(is_wanted)
        };
        let unit = bracketed
            .or_else(|| ending(&|unit| self.converts(unit, feature)))
            .or_else(|| ending(&|unit| unit.contains('/') && is_like_a_unit(unit)));
        Some((feature, unit.unwrap_or_default()))
    }

    /// A name may be followed by its unit, or by words that leave it the same measure. Any other, as in
    /// "Cholesterol (LDL)", may make it another.
    fn qualified(&self, header: &str) -> Option<(usize, String)> {
        if let Some(feature) = self.named(header) {
            return Some((feature, String::new()));
        }
        let header = Some(header).filter(|header| header.len() <= LONGEST_QUALIFIED)?;
        let bracketed = || {
            let (name, rest) = split_header(header)?;
            let (feature, unit) = self.qualified(name)?;
            let has_unit = self.schema.features[feature].card.unit.is_some();
            if self.restates(rest, feature) {
                return Some((feature, unit));
            }
            let is_unit = unit::is_unit(rest)
                || self.converts(rest, feature)
                || (has_unit && is_like_a_unit(rest));
            (is_unit && unit.is_empty()).then(|| (feature, rest.to_owned()))
        };
        let trailing = |(name, unit): (&str, String)| {
            self.named(name)
                .filter(|&feature| self.converts(&unit, feature))
                .map(|feature| (feature, unit))
        };
        bracketed().or_else(|| endings(header).find_map(trailing))
    }

    /// Whether `text` is a unit that a feature could be in.
    pub fn converts(&self, text: &str, feature: usize) -> bool {
        let feature = &self.schema.features[feature];
        feature.card.unit.as_ref().is_some_and(|to| {
            !text.is_empty() && Conversion::between(text, to, feature.analyte()).is_some()
        })
    }

    /// "total", "BMI" after "Body mass index", or "M/F".
    fn restates(&self, text: &str, feature: usize) -> bool {
        text.split(' ').all(unit::is_specimen)
            || self.named(text) == Some(feature)
            || ["m/f", "f/m", "male/female", "y/n", "yes/no", "0/1", "1/0"]
                .contains(&plain_name(text).as_str())
    }

    /// The feature and the category's code, for a column of 0 and 1.
    pub fn dummy(&self, header: &str) -> Option<(usize, usize)> {
        let of_dropped =
            || self.dropped.get(&plain_name(header)).filter(|_| self.named(header).is_none());
        self.dummies
            .0
            .find(header)
            .map(|place| &self.dummies.1[place])
            .or_else(of_dropped)
            .copied()
            .filter(|_| !self.is_chosen(header))
    }

    /// The feature whose units a column such as `crea_unit` holds.
    pub fn of_unit_column(&self, header: &str) -> Option<usize> {
        let plain = plain_name(header).replace(['(', ')'], "");
        let name = UNIT_HEADERS.iter().find_map(|end| plain.strip_suffix(end))?;
        let by_hand = self.chosen.iter().find(|(column, _)| plain_name(column) == name);
        by_hand.map(|(_, &feature)| feature).or_else(|| self.named(name))
    }

    pub fn knows(&self, header: &str) -> bool {
        self.feature(header).is_some() || self.dummy(header).is_some()
    }
}

/// `bili_umol_L` as `bili_umol` and `L`, and as `bili` and `umol/L`.
fn endings(header: &str) -> impl Iterator<Item = (&str, String)> {
    let header = header.trim();
    header
        .rmatch_indices([' ', '_', '\n'])
        .take(2)
        .map(move |(at, _)| (&header[..at], header[at + 1..].replace('_', "/")))
}
