//! Operators that work value by value.

use bedside_engine::{Binary, Compare, Unary, Value};

use crate::call::Call;
use crate::{Element, Result};

/// An f32 holds every whole number below this.
pub const EXACT: f32 = (1 << 24) as f32;

/// An activation by its ONNX name, with `setting` giving each of its numbers, or else the usual one.
pub fn activation(name: &str, setting: &mut dyn FnMut(&str, f32) -> f32) -> Option<Unary> {
    Some(match name {
        "Abs" => Unary::Abs,
        "Ceil" => Unary::Ceil,
        "Cos" => Unary::Cos,
        "Elu" => Unary::Elu(setting("alpha", 1.0)),
        "Erf" => Unary::Erf,
        "Exp" => Unary::Exp,
        "Floor" => Unary::Floor,
        "HardSigmoid" => {
            Unary::HardSigmoid { alpha: setting("alpha", 0.2), beta: setting("beta", 0.5) }
        }
        "HardSwish" => Unary::HardSwish,
        "LeakyRelu" => Unary::LeakyRelu(setting("alpha", 0.01)),
        "Log" => Unary::Log,
        "Mish" => Unary::Mish,
        "Reciprocal" => Unary::Reciprocal,
        "Relu" => Unary::Relu,
        "Round" => Unary::Round,
        "Selu" => {
            Unary::Selu { alpha: setting("alpha", 1.673_263_2), gamma: setting("gamma", 1.050_701) }
        }
        "Sigmoid" => Unary::Sigmoid,
        "Sign" => Unary::Sign,
        "Sin" => Unary::Sin,
        "Softplus" => Unary::Softplus,
        "Softsign" => Unary::Softsign,
        "Sqrt" => Unary::Sqrt,
        "Tanh" => Unary::Tanh,
        _ => return None,
    })
}

pub fn unary(call: &mut Call) -> Result<Value> {
    let (x, node) = (call.value(0)?, call.node);
    refuse_wrapping(call)?;
    let builder = &mut *call.builder;
    if let Some(function) = activation(&node.operator, &mut |name, usual| node.float(name, usual)) {
        let result = builder.unary(function, x)?;
        let product = match function {
            Unary::Sigmoid => Some(Unary::Silu),
            Unary::HardSigmoid { alpha, beta: 0.5 } if alpha == 1.0 / 6.0 => Some(Unary::HardSwish),
            _ => None,
        };
        call.gates.extend(product.map(|product| (result, (x, product))));
        return Ok(result);
    }
    let alpha = node.float("alpha", 1.0);
    Ok(match &*node.operator {
        "Neg" => builder.affine(x, -1.0, 0.0)?,
        "Not" => builder.affine(x, -1.0, 1.0)?,
        "Erfc" => {
            let erf = builder.unary(Unary::Erf, x)?;
            builder.affine(erf, -1.0, 1.0)?
        }
        "IsNaN" => {
            call.element = Element::Boolean;
            builder.compare(Compare::NotEqual, x, x)?
        }
        "Gelu" => match node.text("approximate", "none") {
            "none" => builder.unary(Unary::Gelu, x)?,
            "tanh" => builder.unary(Unary::GeluTanh, x)?,
            _ => return Err(node.unsupported_value("approximate")),
        },
        "ThresholdedRelu" => {
            let (threshold, zero) = (builder.scalar(alpha)?, builder.scalar(0.0)?);
            let passes = builder.compare(Compare::Greater, x, threshold)?;
            builder.select(passes, x, zero)?
        }
        "Celu" | "Swish" if alpha <= 0.0 => return Err(node.unsupported_value("alpha")),
        name => {
            let (function, scale) =
                if name == "Celu" { (Unary::Elu(1.0), 1.0 / alpha) } else { (Unary::Silu, alpha) };
            let stretched = builder.affine(x, scale, 0.0)?;
            let result = builder.unary(function, stretched)?;
            builder.affine(result, 1.0 / scale, 0.0)?
        }
    })
}

pub fn clip(call: &mut Call) -> Result<Value> {
    let x = call.value(0)?;
    let min = call.number(1, "a bound")?.unwrap_or(call.node.float("min", f32::NEG_INFINITY));
    let max = call.number(2, "a bound")?.unwrap_or(call.node.float("max", f32::INFINITY));
    Ok(call.builder.unary(Unary::Clip { min: min.min(max), max }, x)?)
}

fn refuse_wrapping(call: &Call) -> Result<()> {
    match call.element {
        Element::Byte | Element::Short => Err(call.node.unsupported("on integers of 8 or 16 bits")),
        _ => Ok(()),
    }
}

/// Refuses whole numbers that may have been rounded.
pub fn exact(call: &Call, x: Value) -> Result<Value> {
    let is_whole = call.element == Element::Integer;
    let values = is_whole.then(|| call.builder.values(x)).flatten();
    if values.is_some_and(|values| !values.iter().all(|value| value.abs() < EXACT)) {
        return Err(call.node.unsupported("on whole numbers above 16 million"));
    }
    Ok(x)
}

pub fn binary(call: &mut Call) -> Result<Value> {
    let op = match call.operator() {
        "PRelu" => return Ok(call.builder.prelu(call.value(0)?, call.value(1)?)?),
        "Add" | "Sum" | "Mean" => Binary::Add,
        "Sub" => Binary::Sub,
        "Mul" | "And" => Binary::Mul,
        "Div" => Binary::Div,
        "Pow" => Binary::Pow,
        "Max" | "Or" => Binary::Max,
        _ => Binary::Min,
    };
    let is_choice = matches!(op, Binary::Max | Binary::Min);
    let mut result = call.value(0)?;
    for place in 1..call.given.len() {
        let operand = call.value(place)?;
        if !is_choice {
            refuse_wrapping(call)?;
            exact(call, result).and(exact(call, operand))?;
        }
        result = match fused(call, op, [result, operand]) {
            Some((x, function)) => call.builder.unary(function, x)?,
            None => call.builder.binary(op, result, operand)?,
        };
    }
    if call.operator() == "Mean" {
        result = call.builder.affine(result, 1.0 / call.given.len() as f32, 0.0)?;
    }
    if call.element == Element::Integer && matches!(op, Binary::Div | Binary::Pow) {
        call.fixed(result, "whole numbers")?;
        result = call.builder.unary(Unary::Trunc, result)?;
    }
    if is_choice { Ok(result) } else { exact(call, result) }
}

/// Exporters write some activations as a product. As one node, they get a method's rule for activations.
fn fused(call: &Call, op: Binary, [a, b]: [Value; 2]) -> Option<(Value, Unary)> {
    let gate = |gate, x| call.gates.get(&gate).copied().filter(|(source, _)| *source == x);
    gate(a, b).or(gate(b, a)).filter(|_| op == Binary::Mul)
}

pub fn remainder(call: &mut Call) -> Result<Value> {
    let (a, b) = (exact(call, call.value(0)?)?, exact(call, call.value(1)?)?);
    let a = call.builder.expand(a, &call.shaped(1)?.1)?;
    let shape = call.builder.shape(a).to_vec();
    let b = call.builder.expand(b, &shape)?;
    let (a, b) = (call.fixed(a, "numbers")?, call.fixed(b, "numbers")?);
    let has_divisors_sign = !call.node.is_set("fmod");
    call.table(&shape, &|place| match a[place] % b[place] {
        rest if has_divisors_sign && rest * b[place] < 0.0 => rest + b[place],
        rest => rest,
    })
}

pub fn compare(call: &mut Call) -> Result<Value> {
    let compare = match call.operator() {
        "Equal" => Compare::Equal,
        "Less" => Compare::Less,
        "LessOrEqual" => Compare::LessOrEqual,
        "Greater" => Compare::Greater,
        "GreaterOrEqual" => Compare::GreaterOrEqual,
        _ => Compare::NotEqual,
    };
    call.element = Element::Boolean;
    Ok(call.builder.compare(compare, call.value(0)?, call.value(1)?)?)
}

pub fn select(call: &mut Call) -> Result<Value> {
    call.element = call.symbol(1).map_or(Element::Float, |symbol| symbol.element);
    Ok(call.builder.select(call.value(0)?, call.value(1)?, call.value(2)?)?)
}

pub fn cast(call: &mut Call) -> Result<Option<Value>> {
    let from = call.element;
    call.element = match call.symbol(1) {
        Some(like) => like.element,
        None => Element::new(call.node.integer("to", 0) as i32)?,
    };
    let Some(x) = call.optional(0) else { return Ok(None) };
    Ok(Some(match (from, call.element) {
        (Element::Boolean, _) | (_, Element::Float) | (Element::Byte, Element::Byte) => x,
        (_, Element::Boolean) => {
            let zero = call.builder.scalar(0.0)?;
            call.builder.compare(Compare::NotEqual, x, zero)?
        }
        (Element::Float, Element::Integer) => call.builder.unary(Unary::Trunc, x)?,
        (_, Element::Integer) => x,
        _ => return Err(call.node.unsupported("to integers of 8 or 16 bits")),
    }))
}
