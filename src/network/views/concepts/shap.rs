//! How much of the model some concepts account for, and each one's share of that.

use bedside_concepts::Completeness;
use serde::Serialize;
use tsify::Tsify;

use super::chart::{Row, chart, share_text};
use crate::job::Progress;
use crate::narrate;
use crate::network::AboutCases;
use crate::plot::{Axis, Ruler, Tone};
use crate::present::Panel;
use crate::stats::proportion::Estimate;
use crate::words::{Text, say};

#[derive(Clone, Serialize, Tsify)]
pub struct ConceptShap {
    /// The share of the score's variance that the concepts alone recover, in held-out cases.
    pub completeness: Estimate,
    /// Shapley values, which add up to it.
    pub shares: Vec<ConceptShare>,
    pub cases: usize,
}

#[derive(Clone, Serialize, Tsify)]
pub struct ConceptShare {
    pub name: Text,
    pub share: Estimate,
}

impl ConceptShap {
    /// Each concept has a name, and an amount for each of the `scores`.
    pub async fn of(
        names: Vec<Text>,
        amounts: &[Vec<f64>],
        scores: &[f64],
        progress: &Progress,
    ) -> Option<Self> {
        let Completeness { whole, shares } = Completeness::of(amounts, scores, progress).await?;
        let share =
            |(name, (share, error))| ConceptShare { name, share: Estimate::around(share, error) };
        let completeness = Estimate::around(whole.0, whole.1);
        Some(Self {
            completeness: Estimate { high: completeness.high.min(1.0), ..completeness },
            shares: names.into_iter().zip(shares).map(share).collect(),
            cases: scores.len(),
        })
    }

    pub fn present(&self, about: &AboutCases, panel: &mut Panel) {
        let Estimate { value, low, high } = self.completeness;
        // Below zero, they do worse than the average would, which is as good as nothing.
        let [value, low, high] = [value, low, high].map(|own| narrate::percent(own.max(0.0)));
        let share = say!(concepts_with_interval, value, low, high);
        let names = Text::all_of(self.shares.iter().map(|own| own.name.clone()));
        panel.heading(say!(concept_shap_title));
        panel.text(say!(concept_shap_whole, names, count = self.shares.len(), share));
        if self.shares.len() > 1 {
            let row = |ConceptShare { name, share }: &ConceptShare| Row {
                name: name.clone(),
                value: share.value,
                span: Some([share.low, share.high]),
                tone: Tone::Accent,
                cells: vec![share_text(*share)],
            };
            let label = say!(concept_shap_share);
            let ruler = Ruler::new(label.clone(), Axis::Percent, &[0.0]);
            let rows = self.shares.iter().map(row).collect();
            let chart = chart(label.clone(), ruler, vec![label], rows, None, about);
            panel.chart(say!(concept_shap_name), chart);
        }
        panel.hint(say!(concept_shap_hint, count = self.cases));
    }
}
