//! Recurrent layers, written out step by step, so that every rule covers them.

use super::{Binary, Builder, Value};
use crate::error::{mismatch, require};
use crate::{Result, Unary};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Simple,
    /// With the places of the input gate, the forget gate, the candidate and the output gate among
    /// the blocks of weights, and what is applied to the memory before the output gate.
    Lstm {
        blocks: [usize; 4],
        squash: Option<Unary>,
    },
    /// The blocks are the update gate, the reset gate and the candidate. The reset gate acts on the
    /// state either before its weights, or after them.
    Gru {
        reset_after: bool,
    },
}

/// One direction of one layer. An activation of `None` changes nothing.
#[derive(Clone, Copy)]
pub struct Recurrent {
    pub cell: Cell,
    /// `[blocks * units, inputs]`.
    pub weights: Value,
    /// `[blocks * units, units]`.
    pub state_weights: Value,
    pub bias: Option<Value>,
    pub state_bias: Option<Value>,
    pub gate: Option<Unary>,
    pub candidate: Option<Unary>,
    pub backwards: bool,
    pub gaps: Option<Gaps>,
}

/// Steps that are passed over, and leave the state as it was.
#[derive(Clone, Copy)]
pub struct Gaps {
    /// `[steps, batch, 1]`, and zero at a gap.
    pub is_real: Value,
    /// If not, a gap repeats the output before it, which is zeros at first.
    pub give_zeros: bool,
}

pub struct Unrolled {
    /// The output at each of the input's steps, in the input's order: `[steps, batch, units]`.
    pub states: Value,
    /// What is left at the end, each `[batch, units]`: the state, and then an LSTM's memory.
    pub last: Vec<Value>,
}

/// Some rows of the state's weights, and of their bias.
type Part = (Value, Option<Value>);

impl Builder {
    /// `x` is `[steps, batch, inputs]`. `initial` is like [`Unrolled::last`], and zero where it has nothing.
    pub fn recurrent(
        &mut self,
        x: Value,
        layer: &Recurrent,
        initial: [Option<Value>; 2],
    ) -> Result<Unrolled> {
        let (blocks, kept) = match layer.cell {
            Cell::Simple => (1, 1),
            Cell::Lstm { .. } => (4, 2),
            Cell::Gru { .. } => (3, 1),
        };
        let (&[steps, batch, _], &[rows, units]) = (self.shape(x), self.shape(layer.state_weights))
        else {
            return Err(mismatch(
                "a recurrent layer",
                self.shape(x),
                self.shape(layer.state_weights),
            ));
        };
        require(rows == blocks * units, "a recurrent layer's weights do not fit its units")?;
        let zero = self.scalar(0.0)?;
        let mut last = Vec::new();
        for state in &initial[..kept] {
            let state = self.expand(state.unwrap_or(zero), &[batch, units])?;
            last.push(self.reshape(state, &[batch, units])?);
        }
        // Every step's input is weighted in one product.
        let weighted = self.dense(x, layer.weights, layer.bias)?;
        // A GRU's candidate has a product of its own. Each part is cut out once, so that the steps share it.
        let first = if blocks == 3 { 2 * units } else { rows };
        let mut parts = Vec::new();
        for (start, count) in
            [(0, first), (first, rows - first)].into_iter().filter(|part| part.1 > 0)
        {
            let bias =
                layer.state_bias.map(|bias| self.slice(bias, 0, start, count, 1)).transpose()?;
            parts.push((self.slice(layer.state_weights, 0, start, count, 1)?, bias));
        }
        let is_real =
            layer.gaps.map(|gaps| self.expand(gaps.is_real, &[steps, batch, units])).transpose()?;
        let mut output = zero;
        let mut states = Vec::new();
        for count in 0..steps {
            let step = if layer.backwards { steps - 1 - count } else { count };
            let input = self.slice(weighted, 0, step, 1, 1)?;
            let input = self.reshape(input, &[batch, rows])?;
            let before = last.clone();
            self.advance(layer, &parts, input, &mut last)?;
            if let Some((gaps, is_real)) = layer.gaps.zip(is_real) {
                let is_real = self.slice(is_real, 0, step, 1, 1)?;
                let is_real = self.reshape(is_real, &[batch, units])?;
                output =
                    self.select(is_real, last[0], if gaps.give_zeros { zero } else { output })?;
                for (state, before) in last.iter_mut().zip(before) {
                    *state = self.select(is_real, *state, before)?;
                }
            } else {
                output = last[0];
            }
            states.push(self.reshape(output, &[1, batch, units])?);
        }
        if layer.backwards {
            states.reverse();
        }
        Ok(Unrolled { states: self.concat(&states, 0)?, last })
    }

    fn advance(
        &mut self,
        layer: &Recurrent,
        parts: &[Part],
        input: Value,
        last: &mut [Value],
    ) -> Result<()> {
        let state = last[0];
        let units = self.shape(state)[1];
        let block = |builder: &mut Self, x, place: usize, activation| {
            let block = builder.slice(x, 1, place * units, units, 1)?;
            builder.activate(activation, block)
        };
        last[0] = match layer.cell {
            Cell::Simple => {
                let sums = self.with_state(input, state, parts[0])?;
                self.activate(layer.candidate, sums)?
            }
            Cell::Lstm { blocks: [admit, forget, candidate, emit], squash } => {
                let sums = self.with_state(input, state, parts[0])?;
                let admit = block(self, sums, admit, layer.gate)?;
                let forget = block(self, sums, forget, layer.gate)?;
                let candidate = block(self, sums, candidate, layer.candidate)?;
                let emit = block(self, sums, emit, layer.gate)?;
                last[1] = self.blend([forget, last[1]], [admit, candidate])?;
                let memory = self.activate(squash, last[1])?;
                self.binary(Binary::Mul, emit, memory)?
            }
            Cell::Gru { reset_after } => {
                let gates = self.slice(input, 1, 0, 2 * units, 1)?;
                let gates = self.with_state(gates, state, parts[0])?;
                let update = block(self, gates, 0, layer.gate)?;
                let reset = block(self, gates, 1, layer.gate)?;
                let own = block(self, input, 2, None)?;
                let sums = if reset_after {
                    let weighted = self.dense(state, parts[1].0, parts[1].1)?;
                    let passed = self.binary(Binary::Mul, reset, weighted)?;
                    self.binary(Binary::Add, own, passed)?
                } else {
                    let passed = self.binary(Binary::Mul, reset, state)?;
                    self.with_state(own, passed, parts[1])?
                };
                let candidate = self.activate(layer.candidate, sums)?;
                let rest = self.affine(update, -1.0, 1.0)?;
                self.blend([update, state], [rest, candidate])?
            }
        };
        Ok(())
    }

    fn with_state(&mut self, input: Value, state: Value, (weights, bias): Part) -> Result<Value> {
        let weighted = self.dense(state, weights, bias)?;
        self.binary(Binary::Add, input, weighted)
    }

    fn blend(&mut self, [a, b]: [Value; 2], [c, d]: [Value; 2]) -> Result<Value> {
        let (first, second) = (self.binary(Binary::Mul, a, b)?, self.binary(Binary::Mul, c, d)?);
        self.binary(Binary::Add, first, second)
    }
}
