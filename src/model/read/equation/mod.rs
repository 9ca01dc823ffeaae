//! An equation that someone typed or pasted, in R's arithmetic. docs/equations.md has the rules.

mod categories;
mod names;
mod recognise;
mod slips;
mod statements;

pub use recognise::is_equation;

use super::Parts;
use super::arithmetic::{Sum, as_exponential, as_probability, linear};
use super::inputs::{Flow, Inputs, Unknown};
use crate::format::syntax::{Node, Parsed};
use crate::format::{self, Datum};
use crate::model::encoder::Step;
use crate::model::expression::{Expression, Operator};
use crate::model::function::Function;
use crate::model::{Link, Source};
use crate::schema::{Output, Quantity, Schema, THE_OUTCOME};
use crate::words::{Text, say};
use crate::{Result, limits};
use names::Input;
use statements::Reader;

const LIBRARY: &str = Source::EQUATION;

/// What the text comes to.
struct Equation {
    inputs: Vec<Input>,
    /// Of places in `inputs`.
    prediction: Expression,
    /// What the last statement calls it, if anything.
    name: Option<String>,
    last: Node,
    /// Names that are given a value or declared, and change no prediction.
    unused: Vec<String>,
}

pub fn read(bytes: &[u8]) -> Result<Parts> {
    limits::EQUATION_BYTES.check(bytes.len())?;
    let text = format::text(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let equation = Reader::read(&text).map_err(|fault| fault.within(&text))?;
    let (link, margin) = equation.link().map_err(|fault| fault.within(&text))?;
    let sum = Sum::of(&margin);
    if sum.terms.is_empty()
        || !sum.terms.iter().all(|(weight, _)| (weight + sum.constant).is_finite())
    {
        let message = "The prediction must be a finite number that depends on an input.";
        return Err(equation.last.fault(message).within(&text));
    }
    let mut inputs = Inputs::new(equation.inputs.iter().map(|it| it.name.clone()).collect())?;
    let mut raw = inputs.flows();
    for (flow, input) in raw.iter_mut().zip(&equation.inputs) {
        prepare(&mut inputs, flow, input)?;
    }
    confine(&margin, &raw, &mut inputs);
    let (flows, pipeline) = linear(&[sum], link, |term| inputs.derive(&raw, term))?;
    let pipeline = inputs.feed(flows, pipeline)?;
    let schema = Schema::new(inputs.into_features(), vec![equation.output()], true)?;
    let mut parts = Parts::new(LIBRARY, schema, pipeline);
    if !equation.unused.is_empty() {
        parts
            .source
            .notes
            .push(say!(model_file_unused_lines, names = Text::listed(&equation.unused)));
    }
    Ok(parts)
}

/// Makes a category's flow its label's place, and says whether a value may be missing.
fn prepare(inputs: &mut Inputs, flow: &mut Flow, input: &Input) -> Result<()> {
    if let Some(labels) = &input.labels {
        let entry = |(code, label): (usize, &String)| (Datum::Text(label.clone()), code as f64);
        let mut entries: Vec<_> = labels.iter().enumerate().map(entry).collect();
        entries.extend(input.may_be_missing.then_some((Datum::Missing, f64::NAN)));
        inputs.look_up(flow, &entries, Unknown::Rejected)?;
    } else if !input.may_be_missing {
        inputs.refuse_missing(std::slice::from_mut(flow))?;
    }
    input.usual.map_or(Ok(()), |value| inputs.refer(flow, value))
}

/// Notes each input whose logarithm or root is always taken, so that a bad value is named.
fn confine(expression: &Expression, raw: &[Flow], inputs: &mut Inputs) {
    match expression {
        Expression::Choice(_) | Expression::Binary(Operator::And | Operator::Or, _) => {}
        Expression::Steps(inner, steps) => match (&**inner, &steps[..]) {
            (&Expression::Input(input), [Step::Function(function), ..]) => {
                if let Some(bounds) = function.domain() {
                    inputs.confine(&raw[input], bounds);
                }
            }
            (_, [Step::Equals(_)]) => {}
            _ => confine(inner, raw, inputs),
        },
        _ => {
            for part in expression.parts() {
                confine(part, raw, inputs);
            }
        }
    }
}

impl Equation {
    fn is_called(&self, names: &[&str]) -> bool {
        self.name
            .as_ref()
            .is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
    }

    fn is_probability(&self) -> bool {
        self.is_called(&["risk", "probability"])
    }

    fn link(&self) -> Parsed<(Link, Expression)> {
        let prediction = &self.prediction;
        let found = as_probability(prediction);
        if found.as_ref().is_some_and(|(_, margin)| slips::is_compared_sum(margin)) {
            return Err(self.last.fault(
                "A comparison takes in the whole sum that this rests on, which is then only 0 or \
                 1. Put the comparison in brackets, as in 0.7*(sbp < 90).",
            ));
        }
        if !self.is_probability() {
            let found = found.or_else(|| Some((Link::Exp, as_exponential(prediction)?)));
            return Ok(found.unwrap_or_else(|| (Link::Identity, prediction.clone())));
        }
        if slips::is_percentage(prediction) {
            return Err(self.last.fault("A risk runs from 0 to 1. Leave out the factor of 100."));
        }
        Ok(found.unwrap_or_else(|| {
            (Link::Identity, prediction.clone().then(vec![Step::Function(Function::Probability)]))
        }))
    }

    fn output(&self) -> Output {
        if self.is_probability() {
            // An equation has no classes to be called after.
            Output { name: THE_OUTCOME.to_owned(), ..Output::only(Quantity::Probability) }
        } else if self.is_called(&["hazard_ratio"]) && as_exponential(&self.prediction).is_some() {
            Output::only(Quantity::HazardRatio)
        } else {
            Output::new(self.name.as_deref().unwrap_or("value"), Quantity::Value)
        }
    }
}
