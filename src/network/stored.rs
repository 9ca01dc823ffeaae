//! A network as a hand-over page carries it: the graph and the card, and nothing of any one case.

use std::rc::Rc;

use bedside_engine::Graph;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{DeclaredInput, Familiar, Generator, Lowered, Network};
use crate::format::compact::{self, as_json};
use crate::job::{Progress, finish};
use crate::model::Source;
use crate::schema::Card;
use crate::stats::seeded;
use crate::words::{Text, say};
use crate::{Error, Result};

/// Relative. Every device rounds alike, so this only allows for a build with other kernels.
const TOLERANCE: f64 = 1e-4;

#[derive(Serialize, Deserialize)]
pub struct Stored {
    body: Body,
    #[serde(with = "as_json")]
    card: Card,
    source: Source,
    /// What the reference cases are like, on the whole.
    usual: Option<Familiar>,
    generator: Option<Generator>,
    /// What the author's device gave for the input of the self-test.
    answers: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
enum Body {
    Graph(Rc<Graph>),
    /// For cases of any length. The shapes are the self-test's.
    Onnx {
        file: Vec<u8>,
        shapes: Vec<Vec<usize>>,
    },
}

impl Body {
    fn of(lowered: &Lowered) -> Result<Self> {
        Ok(match lowered.lengths.as_ref().and_then(|own| own.portable()) {
            Some(file) => Self::Onnx { file: file?, shapes: lowered.shapes.clone() },
            None => Self::Graph(Rc::clone(&lowered.graph)),
        })
    }

    fn lowered(self, source: Source) -> Result<Lowered> {
        match self {
            Self::Graph(graph) => {
                let declared = |input: &bedside_engine::Input| DeclaredInput {
                    name: input.name.clone(),
                    shape: input.shape.iter().copied().map(Some).collect(),
                    is_whole: input.is_whole,
                    rows: None,
                };
                let declared = graph.inputs().iter().map(declared).collect();
                Ok(Lowered::new(Rc::unwrap_or_clone(graph), declared, source, None))
            }
            Self::Onnx { file, shapes } => {
                let model = bedside_onnx::Source::parse(&file)?.with_data(&[])?;
                let declared = model.source().inputs().iter().map(DeclaredInput::from).collect();
                Ok(Lowered::new(model.lower(&shapes)?, declared, source, Some(Rc::new(model))))
            }
        }
    }
}

impl Stored {
    /// Why a page could not serve the network's cases.
    pub fn obstacle(network: &Network) -> Option<Text> {
        let free_axes =
            network.lowered.declared[network.input].shape.iter().filter(|own| own.is_none());
        let may_vary = network.is_free || free_axes.count() > 1;
        match &network.lowered.lengths {
            _ if network.lacks().is_some() && !network.card().is_only_for_arrays() => {
                Some(say!(network_hand_over_unprepared).then(network.lacks_of_card()))
            }
            Some(lengths) => {
                (may_vary && !lengths.is_portable()).then(|| say!(network_hand_over_keras))
            }
            None => network
                .is_free
                .then(|| say!(network_hand_over_free, is_image = network.is_of_images())),
        }
    }

    pub async fn of(
        network: &Network,
        usual: Option<Familiar>,
        generator: Option<Generator>,
        progress: &Progress,
    ) -> Result<Vec<u8>> {
        let mut card = Card::clone(&network.whole_card);
        // A path on the author's machine, the author's patients, and the words of the author's table.
        card.schema = None;
        card.author_predictions = Default::default();
        card.outcome.values.clear();
        let lowered = &network.lowered;
        let answers = lowered.margins(&noise(lowered), progress).await?;
        let (body, source) = (Body::of(lowered)?, lowered.source.clone());
        compact::to_bytes(&Self { body, card, source, usual, generator, answers })
    }

    /// Fails unless the network gives, on this device, the answers that it gave on the author's.
    // Hand-over pages are cut here: see scripts/wasm/parts.js.
    #[inline(never)]
    pub fn open(bytes: &[u8]) -> Result<(Network, Option<Familiar>, Option<Generator>)> {
        let Self { body, card, source, usual, generator, answers } = compact::from_bytes(bytes)?;
        let lowered = body.lowered(source)?;
        let found = finish(lowered.margins(&noise(&lowered), &Progress::default()))?;
        let agrees = |(now, then): (&f64, &f64)| {
            (now - then).abs() <= TOLERANCE * then.abs().max(1.0)
                || now.is_nan() && then.is_nan()
                || now == then
        };
        if found.len() != answers.len() || !found.iter().zip(&answers).all(agrees) {
            return Err(Error::Refused(say!(label_self_test_failed)));
        }
        Ok((Network::new(Rc::new(lowered), &card)?, usual, generator))
    }
}

/// The self-test's input, which is no patient's.
fn noise(lowered: &Lowered) -> Vec<Vec<f32>> {
    let mut random = seeded(0);
    let mut value = |input: &DeclaredInput| match input.rows {
        Some(rows) => random.random_range(usize::from(rows > 1) as u32..rows as u32) as f32,
        // A mask or a length.
        None if input.is_whole => 1.0,
        None => random.random(),
    };
    let inputs = lowered.declared.iter().zip(&lowered.shapes);
    inputs
        .map(|(input, shape)| (0..shape.iter().product::<usize>()).map(|_| value(input)).collect())
        .collect()
}
