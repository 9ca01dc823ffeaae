//! Leads, units, windows and faults.

use bedside_recording::prepare::{FaultKind, Fit, SignalSteps, lead};
use bedside_recording::{Channel, Error, Signal};

use crate::distance;

/// Ten seconds of invented beats at 250 Hz, with a little wander.
fn beats(height: f32) -> Vec<f32> {
    let sample = |index: usize| {
        let time = index as f32 / 250.0;
        let wave = |at: f32, width: f32| (-((time % 0.9 - at) / width).powi(2)).exp();
        height * (wave(0.3, 0.02) + 0.25 * wave(0.55, 0.06) + 0.03 * time.sin())
    };
    (0..2500).map(sample).collect()
}

fn ecg(leads: &[(&str, Vec<f32>)], unit: &str) -> Signal {
    let channel = |(name, samples): &(&str, Vec<f32>)| Channel {
        name: (*name).into(),
        unit: Some(unit.into()),
        hz: Some(250.0),
        samples: samples.clone(),
        limits: None,
    };
    Signal { channels: leads.iter().map(channel).collect(), marks: Vec::new() }
}

fn steps(channels: &[&str]) -> SignalSteps {
    let channels = channels.iter().map(|&name| name.into()).collect();
    SignalSteps {
        channels,
        hz: 250.0,
        units: vec!["mV".into()],
        samples: 2500,
        ..Default::default()
    }
}

fn prepared(signal: &Signal, steps: &SignalSteps) -> Result<Vec<f32>, Error> {
    Ok(Fit::new(signal, steps)?.window(signal, 0)?.values)
}

#[test]
fn a_lead_is_known_by_its_usual_names_only() {
    for name in
        ["ii", "Lead II", "MDC_ECG_LEAD_II", "ECG II", "ECG-II", "DII", "Lead II (Einthoven)"]
    {
        assert_eq!(lead(name), Some("II"), "{name}");
    }
    for name in ["MLII", "ECG2", "Lead 2", "-aVR", "Lead -aVR", "V4R", "C3", "V", "ECG"] {
        assert_eq!(lead(name), None, "{name}");
    }
}

#[test]
fn leads_are_ordered_and_converted() {
    let signal = ecg(&[("avr", beats(500.0)), ("Resp", beats(1.0)), ("DI", beats(2000.0))], "µV");
    let found = prepared(&signal, &steps(&["I", "aVR"])).unwrap();
    assert!(distance(&found, &[beats(2.0), beats(0.5)].concat()) < 1e-6);
}

#[test]
fn a_lead_stands_for_another_only_if_the_steps_say_so() {
    let signal = ecg(&[("I", beats(1.0)), ("MLII", beats(4.0))], "mV");
    let mut steps = steps(&["II", "III", "aVR", "aVL", "aVF"]);
    assert_eq!(prepared(&signal, &steps), Err(Error::MissingChannels(steps.channels.clone())));
    steps.aliases.push(("mlii".into(), "II".into()));
    assert_eq!(prepared(&signal, &steps), Err(Error::MissingChannels(steps.channels[1..].into())));
    steps.derive_limb_leads = true;
    let expected = [4.0, 3.0, -2.5, -1.0, 3.5].map(beats).concat();
    assert!(distance(&prepared(&signal, &steps).unwrap(), &expected) < 1e-6);
}

#[test]
fn nothing_that_changes_a_number_is_assumed() {
    let refusal = |edit: fn(&mut Channel)| {
        let mut signal = ecg(&[("I", beats(1.0))], "mV");
        edit(&mut signal.channels[0]);
        prepared(&signal, &steps(&["I"])).unwrap_err()
    };
    assert_eq!(refusal(|it| it.name.clear()), Error::NoNames);
    assert_eq!(refusal(|it| it.hz = None), Error::NoRate);
    assert_eq!(refusal(|it| it.unit = None), Error::NoUnit { channel: "I".into() });
    assert!(matches!(refusal(|it| it.unit = Some("mmHg".into())), Error::WrongUnit { .. }));
    assert_eq!(
        refusal(|it| it.hz = Some(251.0)),
        Error::WrongRate { found: 251.0, expected: 250.0 }
    );
    assert_eq!(
        refusal(|it| it.samples.truncate(9)),
        Error::WrongLength { found: 9, expected: 2500 }
    );
    assert_eq!(refusal(|it| it.samples[7] = f32::NAN), Error::Gap { channel: "I".into() });
    let twice = ecg(&[("I", beats(1.0)), ("Lead I", beats(2.0))], "mV");
    assert_eq!(prepared(&twice, &steps(&["I"])), Err(Error::RepeatedChannel("I".into())));
}

#[test]
fn a_gap_spoils_only_its_own_window() {
    let mut signal = ecg(&[("I", beats(1.0))], "mV");
    signal.channels[0].samples[1100] = f32::NAN;
    let fit =
        Fit::new(&signal, &SignalSteps { samples: 1000, context: 5.0, ..steps(&["I"]) }).unwrap();
    let starts: Vec<_> =
        (0..fit.windows()).map(|it| fit.window(&signal, it).ok().map(|it| it.start)).collect();
    assert_eq!(starts, [Some(0.0), None, Some(6.0)]);
    assert_eq!(fit.window(&signal, 2).unwrap().values, beats(1.0)[1500..]);
}

#[test]
fn faults_are_found_where_they_are() {
    let faults = |second: Vec<f32>, unit: &str| {
        let signal = ecg(&[("I", beats(1.0)), ("II", second)], unit);
        let faults = Fit::new(&signal, &steps(&["I", "II"])).unwrap().faults(&signal, 0);
        faults.into_iter().map(|it| (it.channel, it.kind, it.seconds)).collect::<Vec<_>>()
    };
    let with = |value: f32| {
        let mut samples = beats(1.0);
        samples[500..1250].fill(value);
        samples
    };
    assert_eq!(faults(beats(2.0), "mV"), []);
    assert_eq!(faults(with(0.1), "mV"), [(Some(1), FaultKind::Flat, 2.0..5.0)]);
    assert_eq!(faults(beats(0.005), "mV"), [(Some(1), FaultKind::Flat, 0.0..10.0)]);
    assert_eq!(faults(with(f32::NAN), "mV"), [(Some(1), FaultKind::Missing, 2.0..5.0)]);
    let clipped = beats(1.0).iter().map(|sample| sample.min(0.6)).collect();
    assert!(matches!(faults(clipped, "mV")[..], [(Some(1), FaultKind::Clipped, _)]));
    for unit in ["V", "uV"] {
        assert!(matches!(faults(beats(1.0), unit)[..], [(None, FaultKind::Amplitude { .. }, _)]));
    }
}

#[test]
fn identical_beats_in_coarse_steps_are_not_clipped() {
    for (height, width, peak) in [(0.2, 9.0, 50.0), (0.1, 5.0, 50.3), (2.0, 4.0, 50.5)] {
        let sample = |index: usize| {
            let exact: f32 = height * (-(((index % 125) as f32 - peak) / width).powi(2)).exp();
            (exact * 200.0).round() / 200.0
        };
        let signal = ecg(&[("I", (0..2500).map(sample).collect())], "mV");
        assert_eq!(Fit::new(&signal, &steps(&["I"])).unwrap().faults(&signal, 0), []);
    }
}
