//! How firm are the contributions? Each check has a plain verdict.

use bedside_attribution::Method as MapMethod;
use bedside_attribution::firmness::{Deleting, untrained};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::others::{obstacle, valued};
use super::{affordable_passes, predictions};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::network::views::firmness::{ALIKE, DeletionCheck, MethodLikeness, judged};
use crate::network::views::other_maps::name;
use crate::network::{AboutCase, CaseContext, Content, Contributions};
use crate::present::Panel;
use crate::present::estimate::places;
use crate::stats::{by_size, correlation, seeded};
use crate::words::say;
use crate::{Error, Result};

/// With fewer, even a perfect order of deletion could be luck, and a correlation means little.
const FEWEST_ITEMS: usize = 6;
/// One untrained network can be alike by luck, so the middle one counts.
const DRAWS: usize = 3;
/// For an untrained network, which need not add up.
const ROUGH_STEPS: usize = 8;
const STAGES: usize = 6;

/// The checks have no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct ItemFirmnessOptions {}

/// Each likeness is the correlation of other values with the contributions, over `items` items.
#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct ItemFirmness {
    pub items: usize,
    /// Its scores are predictions.
    pub deletion: DeletionCheck,
    /// Without the tenth of the items that count least. For a history or a text.
    pub after_small_edit: Option<f64>,
    /// For DNA.
    pub with_other_shuffles: Option<f64>,
    pub with_random_weights: f64,
    pub methods: Vec<MethodLikeness>,
    pub provenance: Provenance,
    #[serde(skip)]
    kind: String,
}

impl Method for ItemFirmnessOptions {
    type Context = CaseContext;
    type Output = ItemFirmness;

    fn place() -> Option<Place> {
        Place::within(Section::Firmness, say!(firmness_title))
    }

    fn applies(context: &CaseContext) -> Applies {
        match super::applies(context) {
            Applies::Yes if context.items().len() < FEWEST_ITEMS => Applies::Needs(say!(
                item_firmness_few,
                fewest = FEWEST_ITEMS,
                kind = super::kind(context)
            )),
            applies => applies,
        }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<ItemFirmness> {
        let stage = |index| progress.part(index, STAGES);
        let own = context.contributions(&stage(0)).await?;
        let items = own.risk.len();
        let change = own.risk.iter().sum();
        let test = Deleting::new(
            &own.risk,
            vec![1.0; items],
            change,
            affordable_passes(context),
            context.seed,
        );
        let scores = predictions(context, test.turns(), &|turn| test.kept(turn), &stage(1)).await?;

        let other = context.explaining(!context.seed)?;
        let (mut after_small_edit, mut with_other_shuffles) = (None, None);
        if other.options.references.is_empty() {
            after_small_edit = after_edit(context, &own, &stage(2)).await?;
        } else {
            with_other_shuffles =
                Some(correlation(&own.margin, &other.run(&stage(2)).await?.0.margins));
        }

        let second =
            if own.provenance.exact { MapMethod::IntegratedGradients } else { MapMethod::DeepLift };
        let mut methods = Vec::new();
        for (index, (method, first)) in
            [(second, &own.margin), (MapMethod::Occlusion, &own.risk)].into_iter().enumerate()
        {
            if obstacle(method, context).is_none() {
                let found = valued(method, context, &stage(3 + index)).await?;
                methods.push(MethodLikeness {
                    name: name(method),
                    likeness: correlation(first, &found.values),
                });
            }
        }
        Ok(ItemFirmness {
            items,
            deletion: DeletionCheck::of(test.judge(&scores)?),
            after_small_edit,
            with_other_shuffles,
            with_random_weights: with_random_weights(context, &own, &stage(5)).await?,
            methods,
            provenance: Provenance::estimate(
                say!(method_firmness),
                &context.network.head,
                context.seed,
            ),
            kind: super::kind(context),
        })
    }

    fn provenance(&self, found: &ItemFirmness, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &ItemFirmness, about: &AboutCase, panel: &mut Panel) {
        let kind = found.kind.as_str();
        let summary = found.deletion.tell(panel);
        if let Some((passed, likeness)) = found.after_small_edit.map(judged) {
            let detail = say!(item_firmness_edit_detail, likeness, kind);
            panel.verdict(passed, say!(item_firmness_edit, passed), detail);
        }
        if let Some((passed, likeness)) = found.with_other_shuffles.map(judged) {
            let detail = say!(item_firmness_shuffles_detail, likeness);
            panel.verdict(passed, say!(item_firmness_shuffles, passed), detail);
        }
        let passed = !judged(found.with_random_weights.abs()).0;
        let detail =
            say!(item_firmness_weights_detail, likeness = judged(found.with_random_weights).1);
        panel.verdict(passed, say!(item_firmness_weights, passed), detail);
        MethodLikeness::tell(&found.methods, panel);
        panel.hint(say!(item_firmness_guide, count = found.items, kind, alike = places(ALIKE, 1)));
        panel.chart(say!(map_firmness_chart), found.deletion.chart(summary, Some(&about.subject)));
    }
}

/// A code or a word has no small noise, so a few that should not matter are taken out.
async fn after_edit(
    context: &CaseContext,
    own: &Contributions,
    progress: &Progress,
) -> Result<Option<f64>> {
    let Some((coder, content)) = context.network.coder().zip(context.content()) else {
        return Ok(None);
    };
    let mut kept = vec![true; own.margin.len()];
    by_size(&own.margin)
        .iter()
        .rev()
        .take(kept.len().div_ceil(10))
        .for_each(|&item| kept[item] = false);
    let left: Vec<_> = (0..kept.len()).filter(|&item| kept[item]).collect();
    let edited = match context
        .with_content(coder.without(content, context.items(), &kept), &progress.still())
        .await
    {
        Err(Error::Refused(_) | Error::Empty) => return Ok(None),
        edited => edited?,
    };
    // A word that is left out stays an item. What was cut off a history may have moved up into the gap.
    let keys = edited.items().iter().map(|item| &item.key);
    let is_text = matches!(content, Content::Text(_));
    if !is_text && !keys.eq(left.iter().map(|&item| &context.items()[item].key)) {
        return Ok(None);
    }
    let of_left = |values: &[f64]| Vec::from_iter(left.iter().map(|&item| values[item]));
    let after = &edited.contributions(progress).await?.margin;
    let after = if is_text { of_left(after) } else { after.clone() };
    Ok(Some(correlation(&of_left(&own.margin), &after)))
}

async fn with_random_weights(
    context: &CaseContext,
    own: &Contributions,
    progress: &Progress,
) -> Result<f64> {
    let mut explaining = context.explaining(context.seed)?;
    explaining.options.steps = Some(ROUGH_STEPS);
    let mut random = seeded(!context.seed);
    let mut draws = Vec::new();
    for draw in 0..DRAWS {
        let progress = progress.part(draw, DRAWS);
        explaining.graph =
            untrained(&context.network.graph, usize::MAX, &mut random, &progress).await.into();
        draws.push(correlation(&own.margin, &explaining.run(&progress).await?.0.margins));
    }
    Ok(draws[by_size(&draws)[DRAWS / 2]])
}
