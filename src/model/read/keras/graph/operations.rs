//! Functions of tensors that Keras saves as layers: sums over an axis, and the working out of masks.

use bedside_engine::{Binary, Compare, Reduce, Value};

use super::super::options::has;
use super::call::{Call, Result};
use super::{OPERATIONS, merges};

pub fn operation(call: &mut Call) -> Result<Value> {
    let name = call.text("function", call.layer.class);
    let reduce = match name {
        "Sum" | "math.reduce_sum" => Reduce::Sum,
        "Mean" | "math.reduce_mean" => Reduce::Mean,
        "Max" | "math.reduce_max" => Reduce::Max,
        _ if has(OPERATIONS, call.layer.class) => return logic(call),
        _ if call.arguments.axis.is_some() => return call.refused("the argument \"axis\""),
        _ => return merges::arithmetic(call),
    };
    let x = call.input()?.0;
    reduced(call, reduce, x)
}

fn reduced(call: &mut Call, reduce: Reduce, x: Value) -> Result<Value> {
    let rank = call.builder.shape(x).len();
    let axes = match call.arguments.axis {
        Some(axis) => vec![call.axis_at(axis, "axis", rank)?],
        None => call.axes("axis", rank)?,
    };
    if axes.is_empty() {
        return call.refused("no axis");
    }
    Ok(call.builder.reduce(reduce, x, &axes, call.layer.is_set("keepdims", false))?)
}

fn logic(call: &mut Call) -> Result<Value> {
    let (operands, zero) = (merges::operands(call)?, call.builder.scalar(0.0)?);
    Ok(match (call.layer.class, &operands[..]) {
        ("NotEqual", &[a, b]) => call.builder.compare(Compare::NotEqual, a, b)?,
        ("LogicalOr", &[a, b]) => {
            let a = call.builder.compare(Compare::NotEqual, a, zero)?;
            let b = call.builder.compare(Compare::NotEqual, b, zero)?;
            call.builder.binary(Binary::Max, a, b)?
        }
        ("Any", &[x]) => {
            let holds = call.builder.compare(Compare::NotEqual, x, zero)?;
            reduced(call, Reduce::Max, holds)?
        }
        ("ExpandDims", &[x]) => {
            let mut shape = call.builder.shape(x).to_vec();
            shape.insert(call.axis(shape.len() + 1)?, 1);
            call.builder.reshape(x, &shape)?
        }
        (class @ ("ZerosLike" | "OnesLike"), &[x]) => {
            let shape = call.builder.shape(x).to_vec();
            let value = call.builder.scalar(f32::from(class == "OnesLike"))?;
            call.builder.expand(value, &shape)?
        }
        _ => return call.refused("those inputs"),
    })
}
