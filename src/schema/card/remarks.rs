//! What looks wrong in a card that can be used. Released cards have such things, so none is a refusal.

use super::problem::did_you_mean;
use super::{Card, CardProblem};
use crate::schema::{NameIndex, nearest, unit};
use crate::words::{Text, say};

impl Card {
    /// `columns` are a cohort's other columns, if one is open.
    pub fn remarks(&self, columns: Option<&[&str]>) -> Vec<CardProblem> {
        let mut remarks = Vec::new();
        let of_time = self.baseline.as_ref().and_then(|baseline| baseline.unit.as_ref());
        remarks.extend(unknown_unit(None, "outcome.unit", self.outcome.unit.as_ref()));
        remarks.extend(unknown_unit(None, "baseline.unit", of_time));
        let named = [
            ("outcome.column", &self.outcome.column),
            ("outcome.timeColumn", &self.outcome.time_column),
            ("authorPredictions.column", &self.author_predictions.column),
        ];
        for (key, name) in named {
            remarks.extend(
                name.as_ref().zip(columns).and_then(|(name, all)| unknown_column(key, name, all)),
            );
        }
        for (name, entry) in &self.features {
            remarks.extend(unknown_unit(Some(name), "unit", entry.unit.as_ref()));
            if let (Some([least, most]), Some([low, high])) = (entry.possible, entry.normal)
                && (high < least || low > most)
            {
                let message = say!(card_normal_impossible, name = Text::quoted(name));
                remarks.push(CardProblem::of_feature(name, "normal", message).remark(None));
            }
        }
        remarks
    }
}

fn unknown_unit(feature: Option<&str>, key: &str, code: Option<&String>) -> Option<CardProblem> {
    // UCUM's braces are the way to say that a unit is the author's own.
    let is_known = |code: &str| {
        code.is_empty()
            || unit::is_unit(code)
            || unit::is_pure_number(code)
            || !unit::qualifiers(code).is_empty()
    };
    let code = code.filter(|code| !is_known(code))?;
    let near = unit::nearest(code);
    let hint = did_you_mean(near.map(unit::spelled).as_deref());
    let name = feature.map(Text::quoted).unwrap_or_default();
    let message = say!(
        card_unknown_unit,
        is_of_feature = feature.is_some(),
        name,
        unit = Text::quoted(code),
        hint
    );
    let remark = CardProblem::at(key, message).remark(near);
    Some(CardProblem { feature: feature.map(str::to_owned), ..remark })
}

fn unknown_column(key: &str, name: &str, columns: &[&str]) -> Option<CardProblem> {
    let all = || columns.iter().copied();
    if name.is_empty() || NameIndex::new(all().enumerate()).find(name).is_some() {
        return None;
    }
    let near = nearest(name, all());
    let others = (near.is_none() && !columns.is_empty())
        .then(|| say!(card_other_columns, names = Text::listed(columns)));
    let message = say!(card_unknown_column, name = Text::quoted(name), hint = did_you_mean(near));
    Some(CardProblem::at(key, message.then(others)).remark(near))
}
