//! Who a row of a table is, where a patient may have several.

use super::Records;
use super::message::ordinal;
use super::read::{Visit, among, words};
use super::text::is_missing;
use super::timeline::History;
use crate::words::{Text, say};

const NAME: &str = "name surname firstname lastname fullname nombre apellido apellidos";
const BED: &str = "bed room cama habitación habitacion";
/// These may stand beside either.
const FILLERS: &str = "patient pt paciente first last full given family no number nr de del";

impl Records {
    pub fn visit(&self, row: usize) -> Visit {
        let visits = self.visits.get_or_init(|| match self.history.as_deref() {
            Some(History::Visits(visits)) => visits.of_each_row(self),
            _ => Vec::new(),
        });
        visits.get(row).copied().unwrap_or_default()
    }

    /// How many rows are of a patient who has a later one.
    pub fn earlier_visits(&self) -> usize {
        (0..self.len()).filter(|&row| self.visit(row).later.is_some()).count()
    }

    /// As [`Self::name`], with the date of a visit. So an old result is nowhere shown as today's.
    pub fn dated_name(&self, row: usize) -> Text {
        let Visit { date, later, .. } = self.visit(row);
        let Some((id, date)) = self.id(row).zip(date) else { return self.name(row) };
        let number = ordinal(self.number(row));
        say!(ward_visit, id, date, number, is_earlier = later.is_some())
    }

    /// What the other columns have of the patient's name and bed.
    pub fn particulars(&self, row: usize) -> Vec<String> {
        let mut found = Vec::new();
        for extra in self.extras.iter() {
            let mut heading = words(&extra.name);
            heading.retain(|word| !among(FILLERS, word));
            let [word] = &heading[..] else { continue };
            let cell = extra.cells.get(self.number(row) - 1).unwrap_or_default().trim();
            if is_missing(cell) || Some(cell) == self.id(row) {
                continue;
            }
            if among(BED, word) && !words(cell).contains(word) {
                found.push(format!("{} {cell}", extra.name));
            } else if among(BED, word) || among(NAME, word) {
                found.push(cell.to_owned());
            }
        }
        found
    }
}
