//! One row's cells.

use std::ops::{Index, Range};
use std::rc::Rc;

use csv::StringRecord;

use super::grid::Grid;
use crate::records::notation::Notation;

#[derive(Clone)]
pub enum Cells {
    Own(StringRecord),
    /// By their places in it.
    Of(Rc<Grid>, Range<usize>),
}

impl Cells {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Own(cells) => cells.len(),
            Self::Of(_, places) => places.len(),
        }
    }

    #[inline]
    pub fn get(&self, column: usize) -> Option<&str> {
        match self {
            Self::Own(cells) => cells.get(column),
            Self::Of(grid, places) => {
                (column < places.len()).then(|| grid.text(places.start + column))
            }
        }
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.len()).map(|column| &self[column])
    }

    /// What `notation` would read each cell as, if that is known already.
    #[inline]
    pub fn numbers(&self, notation: Notation) -> Numbers<'_> {
        match self {
            Self::Of(grid, places) if grid.mark().is_none_or(|mark| notation.has_only(mark)) => {
                Numbers(grid.numbers(places.clone()))
            }
            _ => Numbers(&[]),
        }
    }
}

/// The cells that are plain numbers, with nothing around them.
#[derive(Clone, Copy)]
pub struct Numbers<'a>(&'a [f64]);

impl Numbers<'_> {
    #[inline]
    pub fn get(self, column: usize) -> Option<f64> {
        self.0.get(column).copied().filter(|number| !number.is_nan())
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::Own(StringRecord::new())
    }
}

impl Index<usize> for Cells {
    type Output = str;

    #[inline]
    fn index(&self, column: usize) -> &str {
        self.get(column).expect("the row has that column")
    }
}

impl<T: AsRef<str>> FromIterator<T> for Cells {
    fn from_iter<I: IntoIterator<Item = T>>(cells: I) -> Self {
        Self::Own(cells.into_iter().collect())
    }
}

impl<T: AsRef<str>> Extend<T> for Cells {
    fn extend<I: IntoIterator<Item = T>>(&mut self, cells: I) {
        if let Self::Of(..) = self {
            *self = self.iter().collect();
        }
        if let Self::Own(own) = self {
            own.extend(cells);
        }
    }
}
