//! Dense layers, embeddings, activations and normalisations.

use bedside_engine::{Binary, Unary, Value, size};

use super::super::activations;
use super::super::options::LEAST_SPREAD;
use super::call::{Call, Result};
use crate::model::estimator::Activation;

/// `None` for one that changes nothing.
pub fn function(call: &Call, activation: Activation) -> Result<Option<Unary>> {
    Ok(Some(match activation {
        Activation::Identity => return Ok(None),
        Activation::Relu => Unary::Relu,
        Activation::Clamp(min, max) => Unary::Clip { min: min as f32, max: max as f32 },
        Activation::Leaky(slope) => Unary::LeakyRelu(slope as f32),
        Activation::Elu(alpha) => Unary::Elu(alpha as f32),
        Activation::Selu => Unary::Selu { alpha: 1.673_263_2, gamma: 1.050_701 },
        Activation::Tanh => Unary::Tanh,
        Activation::Logistic => Unary::Sigmoid,
        Activation::HardLogistic(slope) => Unary::HardSigmoid { alpha: slope as f32, beta: 0.5 },
        Activation::Softplus => Unary::Softplus,
        Activation::Softsign => Unary::Softsign,
        Activation::Swish => Unary::Silu,
        Activation::HardSwish => Unary::HardSwish,
        Activation::Gelu => Unary::Gelu,
        Activation::Mish => Unary::Mish,
        Activation::Exp => Unary::Exp,
        _ => return call.refused("that activation"),
    }))
}

/// After the layer's own `activation`.
pub fn activated(call: &mut Call, x: Value) -> Result<Value> {
    let saved = &call.layer.options["activation"];
    let last = call.builder.shape(x).len() - 1;
    if saved == "log_softmax" {
        return Ok(call.builder.log_softmax(x, last)?);
    }
    match activations::of_option(call.layer, "activation")? {
        Activation::Softmax if saved["config"]["axis"] == 1 => Ok(call.builder.softmax(x, 1)?),
        Activation::Softmax => Ok(call.builder.softmax(x, last)?),
        other => Ok(call.builder.activate(function(call, other)?, x)?),
    }
}

pub fn activation(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.input()?;
    match call.layer.class {
        "Activation" => activated(call, x),
        "Softmax" => Ok(call.builder.softmax(x, call.axis(shape.len())?)?),
        "PReLU" => {
            let slopes = call.array()?;
            Ok(call.builder.prelu(x, slopes)?)
        }
        _ => {
            let activation = activations::of_layer(call.layer)?.unwrap_or(Activation::Identity);
            Ok(call.builder.activate(function(call, activation)?, x)?)
        }
    }
}

pub fn dense(call: &mut Call) -> Result<Value> {
    let (kernel, bias) = (call.array()?, call.array_if("use_bias")?);
    let weights = call.builder.transpose(kernel, &[1, 0])?;
    let sums = call.builder.dense(call.input()?.0, weights, bias)?;
    activated(call, sums)
}

pub fn embedding(call: &mut Call) -> Result<Value> {
    let table = call.array()?;
    Ok(call.builder.lookup(table, call.input()?.0)?)
}

/// An option that is a number, or a list of them.
fn listed(call: &mut Call, option: &str) -> Result<Value> {
    let values: Vec<_> = call.layer.numbers(option)?.iter().map(|&number| number as f32).collect();
    Ok(call.builder.constant(&[values.len()], values)?)
}

pub fn rescaling(call: &mut Call) -> Result<Value> {
    let (scale, offset) = (listed(call, "scale")?, listed(call, "offset")?);
    let (x, shape) = call.input()?;
    let rescaled = call.builder.scale_and_shift(x, Some(scale), Some(offset))?;
    if call.builder.shape(rescaled) == shape { Ok(rescaled) } else { call.refused("that scale") }
}

/// Values for the cells of some of the input's `axes`, shaped to be broadcast against it.
fn spread(call: &mut Call, values: Value, axes: &[usize]) -> Result<Value> {
    let (_, mut shape) = call.input()?;
    if !axes.is_sorted() {
        return call.refused("its axes out of order");
    }
    let is_shared = size(call.builder.shape(values))? == 1;
    for axis in (0..shape.len()).filter(|axis| is_shared || !axes.contains(axis)) {
        shape[axis] = 1;
    }
    Ok(call.builder.reshape(values, &shape)?)
}

/// Its statistics are among its options if they were given, and are weights if it was adapted.
pub fn normalisation(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.input()?;
    let axes = call.axes("axis", shape.len())?;
    let (mean, variance) = match call.arrays.next() {
        Some(mean) => (mean, call.array()?),
        None => (listed(call, "mean")?, listed(call, "variance")?),
    };
    // The number of rows that it has seen.
    call.arrays.next();
    let (mean, variance) = (spread(call, mean, &axes)?, spread(call, variance, &axes)?);
    let root = call.builder.unary(Unary::Sqrt, variance)?;
    let root =
        call.builder.unary(Unary::Clip { min: LEAST_SPREAD as f32, max: f32::INFINITY }, root)?;
    if call.layer.is_set("invert", false) {
        return Ok(call.builder.scale_and_shift(x, Some(root), Some(mean))?);
    }
    let centred = call.builder.binary(Binary::Sub, x, mean)?;
    Ok(call.builder.binary(Binary::Div, centred, root)?)
}

/// Batch, layer and group normalisation.
pub fn standardise(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.input()?;
    let axes = call.axes("axis", shape.len())?;
    let epsilon = call.layer.number("epsilon")?.unwrap_or(1e-3) as f32;
    let next = |call: &mut Call| call.array().and_then(|values| spread(call, values, &axes));
    let scale = call.layer.is_set("scale", true).then(|| next(call)).transpose()?;
    let shift = call.layer.is_set("center", true).then(|| next(call)).transpose()?;
    let standard = match call.layer.class {
        "BatchNormalization" => {
            let (mean, variance) = (next(call)?, next(call)?);
            call.builder.standardise(x, mean, variance, epsilon)?
        }
        "LayerNormalization" => call.builder.layer_norm(x, &axes, epsilon)?,
        _ => {
            let axis = call.axis(shape.len())?;
            let groups = match call.layer.number("groups")? {
                Some(-1.0) => shape[axis],
                _ => call.required("groups", 1)?[0],
            };
            let channels_first = call.builder.move_axis(x, axis, 1)?;
            let standard = call.builder.group_norm(channels_first, groups, epsilon)?;
            call.builder.move_axis(standard, 1, axis)?
        }
    };
    Ok(call.builder.scale_and_shift(standard, scale, shift)?)
}
