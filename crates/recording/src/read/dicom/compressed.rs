//! DICOM's compressed pixels.

use hayro_jpeg2000::{DecodeSettings, DecoderContext};
use jpeg_decoder::ColorTransform;

use super::PIXELS;
use super::image::{Form, Frame};
use super::set::Set;
use crate::read::bytes::{take, unsigned};
use crate::read::raster::decode_jpeg;
use crate::{Error, Result};

const MISMATCH: Error = Error::Damaged("its compressed pixels are not as it describes them");
const CODESTREAM: &[u8] = &[0xff, 0x4f, 0xff, 0x51];

/// Each frame's bytes. The first item is a table of offsets, which is often empty.
pub fn frames(set: &Set, count: usize) -> Result<Vec<Vec<u8>>> {
    let fragments = set.fragments(PIXELS)?;
    let fragments = fragments.get(1..).unwrap_or_default();
    let mut frames: Vec<Vec<u8>> = Vec::new();
    for fragment in fragments {
        let has_signature = fragment.starts_with(&[0xff, 0xd8]) || fragment.starts_with(CODESTREAM);
        match frames.last_mut() {
            Some(frame) if count == 1 || fragments.len() > count && !has_signature => {
                frame.extend_from_slice(fragment);
            }
            _ => frames.push(fragment.to_vec()),
        }
    }
    if frames.len() == count { Ok(frames) } else { Err(MISMATCH) }
}

/// `syntax` is what follows 1.2.840.10008.1.2 in the transfer syntax.
pub fn decode(bytes: &[u8], syntax: &str, form: &Form) -> Result<Frame> {
    let name = match syntax {
        ".5" => return run_lengths(bytes, form),
        ".4.50" | ".4.51" => return jpeg(bytes, form, false),
        ".4.57" | ".4.70" => return jpeg(bytes, form, true),
        ".4.90" | ".4.91" => return jpeg_2000(bytes, form),
        ".4.80" | ".4.81" => "JPEG-LS",
        ".4.201" | ".4.202" | ".4.203" => "high-throughput JPEG 2000",
        ".4.110" | ".4.111" | ".4.112" => "JPEG XL",
        _ if syntax.starts_with(".4.10") => "MPEG or HEVC",
        _ => "an unknown method",
    };
    Err(Error::unsupported(format!("DICOM compressed with {name}")))
}

/// There is a segment for each byte of each sample, from the most significant.
fn run_lengths(bytes: &[u8], form: &Form) -> Result<Frame> {
    let header = bytes.get(..64).ok_or(Error::Truncated)?;
    let word = |index: usize| unsigned(&header[4 * index..][..4], false) as usize;
    let area = form.width * form.height;
    // Two bytes stand for at most 128.
    if word(0) != form.samples * form.bytes || form.size() / 64 > bytes.len() {
        return Err(MISMATCH);
    }
    let mut stored = vec![0; form.size()];
    for segment in 0..word(0) {
        let mut rest = bytes.get(word(1 + segment)..).ok_or(MISMATCH)?;
        let mut plane = Vec::with_capacity(area + 128);
        while plane.len() < area {
            match usize::from(take(&mut rest, 1)?[0]) {
                count @ ..128 => plane.extend_from_slice(take(&mut rest, count + 1)?),
                128 => {}
                count => plane.resize(plane.len() + 257 - count, take(&mut rest, 1)?[0]),
            }
        }
        let values = stored[segment / form.bytes..].iter_mut().step_by(form.samples);
        values.zip(plane).for_each(|(value, byte)| *value = *value << 8 | u32::from(byte));
    }
    Ok(Frame { stored, is_rgb: false })
}

fn jpeg(bytes: &[u8], form: &Form, is_lossless: bool) -> Result<Frame> {
    // Without a marker that says otherwise, a decoder would take RGB for YCbCr.
    let is_jfif = bytes.get(6..10) == Some(b"JFIF");
    let is_plain = form.photometric == "RGB" && !is_jfif && !is_lossless;
    let (image, _) = decode_jpeg(bytes, is_plain.then_some(ColorTransform::RGB))?;
    if (image.width, image.height, image.channels) != (form.width, form.height, form.samples) {
        return Err(MISMATCH);
    }
    Ok(Frame { stored: image.values.iter().map(|&it| it as u32).collect(), is_rgb: !is_lossless })
}

fn jpeg_2000(bytes: &[u8], form: &Form) -> Result<Frame> {
    const UNSOUND: Error = Error::Damaged("it is not a sound JPEG 2000");
    // The standard forbids a JP2 wrapper here, but some files have one.
    let start = bytes.windows(4).position(|it| it == CODESTREAM).ok_or(UNSOUND)?;
    let bytes = &bytes[start..];
    let sizes = bytes.get(..43).ok_or(Error::Truncated)?;
    let number = |at: usize, size: usize| unsigned(&sizes[at..][..size], true) as usize;
    let is_tiled_finely = number(24, 4).min(number(28, 4)) < 16.min(form.width.min(form.height));
    let described = (number(8, 4), number(12, 4), number(16, 4), number(20, 4), number(40, 2));
    if described != (form.width, form.height, 0, 0, form.samples) || is_tiled_finely {
        return Err(MISMATCH);
    }
    let (is_signed, bits) = (sizes[42] >= 0x80, u32::from(sizes[42] & 0x7f) + 1);
    if bits > 16 {
        return Err(Error::unsupported("JPEG 2000 of more than 16 bits"));
    }
    let settings = DecodeSettings { strict: true, ..DecodeSettings::default() };
    let image = hayro_jpeg2000::Image::new(bytes, &settings).map_err(|_| UNSOUND)?;
    let mut context = DecoderContext::default();
    let decoded = image.decode(&mut context).map_err(|_| UNSOUND)?;
    // The decoder shifts signed values up, as if they were unsigned.
    let shift = if is_signed { 1 << (bits - 1) } else { 0 };
    let mut stored = vec![0; form.size()];
    for (sample, component) in decoded.components().iter().enumerate() {
        if sample >= form.samples || component.samples().len() != form.width * form.height {
            return Err(MISMATCH);
        }
        let values = stored[sample..].iter_mut().step_by(form.samples);
        for (value, decoded) in values.zip(component.samples()) {
            *value = (decoded.round_ties_even() as u32).min((1 << bits) - 1).wrapping_sub(shift);
        }
    }
    Ok(Frame { stored, is_rgb: matches!(form.photometric.as_str(), "YBR_RCT" | "YBR_ICT") })
}
