//! A map on its case: on the trace, or on the picture.

use std::ops::Range;

use bedside_recording::{Image, Recording, Voi, prepare};

use super::atlas::Atlas;
use crate::plot::{Drawing, GreyWindow, Lane, Overlay, Picture, ShadeKey, Sheet, Stretch, Trace};
use crate::stats::{extent, quantile};
use crate::words::Text;

/// An ECG's map is summed over each small square, since its sign changes from sample to sample.
const SMALL_SQUARE: f64 = 0.04;
/// Along any other signal.
const MOST_SHADES: usize = 500;
/// The share of a map that is below full colour, so that one spike does not bleach the rest.
const UNSATURATED: f64 = 0.995;
/// In pixels. No screen shows more of a picture.
const LONGEST_SIDE: usize = 1280;
/// Along a picture's longer side. A map of over twice as many cells can be shown in blocks.
const BLOCKS: usize = 32;

/// A map at its own resolution.
#[derive(Clone)]
pub struct Shading {
    /// Channel by channel, or one plane for them all.
    pub values: Vec<f32>,
    /// Samples, or height and width.
    pub extent: Vec<usize>,
}

impl Shading {
    /// Of a map in the model's layout.
    pub fn of_input(values: &[f32], atlas: &Atlas) -> Self {
        Self { values: atlas.form.planar(values), extent: atlas.form.extent.clone() }
    }

    fn planes(&self) -> std::slice::Chunks<'_, f32> {
        self.values.chunks(self.extent.iter().product::<usize>().max(1))
    }
}

/// A signal's channels, with the part that each stretch of them is in.
pub struct Channels<'a> {
    pub samples: Vec<&'a [f32]>,
    pub runs: Vec<(usize, Range<usize>)>,
    pub is_beat: bool,
}

/// `tooltips` are the regions'. Without `overlay`, a picture starts with its map hidden.
pub fn drawing(
    atlas: &Atlas,
    map: &Shading,
    key: ShadeKey,
    tooltips: &[Text],
    overlay: bool,
) -> Drawing {
    if atlas.is_picture() {
        let mut picture = match atlas.case.recording.as_deref() {
            Some(Recording::Image(image)) => recorded(image, atlas.window().crop),
            _ => of_planes(&atlas.window().shown, &atlas.form.extent),
        };
        lay_over(&mut picture, atlas, map, key, tooltips);
        return Drawing::Picture(Box::new(Picture { is_shaded: overlay, ..picture }));
    }
    let samples = atlas.window().shown.chunks(atlas.length()).collect();
    trace(atlas, Channels { samples, runs: atlas.runs(), is_beat: false }, map, key, tooltips)
}

pub fn trace(
    atlas: &Atlas,
    channels: Channels,
    map: &Shading,
    key: ShadeKey,
    tooltips: &[Text],
) -> Drawing {
    let hz = atlas.hz.unwrap_or(1.0);
    // Squared paper would claim a scale, so it is only for leads whose rate and unit are known.
    let millivolts = atlas.units.iter().map(|unit| millivolts(unit.as_ref()?));
    let millivolts: Option<Vec<_>> = millivolts.collect();
    let millivolts = millivolts.filter(|_| atlas.is_ecg && atlas.hz.is_some());
    let usual = usual_order(&atlas.channels);
    let sheet = match &millivolts {
        None if atlas.hz.is_none() => Sheet::Samples,
        None => Sheet::Channels,
        Some(_) if channels.is_beat => Sheet::Beat,
        Some(_) if usual.is_some() => Sheet::TwelveLeads,
        Some(_) => Sheet::Leads,
    };

    let cell_seconds = channels.samples[0].len() as f64 / hz / map.extent[0] as f64;
    let cells = match sheet {
        Sheet::Channels | Sheet::Samples => map.extent[0].div_ceil(MOST_SHADES),
        Sheet::Beat => (SMALL_SQUARE / 2.0 / cell_seconds).round() as usize,
        _ => (SMALL_SQUARE / cell_seconds).round() as usize,
    };
    let cells = cells.max(1);
    let summed = map.planes().flat_map(|plane| plane.chunks(cells).map(|run| run.iter().sum()));
    let shades = scaled(summed.collect());
    let shades: Vec<_> = shades.chunks(map.extent[0].div_ceil(cells)).collect();

    let tooltips: Vec<_> = tooltips.chunks(atlas.part_count()).collect();
    let gain = |channel: usize| millivolts.as_ref().map_or(1.0, |all| all[channel]);
    let lane = |channel: usize| Lane {
        name: atlas.row_name(channel),
        unit: atlas.units[channel].clone().map(Text::verbatim).unwrap_or_default(),
        samples: channels.samples[channel].iter().map(|it| it * gain(channel)).collect(),
        shades: shades[channel % shades.len()].to_vec(),
        tooltips: tooltips.get(channel).map(|own| own.to_vec()).unwrap_or_default(),
    };
    let order = usual.unwrap_or_else(|| (0..atlas.form.channels).collect());
    let stretch = |(part, run): &(usize, Range<usize>)| Stretch {
        from: run.start as f64 / hz,
        to: run.end as f64 / hz,
        part: *part,
    };
    Drawing::Trace(Box::new(Trace {
        sheet,
        hz,
        start: if channels.is_beat { 0.0 } else { atlas.window().start },
        lanes: order.into_iter().map(lane).collect(),
        shade_seconds: cells as f64 * cell_seconds,
        stretches: channels.runs.iter().map(stretch).collect(),
        key: Some(key),
        is_shaded: true,
        page: 0,
    }))
}

/// The channel of each of the twelve usual leads, if those are the channels.
pub fn usual_order(channels: &[String]) -> Option<Vec<usize>> {
    let place = |lead| channels.iter().position(|name| prepare::lead(name) == Some(lead));
    prepare::LEADS.into_iter().map(place).collect::<Option<_>>().filter(|_| channels.len() == 12)
}

/// In one of `unit`.
fn millivolts(unit: &str) -> Option<f32> {
    prepare::conversion(unit, "mV").map(|factor| factor as f32)
}

/// From −1 to 1.
fn scaled(mut values: Vec<f32>) -> Vec<f32> {
    let sizes = values.iter().map(|value| f64::from(value.abs()));
    let mut sizes: Vec<_> = sizes.filter(|&size| size > 0.0).collect();
    if !sizes.is_empty() {
        let full = quantile(&mut sizes, UNSATURATED) as f32;
        values.iter_mut().for_each(|value| *value = (*value / full).clamp(-1.0, 1.0));
    }
    values
}

pub fn lay_over(
    picture: &mut Picture,
    atlas: &Atlas,
    map: &Shading,
    key: ShadeKey,
    tooltips: &[Text],
) {
    let parts = atlas.part_count();
    let of_part = |part| Text::semicolons(tooltips.iter().skip(part).step_by(parts).cloned());
    picture.tooltips = (0..parts.min(tooltips.len())).map(of_part).collect();
    let mut summed = vec![0.0; map.extent.iter().product()];
    for plane in map.planes() {
        summed.iter_mut().zip(plane).for_each(|(sum, value)| *sum += value);
    }
    let size = [map.extent[1], map.extent[0]];
    let is_fine = !key.is_marks && size[0].max(size[1]) > 2 * BLOCKS;
    let blocks = is_fine.then(|| in_blocks(&summed, size));
    let shades = scaled(summed);
    picture.overlay = Some(Overlay { size, shades, key, blocks, is_in_blocks: false });
}

/// Each block has the mean of its cells, since their number may differ by a row or a column.
fn in_blocks(cells: &[f32], size: [usize; 2]) -> ([usize; 2], Vec<f32>) {
    let [across, down] = size.map(|side| (side * BLOCKS).div_ceil(size[0].max(size[1])));
    let mut sums = vec![(0.0, 0.0); across * down];
    for (place, value) in cells.iter().enumerate() {
        let (column, row) = (place % size[0] * across / size[0], place / size[0] * down / size[1]);
        let (sum, count) = &mut sums[row * across + column];
        (*sum, *count) = (*sum + value, *count + 1.0f32);
    }
    ([across, down], scaled(sums.iter().map(|(sum, count)| sum / count).collect()))
}

/// A picture that has no file of its own.
pub fn of_planes(planes: &[f32], size: &[usize]) -> Picture {
    let pixels = size[0] * size[1];
    let channels = planes.len() / pixels;
    let values = (0..planes.len()).map(|at| planes[at % channels * pixels + at / channels]);
    let [low, high] = extent(planes.iter().map(|&value| value.into())).map(|end| end as f32);
    let image = Image::new(size[1], size[0], channels, values.collect(), 1.0);
    recorded(&Image { range: [low.min(0.0), high.max(1.0)], ..image }, None)
}

/// Any number of channels but three is shown as their mean.
fn recorded(image: &Image, crop: Option<[f64; 4]>) -> Picture {
    let held = extent(image.values.iter().map(|&value| value.into()));
    let [black, white] = match image.window {
        Some(Voi::Linear(ends)) => ends.map(f64::from),
        Some(Voi::Sigmoid { centre, width }) => {
            [-0.5, 0.5].map(|side| (centre + side * width).into())
        }
        Some(Voi::Table { first, ref shades }) => {
            [first, first + shades.len() as f32].map(f64::from)
        }
        // Twelve bits in a file of sixteen would be all but black.
        None if image.range[1] - image.range[0] > 255.0 && held[0] < held[1] => held,
        None => image.range.map(f64::from),
    };
    let range = [held[0].min(black), held[1].max(white).max(black + 1e-6)];

    let step = image.width.max(image.height).div_ceil(LONGEST_SIDE);
    let size = [image.width, image.height].map(|side| side.div_ceil(step));
    let colours = if image.channels == 3 { 3 } else { 1 };
    let gain = f64::from(u16::MAX) / (range[1] - range[0]);
    let mut levels = Vec::with_capacity(size[0] * size[1] * colours);
    let row = image.width * image.channels;
    for band in image.values.chunks(step * row) {
        let mut sums = vec![(0.0, 0.0); size[0] * colours];
        for line in band.chunks(row) {
            for (block, sums) in line.chunks(step * image.channels).zip(sums.chunks_mut(colours)) {
                for (index, &value) in block.iter().enumerate() {
                    let (sum, count) = &mut sums[if colours == 1 { 0 } else { index % 3 }];
                    (*sum, *count) = (*sum + f64::from(value), *count + 1.0);
                }
            }
        }
        levels
            .extend(sums.iter().map(|(sum, count)| ((sum / count - range[0]) * gain + 0.5) as u16));
    }
    let [across, down] = [image.width, image.height].map(|side| side as f64);
    let [left, top, width, height] = crop.unwrap_or([0.0, 0.0, across, down]);
    Picture {
        size,
        levels,
        range,
        window: GreyWindow { level: (black + white) / 2.0, width: (white - black).max(1e-6) },
        is_inverted: image.inverted,
        crop: [left / across, top / down, (left + width) / across, (top + height) / down],
        overlay: None,
        is_shaded: false,
        tooltips: Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::in_blocks;

    #[test]
    fn blocks_show_what_a_speckle_of_both_signs_hides() {
        // A chequerboard of ±1, with 0.1 added in the top right block.
        let cell = |place: usize| {
            let (x, y) = (place % 128, place / 128);
            let sign = if (x + y) % 2 == 0 { 1.0 } else { -1.0 };
            sign + if x >= 124 && y < 4 { 0.1 } else { 0.0 }
        };
        let cells: Vec<f32> = (0..128 * 64).map(cell).collect();
        let (size, shades) = in_blocks(&cells, [128, 64]);
        assert_eq!(size, [32, 16]);
        let shaded: Vec<_> = (0..shades.len()).filter(|&block| shades[block] != 0.0).collect();
        assert_eq!(shaded, [31]);
        assert!(shades[31] > 0.99);
    }
}
