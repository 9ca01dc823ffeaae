//! The parts in a model's dict or tuple, and in the files beside it.
//!
//! An object is known by its class. Plain numbers and lists are known only by their shape and by the
//! name that they were saved under.

use std::collections::HashSet;

use super::route::CARD;
use super::step::{Operation, Step, as_read};
use crate::format::Datum;
use crate::format::python::{Value, pandas};
use crate::model::PartKind;
use crate::model::read::sklearn::apart;
use crate::model::read::sklearn::beside::{self, Item, Role, has_only_words, has_word};
use crate::{Error, Result, limits};

const OF_COLUMNS: &str =
    "feature* feat column col variable var predictor input field covariate x name order";
pub const SURELY_OF_COLUMNS: &str = "feature* column col variable predictor covariate";
const OF_OTHERS: &str = "class classes target outcome categories model";
/// A list under one of these does not have the columns' own names in their own order.
const REARRANGED: &str = "rank* sorted display drop* removed excluded label desc* unit cn zh en";
pub const MEANS: &str = "mean mu center centre avg average";
pub const DEVIATIONS: &str = "std stdev stddev sd sigma scale deviation";
const SPARE: [&str; 5] = ["var", "variance", "n_features", "n_features_in", "n_samples_seen"];
const FILLS: &str = "median mode fill* imput*";
const CODES: &str = "map* encod* code coding";
/// A name with any other word may be a column's, as `cardiac_output_scaler` is.
const OF_OUTCOME_SCALERS: &str = "y target outcome output scaler sc ss mm mms std standard minmax \
    robust transformer normalizer pt";
const CALIBRATION: &str = "calibrator recalibrat* platt isotonic";

pub struct Piece<'a> {
    pub id: String,
    /// What a person knows it by.
    pub name: String,
    /// The name that it was saved under: its key, or else its file's.
    pub key: &'a str,
    /// The key of the dict that it is in.
    pub group: &'a str,
    pub file: Option<usize>,
    pub class: &'a str,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    /// `None` for a file that is nothing but a model.
    Model(Option<Value<'a>>),
    Step(Step<'a>),
    /// A step that Bedside cannot reproduce.
    Refused(Error),
    Names(Vec<String>),
    Unexplained,
    /// Half of a scaler, until it is paired.
    Means(Numbers),
    Deviations(Numbers),
}

pub struct Numbers {
    names: Option<Vec<String>>,
    values: Vec<f64>,
}

/// A file beside the model's.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub place: usize,
    pub name: &'a str,
}

#[derive(Default)]
pub struct Contents<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// Whatever is no piece, which may yet be harmless.
    others: Vec<(Item<'a>, Option<Origin<'a>>)>,
}

impl<'a> Contents<'a> {
    pub fn add(&mut self, root: Value<'a>, origin: Option<Origin<'a>>) -> Result<()> {
        let file_name = origin.map_or("", |origin| origin.name);
        let stem = file_name.rsplit(['/', '\\']).next().and_then(|name| name.split('.').next());
        let others = beside::items(Item::root(stem.unwrap_or_default(), root), &mut |item| {
            let Some(content) = Content::of(item, origin.is_some())? else { return Ok(false) };
            // A list may also be of the columns for a step that is not there.
            let is_whole = !matches!(content, Content::Names(_));
            self.push(item, origin, content)?;
            Ok(is_whole)
        })?;
        self.others.extend(others.into_iter().map(|item| (item, origin)));
        Ok(())
    }

    pub fn add_lone_model(&mut self) {
        self.pieces.push(Piece::of_bedside("model", Content::Model(None)));
    }

    /// Call when every file has been added.
    pub fn finish(&mut self) -> Result<()> {
        let has_pair = self.pair_means();
        let has_steps = self.pieces.iter().any(|piece| match piece.content {
            Content::Model(model) => model.is_some_and(beside::has_steps),
            Content::Step(_) | Content::Refused(_) => true,
            _ => false,
        });
        let mut named = HashSet::new();
        for (item, origin) in std::mem::take(&mut self.others) {
            let file = origin.map(|origin| origin.place);
            // Copied out of a scaler with its means and deviations, they add nothing to those.
            let own_name = if item.key.is_empty() { item.group } else { item.key };
            let is_spare = has_pair && SPARE.contains(&own_name.trim_end_matches('_'));
            let is_inert = item.is_harmless(has_steps) || is_explainer(item.value) || is_spare;
            if !is_inert && named.insert((file, item.name)) {
                let key =
                    if origin.is_some() && !own_name.is_empty() { own_name } else { item.name };
                let item = Item { key, group: "", ..item };
                self.push(&item, origin, Content::Unexplained)?;
            }
        }
        Ok(())
    }

    fn push(
        &mut self,
        item: &Item<'a>,
        origin: Option<Origin<'a>>,
        content: Content<'a>,
    ) -> Result<()> {
        limits::PARTS.check(self.pieces.len() + 1)?;
        let own = if item.key.is_empty() { item.place.to_string() } else { item.key.to_owned() };
        let path = match item.depth {
            0 => String::new(),
            depth if depth == 1 || item.group.is_empty() => own,
            _ => format!("{}.{own}", item.group),
        };
        let (mut id, name) = match origin {
            None if path.is_empty() => ("model".to_owned(), String::new()),
            None => (path.clone(), path),
            Some(Origin { place, name }) => {
                let file = format!("before{}", place + 1);
                let name = if name.is_empty() { &file } else { name };
                (joined(&file, ".", &path), joined(name, ": ", &path))
            }
        };
        while self.pieces.iter().any(|piece| piece.id == id) {
            id.push('+');
        }
        let (package, class) = item.value.package_and_class();
        self.pieces.push(Piece {
            id,
            name,
            key: item.key,
            group: item.group,
            file: origin.map(|origin| origin.place),
            class: if package == "pandas" { "" } else { class },
            content,
        });
        Ok(())
    }

    /// One list of means and one of deviations make a scaler. It says whether they did.
    fn pair_means(&mut self) -> bool {
        let (mut halves, whole): (Vec<_>, Vec<_>) = std::mem::take(&mut self.pieces)
            .into_iter()
            .partition(|piece| matches!(piece.content, Content::Means(_) | Content::Deviations(_)));
        self.pieces = whole;
        if let [first, second] = &mut halves[..]
            && let (Content::Means(means), Content::Deviations(deviations))
            | (Content::Deviations(deviations), Content::Means(means)) =
                (&first.content, &second.content)
            && means.names == deviations.names
            && means.values.len() == deviations.values.len()
        {
            let pairs = means.values.iter().zip(&deviations.values);
            let scales = pairs.map(|(&mean, &deviation)| Operation::Scale { mean, deviation });
            first.content = Content::Step(Step::of_each(means.names.clone(), scales.collect()));
            first.name = format!("{}, {}", first.name, second.name);
            halves.pop();
        } else {
            for half in &mut halves {
                half.content = Content::Unexplained;
            }
        }
        let has_pair = halves.iter().any(Piece::is_step);
        self.pieces.extend(halves);
        has_pair
    }
}

fn joined(first: &str, joint: &str, second: &str) -> String {
    if second.is_empty() { first.to_owned() } else { format!("{first}{joint}{second}") }
}

/// It holds the model, and plays no part in a prediction.
fn is_explainer(object: Value) -> bool {
    matches!(object.package_and_class().0, "shap" | "lime")
}

impl<'a> Piece<'a> {
    /// One that no dict or file gave a name to.
    pub fn of_bedside(id: &str, content: Content<'a>) -> Self {
        let id = id.to_owned();
        Self { id, name: String::new(), key: "", group: "", file: None, class: "", content }
    }

    pub fn step(&self) -> Option<&Step<'a>> {
        if let Content::Step(step) = &self.content { Some(step) } else { None }
    }

    pub fn is_model(&self) -> bool {
        matches!(self.content, Content::Model(_))
    }

    /// Numbers in the model's file that would make a step, and may only describe its patients.
    pub fn is_guess(&self) -> bool {
        let Some(step) = self.step().filter(|step| step.object().is_none()) else { return false };
        let is_said = self.file.is_some() || self.id == CARD || has_word(self.key, FILLS);
        step.kind != PartKind::Encoder && !is_said
    }

    pub fn is_step(&self) -> bool {
        matches!(self.content, Content::Step(_) | Content::Refused(_))
    }

    pub fn object(&self) -> Option<Value<'a>> {
        match &self.content {
            Content::Model(model) => *model,
            _ => self.step()?.object(),
        }
    }

    /// In a message.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    /// A refusal of this piece, which says which it is.
    pub fn blamed(&self, error: &Error) -> Error {
        error.within(self.title())
    }
}

impl<'a> Content<'a> {
    /// `None` for anything else, which is then looked into. A file `is_apart` if it is not the model's.
    fn of(item: &Item<'a>, is_apart: bool) -> Result<Option<Self>> {
        if item.is_object() {
            return Self::of_object(item);
        }
        if matches!(item.role, Role::Result | Role::Function) || item.value.datum().is_ok() {
            return Ok(None);
        }
        if let Some(codes) = lone_codes(item)? {
            return Ok(Some(Self::Step(Step::of_each(None, vec![codes]))));
        }
        if let Some(cells) = cells_by_name(item.value)? {
            return Ok(Self::of_cells(item, cells, is_apart));
        }
        if item.value.is_dict() {
            return Self::of_dict(item, is_apart);
        }
        let is_mean = has_word(item.key, MEANS);
        if (is_mean || has_word(item.key, DEVIATIONS))
            && let Ok(values) = item.value.numbers()
        {
            let numbers = Numbers { names: None, values };
            return Ok(Some(if is_mean {
                Self::Means(numbers)
            } else {
                Self::Deviations(numbers)
            }));
        }
        let is_unnamed = item.key.is_empty() && item.depth <= 1;
        let may_be_columns =
            is_unnamed || has_word(item.key, OF_COLUMNS) || (is_apart && item.depth == 0);
        let is_of_others = has_word(item.key, OF_OTHERS) && !has_word(item.key, SURELY_OF_COLUMNS);
        if !may_be_columns || is_of_others || has_word(item.key, REARRANGED) {
            return Ok(None);
        }
        Ok(distinct_texts(item.value).map(Self::Names))
    }

    fn of_object(item: &Item<'a>) -> Result<Option<Self>> {
        let object = item.value;
        if is_explainer(object) {
            return Ok(None);
        }
        let is_function = object.arguments().is_err();
        let is_of_outcome = has_word(item.key, "y target outcome");
        // One that takes several columns has its model inside, and is not for another's prediction.
        let is_whole = object.class_name() == Some("CalibratedClassifierCV")
            && apart::columns_of(object).is_ok_and(|own| own.0.len() > 1);
        let is_calibrator = has_word(item.key, CALIBRATION) && !is_whole;
        let step = if is_label_encoder(object) {
            Operation::of_label_encoder(object).map(|encoder| Step::of_each(None, vec![encoder]))
        } else if is_function || apart::is_sampler(object) || is_calibrator {
            return Ok(Some(Self::Unexplained));
        } else if !apart::is_step(object)? {
            return Ok(Some(Self::Model(Some(object))));
        } else if (is_of_outcome || has_word(item.key, "output"))
            && has_only_words(item.key, OF_OUTCOME_SCALERS)
        {
            Step::of_outcome(object)
        } else if is_of_outcome && apart::columns_of(object).is_ok_and(|own| own.0.len() == 1) {
            Err(Error::Unsupported(
                "This step may be for the outcome or for a column. If it scaled the outcome, call it \
                 scaler_y. If not, give it a name without y, target or outcome."
                    .to_owned(),
            ))
        } else {
            Step::of_object(object)
        };
        Ok(Some(step.map_or_else(Self::Refused, Self::Step)))
    }

    /// One value for each of some columns.
    fn of_cells(item: &Item, cells: Vec<(String, Datum)>, is_apart: bool) -> Option<Self> {
        let is_whole_file = is_apart && item.depth == 0 && item.role != Role::Statistic;
        let is_fill = has_word(item.key, FILLS);
        let is_mean = has_word(item.key, MEANS);
        let (names, cells): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        if !is_fill && (is_mean || has_word(item.key, DEVIATIONS)) {
            let values =
                cells.iter().map(|cell| pandas::number(cell).ok()).collect::<Option<_>>()?;
            let numbers = Numbers { names: Some(names), values };
            return Some(if is_mean { Self::Means(numbers) } else { Self::Deviations(numbers) });
        }
        let has_number = cells.iter().any(|cell| matches!(cell, Datum::Number(_)));
        let is_about_model = names.iter().any(|name| has_word(name, "model threshold auc version"));
        // `{"strategy": "median"}` describes an imputer, and is none.
        let is_setting = names.iter().any(|name| has_word(name, "strategy method"));
        let is_unknown = |name: &String| Role::of(name, item.value) == Role::Unknown;
        let may_fill =
            item.role == Role::Unknown && item.depth == 1 && names.iter().all(is_unknown);
        let fills = cells.into_iter().map(Operation::Fill).collect();
        ((is_fill && !is_setting) || ((is_whole_file || may_fill) && has_number && !is_about_model))
            .then(|| Self::Step(Step::of_each(Some(names), fills)))
    }

    /// An encoder, a table of codes, or a mean and a deviation for each of some columns.
    fn of_dict(item: &Item, is_apart: bool) -> Result<Option<Self>> {
        let may_be_codes = has_word(item.key, CODES) || (is_apart && item.depth == 0);
        let mut names = Vec::new();
        let mut operations = Vec::new();
        for (key, value) in item.value.entries()? {
            let operation = if is_label_encoder(value) {
                // One that was never fitted is of no column.
                let Ok(encoder) = Operation::of_label_encoder(value) else { continue };
                Some(encoder)
            } else if value.is_dict() {
                let codes = codes_in(value)?.or(labels_by_code(value)?.filter(|_| is_apart));
                scale_in(value)?.or(codes.filter(|_| may_be_codes))
            } else if is_apart && has_word(item.key, "encod* le classes") {
                classes_in(value)
            } else {
                None
            };
            let Some((name, operation)) = key.as_text().zip(operation) else { return Ok(None) };
            names.push(name.to_owned());
            operations.push(operation);
        }
        let sort = operations.first().map(std::mem::discriminant);
        let are_alike = operations.iter().all(|own| Some(std::mem::discriminant(own)) == sort);
        Ok((sort.is_some() && are_alike)
            .then(|| Self::Step(Step::of_each(Some(names), operations))))
    }
}

fn is_label_encoder(value: Value) -> bool {
    value.package_and_class() == ("sklearn", "LabelEncoder")
}

/// A Series, or a dict of single values, whose keys are texts.
fn cells_by_name(value: Value) -> Result<Option<Vec<(String, Datum)>>> {
    let cells: Option<Vec<_>> = if value.package_and_class() == ("pandas", "Series") {
        let columns =
            pandas::Table::new(value).and_then(|series| Ok((series.rows()?, series.cells(0)?)));
        let Ok((labels, cells)) = columns else { return Ok(None) };
        let name = |label: Vec<Datum>| match &label[..] {
            [Datum::Text(name)] => Some(name.clone()),
            _ => None,
        };
        labels.into_iter().zip(cells).map(|(label, cell)| Some((name(label)?, cell))).collect()
    } else if value.is_dict() {
        let cell =
            |(key, own): (Value, Value)| Some((key.as_text()?.to_owned(), own.datum().ok()?));
        value.entries()?.map(cell).collect()
    } else {
        None
    };
    Ok(cells.filter(|cells| !cells.is_empty()))
}

/// `{"mean": 65, "std": 12}`
fn scale_in(dict: Value) -> Result<Option<Operation>> {
    let cells = cells_by_name(dict)?.filter(|cells| cells.len() == 2).unwrap_or_default();
    let number = |words| match cells.iter().find(|(key, _)| has_word(key, words)) {
        Some((_, Datum::Number(number))) => Some(*number),
        _ => None,
    };
    let pair = number(MEANS).zip(number(DEVIATIONS));
    Ok(pair.map(|(mean, deviation)| Operation::Scale { mean, deviation }))
}

/// `{"female": 0, "male": 1}`
fn codes_in(dict: Value) -> Result<Option<Operation>> {
    let entry = |(label, code): (Value, Value)| {
        let is_statistic =
            label.as_text().is_some_and(|text| ["min", "max", "mean"].contains(&text));
        Some((label.datum().ok()?, code.count().ok().filter(|_| !is_statistic)? as f64))
    };
    let entries: Option<Vec<_>> = dict.entries()?.map(entry).collect();
    let starts_low = |entries: &Vec<(Datum, f64)>| entries.iter().any(|&(_, code)| code <= 1.0);
    Ok(entries.filter(starts_low).map(Operation::LookUp))
}

/// The codes of one column, as `sex_map` is.
fn lone_codes(item: &Item) -> Result<Option<Operation>> {
    let is_of_column = has_word(item.key, "map mapping") && !has_word(item.key, SURELY_OF_COLUMNS);
    if is_of_column && cells_by_name(item.value)?.is_some() {
        codes_in(item.value)
    } else {
        Ok(None)
    }
}

/// `{0: "female", 1: "male"}`, whose codes are texts in JSON.
fn labels_by_code(dict: Value) -> Result<Option<Operation>> {
    let mut seen = HashSet::new();
    let entry = |(code, label): (Value, Value)| {
        let code = code.count().ok().or_else(|| code.as_text()?.parse().ok())?;
        let label = label.as_text().filter(|&label| seen.insert(label.to_owned()))?;
        Some((as_read(Datum::Text(label.to_owned())), code as f64))
    };
    let entries: Option<Vec<_>> = dict.entries()?.map(entry).collect();
    Ok(entries.filter(|entries| !entries.is_empty()).map(Operation::LookUp))
}

/// A label encoder's `classes_`, which are sorted. Labels in another order may only be a menu's.
fn classes_in(list: Value) -> Option<Operation> {
    let labels = distinct_texts(list).filter(|labels| labels.is_sorted())?;
    Some(Operation::counting(labels.into_iter().map(Datum::Text)))
}

fn distinct_texts(list: Value) -> Option<Vec<String>> {
    let cells = match list.package_and_class() {
        ("pandas", "Series") => pandas::Table::new(list).and_then(|series| series.cells(0)),
        _ => pandas::data(list),
    };
    let text = |cell| if let Datum::Text(text) = cell { Some(text) } else { None };
    let names: Vec<_> = cells.ok()?.into_iter().map(text).collect::<Option<_>>()?;
    let distinct: HashSet<_> = names.iter().collect();
    (!names.is_empty() && distinct.len() == names.len()).then_some(names)
}
