//! A case at the size of a gallery's tile.

use std::ops::Range;

use super::items::visit_name;
use crate::network::{CaseContext, Item, Network};
use crate::plot::Miniature;
use crate::schema::InputKind;
use crate::stats::{extent, mean, spaced};
use crate::words::{Text, say};

/// In pixels.
const LONGEST_SIDE: usize = 128;
const MOST_SAMPLES: usize = 520;
pub const MOST_LANES: usize = 3;
const MOST_CODES: usize = 5;
const MOST_WORDS: usize = 30;
const MOST_BASES: usize = 60;
/// Enough for a few beats, whose waves can still be told apart.
const ECG_SECONDS: f64 = 2.5;
/// What is left of a picture's brightness outside its marked part.
const DIMMED: f64 = 0.3;

/// What a miniature is to show. The default is a few channels, and no mark.
#[derive(Default)]
pub struct Focus<'a> {
    /// A signal's, if not the usual few.
    pub channels: &'a [usize],
    /// For each sample or pixel, whether it stands out. A signal is shown around them.
    pub marked: &'a [bool],
    /// Of items. A history or a text is shown around the first of them that it has.
    pub keys: &'a [String],
}

/// Of any kind of case.
pub fn of_case(case: &CaseContext, focus: &Focus) -> Miniature {
    let (kind, items) = (case.network.form.kind, case.items());
    let (most, usual) = match kind {
        InputKind::Visits => (MOST_CODES, items.len()),
        InputKind::Text => (MOST_WORDS, 0),
        InputKind::Sequence => (MOST_BASES, items.len() / 2),
        _ => return miniature(&case.network, &case.window().shown, focus),
    };
    // Every sequence has every base.
    let mut keys = focus.keys.iter().filter(|_| kind != InputKind::Sequence);
    let middle = keys.find_map(|key| items.iter().rposition(|item| item.key == *key));
    let count = most.min(items.len());
    let start = middle.unwrap_or(usual).saturating_sub(count / 2).min(items.len() - count);
    let shown = &items[start..][..count];
    let visit = |own: &[Item]| {
        let names = Text::semicolons(own.iter().map(|item| item.name.clone()));
        let Some(visit) = own[0].group else { return names };
        say!(plot_branch, label = visit_name(&case.case, visit), figure = names).capitalised()
    };
    let paragraphs = match kind {
        InputKind::Visits => shown.chunk_by(|a, b| a.group == b.group).map(visit).collect(),
        InputKind::Text => vec![Text::sentences(shown.iter().map(|item| item.name.clone()))],
        _ => vec![Text::verbatim(shown.iter().map(|item| &item.key[..]).collect::<String>())],
    };
    let excerpt = |(place, words): (usize, &Text)| {
        let has_later = place + 1 == paragraphs.len() && start + count < items.len();
        say!(gallery_excerpt, words, has_earlier = place == 0 && start > 0, has_later)
    };
    Miniature::Words(paragraphs.iter().enumerate().map(excerpt).collect())
}

/// `shown` is as a window's: one channel after another, before scaling.
pub fn miniature(network: &Network, shown: &[f32], focus: &Focus) -> Miniature {
    if let [down, across] = network.form.extent[..] {
        return picture(shown, [across, down], focus.marked);
    }
    let names = network.channel_names();
    let length = shown.len() / names.len();
    let is_ecg = names.iter().all(|name| bedside_ecg::is_lead(name));
    let usual =
        network.card().hz.filter(|_| is_ecg).map_or(length, |hz| (hz * ECG_SECONDS) as usize);
    let first = focus.marked.iter().position(|&own| own);
    let marked = first.zip(focus.marked.iter().rposition(|&own| own)).map(|(a, b)| a..b + 1);
    let count = marked.as_ref().map_or(usual, |own| 3 * own.len()).clamp(1, length);
    let middle = marked.as_ref().map_or(0, |own| own.start.midpoint(own.end));
    let start = middle.saturating_sub(count / 2).min(length - count);
    let share = |sample: usize| (sample - start) as f64 / count as f64;
    let channels = match focus.channels {
        [] => spaced(MOST_LANES, names.len()),
        chosen => chosen.to_vec(),
    };
    let lane = |channel: usize| {
        (Text::verbatim(&names[channel]), thinned(&shown[channel * length + start..][..count]))
    };
    Miniature::Traces {
        lanes: channels.into_iter().map(lane).collect(),
        marked: marked.map(|Range { start, end }| [share(start), share(end)]),
    }
}

/// Each run keeps its lowest and highest sample, so that no peak is lost.
fn thinned(samples: &[f32]) -> Vec<f32> {
    if samples.len() <= MOST_SAMPLES {
        return samples.to_vec();
    }
    let ends = |run: &[f32]| {
        let [low, high] = extent(run.iter().map(|&value| value.into())).map(|end| end as f32);
        if run[0] < run[run.len() - 1] { [low, high] } else { [high, low] }
    };
    samples.chunks(samples.len().div_ceil(MOST_SAMPLES / 2)).flat_map(ends).collect()
}

/// Any number of channels but three is shown as their mean.
fn picture(planes: &[f32], [across, down]: [usize; 2], marked: &[bool]) -> Miniature {
    let pixels = across * down;
    let channels = planes.len() / pixels;
    let colours = if channels == 3 { 3 } else { 1 };
    let [low, high] = extent(planes.iter().map(|&value| value.into()).chain([0.0, 1.0]));
    let step = across.max(down).div_ceil(LONGEST_SIDE);
    let size = [across, down].map(|side| side.div_ceil(step));
    let level = |place: usize| {
        let (pixel, colour) = (place / colours, place % colours);
        let (x, y) = (pixel % size[0] * step, pixel / size[0] * step);
        let mut values = Vec::new();
        for row in y..(y + step).min(down) {
            for at in row * across + x..row * across + (x + step).min(across) {
                let light = if marked.get(at) == Some(&false) { DIMMED } else { 1.0 };
                let own = (colour..channels).step_by(colours).map(|own| planes[own * pixels + at]);
                values.extend(own.map(|value| light * (f64::from(value) - low)));
            }
        }
        (255.0 * mean(values) / (high - low)).round() as u8
    };
    Miniature::Picture { size, levels: (0..size[0] * size[1] * colours).map(level).collect() }
}
