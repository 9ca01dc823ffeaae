//! Einstein sums in which no operand repeats a letter, as matrix products.

use bedside_engine::{Builder, Reduce, Value};

use crate::Result;
use crate::call::Call;
use crate::tensor::MOST_AXES;

const MOST_LETTERS: usize = 200;

/// A tensor with a label for each axis. Those of an ellipsis are numbered from its end.
struct Term {
    value: Value,
    labels: Vec<u8>,
}

pub fn einsum(call: &mut Call) -> Result<Value> {
    let node = call.node;
    let refusal = || node.unsupported_value("equation");
    let equation = node.text("equation", "");
    call.require(equation.len() <= MOST_LETTERS)?;
    let equation = equation.replace(' ', "");
    let (operands, result) =
        equation.split_once("->").map_or((&*equation, None), |(a, b)| (a, Some(b)));
    let mut terms = Vec::new();
    for (place, spelled) in operands.split(',').enumerate() {
        let (value, shape) = call.shaped(place)?;
        let unnamed = (shape.len() + "...".len()).saturating_sub(spelled.len());
        let labels = labels(spelled, unnamed).filter(|labels| labels.len() == shape.len());
        terms.push(Term { value, labels: labels.ok_or_else(refusal)? });
    }
    call.require(terms.len() == call.given.len())?;
    let uses = |label: u8| terms.iter().filter(|term| term.labels.contains(&label)).count();
    let unnamed = (0..MOST_AXES as u8).filter(|&label| uses(label) > 0).count();
    let wanted = match result {
        Some(spelled) => labels(spelled, unnamed).ok_or_else(refusal)?,
        None => (0..unnamed as u8)
            .rev()
            .chain((b'A'..=b'z').filter(|&label| uses(label) == 1))
            .collect(),
    };
    let mut total = terms.pop().ok_or_else(refusal)?;
    while let Some(term) = terms.pop() {
        let later = terms.iter().flat_map(|term| &term.labels);
        let needed: Vec<_> = wanted.iter().chain(later).copied().collect();
        total = contract(call.builder, term, total, &needed)?;
    }
    let total = total.summed(call.builder, &wanted)?;
    call.require(total.labels.len() == wanted.len())?;
    total.arranged(call.builder, &wanted)
}

fn labels(spelled: &str, unnamed: usize) -> Option<Vec<u8>> {
    let (before, after) = spelled.split_once("...").unwrap_or((spelled, ""));
    let unnamed = if spelled.contains("...") { unnamed as u8 } else { 0 };
    let labels: Vec<_> = before.bytes().chain((0..unnamed).rev()).chain(after.bytes()).collect();
    let are_letters = before.bytes().chain(after.bytes()).all(|byte| byte.is_ascii_alphabetic());
    let are_distinct = (0..labels.len()).all(|place| !labels[..place].contains(&labels[place]));
    (are_letters && are_distinct).then_some(labels)
}

impl Term {
    fn axis(&self, label: &u8) -> Option<usize> {
        self.labels.iter().position(|own| own == label)
    }

    /// Summed over every label but the `needed`.
    fn summed(mut self, builder: &mut Builder, needed: &[u8]) -> Result<Self> {
        let axes = (0..self.labels.len()).filter(|&axis| !needed.contains(&self.labels[axis]));
        self.value = builder.reduce(Reduce::Sum, self.value, &axes.collect::<Vec<_>>(), false)?;
        self.labels.retain(|label| needed.contains(label));
        Ok(self)
    }

    fn arranged(&self, builder: &mut Builder, labels: &[u8]) -> Result<Value> {
        let axes: Vec<_> = labels.iter().filter_map(|label| self.axis(label)).collect();
        Ok(builder.transpose(self.value, &axes)?)
    }

    fn lengths(&self, builder: &Builder, labels: &[u8]) -> Vec<usize> {
        labels
            .iter()
            .filter_map(|label| Some(builder.shape(self.value)[self.axis(label)?]))
            .collect()
    }

    /// With the axes of `batch`, and then those of `rows` as one, and of `columns` as one.
    fn matrices(&self, builder: &mut Builder, [batch, rows, columns]: [&[u8]; 3]) -> Result<Value> {
        let mut shape = self.lengths(builder, batch);
        shape.extend(
            [rows, columns].map(|labels| self.lengths(builder, labels).iter().product::<usize>()),
        );
        let arranged = self.arranged(builder, &[batch, rows, columns].concat())?;
        Ok(builder.reshape(arranged, &shape)?)
    }
}

fn contract(builder: &mut Builder, a: Term, b: Term, needed: &[u8]) -> Result<Term> {
    let a = a.summed(builder, &[needed, &b.labels].concat())?;
    let b = b.summed(builder, &[needed, &a.labels].concat())?;
    let (shared, rows): (Vec<u8>, Vec<u8>) =
        a.labels.iter().partition(|label| b.labels.contains(label));
    let (batch, inner): (Vec<u8>, Vec<u8>) =
        shared.iter().partition(|label| needed.contains(label));
    let columns: Vec<u8> =
        b.labels.iter().copied().filter(|label| !shared.contains(label)).collect();
    let left = a.matrices(builder, [&batch, &rows, &inner])?;
    let right = b.matrices(builder, [&batch, &inner, &columns])?;
    let product = builder.matmul(left, right)?;
    let outer = builder.shape(product)[..batch.len()].to_vec();
    let shape = [outer, a.lengths(builder, &rows), b.lengths(builder, &columns)].concat();
    Ok(Term { value: builder.reshape(product, &shape)?, labels: [batch, rows, columns].concat() })
}
