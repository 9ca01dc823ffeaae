//! What the model says when one region is taken out.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::atlas::Atlas;
use super::shares::{Shares, effect, tone};
use super::steps::axis;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::model::Scale;
use crate::network::{AboutCase, Baseline, CaseContext};
use crate::plot::{Bar, Bars, Chart, Drawing, Table, Tone};
use crate::present::Panel;
use crate::words::{Text, say};
use crate::{Error, Result};

const USUAL_COUNT: usize = 5;

/// The options of replacing a region.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct ReplacedOptions {
    /// A place in the result's `choices`. By default the five largest are each tried, and then all of them.
    pub region: Option<usize>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Replaced {
    /// Every region's name, largest first.
    pub choices: Vec<Text>,
    pub trials: Vec<RegionTrial>,
    #[serde(skip)]
    is_picture: bool,
    #[serde(skip)]
    against: Text,
    #[serde(skip)]
    baseline: f64,
}

#[derive(Clone, Serialize, Tsify)]
pub struct RegionTrial {
    pub name: Text,
    /// With that replaced, and nothing else.
    pub prediction: f64,
}

impl Method for ReplacedOptions {
    type Context = CaseContext;
    type Output = Replaced;

    fn place() -> Option<Place> {
        Place::within(Section::Replaced, say!(section_replaced))
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<Replaced> {
        let shares = Shares::of(context, &progress.part(0, 2)).await?;
        let count = shares.regions.len();
        let tried = match self.region {
            None => &shares.regions[..count.min(USUAL_COUNT)],
            Some(place) if place < count => &shares.regions[place..=place],
            Some(_) => return Err(Error::Argument(format!("region must be below {count}."))),
        };
        let (network, atlas) = (&context.network, &shares.atlas);
        let own = atlas.form.planar(&context.inputs()[network.input]);
        let neutral = atlas.form.planar(&context.baseline(Baseline::Neutral)?[network.input]);
        let mut inputs = context.inputs().to_vec();
        let mut trials = Vec::new();
        let mut together = own.clone();
        let mut changes = Vec::new();
        for region in tried {
            together = without(region.region, atlas, &together, &neutral);
            changes.push((region.name.clone(), without(region.region, atlas, &own, &neutral)));
        }
        // Near 0 or 100%, no one region moves the risk much.
        changes
            .extend((tried.len() > 1).then(|| (say!(replaced_all, count = tried.len()), together)));
        for (index, (name, planar)) in changes.iter().enumerate() {
            inputs[network.input] = atlas.form.in_model_layout(planar);
            let progress = progress.part(1, 2).part(index, changes.len());
            let prediction = network.predict(&inputs, &progress).await?[context.output];
            trials.push(RegionTrial { name: name.clone().capitalised(), prediction });
        }
        let choices = shares.regions.iter().map(|it| it.name.clone().capitalised()).collect();
        let (is_picture, baseline) = (atlas.is_picture(), shares.baseline);
        Ok(Replaced { choices, trials, is_picture, against: shares.against, baseline })
    }

    fn provenance(&self, _: &Replaced, context: &CaseContext) -> Vec<Provenance> {
        let own = context.network.provenance(say!(replaced_method));
        vec![Provenance { scale: Scale::Response, ..own }]
    }

    fn present(&self, found: &Replaced, about: &AboutCase, panel: &mut Panel) {
        let bar = |label: Text, to: f64| {
            let change = to - about.prediction;
            Bar {
                tooltip: say!(plot_branch, label = &label, figure = about.figure(to)),
                label,
                detail: effect(about).text(change),
                from: about.prediction,
                to,
                effect: about.figure(to),
                tone: tone(change, about),
            }
        };
        let dot = |label, at| Bar {
            from: at,
            detail: Text::default(),
            tone: Tone::Total,
            ..bar(label, at)
        };
        let mut bars = vec![dot(say!(replaced_nothing), about.prediction)];
        bars.extend(found.trials.iter().map(|it| bar(it.name.clone(), it.prediction)));
        // It sets the scale, so that a small change looks small.
        bars.push(dot(found.against.clone().capitalised(), found.baseline));
        let guide = say!(replaced_guide, is_picture = found.is_picture, baseline = &found.against);
        let row = |bar: &Bar| vec![bar.label.clone(), bar.effect.clone(), bar.detail.clone()];
        let columns = [say!(replaced_column), about.noun().heading(), say!(plot_effect)];
        let axis_label = about.predicted().capitalised();
        let chart = Chart {
            title: say!(section_replaced),
            summary: Text::semicolons(bars.iter().map(|bar| bar.tooltip.clone())),
            caption: guide.clone().then(say!(replaced_caution)),
            table: Table::new(columns, bars.iter().map(row)),
            drawing: Drawing::Bars(Bars { bars, chained: false, axis: axis(about), axis_label }),
        };
        panel.guide(guide);
        panel.chart(say!(replaced_method).capitalised(), chart);
        panel.hint(say!(replaced_caution));
    }
}

/// A signal is bridged by a straight line, since a flat stretch would leave two steps in it.
fn without(region: usize, atlas: &Atlas, own: &[f32], neutral: &[f32]) -> Vec<f32> {
    if atlas.is_picture() {
        let chosen = |(at, label)| if label == region { neutral[at] } else { own[at] };
        return atlas.labels().enumerate().map(chosen).collect();
    }
    let mut changed = own.to_vec();
    let start = region / atlas.part_count() * atlas.length();
    let channel = &mut changed[start..start + atlas.length()];
    for (_, run) in atlas.runs().into_iter().filter(|it| it.0 == region % atlas.part_count()) {
        let before = run.start.checked_sub(1).map(|at| channel[at]);
        let after = channel.get(run.end).copied();
        let [from, to] =
            [before.or(after), after.or(before)].map(|end| end.unwrap_or(neutral[start]));
        let steps = (run.len() + 1) as f32;
        for (step, value) in (1..).zip(&mut channel[run]) {
            *value = from + (to - from) * step as f32 / steps;
        }
    }
    changed
}
