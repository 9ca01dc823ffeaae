//! A table with a row for each recording: its outcome, further inputs and the author's prediction.

use std::collections::{HashMap, HashSet};

use crate::format::table;
use crate::words::{Text, say};
use crate::{Error, Result};

/// Without its column of file names, which may be the patients' own.
pub struct Table {
    pub header: Vec<String>,
    /// One for each case. That of a case which the table does not list is empty.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// `files` has the name of each case's. Rows are taken in order only where no names could tell.
    pub fn matched(cells: &[Vec<String>], files: &[&str]) -> Result<Self> {
        let (header, rows) = cells.split_first().ok_or(Error::Empty)?;
        if let Some(place) = rows.iter().position(|row| row.len() != header.len()) {
            return Err(Error::Refused(say!(cases_table_ragged, number = place + 1)));
        }
        let is_one_file = files.iter().all(|file| *file == files[0]);
        let naming = naming_column(rows, files).filter(|_| files.len() == 1 || !is_one_file);
        let Some(column) = naming else {
            if !is_one_file {
                return Err(Error::Refused(say!(cases_table_unnamed)));
            }
            if rows.len() != files.len() {
                let (rows, count) = (rows.len(), files.len());
                return Err(Error::Refused(say!(cases_table_count, rows, count)));
            }
            return Ok(Self { header: header.clone(), rows: rows.to_vec() });
        };
        let without_names = |row: &[String]| [&row[..column], &row[column + 1..]].concat();
        let mut by_name = HashMap::new();
        for row in rows {
            by_name.entry(stem(&row[column])).and_modify(|own| *own = None).or_insert(Some(row));
        }
        let (mut matched, mut seen) = (Vec::new(), HashSet::new());
        for file in files {
            let is_shared = !seen.insert(stem(file));
            matched.push(match by_name.get(stem(file)) {
                None => vec![String::new(); header.len() - 1],
                Some(Some(row)) if !is_shared => without_names(row),
                Some(_) => {
                    let name = Text::quoted(stem(file));
                    return Err(Error::Refused(say!(cases_table_repeated, name)));
                }
            });
        }
        Ok(Self { header: without_names(header), rows: matched })
    }

    /// One case's row under the header, as CSV.
    pub fn written(&self, case: usize) -> String {
        table::lines([self.header.clone(), self.rows[case].clone()])
    }
}

/// The column that names the most of the files, if any names one.
pub fn naming_column(rows: &[Vec<String>], files: &[&str]) -> Option<usize> {
    let stems: HashSet<_> = files.iter().map(|file| stem(file)).collect();
    let named = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column)).map(|cell| stem(cell));
        let found = cells.filter(|cell| !cell.is_empty() && stems.contains(cell));
        found.collect::<HashSet<_>>().len()
    };
    let counts = (0..rows.first()?.len()).rev().map(|column| (column, named(column)));
    // A label of 1 is not the name of 1.hea.
    let least = stems.len().div_ceil(2);
    counts.max_by_key(|own| own.1).filter(|own| own.1 >= least).map(|own| own.0)
}

/// A file's name without its folders, or an extension of letters.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let parts = name.rsplit_once('.').filter(|own| own.1.starts_with(char::is_alphabetic));
    parts.map_or(name, |own| own.0)
}
