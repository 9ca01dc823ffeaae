//! A signal in a table's cells, such as a CSV's.

use super::bytes::{finite, rate};
use crate::prepare::{conversion, lead};
use crate::{Channel, Error, Result, Signal, limits};

const GAPS: [&str; 7] = ["", "-", "na", "nan", "n/a", "null", "#n/a"];
const TIMES: [&str; 10] = [
    "time",
    "t",
    "datetime",
    "elapsedtime",
    "times",
    "timestamp",
    "seconds",
    "sec",
    "tiempo",
    "zeit",
];
const COUNTERS: [&str; 7] = ["sample", "samples", "sample#", "index", "n", "unnamed:0", "muestra"];
const RATES: [&str; 5] = ["samplerate", "samplingrate", "samplingfrequency", "fs", "hz"];
/// Rows above the samples.
const MOST_HEADINGS: usize = 50;

/// The rows that have the names and the units, and the first of the samples.
#[derive(Clone, Copy)]
struct Headings {
    names: Option<usize>,
    units: Option<usize>,
    end: usize,
    /// The columns on the left that have no heading, not even an empty one.
    shift: usize,
}

/// The cells, turned if need be so that each channel is a column.
struct Table<'a> {
    cell: &'a dyn Fn(usize, usize) -> &'a str,
    rows: usize,
    columns: usize,
    is_turned: bool,
}

/// One channel, or the times, before it is known which.
struct Column {
    name: String,
    unit: Option<String>,
    values: Vec<f64>,
}

impl Signal {
    /// From a table of `rows` by `columns`, header included, whose channels run along its longer
    /// side. `cell(row, column)` is empty past the end of a short row.
    ///
    /// Names, units and times are each read if they are there. See [`Signal::assume`] for the rest.
    pub fn from_cells<'a>(
        rows: usize,
        columns: usize,
        cell: &'a dyn Fn(usize, usize) -> &'a str,
    ) -> Result<Self> {
        limits::VALUES.check_product(&[rows, columns])?;
        limits::CHANNELS.check(rows.min(columns))?;
        let is_turned = columns > rows;
        let table = Table { cell, rows: rows.max(columns), columns: rows.min(columns), is_turned };
        let headings = table.headings();
        let end =
            (headings.end..table.rows).rfind(|&row| !table.is_blank(row)).ok_or(Error::Empty)? + 1;
        let note = |keys: &[&str]| table.note(keys, headings.end);
        let mut hz = note(&RATES).and_then(hertz).map(rate).transpose()?;
        let mut channels = Vec::new();
        for index in 0..table.columns {
            let Some(Column { name, unit, values }) = table.column(index, headings, end)? else {
                continue;
            };
            let key = key(&name);
            let counts = values.len() > 2 && values.windows(2).all(|it| it[1] - it[0] == 1.0);
            let is_first_unnamed = index == 0 && (name.is_empty() || finite(&name).is_some());
            if TIMES.contains(&key.as_str()) {
                // A bare "time" that counts 0, 1, 2 could be samples or milliseconds.
                let unit = unit.as_deref().or((key == "seconds" || key == "sec").then_some("s"));
                let step = even_step(&values, headings.end)?;
                let is_dated = dated(table.at(headings.end, index)).is_some();
                let plain = (is_dated || step < 0.5).then_some(1.0);
                if let Some(seconds) = seconds(unit).or(unit.and_then(long_seconds)).or(plain) {
                    hz = Some(rate(rounded(1.0 / (seconds * step), values.len()))?);
                }
            } else if COUNTERS.contains(&key.as_str()) || is_first_unnamed && counts {
                even_step(&values, headings.end)?;
            } else if is_first_unnamed && let Some(step) = unnamed_times(&values) {
                hz = (step < 0.5).then(|| rounded(1.0 / step, values.len())).or(hz);
            } else if values.iter().any(|value| !value.is_nan()) {
                // It stays a channel, since a model may take the hour as one.
                if let Some(seconds) = long_seconds(&key).filter(|_| key.len() > 2 && hz.is_none())
                    && let Ok(step) = even_step(&values, 0)
                {
                    hz = rate(1.0 / (seconds * step)).ok();
                }
                let samples = values.iter().map(|&value| value as f32).collect();
                channels.push(Channel { name, unit, samples, ..Channel::default() });
            }
        }
        if channels.is_empty() {
            return Err(Error::Empty);
        }
        // pandas heads an array's columns 0, 1, 2, which names nothing.
        let are_numbered = channels.iter().all(|channel| finite(&channel.name).is_some());
        if let ([channel], Some(name)) = (&mut channels[..], note(&["lead"]).and_then(lead)) {
            channel.name = name.into();
        }
        let unit = note(&["unit", "units"]).filter(|unit| is_unit(unit));
        for channel in &mut channels {
            channel.hz = hz;
            channel.unit = channel.unit.take().or(unit.map(Into::into));
            if are_numbered {
                channel.name.clear();
            }
        }
        Ok(Self { channels, marks: Vec::new() })
    }
}

impl Table<'_> {
    fn at(&self, row: usize, column: usize) -> &str {
        let cell = if self.is_turned { (self.cell)(column, row) } else { (self.cell)(row, column) };
        cell.trim_matches(|letter: char| letter.is_whitespace() || "'\"\u{feff}".contains(letter))
    }

    fn is_blank(&self, row: usize) -> bool {
        (0..self.columns).all(|column| self.at(row, column).is_empty())
    }

    /// Whether a column has words and no samples, as one of labels does.
    fn is_text(&self, column: usize) -> bool {
        let mut cells =
            (MOST_HEADINGS.min(self.rows / 2)..self.rows).map(|row| number(self.at(row, column)));
        cells.clone().any(|it| it.is_none()) && cells.all(|it| it.is_none_or(f64::is_nan))
    }

    /// What a row of two cells above the samples says, as "Sample Rate, 512 hertz" does.
    fn note(&self, keys: &[&str], end: usize) -> Option<&str> {
        let is_note = |&row: &usize| {
            keys.contains(&key(self.at(row, 0)).trim_start_matches('#').trim_end_matches(':'))
                && (2..self.columns).all(|column| self.at(row, column).is_empty())
        };
        (0..end).find(is_note).filter(|_| self.columns > 1).map(|row| self.at(row, 1))
    }

    /// Any title or description above the names is skipped.
    fn headings(&self) -> Headings {
        let numeric: Vec<_> = (0..self.columns).filter(|&column| !self.is_text(column)).collect();
        let count = |row: usize, test: &dyn Fn(&str) -> bool| {
            numeric.iter().filter(|&&column| test(self.at(row, column))).count()
        };
        let words = |row| count(row, &|cell| number(cell).is_none());
        let numbers = |row| count(row, &|cell| finite(cell).is_some());
        let counts_from = |skip: usize| {
            let is_place = |it: usize| self.at(0, it).parse() == Ok(it - skip);
            self.columns > skip + 2 && (skip..self.columns).all(is_place)
        };
        if counts_from(0) || counts_from(1) {
            return Headings { names: Some(0), units: None, end: 1, shift: 0 };
        }
        // A row that starts with a number, or has many, is of samples, perhaps with a mistake.
        let is_samples = |row: usize| {
            let starts =
                numeric.first().is_some_and(|&first| finite(self.at(row, first)).is_some());
            starts || numbers(row) > 1 || words(row) == 0 && !self.is_blank(row)
        };
        let end = (0..self.rows.min(MOST_HEADINGS)).find(|&row| is_samples(row)).unwrap_or(0);
        let mut above = (0..end).rev().filter(|&row| !self.is_blank(row));
        let filled = |row| count(row, &|cell| !cell.is_empty());
        let (last, before) = (above.next(), above.next());
        let has_units = |&row: &usize| {
            count(row, &|cell| is_unit(bare(cell))) > 0
                || count(row, &|cell| bare(cell) == "V") == filled(row)
        };
        // A row that is wider than a lone channel is a note, and may name the patient.
        let is_lone = filled(end) == 1 && filled(self.rows - 1) == 1;
        let is_full =
            |&row: &usize| filled(row) + 1 >= filled(end).max(2) && !(is_lone && filled(row) > 1);
        let (names, units) = match (before.filter(is_full), last.filter(has_units)) {
            (Some(names), Some(units)) => (Some(names), Some(units)),
            _ => (last.filter(is_full), None),
        };
        let shift = usize::from(names.is_some_and(|names| self.lacks_corner(names, end)));
        Headings { names, units, end, shift }
    }

    /// R's `write.table` heads every column but the first, which has the rows' names.
    fn lacks_corner(&self, names: usize, end: usize) -> bool {
        let (first, last) = (heading(self.at(names, 0)).0, self.columns - 1);
        let is_short = self.at(names, last).is_empty() && finite(self.at(end, last)).is_some();
        let rises = |column: usize| {
            let values: Vec<_> =
                (end..self.rows).map_while(|row| finite(self.at(row, column))).collect();
            unnamed_times(&values).is_some()
        };
        let is_index = [&TIMES[..], &COUNTERS, &[""]].concat().contains(&key(first).as_str());
        is_short && (self.is_text(0) || rises(0)) && (!is_index || rises(1))
    }

    fn column(&self, column: usize, headings: Headings, end: usize) -> Result<Option<Column>> {
        let place = column.checked_sub(headings.shift);
        let cell = |row: Option<usize>| row.zip(place).map_or("", |it| self.at(it.0, it.1));
        let (name, unit) = heading(cell(headings.names));
        let unit = Some(bare(cell(headings.units))).filter(|it| !["", "-"].contains(it)).or(unit);
        if self.is_text(column) {
            return Ok(None);
        }
        let value = |row: usize| {
            let (down, across) = if self.is_turned { (column, row) } else { (row, column) };
            number(self.at(row, column))
                .ok_or(Error::NotANumber { row: down + 1, column: across + 1 })
        };
        let values = (headings.end..end).map(value).collect::<Result<_>>()?;
        Ok(Some(Column { name: name.into(), unit: unit.map(Into::into), values }))
    }
}

/// A name, and the unit in "II (mV)", "II [mV]" or "II_mV".
fn heading(cell: &str) -> (&str, Option<&str>) {
    let cell = cell.trim_start_matches(['#', ' ']);
    if lead(cell).is_some() {
        return (cell, None);
    }
    let bracketed = cell.strip_suffix([')', ']']).and_then(|it| it.rsplit_once(['(', '[']));
    let split = bracketed.or(cell
        .rsplit_once(['_', ' ', '/'])
        .filter(|it| is_unit(it.1) || it.1 == "V" && lead(it.0).is_some()));
    split.map_or((cell, None), |(name, unit)| (name.trim(), Some(unit.trim())))
}

fn key(name: &str) -> String {
    name.to_lowercase().replace([' ', '_'], "")
}

fn bare(unit: &str) -> &str {
    unit.trim_matches(['(', ')', '[', ']'])
}

/// A bare "V" is as likely to be a chest lead.
fn is_unit(text: &str) -> bool {
    text.len() > 1 && conversion(text, "V").is_some()
        || seconds(Some(text)).is_some()
        || text == "mmHg"
}

/// NaN for a gap. A time may be written as 1:02.004, or with its date.
fn number(cell: &str) -> Option<f64> {
    if let Some(plain) = finite(cell) {
        return Some(plain);
    }
    if GAPS.iter().any(|gap| gap.eq_ignore_ascii_case(cell)) {
        return Some(f64::NAN);
    }
    let date = dated(cell);
    let (day, clock) = date.unwrap_or((0.0, cell));
    let mut clock = clock.replace(',', ".").replace('\u{2212}', "-");
    // After a date, 10:30 is a time of day.
    if date.is_some() && clock.matches(':').count() == 1 {
        clock += ":00";
    }
    let seconds = clock.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + finite(part)?))?;
    Some(day * 86_400.0 + seconds)
}

/// The days since 1 March 2000 and the time, in "2024-03-01T10:00:00.002+01:00".
fn dated(cell: &str) -> Option<(f64, &str)> {
    let (date, time) = cell.split_once(['T', ' '])?;
    let (month, day) = date.rsplit_once('-').filter(|it| it.0.len() == 7 && time.contains(':'))?;
    let (year, month) = month.split_once('-')?;
    // With years that start in March, a leap day is the last of its year.
    let months = 12.0 * (finite(year)? - 2000.0) + finite(month)? - 3.0;
    let (years, month) = (months.div_euclid(12.0), months.rem_euclid(12.0));
    let leaps = (years / 4.0).floor() - (years / 100.0).floor() + (years / 400.0).floor();
    let days = 365.0 * years + leaps + ((153.0 * month + 2.0) / 5.0).floor() + finite(day)? - 1.0;
    Some((days, time.split(['Z', '+', '-', ' ']).next()?))
}

fn hertz(text: &str) -> Option<f64> {
    let text = text.to_lowercase();
    let number = text.trim_end_matches("hertz").trim_end_matches("hz").trim();
    number.parse::<u16>().ok().map(f64::from)
}

fn seconds(unit: Option<&str>) -> Option<f64> {
    match unit?.to_lowercase().as_str() {
        "s" | "sec" | "secs" | "second" | "seconds" | "hh:mm:ss.mmm" | "segundos" => Some(1.0),
        "ms" | "msec" | "milliseconds" => Some(1e-3),
        "us" | "µs" | "μs" => Some(1e-6),
        "min" | "minutes" => Some(60.0),
        _ => None,
    }
}

/// Units of time that are not looked for elsewhere, where "HR" is a heart rate.
fn long_seconds(unit: &str) -> Option<f64> {
    match unit.to_lowercase().as_str() {
        "minute" | "minutes" | "minuto" | "minutos" => Some(60.0),
        "h" | "hr" | "hour" | "hours" | "hora" | "horas" => Some(3_600.0),
        "d" | "day" | "days" | "día" | "días" | "dia" | "dias" => Some(86_400.0),
        _ => None,
    }
}

/// Times are often rounded, so each step may be up to half off. A skipped row is a whole one off.
fn even_step(times: &[f64], headings: usize) -> Result<f64> {
    let step = (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64;
    let is_even = |pair: &[f64]| (pair[1] - pair[0] - step).abs() < 0.55 * step;
    let is_on_time = |at: usize| (times[at] - times[0] - at as f64 * step).abs() < step;
    let uneven = times.windows(2).position(|pair| !is_even(pair)).map(|at| at + 1);
    match uneven.or_else(|| (0..times.len()).find(|&at| !is_on_time(at))) {
        Some(at) => Err(Error::UnevenTimes { row: headings + at + 1 }),
        None => Ok(step),
    }
}

/// No signal rises evenly for long.
fn unnamed_times(values: &[f64]) -> Option<f64> {
    (values.len() >= 20).then(|| even_step(values, 0).ok())?
}

/// The whole rate that rounded times stand for, if it is within half a sample over them all.
fn rounded(hz: f64, count: usize) -> f64 {
    if (hz.round() / hz - 1.0).abs() * (count as f64) < 0.5 { hz.round() } else { hz }
}
