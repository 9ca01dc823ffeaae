//! tests/reference/networks/abele.py plants a cause and a decoy, and makes these files.

use bedside_attribution::Layout;
use bedside_engine::Graph;
use bedside_job::{Progress, finish};
use bedside_onnx::Source;
use bedside_rules::abele::{
    Abele, Autoencoder, Explanation, Local, Misfit, Pair, Predictor, Scale, Withheld,
};
use bedside_rules::genetic::Pending;

fn file(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/networks/abele");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

fn graph(name: &str) -> Graph {
    Source::parse(&file(&format!("{name}.onnx"))).unwrap().without_noise().lower(&[], &[]).unwrap()
}

fn cases(name: &str, size: usize) -> Vec<Vec<f32>> {
    let bytes = file(&format!("{name}.npy"));
    let values = |case: &[u8]| {
        case.chunks(4).map(|own| f32::from_le_bytes(own.try_into().unwrap())).collect()
    };
    bytes[128..].chunks(4 * size).map(values).collect()
}

struct Model(Graph);

impl Predictor for Model {
    fn predict<'a>(&'a self, input: Vec<f32>, progress: &'a Progress) -> Pending<'a, f64> {
        Box::pin(async move { self.0.margins(&[input], progress).await.unwrap()[0][0].into() })
    }

    fn work(&self) -> u64 {
        self.0.cost().work
    }
}

struct Setup {
    layout: Layout,
    scaling: Vec<[f32; 2]>,
    pair: Pair,
    model: Model,
    cases: &'static str,
}

fn pictures(encoder: &str, decoder: &str) -> Setup {
    let layout = Layout::image(1, 12, 12, false);
    let pair = Pair::new(graph(encoder), graph(decoder), &layout).unwrap();
    Setup {
        layout,
        scaling: vec![[0.3, 0.25]],
        pair,
        model: Model(graph("square")),
        cases: "pictures",
    }
}

fn signals() -> Setup {
    let layout = Layout::signal(2, 48, true);
    let pair = Pair::new(graph("signal-encoder"), graph("signal-decoder"), &layout).unwrap();
    Setup {
        layout,
        scaling: vec![[0.0, 1.0]; 2],
        pair,
        model: Model(graph("bump")),
        cases: "signals",
    }
}

impl Setup {
    fn autoencoder(&self) -> Autoencoder<'_> {
        Autoencoder { pair: &self.pair, layout: self.layout.clone(), scaling: self.scaling.clone() }
    }

    fn explain(&self, case: usize, is_above: bool, has_reference: bool, seed: u64) -> Explanation {
        let (autoencoder, progress) = (self.autoencoder(), Progress::default());
        let reference = cases(&format!("reference-{}", self.cases), self.layout.size());
        let reference: Vec<_> = reference.iter().map(Vec::as_slice).collect();
        let calibration = finish(autoencoder.calibration(&reference, &progress)).unwrap();
        let abele = Abele {
            autoencoder: &autoencoder,
            calibration: has_reference.then_some(&calibration),
            model: &self.model,
            input: &cases(self.cases, self.layout.size())[case],
            threshold: 0.0,
            is_above,
            seed,
        };
        finish(abele.explain(&progress)).unwrap()
    }
}

/// `cause` and `decoy` are places in the input, and `cut` the cause's value on the threshold.
fn assert_planted(local: &Local, is_above: bool, cause: usize, decoy: usize, cut: f32) {
    let contrast = local.contrast.as_ref().unwrap();
    assert_eq!(contrast[cause] > 0.0, is_above);
    assert!(
        contrast[cause].abs() > 4.0 * contrast[decoy].abs(),
        "{} {}",
        contrast[cause],
        contrast[decoy]
    );
    assert!(local.exemplars.len() >= 18 && local.counter_exemplars.len() >= 12);
    let margin = if is_above { 0.1 } else { -0.1 };
    assert!(local.exemplars.iter().all(|own| (own.input[cause] > cut - margin) == is_above));
    assert!(
        local.counter_exemplars.iter().all(|own| (own.input[cause] > cut + margin) != is_above)
    );
    // The decoy, which this case has, may come and go among its exemplars.
    let [low, high] =
        bedside_stats::extent(local.exemplars.iter().map(|own| own.input[decoy].into()));
    assert!(high - low > 1.0);
    assert!(local.fidelity.agreeing * 100 >= 95 * local.fidelity.samples);
    assert!(local.fidelity.commonest * 100 <= 85 * local.fidelity.samples);
}

#[test]
fn finds_the_planted_square_and_ignores_the_brighter_bar() {
    let setup = pictures("encoder-apart", "decoder");
    for seed in 0..4 {
        for (case, is_above) in [true, false].into_iter().enumerate() {
            let found = setup.explain(case, is_above, seed % 2 == 0, seed);
            assert_planted(&found.local.unwrap(), is_above, 2 * 12 + 2, 9 * 12 + 8, 0.5);
        }
    }
}

#[test]
fn finds_the_planted_bump_through_a_pair_of_another_layout() {
    for (case, is_above) in [true, false].into_iter().enumerate() {
        let found = signals().explain(case, is_above, true, 0);
        assert!(found.likeness > 0.9999);
        assert_planted(&found.local.unwrap(), is_above, 2 * 12, 2 * 34 + 1, 0.495);
    }
}

#[test]
fn every_export_of_a_variational_encoder_gives_pytorchs_mean_and_reconstruction() {
    let answers: serde_json::Value = serde_json::from_slice(&file("answers.json")).unwrap();
    let assert_close = |found: Vec<f64>, key: &str| {
        let expected: Vec<f64> = serde_json::from_value(answers[key].clone()).unwrap();
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{key}");
    };
    let (input, progress) = (&cases("pictures", 144)[0], Progress::default());
    for encoder in ["encoder-apart", "encoder-joined", "encoder-drawn"] {
        let setup = pictures(encoder, "decoder");
        let how = finish(setup.autoencoder().convention(&[input], &progress)).unwrap();
        assert_eq!(how.scale, Scale::Unscaled);
        assert_close(finish(setup.autoencoder().encode(input, how, &progress)).unwrap(), "code");
        let made = setup.explain(0, true, false, 0).reconstruction.input;
        assert_close(
            made.iter().map(|&own| f64::from(own) * 0.25 + 0.3).collect(),
            "reconstruction",
        );
    }
}

#[test]
fn finds_the_scale_that_the_pair_works_in() {
    let picture: Vec<f32> = cases("pictures", 144)[0].iter().map(|own| own * 0.25 + 0.3).collect();
    // Each card makes the pair's own scale, from 0 to 1, another of those that are tried.
    let cards = [
        (Scale::Prepared, [0.3, 0.25]),
        (Scale::Bytes, [0.0, 1.0 / 255.0]),
        (Scale::Signed, [0.5, 0.5]),
    ];
    for (scale, scaling) in cards {
        let mut setup = pictures("encoder-apart", "decoder");
        let is_stretched = scale != Scale::Prepared;
        setup.scaling = vec![if is_stretched { [scaling[0], scaling[1] / 2.0] } else { scaling }];
        let input: Vec<_> =
            picture.iter().map(|own| if is_stretched { 2.0 * own } else { *own }).collect();
        let how = finish(setup.autoencoder().convention(&[&input], &Progress::default())).unwrap();
        assert_eq!(how.scale, scale);
    }
}

#[test]
fn withholds_what_the_pair_cannot_show() {
    let reason = |found: Explanation| found.local.err();
    let untrained = pictures("encoder-apart", "decoder-untrained");
    assert_eq!(reason(untrained.explain(0, true, false, 0)), Some(Withheld::Unlike));
    let sound = pictures("encoder-apart", "decoder");
    assert_eq!(reason(sound.explain(0, false, false, 0)), Some(Withheld::OtherSide));
    assert_eq!(reason(signals().explain(0, true, false, 0)), Some(Withheld::UnknownSpread));
}

#[test]
fn refuses_graphs_that_are_no_pair_for_this_input() {
    let layout = Layout::image(1, 12, 12, false);
    let misfit = |encoder, decoder| Pair::new(graph(encoder), graph(decoder), &layout).err();
    assert_eq!(misfit("decoder", "encoder-apart"), Some(Misfit::Encoder));
    assert_eq!(misfit("encoder-apart", "signal-decoder"), Some(Misfit::Decoder));
    assert_eq!(misfit("square", "decoder"), Some(Misfit::Code(4)));
}
