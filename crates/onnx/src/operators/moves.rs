//! Operators that only move values.

use bedside_engine::{Padding, Value, size};

use crate::Result;
use crate::call::Call;

pub fn identity(call: &mut Call) -> Result<Option<Value>> {
    if call.number(2, "a mode")?.is_some_and(|training| training != 0.0) {
        return Err(call.node.unsupported("in training mode (call model.eval() before exporting)"));
    }
    Ok(call.optional(0))
}

pub fn reshape(call: &mut Call) -> Result<Value> {
    let (x, from) = call.shaped(0)?;
    let mut target = call.required("a shape", 1)?;
    // An exporter writes its example's number of cases into a flattening.
    if let ([cases, _], Some(batch)) = (&mut target[..], call.settings.batch)
        && (*cases, from.first()) == (batch as i64, Some(&1))
        && !call.builder.is_constant(x)
    {
        *cases = 1;
    }
    let mut shape = Vec::new();
    for (axis, &length) in target.iter().enumerate() {
        shape.push(match length {
            -1 => 1,
            0 if !call.node.is_set("allowzero") => from[call.index(axis as i64, from.len())?],
            _ => call.length(length)?,
        });
    }
    if let Some(free) = target.iter().position(|&length| length == -1) {
        shape[free] = (size(&from)? / size(&shape)?).max(1);
    }
    Ok(call.builder.reshape(x, &shape)?)
}

pub fn flatten(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let is_end = call.node.integer("axis", 1) == shape.len() as i64;
    let (before, after) =
        shape.split_at(if is_end { shape.len() } else { call.axis(1, shape.len())? });
    Ok(call.builder.reshape(x, &[size(before)?, size(after)?])?)
}

pub fn squeeze(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let is_listed = call.integers("axes", 1)?.is_some_and(|axes| !axes.is_empty());
    let axes = call.axes(1, shape.len())?;
    let stays = |axis: &usize| if is_listed { !axes.contains(axis) } else { shape[*axis] > 1 };
    let left: Vec<_> = (0..shape.len()).filter(stays).map(|axis| shape[axis]).collect();
    Ok(call.builder.reshape(x, &left)?)
}

pub fn unsqueeze(call: &mut Call) -> Result<Value> {
    let (x, mut shape) = call.shaped(0)?;
    let rank = shape.len() + call.required("axes", 1)?.len();
    call.require(rank <= crate::tensor::MOST_AXES)?;
    let axes = call.axes(1, rank)?;
    for axis in (0..rank).filter(|axis| axes.contains(axis)) {
        call.require(axis <= shape.len())?;
        shape.insert(axis, 1);
    }
    Ok(call.builder.reshape(x, &shape)?)
}

pub fn transpose(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let axes = match call.integers("perm", 1)? {
        Some(axes) => call.lengths(&axes)?,
        None => (0..shape.len()).rev().collect(),
    };
    Ok(call.builder.transpose(x, &axes)?)
}

pub fn concat(call: &mut Call) -> Result<Option<Value>> {
    let parts: Vec<_> = (0..call.given.len()).filter_map(|place| call.optional(place)).collect();
    let Some(&first) = parts.first() else { return Ok(None) };
    let axis = call.axis(0, call.builder.shape(first).len())?;
    Ok(Some(call.builder.concat(&parts, axis)?))
}

pub fn split(call: &mut Call) -> Result<Vec<Option<Value>>> {
    let (x, shape) = call.shaped(0)?;
    let axis = call.axis(0, shape.len())?;
    let (length, parts) = (shape[axis], call.node.outputs.len());
    call.require(call.node.integer("num_outputs", parts as i64) == parts as i64)?;
    let counts = match call.integers("split", 1)? {
        Some(counts) => call.lengths(&counts)?,
        None => vec![length.div_ceil(parts); parts],
    };
    let is_even = call.symbol(1).is_none() && call.node.attribute("split").is_none();
    let mut made = Vec::new();
    let mut start = 0;
    for count in counts {
        let count = if is_even { count.min(length - start) } else { count };
        made.push((count > 0).then(|| call.builder.slice(x, axis, start, count, 1)).transpose()?);
        start += count;
    }
    call.require(start == length).map(|()| made)
}

pub fn slice(call: &mut Call) -> Result<Option<Value>> {
    let Some(mut x) = call.optional(0) else { return Ok(None) };
    let shape = call.builder.shape(x).to_vec();
    let (starts, ends) = (call.required("starts", 1)?, call.required("ends", 2)?);
    let axes = call.axes(3, shape.len())?;
    let steps = call.integers("steps", 4)?.unwrap_or_else(|| vec![1; starts.len()]);
    call.require([ends.len(), steps.len()] == [starts.len(); 2] && axes.len() >= starts.len())?;
    for place in 0..starts.len() {
        let length = shape[axes[place]] as i64;
        let step = steps[place].clamp(-length, length);
        call.require(step != 0)?;
        let [start, end] =
            [starts[place], ends[place]].map(|at| if at < 0 { at + length } else { at });
        let (start, end) = match step {
            1.. => (start.clamp(0, length), end.clamp(0, length)),
            _ => (start.clamp(0, length - 1), end.clamp(-1, length - 1)),
        };
        let count = (end - start + step - step.signum()) / step;
        if count <= 0 {
            return Ok(None);
        }
        x = call.builder.slice(x, axes[place], start as usize, count as usize, step as isize)?;
    }
    Ok(Some(x))
}

pub fn expand(call: &mut Call) -> Result<Value> {
    let shape = call.lengths(&call.required("a shape", 1)?)?;
    Ok(call.builder.expand(call.value(0)?, &shape)?)
}

pub fn tile(call: &mut Call) -> Result<Value> {
    let (mut x, mut shape) = call.shaped(0)?;
    let repeats = call.lengths(&call.required("repeats", 1)?)?;
    call.require(repeats.len() == shape.len())?;
    for (axis, count) in repeats.into_iter().enumerate().filter(|(_, count)| *count != 1) {
        let mut raised = shape.clone();
        raised.insert(axis, 1);
        x = call.builder.reshape(x, &raised)?;
        raised[axis] = count;
        x = call.builder.expand(x, &raised)?;
        shape[axis] *= count;
        x = call.builder.reshape(x, &shape)?;
    }
    Ok(x)
}

pub fn pad(call: &mut Call) -> Result<Value> {
    let (mut x, shape) = call.shaped(0)?;
    let (listed, axes) = (call.required("pads", 1)?, call.axes(3, shape.len())?);
    call.require(listed.len() == 2 * axes.len())?;
    let value = call.number(2, "a value")?.unwrap_or(call.node.float("value", 0.0));
    let padding = match call.node.text("mode", "constant") {
        "constant" => Padding::Constant(value),
        "reflect" => Padding::Reflect,
        "edge" => Padding::Edge,
        "wrap" => Padding::Wrap,
        _ => return Err(call.node.unsupported_value("mode")),
    };
    let mut pads = vec![(0, 0); shape.len()];
    for (place, &axis) in axes.iter().enumerate() {
        let (before, after) = (listed[place], listed[place + axes.len()]);
        pads[axis] = (call.length(before.max(0))?, call.length(after.max(0))?);
        // A negative pad crops.
        let cut = |pad: i64| call.length(pad.min(0).saturating_neg());
        let (start, end) = (cut(before)?, cut(after)?);
        x = call.builder.slice(x, axis, start, shape[axis].saturating_sub(start + end), 1)?;
    }
    Ok(call.builder.pad(x, &pads, padding)?)
}

/// A list of tensors is held as one, with a further first axis. So they must have one shape.
pub fn list(call: &mut Call) -> Result<Option<Value>> {
    if call.operator() == "SequenceEmpty" {
        return Ok(None);
    }
    if call.symbol(2).is_some() {
        return Err(call.node.unsupported("with a position"));
    }
    let (x, shape) = call.shaped(1)?;
    if call.optional(0).is_some_and(|earlier| call.builder.shape(earlier).get(1..) != Some(&shape))
    {
        return Err(call.node.unsupported("on tensors of several shapes"));
    }
    call.element = call.symbol(1).map_or(call.element, |symbol| symbol.element);
    let last = call.builder.reshape(x, &[&[1], &shape[..]].concat())?;
    let parts: Vec<_> = call.optional(0).into_iter().chain([last]).collect();
    Ok(Some(call.builder.concat(&parts, 0)?))
}

pub fn join_list(call: &mut Call) -> Result<Value> {
    let (x, mut shape) = call.shaped(0)?;
    let is_stacked = call.node.is_set("new_axis");
    let axis = call.axis(0, shape.len().saturating_sub(usize::from(!is_stacked)))?;
    let stacked = call.builder.move_axis(x, 0, axis)?;
    if is_stacked {
        return Ok(stacked);
    }
    let count = shape.remove(0);
    shape[axis] *= count;
    Ok(call.builder.reshape(stacked, &shape)?)
}
