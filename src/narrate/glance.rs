//! The headline's sentences, sorted for a reader with one glance: a scale, what must be read, and the rest.

use serde::Serialize;
use tsify::Tsify;

use super::gauge::{Gauge, GaugeMark, Reach};
use super::headline::{average_of, caveats, how_many, impossibility, side_of, unit_of};
use super::{Frequency, denominator, figure, level_text, prediction, range};
use crate::order::Order;
use crate::schema::{Quantity, Schema};
use crate::words::{Text, say};

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Glance {
    /// An amount's, to stand beside its figure.
    pub unit: Option<Text>,
    /// What must be read with the figure. It may be empty.
    pub reading: Text,
    /// Null for a class, and for an amount with nothing to set it against.
    pub gauge: Option<Gauge>,
    /// "At or above the 50% threshold"
    pub side: Option<Text>,
    /// The sentences that the scale stands for.
    pub in_words: Text,
}

/// The group whose average a prediction is set against.
pub struct Peers {
    pub name: Text,
    pub is_narrowed: bool,
    /// `None` until the cohort has been scored.
    pub spread: Option<Spread>,
}

/// A group's predictions.
#[derive(Debug, Clone, Copy)]
pub struct Spread {
    pub average: f64,
    pub extent: [f64; 2],
}

/// One patient's prediction, and what it is held against.
pub struct Standing<'a> {
    pub schema: &'a Schema,
    pub output: usize,
    /// The lowest and the highest, which differ only for a range.
    pub own: [f64; 2],
    pub peers: Option<Peers>,
    /// The user's own threshold.
    pub chosen: Option<f64>,
}

struct Level {
    value: f64,
    label: Option<Text>,
    is_chosen: bool,
}

impl Standing<'_> {
    pub fn glance(&self) -> Glance {
        let levels = self.levels();
        let unit = unit_of(self.schema, self.output);
        let caveats = match unit {
            Some(_) => impossibility(self.schema, self.output, self.own).unwrap_or_default(),
            None => caveats(self.schema, self.output, self.own),
        };
        // With nothing to compare, the frequency is all that there is to say.
        let [shown, folded] = if self.is_alone(&levels) {
            [self.frequency(), None]
        } else {
            [None, self.frequency()]
        };
        let concerning = self.concerning(&levels);
        let sentence = concerning
            .filter(|_| self.is_point())
            .map(|level| side_of(self.quantity(), self.own[0], level.value, level.label.clone()));
        let all = (levels.len() > 1).then(|| self.listed(&levels));
        Glance {
            unit,
            reading: shown.unwrap_or_default().then(caveats),
            gauge: self.gauge(&levels),
            side: concerning.map(|level| self.side(level)),
            in_words: folded.unwrap_or_default().then(self.comparison()).then(sentence).then(all),
        }
    }

    fn quantity(&self) -> Quantity {
        self.schema.shown_quantity(self.output)
    }

    fn is_point(&self) -> bool {
        self.own[0] == self.own[1]
    }

    fn is_alone(&self, levels: &[Level]) -> bool {
        self.peers.is_none() && levels.is_empty()
    }

    fn spread(&self) -> Option<Spread> {
        self.peers.as_ref()?.spread
    }

    fn total(&self) -> usize {
        denominator(self.own[0], self.spread().map(|spread| spread.average))
    }

    fn frequency(&self) -> Option<Text> {
        (self.quantity() == Quantity::Probability && self.is_point())
            .then(|| how_many(self.schema, self.output, Frequency::new(self.own[0], self.total())))
    }

    fn comparison(&self) -> Option<Text> {
        let name = self.peers.as_ref()?.name.clone();
        Some(average_of(name, self.quantity(), self.spread()?.average, self.total()))
    }

    /// The card's and the user's, from the lowest up.
    fn levels(&self) -> Vec<Level> {
        let cards = self.schema.thresholds(self.output);
        let cards =
            cards.filter(|&(value, _)| Some(value) != self.chosen).map(|(value, label)| Level {
                value,
                label: label.map(|own| self.schema.threshold_label(own)),
                is_chosen: false,
            });
        let label = Some(say!(headline_chosen_threshold));
        let chosen = self.chosen.map(|value| Level { value, label, is_chosen: true });
        let mut levels: Vec<_> = cards.chain(chosen).collect();
        levels.order_by(|a, b| a.value.total_cmp(&b.value));
        levels
    }

    /// The user's, or else the one that the card's rule gives for the top of a range.
    fn concerning<'a>(&self, levels: &'a [Level]) -> Option<&'a Level> {
        let cards = || Some(self.schema.threshold_for(self.output, self.own[1])?.0);
        let wanted = self.chosen.or_else(cards)?;
        levels.iter().rfind(|level| level.value == wanted)
    }

    fn side(&self, level: &Level) -> Text {
        let side = match self.own.map(|end| end >= level.value) {
            [true, _] => "above",
            [false, true] => "across",
            [false, false] => "below",
        };
        say!(
            glance_side,
            side,
            level = level_text(self.quantity(), level.value),
            has_label = level.label.is_some(),
            label = level.label.clone().unwrap_or_default(),
        )
    }

    fn listed(&self, levels: &[Level]) -> Text {
        let named = |level: &Level| {
            say!(
                glance_level,
                level = level_text(self.quantity(), level.value),
                has_label = level.label.is_some(),
                label = level.label.clone().unwrap_or_default(),
            )
        };
        say!(glance_levels, count = levels.len(), levels = Text::all_of(levels.iter().map(named)))
    }

    fn reach(&self, levels: &[Level]) -> Option<Reach> {
        let spread = self.spread();
        let marks = levels.iter().map(|level| level.value).chain(self.own);
        let marks = marks.chain(spread.map(|spread| spread.average));
        match self.schema.outputs[self.output].quantity {
            // With nothing to compare, a mark near the end of a shorter scale would only alarm.
            Quantity::Probability if self.is_alone(levels) => Some(Reach::of_probabilities([1.0])),
            Quantity::Probability => Some(Reach::of_probabilities(marks)),
            Quantity::Class => None,
            _ if self.is_alone(levels) => None,
            // Two marks alone would look as far apart whatever their distance.
            _ => Some(Reach::of_amounts(marks.chain(spread.map_or([0.0; 2], |it| it.extent)))),
        }
    }

    fn gauge(&self, levels: &[Level]) -> Option<Gauge> {
        let reach = self.reach(levels).filter(|reach| reach.is_usable())?;
        let quantity = self.quantity();
        let average = self.spread().map(|Spread { average, .. }| {
            let figure = prediction(quantity, average);
            let is_narrowed = self.peers.as_ref().is_some_and(|peers| peers.is_narrowed);
            let label = say!(gauge_average, is_narrowed, figure = &figure);
            GaugeMark { place: reach.place(average), figure, label }
        });
        let threshold = |&Level { value, is_chosen, .. }: &Level| {
            let figure = level_text(quantity, value);
            let label = say!(gauge_threshold, is_chosen, figure = &figure);
            GaugeMark { place: reach.place(value), figure, label }
        };

        let ends = reach.ends(quantity);
        let written = |end| figure(self.schema, self.output, end, self.chosen.as_slice());
        let own = range(self.own.map(written));
        let description = say!(gauge_description, own, low = &ends[0], high = &ends[1])
            .then(average.as_ref().map(|it| say!(gauge_average_is, average = &it.figure)))
            .then((!levels.is_empty()).then(|| self.listed(levels)));
        Some(Gauge {
            ends,
            own: self.own.map(|end| reach.place(end)),
            average,
            thresholds: levels.iter().map(threshold).collect(),
            description,
        })
    }
}
