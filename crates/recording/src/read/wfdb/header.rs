//! A WFDB record's `.hea` file. Its comments, which describe the patient, are skipped.

use crate::read::bytes::{finite, rate, text};
use crate::{Error, Result, limits};

pub struct Header {
    /// Frames a second.
    pub hz: f64,
    pub frames: Option<usize>,
    pub signals: Vec<Line>,
}

/// What the header says of one signal.
pub struct Line {
    pub file: String,
    pub format: usize,
    pub per_frame: usize,
    pub skew: usize,
    pub offset: usize,
    /// Steps for each unit. None if the signal is not calibrated.
    pub gain: Option<f64>,
    pub baseline: f64,
    pub unit: String,
    pub bits: u32,
    pub zero: f64,
    pub first: f64,
    pub checksum: Option<f64>,
    pub name: String,
}

pub fn parse(bytes: &[u8]) -> Result<Header> {
    const BAD_RECORD: Error = Error::Damaged("the header's first line");
    let text = text(bytes);
    let lines = text.split(['\n', '\r']).map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut fields = lines.next().ok_or(Error::Empty)?.split_whitespace();
    if fields.next().is_some_and(|name| name.contains('/')) {
        return Err(Error::unsupported("a WFDB record of several segments"));
    }
    let count = fields.next().and_then(|count| count.parse().ok()).ok_or(BAD_RECORD)?;
    let hz = fields.next().map_or(Some(250.0), |field| finite(split(field, '/').0));
    let frames = fields.next().map_or(Ok(0), str::parse).map_err(|_| BAD_RECORD)?;
    let mut signals = Vec::new();
    for _ in 0..limits::CHANNELS.check(count)? {
        let line = signal(lines.next().ok_or(Error::Truncated)?);
        signals.push(line.ok_or(Error::Damaged("a signal's line in the header"))?);
    }
    if lines.next().is_some() {
        return Err(Error::Damaged("the header lists more signals than it declares"));
    }
    let frames = (frames > 0).then_some(frames);
    Ok(Header { hz: rate(hz.ok_or(BAD_RECORD)?)?, frames, signals })
}

fn split(field: &str, at: char) -> (&str, Option<&str>) {
    field.split_once(at).map_or((field, None), |(before, after)| (before, Some(after)))
}

fn signal(line: &str) -> Option<Line> {
    let whole = |field: Option<&str>, default: usize| field.map_or(Ok(default), str::parse).ok();
    let real = |field: Option<&str>, default: f64| field.map_or(Some(default), finite);
    let mut fields = line.split_whitespace();
    let file = fields.next()?.into();
    let (format, offset) = split(fields.next()?, '+');
    let (format, skew) = split(format, ':');
    let (format, per_frame) = split(format, 'x');
    let (gain, unit) = split(fields.next().unwrap_or("0"), '/');
    let (gain, baseline) = split(gain.trim_end_matches(')'), '(');
    let bits = whole(fields.next(), 0)?.min(32) as u32;
    let zero = real(fields.next(), 0.0)?;
    let first = real(fields.next(), zero)?;
    let checksum = fields.next().and_then(finite);
    let _block_size = whole(fields.next(), 0)?;
    Some(Line {
        file,
        format: format.parse().ok()?,
        per_frame: limits::VALUES.check(whole(per_frame, 1)?.max(1)).ok()?,
        skew: whole(skew, 0)?,
        offset: whole(offset, 0)?,
        gain: Some(finite(gain)?).filter(|&gain| gain != 0.0),
        baseline: real(baseline, zero)?,
        unit: unit.unwrap_or("mV").into(),
        bits,
        zero,
        first,
        checksum,
        name: fields.collect::<Vec<_>>().join(" "),
    })
}
