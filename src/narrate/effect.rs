//! A change of margin in everyday terms: a multiplier on a log link, otherwise an amount.

use super::{decimal, signed};
use crate::model::Link;
use crate::schema::Quantity;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    /// A change of `d` multiplies `noun` by `exp(slope * d)`.
    Multiplies {
        noun: &'static str,
        slope: f64,
    },
    Adds {
        noun: &'static str,
    },
    /// The margin is itself a probability.
    Points,
}

impl Effect {
    pub fn of(link: Link, quantity: Quantity) -> Self {
        let multiplies = |noun| Self::Multiplies { noun, slope: 1.0 };
        match (link, quantity) {
            (Link::Logistic { slope }, _) => Self::Multiplies { noun: "odds", slope },
            // Not the odds: those depend on the other classes' margins too.
            (Link::Softmax { slope }, _) => Self::Multiplies { noun: "weight", slope },
            (Link::Identity, Quantity::Probability) => Self::Points,
            (Link::Exp, Quantity::HazardRatio) | (Link::Survival { .. }, _) => multiplies("hazard"),
            (Link::Exp, Quantity::Count) => multiplies("count"),
            (Link::Exp, Quantity::Time) => multiplies("time"),
            (Link::Exp, _) => multiplies("value"),
            (Link::Identity | Link::Sorted, Quantity::Value) => Self::Adds { noun: "value" },
            _ => Self::Adds { noun: "score" },
        }
    }

    /// `odds × 1.62` or `+0.4`.
    pub fn text(self, change: f64) -> String {
        match self {
            Self::Multiplies { noun, slope } => match (slope * change).exp() {
                factor @ 0.1..10.0 => format!("{noun} × {factor:.2}"),
                factor => format!("{noun} × {}", decimal(factor, 2)),
            },
            Self::Adds { .. } => signed(change, 3),
            Self::Points => match (1000.0 * change).round() / 10.0 {
                0.0 => "0.0 points".to_owned(),
                points => format!("{points:+.1} points").replace('-', "−"),
            },
        }
    }

    /// How to read a bar.
    pub fn guide(self) -> String {
        match self {
            Self::Multiplies { noun: "weight", .. } => "The model gives each class a weight, and a class's probability is its \
                share of the total. Each bar multiplies this class's weight; the other classes have bars of their own.".to_owned(),
            Self::Multiplies { noun, .. } => format!("Each bar multiplies the {noun}: above 1 raises the result, and below 1 lowers it."),
            Self::Points => "Each bar adds percentage points to the result, or takes them away.".to_owned(),
            Self::Adds { noun } => format!("Each bar adds to the {noun} or takes from it."),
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
        assert_eq!(text, format!("odds × {:.2}", odds(1.94) / odds(1.0)));
    }
}
