//! Every row's prediction as the file has it, which is all that the list's order needs.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

use super::names;
use crate::Result;
use crate::explain::Explainer;
use crate::job::Progress;
use crate::model::Scale;
use crate::records::{Checked, Records};
use crate::workspace::context::{Context, PatientContext};
use crate::workspace::scored::ScoredCohort;
use crate::workspace::{Request, Workspace};

/// A range takes hundreds of predictions. In a file with more rows than this that need one, they stand
/// with the withheld, and a range is found only when its row is shown.
const MOST_RANGES: usize = 1000;

#[derive(Debug, Clone, Copy)]
pub enum Standing {
    Figure { output: usize, value: f64 },
    Range { output: usize, ends: [f64; 2] },
    Withheld,
}

/// It is kept between pages, and a job that is cancelled leaves its work here for the next.
pub struct Standings {
    // What they hold for. These are weak, so that a file that is closed is gone.
    file: Weak<Records>,
    explainer: Weak<Explainer>,
    cohort: Weak<ScoredCohort>,
    output: Option<usize>,

    /// The first rows, or all of them.
    so_far: RefCell<Vec<Standing>>,
    /// The rows whose range has yet to be found.
    incomplete: RefCell<Vec<usize>>,
    by_name: OnceCell<Vec<usize>>,
}

impl Standing {
    pub fn has_figure(&self) -> bool {
        matches!(self, Self::Figure { .. })
    }

    pub fn output(&self) -> Option<usize> {
        match *self {
            Self::Figure { output, .. } | Self::Range { output, .. } => Some(output),
            Self::Withheld => None,
        }
    }
}

impl Workspace {
    pub(super) fn standings(&self, output: Option<usize>) -> Result<Rc<Standings>> {
        let file = Rc::downgrade(&self.ward_file()?);
        let explainer = Rc::downgrade(&self.explainer()?);
        let cohort = self.scored.as_ref().map(Rc::downgrade).unwrap_or_default();
        let mut last = self.last_standings.borrow_mut();
        last.take_if(|last| {
            let is_same = last.file.ptr_eq(&file) && last.explainer.ptr_eq(&explainer);
            !is_same || !last.cohort.ptr_eq(&cohort) || last.output != output
        });
        let fresh = || Standings {
            file,
            explainer,
            cohort,
            output,
            so_far: RefCell::default(),
            incomplete: RefCell::default(),
            by_name: OnceCell::new(),
        };
        Ok(Rc::clone(last.get_or_insert_with(|| Rc::new(fresh()))))
    }

    /// One row's, with the request's edits. If that fails, its row of the list says why.
    pub(super) fn standing_alone(&self, request: &Request) -> Standing {
        let find = || {
            if let Some(range) = self.range(&self.patient(request)?, request)? {
                return Ok(Standing::Range { output: range.output, ends: range.ends });
            }
            let PatientContext { output, prediction, .. } = PatientContext::new(self, request)?;
            Result::Ok(Standing::Figure { output, value: prediction })
        };
        find().unwrap_or(Standing::Withheld)
    }
}

impl Standings {
    /// One for each row. `workspace` is the one that gave these.
    pub(super) async fn complete(
        &self,
        workspace: &Workspace,
        progress: &Progress,
    ) -> Result<Vec<Standing>> {
        let file = workspace.ward_file()?;
        let explainer = workspace.explainer()?;
        let done = || self.so_far.borrow().len();
        while done() < file.len() {
            self.add_batch(&file, &explainer)?;
            progress.reach(done(), file.len()).await;
        }
        let next_range = || {
            let mut waiting = self.incomplete.borrow_mut();
            if waiting.len() > MOST_RANGES { None } else { waiting.pop() }
        };
        while let Some(row) = next_range() {
            let request = Request { row, output: self.output, ..Request::default() };
            let standing = workspace.standing_alone(&request);
            self.so_far.borrow_mut()[row] = standing;
            progress.reach(1, 1).await;
        }
        Ok(self.so_far.borrow().clone())
    }

    pub(super) fn by_name(&self, file: &Records) -> &[usize] {
        self.by_name.get_or_init(|| names::in_order(file))
    }

    fn add_batch(&self, file: &Records, explainer: &Explainer) -> Result<()> {
        let model = explainer.model();
        let mut so_far = self.so_far.borrow_mut();
        let batch = so_far.len()..file.len().min(so_far.len() + model.batch_rows());
        let (sound, blocked): (Vec<_>, Vec<_>) = batch.clone().partition(|&row| file.is_sound(row));
        let mut found = vec![Standing::Withheld; batch.len()];
        if !sound.is_empty() {
            let patients = Checked::new(file.select(&sound)?, &model.schema)?;
            let predictions = model.predict(patients.rows(), Scale::Response);
            for (place, values) in predictions.outer_iter().enumerate() {
                if values.iter().all(|value| value.is_finite()) {
                    let output =
                        self.output.unwrap_or_else(|| model.leading_by(&|| values.to_vec()));
                    let value = values[output];
                    found[sound[place] - batch.start] = Standing::Figure { output, value };
                }
            }
        }
        let incomplete = blocked.into_iter().filter(|&row| file.incomplete(row).is_some());
        self.incomplete.borrow_mut().extend(incomplete);
        so_far.extend(found);
        Ok(())
    }
}
