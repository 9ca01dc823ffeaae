//! Text that has yet to be put into a language.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use chrono::{Datelike, NaiveDate};
use fluent_bundle::{FluentArgs, FluentValue};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wasm_bindgen::prelude::wasm_bindgen;

use super::list::Joint;
use super::locale::{self, Locale};
use super::{ENGLISH, Number, say};

/// Of a user's text in a message.
const MOST_QUOTED_CHARACTERS: usize = 60;
pub const MOST_LISTED: usize = 12;

#[wasm_bindgen(typescript_custom_section)]
const TYPE: &str = "/** In the reader's language. */\nexport type Text = string;";

/// Something for a person to read. It is displayed and serialised in the reader's language.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Text(Option<Rc<Content>>);

type Name = Cow<'static, str>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Content {
    Message(Name, Vec<(Name, Argument)>),
    Verbatim(String),
    Number(Number),
    /// Days since the start of the common era.
    Date(i32),
    Joined(Joint, #[serde(with = "unworded")] Vec<Text>),
    Capitalised(Rc<Content>),
    /// The user's own text, and the same in other languages, each after its code.
    Translated(String, Vec<(String, String)>),
    English(String),
}

/// A value for a message's variable. There is none for `f64`: round it to a [`Number`] first.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Argument(Value);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Value {
    Text(Option<Rc<Content>>),
    /// It can choose a plural.
    Count(usize),
    /// The user's own text, or the key of a variant.
    Word(Name),
}

impl Text {
    /// Use `say!`, which checks the id and the arguments.
    pub(crate) fn message(id: &'static str, arguments: Vec<(&'static str, Argument)>) -> Self {
        let named = arguments.into_iter().map(|(name, argument)| (name.into(), argument));
        Self::of(Content::Message(id.into(), named.collect()))
    }

    /// Text that is the same in every language: the user's own, such as a label or a file's name.
    pub(crate) fn verbatim(text: impl Into<String>) -> Self {
        let text = text.into();
        if text.is_empty() { Self::default() } else { Self::of(Content::Verbatim(text)) }
    }

    /// A text of the card's, with its translations. A reader whose language has none gets the original.
    pub(crate) fn translated<'a>(
        original: &str,
        translations: impl IntoIterator<Item = (&'a String, Option<&'a String>)>,
    ) -> Self {
        let given = |(language, text): (&String, Option<&String>)| {
            Some((language.clone(), text.filter(|text| !text.trim().is_empty())?.clone()))
        };
        let translations: Vec<_> = translations.into_iter().filter_map(given).collect();
        if translations.is_empty() {
            return Self::verbatim(original);
        }
        Self::of(Content::Translated(original.to_owned(), translations))
    }

    /// A technical detail that no catalogue has. Within another language it stands between U+2068
    /// and U+2069, which are invisible, so that a page can mark it as English.
    pub(crate) fn english(text: impl Into<String>) -> Self {
        Self::of(Content::English(text.into()))
    }

    /// The user's own text, changed alike in each of its languages. Any other stays as it is.
    pub(crate) fn altered(self, alter: impl Fn(&str) -> String) -> Self {
        match self.0.as_deref() {
            Some(Content::Verbatim(text)) => Self::verbatim(alter(text)),
            Some(Content::Translated(original, translations)) => {
                let others = translations.iter().map(|(code, text)| (code.clone(), alter(text)));
                Self::of(Content::Translated(alter(original), others.collect()))
            }
            _ => self,
        }
    }

    /// A user's label as it would stand within a sentence.
    pub(crate) fn in_sentence(self) -> Self {
        self.altered(crate::format::in_sentence)
    }

    /// As [`Self::quoted`], for a label that may be translated.
    pub(crate) fn in_quotes(self) -> Self {
        say!(quoted, text = self.altered(abridged))
    }

    /// For a file that keeps it, whoever is reading now.
    pub(crate) fn in_language(&self, language: &str) -> String {
        self.worded_for(&Locale::plain(language)).into_owned()
    }

    /// A user's text inside a message: quoted, on one line, and short.
    pub(crate) fn quoted(text: &str) -> Self {
        say!(quoted, text = abridged(text))
    }

    /// The first few of a user's texts, quoted, and how many more there are.
    pub(crate) fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> Self {
        let mut items = items.into_iter();
        let first = items.by_ref().take(MOST_LISTED).map(|item| Self::quoted(item.as_ref()));
        let shown = Self::commas(first);
        match items.count() {
            0 => shown,
            count => say!(and_more, items = shown, count),
        }
    }

    /// `a, b, c`. Like the other lists, it leaves out empty items.
    pub(crate) fn commas(items: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Joint::Comma, items.into_iter().collect())
    }

    /// `a; b; c`
    pub(crate) fn semicolons(items: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Joint::Semicolon, items.into_iter().collect())
    }

    /// `a, b and c`
    pub(crate) fn all_of(items: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Joint::And, items.into_iter().collect())
    }

    /// `a, b or c`
    pub(crate) fn any_of(items: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Joint::Or, items.into_iter().collect())
    }

    /// Whole sentences, one after another.
    pub(crate) fn sentences(items: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Joint::Sentences, items.into_iter().collect())
    }

    /// This sentence, followed by another if there is one.
    pub(crate) fn then(self, next: impl Into<Option<Self>>) -> Self {
        Self::joined(Joint::Sentences, vec![self, next.into().unwrap_or_default()])
    }

    /// As it would start a sentence.
    pub(crate) fn capitalised(self) -> Self {
        self.0.map(Content::Capitalised).map(Self::of).unwrap_or_default()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether it is one of these messages, or has one among its sentences.
    pub(crate) fn is_among(&self, ids: &[&str]) -> bool {
        match self.0.as_deref() {
            Some(Content::Message(id, _)) => ids.contains(&&**id),
            Some(Content::Joined(_, parts)) => parts.iter().any(|own| own.is_among(ids)),
            _ => false,
        }
    }

    /// The strings in it that no catalogue gave: users' own texts, and the keys of variants.
    pub(crate) fn untranslated(&self) -> Vec<&str> {
        self.0.as_deref().map(Content::untranslated).unwrap_or_default()
    }

    fn of(content: Content) -> Self {
        Self(Some(Rc::new(content)))
    }

    fn joined(joint: Joint, mut items: Vec<Self>) -> Self {
        items.retain(|item| !item.is_empty());
        match items.len() {
            0 | 1 => items.pop().unwrap_or_default(),
            _ => Self::of(Content::Joined(joint, items)),
        }
    }

    pub(super) fn worded_for(&self, locale: &Locale) -> Cow<'_, str> {
        worded(&self.0, locale)
    }

    fn worded(&self) -> Cow<'_, str> {
        worded(&self.0, &locale::current())
    }
}

fn worded<'a>(content: &'a Option<Rc<Content>>, locale: &Locale) -> Cow<'a, str> {
    content.as_ref().map(|content| content.worded(locale)).unwrap_or_default()
}

impl Content {
    fn untranslated(&self) -> Vec<&str> {
        match self {
            Self::Verbatim(text) | Self::English(text) => vec![text],
            Self::Translated(original, translations) => {
                let others = translations.iter().map(|(_, text)| text);
                [original].into_iter().chain(others).map(String::as_str).collect()
            }
            Self::Number(_) | Self::Date(_) => Vec::new(),
            Self::Capitalised(content) => content.untranslated(),
            Self::Joined(_, items) => items.iter().flat_map(Text::untranslated).collect(),
            Self::Message(_, arguments) => {
                arguments.iter().flat_map(|(_, Argument(value))| value.untranslated()).collect()
            }
        }
    }

    fn worded(&self, locale: &Locale) -> Cow<'_, str> {
        match self {
            Self::Verbatim(text) => text.into(),
            Self::Translated(original, translations) => {
                let own = translations.iter().find(|(code, _)| code == locale.catalogue.language);
                own.map_or(original, |(_, text)| text).into()
            }
            Self::English(text) if locale.catalogue.language == ENGLISH => text.into(),
            Self::English(text) => format!("\u{2068}{text}\u{2069}").into(),
            Self::Number(number) => locale.conventions.number(*number).into(),
            Self::Date(days) => {
                let date = NaiveDate::from_num_days_from_ce_opt(*days).unwrap_or_default();
                locale.conventions.date(date).into()
            }
            Self::Capitalised(content) => {
                crate::format::capitalised(&content.worded(locale)).into()
            }
            Self::Joined(joint, items) => joint.between(items, locale).into(),
            Self::Message(id, arguments) => {
                let mut values = FluentArgs::with_capacity(arguments.len());
                for (name, Argument(value)) in arguments {
                    values.set(name.as_ref(), value.for_fluent(locale));
                }
                locale.catalogue.format(id, &values).into()
            }
        }
    }
}

impl Value {
    fn untranslated(&self) -> Vec<&str> {
        match self {
            Self::Text(Some(content)) => content.untranslated(),
            Self::Word(word) => vec![word],
            Self::Text(None) | Self::Count(_) => Vec::new(),
        }
    }

    fn for_fluent(&self, locale: &Locale) -> FluentValue<'_> {
        match self {
            Self::Text(content) => worded(content, locale).into(),
            Self::Count(count) => count.into(),
            Self::Word(word) => word.as_ref().into(),
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.worded())
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.worded())
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::verbatim)
    }
}

/// A user's text on one line, and short.
pub fn abridged(text: &str) -> String {
    let on_one_line = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = on_one_line.take(MOST_QUOTED_CHARACTERS).collect();
    shown.extend(text.chars().nth(MOST_QUOTED_CHARACTERS).map(|_| '…'));
    shown
}

/// For texts that are stored in binary form, to be read later by someone with another language.
pub mod unworded {
    use super::{Deserialize, Deserializer, Serializer, Text};

    pub fn serialize<S: Serializer>(texts: &[Text], serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_seq(texts)
        } else {
            serializer.collect_seq(texts.iter().map(|text| &text.0).collect::<Vec<_>>())
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Text>, D::Error> {
        if deserializer.is_human_readable() {
            Vec::deserialize(deserializer)
        } else {
            Ok(Vec::deserialize(deserializer)?.into_iter().map(Text).collect())
        }
    }
}

impl From<Number> for Text {
    fn from(number: Number) -> Self {
        Self::of(Content::Number(number))
    }
}

impl From<NaiveDate> for Text {
    fn from(date: NaiveDate) -> Self {
        Self::of(Content::Date(date.num_days_from_ce()))
    }
}

impl From<Text> for Argument {
    fn from(text: Text) -> Self {
        Self(Value::Text(text.0))
    }
}

impl From<&Text> for Argument {
    fn from(text: &Text) -> Self {
        text.clone().into()
    }
}

impl From<Number> for Argument {
    fn from(number: Number) -> Self {
        Text::from(number).into()
    }
}

impl From<NaiveDate> for Argument {
    fn from(date: NaiveDate) -> Self {
        Text::from(date).into()
    }
}

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self(Value::Count(count))
    }
}

/// It chooses between the variants `[yes]` and `[no]`.
impl From<bool> for Argument {
    fn from(holds: bool) -> Self {
        Self(Value::Word(if holds { "yes" } else { "no" }.into()))
    }
}

impl From<String> for Argument {
    fn from(word: String) -> Self {
        Self(Value::Word(word.into()))
    }
}

impl From<&String> for Argument {
    fn from(word: &String) -> Self {
        word.clone().into()
    }
}

impl From<&str> for Argument {
    fn from(word: &str) -> Self {
        word.to_owned().into()
    }
}
