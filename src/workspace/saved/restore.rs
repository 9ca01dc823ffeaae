//! Opening a saved result again. What was decided for one model is never applied to another.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use super::{FORMAT, KeptScenario, PatientWork, SavedComparison, SavedFile, SavedResult};
use crate::Result;
use crate::explain::Explainer;
use crate::format::{self, json};
use crate::model::read::ReadOptions;
use crate::model::{Model, PartFile};
use crate::order::Order;
use crate::records::{RecordOptions, Records};
use crate::schema::{Card, Feature, Label, Schema};
use crate::words::say;
use crate::workspace::{Answered, Edits, Filter, Request, Slot, Workspace, author, defaults};

/// What a saved result asks of the open model, beside its record.
#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct SavedPatient {
    /// Values that were typed over the record's.
    pub edits: BTreeMap<String, String>,
    /// They narrowed the reference group.
    pub filters: Vec<Filter>,
    /// Values that were typed for the reference patient of this same model.
    pub reference: BTreeMap<String, String>,
    /// Null if there is no choice, or the model lacks the one that was saved.
    pub output: Option<usize>,
    /// Null unless it was the user's own, and is for this output and horizon.
    pub threshold: Option<f64>,
    /// For methods that draw samples.
    pub seed: u32,
    /// The scenarios, and the handout's name.
    pub work: PatientWork,
}

/// A saved result that a program has read.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Reopened {
    /// Its settings. The edits are in the row already.
    pub patient: SavedPatient,
    /// Whether this model gives the same result.
    pub comparison: SavedComparison,
}

impl SavedResult {
    pub(super) fn is_of(&self, model: &Model) -> bool {
        model.source.digest == self.model_digest
    }

    /// The patient as the record had them, before any edits.
    pub(in crate::workspace) fn record(
        &self,
        model: &Model,
        options: &RecordOptions,
        cohort: Option<&Records>,
    ) -> Result<Records> {
        let mut cells = self.patient.clone();
        for (feature, cell) in &mut cells {
            if let Some(had) = self.record_had.get(feature) {
                *cell = had.as_str().into();
            }
            if let Some(with_unit) = self.for_another_model(model, feature, cell) {
                *cell = with_unit.into();
            }
        }
        for name in &self.as_measured {
            if let Some(cell) = cells.remove(name) {
                cells.insert(Feature::as_measured(name), cell);
            }
        }
        let options = RecordOptions { as_of: None, ..options.clone() };
        let records =
            Records::read_against(model, json::write(&cells).as_bytes(), &options, cohort)?;
        let is_stated = |feature: &str| {
            self.is_of(model)
                && self.units_stated.iter().any(|stated| stated == feature)
                && !self.record_had.contains_key(feature)
        };
        let name = self.name.clone().unwrap_or_else(|| say!(saved_typed_values));
        records.into_saved(name, self.as_of.clone(), &self.sources, is_stated)
    }

    /// A number with its unit, since another model may take another.
    fn for_another_model(&self, model: &Model, feature: &str, cell: &Value) -> Option<String> {
        let unit = self.units.get(feature).filter(|_| !self.is_of(model))?;
        let value = cell.as_f64().or_else(|| cell.as_str()?.parse().ok())?;
        Some(format!("{} {unit}", format::number::exact(value)))
    }

    /// `record` is what [`Self::record`] gave for `model`.
    pub(super) fn patient_for(&self, model: &Model, record: &Records) -> SavedPatient {
        let schema = &model.schema;
        let output = schema.outputs.iter().position(|output| output.name == self.output);
        let same_scale = output.filter(|_| self.is_of(model) && model.horizon() == self.horizon);
        SavedPatient {
            edits: self.edits_for(model, record),
            filters: self.filters_for(model),
            reference: if self.is_of(model) {
                self.settings.reference.clone()
            } else {
                Edits::new()
            },
            output: output.filter(|_| schema.outputs.len() > 1),
            threshold: same_scale.and_then(|output| self.chosen_threshold(schema, output)),
            seed: self.seed,
            work: self.work_for(model),
        }
    }

    pub(super) fn filters_for(&self, model: &Model) -> Vec<Filter> {
        let mut filters = self.settings.filters.clone().unwrap_or_default();
        for filter in
            filters.iter_mut().filter(|filter| !self.has_same_unit(model, &filter.feature))
        {
            // A bound that was typed with a unit keeps its own.
            if !filter.value.contains(char::is_alphabetic)
                && let Some(unit) = self.units.get(&filter.feature)
            {
                filter.value = format!("{} {unit}", filter.value);
            }
        }
        filters
    }

    /// A scenario holds bare numbers, which would be other amounts in another unit.
    fn work_for(&self, model: &Model) -> PatientWork {
        let fits = |scenario: &KeptScenario| {
            scenario.changes.keys().all(|feature| self.has_same_unit(model, feature))
        };
        let mut work = self.work.clone();
        work.scenarios.retain(fits);
        if !fits(&work.scenario) {
            work.scenario = KeptScenario::default();
        }
        work
    }

    fn has_same_unit(&self, model: &Model, feature: &str) -> bool {
        let own = model.schema.features.iter().find(|own| own.name == feature);
        self.is_of(model) || own.is_some_and(|own| own.unit().as_ref() == self.units.get(feature))
    }

    fn chosen_threshold(&self, schema: &Schema, output: usize) -> Option<f64> {
        defaults::check_threshold(schema, output, self.threshold).ok()?;
        let threshold = self.threshold?;
        let seems_chosen = || self.seems_chosen(threshold, schema, output);
        self.settings.is_threshold_chosen.unwrap_or_else(seems_chosen).then_some(threshold)
    }

    fn edits_for(&self, model: &Model, record: &Records) -> Edits {
        let mut edits = self.edits.clone();
        for (feature, text) in &mut edits {
            let value = self.patient.get(feature).unwrap_or(&Value::Null);
            if let Some(with_unit) = self.for_another_model(model, feature, value) {
                *text = with_unit;
            }
        }
        // Format 1 lost the unit that an unlikely value was typed with.
        if self.format < FORMAT
            && self.is_of(model)
            && let Ok(edited) = record.edited(0, &edits)
        {
            for feature in edited.faulty_features().map(|place| &model.schema.features[place]) {
                let text = edits.get_mut(&feature.name).filter(|text| !text.is_empty());
                if let Some((text, unit)) = text.zip(feature.unit()) {
                    *text = format!("{text} {unit}");
                }
            }
        }
        edits
    }

    /// Whether it was saved with the model's file that has this `digest`, and with the same others.
    fn is_of_files(&self, digest: &str, before: &[PartFile]) -> bool {
        let own = self.file(Slot::Model).filter(|_| self.settings.parts.is_some());
        let is_open = |saved: &SavedFile| before.iter().any(|file| file.digest == saved.digest);
        own.map_or(&self.model_digest, |file| &file.digest) == digest
            && self.part_files().count() == before.len()
            && self.part_files().all(is_open)
    }

    /// The parts, the order of the columns and the choice of trees.
    fn restore_options(&self, options: &mut ReadOptions) {
        if self.settings.parts.is_some() {
            // A part's id has its file's place in it.
            let place =
                |file: &PartFile| self.part_files().position(|own| own.digest == file.digest);
            options.before.order_by_key(place);
            options.parts.clone_from(&self.settings.parts);
            options.is_draft = false;
        }
        options.trees = self.settings.trees.or(options.trees);
        options.pick = self.settings.pick.clone().or(options.pick.take());
        options.lambda = self.settings.lambda.clone().or(options.lambda.take());
        if self.settings.column_order.is_some() {
            options.feature_names.clone_from(&self.settings.column_order);
        }
    }

    /// `card` with the class that was the outcome, if it lacks that. `model` has been given `card`.
    /// A card is overruled only if that makes it the very one that was saved with.
    fn card_with_class(&self, model: &Model, card: &Card, may_fill_in: bool) -> Option<Card> {
        let schema = &model.schema;
        let with_class = |class: &str| {
            let mut card = card.clone();
            card.outcome.class = Some(Label::Text(class.to_owned()));
            card
        };
        let digest = self.file(Slot::Card).map(|file| &file.digest);
        let is_saved = |card: &Card| Some(&format::digest(json::write(card).as_bytes())) == digest;
        if let Some(saved) = schema.classes().into_iter().map(with_class).find(is_saved) {
            return Some(saved).filter(|saved| saved != card);
        }
        if !may_fill_in || card.outcome.class.is_some() {
            return None;
        }
        let other = schema.outputs[0].of_other_class();
        if schema.classes().len() == 2 && schema.outputs.len() == 1 && other.name == self.output {
            return Some(with_class(other.class()));
        }
        self.settings.class.as_deref().filter(|_| schema.needs_class()).map(with_class)
    }

    /// For a program: the model as it was read when this was saved. Its own `options` come first.
    pub fn read_model(&self, bytes: &[u8], options: &ReadOptions) -> Result<Model> {
        let mut saved = options.clone();
        if self.is_of_files(&format::digest(bytes), &options.before) {
            self.restore_options(&mut saved);
        }
        let mut options = ReadOptions {
            trees: options.trees.or(saved.trees),
            pick: options.pick.clone().or(saved.pick.clone()),
            lambda: options.lambda.clone().or(saved.lambda.clone()),
            feature_names: options.feature_names.clone().or(saved.feature_names.clone()),
            ..if options.parts.is_some() { options.clone() } else { saved.clone() }
        };
        let mut model = author::read_model(bytes, &options)?;
        let card = options.card.take().unwrap_or(Card { format: Card::FORMAT, ..Card::default() });
        if self.is_of(&model)
            && let Some(card) = self.card_with_class(&model, &card, true)
        {
            model = author::read_model(bytes, &ReadOptions { card: Some(card), ..options })?;
        }
        let at_horizon = self.horizon.and_then(|time| model.at_horizon(Some(time)).ok());
        Ok(at_horizon.unwrap_or(model))
    }

    /// For a program: the patient with their edits, and with a notice if the result is not the saved one.
    pub fn reopen(
        &self,
        explainer: &Rc<Explainer>,
        options: &RecordOptions,
        cohort: Option<&Records>,
    ) -> Result<(Records, Reopened)> {
        let model = explainer.model();
        let mut options = options.clone();
        if self.is_of(model) {
            let saved = self.answers_about(Slot::Record).map(Answered::entry);
            options.answers = saved.chain(options.answers).collect();
        }
        let record = Rc::new(self.record(model, &options, cohort)?);
        let patient = self.patient_for(model, &record);
        let mut workspace = Workspace::of_model(explainer);
        workspace.set_record(&record)?;
        let comparison = self.compare_prediction(&workspace, &patient.request())?;
        let mut edited = record.edited(0, &patient.edits)?;
        if !comparison.is_same {
            edited.add_notice(comparison.in_full());
        }
        Ok((edited, Reopened { patient, comparison }))
    }

    fn answers_about(&self, slot: Slot) -> impl Iterator<Item = &Answered> {
        self.settings.answers.iter().filter(move |answered| answered.slot == slot)
    }
}

impl SavedPatient {
    fn request(&self) -> Request {
        Request { edits: self.edits.clone(), output: self.output, ..Request::default() }
    }
}

impl Workspace {
    /// The record, if it is a saved result.
    pub(in crate::workspace) fn saved(&self) -> Option<&Rc<SavedResult>> {
        self.files.get(&Slot::Record)?.saved.as_ref()
    }

    pub(in crate::workspace) fn saved_patient(&self) -> Option<SavedPatient> {
        Some(self.saved()?.patient_for(self.explainer.as_ref()?.model(), self.record.as_ref()?))
    }

    /// Files come in any order, so a saved result's settings are restored as the ones that they are for arrive.
    pub(in crate::workspace) fn refresh_after_opening(&mut self, opened: Slot) -> Result<()> {
        let Some(saved) = self.saved().cloned() else { return self.refresh(opened) };
        let is_fresh = matches!(opened, Slot::Model | Slot::Record);
        let is_same_model = self.has_model_of(&saved);
        if is_fresh {
            self.horizon = saved.horizon.or(self.horizon);
        }
        if is_same_model && is_fresh {
            saved.restore_options(&mut self.options);
            self.restore_answers(&saved, Slot::Record);
        }
        if is_same_model && (is_fresh || opened == Slot::Cohort) {
            self.restore_cohort(&saved);
        }
        self.refresh(if is_fresh { Slot::Model } else { opened })?;
        // A hand-over page's card is its author's.
        if is_same_model && self.packed.is_none() && (is_fresh || opened == Slot::Card) {
            let card = self.card_or_blank()?;
            if let Some(card) = saved.card_with_class(self.described()?, &card, is_fresh) {
                self.amend_card(&card)?;
            }
        }
        Ok(())
    }

    fn has_model_of(&self, saved: &SavedResult) -> bool {
        match (&self.packed, self.files.get(&Slot::Model)) {
            (Some(packed), _) => saved.is_of(&packed.model),
            (None, file) => {
                file.is_some_and(|own| saved.is_of_files(&own.digest, &self.options.before))
            }
        }
    }

    fn restore_cohort(&mut self, saved: &SavedResult) {
        let Some(cohort) = self.files.get_mut(&Slot::Cohort) else { return };
        if saved.file(Slot::Cohort).is_some_and(|file| file.digest == cohort.digest) {
            cohort.matches.extend(saved.settings.cohort_matches.clone());
            self.restore_answers(saved, Slot::Cohort);
        }
    }

    fn restore_answers(&mut self, saved: &SavedResult, slot: Slot) {
        for answered in saved.answers_about(slot) {
            self.remember(answered.clone());
        }
    }
}
