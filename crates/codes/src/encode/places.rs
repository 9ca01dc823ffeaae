//! Where each visit, or each token of a list, goes along the input, and what is cut off.

use std::ops::Range;

use super::{Encoder, MOST_VALUES};
use crate::{Encoding, Error, History, Order, Result, Side};

#[derive(Clone)]
pub struct Place {
    pub visit: usize,
    /// The visit's place among those that the input has, in its order.
    pub number: usize,
    /// Those of the visit's codes that it has.
    pub codes: Range<usize>,
    /// In a list, in place of a code.
    pub special: Option<usize>,
}

pub struct Placed {
    /// `None` for padding.
    pub places: Vec<Option<Place>>,
    /// The visits that the input has, the oldest first.
    pub visits: Vec<usize>,
    pub slots: usize,
    /// For each of the history's visits, its first item.
    pub first_items: Vec<usize>,
    pub cut: Vec<usize>,
}

/// A visit, and those of its codes that there is room for.
type Part = (usize, Range<usize>);

impl Encoder {
    pub(super) fn placed(&self, history: &History) -> Result<Placed> {
        let card = &self.steps.history;
        let mut first_items = vec![0];
        let mut parts = Vec::new();
        for (place, visit) in history.visits.iter().enumerate() {
            first_items.push(first_items[place] + visit.count());
            if visit.count() > 0 || card.keep_empty_visits {
                parts.push((place, 0..visit.codes.len().min(self.slots.unwrap_or(usize::MAX))));
            }
        }
        // What-if may take every code away, and a model still needs a visit.
        if parts.is_empty() {
            parts.push((history.visits.len().checked_sub(1).ok_or(Error::Empty)?, 0..0));
        }
        let mut parts = self.truncated(parts)?;

        let mut is_kept = vec![false; first_items[history.visits.len()]];
        for (visit, codes) in &parts {
            let items = &mut is_kept[first_items[*visit]..first_items[visit + 1]];
            items[codes.clone()].fill(true);
            items[history.visits[*visit].codes.len()..].fill(true);
        }
        let cut = (0..is_kept.len()).filter(|&item| !is_kept[item]).collect();
        let visits = parts.iter().map(|own| own.0).collect();
        let fullest = parts.iter().map(|own| own.1.len()).fold(1, usize::max);
        if card.order == Some(Order::NewestFirst) {
            parts.reverse();
        }
        let mut places = self.places(parts);
        // The last visit of a list that was cut short has no room for its separator.
        places.truncate(self.most().unwrap_or(usize::MAX));
        let places = self.padded(places)?;
        Ok(Placed { places, visits, slots: self.slots.unwrap_or(fullest), first_items, cut })
    }

    /// A list is cut as a list of tokens is, and so in the middle of a visit.
    fn truncated(&self, mut parts: Vec<Part>) -> Result<Vec<Part>> {
        let Some(most) = self.most() else { return Ok(parts) };
        let is_list = self.encoding == Encoding::List;
        let separators = usize::from(self.vocabulary.separator.is_some());
        let size = |part: &Part| if is_list { part.1.len() + separators } else { 1 };
        let starts = usize::from(self.vocabulary.start.is_some());
        let found = starts + parts.iter().map(size).sum::<usize>();
        if found <= most {
            return Ok(parts);
        }
        let loses_oldest =
            self.steps.truncation.ok_or(Error::TooLong { found, most })? == Side::Start;
        let is_oldest_first = self.steps.history.order != Some(Order::NewestFirst);
        if loses_oldest {
            parts.reverse();
        }
        let mut room = most - starts;
        let mut kept = Vec::new();
        for part in parts {
            let Some(excess) = size(&part).checked_sub(room).filter(|&excess| excess > 0) else {
                room -= size(&part);
                kept.push(part);
                continue;
            };
            let count = part.1.end;
            if is_list && room > 0 && loses_oldest == is_oldest_first {
                kept.push((part.0, excess..count));
            } else if is_list && room > 0 {
                kept.push((part.0, 0..room));
            }
            break;
        }
        if loses_oldest {
            kept.reverse();
        }
        Ok(kept)
    }

    fn places(&self, parts: Vec<Part>) -> Vec<Place> {
        let mut places = Vec::new();
        for (number, (visit, codes)) in parts.into_iter().enumerate() {
            let place = |codes, special| Place { visit, number, codes, special };
            if self.encoding != Encoding::List {
                places.push(place(codes, None));
                continue;
            }
            let special = |token: Option<usize>| token.map(|token| place(0..0, Some(token)));
            places.extend(special(self.vocabulary.start).filter(|_| number == 0));
            places.extend(codes.map(|at| place(at..at + 1, None)));
            places.extend(special(self.vocabulary.separator));
        }
        places
    }

    fn padded(&self, places: Vec<Place>) -> Result<Vec<Option<Place>>> {
        let count = places.len();
        let length = self.length.filter(|_| self.encoding != Encoding::Bag).unwrap_or(count.max(1));
        if length > MOST_VALUES {
            return Err(Error::TooLarge { what: "values in an input", most: MOST_VALUES });
        }
        let mut padded: Vec<_> = places.into_iter().map(Some).collect();
        padded.resize(length, None);
        if self.steps.padding == Some(Side::Start) {
            padded.rotate_right(length - count);
        }
        Ok(padded)
    }
}
