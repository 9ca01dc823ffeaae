//! Convolutions, poolings, matrix products and attention.

use bedside_engine::{Binary, Compare, Reduce, Value, Window};

use crate::call::Call;
use crate::{Element, Result};

/// A list attribute with a number for each of `count` places.
fn setting(call: &Call, name: &str, count: usize, usual: usize) -> Result<Vec<usize>> {
    match call.node.integers(name) {
        None | Some([]) => Ok(vec![usual; count]),
        Some(listed) => call.require(listed.len() == count).and_then(|()| call.lengths(listed)),
    }
}

/// With the pads that are listed.
fn window(call: &Call, kernel: &[usize]) -> Result<Window> {
    let axes = kernel.len();
    if call.node.attribute("kernel_shape").is_some() {
        call.require(setting(call, "kernel_shape", axes, 0)? == kernel)?;
    }
    Ok(Window {
        kernel: kernel.to_vec(),
        strides: setting(call, "strides", axes, 1)?,
        dilations: setting(call, "dilations", axes, 1)?,
        pads: setting(call, "pads", 2 * axes, 0)?,
        ceil: call.node.is_set("ceil_mode"),
    })
}

/// If `auto_pad` keeps the size: whether an odd cell goes after the input.
fn same(call: &Call) -> Result<Option<bool>> {
    let has_pads = call.node.integers("pads").is_some_and(|pads| pads.iter().any(|&pad| pad != 0));
    match call.node.text("auto_pad", "") {
        "" | "NOTSET" => Ok(None),
        _ if has_pads => Err(call.node.unsupported("with both auto_pad and pads")),
        "VALID" => Ok(None),
        "SAME_UPPER" => Ok(Some(true)),
        "SAME_LOWER" => Ok(Some(false)),
        _ => Err(call.node.unsupported_value("auto_pad")),
    }
}

fn padded_window(call: &Call, kernel: &[usize], shape: &[usize]) -> Result<Window> {
    let window = window(call, kernel)?;
    match same(call)? {
        Some(odd_after) => Ok(Window { ceil: false, ..window }.same(spatial(shape), odd_after)?),
        None => Ok(window),
    }
}

fn spatial(shape: &[usize]) -> &[usize] {
    shape.get(2..).unwrap_or_default()
}

pub fn conv(call: &mut Call) -> Result<Value> {
    let ((x, shape), (weights, filters)) = (call.shaped(0)?, call.shaped(1)?);
    let window = padded_window(call, spatial(&filters), &shape)?;
    let groups = call.length(call.node.integer("group", 1))?;
    Ok(call.builder.conv(x, weights, call.optional(2), &window, groups)?)
}

pub fn conv_transpose(call: &mut Call) -> Result<Value> {
    let ((x, shape), (weights, filters)) = (call.shaped(0)?, call.shaped(1)?);
    let mut window = window(call, spatial(&filters))?;
    let axes = window.kernel.len();
    call.require(spatial(&shape).len() == axes)?;
    let mut added = setting(call, "output_padding", axes, 0)?;
    let is_sized = call.node.integers("output_shape").is_some_and(|sizes| !sizes.is_empty());
    let (sizes, same) = (setting(call, "output_shape", axes, 0)?, same(call)?);
    for axis in (0..axes).filter(|_| is_sized || same.is_some()) {
        let [length, stride, kernel, dilation] =
            [spatial(&shape), &window.strides, &window.kernel, &window.dilations]
                .map(|list| list[axis] as i64);
        let wanted = if is_sized { sizes[axis] as i64 } else { length * stride };
        let excess =
            stride * (length - 1) + added[axis] as i64 + (kernel - 1) * dilation + 1 - wanted;
        let cut = call.length(excess.max(0))?;
        window.pads[axis] = if same == Some(true) { cut / 2 } else { cut.div_ceil(2) };
        window.pads[axis + axes] = cut - window.pads[axis];
        added[axis] += call.length((-excess).max(0))?;
    }
    let groups = call.length(call.node.integer("group", 1))?;
    Ok(call.builder.conv_transpose(x, weights, call.optional(2), &window, groups, &added)?)
}

pub fn pool(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let kernel = setting(call, "kernel_shape", spatial(&shape).len(), 0)?;
    let window = padded_window(call, &kernel, &shape)?;
    Ok(match call.operator() {
        "MaxPool" => call.builder.max_pool(x, &window)?,
        _ => call.builder.average_pool(x, &window, call.node.is_set("count_include_pad"))?,
    })
}

pub fn matmul(call: &mut Call) -> Result<Value> {
    Ok(call.builder.matmul(call.value(0)?, call.value(1)?)?)
}

pub fn gemm(call: &mut Call) -> Result<Value> {
    let mut sides = [call.value(0)?, call.value(1)?];
    for (side, flag) in sides.iter_mut().zip(["transA", "transB"]) {
        if call.node.is_set(flag) {
            let before_last = call.index(-2, call.builder.shape(*side).len())?;
            *side = call.builder.move_axis(*side, before_last, before_last + 1)?;
        }
    }
    let product = call.builder.matmul(sides[0], sides[1])?;
    let product = scaled(call, product, "alpha")?;
    let Some(bias) = call.optional(2) else { return Ok(product) };
    let bias = scaled(call, bias, "beta")?;
    Ok(call.builder.binary(Binary::Add, product, bias)?)
}

fn scaled(call: &mut Call, x: Value, factor: &str) -> Result<Value> {
    match call.node.float(factor, 1.0) {
        1.0 => Ok(x),
        factor => Ok(call.builder.affine(x, factor, 0.0)?),
    }
}

pub fn attention(call: &mut Call) -> Result<Value> {
    if (4..call.given.len()).any(|place| call.symbol(place).is_some()) {
        return Err(call.node.unsupported("with a cache of keys"));
    }
    if call.node.float("softcap", 0.0) != 0.0 {
        return Err(call.node.unsupported("with softcap"));
    }
    let [queries, mut keys, mut values] = [heads(call, 0)?, heads(call, 1)?, heads(call, 2)?];
    let shape = call.builder.shape(queries).to_vec();
    // Several heads of queries may share one of keys and values.
    for shared in [&mut keys, &mut values] {
        let own = call.builder.shape(*shared)[1];
        call.require(shape[1].is_multiple_of(own))?;
        if own != shape[1] {
            let places: Vec<_> = (0..shape[1]).map(|head| head / (shape[1] / own)).collect();
            *shared = call.builder.take(*shared, 1, &places)?;
        }
    }
    let scale = call.node.float("scale", 1.0 / (shape[3] as f32).sqrt());
    let sides = [queries, keys, values];
    let attended = match call.optional(3) {
        Some(mask) => masked(call, sides, scale, mask)?,
        None => call.builder.attention(sides, scale, None, call.node.is_set("is_causal"))?,
    };
    if call.shaped(0)?.1.len() == 4 {
        return Ok(attended);
    }
    let width = call.builder.shape(attended)[3];
    let joined = call.builder.move_axis(attended, 1, 2)?;
    Ok(call.builder.reshape(joined, &[shape[0], shape[2], shape[1] * width])?)
}

/// A query whose keys are all masked gives zeros.
fn masked(call: &mut Call, sides: [Value; 3], scale: f32, mask: Value) -> Result<Value> {
    let [queries, keys] = [0, 1].map(|side| call.builder.shape(sides[side])[2]);
    call.require(call.builder.shape(mask).last() == Some(&keys))?;
    let (zero, shut) = (call.builder.scalar(0.0)?, call.builder.scalar(f32::NEG_INFINITY)?);
    let is_boolean = call.symbol(3).is_some_and(|mask| mask.element == Element::Boolean);
    let mut bias = if is_boolean { call.builder.select(mask, zero, shut)? } else { mask };
    if call.node.is_set("is_causal") {
        let earlier =
            call.table(&[queries, keys], &|cell| f32::from(cell % keys <= cell / keys))?;
        bias = call.builder.select(earlier, bias, shut)?;
    }
    let last = call.builder.shape(bias).len() - 1;
    let largest = call.builder.reduce(Reduce::Max, bias, &[last], true)?;
    let is_open = call.builder.compare(Compare::Greater, largest, shut)?;
    let bias = call.builder.select(is_open, bias, zero)?;
    let attended = call.builder.attention(sides, scale, Some(bias), false)?;
    Ok(call.builder.binary(Binary::Mul, attended, is_open)?)
}

/// An input of attention as `[batch, heads, steps, width]`.
fn heads(call: &mut Call, place: usize) -> Result<Value> {
    let (x, shape) = call.shaped(place)?;
    let [batch, steps, width] = shape[..] else {
        return call.require(shape.len() == 4).map(|()| x);
    };
    let heads =
        call.length(call.node.integer(if place == 0 { "q_num_heads" } else { "kv_num_heads" }, 0))?;
    let split = call.builder.reshape(x, &[batch, steps, heads, width / heads.max(1)])?;
    Ok(call.builder.move_axis(split, 2, 1)?)
}
