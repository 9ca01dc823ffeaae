//! The words and rounded numbers that every method shares.

mod effect;
mod figure;
mod frequency;
mod gauge;
mod glance;
mod headline;
mod interval;
mod meaning;
mod noun;
mod recalibration;
mod rounding;
mod value;

pub use crate::format::in_sentence;
pub use effect::Effect;
pub use figure::{percent, prediction, range, share};
pub use frequency::{Frequency, denominator};
pub use glance::{Glance, Peers, Spread, Standing};
pub use headline::{Headline, side_of};
pub use interval::confidence;
pub use meaning::{caution, cautions, output_name, predicted, predicted_at_any_time};
pub use noun::{Noun, noun};
pub use recalibration::{recalibration, recalibration_line};
pub use rounding::{figure, level_text, prediction_beside};
pub use value::{bin, change, interval, label, plain_value, standing, value};
