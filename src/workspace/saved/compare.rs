//! Whether a saved result comes out the same again, and if not, why.

use serde::Serialize;
use tsify::Tsify;

use super::{FORMAT, SavedResult};
use crate::Result;
use crate::model::{Model, TreeChoice};
use crate::narrate;
use crate::schema::Quantity;
use crate::words::{Number, Text, say};
use crate::workspace::context::{Context, PatientContext};
use crate::workspace::{Request, Slot, Workspace};

/// Relative. It allows for a last digit that another device rounds otherwise.
const TOLERANCE: f64 = 1e-9;

/// A saved result beside the one that is computed now.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SavedComparison {
    /// The prediction is the same, and nothing differs.
    pub is_same: bool,
    /// It gives both figures.
    pub summary: Text,
    /// One sentence for each file or setting that differs.
    pub differences: Vec<Text>,
    /// What the input check said when it was saved.
    pub findings: Vec<Text>,
}

impl SavedComparison {
    pub(super) fn in_full(&self) -> Text {
        self.summary.clone().then(Text::sentences(self.differences.clone()))
    }
}

impl Workspace {
    /// `None` unless the request's patient is a saved result's.
    pub(crate) fn compare_with_saved(&self, request: &Request) -> Result<Option<SavedComparison>> {
        let is_shown = self.record.is_some() && !request.in_cohort;
        let Some(saved) = self.saved().filter(|_| is_shown) else { return Ok(None) };
        let explainer = self.explainer()?;
        let now = PatientContext::new(self, request).ok();
        let mut differences = saved.of_prediction(explainer.model(), now.as_ref());
        // A hand-over page has its card inside its model, and lists neither.
        if self.packed.is_none() && saved.file(Slot::Model).is_some() {
            differences.extend(saved.of_file(self, Slot::Card));
        }
        let of_cohort = saved.of_file(self, Slot::Cohort);
        if let Some(now) = &now {
            differences.extend(saved.of_group(now, request).filter(|_| of_cohort.is_none()));
            differences.extend(saved.of_request(now, request));
        }
        differences.extend(of_cohort);
        Ok(Some(saved.comparison(explainer.model(), now.as_ref(), differences)))
    }
}

impl SavedResult {
    /// For a program, whose card and cohort are no files that Bedside knows.
    pub(super) fn compare_prediction(
        &self,
        workspace: &Workspace,
        request: &Request,
    ) -> Result<SavedComparison> {
        let explainer = workspace.explainer()?;
        let now = PatientContext::new(workspace, request).ok();
        let differences = self.of_prediction(explainer.model(), now.as_ref());
        Ok(self.comparison(explainer.model(), now.as_ref(), differences))
    }

    /// `now` is `None` if the result is withheld.
    fn comparison(
        &self,
        model: &Model,
        now: Option<&PatientContext>,
        mut differences: Vec<Text>,
    ) -> SavedComparison {
        let is_equal = now.is_some_and(|now| is_close(now.prediction, self.prediction));
        if now.is_some() && !is_equal {
            differences.extend(self.unrecorded_cause(model, differences.is_empty()));
        }
        let quantity = self.quantity.unwrap_or_else(|| self.likely_quantity(model));
        let saved = narrate::prediction(quantity, self.prediction);
        let summary = match now {
            None => say!(saved_now_withheld, saved),
            Some(_) if is_equal && differences.is_empty() => say!(saved_same, saved),
            Some(_) if is_equal => say!(saved_same_figure, saved),
            Some(now) => {
                let shown = model.schema.shown_quantity(now.output);
                say!(
                    saved_differs,
                    saved =
                        narrate::prediction_beside(quantity, self.prediction, &[now.prediction]),
                    now = narrate::prediction_beside(shown, now.prediction, &[self.prediction])
                )
            }
        };
        let is_same = is_equal && differences.is_empty();
        SavedComparison { is_same, summary, differences, findings: self.findings.clone() }
    }

    /// Format 1 does not say what its number is.
    fn likely_quantity(&self, model: &Model) -> Quantity {
        let open = model.schema.shown_quantity(0);
        match (self.horizon, model.horizon()) {
            (Some(_), _) => Quantity::Probability,
            (None, None) if self.is_of(model) || (0.0..=1.0).contains(&self.prediction) => open,
            _ => Quantity::Value,
        }
    }

    fn unrecorded_cause(&self, model: &Model, is_unexplained: bool) -> Option<Text> {
        if self.is_of(model) && !model.source.named && self.settings.column_order.is_none() {
            return Some(say!(saved_order_unknown));
        }
        is_unexplained.then(|| say!(saved_unexplained, version = &self.version))
    }

    /// Whatever could change the number itself.
    fn of_prediction(&self, model: &Model, now: Option<&PatientContext>) -> Vec<Text> {
        let mut differences = Vec::new();
        if self.is_of(model) {
            differences.extend(self.of_order(model));
            differences.extend(self.of_trees(model));
            differences.extend(self.of_recalibration(model));
            differences.extend(now.and_then(|now| self.of_values(now)));
        } else {
            let name = self.file(Slot::Model).map(|file| &file.name);
            differences.push(match name {
                Some(name) => say!(saved_other_model, name),
                None => say!(saved_other_page),
            });
            let files = Text::listed(self.part_files().map(|file| &file.name));
            if !files.is_empty() {
                differences.push(say!(saved_other_parts, files));
            } else if model.source.assembly.is_some() {
                differences.push(say!(saved_other_steps));
            }
            if self.format < FORMAT {
                differences.push(say!(saved_units_unknown));
            }
        }
        let output = now.map(|now| &model.schema.outputs[now.output].name);
        if model.horizon() != self.horizon || output.is_some_and(|own| *own != self.output) {
            differences.push(self.of_outcome());
        }
        differences
    }

    fn of_outcome(&self) -> Text {
        match self.horizon {
            _ if !self.predicted.is_empty() => {
                say!(saved_other_outcome, predicted = &self.predicted)
            }
            Some(time) => say!(saved_other_horizon, time = Number::exact(time)),
            None => say!(saved_other_outcome, predicted = Text::quoted(&self.output)),
        }
    }

    fn of_order(&self, model: &Model) -> Option<Text> {
        let saved = self.settings.column_order.as_ref()?;
        // A card may have made one feature of several columns.
        let features = model.schema.features.iter().map(|feature| &feature.name);
        let kept = saved.iter().filter(|name| features.clone().any(|own| own == *name));
        let is_same =
            model.schema.named && kept.eq(features.clone().filter(|own| saved.contains(own)));
        (!is_same).then(|| say!(saved_other_order, columns = Text::listed(saved)))
    }

    fn of_trees(&self, model: &Model) -> Option<Text> {
        let saved = self.settings.trees?;
        let is_other = model.source.early_stopping?.used != saved;
        is_other.then(|| say!(saved_other_trees, used_all = saved == TreeChoice::All))
    }

    fn of_recalibration(&self, model: &Model) -> Option<Text> {
        let now = super::recalibration_of(&model.schema);
        let is_same = match (&self.recalibration, &now) {
            (Some(saved), Some(now)) => {
                is_close(saved.intercept, now.intercept) && is_close(saved.slope, now.slope)
            }
            (saved, now) => saved.is_none() && now.is_none(),
        };
        (!is_same).then(|| match self.recalibration {
            Some(_) => say!(saved_other_recalibration, has_another = now.is_some()),
            None => say!(saved_without_recalibration),
        })
    }

    fn of_values(&self, now: &PatientContext) -> Option<Text> {
        let features = &now.schema().features;
        let is_changed = |&place: &usize| {
            let name = &features[place].name;
            self.patient.contains_key(name) && self.cell(name) != now.patient.cell(0, place)
        };
        let changed = now.schema().entered().filter(is_changed);
        let labels = Text::all_of(changed.map(|place| narrate::label(&features[place])));
        (!labels.is_empty()).then(|| say!(saved_other_values, labels))
    }

    fn of_file(&self, workspace: &Workspace, slot: Slot) -> Option<Text> {
        let open = workspace.files.get(&slot).filter(|file| file.problem.is_none());
        let is_card = slot == Slot::Card;
        match (self.file(slot), open) {
            (None, None) => None,
            (None, Some(_)) => Some(say!(saved_without_file, is_card)),
            (Some(saved), None) => Some(say!(saved_file_not_open, is_card, name = &saved.name)),
            (Some(saved), Some(open)) if saved.digest == open.digest => None,
            (Some(saved), Some(_)) => Some(say!(saved_other_file, is_card, name = &saved.name)),
        }
    }

    fn of_group(&self, now: &PatientContext, request: &Request) -> Option<Text> {
        let group = self.reference_group.as_ref()?;
        let open = now.group.as_ref()?;
        match &self.settings.filters {
            Some(_) => (self.filters_for(now.model()) != request.filters)
                .then(|| say!(saved_other_group, group)),
            // Format 1 has only the group's name, so a name that reads otherwise is all that can be noticed.
            None => (open.name().to_string() != group.to_string())
                .then(|| say!(saved_group_unknown, group)),
        }
    }

    fn of_request(&self, now: &PatientContext, request: &Request) -> Vec<Text> {
        let mut differences = Vec::new();
        let expected = self.patient_for(now.model(), &now.patient);
        if request.threshold != expected.threshold {
            differences.push(say!(saved_other_threshold));
        }
        if now.group.is_none() && request.reference != expected.reference {
            differences.push(say!(saved_other_reference));
        }
        if request.seed != self.seed {
            differences.push(say!(saved_other_seed, seed = self.seed.to_string()));
        }
        differences
    }
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= TOLERANCE * a.abs().max(b.abs())
}
