//! What the model relies on among the reference cases: the codes, words or stretches that count most.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::WORK;
use super::groups::{general_name, grouped};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::network::views::shares::{effect, tone};
use crate::network::views::steps::axis;
use crate::network::{AboutCases, CasesContext, spelt};
use crate::plot::{Bar, Bars, Chart, Drawing, Table};
use crate::present::{MOST_RANKED, Panel};
use crate::stats::{by_size, mean, mean_and_error, sample, seeded};
use crate::words::{Text, say};
use crate::{Error, Result};

/// The fewest is what may be shown to anyone.
const USUAL_SAMPLE: [usize; 2] = [12, 300];
/// What a step of a case's contributions costs, in forward passes.
const PASSES_PER_STEP: usize = 3;
const MOST_LISTED: usize = 50;

/// The options of the reference cases' most important items.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct ItemImportanceOptions {
    /// The most cases to explain. By default 12 to 300, by the network's size.
    pub sample: Option<usize>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct ItemImportance {
    /// How many were explained.
    pub cases: usize,
    /// Up to 50, the most important first. For the public, only those that ten cases have.
    pub items: Vec<ImportantItem>,
    pub provenance: Provenance,
    #[serde(skip)]
    kind: String,
}

/// Its figures are in the prediction's own unit.
#[derive(Clone, Serialize, Tsify)]
pub struct ImportantItem {
    /// The code, the word in lower case, or the bases.
    pub key: String,
    pub name: Text,
    /// How many have it.
    pub cases: usize,
    /// Its mean contribution among those.
    pub share: f64,
    /// The mean size of its contribution among all, with zero for a case that lacks it.
    pub importance: f64,
    /// That mean's standard error.
    pub error: f64,
}

impl Method for ItemImportanceOptions {
    type Context = CasesContext;
    type Output = ItemImportance;

    fn place() -> Option<Place> {
        Place::within(Section::ClassMaps, say!(section_reliance))
    }

    fn applies(context: &CasesContext) -> Applies {
        Applies::when(context.network.has_items() && context.size() > 0)
    }

    async fn run(&self, context: &CasesContext, progress: &Progress) -> Result<ItemImportance> {
        let first = context.case(0, &progress.still()).await?;
        let mut provenance = first.contributions(&progress.still()).await?.provenance.clone();
        let passes = PASSES_PER_STEP * provenance.samples.unwrap_or(1);
        let affordable = (2 * WORK / first.network.graph.cost().work.max(1)) as usize / passes;
        let most = match self.sample {
            Some(0) => return Err(Error::Argument("sample must be at least 1.".to_owned())),
            asked => asked.unwrap_or(affordable.clamp(USUAL_SAMPLE[0], USUAL_SAMPLE[1])),
        };
        let drawn = sample(most, context.size(), &mut seeded(context.seed));
        let cases = drawn.len();
        // Each one's name, and its contribution in each case.
        let mut found = BTreeMap::<String, (Text, Vec<(usize, f64)>)>::new();
        for (done, &place) in drawn.iter().enumerate() {
            let progress = progress.part(done, cases);
            let case = context.case(place, &progress.still()).await?;
            for group in grouped(&case, &case.contributions(&progress).await?.risk) {
                let name = general_name(&case, group.items[0]).unwrap_or(group.name);
                let shares = &mut found.entry(group.key).or_insert((name, Vec::new())).1;
                match shares.last_mut().filter(|last| last.0 == done) {
                    Some(last) => last.1 += group.share,
                    None => shares.push((done, group.share)),
                }
            }
        }
        let item = |(key, (name, shares)): (String, (Text, Vec<(usize, f64)>))| {
            let mut sizes: Vec<_> = shares.iter().map(|it| it.1.abs()).collect();
            sizes.resize(cases, 0.0);
            let (importance, error) = mean_and_error(&sizes);
            let share = mean(shares.iter().map(|it| it.1));
            ImportantItem { key, name, cases: shares.len(), share, importance, error }
        };
        // A rare word may be a patient's name.
        let all: Vec<_> =
            found.into_iter().map(item).filter(|it| context.audience.allows(it.cases)).collect();
        let order = by_size(&all.iter().map(|it| it.importance).collect::<Vec<_>>());
        provenance.samples = None;
        provenance.exact &= cases == context.size();
        provenance.seed = (!provenance.exact).then_some(context.seed);
        Ok(ItemImportance {
            cases,
            items: order.into_iter().take(MOST_LISTED).map(|place| all[place].clone()).collect(),
            provenance,
            kind: spelt(&context.network.form.kind),
        })
    }

    fn provenance(&self, found: &ItemImportance, _: &CasesContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &ItemImportance, about: &AboutCases, panel: &mut Panel) {
        if found.items.is_empty() {
            return panel.text(say!(item_importance_none));
        }
        let patients = about.audience.patients(found.cases);
        let guide = say!(item_importance_guide, patients, kind = found.kind.as_str());
        panel.guide(guide.clone());
        panel.chart(
            say!(item_importance_name),
            found.chart(about).captioned(guide, [&found.provenance]),
        );
        let error = found.items.iter().map(|it| it.error).fold(f64::NAN, f64::max);
        if error.is_finite() {
            panel.error = say!(item_lime_error, error = effect(about).error(error));
        }
        panel.hint(say!(item_importance_caution).then(panel.error.clone()));
    }
}

impl ItemImportance {
    fn chart(&self, about: &AboutCases) -> Chart {
        let effect = effect(about);
        let bar = |it: &ImportantItem| {
            let patients = about.audience.patients(it.cases);
            let detail = say!(item_importance_detail, patients, effect = effect.text(it.share));
            let figure = effect.size(it.importance);
            Bar {
                tooltip: say!(plot_bar, label = &it.name, detail = &detail, effect = &figure),
                label: it.name.clone(),
                detail,
                from: 0.0,
                to: it.importance,
                effect: figure,
                tone: tone(it.share, about),
            }
        };
        let bars: Vec<_> = self.items.iter().take(MOST_RANKED).map(bar).collect();
        let row = |it: &ImportantItem| {
            let cases = about.audience.count(it.cases);
            vec![it.name.clone(), effect.size(it.importance), cases, effect.text(it.share)]
        };
        let title = say!(item_importance_name);
        let columns = [
            say!(ranking_name),
            title.clone(),
            say!(item_importance_cases),
            say!(item_importance_share),
        ];
        Chart {
            title: say!(cohort_chart_title, title = &title, subject = about.predicted()),
            summary: say!(map_summary, largest = Bar::first_few(&bars)),
            caption: Text::default(),
            table: Table::new(columns, self.items.iter().map(row)),
            drawing: Drawing::Bars(Bars {
                bars,
                chained: false,
                axis: axis(about),
                axis_label: title,
            }),
        }
    }
}
