//! What a header, or the name on a measure's line, stands for.

use std::collections::HashMap;

use super::asker::{Asker, Verdict};
use super::doubt::Doubt;
use super::meaning::Specimen;
use super::role::{Role, UNIT_WORDS, among, word_starts, words};
use super::transformed::Transformed;
use crate::error::quoted;
use crate::order::Order;
use crate::records::finding::Cause;
use crate::records::question::YES;
use crate::records::text::{is_dash, is_missing, split_header};
use crate::records::units;
use crate::records::{Answers, RecordOptions};
use crate::schema::measure::is_specimen;
use crate::schema::unit::{self, Conversion};
use crate::schema::{Feature, NameIndex, Schema, plain_name};
use crate::words::{Text, say};
use crate::{Error, Result};

/// Before or after a feature's name, these leave it the same measure.
const IDLE_WORDS: &str = "value result level lvl measured latest current patient in required optional \
    numeric labs lab vitals demographics features inputs values data";
/// These do too, for what a laboratory measures: "Creatinine [Mass/volume] in Serum or Plasma".
const ASSAY_WORDS: &str = "or mass moles volume concentration conc whole";
/// These make it another, with no need to ask.
const OTHER_WORDS: &str = "ldl hdl vldl non ratio clearance free direct indirect conjugated \
    unconjugated ionized ionised";
/// In brackets, these only say how a feature is coded.
const CODINGS: [&str; 7] = ["m/f", "f/m", "male/female", "y/n", "yes/no", "0/1", "1/0"];

/// Whether text could be a name with qualifiers. A number or a whole line of values could not.
fn may_be_qualified(text: &str) -> bool {
    const LONGEST: usize = 200;
    const MOST_PARTS: usize = 4;
    text.len() <= LONGEST
        && text.contains(char::is_alphabetic)
        && text.matches([',', ';', '\t', '|', '(', '[']).count() <= MOST_PARTS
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
        given.into_iter().filter(|unit| !is_missing(unit) && !is_dash(unit)).collect();
    units.dedup_by(|a, b| {
        a == b || Conversion::between(a, b, feature.analyte()).is_some_and(|c| !c.changes())
    });
    units::joined(&units)
}

/// A feature, and the unit that is given with its name.
#[derive(Clone)]
pub struct Named {
    pub feature: usize,
    pub unit: String,
}

impl Named {
    fn bare(feature: usize) -> Self {
        Self { feature, unit: String::new() }
    }
}

pub struct Names<'a> {
    pub schema: &'a Schema,
    /// Matched by hand.
    chosen: HashMap<&'a str, usize>,
    answers: &'a Answers,
    own: NameIndex<'a>,
    /// The card's labels, synonyms and codes.
    others: NameIndex<'a>,
    dummies: Dummies<'a>,
    transformed: &'a Transformed<'a>,
}

impl<'a> Names<'a> {
    pub fn new(transformed: &'a Transformed<'a>, options: &'a RecordOptions) -> Result<Self> {
        let schema = &*transformed.widened;
        let features = &schema.features;
        let own = NameIndex::new(features.iter().map(|feature| feature.name.as_str()).enumerate());
        let others = features.iter().enumerate().flat_map(|(index, Feature { card, .. })| {
            let labels = card.label.iter().chain(&card.plain);
            labels.chain(&card.synonyms).chain(&card.loinc).map(move |name| (index, name.as_str()))
        });
        let mut chosen = HashMap::new();
        for (name, column) in &options.columns {
            let Some(feature) = own.find(name) else {
                return Err(Error::Argument(format!("The model has no feature {}.", quoted(name))));
            };
            if chosen.insert(column.trim(), feature).is_some() {
                let column = Text::quoted(column);
                return Err(Error::Refused(say!(table_matched_twice, column)));
            }
        }
        Ok(Self {
            schema,
            chosen,
            answers: &options.answers,
            own,
            others: NameIndex::new(others),
            dummies: Dummies::new(features),
            transformed,
        })
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.own.find(name).or_else(|| self.others.find(name))
    }

    fn is_chosen(&self, header: &str) -> bool {
        self.chosen.contains_key(header.trim())
    }

    pub fn feature(&self, header: &str) -> Option<Named> {
        Some(self.transformed.settle(header, self.measure(header)?))
    }

    /// Whether its values are transformed or not.
    fn measure(&self, header: &str) -> Option<Named> {
        let Some(&feature) = self.chosen.get(header.trim()) else {
            return self.qualified(header).or_else(|| self.confirmed(header));
        };
        let bracketed = split_header(header).map(|(_, unit)| unit.to_owned());
        let last_words = || endings(header).map(|(_, unit)| unit);
        let unit = bracketed
            .filter(|unit| is_like_a_unit(unit))
            .or_else(|| last_words().find(|unit| self.converts(unit, feature)))
            .or_else(|| last_words().find(|unit| unit.contains('/') && is_like_a_unit(unit)));
        Some(Named { feature, unit: unit.unwrap_or_default() })
    }

    /// The feature that a header names, or [may name](Self::doubtful).
    pub fn possible_feature(&self, header: &str) -> Option<usize> {
        self.feature(header).or_else(|| self.doubtful(header)).map(|named| named.feature)
    }

    /// A name may be followed by its unit, or by words that leave it the same measure. Any other, as in
    /// "Cholesterol (LDL)", may make it another.
    fn qualified(&self, header: &str) -> Option<Named> {
        if let Some(feature) = self.named(header) {
            return Some(Named::bare(feature));
        }
        let header = Some(header).filter(|header| may_be_qualified(header))?;
        if let Some(label) = header.trim_end().strip_suffix([':', '*', '?']) {
            return self.qualified(label);
        }
        let trailing = |(name, unit): (&str, String)| {
            let feature = self.stem(name)?;
            self.converts(&unit, feature).then_some(Named { feature, unit })
        };
        self.bracketed(header)
            .or_else(|| endings(header).find_map(trailing))
            .or_else(|| self.stem(header).map(Named::bare))
    }

    /// `Creatinine (µmol/L)`, `Age (in years)` or `Sex (M/F)`.
    fn bracketed(&self, header: &str) -> Option<Named> {
        let (name, rest) = split_header(header)?;
        let named = self.qualified(name)?;
        let feature = named.feature;
        let rest = rest.strip_prefix("in ").unwrap_or(rest);
        if self.restates(rest, feature) {
            return Some(named);
        }
        let has_unit = self.schema.features[feature].card.unit.is_some();
        let is_unit = unit::is_unit(rest)
            || self.converts(rest, feature)
            || (has_unit && is_like_a_unit(rest));
        (is_unit && named.unit.is_empty()).then(|| Named { feature, unit: rest.to_owned() })
    }

    /// The feature of `Serum creatinine` or `crea_value`.
    fn stem(&self, header: &str) -> Option<usize> {
        let may_be_idle = |word: &String| {
            among(IDLE_WORDS, word) || among(ASSAY_WORDS, word) || is_specimen(word)
        };
        self.named(header).or_else(|| {
            word_starts(header).nth(1)?;
            words(header).into_iter().find(may_be_idle)?;
            splits(header).find_map(|(name, rest)| {
                self.named(name).filter(|&feature| self.is_idle(rest, feature))
            })
        })
    }

    /// Whether words beside a feature's name leave it the same measure.
    fn is_idle(&self, text: &str, feature: usize) -> bool {
        let feature = &self.schema.features[feature];
        let words = words(text);
        let is_assay = || feature.analyte().is_some() || !feature.card.loinc.is_empty();
        let is_idle = |word: &String| {
            among(IDLE_WORDS, word)
                || ((among(ASSAY_WORDS, word) || is_specimen(word)) && is_assay())
        };
        !words.is_empty()
            && !text.contains(|c: char| c.is_numeric() || "%<>+".contains(c))
            && words.iter().all(is_idle)
            && !is_other_specimen(&words, feature)
    }

    /// How surely a header names its feature, for when several do.
    pub fn rank(&self, header: &str, unit: &str) -> impl Ord + use<> {
        let has_idle_words = self.named(header).is_none() && self.stem(header).is_some();
        (self.is_chosen(header), unit.is_empty() || unit::is_unit(unit), !has_idle_words)
    }

    /// The feature of `crea (peak)`, which may or may not be the same measure.
    pub fn doubtful(&self, header: &str) -> Option<Named> {
        let (name, rest) = split_header(header).filter(|_| may_be_qualified(header))?;
        let with_unit = |Named { feature, unit }, own: &str| Named {
            feature,
            unit: agreed_unit(&self.schema.features[feature], [&unit, own]),
        };
        let Some(named) = self.qualified(name) else {
            let named = self.doubtful(name)?;
            return Some(with_unit(named, if is_like_a_unit(rest) { rest } else { "" }));
        };
        let words = words(rest);
        let is_other = words.iter().any(|word| among(OTHER_WORDS, word))
            || is_other_specimen(&words, &self.schema.features[named.feature])
            || Role::beside_feature(rest).qualifies();
        // "peak, µmol/L"
        let own = rest.split([',', ';', ' ']).find(|&part| {
            let fits = || self.converts(part, named.feature) || unit::varies_by_clinic(part);
            part.len() > 1 && part != "in" && fits()
        });
        (!is_other).then(|| with_unit(named, own.unwrap_or_default()))
    }

    fn confirmed(&self, header: &str) -> Option<Named> {
        if self.answers.is_empty() {
            return None;
        }
        let answer = self.answers.get(&Doubt::SameMeasure(header).id())?;
        if answer == YES { self.doubtful(header) } else { None }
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
        (text.split(' ').all(is_specimen)
            && !is_other_specimen(&words(text), &self.schema.features[feature]))
            || self.is_idle(text, feature)
            || self.named(text) == Some(feature)
            || CODINGS.contains(&plain_name(text).as_str())
    }

    /// The feature and the category's code, for a column of 0 and 1.
    pub fn dummy(&self, header: &str) -> Option<(usize, usize)> {
        let of_dropped =
            || self.dummies.of_dropped(header).filter(|_| self.named(header).is_none());
        self.dummies.find(header).or_else(of_dropped).filter(|_| !self.is_chosen(header))
    }

    /// The feature that a column such as `crea_unit` or `Status (creatinine)` accompanies, and its role.
    pub fn companion(&self, header: &str) -> Option<(usize, Role)> {
        let header = Some(header).filter(|header| may_be_qualified(header))?;
        let owner = |name: &str| {
            let by_hand =
                self.chosen.iter().find(|(column, _)| plain_name(column) == plain_name(name));
            by_hand.map(|(_, &feature)| feature).or_else(|| Some(self.measure(name)?.feature))
        };
        // As in `creaunit`.
        let glued = || {
            let plain = plain_name(header);
            let name = UNIT_WORDS.iter().find_map(|end| plain.strip_suffix(end))?;
            Some((owner(name)?, Role::Unit))
        };
        splits(header)
            .find_map(|(name, rest)| Some((owner(name)?, Role::beside_feature(rest))))
            .or_else(glued)
    }

    pub fn knows(&self, header: &str) -> bool {
        self.feature(header).is_some() || self.dummy(header).is_some()
    }
}

/// The names of one-hot columns. Each leads to a feature and a category's code.
struct Dummies<'a> {
    names: NameIndex<'a>,
    /// One for each name.
    categories: Vec<(usize, usize)>,
    /// By what the column of a group's dropped category would be called.
    dropped: HashMap<String, (usize, usize)>,
}

impl<'a> Dummies<'a> {
    fn new(features: &'a [Feature]) -> Self {
        let mut names = Vec::new();
        let mut categories = Vec::new();
        let mut dropped = HashMap::new();
        for (index, feature) in features.iter().enumerate() {
            for (code, (category, column)) in feature.card.one_hot.iter().enumerate() {
                if let Some(column) = column {
                    names.push(column.as_str());
                    categories.push((index, code));
                } else {
                    let name = plain_name(&format!("{}_{category}", feature.name));
                    dropped.insert(name, (index, code));
                }
            }
        }
        Self { names: NameIndex::new(names.into_iter().enumerate()), categories, dropped }
    }

    fn find(&self, header: &str) -> Option<(usize, usize)> {
        self.names.find(header).map(|place| self.categories[place])
    }

    fn of_dropped(&self, header: &str) -> Option<(usize, usize)> {
        self.dropped.get(&plain_name(header)).copied()
    }
}

/// For a feature that has no column but a [doubtful](Names::doubtful) one. `None` if that was ruled out.
pub fn ask_of_doubtful(header: &str, asker: &Asker) -> Result<Option<Cause>> {
    let Verdict::Open(question) = asker.ask(Doubt::SameMeasure(header))? else { return Ok(None) };
    Ok(Some(Cause::Absent { lookalike: Some(header.into()), question: Some(question) }))
}

/// Each way to take a name from one end of a header, with what is left. The longest name first.
fn splits(header: &str) -> impl Iterator<Item = (&str, &str)> {
    const MOST_WORDS: usize = 12;
    const MARKS: [char; 10] = [' ', '_', '.', ':', ',', '(', ')', '[', ']', '/'];
    let mut splits = Vec::new();
    for at in word_starts(header).skip(1).take(MOST_WORDS) {
        let (start, end) = header.split_at(at);
        splits.push((start.trim_matches(MARKS).trim_end_matches([' ', '-']), end));
        splits.push((end.trim_matches(MARKS), start));
    }
    splits.order_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    splits.into_iter()
}

fn is_other_specimen(words: &[String], feature: &Feature) -> bool {
    Specimen::among(words)
        .is_some_and(|specimen| specimen.suits(Specimen::of(feature)) == Some(false))
}

/// `bili_umol_L` as `bili_umol` and `L`, and as `bili` and `umol/L`.
fn endings(header: &str) -> impl Iterator<Item = (&str, String)> {
    let header = header.trim();
    header
        .rmatch_indices([' ', '_', '\n'])
        .take(2)
        .map(move |(at, _)| (&header[..at], header[at + 1..].replace('_', "/")))
}
