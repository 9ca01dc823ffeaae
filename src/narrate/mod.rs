//! The words and rounded numbers that people read.

mod effect;
mod headline;
mod value;

pub use effect::Effect;
pub use headline::{Headline, noun, percent, prediction};
pub use value::{bin, value};

/// `1 patient`, `1,200 patients`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", crate::format::number::grouped(count), if count == 1 { "" } else { "s" })
}

/// With a true minus sign, which screen readers speak.
pub fn decimal(value: f64, digits: usize) -> String {
    crate::format::number::rounded(value, digits).replacen('-', "−", usize::from(value < 0.0))
}

pub fn signed(value: f64, digits: usize) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, decimal(value, digits))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
}
