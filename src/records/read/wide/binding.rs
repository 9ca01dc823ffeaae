//! Which of a table's columns holds each feature. Columns bind by name, never by position.

use std::collections::HashSet;

use super::Header;
use super::levels::Level;
use super::roles::Roles;
use super::titles::Titles;
use crate::Result;
use crate::records::finding::{Cause, RawFinding};
use crate::records::read::Context;
use crate::records::read::cells::Cells;
use crate::records::read::heading::Heading;
use crate::records::read::names::{Named, Names, agreed_unit, ask_of_doubtful};
use crate::records::read::qualifier::Qualifier;
use crate::records::read::role::Role;
use crate::records::read::sheet::trimmed_cell;
use crate::records::text::is_missing;
use crate::schema::{Feature, Kind, nearest};

/// Suggestions compare every absent feature with every spare column.
const MOST_COMPARISONS: usize = 100_000;

/// How a feature is given.
pub enum Given {
    Absent,
    Column(ValueColumn),
    OneHot(Vec<Dummy>),
    Level(Level),
}

pub struct ValueColumn {
    pub column: usize,
    /// From the header, its row of units and its titles.
    pub unit: String,
    pub headings: Vec<Heading>,
    /// The other columns that have its name in theirs.
    pub companions: Vec<Qualifier>,
    /// Its one-hot columns, if the file has those too.
    pub echoes: Vec<Dummy>,
}

/// One category's column of 0 and 1.
#[derive(Clone, Copy)]
pub struct Dummy {
    pub code: usize,
    pub column: usize,
}

impl Given {
    /// Its one column, if no title and no other column is about it.
    pub fn alone(&self) -> Option<&ValueColumn> {
        let Self::Column(own) = self else { return None };
        (own.headings.is_empty() && own.companions.is_empty() && own.echoes.is_empty())
            .then_some(own)
    }

    pub fn has_value(&self, cells: &Cells) -> bool {
        let is_filled = |column| !is_missing(trimmed_cell(cells, column));
        match self {
            Self::Absent => false,
            Self::Column(own) => is_filled(own.column),
            Self::Level(level) => is_filled(level.column),
            Self::OneHot(dummies) => dummies.iter().any(|dummy| is_filled(dummy.column)),
        }
    }
}

pub struct Binding {
    /// One for each feature.
    pub given: Vec<Given>,
    /// The columns that may bear on any value in their row.
    pub loose: Vec<Qualifier>,
    /// What a row is called by.
    pub id_column: Option<usize>,
    /// What shows that two rows are of one patient.
    pub patient_column: Option<usize>,
    /// A column says that a patient's record is spread over rows.
    pub marks_repeats: bool,
    /// The columns that name no feature.
    pub spare: Vec<usize>,
    /// Those, and the ones that the model drops or does not take.
    pub others: Vec<usize>,
    pub findings: Vec<RawFinding>,
}

impl Binding {
    pub fn new(header: &Header, context: Context) -> Result<Self> {
        let features = &context.schema.features;
        let claims = Claims::of_each(&header.names, context.names);
        let holders = holders(&claims, header.names.len());
        let roles = Roles::new(header, &holders, context);
        let marks_repeats = roles.first_of(&[Role::Repeat]).is_some();
        // REDCap's first column is the record's identifier, whatever it is called.
        let id_column = roles
            .first_of(&[Role::Patient, Role::Identifier])
            .or_else(|| roles.first_of(&[Role::Episode]))
            .or((marks_repeats && holders[0].is_none()).then_some(0));
        let patient_column = roles.first_of(&[Role::Patient]).or(id_column);

        let Roles { companions, loose, mut spare, .. } = roles;
        spare.retain(|&column| Some(column) != id_column && !header.names[column].is_empty());
        let is_dropped = |&column: &usize| {
            let is_unused =
                |own: usize| features[own].kind == Kind::Unused || features[own].is_source;
            Some(column) != id_column && holders[column].is_some_and(is_unused)
        };
        let others = spare.iter().copied().chain((0..holders.len()).filter(is_dropped)).collect();
        let mut binding = Self {
            given: Vec::new(),
            loose,
            id_column,
            patient_column,
            marks_repeats,
            spare,
            others,
            findings: Vec::new(),
        };
        binding.bind(claims, companions, header, context)?;
        Ok(binding)
    }

    /// Gives these features, which were absent, by a factor's column.
    pub fn take_levels(&mut self, levels: Vec<(usize, Level)>) {
        for (feature, level) in levels {
            self.given[feature] = Given::Level(level);
        }
        let is_level = |feature: usize| matches!(self.given[feature], Given::Level(_));
        self.findings.retain(|finding| !finding.feature.is_some_and(is_level));
    }

    /// Says how each feature is given, or why it is not.
    fn bind(
        &mut self,
        claims: Vec<Claims>,
        companions: Vec<Vec<Qualifier>>,
        header: &Header,
        context: Context,
    ) -> Result<()> {
        let titles = Titles::new(header, context);
        let spare: Vec<_> =
            self.spare.iter().map(|&column| header.names[column].as_str()).collect();
        let is_unbound = claims.iter().all(|claims| claims.whole.is_empty());
        for (index, (claims, companions)) in claims.into_iter().zip(companions).enumerate() {
            let feature = &context.schema.features[index];
            let mut absent = |cause| {
                self.findings.push(RawFinding::of_file(Some(index), cause));
                Given::Absent
            };
            let given = match &claims.whole[..] {
                _ if feature.kind == Kind::Unused => Given::Absent,
                &[Claim { column, ref unit }] => {
                    let in_header = header.units.get(column).into_iter().chain([unit]);
                    let units = in_header.chain(titles.units(index)).map(String::as_str);
                    Given::Column(ValueColumn {
                        column,
                        unit: agreed_unit(feature, units),
                        headings: titles.over(column),
                        companions,
                        echoes: claims.dummies,
                    })
                }
                [] if !claims.has_every_dummy(feature) => absent(absence(index, &spare, context)?),
                [] if claims.codes().len() == claims.dummies.len() => Given::OneHot(claims.dummies),
                _ => absent(Cause::Repeated),
            };
            self.given.push(given);
        }
        if !context.schema.named && is_unbound {
            let columns = spare.into_iter().map(str::to_owned).collect();
            self.findings = vec![RawFinding::of_file(None, Cause::OrderUnconfirmed { columns })];
        }
        Ok(())
    }
}

/// The columns that name one feature.
#[derive(Default, Clone)]
struct Claims {
    whole: Vec<Claim>,
    dummies: Vec<Dummy>,
}

#[derive(Clone)]
struct Claim {
    column: usize,
    /// The one in its name.
    unit: String,
}

impl Claims {
    /// Of several columns that name a whole feature, only the surest are kept.
    fn of_each(header: &[String], names: &Names) -> Vec<Self> {
        let mut claims = vec![Self::default(); names.schema.features.len()];
        for (column, name) in header.iter().enumerate() {
            if let Some((feature, code)) = names.dummy(name) {
                claims[feature].dummies.push(Dummy { code, column });
            } else if let Some(Named { feature, unit }) = names.feature(name) {
                claims[feature].whole.push(Claim { column, unit });
            }
        }
        for (feature, Self { whole, .. }) in claims.iter_mut().enumerate() {
            // Beside `insulin`, `insulin_units` is no second dose.
            let rank = |claim: &Claim| {
                let name = &header[claim.column];
                (
                    names.companion(name) != Some((feature, Role::Unit)),
                    names.rank(name, &claim.unit),
                )
            };
            if whole.len() > 1 {
                let best = whole.iter().map(rank).max();
                whole.retain(|claim| Some(rank(claim)) == best);
            }
        }
        claims
    }

    fn codes(&self) -> HashSet<usize> {
        self.dummies.iter().map(|dummy| dummy.code).collect()
    }

    /// The dropped category needs none.
    fn has_every_dummy(&self, feature: &Feature) -> bool {
        let codes = self.codes();
        let mut columns = feature.card.one_hot.values().enumerate();
        !codes.is_empty() && columns.all(|(code, column)| column.is_none() || codes.contains(&code))
    }
}

/// Each column's feature.
fn holders(claims: &[Claims], width: usize) -> Vec<Option<usize>> {
    let mut holders = vec![None; width];
    for (feature, Claims { whole, dummies }) in claims.iter().enumerate() {
        let whole = whole.iter().map(|claim| claim.column);
        for column in whole.chain(dummies.iter().map(|dummy| dummy.column)) {
            holders[column] = Some(feature);
        }
    }
    holders
}

/// What to say of a feature that has no column. `spare` are the names of those that hold none.
fn absence(index: usize, spare: &[&str], context: Context) -> Result<Cause> {
    let features = &context.schema.features;
    let may_suggest = spare.len().saturating_mul(features.len()) <= MOST_COMPARISONS;
    let spare = if may_suggest { spare } else { &[] };
    for name in spare {
        if context.names.doubtful(name).is_some_and(|named| named.feature == index)
            && let Some(cause) = ask_of_doubtful(name, context.asker)?
        {
            return Ok(cause);
        }
    }
    let nearest_to = |name| nearest(name, spare.iter().copied());
    let feature = &features[index];
    let lookalike = nearest_to(feature.name.as_str()).or_else(|| nearest_to(feature.own_label()));
    Ok(Cause::Absent { lookalike: lookalike.map(Into::into), question: None })
}
