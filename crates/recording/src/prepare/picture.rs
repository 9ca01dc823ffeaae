//! Prepares an image for a network.

use super::resize::Resizer;
use super::{ImageSteps, Library, Resize};
use crate::{Error, Image, Result};

#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    /// The network's input, in its layout.
    pub values: Vec<f32>,
    /// The same before scaling, one channel after another, from 0 to 1.
    pub shades: Vec<f32>,
    /// What it covers of the image, in the image's pixels: left, top, width and height. It
    /// reaches outside where there is padding.
    pub region: [f64; 4],
}

/// A width and a height.
type Size = [usize; 2];

pub fn picture(image: &Image, steps: &ImageSteps) -> Result<Picture> {
    let wanted = [steps.width, steps.height];
    let count = Image::checked_size(steps.width, steps.height, steps.channels)?;
    steps.scaling.check(steps.channels)?;
    if image.transparent {
        return Err(Error::Transparent);
    }
    let size = [image.width, image.height];
    let (taken, resized) = plan(size, wanted, steps.resize)?;
    Image::checked_size(resized[0], resized[1].max(taken[1]), 1)?;

    let mut planes = image.planes(&steps.levels)?;
    let keeps_bytes = image.keeps_bytes(&steps.levels);
    let are_bytes = keeps_bytes || steps.eight_bit;
    if are_bytes {
        let nudge = if keeps_bytes { 0.5 } else { 1e-4 };
        planes.iter_mut().for_each(|shade| *shade = (*shade * 255.0 + nudge).floor());
    }
    let rounds = are_bytes && matches!(steps.library, Library::Pillow | Library::Opencv);
    let area = size[0] * size[1];
    match (planes.len() / area, steps.channels) {
        (3, 1) => planes = grey(&planes, steps.library, rounds),
        (found, expected) if found == expected || (found, expected) == (1, 3) => {}
        (found, expected) => return Err(Error::ChannelCount { found, expected }),
    }

    let resizer = Resizer::new(taken, resized, steps, rounds)?;
    let first = offsets(size, taken, steps.library);
    let second = offsets(resized, wanted, steps.library);
    let mut shades = Vec::with_capacity(count);
    for plane in planes.chunks(area) {
        let plane = resizer.apply(&cut(plane, size, first, taken));
        let white = if are_bytes { 255.0 } else { 1.0 };
        shades.extend(cut(&plane, resized, second, wanted).iter().map(|value| value / white));
    }
    if shades.len() < count {
        shades = shades.repeat(steps.channels);
    } else if steps.bgr && steps.channels == 3 {
        let (red, rest) = shades.split_at_mut(count / 3);
        red.swap_with_slice(&mut rest[count / 3..]);
    }

    let scale = [0, 1].map(|axis| taken[axis] as f64 / resized[axis] as f64);
    let [left, top] = [0, 1].map(|axis| first[axis] as f64 + second[axis] as f64 * scale[axis]);
    let region = [left, top, wanted[0] as f64 * scale[0], wanted[1] as f64 * scale[1]];
    let values = steps.scaling.apply(&shades, steps.channels, steps.layout)?;
    Ok(Picture { values, shades, region })
}

/// The size of the central part that is taken, and the size that it is given.
fn plan(size: Size, wanted: Size, resize: Option<Resize>) -> Result<(Size, Size)> {
    let scaled = |size: Size, to: usize, from: usize, round: usize| {
        size.map(|side| (side.saturating_mul(to).saturating_add(round) / from).max(1))
    };
    // The axis along which the image is longer than the model's shape.
    let long = usize::from(size[0] * wanted[1] < size[1] * wanted[0]);
    let short = 1 - long;
    Ok(match resize {
        None if size == wanted => (size, size),
        Some(Resize::Crop) if size[0] >= wanted[0] && size[1] >= wanted[1] => (size, size),
        None | Some(Resize::Crop) => {
            return Err(Error::WrongSize { found: size, expected: wanted });
        }
        Some(Resize::Stretch) => (size, wanted),
        Some(Resize::Shorter(side)) => (size, scaled(size, side, size[0].min(size[1]), 0)),
        Some(Resize::Square(side)) => (size, [side, side]),
        Some(Resize::Centre) => (scaled(wanted, size[short], wanted[short], 0), wanted),
        Some(Resize::Pad) => (size, scaled(size, wanted[long], size[long], size[long] / 2)),
    })
}

/// Where a central part starts. It is negative for padding.
fn offsets(size: Size, part: Size, library: Library) -> [isize; 2] {
    [0, 1].map(|axis| {
        let spare = size[axis] as isize - part[axis] as isize;
        // torchvision rounds a half to the even side.
        let is_torchvision = matches!(library, Library::Pillow | Library::Pytorch);
        spare / 2 + isize::from(is_torchvision && spare % 4 == 3)
    })
}

fn cut(plane: &[f32], size: Size, [left, top]: [isize; 2], part: Size) -> Vec<f32> {
    let mut values = Vec::with_capacity(part[0] * part[1]);
    for y in (0..part[1]).map(|y| y.wrapping_add_signed(top)) {
        let row = if y < size[1] { &plane[y * size[0]..][..size[0]] } else { &[] };
        values.extend((0..part[0]).map(|x| row.get(x.wrapping_add_signed(left)).unwrap_or(&0.0)));
    }
    values
}

fn grey(planes: &[f32], library: Library, rounds: bool) -> Vec<f32> {
    let weights = match library {
        Library::Pillow => [19_595.0, 38_470.0, 7_471.0].map(|weight| weight / 65_536.0),
        Library::Opencv => [9_798.0, 19_235.0, 3_735.0].map(|weight| weight / 32_768.0),
        Library::Pytorch | Library::Tensorflow => [0.2989, 0.587, 0.114],
    };
    let area = planes.len() / 3;
    let pixel = |index: usize| {
        let sum: f64 = (0..3).map(|it| weights[it] * f64::from(planes[it * area + index])).sum();
        (if rounds { sum.round() } else { sum }) as f32
    };
    (0..area).map(pixel).collect()
}
