//! A value that is entered as it was measured, and that the model takes transformed.

use super::{FeatureCard, Transform};
use crate::schema::{Feature, Kind, plain_name};
use crate::words::{Text, say};

/// A transformed value that a file gives to ten decimals, or fewer, reaches the model to the bit.
const TRANSFORMED_SCALE: f64 = 1e10;
/// Measurements have no more than six.
const MEASURED_SCALE: f64 = 1e6;
/// Neighbouring doubles that are tried for the one that gives a transformed value back.
const NEIGHBOURS: usize = 16;

impl Transform {
    /// What the model is given. NaN outside the domain.
    ///
    /// No double has a logarithm of exactly 0.11, and a tree may split just there. So the value
    /// that [`Self::measured`] makes of a short decimal gives that decimal again.
    pub fn of(self, value: f64) -> f64 {
        let exact = match self {
            Self::Log => value.ln(),
            Self::Log10 => value.log10(),
            Self::Log2 => value.log2(),
            Self::Log1p => value.ln_1p(),
            Self::Sqrt => value.sqrt(),
        };
        let short = (exact * TRANSFORMED_SCALE).round() / TRANSFORMED_SCALE;
        match exact {
            _ if !exact.is_finite() => f64::NAN,
            _ if self.undo(short) == value => short,
            _ => exact,
        }
    }

    pub fn undo(self, transformed: f64) -> f64 {
        match self {
            Self::Log => transformed.exp(),
            Self::Log10 => 10_f64.powf(transformed),
            Self::Log2 => transformed.exp2(),
            Self::Log1p => transformed.exp_m1(),
            // No root is negative, and nor is any value that has one.
            Self::Sqrt => transformed * transformed.abs(),
        }
    }

    /// The measurement behind a cell of the model's own column. It gives that cell again or, where
    /// no double does, the nearest below, which is on the same side of a split at that very value.
    pub fn measured(self, transformed: f64) -> f64 {
        let undone = self.undo(transformed);
        let short = (undone * MEASURED_SCALE).round() / MEASURED_SCALE;
        let downward = std::iter::successors(Some(undone.next_up()), |own| Some(own.next_down()));
        let gives_it = [short, undone].into_iter().find(|&own| self.of(own) == transformed);
        let below = || downward.take(NEIGHBOURS).find(|&own| self.of(own) <= transformed);
        gives_it.or_else(below).unwrap_or(undone)
    }

    /// As an equation writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Log => "log",
            Self::Log10 => "log10",
            Self::Log2 => "log2",
            Self::Log1p => "log1p",
            Self::Sqrt => "sqrt",
        }
    }

    /// Whether a header says of itself that its values are transformed: `log_crea`, `Creatinine (ln)`.
    pub fn is_in_name(header: &str) -> bool {
        let header = header.to_lowercase();
        header.split(|c: char| !c.is_alphabetic()).any(|word| {
            let is_marked = |mark: &&str| word.starts_with(*mark) || word.ends_with(*mark);
            word == "lg" || ["log", "ln", "sqrt"].iter().any(is_marked)
        })
    }

    fn lowest(self) -> f64 {
        match self {
            Self::Log1p => (-1_f64).next_up(),
            Self::Sqrt => 0.0,
            Self::Log | Self::Log10 | Self::Log2 => 0_f64.next_up(),
        }
    }

    /// The feature called `name` that is entered in place of the model's `input`.
    pub(super) fn entered(self, name: &str, input: &Feature) -> Feature {
        let [low, high] = input.domain.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        Feature {
            name: name.to_owned(),
            kind: Kind::Number,
            domain: Some([self.undo(low).max(self.lowest()), self.undo(high)]),
            pole: input.pole.map(|pole| self.undo(pole)),
            doubt: None,
            is_graded: true,
            ..input.clone()
        }
    }
}

impl FeatureCard {
    /// What is wrong with its `transform` and `column`, if `name` is the entry's.
    pub(super) fn unsound_transform(&self, name: &str) -> Option<Text> {
        let is_in_place =
            self.column.as_ref().is_none_or(|own| plain_name(own) == plain_name(name));
        let is_category =
            self.is_yes_or_no() || !self.categories.is_empty() || !self.one_hot.is_empty();
        let quoted = || Text::quoted(name);
        match self.transform {
            None => self.column.as_ref().map(|_| say!(card_column_alone, name = quoted())),
            Some(_) if is_category => Some(say!(card_transformed_category, name = quoted())),
            Some(_) if is_in_place && Transform::is_in_name(name) => {
                Some(say!(card_transformed_name, name = quoted()))
            }
            Some(_) => None,
        }
    }
}

impl Feature {
    /// The model's name for a transformed value, if that does not show the transform. A file's column
    /// of that name could then hold either.
    pub fn ambiguous_column(&self) -> Option<&str> {
        self.card.transform?;
        let column = self.card.column.as_deref().unwrap_or(&self.name);
        // As in `lpsa` for `psa`.
        let is_prefixed = plain_name(column).strip_prefix('l') == Some(&plain_name(&self.name));
        (!Transform::is_in_name(column) && !is_prefixed).then_some(column)
    }

    /// A header for its values that cannot be taken for the model's transformed column.
    pub fn header(&self) -> String {
        match self.ambiguous_column() {
            Some(column) if plain_name(column) == plain_name(&self.name) => {
                Self::as_measured(&self.name)
            }
            _ => self.name.clone(),
        }
    }

    /// Programs read it, so it is the same in every language.
    pub fn as_measured(name: &str) -> String {
        format!("{name} (as measured)")
    }
}
