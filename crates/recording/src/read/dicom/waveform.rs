//! DICOM's waveforms, such as a twelve-lead ECG.

use super::WAVEFORMS;
use super::set::{Set, Tag};
use crate::prepare::LEADS;
use crate::read::bytes::{Kind, Number, rate};
use crate::read::groups::Groups;
use crate::{Channel, Error, Result, Signal, limits};

const CODE_VALUE: Tag = 0x0008_0100;
const CODE_SCHEME: Tag = 0x0008_0102;
const CODE_MEANING: Tag = 0x0008_0104;
const TIME_OFFSET: Tag = 0x0018_1068;
const ORIGINALITY: Tag = 0x003A_0004;
const CHANNEL_COUNT: Tag = 0x003A_0005;
const SAMPLE_COUNT: Tag = 0x003A_0010;
const FREQUENCY: Tag = 0x003A_001A;
const CHANNELS: Tag = 0x003A_0200;
const LABEL: Tag = 0x003A_0203;
const SOURCE: Tag = 0x003A_0208;
const SENSITIVITY: Tag = 0x003A_0210;
const UNIT: Tag = 0x003A_0211;
const CORRECTION: Tag = 0x003A_0212;
const BASELINE: Tag = 0x003A_0213;
const TIME_SKEW: Tag = 0x003A_0214;
const SAMPLE_SKEW: Tag = 0x003A_0215;
const CHANNEL_OFFSET: Tag = 0x003A_0218;
const INTERPRETATION: Tag = 0x5400_1006;
const PADDING: Tag = 0x5400_100A;
const DATA: Tag = 0x5400_1010;

/// The numbers that SCP-ECG and ISO 11073 give to [`LEADS`].
const LEAD_CODES: [&str; 12] = ["1", "2", "61", "62", "63", "64", "3", "4", "5", "6", "7", "8"];
const BAD_WAVEFORM: Error = Error::Damaged("a waveform's description");

/// A derived waveform, such as a median beat, is read only if there is no original.
pub fn read(set: &Set) -> Result<Vec<Signal>> {
    let all = set.items(WAVEFORMS)?;
    let is_original = |group: &Set| group.text(ORIGINALITY) != "DERIVED";
    let has_original = all.iter().any(is_original);
    let mut groups = Groups::default();
    for group in all.iter().filter(|group| is_original(group) || !has_original) {
        groups.add(group.text(TIME_OFFSET), channels(group)?)?;
    }
    Ok(groups.finish())
}

fn channels(group: &Set) -> Result<Vec<Channel>> {
    let definitions = group.items(CHANNELS)?;
    let count = limits::CHANNELS.check(definitions.len())?;
    if group.whole(CHANNEL_COUNT) != Some(count) {
        return Err(BAD_WAVEFORM);
    }
    let hz = rate(group.decimal(FREQUENCY)?.ok_or(BAD_WAVEFORM)?)?;
    let (kind, bytes) = match group.text(INTERPRETATION).as_str() {
        "SB" => (Kind::Signed, 1),
        "UB" => (Kind::Unsigned, 1),
        "SS" => (Kind::Signed, 2),
        "US" => (Kind::Unsigned, 2),
        "SL" => (Kind::Signed, 4),
        "UL" => (Kind::Unsigned, 4),
        _ => return Err(Error::unsupported("a DICOM waveform in µ-law, A-law or 64 bits")),
    };
    let number = Number { kind, bytes, big_endian: group.big_endian };
    let length = group.whole(SAMPLE_COUNT).ok_or(BAD_WAVEFORM)?;
    let size = limits::VALUES.check_product(&[count, length])? * bytes;
    let data = group.get(DATA).and_then(|data| data.value.get(..size)).ok_or(Error::Truncated)?;
    let padding = group.get(PADDING).and_then(|padding| padding.value.get(..bytes));

    let mut channels = Vec::new();
    for (index, definition) in definitions.iter().enumerate() {
        let decimal = |tag, default| Ok(definition.decimal(tag)?.unwrap_or(default));
        let delay = decimal(TIME_SKEW, 0.0)? + decimal(CHANNEL_OFFSET, 0.0)?;
        if (delay * hz + decimal(SAMPLE_SKEW, 0.0)?).abs() > 1.0 {
            return Err(Error::unsupported("a DICOM waveform whose channels start apart"));
        }
        let gain = decimal(SENSITIVITY, 1.0)? * decimal(CORRECTION, 1.0)?;
        let baseline = decimal(BASELINE, 0.0)?;
        let stored = data.chunks_exact(bytes).skip(index).step_by(count);
        let physical = |sample: &[u8]| match padding {
            Some(padding) if sample == padding => f32::NAN,
            _ => (number.read(sample) * gain + baseline) as f32,
        };
        let unit = definition.item(UNIT)?.filter(|_| definition.get(SENSITIVITY).is_some());
        channels.push(Channel {
            name: name(definition)?,
            unit: unit.map(|unit| unit.text(CODE_VALUE).replace(['[', ']'], "")),
            hz: Some(hz),
            samples: stored.map(physical).collect(),
            limits: None,
        });
    }
    Ok(channels)
}

fn name(definition: &Set) -> Result<String> {
    let source = definition.item(SOURCE)?.unwrap_or_default();
    let code = source.text(CODE_VALUE);
    let number = match source.text(CODE_SCHEME).as_str() {
        "SCPECG" => code.strip_prefix("5.6.3-9-"),
        "MDC" => code.strip_prefix("2:"),
        _ => None,
    };
    Ok(match LEAD_CODES.iter().position(|&it| Some(it) == number) {
        Some(lead) => LEADS[lead].into(),
        None if definition.get(LABEL).is_some() => definition.text(LABEL),
        None => source.text(CODE_MEANING),
    })
}
