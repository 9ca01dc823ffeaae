//! DICOM's images: one for each frame.

use super::set::{Set, Tag};
use super::{PIXELS, compressed, shades};
use crate::read::bytes::{signed, unsigned};
use crate::{Error, Image, Result, limits};

const SAMPLES: Tag = 0x0028_0002;
const PHOTOMETRIC: Tag = 0x0028_0004;
const PLANAR: Tag = 0x0028_0006;
const FRAMES: Tag = 0x0028_0008;
const ROWS: Tag = 0x0028_0010;
const COLUMNS: Tag = 0x0028_0011;
const BITS_ALLOCATED: Tag = 0x0028_0100;
const BITS_STORED: Tag = 0x0028_0101;
const HIGH_BIT: Tag = 0x0028_0102;
const REPRESENTATION: Tag = 0x0028_0103;
const PRESENTATION_SHAPE: Tag = 0x2050_0020;
const SHARED_GROUPS: Tag = 0x5200_9229;
const FRAME_GROUPS: Tag = 0x5200_9230;

const BAD_IMAGE: Error = Error::Damaged("an image's description");

/// How each frame is stored.
pub struct Form {
    pub width: usize,
    pub height: usize,
    pub samples: usize,
    /// Of each value.
    pub bytes: usize,
    pub bits: u32,
    pub is_signed: bool,
    pub photometric: String,
}

/// The bits of a frame's values, with a pixel's samples together.
pub struct Frame {
    pub stored: Vec<u32>,
    /// Its decoder has already given red, green and blue.
    pub is_rgb: bool,
}

pub fn read(set: &Set, syntax: &str) -> Result<Vec<Image>> {
    let form = Form::read(set)?;
    let count = limits::FRAMES.check(set.decimal(FRAMES)?.map_or(1, |it| it as usize).max(1))?;
    let channels = if form.photometric == "PALETTE COLOR" { 3 } else { form.samples };
    limits::VALUES
        .check_product(&[Image::checked_size(form.width, form.height, channels)?, count])?;
    let pixels = set.get(PIXELS).ok_or(Error::Empty)?;
    let encoded = pixels.is_encapsulated.then(|| compressed::frames(set, count)).transpose()?;
    let shared = set.item(SHARED_GROUPS)?.unwrap_or_default();
    let own = set.items(FRAME_GROUPS)?;
    let none = Set::default();
    let mut images = Vec::new();
    let mut total = 0;
    for index in 0..count {
        let frame = match &encoded {
            Some(frames) => compressed::decode(&frames[index], syntax, &form)?,
            None => native(set, &form, index)?,
        };
        let mut image = form.image(&frame);
        match form.photometric.as_str() {
            "MONOCHROME1" | "MONOCHROME2" => {
                let groups = [own.get(index).unwrap_or(&none), &shared];
                total += shades::describe(&mut image, set, groups)?;
                image.inverted =
                    form.photometric == "MONOCHROME1" || set.text(PRESENTATION_SHAPE) == "INVERSE";
            }
            "PALETTE COLOR" => total += shades::apply_palette(&mut image, set)?,
            "RGB" => {}
            _ if frame.is_rgb => {}
            "YBR_FULL" | "YBR_FULL_422" if form.bits == 8 => to_rgb(&mut image.values),
            _ => return Err(Error::unsupported("DICOM in this kind of YBR colour")),
        }
        // Each frame has its own copy of a table, so tables count too.
        total = limits::VALUES.check(total + image.values.len())?;
        images.push(image);
    }
    Ok(images)
}

impl Form {
    fn read(set: &Set) -> Result<Self> {
        let whole = |tag| set.whole(tag).ok_or(BAD_IMAGE);
        let allocated = whole(BITS_ALLOCATED)?;
        if ![8, 16, 32].contains(&allocated) {
            return Err(Error::unsupported(format!("DICOM with {}-bit pixels", allocated.min(64))));
        }
        let bits = set.whole(BITS_STORED).unwrap_or(allocated);
        if !(1..=allocated).contains(&bits) {
            return Err(BAD_IMAGE);
        } else if set.whole(HIGH_BIT).is_some_and(|high| high != bits - 1) {
            return Err(Error::unsupported("DICOM whose pixels do not use their lowest bits"));
        }
        let photometric = set.text(PHOTOMETRIC);
        let samples = match photometric.as_str() {
            "MONOCHROME1" | "MONOCHROME2" | "PALETTE COLOR" => 1,
            colours if colours == "RGB" || colours.starts_with("YBR_") => 3,
            _ => return Err(Error::unsupported("DICOM that is not grey, RGB, YBR or a palette")),
        };
        if set.whole(SAMPLES).unwrap_or(1) != samples {
            return Err(BAD_IMAGE);
        }
        Ok(Self {
            width: whole(COLUMNS)?,
            height: whole(ROWS)?,
            samples,
            bytes: allocated / 8,
            bits: bits as u32,
            is_signed: set.whole(REPRESENTATION) == Some(1),
            photometric,
        })
    }

    /// Values in a frame.
    pub fn size(&self) -> usize {
        self.width * self.height * self.samples
    }

    fn image(&self, frame: &Frame) -> Image {
        let mask = u32::MAX >> (32 - self.bits);
        let value = |&bits: &u32| match self.is_signed {
            true => signed(bits.into(), self.bits) as f32,
            false => (bits & mask) as f32,
        };
        let values = frame.stored.iter().map(value).collect();
        let ends = if self.is_signed { [mask / 2 + 1, mask / 2] } else { [0, mask] };
        let range = ends.each_ref().map(value);
        Image { range, ..Image::new(self.width, self.height, self.samples, values, 0.0) }
    }
}

fn native(set: &Set, form: &Form, frame: usize) -> Result<Frame> {
    let pixels = set.get(PIXELS).ok_or(Error::Empty)?;
    let area = form.width * form.height;
    // Each pair of pixels is stored as Y, Y, Cb, Cr.
    let is_halved = form.photometric == "YBR_FULL_422";
    let size = if is_halved { 2 * area.next_multiple_of(2) } else { form.size() };
    let is_planar = form.samples > 1 && set.whole(PLANAR) == Some(1);
    let is_swapped = set.big_endian && form.bytes == 1 && pixels.kind == b"OW";
    let end = ((frame + 1) * size).next_multiple_of(1 + usize::from(is_swapped));
    if pixels.value.len() < end * form.bytes {
        return Err(Error::Truncated);
    }
    let value = |index: usize| {
        let (pixel, sample) = (index / form.samples, index % form.samples);
        let place = match () {
            () if is_halved => pixel / 2 * 4 + if sample == 0 { pixel % 2 } else { 1 + sample },
            () if is_planar => sample * area + pixel,
            () => index,
        };
        let start = ((frame * size + place) ^ usize::from(is_swapped)) * form.bytes;
        unsigned(&pixels.value[start..][..form.bytes], set.big_endian) as u32
    };
    Ok(Frame { stored: (0..form.size()).map(value).collect(), is_rgb: false })
}

/// From full-range BT.601.
fn to_rgb(values: &mut [f32]) {
    for pixel in values.chunks_exact_mut(3) {
        let (y, blue, red) = (pixel[0], pixel[1] - 128.0, pixel[2] - 128.0);
        let green = y - (0.114 * 1.772 * blue + 0.299 * 1.402 * red) / 0.587;
        let rgb = [y + 1.402 * red, green, y + 1.772 * blue];
        pixel.copy_from_slice(&rgb.map(|value| (value + 0.5).floor().clamp(0.0, 255.0)));
    }
}
