//! Operators that change a picture's size.

use bedside_engine::{Value, size};

use crate::Result;
use crate::call::Call;

pub fn resize(call: &mut Call) -> Result<Value> {
    let ((mut x, shape), node) = (call.shaped(0)?, call.node);
    call.refuse_set(&["antialias", "exclude_outside"])?;
    if node.text("keep_aspect_ratio_policy", "stretch") != "stretch" {
        return Err(node.unsupported_value("keep_aspect_ratio_policy"));
    }
    let is_old = call.settings.opset < 11;
    let scales = match node.attribute("scales") {
        Some(scales) => scales.floats.clone(),
        None => call.numbers(if is_old { 1 } else { 2 }, "scales")?.unwrap_or_default(),
    };
    let sizes = call.lengths(&call.integers("sizes", 3)?.unwrap_or_default())?;
    // The axes are never an input.
    let axes = call.axes(usize::MAX, shape.len())?;
    call.require(
        [scales.len(), sizes.len()] == [axes.len(), 0]
            || [scales.len(), sizes.len()] == [0, axes.len()],
    )?;
    for (place, &axis) in axes.iter().enumerate() {
        let from = shape[axis] as f64;
        let (length, scale) = match sizes.get(place) {
            Some(&length) => (length, length as f64 / from),
            None => ((from as f32 * scales[place]) as usize, scales[place].into()),
        };
        if length == shape[axis] && scale == 1.0 {
            continue;
        }
        size(&[length])?;
        let (step, offset) = coordinates(call, from, length as f64, scale)?;
        // Rounded, so that a place that is whole or half way stays so.
        let source = |to: usize| ((to as f64 * step + offset) * 1e6).round() / 1e6;
        let round: fn(f64) -> f64 = match (node.text("mode", "nearest"), is_old) {
            ("linear" | "bilinear", _) => |place| place,
            ("nearest", true) if scale < 1.0 => f64::ceil,
            ("nearest", true) => f64::floor,
            ("nearest", false) => match node.text("nearest_mode", "round_prefer_floor") {
                "round_prefer_floor" => |place| (place - 0.5).ceil(),
                "round_prefer_ceil" => |place| (place + 0.5).floor(),
                "floor" => f64::floor,
                "ceil" => f64::ceil,
                _ => return Err(node.unsupported_value("nearest_mode")),
            },
            _ => return Err(node.unsupported_value("mode")),
        };
        x = call.builder.interpolate(x, axis, length, &|to| round(source(to)))?;
    }
    Ok(x)
}

/// How far apart the new places lie among the old, and where the first does.
fn coordinates(call: &Call, from: f64, to: f64, scale: f64) -> Result<(f64, f64)> {
    const MODE: &str = "coordinate_transformation_mode";
    let step = 1.0 / scale;
    Ok(
        match call
            .node
            .text(MODE, if call.settings.opset < 11 { "asymmetric" } else { "half_pixel" })
        {
            "pytorch_half_pixel" | "align_corners" if to == 1.0 => (0.0, 0.0),
            "half_pixel" | "pytorch_half_pixel" => (step, step / 2.0 - 0.5),
            "half_pixel_symmetric" => (step, (from - to * step + step) / 2.0 - 0.5),
            "align_corners" => ((from - 1.0) / (to - 1.0), 0.0),
            "asymmetric" => (step, 0.0),
            "tf_half_pixel_for_nn" => (step, step / 2.0),
            _ => return Err(call.node.unsupported_value(MODE)),
        },
    )
}

pub fn depth_to_space(call: &mut Call) -> Result<Value> {
    let (x, shape) = call.shaped(0)?;
    let [batch, channels, height, width] = shape[..] else { return Err(call.node.malformed()) };
    let block = call.length(call.node.integer("blocksize", 0))?;
    let depth = channels / size(&[block, block])?;
    let (split, axes) = match call.node.text("mode", "DCR") {
        "DCR" => ([batch, block, block, depth, height, width], [0, 3, 4, 1, 5, 2]),
        "CRD" => ([batch, depth, block, block, height, width], [0, 1, 4, 2, 5, 3]),
        _ => return Err(call.node.unsupported_value("mode")),
    };
    let blocks = call.builder.reshape(x, &split)?;
    let spread = call.builder.transpose(blocks, &axes)?;
    Ok(call.builder.reshape(spread, &[batch, depth, height * block, width * block])?)
}
