//! A network as a hand-over page carries it: the graph and the card, and nothing of any one recording.

use std::rc::Rc;

use bedside_engine::Graph;
use bedside_recording::usual::Usual;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{DeclaredInput, Lowered, Network};
use crate::format::compact::{self, as_json};
use crate::job::{Progress, finish};
use crate::model::Source;
use crate::schema::Card;
use crate::stats::seeded;
use crate::words::say;
use crate::{Error, Result};

/// Relative. Every device rounds alike, so this only allows for a build with other kernels.
const TOLERANCE: f64 = 1e-4;

#[derive(Serialize, Deserialize)]
pub struct Stored {
    graph: Rc<Graph>,
    #[serde(with = "as_json")]
    card: Card,
    source: Source,
    /// What the reference cases are like, on the whole.
    usual: Option<Usual>,
    /// What the author's device gave for the input of the self-test.
    answers: Vec<f64>,
}

impl Stored {
    pub async fn of(
        network: &Network,
        usual: Option<Usual>,
        progress: &Progress,
    ) -> Result<Vec<u8>> {
        let mut card = Card::clone(&network.whole_card);
        // A path on the author's machine, the author's patients, and the words of the author's table.
        card.schema = None;
        card.author_predictions = Default::default();
        card.outcome.values.clear();
        let lowered = &network.lowered;
        let answers = lowered.margins(&noise(lowered), progress).await?;
        let (graph, source) = (Rc::clone(&network.graph), lowered.source.clone());
        compact::to_bytes(&Self { graph, card, source, usual, answers })
    }

    /// Fails unless the network gives, on this device, the answers that it gave on the author's.
    pub fn open(bytes: &[u8]) -> Result<(Network, Option<Usual>)> {
        let Self { graph, card, source, usual, answers } = compact::from_bytes(bytes)?;
        let declared = |input: &bedside_engine::Input| DeclaredInput {
            name: input.name.clone(),
            shape: input.shape.iter().copied().map(Some).collect(),
            is_whole: input.is_whole,
            rows: None,
        };
        let declared = graph.inputs().iter().map(declared).collect();
        let lowered = Lowered::new(Rc::unwrap_or_clone(graph), declared, source, None);
        let found = finish(lowered.margins(&noise(&lowered), &Progress::default()))?;
        let agrees = |(now, then): (&f64, &f64)| {
            (now - then).abs() <= TOLERANCE * then.abs().max(1.0)
                || now.is_nan() && then.is_nan()
                || now == then
        };
        if found.len() != answers.len() || !found.iter().zip(&answers).all(agrees) {
            return Err(Error::Refused(say!(label_self_test_failed)));
        }
        Ok((Network::new(Rc::new(lowered), &card)?, usual))
    }
}

/// The self-test's input, which is no patient's.
fn noise(lowered: &Lowered) -> Vec<Vec<f32>> {
    let mut random = seeded(0);
    let sizes = lowered.shapes.iter().map(|shape| shape.iter().product());
    sizes.map(|size: usize| (0..size).map(|_| random.random()).collect()).collect()
}
