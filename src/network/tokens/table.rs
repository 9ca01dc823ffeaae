//! Files of texts or sequences: each by itself, or in a column of a table, perhaps with outcomes.

use super::entry;
use crate::format::archive;
use crate::format::label::folded;
use crate::network::table::Table;
use crate::network::{Content, Entries, Entry, Held, asking};
use crate::records::{Answers, Question, headed_cells, is_id, is_workbook};
use crate::words::{Text, say};
use crate::{Error, Result};

/// Of a column's name, in characters and in words.
const LONGEST_HEADING: [usize; 2] = [64, 4];
/// The rows by which a column is judged.
const SAMPLE: usize = 50;
/// Fewer lines of a note may have as many commas each by chance.
const FEWEST_ROWS: usize = 3;

/// What differs between texts and DNA.
pub(in crate::network) struct Kind<'a> {
    pub is_dna: bool,
    /// What a column of them is usually called.
    pub headings: &'a [&'a str],
    /// Whether a cell seems to be one.
    pub seems: fn(&str) -> bool,
    pub of_cell: &'a dyn Fn(&str) -> std::result::Result<Content, Text>,
    pub of_file: &'a dyn Fn(Held) -> Result<Vec<Entry>>,
}

pub(in crate::network) fn entries(
    files: &[Held],
    answers: &Answers,
    kind: &Kind,
) -> Result<Entries> {
    let mut all = Vec::new();
    let mut table = None;
    for &file in files {
        let in_file = |error: Error| {
            if files.len() > 1 && !file.0.is_empty() { error.within(file.0) } else { error }
        };
        let bytes = archive::unpacked(file.1).map_err(in_file)?;
        let file = (file.0.strip_suffix(".gz").unwrap_or(file.0), &*bytes);
        match kind.cells(file).map_err(in_file)? {
            None => all.extend((kind.of_file)(file).map_err(in_file)?),
            Some(_) if table.is_some() => return Err(Error::Refused(say!(tokens_several_tables))),
            cells => table = cells,
        }
    }
    let Some(cells) = table else { return Ok(Entries { all, table: None }) };
    if all.is_empty() {
        return kind.of_table(&cells, answers);
    }
    let labels: Vec<_> = all.iter().map(|own| own.label.as_str()).collect();
    let Table { header, mut rows } = Table::matched(&cells, &labels)?;
    rows.insert(0, header);
    Ok(Entries { all, table: Some(rows) })
}

impl Kind<'_> {
    fn is_named(&self, heading: &str) -> bool {
        self.headings.contains(&folded(heading).as_str())
    }

    fn is_heading(&self, cell: &str) -> bool {
        cell.chars().count() <= LONGEST_HEADING[0]
            && cell.split_whitespace().count() <= LONGEST_HEADING[1]
            && cell.parse::<f64>().is_err()
            && !(self.is_dna && (self.seems)(cell))
    }

    /// With their header, if the file is a table. A note may have commas, so unless its name says
    /// that it is one, its first line must be of bare names over rows that fit them. Unless a program
    /// seems to have written that line, it takes several rows to show that.
    fn cells(&self, (name, bytes): Held) -> Result<Option<Vec<Vec<String>>>> {
        let name = name.to_ascii_lowercase();
        let is_said = is_workbook(bytes) || name.ends_with(".csv") || name.ends_with(".tsv");
        // A program writes no space beside a separator, as a person does in "Smith, John".
        let is_tight = !bytes.iter().take_while(|&&own| own != b'\n').any(|&own| own == b' ');
        let is_bare = |cell: &String| cell.chars().all(|own| own.is_alphanumeric() || own == '_');
        let weight = |row: usize, rows: &[Vec<String>]| {
            let header = &rows[row];
            let is_named = header.iter().any(|cell| self.is_named(cell));
            let fits = rows[row..].iter().all(|own| own.len() == header.len());
            let is_plain = row == 0 && header.len() > 1 && header.iter().all(is_bare);
            let is_alone = header.iter().filter(|cell| !cell.is_empty()).count() == 1;
            let is_lower = !header.iter().any(|cell| cell.contains(char::is_uppercase));
            let is_sure = fits && (self.is_dna || rows.len() > FEWEST_ROWS)
                || is_tight && (is_named || fits && is_lower);
            let is_possible = rows.len() > row + 1
                && header.iter().all(|cell| self.is_heading(cell))
                && if is_said { is_named || fits } else { is_plain && is_sure };
            is_possible.then_some([is_named, fits, !is_alone])
        };
        match headed_cells(bytes, &weight) {
            Ok(None) if is_said => {
                Err(Error::Refused(say!(tokens_no_header, is_dna = self.is_dna)))
            }
            Err(_) if !is_said => Ok(None),
            cells => cells,
        }
    }

    fn of_table(&self, cells: &[Vec<String>], answers: &Answers) -> Result<Entries> {
        let (header, rows) = cells.split_first().ok_or(Error::Empty)?;
        if let Some(place) = rows.iter().position(|row| row.len() != header.len()) {
            return Err(Error::Refused(say!(tokens_ragged, number = place + 1)));
        }
        let columns = |is_wanted: &dyn Fn(usize) -> bool| {
            Vec::from_iter((0..header.len()).filter(|&column| is_wanted(column)))
        };
        let named = columns(&|column| self.is_named(&header[column]));
        let seeming = columns(&|column| {
            let sample = &rows[..rows.len().min(SAMPLE)];
            2 * sample.iter().filter(|row| (self.seems)(&row[column])).count() > sample.len()
        });
        let likely = columns(&|column| named.contains(&column) || seeming.contains(&column));
        let text = say!(tokens_which_column, is_dna = self.is_dna);
        let choice = |&column: &usize| (header[column].as_str(), Text::verbatim(&header[column]));
        let question = Question::new("column".to_owned(), text, likely.iter().map(choice));
        let column = match likely[..] {
            [] => return Err(Error::Refused(say!(tokens_no_column, is_dna = self.is_dna))),
            [only] => Some(only),
            _ => question.answer(answers)?.and_then(|own| header.iter().position(|it| it == own)),
        };
        let id = header.iter().position(|heading| is_id(heading));
        let of_row = |row: &Vec<String>| {
            let label = id.map_or("", |id| &row[id]);
            let Some(column) = column else {
                let findings = vec![asking(question.clone())];
                return Entry { findings, ..entry(label, Ok(Content::Prepared)) };
            };
            entry(label, (self.of_cell)(&row[column]))
        };
        // A question about outcomes quotes cells, so no one's words or name may be among them.
        let rest = columns(&|column| !likely.contains(&column) && !is_id(&header[column]));
        let of_rest = |row: &Vec<String>| rest.iter().map(|&column| row[column].clone()).collect();
        let table = cells.iter().map(of_rest).collect();
        Ok(Entries { all: rows.iter().map(of_row).collect(), table: Some(table) })
    }
}
