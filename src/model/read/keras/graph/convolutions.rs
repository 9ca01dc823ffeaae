//! Convolutions of each kind, and poolings.

use bedside_engine::{Reduce, Value, Window, size};

use super::super::weights::wrong_weights;
use super::call::{Call, Result};
use super::values::activated;

pub fn convolve(call: &mut Call) -> Result<Value> {
    let (x, spatial) = call.map()?;
    let (class, axes) = (call.layer.class, spatial.len());
    let is_separable = class.starts_with("Separable");
    let is_depthwise = is_separable || class.starts_with("Depthwise");
    let kernel = filters(call, axes, is_depthwise)?;
    let pointwise = is_separable.then(|| filters(call, axes, false)).transpose()?;
    let bias = call.array_if("use_bias")?;
    let mut window = Window::new(&call.required("kernel_size", axes)?);
    window.strides = call.required("strides", axes)?;
    window.dilations = call.lengths("dilation_rate", axes)?.unwrap_or(window.dilations);
    let groups = match is_depthwise {
        true => call.builder.shape(x)[1],
        false => call.lengths("groups", 1)?.map_or(1, |groups| groups[0]),
    };
    let made = if class.ends_with("Transpose") {
        let added = transposed_padding(call, &mut window)?;
        call.builder.conv_transpose(x, kernel, bias, &window, groups, &added)?
    } else if let Some(pointwise) = pointwise {
        let filtered =
            call.builder.conv(x, kernel, None, &padded(call, window, &spatial)?, groups)?;
        call.builder.conv(filtered, pointwise, bias, &Window::new(&vec![1; axes]), 1)?
    } else {
        call.builder.conv(x, kernel, bias, &padded(call, window, &spatial)?, groups)?
    };
    let made = call.unmap(made)?;
    activated(call, made)
}

/// The next array, from Keras' `[kernel.., inputs, outputs]` to `[outputs, inputs, kernel..]`.
fn filters(call: &mut Call, axes: usize, is_depthwise: bool) -> Result<Value> {
    let mut kernel = call.array()?;
    let shape = call.builder.shape(kernel).to_vec();
    if shape.len() != axes + 2 {
        return Err(wrong_weights().into());
    }
    if is_depthwise {
        let grouped = [&shape[..axes], &[1, shape[axes] * shape[axes + 1]]].concat();
        kernel = call.builder.reshape(kernel, &grouped)?;
    }
    let order: Vec<_> = [axes + 1, axes].into_iter().chain(0..axes).collect();
    Ok(call.builder.transpose(kernel, &order)?)
}

fn span(window: &Window, axis: usize) -> Result<usize> {
    let (kernel, dilation) = (window.kernel[axis], window.dilations[axis]);
    Ok(size(&[kernel, dilation])? - dilation + 1)
}

fn padded(call: &Call, mut window: Window, spatial: &[usize]) -> Result<Window> {
    match call.text("padding", "valid") {
        "valid" => {}
        "same" => window = window.same(spatial, true)?,
        "causal" if spatial.len() == 1 => window.pads[0] = span(&window, 0)? - 1,
        _ => return call.refused("that padding"),
    }
    Ok(window)
}

/// Sets what is cut from a transposed convolution's result, and gives what is added after it.
fn transposed_padding(call: &Call, window: &mut Window) -> Result<Vec<usize>> {
    let axes = window.kernel.len();
    let mut added = Vec::new();
    for axis in 0..axes {
        let (span, stride) = (span(window, axis)?, window.strides[axis]);
        let cut = match call.text("padding", "valid") {
            "valid" => 0,
            "same" => span.saturating_sub(stride),
            _ => return call.refused("that padding"),
        };
        (window.pads[axis], window.pads[axis + axes]) = (cut / 2, cut.div_ceil(2));
        added.push(stride.saturating_sub(span));
    }
    Ok(added)
}

pub fn pool(call: &mut Call) -> Result<Value> {
    if call.layer.class == "GlobalAveragePooling1D"
        && let Some(mean) = super::masks::average(call)?
    {
        return Ok(mean);
    }
    let (x, spatial) = call.map()?;
    let (is_max, axes) = (call.layer.class.contains("Max"), spatial.len());
    let pooled = if call.layer.class.starts_with("Global") {
        let reduce = if is_max { Reduce::Max } else { Reduce::Mean };
        call.builder.reduce(reduce, x, &[2, 3][..axes], call.layer.is_set("keepdims", false))?
    } else {
        let mut window = Window::new(&call.required("pool_size", axes)?);
        window.strides = call.lengths("strides", axes)?.unwrap_or_else(|| window.kernel.clone());
        let window = padded(call, window, &spatial)?;
        match is_max {
            true => call.builder.max_pool(x, &window)?,
            false => call.builder.average_pool(x, &window, false)?,
        }
    };
    call.unmap(pooled)
}
