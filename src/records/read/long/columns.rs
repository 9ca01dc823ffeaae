//! Which columns of a table of measures hold the name, the value, the unit, the time and the patient.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::order::Order;
use crate::records::read::Context;
use crate::records::read::cells::Cells;
use crate::records::read::meaning::{Meaning, is_sign};
use crate::records::read::measures::{Measure, Standing};
use crate::records::read::names::{Named, is_like_a_unit};
use crate::records::read::qualifier::{Qualifier, Tie};
use crate::records::read::role::{Role, may_name_value};
use crate::records::read::sheet::{Sheet, TopRow, trimmed_cell};
use crate::records::read::source::Source;
use crate::records::read::time::Moment;
use crate::records::text::{is_dash, is_missing, split_header};
use crate::schema::{plain_name, unit};

/// When the sample was taken matters more than any other time.
const SAMPLING: [&str; 6] = ["collect", "taken", "draw", "sampl", "specimen", "effective"];
const LATER: [&str; 9] =
    ["report", "result", "receiv", "verif", "store", "issue", "updat", "modif", "enter"];

const FLAGS: [&str; 11] =
    ["h", "l", "n", "a", "hh", "ll", "*", "high", "low", "normal", "abnormal"];

type Top<'a> = &'a [TopRow];

#[derive(Default)]
pub struct Columns {
    /// How many features its first rows name.
    pub score: usize,
    pub first_row: usize,
    /// Empty if the table has none.
    pub header: Vec<String>,
    /// One for each column of the header.
    pub roles: Vec<Role>,
    /// Those that name or code the measure, the best first.
    pub measures: Vec<usize>,
    /// The main one, and then others such as one for text.
    pub values: Vec<usize>,
    /// As in `Result (mg/dL)`.
    pub value_unit: String,
    pub qualifiers: Vec<Qualifier>,
    /// Columns such as `age`, each with its feature and unit.
    pub features: Vec<(usize, Named)>,
    /// Such as an age, over a table of tests.
    pub above: Vec<Measure>,
    /// The rows above the header.
    pub titles: Vec<Cells>,
    /// A date, and perhaps a time of day apart from it.
    times: Vec<usize>,
    /// When the result was reported, if another column says when it was sampled.
    pub issued: Option<usize>,
    /// In a table with no header.
    unit: Option<usize>,
    /// A file names few measures, many times each.
    names: RefCell<HashMap<String, Option<Named>>>,
}

/// The role of `Result`, and also of `Result (mg/dL)`, with that unit.
fn role_and_unit(name: &str) -> (Role, &str) {
    match split_header(name) {
        Some((name, unit))
            if unit::is_unit(unit)
                && Role::of(name) == Role::Value
                && Role::of(unit) != Role::Unit =>
        {
            (Role::Value, unit)
        }
        _ => (Role::of(name), ""),
    }
}

impl Columns {
    pub fn find(top: Top, context: Context) -> Option<Self> {
        (0..top.len())
            .find_map(|place| Self::under_header(top, place, context))
            .or_else(|| Self::bare(top, context))
    }

    fn under_header(top: Top, place: usize, context: Context) -> Option<Self> {
        let TopRow { number, cells } = &top[place];
        let is_value = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && may_name_value(name)
                && role_and_unit(name).0 == Role::Value
        };
        cells.iter().find(|name| is_value(name.trim()))?;
        let below = &top[place + 1..];
        let mut found = Self {
            first_row: number + 1,
            header: cells.iter().map(|name| name.trim().to_owned()).collect(),
            ..Self::default()
        };
        for (column, name) in found.header.iter().enumerate() {
            let named = context.names.feature(name);
            found.roles.push(if named.is_some() { Role::Harmless } else { role_and_unit(name).0 });
            found.features.extend(named.map(|named| (column, named)));
        }
        found.values = found.with_role(Role::Value).collect();
        let is_main = |column: usize| ["value", "result"].contains(&&*plain_name(&cells[column]));
        found.values.order_by_key(|&column| !is_main(column));
        found.value_unit = role_and_unit(&cells[*found.values.first()?]).1.to_owned();
        found.find_measures(below, context)?;
        found.judge_by_cells(below);
        found.find_unit(below);
        found.find_times(below);
        found.titles = top[..place].iter().map(|row| row.cells.clone()).collect();
        found.above = top[..place].iter().flat_map(|row| pairs(&row.cells, context)).collect();
        let qualifier = |(column, name): (usize, &String)| {
            Qualifier::new(column, name, found.roles[column], Tie::Line)
        };
        found.qualifiers = found.header.iter().enumerate().filter_map(qualifier).collect();
        Some(found)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&column| self.roles[column] == role)
    }

    fn find_measures(&mut self, below: Top, context: Context) -> Option<()> {
        let is_feature = |column| self.features.iter().any(|&(own, _)| own == column);
        let is_called_so = |column: usize| {
            self.roles[column] == Role::Measure || self.header[column].eq_ignore_ascii_case("name")
        };
        let mut counts: Vec<_> = (0..self.header.len())
            .filter(|&column| !is_feature(column) && self.roles[column] != Role::Value)
            .map(|column| (column, named(below, column, context)))
            .filter(|(column, named)| named.len() > 1 || is_called_so(*column))
            .collect();
        counts.order_by_key(|(_, named)| Reverse(named.len()));
        let best = counts.first()?.0;
        // A panel may be called after one of its tests, and a name may be the patient's.
        counts.retain(|&(column, _)| column == best || self.roles[column] == Role::Measure);
        let named: HashSet<_> = counts.iter().flat_map(|(_, named)| named).collect();
        let is_in_lines = |(_, own): &(usize, Named)| named.contains(&own.feature);
        let has_both =
            is_called_so(best) && !named.is_empty() && !self.features.iter().any(is_in_lines);
        self.score = (named.len() + if has_both { self.features.len() } else { 0 }).max(2);
        self.measures = counts.iter().map(|&(column, _)| column).collect();
        self.roles[best] = Role::Measure;
        Some(())
    }

    /// A column whose name says nothing may show its role by all of its cells.
    fn judge_by_cells(&mut self, below: Top) {
        let has_time = self.roles.contains(&Role::Time);
        for (column, role) in self.roles.iter_mut().enumerate() {
            let cells: Vec<_> = filled(below, column).collect();
            let is_open = match role {
                Role::Unknown | Role::Remark => true,
                // "Verified" may say whether, or when.
                Role::Assurance => cells.iter().all(|cell| Moment::is_written(cell)),
                _ => false,
            };
            if is_open && !cells.is_empty() {
                let name = plain_name(&self.header[column]);
                let may_be_time = !has_time && !name.contains("birth") && !name.contains("dob");
                *role = role_shown_by(&cells, may_be_time).unwrap_or(*role);
            }
        }
    }

    /// The column with the most units has the role. Any other that is called so is in doubt.
    fn find_unit(&mut self, below: Top) {
        let called_so = || self.with_role(Role::Unit);
        let unknown = || self.with_role(Role::Unknown);
        let hints_at_it = |&column: &usize| plain_name(&self.header[column]).contains("unit");
        let is_ward = |cell: &str| !is_like_a_unit(cell) && Role::of(cell) == Role::Harmless;
        let unit = with_most_units(below, called_so(), 1)
            .or_else(|| with_most_units(below, unknown().filter(hints_at_it), 1))
            .or_else(|| with_most_units(below, unknown().chain(self.with_role(Role::Harmless)), 3))
            .or_else(|| called_so().find(|&column| !filled(below, column).any(is_ward)));
        for (column, role) in self.roles.iter_mut().enumerate() {
            if Some(column) == unit {
                *role = Role::Unit;
            } else if *role == Role::Unit {
                *role = Role::Remark;
            }
        }
    }

    fn find_times(&mut self, below: Top) {
        let has = |column: usize, words: &[&str]| {
            let name = plain_name(&self.header[column]);
            words.iter().any(|word| name.contains(word))
        };
        let has_digits = |column| filled(below, column).any(|cell| cell.contains(char::is_numeric));
        let mut times: Vec<_> = self.with_role(Role::Time).collect();
        times.order_by_key(|&column| {
            (!has_digits(column), has(column, &LATER), !has(column, &SAMPLING))
        });
        self.issued = times.iter().skip(1).copied().find(|&column| has(column, &LATER));
        times.truncate(2);
        self.times = times;
    }

    /// Cells pasted from a sheet may have no header. Then what they hold shows the layout.
    fn bare(top: Top, context: Context) -> Option<Self> {
        let (first_row, measure) = top.iter().find_map(|TopRow { number, cells }| {
            let first = cells.iter().position(|cell| !cell.trim().is_empty())?;
            (cells.len() > first + 1 && context.names.knows(&cells[first]))
                .then_some((*number, first))
        })?;
        let after = || measure + 2..measure + 4;
        let has_dates = |&column: &usize| {
            top.iter().any(|TopRow { number, cells }| {
                *number >= first_row && cells.get(column).is_some_and(Moment::is_written)
            })
        };
        let unit = after().find(|&column| units(top, column, 1) > 0);
        let qualifier = unit.and_then(|column| Qualifier::new(column, "", Role::Unit, Tie::Line));
        Some(Self {
            score: named(top, measure, context).len(),
            first_row,
            measures: vec![measure],
            values: vec![measure + 1],
            qualifiers: qualifier.into_iter().collect(),
            unit,
            times: after().find(has_dates).into_iter().collect(),
            ..Self::default()
        })
    }

    /// The feature that a line is of.
    pub fn feature(&self, cells: &Cells, context: Context) -> Option<Named> {
        const REMEMBERED: usize = 10_000;
        let mut names = self.names.borrow_mut();
        self.measures.iter().filter_map(|&column| cells.get(column)).find_map(|name| {
            if let Some(named) = names.get(name) {
                return named.clone();
            }
            let named = context.names.feature(name.trim());
            if names.len() < REMEMBERED {
                names.insert(name.to_owned(), named.clone());
            }
            named
        })
    }

    /// A report repeats its header on each page.
    pub fn is_header(&self, cells: &Cells) -> bool {
        cells.iter().map(str::trim).eq(&self.header)
    }

    pub fn time(&self, cells: &Cells) -> String {
        let cells = self.times.iter().map(|&column| trimmed_cell(cells, column));
        let mut parts: Vec<_> = cells.filter(|part| !is_missing(part)).collect();
        let is_time_of_day = |part: &&str| part.len() <= 11 && part.contains(':');
        parts.order_by_key(is_time_of_day);
        parts.truncate(if parts.get(1).is_some_and(is_time_of_day) { 2 } else { 1 });
        parts.join(" ")
    }

    /// One that no column accounts for may be a second value.
    pub fn has_stray_cell(&self, cells: &Cells, sheet: &Sheet) -> bool {
        let is_stray = |column: usize| match self.header.len() {
            0 => {
                column > self.values[0]
                    && Some(column) != self.unit
                    && !self.times.contains(&column)
            }
            width => column >= width && sheet.separator().is_some(),
        };
        cells.iter().enumerate().any(|(column, cell)| is_stray(column) && !cell.trim().is_empty())
    }
}

fn role_shown_by(cells: &[&str], may_be_time: bool) -> Option<Role> {
    let all = |test: &dyn Fn(&str) -> bool| cells.iter().all(|cell| test(cell));
    let status = |cell: &str| Meaning::of(cell, Role::Status);
    let is_flag = |cell: &str| FLAGS.contains(&&*cell.to_lowercase());
    let is_status = |cell: &str| matches!(status(cell), Meaning::Stands(_) | Meaning::Withdrawn);
    let is_final = |cell: &&str| status(cell) == Meaning::Stands(Standing::Final);
    let is_specimen = |cell: &str| {
        matches!(Meaning::of(cell, Role::Unknown), Meaning::Specimen(_)) && !cell.contains(' ')
    };
    let is_time =
        |cell: &str| !cell.bytes().all(|b| b.is_ascii_digit()) && Moment::is_written(cell);
    if all(&is_flag) {
        Some(Role::Remark)
    } else if all(&is_status) && cells.iter().any(is_final) {
        Some(Role::Status)
    } else if all(&is_specimen) {
        Some(Role::Specimen)
    } else if all(&is_sign) {
        Some(Role::Sign)
    } else {
        (may_be_time && all(&is_time)).then_some(Role::Time)
    }
}

/// A column's cells that say something.
fn filled(rows: Top<'_>, column: usize) -> impl Iterator<Item = &str> {
    let cells = rows.iter().map(move |row| trimmed_cell(&row.cells, column));
    cells.filter(|cell| !is_missing(cell) && !is_dash(cell))
}

/// The features that a column names.
fn named(rows: Top, column: usize, context: Context) -> HashSet<usize> {
    let names: HashSet<_> = filled(rows, column).collect();
    names.into_iter().filter_map(|name| context.names.possible_feature(name)).collect()
}

/// How many of a column's cells are units. The flags H and L are too short to count, unless its name says so.
fn units(rows: Top, column: usize, shortest: usize) -> usize {
    filled(rows, column).filter(|cell| cell.len() >= shortest && unit::is_unit(cell)).count()
}

/// Of equals, the first.
fn with_most_units(
    rows: Top,
    columns: impl Iterator<Item = usize>,
    shortest: usize,
) -> Option<usize> {
    let counted = columns.map(|column| (units(rows, column, shortest), Reverse(column)));
    let (count, Reverse(column)) = counted.max()?;
    (count > 0).then_some(column)
}

/// The measures in a row such as `Age:, 56, Sex: Male`.
fn pairs(cells: &Cells, context: Context) -> Vec<Measure> {
    let parts: Vec<_> = cells
        .iter()
        .flat_map(|cell| cell.splitn(2, ':'))
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect();
    let measure = |pair: &[&str]| {
        let Named { feature, unit } = context.names.feature(pair[0])?;
        let measure = Measure { unit, ..Measure::new(feature, pair[1], Source::AboveTable) };
        (!context.names.knows(pair[1])).then_some(measure)
    };
    parts.windows(2).filter_map(measure).collect()
}
