//! Long work that can be paused, watched and cancelled.
//!
//! A long method is an `async fn` that awaits [`Progress::reach`] between small pieces of work.
//! Nothing is ever waited for: `async` only lets the compiler write the state machine.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Rows predicted between two pauses.
pub const BATCH_ROWS: usize = 1024;

/// Where a method reports how far it is.
#[derive(Clone, Default)]
pub struct Progress {
    done: Rc<Cell<f64>>,
    /// The share of the whole job that lies before, and after, this method's part.
    before: f64,
    after: f64,
}

impl Progress {
    /// The progress of part `index` out of `count` equal parts.
    pub fn part(&self, index: usize, count: usize) -> Self {
        let before = self.at(index, count);
        let after = 1.0 - self.at(index + 1, count);
        Self { done: Rc::clone(&self.done), before, after }
    }

    /// The progress of everything from part `index` on.
    pub fn rest(&self, index: usize, count: usize) -> Self {
        Self { before: self.at(index, count), ..self.clone() }
    }

    /// For work of unknown length: it can pause, but stays where this part starts.
    pub fn still(&self) -> Self {
        Self { after: 1.0 - self.before, ..self.clone() }
    }

    /// Records that `done` of `total` pieces are finished, and lets the job pause.
    pub async fn reach(&self, done: usize, total: usize) {
        self.done.set(self.at(done, total));
        let mut paused = false;
        std::future::poll_fn(|_| {
            let has_paused = std::mem::replace(&mut paused, true);
            if has_paused { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }

    fn at(&self, done: usize, total: usize) -> f64 {
        self.before + (1.0 - self.before - self.after) * done as f64 / total.max(1) as f64
    }
}

/// Work in hand. Dropping it cancels the work.
pub struct Job<T> {
    work: Option<Pin<Box<dyn Future<Output = T>>>>,
    progress: Progress,
}

impl<T> Job<T> {
    /// Nothing is done until the first step.
    pub fn new<F: Future<Output = T> + 'static>(start: impl FnOnce(Progress) -> F) -> Self {
        let progress = Progress::default();
        Self { work: Some(Box::pin(start(progress.clone()))), progress }
    }

    /// Does one piece of work. The last step gives the result.
    pub fn step(&mut self) -> Option<T> {
        let result = poll(self.work.as_mut()?.as_mut())?;
        self.work = None;
        Some(result)
    }

    /// Does all that is left without pausing.
    pub fn finish(self) -> T {
        finish(self.work.expect("the job has not given its result yet"))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.progress.done.get()
    }
}

/// Runs a method to its end without pausing.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = poll(work.as_mut()) {
            return result;
        }
    }
}

fn poll<F: Future + ?Sized>(work: Pin<&mut F>) -> Option<F::Output> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_pauses_at_each_report_and_scales_its_parts() {
        let mut job = Job::new(|progress| async move {
            progress.part(0, 2).reach(1, 2).await;
            progress.part(1, 2).reach(1, 2).await;
            "done"
        });
        assert_eq!((job.step(), job.progress()), (None, 0.25));
        assert_eq!((job.step(), job.progress()), (None, 0.75));
        assert_eq!(job.step(), Some("done"));
    }
}
