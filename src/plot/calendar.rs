//! The dates to mark along an axis: days, the first days of months, or years.

use chrono::{Datelike, NaiveDate};

use super::axis::{Tick, TickLabel};
use crate::words::Number;

const MOST_TICKS: usize = 12;
const DAYS: [usize; 5] = [1, 2, 3, 7, 14];
const MONTHS: [usize; 4] = [1, 2, 3, 6];
const YEARS: [usize; 8] = [1, 2, 5, 10, 20, 50, 100, 1000];

/// In sets from the finest to the coarsest. `low` and `high` are days since 1970.
pub fn tick_sets(low: f64, high: f64) -> Vec<Vec<Tick>> {
    let day = |position: f64| NaiveDate::from_epoch_days(position as i32);
    let Some((first, last)) = day(low.ceil()).zip(day(high.floor())) else { return Vec::new() };
    let tick = |date: NaiveDate, label| Tick { position: date.to_epoch_days().into(), label };
    let dated = |date| tick(date, TickLabel::Date(date));
    let year = |date: NaiveDate| {
        tick(date, TickLabel::Number(Number::exact(date.year().into()).ungrouped()))
    };
    let set = |dates: &mut dyn Iterator<Item = NaiveDate>, tick: &dyn Fn(NaiveDate) -> Tick| {
        let within = dates.skip_while(|&date| date < first).take_while(|&date| date <= last);
        within.take(MOST_TICKS + 1).map(tick).collect::<Vec<_>>()
    };
    let months = |stride: usize| {
        let start = 12 * first.year();
        let counted = (start - start.rem_euclid(stride as i32)..).step_by(stride);
        counted.map_while(|month| {
            NaiveDate::from_ymd_opt(month.div_euclid(12), month.rem_euclid(12) as u32 + 1, 1)
        })
    };
    let mut sets = Vec::new();
    // A longer axis has enough months to mark.
    let is_short = high - low < 75.0;
    for stride in DAYS.into_iter().filter(|_| is_short) {
        sets.push(set(&mut first.iter_days().step_by(stride), &dated));
    }
    for stride in MONTHS.into_iter().filter(|_| high - low < 1000.0) {
        sets.push(set(&mut months(stride), &dated));
    }
    sets.extend(YEARS.map(|stride| set(&mut months(12 * stride), &year)));
    sets.retain(|set| (2..=MOST_TICKS).contains(&set.len()));
    // On a narrow screen, where nothing else fits.
    for [from, to] in [[0.15, 0.85], [0.5, 0.5]] {
        let places = [from, to].map(|share| (low + share * (high - low)).round());
        let mut dates: Vec<_> = places.into_iter().filter_map(day).collect();
        dates.dedup();
        sets.push(dates.into_iter().map(dated).collect());
    }
    sets
}
