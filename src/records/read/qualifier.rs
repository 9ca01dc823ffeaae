//! A value, in the light of the cells beside it and of its format. Both layouts of table read values here.
//!
//! What is understood is applied, what is harmless is passed over, and the rest is asked.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use csv::StringRecord;

use super::Context;
use super::asker::Reply;
use super::heading::Heading;
use super::meaning::{Meaning, Specimen};
use super::measures::Standing;
use super::names::{agreed_unit, is_like_a_unit};
use super::role::{Role, has_own_subject, is_of_result, words};
use super::sheet::Look;
use crate::Result;
use crate::error::quoted;
use crate::records::Question;
use crate::records::text::{is_dash, is_missing, split_unit};
use crate::schema::Kind;
use crate::schema::unit::{self, Conversion};

/// A column that may bear on a value.
pub struct Qualifier {
    column: usize,
    name: String,
    role: Role,
    tie: Tie,
    /// Most such columns repeat a few words.
    meanings: RefCell<HashMap<String, Meaning>>,
}

/// What shows that a column is about a value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tie {
    /// It has the feature in its name.
    Named,
    /// The line has one value.
    Line,
    /// Nothing does, in a row of many values. It may stand just after this feature's.
    Loose { after: Option<usize> },
}

pub struct Qualified<'t> {
    pub text: Cow<'t, str>,
    pub unit: String,
    pub standing: Standing,
    pub left_out: Option<LeftOut<'t>>,
    pub question: Option<Rc<Question>>,
}

/// Each with the cell for whose sake the value is left out.
pub enum LeftOut<'t> {
    Withdrawn(&'t str),
    /// It is not the model's measure, or the user has said to skip it.
    Other(&'t str),
}

impl Qualifier {
    /// `None` for a column that cannot bear on a value.
    pub fn new(column: usize, name: &str, role: Role, tie: Tie) -> Option<Self> {
        let role = match (role, tie) {
            // In a row of many values these are mostly the outcome.
            (Role::Caveat | Role::Unknown, Tie::Loose { .. }) => return None,
            (Role::Assurance, Tie::Loose { .. }) => return None,
            // `smoker_current` is a fact of its own.
            (Role::Assurance, Tie::Named) => Role::Unknown,
            (Role::Status, Tie::Loose { .. }) if !is_of_result(name) => Role::Remark,
            (Role::Remark | Role::Unknown, _) => role,
            _ if role.qualifies() => role,
            _ => return None,
        };
        Some(Self { column, name: name.to_owned(), role, tie, meanings: RefCell::default() })
    }

    fn cell<'t>(&self, cells: &'t StringRecord) -> &'t str {
        cells.get(self.column).unwrap_or_default().trim()
    }

    fn is_loose(&self) -> bool {
        matches!(self.tie, Tie::Loose { .. })
    }

    fn meaning(&self, cell: &str) -> Meaning {
        const REMEMBERED: usize = 1000;
        if self.role == Role::Unit || (!self.role.qualifies() && cell.parse::<f64>().is_ok()) {
            return Meaning::Nothing;
        }
        if self.role == Role::Remark && self.is_loose() && !Meaning::is_withdrawal(cell) {
            return Meaning::Nothing;
        }
        let mut meanings = self.meanings.borrow_mut();
        if let Some(&meaning) = meanings.get(cell) {
            return meaning;
        }
        let meaning = match Meaning::of(cell, self.role) {
            _ if is_dash(cell) && words(&self.name).last().is_some_and(|last| last == "sign") => {
                Meaning::Unclear
            }
            // A patient, too, may be withdrawn, and an operation cancelled.
            _ if self.is_loose()
                && self.role == Role::Remark
                && (cell.eq_ignore_ascii_case("withdrawn")
                    || (has_own_subject(&self.name) && Meaning::is_called_off(cell))) =>
            {
                Meaning::Nothing
            }
            Meaning::Unclear if self.is_loose() && self.role != Role::Status => Meaning::Nothing,
            meaning => meaning,
        };
        if meanings.len() < REMEMBERED {
            meanings.insert(cell.to_owned(), meaning);
        }
        meaning
    }

    /// A quick test, which spares the values of most rows a closer look.
    pub fn may_matter(&self, cells: &StringRecord) -> bool {
        let cell = self.cell(cells);
        !cell.is_empty() && (self.role == Role::Unit || self.meaning(cell) != Meaning::Nothing)
    }
}

pub const USE_OR_SKIP: [(&str, &str); 2] = [("use", "Use the value"), ("skip", "Leave it out")];

pub struct ValueReader<'a> {
    context: Context<'a>,
    /// What each feature is measured in.
    specimens: Vec<OnceCell<Option<Specimen>>>,
}

impl<'a> ValueReader<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, specimens: vec![OnceCell::new(); context.schema.features.len()] }
    }

    /// `unit` is what the value's own name or header gives.
    pub fn read<'t, 'q>(
        &self,
        feature: usize,
        text: &'t str,
        unit: &str,
        look: Option<&Look>,
        cells: &'t StringRecord,
        qualifiers: impl Iterator<Item = &'q Qualifier> + Clone,
    ) -> Result<Qualified<'t>> {
        let described = &self.context.schema.features[feature];
        let mut units = vec![unit, look.map_or("", |look| &look.unit)];
        units.extend(qualifiers.clone().filter_map(|q| self.stated_unit(feature, q, cells)));
        let mut value = Qualified {
            text: text.into(),
            unit: agreed_unit(described, units),
            standing: Standing::Final,
            left_out: None,
            question: None,
        };
        if look.is_some_and(|look| look.is_struck) {
            let text = || "This value is struck through. Should such values be used?".to_owned();
            self.use_or_skip(&mut value, "struck".to_owned(), text, "struck through")?;
        }
        for qualifier in qualifiers.filter(|qualifier| !qualifier.cell(cells).is_empty()) {
            self.apply(feature, &mut value, qualifier, qualifier.cell(cells))?;
        }
        Ok(value)
    }

    fn stated_unit<'t>(
        &self,
        feature: usize,
        qualifier: &Qualifier,
        cells: &'t StringRecord,
    ) -> Option<&'t str> {
        let cell = qualifier.cell(cells);
        let is_stated = qualifier.role == Role::Unit
            && match qualifier.tie {
                // `crea_u` may be the creatinine in urine.
                Tie::Named if cell.parse::<f64>().is_ok() => {
                    !words(&qualifier.name).iter().any(|word| word == "u")
                }
                Tie::Named | Tie::Line => true,
                Tie::Loose { after } => {
                    after == Some(feature) && self.may_be_unit_of(feature, cell)
                }
            };
        is_stated.then_some(cell)
    }

    /// A column that is called only "Unit" may hold the ward.
    fn may_be_unit_of(&self, feature: usize, cell: &str) -> bool {
        let has_no_unit = self.context.schema.features[feature].card.unit.is_none();
        self.context.names.converts(cell, feature)
            || (cell.len() > 2 && is_like_a_unit(cell))
            || (cell.len() == 2 && has_no_unit && unit::varies_by_clinic(cell))
    }

    /// Whether a cell, in a column not known to hold this value's unit, would change it if it did.
    fn is_other_unit(&self, feature: usize, value: &Qualified, of: &Qualifier, cell: &str) -> bool {
        let described = &self.context.schema.features[feature];
        let is_possible = match (of.role, of.tie) {
            (Role::Unit, Tie::Loose { after }) => {
                let is_taken = |after| {
                    self.context.names.converts(cell, after)
                        || (self.context.schema.features[after].card.unit.is_none()
                            && self.may_be_unit_of(after, cell))
                };
                cell.len() > 1 && after != Some(feature) && !after.is_some_and(is_taken)
            }
            // The flags H, L and A are also hours, litres and years.
            (Role::Unknown, Tie::Named) => !["h", "l", "a"].contains(&&*cell.to_lowercase()),
            (Role::Unknown | Role::Remark, Tie::Named | Tie::Line) => cell.len() > 1,
            _ => false,
        };
        if !is_possible
            || !described.is_numeric()
            || is_missing(cell)
            || cell.parse::<f64>().is_ok()
        {
            return false;
        }
        let stated = split_unit(&value.text).map_or(value.unit.as_str(), |(_, own)| own);
        let Some(taken) =
            Some(stated).filter(|unit| !unit.is_empty()).or(described.card.unit.as_deref())
        else {
            let mut features = 0..self.context.schema.features.len();
            return unit::varies_by_clinic(cell)
                && !described.is_yes_or_no()
                && !(of.is_loose()
                    && features.any(|other| self.context.names.converts(cell, other)));
        };
        let is_system = ["imperial", "si", "us", "conventional"].contains(&&*cell.to_lowercase());
        match Conversion::between(cell, taken, described.analyte()) {
            // A value that has its own unit needs none from elsewhere in the row.
            _ if of.is_loose() && !stated.is_empty() => false,
            Some(conversion) => conversion.changes(),
            None if of.is_loose() => is_system && unit::varies_by_clinic(taken),
            None => of.tie == Tie::Named && cell.len() > 2 && unit::is_unit(cell),
        }
    }

    fn apply<'t>(
        &self,
        feature: usize,
        value: &mut Qualified<'t>,
        qualifier: &Qualifier,
        cell: &'t str,
    ) -> Result<()> {
        let described = &self.context.schema.features[feature];
        let wanted = || self.specimen(feature);
        let name = &qualifier.name;
        let meaning = match qualifier.meaning(cell) {
            Meaning::Nothing if !qualifier.is_loose() => Meaning::of_copy(cell, value.text.trim()),
            meaning => meaning,
        };
        let changes_value = match meaning {
            Meaning::Nothing => self.is_other_unit(feature, value, qualifier, cell),
            Meaning::Stands(standing) => {
                value.standing = standing;
                false
            }
            Meaning::Specimen(_) if qualifier.is_loose() && wanted().is_none() => false,
            Meaning::Specimen(specimen) => specimen.suits(wanted()) != Some(true),
            // `smoking_status` may be a fact of its own.
            Meaning::Unclear if qualifier.role == Role::Status && qualifier.tie != Tie::Line => {
                let is_amount = described.kind == Kind::Number && !described.is_yes_or_no();
                cell.parse::<f64>().is_err() && (is_amount || qualifier.is_loose())
            }
            Meaning::Bound(_) => described.is_numeric(),
            Meaning::Withdrawn | Meaning::Unclear => true,
        };
        if !changes_value {
            return Ok(());
        }
        // What is unclear has a question of its own.
        let is_understood = qualifier.role == Role::Status
            || meaning == Meaning::Unclear
            || (qualifier.role.qualifies() && !qualifier.is_loose());
        if !is_understood {
            // A loose unit may be that of one value, and not of another that it would also fit.
            let id = match meaning {
                Meaning::Nothing if qualifier.is_loose() => {
                    format!("column:{name}:{}", described.name)
                }
                _ => format!("column:{name}"),
            };
            let text = || {
                format!(
                    "The column {} has cells such as {}, which could change what this value means. Is that column about this value?",
                    quoted(name),
                    quoted(cell)
                )
            };
            let yes = match meaning {
                Meaning::Withdrawn => "Yes, leave out what it withdraws",
                Meaning::Nothing => "Yes, it gives the unit",
                _ => "Yes, take it into account",
            };
            let choices = [("yes", yes), ("no", "No, ignore that column")];
            match self.context.asker.ask(id, text, &choices)? {
                Reply::Answered("yes") => {}
                Reply::Answered(_) => return Ok(()),
                Reply::Open(question) => {
                    value.question.get_or_insert(question);
                    return Ok(());
                }
            }
        }
        match (meaning, qualifier.role) {
            (Meaning::Nothing, _) => value.unit = agreed_unit(described, [&value.unit, cell]),
            (Meaning::Bound(sign), _) if !is_missing(value.text.trim()) => {
                value.text = format!("{sign}{}", value.text.trim().trim_start_matches(sign)).into();
            }
            (Meaning::Bound(_) | Meaning::Stands(_), _) => {}
            (Meaning::Withdrawn, _) => value.left_out = Some(LeftOut::Withdrawn(cell)),
            (Meaning::Specimen(specimen), _) if specimen.suits(wanted()) == Some(false) => {
                value.left_out = Some(LeftOut::Other(cell));
            }
            (Meaning::Specimen(_), _) | (Meaning::Unclear, Role::Specimen) => {
                let text = || {
                    format!(
                        "The specimen is {}, and nothing shows that the model's measure is made in that. Should such values be used?",
                        quoted(cell)
                    )
                };
                self.use_or_skip(value, format!("specimen:{}:{cell}", described.name), text, cell)?;
            }
            (Meaning::Unclear, Role::Status) => {
                let text = || {
                    format!("The status {} is not known. Should such values be used?", quoted(cell))
                };
                self.use_or_skip(value, format!("status:{cell}"), text, cell)?;
            }
            (Meaning::Unclear, _) => {
                let text = || {
                    format!(
                        "The column {} marks this value, with a cell such as {}. Should values so marked be used as they stand?",
                        quoted(name),
                        quoted(cell)
                    )
                };
                self.use_or_skip(value, format!("marked:{name}"), text, cell)?;
            }
        }
        Ok(())
    }

    /// Asks about a value that stands under a heading such as "Urine".
    pub fn under<'t>(
        &self,
        heading: &'t Heading,
        feature: usize,
        value: &mut Qualified<'t>,
    ) -> Result<()> {
        if !heading.bears_on(self.specimen(feature)) {
            return Ok(());
        }
        let text = || {
            format!(
                "This value stands under {}, so it may not be the one that the model needs. Should such values be used?",
                quoted(&heading.text)
            )
        };
        self.use_or_skip(value, format!("heading:{}", heading.text), text, &heading.text)
    }

    fn specimen(&self, feature: usize) -> Option<Specimen> {
        *self.specimens[feature]
            .get_or_init(|| Specimen::of(&self.context.schema.features[feature]))
    }

    pub fn use_or_skip<'t>(
        &self,
        value: &mut Qualified<'t>,
        id: String,
        text: impl FnOnce() -> String,
        cause: &'t str,
    ) -> Result<()> {
        match self.context.asker.ask(id, text, &USE_OR_SKIP)? {
            Reply::Answered("use") => {}
            Reply::Answered(_) => value.left_out = Some(LeftOut::Other(cause)),
            Reply::Open(question) => drop(value.question.get_or_insert(question)),
        }
        Ok(())
    }
}
