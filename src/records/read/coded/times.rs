//! When each row of a table was: by a date, a day or a number.

use bedside_codes::Clock;

use super::columns::{Use, counted};
use super::ledger::{Ledger, Line};
use super::table::{Row, Table};
use crate::Result;
use crate::records::read::time::{DateFault, DayOrder, Moment, days};
use crate::records::text::is_unmeasured;
use crate::records::{Finding, Question};
use crate::words::{Text, say};

const DAY_FIRST: &str = "dayFirst";
const MONTH_FIRST: &str = "monthFirst";
/// From 2 January 1900 to the year 2999, in days since 1970. Databases write 1900-01-01 or 9999-12-31 for no date.
const REAL_DAYS: std::ops::Range<f64> = -25_566.0..376_200.0;

pub struct Times {
    date: Option<usize>,
    day: Option<usize>,
    number: Option<usize>,
    ended: Option<usize>,
    born: Option<usize>,
    order: DayOrder,
}

impl Times {
    /// What must be asked of every row goes among the `findings`.
    pub fn of(table: &Table, ledger: &mut Ledger, findings: &mut Vec<Finding>) -> Result<Self> {
        let header = &table.header;
        let ended = header.first(&Use::Ended);
        let dates =
            header.foremost(|own| if let Use::Date(rank) = own { Some(*rank) } else { None });
        let differ = |row: &Row| dates.iter().any(|&at| row.cell(at) != row.cell(dates[0]));
        let date = if table.rows.iter().any(differ) {
            table.choose(
                "dateColumn",
                say!(history_ask_date_column),
                &dates,
                None,
                ledger,
                findings,
            )?
        } else {
            dates.first().copied()
        };
        let (day, steps) =
            (header.first(&Use::Day), Vec::from_iter(header.all(|own| *own == Use::Step)));
        // Of a year, a month and a day in columns of their own, none puts visits in order.
        let step =
            steps.first().copied().filter(|_| steps.len() == 1 && day.is_none() && date.is_none());
        let (day, number) = (day.filter(|_| steps.is_empty()), header.first(&Use::Number).or(step));
        let date =
            date.or(ended.filter(|_| day.is_none() && number.is_none() && table.has_items()));
        let born = header.first(&Use::Born);
        if date.is_some() || day.is_some() {
            ledger.keep_time(if date.is_some() { Clock::Dates } else { Clock::Days })?;
        }
        let columns = [date, ended, born];
        let cells =
            table.rows.iter().flat_map(|row| columns.iter().flatten().map(|&at| row.cell(at)));
        let mut order = DayOrder::shown_by(cells.filter(|cell| may_need_order(cell)));
        let is_ambiguous = |cell: &&str| {
            may_need_order(cell) && Moment::of_cell(cell, order).err() == Some(DateFault::Ambiguous)
        };
        if let Some(cell) =
            table.rows.iter().filter_map(|row| Some(row.cell(date?))).find(is_ambiguous)
        {
            let choices =
                [(DAY_FIRST, say!(history_day_first)), (MONTH_FIRST, say!(history_month_first))];
            let text = say!(history_ask_day_order, date = Text::quoted(cell));
            let answer =
                ledger.ask(findings, Question::new("dayOrder".to_owned(), text, choices))?;
            order = if answer == Some(MONTH_FIRST) {
                DayOrder::MONTH_FIRST
            } else {
                DayOrder::DAY_FIRST
            };
        }
        Ok(Self { date, day: day.filter(|_| date.is_none()), number, ended, born, order })
    }

    /// The one that says when a row was.
    pub fn column(&self) -> Option<usize> {
        self.date.or(self.day).or(self.number)
    }

    fn date(&self, cell: &str) -> std::result::Result<f64, DateFault> {
        let moment = Moment::of_cell(cell, self.order).map(Moment::days);
        moment.or_else(|fault| days(&[cell])[0].map_err(|_| fault))
    }

    /// `cell` is that of its [`Self::column`]. An error is why it cannot be read.
    pub fn line(&self, cell: &str, row: &Row) -> std::result::Result<Line, Text> {
        let mut line = Line::default();
        let number =
            self.number.map(|at| if self.column() == Some(at) { cell } else { row.cell(at) });
        line.number = number.and_then(counted);
        line.visit = line.number.map(|own| format!("#{own}")).unwrap_or_default();
        if is_unmeasured(cell) {
            return Ok(line);
        }
        let text = || Text::quoted(cell);
        if self.date.is_some() {
            let unread = |fault| say!(table_unreadable_date, text = text(), fault = fault);
            let time = self.date(cell).map_err(unread)?;
            if time.is_finite() && !REAL_DAYS.contains(&time) {
                return Err(say!(history_placeholder_date, text = text()));
            }
            line.time = Some(time);
            line.end = self
                .ended
                .and_then(|at| self.date(row.cell(at)).ok())
                .filter(|own| own.is_finite());
        } else {
            let number = counted(cell).ok_or_else(|| say!(history_no_number, text = text()))?;
            line.time = self.day.map(|_| number);
        }
        Ok(line)
    }

    pub fn born(&self, row: &Row) -> Option<f64> {
        self.date(row.cell(self.born?)).ok().filter(|own| own.is_finite()).map(f64::floor)
    }
}

/// A quick test, which passes over dates that begin with their year.
fn may_need_order(cell: &str) -> bool {
    cell.find(['/', '-']).is_some_and(|at| at < 3)
}
