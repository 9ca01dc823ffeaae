//! A card's keys for a text, and for DNA.

use serde::{Deserialize, Serialize};

/// Whose rules split a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Tokeniser {
    /// BERT's, as Hugging Face's tokenizers has it.
    WordPiece,
    /// Keras' `Tokenizer`.
    KerasTokenizer,
    /// Keras' `TextVectorization`.
    TextVectorization,
    /// torchtext's `basic_english`.
    BasicEnglish,
    /// Python's `str.split()`.
    Split,
}

/// How a text becomes tokens. What is left out is as that library has it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct TextCard {
    /// Required.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokeniser: Option<Tokeniser>,
    /// Capitals are made small. Required for "wordPiece" and "split".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower: Option<bool>,
    /// The characters that "kerasTokenizer" turns to spaces, or "textVectorization" takes out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filters: Option<String>,
    /// A word that is not in the vocabulary is left out, as by a `Tokenizer` with no `oov_token`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip_unknown: Option<bool>,
    /// The tokens before the text. For "wordPiece", by default ["[CLS]"].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Vec<String>>,
    /// The tokens after it. For "wordPiece", by default ["[SEP]"].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Vec<String>>,
    /// This and the rest are for "wordPiece". By default, as `lower`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strip_accents: Option<bool>,
    /// Each Chinese character is a word. By default, true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split_chinese: Option<bool>,
    /// Tokens that are found in the text as it is written. By default, BERT's five.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub special: Option<Vec<String>>,
    /// Tokens that are found after capitals and accents are dealt with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added: Option<Vec<String>>,
    /// How many of the vocabulary's tokens are pieces of words, if the rest were added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum DnaEncoding {
    /// A channel for each letter of the alphabet.
    OneHot,
    /// An index for each base, or for each `k` bases.
    Indices,
}

/// A one-hot model's input for N, and for IUPAC's other codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Ambiguous {
    Zeros,
    /// A quarter for each base.
    Uniform,
    /// Equal shares for the bases that the code stands for.
    Shared,
}

/// How DNA or RNA becomes a network's input.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct DnaCard {
    /// Required.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<DnaEncoding>,
    /// The letters in the model's order: "ACGT". Required, unless indices have a `vocabulary`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alphabet: Option<String>,
    /// Without this, or an N in the alphabet, a sequence that has such a code is withheld.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ambiguous: Option<Ambiguous>,
    /// This and the rest are for indices. The bases in a token: by default, 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<usize>,
    /// The bases from one token's start to the next. Required if `k` is over 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stride: Option<usize>,
    /// With no `vocabulary`, tokens are numbered in the alphabet's order from this: by default, 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_index: Option<usize>,
    /// The tokens before the sequence: ["[CLS]"].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Vec<String>>,
    /// The tokens after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Vec<String>>,
}
