//! What the name of an outcome's column or class says: the event, and the period.

use super::entry::SPANISH;
use super::name::{bare, words};
use crate::records::among;
use crate::schema::Card;

const TABLE: &str = include_str!("events.txt");
/// They leave it the same outcome.
const IDLE: &str = "event outcome flag flg label target y is has had within in at by yn bin binary \
    ind indicator status all cause allcause incident any risk class of dx diagnosis";
const NUMBERS: &str = "one two three four five six seven eight nine ten";
/// Its words, and then one and several in English and in Spanish.
const PERIODS: [[&str; 5]; 5] = [
    ["h hr hrs hour hours horas", "hour", "hours", "hora", "horas"],
    ["d day days dias días", "day", "days", "día", "días"],
    ["w wk wks week weeks semanas", "week", "weeks", "semana", "semanas"],
    ["m mo mos month months mes meses", "month", "months", "mes", "meses"],
    ["y yr yrs year years año años", "year", "years", "año", "años"],
];

pub struct Event {
    pub label: &'static str,
    pub is_adverse: bool,
    plain: &'static str,
    spanish_label: &'static str,
    spanish: &'static str,
    /// In English and Spanish.
    period: Option<[String; 2]>,
}

impl Event {
    /// Every word must be accounted for, so `no_death` and `death_date` name none.
    pub fn named(name: &str) -> Option<Self> {
        let mut words = words(bare(name));
        let whole = Self::listed(&words);
        let period = whole.is_none().then(|| take_period(&mut words)).flatten();
        let is_idle = |words: &[String]| words.iter().all(|word| among(IDLE, word));
        let most = words.len().min(8);
        let runs =
            (1..=most).rev().flat_map(|n| (0..=most - n).map(move |start| (start, start + n)));
        let mut runs =
            runs.filter(|&(start, end)| is_idle(&words[..start]) && is_idle(&words[end..]));
        let event = runs.find_map(|(start, end)| Self::listed(&words[start..end]))?;
        // In `survival_status`, 1 is as often a death.
        let is_status = !event.is_adverse && words.iter().any(|word| among("status event", word));
        (!is_status).then_some(Self { period, ..event })
    }

    fn listed(words: &[String]) -> Option<Self> {
        let name = words.concat();
        TABLE.lines().filter(|line| !line.starts_with('#')).find_map(|line| {
            let (rest, _) = line.rsplit_once(" | ").filter(|(_, names)| among(names, &name))?;
            let mut parts = rest.split(" | ");
            let (label, is_adverse) = (parts.next()?, parts.next()? == "bad");
            Some(Self {
                label,
                is_adverse,
                plain: parts.next()?,
                spanish_label: parts.next()?,
                spanish: parts.next()?,
                period: None,
            })
        })
    }

    /// With the period that another name gives, if its own gave none.
    pub fn within(self, name: &str) -> Self {
        Self { period: self.period.or_else(|| take_period(&mut words(name))), ..self }
    }

    /// A survival model's period is its horizon, so it `has_period` only otherwise.
    pub fn card(&self, has_period: bool) -> Card {
        let mut card = Card::default();
        let period = self.period.clone().filter(|_| has_period);
        card.outcome.label = Some(self.label.to_owned());
        card.outcome.plain = Some(self.plain.to_owned());
        card.outcome.adverse = Some(self.is_adverse);
        let spanish = card.translations.entry(SPANISH.to_owned()).or_default();
        spanish.label = Some(self.spanish_label.to_owned());
        spanish.outcome = Some(self.spanish.to_owned());
        (card.outcome.horizon, spanish.horizon) = period.map(<(_, _)>::from).unzip();
        card
    }
}

/// "30 days" in Spanish.
pub fn spanish_period(period: &str) -> Option<String> {
    let mut words = words(period);
    let [_, spanish] = take_period(&mut words).filter(|_| words.is_empty())?;
    Some(spanish)
}

/// Takes `30d`, `day_28` or `TenYear` out of a name.
fn take_period(words: &mut Vec<String>) -> Option<[String; 2]> {
    let number = |word: &String| match word.as_str() {
        "thirty" => Some(30),
        "ninety" => Some(90),
        word => word.parse().ok().or(NUMBERS.split(' ').position(|own| own == word).map(|n| n + 1)),
    };
    let numbers: Vec<_> =
        (0..words.len()).filter_map(|at| Some((at, number(&words[at])?))).collect();
    let [(at, count @ 1..)] = numbers[..] else { return None };
    let unit = |place: usize| {
        Some((
            place,
            PERIODS.iter().find(|row| words.get(place).is_some_and(|own| among(row[0], own)))?,
        ))
    };
    let in_days = [28, 30, 90, 180, 365].contains(&count).then_some((at, &PERIODS[1]));
    let (other, row) = unit(at + 1).or_else(|| unit(at.checked_sub(1)?)).or(in_days)?;
    words.drain(at.min(other)..=at.max(other));
    let form = usize::from(count > 1);
    Some([row[1 + form], row[3 + form]].map(|unit| format!("{count} {unit}")))
}
