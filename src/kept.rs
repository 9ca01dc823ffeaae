//! Work that is finished, or in hand, for whoever asks for it next.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use crate::job::{Job, Progress};

/// In numbers of eight bytes, with those of the keys.
pub const MOST_NUMBERS: usize = 8 << 20;
const MOST_ENTRIES: usize = 256;

/// The name of some work, and all that it depends on beyond what its [`Kept`] is for.
#[derive(Debug, Clone, PartialEq)]
pub struct Key {
    name: &'static str,
    parts: Vec<u64>,
}

/// When it is full, it drops what has gone longest without use.
#[derive(Default)]
pub struct Kept {
    /// The last is the latest used.
    entries: RefCell<VecDeque<Entry>>,
}

struct Entry {
    key: Key,
    value: Rc<dyn Any>,
    size: usize,
}

/// One job that any number of others wait for. Each moves it on, so it outlasts one that is cancelled.
pub struct Shared<T> {
    job: RefCell<Job<T>>,
    result: OnceCell<T>,
}

impl Key {
    pub fn new(name: &'static str) -> Self {
        Self { name, parts: Vec::new() }
    }

    pub fn seed(self, seed: u64) -> Self {
        self.with(&[seed], |&seed| seed)
    }

    pub fn counts(self, counts: &[usize]) -> Self {
        self.with(counts, |&count| count as u64)
    }

    pub fn numbers(self, numbers: &[f64]) -> Self {
        self.with(numbers, |number| number.to_bits())
    }

    pub fn text(self, text: &str) -> Self {
        self.with(text.as_bytes(), |&byte| byte.into())
    }

    /// After their count, so that two lists cannot run together.
    fn with<T>(mut self, items: &[T], bits: impl Fn(&T) -> u64) -> Self {
        self.parts.push(items.len() as u64);
        self.parts.extend(items.iter().map(bits));
        self
    }
}

impl Kept {
    pub fn get<T: 'static>(&self, key: &Key) -> Option<Rc<T>> {
        self.used(key)?.downcast().ok()
    }

    /// `size` is about how many numbers it holds.
    pub fn keep<T: 'static>(&self, key: Key, size: usize, value: T) -> Rc<T> {
        let value = Rc::new(value);
        self.add(Entry { size: size.saturating_add(key.parts.len()), key, value: value.clone() });
        value
    }

    pub fn get_or<T: 'static>(&self, key: Key, size: usize, make: impl FnOnce() -> T) -> Rc<T> {
        self.get(&key).unwrap_or_else(|| self.keep(key, size, make()))
    }

    /// The same for long work, of which nothing is kept unless it finishes.
    pub async fn get_or_run<T: 'static>(
        &self,
        key: Key,
        size: usize,
        work: impl Future<Output = T>,
    ) -> Rc<T> {
        match self.get(&key) {
            Some(known) => known,
            None => self.keep(key, size, work.await),
        }
    }

    pub fn forget(&self, key: &Key) {
        self.entries.borrow_mut().retain(|entry| entry.key != *key);
    }

    fn used(&self, key: &Key) -> Option<Rc<dyn Any>> {
        let mut entries = self.entries.borrow_mut();
        let place = entries.iter().position(|entry| entry.key == *key)?;
        let entry = entries.remove(place)?;
        let value = Rc::clone(&entry.value);
        entries.push_back(entry);
        Some(value)
    }

    fn add(&self, entry: Entry) {
        if entry.size > MOST_NUMBERS {
            return;
        }
        self.forget(&entry.key);
        let mut entries = self.entries.borrow_mut();
        entries.push_back(entry);
        while entries.len() > MOST_ENTRIES
            || entries.iter().map(|entry| entry.size).sum::<usize>() > MOST_NUMBERS
        {
            entries.pop_front();
        }
    }
}

impl<T> Shared<T> {
    /// Nothing is done until it is waited for.
    pub fn new<F: Future<Output = T> + 'static>(start: impl FnOnce(Progress) -> F) -> Self {
        Self { job: Job::new(start).into(), result: OnceCell::new() }
    }

    pub async fn wait(&self, progress: &Progress) -> &T {
        const PARTS: usize = 10_000;
        loop {
            if let Some(result) = self.result.get() {
                return result;
            }
            let step = self.job.borrow_mut().step();
            if let Some(result) = step {
                return self.result.get_or_init(|| result);
            }
            let done = self.job.borrow().progress() * PARTS as f64;
            progress.reach(done as usize, PARTS).await;
        }
    }

    pub fn known(&self) -> Option<&T> {
        self.result.get()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    fn key(number: usize) -> Key {
        Key::new("test").counts(&[number])
    }

    #[test]
    fn keys_differ_wherever_their_parts_do() {
        let new = || Key::new("test");
        assert_ne!(new().counts(&[1, 2]).counts(&[3]), new().counts(&[1]).counts(&[2, 3]));
        assert_ne!(new().numbers(&[0.0]), new().numbers(&[-0.0]));
        assert_eq!(new().numbers(&[f64::NAN]), new().numbers(&[f64::NAN]));
    }

    #[test]
    fn what_has_gone_longest_without_use_is_dropped() {
        let kept = Kept::default();
        let has = |number| kept.get::<usize>(&key(number)).is_some();
        for number in 0..=MOST_ENTRIES {
            kept.keep(key(number), 0, number);
            assert!(has(0));
        }
        assert!(!has(1) && has(2));

        kept.keep(key(1), MOST_NUMBERS, 1usize);
        assert!(!has(1) && has(2), "one that is too large displaces nothing");
        kept.keep(key(1), MOST_NUMBERS - 2, 1usize);
        assert!(has(1) && !has(2));
    }

    #[test]
    fn jobs_share_the_steps_of_what_they_wait_for() {
        let steps = Rc::new(Cell::new(0));
        let counted = Rc::clone(&steps);
        let shared = Rc::new(Shared::new(|progress| async move {
            for done in 0..10 {
                counted.set(counted.get() + 1);
                progress.reach(done, 10).await;
            }
            "done"
        }));
        let waiting = || {
            let shared = Rc::clone(&shared);
            Job::new(|progress| async move { *shared.wait(&progress).await })
        };
        let [mut cancelled, mut first, mut second] = [waiting(), waiting(), waiting()];
        assert_eq!([cancelled.step(), first.step(), second.step()], [None; 3]);
        drop(cancelled);
        assert_eq!([first.finish(), second.finish()], ["done"; 2]);
        assert_eq!(steps.get(), 10);
    }
}
