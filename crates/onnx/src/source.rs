//! An ONNX file that has been parsed, and waits for its weights and its inputs' shapes.

use std::ops::RangeInclusive;

use bedside_engine::{Builder, Error as EngineError, Graph, Value};

use crate::call::Settings;
use crate::document::{Document, Survey};
use crate::error::quoted;
use crate::lowering::Kept;
use crate::proto::{Bounded, Bytes, ModelProto, OperatorSetIdProto, TensorShapeProto};
use crate::tensor::{Element, Files, MOST_AXES, file_name};
use crate::{Error, Result, joined, lowering, operators};

/// Earlier ones broadcast by other rules. A later one may change what an operator means.
const OPSETS: RangeInclusive<i64> = 7..=29;
const MOST_FILES: usize = 2_000;

/// A model begins with its small `ir_version`, and then one of a few fields.
pub fn is_onnx(bytes: &[u8]) -> bool {
    matches!(bytes, [0x08, 3..=30, 0x12 | 0x1a | 0x22 | 0x28 | 0x32 | 0x3a | 0x42, ..])
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub name: String,
    /// `None` is an axis of any length. The first axis, which is the cases', is 1.
    pub shape: Vec<Option<usize>>,
    pub element: Element,
}

impl Input {
    /// Its place in a graph that is being built.
    pub fn add_to(&self, builder: &mut Builder, shape: &[usize]) -> bedside_engine::Result<Value> {
        match self.element {
            Element::Float | Element::Byte => builder.input(&self.name, shape),
            _ => builder.whole_input(&self.name, shape),
        }
    }

    /// The shape of each input: as `given`, if that fits, or as declared if nothing is given.
    pub fn shapes(inputs: &[Self], given: &[Vec<usize>]) -> Result<Vec<Vec<usize>>> {
        if !given.is_empty() && given.len() != inputs.len() {
            let (expected, given) = (inputs.len(), given.len());
            return Err(EngineError::InputCount { expected, given }.into());
        }
        let shape = |(place, input): (usize, &Self)| {
            let fits = |shape: &&Vec<usize>| {
                let mut axes = shape.iter().zip(&input.shape);
                shape.len() == input.shape.len()
                    && axes.all(|(&given, declared)| declared.is_none_or(|own| own == given))
            };
            let (shape, problem) = match given.get(place) {
                Some(shape) => (Some(shape).filter(fits).cloned(), format!("not {shape:?}")),
                None => (input.shape.iter().copied().collect(), "and needs a length".to_owned()),
            };
            shape.ok_or_else(|| {
                let length = |axis: &Option<usize>| axis.map_or("any".into(), |n| n.to_string());
                let declared: Vec<_> = input.shape.iter().map(length).collect();
                Error::Unsupported(format!(
                    "The network's input {} has the shape [{}], {problem}.",
                    quoted(&input.name),
                    declared.join(", ")
                ))
            })
        };
        inputs.iter().enumerate().map(shape).collect()
    }
}

pub struct Source {
    pub(crate) bytes: Bytes,
    document: Document,
    opset: i64,
    inputs: Vec<Input>,
    /// How many cases it was exported for, if that is fixed and more than one.
    batch: Option<usize>,
    /// Each file of weights, with its size if that is known.
    files: Vec<(String, Option<usize>)>,
}

impl Source {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let bytes = Bytes::copy_from_slice(bytes);
        let model = ModelProto::read(&bytes)?;
        let mut survey = Survey::default();
        let document = Document::read(&model.graph, &mut survey)?;
        if document.outputs.is_empty() || model.opset_import.is_empty() {
            return Err(Error::Truncated);
        }
        let mut source =
            Self { bytes, document, opset: 0, inputs: vec![], batch: None, files: vec![] };
        for encoded in &model.opset_import {
            let OperatorSetIdProto { domain, version } = OperatorSetIdProto::read(encoded)?;
            if matches!(&*domain, "" | "ai.onnx") {
                source.opset = version;
            }
        }
        for place in survey.places {
            match source.files.iter_mut().find(|(name, _)| *name == place.file) {
                Some((_, size)) => *size = size.zip(place.end()).map(|(a, b)| a.max(b)),
                None => source.files.push((place.file.clone(), place.end())),
            }
            if source.files.len() > MOST_FILES {
                return Err(Error::TooManyValues);
            }
        }
        source.read_inputs()?;
        Ok(source)
    }

    fn read_inputs(&mut self) -> Result<()> {
        for declared in &self.document.inputs {
            let tensor = &declared.r#type.tensor_type;
            let axes = TensorShapeProto::read(&tensor.shape)?.dim;
            if axes.len() > MOST_AXES {
                return Err(Error::damaged("an input has too many axes"));
            }
            let length = |axis: i64| usize::try_from(axis).ok().filter(|&length| length > 0);
            let mut shape: Vec<_> = axes.iter().map(|axis| length(axis.dim_value?)).collect();
            // A list of fixed length is one case's values.
            let is_batch = !matches!(shape[..], [Some(_)]);
            if let Some(first) = shape.first_mut().filter(|_| is_batch) {
                self.batch = first.replace(1).filter(|&cases| cases > 1).or(self.batch);
            }
            let element = Element::new(tensor.elem_type)?;
            self.inputs.push(Input { name: short(&declared.name), shape, element });
        }
        Ok(())
    }

    /// With zero for all normal noise about zero, so that a variational encoder gives its mean.
    pub fn without_noise(mut self) -> Self {
        for node in self.document.nodes.iter_mut().filter(|node| node.float("mean", 0.0) == 0.0) {
            match (&*node.operator, &node.inputs[..]) {
                ("RandomNormalLike", [like]) => {
                    node.inputs = vec![like.clone(); 2];
                    (node.operator, node.attributes) = ("Sub".to_owned(), Vec::new());
                }
                ("RandomNormal", []) => {
                    node.operator = "Constant".to_owned();
                    node.attributes = vec![("value_float".to_owned(), Default::default())];
                }
                _ => {}
            }
        }
        self
    }

    /// The names of the files that hold its weights.
    pub fn external_files(&self) -> Vec<&str> {
        self.files.iter().map(|(name, _)| &**name).collect()
    }

    /// Whether a file that came with the model is meant as its weights. PyTorch writes one even if it is empty.
    pub fn is_data(&self, name: &str, size: usize) -> bool {
        let is_wanted = |(own, wanted): &(String, Option<usize>)| {
            own == file_name(name) || (name.is_empty() && *wanted == Some(size))
        };
        name.ends_with(".data")
            || (name.is_empty() && size == 0)
            || self.files.iter().any(is_wanted)
    }

    /// `bytes`, which it was parsed from, with the weights in `data` put inside.
    pub fn joined(&self, bytes: &[u8], data: Files) -> Result<Vec<u8>> {
        joined::joined(bytes, &self.matched(data)?)
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Refuses, all together and by name, the operators that Bedside does not know.
    pub fn check_operators(&self) -> Result<()> {
        operators::check(&self.document)?;
        if OPSETS.contains(&self.opset) {
            return Ok(());
        }
        Err(Error::Unsupported(format!(
            "This ONNX graph is of opset {}. Export it with one from {} to {}.",
            self.opset,
            OPSETS.start(),
            OPSETS.end()
        )))
    }

    /// `data` has the external files. If only one is needed, its name does not matter. `shapes` has
    /// each input's, or nothing if they are all declared.
    pub fn lower(&self, data: Files, shapes: &[Vec<usize>]) -> Result<Graph> {
        self.lower_with(data, shapes, None)
    }

    pub(crate) fn lower_with(
        &self,
        data: Files,
        shapes: &[Vec<usize>],
        kept: Option<&Kept>,
    ) -> Result<Graph> {
        self.check_operators()?;
        let files = self.matched(data)?;
        let shapes = Input::shapes(&self.inputs, shapes)?;
        let settings = Settings { opset: self.opset, files: &files, batch: self.batch, kept };
        let graph = lowering::lower(&self.document, settings, &self.inputs, &shapes);
        let graph = graph.map_err(|error| match error {
            Error::Misfit(detail) => self.misfit(&shapes, &detail),
            other => other,
        })?;
        let is_one_case = |output: &bedside_engine::Output| output.shape.first() == Some(&1);
        if self.batch.is_some() && !graph.outputs().iter().all(is_one_case) {
            return Err(self.misfit(&shapes, "its output is for several"));
        }
        Ok(graph)
    }

    pub(crate) fn matched<'a>(&'a self, data: Files<'a>) -> Result<Vec<(&'a str, &'a [u8])>> {
        let is_only = self.files.len() == 1 && data.len() == 1;
        let find = |(name, size): &'a (String, Option<usize>)| {
            let found = data.iter().find(|(given, _)| is_only || file_name(given) == name);
            let &(given, bytes) = found.ok_or_else(|| Error::MissingData(name.clone()))?;
            if size.is_some_and(|size| size != bytes.len()) {
                let shown = if given.is_empty() { name } else { file_name(given) };
                return Err(Error::WrongData(shown.to_owned()));
            }
            Ok((&**name, bytes))
        };
        self.files.iter().map(find).collect()
    }

    /// The likeliest reason why shapes disagree.
    fn misfit(&self, shapes: &[Vec<usize>], detail: &str) -> Error {
        let mut inputs = self.inputs.iter().zip(shapes);
        match (self.batch, inputs.find(|(input, _)| input.shape.contains(&None))) {
            (Some(cases), _) => Error::Unsupported(format!(
                "This network was exported for {cases} cases at once, and does not work for one: \
                 {detail}. Export it with an example of one case, along its first axis."
            )),
            (None, Some((input, shape))) => Error::Unsupported(format!(
                "This network says that its input {} may be of any length, but it does not work \
                 on the shape {shape:?}: {detail}. Give it the size that it was trained on.",
                quoted(&input.name)
            )),
            (None, None) => Error::damaged(detail),
        }
    }
}

/// An input's or an output's name, without anything that could be a folder.
pub fn short(name: &str) -> String {
    const MOST_LETTERS: usize = 80;
    file_name(name).chars().take(MOST_LETTERS).collect()
}
