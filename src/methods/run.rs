//! The workspace's front door: one way to compute a method, present it, or report them all.

use std::any::Any;
use std::pin::Pin;
use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::{Applies, Call, Found, Method, MethodName, OF_RECORDINGS, Place, Scope, Section};
use crate::explain::Provenance;
use crate::job::{Job, Progress};
use crate::present::{
    Audience, Block, Document, FileRole, Masthead, NamedFile, Panel, Subject, Workings,
    file_sentences, outcome_sentences,
};
use crate::words::{Text, say};
use crate::workspace::context::{Context, Resolved};
use crate::workspace::{Request, Workspace};
use crate::{Error, Result};

/// The share of a job's progress bar for scoring the cohort, out of ten.
const SCORING_TENTHS: usize = 1;

/// A method's result, with how it is shown and how it was made.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Answer {
    /// Only for the holder, since it can hold single patients' figures.
    #[tsify(type = "unknown")]
    pub result: Option<Found>,
    /// What the audience is shown.
    pub blocks: Vec<Block>,
    /// One for each algorithm that was used.
    pub provenance: Vec<Provenance>,
    /// The same, in sentences.
    pub methods: Vec<Text>,
    /// The same, as a table.
    pub workings: Workings,
    /// Null if the method failed, and a report says so in its place.
    pub resolved: Option<Resolved>,
    /// What is predicted and where the outcomes are, as the captions say it.
    #[serde(skip)]
    pub outcome: Text,
}

/// Every method that applies.
#[derive(Serialize, Tsify)]
pub struct Report {
    /// In the page's order.
    pub parts: Vec<ReportPart>,
    /// The same as one file, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub html: Option<String>,
}

/// One method in a report.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ReportPart {
    /// Which.
    pub method: MethodName,
    /// Null where it goes on under the heading before it.
    pub heading: Option<Text>,
    /// What it found.
    pub answer: Answer,
}

/// A method that has its context, and has yet to start.
pub type Computation<T> = Box<dyn FnOnce(Progress) -> Pin<Box<dyn Future<Output = Result<T>>>>>;

/// One request's contexts, each made once however many methods use it.
pub struct Contexts<'a> {
    workspace: &'a Workspace,
    request: &'a Request,
    made: Vec<Rc<dyn Any>>,
}

impl<'a> Contexts<'a> {
    pub fn new(workspace: &'a Workspace, request: &'a Request) -> Self {
        Self { workspace, request, made: Vec::new() }
    }

    pub(super) fn get<C: Context>(&mut self) -> Result<Rc<C>> {
        if let Some(made) = self.made.iter().find_map(|made| Rc::clone(made).downcast().ok()) {
            return Ok(made);
        }
        let context = Rc::new(C::new(self.workspace, self.request)?);
        self.made.push(context.clone());
        Ok(context)
    }
}

pub(super) fn compute<M: Method>(
    method: M,
    contexts: &mut Contexts,
    tagged: fn(Box<M::Output>) -> Found,
) -> Result<Computation<Found>> {
    let context = contexts.get::<M::Context>()?;
    Ok(Box::new(move |progress| {
        Box::pin(async move { Ok(tagged(Box::new(method.run(&context, &progress).await?))) })
    }))
}

/// What every method's answer needs, apart from the method, so that it is compiled once.
struct Framing {
    audience: Audience,
    question: Text,
    files: Vec<NamedFile>,
}

impl Framing {
    #[inline(never)]
    fn new(contexts: &Contexts, compares: Option<FileRole>, place: Option<Place>) -> Self {
        let mut files = contexts.workspace.named_files(contexts.request);
        files.retain(|file| !file.role.is_for_comparing() || compares == Some(file.role));
        let question = place.map(|place| place.question()).unwrap_or_default();
        Self { audience: contexts.request.audience, question, files }
    }

    #[inline(never)]
    fn answer(
        self,
        result: Found,
        panel: Panel,
        provenance: Vec<Provenance>,
        subject: &Subject,
        outcome_columns: Option<Text>,
    ) -> Answer {
        let mut answer = Answer {
            workings: Workings::new(&self.question, &provenance, &panel.error),
            outcome: outcome_sentences(subject, outcome_columns),
            methods: provenance.iter().flat_map(Provenance::sentences).collect(),
            provenance,
            resolved: Some(Resolved::from(subject)),
            blocks: self.audience.filter(panel.blocks),
            result: self.audience.sees_patients().then_some(result),
        };
        answer.complete_captions(&file_sentences(&self.files));
        answer
    }
}

pub(super) fn answer<M: Method>(
    method: M,
    contexts: &mut Contexts,
    tagged: fn(Box<M::Output>) -> Found,
) -> Result<Computation<Answer>> {
    let context = contexts.get::<M::Context>()?;
    let framing = Framing::new(contexts, M::COMPARES, M::place());
    Ok(Box::new(move |progress| {
        Box::pin(async move {
            let scoring = progress.part(0, 10);
            let about = if M::IS_PROMPT {
                context.about_promptly(&scoring).await?
            } else {
                context.about(&scoring).await?
            };
            let found = method.run(&context, &progress.rest(SCORING_TENTHS, 10)).await?;
            let mut panel = Panel::default();
            method.present(&found, &about, &mut panel);
            let provenance = method.provenance(&found, &context);
            let result = tagged(Box::new(found));
            Ok(framing.answer(result, panel, provenance, &about, context.outcome_columns()))
        })
    }))
}

impl Workspace {
    /// A method's result alone. It can hold single patients' figures, so it is only for the holder.
    pub fn compute(&self, request: &Request, call: Call) -> Result<Job<Result<Found>>> {
        if !request.audience.sees_patients() {
            return Err(Error::Argument("A result alone is only for the holder.".to_owned()));
        }
        self.check_suits(&call)?;
        Ok(Job::new(call.compute(&mut Contexts::new(self, request))?))
    }

    /// A method's result, and what the page shows of it.
    pub fn present(&self, request: &Request, call: Call) -> Result<Job<Result<Answer>>> {
        self.check_suits(&call)?;
        Ok(Job::new(call.answer(&mut Contexts::new(self, request))?))
    }

    /// Whether a method is for the kind of model that is open.
    pub(super) fn offers(&self, name: MethodName) -> bool {
        name.suits(self.holds_network()) && !(self.takes_items() && OF_RECORDINGS.contains(&name))
    }

    fn check_suits(&self, call: &Call) -> Result<()> {
        if self.offers(call.name()) {
            return Ok(());
        }
        Err(Error::Argument("That method is for another kind of model.".to_owned()))
    }

    /// Every method of a scope that applies: with its defaults, unless `chosen` has calls of it.
    pub fn report(
        &self,
        request: &Request,
        scope: Scope,
        chosen: &[Call],
    ) -> Result<Job<Result<Report>>> {
        Ok(Job::new(self.reporting(request, scope, chosen)?))
    }

    /// The same, also as an HTML file.
    pub(crate) fn document(
        &self,
        request: &Request,
        scope: Scope,
        chosen: &[Call],
        masthead: Masthead,
    ) -> Result<Job<Result<Report>>> {
        let reporting = self.reporting(request, scope, chosen)?;
        let overview = self.overview();
        let default_title = match overview.cohort.filter(|_| scope == Scope::Cohort) {
            Some(cohort) => {
                say!(report_cohort_title, count = cohort.patients, is_invented = cohort.synthetic)
            }
            None => self.assess(request)?.name.unwrap_or_default(),
        };
        let model = overview.model.ok_or_else(|| Error::Refused(say!(files_no_model)))?;
        let mut files = self.named_files(request);
        files.retain(|file| scope == Scope::Cohort || !file.role.is_for_comparing());
        let document = Document { masthead, default_title, model, files };
        let writing: Computation<Report> = Box::new(move |progress| {
            Box::pin(async move {
                let Report { parts, .. } = reporting(progress).await?;
                Ok(Report { html: Some(document.html(&parts)?), parts })
            })
        });
        Ok(Job::new(writing))
    }

    pub(crate) fn reporting(
        &self,
        request: &Request,
        scope: Scope,
        chosen: &[Call],
    ) -> Result<Computation<Report>> {
        let mut contexts = Contexts::new(self, request);
        let mut planned = Vec::new();
        let mut last_section: Option<Section> = None;
        for (name, place) in scope.placed_methods(self) {
            if name.applies(&mut contexts)? != Applies::Yes {
                continue;
            }
            let mut heading = place.heading_after(last_section);
            for call in name.calls_among(chosen) {
                planned.push((name, heading.take(), call.answer(&mut contexts)?));
                last_section = Some(place.section);
            }
        }
        let audience = request.audience;
        Ok(Box::new(move |progress| {
            Box::pin(async move {
                let count = planned.len();
                let mut parts = Vec::new();
                for (index, (method, heading, computation)) in planned.into_iter().enumerate() {
                    let mut answer = match computation(progress.part(index, count)).await {
                        Err(error) if scope == Scope::Cohort => {
                            Answer::failed(error.text(), audience)
                        }
                        answer => answer?,
                    };
                    // The first part's own heading can hold its result, as a patient's headline does.
                    let heading =
                        heading.or_else(|| parts.is_empty().then(|| answer.take_heading())?);
                    parts.push(ReportPart { method, heading, answer });
                }
                Ok(Report { parts, html: None })
            })
        }))
    }
}

impl MethodName {
    fn calls_among(self, chosen: &[Call]) -> Vec<Call> {
        let mut calls: Vec<_> = chosen.iter().filter(|call| call.name() == self).cloned().collect();
        if calls.is_empty() {
            calls.push(self.call());
        }
        calls.retain(Call::is_reported);
        calls
    }
}

impl Answer {
    /// A chart with no caption of its own takes the method's provenance. All then name what they rest on.
    fn complete_captions(&mut self, files: &Text) {
        for block in &mut self.blocks {
            let Block::Chart(_, chart) = block else { continue };
            let own = std::mem::take(&mut chart.caption);
            let method = if own.is_empty() { Provenance::caption(&self.provenance) } else { own };
            chart.caption = Text::sentences([method, self.outcome.clone(), files.clone()]);
        }
    }

    /// The heading that it starts with, if it has one.
    fn take_heading(&mut self) -> Option<Text> {
        let Some(Block::Heading(heading)) = self.blocks.first().cloned() else { return None };
        self.blocks.remove(0);
        Some(heading)
    }

    /// One question that a cohort cannot answer does not cost its report the others.
    fn failed(reason: Text, audience: Audience) -> Self {
        // The reason could name a patient.
        let warning = if audience == Audience::Holder { reason } else { say!(report_unanswered) };
        let blocks = vec![Block::Warning(warning)];
        Self {
            result: None,
            blocks,
            provenance: Vec::new(),
            methods: Vec::new(),
            workings: Workings::default(),
            resolved: None,
            outcome: Text::default(),
        }
    }
}
