//! Recurrent layers and attention.

use bedside_engine::{Binary, Cell, Gaps, Recurrent, Value};

use super::super::activations;
use super::super::options::{Described, has};
use super::super::weights::wrong_weights;
use super::call::{Call, Result};
use super::check;
use super::values::function;

pub fn recurrent(call: &mut Call) -> Result<Vec<Value>> {
    let (layer, given) = (call.layer, call.arguments.tensors(call.layer)?);
    let Some((&x, initial)) = given.split_first() else { return call.refused("no input") };
    let backwards = layer.is_set("go_backwards", false);
    let mut made = direction(call, layer, x, initial, backwards)?;
    // By itself, such a layer gives its steps in the order in which it made them.
    if backwards && layer.is_set("return_sequences", false) {
        let steps = call.builder.shape(made[0])[1];
        made[0] = call.builder.slice(made[0], 1, steps - 1, steps, -1)?;
    }
    Ok(made)
}

pub fn bidirectional(call: &mut Call) -> Result<Vec<Value>> {
    let given = call.arguments.tensors(call.layer)?;
    let Some((&x, initial)) = given.split_first() else { return call.refused("no input") };
    let (options, release) = (call.layer.options, call.layer.release);
    let forward = Described::new(&options["layer"], release)?;
    let own = Some(&options["backward_layer"]).filter(|saved| !saved.is_null());
    let backward = own.map_or(Ok(forward), |saved| Described::new(saved, release))?;
    for layer in [forward, backward] {
        check(layer)?;
        if !has("LSTM GRU SimpleRNN", layer.class) || forward.is_set("go_backwards", false) {
            return call.refused("that layer");
        }
    }
    let (first, second) = initial.split_at(initial.len() / 2);
    let first = direction(call, forward, x, first, false)?;
    let second = direction(call, backward, x, second, true)?;
    let (a, b) = (first[0], second[0]);
    let merged = match call.text("merge_mode", "") {
        "concat" => vec![call.builder.concat(&[a, b], call.builder.shape(a).len() - 1)?],
        "sum" => vec![call.builder.binary(Binary::Add, a, b)?],
        "mul" => vec![call.builder.binary(Binary::Mul, a, b)?],
        "ave" => {
            let sum = call.builder.binary(Binary::Add, a, b)?;
            vec![call.builder.affine(sum, 0.5, 0.0)?]
        }
        "" => vec![a, b],
        _ => return call.refused("that merge_mode"),
    };
    Ok([&merged, &first[1..], &second[1..]].concat())
}

/// The output, with any steps in the input's order, and then the states if the layer returns them.
fn direction(
    call: &mut Call,
    layer: Described,
    x: Value,
    initial: &[Value],
    backwards: bool,
) -> Result<Vec<Value>> {
    let gate = function(call, activations::of_option(layer, "recurrent_activation")?)?;
    let candidate = function(call, activations::of_option(layer, "activation")?)?;
    let reset_after = layer.is_set("reset_after", false);
    let (cell, states) = match layer.class {
        "LSTM" => (Cell::Lstm { blocks: [0, 1, 2, 3], squash: candidate }, 2),
        "GRU" => (Cell::Gru { reset_after }, 1),
        _ => (Cell::Simple, 1),
    };
    if !initial.is_empty() && initial.len() != states {
        return call.refused("that initial state");
    }
    let (kernel, state_kernel) = (call.array()?, call.array()?);
    let weights = call.builder.transpose(kernel, &[1, 0])?;
    let state_weights = call.builder.transpose(state_kernel, &[1, 0])?;
    let mut biases = [layer.is_set("use_bias", true).then(|| call.array()).transpose()?, None];
    if let Some(both) = biases[0].filter(|_| reset_after) {
        let rows = call.builder.shape(weights)[0];
        let both = call.builder.reshape(both, &[2 * rows])?;
        for (place, bias) in biases.iter_mut().enumerate() {
            *bias = Some(call.builder.slice(both, 0, place * rows, rows, 1)?);
        }
    }
    let [bias, state_bias] = biases;
    let is_real = call.step_mask(0)?.map(|mask| call.builder.move_axis(mask, 1, 0)).transpose()?;
    let give_zeros = match call.layer.class {
        "Bidirectional" => layer.is_set("return_sequences", false),
        _ => layer.is_set("zero_output_for_mask", false),
    };
    let gaps = is_real.map(|is_real| Gaps { is_real, give_zeros });
    let recurrent = Recurrent {
        cell,
        weights,
        state_weights,
        bias,
        state_bias,
        gate,
        candidate,
        backwards,
        gaps,
    };
    let steps = call.builder.move_axis(x, 1, 0)?;
    let unrolled = call.builder.recurrent(
        steps,
        &recurrent,
        [0, 1].map(|place| initial.get(place).copied()),
    )?;
    let mut made = match layer.is_set("return_sequences", false) {
        true => vec![call.builder.move_axis(unrolled.states, 0, 1)?],
        false if gaps.is_none() => vec![unrolled.last[0]],
        false => {
            let shape = call.builder.shape(unrolled.states).to_vec();
            let step = if backwards { 0 } else { shape[0] - 1 };
            let last = call.builder.slice(unrolled.states, 0, step, 1, 1)?;
            vec![call.builder.reshape(last, &shape[1..])?]
        }
    };
    made.extend(unrolled.last.into_iter().filter(|_| layer.is_set("return_state", false)));
    Ok(made)
}

/// The queries, the keys and the values, each `[batch, steps, width]`. Keras takes the values second.
fn attended(call: &Call) -> Result<[Value; 3]> {
    let sides = match call.arguments.tensors(call.layer)?[..] {
        [queries, values] => [queries, values, values],
        [queries, values, keys] => [queries, keys, values],
        _ => return call.refused("those inputs"),
    };
    if sides.iter().any(|&side| call.builder.shape(side).len() != 3) {
        return call.refused("inputs that are not sequences");
    }
    Ok(sides)
}

pub fn attention(call: &mut Call) -> Result<Value> {
    let mut sides = attended(call)?;
    if call.text("score_mode", "dot") != "dot" {
        return call.refused("that score_mode");
    }
    if call.layer.is_set("use_scale", false) {
        let scale = call.array()?;
        sides[0] = call.builder.binary(Binary::Mul, sides[0], scale)?;
    }
    let keys = call.step_mask(1)?.map(|mask| call.builder.move_axis(mask, 1, 2)).transpose()?;
    let attended = attend(call, sides, 1.0, keys)?;
    let Some(is_real) = call.step_mask(0)? else { return Ok(attended) };
    Ok(call.builder.binary(Binary::Mul, attended, is_real)?)
}

fn attend(call: &mut Call, sides: [Value; 3], scale: f32, mask: Option<Value>) -> Result<Value> {
    const LOW: f32 = -1e9;
    let (builder, [queries, keys, values]) = (&mut *call.builder, sides);
    let Some(mut mask) = mask else {
        return Ok(builder.attention(sides, scale, None, call.arguments.is_causal)?);
    };
    let scores = builder.attention_scores([queries, keys], scale)?;
    let shape = builder.shape(scores).to_vec();
    let last = shape.len() - 1;
    if call.arguments.is_causal {
        let earlier = builder.causal_mask([shape[last - 1], shape[last]], [1.0, 0.0])?;
        mask = builder.binary(Binary::Mul, mask, earlier)?;
    }
    let low = builder.affine(mask, -LOW, LOW)?;
    let scores = builder.binary(Binary::Add, scores, low)?;
    let weights = builder.softmax(scores, last)?;
    Ok(builder.matmul(weights, values)?)
}

/// Which queries may attend to which keys, to be broadcast against `[batch, heads, queries, keys]`.
fn pairs(call: &mut Call) -> Result<Option<Value>> {
    // Earlier releases did not look at their inputs' masks.
    if call.layer.release < (2, 10) {
        return Ok(None);
    }
    let mut pairs = None;
    for place in 0..3 {
        let Some(mask) = call.step_mask(place)? else { continue };
        let [batch, steps] = [0, 1].map(|axis| call.builder.shape(mask)[axis]);
        let shape = if place == 0 { [batch, 1, steps, 1] } else { [batch, 1, 1, steps] };
        let mask = call.builder.reshape(mask, &shape)?;
        pairs = Some(call.builder.scale_and_shift(mask, pairs, None)?);
    }
    Ok(pairs)
}

pub fn multi_head_attention(call: &mut Call) -> Result<Value> {
    let mut sides = attended(call)?;
    if call.axes("attention_axes", 3)?.iter().any(|&axis| axis != 1) {
        return call.refused("those attention_axes");
    }
    for side in &mut sides {
        let (kernel, [width, heads, each]) = kernel(call)?;
        let projected = project(call, *side, kernel, [width, heads * each])?;
        let shape = [&call.builder.shape(projected)[..2], &[heads, each]].concat();
        let split = call.builder.reshape(projected, &shape)?;
        *side = call.builder.move_axis(split, 2, 1)?;
    }
    let scale = 1.0 / (call.builder.shape(sides[0])[3] as f32).sqrt();
    let mask = pairs(call)?;
    let attended = attend(call, sides, scale, mask)?;
    let joined = call.builder.move_axis(attended, 1, 2)?;
    let (kernel, [heads, each, width]) = kernel(call)?;
    let shape = [&call.builder.shape(joined)[..2], &[heads * each]].concat();
    let joined = call.builder.reshape(joined, &shape)?;
    project(call, joined, kernel, [heads * each, width])
}

fn kernel(call: &mut Call) -> Result<(Value, [usize; 3])> {
    let kernel = call.array()?;
    Ok((kernel, call.builder.shape(kernel).try_into().map_err(|_| wrong_weights())?))
}

/// By `kernel`, seen as a matrix of that `shape`, and the bias that follows it.
fn project(call: &mut Call, x: Value, kernel: Value, shape: [usize; 2]) -> Result<Value> {
    let bias = call.array_if("use_bias")?;
    let matrix = call.builder.reshape(kernel, &shape)?;
    let weights = call.builder.transpose(matrix, &[1, 0])?;
    Ok(call.builder.dense(x, weights, bias)?)
}
