//! A change of margin in everyday terms: a multiplier on a log link, otherwise an amount.

use super::Noun;
use crate::model::Link;
use crate::schema::Quantity;
use crate::words::{Number, Text, say};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    /// A change of `d` multiplies `noun` by `exp(slope * d)`.
    Multiplies {
        noun: Noun,
        slope: f64,
    },
    Adds {
        noun: Noun,
    },
    /// The margin is itself a probability.
    Points,
}

impl Effect {
    pub fn of(link: Link, quantity: Quantity) -> Self {
        let multiplies = |noun| Self::Multiplies { noun, slope: 1.0 };
        match (link, quantity) {
            (Link::Logistic { slope }, _) => Self::Multiplies { noun: Noun::Odds, slope },
            // Not the odds: those depend on the other classes' margins too.
            (Link::Softmax { slope }, _) => Self::Multiplies { noun: Noun::Weight, slope },
            (Link::Identity, Quantity::Probability) => Self::Points,
            (Link::Exp, Quantity::HazardRatio) | (Link::Survival { .. }, _) => {
                multiplies(Noun::Hazard)
            }
            (Link::Exp, Quantity::Count) => multiplies(Noun::Count),
            (Link::Exp, Quantity::Time) => multiplies(Noun::Time),
            (Link::Exp, _) => multiplies(Noun::Value),
            (Link::Identity | Link::Sorted, Quantity::Value) => Self::Adds { noun: Noun::Value },
            _ => Self::Adds { noun: Noun::Score },
        }
    }

    /// `odds × 1.62` or `+0.4`.
    pub fn text(self, change: f64) -> Text {
        self.written(change, Number::signed)
    }

    /// As `text`, with more places if even the `largest` beside it would be written as zero.
    pub fn text_among(self, change: f64, largest: f64) -> Text {
        const MOST_PLACES: usize = 4;
        let points = |share: f64, places: usize| {
            let scale = 10f64.powi(places as i32);
            (100.0 * share * scale).round() / scale
        };
        let fewest = (1..=MOST_PLACES).find(|&places| points(largest, places) != 0.0);
        match fewest {
            Some(fewest @ 2..) if self == Self::Points => {
                let places = fewest + 1;
                say!(effect_points, points = Number::fixed(points(change, places), places).signed())
            }
            _ => self.text(change),
        }
    }

    /// As `text`, for how large a change is, which takes no plus sign.
    pub fn size(self, change: f64) -> Text {
        self.written(change, |number| number)
    }

    /// An estimate's error. By significant digits, since a bar's own rounding would often give 0.
    pub fn error(self, error: f64) -> Text {
        if self == Self::Points {
            say!(effect_points, points = Number::rounded(100.0 * error, 2))
        } else {
            Number::rounded(error, 2).into()
        }
    }

    fn written(self, change: f64, sign: fn(Number) -> Number) -> Text {
        match self {
            Self::Multiplies { noun, slope } => {
                let factor = match (slope * change).exp() {
                    factor @ 0.1..10.0 => Number::fixed(factor, 2),
                    factor => Number::rounded(factor, 2),
                };
                say!(effect_multiplier, noun, factor)
            }
            Self::Adds { .. } => sign(Number::rounded(change, 3)).into(),
            Self::Points => {
                let points = (1000.0 * change).round() / 10.0;
                say!(effect_points, points = sign(Number::fixed(points, 1)))
            }
        }
    }

    /// How to read a bar.
    pub fn guide(self) -> Text {
        match self {
            Self::Multiplies { noun: Noun::Weight, .. } => say!(effect_guide_weight),
            Self::Multiplies { noun, .. } => say!(effect_guide_multiplies, noun),
            Self::Points => say!(effect_guide_points),
            Self::Adds { noun } => say!(effect_guide_adds, noun),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_multiplier_includes_the_sigmoid_slope() {
        let link = Link::Logistic { slope: 0.5 };
        let odds = |margin: f64| link.of(margin) / (1.0 - link.of(margin));
        let text = Effect::of(link, Quantity::Probability).text(0.94);
        assert_eq!(text.to_string(), format!("odds × {:.2}", odds(1.94) / odds(1.0)));
    }
}
