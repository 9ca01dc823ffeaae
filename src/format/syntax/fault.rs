//! What is wrong with a text, and where.

use std::ops::Range;

use crate::Error;

/// How many characters of a line are quoted before a fault, and from it on.
const CONTEXT: usize = 24;

pub type Parsed<T> = Result<T, Fault>;

#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub place: Range<usize>,
    /// Whole sentences.
    pub message: String,
}

impl Fault {
    pub fn new(place: Range<usize>, message: impl Into<String>) -> Self {
        Self { place, message: message.into() }
    }

    /// A refusal that gives the line and the column in `text`, and quotes the line with a mark there.
    pub fn within(&self, text: &str) -> Error {
        let Some((before, after)) = text.split_at_checked(self.place.start) else {
            return self.clone().into();
        };
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.lines().next().unwrap_or_default();
        let width = before.chars().count();
        let start: String = before.chars().skip(width.saturating_sub(CONTEXT)).collect();
        let end: String = after.chars().take(CONTEXT).collect();
        let [cut_before, cut_after] = [start.len() < before.len(), end.len() < after.len()]
            .map(|cut| if cut { "…" } else { "" });
        Error::Unsupported(format!(
            "Line {line}, column {}: {} The place is marked here: {cut_before}{}▸{}{cut_after}",
            width + 1,
            self.message,
            start.trim_start(),
            end.trim_end(),
        ))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Unsupported(fault.message)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(0..0, error.in_english())
    }
}
