//! What the page shows of the open files.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::assembly::PartsOverview;
use super::author::AuthorOverview;
use super::cohort::Cohort;
use super::network::NetworkOverview;
use super::{Answered, File, RIVAL_SLOTS, SavedPatient, Slot, Workspace, defaults};
use crate::explain::{Algorithm, Explainer};
use crate::model::{Model, Scale, Source};
use crate::narrate::{Effect, Noun};
use crate::records::{Question, Records};
use crate::schema::{Facts, Kind, Output, Quantity, Scaling, Schema, unit};
use crate::words::{Number, Text, say};

/// With more patients than this, the page asks for a row number instead of listing them.
pub(super) const MOST_LISTED: usize = 1000;

/// What is open.
#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Overview {
    /// In use or not.
    pub files: Vec<OpenFile>,
    /// Null until one is open.
    pub model: Option<ModelOverview>,
    /// Null unless one is in use.
    pub record: Option<RecordOverview>,
    /// Null unless one is in use.
    pub cohort: Option<CohortOverview>,
    /// Set if the record is a saved result.
    pub saved: Option<SavedPatient>,
    /// Set while a model with no names waits to be told which column is which.
    pub unordered: Option<UnorderedColumns>,
    /// In the order in which they were given.
    pub answered: Vec<Answered>,
    /// How the model compares with its author's own predictions.
    pub author: AuthorOverview,
    /// Set if the model is a network on a signal or an image.
    pub network: Option<NetworkOverview>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct UnorderedColumns {
    pub columns: Vec<String>,
    /// A saved result lists them by name, which is no hint of their order.
    pub are_sorted: bool,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct OpenFile {
    pub slot: Slot,
    pub name: String,
    /// Of every file in the slot, where several go together.
    pub names: Vec<String>,
    pub digest: String,
    /// "500 trees" or "40 patients". Null while the file is not in use.
    pub summary: Option<Text>,
    pub problem: Option<Text>,
    pub questions: Vec<Question>,
    /// By hand: a feature's name to its column.
    pub matches: BTreeMap<String, String>,
    /// Set for a model that is in several parts.
    pub parts: Option<PartsOverview>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct ModelOverview {
    pub title: Option<String>,
    pub facts: Facts,
    pub quantity: Quantity,
    /// What people are told that it is.
    pub shown_quantity: Quantity,
    pub source: Source,
    pub features: usize,
    pub fields: Vec<Field>,
    pub order_confirmed: bool,
    /// The card's means and deviations.
    pub scaler: BTreeMap<String, Scaling>,
    /// What to call the values on the margin scale, where the usual bars are on another.
    pub exact_method: Option<Text>,
    /// The only horizons, each with its name, where a card lists them.
    pub horizons: Vec<(f64, Text)>,
    pub horizon: Option<f64>,
    /// The unit of a horizon, and the latest: "days, up to 2,029".
    pub follow_up: Option<Text>,
    /// Whether it has horizons, and no card says what they are counted in.
    pub lacks_time_unit: bool,
    /// It may be a survival model, and any baseline that it has was estimated from a cohort.
    pub lacks_baseline: bool,
    /// How the card recalibrates its risks, if it does.
    pub recalibration: Option<Text>,
    pub is_survival: bool,
    /// The card names its outcome, and does not turn the view off.
    pub patient_view: bool,
    /// What a hand-over page adds to the facts.
    pub label: Vec<Text>,
    pub outputs: Vec<String>,
    /// What a reader is told that each is.
    pub output_names: Vec<Text>,
    /// A classifier's labels.
    pub classes: Vec<String>,
    /// The card has yet to say which of them is its outcome.
    pub needs_class: bool,
    /// The card's name for its outcome.
    pub outcome: Option<Text>,
    /// Why there are no reasons without a cohort, if so.
    pub needs_cohort: Option<Text>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Field {
    /// Its feature's place.
    pub feature: usize,
    pub name: String,
    pub label: Text,
    pub group: Option<Text>,
    pub unit: Option<Text>,
    pub required: bool,
    /// It takes a number, and not a label or a code.
    pub is_numeric: bool,
    /// The model does not take it. Only the card's formulas or rules read it.
    pub is_source: bool,
    /// The features that it is worked out from, if it has a formula.
    pub sources: Vec<usize>,
    /// Those that may be typed after a value, besides the model's own.
    pub other_units: Vec<String>,
    /// It is known never to be below zero.
    pub is_unsigned: bool,
    /// Each category's cell and label, or null if the value is typed.
    pub choices: Option<Vec<(String, Text)>>,
    /// The same for a number that seems to be only ever 0 or 1, though no card says so.
    pub likely_choices: Option<Vec<(String, Text)>>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct RecordOverview {
    /// Its rows. A patient may have several.
    pub patients: usize,
    /// How many of them are of a patient who has a later one.
    pub earlier_visits: usize,
    /// The row to open on: the first patient's latest.
    pub first_row: usize,
    /// Each patient's name, if there are few enough to list.
    pub names: Option<Vec<Text>>,
    pub withheld: usize,
    pub absent: Vec<AbsentFeature>,
    /// The columns that no feature took.
    pub spare: Vec<String>,
    /// The date that was read up to, when the record has times.
    pub as_of: Option<String>,
}

/// A feature that has no column.
#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct AbsentFeature {
    pub name: String,
    pub label: Text,
    /// The likeliest of the spare columns.
    pub suggestion: Option<String>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct CohortOverview {
    pub patients: usize,
    /// Says how many rows were left out.
    pub notice: Option<Text>,
    pub problems: Vec<Text>,
    pub synthetic: bool,
    /// The one that is audited, unless another is chosen.
    pub output: usize,
    /// The cohort's names for the card's outcome column and time column.
    pub outcome_columns: [Option<String>; 2],
    /// Whether the model's outcomes are events, each with its time.
    pub expects_times: bool,
    /// Whether they may be.
    pub offers_times: bool,
    /// The model or its card hints at them.
    pub suggests_times: bool,
    /// Those that are not the model's.
    pub columns: Vec<String>,
}

impl Workspace {
    /// What the page shows of the open files.
    pub(crate) fn overview(&self) -> Overview {
        if let Some(opened) = &self.network {
            return self.network_overview(opened);
        }
        let record = self.record.as_deref().zip(self.schema());
        let cohort = self.cohort.as_deref().zip(self.explainer.as_deref().map(Explainer::model));
        Overview {
            files: self.overview_of_files(),
            model: self.explainer.as_deref().map(|explainer| self.model_overview(explainer)),
            record: record.map(|(records, schema)| self.record_overview(records, schema)),
            cohort: cohort.map(|(cohort, model)| self.cohort_overview(cohort, model)),
            saved: self.saved_patient(),
            unordered: self.unordered_columns(),
            answered: self.answered.clone(),
            author: self.author_overview(),
            network: None,
        }
    }

    pub(super) fn overview_of_files(&self) -> Vec<OpenFile> {
        let overview = |(&slot, file): (&Slot, &File)| OpenFile {
            slot,
            name: file.name.clone(),
            names: file.all().map(|own| own.name.clone()).collect(),
            digest: file.digest.clone(),
            summary: self.summary(slot).filter(|_| file.problem.is_none()),
            problem: file.problem.as_ref().map(|problem| problem.text()),
            questions: file.questions.clone(),
            matches: file.matches.clone(),
            parts: self.parts_overview(slot),
        };
        let mut files: Vec<_> = self.files.iter().map(overview).collect();
        let rivals = RIVAL_SLOTS.iter().zip(&self.rivals);
        let rivals = rivals.map(|(slots, rival)| (slots.before, &rival.options));
        for (slot, options) in [(Slot::Before, &self.options)].into_iter().chain(rivals) {
            files.extend(options.before.iter().map(|file| OpenFile {
                slot,
                name: file.name.clone(),
                names: vec![file.name.clone()],
                digest: file.digest.clone(),
                summary: None,
                problem: None,
                questions: Vec::new(),
                matches: BTreeMap::new(),
                parts: None,
            }));
        }
        files
    }

    fn summary(&self, slot: Slot) -> Option<Text> {
        if let Some(opened) = &self.network {
            return opened.summary(slot);
        }
        let patients = |records: &Records| say!(patients, count = records.len());
        Some(match slot {
            Slot::Model => self.explainer.as_ref()?.model().summary(),
            Slot::Card => match self.schema()?.described_features() {
                0 => say!(files_no_features),
                count => say!(files_features, count),
            },
            Slot::Record => match self.record.as_deref()? {
                record if record.earlier_visits() > 0 => say!(ward_visits, count = record.len()),
                record => patients(record),
            },
            Slot::Cohort => match &self.cohort.as_ref()?.records {
                cohort if cohort.is_invented() => say!(files_all_invented, count = cohort.len()),
                cohort => patients(cohort),
            },
            Slot::SecondCohort => patients(&self.second_cohort.as_ref()?.records),
            Slot::Dictionary => {
                say!(dictionary_variables, count = self.dictionary()?.variables.len())
            }
            _ => self.rivals[slot.rival_model()?].model.as_ref()?.summary(),
        })
    }

    /// The record's, or else the cohort's.
    fn unordered_columns(&self) -> Option<UnorderedColumns> {
        let of_record = self.record.as_ref().and_then(|record| record.unordered_columns());
        let of_cohort = || self.cohort_file.as_ref()?.unordered_columns();
        Some(UnorderedColumns {
            columns: of_record.or_else(of_cohort)?.to_vec(),
            are_sorted: of_record.is_some() && self.saved().is_some(),
        })
    }

    fn model_overview(&self, explainer: &Explainer) -> ModelOverview {
        let model = explainer.model();
        let schema = &model.schema;
        let card = &schema.about;
        let horizon = |&time: &f64| (time, model.schema.duration(time));
        let field = |place| field(place, schema, self.likely_choices(place, model));
        ModelOverview {
            title: schema.title().map(|title| title.to_string()),
            facts: schema.facts(),
            quantity: schema.outputs[0].quantity,
            shown_quantity: schema.shown_quantity(0),
            source: model.source.clone(),
            features: schema.features.iter().filter(|feature| !feature.is_source).count(),
            fields: schema.in_form_order().into_iter().map(field).collect(),
            order_confirmed: self.options.feature_names.is_some(),
            scaler: card.scaler.clone(),
            exact_method: exact_method(explainer),
            horizons: model.listed_horizons().unwrap_or_default().iter().map(horizon).collect(),
            horizon: model.horizon(),
            follow_up: model.follow_up().map(|last| follow_up(schema, last)),
            lacks_time_unit: model.follow_up().is_some() && schema.time_unit().is_none(),
            lacks_baseline: self.packed.is_none() && model.lacks_baseline(),
            recalibration: crate::narrate::recalibration(schema),
            is_survival: defaults::expects_times(schema),
            patient_view: card.patient_view != Some(false)
                && (card.outcome.label.is_some() || card.outcome.plain.is_some()),
            label: self.packed.as_ref().map(|packed| packed.label.clone()).unwrap_or_default(),
            outputs: schema.outputs.iter().map(|output| output.name.clone()).collect(),
            output_names: schema.outputs.iter().map(Output::shown_name).collect(),
            classes: schema.classes().into_iter().map(str::to_owned).collect(),
            needs_class: schema.needs_class(),
            outcome: schema.outcome_name(),
            needs_cohort: explainer.needs_background(),
        }
    }

    fn record_overview(&self, records: &Records, schema: &Schema) -> RecordOverview {
        let absent = |(place, lookalike): (usize, Option<&str>)| AbsentFeature {
            name: schema.features[place].name.clone(),
            label: schema.features[place].label(),
            suggestion: lookalike.map(str::to_owned),
        };
        let names = || (0..records.len()).map(|row| records.dated_name(row)).collect();
        RecordOverview {
            patients: records.len(),
            earlier_visits: records.earlier_visits(),
            first_row: records.visit(0).later.unwrap_or(0),
            names: (records.len() <= MOST_LISTED).then(names),
            withheld: records.len() - records.sound_rows().len(),
            absent: records.absent_features().into_iter().map(absent).collect(),
            spare: records.spare_columns().iter().take(MOST_LISTED).cloned().collect(),
            as_of: records.as_of().map(str::to_owned),
        }
    }

    fn cohort_overview(&self, cohort: &Cohort, model: &Model) -> CohortOverview {
        let schema = &model.schema;
        let records = &cohort.records;
        let outcome = &schema.about.outcome;
        let own_name =
            |name: &Option<String>| Some(records.column_name(name.as_ref()?)?.to_owned());
        CohortOverview {
            patients: records.len(),
            notice: (cohort.left_out > 0).then(|| say!(files_left_out, count = cohort.left_out)),
            problems: cohort.problems.clone(),
            synthetic: records.is_invented(),
            output: defaults::cohort_output(schema),
            outcome_columns: [own_name(&outcome.column), own_name(&outcome.time_column)],
            expects_times: defaults::expects_times(schema),
            offers_times: defaults::offers_times(model),
            suggests_times: defaults::suggests_times(schema),
            columns: records.other_columns().take(MOST_LISTED).map(str::to_owned).collect(),
        }
    }
}

fn follow_up(schema: &Schema, last: f64) -> Text {
    // Rounded down, so that it can be entered.
    let places = 3 - last.log10().floor().min(3.0) as i32;
    let last = Number::exact((last * 10f64.powi(places)).floor() / 10f64.powi(places));
    match schema.time_unit() {
        Some(code) => say!(follow_up_with_unit, unit = unit::name(code), last),
        None => say!(follow_up_without_unit, last),
    }
}

fn exact_method(explainer: &Explainer) -> Option<Text> {
    let model = explainer.model();
    let link = model.link_from(Scale::Margin);
    if link.is_linear() || model.natural_scale() == Scale::Margin {
        return None;
    }
    match explainer.algorithm() {
        Algorithm::TreeShap => Some(say!(files_exact_trees)),
        Algorithm::Linear => Some(match Effect::of(link, model.schema.shown_quantity(0)) {
            Effect::Multiplies { noun: Noun::Odds, .. } => say!(files_exact_odds),
            Effect::Multiplies { noun: Noun::Hazard, .. } => say!(files_exact_hazards),
            _ => say!(files_exact_own_scale),
        }),
        Algorithm::Agnostic => None,
    }
}

pub(super) fn field(
    place: usize,
    schema: &Schema,
    likely_choices: Option<Vec<(String, Text)>>,
) -> Field {
    let feature = &schema.features[place];
    let is_bare_code =
        matches!(feature.kind, Kind::Code { .. }) && feature.card.categories.is_empty();
    Field {
        feature: place,
        name: feature.name.clone(),
        label: feature.label(),
        group: feature.heading(),
        unit: feature.unit_name().or_else(|| is_bare_code.then(|| say!(files_code))),
        required: feature.required,
        is_numeric: feature.is_numeric(),
        is_source: feature.is_source,
        sources: schema.sources_of(feature),
        other_units: feature.patients_units().into_iter().skip(1).collect(),
        is_unsigned: feature.possible().is_some_and(|[low, _]| low >= 0.0),
        choices: feature.choices(),
        likely_choices,
    }
}
