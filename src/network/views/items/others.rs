//! The other methods' values for each item. `other_maps` offers them as it does maps.

use bedside_attribution::{Method as MapMethod, Options};

use super::{Shading, full_name, played, too_many};
use crate::job::Progress;
use crate::network::views::other_maps::{OtherMap, name};
use crate::network::views::shares::RegionShare;
use crate::network::{AboutCase, CaseContext};
use crate::present::Panel;
use crate::stats::by_size;
use crate::words::{Number, Text, say};
use crate::{Error, Result};

/// LIME has a view of its own.
const CHEAPEST_FIRST: [MapMethod; 6] = {
    use MapMethod::*;
    [GradientTimesInput, DeepLift, Lrp, Occlusion, IntegratedGradients, Shapley]
};

/// Integrated gradients are another method only where RETAIN's contributions come first.
pub fn offered(context: &CaseContext) -> Vec<MapMethod> {
    let is_retain = context.network.whole_card.outputs.attention.beta.is_some();
    CHEAPEST_FIRST
        .into_iter()
        .filter(|&it| is_retain || it != MapMethod::IntegratedGradients)
        .collect()
}

pub fn obstacle(method: MapMethod, context: &CaseContext) -> Option<Text> {
    if !CHEAPEST_FIRST.contains(&method) || context.items().is_empty() {
        return Some(say!(other_map_obstacle, lack = "other"));
    }
    too_many(context).filter(|_| method.uses_segments())
}

pub struct Valued {
    /// In the prediction's own terms for a method that takes items out, and else on the margin.
    pub values: Vec<f64>,
    steps: usize,
    error: Option<f64>,
}

pub async fn valued(
    method: MapMethod,
    context: &CaseContext,
    progress: &Progress,
) -> Result<Valued> {
    if method.uses_segments() {
        let found = played(context, method, None, progress).await?;
        let length = |values: &[f64]| values.iter().map(|it| it * it).sum::<f64>().sqrt();
        let error = found
            .errors
            .map(|errors| length(&errors) / length(&found.values).max(f64::MIN_POSITIVE));
        return Ok(Valued { values: found.values, steps: found.steps, error });
    }
    let explaining = context.explaining(context.seed)?;
    let options = Options { method, ..explaining.options.clone() };
    let found = explaining.items().attribute(&options, progress).await?;
    Ok(Valued { values: found.margins, steps: found.places.steps, error: found.places.error })
}

pub async fn run(
    method: MapMethod,
    context: &CaseContext,
    progress: &Progress,
) -> Result<OtherMap> {
    let mut provenance = context.network.provenance(name(method));
    let found = match obstacle(method, context) {
        Some(reason) => Err(Error::Refused(reason)),
        None => valued(method, context, progress).await,
    };
    let Valued { values, steps, error } = match found {
        Err(Error::Refused(reason)) => return Ok(OtherMap::barred(reason, provenance)),
        found => found?,
    };
    provenance.exact = error.is_none();
    provenance.samples = error.map(|_| steps);
    provenance.seed = error.map(|_| context.seed);
    let whole: f64 = values.iter().map(|value| value.abs()).sum();
    let share = |item: usize| RegionShare {
        region: item,
        name: full_name(&context.case, item),
        share: values[item] / whole,
    };
    let regions = by_size(&values).into_iter().filter(|_| whole > 0.0).map(share).collect();
    Ok(OtherMap { obstacle: None, regions, error, provenance, drawn: None })
}

/// `regions` has every item.
pub fn draw(method: MapMethod, regions: &[RegionShare], about: &AboutCase, panel: &mut Panel) {
    let mut values = vec![0.0; regions.len()];
    regions.iter().for_each(|it| values[it.region] = it.share);
    let shading = Shading {
        title: name(method).capitalised(),
        measure: say!(items_share),
        is_signed: true,
        written: |share, _, _| Number::fixed(100.0 * share, 1).percent().signed().into(),
    };
    shading.draw(&values, about, panel);
}
