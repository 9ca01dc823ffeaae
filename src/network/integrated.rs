//! The default map, as work that is kept, shown while it is rough, and shared among workers.

use std::cell::RefCell;
use std::rc::Rc;

use bedside_attribution::{Attribution, Options, Path, Step, Subject, Target};
use bedside_engine::Graph;
use serde::{Deserialize, Serialize};

use super::lowered::digest;
use super::{Baseline, CaseContext};
use crate::format::compact;
use crate::job::{Progress, finish};
use crate::kept::{Key, MOST_NUMBERS};
use crate::{Error, Result};

/// What one thread does in a millisecond, in multiply-adds, and what a step costs in forward passes.
const WORK_PER_MILLISECOND: f64 = 2e7;
const PASSES_PER_STEP: f64 = 2.2;
/// How many steps a path is taken to need, for its cost and its progress.
const USUAL_STEPS: usize = 64;
/// A rough answer is the whole one, if that takes no longer than this.
const MOMENT_MILLISECONDS: f64 = 300.0;

/// Integrated gradients.
pub struct Integrated {
    /// For the signal or image, in the model's layout and the prediction's own terms. It adds up to the prediction less `start`.
    pub risk: Vec<f32>,
    /// The baseline's prediction.
    pub start: f64,
    pub steps: usize,
    pub is_final: bool,
    /// With every input's values, and the estimate's error.
    pub attribution: Attribution,
}

/// A path in hand. Whoever asks next carries it on, so no step is worked out twice.
pub struct SharedPath {
    setup: Setup,
    key: Key,
    context: CaseContext,
    /// `None` if it had been finished already.
    path: Option<Rc<RefCell<Path>>>,
}

/// All that a step depends on.
#[derive(Serialize, Deserialize)]
struct Setup {
    graph: Rc<Graph>,
    inputs: Vec<Vec<f32>>,
    baseline: Vec<Vec<f32>>,
    target: Target,
}

/// For a worker of the pool, which holds no files.
pub struct PathWorker(Setup);

impl Setup {
    fn options(&self) -> Options {
        Options { target: self.target, baseline: Some(self.baseline.clone()), ..Options::default() }
    }

    async fn step(&self, position: f64, progress: &Progress) -> Result<Step> {
        Ok(Subject::new(&self.graph, &self.inputs, &self.options())?
            .step(position, progress)
            .await?)
    }
}

impl CaseContext {
    /// With a `rough` request, it gives what there is after a moment's work.
    pub async fn integrated(&self, from: Baseline, progress: &Progress) -> Result<Rc<Integrated>> {
        let shared = self.shared_path(from)?;
        let may_stop = self.rough && shared.milliseconds() > MOMENT_MILLISECONDS;
        loop {
            if let Some(found) = self.network.lowered.kept.get(&shared.finished_key()) {
                return Ok(found);
            }
            let next = shared.next_positions().first().copied();
            if let Some(found) = (may_stop || next.is_none()).then(|| shared.current()).flatten() {
                return Ok(found);
            }
            // Its result has since made way for other work.
            let Some(position) = next else {
                return Box::pin(self.integrated(from, progress)).await;
            };
            let done = shared.steps();
            let part = progress.part(done, USUAL_STEPS.max(done + done / 4));
            shared.add(shared.setup.step(position, &part).await?)?;
            part.reach(1, 1).await;
        }
    }

    pub fn shared_path(&self, from: Baseline) -> Result<SharedPath> {
        let setup = Setup {
            graph: Rc::clone(&self.network.graph),
            inputs: self.inputs().to_vec(),
            baseline: self.baseline(from)?,
            target: self.network.options(self.output).target,
        };
        let (case, baseline) = (self.window().digest(), digest(&setup.baseline));
        let key = Key::new("path").text(&format!("{case} {baseline} {:?}", setup.target));
        let mut shared = SharedPath { setup, key, context: self.clone(), path: None };
        let kept = &self.network.lowered.kept;
        if kept.get::<Integrated>(&shared.finished_key()).is_none() {
            let options = shared.setup.options();
            let path = Subject::new(&self.network.graph, self.inputs(), &options)?.path();
            // It holds every step's gradient, so only a few are kept unfinished.
            shared.path = Some(kept.get_or(shared.key.clone(), MOST_NUMBERS / 4, || path.into()));
        }
        Ok(shared)
    }
}

impl SharedPath {
    /// For [`PathWorker::new`].
    pub fn setup(&self) -> Result<Vec<u8>> {
        compact::to_bytes(&self.setup)
    }

    /// There are none once it is finished.
    pub fn next_positions(&self) -> Vec<f64> {
        self.path.as_ref().map(|path| path.borrow().next_positions()).unwrap_or_default()
    }

    /// What [`PathWorker::at`] gave for `position`.
    pub fn accept(&self, position: f64, result: &[f32]) -> Result<()> {
        let sizes = self.setup.inputs.iter().map(|own| if position == 0.0 { 0 } else { own.len() });
        let Some((score, mut rest)) = result
            .split_first_chunk::<SCORE_PARTS>()
            .filter(|own| own.1.len() == sizes.clone().sum::<usize>())
        else {
            return Err(Error::Argument("The step is not of this path.".to_owned()));
        };
        let slopes = sizes
            .filter(|&size| size > 0)
            .filter_map(|size| Some(rest.split_off(..size)?.to_vec()));
        let bits = score.iter().rfold(0, |bits, &part| bits << 16 | part as u64);
        self.add(Step { position, score: f64::from_bits(bits), slopes: slopes.collect() })?;
        if self.next_positions().is_empty() {
            self.current();
        }
        Ok(())
    }

    /// Estimated from the model's size, for what is left on one thread.
    pub fn milliseconds(&self) -> f64 {
        let wanted = self.next_positions().len();
        let left =
            if wanted == 0 { 0 } else { USUAL_STEPS.saturating_sub(self.steps()).max(wanted) };
        left as f64 * PASSES_PER_STEP * self.setup.graph.cost().work as f64 / WORK_PER_MILLISECOND
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let (done, wanted) = (self.steps(), self.next_positions().len());
        if wanted == 0 { 1.0 } else { done as f64 / USUAL_STEPS.max(done + wanted) as f64 }
    }

    fn steps(&self) -> usize {
        self.path.as_ref().map_or(0, |path| path.borrow().gradients())
    }

    fn finished_key(&self) -> Key {
        self.key.clone().text("finished")
    }

    /// Someone else may have been quicker.
    fn add(&self, step: Step) -> Result<()> {
        match self.path.as_ref().filter(|_| self.next_positions().contains(&step.position)) {
            Some(path) => Ok(path.borrow_mut().accept(step)?),
            None => Ok(()),
        }
    }

    /// From the rounds that are complete. A finished map is kept in place of its path.
    fn current(&self) -> Option<Rc<Integrated>> {
        let attribution = self.path.as_ref()?.borrow().current()?;
        let network = &self.context.network;
        let score = attribution.start.unwrap_or_default();
        let found = Integrated {
            risk: attribution.risk.as_ref().unwrap_or(&attribution.values)[network.input].clone(),
            start: self.setup.target.risk(score).unwrap_or(score),
            steps: attribution.steps,
            is_final: self.next_positions().is_empty(),
            attribution,
        };
        if !found.is_final {
            return Some(Rc::new(found));
        }
        network.lowered.kept.forget(&self.key);
        Some(network.lowered.kept.keep(self.finished_key(), 3 * found.risk.len(), found))
    }
}

/// A score's 64 bits travel as so many whole numbers, each of which an `f32` holds exactly.
const SCORE_PARTS: usize = 4;

impl PathWorker {
    pub fn new(setup: &[u8]) -> Result<Self> {
        compact::from_bytes(setup).map(Self)
    }

    /// The score, and then each input's slopes.
    pub fn at(&self, position: f64) -> Result<Vec<f32>> {
        let Step { score, slopes, .. } = finish(self.0.step(position, &Progress::default()))?;
        let parts = (0..SCORE_PARTS).map(|part| f32::from((score.to_bits() >> (16 * part)) as u16));
        Ok(parts.chain(slopes.into_iter().flatten()).collect())
    }
}
