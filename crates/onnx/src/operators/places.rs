//! Operators that take or put values by their places, which the input may decide.

use bedside_engine::{Binary, Compare, Value, size};

use super::arithmetic::{EXACT, exact};
use crate::call::Call;
use crate::{Element, Result};

pub fn gather(call: &mut Call) -> Result<Option<Value>> {
    let (x, shape) = call.shaped(0)?;
    let axis = call.axis(0, shape.len())?;
    let Some(indices) = call.optional(1) else { return Ok(None) };
    let to = [&shape[..axis], call.builder.shape(indices), &shape[axis + 1..]].concat();
    let taken = take(call, x, axis, indices)?;
    Ok(Some(call.builder.reshape(taken, &to)?))
}

/// The axis stays, with a place for each index.
fn take(call: &mut Call, x: Value, axis: usize, indices: Value) -> Result<Value> {
    if let Some(fixed) = call.builder.values(indices) {
        let length = call.builder.shape(x)[axis];
        let places = fixed.iter().map(|&index| call.index(index as i64, length));
        let places = places.collect::<Result<Vec<_>>>()?;
        return Ok(call.builder.take(x, axis, &places)?);
    }
    let listed = call.builder.reshape(indices, &[size(call.builder.shape(indices))?])?;
    let table = call.builder.move_axis(x, axis, 0)?;
    let rows = call.builder.lookup(table, listed)?;
    Ok(call.builder.move_axis(rows, 0, axis)?)
}

/// Sees `x` as so many `rows`, and gives those at `places` the shape `to`.
fn take_rows(call: &mut Call, x: Value, rows: usize, places: Value, to: &[usize]) -> Result<Value> {
    if rows as f32 > EXACT {
        return Err(call.node.unsupported("among more than 16 million places"));
    }
    let width = size(call.builder.shape(x))? / rows;
    let table = call.builder.reshape(x, &[rows, width])?;
    let taken = take(call, table, 0, places)?;
    Ok(call.builder.reshape(taken, to)?)
}

/// 0, 1, 2 and so on, along the first of `rank` axes.
pub fn counting(call: &mut Call, count: usize, rank: usize) -> Result<Value> {
    call.table(&[vec![count], vec![1; rank - 1]].concat(), &|place| place as f32)
}

/// Indices along an axis, times its `step`. One that is out of range is refused, and so reaches no other axis.
fn offsets(call: &mut Call, indices: Value, length: usize, step: usize) -> Result<Value> {
    let all = call.table(&[length], &|place| (place * step) as f32)?;
    let (shape, taken) = (call.builder.shape(indices).to_vec(), take(call, all, 0, indices)?);
    Ok(call.builder.reshape(taken, &shape)?)
}

/// For each index, its place among all the values of a tensor of the shape `from`.
fn element_places(call: &mut Call, from: &[usize], along: usize, indices: Value) -> Result<Value> {
    let to = call.builder.shape(indices).to_vec();
    let fits = |axis: usize| axis == along || to[axis] <= from[axis];
    call.require(from.len() == to.len() && (0..to.len()).all(fits))?;
    let others = call.table(&to, &|mut cell| {
        let (mut place, mut step) = (0, 1);
        for axis in (0..to.len()).rev() {
            place += if axis == along { 0 } else { cell % to[axis] * step };
            step *= from[axis];
            cell /= to[axis];
        }
        place as f32
    })?;
    let own = offsets(call, indices, from[along], size(&from[along + 1..])?)?;
    Ok(call.builder.binary(Binary::Add, own, others)?)
}

fn take_elements(call: &mut Call, along: usize, indices: Value) -> Result<Value> {
    let ((x, from), to) = (call.shaped(0)?, call.builder.shape(indices).to_vec());
    let places = element_places(call, &from, along, indices)?;
    take_rows(call, x, size(&from)?, places, &to)
}

pub fn gather_elements(call: &mut Call) -> Result<Value> {
    take_elements(call, call.axis(0, call.shaped(0)?.1.len())?, call.value(1)?)
}

pub fn gather_places(call: &mut Call) -> Result<Value> {
    let (rows, places, shape) = named_rows(call)?;
    take_rows(call, call.value(0)?, rows, places, &shape)
}

/// The second input indexes the first's leading axes. This gives how many rows those axes make,
/// the rows that are named, and the shape of them all together.
fn named_rows(call: &mut Call) -> Result<(usize, Value, Vec<usize>)> {
    let ((_, from), (indices, mut to)) = (call.shaped(0)?, call.shaped(1)?);
    let shared = call.length(call.node.integer("batch_dims", 0))?;
    let end = to.pop().map(|depth| shared + depth).filter(|&end| end <= from.len());
    let end = end.ok_or_else(|| call.node.malformed())?;
    call.require(to.get(..shared) == Some(&from[..shared]))?;
    let block = size(&from[shared..end])?;
    let shape = [&to[..shared], &vec![1; to.len() + 1 - shared]].concat();
    let mut places = call.table(&shape, &|case| (case * block) as f32)?;
    for axis in shared..end {
        let own = call.builder.slice(indices, to.len(), axis - shared, 1, 1)?;
        let own = offsets(call, own, from[axis], size(&from[axis + 1..end])?)?;
        places = call.builder.binary(Binary::Add, own, places)?;
    }
    Ok((size(&from[..end])?, places, [&to, &from[end..]].concat()))
}

pub fn scatter(call: &mut Call) -> Result<Value> {
    if call.node.text("reduction", "none") != "none" {
        return Err(call.node.unsupported_value("reduction"));
    }
    let (x, shape) = call.shaped(0)?;
    let (rows, places) = if call.operator() == "ScatterND" {
        named_rows(call).map(|(rows, places, _)| (rows, places))?
    } else {
        let along = call.axis(0, shape.len())?;
        (size(&shape)?, element_places(call, &shape, along, call.value(1)?)?)
    };
    let (places, width) = (call.fixed(places, "places")?, size(&shape)? / rows);
    let old = call.builder.reshape(x, &[rows, width])?;
    let new = call.builder.reshape(call.value(2)?, &[places.len(), width])?;
    let both = call.builder.concat(&[old, new], 0)?;
    let mut sources: Vec<_> = (0..rows).collect();
    for (update, &place) in places.iter().enumerate() {
        sources[call.index(place as i64, rows)?] = rows + update;
    }
    let sources = call.table(&[rows], &|row| sources[row] as f32)?;
    take_rows(call, both, rows + places.len(), sources, &shape)
}

/// A sequence's lengths, in the `shape` given. One that is not from 0 to `steps` is refused.
pub fn lengths(call: &mut Call, place: usize, steps: usize, shape: &[usize]) -> Result<Value> {
    let given = call.builder.reshape(call.value(place)?, shape)?;
    let (zero, beyond) = (call.builder.scalar(0.0)?, call.builder.scalar(steps as f32 + 1.0)?);
    let is_negative = call.builder.compare(Compare::Less, given, zero)?;
    let given = call.builder.select(is_negative, beyond, given)?;
    offsets(call, given, steps + 1, 1)
}

/// Whether an input of lengths is absent, or says that every sequence has all its `steps`.
pub fn is_whole(call: &Call, place: usize, steps: usize) -> bool {
    let are_whole = |lengths: &[f32]| lengths.iter().all(|&length| length == steps as f32);
    call.optional(place).is_none_or(|x| call.builder.values(x).is_some_and(|own| are_whole(&own)))
}

pub fn reverse(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let axis = call.index(call.node.integer("time_axis", 0), shape.len())?;
    let steps = shape[axis];
    if is_whole(call, 1, steps) {
        return Ok(call.builder.slice(x, axis, steps - 1, steps, -1)?);
    }
    let cases = call.index(call.node.integer("batch_axis", 1), shape.len())?;
    let mut each = vec![1; shape.len()];
    each[cases] = shape[cases];
    let lengths = lengths(call, 1, steps, &each)?;
    let step = counting(call, steps, shape.len() - axis)?;
    let left = call.builder.binary(Binary::Sub, lengths, step)?;
    let mirrored = call.builder.affine(left, 1.0, -1.0)?;
    let is_within = call.builder.compare(Compare::Less, step, lengths)?;
    let sources = call.builder.select(is_within, mirrored, step)?;
    let sources = call.builder.expand(sources, &shape)?;
    take_elements(call, axis, sources)
}

/// Packing sorts the cases by length, and there is only one.
pub fn sort(call: &mut Call) -> Result<Vec<Option<Value>>> {
    let (x, shape) = call.shaped(0)?;
    if shape[call.axis(-1, shape.len())?] > 1 {
        return Err(call.node.unsupported("to sort values"));
    }
    call.require(
        call.node.integer("k", 1) == 1 && call.number(1, "a count")?.unwrap_or(1.0) == 1.0,
    )?;
    Ok(vec![Some(x), Some(call.table(&shape, &|_| 0.0)?)])
}

pub fn one_hot(call: &mut Call) -> Result<Value> {
    let (indices, mut shape) = call.shaped(0)?;
    let depth = call.number(1, "a depth")?.ok_or_else(|| call.node.malformed())?;
    let [off, on] = call.numbers(2, "values")?.unwrap_or_default()[..] else {
        return Err(call.node.malformed());
    };
    if call.element == Element::Float && !call.builder.is_constant(indices) {
        return Err(call.node.unsupported("on indices that are not integers"));
    }
    let axis = call.axis(-1, shape.len() + 1)?;
    shape.insert(axis, 1);
    let classes = counting(call, call.length(depth as i64)?, shape.len() - axis)?;
    let builder = &mut *call.builder;
    let (indices, zero) = (builder.reshape(indices, &shape)?, builder.scalar(0.0)?);
    let is_negative = builder.compare(Compare::Less, indices, zero)?;
    let from_end = builder.affine(indices, 1.0, depth.trunc())?;
    let indices = builder.select(is_negative, from_end, indices)?;
    let mut result = builder.compare(Compare::Equal, indices, classes)?;
    if (off, on) != (0.0, 1.0) {
        result = builder.affine(result, on - off, off)?;
    }
    call.element = call.symbol(2).map_or(Element::Float, |values| values.element);
    exact(call, result)
}
