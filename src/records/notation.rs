//! Numbers with a decimal point or a decimal comma, and with their thousands marked or not.

/// What a file has shown of its decimal mark.
#[derive(Debug, Clone, Copy, Default)]
pub struct Notation {
    point: bool,
    comma: bool,
    /// With no other sign, take `1.200` for a decimal. Semicolons come from places where it is not.
    expects_point: bool,
}

#[derive(Debug, PartialEq)]
pub enum Reading {
    Number(f64),
    /// `1,200`, with nothing to settle it.
    Ambiguous,
    NotANumber,
}

impl Notation {
    /// For a lone value typed into the form.
    pub const TYPED: Self = Self { point: false, comma: false, expects_point: true };

    pub fn for_separator(separator: u8) -> Self {
        Self { expects_point: separator != b';', ..Self::default() }
    }

    /// Learns from a cell that can be read in only one way.
    pub fn observe(&mut self, cell: &str) {
        if cell.contains(',') || (!self.point && cell.contains('.')) {
            let (point, comma) = (parse(cell, '.'), parse(cell, ','));
            self.point |= point.is_some() && comma.is_none();
            self.comma |= comma.is_some() && point.is_none();
        }
    }

    pub fn read(self, cell: &str) -> Reading {
        let settled_on_point = self.point && !self.comma;
        let as_comma = || parse(cell, ',');
        match parse(cell, '.') {
            Some(value) if settled_on_point => Reading::Number(value),
            Some(value) => match as_comma() {
                Some(other) if other == value => Reading::Number(value),
                Some(other) if self.comma && !self.point => Reading::Number(other),
                Some(_) if self.comma || !self.expects_point || cell.contains(',') => {
                    Reading::Ambiguous
                }
                _ => Reading::Number(value),
            },
            None => as_comma().map_or(Reading::NotANumber, Reading::Number),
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
    use super::Reading::{Ambiguous, NotANumber, Number};
    use super::*;

    fn after(separator: u8, cells: &[&str]) -> Notation {
        let mut notation = Notation::for_separator(separator);
        cells.iter().for_each(|cell| notation.observe(cell));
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
        assert_eq!(after(b',', &["2.4"]).read("1,200"), Number(1200.0));
        assert_eq!(after(b';', &["2,4"]).read("1,200"), Number(1.2));
        assert_eq!(after(b';', &["2,4"]).read("1.200"), Number(1200.0));
        assert_eq!(after(b';', &["2,4", "2.4"]).read("1.200"), Ambiguous);
    }
}
