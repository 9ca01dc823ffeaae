//! What a network attends to, and whether that is what moves its result.

use bedside_attribution::{Attended, is_transformer};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Shading, full_name, visit_name};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate;
use crate::network::views::firmness::{ALIKE, judged};
use crate::network::views::shares::effect;
use crate::network::{AboutCase, CaseContext, Contributions};
use crate::plot::{Axis, Bar, Bars, Chart, Drawing, Table, Tone};
use crate::present::estimate::places;
use crate::present::{MOST_RANKED, Panel, Subject};
use crate::stats::{by_size, rank_correlation};
use crate::words::{Number, Text, say};

/// With fewer positions, a correlation of ranks means little.
const FEWEST_RANKED: usize = 4;
const MOST_LISTED: usize = 6;
/// Of what counts most. Ranks may match though the most weight is on what counts less than this.
const SLIGHT: f64 = 1.0 / 3.0;

/// Attention has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct AttentionOptions {}

/// Relevance has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct RelevanceOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct AttentionReadings {
    pub readings: Vec<AttentionReading>,
    /// Why any that the card names could not be read.
    pub obstacles: Vec<Text>,
    pub provenance: Provenance,
}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct AttentionReading {
    pub name: Text,
    /// For each of the case's items. A code has its whole visit's.
    pub weights: Vec<f64>,
    /// The weight on what is no code, word or base, such as special tokens.
    pub rest: f64,
    /// From the most weight to the least.
    pub positions: Vec<AttendedPosition>,
    /// Spearman's correlation with how much each position counts. There is none for under four.
    pub agreement: Option<f64>,
    #[serde(skip)]
    is_by_visit: bool,
    #[serde(skip)]
    is_misplaced: bool,
}

/// A visit, a word or a base.
#[derive(Clone, Serialize, Tsify)]
pub struct AttendedPosition {
    pub name: Text,
    pub weight: f64,
    /// The sum of its contributions, in the prediction's own unit.
    pub share: f64,
    /// The sum of their sizes.
    pub size: f64,
}

impl Method for AttentionOptions {
    type Context = CaseContext;
    type Output = AttentionReadings;

    fn place() -> Option<Place> {
        Place::within(Section::Attention, say!(attention_name))
    }

    fn applies(context: &CaseContext) -> Applies {
        let is_named = context.network.whole_card.outputs.attention.shown().next().is_some();
        if is_named { super::applies(context) } else { Applies::No }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<AttentionReadings> {
        let own = context.contributions(&progress.part(0, 2)).await?;
        let explaining = context.explaining(context.seed)?;
        let names: Vec<_> = context.network.whole_card.outputs.attention.shown().collect();
        let mut found = AttentionReadings::new(say!(attention_method), context);
        for (index, name) in names.iter().enumerate() {
            let progress = progress.part(1, 2).part(index, names.len());
            let quoted = Text::quoted(name);
            match explaining.items().attention(name, explaining.options.target, &progress).await {
                Err(error) if error.does_not_apply() => {
                    found.obstacles.push(say!(attention_unread, name = quoted));
                }
                attended => {
                    let name = if names.len() > 1 {
                        say!(attention_of, name = quoted)
                    } else {
                        say!(attention_name)
                    };
                    found.readings.push(AttentionReading::of(name, attended?, &own, context));
                }
            }
        }
        Ok(found)
    }

    fn provenance(&self, found: &AttentionReadings, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &AttentionReadings, about: &AboutCase, panel: &mut Panel) {
        panel.guide(say!(attention_no_sign, noun = about.noun()));
        for reading in &found.readings {
            if found.readings.len() > 1 {
                panel.heading(reading.name.clone());
            }
            reading.present(about, panel);
        }
        found.end(panel);
    }
}

impl Method for RelevanceOptions {
    type Context = CaseContext;
    type Output = AttentionReadings;

    fn place() -> Option<Place> {
        Place::headed(Section::Attention, say!(relevance_question))
    }

    fn applies(context: &CaseContext) -> Applies {
        if is_transformer(&context.network.graph) { super::applies(context) } else { Applies::No }
    }

    /// Its readings are relevance, rollout, and the last layer's attention.
    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<AttentionReadings> {
        let own = context.contributions(&progress.part(0, 2)).await?;
        let explaining = context.explaining(context.seed)?;
        let mut found = AttentionReadings::new(say!(relevance_method), context);
        let mut layered = match explaining
            .items()
            .through_layers(explaining.options.target, &progress.part(1, 2))
            .await
        {
            Err(error) if error.does_not_apply() => {
                found.obstacles.push(say!(relevance_unread));
                return Ok(found);
            }
            layered => layered?,
        };
        // Relevance has no unit, so it is given as shares.
        let Attended { weights, positions, rest } = &mut layered.relevance;
        let firsts =
            (0..weights.len()).filter(|&item| !positions[..item].contains(&positions[item]));
        let whole = (*rest + firsts.map(|item| weights[item]).sum::<f64>()).max(f64::MIN_POSITIVE);
        weights.iter_mut().chain([rest]).for_each(|weight| *weight /= whole);

        let mut relevance =
            AttentionReading::of(say!(relevance_name), layered.relevance, &own, context);
        // It is only of what speaks for the result.
        relevance.compare_with(&|it| it.share);
        found.readings = vec![
            relevance,
            AttentionReading::of(say!(relevance_rollout), layered.rollout, &own, context),
            AttentionReading::of(say!(relevance_last), layered.last, &own, context),
        ];
        Ok(found)
    }

    fn provenance(&self, found: &AttentionReadings, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &AttentionReadings, about: &AboutCase, panel: &mut Panel) {
        let noun = about.noun();
        let guides = [
            say!(relevance_guide, noun),
            say!(relevance_rollout_guide).then(say!(attention_no_sign, noun)),
        ];
        for (reading, guide) in found.readings.iter().zip(guides) {
            panel.heading(reading.name.clone());
            panel.guide(guide);
            reading.present(about, panel);
        }
        found.end(panel);
    }
}

impl AttentionReadings {
    fn new(method: Text, context: &CaseContext) -> Self {
        let provenance = context.network.provenance(method);
        Self { readings: Vec::new(), obstacles: Vec::new(), provenance }
    }

    fn end(&self, panel: &mut Panel) {
        self.obstacles.iter().for_each(|obstacle| panel.warn(obstacle.clone()));
        if self.readings.iter().any(|it| it.agreement.is_some()) {
            panel.hint(say!(attention_small_print, alike = places(ALIKE, 1)));
        }
    }
}

impl AttentionReading {
    fn of(name: Text, found: Attended, own: &Contributions, context: &CaseContext) -> Self {
        let placed =
            found.positions.iter().enumerate().filter_map(|(item, at)| Some(((*at)?, item)));
        let mut members = std::collections::BTreeMap::<usize, Vec<usize>>::new();
        placed.for_each(|(position, item)| members.entry(position).or_default().push(item));
        // A visit with one code is still named as a visit, unless each code has a position.
        let visit = |item: usize| context.items()[item].group;
        let mut visits: Vec<_> = members.values().map(|items| visit(items[0])).collect();
        visits.dedup();
        let is_by_visit = visits.len() == members.len() && !visits.contains(&None);
        let position = |items: &Vec<usize>| AttendedPosition {
            name: match visit(items[0]).filter(|_| is_by_visit) {
                Some(visit) => visit_name(&context.case, visit),
                None => full_name(&context.case, items[0]),
            },
            weight: found.weights[items[0]],
            share: items.iter().map(|&item| own.risk[item]).sum(),
            size: items.iter().map(|&item| own.risk[item].abs()).sum(),
        };
        let all: Vec<_> = members.values().map(position).collect();
        let order = by_size(&all.iter().map(|it| it.weight).collect::<Vec<_>>());
        let positions = order.into_iter().map(|place| all[place].clone()).collect();
        let mut reading = Self {
            name,
            weights: found.weights,
            rest: found.rest,
            positions,
            agreement: None,
            is_by_visit,
            is_misplaced: false,
        };
        reading.compare_with(&|it| it.size);
        reading
    }

    fn compare_with(&mut self, count: &dyn Fn(&AttendedPosition) -> f64) {
        let (weights, counts): (Vec<_>, Vec<_>) =
            self.positions.iter().map(|it| (it.weight, count(it))).unzip();
        self.agreement =
            (weights.len() >= FEWEST_RANKED).then(|| rank_correlation(&weights, &counts));
        self.is_misplaced = counts.iter().any(|&own| own > 0.0 && counts[0] < SLIGHT * own);
    }

    fn present(&self, about: &AboutCase, panel: &mut Panel) {
        let sizes: Vec<_> = self.positions.iter().map(|it| it.size).collect();
        let Some(&largest) = by_size(&sizes).first() else { return };
        let [most, counting] = [0, largest].map(|place| &self.positions[place].name);
        let firsts = say!(attention_firsts, most, counting, is_same = largest == 0).capitalised();
        match self.agreement.map(judged) {
            Some((is_alike, likeness)) => {
                let passed = is_alike && !self.is_misplaced;
                let detail = firsts.then(say!(attention_match, likeness, count = sizes.len()));
                panel.verdict(passed, say!(attention_verdict, passed), detail);
            }
            None => panel.text(firsts),
        }
        if self.is_by_visit {
            panel.chart(self.name.clone(), self.bars(about));
        } else {
            let (title, measure) = (self.name.clone(), self.name.clone());
            let written = |weight, _, _: &Subject| percent(weight);
            Shading { title, measure, is_signed: false, written }.draw(&self.weights, about, panel);
            panel.table(say!(attention_table), self.table(MOST_LISTED, about));
        }
        if self.rest >= 0.005 {
            panel.hint(say!(attention_rest, share = narrate::share(self.rest)));
        }
    }

    fn table(&self, most: usize, about: &Subject) -> Table {
        let row = |it: &AttendedPosition| {
            vec![it.name.clone().capitalised(), percent(it.weight), effect(about).text(it.share)]
        };
        let columns = [say!(ranking_name), self.name.clone(), say!(retain_contribution)];
        Table::new(columns, self.positions.iter().take(most).map(row))
    }

    /// A timeline would add a visit's weight up once for each of its codes.
    fn bars(&self, about: &Subject) -> Chart {
        let bar = |it: &AttendedPosition| {
            let (label, figure) = (it.name.clone().capitalised(), percent(it.weight));
            let detail = say!(attention_contribution, effect = effect(about).text(it.share));
            let tooltip = say!(plot_branch, label = &label, figure = &figure);
            Bar {
                label,
                detail,
                from: 0.0,
                to: it.weight,
                effect: figure,
                tone: Tone::Accent,
                tooltip,
            }
        };
        let bars: Vec<_> = self.positions.iter().take(MOST_RANKED).map(bar).collect();
        let largest = Text::semicolons(bars.iter().take(3).map(|bar| bar.tooltip.clone()));
        let axis_label = self.name.clone();
        Chart {
            title: self.name.clone(),
            summary: say!(map_summary, largest),
            caption: Text::default(),
            table: self.table(usize::MAX, about),
            drawing: Drawing::Bars(Bars { bars, chained: false, axis: Axis::Percent, axis_label }),
        }
    }
}

fn percent(weight: f64) -> Text {
    Number::fixed(100.0 * weight, 1).percent().into()
}
