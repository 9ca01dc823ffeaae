//! What is wrong with a recording or a map, in words.

use std::ops::Range;

use bedside_recording::prepare::{Fault, FaultKind};

use crate::Error;
use crate::records::{Finding, Question};
use crate::words::{Number, Text, say};

pub fn withholding(message: Text) -> Finding {
    Finding::withholding(message)
}

pub fn notice(message: Text) -> Finding {
    Finding::notice(message)
}

pub fn asking(question: Question) -> Finding {
    Finding::asking(question)
}

/// "0:10 to 0:20"
pub fn period(seconds: &Range<f64>) -> Text {
    let is_short = seconds.end - seconds.start < 2.0;
    let clock = |seconds: f64| {
        let whole = seconds.round() as u64;
        match whole / 3600 {
            _ if is_short => say!(case_seconds, seconds = Number::fixed(seconds, 2)),
            0 => Text::verbatim(format!("{}:{:02}", whole / 60, whole % 60)),
            hours => Text::verbatim(format!("{hours}:{:02}:{:02}", whole / 60 % 60, whole % 60)),
        }
    };
    say!(case_period, from = clock(seconds.start), to = clock(seconds.end))
}

/// Leads that have the same fault share a sentence. `channels` are the model's.
pub fn of_faults(faults: &[Fault], channels: &[String]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (place, fault) in faults.iter().enumerate() {
        if faults[..place].iter().any(|earlier| earlier.kind == fault.kind) {
            continue;
        }
        let alike = || faults.iter().filter(|own| own.kind == fault.kind);
        let names: Vec<_> = alike().filter_map(|own| own.channel).map(|at| &channels[at]).collect();
        let (count, names) = (names.len(), Text::all_of(names.into_iter().map(Text::verbatim)));
        let start = alike().map(|own| own.seconds.start).fold(f64::MAX, f64::min);
        let period = period(&(start..alike().map(|own| own.seconds.end).fold(0.0, f64::max)));
        findings.push(withholding(match fault.kind {
            FaultKind::Missing => say!(case_gap, count, names, period),
            FaultKind::Flat => say!(case_flat, count, names, period),
            FaultKind::Clipped => say!(case_clipped, count, names, period),
            FaultKind::Amplitude { millivolts } => {
                say!(case_amplitude, millivolts = Number::rounded(millivolts, 2))
            }
        }));
    }
    findings
}

/// Why a recording is not read, or does not suit the model.
pub fn unread(error: &bedside_recording::Error) -> Error {
    use bedside_recording::Error::*;
    let hz = |hz: &f64| Number::rounded(*hz, 6);
    Error::Refused(match error {
        Truncated => return Error::Truncated,
        Unrecognised => say!(recording_unrecognised),
        Empty => say!(recording_empty),
        MissingFile { extension } => say!(recording_lacks_file, extension = *extension),
        NotANumber { row, column } => say!(recording_not_a_number, row = *row, column = *column),
        UnevenTimes { row } => say!(recording_uneven_times, row = *row),
        MissingChannels(names) => say!(
            case_missing_channels,
            count = names.len(),
            names = Text::all_of(names.iter().map(Text::verbatim))
        ),
        RepeatedChannel(name) => say!(case_repeated_channel, name),
        ChannelCount { found, expected } => {
            say!(case_channel_count, found = *found, expected = *expected)
        }
        WrongUnit { channel, found, expected } => {
            say!(case_wrong_unit, channel, found = Text::quoted(found), expected)
        }
        WrongRate { found, expected } => {
            say!(case_wrong_rate, found = hz(found), expected = hz(expected))
        }
        WrongLength { found, expected } => {
            say!(case_too_short, found = *found, expected = *expected)
        }
        Gap { channel } => say!(case_has_gap, channel),
        WrongSize { found, expected } => {
            say!(case_wrong_size, found = size(*found), expected = size(*expected))
        }
        NoLevels => say!(case_no_levels),
        Transparent => say!(case_transparent),
        other => say!(recording_unusable, cause = Text::english(other.to_string())),
    })
}

/// "224 × 224"
pub fn size([width, height]: [usize; 2]) -> Text {
    Text::verbatim(format!("{width} × {height}"))
}

impl From<bedside_engine::Error> for Error {
    fn from(error: bedside_engine::Error) -> Self {
        Self::Unsupported(error.to_string())
    }
}

impl From<bedside_attribution::Error> for Error {
    fn from(error: bedside_attribution::Error) -> Self {
        match error {
            bedside_attribution::Error::NotFinite => Self::Refused(say!(prediction_not_finite)),
            other => Self::Argument(crate::format::capitalised(&format!("{other}."))),
        }
    }
}
