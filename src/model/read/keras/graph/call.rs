//! A layer with its inputs and its arrays: what each class's lowering is given.

use bedside_engine::{Builder, Error as EngineError, Value};

use super::super::options::Described;
use super::super::weights::wrong_weights;
use super::arguments::Arguments;
use crate::Error;
use crate::error::quoted;

pub type Result<T> = std::result::Result<T, Fault>;

/// The engine's refusals are kept apart until the layer's name can be added.
pub enum Fault {
    Engine(EngineError),
    Reader(Error),
}

impl From<EngineError> for Fault {
    fn from(error: EngineError) -> Self {
        Self::Engine(error)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Reader(error)
    }
}

pub struct Call<'a> {
    pub builder: &'a mut Builder,
    pub layer: Described<'a>,
    pub arguments: Arguments,
    /// Those that have not been taken, in the order in which the layer made them.
    pub arrays: std::vec::IntoIter<Value>,
}

impl<'a> Call<'a> {
    pub fn within(&self, fault: Fault) -> Error {
        match fault {
            Fault::Engine(EngineError::Invalid(detail)) => Error::Unsupported(format!(
                "The Keras layer {} does not work on an input of this size: {detail}.",
                quoted(self.layer.name())
            )),
            Fault::Engine(error) => error.into(),
            Fault::Reader(error) => error,
        }
    }

    pub fn refused<T>(&self, setting: &str) -> Result<T> {
        Err(self.layer.refused(setting).into())
    }

    /// The one input, and its shape.
    pub fn input(&self) -> Result<(Value, Vec<usize>)> {
        let x = self.arguments.only(self.layer)?;
        Ok((x, self.builder.shape(x).to_vec()))
    }

    pub fn array(&mut self) -> Result<Value> {
        Ok(self.arrays.next().ok_or_else(wrong_weights)?)
    }

    /// The next array, unless the option is off.
    pub fn array_if(&mut self, option: &str) -> Result<Option<Value>> {
        self.layer.is_set(option, true).then(|| self.array()).transpose()
    }

    pub fn text(&self, option: &str, usual: &'a str) -> &'a str {
        self.layer.options[option].as_str().unwrap_or(usual)
    }

    /// A whole number for each of `count` places. One serves them all. `None` if the option is absent.
    pub fn lengths(&self, option: &str, count: usize) -> Result<Option<Vec<usize>>> {
        let numbers = self.layer.numbers(option)?;
        let are_whole = numbers.iter().all(|&n| (0.0..1e9).contains(&n) && n.fract() == 0.0);
        let lengths: Vec<_> = numbers.iter().map(|&number| number as usize).collect();
        match lengths.len() {
            0 => Ok(None),
            1 if are_whole => Ok(Some(lengths.repeat(count))),
            listed if are_whole && listed == count => Ok(Some(lengths)),
            _ => self.refused(&format!("that {option}")),
        }
    }

    pub fn required(&self, option: &str, count: usize) -> Result<Vec<usize>> {
        self.lengths(option, count)?.map_or_else(|| self.refused(&format!("no {option}")), Ok)
    }

    /// None of them is the batch's.
    pub fn axes(&self, option: &str, rank: usize) -> Result<Vec<usize>> {
        self.layer
            .numbers(option)?
            .into_iter()
            .map(|axis| self.axis_at(axis, option, rank))
            .collect()
    }

    pub fn axis_at(&self, axis: f64, option: &str, rank: usize) -> Result<usize> {
        match (if axis < 0.0 { axis + rank as f64 } else { axis }) as usize {
            axis if (1..rank).contains(&axis) => Ok(axis),
            _ => self.refused(&format!("that {option}")),
        }
    }

    pub fn axis(&self, rank: usize) -> Result<usize> {
        match self.axes("axis", rank)?[..] {
            [axis] => Ok(axis),
            _ => self.refused("other than one axis"),
        }
    }

    pub fn is_channels_first(&self) -> bool {
        self.text("data_format", "") == "channels_first"
    }

    /// The input of a 1-D or 2-D layer as `[batch, channels, spatial..]`, and its spatial shape.
    pub fn map(&mut self) -> Result<(Value, Vec<usize>)> {
        let (x, shape) = self.input()?;
        if shape.len() != if self.layer.class.contains("1D") { 3 } else { 4 } {
            return self.refused("an input of that many axes");
        }
        let from = if self.is_channels_first() { 1 } else { shape.len() - 1 };
        let x = self.builder.move_axis(x, from, 1)?;
        Ok((x, self.builder.shape(x)[2..].to_vec()))
    }

    /// Undoes [`Self::map`].
    pub fn unmap(&mut self, x: Value) -> Result<Value> {
        let to = if self.is_channels_first() { 1 } else { self.builder.shape(x).len() - 1 };
        Ok(self.builder.move_axis(x, 1, to)?)
    }
}
