//! A small tree that imitates the model (CART; Breiman et al., 1984).

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::explain::Provenance;
use crate::job::Progress;
use crate::workspace::context::CohortContext;
use ndarray::Axis;

use crate::Result;
use crate::audit::{Split, Study};
use crate::explain::Setting;
use crate::explain::rules::cart::{Cart, Growth};
use crate::explain::rules::{Clause, splittable};
use crate::methods::{Method, Place, Section};
use crate::plot::{Branch, Chart, Drawing, Table};
use crate::present::estimate::places;
use crate::present::{AboutCohort, Panel};
use crate::stats::{extent, mean};
use crate::words::{Text, say};

const MOST_VALUES: usize = 300_000;
const GROWTH: Growth = Growth { depth: 3, leaves: 8, fewest_rows: 10 };
const LEAST_R2: f64 = 0.7;

/// The surrogate tree has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct SurrogateOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Surrogate {
    /// Each parent before its children.
    pub nodes: Vec<SurrogateNode>,
    /// Against the model's predictions, on the rows that were held out.
    pub r2: f64,
    pub poor: bool,
    /// How many it was fitted and tested on.
    pub patients: usize,
    /// The third of them that it was tested on.
    pub held_out: usize,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct SurrogateNode {
    pub depth: usize,
    /// Null for the root.
    pub condition: Option<Clause>,
    pub prediction: f64,
    pub patients: usize,
    pub leaf: bool,
}

impl Method for SurrogateOptions {
    type Context = CohortContext;
    type Output = Surrogate;

    fn place() -> Option<Place> {
        Place::within(Section::Simplicity, say!(surrogate_title))
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Surrogate> {
        let study = context.study(progress).await?;
        let players = study.target().players();
        let most_rows = (MOST_VALUES / players.len().max(1)).clamp(600, 10_000);
        let Split { fitted, held_out } = study.split(most_rows)?;
        progress.reach(0, 1).await;

        let rows = study.cohort.rows.select(Axis(0), &fitted);
        let targets: Vec<_> = fitted.iter().map(|&row| study.predictions[row]).collect();
        let tree = Cart::fit(rows.view(), &targets, &splittable(study.schema(), players), GROWTH);
        let r2 = r2(study, &tree, &held_out);
        let settings = [
            (Setting::HeldOut, held_out.len() as f64),
            (Setting::Depth, GROWTH.depth as f64),
            (Setting::FewestInLeaf, GROWTH.fewest_rows as f64),
        ];
        Ok(Surrogate {
            nodes: nodes(study, &tree),
            r2,
            poor: r2 < LEAST_R2,
            patients: fitted.len() + held_out.len(),
            held_out: held_out.len(),
            provenance: study.provenance(say!(method_surrogate), fitted.len(), &settings),
        })
    }

    fn provenance(&self, found: &Surrogate, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Surrogate, about: &AboutCohort, panel: &mut Panel) {
        let fit = say!(surrogate_fit, r2 = places(found.r2, 2));
        panel.error = fit.clone();
        let warning = found.poor.then(|| say!(surrogate_warning));
        panel.verdict(!found.poor, say!(surrogate_verdict, poor = found.poor), fit.then(warning));
        let chart = found.chart(about).captioned(say!(caption_surrogate), [&found.provenance]);
        panel.chart(say!(surrogate_title), about.titled(chart));
        panel.hint(say!(
            cohort_fitted_on,
            sample = about.sampled(found.patients),
            count = found.held_out
        ));
    }
}

fn r2(study: Study, tree: &Cart, rows: &[usize]) -> f64 {
    let error = |guess: &dyn Fn(usize) -> f64| {
        mean(rows.iter().map(|&row| (study.predictions[row] - guess(row)).powi(2)))
    };
    let centre = mean(rows.iter().map(|&row| study.predictions[row]));
    let variance = error(&|_| centre).max(1e-24);
    1.0 - error(&|row| tree.leaf(study.cohort.rows.row(row)).mean()) / variance
}

fn nodes(study: Study, tree: &Cart) -> Vec<SurrogateNode> {
    let mut nodes = Vec::new();
    let mut pending = vec![0];
    while let Some(place) = pending.pop() {
        let node = &tree.nodes[place];
        pending.extend(node.children.into_iter().flatten().rev());
        nodes.push(SurrogateNode {
            depth: node.depth,
            condition: node.edge.as_ref().map(|edge| study.clause(edge)),
            prediction: node.mean(),
            patients: node.count,
            leaf: node.children.is_none(),
        });
    }
    nodes
}

impl Surrogate {
    fn chart(&self, about: &AboutCohort) -> Chart {
        let [low, high] = extent(self.nodes.iter().map(|node| node.prediction).chain([0.0]));
        let branch = |node: &SurrogateNode| Branch {
            depth: node.depth,
            label: node.label(),
            figure: about.figure(node.prediction),
            strength: node.leaf.then(|| (node.prediction - low) / (high - low)),
        };
        let cells = |node: &SurrogateNode| {
            let indented =
                (0..node.depth).fold(node.label(), |label, _| say!(surrogate_nested, label));
            vec![indented, about.audience.count(node.patients), about.figure(node.prediction)]
        };
        let noun = about.noun();
        let columns = [say!(surrogate_branch), say!(cohort_patients), say!(cohort_average, noun)];
        let sample = about.sampled(self.patients);
        Chart {
            caption: Text::default(),
            title: say!(surrogate_chart_title, noun, sample, r2 = places(self.r2, 2)),
            summary: say!(
                surrogate_summary,
                count = self.nodes.iter().filter(|node| node.leaf).count()
            ),
            table: Table::new(columns, self.nodes.iter().map(cells)),
            drawing: Drawing::Tree(self.nodes.iter().map(branch).collect()),
        }
    }
}

impl SurrogateNode {
    fn label(&self) -> Text {
        self.condition
            .as_ref()
            .map_or_else(|| say!(surrogate_everyone), |clause| clause.text.clone())
    }
}
