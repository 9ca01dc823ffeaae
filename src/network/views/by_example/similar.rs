//! The reference cases that are nearest to this one in what the network's last layer is given.

use std::rc::Rc;

use bedside_concepts::MOST_VALUES;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Peer, digest, peers, with_reference};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::kept::Key;
use crate::methods::{Applies, Method, Place, Section};
use crate::network::views::concepts::examples::Telling;
use crate::network::views::concepts::{BUDGET, probe};
use crate::network::views::miniature::{Focus, of_case};
use crate::network::{AboutCase, CaseContext, Window};
use crate::plot::{Chart, Miniature, Shelf, Table, Tile};
use crate::present::estimate::{amount, places};
use crate::present::{Block, Panel};
use crate::stats::{by_size, order, quantile, spaced};
use crate::words::{Text, say};
use crate::{Error, Result};

const MOST_SHOWN: usize = 12;
/// That are searched, by the network's size.
const CASES: [usize; 2] = [40, 2000];
/// Enough to choose the channels that a tile shows.
const TELLING_CASES: usize = 60;

/// The options of the search for similar cases.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default)]
pub struct SimilarCasesOptions {
    /// From 1 to 12. Default: 4.
    pub count: usize,
}

impl Default for SimilarCasesOptions {
    fn default() -> Self {
        Self { count: 4 }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct SimilarCases {
    /// The nearest first.
    pub cases: Vec<SimilarCase>,
    /// Why there are none.
    pub withheld: Option<Text>,
    /// How many reference cases there are, but for the patient's own.
    pub others: usize,
    /// How many of them were compared with it.
    pub searched: usize,
    /// The median of their distances.
    pub usual_distance: Option<f64>,
    /// Whether all of the score passes through the representation.
    pub is_whole: bool,
    pub provenance: Provenance,
    #[serde(skip)]
    own: Option<Miniature>,
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct SimilarCase {
    /// Among the cases that pass the input check.
    pub row: usize,
    pub name: Text,
    /// Euclidean, in the representation.
    pub distance: f64,
    pub prediction: f64,
    /// 1 or 0, or a regression's true value.
    pub outcome: Option<f64>,
    #[serde(skip)]
    miniature: Miniature,
}

impl Method for SimilarCasesOptions {
    type Context = CaseContext;
    type Output = SimilarCases;

    fn place() -> Option<Place> {
        Place::within(Section::Similar, say!(similar_question))
    }

    fn applies(context: &CaseContext) -> Applies {
        match probe(&context.network, context.output, None) {
            Ok(_) => with_reference(context),
            Err(_) => Applies::No,
        }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<SimilarCases> {
        if !(1..=MOST_SHOWN).contains(&self.count) {
            return Err(Error::Argument(format!("The count is from 1 to {MOST_SHOWN}.")));
        }
        let network = &context.network;
        let all = peers(context, &progress.part(0, 3)).await?;
        let own = represent(context, context.window(), &progress.part(1, 3).still()).await?;
        let paid = (BUDGET / network.graph.cost().work.max(1) as f64) as usize;
        let most = paid.clamp(CASES[0], CASES[1]).min(MOST_VALUES / own.len().max(1));
        // With the patient's own among them, so that every patient shares this work.
        let sample: Vec<_> = spaced(most, all.len()).into_iter().map(|at| &all[at]).collect();
        let theirs = represent_all(context, &sample, own.len(), &progress.rest(1, 3)).await?;
        let (mut searched, mut distances) = (Vec::new(), Vec::new());
        for (&peer, values) in sample.iter().zip(theirs.iter()).filter(|own| !own.0.is_own) {
            let squares = own.iter().zip(values).map(|(a, b)| f64::from(a - b).powi(2));
            distances.push(squares.sum::<f64>().sqrt());
            searched.push(peer);
        }
        let mut found = SimilarCases {
            cases: Vec::new(),
            withheld: None,
            others: all.iter().filter(|peer| !peer.is_own).count(),
            searched: searched.len(),
            usual_distance: None,
            is_whole: probe(network, context.output, None)?.1,
            provenance: network.provenance(say!(similar_method)).against(searched.len()),
            own: None,
        };
        if theirs.iter().any(|values| values.len() != own.len()) {
            return Ok(SimilarCases { withheld: Some(say!(similar_free_size)), ..found });
        }
        if searched.is_empty() {
            return Ok(SimilarCases { withheld: Some(say!(similar_none)), ..found });
        }

        let draw = drawing(context, &searched, &progress.rest(1, 1)).await?;
        let outcomes = context.outcomes.as_ref().and_then(|read| read());
        for at in order(&distances).into_iter().take(self.count) {
            let Peer { row, case, prediction, .. } = *searched[at];
            found.cases.push(SimilarCase {
                row,
                name: case.name.clone(),
                distance: distances[at],
                prediction,
                outcome: outcomes
                    .as_ref()
                    .filter(|all| all.is_known(row))
                    .map(|all| all.values[row]),
                miniature: draw(&searched[at].context(context)?),
            });
        }
        let usual_distance = Some(quantile(&mut distances, 0.5));
        Ok(SimilarCases { usual_distance, own: Some(draw(context)), ..found })
    }

    fn provenance(&self, found: &SimilarCases, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &SimilarCases, about: &AboutCase, panel: &mut Panel) {
        let instead = vec![Block::Text(say!(similar_private))];
        panel.of_patients_or(instead, |panel| found.tell(about, panel));
    }
}

async fn represent(
    context: &CaseContext,
    window: &Window,
    progress: &Progress,
) -> Result<Vec<f32>> {
    let network = context.network.for_window(window)?;
    let (probe, _) = probe(&network, context.output, None)?;
    Ok(probe.values(&window.inputs, progress).await?)
}

/// It ends with the first whose size is not `size`.
async fn represent_all(
    context: &CaseContext,
    peers: &[&Peer<'_>],
    size: usize,
    progress: &Progress,
) -> Result<Rc<Vec<Vec<f32>>>> {
    let kept = &context.network.lowered.kept;
    let key = Key::new("representations").counts(&[context.output, size]).text(&digest(peers));
    if let Some(known) = kept.get(&key) {
        return Ok(known);
    }
    let mut all: Vec<Vec<f32>> = Vec::new();
    for (done, peer) in peers.iter().enumerate() {
        all.push(represent(context, peer.window(), &progress.part(done, peers.len())).await?);
        if all[done].len() != size {
            break;
        }
    }
    Ok(kept.keep(key, all.len() * size / 2, all))
}

type Draw = Box<dyn Fn(&CaseContext) -> Miniature>;

/// Tiles show the channels that go most with the predictions, or the items that count most for this patient.
async fn drawing(context: &CaseContext, peers: &[&Peer<'_>], progress: &Progress) -> Result<Draw> {
    if context.network.has_items() {
        let shares = &context.contributions(progress).await?.risk;
        let keys: Vec<_> =
            by_size(shares).into_iter().map(|at| context.items()[at].key.clone()).collect();
        return Ok(Box::new(move |case| of_case(case, &Focus { keys: &keys, ..Focus::default() })));
    }
    let (mut cases, mut predictions) = (Vec::new(), Vec::new());
    for at in spaced(TELLING_CASES, peers.len()) {
        cases.push(peers[at].context(context)?);
        predictions.push(peers[at].prediction);
    }
    let telling = Telling::of(&Vec::from_iter(&cases), &predictions);
    Ok(Box::new(move |case| telling.tile(0, case, &[]).miniature))
}

impl SimilarCases {
    fn tell(&self, about: &AboutCase, panel: &mut Panel) {
        let (Some(miniature), Some(usual)) = (self.own.clone(), self.usual_distance) else {
            return panel.text(self.withheld.clone().unwrap_or_default());
        };
        let outcome = |case: &SimilarCase| match case.outcome {
            None => say!(similar_outcome, outcome = "unknown"),
            Some(value) if !about.is_probability() => amount(value),
            Some(value) => say!(similar_outcome, outcome = if value > 0.0 { "had" } else { "not" }),
        };
        let tile = |case: &SimilarCase| {
            let figure = about.figure(case.prediction);
            let label = say!(similar_tile, name = &case.name, figure, outcome = outcome(case));
            Tile { label, miniature: case.miniature.clone(), patient: Some(case.row) }
        };
        let label = say!(similar_own_tile, figure = about.figure(about.prediction));
        let own = vec![Tile { label, miniature, patient: None }];
        let shelves = vec![
            Shelf { heading: say!(reasons_this_patient), tiles: own },
            Shelf { heading: say!(similar_name), tiles: self.cases.iter().map(tile).collect() },
        ];
        let guide = say!(similar_guide, searched = self.searched);
        let sampled =
            (self.searched < self.others).then(|| say!(similar_sampled, all = self.others));
        panel.guide(guide.clone().then(sampled));
        if !self.is_whole {
            panel.warn(say!(similar_bypassed));
        }
        let caution = say!(similar_caution);
        let chart = Chart::gallery(say!(similar_name), shelves);
        panel.chart(
            say!(similar_name),
            chart.captioned(guide.then(caution.clone()), [&self.provenance]),
        );
        let row = |case: &SimilarCase| {
            let distance = places(case.distance / usual, 2);
            vec![case.name.clone(), about.figure(case.prediction), outcome(case), distance]
        };
        let columns = [
            say!(similar_case),
            say!(similar_prediction),
            say!(similar_outcome_column),
            say!(similar_distance),
        ];
        let patients = self.cases.iter().map(|case| case.row).collect();
        let table = Table { patients, ..Table::new(columns, self.cases.iter().map(row)) };
        panel.table(say!(similar_table), table);
        panel.hint(caution);
    }
}
