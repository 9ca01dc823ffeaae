//! The masks that pass from layer to layer, and say which steps are padding. Releases differ in how they pass.

use bedside_engine::{Binary, Compare, Reduce, Value};

use super::super::Release;
use super::super::options::has;
use super::call::{Call, Result};

/// Their output has their input's mask.
const KEEPING: &str = "Dense Activation ReLU LeakyReLU ELU PReLU Rescaling Normalization \
                       BatchNormalization LayerNormalization MultiHeadAttention Attention";
/// They would heed a mask in a way that is not reproduced.
const REFUSING: &str = "Softmax GroupNormalization";

#[derive(Clone, Copy, PartialEq)]
pub enum Mask {
    None,
    /// It has the tensor's shape without its last axis, and is zero at padding.
    Known(Value),
    /// Different masks were merged, or its release may have dropped it.
    Unknown,
}

impl Call<'_> {
    /// That of an operand.
    pub fn mask(&self, place: usize) -> Result<Option<Value>> {
        match self.arguments.masks.get(place) {
            Some(Mask::Known(mask)) => Ok(Some(*mask)),
            Some(Mask::Unknown) => self.refused("a mask that cannot be followed this far"),
            _ => Ok(None),
        }
    }

    /// The mask of a `[batch, steps, width]` operand, as `[batch, steps, 1]`.
    pub fn step_mask(&mut self, place: usize) -> Result<Option<Value>> {
        let Some(mask) = self.mask(place)? else { return Ok(None) };
        let [batch, steps] = *self.builder.shape(mask) else {
            return self.refused("a mask that is not of its steps");
        };
        Ok(Some(self.builder.reshape(mask, &[batch, steps, 1])?))
    }
}

/// Refuses a mask that the layer would heed.
pub fn check(call: &Call) -> Result<()> {
    let layer = call.layer;
    // Keras 3's attention may take the mask off its own input, which other layers then see without it.
    let is_choosy = layer.release.0 > 2
        && has("Multiply Maximum Minimum MultiHeadAttention Attention", layer.class);
    let is_masked = call.arguments.masks.iter().any(|mask| *mask != Mask::None);
    if is_masked && (has(REFUSING, layer.class) || is_choosy && !is_operation(call)) {
        return call.refused("a mask");
    }
    Ok(())
}

/// One of `keras.ops` may have a layer's class, and passes on no mask.
fn is_operation(call: &Call) -> bool {
    call.layer.options.get("trainable").is_none()
}

/// The mask of the layer's output.
pub fn passed(call: &mut Call) -> Result<Mask> {
    let (layer, masks) = (call.layer, &call.arguments.masks);
    let first = masks.first().copied().unwrap_or(Mask::None);
    Ok(match layer.class {
        _ if is_operation(call) => Mask::None,
        "Embedding" if layer.is_set("mask_zero", false) => Mask::Known(differs(call, 0.0)?),
        "Masking" => Mask::Known(real_steps(call, false)?),
        "LSTM" | "GRU" | "SimpleRNN" | "Bidirectional" => {
            let own = layer.options["layer"].get("config").unwrap_or(layer.options);
            let has_steps = own["return_sequences"] == true;
            if has_steps { past_steps(layer.release, first) } else { Mask::None }
        }
        "Add" | "Subtract" | "Multiply" | "Average" | "Maximum" | "Minimum" | "Concatenate" => {
            merged(call)?
        }
        class if has(KEEPING, class) => first,
        _ => Mask::None,
    })
}

/// After a layer that goes step by step. Keras 3.12 keeps the mask, and 3.16 drops it.
pub fn past_steps(release: Release, mask: Mask) -> Mask {
    match release {
        _ if mask == Mask::None || release <= (3, 12) => mask,
        (3, 16) => Mask::None,
        _ => Mask::Unknown,
    }
}

fn merged(call: &mut Call) -> Result<Mask> {
    let masks = call.arguments.masks.clone();
    let Some(&first) = masks.iter().find(|mask| **mask != Mask::None) else {
        return Ok(Mask::None);
    };
    let sides = call.arguments.tensors(call.layer)?;
    let rank = call.builder.shape(sides[0]).len();
    let has_rank = |&side: &Value| call.builder.shape(side).len() == rank;
    let is_joined = call.layer.class == "Concatenate";
    if !sides.iter().all(has_rank) || is_joined && call.axis(rank)? != rank - 1 {
        return Ok(Mask::Unknown);
    }
    if masks.iter().all(|mask| *mask == first) {
        return Ok(first);
    }
    if call.layer.release.0 > 2 {
        let ends = call.layer.release >= (3, 6) && !is_joined && masks.contains(&Mask::None);
        return Ok(if ends { Mask::None } else { Mask::Unknown });
    }
    // In Keras 2, a step is real if every mask says so.
    masks.into_iter().try_fold(Mask::None, |all, mask| match (all, mask) {
        (Mask::None, only) | (only, Mask::None) => Ok(only),
        (Mask::Known(a), Mask::Known(b)) => {
            Ok(Mask::Known(call.builder.binary(Binary::Mul, a, b)?))
        }
        _ => Ok(Mask::Unknown),
    })
}

fn differs(call: &mut Call, padding: f32) -> Result<Value> {
    let padding = call.builder.scalar(padding)?;
    Ok(call.builder.compare(Compare::NotEqual, call.input()?.0, padding)?)
}

fn real_steps(call: &mut Call, keep_axis: bool) -> Result<Value> {
    let differs = differs(call, call.layer.number("mask_value")?.unwrap_or(0.0) as f32)?;
    let last = call.builder.shape(differs).len() - 1;
    Ok(call.builder.reduce(Reduce::Max, differs, &[last], keep_axis)?)
}

pub fn masking(call: &mut Call) -> Result<Value> {
    let (is_real, zero) = (real_steps(call, true)?, call.builder.scalar(0.0)?);
    Ok(call.builder.select(is_real, call.input()?.0, zero)?)
}

/// The mean of the steps that are not padding.
pub fn average(call: &mut Call) -> Result<Option<Value>> {
    let Some(is_real) = call.step_mask(0)? else { return Ok(None) };
    if call.is_channels_first() {
        return call.refused("a mask and its channels first");
    }
    let keep = call.layer.is_set("keepdims", false);
    let real = call.builder.binary(Binary::Mul, call.input()?.0, is_real)?;
    let total = call.builder.reduce(Reduce::Sum, real, &[1], keep)?;
    let count = call.builder.reduce(Reduce::Sum, is_real, &[1], keep)?;
    Ok(Some(call.builder.binary(Binary::Div, total, count)?))
}
