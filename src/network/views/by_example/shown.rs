//! A pattern in plain words, and beside the patient's own trace.

use std::rc::Rc;

use bedside_series::sax::{LEVELS, Word};

use super::Peer;
use super::patterns::TracePattern;
use crate::network::views::atlas::Atlas;
use crate::network::views::miniature::{Focus, miniature};
use crate::network::{CaseContext, Window};
use crate::plot::{Miniature, Shelf, Tile};
use crate::stats::extent;
use crate::words::{Number, Text, say};

const MOST_OCCURRENCES: usize = 3;
const LEVEL_NAMES: [&str; LEVELS] = ["low", "middle", "high"];
/// For each letter, in the drawing of a word.
const STEP_POINTS: usize = 12;

#[derive(Default)]
pub struct Shown {
    pub told: Text,
    pub shelf: Shelf,
}

/// One channel, as people are told of it.
struct Channel<'a> {
    context: &'a CaseContext,
    atlas: Rc<Atlas>,
    place: usize,
}

impl Shown {
    /// It was cut from `peer`, at sample `start`.
    pub(super) fn shapelet(
        pattern: &TracePattern,
        peer: &Peer,
        start: usize,
        context: &CaseContext,
    ) -> Self {
        let channel = Channel::new(pattern.channel, context);
        let (place, has) = (pattern.places[0], pattern.value <= pattern.bound);
        let period = channel.period(place);
        let shape = Tile {
            label: say!(shapelets_shape, name = &peer.case.name),
            miniature: channel.around(peer.window(), [start, start + pattern.length]),
            patient: Some(peer.row),
        };
        let label = say!(shapelets_match, has, period = &period);
        let own = Tile { label, miniature: channel.around(context.window(), place), patient: None };
        let (name, length) = (channel.name(), channel.length(pattern.length));
        let heading = say!(patterns_shelf, channel = &name, raises = pattern.raises);
        let told = say!(shapelets_told, channel = name, has, length, period);
        Self {
            told: told.then(channel.wave(place)),
            shelf: Shelf { heading, tiles: vec![shape, own] },
        }
    }

    pub(super) fn word(pattern: &TracePattern, word: &Word, context: &CaseContext) -> Self {
        let channel = Channel::new(pattern.channel, context);
        let letters = word.letters();
        let levels = letters.iter().map(|&at| say!(sax_level, level = LEVEL_NAMES[at]));
        let levels = Text::commas(levels);
        // A sketch between two middle stretches, without which four highs would be any flat line.
        let middle = [LEVELS / 2; 2];
        let sketch = [&middle[..], &letters[..], &middle[..]].concat();
        let steps = sketch.iter().flat_map(|&letter| [letter as f32; STEP_POINTS]);
        let margin = middle.len() as f64 / sketch.len() as f64;
        let lanes = vec![(say!(sax_sketch), steps.collect())];
        let miniature = Miniature::Traces { lanes, marked: Some([margin, 1.0 - margin]) };
        let label = say!(sax_pattern, levels = &levels);
        let mut tiles = vec![Tile { label, miniature, patient: None }];
        for &place in pattern.places.iter().take(MOST_OCCURRENCES) {
            let label = say!(sax_occurrence, period = channel.period(place));
            let miniature = channel.around(context.window(), place);
            tiles.push(Tile { label, miniature, patient: None });
        }
        if pattern.places.is_empty() {
            let miniature = channel.drawn(context.window(), &[]);
            tiles.push(Tile { label: say!(sax_absent), miniature, patient: None });
        }
        let name = channel.name();
        let heading = say!(patterns_shelf, channel = &name, raises = pattern.raises);
        let told = say!(
            sax_told,
            channel = name,
            levels,
            length = channel.length(pattern.length),
            count = pattern.places.len(),
            least = pattern.bound as usize + 1,
        );
        Self { told, shelf: Shelf { heading, tiles } }
    }
}

impl<'a> Channel<'a> {
    fn new(place: usize, context: &'a CaseContext) -> Self {
        Self { context, atlas: Atlas::of(context), place }
    }

    fn name(&self) -> Text {
        let name = self.atlas.row_name(self.place);
        say!(patterns_channel, is_lead = self.atlas.is_ecg, name)
    }

    /// The unit that suits the window, and how many of it a sample lasts.
    fn unit(&self) -> (&'static str, f64) {
        let unit = self.atlas.time_unit();
        (unit.name, 1.0 / self.atlas.hz.unwrap_or(1.0) / unit.seconds)
    }

    fn length(&self, samples: usize) -> Text {
        let (unit, each) = self.unit();
        say!(patterns_amount, amount = Number::rounded(samples as f64 * each, 3), unit)
    }

    /// From the recording's start.
    fn period(&self, place: [usize; 2]) -> Text {
        let (unit, each) = self.unit();
        let first = self.context.window().start * self.atlas.hz.unwrap_or(0.0);
        let places = (-each.log10() - 1e-3).ceil().clamp(0.0, 2.0) as usize;
        let [from, to] = place.map(|at| Number::fixed((first + at as f64) * each, places));
        say!(patterns_period, from, to = say!(patterns_amount, amount = to, unit))
    }

    /// Of an ECG: the wave in which a stretch moves most.
    fn wave(&self, [start, end]: [usize; 2]) -> Option<Text> {
        self.atlas.beats()?;
        let samples = &self.context.window().shown[self.place * self.atlas.length()..];
        let mut widest = (0.0, None);
        for (part, run) in self.atlas.runs() {
            let shared = run.start.max(start)..run.end.min(end);
            let [low, high] = extent(shared.map(|at| samples[at].into()));
            if high - low > widest.0 {
                widest = (high - low, Some(part));
            }
        }
        let region = self.atlas.name(self.place * self.atlas.part_count() + widest.1?);
        Some(say!(shapelets_wave, region))
    }

    fn around(&self, window: &Window, [start, end]: [usize; 2]) -> Miniature {
        let marked = (0..self.atlas.length()).map(|at| (start..end).contains(&at));
        self.drawn(window, &marked.collect::<Vec<_>>())
    }

    /// As the network is given it, which is what was compared.
    fn drawn(&self, window: &Window, marked: &[bool]) -> Miniature {
        let network = &self.context.network;
        let focus = Focus { channels: &[self.place], marked, ..Focus::default() };
        miniature(network, &network.form.planar(&window.inputs[network.input]), &focus)
    }
}
