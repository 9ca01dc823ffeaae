//! PNG and JPEG, as their pixels are stored: no gamma or colour profile is applied.

use std::io::{Cursor, ErrorKind};

use jpeg_decoder::{CodingProcess, ColorTransform, PixelFormat, UnsupportedFeature};

use super::bytes::unsigned;
use crate::{Error, Image, Result, limits};

pub fn png(bytes: &[u8]) -> Result<Image> {
    let failure = |error| match error {
        png::DecodingError::IoError(_) => Error::Truncated,
        png::DecodingError::LimitsExceeded => limits::UNPACKED_BYTES.exceeded(),
        _ => Error::Damaged("it is not a sound PNG"),
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(failure)?;
    if reader.info().animation_control.is_some() {
        return Err(Error::unsupported("an animated PNG"));
    }
    // The decoder would panic.
    if reader.info().palette.as_ref().is_some_and(|it| it.len() % 3 != 0 || it.len() > 3 * 256) {
        return Err(Error::Damaged("its palette"));
    }
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let (colour, depth) = reader.output_color_type();
    let size = if depth == png::BitDepth::Sixteen { 2 } else { 1 };
    let mut stored = vec![0; Image::checked_size(width, height, colour.samples())? * size];
    reader.next_frame(&mut stored).map_err(failure)?;

    let channels = if colour.samples() < 3 { 1 } else { 3 };
    let mut values = Vec::with_capacity(width * height * channels);
    let mut transparent = false;
    for pixel in stored.chunks_exact(colour.samples() * size) {
        let (colours, alpha) = pixel.split_at(channels * size);
        values.extend(colours.chunks_exact(size).map(|it| unsigned(it, true) as f32));
        transparent |= alpha.iter().any(|&byte| byte != u8::MAX);
    }
    let white = if size == 2 { 65_535.0 } else { 255.0 };
    let image = Image { transparent, ..Image::new(width, height, channels, values, white) };
    Ok(upright(image, reader.info().exif_metadata.as_deref()))
}

pub fn jpeg(bytes: &[u8]) -> Result<Image> {
    let (image, exif) = decode_jpeg(bytes, None)?;
    Ok(upright(image, exif.as_deref()))
}

/// The image as stored, and its EXIF. A `transform` overrules what the file says of its colours.
pub fn decode_jpeg(
    bytes: &[u8],
    transform: Option<ColorTransform>,
) -> Result<(Image, Option<Vec<u8>>)> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    if let Some(transform) = transform {
        decoder.set_color_transform(transform);
    }
    let bits = jpeg_bits(bytes)?;
    decoder.read_info().map_err(jpeg_failure)?;
    let info = decoder.info().ok_or(Error::Empty)?;
    let channels = match info.pixel_format {
        PixelFormat::L8 | PixelFormat::L16 => 1,
        PixelFormat::RGB24 => 3,
        PixelFormat::CMYK32 => return Err(Error::unsupported("a JPEG in CMYK")),
    };
    if bits != 8 && info.coding_process != CodingProcess::Lossless {
        return Err(Error::unsupported("a lossy JPEG of 12 bits"));
    }
    let (width, height) = (usize::from(info.width), usize::from(info.height));
    let count = Image::checked_size(width, height, channels)?;
    // Each block of 64 values takes at least a bit.
    if count / 2048 > bytes.len() {
        return Err(Error::Truncated);
    }
    let stored = decoder.decode().map_err(jpeg_failure)?;
    let values = match stored.len() / count {
        1 => stored.into_iter().map(f32::from).collect(),
        2 => stored.chunks_exact(2).map(|it| u16::from_ne_bytes([it[0], it[1]]).into()).collect(),
        _ => return Err(BAD_JPEG),
    };
    let image = Image::new(width, height, channels, values, ((1_u32 << bits) - 1) as f32);
    Ok((image, decoder.exif_data().map(Into::into)))
}

const BAD_JPEG: Error = Error::Damaged("it is not a sound JPEG");

/// The precision, which the decoder does not tell. Refuses what it would decode wrongly.
fn jpeg_bits(bytes: &[u8]) -> Result<u8> {
    let (mut bits, mut is_lossless, mut restarts) = (0, false, false);
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        rest = match *rest {
            [0xff, marker @ 0xc0..=0xfe, high, low, ref after @ ..] => {
                let length = usize::from(u16::from_be_bytes([high, low])).max(2) - 2;
                let (segment, after) = after.split_at_checked(length).ok_or(Error::Truncated)?;
                match (marker, segment) {
                    (0xc0..=0xc3, &[precision, _, _, _, _, components, ..]) => {
                        if !(2..=16).contains(&precision) || ![1, 3, 4].contains(&components) {
                            return Err(BAD_JPEG);
                        }
                        (bits, is_lossless) = (precision, marker == 0xc3);
                    }
                    (0xdd, interval) => restarts = interval != [0, 0],
                    (0xda, &[.., shift]) if is_lossless && (restarts || shift != 0) => {
                        return Err(Error::unsupported("a lossless JPEG with restarts or a shift"));
                    }
                    (0xda, _) => return Ok(bits),
                    _ => {}
                }
                after
            }
            [_, ref after @ ..] => after,
            [] => return Err(Error::Truncated),
        };
    }
}

fn jpeg_failure(error: jpeg_decoder::Error) -> Error {
    use jpeg_decoder::Error::{Io, Unsupported};
    match error {
        Io(error) if error.kind() == ErrorKind::UnexpectedEof => Error::Truncated,
        Unsupported(feature) => Error::unsupported(match feature {
            UnsupportedFeature::ArithmeticEntropyCoding => "a JPEG with arithmetic coding",
            UnsupportedFeature::Hierarchical => "a hierarchical JPEG",
            UnsupportedFeature::SamplePrecision(_) => "a lossy JPEG of 12 bits",
            _ => "a JPEG with this sampling of its colours",
        }),
        _ => BAD_JPEG,
    }
}

/// Turns a photograph as its camera was held.
fn upright(image: Image, exif: Option<&[u8]>) -> Image {
    let Some(orientation @ 2..=8) = exif.and_then(orientation) else { return image };
    let Image { width, height, channels, .. } = image;
    let is_turned = orientation >= 5;
    let (across, down) = if is_turned { (height, width) } else { (width, height) };
    let mut values = Vec::with_capacity(image.values.len());
    for pixel in 0..width * height {
        let (x, y) = (pixel % across, pixel / across);
        let (x, y) = if is_turned { (y, x) } else { (x, y) };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        values.extend_from_slice(&image.values[(y * width + x) * channels..][..channels]);
    }
    Image { width: across, height: down, values, ..image }
}

fn orientation(exif: &[u8]) -> Option<usize> {
    let big_endian = exif.starts_with(b"MM");
    let read = |at: usize, size| Some(unsigned(exif.get(at..)?.get(..size)?, big_endian) as usize);
    let directory = read(4, 4)?;
    let mut entries = (0..read(directory, 2)?).map(|entry| directory + 2 + 12 * entry);
    read(entries.find(|&entry| read(entry, 2) == Some(0x0112))? + 8, 2)
}
