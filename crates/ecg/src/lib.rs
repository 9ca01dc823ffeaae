//! Finds an ECG's beats and waves. Every position is a sample of the leads that were given.

mod beat;
mod complexes;
mod median;
mod trace;

pub use beat::{Beat, Unsure, Wave, waves};
pub use median::{MedianBeat, median_beat};

use trace::{Trace, samples};

/// The lowest rate at which a QRS complex can be bounded.
pub const LOWEST_HZ: f64 = 100.0;

/// The beats in order, from all leads together. Leads may be in any unit, each scaled apart, with NaN for gaps.
pub fn beats(leads: &[&[f32]], hz: f64) -> Result<Vec<Beat>, Unsure> {
    let trace = Trace::new(leads, hz)?;
    let peaks = complexes::find(&trace)?;
    let beat = |&peak: &usize| {
        let qrs = trace.original(peak.saturating_sub(samples(48)))..trace.original(peak + samples(48));
        Beat { p: None, qrs, t: None, centre: trace.original(peak), dominant: true }
    };
    Ok(peaks.iter().map(beat).collect())
}

/// Whether a channel's name is that of an ECG lead, such as `aVF`, `MLII`, `ECG V5` or `Lead II`.
pub fn is_lead(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let words = || name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let is_named = |word: &str| {
        let word = ["lead", "ml", "d"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
        let is_chest = matches!(word.as_bytes(), [b'v', b'1'..=b'9'] | [b'v', b'1'..=b'9', b'r'] | [b'v']);
        is_chest || ["i", "ii", "iii", "avr", "avl", "avf", "mcl1", "vx", "vy", "vz"].contains(&word)
    };
    words().any(|word| word.starts_with("ecg") || word.starts_with("ekg"))
        || (words().any(is_named) && words().all(|word| word == "lead" || is_named(word)))
}
