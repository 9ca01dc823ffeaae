//! Compares the beats and waves with cardiologists' marks, and prints a table.
//!
//! `check ludb FOLDER [odd]` takes the folder of LUDB's records. The constants were chosen on its odd records, so the
//! even ones are the default. `check beats RECORD` takes a two-lead record with an `.atr` file, such as MIT-BIH's `100`.

use std::error::Error;
use std::ops::Range;
use std::path::Path;

use bedside_ecg::{Beat, beats};
use bedside_recording::{Recording, Signal, read};

type Outcome<T> = Result<T, Box<dyn Error>>;
type Span = Range<f64>;

const LEADS: [&str; 12] =
    ["i", "ii", "iii", "avr", "avl", "avf", "v1", "v2", "v3", "v4", "v5", "v6"];
const WAVES: [&str; 3] = ["P", "QRS", "T"];
/// In seconds, as in ANSI/AAMI EC57.
const TOLERANCE: f64 = 0.15;

#[derive(Default)]
struct Tally {
    marked: usize,
    found: usize,
    /// Of the start and the end of each wave that is both, in ms.
    errors: Vec<[f64; 2]>,
}

impl Tally {
    /// What is found outside `judged` counts only if it matches a mark.
    fn add(&mut self, marked: &[Span], mut found: Vec<Span>, judged: &Span) {
        self.marked += marked.len();
        for mark in marked {
            if let Some(place) =
                found.iter().position(|wave| (middle(wave) - middle(mark)).abs() <= TOLERANCE)
            {
                let wave = found.remove(place);
                self.errors
                    .push([1000.0 * (wave.start - mark.start), 1000.0 * (wave.end - mark.end)]);
                self.found += 1;
            }
        }
        self.found += found.iter().filter(|wave| judged.contains(&middle(wave))).count();
    }

    fn detection(&self) -> String {
        let share = |of: usize| 100.0 * self.errors.len() as f64 / of as f64;
        format!("{} | {:.1}% | {:.1}%", self.marked, share(self.marked), share(self.found))
    }

    fn error(&self, side: usize) -> String {
        let count = self.errors.len() as f64;
        let mean = self.errors.iter().map(|error| error[side]).sum::<f64>() / count;
        let variance = self.errors.iter().map(|error| (error[side] - mean).powi(2)).sum::<f64>()
            / (count - 1.0);
        format!("{mean:.1} ± {:.1}", variance.sqrt())
    }
}

fn middle(span: &Span) -> f64 {
    span.start.midpoint(span.end)
}

fn open(record: &Path, annotations: &[&str]) -> Outcome<Signal> {
    let mut files = Vec::new();
    for extension in ["hea", "dat"].iter().chain(annotations) {
        let path = record.with_extension(extension);
        files.push((
            path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            std::fs::read(path)?,
        ));
    }
    let files: Vec<_> =
        files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
    match read(&files).map_err(|failure| format!("{failure:?}"))?.remove(0).recording {
        Recording::Signal(signal) => Ok(signal),
        _ => Err("not a signal".into()),
    }
}

/// Each lead is marked apart. A wave that at least half of `leads` have is given their median boundaries.
fn marked(signal: &Signal, leads: &Range<usize>, wave: &str) -> Vec<Span> {
    let marks =
        signal.marks.iter().filter(|mark| mark.channel.is_some_and(|lead| leads.contains(&lead)));
    let marks = marks.filter(|mark| mark.label == wave && mark.end > mark.start);
    let mut spans: Vec<Span> = marks.map(|mark| mark.start..mark.end).collect();
    spans.sort_by(|one, other| middle(one).total_cmp(&middle(other)));
    let median = |same: &[Span], side: fn(&Span) -> f64| {
        let mut times: Vec<f64> = same.iter().map(side).collect();
        times.sort_by(f64::total_cmp);
        times[(times.len() - 1) / 2].midpoint(times[times.len() / 2])
    };
    let waves = spans.chunk_by(|one, next| middle(next) - middle(one) < TOLERANCE);
    let waves = waves.filter(|same| 2 * same.len() >= leads.len());
    waves.map(|same| median(same, |span| span.start)..median(same, |span| span.end)).collect()
}

fn found(beats: &[Beat], wave: usize, hz: f64) -> Vec<Span> {
    let spans =
        beats.iter().filter_map(|beat| [beat.p.as_ref(), Some(&beat.qrs), beat.t.as_ref()][wave]);
    spans.map(|span| span.start as f64 / hz..span.end as f64 / hz).collect()
}

/// The mean of the samples around every `step`th.
fn thinned(samples: &[f32], step: usize) -> Vec<f32> {
    let near =
        |at: usize| &samples[at.saturating_sub(step / 2)..samples.len().min(at + step / 2 + 1)];
    (0..samples.len())
        .step_by(step)
        .map(near)
        .map(|near| near.iter().sum::<f32>() / near.len() as f32)
        .collect()
}

fn ludb(folder: &Path, first: usize) -> Outcome<()> {
    let records =
        (first..=200).step_by(2).map(|number| open(&folder.join(number.to_string()), &LEADS));
    let records = records.collect::<Outcome<Vec<_>>>()?;
    println!("| Leads | Unsure | Wave | Marked | Sensitivity | PPV | Start, ms | End, ms |");
    for (name, leads, step) in [("12", 0..12, 1), ("12", 0..12, 5), ("II", 1..2, 1), ("I", 0..1, 5)]
    {
        let (mut tallies, mut unsure, hz) = (<[Tally; 3]>::default(), 0, 500.0 / step as f64);
        for signal in &records {
            let samples: Vec<_> = signal.channels[leads.clone()]
                .iter()
                .map(|lead| thinned(&lead.samples, step))
                .collect();
            let beats = beats(&samples.iter().map(Vec::as_slice).collect::<Vec<_>>(), hz);
            unsure += usize::from(beats.is_err());
            let beats = beats.unwrap_or_default();
            let marks = WAVES.map(|wave| marked(signal, &leads, wave));
            // The first and last beats are not marked.
            let judged = marks[1].first().map_or(0.0, |qrs| qrs.start)
                ..marks[1].last().map_or(0.0, |qrs| qrs.end);
            for (wave, tally) in tallies.iter_mut().enumerate() {
                tally.add(&marks[wave], found(&beats, wave, hz), &judged);
            }
        }
        for (wave, tally) in WAVES.iter().zip(&tallies) {
            let (detection, start, end) = (tally.detection(), tally.error(0), tally.error(1));
            println!("| {name} at {hz} Hz | {unsure} | {wave} | {detection} | {start} | {end} |");
        }
    }
    Ok(())
}

fn beats_alone(record: &Path) -> Outcome<()> {
    let signal = open(record, &["atr"])?;
    let hz = signal.channels[0].hz.ok_or("no rate")?;
    let marks = signal
        .marks
        .iter()
        .filter(|mark| mark.start == mark.end && "NLRaVFJASEj/QBenfr".contains(mark.label));
    let marked: Vec<Span> = marks.map(|mark| mark.start..mark.end).collect();
    let leads: Vec<&[f32]> = signal.channels.iter().map(|lead| lead.samples.as_slice()).collect();
    let beats = beats(&leads, hz).map_err(|unsure| format!("{unsure:?}"))?;
    let mut tally = Tally::default();
    tally.add(&marked, found(&beats, 1, hz), &(0.0..f64::MAX));
    let others = beats.iter().filter(|beat| !beat.dominant).count();
    println!("| Marked | Sensitivity | PPV | Found | Of another shape |");
    println!("| {} | {} | {others} |", tally.detection(), tally.found);
    Ok(())
}

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["ludb", folder] => ludb(Path::new(folder), 2),
        ["ludb", folder, "odd"] => ludb(Path::new(folder), 1),
        ["beats", record] => beats_alone(Path::new(record)),
        _ => Err("usage: check ludb FOLDER [odd], or check beats RECORD".into()),
    }
}
