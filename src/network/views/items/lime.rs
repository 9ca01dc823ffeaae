//! LIME on words or codes: a sum that imitates the model on copies of the case with some left out.

use bedside_attribution::Method as MapMethod;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Shading, full_name, played, too_many};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Scale;
use crate::narrate;
use crate::network::views::shares::{effect, largest};
use crate::network::{AboutCase, CaseContext};
use crate::present::Panel;
use crate::schema::InputKind;
use crate::words::{Text, say};

/// Below this share of the variance, the weights say little of the model.
const POOR_FIT: f64 = 0.5;

/// The options of LIME on words or codes.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct ItemLimeOptions {
    /// From 20. By default 1,000, or fewer for a large network, but at least three for each item.
    pub samples: Option<usize>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct ItemLime {
    /// Of the case's items, in order.
    pub names: Vec<Text>,
    /// In the prediction's own unit.
    pub weights: Vec<f64>,
    /// Standard errors.
    pub errors: Vec<f64>,
    /// How much of the samples' variance the sum explains.
    pub r2: f64,
    pub provenance: Provenance,
    #[serde(skip)]
    kind: String,
}

impl Method for ItemLimeOptions {
    type Context = CaseContext;
    type Output = ItemLime;

    fn place() -> Option<Place> {
        Place::folded(Section::OtherMaps, say!(item_lime_question), Some(say!(item_lime_name)))
    }

    fn applies(context: &CaseContext) -> Applies {
        match (super::applies(context), context.network.form.kind) {
            (Applies::No, _) | (_, InputKind::Sequence) => Applies::No,
            _ => too_many(context).map_or(Applies::Yes, Applies::Needs),
        }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<ItemLime> {
        let found = played(context, MapMethod::Lime, self.samples, progress).await?;
        let provenance =
            Provenance::estimate(say!(item_lime_name), &context.network.head, context.seed);
        Ok(ItemLime {
            names: (0..found.values.len()).map(|item| full_name(&context.case, item)).collect(),
            weights: found.values,
            errors: found.errors.unwrap_or_default(),
            r2: found.r2.unwrap_or_default(),
            provenance: Provenance { scale: Scale::Response, ..provenance.sampling(found.steps) },
            kind: super::kind(context),
        })
    }

    fn provenance(&self, found: &ItemLime, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &ItemLime, about: &AboutCase, panel: &mut Panel) {
        let samples = found.provenance.samples.unwrap_or_default();
        panel.guide(say!(item_lime_guide, samples, kind = found.kind.as_str()));
        let (passed, share) = (found.r2 >= POOR_FIT, narrate::share(found.r2.max(0.0)));
        panel.verdict(passed, say!(item_lime_fit, passed), say!(item_lime_fit_detail, share));
        Shading::of_effects(say!(item_lime_name), say!(plot_effect)).draw(
            &found.weights,
            about,
            panel,
        );
        panel.error = say!(item_lime_error, error = effect(about).error(largest(&found.errors)));
        panel.hint(panel.error.clone());
    }
}
