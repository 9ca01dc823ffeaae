//! A column's name, taken apart into a measure, a unit, and the words that authors put around them.
//!
//! Every word must be accounted for, so `urine_sodium` and `age_at_menarche` name no measure.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::format::capitalised;
use crate::records::among;
use crate::schema::measure::{Candidate, Form, Measure};
use crate::schema::unit;

/// A longer name is a sentence.
const MOST_WORDS: usize = 14;

/// They leave it the same measure.
const IDLE: &str = "value val result level lvl lab labs vital vitals patient patients subject score \
    measured measurement concentration conc in of the at raw numeric imputed imp clean num cont \
    demo s feature feat reading resting rest total";
/// These do for a yes or no, or a category.
const OF_FLAGS: &str = "has is flag flg yn yes y true bin binary ind indicator status any known dx \
    diagnosis diagnosed comorb comorbid comorbidity cm present code coded encoded enc cat category \
    type use on factor cd desc";
const OF_HISTORY: &str =
    "hx history hist h o ho pmh pmhx mh prior previous prev past prevalent ever";
const RESCALED: &str = "z zscore std scaled standardised standardized norm normalised normalized \
    centred centered";
const LOGS: &str = "log ln lg log10 log2 log1p sqrt";
/// Each may be joined to a name with nothing between: `logbili`, `weightkg`.
const GLUED_BEFORE: &str = "log ln sqrt max min mean avg hx prev prior baseline base";
const GLUED_AFTER: &str = "max min mean avg log kg cm lb lbs yr yrs years days months hx";

/// Which of several values it is: its words, and how a label puts that in English and Spanish.
#[rustfmt::skip]
const QUALIFIERS: [[&str; 3]; 13] = [
    ["max maximum peak highest", "highest", "valor máximo"],
    ["min minimum nadir lowest", "lowest", "valor mínimo"],
    ["mean avg average", "average", "promedio"],
    ["median", "median", "mediana"],
    ["worst", "worst", "peor valor"],
    ["first initial init", "first", "primer valor"],
    ["last latest", "last", "último valor"],
    ["baseline base bl basal", "baseline", "al inicio"],
    ["admission adm admit", "on admission", "al ingreso"],
    ["discharge", "at discharge", "al alta"],
    ["triage", "at triage", "en el triaje"],
    ["preop preoperative", "preoperative", "antes de operar"],
    ["postop postoperative", "postoperative", "después de operar"],
];

/// Spellings beside the table's own: each code, and then its words.
const UNITS: &str = "a y yr yrs year years yo|mo month months mos mths|wk week weeks wks|\
    d day days|h hr hrs hour hours|min mins minutes|s sec secs seconds|ms msec|\
    Cel c celsius degc|[degF] f fahrenheit degf|[lb_av] lb lbs pounds|[in_i] in inch inches|\
    kg kgs kilograms|g grams|m metres meters|cm|mm|mL|L|% pct percent perc percentage|\
    /min bpm permin|mm[Hg]|kg/m2|mg/dL|mg/L|g/dL|g/L|mmol/L|umol/L micromoll|meq/L|ng/mL|U/L iul|\
    10*9/L 10e9l x109l|10*3/uL kul x103ul";
/// With no measure to go by, these are as likely something else.
const SHORT_UNITS: &str = "a y d h hr s c f g m l in min mo ms mm cm ul gl bpm yo pg fl u ph";

static BY_SPELLING: LazyLock<HashMap<String, &'static str>> = LazyLock::new(|| {
    let mut index = HashMap::new();
    let mut add = |spelling: &str, code| {
        index.entry(words(spelling).concat()).or_insert(code);
    };
    let listed = Measure::all().iter().flat_map(Measure::scales).filter_map(|scale| scale.unit);
    for row in UNITS.split('|').chain(listed) {
        let code = row.split(' ').next().unwrap_or(row);
        row.split(' ').for_each(|spelling| add(spelling, code));
        add(&unit::spelled(code), code);
    }
    // A power of ten, or a rate's bare "min", could be a number or the lowest value.
    index.retain(|key, _| key != "min" && key.contains(|c: char| !c.is_ascii_digit()));
    index
});

#[derive(Default, Clone)]
pub struct Name {
    pub candidates: Vec<Candidate>,
    /// A UCUM code.
    pub unit: Option<&'static str>,
    /// In English and Spanish.
    pub qualifiers: Vec<[String; 2]>,
    /// One of [`LOGS`].
    pub log: Option<String>,
    pub is_rescaled: bool,
    /// It says that it is a yes or a no.
    pub is_flag: bool,
    pub is_past: bool,
    /// It ends in a digit, which may be a visit's or a part of some other name.
    pub is_numbered: bool,
}

/// Without what a pipeline or R puts around it: `num__age`, `` `Age (years)` ``.
pub fn bare(name: &str) -> &str {
    let name = name.trim().trim_matches('`');
    let is_step = |(step, rest): &(&str, &str)| {
        !step.is_empty() && rest.starts_with(|c: char| c.is_alphabetic())
    };
    name.rsplit_once("__").filter(is_step).map_or(name, |(_, rest)| rest)
}

/// In lower case. They end at a mark, at a capital, and between letters and digits.
pub fn words(name: &str) -> Vec<String> {
    let fold = |c: char| match c {
        'µ' | 'μ' => 'u',
        '²' => '2',
        '³' => '3',
        '⁹' => '9',
        _ => c,
    };
    let letters: Vec<_> = name.chars().take(200).map(fold).collect();
    let is_kept = |c: char| c.is_alphanumeric() || "%#+".contains(c);
    let mut words = Vec::<String>::new();
    for (place, &letter) in letters.iter().enumerate().filter(|(_, letter)| is_kept(**letter)) {
        let before = if place == 0 { ' ' } else { letters[place - 1] };
        let starts_word = letters.get(place + 1).is_some_and(|next| next.is_lowercase());
        let is_hump = letter.is_uppercase() && (before.is_lowercase() || starts_word);
        let goes_on = (before.is_alphabetic() && letter.is_alphabetic() && !is_hump)
            || (before.is_numeric() && letter.is_numeric());
        if !goes_on {
            words.push(String::new());
        }
        words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
    }
    words
}

fn unit_of(words: &[String]) -> Option<&'static str> {
    let kept = words.iter().enumerate().filter(|(place, word)| *place == 0 || *word != "per");
    BY_SPELLING.get(&kept.map(|(_, word)| word.as_str()).collect::<String>()).copied()
}

/// Whether a word goes before the names of many yes-or-no columns, as `hx` does.
pub fn is_affix(word: &str) -> bool {
    [IDLE, OF_FLAGS, OF_HISTORY].iter().any(|list| among(list, word))
}

impl Name {
    pub fn read(name: &str) -> Self {
        let words = words(bare(name));
        if words.is_empty() || words.len() > MOST_WORDS {
            return Self::default();
        }
        let unglued = || {
            let is_sure = |own: &Self| own.candidates.iter().any(|candidate| candidate.is_sure);
            unglued(&words).iter().filter_map(|words| Self::of_words(words)).find(is_sure)
        };
        Self::of_words(&words).or_else(unglued).unwrap_or_else(|| Self::unknown(&words))
    }

    /// The longest run of words that names a measure, with no word left over.
    fn of_words(words: &[String]) -> Option<Self> {
        let runs = (1..=words.len()).rev().flat_map(|length| {
            (0..=words.len() - length).map(move |start| (start, start + length))
        });
        for (start, end) in runs {
            let core = words[start..end].concat();
            let mut candidates = Measure::named(&core);
            let share = Measure::named(&format!("{core}%"));
            if candidates.is_empty() && share.is_empty() {
                continue;
            }
            let mut name = Self::default();
            if !name.take(&words[..start], false) || !name.take(&words[end..], true) {
                continue;
            }
            if name.unit == Some("%") && !share.is_empty() {
                candidates = share;
            }
            name.candidates = candidates.into_iter().filter_map(|own| name.judged(own)).collect();
            if let Some(first) = name.candidates.first() {
                if name.is_past && first.measure.group != "History" {
                    name.qualifiers.push(["previous", "antecedente"].map(str::to_owned));
                }
                return Some(name);
            }
        }
        None
    }

    /// The words around a measure may rule it out, or leave no doubt of it.
    fn judged(&self, mut candidate: Candidate) -> Option<Candidate> {
        let measure = candidate.measure;
        let is_amount = matches!(measure.form, Form::Number | Form::Whole);
        let fits = match is_amount {
            true => !self.is_flag && self.unit.is_none_or(|unit| measure.scale_in(unit).is_some()),
            // What can be changed is about today: a history of smoking is no current smoker.
            false => {
                self.unit.is_none()
                    && self.log.is_none()
                    && !(self.is_past && measure.change.is_some())
            }
        };
        // As a one-hot column, `diabetes_0` is 1 for those without diabetes.
        let is_other_level = measure.form == Form::YesOrNo
            && self.qualifiers.iter().any(|[own, _]| among("0 2 3", own));
        let is_unfit_number =
            self.is_numbered && (measure.patient.is_some() || !candidate.is_sure || is_other_level);
        candidate.is_sure |= self.unit.is_some() || (self.is_past && measure.form == Form::YesOrNo);
        (fits && !is_unfit_number).then_some(candidate)
    }

    /// Whether it could account for every word.
    fn take(&mut self, mut words: &[String], is_after: bool) -> bool {
        while !words.is_empty() {
            let may_be_unit = is_after && self.unit.is_none();
            let unit = |length: usize| Some((unit_of(&words[..length])?, length));
            // "in" is inches only at the end.
            let is_preposition = words[0] == "in" && words.len() > 1;
            let taken = match (1..=words.len()).rev().find_map(unit) {
                _ if self.take_time(words) => 2,
                Some((unit, length)) if may_be_unit && !is_preposition => {
                    self.unit = Some(unit);
                    length
                }
                _ => match (1..=words.len().min(3)).rev().find(|&n| self.take_word(&words[..n])) {
                    Some(length) => length,
                    None => return false,
                },
            };
            words = &words[taken..];
        }
        true
    }

    /// `d1`, `day_3`, `24h` or `on admission`.
    fn take_time(&mut self, words: &[String]) -> bool {
        let [first, second, ..] = words else { return false };
        let is_number = |word: &str| word.parse::<u8>().is_ok();
        self.qualifiers.push(match (first.as_str(), second.as_str()) {
            ("on", "admission") => [1, 2].map(|column| QUALIFIERS[8][column].to_owned()),
            ("d" | "day", day) if is_number(day) => [format!("day {day}"), format!("día {day}")],
            ("h" | "hour", hour) if is_number(hour) => {
                [format!("hour {hour}"), format!("hora {hour}")]
            }
            (hours, "h" | "hr" | "hrs") if is_number(hours) => [0; 2].map(|_| format!("{hours} h")),
            _ => return false,
        });
        true
    }

    fn take_word(&mut self, parts: &[String]) -> bool {
        let word = parts.concat();
        if let Some([_, english, spanish]) = QUALIFIERS.iter().find(|row| among(row[0], &word)) {
            self.qualifiers.push([english, spanish].map(|&text| text.to_owned()));
        } else if among(LOGS, &word) && self.log.is_none() {
            self.log = Some(word);
        } else if among(RESCALED, &word) {
            self.is_rescaled = true;
        } else if among(OF_HISTORY, &word) {
            (self.is_flag, self.is_past) = (true, true);
        } else if among(OF_FLAGS, &word) {
            self.is_flag = true;
        } else if among("0 1 2 3", &word) {
            self.is_numbered = true;
            self.qualifiers.push([word.clone(), word]);
        } else {
            return among(IDLE, &word) || among("count cnt", &word);
        }
        true
    }

    /// Of no measure in the table. It may still have a unit, or be a logarithm or a yes or no.
    fn unknown(words: &[String]) -> Self {
        let (first, last) = (words[0].as_str(), words[words.len() - 1].as_str());
        let mut name = Self::default();
        if words.len() < 2 {
            return name;
        }
        name.is_flag = among("has is hx had", first) || among("flag yn", last);
        name.is_rescaled = among(RESCALED, first) || among(RESCALED, last);
        let ends = (1..words.len().min(4)).rev();
        let mut ends = ends.flat_map(|n| [words[..n].concat(), words[words.len() - n..].concat()]);
        name.log = ends.find(|word| among(LOGS, word));
        name.unit = (1..words.len()).find_map(|start| {
            let tail = words[start..].concat();
            let is_length = among("mm cm", &tail) && words[start - 1].len() > 3;
            // As in `visits_per_year`, `last_30_days`, `birth_year` and `pack_years`.
            let is_other = words[start - 1].parse::<f64>().is_ok()
                || words.iter().any(|word| among("per last past pack packs a of since", word))
                || among("year yr month week wk day hour", &tail)
                || (words[start - 1] != "in" && unit_of(&words[start - 1..start]).is_some());
            unit_of(&words[start..])
                .filter(|_| (is_length || !among(SHORT_UNITS, &tail)) && !is_other)
        });
        name
    }

    /// `Creatinine (highest, day 1)`. `language` is 0 for English and 1 for Spanish.
    pub fn qualified(&self, text: &str, language: usize) -> String {
        let own: Vec<_> = self.qualifiers.iter().map(|own| own[language].as_str()).collect();
        match text.strip_suffix(')') {
            _ if own.is_empty() => text.to_owned(),
            Some(open) => format!("{open}, {})", own.join(", ")),
            None => format!("{text} ({})", own.join(", ")),
        }
    }
}

/// Each way to part an affix from the first or the last word.
fn unglued(words: &[String]) -> Vec<Vec<String>> {
    let last = words.len() - 1;
    let before = GLUED_BEFORE.split(' ').filter(|affix| words[0].starts_with(affix));
    let after = GLUED_AFTER.split(' ').filter(|affix| words[last].ends_with(affix));
    let cuts = before.map(|affix| (0, affix.len()));
    let cuts = cuts.chain(after.map(|affix| (last, words[last].len() - affix.len())));
    let parted = |(place, at): (usize, usize)| {
        let (start, end) = words[place].split_at(at);
        let halves = [start.to_owned(), end.to_owned()];
        (start.len() > 1 && end.len() > 1)
            .then(|| [&words[..place], &halves, &words[place + 1..]].concat())
    };
    cuts.filter_map(parted).collect()
}

/// A label for a name that is no known measure's: `ChestPain_type` as "Chest pain type".
pub fn readable(name: &str) -> String {
    let letters: Vec<_> = bare(name).chars().collect();
    let mut spaced = String::new();
    for (place, &letter) in letters.iter().enumerate() {
        let before = &letters[place.saturating_sub(2)..place];
        let is_decimal = before.last().is_some_and(char::is_ascii_digit)
            && letters.get(place + 1).is_some_and(char::is_ascii_digit);
        // "HbA1c" and "mRNA" are one word each.
        if letter.is_uppercase() && before.len() == 2 && before.iter().all(|c| c.is_lowercase()) {
            spaced.push(' ');
        }
        spaced.push(if letter == '_' || (letter == '.' && !is_decimal) { ' ' } else { letter });
    }
    let is_shouted = spaced.trim().contains(' ') && !spaced.contains(char::is_lowercase);
    let word = |word: &str| {
        let is_plain = word.chars().skip(1).all(char::is_lowercase) && word.len() > 2;
        let is_shouted = is_shouted && word.len() > 3 && word.chars().all(char::is_alphabetic);
        if is_plain || is_shouted { word.to_lowercase() } else { word.to_owned() }
    };
    let label = match bare(name).contains(' ') {
        true => spaced.split_whitespace().collect::<Vec<_>>().join(" "),
        false => spaced.split_whitespace().map(word).collect::<Vec<_>>().join(" "),
    };
    match label.chars().nth(1) {
        _ if label.is_empty() => name.to_owned(),
        Some(second) if second.is_uppercase() => label,
        _ => capitalised(&label),
    }
}

/// The same, without the `unit` that it ends in.
pub fn readable_without(name: &str, unit: &str) -> String {
    let label = readable(name);
    let starts = label.match_indices(' ').map(|(at, _)| at);
    let end = starts.into_iter().find(|&at| unit_of(&words(&label[at..])) == Some(unit));
    label[..end.unwrap_or(label.len())].trim_end_matches(" in").trim_end_matches(',').to_owned()
}
