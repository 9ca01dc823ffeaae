//! Where the windows of a convolution or a pooling lie.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::error::require;
use crate::{Error, Limit, Result, size};

/// A sliding window over one or two axes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub kernel: Vec<usize>,
    pub strides: Vec<usize>,
    pub dilations: Vec<usize>,
    /// As in ONNX: before each axis, then after each axis.
    pub pads: Vec<usize>,
    /// Keeps a last window that overhangs the padding, unless it starts past the input.
    pub ceil: bool,
}

impl Window {
    /// Strides and dilations of 1, and no padding.
    pub fn new(kernel: &[usize]) -> Self {
        let axes = kernel.len();
        Self {
            kernel: kernel.into(),
            strides: vec![1; axes],
            dilations: vec![1; axes],
            pads: vec![0; 2 * axes],
            ceil: false,
        }
    }

    /// Pads so that the output is the input over the stride, rounded up. An odd cell goes after the input in Keras'
    /// `same` and ONNX's `SAME_UPPER`, and before it in `SAME_LOWER`.
    pub fn same(mut self, spatial: &[usize], odd_after: bool) -> Result<Self> {
        self.check(spatial)?;
        for (axis, &length) in spatial.iter().enumerate() {
            let last_start = length.saturating_sub(1) / self.strides[axis] * self.strides[axis];
            let total = (last_start + self.span(axis)).saturating_sub(length);
            let before = if odd_after { total / 2 } else { total.div_ceil(2) };
            self.pads[axis] = before;
            self.pads[axis + spatial.len()] = total - before;
        }
        Ok(self)
    }

    pub(crate) fn check(&self, spatial: &[usize]) -> Result<()> {
        let axes = spatial.len();
        if !(1..=2).contains(&axes) {
            return Err(Error::Unsupported(
                "a convolution or pooling over other than one or two axes",
            ));
        }
        let lengths = [self.kernel.len(), self.strides.len(), self.dilations.len()];
        require(
            lengths == [axes; 3] && self.pads.len() == 2 * axes,
            "a window and its input have different axes",
        )?;
        for axis in 0..axes {
            size(&[self.kernel[axis], self.dilations[axis]])?;
            size(&[self.strides[axis]])?;
        }
        self.pads.iter().chain(spatial).try_for_each(|&cells| Limit::Tensor.check(cells as u64))
    }

    pub(crate) fn span(&self, axis: usize) -> usize {
        (self.kernel[axis] - 1) * self.dilations[axis] + 1
    }

    /// `shape` is the batch, the channels, and one or two more axes.
    pub(crate) fn over(&self, shape: &[usize]) -> Result<Grid> {
        let spatial = shape.get(2..).unwrap_or_default();
        self.check(spatial)?;
        let mut grid = Grid::rows(1);
        grid.batch = shape[0];
        for (axis, &input) in spatial.iter().enumerate() {
            let (stride, before) = (self.strides[axis], self.pads[axis]);
            let padded = before + input + self.pads[axis + spatial.len()];
            let overhang = if self.ceil { stride - 1 } else { 0 };
            require(padded + overhang >= self.span(axis), "a window is larger than its input")?;
            let mut output = (padded + overhang - self.span(axis)) / stride + 1;
            if self.ceil && (output - 1) * stride >= before + input {
                output -= 1;
            }
            grid.axes[axis + 2 - spatial.len()] = Axis {
                input,
                output,
                kernel: self.kernel[axis],
                stride,
                dilation: self.dilations[axis],
                before,
            };
        }
        grid.check(shape[1])?;
        Ok(grid)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub input: usize,
    pub output: usize,
    pub kernel: usize,
    pub stride: usize,
    pub dilation: usize,
    pub before: usize,
}

impl Axis {
    /// The input with all the padding that some window reaches.
    pub fn padded(&self) -> usize {
        let reach = (self.output - 1) * self.stride + (self.kernel - 1) * self.dilation + 1;
        reach.max(self.before + self.input)
    }

    /// The taps of a window that fall on the input, each with its cell.
    pub fn taps(self, window: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let start = window * self.stride;
        let first = self.before.saturating_sub(start).div_ceil(self.dilation);
        let end = (self.before + self.input)
            .saturating_sub(start)
            .div_ceil(self.dilation)
            .min(self.kernel);
        (first..end).map(move |tap| (tap, start + tap * self.dilation - self.before))
    }
}

/// Windows over `[batch, height, width, channels]`. A signal has a height of 1.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub batch: usize,
    pub axes: [Axis; 2],
}

impl Grid {
    /// The grid of a dense layer.
    pub fn rows(rows: usize) -> Self {
        let cell = Axis { input: 1, output: 1, kernel: 1, stride: 1, dilation: 1, before: 0 };
        Self { batch: 1, axes: [cell, Axis { input: rows, output: rows, ..cell }] }
    }

    /// After this, no arithmetic on the grid overflows.
    pub fn check(&self, channels: usize) -> Result<()> {
        for axis in &self.axes {
            size(&[axis.input])?;
            size(&[axis.output, axis.stride])?;
            size(&[axis.kernel, axis.dilation])?;
            Limit::Tensor.check(axis.before as u64)?;
        }
        size(&[self.batch, self.axes[0].padded(), self.axes[1].padded(), channels]).map(drop)
    }

    pub fn inputs(&self) -> usize {
        self.batch * self.axes[0].input * self.axes[1].input
    }

    pub fn outputs(&self) -> usize {
        self.batch * self.axes[0].output * self.axes[1].output
    }

    pub fn taps(&self) -> usize {
        self.axes[0].kernel * self.axes[1].kernel
    }

    /// An output cell's case, row and column.
    pub fn place(&self, output: usize) -> [usize; 3] {
        let line = output / self.axes[1].output;
        [line / self.axes[0].output, line % self.axes[0].output, output % self.axes[1].output]
    }

    /// Lists the taps of an output cell's window that fall on the input, row by row, each with its input cell.
    pub fn window(&self, output: usize, taps: &mut Vec<(usize, usize)>) {
        let [down, across] = self.axes;
        let [case, row, column] = self.place(output);
        let columns = across.taps(column);
        taps.clear();
        for (tap_row, y) in down.taps(row) {
            let line = (case * down.input + y) * across.input;
            taps.extend(columns.clone().map(|(tap, x)| (tap_row * across.kernel + tap, line + x)));
        }
    }

    pub fn is_padded(&self) -> bool {
        self.axes.iter().any(|axis| axis.padded() != axis.input)
    }

    pub fn padded_cells(&self) -> usize {
        self.batch * self.axes[0].padded() * self.axes[1].padded()
    }

    /// Where the windows of these output cells start in the padded input.
    pub fn corners(&self, outputs: Range<usize>) -> impl Iterator<Item = usize> {
        let [down, across] = self.axes;
        let (mut corner, mut left) = (0, 0);
        outputs.map(move |output| {
            corner += across.stride;
            if left == 0 {
                let [case, row, column] = self.place(output);
                corner = (case * down.padded() + row * down.stride) * across.padded()
                    + column * across.stride;
                left = across.output - column;
            }
            left -= 1;
            corner
        })
    }

    /// A column is stored as a row is, and the kernels are faster along a row.
    pub fn flattened(self) -> Self {
        let cell = Self::rows(1).axes[0];
        let is_column = self.axes[1].padded() == 1;
        if is_column { Self { axes: [cell, self.axes[0]], ..self } } else { self }
    }

    /// Where a line of the input starts in the padded input.
    pub fn padded_line(&self, line: usize) -> usize {
        let [down, across] = self.axes;
        (line / down.input * down.padded() + down.before + line % down.input) * across.padded()
            + across.before
    }
}
