//! A request, settled into what a network's views are given.

use std::rc::Rc;

use super::refusal;
use crate::Result;
use crate::job::{Progress, finish};
use crate::network::visits::cautions;
use crate::network::{AboutCase, AboutCases, Case, CaseContext, CasesContext, Network, marked};
use crate::present::Subject;
use crate::records::Outcomes;
use crate::words::{Text, say};
use crate::workspace::context::{CohortContext, Context};
use crate::workspace::{Request, Slot, Workspace};

impl Context for CaseContext {
    type About = AboutCase;

    fn new(workspace: &Workspace, request: &Request) -> Result<Self> {
        let (opened, network) = (workspace.opened()?, workspace.open_network()?);
        let case = workspace.case(request)?;
        let standing = finish(workspace.standing(&case, request, &Progress::default()))?;
        if let Some(finding) = case.windows[standing.window].blocker() {
            return Err(refusal(finding.message.clone()));
        }
        let about = workspace.among_scores(&case, &standing, request)?.0.about_so_far();
        let is_changed = request.changes != Default::default();
        let named = |(slot, rival): &(Slot, Rc<Network>)| {
            (Text::verbatim(&workspace.files[slot].name), Rc::clone(rival))
        };
        Ok(Self {
            seed: request.seed.into(),
            rough: request.rough,
            reference: opened.reference.as_ref().map(|own| Rc::clone(&own.cases)),
            outcomes: Some(workspace.outcome_reader(request, standing.output)),
            rivals: opened.rivals.iter().map(named).collect(),
            marks: workspace.marks(&case, standing.window).filter(|_| !request.in_cohort),
            generator: opened.generator.clone(),
            is_handed_over: workspace.packed.is_some(),
            headline: about.headline(),
            original: is_changed.then(|| workspace.unchanged_case(request).ok()).flatten(),
            beside: workspace.beside(),
            ..Self::alone(network, &case, standing, about.subject)?
        })
    }

    async fn about(&self, _: &Progress) -> Result<AboutCase> {
        Ok(self.about_case())
    }
}

impl Context for CasesContext {
    type About = AboutCases;

    fn new(workspace: &Workspace, request: &Request) -> Result<Self> {
        let cohort = CohortContext::new(workspace, request)?;
        let reference = workspace.opened()?.reference.as_ref();
        let reference = reference.ok_or_else(|| refusal(say!(needs_cohort_first)))?;
        let (model, output) = (cohort.model(), cohort.output());
        let predictions = cohort.patients().predict(model, crate::model::Scale::Response)?;
        Ok(Self {
            network: Rc::clone(workspace.open_network()?),
            cases: Rc::clone(&reference.cases),
            beside: workspace.beside(),
            output,
            seed: request.seed.into(),
            audience: request.audience,
            subject: Subject::new(model, output, request.threshold),
            predictions: predictions.column(output).to_vec(),
            outcomes: cohort.outcomes.usable().cloned(),
            outcome_columns: cohort.outcome_columns(),
        })
    }

    fn outcome_columns(&self) -> Option<Text> {
        self.outcome_columns.clone()
    }

    async fn about(&self, _: &Progress) -> Result<AboutCases> {
        Ok(self.about_cases())
    }
}

impl Workspace {
    fn outcome_reader(&self, request: &Request, output: usize) -> Rc<dyn Fn() -> Option<Outcomes>> {
        let workspace = self.clone();
        let request = Request {
            output: Some(output),
            outcomes: request.outcomes.clone(),
            outcome_values: request.outcome_values.clone(),
            ..Request::default()
        };
        Rc::new(move || workspace.cohort_of_scores(&request).ok()?.outcomes.usable().cloned())
    }

    fn marks(&self, case: &Case, window: usize) -> Option<Rc<Vec<bool>>> {
        let file = self.files.get(&Slot::Marks).filter(|file| file.problem.is_none())?;
        marked(self.open_network().ok()?, case, &case.windows[window], &file.held())
            .ok()
            .map(Rc::new)
    }

    /// The audit's view of a network: its head, with the reference cases' scores as the cohort.
    pub(in crate::workspace) fn cohort_of_scores(
        &self,
        request: &Request,
    ) -> Result<CohortContext> {
        let cases = self.opened()?.reference.as_ref().map(|own| &own.cases);
        let left_out = cases.map_or(0, |own| own.all.len() - own.sound().count());
        let request = Request { left_out: request.left_out + left_out, ..request.clone() };
        let mut context = CohortContext::new(&*self.scored_cases()?, &request)?;
        context.cautions = cases.map(|own| cautions(own, request.audience)).unwrap_or_default();
        Ok(context)
    }
}
