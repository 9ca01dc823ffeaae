//! Layers that move values, or change a picture's size.

use bedside_engine::{Padding, Value, size};

use super::super::options::reshaped;
use super::call::{Call, Result};

pub fn rearrange(call: &mut Call) -> Result<Value> {
    let (mut x, shape) = call.input()?;
    let (batch, width, last) = (shape[0], size(&shape[1..])?, shape.len() - 1);
    Ok(match call.layer.class {
        "Flatten" => {
            if call.is_channels_first() && last > 0 {
                x = call.builder.move_axis(x, 1, last)?;
            }
            call.builder.reshape(x, &[batch, width])?
        }
        "Reshape" => match reshaped(&call.layer.numbers("target_shape")?, width) {
            Some(target) => call.builder.reshape(x, &[&[batch], &target[..]].concat())?,
            None => return call.refused(&format!("a target_shape that {width} values do not fit")),
        },
        "Permute" => {
            call.builder.transpose(x, &[vec![0], call.axes("dims", shape.len())?].concat())?
        }
        _ => {
            let row = call.builder.reshape(x, &[batch, 1, width])?;
            call.builder.expand(row, &[batch, call.required("n", 1)?[0], width])?
        }
    })
}

pub fn pad_or_crop(call: &mut Call) -> Result<Value> {
    let (mut x, spatial) = call.map()?;
    let is_crop = call.layer.class.starts_with("Cropping");
    let listed = call.required(if is_crop { "cropping" } else { "padding" }, 2 * spatial.len())?;
    let mut pads = vec![(0, 0); 2];
    for (axis, (&[before, after], length)) in listed.as_chunks().0.iter().zip(spatial).enumerate() {
        pads.push((before, after));
        if is_crop {
            x = call.builder.slice(
                x,
                axis + 2,
                before,
                length.saturating_sub(before + after),
                1,
            )?;
        }
    }
    if !is_crop {
        x = call.builder.pad(x, &pads, Padding::Constant(0.0))?;
    }
    call.unmap(x)
}

pub fn upsample(call: &mut Call) -> Result<Value> {
    let (mut x, spatial) = call.map()?;
    let is_linear = match call.text("interpolation", "nearest") {
        "nearest" => false,
        // Earlier releases may not have placed pixels by their centres.
        "bilinear" if call.layer.release >= (2, 4) => true,
        _ => return call.refused("that interpolation"),
    };
    for (axis, factor) in call.required("size", spatial.len())?.into_iter().enumerate() {
        let source = |to: usize| match is_linear {
            true => (to as f64 + 0.5) / factor as f64 - 0.5,
            false => (to / factor) as f64,
        };
        x = call.builder.interpolate(x, axis + 2, size(&[spatial[axis], factor])?, &source)?;
    }
    call.unmap(x)
}
