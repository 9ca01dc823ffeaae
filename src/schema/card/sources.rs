//! The names in a card's formulas and rules, and the inputs that only they read.

use std::collections::BTreeSet;

use super::problem::hint;
use super::{Card, CardProblem, FeatureCard};
use crate::format::syntax::{Dialect, Fault, Node, parse};
use crate::schema::{Feature, Kind, NameIndex, Schema, Unseen, plain_name};
use crate::words::{Text, say};
use crate::{Error, Result, limits};

/// Names that are values.
const RESERVED: [&str; 7] = ["TRUE", "FALSE", "True", "False", "NA", "NaN", "Inf"];

/// A formula or a rule, as the card has it.
#[derive(Clone, Copy)]
pub enum Statement<'a> {
    Formula { feature: &'a str, text: &'a str },
    Rule(&'a str),
}

impl Statement<'_> {
    pub fn parsed(self) -> Result<Node> {
        let (Self::Formula { text, .. } | Self::Rule(text)) = self;
        limits::EQUATION_BYTES.check(text.len())?;
        if text.trim().is_empty() {
            return Err(self.refusal(say!(card_statement_empty)));
        }
        parse(text, Dialect::R).map_err(|fault| self.unreadable(fault))
    }

    /// Each once, in the order of the text.
    fn names(self) -> Result<Vec<String>> {
        let mut seen = BTreeSet::new();
        let mut names = Vec::new();
        self.parsed()?.walk(&mut |node| {
            let name = node.as_name().filter(|name| !RESERVED.contains(name));
            names.extend(name.map(str::to_owned).filter(|name| seen.insert(name.clone())));
        });
        Ok(names)
    }

    pub fn unreadable(self, fault: Fault) -> Error {
        self.refusal(Text::verbatim(fault.message))
    }

    pub fn unknown<'n>(self, name: &str, known: impl Iterator<Item = &'n str>) -> Error {
        let hint = hint(name, known);
        self.refusal(say!(card_statement_unknown, name = Text::quoted(name), hint))
    }

    pub fn refusal(self, reason: Text) -> Error {
        Error::from(match self {
            Self::Formula { feature, .. } => {
                let message = say!(card_wrong_formula, name = Text::quoted(feature), reason);
                CardProblem::of_feature(feature, "formula", message)
            }
            Self::Rule(text) => {
                CardProblem::at("rules", say!(card_wrong_rule, rule = Text::quoted(text), reason))
            }
        })
    }
}

impl Card {
    fn statements(&self) -> impl Iterator<Item = Statement<'_>> {
        let formulas = self.features.iter().filter_map(|(feature, entry)| {
            Some(Statement::Formula { feature, text: entry.formula.as_deref()? })
        });
        formulas.chain(self.rules.iter().map(|rule| Statement::Rule(&rule.require)))
    }

    /// The [`plain_name`] of all that its formulas and rules read.
    pub(super) fn names_read(&self, model: &Schema) -> Result<BTreeSet<String>> {
        let mut read = BTreeSet::new();
        if limits::STATEMENTS.check(self.statements().count())? == 0 {
            return Ok(read);
        }
        let own = model.features.iter().map(|feature| &feature.name);
        let known = own.chain(self.features.keys()).map(String::as_str);
        let plain: BTreeSet<_> = known.clone().map(plain_name).collect();
        for statement in self.statements() {
            for name in statement.names()? {
                if !plain.contains(&plain_name(&name)) {
                    return Err(statement.unknown(&name, known));
                }
                read.insert(plain_name(&name));
            }
        }
        Ok(read)
    }

    /// Its entries and rules that suit a `second` model too. `first` is the one that it describes.
    pub fn shared_with(&self, first: &Schema, second: &Schema) -> Self {
        let has = |name: &String| second.feature(name).is_ok();
        let mut features = self.features.clone();
        features.retain(|name, entry| {
            let takes_measured = has(name) && entry.column.as_ref().is_some_and(|own| own != name);
            if takes_measured {
                (entry.transform, entry.column) = (None, None);
            }
            let is_group = !entry.one_hot.is_empty() && entry.one_hot.values().flatten().all(has);
            has(name) || is_group || entry.column.as_ref().is_some_and(has)
        });
        let mut shared =
            Self { format: self.format, features, rules: self.rules.clone(), ..Self::default() };
        // Whatever they read and the second model lacks becomes a source, which may read others.
        loop {
            let read = shared.statements().flat_map(|statement| first.named_in(statement));
            let is_lacking = |own: &&Feature| {
                let is_listed = |name: &String| plain_name(name) == plain_name(&own.name);
                !has(&own.name) && !shared.features.keys().any(is_listed)
            };
            let lacking: Vec<_> =
                read.map(|place| &first.features[place]).filter(is_lacking).collect();
            if lacking.is_empty() {
                return shared;
            }
            for feature in lacking {
                shared.features.insert(feature.name.clone(), feature.entry_as_source());
            }
        }
    }
}

impl FeatureCard {
    /// The input called `name`, which the model does not take.
    pub(super) fn source_named(&self, name: &str) -> Feature {
        let labels = || self.categories.keys();
        let kind = if labels().all(|label| label.parse::<f64>().is_ok()) {
            Kind::Number
        } else {
            Kind::Category { categories: labels().cloned().collect() }
        };
        Feature { is_source: true, unseen: Unseen::Rejected, ..Feature::new(name, kind) }
    }
}

impl Feature {
    fn entry_as_source(&self) -> FeatureCard {
        let mut entry = FeatureCard { transform: None, column: None, ..self.card.clone() };
        entry.one_hot.clear();
        for level in self.levels().into_iter().flatten().filter(|_| !self.is_numeric()) {
            entry.categories.entry(self.cell(level)).or_default();
        }
        entry
    }
}

impl Schema {
    /// The features that a formula or a rule reads, in the order of its text.
    pub fn named_in(&self, statement: Statement) -> Vec<usize> {
        let index = self.name_index();
        statement.names().unwrap_or_default().iter().filter_map(|name| index.find(name)).collect()
    }

    pub(crate) fn name_index(&self) -> NameIndex<'_> {
        NameIndex::new(self.features.iter().map(|feature| feature.name.as_str()).enumerate())
    }

    /// What a feature is worked out from. Empty unless it has a formula.
    pub fn sources_of(&self, feature: &Feature) -> Vec<usize> {
        let formula = |text| self.named_in(Statement::Formula { feature: &feature.name, text });
        feature.card.formula.as_deref().map(formula).unwrap_or_default()
    }

    /// [`Self::entered`], with each derived input after its sources.
    pub fn in_form_order(&self) -> Vec<usize> {
        let mut order = Vec::new();
        let mut is_placed = vec![false; self.features.len()];
        for feature in self.entered() {
            self.place(feature, &mut order, &mut is_placed);
        }
        order
    }

    fn place(&self, feature: usize, order: &mut Vec<usize>, is_placed: &mut [bool]) {
        if !std::mem::replace(&mut is_placed[feature], true) {
            for source in self.sources_of(&self.features[feature]) {
                self.place(source, order, is_placed);
            }
            order.push(feature);
        }
    }
}
