//! A table's rows, as lines in their patients' accounts.

use std::collections::HashMap;

use bedside_codes::System;

use super::codes::{Style, split};
use super::columns::{Use, counted, flag, is_of_procedures, system_named};
use super::header::{Header, TOP_ROWS};
use super::ledger::{Ledger, Line, Written};
use super::times::Times;
use crate::records::cell::CellReader;
use crate::records::message::ordinal;
use crate::records::notation::Notation;
use crate::records::read::asker::{SKIP, USE};
use crate::records::read::cells::Cells;
use crate::records::read::meaning::Meaning;
use crate::records::read::role::{among, words};
use crate::records::read::sheet::{Sheet, trimmed_cell};
use crate::records::text::{is_dash, is_unmeasured};
use crate::records::{Finding, Question};
use crate::words::{Text, say};
use crate::{Error, Result, limits};

const ABOVE: &str = "above";
const NONE: &str = "none";
const MOST_CHOICES: usize = 8;
/// A diagnosis stays in a history, whatever has become of it since.
const STANDING: &str = "resolved inactive remission recurrence relapse chronic stopped alive dead";
const RULED_OUT: &str = "refuted ruledout excluded differential descartado";

pub struct Table {
    file: String,
    pub header: Header,
    pub rows: Vec<Row>,
    notation: Notation,
}

pub struct Row {
    line: usize,
    cells: Cells,
}

/// One table's way into the ledger.
struct Entering<'t, 'a> {
    table: &'t Table,
    times: Times,
    reader: CellReader<'a>,
    style: Style,
    /// The ledger's column for each of the table's own that has no other use.
    others: Vec<(usize, usize)>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        trimmed_cell(&self.cells, column)
    }
}

/// Tables with codes come first, so that patients are in their order. One with visits and no patients waits for
/// another to say whose they are.
pub fn enter(tables: &[Table], ledger: &mut Ledger) -> Result<()> {
    let mut owners = HashMap::new();
    for table in tables {
        if let Some((patient, visit)) = table.patient().zip(table.visit()) {
            owners.extend(table.rows.iter().map(|row| (id(row.cell(visit)), row.cell(patient))));
        }
    }
    for has_items in [true, false] {
        for table in tables.iter().filter(|own| own.has_items() == has_items) {
            let is_one_of_many =
                tables.iter().filter(|own| own.header.names == table.header.names).count() > 1;
            let is_alone = tables.iter().all(|own| own.patient().is_none());
            let nameless = if is_one_of_many { &table.file } else { "" };
            table.enter(Some(nameless).filter(|_| is_alone), &owners, ledger)?;
        }
    }
    Ok(())
}

/// pandas writes a column of whole numbers with a gap as 142345.0.
fn id(cell: &str) -> &str {
    cell.strip_suffix(".0").filter(|own| own.parse::<u64>().is_ok()).unwrap_or(cell)
}

/// A spreadsheet saves a long number as 1.23457E+11, which many ids then share.
fn is_rounded(id: &str) -> bool {
    id.contains('+') && id.contains(['e', 'E']) && id.replace(',', ".").parse::<f64>().is_ok()
}

impl Table {
    /// Of the ways to split one file, that which shows the most.
    pub fn best(file: &str, sheets: &[Sheet], ledger: &Ledger) -> Result<Option<Self>> {
        let mut best: Option<(Header, &Sheet)> = None;
        for sheet in sheets {
            let least = best.as_ref().map_or(0, |own| own.0.score());
            if let Some(header) = Header::find(sheet, ledger)?.filter(|own| own.score() > least) {
                best = Some((header, sheet));
            }
        }
        let Some((header, sheet)) = best else { return Ok(None) };
        let (mut rows, mut count, mut notation) = (Vec::new(), 0, sheet.notation);
        let numeric: Vec<_> =
            header.all(|own| matches!(own, Use::Measure(..) | Use::Value)).collect();
        let coded: Vec<_> = header.all(|own| matches!(own, Use::Codes(_))).collect();
        sheet.each_row(header.first_row, |row| {
            count = limits::RAW_CELLS.check(count + row.cells.len())?;
            let line = row.line.unwrap_or(rows.len() + 1);
            let is_struck = |&at: &usize| sheet.look(row.line, at).is_some_and(|own| own.is_struck);
            if coded.iter().chain(&numeric).any(is_struck) {
                return Err(Error::Refused(say!(history_struck, line = ordinal(line))));
            }
            let row = Row { line, cells: row.cells.clone() };
            let filled = row.cells.iter().filter(|cell| !cell.trim().is_empty()).count();
            let is_note =
                filled < 2 && coded.iter().chain(&numeric).all(|&at| row.cell(at).is_empty());
            let is_header = header.names.iter().enumerate().all(|(at, name)| row.cell(at) == name);
            let is_total = among(
                "total totals sum mean average suma media",
                &row.cell(0).trim_end_matches(':').to_lowercase(),
            ) && coded.iter().all(|&at| at == 0 || row.cell(at).is_empty());
            if !is_note && !is_header && !is_total {
                numeric.iter().for_each(|&at| notation.observe(row.cell(at)));
                rows.push(row);
            }
            Ok(())
        })?;
        Ok(Some(Self { file: file.to_owned(), header, rows, notation }))
    }

    pub fn has_items(&self) -> bool {
        self.header.has_items()
    }

    fn patient(&self) -> Option<usize> {
        let rank = |own: &Use| if let Use::Patient(rank) = own { Some(*rank) } else { None };
        self.header.foremost(rank).first().copied()
    }

    fn visit(&self) -> Option<usize> {
        let rank = |own: &Use| if let Use::Visit(rank) = own { Some(*rank) } else { None };
        self.header.foremost(rank).first().copied()
    }

    /// The column that the user picks among `columns`. `none` is the label of picking no column.
    pub fn choose(
        &self,
        id: &str,
        text: Text,
        columns: &[usize],
        none: Option<Text>,
        ledger: &Ledger,
        findings: &mut Vec<Finding>,
    ) -> Result<Option<usize>> {
        let names = || columns.iter().take(MOST_CHOICES).map(|&at| self.header.names[at].as_str());
        let choices =
            names().map(|name| (name, Text::quoted(name))).chain(none.map(|own| (NONE, own)));
        let id = format!("{id}:{}", names().collect::<Vec<_>>().join("|"));
        let answer = ledger.ask(findings, Question::new(id, text, choices))?;
        Ok(names().position(|name| Some(name) == answer).map(|place| columns[place]))
    }

    /// Whether a column called only `id` has a new value for each row of a table with one code to a row.
    fn may_number_rows(&self, column: usize) -> bool {
        let coded: Vec<_> = self.header.all(|own| matches!(own, Use::Codes(_))).collect();
        let is_single = |row: &Row| split(row.cell(coded[0]), &|_| false).len() < 2;
        let ids = || self.rows.iter().map(|row| (row.cell(column), "")).collect::<HashMap<_, _>>();
        self.header.uses[column] == Use::Patient(1)
            && coded.len() == 1
            && self.rows.len() > 1
            && self.rows.iter().all(is_single)
            && ids().len() == self.rows.len()
    }

    /// With no column that is known to be the patient's, any that varies might be.
    fn unnamed_patient(
        &self,
        ledger: &Ledger,
        findings: &mut Vec<Finding>,
    ) -> Result<Option<usize>> {
        let varies = |&at: &usize| {
            ledger.other_among(&[&self.header.names[at]]).is_none()
                && self.rows.iter().any(|row| row.cell(at) != self.rows[0].cell(at))
        };
        let columns: Vec<_> = self.header.all(|own| *own == Use::Other).filter(varies).collect();
        if columns.is_empty() {
            return Ok(None);
        }
        let (text, one) = (say!(history_ask_patient_column), say!(history_one_patient));
        self.choose("patientColumn", text, &columns, Some(one), ledger, findings)
    }

    /// A column of numbers may be anything, so one that only looks like the model's codes is told of, and not read.
    fn unread_codes(&self, column: usize, ledger: &Ledger) -> Option<Finding> {
        let is_known =
            |code: &str| flag(code).is_none() && ledger.wanted.vocabulary.find(code).is_some();
        let filled = self.rows.iter().map(|row| row.cell(column)).filter(|own| !is_unmeasured(own));
        let mut balance = 0;
        for cell in filled.take(TOP_ROWS) {
            balance += if split(cell, &is_known).into_iter().any(is_known) { 1 } else { -1 };
        }
        let name = &self.header.names[column];
        let is_unread = balance > 0 && ledger.other_among(&[name]).is_none();
        is_unread.then(|| Finding::notice(say!(history_unread_codes, column = Text::quoted(name))))
    }

    /// `nameless` is the patient of a table that names none, if no other table names any.
    fn enter(
        &self,
        mut nameless: Option<&str>,
        owners: &HashMap<&str, &str>,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let mut of_all = Vec::new();
        let visit = self.visit();
        let patient = match self.patient() {
            Some(column) if nameless.is_none() && self.may_number_rows(column) => {
                let (text, one) = (say!(history_ask_patient_column), say!(history_one_patient));
                let chosen =
                    self.choose("patientColumn", text, &[column], Some(one), ledger, &mut of_all)?;
                nameless = chosen.is_none().then_some("");
                chosen
            }
            None if nameless.is_some() => self.unnamed_patient(ledger, &mut of_all)?,
            None if visit.is_none() || owners.is_empty() => {
                return Err(Error::Refused(say!(history_no_patient)).within(&self.file));
            }
            patient => patient,
        };
        let times = Times::of(self, ledger, &mut of_all)?;
        // A model of measures alone takes each time of a stay as a step.
        let is_by_time =
            ledger.wanted.vocabulary.is_empty() && times.column().is_some() && self.has_items();
        let is_other = |at: &usize| Some(*at) != patient;
        let others = self.header.all(|own| *own == Use::Other).filter(is_other);
        let others: Vec<_> = others.map(|at| (at, ledger.column(&self.header.names[at]))).collect();
        of_all.extend(others.iter().filter_map(|own| self.unread_codes(own.0, ledger)));
        let coded: Vec<_> = self.header.all(|own| matches!(own, Use::Codes(_))).collect();
        let cells = self.rows.iter().flat_map(|row| coded.iter().map(|&at| row.cell(at)));
        let style = Style::shown_by(
            &mut cells.flat_map(|cell| split(cell, &|_| false)),
            ledger.wanted.vocabulary,
        );
        let entering =
            Entering { table: self, times, reader: ledger.reader(self.notation), style, others };

        // A spreadsheet's merged cells are empty but for the first.
        let mut above = [""; 3];
        for row in &self.rows {
            let cell = |column: Option<usize>| {
                column.map(|at| row.cell(at)).filter(|own| !is_unmeasured(own))
            };
            let owner = || owners.get(id(cell(visit)?)).copied();
            let mut keys = [
                cell(patient).or_else(owner).or(nameless.filter(|_| patient.is_none())),
                cell(visit),
                cell(entering.times.column()),
            ];
            let is_timed = visit.is_some() || entering.times.column().is_some();
            let is_placed = keys[1].is_some() || keys[2].is_some() || !is_timed;
            let follows = keys[0].is_none_or(|own| own == above[0]);
            let account = id(keys[0].unwrap_or(above[0]));
            let account = ledger.account(account, account)?;
            let is_blank = keys[0].is_none() || !is_placed && follows && above[1..] != [""; 2];
            if is_blank && coded.iter().any(|&at| cell(Some(at)).is_some()) || keys[0].is_none() {
                let choices = [(ABOVE, say!(history_as_above)), (SKIP, say!(history_leave_out))];
                let text = say!(history_ask_blank, line = ordinal(row.line));
                if ledger.ask_of(account, Question::new("blank".to_owned(), text, choices))?
                    != Some(ABOVE)
                {
                    continue;
                }
                keys = if is_placed { [Some(above[0]), keys[1], keys[2]] } else { above.map(Some) };
            }
            above = keys.map(Option::unwrap_or_default);
            if !ledger.accounts[account].findings.starts_with(&of_all) {
                of_all.iter().for_each(|finding| ledger.note(account, finding.clone()));
            }
            if let Some(id) = above[..2].iter().find(|own| is_rounded(own)) {
                let text = say!(history_rounded_id, id = Text::quoted(id));
                ledger.note(account, Finding::withholding(text));
            }
            entering.row(
                row,
                [if is_by_time { "" } else { id(above[1]) }, above[2]],
                account,
                ledger,
            )?;
        }
        Ok(())
    }
}

impl Entering<'_, '_> {
    fn row(
        &self,
        row: &Row,
        [visit, time]: [&str; 2],
        account: usize,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let header = &self.table.header;
        let place = || say!(history_line, line = ordinal(row.line));
        let refusal =
            |sentence| Finding::withholding(say!(finding_in_row, row = place(), sentence));
        let is_overlong =
            row.cells.iter().skip(header.uses.len()).any(|cell| !cell.trim().is_empty());
        let runs_on = matches!(header.uses.last(), Some(Use::Codes(_)));
        if is_overlong && !runs_on {
            ledger.note(account, refusal(say!(history_ragged)));
            return Ok(());
        }
        let mut line = match self.times.line(time, row) {
            Ok(line) => line,
            Err(sentence) => {
                ledger.note(account, refusal(sentence));
                return Ok(());
            }
        };
        if !self.stands(row, account, ledger)? {
            return Ok(());
        }
        if !visit.is_empty() {
            line.visit = visit.to_owned();
        }
        let born = &mut ledger.accounts[account].born;
        *born = born.or_else(|| self.times.born(row));
        let cell_of = |wanted: Use| header.first(&wanted).map_or("", |at| row.cell(at));
        line.rank = counted(cell_of(Use::Rank));
        for (at, cell) in row.cells.iter().map(str::trim).enumerate() {
            if is_unmeasured(cell) || is_dash(cell) {
                continue;
            }
            let at = at.min(header.uses.len() - 1);
            let valued = || {
                let (measure, unit) =
                    ledger.measure_named(cell).filter(|_| header.uses.contains(&Use::Value))?;
                Some((measure, cell_of(Use::Value), unit))
            };
            let measure = match &header.uses[at] {
                Use::Measure(measure, unit) => Some((*measure, cell, unit.clone())),
                Use::Test | Use::Codes(_) => valued(),
                _ => None,
            };
            if let Some((measure, value, unit)) = measure {
                let is_long = !matches!(header.uses[at], Use::Measure(..));
                let beside = header
                    .uses
                    .get(at + 1)
                    .filter(|own| **own == Use::Unit)
                    .map(|_| row.cell(at + 1));
                let given = if is_long { cell_of(Use::Unit) } else { beside.unwrap_or_default() };
                let unit = if is_unmeasured(given) { &unit } else { given };
                line.measures.extend(ledger.measured(
                    account,
                    &self.reader,
                    (measure, [value, unit]),
                    &place,
                )?);
            } else {
                self.add_codes(at, cell, cell_of(Use::System), &mut line, ledger);
            }
        }
        let cells = self.others.iter().map(|&(at, column)| (column, row.cell(at)));
        line.cells =
            cells.filter(|own| !own.1.is_empty()).map(|own| (own.0, own.1.to_owned())).collect();
        ledger.add(account, line)
    }

    fn add_codes(&self, column: usize, cell: &str, said: &str, line: &mut Line, ledger: &Ledger) {
        let Table { header, file, .. } = self.table;
        let name = &header.names[column];
        let (texts, named, style) = match header.uses[column] {
            Use::Codes(system) => {
                let is_known = |code: &str| ledger.wanted.vocabulary.find(code).is_some();
                (split(cell, &is_known), system, self.style)
            }
            Use::Indicator if flag(cell) != Some(false) => {
                (vec![name.as_str()], None, Style::default())
            }
            _ => return,
        };
        // MIMIC's diagnoses and procedures have the same columns, and codes that look alike.
        let is_procedure = [said, name].iter().find_map(|own| is_of_procedures(own));
        let is_procedure = is_procedure
            .or(is_of_procedures(file).filter(|_| !file.contains("iag") || !file.contains("roc")));
        let system = match (system_named(said).or(named), is_procedure) {
            (Some(System::Icd9), Some(true)) => Some(System::Icd9Procedures),
            (Some(System::Icd10), Some(true)) => Some(System::Icd10Procedures),
            (None, Some(is_procedure)) => {
                let systems = ledger.wanted.vocabulary.systems();
                let has = |own| systems.contains(&own);
                let is_icd9 =
                    has(System::Icd9) && has(System::Icd9Procedures) && !has(System::Icd10);
                let icd9 = if is_procedure { System::Icd9Procedures } else { System::Icd9 };
                is_icd9.then_some(icd9)
            }
            (system, _) => system,
        };
        line.codes.extend(texts.into_iter().map(|text| Written {
            text: text.to_owned(),
            system,
            style,
        }));
    }

    /// Whether no status takes the row back.
    fn stands(&self, row: &Row, account: usize, ledger: &mut Ledger) -> Result<bool> {
        let header = &self.table.header;
        for (at, own) in header.uses.iter().enumerate().filter(|_| header.has_items()) {
            let (Use::Status(role), cell) = (own, row.cell(at)) else { continue };
            let letters = words(cell).concat();
            let (column, status) = (Text::quoted(&header.names[at]), Text::quoted(cell));
            let is_out = match Meaning::of(cell, *role) {
                _ if among(RULED_OUT, &letters) => true,
                Meaning::Withdrawn => true,
                Meaning::Unclear if !among(STANDING, &letters) => {
                    let choices = [(USE, say!(history_use)), (SKIP, say!(history_leave_out))];
                    let text = say!(history_ask_status, column = &column, status = &status);
                    ledger
                        .ask_of(account, Question::new(format!("status:{cell}"), text, choices))?
                        == Some(SKIP)
                }
                _ => false,
            };
            if is_out {
                ledger.note(account, Finding::notice(say!(history_left_out, status)));
                return Ok(false);
            }
        }
        Ok(true)
    }
}
