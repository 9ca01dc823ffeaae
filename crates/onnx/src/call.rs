//! A node with its operands: what an operator is given.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use bedside_engine::{Builder, Unary, Value, size};

use crate::Result;
use crate::lowering::Kept;
use crate::node::Node;
use crate::proto::Bytes;
use crate::tensor::{Element, Files, Tensor};

/// The longest list of settings, such as the sizes of a split's parts.
const MOST_SETTINGS: usize = 20_000;

/// For a value that could be multiplied by its own source: that source, and what the product is.
pub type Gates = HashMap<Value, (Value, Unary)>;

/// What a name in the graph stands for.
#[derive(Clone, Copy, PartialEq)]
pub struct Symbol {
    /// `None` for a tensor with no values, which shape arithmetic often makes.
    pub value: Option<Value>,
    pub element: Element,
}

impl Symbol {
    pub fn new(value: Value, element: Element) -> Self {
        Self { value: Some(value), element }
    }

    pub fn of(builder: &mut Builder, Tensor { shape, element, values }: Tensor) -> Result<Self> {
        let value =
            if values.is_empty() { None } else { Some(builder.shared_constant(&shape, values)?) };
        Ok(Self { value, element })
    }
}

/// What holds for all of a file's nodes.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub opset: i64,
    pub files: Files<'a>,
    /// How many cases it was exported for, if that is fixed and more than one.
    pub batch: Option<usize>,
    pub kept: Option<&'a Kept>,
}

impl Settings<'_> {
    pub fn tensor(&self, encoded: &Bytes) -> Result<Tensor> {
        let Some(kept) = self.kept else { return Tensor::read(encoded, self.files) };
        Ok(match kept.tensors.borrow_mut().entry(encoded.as_ptr().addr()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => place.insert(Tensor::read(encoded, self.files)?).clone(),
        })
    }
}

pub struct Call<'a> {
    pub builder: &'a mut Builder,
    pub node: &'a Node,
    pub given: &'a [Option<Symbol>],
    pub settings: Settings<'a>,
    pub gates: &'a mut Gates,
    /// That of the outputs. It starts as the first input's.
    pub element: Element,
}

impl Call<'_> {
    pub fn operator(&self) -> &str {
        &self.node.operator
    }

    pub fn symbol(&self, place: usize) -> Option<Symbol> {
        self.given.get(place).copied().flatten()
    }

    /// `None` if it is left out or empty.
    pub fn optional(&self, place: usize) -> Option<Value> {
        self.symbol(place)?.value
    }

    pub fn value(&self, place: usize) -> Result<Value> {
        self.optional(place).ok_or_else(|| self.node.malformed())
    }

    /// An input and its shape.
    pub fn shaped(&self, place: usize) -> Result<(Value, Vec<usize>)> {
        let x = self.value(place)?;
        Ok((x, self.builder.shape(x).to_vec()))
    }

    /// The values of an input that must be constant. `what` names it in the refusal.
    pub fn fixed(&self, x: Value, what: &str) -> Result<Arc<Vec<f32>>> {
        let refusal = || self.node.unsupported(&format!("with {what} that the input decides"));
        self.builder.values(x).ok_or_else(refusal)
    }

    pub fn numbers(&self, place: usize, what: &str) -> Result<Option<Vec<f32>>> {
        let Some(symbol) = self.symbol(place) else { return Ok(None) };
        let Some(x) = symbol.value else { return Ok(Some(Vec::new())) };
        self.require(size(self.builder.shape(x))? <= MOST_SETTINGS)?;
        Ok(Some(self.fixed(x, what)?.to_vec()))
    }

    pub fn number(&self, place: usize, what: &str) -> Result<Option<f32>> {
        let numbers = self.numbers(place, what)?.unwrap_or_default();
        self.require(numbers.len() <= 1)?;
        Ok(numbers.first().copied())
    }

    /// A list that older opsets have as an attribute, and newer ones as an input.
    pub fn integers(&self, name: &str, place: usize) -> Result<Option<Vec<i64>>> {
        if let Some(listed) = self.node.integers(name) {
            self.require(listed.len() <= MOST_SETTINGS)?;
            return Ok(Some(listed.to_vec()));
        }
        let numbers = self.numbers(place, name)?;
        Ok(numbers.map(|numbers| numbers.iter().map(|&number| number as i64).collect()))
    }

    pub fn required(&self, name: &str, place: usize) -> Result<Vec<i64>> {
        self.integers(name, place)?.ok_or_else(|| self.node.malformed())
    }

    pub fn lengths(&self, lengths: &[i64]) -> Result<Vec<usize>> {
        lengths.iter().map(|&length| self.length(length)).collect()
    }

    /// Two of them can be added without overflowing, on any computer.
    pub fn length(&self, length: i64) -> Result<usize> {
        self.require((0..1 << 30).contains(&length)).map(|()| length as usize)
    }

    /// A place among `count`, which is from the end if it is negative.
    pub fn index(&self, index: i64, count: usize) -> Result<usize> {
        let index = self.length(if index < 0 { index + count as i64 } else { index })?;
        self.require(index < count).map(|()| index)
    }

    pub fn axis(&self, usual: i64, rank: usize) -> Result<usize> {
        self.index(self.node.integer("axis", usual), rank)
    }

    /// Every axis, if none are given.
    pub fn axes(&self, place: usize, rank: usize) -> Result<Vec<usize>> {
        let Some(listed) = self.integers("axes", place)? else { return Ok((0..rank).collect()) };
        self.require(listed.len() <= rank)?;
        listed.iter().map(|&axis| self.index(axis, rank)).collect()
    }

    pub fn require(&self, holds: bool) -> Result<()> {
        if holds { Ok(()) } else { Err(self.node.malformed()) }
    }

    /// Refuses any attribute among `names` that is switched on.
    pub fn refuse_set(&self, names: &[&str]) -> Result<()> {
        match names.iter().find(|name| self.node.is_set(name)) {
            Some(name) => Err(self.node.unsupported(&format!("with {name}"))),
            None => Ok(()),
        }
    }

    /// A constant whose values are worked out from their places.
    pub fn table(&mut self, shape: &[usize], value: &dyn Fn(usize) -> f32) -> Result<Value> {
        Ok(self.builder.constant(shape, (0..size(shape)?).map(value).collect())?)
    }
}
