//! A network's file. A hand-over page has the graph itself, and never comes here.

use std::rc::Rc;

use bedside_engine::Graph;
use bedside_recording::Recording;

use super::form::lengths_in;
use super::{Contents, DeclaredInput, Held, Lengths, Lowered};
use crate::format::is_data;
use crate::model::Source;
use crate::model::read::KerasSource;
use crate::schema::{CardProblem, InputCard, InputKind};
use crate::words::{Text, say};
use crate::{Error, Result};

/// Tried in turn while nothing settles a free length, so that the model's outputs can be shown.
const TRIAL_SAMPLES: &[usize] = &[1000, 4096, 5000];
const TRIAL_SIDES: &[usize] = &[224, 256, 32];
const TRIAL_ITEMS: &[usize] = &[16, 4, 128, 1000];

/// A shorter list is taken for a table's row.
const FEWEST_SAMPLES: usize = 100;

pub struct ModelFile<'a> {
    format: Format,
    bytes: &'a [u8],
    data: Vec<Held<'a>>,
    digest: String,
    pub declared: Vec<DeclaredInput>,
}

enum Format {
    Onnx(bedside_onnx::Source),
    Keras(KerasSource),
}

impl Lengths for KerasSource {
    fn lower(&self, shapes: &[Vec<usize>]) -> Result<Graph> {
        KerasSource::lower(self, shapes)
    }
}

impl<'a> ModelFile<'a> {
    /// `None` if none of the files is in a format that holds networks. `digest` is of them all.
    pub fn parse(files: &[Held<'a>], digest: &str) -> Result<Option<Self>> {
        for (place, &(_, bytes)) in files.iter().enumerate().filter(|own| !is_data(own.1.0)) {
            let format = if bedside_onnx::is_onnx(bytes) {
                Format::Onnx(bedside_onnx::Source::parse(bytes)?)
            } else if let Some(source) = KerasSource::parse(bytes)? {
                Format::Keras(source)
            } else {
                continue;
            };
            let inputs = match &format {
                Format::Onnx(source) => source.inputs(),
                Format::Keras(source) => source.inputs(),
            };
            let declared = inputs.iter().map(DeclaredInput::from).collect();
            let data = [&files[..place], &files[place + 1..]].concat();
            return Ok(Some(Self { format, bytes, data, digest: digest.to_owned(), declared }));
        }
        Ok(None)
    }

    /// Whether a model that does not open as a table's is meant for any other input. A lone lead may
    /// have no axis of its own.
    pub fn seems_for_recordings(&self) -> bool {
        let is_long = |own: &DeclaredInput| matches!(own.shape[..], [_, Some(FEWEST_SAMPLES..)]);
        let is_network = || match &self.format {
            Format::Onnx(source) => source.check_operators().is_ok(),
            Format::Keras(source) => source.lower(&[]).is_ok(),
        };
        self.declared.iter().any(DeclaredInput::has_time_or_space)
            || (self.declared.iter().any(|own| is_long(own) || own.seems_of_indices())
                && is_network())
            || self.has_lookups()
    }

    /// The file of weights that has yet to be opened, if there is one.
    pub fn lacks(&self) -> Option<Error> {
        let Format::Onnx(source) = &self.format else { return None };
        let wanted = source.external_files();
        let is_absent = |name: &&&str| self.data.iter().all(|own| !own.0.ends_with(**name));
        let name = wanted.iter().find(is_absent).filter(|_| self.data.len() < wanted.len())?;
        Some(Error::Refused(say!(network_lacks_data, name = Text::quoted(name))))
    }

    pub fn has_free_length(&self) -> bool {
        self.declared.iter().any(|own| own.shape.contains(&None))
    }

    /// An encoder or a decoder, whose free lengths are those of `like`.
    pub fn without_noise(self, like: &[usize]) -> Result<Graph> {
        let length = |(axis, own): (usize, &Option<usize>)| own.or(like.get(axis).copied());
        let shape = |own: &DeclaredInput| own.shape.iter().enumerate().map(length).collect();
        let shapes: Option<Vec<Vec<usize>>> = self.declared.iter().map(shape).collect();
        let format = match self.format {
            Format::Onnx(source) => Format::Onnx(source.without_noise()),
            other => other,
        };
        Self { format, ..self }.lower(&shapes.unwrap_or_default())
    }

    /// A free length is the card's, or else that of the first of the `cases`. A graph that is `known` is not
    /// made again.
    pub fn lowered(
        &self,
        card: &InputCard,
        cases: Option<&Contents>,
        known: Option<&Rc<Lowered>>,
    ) -> Result<Rc<Lowered>> {
        let input = DeclaredInput::main(&self.declared, card)?;
        let mut shapes: Vec<_> = self.declared.iter().map(|own| own.shape.clone()).collect();
        let kind = self.declared[input].axes(card)?.kind;
        self.settle_by_card(&mut shapes, input, card)?;
        if let Some(cases) = cases.filter(|_| !kind.has_items()) {
            self.settle_by_cases(&mut shapes, input, card, cases)?;
        }
        let is_settled = shapes.iter().flatten().all(Option::is_some);
        let (key, trials) = match kind {
            InputKind::Signal => ("input.samples", TRIAL_SAMPLES),
            InputKind::Image => ("input.size", TRIAL_SIDES),
            _ => ("input.length", TRIAL_ITEMS),
        };
        let has_own_lengths = kind.has_items() && !is_settled;
        let mut errors = Vec::new();
        for &trial in trials {
            let trial = card.length.unwrap_or(trial.min(card.max_length.unwrap_or(trial)));
            let whole =
                |shape: &Vec<Option<usize>>| shape.iter().map(|own| own.unwrap_or(trial)).collect();
            let shapes: Vec<Vec<usize>> = shapes.iter().map(whole).collect();
            let fits = |own: &&Rc<Lowered>| {
                own.source.digest == self.digest
                    && own.shapes == shapes
                    && own.lengths.is_some() == has_own_lengths
            };
            if let Some(known) = known.filter(fits) {
                return Ok(Rc::clone(known));
            }
            let lengths = has_own_lengths.then(|| self.lengths()).transpose()?;
            match lengths.as_ref().map_or_else(|| self.lower(&shapes), |own| own.lower(&shapes)) {
                Ok(graph) => {
                    let library = if let Format::Onnx(_) = self.format { "ONNX" } else { "Keras" };
                    let (library, digest) = (library.to_owned(), self.digest.clone());
                    let source = Source { library, digest, named: true, ..Source::default() };
                    return Ok(Rc::new(Lowered::new(
                        graph,
                        self.declared.clone(),
                        source,
                        lengths,
                    )));
                }
                Err(error) if is_settled => return Err(error),
                Err(error) => errors.push(error),
            }
        }
        // What is wrong at every length alike is no matter of length.
        errors.dedup();
        if errors.len() == 1 {
            return Err(errors.remove(0));
        }
        let message = say!(
            card_input_needs_length,
            is_image = kind == InputKind::Image,
            key,
            shape = self.declared[input].written()
        );
        Err(CardProblem::at(key, message).into())
    }

    fn lower(&self, shapes: &[Vec<usize>]) -> Result<Graph> {
        Ok(match &self.format {
            Format::Onnx(source) => source.lower(&self.data, shapes)?,
            Format::Keras(source) => source.lower(shapes)?,
        })
    }

    /// The model again, to be kept for as long as its cases may have other lengths.
    fn lengths(&self) -> Result<Rc<dyn Lengths>> {
        Ok(match self.format {
            Format::Onnx(_) => {
                Rc::new(bedside_onnx::Source::parse(self.bytes)?.with_data(&self.data)?)
            }
            Format::Keras(_) => Rc::new(KerasSource::parse(self.bytes)?.ok_or(Error::Empty)?),
        })
    }

    /// Keras declares its indices as floats, so only the graph can tell.
    fn has_lookups(&self) -> bool {
        let whole = |own: &DeclaredInput| {
            own.shape.iter().map(|own| own.unwrap_or(TRIAL_ITEMS[0])).collect()
        };
        let graph = self.lower(&self.declared.iter().map(whole).collect::<Vec<_>>());
        let is_list = |(own, rows): (&DeclaredInput, Option<usize>)| {
            rows.is_some() && own.shape.last() != Some(&Some(1))
        };
        graph.is_ok_and(|graph| self.declared.iter().zip(graph.vocabulary_sizes()).any(is_list))
    }

    fn settle_by_card(&self, shapes: &mut [Shape], input: usize, card: &InputCard) -> Result<()> {
        let axes = self.declared[input].axes(card)?;
        let (key, extent) = match (card.samples, card.size) {
            (Some(samples), _) => ("samples", vec![samples]),
            (_, size) => ("size", size.map(Vec::from).unwrap_or_default()),
        };
        for (&axis, length) in axes.extent.iter().zip(extent) {
            if *shapes[input][axis].get_or_insert(length) != length {
                let message =
                    say!(card_input_other_length, key, shape = self.declared[input].written());
                return Err(CardProblem::at(&format!("input.{key}"), message).into());
            }
        }
        if let Some(axis) = axes.channel.filter(|_| !card.channels.is_empty()) {
            shapes[input][axis].get_or_insert(card.channels.len());
        }
        for (shape, declared) in shapes.iter_mut().zip(&self.declared) {
            if let Some((last, names)) = shape.last_mut().zip(card.others.get(&declared.name)) {
                last.get_or_insert(names.len());
            }
        }
        Ok(())
    }

    fn settle_by_cases(
        &self,
        shapes: &mut [Shape],
        input: usize,
        card: &InputCard,
        cases: &Contents,
    ) -> Result<()> {
        let recordings = &cases.recordings;
        for (place, shape) in shapes.iter_mut().enumerate() {
            let named = recordings.iter().filter(|own| own.name() == self.declared[place].name);
            let arrays =
                named.chain(recordings.get(place)).chain(recordings).filter_map(|own| own.array());
            let mut found = arrays.filter_map(|array| lengths_in(&array.shape, shape));
            if let Some(found) = found.next() {
                *shape = found;
            }
        }
        let axes = self.declared[input].axes(card)?;
        let extent = match recordings.first().map(|own| &*own.recording) {
            Some(Recording::Image(image))
                if axes.kind == InputKind::Image && card.resize.is_none() =>
            {
                vec![image.height, image.width]
            }
            Some(Recording::Signal(signal)) if axes.kind == InputKind::Signal => {
                let samples = signal
                    .seconds()
                    .zip(card.hz)
                    .map(|(seconds, hz)| (seconds * hz).round() as usize);
                Vec::from_iter(samples.or(signal.channels.first().map(|own| own.samples.len())))
            }
            _ => Vec::new(),
        };
        for (&axis, length) in axes.extent.iter().zip(extent) {
            shapes[input][axis].get_or_insert(length);
        }
        Ok(())
    }
}

/// With `None` for a length that is still free.
type Shape = Vec<Option<usize>>;
