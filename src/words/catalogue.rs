//! One language's messages, with English behind them for any that it lacks.

use std::borrow::Cow;

use fluent_bundle::types::FluentNumber;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use super::{Number, locale};

/// Each language and its Fluent source, which build.rs has checked.
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));
pub const ENGLISH: &str = "en";
/// The pseudo-locale that browsers and Android use to find text that is in no catalogue.
const PSEUDO_LOCALE: &str = "en-XA";

pub struct Catalogue {
    /// That of its sentences: English, for a locale that has no catalogue.
    pub language: &'static str,
    translated: Option<FluentBundle<FluentResource>>,
    english: FluentBundle<FluentResource>,
}

impl Catalogue {
    pub fn new(tag: &LanguageIdentifier) -> Self {
        let mut english = bundle(ENGLISH).expect("there is an English catalogue");
        if *tag == PSEUDO_LOCALE {
            english.set_transform(Some(full_width));
        }
        let mut languages = SOURCES.iter().map(|&(language, _)| language);
        let language = languages.find(|&own| own == tag.language.as_str()).unwrap_or(ENGLISH);
        let translated = Some(language).filter(|&own| own != ENGLISH).and_then(bundle);
        Self { language, translated, english }
    }

    pub fn format(&self, id: &str, arguments: &FluentArgs) -> String {
        let format = |bundle: &FluentBundle<FluentResource>| {
            let pattern = bundle.get_message(id)?.value()?;
            let mut errors = Vec::new();
            let text = bundle.format_pattern(pattern, Some(arguments), &mut errors).into_owned();
            errors.is_empty().then_some(text)
        };
        let mut bundles = self.translated.iter().chain([&self.english]);
        bundles.find_map(format).unwrap_or_else(|| id.to_owned())
    }
}

fn bundle(language: &str) -> Option<FluentBundle<FluentResource>> {
    let (_, source) = SOURCES.iter().find(|(own, _)| *own == language)?;
    let mut bundle = FluentBundle::new(vec![language.parse().ok()?]);
    bundle.add_resource_overriding(FluentResource::try_new((*source).to_owned()).ok()?);
    bundle.add_builtins().ok()?;
    // The marks would end up in copied notes and in CSV files.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(|value, _| match value {
        FluentValue::Number(FluentNumber { value, .. }) => {
            // The code passes only counts, but a message may have a literal, such as `{ 0.5 }`.
            let is_count = value.fract() == 0.0;
            let number =
                if is_count { Number::count(*value as usize) } else { Number::exact(*value) };
            Some(locale::current().conventions.number(number))
        }
        _ => None,
    }));
    Some(bundle)
}

/// Any ASCII letter or digit that is left on the screen then came from no catalogue.
fn full_width(text: &str) -> Cow<'_, str> {
    let widened =
        |c: char| char::from_u32(u32::from(c) + 0xfee0).filter(|_| c.is_ascii_alphanumeric());
    text.chars().map(|c| widened(c).unwrap_or(c)).collect()
}
