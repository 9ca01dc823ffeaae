//! A model's graph for inputs of one size, with the work that has been done on it.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use bedside_engine::Graph;

use super::{DeclaredInput, Window};
use crate::job::Progress;
use crate::kept::{Kept, Key};
use crate::model::Source;
use crate::words::{Text, say};
use crate::{Error, Result};

/// Past this many numbers, the scores that are kept start afresh.
const MOST_KEPT_SCORES: usize = 1 << 22;
/// They share their weights.
const MOST_KEPT_GRAPHS: usize = 64;

/// A new card keeps it, and so keeps its finished work. Clones share that, as do a model's other sizes.
#[derive(Clone)]
pub struct Lowered {
    pub graph: Rc<Graph>,
    pub declared: Vec<DeclaredInput>,
    /// Of each input.
    pub shapes: Vec<Vec<usize>>,
    pub source: Source,
    pub kept: Rc<Kept>,
    /// The margins of every output, end to end, by the digest of the inputs.
    scores: Rc<RefCell<HashMap<u128, Rc<[f64]>>>>,
    /// If each case may have its own length.
    pub(super) lengths: Option<Rc<dyn Lengths>>,
    /// The last is the latest made.
    graphs: Rc<RefCell<VecDeque<Rc<Graph>>>>,
}

/// A model that can be lowered again. Padding would change the result of one that has no mask.
pub trait Lengths {
    fn lower(&self, shapes: &[Vec<usize>]) -> Result<Graph>;

    fn is_portable(&self) -> bool {
        false
    }

    /// As an ONNX file with nothing of its author's in it, if it is one.
    fn portable(&self) -> Option<Result<Vec<u8>>> {
        None
    }
}

impl Lengths for bedside_onnx::Owned {
    fn lower(&self, shapes: &[Vec<usize>]) -> Result<Graph> {
        Ok(Self::lower(self, shapes)?)
    }

    fn is_portable(&self) -> bool {
        true
    }

    fn portable(&self) -> Option<Result<Vec<u8>>> {
        Some(self.stripped().map_err(Error::from))
    }
}

pub(super) fn digest(inputs: &[Vec<f32>]) -> u128 {
    let own = |values: &Vec<f32>| xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(values));
    inputs.iter().fold(0, |all, values| all.rotate_left(7) ^ own(values))
}

fn shapes_of(graph: &Graph) -> impl Iterator<Item = &Vec<usize>> {
    graph.inputs().iter().map(|input| &input.shape)
}

impl Lowered {
    pub(super) fn new(
        graph: Graph,
        mut declared: Vec<DeclaredInput>,
        source: Source,
        lengths: Option<Rc<dyn Lengths>>,
    ) -> Self {
        for (declared, rows) in declared.iter_mut().zip(graph.vocabulary_sizes()) {
            declared.is_whole |= rows.is_some();
            declared.rows = rows;
        }
        let shapes = shapes_of(&graph).cloned().collect();
        let (scores, kept, graphs) = Default::default();
        Self { graph: Rc::new(graph), declared, shapes, source, scores, kept, lengths, graphs }
    }

    /// Whether a window is of this graph's own size.
    pub(super) fn fits(&self, window: &Window) -> bool {
        window.shapes.is_empty() || window.shapes == self.shapes
    }

    /// The same model, for a window of any size that it takes.
    pub(super) fn sized_for(&self, window: &Window) -> Result<Self> {
        Ok(Self { graph: self.graph_for(window)?, shapes: window.shapes.clone(), ..self.clone() })
    }

    fn graph_for(&self, window: &Window) -> Result<Rc<Graph>> {
        if self.fits(window) {
            return Ok(Rc::clone(&self.graph));
        }
        let mut graphs = self.graphs.borrow_mut();
        if let Some(known) = graphs.iter().find(|own| shapes_of(own).eq(&window.shapes)) {
            return Ok(Rc::clone(known));
        }
        let Some(lengths) = &self.lengths else {
            let [found, expected] =
                [&window.shapes, &self.shapes].map(|own| Text::verbatim(format!("{own:?}")));
            return Err(Error::Refused(say!(case_other_shapes, found, expected)));
        };
        let graph = lengths.lower(&window.shapes).map_err(|error| Error::Refused(error.text()))?;
        if graphs.len() == MOST_KEPT_GRAPHS {
            graphs.pop_front();
        }
        let graph = Rc::new(graph);
        graphs.push_back(Rc::clone(&graph));
        Ok(graph)
    }

    /// Where each case has its own length: the most that the model takes, if that is under `beyond`.
    /// A transformer has only so many positions, and its file does not declare them.
    pub fn longest(&self, beyond: usize) -> Option<usize> {
        let lengths = self.lengths.as_ref()?;
        let takes = |length: usize| {
            let whole =
                |own: &DeclaredInput| own.shape.iter().map(|own| own.unwrap_or(length)).collect();
            lengths.lower(&self.declared.iter().map(whole).collect::<Vec<_>>()).is_ok()
        };
        *self.kept.get_or(Key::new("longest").counts(&[beyond]), 1, || {
            let mut axes = self
                .declared
                .iter()
                .zip(&self.shapes)
                .flat_map(|own| own.0.shape.iter().zip(own.1));
            let mut taken = *axes.find(|own| own.0.is_none())?.1;
            let mut refused = Some(beyond).filter(|&own| own > taken && !takes(own))?;
            while taken + 1 < refused {
                let middle = taken.midpoint(refused);
                *if takes(middle) { &mut taken } else { &mut refused } = middle;
            }
            Some(taken)
        })
    }

    /// Of every output, end to end.
    pub(super) async fn margins(
        &self,
        inputs: &[Vec<f32>],
        progress: &Progress,
    ) -> Result<Vec<f64>> {
        margins(&self.graph, inputs, progress).await
    }

    /// The same for a window of any size, worked out only once.
    pub(super) async fn scored(&self, window: &Window, progress: &Progress) -> Result<Rc<[f64]>> {
        let known = self.scores.borrow().get(&window.digest()).cloned();
        if let Some(known) = known {
            return Ok(known);
        }
        let graph = self.graph_for(window)?;
        let all: Rc<[f64]> = margins(&graph, &window.inputs, progress).await?.into();
        progress.reach(1, 1).await;
        let mut kept = self.scores.borrow_mut();
        if kept.len() * all.len() > MOST_KEPT_SCORES {
            kept.clear();
        }
        kept.insert(window.digest(), Rc::clone(&all));
        Ok(all)
    }

    /// About how many multiply-adds it would take to score a window.
    pub(super) fn work_for(&self, window: &Window) -> u64 {
        if self.scores.borrow().contains_key(&window.digest()) {
            return 0;
        }
        let size = |shapes: &[Vec<usize>]| {
            shapes.iter().map(|shape| shape.iter().product::<usize>() as f64).sum::<f64>()
        };
        let ratio = if self.fits(window) { 1.0 } else { size(&window.shapes) / size(&self.shapes) };
        (self.graph.cost().work as f64 * ratio) as u64
    }
}

async fn margins(graph: &Graph, inputs: &[Vec<f32>], progress: &Progress) -> Result<Vec<f64>> {
    Ok(graph.margins(inputs, progress).await?.into_iter().flatten().map(f64::from).collect())
}
