//! Values that cannot go together: against a card's rule, or against its formula for one of them.

use ndarray::ArrayView1;

use crate::model::relations::{Formula, Ordering, Relations};
use crate::records::message::measured;
use crate::schema::{Feature, Schema};
use crate::words::{Text, say};

#[derive(Debug, Clone, PartialEq)]
pub struct Conflict {
    kind: ConflictKind,
    /// The fields, with their values. A derived one comes first.
    values: Vec<(usize, f64)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum ConflictKind {
    /// By its place in the card.
    Rule(usize, Option<Ordering>),
    /// The sources give this, and the row has another.
    Disagreement(f64),
    /// They give a value that the feature cannot have.
    Impossible,
    /// They give none, as in a division by zero.
    Undefined,
}

impl Conflict {
    /// All that a row has. A field that `is_doubted` already is not blamed again.
    pub fn of_row(
        schema: &Schema,
        relations: &Relations,
        row: ArrayView1<f64>,
        is_doubted: impl Fn(usize) -> bool,
    ) -> Vec<Self> {
        let mut found = Vec::<Self>::new();
        let mut add = |kind, derived: Option<usize>, others: &[usize]| {
            let fields = derived.into_iter().chain(others.iter().copied());
            if !others.iter().any(|&own| is_doubted(own)) {
                found.push(Self { kind, values: fields.map(|own| (own, row[own])).collect() });
            }
        };
        for (place, rule) in relations.rules.iter().enumerate() {
            if rule.is_broken(row) {
                add(ConflictKind::Rule(place, rule.ordering), None, &rule.fields);
            }
        }
        for formula in &relations.formulas {
            if let Some(kind) = against(formula, schema, row) {
                add(kind, Some(formula.feature), &formula.sources);
            }
        }
        found
    }

    pub fn fields(&self) -> impl Iterator<Item = usize> {
        self.values.iter().filter(|(_, value)| !value.is_nan()).map(|&(feature, _)| feature)
    }

    /// The derived input that it is about, unless it is a rule's.
    pub fn derived(&self) -> Option<usize> {
        self.rule().is_none().then(|| self.values[0].0)
    }

    pub fn rule(&self) -> Option<usize> {
        if let ConflictKind::Rule(place, _) = self.kind { Some(place) } else { None }
    }

    pub fn sentence(&self, schema: &Schema) -> Text {
        let named = |&(index, value): &(usize, f64)| {
            let feature = &schema.features[index];
            say!(conflict_field, label = feature.label(), value = shown(feature, value))
        };
        let all = |values: &[(usize, f64)]| Text::all_of(values.iter().map(named));
        let (first, own) = self.values[0];
        let derived = &schema.features[first];
        let label = derived.label();
        let sources = all(&self.values[1..]);
        match self.kind {
            ConflictKind::Rule(place, ordering) => {
                let rule = &schema.about.rules[place];
                let message = schema.rule_message(rule);
                let fields = all(&self.values);
                match (message, ordering) {
                    (Some(message), _) => {
                        message.altered(as_sentence).then(say!(conflict_check, fields))
                    }
                    (None, Some(Ordering { higher, lower, may_equal })) => {
                        let [higher, lower] = [higher, lower].map(|wanted| {
                            let field = self.values.iter().find(|(own, _)| *own == wanted);
                            field.map(named).unwrap_or_default()
                        });
                        say!(conflict_ordering, higher, lower, may_equal)
                    }
                    (None, None) => say!(conflict_rule, fields, rule = rule.require.trim()),
                }
            }
            ConflictKind::Disagreement(expected) => {
                let [given, expected] = [own, expected].map(|value| shown(derived, value));
                say!(conflict_disagreement, label, given, expected, sources)
            }
            ConflictKind::Impossible => {
                say!(conflict_impossible, label, value = shown(derived, own), sources)
            }
            ConflictKind::Undefined => say!(conflict_undefined, label, sources),
        }
    }
}

fn against(formula: &Formula, schema: &Schema, row: ArrayView1<f64>) -> Option<ConflictKind> {
    let own = row[formula.feature];
    let expected = formula.of(row);
    if expected.is_nan() {
        formula.has_sources(row).then_some(ConflictKind::Undefined)
    } else if own == expected {
        (!schema.features[formula.feature].admits(own)).then_some(ConflictKind::Impossible)
    } else {
        formula.disagrees(row).then_some(ConflictKind::Disagreement(expected))
    }
}

pub fn shown(feature: &Feature, value: f64) -> Text {
    match feature.category_name(value) {
        Some(name) => name,
        None if value.is_nan() => say!(value_not_recorded),
        None if feature.is_numeric() => feature.amount(measured(value)),
        None => Text::verbatim(feature.cell(value)),
    }
}

/// Another follows the author's, who may have left out its full stop.
fn as_sentence(message: &str) -> String {
    let message = message.trim();
    let stop = if message.ends_with(['.', '!', '?', '。']) { "" } else { "." };
    format!("{message}{stop}")
}
