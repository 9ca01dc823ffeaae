//! Columns of 0 and 1 that look like one variable, and the category of it that has no column.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use crate::model::Model;
use crate::order::Order;
use crate::records::{RecordOptions, Records};
use crate::schema::{Card, Feature, FeatureCard, HashedLabels, Kind, Schema, plain_name};
use crate::words::say;

/// A smaller cohort could lack the dropped category by chance.
const FEWEST_ROWS: usize = 30;

type OneHot = BTreeMap<String, Option<String>>;

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object, missing_as_null)]
pub struct OneHotGroup {
    pub name: String,
    pub one_hot: BTreeMap<String, Option<String>>,
    /// The category that has no column, if the cohort gives its name.
    pub dropped: Option<String>,
}

/// One of a variable's columns.
struct Member {
    category: String,
    feature: usize,
}

/// What a cohort shows of the category that has no column.
enum Dropped {
    /// Every patient is in a category that has one.
    Nothing,
    Named(String),
    Unnamed,
    NotShown,
}

/// A cohort's columns for the model's inputs, and for the variables that they may have been made from.
struct Evidence<'a> {
    model: &'a Schema,
    schema: Rc<Schema>,
    cohort: Option<Records>,
}

/// New groups among the `ungrouped` features, and mended ones for the card's groups that lack their
/// dropped category.
pub fn proposals(
    model: &Model,
    ungrouped: &[usize],
    card: &Card,
    cohort: Option<&[u8]>,
) -> Vec<OneHotGroup> {
    let schema = &*model.schema;
    let mut groups = by_prefix(schema, ungrouped, &spare_columns(model, cohort));
    let of_card = || card.features.iter().filter(|(_, feature)| !feature.one_hot.is_empty());
    let prefixes = groups.iter().map(|&(prefix, _)| prefix);
    let variables: Vec<_> = prefixes.chain(of_card().map(|(name, _)| name.as_str())).collect();
    let evidence = Evidence::new(model, &variables, cohort);
    for (prefix, members) in &mut groups {
        evidence.keep_binary(prefix, members);
    }
    // The widest group first, and of equal ones the longer name: "age_band" rather than "age".
    groups.order_by_key(|(prefix, members)| std::cmp::Reverse((members.len(), prefix.len())));

    let mut proposals: Vec<_> =
        of_card().filter_map(|(name, group)| evidence.mended(name, group)).collect();
    let mut taken = HashSet::new();
    for (prefix, members) in groups {
        let dropped = evidence.dropped(prefix, &members);
        let is_group =
            members.len() > 1 || (members.len() == 1 && matches!(dropped, Dropped::Named(_)));
        if !is_group
            || evidence.counts_set(&members).any(|set| set > 1.0)
            || members.iter().any(|member| taken.contains(&member.feature))
        {
            continue;
        }
        taken.extend(members.iter().map(|member| member.feature));
        let name = if schema.feature(prefix).is_ok() || card.features.contains_key(prefix) {
            say!(draft_group_name, name = prefix).to_string()
        } else {
            prefix.to_owned()
        };
        let column =
            |Member { category, feature }| (category, Some(schema.features[feature].name.clone()));
        proposals.push(OneHotGroup::new(name, members.into_iter().map(column).collect(), dropped));
    }
    proposals
}

/// The cohort's columns that are none of the model's features.
fn spare_columns(model: &Model, cohort: Option<&[u8]>) -> HashSet<String> {
    let options = RecordOptions { unchecked: true, ..RecordOptions::default() };
    let records = cohort.and_then(|bytes| Records::read(model, bytes, &options).ok());
    records.iter().flat_map(Records::spare_columns).cloned().collect()
}

/// Each way to read the numeric features' names as a variable, a separator and a category.
/// R puts no separator, so there the variable must be one of `columns`.
fn by_prefix<'a>(
    schema: &'a Schema,
    features: &[usize],
    columns: &HashSet<String>,
) -> Vec<(&'a str, Vec<Member>)> {
    let mut groups = BTreeMap::<&str, Vec<Member>>::new();
    for &feature in features.iter().filter(|&&feature| schema.features[feature].is_numeric()) {
        let name = &schema.features[feature].name;
        for (at, letter) in name.char_indices() {
            let prefix = &name[..at];
            let category = match letter {
                '_' | '=' | '.' => name[at + 1..].to_owned(),
                _ if columns.contains(prefix) => name[at..].to_owned(),
                _ => continue,
            };
            if !prefix.is_empty() && !category.is_empty() {
                groups.entry(prefix).or_default().push(Member { category, feature });
            }
        }
    }
    groups.into_iter().collect()
}

/// The dropped category, until a cohort or the author names it. A card is in its author's language.
fn unnamed_category() -> String {
    say!(draft_unnamed_category).to_string()
}

impl OneHotGroup {
    /// It has a dropped category unless the cohort shows that it has none.
    fn new(name: String, mut one_hot: OneHot, dropped: Dropped) -> Self {
        let named = match dropped {
            Dropped::Nothing => return Self { name, one_hot, dropped: None },
            Dropped::Named(label) => Some(label),
            Dropped::Unnamed | Dropped::NotShown => None,
        };
        one_hot.insert(named.clone().unwrap_or_else(unnamed_category), None);
        Self { name, one_hot, dropped: named }
    }
}

impl<'a> Evidence<'a> {
    fn new(model: &'a Model, variables: &[&str], cohort: Option<&[u8]>) -> Self {
        let mut schema = Schema::clone(&model.schema);
        let mut names: HashSet<_> =
            schema.features.iter().map(|feature| plain_name(&feature.name)).collect();
        for &name in variables {
            if names.insert(plain_name(name)) {
                let kind = Kind::Label { hashes: HashedLabels::default() };
                schema.features.push(Feature::new(name, kind));
            }
        }
        let is_needed = schema.named && !variables.is_empty();
        let widened = model.with_schema(schema);
        let options = RecordOptions { unchecked: true, ..RecordOptions::default() };
        let read = |bytes| Records::read(&widened, bytes, &options).ok();
        let cohort = cohort.filter(|_| is_needed).and_then(read);
        Self { model: &model.schema, schema: widened.schema, cohort }
    }

    fn patients(&self) -> usize {
        self.cohort.as_ref().map_or(0, Records::len)
    }

    fn value(&self, row: usize, feature: usize) -> f64 {
        self.cohort.as_ref().map_or(f64::NAN, |cohort| cohort.value(row, feature))
    }

    fn values(&self, feature: usize) -> impl Iterator<Item = f64> {
        (0..self.patients()).map(move |row| self.value(row, feature))
    }

    /// The labels in the cohort's own column for a variable, with "" for a gap. Empty if it has no
    /// such column.
    fn labels(&self, variable: &str) -> BTreeSet<String> {
        let features = &self.schema.features;
        let mut added = self.model.features.len()..features.len();
        match added.find(|&place| features[place].name == variable) {
            Some(place) if !self.values(place).all(f64::is_nan) => {
                self.values(place).map(|value| features[place].cell(value)).collect()
            }
            _ => BTreeSet::new(),
        }
    }

    /// Keeps those of `members` that are columns of 0 and 1.
    fn keep_binary(&self, variable: &str, members: &mut Vec<Member>) {
        let is_spelled_out = self.labels(variable).iter().any(|label| has_column(label, members));
        members.retain(|&Member { feature, .. }| {
            let mut present = self.values(feature).filter(|value| !value.is_nan()).peekable();
            match present.peek() {
                Some(_) => present.all(|value| value == 0.0 || value == 1.0),
                None => is_spelled_out || self.model.features[feature].kind == Kind::Flag,
            }
        });
    }

    /// How many of the columns are 1, in each row that has them all.
    fn counts_set(&self, members: &[Member]) -> impl Iterator<Item = f64> {
        let sum = move |row| members.iter().map(|one| self.value(row, one.feature)).sum::<f64>();
        (0..self.patients()).map(sum).filter(|sum| !sum.is_nan())
    }

    fn dropped(&self, variable: &str, members: &[Member]) -> Dropped {
        let labels = self.labels(variable);
        let others: Vec<_> = labels.iter().filter(|label| !has_column(label, members)).collect();
        // A column with none of the categories is about something else.
        let is_spelled_out = others.len() < labels.len();
        if is_spelled_out && !others.is_empty() {
            let named: Vec<_> = others.into_iter().filter(|label| !label.is_empty()).collect();
            return match named[..] {
                [label] => Dropped::Named(label.clone()),
                _ => Dropped::Unnamed,
            };
        }
        if self.counts_set(members).any(|set| set == 0.0) {
            return Dropped::Unnamed;
        }
        let rows = if is_spelled_out { self.patients() } else { self.counts_set(members).count() };
        if rows >= FEWEST_ROWS { Dropped::Nothing } else { Dropped::NotShown }
    }

    /// One of the card's groups, with the dropped category that the cohort shows and the card lacks.
    fn mended(&self, name: &str, group: &FeatureCard) -> Option<OneHotGroup> {
        let mut columns = group.one_hot.clone();
        columns.retain(|_, column| column.is_some());
        let mut members = Vec::new();
        for (category, column) in &columns {
            let feature = self.model.feature(column.as_ref()?).ok()?;
            members.push(Member { category: category.clone(), feature });
        }
        let dropped = self.dropped(name, &members);
        let lacks_one = columns.len() == group.one_hot.len();
        let is_better = match dropped {
            Dropped::Named(_) => lacks_one || group.one_hot.contains_key(&unnamed_category()),
            Dropped::Unnamed => lacks_one,
            Dropped::Nothing | Dropped::NotShown => false,
        };
        is_better.then(|| OneHotGroup::new(name.to_owned(), columns, dropped))
    }
}

fn has_column(label: &str, members: &[Member]) -> bool {
    members.iter().any(|member| is_same(label, &member.category))
}

/// pandas writes a number's column as `grade_2.0`, and a library may tidy the spaces in a name.
fn is_same(label: &str, category: &str) -> bool {
    match (label.parse::<f64>(), category.parse::<f64>()) {
        (Ok(label), Ok(category)) if label == category => true,
        _ => label.replace('_', " ").eq_ignore_ascii_case(&category.replace('_', " ")),
    }
}
