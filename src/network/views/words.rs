//! A text, with each word shaded by what it adds.

use std::rc::Rc;

use bedside_tokens as tokens;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::items::Shading;
use super::shares::{error, largest};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::network::{AboutCase, CaseContext, Content, Contributions};
use crate::plot::Tone;
use crate::present::{Block, Panel, PassageRun, ShadedPassage};
use crate::schema::InputKind;
use crate::stats::by_size;
use crate::words::{Text, say};
use crate::{Error, Result};

/// Of the largest value. A word below the first is left plain, and one below the second has no label.
const FAINTEST: [f64; 2] = [0.05, 0.2];
const MOST_LABELLED: usize = 5;
/// In characters, beside what was read.
const MOST_UNREAD: usize = 10_000;

/// It has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct ShadedTextOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct ShadedText {
    /// Those that the model read, in order.
    pub words: Vec<ShadedWord>,
    /// How many were cut off.
    pub unread: usize,
    #[serde(skip)]
    contributions: Rc<Contributions>,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ShadedWord {
    pub word: String,
    /// Its place in the text, as JavaScript counts.
    pub start: usize,
    /// What it adds to the score, and to the prediction.
    pub margin: f64,
    pub share: f64,
    pub is_unknown: bool,
}

/// A case's text, and where its items are. Prepared input has their names in a row.
fn written(case: &crate::network::Case) -> (String, tokens::Encoded) {
    if let Some(Content::Text(note)) = case.content.as_deref() {
        return (note.text.source.clone(), note.words());
    }
    let (mut source, mut words) = (String::new(), tokens::Encoded::default());
    for item in case.windows.iter().flat_map(|window| &window.items) {
        let start = source.len();
        source += &item.key;
        words.items.push(tokens::Item { span: start..source.len(), is_unknown: false });
        source.push(' ');
    }
    words.read.end = source.len();
    (source, words)
}

/// Draws any value for each word.
pub fn shaded(about: &AboutCase, values: &[f64], shading: &Shading) -> Block {
    let (source, words) = written(&about.case);
    let key = shading.key(about);
    let look = |is_negative: bool| {
        let (tone, name) = key.negative.as_ref().filter(|_| is_negative).unwrap_or(&key.positive);
        let tone = match tone {
            Tone::Warm => "warm",
            Tone::Cool => "cool",
            _ => "accent",
        };
        let way = if is_negative { "lowers" } else { "raises" };
        (format!("{tone} {}", if shading.is_signed { way } else { "weighs" }), name.clone())
    };
    let run = |(look, text): (String, Text)| PassageRun { text, look, ..PassageRun::default() };
    let plain = |text: &str| run((String::new(), Text::verbatim(text)));
    let unread = |text: String| run(("unread".to_owned(), Text::verbatim(text)));

    let (full, order) = (largest(values), by_size(values));
    let mut runs = vec![unread(nearest(&source[..words.read.start], true))];
    let mut done = words.read.start;
    for (place, (item, &value)) in words.items.iter().zip(values).enumerate() {
        let shade = if full > 0.0 { value.abs() / full } else { 0.0 };
        let mut look = if shade < FAINTEST[0] { String::new() } else { look(value < 0.0).0 };
        look.extend(item.is_unknown.then_some(" unknown"));
        // One character may become two words.
        let start = item.span.start.max(done);
        runs.push(plain(&source[done..start]));
        done = item.span.end.max(start);
        runs.push(PassageRun {
            shade: shade as f32,
            figure: shading.figure(value, full, about),
            is_labelled: shade >= FAINTEST[1]
                && order.iter().take(MOST_LABELLED).any(|&own| own == place),
            ..run((look, Text::verbatim(&source[start..done])))
        });
    }
    runs.push(plain(&source[done..words.read.end.max(done)]));
    runs.push(unread(nearest(&source[words.read.end.max(done)..], false)));
    runs.retain(|run| !run.text.is_empty());

    let mut key = vec![look(false)];
    key.extend(shading.is_signed.then(|| look(true)));
    key.extend((words.unknown() > 0).then(|| ("unknown".to_owned(), say!(text_key_unknown))));
    key.extend((words.unread > 0).then(|| ("unread".to_owned(), say!(text_key_unread))));
    let key = key.into_iter().map(|own| PassageRun { shade: 0.6, ..run(own) }).collect();
    Block::Passage(ShadedPassage { title: shading.title.clone(), runs, key })
}

/// As much of what was cut off as is shown.
fn nearest(text: &str, is_before: bool) -> String {
    let excess = text.chars().count().saturating_sub(MOST_UNREAD);
    match (excess, is_before) {
        (0, _) => text.to_owned(),
        (_, true) => "…".chars().chain(text.chars().skip(excess)).collect(),
        (_, false) => text.chars().take(MOST_UNREAD).chain(['…']).collect(),
    }
}

impl Method for ShadedTextOptions {
    type Context = CaseContext;
    type Output = ShadedText;

    fn place() -> Option<Place> {
        Place::within(Section::Why, say!(text_title))
    }

    fn applies(context: &CaseContext) -> Applies {
        Applies::when(context.network.form.kind == InputKind::Text)
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<ShadedText> {
        if context.network.form.kind != InputKind::Text {
            return Err(Error::Refused(say!(tokens_other_kind, is_dna = false)));
        }
        let contributions = context.contributions(progress).await?;
        let (source, found) = written(&context.case);
        let mut words = Vec::new();
        let (mut done, mut start) = (0, 0);
        for (place, tokens::Item { span, is_unknown }) in found.items.into_iter().enumerate() {
            start += source[done..span.start.max(done)].encode_utf16().count();
            done = span.start.max(done);
            let (margin, share) = (contributions.margin[place], contributions.risk[place]);
            words.push(ShadedWord {
                word: source[span].to_owned(),
                start,
                margin,
                share,
                is_unknown,
            });
        }
        Ok(ShadedText { words, unread: found.unread, contributions })
    }

    fn provenance(&self, found: &ShadedText, _: &CaseContext) -> Vec<Provenance> {
        vec![found.contributions.provenance.clone()]
    }

    fn present(&self, found: &ShadedText, about: &AboutCase, panel: &mut Panel) {
        let shading = Shading::of_effects(say!(text_title), say!(plot_effect));
        panel.error = error(found.contributions.gap(about.prediction), about);
        panel.heading(say!(text_title));
        panel.blocks.push(shaded(about, &found.contributions.risk, &shading));
        panel.hint(say!(text_caution));
    }
}

/// It has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct CaseTextOptions {}

/// A case as it would be typed, from which to make `changes.text`.
#[derive(Clone, Serialize, Tsify)]
pub struct CaseText {
    /// Empty for prepared input that cannot be read back.
    pub text: String,
}

impl Method for CaseTextOptions {
    type Context = CaseContext;
    type Output = CaseText;

    fn place() -> Option<Place> {
        None
    }

    async fn run(&self, context: &CaseContext, _: &Progress) -> Result<CaseText> {
        let text = match context.content() {
            Some(Content::Text(note)) => &note.text.source,
            Some(Content::Dna(strand)) => strand.dna.as_str(),
            _ => "",
        };
        Ok(CaseText { text: text.to_owned() })
    }

    fn provenance(&self, _: &CaseText, _: &CaseContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, _: &CaseText, _: &AboutCase, _: &mut Panel) {}
}
