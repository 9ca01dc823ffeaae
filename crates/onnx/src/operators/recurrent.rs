//! LSTM, GRU and RNN, in one direction or both.

use bedside_engine::{Cell, Compare, Gaps, Recurrent, Unary, Value};

use super::arithmetic::activation;
use super::places;
use crate::Result;
use crate::call::Call;
use crate::error::quoted;

pub fn recurrent(call: &mut Call) -> Result<Vec<Option<Value>>> {
    let node = call.node;
    call.refuse_set(&["input_forget"])?;
    if let Some(peepholes) = call.optional(7)
        && call.fixed(peepholes, "peepholes")?.iter().any(|&weight| weight != 0.0)
    {
        return Err(node.unsupported("with peepholes"));
    }
    let directions: &[bool] = match node.text("direction", "forward") {
        "forward" => &[false],
        "reverse" => &[true],
        "bidirectional" => &[false, true],
        _ => return Err(node.unsupported_value("direction")),
    };
    // With a layout of 1, the batch comes first in the inputs and the outputs.
    let first = usize::from(node.is_set("layout"));
    let x = call.builder.move_axis(call.value(0)?, first, 0)?;
    let gaps = gaps(call, x)?;
    let [ways, rows, units] = call.shaped(2)?.1[..] else { return Err(node.malformed()) };
    call.require(
        ways == directions.len() && node.integer("hidden_size", units as i64) == units as i64,
    )?;
    let activations = activations(call, ways)?;
    let mut outputs = [Vec::new(), Vec::new(), Vec::new()];
    for (way, (&backwards, own)) in
        directions.iter().zip(activations.chunks(activations.len() / ways)).enumerate()
    {
        let cell = match *own {
            [_] => Cell::Simple,
            [_, _] => Cell::Gru { reset_after: node.is_set("linear_before_reset") },
            _ => Cell::Lstm { blocks: [0, 2, 3, 1], squash: Some(own[2]) },
        };
        let biases = part(call, 3, 0, way)?;
        let mut bias =
            |start| biases.map(|both| call.builder.slice(both, 0, start, rows, 1)).transpose();
        let layer = Recurrent {
            cell,
            bias: bias(0)?,
            state_bias: bias(rows)?,
            weights: part(call, 1, 0, way)?.ok_or_else(|| node.malformed())?,
            state_weights: part(call, 2, 0, way)?.ok_or_else(|| node.malformed())?,
            gate: Some(own[0]),
            candidate: Some(own[usize::from(own.len() > 1)]),
            backwards,
            gaps,
        };
        let initial = [part(call, 5, first, way)?, part(call, 6, first, way)?];
        let unrolled = call.builder.recurrent(x, &layer, initial)?;
        for (output, value) in
            outputs.iter_mut().zip([unrolled.states].into_iter().chain(unrolled.last))
        {
            let mut shape = call.builder.shape(value).to_vec();
            shape.insert(shape.len() - 2, 1);
            output.push(call.builder.reshape(value, &shape)?);
        }
    }
    let mut made = Vec::new();
    for ways in outputs.iter().filter(|ways| !ways.is_empty()) {
        let batch = call.builder.shape(ways[0]).len() - 2;
        let joined = call.builder.concat(ways, batch - 1)?;
        made.push(Some(call.builder.move_axis(
            joined,
            batch,
            if first == 1 { 0 } else { batch },
        )?));
    }
    Ok(made)
}

/// The steps after each sequence's length.
fn gaps(call: &mut Call, x: Value) -> Result<Option<Gaps>> {
    let [steps, batch, _] = *call.builder.shape(x) else { return Err(call.node.malformed()) };
    if places::is_whole(call, 4, steps) {
        return Ok(None);
    }
    let (lengths, step) =
        (places::lengths(call, 4, steps, &[batch, 1])?, places::counting(call, steps, 3)?);
    Ok(Some(Gaps {
        is_real: call.builder.compare(Compare::Less, step, lengths)?,
        give_zeros: true,
    }))
}

/// One direction's part of an input, without the axis of the directions.
fn part(call: &mut Call, place: usize, axis: usize, way: usize) -> Result<Option<Value>> {
    let Some(all) = call.optional(place) else { return Ok(None) };
    let own = call.builder.slice(all, axis, way, 1, 1)?;
    let mut shape = call.builder.shape(own).to_vec();
    shape.remove(axis);
    Ok(Some(call.builder.reshape(own, &shape)?))
}

/// For each direction in turn: that of the gates, of the candidate, and of the memory.
fn activations(call: &Call, ways: usize) -> Result<Vec<Unary>> {
    let usual: &[Unary] = match call.operator() {
        "LSTM" => &[Unary::Sigmoid, Unary::Tanh, Unary::Tanh],
        "GRU" => &[Unary::Sigmoid, Unary::Tanh],
        _ => &[Unary::Tanh],
    };
    let Some(listed) = call.node.attribute("activations") else { return Ok(usual.repeat(ways)) };
    let names = listed.strings.get(..usual.len() * ways).ok_or_else(|| call.node.malformed())?;
    let numbers = |name| call.node.attribute(name).map_or(&[][..], |saved| &saved.floats).iter();
    let (mut alphas, mut betas) = (numbers("activation_alpha"), numbers("activation_beta"));
    let mut setting = |name: &str, usual| {
        (if name == "alpha" { alphas.next() } else { betas.next() }).copied().unwrap_or(usual)
    };
    let mut functions = Vec::new();
    for name in names.iter().map(|name| String::from_utf8_lossy(name)) {
        let refusal = || call.node.unsupported(&format!("with the activation {}", quoted(&name)));
        functions.push(activation(&name, &mut setting).ok_or_else(refusal)?);
    }
    Ok(functions)
}
