//! A motif that a model reads, and a larger one that it ignores.

use bedside_job::{Progress, finish};
use bedside_series::{Pattern, Series, Surrogate, sax, shapelet};
use bedside_stats::{Random, seeded};
use rand::RngExt;

const CHANNELS: usize = 3;
const READ: usize = 1;
const IGNORED: usize = 2;

/// With the motif and the decoy at these places, each `width` samples long.
fn case(samples: usize, width: usize, places: [Option<usize>; 2], random: &mut Random) -> Series {
    let mut values: Vec<f32> =
        (0..CHANNELS * samples).map(|_| 80.0 + random.random_range(-0.05..0.05)).collect();
    for (place, (channel, size)) in places.into_iter().zip([(READ, 1.0), (IGNORED, 3.0)]) {
        for (step, at) in place.into_iter().flat_map(|start| start..start + width).enumerate() {
            values[channel * samples + at] += if step < width / 2 { size } else { -size };
        }
    }
    Series::new(&values, CHANNELS)
}

/// Every other case has the motif.
fn cohort(count: usize, samples: usize, width: usize) -> Vec<Series> {
    let mut random = seeded(1);
    let one = |row: usize| {
        let places = [row.is_multiple_of(2), row % 4 < 2]
            .map(|has| has.then(|| random.random_range(0..=(samples - width) as u32) as usize));
        case(samples, width, places, &mut random)
    };
    (0..count).map(one).collect()
}

fn fits(cases: &[Series], predictions: &[f64]) -> [Surrogate; 2] {
    let progress = Progress::default();
    [finish(shapelet::candidates(cases, 0, &progress)), finish(sax::candidates(cases, &progress))]
        .map(|all| finish(Surrogate::fit(all, predictions, 0.5, 0, &progress)))
}

fn finds_the_motif(count: usize, samples: usize, width: usize) {
    let predictions: Vec<_> = (0..count).map(|row| [0.9, 0.1][row % 2]).collect();
    let (start, mut random) = (samples / 3, seeded(2));
    let with = case(samples, width, [Some(start), None], &mut random);
    let without = case(samples, width, [None, Some(start)], &mut random);
    for fit in fits(&cohort(count, samples, width), &predictions) {
        assert!(fit.fidelity.agreeing * 10 >= count * 9, "{:?}", fit.fidelity);
        assert_eq!(fit.fidelity.commonest, count / 2);
        let [with_it, without_it] = [fit.explain(&with), fit.explain(&without)];
        assert!(with_it.is_above && !without_it.is_above);
        let mut steps = with_it.steps.iter().chain(&without_it.steps);
        assert!(steps.all(|step| step.pattern.channel() == READ));
        // In a short trace, the rule may as well be that the flat stretch is gone.
        let step = &with_it.steps[0];
        let is_flat = matches!(step.pattern, Pattern::Word(word) if word.letters() == [1; 4]);
        let places = &step.found.places;
        assert_eq!(places.is_empty(), is_flat);
        for place in places {
            assert!(place.start * with.stride < start + width && place.end * with.stride > start);
        }
    }
}

#[test]
fn a_motif_is_found_and_a_decoy_ignored() {
    finds_the_motif(60, 100, 8);
}

#[test]
fn so_it_is_in_a_few_days_of_vital_signs() {
    finds_the_motif(80, 7, 4);
}

#[test]
fn predictions_that_no_pattern_tells_get_no_credit() {
    let mut random = seeded(3);
    let predictions: Vec<f64> = (0..100).map(|_| random.random()).collect();
    for fit in fits(&cohort(100, 40, 8), &predictions) {
        assert!(fit.fidelity.agreeing < 63, "{:?}", fit.fidelity);
    }
}

#[test]
fn a_long_channel_is_averaged_and_a_short_one_still_has_a_length() {
    let ramp: Vec<_> = (0..2 * 2501).map(|at| at as f32).collect();
    let series = Series::new(&ramp, 2);
    assert_eq!((series.stride, series.points()), (3, 833));
    assert_eq!([series.channels[0][832], series.channels[1][0]], [2497.0, 2502.0]);
    assert_eq!(Series::new(&ramp[..4], 2).lengths(), [2]);
}

#[test]
fn a_bound_lies_midway_between_the_sides() {
    let level = |value: f32| Series::new(&[value; 4], 1);
    let cases: Vec<_> = (0..20).map(|row| level([0.0, 100.0][row % 2])).collect();
    let mut predictions: Vec<_> = (0..20).map(|row| [0.1, 0.9][row % 2]).collect();
    predictions[0] = 0.9;
    let progress = Progress::default();
    for seed in 0..3 {
        let candidates = finish(shapelet::candidates(&cases, seed, &progress));
        let fit = finish(Surrogate::fit(candidates, &predictions, 0.5, seed, &progress));
        assert_eq!(fit.fidelity.agreeing, 19);
        assert!(!fit.explain(&level(49.0)).is_above && fit.explain(&level(51.0)).is_above);
    }
}
