use std::collections::HashMap;

use crate::{Error, MOST_TOKENS, Result};

/// Each token's index. Of a repeated token the last counts, as in Hugging Face's readers.
#[derive(Clone)]
pub(crate) struct Vocabulary(HashMap<String, usize>);

impl Vocabulary {
    /// An empty token holds the place of an index that none has.
    pub fn new(tokens: &[String]) -> Result<Self> {
        if tokens.is_empty() {
            return Err(Error::Unsaid("input.vocabulary"));
        }
        if tokens.len() > MOST_TOKENS {
            return Err(Error::TooLarge { what: "tokens", most: MOST_TOKENS });
        }
        let mut indices = HashMap::with_capacity(tokens.len());
        for (index, token) in tokens.iter().enumerate() {
            if index == 0 || !token.is_empty() {
                indices.insert(token.clone(), index);
            }
        }
        Ok(Self(indices))
    }

    pub fn get(&self, token: &str) -> Option<usize> {
        self.0.get(token).copied()
    }

    /// Of a token that the card names.
    pub fn named(&self, token: &str) -> Result<usize> {
        self.get(token).ok_or_else(|| Error::NoToken(token.to_owned()))
    }

    /// Of the card's token, or else of the library's usual one if there is one.
    pub fn named_or(&self, token: Option<&String>, usual: Option<&str>) -> Result<Option<usize>> {
        match token {
            Some(token) => self.named(token).map(Some),
            None => Ok(usual.and_then(|token| self.get(token))),
        }
    }

    /// Of the card's tokens, or else of the library's usual one, which must be there.
    pub fn all(&self, tokens: Option<&Vec<String>>, usual: Option<&str>) -> Result<Vec<usize>> {
        let mut indices = Vec::new();
        let usual = usual.filter(|_| tokens.is_none());
        for token in tokens.into_iter().flatten().map(String::as_str).chain(usual) {
            indices.push(self.named(token)?);
        }
        Ok(indices)
    }
}
