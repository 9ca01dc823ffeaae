//! Findings in words: where, what is wrong, and what to do.

use super::check::CheckCause;
use super::finding::{Cause, CellCause, Finding, RawFinding};
use super::origin::Origin;
use super::text::yes_or_no;
use super::{Records, units};
use crate::schema::{Feature, Kind, Schema, unit};
use crate::words::{Number, Text, say};

/// What a finding is about.
#[derive(Clone, Copy)]
pub struct FindingContext<'a> {
    pub schema: &'a Schema,
    pub feature: Option<&'a Feature>,
    /// NaN unless the finding is of one cell.
    pub value: f64,
    pub is_of_row: bool,
    pub is_typed: bool,
}

impl RawFinding {
    pub fn describe(&self, records: &Records) -> Finding {
        Finding {
            severity: self.severity(),
            row: self.row,
            feature: self.context(records).feature.map(|feature| feature.name.clone()),
            message: self.message(records),
            question: self.question(records),
            in_form: None,
        }
    }

    pub fn message(&self, records: &Records) -> Text {
        let context = self.context(records);
        let sentence = self.sentence(context);
        let row =
            self.row.filter(|_| !context.is_typed).and_then(|row| records.origins[row].place());
        if let Some(feature) = context.feature.filter(|_| row.is_none() && context.is_of_row) {
            return say!(finding_in_field, label = feature.label(), sentence);
        }
        match (row, context.feature.map(column_name)) {
            (Some(row), Some(column)) => say!(finding_in_cell, row, column, sentence),
            (Some(row), None) => say!(finding_in_row, row, sentence),
            (None, Some(column)) => say!(finding_in_column, column, sentence),
            (None, None) => sentence,
        }
    }

    pub fn sentence(&self, context: FindingContext) -> Text {
        self.cause.sentence(context).then(self.alternative(context))
    }

    /// Without its row, for where the patient goes without saying.
    pub fn brief(&self, records: &Records) -> Text {
        let context = self.context(records);
        let sentence = self.cause.sentence(context);
        match context.feature {
            Some(feature) => say!(finding_in_field, label = feature.label(), sentence),
            None => sentence,
        }
    }

    /// For a derived value that is missing.
    fn alternative(&self, FindingContext { schema, feature, .. }: FindingContext) -> Option<Text> {
        let is_missing = matches!(
            self.cause,
            Cause::Absent { question: None, .. }
                | Cause::Check(CheckCause::Required | CheckCause::UnlearnedGap(_))
        );
        let sources = schema.sources_of(feature.filter(|_| is_missing)?).into_iter();
        let sources = Text::all_of(sources.map(|own| schema.features[own].label()));
        (!sources.is_empty()).then(|| say!(derived_alternative, sources))
    }

    pub fn context<'a>(&self, records: &'a Records) -> FindingContext<'a> {
        FindingContext {
            schema: &records.schema,
            feature: self.feature.map(|feature| &records.schema.features[feature]),
            value: self.row.zip(self.feature).map_or(f64::NAN, |cell| records.values[cell]),
            is_of_row: self.row.is_some(),
            is_typed: self.is_typed(records),
        }
    }
}

impl Origin {
    /// `None` for a row that was typed.
    fn place(&self) -> Option<Text> {
        let number = ordinal(self.number?);
        Some(match self.line {
            Some(line) => say!(record_row_and_line, number, line = ordinal(line)),
            None => say!(record_row, number),
        })
    }
}

/// The number of a row or of a line.
pub fn ordinal(number: usize) -> Number {
    Number::count(number).ungrouped()
}

/// A measurement, as findings round it.
pub fn measured(value: f64) -> Number {
    Number::rounded(value, 4)
}

pub fn would_fit(unit: &str, converted: f64, feature: &Feature) -> Text {
    say!(cell_would_fit, unit = unit::spelled(unit), amount = feature.amount(measured(converted)))
}

fn column_name(feature: &Feature) -> Text {
    let name = Text::quoted(&feature.name);
    if feature.own_label() == feature.name {
        return name;
    }
    say!(finding_labelled_column, name, label = feature.label())
}

impl Cause {
    fn sentence(&self, context: FindingContext) -> Text {
        match self {
            Self::Cell { cause: CellCause::ModelUnitUnknown { unit }, .. } if context.is_typed => {
                say!(check_typed_unit, unit = units::quoted(unit))
            }
            // A form may have rewritten the mark, so the cell is not quoted.
            Self::Cell { text, cause: CellCause::AmbiguousSeparator } if context.is_typed => {
                let [whole, decimal] = readings(text);
                say!(check_typed_ambiguous, whole, decimal)
            }
            Self::Cell { text, cause } => {
                context.feature.map(|feature| cause.sentence(text, feature)).unwrap_or_default()
            }
            Self::Question(question) | Self::Absent { question: Some(question), .. } => {
                question.text.clone()
            }
            Self::Absent { lookalike: Some(column), .. }
                if context.feature.is_some_and(|feature| may_be_dummy(feature, column)) =>
            {
                say!(finding_absent_dummy, column = Text::quoted(column))
            }
            Self::Absent { lookalike: Some(column), .. } => {
                say!(finding_absent_with_lookalike, column = Text::quoted(column))
            }
            Self::Absent { .. } => say!(finding_absent),
            Self::Unread { measures, .. } => say!(finding_unread, names = Text::listed(measures)),
            Self::Repeated => say!(finding_repeated),
            Self::Conflicting => say!(finding_conflicting),
            Self::TwoCategories { categories } => {
                say!(finding_two_categories, categories = Text::listed(categories.iter()))
            }
            Self::OrderUnconfirmed { .. } => {
                say!(finding_order_unconfirmed, count = context.schema.features.len())
            }
            &Self::Ragged { cells, header } => say!(finding_ragged, cells, header),
            &Self::SkippedEmptyRows { count } => say!(finding_skipped_empty_rows, count),
            &Self::SkippedSummary { line, count: count @ 2.. } => {
                say!(finding_skipped_summaries, line = ordinal(line), later = count - 1)
            }
            &Self::SkippedSummary { line, .. } => {
                say!(finding_skipped_summary, line = ordinal(line))
            }
            Self::LeftOut { mark } => say!(finding_left_out, mark = Text::quoted(mark)),
            &Self::Stale { days } => say!(finding_stale, days = days as usize),
            Self::Notice(text) | Self::Withheld(text) => text.clone(),
            Self::Undated => say!(finding_undated),
            &Self::NotToday { date } => say!(finding_not_today, date),
            Self::Fhir(cause) => cause.sentence(),
            Self::StruckThrough => say!(table_struck_left_out),
            Self::More(more) => more.sentence(context.is_of_row),
            Self::Check(cause) => cause.sentence(context),
        }
    }
}

impl CellCause {
    fn sentence(&self, text: &str, feature: &Feature) -> Text {
        let cell = Text::quoted(text);
        let whole = || text.replace([',', '.'], "");
        match self {
            Self::Required => say!(cell_required),
            Self::Question(question) => question.text.clone(),
            Self::NotANumber if feature.is_yes_or_no() => say!(cell_not_yes_or_no, cell),
            Self::NotANumber => say!(cell_not_a_number, cell),
            Self::OnlyABound => say!(cell_only_a_bound, cell),
            Self::AmbiguousSeparator => {
                let [whole, decimal] = readings(text);
                say!(cell_ambiguous, cell, whole, decimal)
            }
            Self::ReadAsThousands => say!(cell_read_as_thousands, cell, whole = whole()),
            Self::ReadAsGap => say!(cell_read_as_gap, cell),
            Self::ReadAsTruth => {
                let value = Number::exact(yes_or_no(text).unwrap_or_default());
                say!(cell_read_as_truth, cell, value)
            }
            &Self::Converted { to } => {
                say!(cell_converted, cell, amount = feature.amount(measured(to)))
            }
            Self::MayBeMujer => say!(cell_may_be_mujer, cell),
            Self::TooLarge => say!(cell_too_large, cell),
            Self::BelowDomain => say!(cell_below_domain, cell),
            Self::AboveDomain => say!(cell_above_domain, cell),
            &Self::Impossible { value, has_unit } => impossible(cell, feature, value, has_unit),
            Self::Inconvertible { unit } => {
                let own = feature.unit().or(feature.card.unit.clone()).unwrap_or_default();
                say!(cell_inconvertible, cell, unit = units::quoted(unit), own = Text::quoted(&own))
            }
            Self::ModelUnitUnknown { unit } => {
                say!(cell_model_unit_unknown, cell, unit = units::quoted(unit))
            }
            &Self::Untransformed { transformed } | &Self::UnlikeTransformed { transformed } => {
                let Some(transform) = feature.card.transform else { return Text::default() };
                let function = transform.name();
                let amount = feature.amount(measured(transform.undo(transformed)));
                let transformed = measured(transformed);
                if matches!(self, Self::UnlikeTransformed { .. }) {
                    return say!(transformed_unlike, cell, function, transformed, amount);
                }
                let name = Text::quoted(&feature.header());
                say!(transformed_impossible, transformed, function, amount, name)
            }
            Self::NotZeroOrOne => say!(cell_not_zero_or_one, cell),
            Self::UnknownCategory | Self::NotACode => unknown_category(cell, feature),
        }
    }
}

/// An ambiguous cell as a whole number, and as a fraction.
fn readings(text: &str) -> [Text; 2] {
    // A fourth digit after the mark cannot be read as thousands.
    let digits = text.replace(',', ".") + "0";
    let decimal = match digits.parse() {
        Ok(value) => Number::fixed(value, 4).into(),
        Err(_) => Text::verbatim(digits),
    };
    [Text::verbatim(text.replace([',', '.'], "")), decimal]
}

fn impossible(cell: Text, feature: &Feature, value: f64, has_unit: bool) -> Text {
    let [low, high] = feature.card.possible.unwrap_or_default();
    let usual = match feature.card.normal {
        Some([least, most]) => [low.max(least / 5.0), high.min(most * 20.0)],
        None => [low, high],
    };
    let advice = match feature.unit_that_fits(value, usual) {
        Some((unit, converted)) if !has_unit => would_fit(unit, converted, feature),
        _ => say!(cell_check_unit),
    };
    let high = feature.amount(measured(high));
    say!(cell_impossible, cell, low = Number::exact(low), high).then(advice)
}

fn unknown_category(cell: Text, feature: &Feature) -> Text {
    let Some(levels) = feature.levels() else {
        return match feature.kind {
            Kind::Label { .. } => say!(cell_unknown_label, cell),
            _ => say!(cell_not_a_code, cell),
        };
    };
    if feature.is_yes_or_no() {
        return say!(cell_neither_yes_nor_no, cell);
    }
    let known = Text::listed(levels.into_iter().map(|level| feature.spelling(level)));
    if matches!(feature.kind, Kind::Code { .. }) && feature.card.categories.is_empty() {
        say!(cell_unknown_code, cell, known)
    } else {
        say!(cell_unknown_category, cell, known)
    }
}

/// Whether it is named as `pandas.get_dummies` names one category of `column`.
fn may_be_dummy(feature: &Feature, column: &str) -> bool {
    feature.name.strip_prefix(column).is_some_and(|rest| rest.len() > 1 && rest.starts_with('_'))
}
