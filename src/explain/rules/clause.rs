//! A condition as people and programs are given it.

use serde::Serialize;
use tsify::Tsify;

use super::{Condition, Values};
use crate::format::number;
use crate::schema::Schema;

/// A value passes if it is above `above`, at most `atMost`, among `among` and not among `except`.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Clause {
    pub feature: String,
    /// "Age is over 70 years"
    pub text: String,
    pub above: Option<f64>,
    pub at_most: Option<f64>,
    pub among: Option<Vec<String>>,
    pub except: Option<Vec<String>>,
    pub or_missing: bool,
}

impl Condition {
    pub fn clause(&self, schema: &Schema) -> Clause {
        let feature = &schema.features[self.feature];
        let cells = |codes: &[f64]| Some(codes.iter().map(|&code| feature.cell(code)).collect());
        let (mut above, mut at_most, mut among, mut except) = (None, None, None, None);
        match &self.values {
            Values::Between(low, high) => {
                [above, at_most] = [*low, *high].map(|bound| bound.is_finite().then_some(bound))
            }
            Values::Among(codes) => among = cells(codes),
            Values::Except(codes) => except = cells(codes),
        }
        let predicate = self.predicate(schema);
        let text = format!(
            "{} {}{predicate}",
            feature.label(),
            if predicate.starts_with("is ") { "" } else { "is " }
        );
        Clause {
            feature: feature.name.clone(),
            text,
            above,
            at_most,
            among,
            except,
            or_missing: self.or_missing,
        }
    }

    pub fn clauses(conditions: &[Self], schema: &Schema) -> Vec<Clause> {
        conditions.iter().map(|condition| condition.clause(schema)).collect()
    }

    /// "over 70 years", "is Female"
    pub fn predicate(&self, schema: &Schema) -> String {
        let feature = &schema.features[self.feature];
        let names = |codes: &[f64]| {
            codes
                .iter()
                .map(|&code| {
                    feature.category_label(code).map_or_else(|| feature.cell(code), str::to_owned)
                })
                .collect::<Vec<_>>()
                .join(" or ")
        };
        let passing = feature.levels().map(|levels| {
            levels.into_iter().filter(|&level| self.admits(level)).collect::<Vec<_>>()
        });
        let (amount, unit) = (
            |bound: f64| number::rounded(bound, 8).replace('-', "−"),
            feature.unit().map_or(String::new(), |unit| format!(" {unit}")),
        );
        let text = match (&self.values, passing) {
            (Values::Among(codes), _) if codes.is_empty() => return "not recorded".to_owned(),
            (Values::Between(low, high), _) if low.is_infinite() && high.is_infinite() => {
                "recorded".to_owned()
            }
            (Values::Among(codes), _) => format!("is {}", names(codes)),
            (_, Some(passing)) if (1..=2).contains(&passing.len()) => {
                format!("is {}", names(&passing))
            }
            (Values::Except(codes), _) => format!(
                "is {} {}",
                if codes.len() > 1 { "none of" } else { "not" },
                names(codes).replace(" or ", " / ")
            ),
            (&Values::Between(low, high), _) if low.is_infinite() => {
                format!("up to {}{unit}", amount(high))
            }
            (&Values::Between(low, high), _) if high.is_infinite() => {
                format!("over {}{unit}", amount(low))
            }
            (&Values::Between(low, high), _) => {
                format!("over {}, up to {}{unit}", amount(low), amount(high))
            }
        };
        if self.or_missing { text + " or not recorded" } else { text }
    }
}

impl Clause {
    pub fn joined(clauses: &[Self]) -> String {
        clauses.iter().map(|clause| clause.text.as_str()).collect::<Vec<_>>().join(
            if clauses.iter().any(|clause| clause.text.contains(" or ")) {
                "; and "
            } else {
                " and "
            },
        )
    }
}
