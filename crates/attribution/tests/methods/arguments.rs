use bedside_attribution::{Error, Layout, Link, Method, Options, Segments, Target};
use bedside_engine::{Builder, Unary};

use crate::fixture::{ALL, Fixture, attribute};
use crate::planted;

#[test]
fn every_method_gives_a_map_or_a_reason_on_every_network() {
    for net in ALL.map(Fixture::new) {
        for method in Method::ALL {
            let references = vec![net.expected["baseline"].clone()];
            let options = Options { references, work: 0.0, baseline: None, ..net.options(method) };
            match attribute(&net.graph, &net.inputs, &options) {
                Ok(found) => {
                    let map = found.on_inputs(net.subject(&options).layouts()).unwrap();
                    assert!(map.iter().map(Vec::len).eq(net.inputs.iter().map(Vec::len)));
                    assert!(method.is_signed() || map.iter().flatten().all(|&value| value >= 0.0));
                }
                Err(error) => {
                    assert!(error.does_not_apply() && method.is_coarse(), "{method:?}: {error}")
                }
            }
        }
    }
}

#[test]
fn bad_arguments_are_refused() {
    let (graph, case, usual) = (planted::network(), planted::case(), Options::default);
    let labelled = |label| Options {
        method: Method::Shapley,
        segments: Some(Segments::new(vec![vec![label; 512]])),
        ..usual()
    };
    let bad = [
        Options { target: Target::margin(1), ..usual() },
        Options { target: Target { link: Link::Softmax, ..Target::default() }, ..usual() },
        Options { steps: Some(0), ..usual() },
        Options { steps: Some(usize::MAX), ..usual() },
        Options { method: Method::Lime, steps: Some(3), ..usual() },
        Options { baseline: Some(vec![vec![0.0]]), ..usual() },
        Options { baseline: Some(vec![vec![f32::NAN; 512]]), ..usual() },
        Options { method: Method::DeepShap, references: vec![vec![]], ..usual() },
        Options { layouts: vec![Layout::plain(3)], ..usual() },
        Options { noise: Some(f32::NAN), ..usual() },
        Options { method: Method::Lrp, bounds: Some([1.0, 0.0]), ..usual() },
        labelled(Segments::NONE),
        labelled(1 << 30),
    ];
    for (place, options) in bad.iter().enumerate() {
        assert!(matches!(attribute(&graph, &case, options), Err(Error::Argument(_))), "{place}");
    }
    assert!(matches!(attribute(&graph, &[], &usual()), Err(Error::Argument(_))));
}

#[test]
fn an_overflow_is_no_map() {
    let mut builder = Builder::default();
    let x = builder.input("x", &[1, 1, 8]).unwrap();
    let y = builder.unary(Unary::Exp, x).unwrap();
    let graph = builder.finish(&[("y", y)]).unwrap();
    for method in Method::ALL.into_iter().filter(|method| !method.is_coarse()) {
        let options =
            Options { method, references: vec![vec![vec![0.0; 8]]], ..Options::default() };
        assert_eq!(
            attribute(&graph, &[vec![200.0; 8]], &options).err(),
            Some(Error::NotFinite),
            "{method:?}"
        );
    }
}
