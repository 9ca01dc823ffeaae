//! Tensors that are read and written by index.

use crate::{Builder, Result, Value, Window};

#[derive(Clone, Debug)]
pub struct Tensor {
    pub shape: Vec<usize>,
    pub values: Vec<f64>,
}

/// Every index of a shape, with the last axis fastest.
pub fn indices(shape: &[usize]) -> Vec<Vec<usize>> {
    let extended = |all: Vec<Vec<usize>>, &length: &usize| {
        all.iter()
            .flat_map(|index| (0..length).map(move |last| [&index[..], &[last]].concat()))
            .collect()
    };
    shape.iter().fold(vec![Vec::new()], extended)
}

impl Tensor {
    pub fn new(shape: &[usize], values: &[f32]) -> Self {
        Self { shape: shape.into(), values: values.iter().map(|&value| value.into()).collect() }
    }

    pub fn from_fn(shape: &[usize], value: impl Fn(&[usize]) -> f64) -> Self {
        Self {
            shape: shape.into(),
            values: indices(shape).iter().map(|index| value(index)).collect(),
        }
    }

    /// It broadcasts.
    pub fn place(&self, index: &[usize]) -> usize {
        let own = self.shape.iter().zip(&index[index.len() - self.shape.len()..]);
        own.fold(0, |place, (&length, &at)| place * length + if length == 1 { 0 } else { at })
    }

    pub fn at(&self, index: &[usize]) -> f64 {
        self.values[self.place(index)]
    }

    pub fn singles(&self) -> Vec<f32> {
        self.values.iter().map(|&value| value as f32).collect()
    }

    pub fn constant(&self, builder: &mut Builder) -> Result<Value> {
        builder.constant(&self.shape, self.singles())
    }

    pub fn transposed(&self, axes: &[usize]) -> Self {
        let shape: Vec<_> = axes.iter().map(|&axis| self.shape[axis]).collect();
        Self::from_fn(&shape, |index| {
            self.at(&inverse(axes).iter().map(|&axis| index[axis]).collect::<Vec<_>>())
        })
    }
}

pub fn inverse(axes: &[usize]) -> Vec<usize> {
    (0..axes.len()).filter_map(|old| axes.iter().position(|&axis| axis == old)).collect()
}

pub fn replaced(index: &[usize], axis: usize, value: usize) -> Vec<usize> {
    [&index[..axis], &[value], &index[axis + 1..]].concat()
}

/// The output's spatial axes, by PyTorch's formula.
pub fn slid(window: &Window, spatial: &[usize]) -> Vec<usize> {
    let length = |axis: usize| {
        let (before, stride) = (window.pads[axis], window.strides[axis]);
        let padded = spatial[axis] + before + window.pads[axis + spatial.len()];
        let steps = (padded as f64
            - (window.dilations[axis] * (window.kernel[axis] - 1) + 1) as f64)
            / stride as f64;
        let count = if window.ceil { steps.ceil() } else { steps.floor() } as usize + 1;
        count - usize::from(window.ceil && (count - 1) * stride >= spatial[axis] + before)
    };
    (0..spatial.len()).map(length).collect()
}

/// The cell under a tap of an output's window, unless it is padding.
pub fn under(
    window: &Window,
    spatial: &[usize],
    output: &[usize],
    tap: &[usize],
) -> Option<Vec<usize>> {
    let cell = |axis: usize| {
        let padded = output[axis] * window.strides[axis] + tap[axis] * window.dilations[axis];
        padded.checked_sub(window.pads[axis]).filter(|&cell| cell < spatial[axis])
    };
    (0..spatial.len()).map(cell).collect()
}
