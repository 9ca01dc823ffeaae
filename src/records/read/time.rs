//! Dates and times, as FHIR, laboratories and spreadsheets write them.

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};

use crate::error::quoted;
use crate::{Error, Result};

#[derive(Debug, Clone, Copy)]
pub struct Moment {
    /// In UTC where a zone is given. Measures are ordered by it.
    pub instant: NaiveDateTime,
    /// As written, in the record's own zone. A chosen date is compared with it.
    pub date: NaiveDate,
}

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
        (chrono::Datelike::year(&date) >= 1800).then(|| date.and_time(time))
    })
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

    pub fn observe(&mut self, text: &str) {
        let (day_first, month_first) =
            (in_any(text, &DAY_FIRST).is_some(), in_any(text, &MONTH_FIRST).is_some());
        self.day_first |= day_first && !month_first;
        self.month_first |= month_first && !day_first;
    }
}

impl Moment {
    /// The error ends a sentence about the text.
    pub fn parse(text: &str, order: DayOrder) -> std::result::Result<Self, &'static str> {
        let shortened = || {
            ZONED.iter().find_map(|pattern| {
                DateTime::parse_from_str(&text.replacen('T', " ", 1), pattern).ok()
            })
        };
        if let Some(zoned) = text.parse::<DateTime<chrono::FixedOffset>>().ok().or_else(shortened) {
            return Ok(Self { instant: zoned.naive_utc(), date: zoned.date_naive() });
        }
        let readings = (in_any(text, &DAY_FIRST), in_any(text, &MONTH_FIRST));
        let instant = match (in_any(text, &PLAIN).or_else(|| in_any(text, &SHORT_YEAR)), readings) {
            (Some(instant), _) | (_, (Some(instant), None) | (None, Some(instant))) => instant,
            (_, (Some(day_first), Some(month_first)))
                if day_first == month_first || order.day_first != order.month_first =>
            {
                if order.day_first { day_first } else { month_first }
            }
            (_, (Some(_), Some(_))) => {
                return Err(
                    "is ambiguous: the day or the month could come first. Write dates as 2024-03-31.",
                );
            }
            _ => return Err("is not a date. Write dates as 2024-03-31, or 2024-03-31 14:05."),
        };
        Ok(Self { instant, date: instant.date() })
    }

    /// As [`Self::parse`], with the times that tables write as a number or with no separators.
    pub fn of_cell(text: &str, order: DayOrder) -> std::result::Result<Self, &'static str> {
        Self::parse(text.trim_end_matches(" UTC"), order).or_else(|fault| {
            let compact = ["%Y%m%d%H%M%S", "%Y%m%d%H%M", "%d%b%Y:%H:%M:%S"]
                .iter()
                .filter_map(|pattern| NaiveDateTime::parse_from_str(text, pattern).ok())
                .find(|time| {
                    text.len().is_multiple_of(2)
                        && (1900..2200).contains(&chrono::Datelike::year(time))
                });
            let instant = compact.or_else(|| in_any(text, &["%d%b%Y"])).or_else(|| counted(text));
            instant.map(|instant| Self { instant, date: instant.date() }).ok_or(fault)
        })
    }

    /// Whether text is a date, in any order of day and month.
    pub fn is_written(text: &str) -> bool {
        Self::parse(text.trim(), DayOrder::DAY_FIRST).is_ok()
    }

    /// FHIR also allows a year alone, or a year and a month. Those count from their first day.
    pub fn of_fhir(text: &str) -> Result<Self> {
        let whole = match text.len() {
            4 => format!("{text}-01-01"),
            7 => format!("{text}-01"),
            _ => text.to_owned(),
        };
        Self::parse(&whole, DayOrder::default())
            .map_err(|fault| Error::Records(format!("The bundle's time {} {fault}", quoted(text))))
    }

    pub fn chosen_date(text: &str) -> Result<NaiveDate> {
        text.parse().map_err(|_| {
            Error::Argument(format!(
                "The date to read up to, {}, must be written as 2024-03-31.",
                quoted(text)
            ))
        })
    }
}

/// Each text as days since 1970, and NaN if it is empty. A month or a quarter counts from its first day.
pub fn days(texts: &[&str]) -> Vec<std::result::Result<f64, &'static str>> {
    let mut order = DayOrder::default();
    texts.iter().for_each(|text| order.observe(text));
    let day = |text: &&str| match first_day(text) {
        _ if text.is_empty() => Ok(f64::NAN),
        Some(date) => Ok(date.to_epoch_days().into()),
        None => Moment::parse(text, order).map(|moment| moment.date.to_epoch_days().into()),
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
