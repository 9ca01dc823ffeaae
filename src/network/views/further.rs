//! What a network's further inputs, such as age, add to its prediction.

use bedside_attribution::Options;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::shares;
use super::steps::Steps;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Scale;
use crate::narrate;
use crate::network::{AboutCase, CaseContext};
use crate::present::Panel;
use crate::records::Checked;
use crate::stats::{by_size, mean};
use crate::words::{Text, say};
use crate::{Error, Result};

/// The further inputs' shares have no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct FurtherInputsOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct FurtherInputs {
    /// The prediction for the same recording, with each further value at the reference cases' mean.
    pub baseline: f64,
    /// Largest first.
    pub values: Vec<ValueShare>,
    pub provenance: Provenance,
}

#[derive(Clone, Serialize, Tsify)]
pub struct ValueShare {
    pub name: Text,
    pub value: Text,
    /// In the prediction's own unit.
    pub share: f64,
}

impl Method for FurtherInputsOptions {
    type Context = CaseContext;
    type Output = FurtherInputs;

    fn place() -> Option<Place> {
        Place::folded(Section::Where, say!(further_question), None)
    }

    fn applies(context: &CaseContext) -> Applies {
        match (&context.network.others, averages(context)) {
            (None, _) => Applies::No,
            (Some(_), None) => Applies::Needs(say!(further_needs)),
            _ => Applies::Yes,
        }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<FurtherInputs> {
        let network = &context.network;
        let (Some(others), Some(start)) = (&network.others, averages(context)) else {
            return Err(Error::Refused(say!(further_needs)));
        };
        let baseline = network.predict(&start, &progress.still()).await?[context.output];
        let options = Options { baseline: Some(start), ..network.options(context.output) };
        let found = context.attribute(options, progress).await?;
        let inputs = found.risk.as_ref().unwrap_or(&found.values);
        let shares = others.inputs.iter().flat_map(|&(input, _)| &inputs[input]);
        let shares: Vec<_> = shares.map(|&share| f64::from(share)).collect();
        let values =
            context.case.values.clone().ok_or_else(|| Error::Refused(say!(further_needs)))?;
        let own = Checked::new(values, &others.model.schema)?;
        let told = |place: usize| {
            let feature = &others.model.schema.features[place];
            let value = narrate::value(feature, own.row(0)[place]);
            ValueShare { name: narrate::label(feature), value, share: shares[place] }
        };
        let provenance = Provenance {
            exact: false,
            scale: Scale::Response,
            ..network.provenance(say!(further_method)).sampling(found.steps)
        };
        Ok(FurtherInputs {
            baseline,
            values: by_size(&shares).into_iter().map(told).collect(),
            provenance,
        })
    }

    fn provenance(&self, found: &FurtherInputs, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &FurtherInputs, about: &AboutCase, panel: &mut Panel) {
        let mut steps = Steps::starting_at(say!(further_start), found.baseline, about);
        for ValueShare { name, value, share } in &found.values {
            steps.add(name.clone(), value.clone(), *share);
        }
        panel.error = shares::error(about.prediction - steps.reached(), about);
        panel.guide(say!(further_guide));
        let chart =
            steps.ending_at(about.prediction).captioned(say!(further_guide), [&found.provenance]);
        panel.chart(say!(further_chart), chart);
        panel.hint(say!(further_small_print).then(panel.error.clone()));
    }
}

/// The case's inputs, with each further one at the reference cases' mean.
fn averages(context: &CaseContext) -> Option<Vec<Vec<f32>>> {
    let cases = context.reference.as_ref()?.sound();
    let windows: Vec<_> = cases.filter_map(|(_, case)| case.sound_windows().next()).collect();
    let mut inputs = context.inputs().to_vec();
    for &(input, _) in &context.network.others.as_ref()?.inputs {
        for (place, value) in inputs[input].iter_mut().enumerate() {
            *value =
                mean(windows.iter().map(|(_, window)| window.inputs[input][place].into())) as f32;
        }
    }
    (!windows.is_empty()).then_some(inputs)
}
