//! How a feature acts, three ways side by side: partial dependence, ALE and SHAP dependence.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::ale::{self, Ale, AleOptions};
use super::partial_dependence::{self, Dependence, PartialDependenceOptions};
use super::shap_dependence::{self, ShapDependence, ShapDependenceOptions};
use crate::Result;
use crate::audit::Study;
use crate::audit::dependence::GRID_POINTS;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::plot::FeatureAxis;
use crate::present::{AboutCohort, Panel};
use crate::words::{Text, say};
use crate::workspace::context::CohortContext;

const DEPENDENCE_ROWS: usize = 1000;
const ALE_ROWS: usize = 10_000;
/// The time is shared among this many curves, however many are asked for, so that each is always the same.
const CURVES: usize = 8;

/// Which features to show.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct EffectsOptions {
    /// How many of the strongest, by SHAP. Default 4.
    pub strongest: usize,
    /// One more, after them. Default: none.
    pub feature: Option<String>,
    /// Several more. Default: none.
    pub features: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Effects {
    pub features: Vec<FeatureEffect>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct FeatureEffect {
    pub partial_dependence: Dependence,
    /// Null for categories, or a number with only two values.
    pub ale: Option<Ale>,
    pub shap_dependence: ShapDependence,
}

impl Default for EffectsOptions {
    fn default() -> Self {
        Self { strongest: 4, feature: None, features: Vec::new() }
    }
}

impl Method for EffectsOptions {
    type Context = CohortContext;
    type Output = Effects;

    fn place() -> Option<Place> {
        Place::within(Section::Effects, say!(effects_title))
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Effects> {
        let study = context.study(progress).await?;
        let mut chosen = study.strongest(&progress.part(0, 3)).await?;
        chosen.truncate(self.strongest);
        for name in self.feature.iter().chain(&self.features) {
            let feature = study.schema().feature(name)?;
            if !chosen.contains(&feature) {
                chosen.push(feature);
            }
        }
        let mut features = Vec::new();
        for (done, &feature) in chosen.iter().enumerate() {
            let progress = progress.rest(1, 3).part(done, chosen.len());
            features.push(FeatureEffect::new(context, study, feature, &progress).await?);
        }
        Ok(Effects { features })
    }

    fn provenance(&self, found: &Effects, _: &CohortContext) -> Vec<Provenance> {
        let mut used = Vec::new();
        for effect in &found.features {
            used.push(effect.partial_dependence.provenance.clone());
            used.extend(effect.ale.as_ref().map(|ale| ale.provenance.clone()));
            used.push(effect.shap_dependence.provenance.clone());
        }
        used
    }

    fn present(&self, found: &Effects, about: &AboutCohort, panel: &mut Panel) {
        let all = || found.features.iter();
        panel.error = Text::sentences([
            partial_dependence::error_sentence(all().map(|own| &own.partial_dependence), about),
            ale::error_sentence(all().flat_map(|own| &own.ale), about),
            shap_dependence::error_sentence(all().map(|own| &own.shap_dependence), about),
        ]);
        for effect in &found.features {
            effect.present(about, panel);
        }
    }
}

impl FeatureEffect {
    async fn new(
        context: &CohortContext,
        study: Study<'_>,
        index: usize,
        progress: &Progress,
    ) -> Result<Self> {
        let feature = study.name(index);
        let dependence_options = PartialDependenceOptions {
            feature: feature.clone(),
            sample: Some(study.affordable(DEPENDENCE_ROWS, CURVES * GRID_POINTS)),
            grid: None,
        };
        let partial_dependence = dependence_options.run(context, &progress.part(0, 2)).await?;

        let mut ale = None;
        if !FeatureAxis::new(study.feature(index), &partial_dependence.values, None).is_named() {
            let options = AleOptions {
                feature: feature.clone(),
                sample: Some(study.affordable(ALE_ROWS, CURVES * 2)),
                ..AleOptions::default()
            };
            // It fails if the sample has one value, and the other two still say something.
            ale = options.run(context, &progress.part(1, 2)).await.ok();
        }
        let shap_dependence = ShapDependenceOptions { feature }.run(context, progress).await?;
        Ok(Self { partial_dependence, ale, shap_dependence })
    }

    fn present(&self, about: &AboutCohort, panel: &mut Panel) {
        let dependence = &self.partial_dependence;
        panel.heading(about.label(&dependence.feature));
        dependence.present(about, panel);
        if dependence.values.is_empty() {
            return;
        }
        if let Some(ale) = &self.ale {
            ale.present(about, panel);
        }
        self.shap_dependence.present(about, panel);
        let axis = FeatureAxis::new(about.feature(&dependence.feature), &dependence.values, None);
        panel.hint(if axis.is_named() { say!(effects_note_named) } else { say!(effects_note) });
    }
}
