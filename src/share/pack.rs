//! What a hand-over page carries: the model's internal form, an invented reference group, a few
//! aggregates, and cases to test itself by.

use std::rc::Rc;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::review::Review;
use super::self_test::SelfTest;
use super::{label, strip, synthetic, track_record};
use crate::Result;
use crate::audit::frequencies::judged_by;
use crate::explain::Explainer;
use crate::format::compact;
use crate::job::Progress;
use crate::model::{Model, Scale};
use crate::records::{Answers, Checked, scale_confirmed};
use crate::schema::Quantity;
use crate::words::{Text, say, unworded};

#[derive(Serialize, Deserialize)]
pub struct Pack {
    model: Vec<u8>,
    /// As CSV.
    pub group: Option<String>,
    /// Sentences for the facts label, in the language of whoever opens the page.
    #[serde(with = "unworded")]
    pub label: Vec<Text>,
    /// The author's answers that hold for every record.
    pub settled: Answers,
    self_test: SelfTest,
    /// A network on a signal or an image, of which the model is only the head.
    pub network: Option<Vec<u8>>,
}

impl Pack {
    /// The `review` is of this model and cohort, and has passed its check.
    pub async fn new(
        model: &Model,
        cohort: Option<&Checked>,
        review: Review,
        progress: &Progress,
    ) -> Result<Self> {
        let holdings = review.disclosures.into_iter().map(|disclosure| disclosure.message);
        let mut label: Vec<_> = holdings.map(|holding| say!(label_consented, holding)).collect();
        let mut settled = cohort.map(|cohort| cohort.answers_on_model()).unwrap_or_default();
        let of_cohort = cohort.and_then(|cohort| cohort.agreement());
        let agreements = || of_cohort.into_iter().chain(&model.schema.agreement);
        if agreements().any(|own| own.proof.of_scale) {
            settled.extend([scale_confirmed()]);
        } else if !settled.is_empty() {
            label.push(say!(label_scale_confirmed));
        }
        label.extend(agreements().max_by_key(|own| own.patients).map(|own| own.message.clone()));

        let rows = cohort.map(Checked::rows);
        let judged = cohort.map(|cohort| judged_by(model, cohort));
        let mut packed = strip::model(judged.as_ref().unwrap_or(model), rows)?;
        let mut group = None;
        if let Some(cohort) = cohort {
            group = Some(stand_in_for(cohort, &mut packed, &mut label, progress).await?);
        }
        let about = &mut Rc::make_mut(&mut packed.schema).about;
        about.track_record.retain(track_record::is_large);
        // They are the words of the author's file.
        about.outcome.values.clear();

        Ok(Self {
            model: packed.to_bytes()?,
            group: group.as_ref().map(|group| synthetic::table(&packed.schema, group.view())),
            label,
            settled,
            self_test: SelfTest::new(model, &packed, group.as_ref()),
            network: None,
        })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        compact::to_bytes(self)
    }

    /// Fails unless the model gives, on this device, the answers that it gave on the author's.
    pub fn open(bytes: &[u8]) -> Result<(Self, Model)> {
        let mut pack: Self = compact::from_bytes(bytes)?;
        let model = Model::from_bytes(&pack.model)?;
        pack.label.push(pack.self_test.run(&model)?);
        Ok((pack, model))
    }
}

/// Invents a group like the cohort, and keeps what only the real one can show: figures for the
/// `label`, and a track record for the `packed` model.
async fn stand_in_for(
    cohort: &Checked,
    packed: &mut Model,
    label: &mut Vec<Text>,
    progress: &Progress,
) -> Result<Array2<f64>> {
    let rows = cohort.rows();
    let shown = Rc::new(packed.as_first_shown());
    let of_outputs = shown.predict(rows, Scale::Response);
    let invented = synthetic::like(&shown, cohort, &of_outputs, 0, &progress.part(0, 3)).await?;
    let predictions = of_outputs.column(0).to_vec();
    let output = (0..shown.schema.outputs.len()).find(|&own| shown.schema.is_outcome(own));
    match cohort.card_outcomes(&shown.schema, output.unwrap_or(0))? {
        None => label.push(say!(label_no_outcomes)),
        Some(outcomes) if packed.schema.outputs.len() == 1 => {
            let progress = progress.part(1, 3);
            label.extend(
                label::validation(&shown, cohort, &predictions, &outcomes, &progress).await,
            );
            let is_risk = shown.schema.outputs[0].quantity == Quantity::Probability;
            if is_risk && outcomes.times.is_none() {
                let about = &mut Rc::make_mut(&mut packed.schema).about;
                about.track_record = track_record::bands(&predictions, &outcomes);
            }
        }
        Some(_) => {}
    }
    // A network's maps are against no group.
    if shown.schema.about.input.is_some() {
        return Ok(invented);
    }
    let explainer = Explainer::new(shown);
    label.push(
        label::fidelity(&explainer, rows, &predictions, invented.view(), &progress.part(2, 3))
            .await?,
    );
    Ok(invented)
}
