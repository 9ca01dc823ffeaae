//! What a network may cost. Each limit is checked before the memory is taken or the work is done.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bedside_job::Progress;

use crate::error::require;
use crate::{Error, Result};

const MOST_AXES: usize = 12;
/// Multiply-adds between two pauses: a few milliseconds.
pub(crate) const WORK_PER_PAUSE: u64 = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Tensor,
    Weights,
    Activations,
    Work,
    Nodes,
}

impl Limit {
    /// Weights are held three times (as read, and packed for each direction), and a method may hold two tapes.
    /// With that, these limits stay within the 4 GB of wasm32.
    pub const fn most(self) -> u64 {
        match self {
            Self::Tensor => 110_000_000,
            Self::Weights => 150_000_000,
            Self::Activations => 250_000_000,
            Self::Work => 250_000_000_000,
            Self::Nodes => 1_000_000,
        }
    }

    pub const fn unit(self) -> &'static str {
        match self {
            Self::Tensor => "values in one tensor",
            Self::Weights => "weights",
            Self::Activations => "intermediate values for one case",
            Self::Work => "multiply-adds for one case",
            Self::Nodes => "operations",
        }
    }

    pub(crate) fn check(self, needed: u64) -> Result<()> {
        if needed <= self.most() { Ok(()) } else { Err(Error::TooLarge(self)) }
    }
}

/// How many values a tensor of this shape has, if it may exist.
pub fn size(shape: &[usize]) -> Result<usize> {
    require(shape.len() <= MOST_AXES, "a tensor has too many axes")?;
    require(!shape.contains(&0), "a tensor is empty")?;
    let size = shape.iter().fold(1u64, |size, &length| size.saturating_mul(length as u64));
    Limit::Tensor.check(size)?;
    Ok(size as usize)
}

/// The cost of one forward pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Weights and other constants.
    pub weights: u64,
    /// The values on a full tape.
    pub activations: u64,
    /// Multiply-adds, with other work counted by the time that it takes.
    pub work: u64,
    pub nodes: u64,
}

impl Cost {
    /// Grows wasm's memory once for the passes to come. V8 may collect garbage at each growth, and the hundreds of
    /// small ones took longer than a pass. The pages are not touched, and the allocator keeps them.
    pub(crate) fn reserve(&self) {
        const MOST_VALUES: u64 = 1 << 26;
        static RESERVED: AtomicUsize = AtomicUsize::new(0);
        let values = (5 * self.weights + self.activations).min(MOST_VALUES) as usize;
        let mut room = Vec::<f32>::new();
        if RESERVED.fetch_max(values, Relaxed) < values && room.try_reserve(values).is_ok() {
            std::hint::black_box(&mut room);
        }
    }

    pub(crate) fn add(&mut self, more: Self) -> Result<()> {
        let sum = |limit: Limit, a: u64, b: u64| limit.check(a.saturating_add(b)).map(|()| a + b);
        *self = Self {
            weights: sum(Limit::Weights, self.weights, more.weights)?,
            activations: sum(Limit::Activations, self.activations, more.activations)?,
            work: sum(Limit::Work, self.work, more.work)?,
            nodes: sum(Limit::Nodes, self.nodes, more.nodes)?,
        };
        Ok(())
    }
}

/// Counts a pass's work, and pauses when enough has been done.
pub(crate) struct Pace<'a> {
    progress: Option<&'a Progress>,
    total: u64,
    done: u64,
    paused_at: u64,
}

impl<'a> Pace<'a> {
    pub fn new(progress: &'a Progress, total: u64) -> Self {
        Self { progress: Some(progress), total, done: 0, paused_at: 0 }
    }

    pub fn unwatched() -> Self {
        Self { progress: None, total: 0, done: 0, paused_at: 0 }
    }

    pub async fn spend(&mut self, work: u64) {
        self.done += work;
        if self.done - self.paused_at >= WORK_PER_PAUSE {
            self.pause().await;
        }
    }

    pub async fn pause(&mut self) {
        const STEPS: u64 = 1 << 16;
        self.paused_at = self.done;
        if let Some(progress) = self.progress {
            let steps = self.done.min(self.total) * STEPS / self.total.max(1);
            progress.reach(steps as usize, STEPS as usize).await;
        }
    }
}
