//! Delimited text, split into cells once, with its plain numbers read on the way.
//!
//! It depends on no model, so every pass over the rows and every later card can use it.

use std::ops::Range;
use std::rc::Rc;

/// A larger text is split again for each pass. A cell takes 12 bytes here.
const MOST_CELLS: usize = 16_000_000;
/// With no more digits, a number without its mark is an exact `f64`, and so is its power of ten.
const EXACT_DIGITS: usize = 15;
const POWERS: [f64; EXACT_DIGITS + 1] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

pub struct Grid {
    /// Without the quotes. A cell ends one byte before the next place starts.
    text: Rc<String>,
    /// A place for each cell, and one more after each row.
    starts: Vec<u32>,
    /// For each place. NaN unless it is a plain number.
    numbers: Vec<f64>,
    /// The decimal mark of all the `numbers` that have one.
    mark: Option<u8>,
    /// Each row's line, and the place after its last cell.
    rows: Vec<[u32; 2]>,
}

impl Grid {
    /// `None` if the text is too large, or has quotes that are not as RFC 4180 has them.
    pub fn split(text: &Rc<String>, separator: u8) -> Option<Self> {
        let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
        let lines = 1 + count(b'\n').max(count(b'\r'));
        let places = count(separator) + 2 * lines;
        if places > MOST_CELLS || text.starts_with('\u{feff}') {
            return None;
        }
        let mut grid = Self {
            text: Rc::clone(text),
            starts: Vec::with_capacity(places),
            numbers: Vec::with_capacity(places),
            mark: None,
            rows: Vec::with_capacity(lines),
        };
        let mut splitter =
            Splitter { text, separator, line: 1, mark: None, unquoted: String::new(), copied: 0 };
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            if is_break(byte) {
                splitter.count_break(at);
                at += 1;
            } else {
                at = splitter.row(at, &mut grid)?;
            }
        }
        grid.mark = splitter.mark;
        if splitter.copied > 0 {
            splitter.unquoted.push_str(&text[splitter.copied..]);
            grid.text = Rc::new(splitter.unquoted);
        }
        Some(grid)
    }

    /// Each row's line, and its cells' places.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.rows.iter().scan(0, |first, &[line, end]| {
            Some((line as usize, std::mem::replace(first, end as usize + 1)..end as usize))
        })
    }

    #[inline]
    pub fn text(&self, place: usize) -> &str {
        &self.text[self.starts[place] as usize..self.starts[place + 1] as usize - 1]
    }

    #[inline]
    pub fn numbers(&self, places: Range<usize>) -> &[f64] {
        &self.numbers[places]
    }

    #[inline]
    pub fn mark(&self) -> Option<u8> {
        self.mark
    }
}

struct Splitter<'a> {
    text: &'a str,
    separator: u8,
    line: u32,
    mark: Option<u8>,
    /// The text up to `copied`, which is just after the last quote, without its quotes.
    unquoted: String,
    copied: usize,
}

/// The longest run of text that could be a plain number.
struct Numeral {
    end: usize,
    /// NaN if it is none.
    value: f64,
    mark: Option<u8>,
}

impl Splitter<'_> {
    /// The text ends as a line does.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    #[inline(always)]
    fn ends_cell(&self, at: usize) -> bool {
        let byte = self.byte(at);
        byte == self.separator || is_break(byte)
    }

    fn count_break(&mut self, at: usize) {
        let is_half = self.byte(at) == b'\r' && self.text.as_bytes().get(at + 1) == Some(&b'\n');
        self.line += u32::from(!is_half);
    }

    /// It gives where the row ends.
    fn row(&mut self, mut at: usize, grid: &mut Grid) -> Option<usize> {
        let line = self.line;
        loop {
            grid.starts.push((self.unquoted.len() + at - self.copied) as u32);
            let is_quoted = self.byte(at) == b'"';
            let start = at + usize::from(is_quoted);
            let numeral = self.numeral(start);
            at = numeral.end;
            if is_quoted {
                at = self.closing_quote(start)?;
            } else {
                while !self.ends_cell(at) {
                    at += 1;
                }
            }
            if at == numeral.end {
                grid.numbers.push(numeral.value);
                self.mark = self.mark.or(numeral.mark);
            } else if self.byte(start) == b' ' && self.text[start..at].contains('"') {
                return None;
            } else {
                grid.numbers.push(f64::NAN);
            }
            at += usize::from(is_quoted);
            if self.byte(at) != self.separator {
                break;
            }
            at += 1;
        }
        grid.rows.push([line, grid.starts.len() as u32]);
        grid.starts.push((self.unquoted.len() + at + 1 - self.copied) as u32);
        grid.numbers.push(f64::NAN);
        Some(at)
    }

    /// Of the cell whose text has this `start`.
    fn closing_quote(&mut self, start: usize) -> Option<usize> {
        self.drop_quote(start - 1);
        let mut at = start;
        loop {
            match *self.text.as_bytes().get(at)? {
                b'"' => {
                    self.drop_quote(at);
                    if self.byte(at + 1) != b'"' {
                        return self.ends_cell(at + 1).then_some(at);
                    }
                    at += 1;
                }
                b'\r' | b'\n' => self.count_break(at),
                _ => {}
            }
            at += 1;
        }
    }

    fn drop_quote(&mut self, at: usize) {
        if self.copied == 0 {
            self.unquoted.reserve_exact(self.text.len());
        }
        self.unquoted.push_str(&self.text[self.copied..at]);
        self.copied = at + 1;
    }

    /// Digits, with perhaps a minus sign, decimals and an exponent.
    #[inline(always)]
    fn numeral(&self, start: usize) -> Numeral {
        let is_negative = self.byte(start) == b'-';
        let first = start + usize::from(is_negative);
        let (mut end, mut whole) = self.digits(first, 0);
        let mut count = end - first;
        if count == 0 {
            return Numeral { end: start, value: f64::NAN, mark: None };
        }
        let next = self.byte(end);
        let may_be_mark = next == b'.' || (next == b',' && self.separator != b',');
        let mut mark = None;
        let mut decimals = 0;
        if may_be_mark && self.mark.is_none_or(|mark| mark == next) {
            mark = Some(next);
            let first = end + 1;
            (end, whole) = self.digits(first, whole);
            decimals = end - first;
            count += decimals;
        }
        if self.byte(end) | 0x20 == b'e' {
            let is_signed = matches!(self.byte(end + 1), b'+' | b'-');
            (end, _) = self.digits(end + 1 + usize::from(is_signed), 0);
        } else if count <= EXACT_DIGITS {
            let size = whole as i64 as f64 / POWERS[decimals];
            let value = f64::from_bits(size.to_bits() | (u64::from(is_negative) << 63));
            return Numeral { end, value, mark };
        }
        Numeral { end, value: parsed(&self.text[start..end], mark), mark }
    }

    /// Where they end, and `whole` with them after it.
    #[inline(always)]
    fn digits(&self, mut at: usize, mut whole: u64) -> (usize, u64) {
        while let digit @ 0..=9 = self.byte(at).wrapping_sub(b'0') {
            whole = whole.wrapping_mul(10).wrapping_add(digit.into());
            at += 1;
        }
        (at, whole)
    }
}

fn parsed(text: &str, mark: Option<u8>) -> f64 {
    let value = if mark == Some(b',') { text.replace(',', ".").parse() } else { text.parse() };
    value.unwrap_or(f64::NAN)
}

#[inline(always)]
fn is_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}
