//! PhysioNet's records: a header, files of samples, and files of annotations.

pub mod annotations;
pub mod header;

use self::header::{Header, Line};
use super::bytes::{signed, unsigned};
use super::{File, extension, is_header, stem};
use crate::{Channel, Error, Result, Signal, limits};

/// What WFDB takes for the gain of a signal that is not calibrated.
const DEFAULT_GAIN: f64 = 200.0;

/// How a file of samples was matched with its header.
#[derive(Clone, Copy)]
enum Found {
    ByName,
    Renamed,
    ByPlace,
}

/// The record whose header is `files[at]`. Marks the files of samples as `used`.
pub fn read(files: &[File], at: usize, used: &mut [bool]) -> Result<(Signal, f64)> {
    let header = header::parse(files[at].1)?;
    let mut channels = Vec::new();
    let mut total = 0;
    for lines in header.signals.chunk_by(|a, b| a.file == b.file) {
        let (index, found) = match extension(files[at].0).as_str() {
            "" => (next_unused(files, used, at).ok_or(missing(&lines[0].file))?, Found::ByPlace),
            _ => find(files, files[at].0, &lines[0].file)?,
        };
        used[index] = true;
        channels.extend(read_file(&header, lines, files[index].1, found, &mut total)?);
    }
    Ok((Signal { channels, marks: Vec::new() }, header.hz))
}

/// Among files with no names, the samples are next to their header.
fn next_unused(files: &[File], used: &[bool], header: usize) -> Option<usize> {
    let before = (0..header).filter(|&index| !used[index]);
    let after = (header + 1..used.len()).filter(|&index| !used[index]);
    before.chain(after).find(|&index| !is_header(files[index].1))
}

/// The header's own text is not repeated, since a file is often named after its patient.
fn missing(wanted: &str) -> Error {
    let ending = extension(wanted);
    let extension = ["mat", "xyz"].into_iter().find(|&it| it == ending).unwrap_or("dat");
    Error::MissingFile { extension }
}

/// The file that a header names, or else the one that was renamed along with the header.
fn find(files: &[File], header: &str, wanted: &str) -> Result<(usize, Found)> {
    let position = |name: &str| files.iter().position(|file| file.0.eq_ignore_ascii_case(name));
    let folder = &header[..header.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    let ending = extension(wanted);
    let named = position(&format!("{folder}{wanted}")).map(|index| (index, Found::ByName));
    let renamed = || Some((position(&format!("{}.{ending}", stem(header)))?, Found::Renamed));
    named.or_else(renamed).ok_or(missing(wanted))
}

fn read_file(
    header: &Header,
    lines: &[Line],
    bytes: &[u8],
    found: Found,
    total: &mut usize,
) -> Result<Vec<Channel>> {
    let format = lines[0].format;
    let bits = match format {
        8 | 80 => 8,
        212 => 12,
        16 | 61 | 160 => 16,
        24 | 32 => format as u32,
        508 | 516 | 524 => return Err(Error::unsupported("WFDB compressed with FLAC")),
        _ => return Err(Error::unsupported(format!("WFDB format {}", format.min(999)))),
    };
    if lines.iter().any(|line| line.format != format) {
        return Err(Error::Damaged("one file's signals differ in format"));
    }
    if bytes.starts_with(b"MATLAB ") {
        return Err(Error::unsupported("a .mat file later than version 4"));
    }
    let bytes = bytes.get(lines[0].offset..).ok_or(Error::Truncated)?;
    let frame = lines.iter().fold(0_usize, |sum, line| sum.saturating_add(line.per_frame));
    let stored = (bytes.len() as u64 * 8 / u64::from(bits)) as usize / frame;
    let frames = header.frames.unwrap_or(stored);
    *total = limits::VALUES.check(*total + limits::VALUES.check_product(&[frames, frame])?)?;
    if frames > stored {
        return Err(Error::Truncated);
    }
    let invalid = if format == 8 { i64::MIN } else { -1 << (bits - 1) };
    let mut channels = Vec::new();
    let mut place = 0;
    let (mut sums_agree, mut starts_agree) = (Vec::new(), true);
    for line in lines {
        let gain = line.gain.unwrap_or(DEFAULT_GAIN);
        let physical = |digital: f64| ((digital - line.baseline) / gain) as f32;
        let mut samples = Vec::with_capacity(frames * line.per_frame);
        let (mut level, mut sum) = (line.first as i32 as i64, 0_i64);
        for row in 0..frames.saturating_add(line.skew).min(stored) {
            for index in row * frame + place..row * frame + place + line.per_frame {
                level = sample(format, bytes, index) + if format == 8 { level } else { 0 };
                starts_agree &= index != place || level == line.first as i64;
                sum = sum.wrapping_add(if row < frames { level } else { 0 });
                if row >= line.skew {
                    samples.push(if level == invalid { f32::NAN } else { physical(level as f64) });
                }
            }
        }
        sums_agree.extend(line.checksum.map(|stated| stated as i64 as u16 == sum as u16));
        samples.resize(frames * line.per_frame, f32::NAN);
        place += line.per_frame;
        let half = libm::scalbn(0.5, if line.bits == 0 { bits } else { line.bits } as i32);
        let ends = [line.zero - half + 1.0, line.zero + half - 1.0].map(physical);
        channels.push(Channel {
            name: line.name.clone(),
            unit: line.gain.map(|_| line.unit.clone()),
            hz: Some(header.hz * line.per_frame as f64),
            samples,
            limits: (format != 8).then_some([ends[0].min(ends[1]), ends[0].max(ends[1])]),
        });
    }
    // Published records have stale checksums, and some writers give zeros. So they only vouch for a guess.
    let has_sums = lines.iter().any(|line| line.checksum.is_some_and(|sum| sum != 0.0));
    let is_anothers = match found {
        Found::ByName => false,
        Found::Renamed => sums_agree.contains(&false),
        Found::ByPlace => has_sums && !sums_agree.contains(&true) && !starts_agree,
    };
    if is_anothers {
        return Err(Error::Damaged("the samples are not those that the header describes"));
    }
    Ok(channels)
}

fn sample(format: usize, bytes: &[u8], index: usize) -> i64 {
    let word = |size: usize| unsigned(&bytes[index * size..][..size], format == 61);
    match format {
        8 => signed(word(1), 8),
        80 => word(1) as i64 - 128,
        160 => word(2) as i64 - 32_768,
        24 => signed(word(3), 24),
        32 => signed(word(4), 32),
        212 => {
            let pair = &bytes[index / 2 * 3..];
            let high = pair[1] >> (index % 2 * 4);
            signed(u64::from(high) << 8 | u64::from(pair[index % 2 * 2]), 12)
        }
        _ => signed(word(2), 16),
    }
}
