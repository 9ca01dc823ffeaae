//! What a program's calls share. Each has a workspace of its own, and a model's work on a cohort outlives it.
//!
//! A model and its records never change, so the very same two always give the same results.

use std::cell::RefCell;
use std::rc::Rc;

use super::Workspace;
use super::group::ReferenceGroup;
use super::scored::ScoredCohort;
use crate::audit::frequencies::judged_by;
use crate::explain::Explainer;
use crate::records::{Checked, Records};

/// Pairs of a model and a cohort. A model that its cohort rewords takes two.
const MOST_KEPT: usize = 8;

thread_local! {
    /// The latest first.
    static KEPT: RefCell<Vec<Resumed>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
pub struct Resumed {
    scored: Rc<ScoredCohort>,
    last_group: Option<Rc<ReferenceGroup>>,
    /// The model as the cohort shows it, once that has been asked.
    judged: Option<Rc<Explainer>>,
}

impl Resumed {
    /// Call when a program lets go of a model.
    pub fn forget_model(explainer: &Rc<Explainer>) {
        KEPT.with_borrow_mut(|all| {
            let is_its = |own: &Self| Rc::ptr_eq(&own.scored.explainer, explainer);
            let its = all.iter().filter(|own| is_its(own));
            let judged: Vec<_> = its.filter_map(|own| own.judged.clone()).collect();
            let is_judged =
                |own: &Self| judged.iter().any(|one| Rc::ptr_eq(&own.scored.explainer, one));
            all.retain(|own| !is_its(own) && !is_judged(own));
        });
    }

    /// Call when a program lets go of records.
    pub fn forget_records(records: &Records) {
        KEPT.with_borrow_mut(|all| all.retain(|own| !std::ptr::eq(&*own.scored.patients, records)));
    }

    /// The model as `cohort` shows it. It is the very same if that changes nothing.
    pub fn judged(explainer: &Rc<Explainer>, cohort: &Checked) -> Rc<Explainer> {
        if let Some(known) = Self::with(explainer, cohort, |own| own.judged.clone()) {
            return known;
        }
        let model = judged_by(explainer.model(), cohort);
        let judged = if model.schema == explainer.model().schema {
            Rc::clone(explainer)
        } else {
            Rc::new(explainer.redescribed(Rc::new(model)))
        };
        Self::with(explainer, cohort, |own| Rc::clone(own.judged.insert(judged)))
    }

    fn with<T>(
        explainer: &Rc<Explainer>,
        cohort: &Checked,
        visit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        KEPT.with_borrow_mut(|all| {
            let is_wanted = |own: &Self| {
                Rc::ptr_eq(&own.scored.explainer, explainer) && own.scored.patients.is(cohort)
            };
            let own = match all.iter().position(is_wanted) {
                Some(place) => all.remove(place),
                None => {
                    let scored = ScoredCohort::new(Rc::clone(explainer), cohort.clone());
                    Self { scored: Rc::new(scored), last_group: None, judged: None }
                }
            };
            all.truncate(MOST_KEPT - 1);
            all.insert(0, own);
            visit(&mut all[0])
        })
    }
}

impl Workspace {
    /// Takes up what earlier calls found of its model and its cohort.
    pub(super) fn resume(&mut self) {
        let Some((explainer, cohort)) = self.explainer.as_ref().zip(self.cohort.as_ref()) else {
            return;
        };
        let kept = Resumed::with(explainer, &cohort.records, |own| own.clone());
        self.scored = Some(kept.scored);
        self.last_group = kept.last_group.into();
    }

    /// Leaves its reference group for the next call. Its scores are shared already.
    pub(crate) fn set_aside(&self) {
        if let Some(group) = self.last_group.take() {
            let cohort = Rc::clone(&group.cohort);
            Resumed::with(&cohort.explainer, &cohort.patients, |own| own.last_group = Some(group));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;
    use crate::model::read::ReadOptions;
    use crate::records::RecordOptions;

    #[test]
    fn work_is_kept_for_the_very_same_model_and_records_while_both_are_held() {
        let file = include_bytes!("../../examples/support2/model.json");
        let card = crate::schema::Card::read(include_bytes!("../../examples/support2/card.json"));
        let options = ReadOptions { card: card.ok(), ..ReadOptions::default() };
        let model = Rc::new(Model::read(file, &options).unwrap());
        let table = include_bytes!("../../examples/support2/cohort.csv");
        let whole = Records::read(&model, table, &RecordOptions::default()).unwrap();
        let some = || Rc::new(whole.select(&whole.sound_rows()[..40]).unwrap());
        let [first, second] = [(); 2].map(|()| Rc::new(Explainer::new(Rc::clone(&model))));
        let scored = |explainer, records: &Rc<Records>| {
            let mut workspace = Workspace::of_model(explainer);
            workspace.set_cohort(records).unwrap();
            Rc::downgrade(workspace.scored.as_ref().unwrap())
        };
        let cohort = some();
        let kept = scored(&first, &cohort);
        let [of_other_model, of_other_rows] = [scored(&second, &cohort), scored(&first, &some())];
        assert!(kept.ptr_eq(&scored(&first, &cohort)));
        assert!(!kept.ptr_eq(&of_other_model) && !kept.ptr_eq(&of_other_rows));

        Resumed::forget_model(&second);
        assert!(of_other_model.upgrade().is_none() && kept.upgrade().is_some());
        Resumed::forget_records(&cohort);
        assert!(kept.upgrade().is_none() && of_other_rows.upgrade().is_some());
        for _ in 0..MOST_KEPT {
            scored(&first, &some());
        }
        assert!(of_other_rows.upgrade().is_none());
    }
}
