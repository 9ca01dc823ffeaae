//! An index has no gradient, so a network of codes or tokens is explained at its embeddings.

use bedside_engine::{Embedded, Graph, Kind, NodeId};
use bedside_job::{Progress, finish};

use crate::subject::check_case;
use crate::values::{between, zeros_like};
use crate::{Attribution, Options, Result, Subject, Values};

/// How far from the baseline a path starts, where the network makes masks from what moves.
const FIRST_STEP: f64 = 1e-6;

/// A case with each index turned into its vector.
pub struct Opened<'a> {
    original: &'a Graph,
    given: &'a [Vec<f32>],
    embedded: Embedded,
    inputs: Values,
}

impl<'a> Opened<'a> {
    pub fn new(graph: &'a Graph, given: &'a [Vec<f32>]) -> Result<Self> {
        check_case(graph, given)?;
        let embedded = graph.at_embeddings();
        let inputs = finish(embedded.inputs(given, &Progress::default()))?;
        Ok(Self { original: graph, given, embedded, inputs })
    }

    pub fn subject<'b>(&'b self, options: &'b Options) -> Result<Subject<'b>> {
        let mut subject = Subject::new(&self.embedded.graph, &self.inputs, options)?;
        subject.is_fixed = (0..self.inputs.len()).map(|it| self.embedded.is_discrete(it)).collect();
        Ok(subject)
    }

    /// The options and the result are in the layout of the original's inputs.
    pub async fn attribute(&self, options: &Options, progress: &Progress) -> Result<Attribution> {
        let baseline = options.baseline.clone().unwrap_or_else(|| zeros_like(self.given));
        let references = options.references.iter().map(|own| self.start(own));
        let options = Options {
            baseline: options.method.uses_baseline().then(|| self.start(&baseline)).transpose()?,
            references: references.collect::<Result<_>>()?,
            layouts: Vec::new(),
            ..options.clone()
        };
        let mut found = self.subject(&options)?.attribute(progress).await?;
        if options.method.is_coarse() {
            return Ok(found);
        }
        found.values = self.by_place(&found.values);
        found.risk = found.risk.map(|risk| self.by_place(&risk));
        found.shape.clone_from(&self.original.inputs()[0].shape);
        Ok(match found.start {
            Some(start) => found.starting_at(start),
            None => found,
        })
    }

    /// A baseline's vectors under the case's own masks, as Captum's layer methods have them. With its
    /// own masks, an empty baseline would attend to nothing.
    fn start(&self, baseline: &[Vec<f32>]) -> Result<Values> {
        check_case(self.original, baseline)?;
        let mut start = finish(self.embedded.inputs(baseline, &Progress::default()))?;
        let graph = &self.embedded.graph;
        let mut moving = Vec::new();
        for (input, (own, case)) in start.iter_mut().zip(&self.inputs).enumerate() {
            if self.embedded.is_discrete(input) {
                own.clone_from(case);
            } else if own != case {
                moving.push(graph.inputs()[input].node);
            }
        }
        let follows = graph.following(&moving);
        let mut masks = graph.nodes().iter().filter(|node| node.kind() == Kind::Mask);
        let is_masked = masks.any(|mask| mask.inputs().iter().any(|&input| follows[input]));
        Ok(if is_masked { between(&start, &self.inputs, FIRST_STEP) } else { start })
    }

    pub fn by_place(&self, map: &[Vec<f32>]) -> Values {
        self.embedded.summed(map)
    }

    /// The inputs with a gradient that stand for those of the original that are `wanted`.
    pub fn nodes_of(&self, wanted: &dyn Fn(usize) -> bool) -> Vec<NodeId> {
        let wanted: Vec<_> = (0..self.given.len()).filter(|&input| wanted(input)).collect();
        let plain = wanted.iter().filter(|&&input| !self.embedded.is_discrete(input));
        let vectors =
            self.embedded.embeddings.iter().filter(|own| wanted.iter().any(|&it| own.reads(it)));
        plain
            .map(|&input| self.original.inputs()[input].node)
            .chain(vectors.map(|own| own.node))
            .collect()
    }
}
