//! The fixtures are from tests/reference/networks/concepts.py, which says what is planted in them.

use bedside_attribution::{Layout, Link, Target};
use bedside_concepts::ace::{Search, Specimen};
use bedside_concepts::{Chance, Completeness, Contrast, Probe, Reading};
use bedside_engine::Graph;
use bedside_job::{Progress, finish};
use bedside_recording::Recording;
use bedside_stats::{mean, sample, seeded};
use serde_json::Value;

const SAMPLES: usize = 100;
const LEVEL: f64 = 0.05;

fn file(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/networks/concepts");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

fn cases() -> Vec<[Vec<f32>; 1]> {
    let read = bedside_recording::read(&[("cases.npy", &file("cases.npy"))]).ok().unwrap();
    let Recording::Prepared(array) = &read[0].recording else { panic!("it is an array") };
    array.values.chunks(2 * SAMPLES).map(|own| [own.to_vec()]).collect()
}

/// For the peak, the dip and the companion.
fn labels(column: usize) -> Vec<bool> {
    let text = String::from_utf8(file("cases.csv")).unwrap();
    text.lines().skip(1).map(|line| line.split(',').nth(column) == Some("1")).collect()
}

fn graph(name: &str) -> Graph {
    bedside_onnx::Source::parse(&file(&format!("{name}.onnx"))).unwrap().lower(&[], &[]).unwrap()
}

/// At the last node that has so many values.
fn probe(graph: &Graph, size: usize, output: usize) -> Probe<'_> {
    let layer = graph.nodes().iter().rposition(|node| node.size() == size).unwrap();
    Probe { graph, layer, target: Target { link: Link::Sigmoid, ..Target::margin(output) } }
}

fn readings(name: &str) -> Vec<Reading> {
    let graph = graph(name);
    let probe = if name == "bent" { probe(&graph, 120, 1) } else { probe(&graph, 4, 0) };
    cases().iter().map(|own| finish(probe.read(own, &Progress::default())).unwrap()).collect()
}

fn contrast(readings: &[Reading], has: &[bool]) -> Contrast {
    let [examples, others] = [true, false].map(|side| {
        let own = readings.iter().zip(has).filter(|own| *own.1 == side);
        Vec::from_iter(own.map(|own| &own.0.values[..]))
    });
    finish(Contrast::new(&examples, &others, &Progress::default()))
}

fn slopes(readings: &[Reading]) -> Vec<&[f32]> {
    readings.iter().map(|own| &own.slopes[..]).collect()
}

fn chance(readings: &[Reading], has: &[bool], sets: usize) -> Chance {
    finish(contrast(readings, has).chance(&slopes(readings), sets, LEVEL, 1, &Progress::default()))
}

#[track_caller]
fn check(found: f64, expected: &Value) {
    let expected = expected.as_f64().unwrap();
    assert!((found - expected).abs() <= 1e-4 * expected.abs() + 1e-6, "{found} is not {expected}");
}

#[test]
fn tcav_is_captums_and_concept_shap_is_its_definition() {
    let expected: Value = serde_json::from_slice(&file("expected.json")).unwrap();
    for name in ["planted", "bent"] {
        let (readings, expected) = (readings(name), &expected[name]);
        let mut amounts = Vec::new();
        for (column, expected) in expected["concepts"].as_array().unwrap().iter().enumerate() {
            let contrast = contrast(&readings, &labels(column));
            let found = contrast.sensitivity(&slopes(&readings));
            check(found.share, &expected["share"]);
            check(found.slope, &expected["slope"]);
            check(found.effect, &expected["effect"]);
            check(contrast.separation(), &expected["separation"]);
            let direction = contrast.direction();
            amounts.push(readings.iter().map(|own| own.along(&direction)).collect());
        }
        let scores: Vec<_> = readings.iter().map(|own| own.score).collect();
        let found = finish(Completeness::of(&amounts, &scores, &Progress::default())).unwrap();
        check(found.whole.0, &expected["whole"]);
        for (place, share) in found.shares.iter().enumerate() {
            check(share.0, &expected["shares"][place]);
        }
    }
}

#[test]
fn only_the_concept_that_the_head_reads_beats_random_sets() {
    let readings = readings("planted");
    assert_eq!(chance(&readings, &labels(0), 999).p, 0.001);
    for decoy in [labels(1), labels(2)] {
        assert!(contrast(&readings, &decoy).separation() > 0.95);
        assert!(chance(&readings, &decoy, 999).p > LEVEL);
    }
}

#[test]
fn one_random_concept_in_twenty_is_a_false_alarm() {
    const CONCEPTS: usize = 400;
    for (name, examples) in [("planted", 5), ("bent", 8)] {
        let readings = &readings(name)[..16];
        let mut random = seeded(7);
        let mut alarms = 0;
        for seed in 0..CONCEPTS as u64 {
            let members = sample(examples, readings.len(), &mut random);
            let has: Vec<_> = (0..readings.len()).map(|case| members.contains(&case)).collect();
            let (contrast, slopes) = (contrast(readings, &has), slopes(readings));
            let chance =
                finish(contrast.chance(&slopes, 39, LEVEL, 8 + seed, &Progress::default()));
            let is_beyond = contrast.sensitivity(&slopes).effect.abs() > chance.reach;
            assert_eq!(is_beyond, chance.p <= LEVEL);
            alarms += usize::from(is_beyond);
        }
        // The middle 99.9% of the binomial distribution.
        assert!((7..=36).contains(&alarms), "{alarms} alarms for {name}");
    }
}

#[test]
fn a_layer_that_never_varies_has_no_concept() {
    let same = || Reading { values: vec![2.0; 3], slopes: vec![1.0; 3], score: 1.0 };
    let readings: Vec<_> = (0..12).map(|_| same()).collect();
    let has: Vec<_> = (0..12).map(|case| case < 5).collect();
    assert_eq!(contrast(&readings, &has).separation(), 0.5);
    assert_eq!(contrast(&readings, &has).sensitivity(&slopes(&readings)).effect, 0.0);
    assert_eq!(chance(&readings, &has, 99).p, 1.0);
    let amounts = [Vec::from_iter((0..12).map(f64::from))];
    assert!(finish(Completeness::of(&amounts, &[1.0; 12], &Progress::default())).is_none());
}

#[test]
fn the_error_of_completeness_is_its_spread_over_cohorts() {
    use rand::RngExt;
    let mut random = seeded(3);
    let mut cohort = || {
        let mut draw = || Vec::from_iter((0..100).map(|_| random.random::<f64>()));
        let (amounts, noise) = ([draw(), draw()], draw());
        let scores: Vec<_> = amounts[0].iter().zip(noise).map(|(own, noise)| own + noise).collect();
        finish(Completeness::of(&amounts, &scores, &Progress::default())).unwrap().whole
    };
    let (values, errors): (Vec<_>, Vec<_>) = (0..200).map(|_| cohort()).unzip();
    let (middle, error) = bedside_stats::mean_and_error(&values);
    assert!((middle - 0.5).abs() < 0.03, "{middle}");
    let ratio = mean(errors) / (error * 200.0_f64.sqrt());
    assert!((0.85..1.15).contains(&ratio), "{ratio}");
}

#[test]
fn ace_finds_the_peak_and_the_dip_and_credits_only_the_peak() {
    let (graph, cases) = (graph("planted"), cases());
    let layout = Layout::signal(2, SAMPLES, false);
    let search = Search { probe: probe(&graph, 4, 0), input: 0, layout, count: 4, seed: 0 };
    let specimen = |inputs| Specimen { inputs, blank: vec![0.0; 2 * SAMPLES] };
    let specimens: Vec<_> = cases[..40].iter().map(|own| specimen(&own[..])).collect();
    let (concepts, scores) = finish(search.run(&specimens, &Progress::default())).unwrap();
    let showing = |channel: usize, sign: f32| {
        let shows = |own: &bedside_concepts::ace::Example| {
            let samples = cases[own.case][0][channel * SAMPLES..].iter().zip(&own.marked);
            samples.filter(|own| *own.1).any(|own| sign * own.0 > 0.4)
        };
        concepts.iter().position(|own| own.examples.iter().all(shows)).unwrap()
    };
    let (peak, dip) = (showing(0, 1.0), showing(1, -1.0));
    let effect = |place: usize| mean(concepts[place].examples.iter().map(|own| own.effect));
    assert!(effect(peak) > 0.5 && effect(dip).abs() < 0.05, "{} {}", effect(peak), effect(dip));
    assert_eq!(concepts[peak].share, 1.0);
    let amounts: Vec<_> = concepts.iter().map(|own| own.amounts.clone()).collect();
    let found = finish(Completeness::of(&amounts, &scores, &Progress::default())).unwrap();
    assert!(found.whole.0 > 0.9, "{:?}", found.whole);
    assert!(found.shares[peak].0 > 0.7 && found.shares[dip].0 < 0.05, "{:?}", found.shares);
}
