//! The words and rounded numbers that people read.

mod effect;
mod headline;
mod meaning;
mod rounding;
mod value;

pub use crate::format::capitalised;
use crate::format::number;
pub use crate::format::number::counted;
pub use effect::Effect;
pub use headline::{
    Headline, denominator, figure, frequency, in_sentence, percent, prediction, share, side_of,
};
pub use meaning::{cautions, noun, predicted, predicted_at_any_time};
pub use rounding::{level_text, prediction_beside};
pub use value::{bin, plain_value, standing, value};

pub const CAUTION: &str = "This shows a model's associations, not causes. Bedside has no clinical validation or regulatory clearance.";

/// With a true minus sign, which screen readers speak.
pub fn decimal(value: f64, digits: usize) -> String {
    let is_long = (1e4..4e9).contains(&value.abs());
    let text = if is_long {
        format!(
            "{}{}",
            if value < 0.0 { "-" } else { "" },
            number::grouped(value.abs().round() as usize)
        )
    } else {
        number::rounded(value, digits)
    };
    text.replacen('-', "−", usize::from(value < 0.0))
}

pub fn signed(value: f64, digits: usize) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, decimal(value, digits))
}
