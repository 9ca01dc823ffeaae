//! DICOM's images and waveforms. No element of the patient, the study or the device is looked at.

mod compressed;
mod image;
mod set;
mod shades;
mod waveform;

use std::io::Read;

use self::set::{Set, Tag};
use crate::{Error, Recording, Result, limits};

const TRANSFER_SYNTAX: Tag = 0x0002_0010;
const PIXELS: Tag = 0x7FE0_0010;
const FLOAT_PIXELS: [Tag; 2] = [0x7FE0_0008, 0x7FE0_0009];
const WAVEFORMS: Tag = 0x5400_0100;

pub fn read(bytes: &[u8]) -> Result<Vec<Recording>> {
    let mut bytes = if bytes.get(128..132) == Some(b"DICM") { &bytes[132..] } else { bytes };
    let syntax = Set::parse_while(&mut bytes, false, &[2, 0])?.text(TRANSFER_SYNTAX);
    let syntax = syntax.trim_start_matches("1.2.840.10008.1.2");
    let mut inflated = Vec::new();
    if syntax == ".1.99" {
        let most = limits::UNPACKED_BYTES.most as u64 + 1;
        let size = flate2::read::DeflateDecoder::new(bytes).take(most).read_to_end(&mut inflated);
        limits::UNPACKED_BYTES.check(size.map_err(|_| Error::Damaged("its compressed data"))?)?;
        bytes = &inflated;
    }
    let set = Set::parse(bytes, syntax == ".2" || syntax.is_empty() && bytes.starts_with(&[0, 8]))?;
    if set.get(PIXELS).is_some() {
        Ok(image::read(&set, syntax)?.into_iter().map(Recording::Image).collect())
    } else if set.get(WAVEFORMS).is_some() {
        Ok(waveform::read(&set)?.into_iter().map(Recording::Signal).collect())
    } else if FLOAT_PIXELS.iter().any(|&tag| set.get(tag).is_some()) {
        Err(Error::unsupported("DICOM with floating-point pixels"))
    } else {
        Err(Error::Empty)
    }
}
