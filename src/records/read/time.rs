//! Dates and times, as FHIR, laboratories and spreadsheets write them.

use chrono::{DateTime, Datelike, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime};

use crate::error::quoted;
use crate::words::{Argument, Text, say};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy)]
pub struct Moment {
    /// In UTC where a zone is given. Measures are ordered by it.
    pub instant: NaiveDateTime,
    /// As written, in the record's own zone. A chosen date is compared with it.
    pub date: NaiveDate,
}

/// Why a text gives no date.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DateFault {
    /// The day or the month could come first.
    Ambiguous,
    NotADate,
}

impl DateFault {
    /// For a `text` that stands among dates.
    pub fn in_column(self, text: &str) -> Error {
        Error::Refused(say!(table_unreadable_date, text = Text::quoted(text), fault = self))
    }
}

impl From<DateFault> for Argument {
    fn from(fault: DateFault) -> Self {
        Self::from(match fault {
            DateFault::Ambiguous => "ambiguous",
            DateFault::NotADate => "not_a_date",
        })
    }
}

type Dated<T> = std::result::Result<T, DateFault>;

/// What a file has shown of whether `01/02/2024` begins with its day.
#[derive(Debug, Clone, Copy, Default)]
pub struct DayOrder {
    day_first: bool,
    month_first: bool,
}

const PLAIN: [&str; 9] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%B %d, %Y",
    "%B %d %Y",
    "%Y%m%d",
];
const DAY_FIRST: [&str; 4] = ["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y", "%d-%m-%y"];
const MONTH_FIRST: [&str; 4] = ["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y", "%m-%d-%y"];
const SHORT_YEAR: [&str; 2] = ["%d.%m.%y", "%d-%b-%y"];
const ZONED: [&str; 2] = ["%Y-%m-%d %H:%M:%S%.f%#z", "%Y-%m-%d %H:%M%#z"];
const COMPACT: [&str; 3] = ["%Y%m%d%H%M%S", "%Y%m%d%H%M", "%d%b%Y:%H:%M:%S"];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

fn in_any(text: &str, patterns: &[&str]) -> Option<NaiveDateTime> {
    patterns.iter().find_map(|pattern| {
        let (date, rest) = NaiveDate::parse_and_remainder(text, pattern).ok()?;
        let rest = rest.trim_start_matches(['T', ' ', ',']);
        let time = if rest.is_empty() {
            NaiveTime::MIN
        } else {
            TIMES.iter().find_map(|time| NaiveTime::parse_from_str(rest, time).ok())?
        };
        // `%Y` also takes two digits.
        (date.year() >= 1800).then(|| date.and_time(time))
    })
}

fn zoned(text: &str) -> Option<DateTime<FixedOffset>> {
    text.parse().ok().or_else(|| {
        let spaced = text.replacen('T', " ", 1);
        ZONED.iter().find_map(|pattern| DateTime::parse_from_str(&spaced, pattern).ok())
    })
}

/// As HL7 and SAS write times.
fn compact(text: &str) -> Option<NaiveDateTime> {
    let is_plausible =
        |time: &NaiveDateTime| text.len().is_multiple_of(2) && (1900..2200).contains(&time.year());
    let times = COMPACT.iter().map(|pattern| NaiveDateTime::parse_from_str(text, pattern));
    times.flatten().find(is_plausible).or_else(|| in_any(text, &["%d%b%Y"]))
}

/// A spreadsheet's days since 1900, or Unix time in seconds or, as pandas writes it, milliseconds.
/// Only numbers that give a date from about 1970 to 2100 are taken.
fn counted(text: &str) -> Option<NaiveDateTime> {
    const SERIAL_OF_1970: f64 = 25_569.0;
    let seconds = match text.replace(',', ".").parse::<f64>().ok()? {
        days @ SERIAL_OF_1970..73_051.0 => (days - SERIAL_OF_1970) * 86_400.0,
        seconds @ 1e8..4.1e9 => seconds,
        milliseconds @ 1e11..4.1e12 => milliseconds / 1e3,
        _ => return None,
    };
    DateTime::from_timestamp(seconds.round() as i64, 0).map(|time| time.naive_utc())
}

impl DayOrder {
    pub const DAY_FIRST: Self = Self { day_first: true, month_first: false };
    pub const MONTH_FIRST: Self = Self { day_first: false, month_first: true };

    pub fn shown_by<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut order = Self::default();
        for text in texts {
            let day_first = in_any(text, &DAY_FIRST).is_some();
            let month_first = in_any(text, &MONTH_FIRST).is_some();
            order.day_first |= day_first && !month_first;
            order.month_first |= month_first && !day_first;
        }
        order
    }

    fn read(self, text: &str) -> Dated<NaiveDateTime> {
        let is_shown = self.day_first != self.month_first;
        match (in_any(text, &DAY_FIRST), in_any(text, &MONTH_FIRST)) {
            (None, None) => Err(DateFault::NotADate),
            (Some(only), None) | (None, Some(only)) => Ok(only),
            (Some(one), Some(other)) if one != other && !is_shown => Err(DateFault::Ambiguous),
            (Some(day_first), _) if self.day_first => Ok(day_first),
            (_, Some(month_first)) => Ok(month_first),
        }
    }
}

impl Moment {
    fn unzoned(instant: NaiveDateTime) -> Self {
        Self { instant, date: instant.date() }
    }

    fn parse(text: &str, order: DayOrder) -> Dated<Self> {
        if let Some(zoned) = zoned(text) {
            return Ok(Self { instant: zoned.naive_utc(), date: zoned.date_naive() });
        }
        let plain = in_any(text, &PLAIN).or_else(|| in_any(text, &SHORT_YEAR));
        plain.map_or_else(|| order.read(text), Ok).map(Self::unzoned)
    }

    /// Tables also write a time as a number, or with no separators.
    pub fn of_cell(text: &str, order: DayOrder) -> Dated<Self> {
        Self::parse(text.trim_end_matches(" UTC"), order).or_else(|fault| {
            compact(text).or_else(|| counted(text)).map(Self::unzoned).ok_or(fault)
        })
    }

    /// Whether text is a date, in any order of day and month.
    pub fn is_written(text: &str) -> bool {
        Self::parse(text.trim(), DayOrder::DAY_FIRST).is_ok()
    }

    /// FHIR also allows a year alone, or a year and a month. Those count from their first day.
    pub fn of_fhir(text: &str) -> Option<Self> {
        let whole = match text.len() {
            4 => &format!("{text}-01-01"),
            7 => &format!("{text}-01"),
            _ => text,
        };
        Self::parse(whole, DayOrder::default()).ok()
    }
}

pub fn fhir_date(text: &str) -> Option<NaiveDate> {
    Moment::of_fhir(text).map(|moment| moment.date)
}

/// A date among a program's options.
pub fn chosen_date(option: &Option<String>) -> Result<Option<NaiveDate>> {
    let Some(text) = option else { return Ok(None) };
    text.parse().map(Some).map_err(|_| {
        let text = quoted(text);
        Error::Argument(format!("The date to read up to, {text}, must be written as 2024-03-31."))
    })
}

/// Each text as days since 1970, and NaN if it is empty. A month or a quarter counts from its first day.
pub fn days(texts: &[&str]) -> Vec<Dated<f64>> {
    let order = DayOrder::shown_by(texts.iter().copied());
    let day = |text: &&str| {
        if text.is_empty() {
            return Ok(f64::NAN);
        }
        let date = match first_day(text) {
            Some(date) => date,
            None => Moment::parse(text, order)?.date,
        };
        Ok(date.to_epoch_days().into())
    };
    texts.iter().map(day).collect()
}

/// `2021-03`, `Mar 21`, `03/2021`, `Q1 2021` or `2021Q1`.
fn first_day(period: &str) -> Option<NaiveDate> {
    let period = Some(period).filter(|period| period.len() <= 14)?.to_lowercase();
    let period = [("q1", " jan "), ("q2", " apr "), ("q3", " jul "), ("q4", " oct ")]
        .iter()
        .fold(period, |text, (quarter, month)| text.replace(quarter, month));
    let parts: Vec<_> = period.split([' ', '-', '/']).filter(|part| !part.is_empty()).collect();
    let [first, second] = parts[..] else { return None };
    let patterns = ["%d %Y %m", "%d %m %Y", "%d %B %Y", "%d %Y %B", "%d %B %y"];
    in_any(&format!("1 {first} {second}"), &patterns).map(|time| time.date())
}
