//! An expert's marks, brought to a window's own samples or pixels.

use bedside_recording::prepare::same_channel;
use bedside_recording::{self as recording, Image, Mark, Recording, Signal};

use super::fault::{size, unread};
use super::{Case, Held, Network, Window};
use crate::words::say;
use crate::{Error, Result};

/// As the window's `shown` is laid out. The `files` are a mask, as an image or a `.npy` file, or WFDB annotations.
// Hand-over pages are cut here: see scripts/wasm/parts.js.
#[inline(never)]
pub fn marked(
    network: &Network,
    case: &Case,
    window: &Window,
    files: &[Held],
) -> Result<Vec<bool>> {
    let form = &network.form;
    let refused = |error: recording::Error| unread(&error);
    let is_npy = |file: &Held| recording::recognise(file.0, file.1) == Some(recording::Format::Npy);
    if let Some(Recording::Signal(signal)) = case.recording.as_deref()
        && !files.iter().any(is_npy)
    {
        let mut marks = Vec::new();
        for (name, bytes) in files {
            marks.extend(recording::marks(name, bytes, signal).map_err(refused)?);
        }
        return Ok(in_time(network, signal, window, &marks));
    }
    let read = recording::read(files).map_err(|failure| refused(failure.error))?;
    let masks: Vec<_> = read.iter().map(|own| &own.recording).collect();
    let is_set = |values: &[f32]| Vec::from_iter(values.iter().map(|&value| value > 0.0));
    match (&masks[..], case.recording.as_deref()) {
        ([Recording::Prepared(_)], _) if case.windows.len() > 1 => {
            Err(Error::Refused(say!(marks_unfit)))
        }
        ([Recording::Prepared(mask)], _) if mask.values.len() == form.size() => {
            Ok(is_set(&form.planar(&mask.values)))
        }
        ([Recording::Prepared(mask)], _) if mask.values.len() == form.points() => {
            Ok(is_set(&mask.values).repeat(form.channels))
        }
        ([Recording::Image(mask)], own) if network.is_of_images() => {
            let whole = match own {
                Some(Recording::Image(image)) => [image.width, image.height],
                _ => [form.extent[1], form.extent[0]],
            };
            if [mask.width, mask.height] != whole {
                let (found, expected) = (size([mask.width, mask.height]), size(whole));
                return Err(Error::Refused(say!(marks_other_size, found, expected)));
            }
            Ok(in_space(mask, window, &form.extent).repeat(form.channels))
        }
        _ => Err(Error::Refused(say!(marks_unfit))),
    }
}

fn in_time(network: &Network, signal: &Signal, window: &Window, marks: &[Mark]) -> Vec<bool> {
    let (card, samples) = (network.card(), network.form.points());
    let place = |seconds: f64| ((seconds - window.start) * card.hz.unwrap_or_default()).round();
    let mut marked = vec![false; network.form.size()];
    for (name, plane) in card.channels.iter().zip(marked.chunks_mut(samples)) {
        let is_own = |channel: usize| {
            let recorded = &signal.channels[channel].name;
            let mut aliases = card.aliases.iter().filter(|own| same_channel(own.0, recorded));
            same_channel(recorded, name) || aliases.any(|own| same_channel(own.1, name))
        };
        for mark in marks.iter().filter(|mark| mark.channel.is_none_or(is_own)) {
            let end = ((place(mark.end) + 1.0) as usize).min(samples);
            plane[(place(mark.start) as usize).min(end)..end].fill(true);
        }
    }
    marked
}

/// Each of the input's pixels takes the mask's at its centre.
fn in_space(mask: &Image, window: &Window, extent: &[usize]) -> Vec<bool> {
    let whole = [0.0, 0.0, mask.width as f64, mask.height as f64];
    let [left, top, width, height] = window.crop.unwrap_or(whole);
    let is_set = |pixel: usize| {
        let x = left + width * ((pixel % extent[1]) as f64 + 0.5) / extent[1] as f64;
        let y = top + height * ((pixel / extent[1]) as f64 + 0.5) / extent[0] as f64;
        let is_inside = (0.0..whole[2]).contains(&x) && (0.0..whole[3]).contains(&y);
        let first = (y as usize * mask.width + x as usize) * mask.channels;
        is_inside && mask.values[first..][..mask.channels].iter().any(|&value| value > 0.0)
    };
    (0..extent[0] * extent[1]).map(is_set).collect()
}
