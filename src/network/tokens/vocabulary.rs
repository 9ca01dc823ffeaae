//! A saved vocabulary or tokeniser, put in the card.

use bedside_tokens::{self as tokens, Saved};
use serde_json::Value;

use crate::format::{self, json};
use crate::network::Held;
use crate::schema::{InputCard, InputKind, Side};
use crate::words::{Text, say};
use crate::{Error, Result};

/// Enough of a file to find a library's own keys in.
const TOP_BYTES: usize = 512;

pub fn is_vocabulary((name, bytes): Held) -> bool {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
    let is_named = ["vocab", "tokenizer", "word_index"].iter().any(|own| name.contains(own));
    let top = String::from_utf8_lossy(&bytes[..bytes.len().min(TOP_BYTES)]);
    let has_key = top.contains("\"added_tokens") || top.contains("\"class_name\": \"Tokenizer\"");
    is_named && (name.ends_with(".txt") || name.ends_with(".json"))
        || top.starts_with("[PAD]")
        || top.starts_with('{') && has_key
}

fn saved((name, bytes): Held) -> Result<Saved> {
    let text = format::text(bytes);
    let top = text.trim_start();
    let is_list = top.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('"'));
    let is_json = top.starts_with(['{', '"']) && !name.ends_with(".txt") || is_list;
    let saved = if is_json {
        let mut value: Value = json::read(&text)?;
        // Keras' `to_json` gives a string, which is often saved as JSON again.
        if let Value::String(inner) = &value {
            value = json::read(inner)?;
        }
        Saved::from_json(&value)
    } else {
        (!text.contains(['\0', '\u{1}', '\u{2}'])).then(|| Saved::from_lines(&text))
    };
    saved.ok_or(Error::Refused(say!(tokens_not_a_vocabulary)))?.map_err(|fault| {
        Error::Refused(say!(tokens_vocabulary_unusable, cause = Text::english(fault.to_string())))
    })
}

/// Whether both say something, and differ. The card's stands.
fn fill<T: PartialEq>(own: &mut Option<T>, saved: Option<T>) -> bool {
    let differs = own.is_some() && saved.is_some() && *own != saved;
    *own = own.take().or(saved);
    differs
}

/// The card's lengths stand, since a program gives its own when it calls the tokeniser.
pub fn fold(card: &mut InputCard, file: Held) -> Result<()> {
    let Saved { vocabulary, card: rules, frame } = saved(file)?;
    let shared = vocabulary.len().min(card.vocabulary.len());
    let mut differing =
        vec![("input.vocabulary", vocabulary[..shared] != card.vocabulary[..shared])];
    if vocabulary.len() > shared {
        card.vocabulary = vocabulary.into();
    }
    differing.push(("input.padToken", fill(&mut card.pad_token, frame.pad_token)));
    differing.push(("input.unknownToken", fill(&mut card.unknown_token, frame.unknown_token)));
    if card.kind == Some(InputKind::Text) {
        let own = &mut card.text;
        differing.extend([
            ("input.text.tokeniser", fill(&mut own.tokeniser, rules.tokeniser)),
            ("input.text.lower", fill(&mut own.lower, rules.lower)),
            ("input.text.filters", fill(&mut own.filters, rules.filters)),
            ("input.text.skipUnknown", fill(&mut own.skip_unknown, rules.skip_unknown)),
            ("input.text.stripAccents", fill(&mut own.strip_accents, rules.strip_accents)),
            ("input.text.splitChinese", fill(&mut own.split_chinese, rules.split_chinese)),
        ]);
        fill(&mut own.before, rules.before);
        fill(&mut own.after, rules.after);
        fill(&mut own.special, rules.special);
        fill(&mut own.added, rules.added);
        fill(&mut own.pieces, rules.pieces);
    } else {
        fill(&mut card.dna.before, rules.before);
        fill(&mut card.dna.after, rules.after);
    }
    if let Some(&(key, _)) = differing.iter().find(|own| own.1) {
        return Err(Error::Refused(say!(tokens_vocabulary_differs, key)));
    }
    let side = |side| if side == tokens::Side::Start { Side::Start } else { Side::End };
    if card.length.or(card.max_length).is_none() {
        *if frame.padding.is_some() { &mut card.length } else { &mut card.max_length } =
            frame.length;
    }
    fill(&mut card.padding, frame.padding.map(side));
    fill(&mut card.truncation, frame.truncation.map(side));
    Ok(())
}
