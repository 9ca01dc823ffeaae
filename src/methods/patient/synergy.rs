//! The pairs of one patient's values that do more together than each does alone.

use std::collections::BTreeMap;

use ndarray::Axis;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::explain::Provenance;
use crate::explain::breakdown::strongest_first;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Scale;
use crate::narrate;
use crate::plot::Table;
use crate::present::{AboutPatient, Panel};
use crate::stats::{by_size, mean};
use crate::words::say;
use crate::workspace::context::PatientContext;

const MOST_PAIRS: usize = 3;
/// TreeSHAP's table grows as the square of this.
const MOST_FEATURES_FOR_TREES: usize = 500;
/// Otherwise pairs are sought only among so many of the strongest features.
const STRONGEST_FEATURES: usize = 8;
const NEGLIGIBLE: f64 = 1e-9;

/// It has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct SynergyOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Synergies {
    /// Up to three, strongest first.
    pub pairs: Vec<Synergy>,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Synergy {
    pub features: [String; 2],
    /// On the margin scale.
    pub effect: f64,
}

impl Method for SynergyOptions {
    type Context = PatientContext;
    type Output = Synergies;

    fn place() -> Option<Place> {
        Place::folded(Section::Why, say!(synergy_title), None)
    }

    fn applies(context: &PatientContext) -> Applies {
        Applies::when(context.group.is_some() || context.explainer.has_covers())
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<Synergies> {
        if context.explainer.has_covers() && context.row().len() <= MOST_FEATURES_FOR_TREES {
            by_tree_shap(context, progress).await
        } else {
            by_second_differences(context, progress).await
        }
    }

    fn provenance(&self, found: &Synergies, _: &PatientContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Synergies, about: &AboutPatient, panel: &mut Panel) {
        if found.pairs.is_empty() {
            panel.text(say!(synergy_none));
            return;
        }
        let with_value = |name: &String| {
            let feature = about.feature(name);
            let detail = narrate::value(feature, about.value_of(name));
            say!(plot_label_and_detail, label = feature.label(), detail)
        };
        let cells = |Synergy { features: [first, second], effect }: &Synergy| {
            vec![with_value(first), with_value(second), about.effect(Scale::Margin).text(*effect)]
        };
        let columns = [say!(synergy_first), say!(synergy_second), say!(synergy_together)];
        panel.guide(say!(synergy_guide));
        panel.table(say!(synergy_table), Table::new(columns, found.pairs.iter().map(cells)));
    }
}

async fn by_tree_shap(context: &PatientContext, progress: &Progress) -> Result<Synergies> {
    let rows = context.row().insert_axis(Axis(0));
    let found = context.explainer.interactions(rows, progress).await?;
    // A pair's effect is halved between its two cells.
    let effect = |[a, b]: [usize; 2]| 2.0 * found.values[(0, context.output, a, b)];
    let pairs = strongest_pairs(context, &context.target().players(), effect);
    Ok(Synergies { pairs, provenance: found.provenance })
}

/// What two values do together, given the rest, beyond the sum of what each does.
async fn by_second_differences(context: &PatientContext, progress: &Progress) -> Result<Synergies> {
    let compared = context.affordable_rows(progress).await?;
    let background = compared.view();
    let target = context.target().on(Scale::Margin);
    let row = context.row();
    let mut features = strongest_first(target, row, background, &progress.part(0, 2)).await;
    features.truncate(STRONGEST_FEATURES);

    let own = target.of(row);
    // With both of two features taken away, or with one where they are the same.
    let mut without = BTreeMap::new();
    for (place, &second) in features.iter().enumerate() {
        let progress = progress.part(1, 2).part(place, features.len()).still();
        for &first in &features[..=place] {
            let others = target.without(row, &[first, second], background, &progress).await;
            without.insert((first, second), mean(others));
        }
    }
    let effect = |[a, b]: [usize; 2]| own - without[&(a, a)] - without[&(b, b)] + without[&(a, b)];
    let provenance =
        Provenance::exact(say!(method_second_differences), target.model, Scale::Margin);
    Ok(Synergies {
        pairs: strongest_pairs(context, &features, effect),
        provenance: provenance.against(background.nrows()),
    })
}

fn strongest_pairs(
    context: &PatientContext,
    features: &[usize],
    effect: impl Fn([usize; 2]) -> f64,
) -> Vec<Synergy> {
    let mut pairs = Vec::new();
    for (place, &second) in features.iter().enumerate() {
        pairs.extend(features[..place].iter().map(|&first| [first, second]));
    }
    let effects: Vec<_> = pairs.iter().copied().map(effect).collect();
    let named = |place: usize| Synergy {
        features: pairs[place].map(|feature| context.name_of(feature)),
        effect: effects[place],
    };
    let strongest = by_size(&effects).into_iter().take(MOST_PAIRS);
    strongest.filter(|&place| effects[place].abs() > NEGLIGIBLE).map(named).collect()
}
