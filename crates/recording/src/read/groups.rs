//! Joins the groups of channels that a file stores apart.

use crate::prepare::same_channel;
use crate::{Channel, Result, Signal, limits};

/// The signals so far, each with the file's own text for when it starts.
#[derive(Default)]
pub struct Groups {
    signals: Vec<(String, Signal)>,
    channels: usize,
}

impl Groups {
    /// A group that starts with the one before, and repeats none of its channels, is part of it.
    pub fn add(&mut self, start: String, channels: Vec<Channel>) -> Result<()> {
        self.channels = limits::CHANNELS.check(self.channels + channels.len().max(1))?;
        let repeats = |old: &Channel| channels.iter().any(|new| same_channel(&old.name, &new.name));
        match self.signals.last_mut() {
            Some((at, last)) if *at == start && !last.channels.iter().any(repeats) => {
                last.channels.extend(channels);
            }
            _ => self.signals.push((start, Signal { channels, marks: Vec::new() })),
        }
        Ok(())
    }

    pub fn finish(self) -> Vec<Signal> {
        self.signals.into_iter().map(|group| group.1).collect()
    }
}
