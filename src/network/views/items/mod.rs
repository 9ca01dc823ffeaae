//! The views that histories, texts and DNA share.

pub mod attention;
pub mod cohort;
pub mod firmness;
mod groups;
pub mod lime;
pub(super) mod others;
pub mod reasons;
pub mod retain;
mod shading;

use bedside_attribution::{Game, MOST_SEGMENTS, Method as MapMethod, Play, Shares};
pub use shading::Shading;

use crate::job::Progress;
use crate::methods::Applies;
use crate::network::{Case, CaseContext, Content, Item, visits};
use crate::words::{Text, say};
use crate::{Error, Result};

/// The multiply-adds for a method that asks the model again and again: a second or two.
const WORK: u64 = 20_000_000_000;

fn applies(context: &CaseContext) -> Applies {
    Applies::when(context.network.has_items() && !context.items().is_empty())
}

fn items_of(case: &Case) -> &[Item] {
    case.windows.first().map_or(&[], |window| &window.items)
}

/// "Visit 3", or its date.
pub(super) fn visit_name(case: &Case, visit: usize) -> Text {
    match case.content.as_deref() {
        Some(Content::History(history)) => visits::visit_name(history, visit),
        _ => say!(history_visit_name, number = visit + 1),
    }
}

/// With its visit, if it has one.
fn full_name(case: &Case, item: usize) -> Text {
    let Item { name, group, .. } = &items_of(case)[item];
    let at = |visit| say!(plot_label_and_detail, label = name, detail = visit_name(case, visit));
    group.map_or_else(|| name.clone(), at)
}

/// For a message that speaks of codes, words or bases.
fn kind(context: &CaseContext) -> String {
    crate::network::spelt(&context.network.form.kind)
}

fn affordable_passes(context: &CaseContext) -> usize {
    (WORK / context.network.graph.cost().work.max(1)) as usize
}

/// The prediction at each turn, with items truly taken out. It is NaN where the model gives none.
async fn predictions(
    context: &CaseContext,
    turns: usize,
    kept: &dyn Fn(usize) -> Vec<bool>,
    progress: &Progress,
) -> Result<Vec<f64>> {
    let mut found = Vec::new();
    for turn in 0..turns {
        progress.reach(turn, turns).await;
        found.push(match context.predict_kept(&kept(turn), &progress.part(turn, turns)).await {
            Err(Error::Refused(_)) => f64::NAN,
            prediction => prediction?,
        });
    }
    Ok(found)
}

/// Why items cannot be taken out in turn, if so.
fn too_many(context: &CaseContext) -> Option<Text> {
    let (most, kind) = (MOST_SEGMENTS, kind(context));
    (context.items().len() > most).then(|| say!(items_too_many, most, kind))
}

/// Occlusion, LIME or Shapley values, in the prediction's own terms.
async fn played(
    context: &CaseContext,
    method: MapMethod,
    steps: Option<usize>,
    progress: &Progress,
) -> Result<Shares> {
    too_many(context).map_or(Ok(()), |reason| Err(Error::Refused(reason)))?;
    let play = Play {
        steps,
        affordable: affordable_passes(context),
        seed: context.seed,
        draws_sizes: true,
    };
    let game = Game::new(method, context.items().len(), &play)?;
    let scores = predictions(context, game.turns(), &|turn| game.kept(turn), progress).await?;
    let found = game.shares(&scores, &progress.rest(1, 1)).await;
    let known = scores.iter().filter(|score| score.is_finite()).count();
    if 2 * known <= scores.len() || !found.values.iter().all(|value| value.is_finite()) {
        return Err(Error::Refused(say!(items_no_result, kind = kind(context))));
    }
    Ok(found)
}
