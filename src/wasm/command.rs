//! The words of the command's report. What they are given has been worded already.

use bedside_onnx::{Source, is_onnx};
use bedside_recording::{Format, recognise, sample_files};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::JsResult;
use super::api::CoreModel;
use super::methods::options;
use super::page::Workspace;
use crate::schema::Card;
use crate::words::{Text, say};
use crate::workspace::Filter;
use crate::workspace::context::shared_part;

/// The headings of a table of contributions, and the names of its first and last rows.
#[derive(Serialize, Tsify)]
pub struct CommandLabels {
    headings: Vec<Text>,
    baseline: Text,
    patient: Text,
}

/// The part of the cohort that a saved result's patient was compared with.
#[derive(Serialize, Tsify)]
pub struct CommandGroup {
    rows: Vec<usize>,
    notice: Text,
}

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(js_name = commandGroup)]
    pub fn command_group(&self, filters: Vec<Ts<Filter>>) -> JsResult<Ts<CommandGroup>> {
        let filters = filters.into_iter().map(options).collect::<JsResult<Vec<_>>>()?;
        let group = self.0.reference_group(&filters)?;
        let group = group.ok_or_else(|| crate::Error::Refused(say!(needs_cohort)))?;
        let notice = say!(command_group, group = group.name());
        Ok(CommandGroup { rows: group.members.clone(), notice }.into_ts()?)
    }
}

#[wasm_bindgen]
impl CoreModel {
    /// Its card's.
    pub fn title(&self) -> Option<String> {
        self.0.model().schema.title().map(|title| title.to_string())
    }

    /// With what the card of the model `first` says of its features, as the page gives a rival that has no card.
    #[wasm_bindgen(js_name = asRivalOf)]
    pub fn as_rival_of(&self, first: &Self, card: &[u8]) -> JsResult<Self> {
        let mut model = self.0.model().clone();
        model.describe(&shared_part(&Card::read(card)?, &first.0.model().schema, &model))?;
        Ok(Self::of(model))
    }
}

/// The names of the files that a WFDB header or an ONNX model needs beside it.
#[wasm_bindgen(js_name = commandCompanions)]
pub fn command_companions(name: &str, bytes: &[u8]) -> Vec<String> {
    if recognise(name, bytes) == Some(Format::WfdbHeader) {
        return sample_files(bytes);
    }
    let source = is_onnx(bytes).then(|| Source::parse(bytes).ok()).flatten();
    source.iter().flat_map(Source::external_files).map(str::to_owned).collect()
}

/// Whether a file starts a recording. A table of samples is not told from any other.
#[wasm_bindgen(js_name = commandIsRecording)]
pub fn command_is_recording(name: &str, bytes: &[u8]) -> bool {
    !matches!(recognise(name, bytes), None | Some(Format::WfdbSamples | Format::WfdbAnnotations))
}

#[wasm_bindgen(js_name = commandLabels)]
pub fn command_labels() -> JsResult<Ts<CommandLabels>> {
    let headings = vec![
        say!(command_measure),
        say!(command_value),
        say!(command_effect),
        say!(command_margin),
    ];
    let labels = CommandLabels {
        headings,
        baseline: say!(command_baseline),
        patient: say!(command_patient),
    };
    Ok(labels.into_ts()?)
}

#[wasm_bindgen(js_name = commandHeading)]
pub fn command_heading(patient: String, title: String, figure: String) -> String {
    say!(command_heading, patient, title, figure).to_string()
}

#[wasm_bindgen(js_name = commandNote)]
pub fn command_note(message: String) -> String {
    say!(command_note, message).to_string()
}

#[wasm_bindgen(js_name = commandReference)]
pub fn command_reference(name: String, arbitrary: usize) -> String {
    let warning = (arbitrary > 0).then(|| say!(reference_arbitrary, count = arbitrary));
    say!(reference_compared, name).then(warning).to_string()
}

/// `background_rows` is 0 for a method that has no background.
#[wasm_bindgen(js_name = commandMethod)]
pub fn command_method(method: String, background_rows: usize, is_exact: bool) -> String {
    say!(command_method, method, count = background_rows, is_exact).to_string()
}

/// The words of `bedside card`'s report.
#[derive(Serialize, Tsify)]
pub struct CardLabels {
    outcome: Text,
    inputs: Text,
    together: Text,
    remarks: Text,
    questions: Text,
    unsaid: Text,
    next: Text,
    /// For each certainty of a proposal.
    unknown: Text,
    unsure: Text,
    likely: Text,
    sure: Text,
    /// What step one lacks.
    column: Text,
    class: Text,
    label: Text,
    horizon: Text,
    adverse: Text,
    names: Text,
    baseline: Text,
}

#[wasm_bindgen(js_name = cardLabels)]
pub fn card_labels() -> JsResult<Ts<CardLabels>> {
    let labels = CardLabels {
        outcome: say!(command_card_outcome),
        inputs: say!(command_card_inputs),
        together: say!(command_card_together),
        remarks: say!(command_card_remarks),
        questions: say!(command_card_questions),
        unsaid: say!(command_card_unsaid),
        next: say!(command_card_next),
        unknown: say!(command_card_unknown),
        unsure: say!(command_card_unsure),
        likely: say!(command_card_likely),
        sure: say!(command_card_sure),
        column: say!(command_card_column),
        class: say!(command_card_class),
        label: say!(command_card_label),
        horizon: say!(command_card_horizon),
        adverse: say!(command_card_adverse),
        baseline: say!(command_card_baseline),
        names: say!(command_card_names),
    };
    Ok(labels.into_ts()?)
}

#[wasm_bindgen(js_name = commandCardWritten)]
pub fn command_card_written(path: String, inputs: usize, questions: usize) -> String {
    say!(command_card_written, path, inputs, questions).to_string()
}
