use bedside_attribution::firmness::{deletion, from_baseline, randomised, similarity, under_noise};
use bedside_attribution::{Layout, Method, Options, Segments, Subject};
use bedside_job::{Progress, finish};

use crate::fixture::{Fixture, attribute};
use crate::planted::{self, CAUSE, DECOY, SAMPLES};

fn map_of(range: std::ops::Range<usize>) -> Vec<Vec<f32>> {
    vec![planted::marked(range).into_iter().map(f32::from).collect()]
}

#[test]
fn deleting_the_cause_beats_chance_and_deleting_the_decoy_does_not() {
    let (graph, case, progress) = (planted::network(), planted::case(), &Progress::default());
    for is_negated in [false, true] {
        let mut options = Options::default();
        options.target.is_negated = is_negated;
        let subject = Subject::new(&graph, &case, &options).unwrap();
        let check = |map: &[Vec<f32>]| {
            finish(deletion(&subject, map, &planted::segments(), progress)).unwrap()
        };
        let found = finish(subject.attribute(progress)).unwrap();
        let cause = check(&found.values);
        assert!(cause.beats_chance && cause.effect > 0.8 * found.score.abs(), "{}", cause.p);
        assert!(cause.chance[0] < cause.random_effect && cause.random_effect < cause.effect / 3.0);
        assert_eq!(cause.shares, [0, 1, 2, 4, 7, 10].map(|gone| f64::from(gone) / 32.0));
        assert!(!check(&map_of(DECOY)).beats_chance);
    }
}

#[test]
fn few_maps_of_noise_beat_chance() {
    let net = Fixture::new("image");
    let segments = Segments::grid(&[Layout::image(3, 9, 9, false)], 81);
    let passes = (0..60).filter(|&seed| {
        let options = Options { seed, work: 0.0, ..net.options(Method::Gradient) };
        let mut random = bedside_stats::seeded(1000 + seed);
        let map = [(0..243).map(|_| rand::RngExt::random(&mut random)).collect()];
        let found = finish(deletion(&net.subject(&options), &map, &segments, &Progress::default()))
            .unwrap();
        assert_eq!(found.random.len(), 19);
        found.beats_chance
    });
    assert!(passes.count() <= 7);
}

#[test]
fn a_cause_survives_noise_and_a_kink_does_not() {
    let (graph, progress) = (planted::network(), &Progress::default());
    let survival = |method, case: &[Vec<f32>]| {
        let options = Options { method, ..Options::default() };
        let subject = Subject::new(&graph, case, &options).unwrap();
        let found = finish(subject.attribute(progress)).unwrap();
        finish(under_noise(&subject, &found, &planted::segments(), progress)).unwrap().values
    };
    let firm = survival(Method::IntegratedGradients, &planted::case());
    assert!(0.99 < firm && firm < 1.0);
    let mut on_the_kink = planted::case();
    on_the_kink[0][CAUSE].fill(1e-5);
    assert!(survival(Method::Gradient, &on_the_kink) < 0.9);
}

#[test]
fn only_a_baseline_that_holds_the_cause_changes_the_map() {
    let (graph, case, options) = (planted::network(), planted::case(), Options::default());
    let subject = Subject::new(&graph, &case, &options).unwrap();
    let found = attribute(&graph, &case, &options).unwrap();
    let from = |baseline: &[Vec<f32>]| {
        let (segments, progress) = (planted::segments(), Progress::default());
        finish(from_baseline(&subject, &found, baseline, &segments, &progress)).unwrap().regions
    };
    assert!(from(&map_of(DECOY)) > 0.99);
    assert!(from(&map_of(CAUSE)) < -0.9);
}

#[test]
fn a_map_that_follows_the_head_changes_with_its_weights_and_one_that_ignores_it_stays() {
    let (graph, case, progress) = (planted::network(), planted::case(), &Progress::default());
    let checks = |method| {
        let options = Options { method, ..Options::default() };
        let subject = Subject::new(&graph, &case, &options).unwrap();
        let found = finish(subject.attribute(progress)).unwrap();
        finish(randomised(&subject, &found, &planted::segments(), progress)).unwrap()
    };
    let changed = checks(Method::Gradient);
    assert_eq!(
        changed.iter().map(|it| (it.layers, it.of)).collect::<Vec<_>>(),
        [(1, 2), (2, 2), (2, 2), (2, 2)]
    );
    assert!(changed.iter().all(|check| check.similarity.values.abs() < 0.4), "{changed:?}");
    assert!(checks(Method::EigenCam)[0].similarity.values > 0.999);
}

#[test]
fn methods_agree_on_the_cause_and_not_with_the_decoy() {
    let (graph, case) = (planted::network(), planted::case());
    let map = |method| {
        let options = Options { method, segments: Some(planted::segments()), ..Options::default() };
        let found = attribute(&graph, &case, &options).unwrap();
        found.on_inputs(&[Layout::signal(2, SAMPLES, false)]).unwrap()
    };
    let first = map(Method::IntegratedGradients);
    let with =
        |other: &[Vec<f32>]| similarity(&first, other, &planted::segments()).unwrap().regions;
    for method in [Method::DeepLift, Method::Lrp, Method::Occlusion, Method::Lime, Method::Shapley]
    {
        assert!(with(&map(method)) > 0.95, "{method:?}");
    }
    assert!(with(&map_of(DECOY)).abs() < 0.1);
}

#[test]
fn similarity_is_pearsons_and_spearmans() {
    let segments = Segments::new(vec![vec![0, 0, 1, 3]]);
    let found =
        similarity(&[vec![1.0, 1.0, 3.0, 4.0]], &[vec![-1.0, 1.0, -3.0, -6.0]], &segments).unwrap();
    assert!((found.values + 12.75 / (6.75_f64 * 26.75).sqrt()).abs() < 1e-12);
    assert!((found.regions + 1.0).abs() < 1e-12 && (found.ranks - 1.0).abs() < 1e-12);
}
