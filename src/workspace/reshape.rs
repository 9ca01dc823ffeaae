//! The edits to a card that touch several of its entries at once.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use tsify::Tsify;

use super::Workspace;
use crate::format::capitalised;
use crate::format::syntax::{self, Dialect};
use crate::schema::{Card, FeatureCard, NameIndex, Transform, plain_name};
use crate::words::{Text, say};
use crate::{Error, Result};

/// What a formula may name without meaning an input.
const CONSTANTS: [&str; 4] = ["TRUE", "FALSE", "NA", "pi"];
/// How a column's name says that it is transformed. A longer word comes before its own start.
const TRANSFORM_WORDS: [&str; 6] = ["log1p", "log10", "log2", "log", "ln", "sqrt"];

/// Each `name` is that of an entry of the card's `features`.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub enum Reshape {
    /// Makes one field of columns of 0 and 1. With no name, it is called what their names share.
    Group { name: String, columns: Vec<String>, dropped: Option<String> },
    /// Gives a group's columns back.
    Ungroup(String),
    /// Renames a group's category. `None` stands for no dropped category, before or after.
    Category { name: String, from: Option<String>, to: Option<String> },
    /// What the model takes of the value that is entered.
    Transform { name: String, transform: Option<Transform> },
    /// Each input that only a formula reads comes and goes with it.
    Formula { name: String, formula: Option<String> },
    /// Takes back all that describes an entry, and keeps how it reaches the model.
    Forget(String),
}

impl Workspace {
    /// The card in `bytes` after the edit. It is not opened.
    pub(crate) fn reshaped(&self, bytes: &[u8], edit: Reshape) -> Result<Card> {
        let mut card = Card::read(bytes)?;
        let taken = self.described()?.schema.features.iter().filter(|own| !own.is_source);
        let fields: Vec<_> = taken.map(|own| own.name.as_str()).collect();
        match edit {
            Reshape::Group { name, columns, dropped } => {
                group(&mut card, &fields, &name, &columns, dropped)?;
            }
            Reshape::Ungroup(name) => remove(&mut card, &name),
            Reshape::Category { name, from, to } => rename_category(&mut card, &name, from, to)?,
            Reshape::Transform { name, transform } => {
                set_transform(&mut card, &fields, &name, transform);
            }
            Reshape::Formula { name, formula } => {
                let inputs = NameIndex::new(fields.into_iter().enumerate());
                set_formula(&mut card, &inputs, name, formula);
            }
            Reshape::Forget(name) => {
                let entry = card.features.get(&name).map(wiring).unwrap_or_default();
                remove(&mut card, &name);
                card.features.insert(name, entry);
            }
        }
        Ok(card)
    }
}

/// With its translations.
fn remove(card: &mut Card, name: &str) {
    card.features.remove(name);
    for translation in card.translations.values_mut() {
        translation.features.remove(name);
    }
}

/// Only the keys by which an entry's value reaches the model.
fn wiring(entry: &FeatureCard) -> FeatureCard {
    FeatureCard {
        one_hot: entry.one_hot.clone(),
        formula: entry.formula.clone(),
        transform: entry.transform,
        column: entry.column.clone(),
        ..FeatureCard::default()
    }
}

fn labelled(name: &str) -> FeatureCard {
    FeatureCard { label: Some(capitalised(&name.replace('_', " "))), ..FeatureCard::default() }
}

fn is_separator(c: char) -> bool {
    !c.is_alphanumeric()
}

fn group(
    card: &mut Card,
    fields: &[&str],
    name: &str,
    columns: &[String],
    dropped: Option<String>,
) -> Result<()> {
    if columns.len() + usize::from(dropped.is_some()) < 2 {
        return Err(Error::Refused(say!(reshape_too_few)));
    }
    let shared = shared_start(columns, name);
    let name = if name.is_empty() { shared.trim_end_matches(is_separator) } else { name };
    if name.is_empty() {
        return Err(Error::Refused(say!(reshape_unnamed)));
    }
    let is_taken = fields.contains(&name) || card.features.contains_key(name);
    if is_taken && !columns.iter().any(|column| column == name) {
        return Err(Error::Refused(say!(reshape_name_taken, name = Text::quoted(name))));
    }
    let mut one_hot = BTreeMap::new();
    for column in columns {
        let category = column[shared.len()..].trim_start_matches(['_', '.', ' ', '=']);
        let is_free = !category.is_empty() && !one_hot.contains_key(category);
        let category = if is_free { category } else { column };
        one_hot.insert(category.to_owned(), Some(column.clone()));
        remove(card, column);
    }
    card.features.insert(name.to_owned(), FeatureCard { one_hot, ..labelled(name) });
    rename_category(card, name, None, dropped)
}

/// The group's `name` if each column starts with it, as R's do, or else the whole words that they share.
fn shared_start<'a>(columns: &'a [String], name: &str) -> &'a str {
    let first = &columns[0];
    let is_shared = |start: &str| columns.iter().all(|column| column.starts_with(start));
    if !name.is_empty() && is_shared(name) {
        return &first[..name.len()];
    }
    let ends = first.rmatch_indices(is_separator).map(|(at, mark)| at + mark.len());
    ends.map(|end| &first[..end]).find(|start| is_shared(start)).unwrap_or_default()
}

/// What the card says of a category, in every language, follows it to its new name.
fn rename_category(
    card: &mut Card,
    name: &str,
    from: Option<String>,
    to: Option<String>,
) -> Result<()> {
    fn rekey<T>(map: &mut BTreeMap<String, T>, from: &str, to: Option<&String>) {
        if let Some((value, to)) = map.remove(from).zip(to) {
            map.insert(to.clone(), value);
        }
    }
    let Some(entry) = card.features.get_mut(name).filter(|_| from != to) else { return Ok(()) };
    if let Some(category) = to.as_ref().filter(|&to| entry.one_hot.contains_key(to)) {
        let category = Text::quoted(category);
        return Err(Error::Refused(say!(reshape_category_taken, category)));
    }
    let Some(from) = from else {
        entry.one_hot.extend(to.map(|dropped| (dropped, None)));
        return Ok(());
    };
    if to.is_none() && entry.one_hot.get(&from).is_some_and(Option::is_some) {
        return Err(Error::Refused(say!(reshape_category_unnamed)));
    }
    rekey(&mut entry.one_hot, &from, to.as_ref());
    rekey(&mut entry.categories, &from, to.as_ref());
    if entry.reference.as_ref().is_some_and(|own| own.to_string() == from) {
        entry.reference = to.clone().map(crate::schema::Label::Text);
    }
    for translated in card.translations.values_mut().filter_map(|own| own.features.get_mut(name)) {
        rekey(&mut translated.categories, &from, to.as_ref());
    }
    Ok(())
}

/// An entry that changes its name starts afresh: its unit and ranges were those of the other scale.
fn set_transform(card: &mut Card, fields: &[&str], name: &str, transform: Option<Transform>) {
    let entry = card.features.entry(name.to_owned()).or_default();
    let (new_name, column) = match (entry.column.clone(), transform) {
        (Some(column), None) => (column, None),
        (None, Some(_)) if untransformed(name).is_some() => {
            let own = untransformed(name).unwrap_or(name);
            let is_taken = fields.iter().any(|field| plain_name(field) == plain_name(own));
            let own = if is_taken { format!("{own}_entered") } else { own.to_owned() };
            (own, Some(name.to_owned()))
        }
        _ => {
            entry.transform = transform;
            return;
        }
    };
    remove(card, name);
    card.features.insert(new_name, FeatureCard { transform, column, ..FeatureCard::default() });
}

/// `crea` for `log_crea`, `logCrea`, `log(crea)` or `crea.log`.
fn untransformed(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    let rest = TRANSFORM_WORDS.iter().find_map(|word| {
        let after = lower.starts_with(word).then(|| &name[word.len()..]);
        after.or_else(|| lower.ends_with(word).then(|| &name[..name.len() - word.len()]))
    });
    Some(rest?.trim_matches(is_separator)).filter(|rest| !rest.is_empty())
}

fn set_formula(card: &mut Card, inputs: &NameIndex, name: String, formula: Option<String>) {
    // One that cannot be read is told when the card is checked. Until it is mended, its sources stay.
    let is_readable = formula.as_deref().is_none_or(|text| syntax::parse(text, Dialect::R).is_ok());
    card.features.entry(name).or_default().formula = formula;
    if !is_readable {
        return;
    }
    let formulas = card.features.values().filter_map(|entry| entry.formula.as_deref());
    let named: BTreeSet<_> = formulas.flat_map(names_in).collect();
    let is_orphan = |(name, entry): &(&String, &FeatureCard)| {
        let is_wired = !entry.one_hot.is_empty() || entry.column.is_some();
        !is_wired && inputs.find(name).is_none() && !named.contains(*name)
    };
    let orphans = card.features.iter().filter(is_orphan).map(|(name, _)| name.clone());
    for orphan in orphans.collect::<Vec<_>>() {
        remove(card, &orphan);
    }
    for source in named.into_iter().filter(|source| inputs.find(source).is_none()) {
        card.features.entry(source).or_default();
    }
}

fn names_in(formula: &str) -> Vec<String> {
    let mut names = Vec::new();
    if let Ok(tree) = syntax::parse(formula, Dialect::R) {
        tree.walk(&mut |node| {
            let name = node.as_name().filter(|name| !CONSTANTS.contains(name));
            names.extend(name.map(str::to_owned));
        });
    }
    names
}
