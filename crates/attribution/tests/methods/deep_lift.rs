use bedside_attribution::{Error, Link, Method, Options, Target};

use crate::fixture::{ALL, Fixture, OUTPUT, attribute, total};

#[test]
fn it_is_captums_where_captum_is_right() {
    for net in ["unpooled", "paired", "tiled"].map(Fixture::new) {
        net.check(&net.by(Method::DeepLift).values, "deepLift");
        let references = (0..3).map(|it| net.expected[&format!("reference{it}")].clone()).collect();
        let options = Options { references, ..net.options(Method::DeepShap) };
        let found = net.run(&options);
        net.check(&found.values, "deepShap");
        assert!(found.gap.unwrap().abs() < 1e-5 && found.error.is_none());
        assert!(net.run(&Options { steps: Some(2), ..options }).error.unwrap() > 0.0);
    }
}

#[test]
fn it_adds_up_through_pools_gates_and_attention() {
    for net in ALL.map(Fixture::new) {
        // The oracle's long integral is the score's change, to three digits.
        assert!(
            (total(&net.by(Method::DeepLift).values) - total(&net.expected["integrated"])).abs()
                < 2e-3
        );
        for baseline in [None, Some(net.expected["baseline"].clone())] {
            for link in [Link::None, Link::Softmax] {
                let (target, baseline) =
                    (Target { link, ..Target::margin(OUTPUT) }, baseline.clone());
                let gap =
                    net.run(&Options { target, baseline, ..net.options(Method::DeepLift) }).gap;
                assert!(gap.unwrap().abs() < 2e-5, "{} {gap:?}", net.name);
            }
        }
    }
}

#[test]
fn close_to_its_baseline_it_is_the_gradient() {
    for net in ["recurrent", "attending"].map(Fixture::new) {
        let baseline = vec![net.inputs[0].iter().map(|value| value * (1.0 - 1e-3)).collect()];
        let found = net.run(&Options { baseline: Some(baseline), ..net.options(Method::DeepLift) });
        let scaled = vec![found.values[0].iter().map(|value| value * 1e3).collect()];
        let off = crate::fixture::distance(&scaled, &net.expected["gradientTimesInput"]);
        assert!(off < 5e-3, "{} {off}", net.name);
    }
}

#[test]
fn deep_shap_needs_references() {
    let net = Fixture::new("paired");
    let refused = attribute(&net.graph, &net.inputs, &net.options(Method::DeepShap)).err();
    assert_eq!(refused, Some(Error::NoReferences));
}
