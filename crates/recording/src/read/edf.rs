//! EDF, EDF+ and BDF. The patient's and the recording's fields, and the date, are skipped.

use super::bytes::{finite, rate, signed, take, text, unsigned};
use crate::{Channel, Error, Mark, Result, Signal, limits};

/// The events that keep a name, by the words that show them.
const EVENTS: [(&str, &str); 12] = [
    ("seiz", "seizure"),
    ("spike", "spike"),
    ("hypopn", "hypopnoea"),
    ("apn", "apnoea"),
    ("arousal", "arousal"),
    ("desat", "desaturation"),
    ("artifact", "artefact"),
    ("artefact", "artefact"),
    ("stage w", "awake"),
    ("stage r", "REM sleep"),
    ("stage ?", "note"),
    ("sleep stage", "non-REM sleep"),
];
const BAD_HEADER: Error = Error::Damaged("a number in the header");
const BAD_ANNOTATION: Error = Error::Damaged("an annotation");

/// What the header says of one signal.
struct Description {
    label: String,
    unit: String,
    physical: [f64; 2],
    digital: [f64; 2],
    /// Where it lies in each record.
    bytes: std::ops::Range<usize>,
}

pub fn is_edf(head: &[u8]) -> bool {
    let has_version = head.starts_with(b"0       ") || head.starts_with(b"\xffBIOSEMI");
    has_version && !head.iter().take(256).any(|&byte| byte == b'\n')
}

pub fn read(mut bytes: &[u8]) -> Result<Signal> {
    let head = take(&mut bytes, 256)?;
    let width = if head[0] == 0xff { 3 } else { 2 };
    let is_discontinuous = &head[195..197] == b"+D";
    let (declared, duration) = (number(&head[236..244])?, number(&head[244..252])?);
    let count = limits::CHANNELS.check(number(&head[252..256])? as usize)?;
    let signals = descriptions(take(&mut bytes, 256 * count)?, count, width)?;
    let size = signals.last().map(|last| last.bytes.end).filter(|&size| size > 0);
    let records: Vec<&[u8]> = bytes.chunks_exact(size.ok_or(Error::Empty)?).collect();
    // A recorder that was not stopped properly leaves the count at -1.
    if declared > records.len() as f64 {
        return Err(Error::Truncated);
    } else if declared >= 0.0 && declared < records.len() as f64 {
        return Err(Error::Damaged("there are more records than the header declares"));
    }

    let (onsets, marks) = annotations(&signals, &records)?;
    let mut channels = Vec::new();
    let mut total = 0_usize;
    for signal in signals.iter().filter(|it| !it.is_annotations() && !it.bytes.is_empty()) {
        let per_record = signal.bytes.len() / width;
        let hz = rate(per_record as f64 / duration)?;
        let ([low, high], [least, most]) = (signal.physical, signal.digital);
        if least >= most || low == high {
            return Err(Error::Damaged("a signal's range"));
        }
        let physical = |stored: &[u8]| {
            let digital = signed(unsigned(stored, false), 8 * width as u32) as f64;
            (low + (digital - least) * (high - low) / (most - least)) as f32
        };
        let mut samples = Vec::new();
        for (index, record) in records.iter().enumerate() {
            if is_discontinuous {
                let start = (onsets.get(index).ok_or(BAD_ANNOTATION)? * hz).round() as usize;
                limits::VALUES.check(total.saturating_add(start))?;
                if start.saturating_add(1) < samples.len() {
                    return Err(Error::Damaged("its records overlap"));
                }
                samples.resize(start.max(samples.len()), f32::NAN);
            }
            limits::VALUES.check(total + samples.len() + per_record)?;
            samples.extend(record[signal.bytes.clone()].chunks_exact(width).map(physical));
        }
        total += samples.len();
        channels.push(Channel {
            name: signal.label.clone(),
            unit: Some(signal.unit.clone()).filter(|unit| !unit.is_empty()),
            hz: Some(hz),
            samples,
            limits: Some([low.min(high) as f32, low.max(high) as f32]),
        });
    }
    Ok(Signal { channels, marks })
}

impl Description {
    fn is_annotations(&self) -> bool {
        matches!(self.label.as_str(), "EDF Annotations" | "BDF Annotations")
    }
}

/// Some writers use their locale's decimal comma.
fn number(field: &[u8]) -> Result<f64> {
    finite(&text(field).replace(',', ".")).ok_or(BAD_HEADER)
}

fn descriptions(header: &[u8], count: usize, width: usize) -> Result<Vec<Description>> {
    let mut signals = Vec::new();
    let mut start = 0;
    for index in 0..count {
        let field = |offset: usize, size: usize| &header[offset * count + index * size..][..size];
        let per_record = limits::VALUES.check(number(field(216, 8))? as usize)?;
        let end = limits::UNPACKED_BYTES.check(start + per_record * width)?;
        signals.push(Description {
            label: text(field(0, 16)),
            unit: text(field(96, 8)),
            physical: [number(field(104, 8))?, number(field(112, 8))?],
            digital: [number(field(120, 8))?, number(field(128, 8))?],
            bytes: start..end,
        });
        start = end;
    }
    Ok(signals)
}

/// When each record starts, and the events, in seconds from the first record.
fn annotations(signals: &[Description], records: &[&[u8]]) -> Result<(Vec<f64>, Vec<Mark>)> {
    let (mut onsets, mut marks) = (Vec::new(), Vec::new());
    let mut origin = None;
    let lists: Vec<_> = signals.iter().filter(|signal| signal.is_annotations()).collect();
    for (index, record) in records.iter().enumerate() {
        let entries = lists.iter().flat_map(|it| record[it.bytes.clone()].split(|&byte| byte == 0));
        for entry in entries.filter(|entry| !entry.is_empty()) {
            let mut parts = entry.split(|&byte| byte == 20);
            let mut times = parts.next().unwrap_or_default().split(|&byte| byte == 21).map(number);
            let onset = times.next().and_then(Result::ok).ok_or(BAD_ANNOTATION)?;
            let start = onset - *origin.get_or_insert(onset);
            let end = start + times.next().unwrap_or(Ok(0.0)).map_err(|_| BAD_ANNOTATION)?;
            if onsets.len() == index {
                onsets.push(start);
            }
            for words in parts.filter(|words| !words.is_empty()) {
                let words = text(words).to_ascii_lowercase();
                let label = EVENTS.iter().find(|it| words.contains(it.0)).map_or("note", |it| it.1);
                limits::MARKS.check(marks.len() + 1)?;
                marks.push(Mark { channel: None, start, end, label });
            }
        }
    }
    Ok((onsets, marks))
}
