mod invented;

use std::f64::consts::TAU;
use std::ops::Range;

use bedside_ecg::{Beat, Unsure, Wave, beats, is_lead, median_beat, waves};
use invented::{Truth, leads, sinus_rhythm};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn slices(leads: &[Vec<f32>]) -> Vec<&[f32]> {
    leads.iter().map(Vec::as_slice).collect()
}

fn clean(truth: &[Truth], hz: f64) -> Vec<Vec<f32>> {
    leads(truth, hz, |_, _| 0.0)
}

#[track_caller]
fn assert_near(found: Option<&Range<usize>>, truth: Option<&Range<f64>>, hz: f64, tolerance: f64) {
    let found = found.map(|span| span.start as f64 / hz..span.end as f64 / hz);
    let is_near = match (&found, truth) {
        (Some(found), Some(truth)) => {
            (found.start - truth.start).abs().max((found.end - truth.end).abs()) <= tolerance
        }
        (found, truth) => found.is_none() && truth.is_none(),
    };
    assert!(is_near, "found {found:?} for {truth:?} at {hz} Hz");
}

/// Every beat, and no other, to within a small square of ECG paper (40 ms) for T, and less for P and QRS.
#[track_caller]
fn assert_found(leads: &[Vec<f32>], truth: &[Truth], hz: f64) -> Vec<Beat> {
    let found = beats(&slices(leads), hz).unwrap();
    assert_eq!(found.len(), truth.len());
    for (beat, truth) in found.iter().zip(truth) {
        assert_near(Some(&beat.qrs), Some(&truth.qrs), hz, 0.025);
        assert_near(beat.p.as_ref(), truth.p.as_ref(), hz, 0.025);
        assert_near(beat.t.as_ref(), Some(&truth.t), hz, 0.04);
    }
    found
}

#[test]
fn sinus_rhythm_is_bounded_at_any_sampling_rate_on_one_lead_or_twelve() {
    let truth = sinus_rhythm(0.83);
    for hz in [100.0, 128.0, 257.0, 360.0, 500.0, 2000.0] {
        let leads = clean(&truth, hz);
        assert_found(&leads, &truth, hz);
        assert_found(&leads[1..2], &truth, hz);
    }
}

#[test]
fn slow_and_fast_hearts_are_bounded() {
    for cycle in [1.7, 1.2, 0.6, 0.48] {
        let truth = sinus_rhythm(cycle);
        assert_found(&clean(&truth, 500.0), &truth, 500.0);
    }
}

#[test]
fn a_long_pr_interval_is_followed() {
    let delayed =
        |beat: Truth| Truth { p: Some(beat.qrs.start - 0.3..beat.qrs.start - 0.2), ..beat };
    let truth: Vec<_> = sinus_rhythm(1.0).into_iter().map(delayed).collect();
    assert_found(&clean(&truth, 500.0), &truth, 500.0);
}

#[test]
fn atrial_fibrillation_has_no_p_waves() {
    let starts = [0.5, 1.21, 2.25, 2.88, 3.83, 4.5, 5.67, 6.41, 7.35, 8.0, 9.02];
    let truth = starts.map(|start| Truth { p: None, ..Truth::sinus(start, 0.8) });
    let quiver =
        |time: f64, lead: f64| 0.03 * (TAU * 6.3 * time + 2.0 * (1.7 * time).sin() + lead).sin();
    assert_found(&leads(&truth, 500.0, quiver), &truth, 500.0);
}

#[test]
fn ventricular_ectopic_beats_are_bounded_apart() {
    for ectopic in [&[4][..], &[2, 5, 8]] {
        let mut truth = sinus_rhythm(0.9);
        ectopic
            .iter()
            .for_each(|&beat| truth[beat] = Truth::ventricular(truth[beat].qrs.start - 0.3));
        let found = assert_found(&clean(&truth, 500.0), &truth, 500.0);
        assert!(
            found.iter().zip(&truth).all(|(beat, truth)| beat.dominant != truth.is_ventricular)
        );
    }
}

#[test]
fn a_pacemakers_spikes_are_neither_beats_nor_p_waves() {
    let truth: Vec<_> =
        sinus_rhythm(1.0).iter().map(|beat| Truth::ventricular(beat.qrs.start)).collect();
    let is_spike = |time: f64| [0.29, 0.49].iter().any(|at| (time.fract() - at).abs() < 0.001);
    assert_found(
        &leads(&truth, 500.0, |time, _| if is_spike(time) { 6.0 } else { 0.0 }),
        &truth,
        500.0,
    );
}

#[test]
fn hum_a_loose_lead_and_a_flat_one_are_outvoted() {
    let (truth, mut random) = (sinus_rhythm(0.83), ChaCha8Rng::seed_from_u64(2));
    for mains in [50.0, 60.0] {
        let mut leads = leads(&truth, 500.0, |time, _| 0.05 * (TAU * mains * time).sin());
        leads[0].fill(0.0);
        leads[1].fill(f32::NAN);
        leads[2].fill_with(|| random.random_range(-5.0..5.0));
        assert_found(&leads, &truth, 500.0);
    }
}

#[test]
fn a_leads_unit_and_sign_change_nothing() {
    let mut leads = clean(&sinus_rhythm(0.83), 500.0);
    let found = beats(&slices(&leads), 500.0).unwrap();
    leads[3].iter_mut().for_each(|value| *value *= -1024.0);
    assert_eq!(beats(&slices(&leads), 500.0), Ok(found));
}

#[test]
fn a_beat_in_a_gap_is_left_out() {
    let mut truth = sinus_rhythm(1.0);
    let mut leads = clean(&truth, 500.0);
    leads.iter_mut().for_each(|lead| lead[1550..2050].fill(f32::NAN));
    truth.remove(3);
    assert_found(&leads, &truth, 500.0);
}

#[test]
fn what_is_no_ecg_is_not_named() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let of = |wave: &mut dyn FnMut(f32) -> f32| {
        let lead: Vec<f32> = (0..2500).map(|at| wave(at as f32 / 250.0)).collect();
        beats(&[&lead], 250.0)
    };
    assert_eq!(of(&mut |_| random.random_range(-1.0..1.0)), Err(Unsure::Unclear));
    assert_eq!(of(&mut |time| (31.0 * time + 3.0 * time.sin()).sin()), Err(Unsure::Unclear));
    assert_eq!(of(&mut |time| (7.0 * time).sin()), Err(Unsure::Unclear));
    assert_eq!(of(&mut |_| 1.0), Err(Unsure::FewBeats));
    assert_eq!(beats(&[], 250.0), Err(Unsure::FewBeats));
    assert_eq!(beats(&slices(&clean(&sinus_rhythm(1.0), 62.5)), 62.5), Err(Unsure::LowRate));
}

#[test]
fn waves_are_in_order_whatever_the_input() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let mut named = 0;
    for _ in 0..150 {
        let hz = random.random_range(100.0..200.0);
        let mut truth = sinus_rhythm(random.random_range(0.2..2.0));
        for beat in &mut truth {
            if random.random_bool(0.2) {
                *beat = Truth::ventricular(beat.qrs.start - random.random_range(0.0..0.5));
            }
        }
        let mut lead = clean(&truth, hz).swap_remove(random.random_range(0..12));
        lead.drain(..random.random_range(0..700));
        lead.truncate(random.random_range(100..2000));
        let (at, length) = (random.random_range(0..lead.len()), random.random_range(0..60));
        let junk = [f32::NAN, f32::INFINITY, f32::MAX, 1e30, 3.0, 0.0][random.random_range(0..6)];
        lead.iter_mut().skip(at).take(length).for_each(|value| *value = junk);
        let Ok(found) = beats(&[&lead], hz) else { continue };
        let bounds: Vec<usize> = found
            .iter()
            .flat_map(Beat::parts)
            .flat_map(|(_, span)| [span.start, span.end])
            .collect();
        assert!(bounds.is_sorted() && bounds.last() <= Some(&lead.len()), "{found:?}");
        named += usize::from(median_beat(&[&lead], &found, hz).is_some());
    }
    assert!(named > 75, "{named}");
}

#[test]
fn each_sample_has_its_wave() {
    use Wave::{Between, P, Pr, Qrs, St, T};
    let whole = Beat { p: Some(1..2), qrs: 3..5, t: Some(6..7), centre: 4, dominant: true };
    let bare = Beat { p: None, qrs: 8..9, t: None, centre: 8, dominant: false };
    assert_eq!(waves(&[whole, bare], 10), [Between, P, Pr, Qrs, Qrs, St, T, Between, Qrs, Between]);
}

#[test]
fn the_median_beat_leaves_out_ectopic_beats_and_an_artefact() {
    let mut truth = sinus_rhythm(1.0);
    let alone = leads(&truth[..1], 500.0, |time, lead| -0.1 * (TAU * 0.2 * time + lead).sin());
    truth[4] = Truth::ventricular(4.2);
    let mut leads = leads(&truth, 500.0, |time, lead| -0.1 * (TAU * 0.2 * time + lead).sin());
    let found = beats(&slices(&leads), 500.0).unwrap();
    leads[0][1350..1400].fill(9.0);
    let median = median_beat(&slices(&leads), &found, 500.0).unwrap();
    assert_eq!(median.starts.len(), truth.len() - 1);

    let start = median.starts[0];
    for (lead, alone) in median.leads.iter().zip(&alone) {
        assert!(
            lead.iter().zip(&alone[start..]).all(|(value, alone)| (value - alone).abs() < 0.025)
        );
    }
    let placed = |span: &Range<usize>| span.start + start..span.end + start;
    assert_near(median.beat.p.as_ref().map(placed).as_ref(), truth[0].p.as_ref(), 500.0, 0.025);
    assert_near(Some(&placed(&median.beat.qrs)), Some(&truth[0].qrs), 500.0, 0.025);
    let within_second: Vec<f32> = (0..5000).map(|at| (at % 500) as f32).collect();
    assert_eq!(median.mean(&within_second)[10], (start + 10) as f32);
}

#[test]
fn leads_are_told_from_other_channels() {
    for name in ["I", "aVF", "v6", "V4R", "MLII", "Lead III", "ECG", "EKG1", "ECG V5", "V"] {
        assert!(is_lead(name), "{name}");
    }
    for name in ["", "PLETH", "ABP", "Resp", "EEG Fpz-Cz", "EMG I", "lead", "SpO2"] {
        assert!(!is_lead(name), "{name}");
    }
}
