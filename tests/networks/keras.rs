//! Keras 2's and Keras 3's files, against Keras' own outputs and gradients.

#[path = "oracle.rs"]
mod oracle;

use std::fs;
use std::path::{Path, PathBuf};

use bedside_engine::{Graph, Link};
use bedside_job::{Progress, finish};
use oracle::Oracle;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Source;
use crate::Result;

const MASKED_ATTENTION: &str = "keras3-notes.keras";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/networks/keras").join(name)
}

fn lowered(bytes: &[u8], shapes: &[Vec<usize>]) -> Result<Option<Graph>> {
    Source::parse(bytes)?.map(|source| source.lower(shapes)).transpose()
}

fn graph(name: &str) -> Result<Graph> {
    lowered(&fs::read(fixture(name)).unwrap(), &[]).map(Option::unwrap)
}

#[test]
fn outputs_and_gradients_are_keras_own() {
    let files = fs::read_dir(fixture("")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| !name.ends_with(".json") && !name.contains("own_code"));
    names.retain(|name| name != MASKED_ATTENTION);
    assert!(names.len() >= 45);
    let fault = |name: &String| {
        let oracle = Oracle::beside(&fixture(name));
        let fault = match lowered(&fs::read(fixture(name)).unwrap(), &oracle.shapes()) {
            Ok(graph) => oracle.fault(&graph.unwrap())?,
            Err(error) => error.to_string(),
        };
        Some(format!("{name}: {fault}"))
    };
    let faults: Vec<_> = names.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn own_code_is_refused_by_name() {
    for release in [2, 3] {
        let refusal = graph(&format!("keras{release}-own_code.keras")).err().unwrap().to_string();
        assert!(refusal.contains("\"Lambda\""), "{refusal}");
    }
}

#[test]
fn masked_attention_of_keras_3_is_refused_by_name() {
    let refusal = graph(MASKED_ATTENTION).err().unwrap().to_string();
    assert!(refusal.contains("MultiHeadAttention with a mask"), "{refusal}");
}

#[test]
fn a_second_lowering_is_the_same_network() {
    let path = fixture("keras3-shared.keras");
    let source = Source::parse(&fs::read(&path).unwrap()).unwrap().unwrap();
    source.lower(&[vec![1, 20, 1], vec![1, 5, 1]]).unwrap();
    let oracle = Oracle::beside(&path);
    assert_eq!(oracle.fault(&source.lower(&oracle.shapes()).unwrap()), None);
}

#[test]
fn inputs_and_outputs_keep_their_names_and_links() {
    let graph = graph("keras3-residual.keras").unwrap();
    let inputs: Vec<_> = graph.inputs().iter().map(|own| (&*own.name, &own.shape[..])).collect();
    assert_eq!(inputs, [("signal", &[1, 30, 3][..]), ("age", &[1, 1])]);
    let outputs: Vec<_> = graph.outputs().iter().map(|own| (&*own.name, own.link)).collect();
    assert_eq!(outputs, [("risk", Link::Sigmoid), ("years", Link::None)]);
    assert!(Source::parse(b"age,sex\n").unwrap().is_none());
}

/// The description in an `.h5` file is plain text, so a changed digit is a changed option.
#[test]
fn a_changed_description_never_panics() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for name in ["residual", "mobile", "gru", "transformer", "states", "shared"] {
        let whole = fs::read(fixture(&format!("keras2-{name}.h5"))).unwrap();
        let is_number =
            |&place: &usize| whole[place].is_ascii_digit() && b" [-".contains(&whole[place - 1]);
        let numbers: Vec<_> = (1..whole.len()).filter(is_number).collect();
        for _ in 0..60 {
            let mut bytes = whole.clone();
            bytes[numbers[random.random_range(..numbers.len())]] = random.random_range(b'0'..=b'5');
            let Ok(Some(graph)) = lowered(&bytes, &[]) else { continue };
            let ones = |input: &bedside_engine::Input| vec![1.0; input.shape.iter().product()];
            let inputs: Vec<_> = graph.inputs().iter().map(ones).collect();
            let predicted = finish(graph.predict(&inputs, &Progress::default()));
            assert!(matches!(predicted, Ok(_) | Err(bedside_engine::Error::Index { .. })));
        }
    }
}
