//! Columns of 0 and 1 that look like one variable, and the category of it that has no column.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use crate::model::Model;
use crate::records::{RecordOptions, Records};
use crate::schema::{Card, Feature, FeatureCard, HashedLabels, Kind, Schema, plain_name};

/// The dropped category, until a cohort or the author names it.
const UNNAMED: &str = "none of these";
/// A smaller cohort could lack the dropped category by chance.
const FEWEST_ROWS: usize = 30;

type OneHot = BTreeMap<String, Option<String>>;

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object, missing_as_null)]
pub struct Proposal {
    pub name: String,
    pub one_hot: BTreeMap<String, Option<String>>,
    /// The category that has no column, if the cohort gives its name.
    pub dropped: Option<String>,
}

/// One variable's columns: each a category, and its feature's place.
type Members = Vec<(String, usize)>;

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

/// New groups among the `free` features, and mended ones for the card's groups that lack their dropped category.
pub fn proposals(
    model: &Model,
    free: &[usize],
    card: &Card,
    cohort: Option<&[u8]>,
) -> Vec<Proposal> {
    let schema = &*model.schema;
    let mut by_prefix = BTreeMap::<&str, Members>::new();
    for &index in free.iter().filter(|&&index| schema.features[index].is_numeric()) {
        let name = &schema.features[index].name;
        for (at, _) in
            name.match_indices(['_', '=', '.']).filter(|&(at, _)| at > 0 && at + 1 < name.len())
        {
            by_prefix.entry(&name[..at]).or_default().push((name[at + 1..].to_owned(), index));
        }
    }
    let grouped = || card.features.iter().filter(|(_, feature)| !feature.one_hot.is_empty());
    let variables = by_prefix.keys().copied().chain(grouped().map(|(name, _)| name.as_str()));
    let evidence = Evidence::new(model, variables, cohort);

    let mut groups: Vec<_> = by_prefix
        .into_iter()
        .map(|(prefix, members)| (prefix, evidence.binary(prefix, members)))
        .collect();
    // The widest group first, and of equal ones the longer name: "age_band" rather than "age".
    groups.sort_by_key(|(prefix, members)| std::cmp::Reverse((members.len(), prefix.len())));
    let mut proposals: Vec<_> =
        grouped().filter_map(|(name, group)| evidence.mended(name, group)).collect();
    let mut taken = HashSet::new();
    for (prefix, members) in groups {
        let dropped = evidence.dropped(prefix, &members);
        let is_group =
            members.len() > 1 || (members.len() == 1 && matches!(dropped, Dropped::Named(_)));
        if !is_group
            || evidence.counts_set(&members).any(|set| set > 1.0)
            || members.iter().any(|(_, index)| taken.contains(index))
        {
            continue;
        }
        taken.extend(members.iter().map(|&(_, index)| index));
        let is_taken = schema.feature(prefix).is_ok() || card.features.contains_key(prefix);
        let name = if is_taken { format!("{prefix} category") } else { prefix.to_owned() };
        let column = |(category, index): (String, usize)| {
            (category, Some(schema.features[index].name.clone()))
        };
        proposals.push(Proposal::new(name, members.into_iter().map(column).collect(), dropped));
    }
    proposals
}

impl Proposal {
    /// It has a dropped category unless the cohort shows that it has none.
    fn new(name: String, mut one_hot: OneHot, dropped: Dropped) -> Self {
        let named = if let Dropped::Named(label) = &dropped { Some(label.clone()) } else { None };
        if !matches!(dropped, Dropped::Nothing) {
            one_hot.insert(named.clone().unwrap_or_else(|| UNNAMED.to_owned()), None);
        }
        Self { name, one_hot, dropped: named }
    }
}

impl<'a> Evidence<'a> {
    fn new<'n>(
        model: &'a Model,
        variables: impl Iterator<Item = &'n str>,
        cohort: Option<&[u8]>,
    ) -> Self {
        let mut schema = Schema::clone(&model.schema);
        let mut names: HashSet<_> =
            schema.features.iter().map(|feature| plain_name(&feature.name)).collect();
        let mut variables = variables.peekable();
        let is_needed = schema.named && variables.peek().is_some();
        for name in variables.filter(|name| names.insert(plain_name(name))) {
            schema
                .features
                .push(Feature::new(name, Kind::Label { hashes: HashedLabels::default() }));
        }
        let widened = Model::new(schema, model.pipeline.clone(), model.source.clone());
        let options = RecordOptions { unchecked: true, ..RecordOptions::default() };
        let cohort = cohort
            .filter(|_| is_needed)
            .and_then(|bytes| Records::read(&widened, bytes, &options).ok());
        Self { model: &model.schema, schema: widened.schema, cohort }
    }

    fn values(&self, feature: usize) -> impl Iterator<Item = f64> {
        self.cohort.iter().flat_map(move |cohort| {
            (0..cohort.len()).map(move |row| cohort.unscreened()[(row, feature)])
        })
    }

    /// The labels in the cohort's own column for a variable, with "" for a gap. Empty if it has no such column.
    fn labels(&self, variable: &str) -> BTreeSet<String> {
        let place = self
            .schema
            .features
            .iter()
            .skip(self.model.features.len())
            .position(|feature| feature.name == variable);
        let place = place.map(|place| place + self.model.features.len());
        let place = place.filter(|&place| self.values(place).any(|value| !value.is_nan()));
        let cells = |place: usize| {
            self.values(place).map(move |value| self.schema.features[place].cell(value))
        };
        place.into_iter().flat_map(cells).collect()
    }

    /// Those of `members` that are columns of 0 and 1.
    fn binary(&self, variable: &str, mut members: Members) -> Members {
        let labels = self.labels(variable);
        let is_spelled_out =
            members.iter().any(|(category, _)| labels.iter().any(|label| is_same(label, category)));
        members.retain(|&(_, index)| {
            let mut present = self.values(index).filter(|value| !value.is_nan()).peekable();
            match present.peek() {
                Some(_) => present.all(|value| value == 0.0 || value == 1.0),
                None => is_spelled_out || self.model.features[index].kind == Kind::Flag,
            }
        });
        members
    }

    /// How many of the columns are 1, in each row that has them all.
    fn counts_set(&self, members: &Members) -> impl Iterator<Item = f64> {
        let sums = self.cohort.iter().flat_map(move |cohort| {
            (0..cohort.len()).map(move |row| {
                members.iter().map(|&(_, index)| cohort.unscreened()[(row, index)]).sum::<f64>()
            })
        });
        sums.filter(|sum| !sum.is_nan())
    }

    fn dropped(&self, variable: &str, members: &Members) -> Dropped {
        let labels = self.labels(variable);
        let others: Vec<_> = labels
            .iter()
            .filter(|label| members.iter().all(|(category, _)| !is_same(label, category)))
            .collect();
        // A column with none of the categories is about something else.
        let is_spelled_out = others.len() < labels.len();
        let named: Vec<_> =
            others.iter().filter(|label| is_spelled_out && !label.is_empty()).collect();
        let rows =
            if is_spelled_out { self.values(0).count() } else { self.counts_set(members).count() };
        match named[..] {
            [label] => Dropped::Named((*label).clone()),
            _ if is_spelled_out && !others.is_empty() => Dropped::Unnamed,
            _ if self.counts_set(members).any(|set| set == 0.0) => Dropped::Unnamed,
            _ if rows >= FEWEST_ROWS => Dropped::Nothing,
            _ => Dropped::NotShown,
        }
    }

    /// One of the card's groups, with the dropped category that the cohort shows and the card lacks.
    fn mended(&self, name: &str, group: &FeatureCard) -> Option<Proposal> {
        let mut columns = group.one_hot.clone();
        columns.retain(|_, column| column.is_some());
        let member = |(category, column): (&String, &Option<String>)| {
            Some((category.clone(), self.model.feature(column.as_ref()?).ok()?))
        };
        let dropped = self.dropped(name, &columns.iter().map(member).collect::<Option<_>>()?);
        let lacks_one = columns.len() == group.one_hot.len();
        let is_better = match dropped {
            Dropped::Named(_) => lacks_one || group.one_hot.contains_key(UNNAMED),
            Dropped::Unnamed => lacks_one,
            Dropped::Nothing | Dropped::NotShown => false,
        };
        is_better.then(|| Proposal::new(name.to_owned(), columns, dropped))
    }
}

/// pandas writes a number's column as `grade_2.0`, and a library may tidy the spaces in a name.
fn is_same(label: &str, category: &str) -> bool {
    match (label.parse::<f64>(), category.parse::<f64>()) {
        (Ok(label), Ok(category)) if label == category => true,
        _ => label.replace('_', " ").eq_ignore_ascii_case(&category.replace('_', " ")),
    }
}
