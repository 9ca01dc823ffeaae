//! What PyTorch's two exporters and tf2onnx write, against those libraries' own outputs and gradients.

#[path = "../../../tests/networks/oracle.rs"]
mod oracle;

use std::fs;
use std::path::{Path, PathBuf};

use bedside_engine::{Graph, Kind, Link, Unary};
use bedside_job::{Progress, finish};
use bedside_onnx::{Element, Error, Result, Source};
use oracle::Oracle;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/networks/onnx").join(name)
}

fn models() -> Vec<PathBuf> {
    let files = fs::read_dir(fixture("")).unwrap().map(|entry| entry.unwrap().path());
    let mut models: Vec<_> = files.filter(|path| path.extension().unwrap() == "onnx").collect();
    models.sort();
    assert!(models.len() > 30);
    models
}

fn parsed(name: &str) -> Source {
    Source::parse(&fs::read(fixture(name)).unwrap()).unwrap()
}

fn lowered(path: &Path, bytes: &[u8], shapes: &[Vec<usize>]) -> Result<Graph> {
    let data = fs::read(path.with_extension("onnx.data")).unwrap_or_default();
    Source::parse(bytes)?.lower(&[("", &data)], shapes)
}

fn graph(name: &str) -> Graph {
    let path = fixture(name);
    lowered(&path, &fs::read(&path).unwrap(), &Oracle::beside(&path).shapes()).unwrap()
}

#[test]
fn outputs_and_gradients_are_the_training_librarys() {
    let fault = |path: PathBuf| {
        let oracle = Oracle::beside(&path);
        let fault = match lowered(&path, &fs::read(&path).unwrap(), &oracle.shapes()) {
            Ok(graph) => oracle.fault(&graph)?,
            Err(error) => error.to_string(),
        };
        Some(format!("{:?}: {fault}", path.file_name()?))
    };
    let faults: Vec<_> = models().into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_final_link_is_found() {
    let links = |name| graph(name).outputs().iter().map(|output| output.link).collect::<Vec<_>>();
    assert_eq!(links("heads.dynamo-20-free.onnx"), [Link::Sigmoid, Link::None]);
    assert_eq!(links("dense.script-11.onnx"), [Link::Softmax]);
    assert_eq!(links("keras3-mobile.onnx"), [Link::Softmax]);
    assert_eq!(links("activations.script-12.onnx"), [Link::LogSoftmax]);
}

#[test]
fn inputs_are_as_declared() {
    let source = parsed("residual.script-20-free.onnx");
    assert_eq!(source.inputs()[0].shape, [Some(1), Some(3), None]);
    assert!(source.lower(&[], &[vec![1, 3, 98]]).is_ok());
    let refusal = |shapes: &[Vec<usize>]| source.lower(&[], shapes).err().unwrap().to_string();
    assert!(refusal(&[]).ends_with("the shape [1, 3, any], and needs a length."));
    assert!(refusal(&[vec![1, 4, 50]]).ends_with("the shape [1, 3, any], not [1, 4, 50]."));
    assert_eq!(parsed("pixels.script-17.onnx").inputs()[0].element, Element::Byte);
    assert_eq!(parsed("codes.dynamo-20.onnx").inputs()[0].element, Element::Integer);
}

#[test]
fn a_length_that_is_only_said_to_be_free_is_named() {
    let refusal = parsed("flat.script-17-free.onnx").lower(&[], &[vec![1, 2, 12]]).err().unwrap();
    assert!(
        refusal.to_string().contains("any length, but it does not work on the shape [1, 2, 12]")
    );
}

#[test]
fn external_data_must_be_the_models_own() {
    let (source, name) = (parsed("residual.dynamo-20.onnx"), "residual.dynamo-20.onnx.data");
    assert_eq!(source.external_files(), [name]);
    assert_eq!(source.lower(&[], &[]).err(), Some(Error::MissingData(name.into())));
    for other in ["mobile.dynamo-20.onnx.data", "dense.dynamo-20.onnx.data"] {
        let data = fs::read(fixture(other)).unwrap();
        assert_eq!(source.lower(&[(name, &data)], &[]).err(), Some(Error::WrongData(name.into())));
    }
    assert!(parsed("heads.dynamo-20-free.onnx").external_files().is_empty());
}

#[test]
fn a_model_and_its_data_join_into_one_file() {
    let path = fixture("mobile.dynamo-20.onnx");
    let (bytes, data) =
        (fs::read(&path).unwrap(), fs::read(path.with_extension("onnx.data")).unwrap());
    let source = Source::parse(&bytes).unwrap();
    assert!(source.is_data("", data.len()) && !source.is_data("scaler.pkl", data.len()));
    let joined = source.joined(&bytes, &[("", &data)]).unwrap();
    assert!(bedside_onnx::is_onnx(&joined));
    let graph = Source::parse(&joined).unwrap().lower(&[], &[]).unwrap();
    assert_eq!(Oracle::beside(&path).fault(&graph), None);
}

#[test]
fn a_stripped_model_is_the_same_network_and_has_no_path() {
    for path in models() {
        let (oracle, bytes) = (Oracle::beside(&path), fs::read(&path).unwrap());
        let data = fs::read(path.with_extension("onnx.data")).unwrap_or_default();
        let owned = Source::parse(&bytes).unwrap().with_data(&[("", &data)]).unwrap();
        let stripped = owned.stripped().unwrap();
        assert!(!stripped.windows(6).any(|word| word == b"author"), "{path:?}");
        let stored = |graph: Result<Graph>| serde_json::to_string(&graph.unwrap()).unwrap();
        let again = Source::parse(&stripped).unwrap().lower(&[], &oracle.shapes());
        assert!(stored(again) == stored(owned.lower(&oracle.shapes())), "{path:?}");
        assert_eq!(oracle.fault(&owned.lower(&oracle.shapes()).unwrap()), None, "{path:?}");
    }
}

#[test]
fn layers_keep_their_names_and_no_path() {
    for name in ["residual.script-20-free.onnx", "residual.dynamo-20.onnx"] {
        let graph = graph(name);
        assert!(graph.feature_maps().iter().any(|map| map.name == "body.4"), "{name}");
        let stored = serde_json::to_string(&graph).unwrap();
        assert!(!stored.contains('/') && !stored.contains("author"), "{name}");
    }
}

#[test]
fn a_transformers_attentions_and_vocabularies_are_found() {
    for name in [
        "bert.script-17-free",
        "bert.dynamo-20-free",
        "distilbert.script-14-free",
        "distilbert.dynamo-20-free",
        "behrt.script-17",
        "behrt.dynamo-20-free",
    ] {
        let graph = graph(&format!("{name}.onnx"));
        let shapes = graph.attentions().iter().map(|own| [own.heads, own.queries, own.keys]);
        assert_eq!(shapes.collect::<Vec<_>>(), [[2, 7, 7]; 2], "{name}");
        assert_eq!(graph.vocabulary_sizes()[0], Some(9), "{name}");
        assert!(graph.is_bottleneck(graph.representation(0).unwrap(), 0), "{name}");
    }
    assert_eq!(graph("bert.dynamo-20-free.onnx").vocabulary_sizes(), [Some(9), None, Some(2)]);
    assert_eq!(graph("packed.script-17-free.onnx").vocabulary_sizes(), [Some(9), None]);
    assert_eq!(graph("dipole.dynamo-20.onnx").named("general").unwrap().shape, [1, 6]);
}

#[test]
fn a_length_or_a_code_out_of_range_is_refused() {
    let graph = graph("packed.script-17-free.onnx");
    for (code, length, is_valid) in [
        (8.0, 7.0, true),
        (9.0, 7.0, false),
        (1.5, 7.0, false),
        (1.0, 8.0, false),
        (1.0, -1.0, false),
    ] {
        let predicted = finish(graph.predict(&[vec![code; 7], vec![length]], &Progress::default()));
        assert_eq!(predicted.is_ok(), is_valid, "{code} {length}");
    }
}

#[test]
fn silu_is_one_activation() {
    let graph = graph("mobile.script-13.onnx");
    assert!(graph.nodes().iter().any(|node| node.kind() == Kind::Nonlinear(Unary::Silu)));
}

#[test]
fn a_recurrent_layers_steps_share_their_weights() {
    // Two layers, two directions, two products each; a convolution and a head.
    assert_eq!(graph("lstm.script-14-free.onnx").layers().len(), 10);
    // Six loops, of which two have a product for each gate.
    assert!(graph("keras3-gru.onnx").layers().len() <= 21);
}

#[test]
fn a_changed_or_cut_file_never_panics() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for path in models() {
        let (whole, shapes) = (fs::read(&path).unwrap(), Oracle::beside(&path).shapes());
        assert!(lowered(&path, &whole[..whole.len() / 2], &shapes).is_err());
        for _ in 0..100 {
            let mut bytes = whole.clone();
            for _ in 0..random.random_range(1..4) {
                let byte = &mut bytes[random.random_range(..whole.len())];
                *byte =
                    [0, 0xff, byte.wrapping_add(1), random.random()][random.random_range(..4usize)];
            }
            let Ok(graph) = lowered(&path, &bytes, &shapes) else { continue };
            let ones = |shape: &Vec<usize>| vec![1.0; shape.iter().product()];
            let inputs: Vec<_> = shapes.iter().map(ones).collect();
            let predicted = finish(graph.predict(&inputs, &Progress::default()));
            assert!(matches!(predicted, Ok(_) | Err(bedside_engine::Error::Index { .. })));
        }
    }
}
