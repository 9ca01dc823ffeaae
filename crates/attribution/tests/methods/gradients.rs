use bedside_attribution::{Link, Method, Options, Target};
use bedside_engine::{Binary, Builder};
use bedside_job::{Progress, finish};

use crate::fixture::{ALL, Fixture, OUTPUT, attribute, distance, total};

#[test]
fn gradients_are_captums() {
    for net in ALL.map(Fixture::new) {
        let found = net.by(Method::Gradient);
        net.check(&found.values, "gradient");
        net.check(&net.by(Method::GradientTimesInput).values, "gradientTimesInput");
        assert!((found.score - f64::from(net.expected["scores"][0][OUTPUT])).abs() < 1e-5);
        assert_eq!(found.shape, net.graph.inputs()[0].shape);
    }
}

#[test]
fn rectified_gradients_are_captums() {
    for net in ["signal", "image", "paired"].map(Fixture::new) {
        net.check(&net.by(Method::GuidedBackprop).values, "guidedBackprop");
        net.check(&net.by(Method::Deconvolution).values, "deconvolution");
    }
}

#[test]
fn smooth_grad_is_captums_on_its_noise() {
    let net = Fixture::new("signal");
    let (options, copies) = (net.options(Method::SmoothGrad), &net.expected["smoothGradCopies"]);
    let copy = &mut |index: usize| vec![copies[index].clone()];
    let found =
        finish(net.subject(&options).mean_gradient(copies.len(), copy, &Progress::default()))
            .unwrap();
    net.check(&found.values, "smoothGrad");
}

#[test]
fn smooth_grad_is_as_far_from_its_limit_as_it_says() {
    let net = Fixture::new("signal");
    let run =
        |seed| net.run(&Options { steps: Some(400), seed, ..net.options(Method::SmoothGrad) });
    let found = run(1);
    let share = distance(&found.values, &net.expected["smoothGradLimit"]) / found.error.unwrap();
    assert!((0.6..1.5).contains(&share), "{share}");
    assert_eq!(found.values, run(1).values);
    assert_ne!(found.values, run(2).values);
}

#[test]
fn given_steps_are_captums_default() {
    for net in ALL.map(Fixture::new) {
        let found =
            net.run(&Options { steps: Some(20), ..net.options(Method::IntegratedGradients) });
        net.check(&found.values, "integrated20");
        let change = found.score - found.start.unwrap();
        assert!((total(&net.expected["integrated20"]) - change - found.gap.unwrap()).abs() < 1e-5);
    }
}

#[test]
fn chosen_steps_add_up_and_settle() {
    for net in ALL.map(Fixture::new) {
        let found = net.by(Method::IntegratedGradients);
        let limit = &net.expected["integrated"];
        let (off, gap) =
            (distance(&found.values, limit), total(&found.values) / total(limit) - 1.0);
        println!(
            "{}: {} steps, {off} off ({:?} stated), gap {gap}",
            net.name, found.steps, found.error
        );
        assert!(off < 0.03 && gap.abs() < 0.006 && found.steps <= 64, "{}", net.name);
    }
}

#[test]
fn values_in_risk_are_those_of_the_softmax() {
    for net in ALL.map(Fixture::new) {
        for steps in [None, Some(200)] {
            let target = Target { link: Link::Softmax, ..Target::margin(OUTPUT) };
            let found =
                net.run(&Options { target, steps, ..net.options(Method::IntegratedGradients) });
            let (risk, limit) = (found.risk.unwrap(), &net.expected["integratedRisk"]);
            assert!(distance(&risk, limit) < 0.03, "{} {}", net.name, distance(&risk, limit));
            assert!((total(&risk) - total(limit)).abs() < 0.002, "{}", net.name);
        }
    }
}

#[test]
fn a_turned_and_recalibrated_risk_adds_up() {
    let net = Fixture::new("paired");
    let target = Target {
        output: 0,
        link: Link::Sigmoid,
        is_negated: true,
        recalibration: Some([-0.5, 3.0]),
    };
    let found = net.run(&Options { target, ..net.options(Method::IntegratedGradients) });
    let risk = |inputs: &[Vec<f32>]| {
        let margin = finish(net.graph.margins(inputs, &Progress::default())).unwrap()[0][0];
        1.0 / (1.0 + (0.5 + 3.0 * f64::from(margin)).exp())
    };
    let change = risk(&net.inputs) - risk(&net.expected["baseline"]);
    assert!((total(&found.risk.unwrap()) / change - 1.0).abs() < 0.006);
}

#[test]
fn a_path_is_the_same_in_whatever_order_its_steps_come() {
    let net = Fixture::new("signal");
    let options = net.options(Method::IntegratedGradients);
    let subject = net.subject(&options);
    let step = |position| finish(subject.step(position, &Progress::default())).unwrap();
    let mut path = subject.path();
    assert!(path.current().is_none() && path.accept(step(0.123)).is_err());
    let mut rounds = 0;
    while !path.next_positions().is_empty() {
        path.next_positions().into_iter().rev().for_each(|it| path.accept(step(it)).unwrap());
        rounds += 1;
        assert_eq!(path.current().unwrap().steps, path.gradients());
    }
    assert!(rounds > 1);
    assert_eq!(path.current().unwrap().values, net.run(&options).values);
}

#[test]
fn a_case_that_is_its_baseline_has_an_empty_map_at_once() {
    let net = Fixture::new("image");
    let baseline = Some(net.inputs.clone());
    let found = net.run(&Options { baseline, ..net.options(Method::IntegratedGradients) });
    assert_eq!((found.steps, found.error), (8, Some(0.0)));
    assert!(found.values[0].iter().all(|&value| value == 0.0));
}

#[test]
fn an_index_that_the_baseline_shares_stays_whole_along_the_path() {
    let mut builder = Builder::default();
    let [x, index] = ["x", "index"].map(|name| builder.input(name, &[1, 1]).unwrap());
    let table = builder.constant(&[8], (0..8).map(|row| row as f32 / 2.0).collect()).unwrap();
    let factor = builder.lookup(table, index).unwrap();
    let score = builder.binary(Binary::Mul, x, factor).unwrap();
    let graph = builder.finish(&[("score", score)]).unwrap();
    let baseline = Some(vec![vec![0.0], vec![7.0]]);
    let options = Options { baseline, steps: Some(50), ..Options::default() };
    let found = attribute(&graph, &[vec![2.0], vec![7.0]], &options).unwrap();
    assert!(distance(&found.values, &[vec![7.0], vec![0.0]]) < 1e-5);
}
