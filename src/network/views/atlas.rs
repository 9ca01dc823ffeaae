//! The named regions of one case. Every value of its input is in exactly one.

use std::ops::Range;
use std::rc::Rc;

use bedside_attribution::Segments;
use bedside_ecg::{Beat, Wave};

use crate::network::{Case, CaseContext, Form, Window};
use crate::plot::TimeUnit;
use crate::words::{Text, say};

/// Of a signal that has no waves to name.
const MOST_PERIODS: f64 = 6.0;
/// A picture's parts, across and down.
const THIRDS: usize = 3;
const FEWEST_SEGMENTS: usize = 24;
const MOST_SEGMENTS: usize = 200;
const GRID_SEGMENTS: usize = 49;
const WAVES: [&str; 6] = ["p", "pr", "qrs", "st", "t", "between"];
const PLACES: [&str; 9] = [
    "upperLeft",
    "upper",
    "upperRight",
    "left",
    "centre",
    "right",
    "lowerLeft",
    "lower",
    "lowerRight",
];

/// A region is a part of a row, and they are numbered row by row. A row is a channel, or all of a
/// picture's colours.
#[derive(Clone)]
pub struct Atlas {
    pub form: Form,
    pub channels: Vec<String>,
    pub hz: Option<f64>,
    /// For each channel.
    pub units: Vec<Option<String>>,
    pub is_ecg: bool,
    pub parts: Parts,
    pub case: Rc<Case>,
    window: usize,
    /// What periods are counted from, in seconds.
    start: f64,
    /// For each sample or pixel.
    part_of: Vec<u8>,
}

#[derive(Clone)]
pub enum Parts {
    Waves(Vec<Beat>),
    /// Each of so many samples, which need not be whole.
    Periods(f64),
    Thirds,
}

impl Atlas {
    pub fn of(context: &CaseContext) -> Rc<Self> {
        let network = &context.network;
        let (form, channels) = (network.form.clone(), network.channel_names());
        let card = network.card();
        // Input that came prepared has lost its unit, if it was scaled by its own values.
        let has_unit = context.case.recording.is_some() || card.normalise.is_none();
        let unit = |channel: &String| card.unit_of(channel).filter(|_| has_unit).cloned();
        let (hz, units) = (card.hz, channels.iter().map(unit).collect());
        let is_ecg = form.extent.len() == 1 && channels.iter().all(|it| bedside_ecg::is_lead(it));
        let (parts, part_of) = match form.extent[..] {
            [down, across] => {
                let third = |place: usize, length: usize| (2 * place + 1) * THIRDS / (2 * length);
                let part = |at| THIRDS * third(at / across, down) + third(at % across, across);
                (Parts::Thirds, (0..down * across).map(|at| part(at) as u8).collect())
            }
            _ => {
                let samples = form.extent[0];
                let leads: Vec<_> = context.window().shown.chunks(samples).collect();
                match hz.filter(|_| is_ecg).and_then(|hz| bedside_ecg::beats(&leads, hz).ok()) {
                    Some(beats) => {
                        let waves = bedside_ecg::waves(&beats, samples);
                        (Parts::Waves(beats), waves.into_iter().map(|wave| wave as u8).collect())
                    }
                    None => {
                        let (unit, hz) = (time_unit(samples, hz), hz.unwrap_or(1.0));
                        let length = (unit.round(samples as f64 / hz / MOST_PERIODS) * hz).max(1.0);
                        let period = |at: usize| (at as f64 / length + 1e-9) as u8;
                        (Parts::Periods(length), (0..samples).map(period).collect())
                    }
                }
            }
        };
        let (case, window) = (Rc::clone(&context.case), context.window);
        let start = context.window().start;
        Rc::new(Self { form, channels, hz, units, is_ecg, parts, case, window, start, part_of })
    }

    /// With periods counted from the window's own start, to stand for several cases.
    pub fn timeless(&self) -> Rc<Self> {
        Rc::new(Self { start: 0.0, ..self.clone() })
    }

    pub fn window(&self) -> &Window {
        &self.case.windows[self.window]
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.parts, Parts::Thirds)
    }

    pub fn beats(&self) -> Option<&[Beat]> {
        if let Parts::Waves(beats) = &self.parts { Some(beats) } else { None }
    }

    /// Samples or pixels in a channel.
    pub fn length(&self) -> usize {
        self.part_of.len()
    }

    pub fn rows(&self) -> usize {
        if self.is_picture() && self.form.channels == 3 { 1 } else { self.form.channels }
    }

    pub fn part_count(&self) -> usize {
        match self.parts {
            Parts::Waves(_) => WAVES.len(),
            Parts::Periods(_) => self.part_of.last().map_or(1, |&last| usize::from(last) + 1),
            Parts::Thirds => PLACES.len(),
        }
    }

    pub fn count(&self) -> usize {
        self.rows() * self.part_count()
    }

    /// The region of each value, channel by channel.
    pub fn labels(&self) -> impl Iterator<Item = usize> {
        let (rows, parts) = (self.rows(), self.part_count());
        (0..self.form.channels).flat_map(move |channel| {
            self.part_of.iter().map(move |&part| channel % rows * parts + usize::from(part))
        })
    }

    /// Of a map that is channel by channel.
    pub fn sums(&self, planar: &[f32]) -> Vec<f64> {
        let mut sums = vec![0.0; self.count()];
        for (region, &value) in self.labels().zip(planar) {
            sums[region] += f64::from(value);
        }
        sums
    }

    /// The regions, where there are enough of them to compare two maps by, and else a finer grid.
    /// Further inputs are in none.
    pub fn segments(&self, context: &CaseContext) -> Segments {
        let network = &context.network;
        let own = if (FEWEST_SEGMENTS..=MOST_SEGMENTS).contains(&self.count()) {
            let labels: Vec<_> = self.labels().map(|label| label as f32).collect();
            self.form.in_model_layout(&labels).into_iter().map(|label| label as u32).collect()
        } else {
            Segments::grid(&[network.layout()], GRID_SEGMENTS).labels.remove(0)
        };
        let unlabelled = |input: &Vec<f32>| vec![Segments::NONE; input.len()];
        let mut labels: Vec<_> = context.inputs().iter().map(unlabelled).collect();
        labels[network.input] = own;
        Segments::new(labels)
    }

    /// Whether a region has any sample. One of a wave that was never found has none.
    pub fn has(&self, region: usize) -> bool {
        self.part_of.contains(&((region % self.part_count()) as u8))
    }

    /// A signal's samples, as unbroken runs of one part.
    pub fn runs(&self) -> Vec<(usize, Range<usize>)> {
        runs(&self.part_of)
    }

    pub fn row_name(&self, row: usize) -> Text {
        Text::verbatim(&self.channels[row])
    }

    /// "QRS in lead aVF", as a sentence has it.
    pub fn name(&self, region: usize) -> Text {
        let (row, part) = (region / self.part_count(), region % self.part_count());
        let channel = self.row_name(row);
        match self.parts {
            Parts::Waves(_) => say!(region_wave, wave = WAVES[part], lead = channel),
            Parts::Periods(_) => {
                let period = self.time_unit().period(self.period(part));
                say!(region_period, is_lead = self.is_ecg, channel, period)
            }
            Parts::Thirds if self.rows() == 1 => self.part_name(part),
            Parts::Thirds => say!(region_in_channel, place = self.part_name(part), channel),
        }
    }

    /// A signal's heads a narrow column.
    pub fn part_name(&self, part: usize) -> Text {
        match self.parts {
            Parts::Waves(_) => say!(region_wave_short, wave = WAVES[part]),
            Parts::Periods(_) => {
                let [from, to] = self.period(part).map(|end| self.time_unit().count(end));
                say!(region_period_short, from, to, unit = self.time_unit().name)
            }
            Parts::Thirds => say!(region_of_picture, place = PLACES[part]),
        }
    }

    /// What a reader must know of the regions' names.
    pub fn caution(&self) -> Text {
        match self.parts {
            Parts::Waves(ref beats) if !self.has(Wave::P as usize) => {
                say!(region_beats, count = beats.len()).then(say!(region_no_p))
            }
            Parts::Waves(ref beats) => say!(region_beats, count = beats.len()),
            Parts::Periods(_) if self.is_ecg => say!(region_no_beats),
            Parts::Periods(_) => Text::default(),
            Parts::Thirds => say!(region_sides),
        }
    }

    pub fn time_unit(&self) -> TimeUnit {
        time_unit(self.length(), self.hz)
    }

    /// In seconds.
    fn period(&self, part: usize) -> [f64; 2] {
        let length = if let Parts::Periods(length) = self.parts { length } else { 0.0 };
        let time = |edge: usize| {
            let samples = (edge as f64 * length).min(self.length() as f64);
            self.start + samples / self.hz.unwrap_or(1.0)
        };
        [time(part), time(part + 1)]
    }
}

fn time_unit(samples: usize, hz: Option<f64>) -> TimeUnit {
    hz.map_or(TimeUnit::SAMPLES, |hz| TimeUnit::suiting(samples as f64 / hz))
}

pub fn runs(parts: &[u8]) -> Vec<(usize, Range<usize>)> {
    let mut start = 0;
    let placed = |run: &[u8]| {
        start += run.len();
        (usize::from(run[0]), start - run.len()..start)
    };
    parts.chunk_by(|a, b| a == b).map(placed).collect()
}
