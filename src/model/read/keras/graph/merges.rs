//! Layers that join tensors, and the arithmetic that Keras saves as layers.

use bedside_engine::{Binary, Value};

use super::arguments::Operand;
use super::call::{Call, Result};
use crate::error::quoted;

pub fn operands(call: &mut Call) -> Result<Vec<Value>> {
    let mut operands = Vec::new();
    for operand in &call.arguments.operands {
        operands.push(match *operand {
            Operand::Tensor(value) => value,
            Operand::Number(number) => call.builder.scalar(number)?,
        });
    }
    Ok(operands)
}

pub fn arithmetic(call: &mut Call) -> Result<Value> {
    let name = call.text("function", call.layer.class);
    let op = match name {
        "Add" | "Average" | "__operators__.add" | "math.add" => Binary::Add,
        "Subtract" | "math.subtract" => Binary::Sub,
        "Multiply" | "math.multiply" => Binary::Mul,
        "Divide" | "TrueDivide" | "math.truediv" | "math.divide" => Binary::Div,
        "Maximum" | "math.maximum" => Binary::Max,
        "Minimum" | "math.minimum" => Binary::Min,
        _ => return call.refused(&format!("the function {}", quoted(name))),
    };
    let mut operands = operands(call)?;
    let rank = operands.iter().map(|&x| call.builder.shape(x).len()).max().unwrap_or(0);
    if operands.len() < 2 || rank == 0 {
        return call.refused("fewer than two inputs");
    }
    // A tensor with fewer axes gains them after the batch's.
    for operand in &mut operands {
        if let [batch, ref rest @ ..] = *call.builder.shape(*operand) {
            let raised = [&[batch], &vec![1; rank - 1 - rest.len()][..], rest].concat();
            *operand = call.builder.reshape(*operand, &raised)?;
        }
    }
    let mut result = operands[0];
    for &operand in &operands[1..] {
        result = call.builder.binary(op, result, operand)?;
    }
    if name == "Average" {
        result = call.builder.affine(result, 1.0 / operands.len() as f32, 0.0)?;
    }
    Ok(result)
}

pub fn concatenate(call: &mut Call) -> Result<Value> {
    let parts = call.arguments.tensors(call.layer)?;
    let axis = call.axis(parts.first().map_or(0, |&first| call.builder.shape(first).len()))?;
    Ok(call.builder.concat(&parts, axis)?)
}

pub fn dot(call: &mut Call) -> Result<Value> {
    let sides = call.arguments.tensors(call.layer)?;
    let listed = call.layer.numbers("axes")?;
    if sides.len() != 2 || !(1..=2).contains(&listed.len()) {
        return call.refused("other than two inputs");
    }
    let mut matrices = Vec::new();
    let mut shape = vec![call.builder.shape(sides[0])[0]];
    for (side, listed) in sides.into_iter().zip(listed.repeat(2)) {
        let rank = call.builder.shape(side).len();
        let axis = (if listed < 0.0 { listed + rank as f64 } else { listed }) as usize;
        if axis == 0 || rank > 3 {
            return call.refused("those axes");
        }
        let rows = call.builder.move_axis(side, axis, rank - 1)?;
        let own = call.builder.shape(rows).to_vec();
        shape.extend(&own[1..rank - 1]);
        matrices.push(
            call.builder
                .reshape(rows, &[own[0], own[1..rank - 1].iter().product(), own[rank - 1]])?,
        );
    }
    let columns = call.builder.move_axis(matrices[1], 2, 1)?;
    let product = call.builder.matmul(matrices[0], columns)?;
    shape.resize(shape.len().max(2), 1);
    Ok(call.builder.reshape(product, &shape)?)
}
