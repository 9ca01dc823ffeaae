//! A variable as the card's entry for one feature. What does not fit the feature becomes a remark.

use std::collections::{BTreeMap, HashMap};

use super::wording::{as_label, asked_for, bracketed, trimmed};
use super::{Bounds, Code, Described, Variable, VariableKind, codes};
use crate::format::label::folded;
use crate::format::number;
use crate::records::message::ordinal;
use crate::schema::{Card, CategoryCard, Feature, FeatureCard, HashedLabels, Kind, Schema};
use crate::words::{Text, say};

type Categories = BTreeMap<String, CategoryCard>;

/// Two codes that are further apart, as 0 and 10, name the ends of a scale.
const WIDEST_PAIR: f64 = 2.0;

impl Variable {
    pub(super) fn described(&self, schema: &Schema, place: usize) -> Described {
        let feature = &schema.features[place];
        let mut described = self.in_words();
        match &feature.kind {
            Kind::Category { categories } => described.name_categories(categories),
            Kind::Label { hashes } => described.list_labels(hashes),
            Kind::Number | Kind::Flag | Kind::Code { .. } => described.describe_number(feature),
            Kind::Unused => {}
        }
        // Only a doubt about its codes can make the model refuse them.
        if feature.doubt.is_some() && !described.entry.categories.is_empty() {
            let features = [(feature.name.clone(), described.entry.clone())].into();
            if (Card { features, ..Card::default() }).apply_to(schema).is_err() {
                described.entry.categories.clear();
                described.remarks.push(say!(dictionary_codes_from_one));
            }
        }
        described
    }

    /// What holds whatever the model makes of it.
    pub(super) fn in_words(&self) -> Described {
        let entry = FeatureCard {
            label: self.label.as_deref().map(asked_for),
            help: self.help.clone(),
            group: self.group.clone(),
            ..FeatureCard::default()
        };
        let notes = (!self.notes.is_empty())
            .then(|| say!(dictionary_notes, notes = Text::listed(&self.notes)));
        let evidence = say!(dictionary_evidence, line = ordinal(self.line)).then(notes);
        let mut remarks = self.unread.clone();
        remarks.extend(self.is_identifier.then(|| say!(dictionary_identifier)));
        remarks.extend(self.is_outcome.then(|| say!(dictionary_outcome_as_input)));
        Described { entry, variable: self.clone(), evidence, remarks }
    }

    /// Those in the last brackets of its label, and the label without them: "Smoking (never/former/current)".
    pub(super) fn levels_in_label(&self) -> Option<(Vec<Code>, String)> {
        let label = self.label.as_ref().filter(|_| self.codes.is_empty())?;
        let (before, inside) = match bracketed(label).pop().filter(|span| span.end == label.len()) {
            Some(span) => (&label[..span.start], &label[span.start + 1..span.end - 1]),
            None => label.split_once(':')?,
        };
        Some((codes::bare(inside.trim())?, trimmed(before).to_owned()))
    }
}

pub(super) fn listed<'a>(codes: impl IntoIterator<Item = &'a Code>) -> Text {
    Text::listed(codes.into_iter().map(Code::written))
}

/// For the category that the model calls `own`. A code's value stays a way to write it.
pub(super) fn category(code: &Code, own: &str) -> CategoryCard {
    let is_labelled = code.label != code.value && code.label != own;
    let is_by_label = folded(own) != folded(&code.value) && folded(own) == folded(&code.label);
    CategoryCard {
        label: is_labelled.then(|| as_label(&code.label)),
        synonyms: is_by_label.then(|| code.value.clone()).into_iter().collect(),
        ..CategoryCard::default()
    }
}

fn both(bounds: Bounds) -> Option<[f64; 2]> {
    Some([bounds[0]?, bounds[1]?]).filter(|[low, high]| low < high)
}

impl Described {
    /// The model may have been trained on the codes, or on their labels.
    fn name_categories(&mut self, categories: &[String]) {
        let places: HashMap<_, _> = categories.iter().map(|own| (folded(own), own)).collect();
        let find = |text: &str| {
            let truth =
                ["0", "1"].iter().position(|own| *own == text).map(|at| ["false", "true"][at]);
            places.get(&folded(text)).or_else(|| places.get(truth?)).copied()
        };
        let Variable { codes, missing, .. } = &self.variable;
        if let Some((levels, label)) = self.variable.levels_in_label()
            && levels.iter().all(|level| find(&level.value).is_some())
        {
            self.entry.label = Some(label);
        }
        let found =
            |text: fn(&Code) -> &str| codes.iter().filter(|own| find(text(own)).is_some()).count();
        let is_by_label = found(|code| &code.label) > found(|code| &code.value);
        let own = |code: &Code| find(if is_by_label { &code.label } else { &code.value });
        for code in codes.iter().chain(missing) {
            self.entry.categories.extend(own(code).map(|own| (own.clone(), category(code, own))));
        }
        let unknown: Vec<_> = codes.iter().filter(|code| own(code).is_none()).collect();
        if !unknown.is_empty() {
            self.remarks.push(say!(dictionary_unknown_codes, codes = listed(unknown)));
        }
        let unnamed = categories.iter().filter(|own| !self.entry.categories.contains_key(*own));
        let unnamed = Text::listed(unnamed);
        if !codes.is_empty() && !unnamed.is_empty() {
            self.remarks.push(say!(dictionary_unnamed_categories, names = unnamed));
        }
        let (learned, others): (Vec<_>, Vec<_>) =
            missing.iter().partition(|code| own(code).is_some());
        self.remarks.extend(missing_remarks(&learned, &others));
    }

    /// The file has only hashes, which show whether it was trained on the codes or on their labels.
    fn list_labels(&mut self, hashes: &HashedLabels) {
        let Variable { codes, missing, .. } = &self.variable;
        let spellings: [fn(&Code) -> &str; 2] = [|code| &code.value, |code| &code.label];
        let is_known = |own: &&fn(&Code) -> &str| codes.iter().all(|code| hashes.knows(own(code)));
        match spellings.iter().find(is_known).filter(|_| codes.len() >= hashes.count()) {
            Some(own) => {
                let entry = |code| (own(code).to_owned(), category(code, own(code)));
                self.entry.categories = codes.iter().map(entry).collect();
            }
            None if codes.is_empty() => {}
            None => self.remarks.push(say!(dictionary_unconfirmed_codes, codes = listed(codes))),
        }
        self.remarks.extend(missing_remarks(&[], &missing.iter().collect::<Vec<_>>()));
    }

    fn describe_number(&mut self, feature: &Feature) {
        let Variable { codes, missing, kind, .. } = &self.variable;
        let known = feature.levels().unwrap_or_default();
        let is_marker =
            |code: &&Code| code.number().is_some_and(|own| feature.marker == Some(own as f32));
        let is_learned = |code: &&Code| code.number().is_some_and(|own| known.contains(&own));
        let (learned, others): (Vec<_>, Vec<_>) =
            missing.iter().filter(|code| !is_marker(code)).partition(is_learned);
        self.remarks.extend(missing_remarks(&learned, &others));

        let is_truth = |code: &Code| {
            codes::truth(&code.label)
                .is_some_and(|own| code.number().is_none_or(|value| value == own))
        };
        let says_yes_or_no = if codes.is_empty() {
            *kind == Some(VariableKind::YesOrNo)
        } else {
            codes.len() <= 2 && codes.iter().all(is_truth)
        };
        let numbers: Option<Vec<_>> = codes.iter().map(Code::number).collect();
        if says_yes_or_no && feature.is_numeric() {
            // Without its codes, a yes or no may have been 1 and 2.
            let is_doubtful = feature.is_graded && (codes.is_empty() || numbers.is_none());
            self.entry.yes_or_no = !is_doubtful;
            return self.remarks.extend(is_doubtful.then(|| say!(dictionary_not_yes_or_no)));
        }
        match numbers.as_deref() {
            Some([]) => {}
            None => {
                return self.remarks.push(say!(dictionary_unnumbered_codes, codes = listed(codes)));
            }
            // "0/1" does not say what 1 is.
            Some([0.0, 1.0] | [1.0, 0.0]) if codes.iter().all(|own| own.label == own.value) => {
                return;
            }
            Some(numbers) if self.variable.is_scale(numbers) && feature.is_numeric() => {
                self.remarks.push(say!(dictionary_scale, codes = listed(codes)));
            }
            Some(_) => return self.entry.categories = numbered(codes.iter().chain(learned)),
        }
        if feature.is_numeric() {
            self.entry.unit.clone_from(&self.variable.unit);
            self.entry.possible = both(self.variable.range);
            let Variable { range, normal, .. } = self.variable;
            // "< 130" runs from the lowest value that there can be.
            let low = normal[0].or(normal[1].and(range[0].or(Some(0.0))));
            self.entry.normal = both([low, normal[1].or(normal[0].and(range[1]))]);
            let is_half = |given: Bounds, used: Option<_>| used.is_none() && given != [None, None];
            if is_half(range, self.entry.possible) || is_half(normal, self.entry.normal) {
                self.evidence = self.evidence.clone().then(say!(dictionary_one_end));
            }
        }
    }
}

impl Variable {
    /// Whether its codes name only some of its values, as in "0 = no pain, 10 = worst".
    fn is_scale(&self, numbers: &[f64]) -> bool {
        let is_category = self.kind > Some(VariableKind::Number);
        let values = both(self.range).map_or(0.0, |[low, high]| high - low + 1.0);
        match numbers {
            [_] => true,
            _ if is_category => false,
            [one, other] if (one - other).abs() > WIDEST_PAIR => true,
            _ => values > (numbers.len() + self.missing.len()) as f64,
        }
    }
}

fn numbered<'a>(codes: impl Iterator<Item = &'a Code>) -> Categories {
    let entry = |code: &Code| {
        let key = number::exact(code.number()?);
        let label = (code.label != code.value).then(|| as_label(&code.label));
        Some((key, CategoryCard { label, ..CategoryCard::default() }))
    };
    codes.filter_map(entry).collect()
}

/// `learned` are categories of the model's.
pub(super) fn missing_remarks(learned: &[&Code], others: &[&Code]) -> Vec<Text> {
    let mut remarks = Vec::new();
    if !learned.is_empty() {
        remarks.push(say!(dictionary_missing_learned, codes = listed(learned.iter().copied())));
    }
    // A record's "NA" is a gap already.
    let others: Vec<_> = others
        .iter()
        .copied()
        .filter(|code| code.number().is_some() || !crate::records::is_unmeasured(&code.value))
        .collect();
    if !others.is_empty() {
        remarks.push(say!(dictionary_missing, codes = listed(others)));
    }
    remarks
}
