//! Why: the named regions that count most, from the baseline's prediction to the patient's, and then the map.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::drawn;
use super::shares::{self, RegionShare, Shares, effect};
use super::steps::{LEAST_POINTS, Steps};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{MainReason, MainReasons, Method, Place, Section};
use crate::narrate::Effect;
use crate::network::{AboutCase, CaseContext};
use crate::plot::{Chart, Drawing, MINOR_SHARE};
use crate::present::{Panel, Subject};
use crate::words::{Text, say};

const MOST_BARS: usize = 5;
const MOST_NAMED: usize = 3;

/// The options of the regions and their map.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct RegionsOptions {
    /// Whether a picture starts with the map on it. Default false.
    pub overlay: bool,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Regions {
    #[serde(flatten)]
    pub shares: Shares,
    /// The largest of the bars, in words.
    pub main: MainReasons,
}

impl Method for RegionsOptions {
    type Context = CaseContext;
    type Output = Regions;
    const IS_PROMPT: bool = true;

    fn place() -> Option<Place> {
        Place::within(Section::Why, say!(section_why))
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<Regions> {
        let shares = Shares::of(context, progress).await?;
        Ok(Regions { main: main_reasons(&shares, &context.subject), shares })
    }

    fn provenance(&self, found: &Regions, _: &CaseContext) -> Vec<Provenance> {
        vec![found.shares.provenance.clone()]
    }

    fn present(&self, Regions { shares, main }: &Regions, about: &AboutCase, panel: &mut Panel) {
        panel.text(main.instead.clone().unwrap_or_else(|| {
            let first = &shares.regions[0];
            say!(
                regions_sentence,
                baseline = &shares.against,
                region = &first.name,
                raises = first.share > 0.0,
                noun = about.noun(),
                effect = effect(about).size(first.share.abs()),
            )
        }));
        panel.chart(say!(regions_chart), chart(shares, about));
        let tooltips = shares::tooltips(&shares.atlas, &shares.sums, about);
        let key = shares::key(about);
        let mut drawing = drawn::drawing(&shares.atlas, &shares.map, key, &tooltips, self.overlay);
        if let Drawing::Picture(picture) = &mut drawing {
            picture.show_blocks(true);
        }
        let title = say!(map_title, predicted = about.predicted());
        panel.chart(say!(map_chart), shares.chart(title, drawing, about));
        // Shading is on the map's own scale, however little that is.
        let is_slight = effect(about) == Effect::Points && shares::largest(&shares.sums) < 0.01;
        panel.guide(shares::caution(&shares.atlas).then(is_slight.then(|| say!(map_slight))));
        let rough = shares.provenance.rough.then(|| say!(regions_rough));
        panel.hint(
            rough.unwrap_or_default().then(shares.atlas.caution()).then(shares.small_print(about)),
        );
        panel.error = shares::error(shares.gap, about);
    }
}

/// The least share that is not written as zero, and the least that is a main reason.
pub(super) fn least_named(largest: f64, gap: f64, about: &Subject) -> [f64; 2] {
    let visible = if effect(about) == Effect::Points { LEAST_POINTS } else { f64::MIN_POSITIVE };
    // A share that is smaller than what is still unaccounted for may yet change its sign.
    [visible, (MINOR_SHARE * largest).max(visible).max(gap.abs())]
}

fn main_reasons(shares: &Shares, about: &Subject) -> MainReasons {
    let largest = shares::largest(&shares.sums);
    let [visible, least] = least_named(largest, shares.gap, about);
    let named = shares.regions.iter().take(MOST_NAMED).filter(|it| it.share.abs() >= least);
    let reason = |it: &RegionShare| {
        let value = effect(about).text(it.share);
        MainReason::new(
            it.name.clone().capitalised(),
            value,
            it.share,
            &about.schema,
            about.output,
            false,
        )
    };
    let reasons: Vec<_> = named.map(reason).collect();
    let instead = reasons.is_empty().then(|| {
        if largest < visible {
            say!(regions_none, baseline = &shares.against)
        } else {
            say!(reasons_main_rough)
        }
    });
    MainReasons { reasons, estimated: true, instead, has_clear_lead: false }
}

fn chart(shares: &Shares, about: &Subject) -> Chart {
    let mut steps = Steps::starting_at(shares.against.clone(), shares.baseline, about)
        .up_to(shares::largest(&shares.sums));
    let acting = shares.regions.iter().take_while(|region| region.share != 0.0).count();
    // One region left over takes no more room under its own name.
    let most = MOST_BARS + usize::from(shares.regions.len() == MOST_BARS + 1);
    let (named, rest) = shares.regions.split_at(acting.min(most));
    for region in named {
        steps.add(region.name.clone(), Text::default(), region.share);
    }
    if !rest.is_empty() {
        let share = rest.iter().map(|region| region.share).sum();
        steps.add(say!(waterfall_rest), say!(regions_smaller, count = rest.len()), share);
    }
    let mut chart = steps.ending_at(shares.prediction);
    // Every region has its own row, between the two totals.
    let each = shares::table(&shares.regions, about);
    let last = chart.table.rows.len() - 1;
    chart.table.rows.splice(1..last, each.rows);
    chart.table.columns = each.columns;
    chart.captioned(effect(about).guide().then(shares.atlas.caution()), [&shares.provenance])
}
