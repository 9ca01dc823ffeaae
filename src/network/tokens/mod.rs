//! What texts and DNA share: one row of places with its masks, their tables, and their vocabularies.

mod inputs;
mod table;
mod vocabulary;

use bedside_tokens::Error as Fault;

pub(super) use inputs::Inputs;
pub(super) use table::{Kind, entries};
pub use vocabulary::{fold, is_vocabulary};

use super::{Content, Entry, withholding};
use crate::schema::CardProblem;
use crate::words::{Text, say};
use crate::{Error, Result};

/// An encoder, or the key for want of which there is none.
pub(super) type Made<T> = std::result::Result<std::rc::Rc<T>, &'static str>;

/// A card that contradicts itself is an error. One that only lacks a key is not.
pub(super) fn lacking_key(fault: Fault) -> Result<&'static str> {
    let problem = |key: &str, message| Err(CardProblem::at(key, message).into());
    match fault {
        Fault::Unsaid(key) => Ok(key),
        Fault::Unsuited(key) => problem(key, say!(tokens_key_unsuited, key)),
        Fault::NoToken(token) => problem(
            "input.vocabulary",
            say!(tokens_not_in_vocabulary, token = Text::quoted(&token)),
        ),
        other => problem("input", Text::english(other.to_string())),
    }
}

/// Why a text or a sequence has no result.
pub(super) fn reason(fault: &Fault, is_dna: bool) -> Text {
    match *fault {
        Fault::Empty => say!(tokens_empty, is_dna),
        Fault::TooLong { found, expected } => say!(tokens_too_long, found, expected, is_dna),
        Fault::TooShort { found, expected } => say!(tokens_too_short, found, expected, is_dna),
        Fault::Unknown { count } => say!(tokens_unknown_unsaid, count, is_dna),
        Fault::TooLarge { most, .. } => say!(tokens_too_large, most, is_dna),
        Fault::Unsaid(key) => say!(tokens_key_unsaid, key),
        Fault::NotABase { line, column } => say!(dna_not_a_base, line, column),
        Fault::UnclearLines { lines } => say!(dna_unclear_lines, lines),
        _ => say!(tokens_unusable, cause = Text::english(fault.to_string())),
    }
}

pub(super) fn entry(label: &str, content: std::result::Result<Content, Text>) -> Entry {
    let (content, findings) = match content {
        Ok(content) => (content, Vec::new()),
        Err(reason) => (Content::Prepared, vec![withholding(reason)]),
    };
    Entry { label: label.to_owned(), content, findings }
}

/// For a coder that is called while its card lacks a key.
pub(super) fn unmade(key: &'static str) -> Error {
    Error::Refused(say!(tokens_key_unsaid, key))
}
