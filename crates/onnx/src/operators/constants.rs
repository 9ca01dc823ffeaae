//! Operators that make constants.

use bedside_engine::{Value, size};

use super::arithmetic::exact;
use crate::call::{Call, Symbol};
use crate::tensor::Tensor;
use crate::{Element, Result};

pub fn constant(call: &mut Call) -> Result<Option<Value>> {
    let [(name, saved)] = &call.node.attributes[..] else { return Err(call.node.malformed()) };
    let (element, values) = match &**name {
        "value" => return made(call, call.settings.tensor(&saved.t)?),
        "value_float" => (Element::Float, vec![saved.f.unwrap_or(0.0)]),
        "value_floats" => (Element::Float, saved.floats.clone()),
        "value_int" => (Element::Integer, vec![saved.i.unwrap_or(0) as f32]),
        _ => (Element::Integer, saved.ints.iter().map(|&value| value as f32).collect()),
    };
    let shape = if name.ends_with('s') { vec![values.len()] } else { Vec::new() };
    made(call, Tensor { shape, element, values: values.into() })
}

fn made(call: &mut Call, tensor: Tensor) -> Result<Option<Value>> {
    call.element = tensor.element;
    Ok(Symbol::of(call.builder, tensor)?.value)
}

pub fn filled(call: &mut Call) -> Result<Option<Value>> {
    let shape = call.lengths(&call.required("a shape", 0)?)?;
    let Tensor { element, values, .. } = match call.node.attribute("value") {
        Some(saved) => call.settings.tensor(&saved.t)?,
        None => Tensor { shape: Vec::new(), element: Element::Float, values: vec![0.0].into() },
    };
    call.require(values.len() == 1)?;
    call.element = element;
    if shape.contains(&0) {
        return Ok(None);
    }
    let value = call.builder.scalar(values[0])?;
    Ok(Some(call.builder.expand(value, &shape)?))
}

pub fn shape(call: &mut Call) -> Result<Option<Value>> {
    let (_, lengths) = call.shaped(0)?;
    let rank = lengths.len() as i64;
    let [start, end] = [("start", 0), ("end", rank)].map(|(name, usual)| {
        let axis = call.node.integer(name, usual);
        (if axis < 0 { axis + rank } else { axis }).clamp(0, rank) as usize
    });
    let (shape, lengths) = match call.operator() {
        "Size" => (Vec::new(), vec![size(&lengths)?]),
        _ => (vec![end.saturating_sub(start)], lengths[start..end.max(start)].to_vec()),
    };
    let values = lengths.iter().map(|&length| length as f32).collect::<Vec<_>>().into();
    let listed = made(call, Tensor { shape, element: Element::Integer, values })?;
    listed.map(|listed| exact(call, listed)).transpose()
}

pub fn range(call: &mut Call) -> Result<Option<Value>> {
    let bound = |place| call.number(place, "a bound")?.ok_or_else(|| call.node.malformed());
    let (start, end, step) = (bound(0)?, bound(1)?, bound(2)?);
    match ((end - start) / step).ceil() as usize {
        0 => Ok(None),
        count => {
            let values = call.table(&[count], &|place| start + place as f32 * step)?;
            exact(call, values).map(Some)
        }
    }
}

pub fn triangle(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let [.., rows, columns] = shape[..] else { return Err(call.node.malformed()) };
    let diagonal = call.number(1, "a diagonal")?.unwrap_or(0.0) as i64;
    let is_upper = call.node.integer("upper", 1) != 0;
    let kept = call.table(&[rows, columns], &|cell| {
        let above = (cell % columns) as i64 - (cell / columns) as i64;
        f32::from(if is_upper { above >= diagonal } else { above <= diagonal })
    })?;
    let zero = call.builder.scalar(0.0)?;
    Ok(call.builder.select(kept, x, zero)?)
}
