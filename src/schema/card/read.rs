//! Reading a card's JSON, with what does not fit its shape put in the author's words.

use serde_json::Value;
use serde_path_to_error::Segment;

use super::problem::hint;
use super::{Baseline, Card, CardProblem};
use crate::words::{Number, Text, say};
use crate::{Result, format, limits};

/// The card is parsed again after each.
const MOST_MISFITS: usize = 20;

/// What authors call a feature's keys.
const OTHER_WORDS: [(&str, &str); 4] = [
    ("possible", "min max minimum maximum range limits"),
    ("label", "name title"),
    ("help", "description"),
    ("categories", "levels codes values choices"),
];

type Misfit = serde_path_to_error::Error<serde_json::Error>;

impl Card {
    pub const FORMAT: u32 = 1;

    pub fn read(bytes: &[u8]) -> Result<Self> {
        limits::CARD_BYTES.check(bytes.len())?;
        let text = format::text(bytes);
        document(&text)?;
        let card = Self::parse(&text).map_err(|misfit| problem(&misfit))?;
        card.problems().into_iter().next().map_or(Ok(card), |first| Err(first.into()))
    }

    /// For an editor: all that is wrong, and the card without the keys that are of the wrong shape.
    pub fn read_partly(bytes: &[u8]) -> Result<(Option<Self>, Vec<CardProblem>)> {
        limits::CARD_BYTES.check(bytes.len())?;
        let mut text = format::text(bytes).into_owned();
        let mut document = document(&text)?;
        let mut problems = Vec::new();
        while problems.len() < MOST_MISFITS {
            let misfit = match Self::parse(&text) {
                Ok(card) => {
                    let keys: Vec<_> =
                        problems.iter().map(|own: &CardProblem| own.key.clone()).collect();
                    // A threshold that was taken out is not also said to have no value.
                    let is_new =
                        |own: &CardProblem| own.feature.is_some() || !keys.contains(&own.key);
                    problems.extend(card.problems().into_iter().filter(is_new));
                    return Ok((Some(card), problems));
                }
                Err(misfit) => misfit,
            };
            problems.push(problem(&misfit));
            if remove(&mut document, &keys(&misfit)).is_none() {
                break;
            }
            text = document.to_string();
        }
        Ok((None, problems))
    }

    fn parse(text: &str) -> std::result::Result<Self, Misfit> {
        let mut parser = serde_json::Deserializer::from_str(text);
        let mut card: Self = serde_path_to_error::deserialize(&mut parser)?;
        card.format = Self::FORMAT;
        card.baseline = card.baseline.filter(|baseline| *baseline != Baseline::default());
        Ok(card)
    }
}

fn document(text: &str) -> Result<Value> {
    let document: Value = serde_json::from_str(text).map_err(|error| not_json(&error))?;
    let message = match document.get("format").and_then(Value::as_u64) {
        Some(format) if format == u64::from(Card::FORMAT) => return Ok(document),
        Some(format) if format > u64::from(Card::FORMAT) => {
            say!(card_newer_format, format = format.to_string())
        }
        // A network's card is known by its `input`, and may be no more than that.
        None if document.get("format").is_none() && document["input"].is_object() => {
            return Ok(document);
        }
        _ => say!(card_no_format, format = Card::FORMAT.to_string()),
    };
    Err(CardProblem::at("format", message).into())
}

/// Only a file that someone typed can be so, and they have its lines before them.
fn not_json(error: &serde_json::Error) -> CardProblem {
    let [line, column] = [error.line(), error.column()].map(|own| Number::count(own).ungrouped());
    let cause = match error.to_string() {
        _ if error.is_eof() => "end",
        message if message.starts_with("trailing comma") => "comma",
        _ => "other",
    };
    CardProblem::at("", say!(card_not_json, line, column, cause))
}

/// The keys that lead to it, as far as the first list.
fn keys(misfit: &Misfit) -> Vec<&str> {
    misfit.path().iter().map_while(key).collect()
}

fn key(segment: &Segment) -> Option<&str> {
    if let Segment::Map { key } = segment { Some(key) } else { None }
}

fn remove(document: &mut Value, keys: &[&str]) -> Option<Value> {
    let (last, leading) = keys.split_last()?;
    leading.iter().try_fold(document, |own, key| own.get_mut(key))?.as_object_mut()?.remove(*last)
}

/// serde tells why JSON is not of a card's shape only in its own English message.
fn problem(misfit: &Misfit) -> CardProblem {
    let all: Vec<_> = misfit.path().iter().filter_map(key).collect();
    let leading = keys(misfit);
    let (feature, within, leading) = match all[..] {
        ["features", name, ..] if leading.len() > 1 => (Some(name), &all[2..], &leading[2..]),
        _ => (None, &all[..], &leading[..]),
    };
    let name = feature.map(Text::quoted).unwrap_or_default();
    let is_of_feature = feature.is_some();
    let path = within.join(".");
    let subject = match feature {
        Some(_) if within.is_empty() => say!(card_subject_feature, name = &name),
        Some(_) => {
            say!(card_subject_of_feature, key = &path, path = Text::quoted(&path), name = &name)
        }
        None => say!(card_subject, key = path.replace('.', "_"), path = Text::quoted(&path)),
    };
    let message = misfit.inner().to_string();
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((&message, ""));
    let named = |start: &str| Some(found.strip_prefix(start)?.rsplit_once('`')?.0);
    // The keys or words that are allowed follow, each between backticks.
    let allowed = || expected.split('`').skip(1).step_by(2);
    let message = if let Some(key) = named("unknown field `") {
        say!(
            card_unknown_key,
            is_of_feature,
            name,
            key = Text::quoted(key),
            hint = hint(meant(key, allowed()), allowed())
        )
    } else if let Some(word) = named("unknown variant `") {
        let choices = Text::any_of(allowed().map(Text::quoted));
        say!(card_unknown_choice, subject, word = Text::quoted(word), choices)
    } else if let Some(key) = named("missing field `") {
        say!(card_missing_key, subject, key = Text::quoted(key))
    } else if let Some(key) = named("duplicate field `") {
        say!(card_repeated_key, key = Text::quoted(key))
    } else {
        let wanted = match within {
            [.., "possible" | "normal" | "studied"] => "range",
            ["rules"] => "rules",
            ["categories", _] => "category",
            _ => wanted(expected),
        };
        say!(card_wrong_value, subject, wanted)
    };
    CardProblem {
        feature: feature.map(str::to_owned),
        ..CardProblem::at(&leading.join("."), message)
    }
}

/// The allowed key that `key` is another word for, or else itself.
fn meant<'a>(key: &'a str, mut allowed: impl Iterator<Item = &'a str>) -> &'a str {
    let row = OTHER_WORDS.iter().find(|(_, words)| words.split(' ').any(|word| word == key));
    row.and_then(|row| allowed.find(|own| *own == row.0)).unwrap_or(key)
}

/// The variant of `card_wrong_value` for what serde expected.
fn wanted(expected: &str) -> &'static str {
    let kinds = [
        ("f64", "number"),
        ("u", "whole"),
        ("a string", "text"),
        ("a boolean", "truth"),
        ("a sequence", "list"),
        ("a map", "keys"),
        ("struct", "keys"),
    ];
    kinds.iter().find(|(start, _)| expected.starts_with(start)).map_or("other", |kind| kind.1)
}
