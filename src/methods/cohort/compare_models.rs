//! The model against a second one, patient by patient.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::explain::Provenance;
use crate::job::Progress;
use crate::workspace::context::CohortContext;
use serde_json::Value;

use super::drift::DriftPresenter;
use crate::Result;
use crate::audit::drift::Drift;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Model;
use crate::narrate;
use crate::present::{AboutCohort, FileRole, Panel, Subject};
use crate::records::Question;
use crate::schema::Quantity;
use crate::words::{Text, say};
use crate::workspace::cell;
use crate::workspace::context::{Matched, Matching, RivalNotes, Side};

/// How the second model is matched to the first.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct CompareModelsOptions {
    /// Its class for the first's output. Default: what the classes' names or the cards say.
    #[tsify(type = "string | number | boolean | null")]
    pub other_class: Option<Value>,
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum ModelComparison {
    Compared(Box<ModelDrift>),
    /// Only on the page. A program is told what to pass instead.
    Unmatched(UnmatchedModel),
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModelDrift {
    #[serde(flatten)]
    pub drift: Drift,
    /// What the second model predicts.
    pub second_predicted: Text,
    /// The first model as it is compared, which is before any horizon if the second only ranks.
    #[serde(skip)]
    subject: Subject,
    #[serde(skip)]
    left_out: usize,
}

#[derive(Serialize, Tsify)]
pub struct UnmatchedModel {
    pub question: Question,
}

impl Method for CompareModelsOptions {
    type Context = CohortContext;
    type Output = ModelComparison;
    const COMPARES: Option<FileRole> = Some(FileRole::Compared);

    fn place() -> Option<Place> {
        Place::folded(
            Section::Comparison,
            say!(compare_models_title),
            Some(say!(compare_models_hint)),
        )
    }

    fn applies(context: &CohortContext) -> Applies {
        let first = [context.model(), context.model().without_horizon()].map(quantity);
        Applies::when(context.rival(0).is_some_and(|second| {
            [second, second.without_horizon()].iter().any(|own| first.contains(&quantity(own)))
        }))
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<ModelComparison> {
        let class = self.other_class.as_ref().map(cell);
        Ok(match context.match_rival(0, class.as_deref(), &mut RivalNotes::default())? {
            Matching::Matched(second) => ModelComparison::Compared(Box::new(
                ModelDrift::new(context, &second, progress).await?,
            )),
            Matching::Asks(question) => ModelComparison::Unmatched(UnmatchedModel { question }),
        })
    }

    fn provenance(&self, found: &ModelComparison, _: &CohortContext) -> Vec<Provenance> {
        match found {
            ModelComparison::Compared(found) => found.drift.provenance.clone(),
            ModelComparison::Unmatched(_) => Vec::new(),
        }
    }

    fn present(&self, found: &ModelComparison, about: &AboutCohort, panel: &mut Panel) {
        match found {
            ModelComparison::Compared(found) => found.present(about, panel),
            // The comparison of performance asks it.
            ModelComparison::Unmatched(_) => panel.guide(say!(compare_unmatched)),
        }
    }
}

fn quantity(model: &Model) -> Quantity {
    model.schema.outputs[0].quantity
}

impl ModelDrift {
    async fn new(context: &CohortContext, second: &Matched, progress: &Progress) -> Result<Self> {
        let mut sides = context.on_shared_rows(&[second])?;
        let left_out = second.left_out();
        let shown = context.study(progress).await?;
        let is_on_scale = quantity(&second.model) == shown.quantity();
        if !is_on_scale {
            sides = sides.iter().map(Side::without_horizon).collect();
        }
        // A threshold on the risk by a horizon says nothing of a hazard ratio.
        let threshold = is_on_scale.then_some(shown.threshold);
        let [first, second] = context.studies([&sides[0], &sides[1]], threshold, progress).await?;
        Ok(Self {
            drift: Drift::between_models([first, second], progress).await?,
            second_predicted: narrate::predicted(second.schema(), second.output),
            subject: Subject::new(first.model(), first.output, Some(first.threshold)),
            left_out,
        })
    }

    fn present(&self, about: &AboutCohort, panel: &mut Panel) {
        if self.left_out > 0 {
            panel.warn(say!(compare_model_left_out, rows = about.audience.rows(self.left_out)));
        }
        if !self.subject.schema.classes().is_empty() {
            panel.guide(say!(
                compare_classes,
                first = about.predicted(),
                second = &self.second_predicted
            ));
        }
        let names = [say!(compare_first_model), say!(compare_second_model)];
        DriftPresenter { drift: &self.drift, names, subject: &self.subject, about }.present(panel);
    }
}
