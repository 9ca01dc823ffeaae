//! A variable that the model takes as several columns of 0 and 1: one-hot columns, or REDCap's checkboxes.

use std::collections::{BTreeMap, HashSet};

use super::entry::{category, listed, missing_remarks};
use super::wording::{as_label, bracketed, trimmed};
use super::{Code, Described, Fitted, OneHotVariable, Variable, VariableKind};
use crate::schema::{Feature, Kind, Schema};
use crate::words::{Text, say};

/// What pandas calls the column of those who lack the value.
const GAP: &str = "nan";
/// A checkbox's question that is longer would crowd out its choice.
const LONGEST_QUESTION: usize = 30;

/// The model's numbers that the dictionary has no line for, by their spelling.
pub struct Columns<'a> {
    schema: &'a Schema,
    /// `None` where two are spelled alike.
    places: BTreeMap<String, Option<usize>>,
    /// The spellings of the dictionary's names.
    names: HashSet<String>,
}

/// `stage_II`, R's `stageII` and `factor(stage)II`, and patsy's `C(stage)[T.II]` are spelled alike.
fn spelling(name: &str) -> String {
    let name = name.to_lowercase();
    let starts = ["c(", "factor(", "as.factor(", "cat__", "onehot__", "ohe__"];
    let name = starts.iter().find_map(|start| name.strip_prefix(start)).unwrap_or(&name);
    let name = name.strip_suffix(".0").unwrap_or(name).replace("[t.", "").replace("_-", "−");
    // A checkbox's code of -1 is exported as `____1`.
    name.replace("____", "−").replace(['_', ' ', '.', '-', '=', '(', ')', '[', ']'], "")
}

impl<'a> Columns<'a> {
    pub fn new(schema: &'a Schema, fitted: &Fitted, variables: &[Variable]) -> Self {
        let mut places = BTreeMap::new();
        let may_be_column = |own: &Feature| own.is_numeric() || own.kind == Kind::Unused;
        for (place, feature) in schema.features.iter().enumerate() {
            if may_be_column(feature) && !fitted.features.contains_key(&place) {
                let own = places.entry(spelling(&feature.name));
                own.and_modify(|only| *only = None).or_insert(Some(place));
            }
        }
        Self { schema, places, names: variables.iter().map(|own| spelling(&own.name)).collect() }
    }

    fn find(&self, variable: &Variable, level: &str) -> Option<usize> {
        let spelling = spelling(&format!("{}_{level}", variable.name));
        self.places.get(&spelling).copied().flatten().filter(|_| !self.names.contains(&spelling))
    }

    /// Those whose names are the variable's, an underscore and more.
    fn named_after(&self, variable: &Variable) -> Vec<usize> {
        let start = spelling(&variable.name);
        let later = self.places.range(start.clone()..).take_while(|own| own.0.starts_with(&start));
        let prefix = format!("{}_", variable.name.to_lowercase());
        let is_named = |&place: &usize| self.name(place).to_lowercase().starts_with(&prefix);
        later.filter_map(|(_, place)| *place).filter(is_named).collect()
    }

    fn name(&self, place: usize) -> &str {
        &self.schema.features[place].name
    }

    /// Gives whether any column is the variable's.
    pub fn describe(&self, variable: &Variable, fitted: &mut Fitted) -> bool {
        let mut variable = variable.clone();
        if let Some((levels, label)) = variable.levels_in_label()
            && levels.iter().any(|level| self.find(&variable, &level.value).is_some())
        {
            (variable.codes, variable.label) = (levels, Some(label));
        }
        let is_unlisted = variable.codes.is_empty();
        if is_unlisted && variable.kind == Some(VariableKind::YesOrNo) {
            variable.codes = vec![Code::new("0", "No"), Code::new("1", "Yes")];
        } else if is_unlisted && variable.kind > Some(VariableKind::Number) {
            let level = |place| self.name(place).get(variable.name.len() + 1..);
            let levels = self.named_after(&variable).into_iter().filter_map(level);
            variable.codes = levels.map(|level| Code::new(level, level)).collect();
        }
        let all = || variable.codes.iter().chain(&variable.missing);
        let found = |text: fn(&Code) -> &str| {
            all().filter(|own| self.find(&variable, text(own)).is_some()).count()
        };
        let is_by_label = found(|code| &code.label) > found(|code| &code.value);
        let level =
            |code: &'_ Code| if is_by_label { code.label.clone() } else { code.value.clone() };
        let mut columns = Vec::new();
        for code in all() {
            let place = self.find(&variable, &level(code));
            let place = place.filter(|place| !fitted.features.contains_key(place));
            fitted.features.extend(place.map(|place| (place, column(&variable, code))));
            columns.push((code, place));
        }
        let mut places: Vec<_> = columns.iter().filter_map(|own| own.1).collect();
        // Without a list of its levels, one may have been dropped unseen.
        let is_listed = !is_unlisted || variable.kind == Some(VariableKind::YesOrNo);
        if places.is_empty() || variable.kind == Some(VariableKind::Checkbox) || !is_listed {
            return !places.is_empty();
        }

        let mut described = variable.in_words();
        let of_gaps = self.find(&variable, GAP).filter(|place| !places.contains(place));
        places.extend(of_gaps);
        let (codes, missing) = columns.split_at(variable.codes.len());
        let dropped: Vec<_> = codes.iter().filter(|own| own.1.is_none()).map(|own| own.0).collect();
        let taken: HashSet<_> = places.iter().collect();
        let strays = self.named_after(&variable).into_iter().filter(|place| !taken.contains(place));
        let strays = Text::listed(strays.map(|place| self.name(place)));
        let name = Text::quoted(&variable.name);
        if dropped.len() > 1 {
            fitted.remarks.push(say!(dictionary_several_dropped, name, codes = listed(dropped)));
            return true;
        }
        if !strays.is_empty() {
            fitted.remarks.push(say!(dictionary_stray_columns, name, columns = strays));
            return true;
        }
        let (learned, others): (Vec<_>, Vec<_>) = missing.iter().partition(|own| own.1.is_some());
        for &(code, place) in codes.iter().chain(learned.iter().copied()) {
            let level = level(code);
            described.entry.categories.insert(level.clone(), category(code, &level));
            described.entry.one_hot.insert(level, place.map(|place| self.name(place).to_owned()));
        }
        described
            .entry
            .one_hot
            .extend(of_gaps.map(|own| (GAP.to_owned(), Some(self.name(own).to_owned()))));
        let [learned, others] = [learned, others]
            .map(|all: Vec<&(&Code, _)>| all.iter().map(|own| own.0).collect::<Vec<_>>());
        described.remarks.extend(missing_remarks(&learned, &others));
        if described.entry.one_hot.values().flatten().count() == places.len()
            && described.entry.one_hot.len() > 1
        {
            fitted.groups.push(OneHotVariable { described, columns: places });
        }
        true
    }
}

/// The column of one code, on its own.
fn column(variable: &Variable, code: &Code) -> Described {
    let whole =
        variable.label.clone().unwrap_or_else(|| as_label(&variable.name.replace('_', " ")));
    // "(select all that apply)"
    let question =
        trimmed(&whole[..bracketed(&whole).first().map_or(whole.len(), |own| own.start)]);
    let is_short =
        !question.is_empty() && question.len() <= LONGEST_QUESTION && !question.ends_with('?');
    let label = if is_short || variable.kind != Some(VariableKind::Checkbox) {
        format!("{question}: {}", code.label)
    } else {
        as_label(&code.label)
    };
    let Variable { name, line, group, is_identifier, unread, .. } = variable;
    let own = Variable {
        name: name.clone(),
        line: *line,
        label: Some(label),
        kind: Some(VariableKind::YesOrNo),
        group: group.clone(),
        is_identifier: *is_identifier,
        unread: unread.clone(),
        ..Variable::default()
    };
    let mut described = own.in_words();
    described.entry.yes_or_no = true;
    described
}
