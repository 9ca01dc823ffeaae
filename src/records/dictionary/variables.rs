//! The lines of a dictionary's tables, gathered by variable.

use std::collections::HashMap;

use super::details::{Details, is_outcome, kind_of};
use super::role::Role;
use super::table::{Line, Table};
use super::wording::{
    as_label, bare_words, has, is_blank, masked, trimmed, unnumbered, without_addresses,
};
use super::{Code, Dictionary, MOST_UNREAD, Variable, VariableKind, codes};
use crate::format::label::folded;
use crate::records::message::ordinal;
use crate::records::read::is_id;
use crate::words::{Text, say};

/// In bytes. A longer text is a description, or an instruction.
const LONGEST_LABEL: usize = 80;
const SHORTEST_SENTENCE: usize = 2;
const LONGEST_GROUP: usize = 50;
const LONGEST_UNIT: usize = 20;
const FOOTNOTE_MARKS: [char; 4] = ['*', '†', '‡', '§'];
/// REDCap's field types whose choices are `1, Male | 2, Female`.
const CHOICES: &str = "radio dropdown checkbox";

#[derive(Default)]
struct Reader {
    variables: Vec<Variable>,
    places: HashMap<String, usize>,
    /// The variable that a line with no name goes on with.
    last: Option<usize>,
    /// A line that has only a name, until the next shows whether it is a heading.
    lone: Option<(usize, String)>,
    section: Option<String>,
    form: String,
    unread_lines: Vec<(usize, String)>,
}

pub fn read(tables: &[Table]) -> Dictionary {
    let mut reader = Reader::default();
    let mut unread_columns = Vec::new();
    for table in tables {
        (reader.last, reader.section) = (None, None);
        table.titles.iter().for_each(|line| reader.pass_over(line));
        table.lines.iter().for_each(|line| reader.add(table, line));
        reader.unread_lines.extend(reader.lone.take());
        let is_unread = |&(column, _): &(usize, &String)| {
            table.roles[column] == Role::Unknown && table.filled(column).next().is_some()
        };
        unread_columns.extend(table.headings.iter().enumerate().filter(is_unread).map(|own| own.1));
    }
    let Reader { mut variables, unread_lines, .. } = reader;
    variables.iter_mut().for_each(Variable::finish);
    // A title, or the only form, sets nothing apart.
    if variables.windows(2).all(|pair| pair[0].group == pair[1].group) {
        variables.iter_mut().for_each(|variable| variable.group = None);
    }
    let said = |(line, text): &(usize, String)| {
        say!(dictionary_unread_line, line = ordinal(*line), text = Text::quoted(text))
    };
    let mut unread: Vec<_> = unread_lines.iter().take(MOST_UNREAD).map(said).collect();
    if unread_lines.len() > MOST_UNREAD {
        unread.push(say!(dictionary_more_unread_lines, count = unread_lines.len() - MOST_UNREAD));
    }
    if !unread_columns.is_empty() {
        unread.push(say!(dictionary_unread_columns, names = Text::listed(unread_columns)));
    }
    Dictionary { variables, unread }
}

impl Reader {
    fn pass_over(&mut self, line: &Line) {
        self.unread_lines.push((line.number, line.cells.join(" ").trim().to_owned()));
    }

    fn add(&mut self, table: &Table, line: &Line) {
        let cell = |role| table.column(role).map_or("", |column| line.cell(column));
        let stated = |role| Some(cell(role)).filter(|text| !is_blank(text));
        let name = cell(Role::Name);
        let only = line.cells.iter().filter(|own| !own.is_empty()).count() == 1;
        if only
            && (!name.is_empty() || (!line.cell(0).is_empty() && stated(Role::Section).is_none()))
        {
            let text = line.cells.concat();
            return self.unread_lines.extend(self.lone.replace((line.number, text)));
        }
        match self.lone.take() {
            Some((number, lone)) if name.is_empty() => drop(self.place(trimmed(&lone), number)),
            Some((_, lone)) if is_heading(&lone) => self.section = group(&lone),
            lone => self.unread_lines.extend(lone),
        }
        if let Some(form) = stated(Role::Form).filter(|form| *form != self.form) {
            (self.form, self.section) = (form.to_owned(), None);
        }
        if let Some(section) = stated(Role::Section) {
            self.section = group(section);
        }
        if cell(Role::Kind) == "descriptive" || (only && stated(Role::Section).is_some()) {
            return;
        }
        let place = if name.is_empty() { self.last } else { Some(self.place(name, line.number)) };
        let Some(place) = place else { return self.pass_over(line) };
        let variable = &mut self.variables[place];
        let mut details = Details { variable, notation: table.notation };
        details.take_line(table, line);
    }

    fn place(&mut self, name: &str, line: usize) -> usize {
        let place = *self.places.entry(name.to_owned()).or_insert(self.variables.len());
        if place == self.variables.len() {
            let group = self.section.clone().or_else(|| group(&self.form.replace('_', " ")));
            let name = name.to_owned();
            self.variables.push(Variable { name, line, group, ..Variable::default() });
        }
        self.last = Some(place);
        place
    }
}

/// Rather than a variable of which nothing is said, or a remark.
fn is_heading(text: &str) -> bool {
    let is_titled = text.starts_with(|c: char| c.is_uppercase() || c == '#');
    is_titled && group(text).is_some() && !text.contains(['_', '='])
}

/// REDCap's section headers are often whole instructions.
fn group(text: &str) -> Option<String> {
    let text = text.lines().next()?.trim_start_matches(['#', ' ']);
    let is_short =
        !text.is_empty() && text.len() <= LONGEST_GROUP && !text.ends_with(['.', '?', '…']);
    is_short.then(|| as_label(trimmed(text)))
}

impl Details<'_> {
    fn take_line(&mut self, table: &Table, line: &Line) {
        let cell = |role| table.column(role).map_or("", |column| line.cell(column));
        let field_type = cell(Role::Kind);
        let is_one_code = !is_blank(cell(Role::Codes)) && !cell(Role::CodeLabel).is_empty();
        if is_one_code {
            let code = Code::new(cell(Role::Codes), cell(Role::CodeLabel));
            self.variable.codes.push(code);
        }
        // In a list, a line under the variable's.
        let is_listed_code =
            matches!(&line.cells[..], [name, text] if name.is_empty() && codes::is_one(text));
        let mut cells: Vec<_> =
            line.cells.iter().cloned().zip(table.roles.iter().copied()).collect();
        // A separator that nobody quoted spills the last cell over.
        if let Some(spilt) = line.cells.get(cells.len()..).filter(|spilt| !spilt.is_empty()) {
            let joint = format!("{} ", char::from(table.separator.unwrap_or(b';')));
            match cells.last_mut() {
                Some((last, role)) if role.is_prose() || *role == Role::Codes => {
                    *last = format!("{last}{joint}{}", spilt.join(&joint));
                }
                _ => return self.not_understood(&line.cells.join(&joint)),
            }
        }
        if table.headings.is_empty() && table.separator == Some(b',') {
            cells = with_brackets_joined(cells);
        }
        // The kind bears on how the rest is read, and a label comes before a description.
        for turn in [Some(Role::Kind), Some(Role::Label), None] {
            let is_due = |role: Role| {
                turn.map_or(role != Role::Kind && role != Role::Label, |own| own == role)
            };
            for (cell, role) in cells.iter().filter(|(cell, role)| is_due(*role) && !is_blank(cell))
            {
                match role {
                    Role::Codes | Role::CodeLabel if is_one_code => {}
                    Role::Codes if has("calc slider sql", field_type) => self.note(cell),
                    Role::Codes if has(CHOICES, field_type) && codes::choices(cell).is_some() => {
                        self.variable.codes.extend(codes::choices(cell).unwrap_or_default());
                    }
                    Role::Any if is_listed_code => self.variable.codes.extend(codes::lone(cell)),
                    _ => self.take_cell(cell, *role),
                }
            }
        }
        if field_type == "slider" {
            let [low, high] = self.variable.range;
            self.variable.range = [low.or(Some(0.0)), high.or(Some(100.0))];
        }
        self.variable.is_range_unnamed |=
            table.headings.is_empty() && !is_blank(cell(Role::RangeEnd(0)));
    }

    fn take_cell(&mut self, cell: &str, role: Role) {
        let is_understood = match role {
            Role::Name | Role::Section | Role::Form | Role::Harmless | Role::Unknown => true,
            Role::RangeEnd(end) | Role::NormalEnd(end) => {
                // A date has bounds too.
                self.take_end(cell, end, role == Role::NormalEnd(end))
                    || self.variable.kind == Some(VariableKind::Other)
            }
            Role::Identifier => {
                self.variable.is_identifier |= codes::truth(cell) == Some(1.0) || cell == "1";
                true
            }
            Role::Purpose => {
                self.variable.is_outcome |= is_outcome(&bare_words(cell));
                self.variable.is_identifier |= is_id(cell);
                true
            }
            Role::Missing => {
                let listed =
                    codes::labelled(cell).map(|own| own.codes).or_else(|| codes::bare(cell));
                self.variable.missing.extend(listed.unwrap_or_else(|| vec![Code::new(cell, cell)]));
                true
            }
            Role::CodeLabel => return self.take_prose(cell, Role::Description),
            _ if role.is_prose() => return self.take_prose(cell, role),
            _ => {
                let left = self.take(cell, role);
                left.is_empty() || self.take_remainder(&left, role)
            }
        };
        if !is_understood {
            self.not_understood(cell);
        }
    }

    /// What only its heading says the meaning of.
    fn take_remainder(&mut self, left: &str, role: Role) -> bool {
        match role {
            Role::Kind => {
                let words = bare_words(left);
                let kind = words.iter().filter_map(|word| kind_of(word)).max();
                self.variable.kind = self.variable.kind.max(kind);
                self.variable.is_identifier |= is_id(left);
                kind.is_some()
                    || is_id(left)
                    || words.iter().all(|word| has("predictor feature input sql", word))
            }
            // The card's own check remarks on a unit that it does not know.
            Role::Unit
                if left.len() <= LONGEST_UNIT
                    && !left.contains([' ', ',', '='])
                    && left.contains(char::is_alphabetic) =>
            {
                self.set_unit(left.to_owned());
                true
            }
            // One level a line.
            Role::Codes
                if left.split(' ').count() <= 3
                    && self.variable.kind != Some(VariableKind::Number) =>
            {
                self.variable
                    .codes
                    .push(codes::lone(left).unwrap_or_else(|| Code::new(left, left)));
                true
            }
            _ => false,
        }
    }

    fn take_prose(&mut self, cell: &str, role: Role) {
        let text = without_addresses(cell);
        let text = text.trim_end_matches(FOOTNOTE_MARKS);
        let mut text = if role == Role::Label { unnumbered(text) } else { text };
        if let Some((key, rest)) = text.split_once(':')
            && is_outcome(&bare_words(key))
        {
            (self.variable.is_outcome, text) = (true, rest);
        }
        // A unit such as C is judged by the label, which is not yet set.
        let label = self.variable.label.clone();
        self.variable.label.get_or_insert_with(|| text.to_owned());
        let left = as_label(&self.take(text, role));
        self.variable.label = label;
        let Variable { label, help, name, .. } = &mut *self.variable;
        let is_said =
            |own: &Option<String>| own.as_ref().is_some_and(|own| folded(own) == folded(&left));
        if left.is_empty()
            || is_said(label)
            || is_said(help)
            || (cell == name && name.contains('_'))
        {
            return;
        }
        if role == Role::Any && !left.contains(char::is_alphabetic) {
            self.not_understood(cell);
        } else if role == Role::Note || help.is_some() {
            self.note(&left);
        } else if label.is_some() {
            *help = Some(left);
        } else {
            *label = opening(&left).map(str::to_owned);
            *help = (label.as_ref() != Some(&left)).then_some(left);
        }
    }

    fn note(&mut self, text: &str) {
        let notes = &mut self.variable.notes;
        if notes.len() < MOST_UNREAD && !notes.iter().any(|own| own == text) {
            notes.push(text.to_owned());
        }
    }

    fn not_understood(&mut self, text: &str) {
        self.variable.remark(say!(dictionary_not_understood, text = Text::quoted(text)));
    }
}

/// The first sentence of a description, or else its first clause, if that is short enough for a label.
fn opening(text: &str) -> Option<&str> {
    let outside = masked(text);
    // "No. of vessels" goes on.
    let ends =
        |&at: &usize| text[at + 2..].starts_with(char::is_uppercase) && at > SHORTEST_SENTENCE;
    let end = outside.match_indices(". ").map(|(at, _)| at).find(ends);
    let sentence = &text[..end.unwrap_or(text.len())];
    let clause = sentence.split([',', ';', ':', '(']).next().unwrap_or(sentence);
    [sentence, clause].into_iter().map(trimmed).find(|own| (1..=LONGEST_LABEL).contains(&own.len()))
}

/// In typed text, the comma of `Sex (1 = male, 0 = female)` parts no cells.
fn with_brackets_joined(cells: Vec<(String, Role)>) -> Vec<(String, Role)> {
    let mut joined: Vec<(String, Role)> = Vec::new();
    for (cell, role) in cells {
        match joined.last_mut() {
            Some((last, _)) if last.rfind('(') > last.rfind(')') => {
                *last = format!("{last}, {cell}")
            }
            _ => joined.push((cell, role)),
        }
    }
    joined
}

impl Variable {
    /// Once all its lines are read.
    fn finish(&mut self) {
        self.unit.take_if(|unit| unit.is_empty());
        for is_normal in [false, true] {
            let bounds = if is_normal { &mut self.normal } else { &mut self.range };
            if matches!(*bounds, [Some(low), Some(high)] if low > high) {
                *bounds = [None, None];
                self.remark(say!(dictionary_range_backwards));
            }
        }
        let missing = std::mem::take(&mut self.missing).into_iter().map(|code| (code, true));
        let listed = std::mem::take(&mut self.codes).into_iter().map(|code| (code, false));
        let mut labels: HashMap<String, String> = HashMap::new();
        let mut is_contradicted = false;
        let all: Vec<_> = missing.chain(listed).collect();
        let is_bare = |code: &Code| code.value == code.label;
        // A labelled code comes before the same code in a bare list.
        for (code, is_missing) in all
            .iter()
            .filter(|own| !is_bare(&own.0))
            .chain(all.iter().filter(|own| is_bare(&own.0)))
        {
            let is_missing = *is_missing
                || (self.kind != Some(VariableKind::Checkbox) && codes::means_missing(&code.label));
            match labels.get(&code.value) {
                Some(label)
                    if *label == folded(&code.label)
                        || is_bare(code)
                        || is_missing
                        || self
                            .missing
                            .iter()
                            .take(MOST_UNREAD)
                            .any(|own| own.value == code.value) => {}
                Some(_) => {
                    is_contradicted = true;
                    self.remark(say!(dictionary_two_labels, code = Text::quoted(&code.value)));
                }
                None => {
                    labels.insert(code.value.clone(), folded(&code.label));
                    if is_missing { &mut self.missing } else { &mut self.codes }.push(code.clone());
                }
            }
        }
        if is_contradicted {
            self.codes.clear();
        }
        // A range that ends at 999 has been stretched to let the code in.
        for end in &mut self.range {
            end.take_if(|end| self.missing.iter().any(|code| code.number() == Some(*end)));
        }
    }
}
