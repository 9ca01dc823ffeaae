//! What each item of a history, a text or a sequence adds to its prediction.

use std::rc::Rc;

use bedside_attribution::{Itemised, Items, Method, Options, Segments};
use bedside_engine::Graph;

use super::lowered::digest;
use super::{Baseline, CaseContext};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::kept::{Key, Shared};
use crate::model::Scale;
use crate::words::{Text, say};
use crate::{Error, Result};

pub struct Contributions {
    /// For each item.
    pub margin: Vec<f64>,
    /// For each item, in the prediction's own terms.
    pub risk: Vec<f64>,
    /// In those terms, what belongs to no item.
    pub rest: f64,
    /// The baseline's prediction. With `risk` and `rest` it adds up to the case's, but for the gap.
    pub start: f64,
    /// As it would stand in a sentence.
    pub baseline: Text,
    /// An estimate's error, as a share of the values' Euclidean length.
    pub error: Option<f64>,
    /// They are exact only if they are RETAIN's.
    pub provenance: Provenance,
    /// On the margin: the start, what belongs to no item, and the case's own score.
    pub scores: [f64; 3],
}

impl Contributions {
    /// How far they are from adding up to the case's `prediction`.
    pub fn gap(&self, prediction: f64) -> f64 {
        prediction - self.start - self.rest - self.risk.iter().sum::<f64>()
    }
}

/// All that a case's contributions depend on. It holds no network, since a network keeps it.
#[derive(Clone)]
pub struct Explaining {
    pub graph: Rc<Graph>,
    inputs: Vec<Vec<f32>>,
    owners: Segments,
    pub options: Options,
    /// The names of RETAIN's alpha and beta.
    pub retain: Option<[String; 2]>,
}

/// With whether it is exact.
type Explained = bedside_attribution::Result<(Itemised, bool)>;

impl Explaining {
    pub fn items(&self) -> Items<'_> {
        Items { graph: &self.graph, inputs: &self.inputs, owners: &self.owners }
    }

    /// RETAIN's contributions if the network proves to be one, and else by the options' method.
    pub async fn run(&self, progress: &Progress) -> Explained {
        if let Some([alpha, beta]) = &self.retain {
            match self.items().retain([alpha, beta], self.options.target, &progress.still()).await {
                Err(error) if error.does_not_apply() => {}
                found => return Ok((found?, true)),
            }
        }
        Ok((self.items().attribute(&self.options, progress).await?, false))
    }

    fn key(&self) -> Key {
        let Options { baseline, references, target, .. } = &self.options;
        let cases = [&self.inputs].into_iter().chain(baseline).chain(references);
        let digests: Vec<_> = cases.map(|own| digest(own)).collect();
        let owners =
            xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(&self.owners.labels.concat()));
        let (count, retain) = (self.owners.count, &self.retain);
        Key::new("contributions")
            .text(&format!("{digests:?} {owners} {count} {target:?} {retain:?}"))
    }
}

impl CaseContext {
    /// By default: from padding, or from DNA's shuffles, which `seed` draws.
    pub fn explaining(&self, seed: u64) -> Result<Explaining> {
        let network = &self.network;
        if !network.has_items() {
            return Err(Error::Refused(say!(case_no_items)));
        }
        let shuffles = network.coder().zip(self.content());
        let shuffles = shuffles.map(|(coder, content)| coder.references(content, seed));
        let inputs = shuffles.iter().flatten().map(|own| Ok(self.window_of(own)?.inputs));
        let references = inputs.collect::<Result<Vec<_>>>()?;
        let baseline =
            references.is_empty().then(|| self.baseline(Baseline::Neutral)).transpose()?;
        let method = Method::IntegratedGradients;
        let attention = &network.whole_card.outputs.attention;
        Ok(Explaining {
            graph: Rc::clone(&network.graph),
            inputs: self.inputs().to_vec(),
            owners: Segments { labels: self.owners().to_vec(), count: self.items().len() },
            options: Options {
                method,
                baseline,
                references,
                seed,
                layouts: Vec::new(),
                ..network.options(self.output)
            },
            retain: attention.alpha.clone().zip(attention.beta.clone()).map(<[_; 2]>::from),
        })
    }

    /// Views that ask at once share the work.
    pub async fn contributions(&self, progress: &Progress) -> Result<Rc<Contributions>> {
        let explaining = self.explaining(self.seed)?;
        let shuffles = explaining.options.references.len();
        let size = (4 + shuffles) * self.inputs().iter().map(Vec::len).sum::<usize>();
        let shared: Rc<Shared<Explained>> =
            self.network.lowered.kept.get_or(explaining.key(), size, || {
                Shared::new(|progress| async move { explaining.run(&progress).await })
            });
        let (found, is_exact) = shared.wait(progress).await.as_ref().map_err(Clone::clone)?;
        let baseline = match shuffles {
            _ if *is_exact => {
                say!(items_retain_start, kind = super::spelt(&self.network.form.kind))
            }
            0 => self.baseline_name(Baseline::Neutral),
            _ => say!(items_shuffles),
        };
        let exact =
            Provenance { scale: Scale::Response, ..self.network.provenance(say!(retain_method)) };
        let estimate = Provenance {
            method: say!(map_method_from, baseline = &baseline),
            exact: false,
            seed: (shuffles > 0).then_some(self.seed),
            ..exact.clone().sampling(found.places.steps)
        };
        let start = found.places.start.unwrap_or_default();
        Ok(Rc::new(Contributions {
            margin: found.margins.clone(),
            risk: found.risks.as_ref().unwrap_or(&found.margins).clone(),
            rest: found.rest_risk.unwrap_or(found.rest),
            start: found.start_risk.unwrap_or(start),
            baseline,
            error: found.places.error,
            provenance: if *is_exact { exact } else { estimate },
            scores: [start, found.rest, found.places.score],
        }))
    }
}
