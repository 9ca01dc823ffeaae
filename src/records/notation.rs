//! Numbers with a decimal point or a decimal comma, and with their thousands marked or not.

/// What a file has shown of its decimal mark.
#[derive(Debug, Clone, Copy, Default)]
pub struct Notation {
    point: bool,
    comma: bool,
    /// The mark that goes with the file's separator, if one does.
    usual: Option<char>,
}

#[derive(Debug, PartialEq)]
pub enum Reading {
    Number(f64),
    /// `1,200` as 1200, on the evidence of other cells.
    Thousands(f64),
    /// `1,200`, with nothing to settle it.
    Ambiguous,
    NotANumber,
}

impl Notation {
    /// For a lone value typed into the form, and for JSON, whose own mark is the point.
    pub const TYPED: Self = Self { point: false, comma: false, usual: Some('.') };

    pub fn for_separator(separator: u8) -> Self {
        let usual = match separator {
            b',' => Some('.'),
            b';' => Some(','),
            _ => None,
        };
        Self { usual, ..Self::default() }
    }

    /// Whether the file has shown this decimal mark, and not the other.
    #[inline]
    pub fn has_only(self, mark: u8) -> bool {
        self.point != self.comma && self.point == (mark == b'.')
    }

    /// A quick test of a cell.
    pub fn may_learn_from(self, text: &str) -> bool {
        text.contains(',') || (!self.point && text.contains('.'))
    }

    /// Learns from a cell that can be read in only one way.
    pub fn observe(&mut self, cell: &str) {
        if self.may_learn_from(cell) {
            let fits_point = parse(cell, '.').is_some();
            let fits_comma = parse(cell, ',').is_some();
            self.point |= fits_point && !fits_comma;
            self.comma |= fits_comma && !fits_point;
        }
    }

    pub fn read(self, cell: &str) -> Reading {
        let as_point = parse(cell, '.');
        if let Some(value) = as_point.filter(|_| self.point && !self.comma && !cell.contains(',')) {
            return Reading::Number(value);
        }
        let (as_point, as_comma) = match (as_point, parse(cell, ',')) {
            (Some(as_point), Some(as_comma)) if as_point != as_comma => (as_point, as_comma),
            (as_point, as_comma) => {
                return as_point.or(as_comma).map_or(Reading::NotANumber, Reading::Number);
            }
        };
        let (mark, value) = match (self.point, self.comma) {
            (true, false) => ('.', as_point),
            (false, true) => (',', as_comma),
            (false, false) if self.usual == Some('.') && cell.contains('.') => ('.', as_point),
            _ => return Reading::Ambiguous,
        };
        match self.usual {
            _ if cell.contains(mark) => Reading::Number(value),
            // One stray cell must not multiply a column by a thousand.
            Some(usual) if usual != mark => Reading::Ambiguous,
            _ => Reading::Thousands(value),
        }
    }
}

/// The value if `decimal` is the decimal mark. Rounding is correct, which matters at a threshold.
fn parse(cell: &str, decimal: char) -> Option<f64> {
    let plain = |text: &str| text.parse().ok().filter(|_| text.bytes().any(|b| b.is_ascii_digit()));
    if let Some(value) = plain(cell).filter(|_| decimal == '.' || !cell.contains('.')) {
        return Some(value);
    }
    let (sign, digits) = match cell.strip_prefix(['-', '−']) {
        Some(digits) => ("-", digits),
        None => ("", cell.strip_prefix('+').unwrap_or(cell)),
    };
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let marks = [if decimal == '.' { ',' } else { '.' }, ' ', '\u{a0}', '\u{202f}', '\'', '’'];
    let groups: Vec<_> = whole.split(marks).collect();
    let (first, rest) = groups.split_first()?;
    let well_grouped = rest.is_empty()
        || ((1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.iter().all(|g| g.len() == 3));
    let whole = groups.concat();
    (well_grouped && is_digits(&whole)).then(|| plain(&format!("{sign}{whole}.{fraction}")))?
}

#[cfg(test)]
mod tests {
    use super::Reading::{Ambiguous, NotANumber, Number, Thousands};
    use super::*;

    fn after(separator: u8, cells: &[&str]) -> Notation {
        let mut notation = Notation::for_separator(separator);
        for cell in cells {
            notation.observe(cell);
        }
        notation
    }

    #[test]
    fn a_cell_with_one_reading_needs_no_other_sign() {
        let cases = [("2,4", 2.4), ("0,125", 0.125), ("1.234,5", 1234.5), ("1,234.5", 1234.5)];
        let more = [("1 200", 1200.0), ("−1.5", -1.5), ("1,5E-3", 0.0015), ("1,200,000", 1.2e6)];
        for (cell, value) in cases.into_iter().chain(more) {
            assert_eq!(after(b';', &[]).read(cell), Number(value), "{cell}");
        }
        for cell in ["inf", "1,2,3", "<0.01", "12 34", "1.2.3", "--1", "5%", ",", "0x10", "120/80"]
        {
            assert_eq!(after(b',', &[]).read(cell), NotANumber, "{cell}");
        }
    }

    #[test]
    fn other_cells_settle_a_cell_with_two_readings() {
        assert_eq!(after(b',', &[]).read("1,200"), Ambiguous);
        assert_eq!(after(b',', &[]).read("1.200"), Number(1.2));
        assert_eq!(after(b';', &[]).read("1.200"), Ambiguous);
        assert_eq!(after(b'\t', &[]).read("1.200"), Ambiguous);
        assert_eq!(after(b'\t', &["0.125"]).read("1.200"), Number(1.2));
        assert_eq!(after(b',', &["2.4"]).read("1,200"), Thousands(1200.0));
        assert_eq!(after(b';', &["2,4"]).read("1,200"), Number(1.2));
        assert_eq!(after(b';', &["2,4"]).read("1.200"), Thousands(1200.0));
        assert_eq!(after(b',', &["1,5"]).read("1.015"), Ambiguous);
        assert_eq!(after(b';', &["70.5"]).read("1,015"), Ambiguous);
        assert_eq!(after(b';', &["2,4", "2.4"]).read("1.200"), Ambiguous);
    }
}
