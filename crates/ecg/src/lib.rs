//! Finds an ECG's beats and waves. Every position is a sample of the leads that were given.

mod atria;
mod beat;
mod complexes;
mod leads;
mod median;
mod shapes;
mod trace;
mod ventricles;

pub use beat::{Beat, Unsure, Wave, waves};
pub use median::{MedianBeat, median_beat};

use bedside_recording::prepare::lead;
use trace::Trace;

/// The lowest rate at which a QRS complex can be bounded.
pub const LOWEST_HZ: f64 = 100.0;

/// The beats in order, from all leads together. Leads may be in any unit, each scaled apart, with NaN for gaps.
///
/// Beats of one shape are averaged, and the boundaries are found on the average, which has less noise. A beat whose
/// QRS complex is cut off by an end of the recording or by a gap in every lead is left out.
pub fn beats(leads: &[&[f32]], hz: f64) -> Result<Vec<Beat>, Unsure> {
    let mut trace = Trace::new(leads, hz)?;
    let peaks = complexes::find(&trace)?;
    let (mut beats, groups) = shapes::sort(&trace.leads, &peaks)?;
    for group in &groups {
        ventricles::bound_qrs(&trace.leads, &mut beats, group);
    }
    ventricles::check(&beats)?;
    trace.level(&beats);
    for group in &groups {
        ventricles::bound_t(&trace.leads, &mut beats, group);
    }
    atria::bound_p(&trace.leads, &mut beats, &groups);
    let beats = trace.restore(&beats);
    if beats.len() < 2 { Err(Unsure::FewBeats) } else { Ok(beats) }
}

/// Whether a channel's name is that of an ECG lead, such as `aVF`, `MLII`, `ECG V5` or `Lead II`.
pub fn is_lead(name: &str) -> bool {
    // Monitors and Holter recorders have leads that are none of the twelve.
    const OTHERS: [&str; 9] = ["v", "vx", "vy", "vz", "v3r", "v4r", "v7", "v8", "v9"];
    let name = name.trim().to_ascii_lowercase();
    lead(name.trim_start_matches("ml").trim_start_matches('-')).is_some()
        || OTHERS.contains(&name.as_str())
        || ["ecg", "ekg", "mcl"].iter().any(|word| name.contains(word))
}
