//! FASTA, and sequences as plain text.

use super::{Dna, bits};
use crate::{Error, MOST_BYTES, Result};

pub struct Record {
    /// The first word of its header.
    pub name: Option<String>,
    /// One bad record does not hide the others.
    pub dna: Result<Dna>,
}

impl Dna {
    /// One sequence, as it is typed, pasted or kept in a cell. It may have a FASTA header.
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines = lines(text);
        if lines.first().is_some_and(is_header) {
            lines.remove(0);
        }
        joined(&lines)
    }
}

/// Every record. Lines with no header are told apart by `length`, the bases that the model takes.
pub fn read(text: &str, length: Option<usize>) -> Result<Vec<Record>> {
    let lines = lines(text);
    let first = lines.first().ok_or(Error::Empty)?;
    for (start, format) in [("@", "FASTQ"), ("LOCUS ", "GenBank"), ("##fileformat=VCF", "VCF")] {
        if first.1.starts_with(start) {
            return Err(Error::unsupported(format));
        }
    }
    if is_header(first) {
        let record = |lines: &[Line]| Record {
            name: lines[0].1.trim_start()[1..].split_whitespace().next().map(str::to_owned),
            dna: joined(&lines[1..]),
        };
        return Ok(lines.chunk_by(|_, next| !is_header(next)).map(record).collect());
    }
    let letters = |line: &Line| line.1.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_numbered = first.1.trim_start().starts_with(|own: char| own.is_ascii_digit());
    let total: usize = lines.iter().map(letters).sum();
    if lines.len() == 1 || is_numbered || Some(total) == length {
        return Ok(vec![Record { name: None, dna: Ok(joined(&lines)?) }]);
    }
    if lines.iter().all(|line| Some(letters(line)) == length) {
        return Ok(lines.chunks(1).map(|line| Record { name: None, dna: joined(line) }).collect());
    }
    match joined(&lines) {
        Err(error @ Error::NotABase { .. }) => Err(error),
        _ => Err(Error::UnclearLines { lines: lines.len() }),
    }
}

/// Its number from 1, and its text.
type Line<'a> = (usize, &'a str);

fn lines(text: &str) -> Vec<Line<'_>> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let all = (1..).zip(text.trim_start_matches('\u{feff}').split(ending));
    all.filter(|(_, line)| !line.trim().is_empty() && !line.starts_with(';')).collect()
}

fn is_header(line: &Line) -> bool {
    line.1.trim_start().starts_with('>')
}

fn joined(lines: &[Line]) -> Result<Dna> {
    let mut bases = Vec::new();
    for &(line, text) in lines {
        // GenBank's layout starts a line with the position of its first base.
        let position = (bases.len() + 1).to_string() + " ";
        let rest = text.trim_start().strip_prefix(&position).unwrap_or(text);
        let skipped = text.chars().count() - rest.chars().count();
        for (at, letter) in rest.chars().enumerate().filter(|own| !own.1.is_whitespace()) {
            let capital = u8::try_from(letter.to_ascii_uppercase()).ok();
            let base = capital.filter(|&capital| bits(capital).is_some());
            bases.push(base.ok_or(Error::NotABase { line, column: skipped + at + 1 })?);
            if bases.len() > MOST_BYTES {
                return Err(Error::TooLarge { what: "bases in a sequence", most: MOST_BYTES });
            }
        }
    }
    if bases.is_empty() {
        return Err(Error::Empty);
    }
    Ok(Dna { bases, removed: Vec::new() })
}
