use bedside_attribution::{Attribution, Game, Layout, Method, Options, Removal, Segments, Values};
use bedside_job::{Progress, finish};

use crate::fixture::{Fixture, distance, narrowed};

/// Both fixtures have nine segments.
fn options(net: &Fixture, method: Method) -> Options {
    let segments = Segments::grid(&[Layout::guess(&net.graph.inputs()[0].shape)], 9);
    Options { segments: Some(segments), ..net.options(method) }
}

fn parts(found: &Attribution) -> Values {
    narrowed(&found.parts.as_ref().unwrap().values)
}

#[test]
fn occlusion_is_captums_and_bridges_a_signal_as_numpy_does() {
    for net in ["image", "signal"].map(Fixture::new) {
        let options = options(&net, Method::Occlusion);
        let found = net.run(&options);
        net.check(&parts(&found), "occlusion");
        net.check(&narrowed(&options.segments.unwrap().sums(&found.values)), "occlusion");
    }
}

#[test]
fn shapley_values_of_few_segments_are_exact() {
    for net in ["image", "signal"].map(Fixture::new) {
        let found = net.run(&options(&net, Method::Shapley));
        net.check(&parts(&found), "shapley");
        assert!(found.error.is_none() && found.gap.unwrap().abs() < 1e-5);
    }
}

/// The root mean square, over seeds, of the distance from `limit` and of the stated error.
fn errors(net: &Fixture, options: &Options, limit: &[Vec<f32>]) -> [f64; 2] {
    let runs: Vec<_> = (0..20).map(|seed| net.run(&Options { seed, ..options.clone() })).collect();
    let root = |of: &dyn Fn(&Attribution) -> f64| {
        (runs.iter().map(|run| of(run).powi(2)).sum::<f64>() / runs.len() as f64).sqrt()
    };
    [root(&|run| distance(&parts(run), limit)), root(&|run| run.error.unwrap())]
}

#[test]
fn sampled_shapley_values_add_up_and_are_as_far_off_as_they_say() {
    let net = Fixture::new("image");
    let options = Options { steps: Some(24), ..options(&net, Method::Shapley) };
    assert!(net.run(&options).gap.unwrap().abs() < 1e-5);
    let [off, stated] = errors(&net, &options, &net.expected["shapley"]);
    assert!((0.75..1.33).contains(&(off / stated)) && off < 0.1, "{off} {stated}");
}

#[test]
fn lime_is_limes_on_its_samples() {
    let net = Fixture::new("image");
    let options = Options { baseline: None, ..options(&net, Method::Lime) };
    let kept = |sample: &Vec<f32>| sample.iter().map(|&bit| bit == 1.0).collect();
    let samples: Vec<_> = net.expected["limeSamples"].iter().map(kept).collect();
    let segments = options.segments.clone().unwrap();
    let found = finish(net.subject(&options).play(
        &Game::lime(samples).unwrap(),
        segments,
        &Progress::default(),
    ));
    net.check(&parts(&found), "lime");
}

#[test]
fn lime_varies_between_seeds_as_much_as_it_says() {
    let net = Fixture::new("image");
    let options = Options { steps: Some(500), ..options(&net, Method::Lime) };
    let limit = parts(&net.run(&Options { steps: Some(20_000), seed: 99, ..options.clone() }));
    let [off, stated] = errors(&net, &options, &limit);
    assert!((0.7..1.5).contains(&(off / stated)), "{off} {stated}");
}

#[test]
fn a_gap_is_bridged_and_a_whole_channel_takes_the_baseline() {
    let layouts = [Layout::signal(2, 5, true), Layout::plain(1)];
    let segments = Segments::new(vec![vec![0, 0, Segments::NONE, 0, 0, 0, 0, 0, 1, 0], vec![0]]);
    let inputs = [vec![9.0, 9.0, 1.0, 9.0, 9.0, 9.0, 9.0, 9.0, 4.0, 9.0], vec![70.0]];
    let baseline = [vec![-1.0; 10], vec![50.0]];
    let left =
        |removal| segments.keeping(&[false, true], &inputs, &baseline, &layouts, removal).concat();
    assert_eq!(
        left(Removal::Interpolation),
        [1.0, -1.0, 1.0, -1.0, 2.0, -1.0, 3.0, -1.0, 4.0, -1.0, 50.0]
    );
    assert_eq!(
        left(Removal::Baseline),
        [-1.0, -1.0, 1.0, -1.0, -1.0, -1.0, -1.0, -1.0, 4.0, -1.0, 50.0]
    );
}

#[test]
fn a_grid_has_periods_by_channel_and_a_segment_for_each_plain_value() {
    let layouts = [Layout::signal(2, 4, false), Layout::plain(2)];
    assert_eq!(Segments::grid(&layouts, 4).labels.concat(), [0, 0, 1, 1, 2, 2, 3, 3, 4, 5]);
    assert_eq!(
        Segments::across_channels(&layouts, 2).labels.concat(),
        [0, 0, 1, 1, 0, 0, 1, 1, 2, 3]
    );
}

#[test]
fn superpixels_follow_an_edge_that_a_grid_cuts() {
    let layouts = [Layout::image(1, 60, 60, false)];
    let is_inside = |it: usize| (it as f32 / 60.0 - 27.0).hypot((it % 60) as f32 - 33.0) < 17.0;
    let disc = [(0..3600).map(|pixel| f32::from(is_inside(pixel))).collect::<Vec<_>>()];
    let misplaced = |segments: &Segments| -> f64 {
        let inside = segments.sums(&disc).into_iter().zip(segments.sizes());
        inside.map(|(inside, size)| inside.min(size - inside)).sum()
    };
    let found = Segments::superpixels(&layouts, &disc, 36);
    assert!((24..=48).contains(&found.count) && found.sizes().iter().all(|&size| size > 0.0));
    assert!(
        misplaced(&found) < misplaced(&Segments::grid(&layouts, 36)) / 5.0,
        "{}",
        misplaced(&found)
    );
    let flat = [vec![0.5; 3600]];
    assert_eq!(Segments::superpixels(&layouts, &flat, 36), Segments::grid(&layouts, 36));
}
