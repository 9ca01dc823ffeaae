//! A unit, a range, a kind or codes, wherever in a cell they are.

use super::bounds::{self, Written, after};
use super::role::Role;
use super::wording::{bare_words, bracketed, has, masked, trimmed};
use super::{Bounds, Code, Variable, VariableKind, codes};
use crate::records::notation::Notation;
use crate::schema::unit::{self, Conversion};
use crate::words::{Text, say};

#[rustfmt::skip]
const KINDS: [(VariableKind, &str); 6] = [
    (VariableKind::Checkbox, "checkbox"),
    (VariableKind::YesOrNo, "yesno truefalse boolean bool logical flag booleano booleana logico logica"),
    (VariableKind::Binary, "binary dichotomous indicator dummy binario binaria dicotomica dicotomico"),
    (VariableKind::Category, "categorical category categoric nominal ordinal ordered factor enum radio \
        dropdown qualitative categorica categorico cualitativa politomica"),
    (VariableKind::Number, "number numeric numerical num continuous discrete integer int float double dbl \
        real decimal count quantitative calc slider numero numerico numerica continua continuo discreta \
        discreto entero cuantitativa"),
    (VariableKind::Other, "text string str char character chr varchar object date datetime time notes \
        file email phone zipcode texto cadena fecha"),
];
const OUTCOME: &str = "outcome target endpoint dependent desenlace dependiente";
const NO_UNIT: &str =
    "none unitless dimensionless nounit nounits sinunidad sinunidades adimensional";
const NORMAL: [&str; 8] = [
    "normal range",
    "reference range",
    "rango normal",
    "valores normales",
    "normal",
    "reference",
    "referencia",
    "ref",
];
const RANGE: [&str; 5] = ["valid range", "range", "rango", "values", "valores"];
#[rustfmt::skip]
const UNIT_WORDS: [(&str, &str); 19] = [
    ("anos", "a"), ("meses", "mo"), ("semanas", "wk"), ("dias", "d"), ("horas", "h"), ("minutos", "min"),
    ("segundos", "s"), ("lpm", "{beats}/min"), ("latidosmin", "{beats}/min"), ("latidosporminuto", "{beats}/min"),
    ("respiracionesmin", "{breaths}/min"), ("kilos", "kg"), ("kilogramos", "kg"), ("gramos", "g"),
    ("centimetros", "cm"), ("metros", "m"), ("porcentaje", "%"),
    ("packyears", "{pack-years}"), ("paquetesano", "{pack-years}"),
];
/// The only short words that are units in a sentence: `(DM)`, `(HR)` and `(Mg)` are not.
const SHORT_UNITS: &str = "kg Kg g mg ug mcg cm mm m lb lbs in oz ml mL L fl fL pg kPa kpa IU mEq bpm \
    BPM yr yrs y h hr hrs d s sec ms lpm cc";
/// Brackets inside brackets.
const MOST_DEPTH: usize = 2;

/// Takes what it understands of one variable's cells.
pub struct Details<'a> {
    pub variable: &'a mut Variable,
    pub notation: Notation,
}

impl Details<'_> {
    /// Gives what is left.
    pub fn take(&mut self, cell: &str, role: Role) -> String {
        let left = self.take_within(cell, role, 0);
        self.variable.missing.extend(codes::missing_mentioned(&left));
        left
    }

    fn take_within(&mut self, text: &str, role: Role, depth: usize) -> String {
        let text = trimmed(text);
        let is_apart = depth > 0 || !matches!(role, Role::Label | Role::Description);
        if text.is_empty() || (is_apart && self.take_whole(text, role, depth)) {
            return String::new();
        }
        let text = self.take_codes(text, role, depth);
        let text = self.take_brackets(text, role, depth);
        let text = self.take_clauses(&text, role, depth);
        if let Some(levels) = codes::bare(&text).filter(|own| self.takes_levels(own, role)) {
            self.variable.codes.extend(levels);
            return String::new();
        }
        trimmed(&self.take_unit_phrase(&text, depth)).to_owned()
    }

    /// A text that is one thing.
    fn take_whole(&mut self, text: &str, role: Role, depth: usize) -> bool {
        let words = bare_words(text);
        let is_plain = !text.contains(['=', ':']) && !words.is_empty();
        let kinds: Option<Vec<_>> = words.iter().map(|word| kind_of(word)).collect();
        if let Some(unit) = self.unit_of(text, role) {
            self.set_unit(unit);
        } else if let Some(kinds) = kinds.filter(|_| is_plain && (depth > 0 || role != Role::Note))
        {
            self.variable.kind = kinds.into_iter().max().max(self.variable.kind);
        } else if is_plain && is_outcome(&words) {
            self.variable.is_outcome = true;
        } else if let Some(missing) = codes::missing_in(text) {
            self.variable.missing.extend(missing);
        } else {
            let has_no_unit = has(NO_UNIT, &words.concat()) || unit::is_pure_number(text);
            return self.take_range(text, role) || (role == Role::Unit && has_no_unit);
        }
        true
    }

    fn take_range(&mut self, text: &str, role: Role) -> bool {
        let named = |words: &[&str]| words.iter().find_map(|word| after(text, word));
        let (as_normal, as_range) = (named(&NORMAL), named(&RANGE));
        let is_named = as_normal.or(as_range).is_some() || !role.is_prose();
        let text = as_normal.or(as_range).unwrap_or(text).trim_start_matches([':', '=', ' ']);
        // In a sentence, "(> 120 mg/dL)" defines a yes or no.
        let written = Written::of(text).filter(|own| is_named || own.has_both_ends());
        let Some((written, bounds)) =
            written.and_then(|own| own.bounds(self.notation).map(|ends| (own, ends)))
        else {
            return false;
        };
        match self.unit_of(written.after, role) {
            // "Follow-up (0-30 days)" is no range of the value.
            Some(unit) if is_named || unit.contains(['/', '[', '%']) => self.set_unit(unit),
            _ if written.after.is_empty() || unit::is_pure_number(written.after) => {}
            _ => return false,
        }
        self.variable.is_range_unnamed |= !is_named;
        self.set_bounds(bounds, as_normal.is_some() || role == Role::Normal);
        true
    }

    /// Gives what comes before them.
    fn take_codes<'t>(&mut self, text: &'t str, role: Role, depth: usize) -> &'t str {
        let Some(found) = codes::labelled(text).filter(|_| role != Role::Normal) else {
            return text;
        };
        let is_code = |code: &Code| code.number().is_some() || code.value.len() <= 3;
        let is_sure = match &found.codes[..] {
            _ if !role.is_prose() => true,
            [only] => {
                codes::means_missing(&only.label)
                    || codes::truth(&only.label).is_some()
                    || text.contains('=')
                    || text.contains("Value ")
            }
            all => depth > 0 || text.contains('=') || all.iter().all(is_code),
        };
        if !is_sure {
            return text;
        }
        self.variable.codes.extend(found.codes);
        trimmed(found.before)
    }

    fn take_brackets(&mut self, text: &str, role: Role, depth: usize) -> String {
        let mut left = String::new();
        let mut done = 0;
        for span in bracketed(text).into_iter().filter(|_| depth < MOST_DEPTH) {
            let inside = &text[span.start + 1..span.end - 1];
            // "Medication(s)"
            if inside == "s" && !text[..span.start].ends_with(' ') {
                continue;
            }
            // The units of "weight in kg/(height in m)^2" are its terms'.
            let is_formula = inside.contains('/') && inside.matches(" in ").count() > 1;
            let rest =
                if is_formula { String::new() } else { self.take_within(inside, role, depth + 1) };
            if rest != trimmed(inside) {
                left += text[done..span.start].trim_end();
                left.extend((!rest.is_empty()).then(|| format!(" ({rest})")));
                done = span.end;
            }
        }
        left + &text[done..]
    }

    /// The first clause of a label is the label.
    fn take_clauses(&mut self, text: &str, role: Role, depth: usize) -> String {
        let outside = masked(text);
        let ends_clause = |&(at, sign): &(usize, &str)| {
            sign == "\n" || sign == ";" || outside[at + 1..].starts_with(' ')
        };
        let breaks = outside.match_indices([';', ',', '.', ':', '\n']).filter(ends_clause);
        let mut left = String::new();
        let mut start = 0;
        for end in breaks.map(|(at, _)| at).chain([text.len()]) {
            let clause = &text[start..end];
            // "Normal: 3.5-5" is one clause.
            let is_key = |word: &&str| trimmed(clause).eq_ignore_ascii_case(word);
            if end < text.len()
                && NORMAL.iter().chain(&RANGE).chain(&["missing"]).any(is_key)
                && text[end..].starts_with(':')
            {
                continue;
            }
            let own = trimmed(clause.strip_prefix(". ").unwrap_or(clause));
            let is_label = start == 0 && depth == 0 && role.is_prose();
            let is_level = !role.is_prose()
                && role != Role::Unit
                && role != Role::Kind
                && !own.contains(|c: char| c.is_ascii_digit() || c == '/');
            let is_kept = is_label || is_level || own.is_empty();
            if is_kept || !self.take_whole(own, role, depth + 1) {
                left += clause;
            }
            start = end;
        }
        left
    }

    /// In a sentence, only yes and no or 0 and 1 are surely levels.
    fn takes_levels(&self, levels: &[Code], role: Role) -> bool {
        let is_flag =
            |own: &Code| codes::truth(&own.value).is_some() || own.value == "0" || own.value == "1";
        let is_range = |own: &Code| {
            own.value.contains(':') || (role != Role::Codes && Written::of(&own.value).is_some())
        };
        let is_category = self.variable.kind > Some(VariableKind::Number);
        match role {
            Role::Normal => false,
            _ if levels.iter().any(is_range) => false,
            Role::Codes => true,
            Role::Range if levels.len() > 2 || levels.iter().all(|own| own.number().is_none()) => {
                true
            }
            Role::Range | Role::Unit if is_category => true,
            _ => levels.len() == 2 && levels.iter().all(is_flag),
        }
    }

    /// "Age in years", "in mm Hg on admission", "Cholesterol mg/dL".
    fn take_unit_phrase(&mut self, text: &str, depth: usize) -> String {
        let words: Vec<_> = text.split(' ').collect();
        for start in 1..words.len() {
            let is_led = has("in In en En", words[start - 1]);
            let follows_number = words[start - 1].contains(|c: char| c.is_ascii_digit());
            // "mmol/L or mg/dL" says neither.
            let is_alternative = has("or o", words[start - 1]);
            if !is_led && (follows_number || is_alternative || start + 1 < words.len()) {
                continue;
            }
            for end in (start + 1..=words.len().min(start + 4)).rev() {
                let written = words[start..end].join(" ");
                let written = written.strip_prefix("completed ").unwrap_or(&written);
                let is_symbol = written.contains('/') || written.ends_with("Hg");
                let is_placed =
                    end == words.len() || (depth > 0 && start == 1) || has("years años", written);
                let is_sure = is_symbol || (is_led && is_placed);
                if let Some(unit) = self.unit_of(trimmed(written), Role::Label).filter(|_| is_sure)
                {
                    self.set_unit(unit);
                    let mut before = &words[..start - usize::from(is_led)];
                    if let [rest @ .., "measured" | "expressed" | "medido" | "medida"] = before {
                        before = rest;
                    }
                    return [before, &words[end..]].concat().join(" ");
                }
            }
        }
        text.to_owned()
    }

    pub fn unit_of(&self, text: &str, role: Role) -> Option<String> {
        let text = ["in ", "en ", "units:", "unit:"]
            .iter()
            .find_map(|own| after(text, own))
            .unwrap_or(text);
        let squashed = bare_words(text).concat();
        let starts_with_number = text.starts_with(|c: char| c.is_ascii_digit());
        let worded =
            UNIT_WORDS.iter().find(|own| own.0 == squashed && !text.contains(char::is_numeric));
        if let Some((_, code)) = worded {
            return Some((*code).to_owned());
        }
        let is_short = text.len() <= 3 && text.chars().all(char::is_alphabetic);
        let is_named = |words: &[&str]| {
            let about = format!(
                "{} {}",
                self.variable.name,
                self.variable.label.as_deref().unwrap_or_default()
            )
            .to_lowercase();
            words.iter().any(|word| about.contains(word))
        };
        let is_doubtful = match text {
            _ if starts_with_number && !text.contains('/') => true,
            _ if role == Role::Unit => text.contains([',', ';']) && !text.contains("1,73"),
            "C" | "F" => !is_named(&["temp"]),
            // It is as often a minimum.
            "min" => !is_named(&["time", "dur", "tiempo"]),
            _ if is_short => !has(SHORT_UNITS, text),
            _ => {
                has("day week month year hour second minute", &text.to_lowercase())
                    || has("a/g y/n m/f", &text.to_lowercase())
            }
        };
        (!is_doubtful && unit::is_unit(text)).then(|| unit::usual(text).unwrap_or(text).to_owned())
    }

    /// Two units leave it with none, which is kept as an empty one until the last line is read.
    pub fn set_unit(&mut self, unit: String) {
        let Some(earlier) = self.variable.unit.clone() else {
            return self.variable.unit = Some(unit);
        };
        let is_same = Conversion::between(&unit, &earlier, None).is_some_and(|own| !own.changes());
        if !is_same && !earlier.is_empty() && earlier != unit {
            let units = Text::all_of([earlier, unit].map(|own| Text::quoted(&unit::spelled(&own))));
            self.variable.remark(say!(dictionary_two_units, units));
            self.variable.unit = Some(String::new());
        }
    }

    /// One end, which may have its unit. Gives whether it was understood.
    pub fn take_end(&mut self, cell: &str, end: usize, is_normal: bool) -> bool {
        let with_unit = || {
            let (number, unit) = bounds::leading_number(cell)?;
            Some((bounds::number(number, self.notation)?, Some(self.unit_of(unit, Role::Unit)?)))
        };
        let bare = bounds::number(cell, self.notation).map(|value| (value, None));
        let Some((value, unit)) = bare.or_else(with_unit) else { return false };
        unit.into_iter().for_each(|unit| self.set_unit(unit));
        self.set_bounds([0, 1].map(|own| (own == end).then_some(value)), is_normal);
        true
    }

    fn set_bounds(&mut self, bounds: Bounds, is_normal: bool) {
        let own = if is_normal { &mut self.variable.normal } else { &mut self.variable.range };
        let differs = |end: usize| own[end].zip(bounds[end]).is_some_and(|(own, new)| own != new);
        if differs(0) || differs(1) {
            return self.variable.remark(say!(dictionary_two_ranges));
        }
        *own = [own[0].or(bounds[0]), own[1].or(bounds[1])];
    }
}

pub fn kind_of(word: &str) -> Option<VariableKind> {
    KINDS.iter().find(|(_, words)| has(words, word)).map(|(kind, _)| *kind)
}

/// "Target", "primary outcome" or "variable dependiente".
pub fn is_outcome(words: &[String]) -> bool {
    let mut own = words.iter().filter(|word| !has("the primary variable principal de", word));
    own.next().is_some_and(|word| has(OUTCOME, word)) && own.next().is_none()
}
