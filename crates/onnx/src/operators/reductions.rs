//! Reductions, and the normalisations that are made of them.

use bedside_engine::{Binary, Builder, Reduce, Unary, Value, size};

use super::arithmetic::exact;
use crate::call::Call;
use crate::{Element, Result};

const USUAL_EPSILON: f32 = 1e-5;

pub fn reduce(call: &mut Call) -> Result<Value> {
    let node = call.node;
    if node.operator == "ReduceProd" && call.symbol(0).is_some_and(|x| x.value.is_none()) {
        call.require(call.element == Element::Integer)?;
        return call.table(if node.integer("keepdims", 1) == 0 { &[] } else { &[1] }, &|_| 1.0);
    }
    let (x, shape) = call.shaped(0)?;
    let axes = match call.integers("axes", 1)? {
        Some(axes) if !axes.is_empty() => call.axes(1, shape.len())?,
        _ if node.is_set("noop_with_empty_axes") => Vec::new(),
        _ => (0..shape.len()).collect(),
    };
    let builder = &mut *call.builder;
    let kept = match &node.operator["Reduce".len()..] {
        "Sum" => builder.reduce(Reduce::Sum, x, &axes, true)?,
        "Mean" => builder.reduce(Reduce::Mean, x, &axes, true)?,
        "Max" => builder.reduce(Reduce::Max, x, &axes, true)?,
        "Min" => builder.reduce(Reduce::Min, x, &axes, true)?,
        "L1" => sum_of(builder, Unary::Abs, x, &axes)?,
        "SumSquare" => sum_of(builder, Unary::Pow(2.0), x, &axes)?,
        "L2" => length(builder, x, &axes)?,
        "LogSumExp" => {
            let largest = builder.reduce(Reduce::Max, x, &axes, true)?;
            let shifted = builder.binary(Binary::Sub, x, largest)?;
            let total = sum_of(builder, Unary::Exp, shifted, &axes)?;
            let log = builder.unary(Unary::Log, total)?;
            builder.binary(Binary::Add, log, largest)?
        }
        _ => product(call, x, &axes)?,
    };
    if call.element == Element::Integer && matches!(&*node.operator, "ReduceMean" | "ReduceL2") {
        return Err(node.unsupported("on whole numbers"));
    }
    if node.integer("keepdims", 1) != 0 {
        return Ok(kept);
    }
    let left = (0..shape.len()).filter(|axis| !axes.contains(axis)).map(|axis| shape[axis]);
    Ok(call.builder.reshape(kept, &left.collect::<Vec<_>>())?)
}

fn sum_of(builder: &mut Builder, function: Unary, x: Value, axes: &[usize]) -> Result<Value> {
    let terms = builder.unary(function, x)?;
    Ok(builder.reduce(Reduce::Sum, terms, axes, true)?)
}

fn length(builder: &mut Builder, x: Value, axes: &[usize]) -> Result<Value> {
    let squares = sum_of(builder, Unary::Pow(2.0), x, axes)?;
    Ok(builder.unary(Unary::Sqrt, squares)?)
}

fn product(call: &mut Call, mut x: Value, axes: &[usize]) -> Result<Value> {
    for &axis in axes {
        let factors = x;
        x = call.builder.slice(factors, axis, 0, 1, 1)?;
        for place in 1..call.builder.shape(factors)[axis] {
            let factor = call.builder.slice(factors, axis, place, 1, 1)?;
            x = call.builder.binary(Binary::Mul, x, factor)?;
        }
    }
    exact(call, x)
}

pub fn global_pool(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let reduce = if call.operator() == "GlobalMaxPool" { Reduce::Max } else { Reduce::Mean };
    Ok(call.builder.reduce(reduce, x, &(2..shape.len()).collect::<Vec<_>>(), true)?)
}

pub fn running_sum(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let [axis] = call.required("an axis", 1)?[..] else { return Err(call.node.malformed()) };
    let axis = call.index(axis, shape.len())?;
    let (count, last) = (shape[axis], shape.len() - 1);
    let (is_exclusive, is_reversed) = (call.node.is_set("exclusive"), call.node.is_set("reverse"));
    let terms = call.table(&[count, count], &|cell| {
        let (to, from) = (cell / count, cell % count);
        f32::from(if to == from { !is_exclusive } else { (from < to) != is_reversed })
    })?;
    let rows = call.builder.move_axis(x, axis, last)?;
    let sums = call.builder.dense(rows, terms, None)?;
    Ok(call.builder.move_axis(sums, last, axis)?)
}

pub fn softmax(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    // Before opset 13, it is over that axis and all that follow it.
    let is_joint = call.settings.opset < 13;
    let axis = call.axis(if is_joint { 1 } else { -1 }, shape.len())?;
    let joined = [&shape[..axis], &[size(&shape[axis..])?]].concat();
    let scores = if is_joint { call.builder.reshape(x, &joined)? } else { x };
    let result = match call.operator() {
        "Softmax" => call.builder.softmax(scores, axis)?,
        _ => call.builder.log_softmax(scores, axis)?,
    };
    Ok(call.builder.reshape(result, &shape)?)
}

/// An input with a value for each of the first's channels, shaped to be broadcast against it.
fn by_channel(call: &mut Call, place: usize) -> Result<Value> {
    Ok(call.builder.along(call.value(place)?, call.value(0)?, 1)?)
}

fn scaled_by_channel(call: &mut Call, standard: Value) -> Result<Value> {
    let (scale, shift) = (by_channel(call, 1)?, by_channel(call, 2)?);
    Ok(call.builder.scale_and_shift(standard, Some(scale), Some(shift))?)
}

pub fn batch_norm(call: &mut Call) -> Result<Value> {
    // Before opset 14, only its further outputs say that it is training.
    let has_statistics = call.node.outputs.iter().skip(1).any(|name| !name.is_empty());
    if call.node.is_set("training_mode") || has_statistics {
        return Err(call.node.unsupported("in training mode (call model.eval() before exporting)"));
    }
    if call.node.integer("spatial", 1) != 1 {
        return Err(call.node.unsupported_value("spatial"));
    }
    let (mean, variance) = (by_channel(call, 3)?, by_channel(call, 4)?);
    let epsilon = call.node.float("epsilon", USUAL_EPSILON);
    let standard = call.builder.standardise(call.value(0)?, mean, variance, epsilon)?;
    scaled_by_channel(call, standard)
}

pub fn group_norm(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let channels = shape[call.index(1, shape.len())?];
    let groups = call.length(call.node.integer("num_groups", channels as i64))?;
    if call.shaped(1)?.1 != [channels] {
        return Err(call.node.unsupported("with a scale for each group (export with opset 21)"));
    }
    let standard = call.builder.group_norm(x, groups, call.node.float("epsilon", USUAL_EPSILON))?;
    scaled_by_channel(call, standard)
}

pub fn layer_norm(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let axes: Vec<_> = (call.axis(-1, shape.len())?..shape.len()).collect();
    let epsilon = call.node.float("epsilon", USUAL_EPSILON);
    let standard = if call.operator() == "LayerNormalization" {
        call.builder.layer_norm(x, &axes, epsilon)?
    } else {
        let squares = call.builder.unary(Unary::Pow(2.0), x)?;
        let mean_square = call.builder.reduce(Reduce::Mean, squares, &axes, true)?;
        let zero = call.builder.scalar(0.0)?;
        call.builder.standardise(x, zero, mean_square, epsilon)?
    };
    Ok(call.builder.scale_and_shift(standard, call.optional(1), call.optional(2))?)
}

pub fn unit_norm(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let axes = [call.axis(-1, shape.len())?];
    let norm = match call.node.integer("p", 2) {
        1 => sum_of(call.builder, Unary::Abs, x, &axes)?,
        2 => length(call.builder, x, &axes)?,
        _ => return Err(call.node.unsupported_value("p")),
    };
    // Zeros stay zeros.
    let norm =
        call.builder.unary(Unary::Clip { min: f32::MIN_POSITIVE, max: f32::INFINITY }, norm)?;
    Ok(call.builder.binary(Binary::Div, x, norm)?)
}
