//! A network for a program: every case of the record at once.

use std::rc::Rc;

use bedside_attribution::{Attribution, LrpRule, Method, Options};
use ndarray::{Array2, aview1};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Opened, refusal};
use crate::error::listed;
use crate::explain::Provenance;
use crate::job::{Progress, finish};
use crate::model::{Link, Model, Scale, Source};
use crate::narrate;
use crate::network::{Baseline, Case, CaseContext, Cases, SharedPath};
use crate::records::{Answers, Finding, Question};
use crate::schema::{Agreement, Output};
use crate::words::{Text, say};
use crate::workspace::context::Context;
use crate::workspace::{Edits, Request, Slot, Workspace, defaults};
use crate::{Error, Result, format};

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
#[tsify(missing_as_null)]
pub struct AttributeOptions {
    /// Default: `integratedGradients`.
    #[tsify(type = "string")]
    pub method: Method,
    /// Default: the card's outcome, or else the first case's likeliest class, or else the first.
    pub output: Option<usize>,
    #[tsify(type = "MapBaseline")]
    pub baseline: Baseline,
    /// Default: for integrated gradients, as many as it takes to add up.
    pub steps: Option<usize>,
    /// A feature map's name. Default: the last before pooling.
    pub layer: Option<String>,
    pub seed: u32,
    /// LRP's.
    #[tsify(type = "string | null")]
    pub rule: Option<LrpRule>,
}

/// One method's maps, case after case.
pub struct Maps {
    /// For the signal or image, or at a coarse method's own resolution.
    pub values: Vec<f32>,
    /// With the cases first.
    pub shape: Vec<usize>,
    /// For each further input, in the model's order.
    pub others: Vec<Vec<f32>>,
    /// NaN for a method that need not add up.
    pub gap: Vec<f64>,
    /// An estimate's error, as a share of its map's length. NaN where none is known.
    pub error: Vec<f64>,
    pub output: usize,
    pub provenance: Provenance,
}

impl AttributeOptions {
    pub(super) fn name(&self) -> Text {
        Text::verbatim(format::json::write(&self.method).trim_matches('"'))
    }
}

impl Maps {
    pub(super) fn new(output: usize, provenance: Provenance) -> Self {
        let (values, shape, others, gap, error) = Default::default();
        Self { values, shape, others, gap, error, output, provenance }
    }

    /// Adds what is known of one more case's map, apart from its values.
    pub(super) fn note(&mut self, found: &Attribution, asked: &AttributeOptions) {
        self.gap.push(found.gap.unwrap_or(f64::NAN));
        self.error.push(found.error.unwrap_or(f64::NAN));
        let provenance = &mut self.provenance;
        provenance.exact &= found.is_exact(asked.method);
        provenance.samples = provenance.samples.max((found.steps > 1).then_some(found.steps));
        provenance.seed = asked.method.uses_seed().then_some(asked.seed.into());
    }
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct NetworkInfo {
    pub outputs: Vec<Output>,
    pub source: Source,
    pub link: Link,
    pub agreement: Option<Agreement>,
}

/// Whether a model opens as a network, and not as a table's.
pub fn is_network(model: &[u8], card: Option<&[u8]>) -> bool {
    let Ok(Some(file)) = crate::network::read::ModelFile::parse(&[("", model)], "") else {
        return false;
    };
    let is_tabular = || Model::read(model, &Default::default()).is_ok();
    card.is_some_and(|card| crate::schema::Card::read(card).is_ok_and(|card| card.input.is_some()))
        || (file.seems_for_recordings() && !is_tabular())
}

impl Workspace {
    pub(crate) fn network_info(&self) -> Result<NetworkInfo> {
        let head = &self.open_network()?.head;
        let mut source = head.source.clone();
        source.notes.extend(narrate::cautions(&head.schema));
        let opened = self.opened()?;
        finish(opened.disagreement(&Progress::default()))?;
        let agreement = opened.scores_so_far()?.author_overview().agreement;
        Ok(NetworkInfo {
            outputs: head.schema.outputs.clone(),
            source,
            link: head.link(),
            agreement,
        })
    }

    /// The other's record becomes this one's reference cases, with the answers that were given for it.
    pub(crate) fn take_reference_from(&mut self, other: &Self) -> Result<()> {
        let file =
            other.files.get(&Slot::Record).ok_or_else(|| refusal(say!(needs_record_first)))?;
        let answered = other.answered.iter().filter(|own| own.slot == Slot::Record);
        let answered =
            answered.map(|own| crate::workspace::Answered { slot: Slot::Cohort, ..own.clone() });
        self.all_or_nothing(|next| {
            next.answered.retain(|own| own.slot != Slot::Cohort);
            next.answered.extend(answered);
            next.files.insert(Slot::Cohort, file.clone());
            next.refresh(Slot::Cohort)?;
            next.refuse_if_unusable(Slot::Cohort)
        })
    }

    /// Answers that no case has asked for, such as what the outcomes' words mean. They stay with the record, as a
    /// table's do with its rows.
    pub(crate) fn keep_answers(&mut self, answers: Answers) -> Result<()> {
        self.all_or_nothing(|next| {
            for (id, value) in answers {
                let question =
                    Question::new(id, Text::default(), [(value.as_str(), Text::default())]);
                let choice = question.choices[0].clone();
                next.remember(crate::workspace::Answered { slot: Slot::Record, question, choice });
            }
            next.refresh(Slot::Record)
        })
    }

    /// Narrows the record to the cases at `rows`, without preparing them again.
    pub(crate) fn select_cases(&mut self, rows: &[usize]) -> Result<()> {
        let cases = self.record_cases()?;
        if rows.is_empty() || rows.iter().any(|&row| row >= cases.all.len()) {
            let count = cases.all.len();
            return Err(Error::Argument(format!("Select one or more of the {count} cases.")));
        }
        let record = Some(Rc::new(cases.select(rows)));
        self.network = Some(Rc::new(Opened { record, ..Opened::clone(self.opened()?) }));
        if let Some(file) = self.files.get_mut(&Slot::Record) {
            let in_file = |&row: &usize| file.chosen.as_ref().map_or(row, |chosen| chosen[row]);
            file.chosen = Some(rows.iter().map(in_file).collect());
        }
        Ok(())
    }

    /// With its file's name, if that tells it from the others.
    pub(crate) fn case_name(&self, row: usize) -> Option<Text> {
        let cases = self.record_cases().ok()?;
        (row < cases.all.len()).then(|| cases.label(row))
    }

    /// Each has its case as its row. Where only some windows are withheld, that is a notice.
    pub(crate) fn case_findings(&self) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for (row, case) in self.record_cases()?.all.iter().enumerate() {
            let is_scored = case.blocker().is_none();
            let of_windows = case.windows.iter().flat_map(|own| &own.findings).map(|own| Finding {
                severity: if is_scored { crate::records::Severity::Notice } else { own.severity },
                ..own.clone()
            });
            let all = case.findings.iter().cloned().chain(of_windows);
            findings.extend(all.map(|own| Finding { row: Some(row), in_form: None, ..own }));
        }
        Ok(findings)
    }

    /// The record, if every case passes the input check. A refusal tells a program how to answer.
    fn checked_cases(&self, edits: &Edits) -> Result<&Rc<Cases>> {
        let (network, cases) = (self.open_network()?, self.record_cases()?);
        for row in 0..cases.all.len() {
            let case = cases.case(network, row, edits)?;
            let Some(finding) = case.blocker() else { continue };
            let reason = say!(case_problem, name = &case.name, reason = &finding.message);
            return Err(match &finding.question {
                None => refusal(reason),
                Some(question) => Error::Argument(format!(
                    "{reason} To answer, read the records with answers: {{ {:?}: CHOICE }}. The choices are {}.",
                    question.id,
                    listed(question.choices.iter().map(|choice| &choice.value))
                )),
            });
        }
        finish(self.opened()?.disagreement(&Progress::default()))?
            .map_or(Ok(cases), |own| Err(refusal(own)))
    }

    /// `[case][output]`. A margin is from before any recalibration.
    pub(in crate::workspace) fn predict_cases(&self, scale: Scale) -> Result<Array2<f64>> {
        let (network, cases) = (self.open_network()?, self.checked_cases(&Edits::new())?);
        let head = if scale == Scale::Margin {
            network.head.original()
        } else {
            Model::clone(&network.head)
        };
        let mut values = Array2::zeros((cases.all.len(), head.schema.outputs.len()));
        for (case, mut row) in cases.all.iter().zip(values.rows_mut()) {
            let scores = finish(case.scores(network, None, &Progress::default()))?;
            row.assign(&aview1(&head.predict_row(aview1(&scores), scale)));
        }
        Ok(values)
    }

    /// Each case's map of one output's margin. A long recording's is of its highest window.
    pub(crate) fn attribute(&self, request: &Request, asked: &AttributeOptions) -> Result<Maps> {
        if !self.holds_network() {
            return self.attribute_rows(asked);
        }
        let (network, cases) = (self.open_network()?, self.checked_cases(&request.edits)?);
        let (method, progress) = (asked.method, Progress::default());
        let usual = defaults::cohort_output(&network.schema);
        let mut output = asked.output.or(request.output);
        let mut maps = Maps::new(output.unwrap_or(usual), network.provenance(asked.name()));
        let reference = self.opened()?.reference.as_ref().map(|own| &*own.cases);
        for row in 0..cases.all.len() {
            let request = Request { row, output, ..request.clone() };
            let (case, window, chosen) = self.chosen(&request)?;
            let window = &case.windows[window];
            let (network, inputs) = (&network.for_window(window)?, &window.inputs);
            maps.output = *output.get_or_insert(chosen);
            let options = Options {
                method,
                target: network.margin_target(chosen),
                baseline: Some(asked.baseline.inputs(network, window, reference)?),
                references: if method == Method::DeepShap {
                    CaseContext::new(self, &request)?.references()
                } else {
                    Vec::new()
                },
                steps: asked.steps,
                layer: asked.layer.clone(),
                seed: asked.seed.into(),
                rule: asked.rule,
                ..network.options(chosen)
            };
            let found = finish(bedside_attribution::attribute(
                &network.graph,
                inputs,
                &options,
                &progress,
            ))?;
            let main = if method.is_coarse() { 0 } else { network.input };
            maps.values.extend(&found.values[main]);
            maps.others.resize(found.values.len() - 1, Vec::new());
            let others = found.values.iter().enumerate().filter(|own| own.0 != main);
            maps.others.iter_mut().zip(others).for_each(|(all, (_, own))| all.extend(own));
            let shape =
                if method.is_coarse() { &found.shape[..] } else { &network.shapes()[main][1..] };
            if row > 0 && maps.shape[1..] != *shape {
                let advice = "These cases have different lengths. Select one at a time.";
                return Err(Error::Argument(advice.to_owned()));
            }
            maps.shape = [&[row + 1], shape].concat();
            maps.note(&found, asked);
        }
        Ok(maps)
    }

    /// A request's case, window and output. Choosing takes a prediction, which costs as much as Grad-CAM itself, so
    /// none is made where there is no choice.
    fn chosen(&self, request: &Request) -> Result<(Rc<Case>, usize, usize)> {
        let (outputs, case) = (self.open_network()?.schema.outputs.len(), self.case(request)?);
        let output =
            request.output.or((outputs == 1).then_some(0)).filter(|&output| output < outputs);
        let has_one_window = case.windows.len() == 1 && request.window.unwrap_or(0) == 0;
        match output {
            Some(output) if has_one_window && case.blocker().is_none() => Ok((case, 0, output)),
            _ => CaseContext::new(self, request).map(|own| (own.case, own.window, own.output)),
        }
    }

    /// The default map of a request's case, for workers to share.
    pub(crate) fn shared_path(&self, request: &Request) -> Result<SharedPath> {
        CaseContext::new(self, request)?.shared_path(Baseline::default())
    }
}
