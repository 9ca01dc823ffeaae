//! The reference cases, and the tabular workspace of their scores.

use std::rc::Rc;

use super::{Opened, refusal};
use crate::Result;
use crate::format::table;
use crate::job::{Job, Progress, finish};
use crate::kept::Shared;
use crate::model::Model;
use crate::network::{Cases, Network, score_name};
use crate::records::{holds_predictions, number_cell};
use crate::words::{Text, say};
use crate::workspace::{Answered, File, Slot, Workspace, defaults, no_model};

/// In multiply-adds. So many are scored as soon as they are opened.
const QUICK_SCORING: u64 = 2_000_000_000;

pub struct Reference {
    pub cases: Rc<Cases>,
    /// Its cohort has a row for each sound case.
    scored: Shared<Result<Rc<Workspace>>>,
    /// Their table has the author's own predictions, so no result is shown before they are compared.
    has_predictions: bool,
}

impl Reference {
    pub fn new(network: Rc<Network>, cases: Rc<Cases>, answered: &[Answered]) -> Self {
        let windows = cases.sound().flat_map(|(_, case)| case.sound_windows());
        let work =
            windows.fold(0, |work: u64, (_, own)| work.saturating_add(network.work_for(own)));
        let mut header = cases.table.iter().flat_map(|table| &table.header);
        let has_predictions = header.any(|name| holds_predictions(name, &network.schema.about));
        let (own, answered) = (Rc::clone(&cases), answered.to_vec());
        let scored = Shared::new(|progress| async move {
            let scores = scores_of(&network, &own, &progress).await?;
            let inner = Workspace::of_scores(&network.head, Some(scores), &answered);
            // Each row must stay its own case's.
            let count = own.sound().count();
            match inner.cohort.as_ref().map(|cohort| cohort.records.len()) {
                Some(rows) if rows != count => Err(refusal(say!(cases_table_count, rows, count))),
                _ => Ok(Rc::new(inner)),
            }
        });
        if work <= QUICK_SCORING {
            finish(scored.wait(&Progress::default()));
        }
        Self { cases, scored, has_predictions }
    }

    /// `None` until the cases have been scored, or if that failed.
    pub fn known(&self) -> Option<&Rc<Workspace>> {
        self.scored.known()?.as_ref().ok()
    }

    pub fn is_pending(&self) -> bool {
        self.scored.known().is_none()
    }

    pub async fn scored(&self, progress: &Progress) -> Result<Rc<Workspace>> {
        self.scored.wait(progress).await.clone()
    }
}

/// As CSV: each sound case's scores, and then its row of the table.
pub(super) async fn scores_of(
    network: &Network,
    cases: &Cases,
    progress: &Progress,
) -> Result<String> {
    let output = defaults::cohort_output(&network.schema);
    let header = cases.table.iter().flat_map(|table| table.header.iter().cloned());
    let names = (0..network.schema.features.len()).map(score_name);
    let mut rows = vec![names.chain(header).collect()];
    for (place, case) in cases.sound() {
        let scores =
            case.scores(network, Some(output), &progress.part(place, cases.all.len())).await?;
        let cells = cases.table.iter().flat_map(|table| table.rows[place].iter().cloned());
        rows.push(scores.into_iter().map(number_cell).chain(cells).collect());
    }
    Ok(table::lines(rows))
}

impl Opened {
    /// With the reference cases, once they have been scored.
    pub(super) fn scores_so_far(&self) -> Result<&Rc<Workspace>> {
        let scored = self.reference.as_ref().and_then(|reference| reference.known());
        scored.or(self.plain.as_ref()).ok_or_else(no_model)
    }

    pub(super) async fn scores(&self, progress: &Progress) -> Result<Rc<Workspace>> {
        match &self.reference {
            Some(reference) => reference.scored(progress).await,
            None => self.scores_so_far().cloned(),
        }
    }

    /// Why no result is shown, if the network does not give the author's own predictions.
    pub(super) async fn disagreement(&self, progress: &Progress) -> Result<Option<Text>> {
        if self.reference.as_ref().is_some_and(|reference| reference.has_predictions) {
            self.scores(progress).await?;
        }
        let agreement = self.scores_so_far()?.author_overview().agreement;
        Ok(agreement
            .filter(|own| !own.matches)
            .map(|own| say!(author_cohort_differs).then(own.advice)))
    }
}

impl Workspace {
    /// A network's `head`, with a cohort of its `scores`.
    pub(super) fn of_scores(head: &Model, scores: Option<String>, answered: &[Answered]) -> Self {
        let mut inner =
            Self { model: Some(head.clone()), answered: answered.to_vec(), ..Self::default() };
        inner.show(head.clone());
        if let Some(scores) = scores {
            inner.files.insert(Slot::Cohort, File::new(String::new(), scores.into_bytes()));
            inner.refresh_cohort();
            inner.refresh_scores();
            // Whatever fails here fails again for the method that needs it.
            inner.score_cohort().finish().ok();
        }
        inner
    }

    /// The tabular workspace of the reference cases' scores. It scores them, if that has not been done.
    pub(crate) fn scored_cases(&self) -> Result<Rc<Self>> {
        self.open_network()?;
        self.refuse_if_unusable(Slot::Cohort)?;
        let inner = finish(self.opened()?.scores(&Progress::default()))?;
        inner.refuse_if_unusable(Slot::Cohort)?;
        inner.cohort.as_ref().ok_or_else(|| refusal(say!(needs_cohort_first)))?;
        Ok(inner)
    }

    pub(in crate::workspace) fn score_reference(&self) -> Job<Result<()>> {
        let reference = self.network.as_ref().and_then(|opened| opened.reference.clone());
        Job::new(|progress| async move {
            match reference {
                Some(reference) => reference.scored(&progress).await.map(drop),
                None => Ok(()),
            }
        })
    }
}
