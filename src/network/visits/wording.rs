//! A history, its preparation and what is wrong with it, in words.

use bedside_codes::{self as codes, Clock, Encoder, Encoding, History, MeasureCard, Order, Side};
use chrono::NaiveDate;

use crate::Error;
use crate::network::{Item, spelt};
use crate::schema::unit;
use crate::words::{Number, Text, say};

/// More are only counted.
const MOST_NAMED: usize = 5;

/// Its date, "day 12" or "visit 3".
pub fn visit_name(history: &History, visit: usize) -> Text {
    let time = history.visits[visit].time;
    match history.clock {
        Clock::Dates => NaiveDate::from_epoch_days(time as i32).map(Text::from).unwrap_or_default(),
        Clock::Days => say!(history_day_name, day = Number::exact(time)),
        Clock::Numbers => say!(history_visit_name, number = Number::exact(time).ungrouped()),
    }
}

pub fn code_name(encoder: &Encoder, code: usize) -> Text {
    let node = encoder.tree.node(code);
    match &node.name {
        _ if encoder.vocabulary.unknown == Some(code) => say!(history_unknown_code),
        name if name.is_empty() || *name == node.code => Text::verbatim(&node.code),
        name => Text::verbatim(format!("{name} ({})", node.code)),
    }
}

/// "Heart rate 112 /min"
pub fn measured(card: &MeasureCard, value: f64) -> Text {
    let number = Number::rounded(value, 4);
    let amount = match &card.unit {
        Some(own) => unit::amount(number, own),
        None => number.into(),
    };
    say!(history_measured, name = Text::verbatim(card.shown()), amount)
}

pub fn takes(encoder: &Encoder) -> Text {
    let (codes, measures) =
        (encoder.vocabulary.codes().count(), encoder.steps.history.measures.len());
    let parts = [
        (codes > 0).then(|| say!(history_takes_codes, count = codes)),
        (measures > 0).then(|| say!(history_takes_measures, count = measures)),
    ];
    say!(history_takes, what = Text::all_of(parts.into_iter().flatten()))
}

pub fn steps(encoder: &Encoder) -> Vec<Text> {
    let Encoder { steps, vocabulary, encoding, .. } = encoder;
    let card = &steps.history;
    let systems = vocabulary.systems().iter().filter(|own| **own != codes::System::Other);
    let systems = Text::all_of(systems.map(|own| Text::verbatim(own.name())));
    let is_list = *encoding == Encoding::List;
    let limit = |(most, side): (usize, Side)| {
        say!(history_step_limit, most, is_list, keeps_last = side == Side::Start)
    };
    let filled = |own: &MeasureCard| {
        Some(say!(history_step_fill, name = Text::verbatim(own.shown()), how = spelt(&own.fill?)))
    };
    let order = match card.order.filter(|_| *encoding != Encoding::Bag) {
        Some(order) => say!(history_step_order, is_oldest_first = order == Order::OldestFirst),
        None => say!(history_step_bag),
    };
    let all = [
        (!systems.is_empty()).then(|| say!(history_step_systems, systems)),
        card.characters.map(|count| say!(history_step_characters, count)),
        Some(order),
        encoder.most().zip(steps.truncation).map(limit),
        encoder.slots.map(|most| say!(history_step_slots, most)),
    ];
    all.into_iter().flatten().chain(card.measures.iter().filter_map(filled)).collect()
}

/// Whole visits are counted, and the rest are named.
pub fn cut_off(history: &History, items: &[Item], cut: &[usize]) -> Option<Text> {
    let of_visits = cut.chunk_by(|&a, &b| items[a].group == items[b].group);
    let visit = |own: &[usize]| items[own[0]].group.unwrap_or_default();
    let (whole, parts): (Vec<_>, Vec<_>) =
        of_visits.partition(|own| own.len() == history.visits[visit(own)].count());
    let visits = whole.first().zip(whole.last()).map(|(first, last)| {
        let [from, to] = [first, last].map(|own| visit_name(history, visit(own)));
        say!(history_visits_cut, count = whole.len(), from, to)
    });
    let parts = parts.concat();
    let codes = (!parts.is_empty()).then(|| {
        let names =
            Text::semicolons(parts.iter().take(MOST_NAMED).map(|&own| items[own].name.clone()));
        say!(history_codes_cut, count = parts.len(), names, has_more = parts.len() > MOST_NAMED)
    });
    (!cut.is_empty()).then(|| Text::sentences(visits.into_iter().chain(codes)))
}

impl From<codes::Error> for Error {
    fn from(error: codes::Error) -> Self {
        use codes::Error::*;
        Self::Refused(match error {
            Empty => say!(history_nothing_known),
            NoDates => say!(history_needs_dates),
            NoBirth => say!(history_needs_birth),
            Gap { measure } => say!(history_gap, name = Text::verbatim(measure)),
            TooLong { found, most } => say!(history_too_long, found, most),
            TooLarge { most, .. } => say!(history_too_large, most),
            other => return Self::Argument(crate::format::capitalised(&format!("{other}."))),
        })
    }
}
