//! The values of each input, by its role.

use super::places::{Place, Placed};
use super::{Encoder, MOST_VALUES, NO_OWNER};
use crate::{Clock, Encoding, Error, Fill, History, Result, Role};

const DAYS_IN_YEAR: f64 = 365.25;

#[derive(Default)]
pub struct Filled {
    pub shape: Vec<usize>,
    pub values: Vec<f32>,
    pub owners: Vec<u32>,
}

pub struct Filler<'a> {
    encoder: &'a Encoder,
    history: &'a History,
    placed: &'a Placed,
}

impl Filled {
    fn set(&mut self, at: usize, value: f32, owner: u32) {
        (self.values[at], self.owners[at]) = (value, owner);
    }
}

impl<'a> Filler<'a> {
    pub fn new(encoder: &'a Encoder, history: &'a History, placed: &'a Placed) -> Self {
        Self { encoder, history, placed }
    }

    pub fn filled(&self, role: Role, declared: &[Option<usize>]) -> Result<Filled> {
        let Self { encoder, placed, .. } = self;
        let length = placed.places.len();
        let shape = encoder.shape(role, declared, length, placed.slots);
        let size = shape.iter().fold(1usize, |size, &axis| size.saturating_mul(axis));
        if size > MOST_VALUES {
            return Err(Error::TooLarge { what: "values in an input", most: MOST_VALUES });
        }
        let has_indices = matches!(encoder.encoding, Encoding::Indices | Encoding::List);
        let padding = match role {
            Role::Codes if has_indices => encoder.vocabulary.pad.unwrap_or(0) as f32,
            Role::PaddingMask => 1.0,
            Role::Lengths => placed.places.iter().flatten().count() as f32,
            _ => 0.0,
        };
        let mut filled =
            Filled { shape, values: vec![padding; size], owners: vec![NO_OWNER; size] };
        let width = if encoder.encoding == Encoding::Bag { 0 } else { size / length };
        for (along, place) in placed.places.iter().enumerate() {
            let at = along * width;
            match (role, place) {
                (Role::Positions, _) => filled.values[at] = along as f32,
                (Role::Lengths, _) | (_, None) => {}
                (Role::Codes, Some(place)) => self.codes(&mut filled, at, place)?,
                (Role::Mask | Role::PaddingMask, Some(place)) => {
                    let has_slots = encoder.encoding == Encoding::Indices && width > 1;
                    let count = if has_slots { place.codes.len() } else { 1 };
                    filled.values[at..at + count].fill(1.0 - padding);
                }
                (Role::Segments, Some(place)) => filled.values[at] = (place.number % 2) as f32,
                (Role::VisitNumbers, Some(place)) => filled.values[at] = place.number as f32,
                (Role::DaysBetween | Role::DaysSinceFirst | Role::DaysBeforeLast, Some(place)) => {
                    filled.values[at] = self.days(role, place.visit)?;
                }
                (Role::Ages, Some(place)) => filled.values[at] = self.age(place.visit)?,
                (Role::Measures, Some(place)) => self.measures(&mut filled, at, place.visit)?,
                (Role::MeasureMask, Some(place)) => {
                    for measure in 0..width {
                        if let Some((_, owner)) = self.measured(place.visit, measure) {
                            filled.set(at + measure, 1.0, owner);
                        }
                    }
                }
            }
        }
        Ok(filled)
    }

    fn codes(&self, filled: &mut Filled, at: usize, place: &Place) -> Result<()> {
        let encoder = self.encoder;
        if let Some(token) = place.special {
            filled.values[at] = token as f32;
        }
        for (slot, own) in place.codes.clone().enumerate() {
            let code = self.history.visits[place.visit].codes[own];
            let owner = (self.placed.first_items[place.visit] + own) as u32;
            match encoder.encoding {
                Encoding::Indices | Encoding::List => filled.set(at + slot, code as f32, owner),
                Encoding::MultiHot => filled.set(at + code, 1.0, owner),
                Encoding::Bag => {
                    let before = if encoder.steps.history.counts == Some(true) {
                        filled.values[code]
                    } else {
                        0.0
                    };
                    filled.set(code, before + 1.0, owner);
                }
            }
        }
        if encoder.appended() > 0 {
            self.measures(filled, at + encoder.vocabulary.len(), place.visit)?;
        }
        Ok(())
    }

    /// Its value and its item.
    fn measured(&self, visit: usize, measure: usize) -> Option<(f64, u32)> {
        let own = &self.history.visits[visit];
        let place = own.measures.iter().position(|own| own.0 == measure)?;
        let item = self.placed.first_items[visit] + own.codes.len() + place;
        Some((own.measures[place].1, item as u32))
    }

    fn measures(&self, filled: &mut Filled, at: usize, visit: usize) -> Result<()> {
        for (measure, card) in self.encoder.steps.history.measures.iter().enumerate() {
            let mean = card.mean.map(|mean| (mean, NO_OWNER));
            let stand_in = || match card.fill? {
                Fill::Forward => {
                    let mut earlier = self.earlier(visit).iter().rev();
                    earlier.find_map(|&own| self.measured(own, measure)).or(mean)
                }
                Fill::Mean => mean,
                Fill::Zero => Some((0.0, NO_OWNER)),
            };
            let gap = || Error::Gap { measure: card.shown().to_owned() };
            let (value, owner) = self.measured(visit, measure).or_else(stand_in).ok_or_else(gap)?;
            filled.set(at + measure, card.scaled(value), owner);
        }
        Ok(())
    }

    /// Among those that the input has.
    fn earlier(&self, visit: usize) -> &[usize] {
        &self.placed.visits[..self.placed.visits.partition_point(|&own| own < visit)]
    }

    fn time(&self, visit: usize) -> Result<f64> {
        let is_timed = self.history.clock != Clock::Numbers;
        is_timed.then(|| self.history.visits[visit].time).ok_or(Error::NoDates)
    }

    fn days(&self, role: Role, visit: usize) -> Result<f32> {
        let other = match role {
            Role::DaysBetween => self.earlier(visit).last(),
            Role::DaysSinceFirst => self.placed.visits.first(),
            _ => self.placed.visits.last(),
        };
        let days = (self.time(visit)? - self.time(*other.unwrap_or(&visit))?).abs();
        Ok(self.encoder.steps.history.days.scaled(days))
    }

    fn age(&self, visit: usize) -> Result<f32> {
        let days = self.time(visit)? - self.history.born.ok_or(Error::NoBirth)?;
        Ok(((days / DAYS_IN_YEAR).floor() + self.encoder.steps.history.age_offset as f64) as f32)
    }
}
