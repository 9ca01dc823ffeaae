//! A value, in the light of the cells beside it and of its format. Both layouts of table read values here.
//!
//! What is understood is applied, what is harmless is passed over, and the rest is asked.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use super::Context;
use super::asker::Verdict;
use super::cells::Cells;
use super::doubt::Doubt;
use super::heading::Heading;
use super::meaning::{Meaning, Specimen};
use super::measures::Standing;
use super::names::{agreed_unit, is_like_a_unit};
use super::qualifier::{Qualifier, Tie};
use super::role::{Role, words};
use super::sheet::Look;
use crate::Result;
use crate::records::Question;
use crate::records::text::{is_missing, split_unit};
use crate::schema::unit::{self, Conversion};
use crate::schema::{Feature, Kind};

/// Flags that are also hours, litres and years.
const FLAGS_LIKE_UNITS: [&str; 3] = ["h", "l", "a"];
const SYSTEMS_OF_UNITS: [&str; 4] = ["imperial", "si", "us", "conventional"];

pub struct Qualified<'t> {
    pub feature: usize,
    pub text: Cow<'t, str>,
    pub unit: String,
    pub standing: Standing,
    pub left_out: Option<LeftOut<'t>>,
    /// The first that is open.
    pub question: Option<Rc<Question>>,
}

/// With the cell for whose sake the value is left out.
pub enum LeftOut<'t> {
    Withdrawn(&'t str),
    /// It is not the model's measure, or the user has said to skip it.
    Other(&'t str),
    Struck,
}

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
        cells: &'t Cells,
        qualifiers: impl Iterator<Item = &'q Qualifier> + Clone,
    ) -> Result<Qualified<'t>> {
        let own = [unit, look.map_or("", |look| &look.unit)];
        let beside = qualifiers.clone().filter_map(|other| self.stated_unit(feature, other, cells));
        let mut value = Qualified {
            feature,
            text: text.into(),
            unit: agreed_unit(self.feature(feature), own.into_iter().chain(beside)),
            standing: Standing::Final,
            left_out: None,
            question: None,
        };
        if look.is_some_and(|look| look.is_struck) {
            self.use_or_skip(&mut value, Doubt::Struck, LeftOut::Struck)?;
        }
        for qualifier in qualifiers {
            let cell = qualifier.cell(cells);
            if !cell.is_empty() {
                self.qualify(&mut value, qualifier, cell)?;
            }
        }
        Ok(value)
    }

    /// Asks about a value that stands under a heading such as "Urine".
    pub fn under<'t>(&self, heading: &'t Heading, value: &mut Qualified<'t>) -> Result<()> {
        if !heading.bears_on(self.specimen(value.feature)) {
            return Ok(());
        }
        self.use_or_skip(value, Doubt::Heading(&heading.text), LeftOut::Other(&heading.text))
    }

    pub fn use_or_skip<'t>(
        &self,
        value: &mut Qualified<'t>,
        doubt: Doubt,
        if_skipped: LeftOut<'t>,
    ) -> Result<()> {
        if let Verdict::Skip = self.ask(value, doubt)? {
            value.left_out = Some(if_skipped);
        }
        Ok(())
    }

    /// An open question stays with the value.
    fn ask(&self, value: &mut Qualified, doubt: Doubt) -> Result<Verdict> {
        let verdict = self.context.asker.ask(doubt)?;
        if let Verdict::Open(question) = &verdict {
            value.question.get_or_insert_with(|| Rc::clone(question));
        }
        Ok(verdict)
    }

    fn feature(&self, feature: usize) -> &'a Feature {
        &self.context.schema.features[feature]
    }

    fn specimen(&self, feature: usize) -> Option<Specimen> {
        *self.specimens[feature].get_or_init(|| Specimen::of(self.feature(feature)))
    }

    fn qualify<'t>(&self, value: &mut Qualified<'t>, by: &Qualifier, cell: &'t str) -> Result<()> {
        let meaning = match by.meaning(cell) {
            Meaning::Nothing if !by.is_loose() => Meaning::of_copy(cell, value.text.trim()),
            meaning => meaning,
        };
        if let Meaning::Stands(standing) = meaning {
            value.standing = standing;
        }
        if !self.would_change(value, by, cell, meaning) {
            return Ok(());
        }
        // What is unclear has a question of its own.
        let is_about_value = by.role == Role::Status
            || meaning == Meaning::Unclear
            || (by.role.qualifies() && !by.is_loose());
        if !is_about_value {
            // A loose unit may be that of one value, and not of another that it would also fit.
            let is_loose_unit = meaning == Meaning::Nothing && by.is_loose();
            let feature = is_loose_unit.then_some(self.feature(value.feature).name.as_str());
            let doubt = Doubt::Column { name: &by.name, feature, cell, meaning };
            if !matches!(self.ask(value, doubt)?, Verdict::Use) {
                return Ok(());
            }
        }
        self.apply(value, by, cell, meaning)
    }

    /// If the cell were about the value.
    fn would_change(
        &self,
        value: &Qualified,
        by: &Qualifier,
        cell: &str,
        meaning: Meaning,
    ) -> bool {
        let feature = self.feature(value.feature);
        match meaning {
            Meaning::Nothing => self.is_other_unit(value, by, cell),
            Meaning::Stands(_) => false,
            Meaning::Specimen(specimen) => match self.specimen(value.feature) {
                None if by.is_loose() => false,
                wanted => specimen.suits(wanted) != Some(true),
            },
            // `smoking_status` may be a fact of its own.
            Meaning::Unclear if by.role == Role::Status && by.tie != Tie::Line => {
                let is_amount = feature.kind == Kind::Number && !feature.is_yes_or_no();
                cell.parse::<f64>().is_err() && (is_amount || by.is_loose())
            }
            Meaning::Bound(_) => feature.is_numeric(),
            Meaning::Withdrawn | Meaning::Unclear => true,
        }
    }

    fn apply<'t>(
        &self,
        value: &mut Qualified<'t>,
        by: &Qualifier,
        cell: &'t str,
        meaning: Meaning,
    ) -> Result<()> {
        let feature = self.feature(value.feature);
        let wanted = self.specimen(value.feature);
        let mut doubt = None;
        match (meaning, by.role) {
            (Meaning::Nothing, _) => value.unit = agreed_unit(feature, [&value.unit, cell]),
            (Meaning::Bound(sign), _) if !is_missing(value.text.trim()) => {
                value.text = format!("{sign}{}", value.text.trim().trim_start_matches(sign)).into();
            }
            (Meaning::Bound(_) | Meaning::Stands(_), _) => {}
            (Meaning::Withdrawn, _) => value.left_out = Some(LeftOut::Withdrawn(cell)),
            (Meaning::Specimen(specimen), _) if specimen.suits(wanted) == Some(false) => {
                value.left_out = Some(LeftOut::Other(cell));
            }
            (Meaning::Specimen(_), _) | (Meaning::Unclear, Role::Specimen) => {
                doubt = Some(Doubt::Specimen { feature: &feature.name, specimen: cell });
            }
            (Meaning::Unclear, Role::Status) => doubt = Some(Doubt::Status(cell)),
            (Meaning::Unclear, _) => doubt = Some(Doubt::Marked { column: &by.name, cell }),
        }
        doubt.map_or(Ok(()), |doubt| self.use_or_skip(value, doubt, LeftOut::Other(cell)))
    }

    /// A qualifier's cell, if it is known to be the feature's unit.
    fn stated_unit<'t>(
        &self,
        feature: usize,
        qualifier: &Qualifier,
        cells: &'t Cells,
    ) -> Option<&'t str> {
        if qualifier.role != Role::Unit {
            return None;
        }
        let cell = qualifier.cell(cells);
        let is_stated = match qualifier.tie {
            // `crea_u` may be the creatinine in urine.
            Tie::Named if cell.parse::<f64>().is_ok() => {
                !words(&qualifier.name).iter().any(|word| word == "u")
            }
            Tie::Named | Tie::Line => true,
            Tie::Loose { after } => after == Some(feature) && self.may_be_unit_of(feature, cell),
        };
        is_stated.then_some(cell)
    }

    /// A column that is called only "Unit" may hold the ward.
    fn may_be_unit_of(&self, feature: usize, cell: &str) -> bool {
        let has_no_unit = self.feature(feature).card.unit.is_none();
        self.context.names.converts(cell, feature)
            || (cell.len() > 2 && is_like_a_unit(cell))
            || (cell.len() == 2 && has_no_unit && unit::varies_by_clinic(cell))
    }

    /// Whether a column that is not known to hold a feature's unit still could, in this cell.
    fn could_hold_unit(&self, feature: usize, qualifier: &Qualifier, cell: &str) -> bool {
        match (qualifier.role, qualifier.tie) {
            (Role::Unit, Tie::Loose { after }) => {
                let is_taken_by = |other| {
                    self.context.names.converts(cell, other)
                        || (self.feature(other).card.unit.is_none()
                            && self.may_be_unit_of(other, cell))
                };
                cell.len() > 1 && after != Some(feature) && !after.is_some_and(is_taken_by)
            }
            (Role::Unknown, Tie::Named) => !FLAGS_LIKE_UNITS.contains(&&*cell.to_lowercase()),
            (Role::Unknown | Role::Remark, Tie::Named | Tie::Line) => cell.len() > 1,
            _ => false,
        }
    }

    /// Whether such a cell would change the value, if it were its unit.
    fn is_other_unit(&self, value: &Qualified, by: &Qualifier, cell: &str) -> bool {
        let feature = self.feature(value.feature);
        if !self.could_hold_unit(value.feature, by, cell)
            || !feature.is_numeric()
            || is_missing(cell)
            || cell.parse::<f64>().is_ok()
        {
            return false;
        }
        let stated = split_unit(&value.text).map_or(value.unit.as_str(), |(_, own)| own);
        // A value that has its own unit needs none from elsewhere in the row.
        if by.is_loose() && !stated.is_empty() {
            return false;
        }
        let taken = if stated.is_empty() { feature.card.unit.as_deref() } else { Some(stated) };
        let Some(taken) = taken else {
            let mut features = 0..self.context.schema.features.len();
            let fits = |other| self.context.names.converts(cell, other);
            return unit::varies_by_clinic(cell)
                && !feature.is_yes_or_no()
                && !(by.is_loose() && features.any(fits));
        };
        match Conversion::between(cell, taken, feature.analyte()) {
            Some(conversion) => conversion.changes(),
            None if by.is_loose() => {
                SYSTEMS_OF_UNITS.contains(&&*cell.to_lowercase()) && unit::varies_by_clinic(taken)
            }
            None => by.tie == Tie::Named && cell.len() > 2 && unit::is_unit(cell),
        }
    }
}
