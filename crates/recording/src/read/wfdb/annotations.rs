//! Annotation files in MIT format.

use crate::read::bytes::{finite, rate, take, text, unsigned};
use crate::{Error, Mark, Result, limits};

/// By code, from 0.
const SYMBOLS: &str = "note N L R a V F J A S E j / Q ~ note | note s T-change * D note = P B ^ T \
    + U ? ! [ ] e n @ x f ( ) r";
const RHYTHMS: &str = "AB AFIB AFL B BII IVR J N NOD P PREX SBR SVTA T VFL VT VF ASYS";
const BEATS: &str = "NLRaVFJASEj/QBenfr";
const NOTE: u64 = 22;
const RHYTHM: u64 = 28;
const ONSET: u64 = 39;
const OFFSET: u64 = 40;

struct Annotation {
    code: u64,
    tick: i64,
    note: String,
}

/// `hz` is the record's frames a second, and `seconds` its length.
pub fn read(bytes: &[u8], hz: f64, seconds: f64, channel: Option<usize>) -> Result<Vec<Mark>> {
    let annotations = parse(bytes)?;
    let resolution = annotations.first().and_then(|it| it.note.strip_prefix("## time resolution:"));
    let hz = rate(resolution.and_then(finite).unwrap_or(hz))?;
    let mut marks: Vec<Mark> = Vec::new();
    let (mut onset, mut rhythm) = (None, None::<usize>);
    for annotation in &annotations {
        let time = annotation.tick as f64 / hz;
        let mut mark = Mark { channel, start: time, end: time, label: "note" };
        match annotation.code {
            0 => {}
            NOTE if annotation.tick == 0 => {}
            ONSET => onset = Some((time, marks.len())),
            OFFSET => {
                let Some((start, first)) = onset.take() else { continue };
                if marks.len() != first + 1 {
                    marks.push(mark);
                }
                let Some(wave) = marks.last_mut() else { continue };
                (wave.start, wave.end) = (start, time);
                if BEATS.contains(wave.label) {
                    wave.label = "QRS";
                }
            }
            RHYTHM => {
                if let Some(previous) = rhythm.replace(marks.len()) {
                    marks[previous].end = time;
                }
                let name = annotation.note.trim_start_matches('(');
                mark.label = RHYTHMS.split(' ').find(|&it| it == name).unwrap_or("note");
                marks.push(Mark { end: seconds.max(time), ..mark });
            }
            code => {
                mark.label = SYMBOLS.split(' ').nth(code as usize).unwrap_or("note");
                marks.push(mark);
            }
        }
    }
    Ok(marks)
}

fn parse(mut bytes: &[u8]) -> Result<Vec<Annotation>> {
    let mut annotations: Vec<Annotation> = Vec::new();
    let mut tick = 0;
    loop {
        let word = unsigned(take(&mut bytes, 2)?, false);
        let (code, value) = (word >> 10, (word & 0x3ff) as usize);
        match code {
            0 if value == 0 && bytes.iter().all(|&byte| byte == 0) => return Ok(annotations),
            50..=58 => return Err(Error::Damaged("an annotation's code")),
            59 => {
                let skip = take(&mut bytes, 4)?;
                tick += i64::from(i32::from_le_bytes([skip[2], skip[3], skip[0], skip[1]]));
            }
            // The annotator's number, the subtype and the channel, which most files leave at 0.
            60..=62 => {}
            63 => {
                let note = &take(&mut bytes, value.next_multiple_of(2))?[..value];
                annotations.last_mut().ok_or(Error::Damaged("a note"))?.note = text(note);
            }
            _ => {
                tick += value as i64;
                limits::MARKS.check(annotations.len() + 1)?;
                annotations.push(Annotation { code, tick, note: String::new() });
            }
        }
    }
}
