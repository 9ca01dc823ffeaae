//! How far one patient's explanation can be trusted. Each check gives a figure and a verdict.

mod checks;
mod typicality;
mod verdicts;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::assess::faithfulness::{Faithfulness, faithfulness};
use crate::assess::track::TrackRecord;
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::present::{AboutPatient, Panel};
use crate::words::{Text, say};
use crate::workspace::context::PatientContext;
use checks::{Agreement, Explanation, REPEATS, Stability, USUAL_ERROR};
use typicality::{Typicality, typicality};

/// The checks have no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct FirmnessOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Firmness {
    /// Against other random draws from the cohort.
    pub background: Stability,
    /// With noise the size of measurement error.
    pub noise: Stability,
    pub agreement: Agreement,
    pub faithfulness: Faithfulness,
    pub typicality: Typicality,
    /// What happened to patients with a similar score, if the cohort or the card says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track_record: Option<TrackRecord>,
    pub provenance: Provenance,
    /// Kept out of the result, which may be saved in another patient's record.
    #[serde(skip)]
    similar: Vec<SimilarPatient>,
}

#[derive(Debug, Clone)]
struct SimilarPatient {
    /// In the cohort.
    row: usize,
    name: Text,
    prediction: f64,
    outcome: Option<f64>,
}

impl Method for FirmnessOptions {
    type Context = PatientContext;
    type Output = Firmness;

    fn place() -> Option<Place> {
        Place::within(Section::Firmness, say!(firmness_title))
    }

    fn applies(context: &PatientContext) -> Applies {
        Applies::with_cohort(context, say!(firmness_needs_cohort))
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<Firmness> {
        let group = context.required_group()?;
        let compared = context.compared_rows(progress).await?;
        let explanation = Explanation {
            explainer: &context.explainer,
            target: context.target().on(context.model().natural_scale()),
            row: context.row(),
            background: compared.view(),
            group: group.patients.population(),
            cohort: group.cohort.patients.population(),
            seed: context.seed,
        };
        let Explanation { target, row, background, seed, .. } = explanation;
        let stage = |index| progress.part(index, 6);

        let bars = explanation.contributions(&stage(0)).await?;
        let disturbances = explanation.disturbances();
        let redrawn =
            explanation.redrawn(&bars, &disturbances, context.prediction, &stage(1)).await?;
        let noise = explanation.noisy(&bars, &disturbances, context.target(), &stage(2)).await?;
        let agreement = explanation.agreement(&bars, &stage(3)).await?;
        let typicality = typicality(&group.cohort, row, &stage(4)).await;
        let stand_ins = context.background(&progress.still()).await?.rows.view();
        let faithfulness = faithfulness(target, row, &bars, stand_ins, &stage(5)).await;

        let provenance = Provenance::estimate(say!(method_firmness), target.model, seed)
            .against(background.nrows())
            .with(&[(Setting::Repeats, REPEATS as f64), (Setting::UsualError, USUAL_ERROR)]);
        Ok(Firmness {
            background: redrawn,
            noise,
            agreement,
            faithfulness,
            similar: similar_patients(context, &typicality.similar, &stage(6).still()).await?,
            typicality,
            track_record: context.track_record().ok().flatten(),
            provenance,
        })
    }

    fn provenance(&self, found: &Firmness, _: &PatientContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Firmness, about: &AboutPatient, panel: &mut Panel) {
        panel.error = say!(firmness_error, repeats = REPEATS);
        panel.blocks.extend(verdicts::verdicts(found, about));
        if !found.similar.is_empty() {
            panel.of_patients(|panel| {
                panel.heading(say!(firmness_similar));
                let table = verdicts::similar_patients(&found.similar, about);
                panel.table(say!(firmness_similar_table), table);
            });
        }
    }
}

/// None if the cohort is invented, since they would be taken for real.
async fn similar_patients(
    context: &PatientContext,
    rows: &[usize],
    progress: &Progress,
) -> Result<Vec<SimilarPatient>> {
    let cohort = &context.required_group()?.cohort;
    if cohort.patients.is_invented() {
        return Ok(Vec::new());
    }
    let scores = cohort.scores(context.output, progress).await?;
    let outcomes = context.outcomes().ok().flatten();
    let patient = |&row: &usize| SimilarPatient {
        row,
        name: cohort.patients.name(row),
        prediction: scores.predictions[row],
        outcome: outcomes.as_ref().map(|known| known.values[row]).filter(|value| !value.is_nan()),
    };
    Ok(rows.iter().map(patient).collect())
}
