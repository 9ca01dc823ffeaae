//! Columns of 0 and 1 that look like one variable, and the category of it that has no column.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::entry::{Finding, Subject};
use super::features::{Field, group_feature, propose, with_dictionary};
use super::name::{Name, bare, is_affix, words};
use super::proposal::{Certainty, Proposal, ProposalChoice};
use super::survey::{FEWEST_FOR_LEVELS, Seen, Survey};
use crate::order::Order;
use crate::records::dictionary::{Described, Fitted};
use crate::records::is_unmeasured;
use crate::schema::measure::{Form, Measure};
use crate::schema::{Card, FeatureCard, Kind, plain_name};
use crate::words::{Text, say};

/// Columns that had nothing to do with each other would overlap in this many patients. With fewer,
/// that they never do shows little.
const FEWEST_OVERLAPS: f64 = 5.0;
const MOST_LABELS: usize = 1_000;

type OneHot = BTreeMap<String, Option<String>>;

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

/// A dictionary's groups, the card's if they lack their dropped category, and new ones.
pub fn groups(
    survey: &Survey,
    card: &Card,
    fields: &[Field],
    dictionary: &Fitted,
) -> Vec<Proposal> {
    let schema = &survey.model.schema;
    let of_card = card.features.iter().filter(|(_, entry)| !entry.one_hot.is_empty());
    let mut proposals: Vec<_> =
        of_card.filter_map(|(name, group)| mended(survey, name, group)).collect();
    // A column that the card calls a yes or no, or gives categories, is as its author wants it.
    let is_free = |field: &&Field| {
        let own = card.features.get(&field.feature.name);
        field.feature.is_numeric()
            && own.is_none_or(|own| own.categories.is_empty() && own.formula.is_none())
    };
    let mut free: BTreeSet<_> = fields.iter().filter(is_free).filter_map(|own| own.place).collect();
    let mut taken: HashSet<_> = fields.iter().map(|own| plain_name(&own.feature.name)).collect();
    let mut name_for = |variable: &str| match taken.insert(plain_name(variable)) {
        true => variable.to_owned(),
        false => say!(draft_group_name, name = variable).to_string(),
    };
    let replaced = |columns: &[usize]| {
        let is_member = |field: &&Field| field.place.is_some_and(|own| columns.contains(&own));
        fields.iter().filter(is_member).map(|field| field.proposal.id.clone()).collect()
    };

    for group in &dictionary.groups {
        if group.columns.iter().all(|column| free.contains(column)) {
            free.retain(|place| !group.columns.contains(place));
            let Described { entry, variable, .. } = &group.described;
            let name = name_for(&variable.name);
            let found = described(&name, entry.one_hot.clone(), Some(&group.described));
            proposals
                .push(Proposal { replaces: replaced(&group.columns), ..proposal(&name, &found) });
        }
    }

    let mut candidates = by_prefix(survey, &free);
    for (prefix, members) in &mut candidates {
        keep_binary(survey, prefix, members);
    }
    // The widest group first, and of equal ones the longer name: "age_band" rather than "age".
    candidates.order_by_key(|(prefix, members)| std::cmp::Reverse((members.len(), prefix.len())));
    for (prefix, members) in candidates {
        if members.is_empty() || members.iter().any(|member| !free.contains(&member.feature)) {
            continue;
        }
        let dropped = dropped(survey, prefix, &members);
        let Some((certainty, evidence)) = evidence(survey, prefix, &members, &dropped) else {
            continue;
        };
        let columns: Vec<_> = members.iter().map(|member| member.feature).collect();
        free.retain(|place| !columns.contains(place));
        let name = name_for(bare(prefix));
        let column = |own: Member| (own.category, Some(schema.features[own.feature].name.clone()));
        let one_hot = completed(members.into_iter().map(column).collect(), dropped);
        let mut found = described(&name, one_hot, None);
        (found.certainty, found.evidence) = (certainty, vec![evidence]);
        let mut proposal = Proposal { replaces: replaced(&columns), ..proposal(&name, &found) };
        if certainty == Certainty::Unsure {
            let gives = std::mem::take(&mut proposal.gives);
            let together =
                ProposalChoice { id: "group".to_owned(), label: say!(draft_choice_group), gives };
            let names = Text::listed(columns.iter().map(|&place| &schema.features[place].name));
            let apart = ProposalChoice::none(say!(draft_choice_apart));
            proposal.ask(say!(draft_ask_group, names), vec![together, apart]);
        }
        proposals.push(proposal);
    }
    proposals
}

fn described(name: &str, one_hot: OneHot, listed: Option<&Described>) -> Finding {
    let stated = FeatureCard { one_hot, ..FeatureCard::default() };
    let feature = &group_feature(name, &stated);
    let subject = Subject {
        feature,
        seen: &Seen::default(),
        stated: &stated,
        is_rescaled: false,
        population: Default::default(),
    };
    let mut found = with_dictionary(subject, listed);
    (found.question, found.choices) = (None, Vec::new());
    let unnamed = unnamed_category();
    if stated.one_hot.contains_key(&unnamed) {
        let levels = found.measure.map_or(&[][..], |measure| &measure.levels);
        let known = || stated.one_hot.keys().filter_map(|own| found.measure?.level(own));
        let others: Vec<_> =
            levels.iter().filter(|own| known().all(|known| known.label != own.label)).collect();
        match others[..] {
            [only] if known().count() + 1 == stated.one_hot.len() => {
                found.entry.label_category(&unnamed, [only.label, only.spanish]);
                found.remarks = vec![say!(draft_dropped_guessed, label = only.label)];
            }
            _ => {
                found.entry.spanish.categories.insert(unnamed, "ninguna de estas".to_owned());
                found.remarks = vec![say!(draft_name_dropped)];
            }
        }
    }
    found.entry.card.one_hot = stated.one_hot;
    found
}

fn proposal(name: &str, found: &Finding) -> Proposal {
    let mut proposal = Proposal::new("group", name);
    propose(&mut proposal, found, &Card::default());
    proposal
}

/// The measure that a variable is, if it has categories.
fn measure_of(variable: &str) -> Option<&'static Measure> {
    let candidates = Name::read(variable).candidates.into_iter().map(|own| own.measure);
    candidates.into_iter().find(|own| matches!(own.form, Form::Category | Form::Whole))
}

/// Why the columns are one variable. `None` if they are not.
fn evidence(
    survey: &Survey,
    variable: &str,
    members: &[Member],
    dropped: &Dropped,
) -> Option<(Certainty, Text)> {
    let sums = sums(survey, members);
    if sums.iter().any(|&sum| sum > 1.0) {
        return None;
    }
    if labels(survey, variable).iter().any(|label| has_column(label, members)) {
        let is_group = members.len() > 1 || matches!(dropped, Dropped::Named(_));
        let column = Text::quoted(bare(variable));
        return is_group.then(|| (Certainty::Sure, say!(draft_group_spelled, column)));
    }
    if members.len() < 2 {
        return None;
    }
    let share = |member: &Member| {
        let ones = survey.cohort.iter().flat_map(|own| own.column(member.feature));
        ones.filter(|&value| value == 1.0).count() as f64 / sums.len().max(1) as f64
    };
    let shares: Vec<_> = members.iter().map(share).collect();
    let squares: f64 = shares.iter().map(|share| share * share).sum();
    let overlaps = sums.len() as f64 * (shares.iter().sum::<f64>().powi(2) - squares) / 2.0;
    // As in `hx_stroke` and `hx_cancer`.
    let is_marker =
        measure_of(variable).is_none() && words(variable).iter().all(|own| is_affix(own));
    Some(match measure_of(variable) {
        _ if is_marker => return None,
        _ if overlaps >= FEWEST_OVERLAPS => (Certainty::Sure, say!(draft_group_exclusive)),
        Some(_) => (Certainty::Likely, say!(draft_group_by_name)),
        None => (Certainty::Unsure, say!(draft_group_by_name)),
    })
}

/// Each way to read the features' names as a variable, a separator and a category.
/// R puts no separator, so there the variable must be one of the cohort's columns.
fn by_prefix<'a>(survey: &'a Survey, features: &BTreeSet<usize>) -> Vec<(&'a str, Vec<Member>)> {
    let columns: HashSet<_> = survey.cohort.iter().flat_map(|own| own.other_columns()).collect();
    let mut groups = BTreeMap::<&str, Vec<Member>>::new();
    for &feature in features {
        let name = bare(&survey.model.schema.features[feature].name);
        for (at, letter) in name.char_indices() {
            let prefix = &name[..at];
            let category = match letter {
                '_' | '=' | '.' => &name[at + 1..],
                _ if columns.contains(prefix) => &name[at..],
                _ => continue,
            };
            // REDCap's `race___1` is one of several boxes that may all be ticked.
            let is_box = prefix.ends_with('_') || category.starts_with('_');
            if !prefix.is_empty() && !category.is_empty() && !is_box {
                let member = Member { category: category.to_owned(), feature };
                groups.entry(prefix).or_default().push(member);
            }
        }
    }
    groups.into_iter().collect()
}

/// The dropped category, until a cohort or the author names it. A card is in its author's language.
fn unnamed_category() -> String {
    say!(draft_unnamed_category).to_string()
}

/// It has a dropped category unless the cohort shows that it has none.
fn completed(mut one_hot: OneHot, dropped: Dropped) -> OneHot {
    match dropped {
        Dropped::Nothing => None,
        Dropped::Named(label) => one_hot.insert(label, None),
        Dropped::Unnamed | Dropped::NotShown => one_hot.insert(unnamed_category(), None),
    };
    one_hot
}

/// The labels in the cohort's own column for a variable, with "" for a gap. Empty if it has no
/// such column.
fn labels(survey: &Survey, variable: &str) -> BTreeSet<String> {
    let is_spare = |name: &String| plain_name(name) == plain_name(variable);
    let cohort = survey.cohort.as_ref().filter(|own| own.spare_columns().iter().any(is_spare));
    let mut labels = HashSet::new();
    for cell in cohort.and_then(|own| own.written(variable).ok()).unwrap_or_default() {
        let is_gap = is_unmeasured(cell) && !cell.eq_ignore_ascii_case("none") && cell.len() < 5;
        if labels.len() < MOST_LABELS {
            labels.insert(if is_gap { "" } else { cell });
        }
    }
    labels.into_iter().map(str::to_owned).collect()
}

/// Keeps those of `members` that are columns of 0 and 1.
fn keep_binary(survey: &Survey, variable: &str, members: &mut Vec<Member>) {
    let is_unseen = |member: &Member| survey.seen[member.feature].count == 0;
    let is_vouched = members.iter().any(is_unseen)
        && (measure_of(variable).is_some()
            || labels(survey, variable).iter().any(|label| has_column(label, members)));
    members.retain(|&Member { feature, .. }| {
        let (seen, own) = (&survey.seen[feature], &survey.model.schema.features[feature]);
        let is_one_cut = seen.ends.is_some_and(|[low, high]| low == high && high <= 1.0);
        let may_be_flag = seen.lower_of_two(own).is_some_and(|lower| lower != Some(1.0));
        (may_be_flag && (seen.count > 0 || is_vouched || is_one_cut))
            || (seen.count == 0 && own.kind == Kind::Flag)
    });
}

/// How many of the columns are 1, in each row that has them all.
fn sums(survey: &Survey, members: &[Member]) -> Vec<f64> {
    let Some(cohort) = &survey.cohort else { return Vec::new() };
    let sum = |row| members.iter().map(|one| cohort.value(row, one.feature)).sum::<f64>();
    (0..cohort.len()).map(sum).filter(|sum| !sum.is_nan()).collect()
}

fn dropped(survey: &Survey, variable: &str, members: &[Member]) -> Dropped {
    let labels = labels(survey, variable);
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
    let sums = sums(survey, members);
    if sums.contains(&0.0) {
        return Dropped::Unnamed;
    }
    let patients = survey.cohort.as_ref().map_or(0, |cohort| cohort.len());
    let rows = if is_spelled_out { patients } else { sums.len() };
    if rows >= FEWEST_FOR_LEVELS { Dropped::Nothing } else { Dropped::NotShown }
}

/// One of the card's groups, with the dropped category that the cohort shows and the card lacks.
fn mended(survey: &Survey, name: &str, group: &FeatureCard) -> Option<Proposal> {
    let mut columns = group.one_hot.clone();
    columns.retain(|_, column| column.is_some());
    let mut members = Vec::new();
    for (category, column) in &columns {
        let feature = survey.model.schema.feature(column.as_ref()?).ok()?;
        members.push(Member { category: category.clone(), feature });
    }
    let dropped = dropped(survey, name, &members);
    let lacks_one = columns.len() == group.one_hot.len();
    let is_better = match dropped {
        Dropped::Named(_) => lacks_one || group.one_hot.contains_key(&unnamed_category()),
        Dropped::Unnamed => lacks_one,
        Dropped::Nothing | Dropped::NotShown => false,
    };
    let mut proposal = Some(Proposal::new("group", name)).filter(|_| is_better)?;
    let entry = FeatureCard { one_hot: completed(columns, dropped), ..FeatureCard::default() };
    proposal.gives.features.insert(name.to_owned(), entry);
    proposal.evidence.push(say!(draft_group_mended));
    proposal.certainty = Certainty::Sure;
    Some(proposal)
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
