//! The leads at one working rate and on one scale, and the arithmetic that is done on them.

use crate::{LOWEST_HZ, Unsure};

const WORKING_HZ: usize = 250;

/// Milliseconds as samples at the working rate.
pub const fn samples(milliseconds: usize) -> usize {
    milliseconds * WORKING_HZ / 1000
}

pub struct Trace {
    pub leads: Vec<Vec<f32>>,
    pub length: usize,
    /// Original samples to a working one.
    step: f64,
    recorded: usize,
}

impl Trace {
    pub fn new(leads: &[&[f32]], hz: f64) -> Result<Self, Unsure> {
        if hz.is_nan() || hz < LOWEST_HZ {
            return Err(Unsure::LowRate);
        }
        let recorded = leads.iter().map(|lead| lead.len()).min().unwrap_or(0);
        let step = hz / WORKING_HZ as f64;
        let length = (recorded as f64 / step) as usize;
        if length < samples(1000) {
            return Err(Unsure::FewBeats);
        }
        let pick = |lead: &&[f32]| (0..length).map(|at| lead[(at as f64 * step) as usize]).collect();
        Ok(Self { leads: leads.iter().map(pick).collect(), length, step, recorded })
    }

    pub fn original(&self, at: usize) -> usize {
        ((at as f64 * self.step).round() as usize).min(self.recorded)
    }
}

/// NaN of nothing.
pub fn median(values: &mut [f32]) -> f32 {
    if values.is_empty() {
        return f32::NAN;
    }
    let is_odd = values.len() % 2 == 1;
    let (below, &mut middle, _) = values.select_nth_unstable_by(values.len() / 2, f32::total_cmp);
    if is_odd { middle } else { below.iter().copied().fold(f32::MIN, f32::max).midpoint(middle) }
}
