use std::collections::BTreeMap;

use bedside_attribution::{Attribution, Method, Options, Result, Subject, Target, Values};
use bedside_engine::Graph;
use bedside_job::{Progress, finish};

pub const ALL: [&str; 7] =
    ["signal", "image", "unpooled", "paired", "tiled", "recurrent", "attending"];
pub const OUTPUT: usize = 1;
pub const TOLERANCE: f64 = 1e-4;

pub struct Fixture {
    pub name: &'static str,
    pub graph: Graph,
    pub inputs: Values,
    pub expected: BTreeMap<String, Values>,
}

impl Fixture {
    pub fn new(name: &'static str) -> Self {
        Self::within("attribution", name)
    }

    pub fn within(folder: &str, name: &'static str) -> Self {
        let folder =
            format!("{}/../../tests/fixtures/networks/{folder}", env!("CARGO_MANIFEST_DIR"));
        let read = |ending| std::fs::read(format!("{folder}/{name}.{ending}")).unwrap();
        let graph = bedside_onnx::Source::parse(&read("onnx")).unwrap().lower(&[], &[]).unwrap();
        let expected: BTreeMap<String, Values> = serde_json::from_slice(&read("json")).unwrap();
        Self { name, graph, inputs: expected["inputs"].clone(), expected }
    }

    pub fn options(&self, method: Method) -> Options {
        let baseline = Some(self.expected["baseline"].clone());
        Options { method, target: Target::margin(OUTPUT), baseline, ..Options::default() }
    }

    pub fn subject<'a>(&'a self, options: &'a Options) -> Subject<'a> {
        Subject::new(&self.graph, &self.inputs, options).unwrap()
    }

    pub fn run(&self, options: &Options) -> Attribution {
        attribute(&self.graph, &self.inputs, options).unwrap()
    }

    pub fn by(&self, method: Method) -> Attribution {
        self.run(&self.options(method))
    }

    #[track_caller]
    pub fn check(&self, found: &[Vec<f32>], key: &str) {
        let error = distance(found, &self.expected[key]);
        assert!(error < TOLERANCE, "{key} of {} is {error} off", self.name);
    }
}

pub fn attribute(graph: &Graph, inputs: &[Vec<f32>], options: &Options) -> Result<Attribution> {
    finish(bedside_attribution::attribute(graph, inputs, options, &Progress::default()))
}

/// Relative to the length of `expected`, which cannot be all zeros.
#[track_caller]
pub fn distance(found: &[Vec<f32>], expected: &[Vec<f32>]) -> f64 {
    assert!(found.iter().map(Vec::len).eq(expected.iter().map(Vec::len)));
    let pairs = || found.iter().flatten().zip(expected.iter().flatten());
    let off: f64 = pairs().map(|(a, b)| f64::from(a - b).powi(2)).sum();
    let length: f64 = pairs().map(|(_, &b)| f64::from(b).powi(2)).sum();
    assert!(length > 0.0, "the oracle's map is empty");
    (off / length).sqrt()
}

pub fn total(values: &[Vec<f32>]) -> f64 {
    values.iter().flatten().map(|&value| f64::from(value)).sum()
}

pub fn narrowed(values: &[f64]) -> Values {
    vec![values.iter().map(|&value| value as f32).collect()]
}
