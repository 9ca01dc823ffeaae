//! Concepts that nobody has named: parts of the reference cases that the network sees alike.

use bedside_concepts::MOST_PLAYERS;
use bedside_concepts::ace::{Concept, Example, SEGMENTS, Search, Specimen};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::chart::{Row, change_ruler, change_text, chart};
use super::examples::{SHOWN, Telling};
use super::shap::ConceptShap;
use super::{affordable, mean_change, probe};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate;
use crate::network::{AboutCases, Baseline, CasesContext};
use crate::plot::{Chart, Shelf};
use crate::present::Panel;
use crate::stats::proportion::Estimate;
use crate::stats::{by_size, sample, seeded};
use crate::words::{Number, Text, say};
use crate::{Error, Result};

/// By the network's size.
const CASES: [usize; 2] = [12, 40];
const USUAL_COUNT: usize = 6;
/// Groups that account for less of the score get a warning.
const COMPLETE: f64 = 0.5;

/// The options of ACE.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct AceOptions {
    /// The most concepts to find, from 2 to 10. By default 6. A report has them only if it is given.
    pub count: Option<usize>,
    /// By default, what the network's last layer is given.
    pub layer: Option<String>,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Ace {
    /// From the largest effect down.
    pub concepts: Vec<FoundConcept>,
    /// How many were cut up.
    pub cases: usize,
    pub concept_shap: Option<ConceptShap>,
    /// Whether all of the score passes through the layer.
    pub is_whole: bool,
    pub provenance: Provenance,
}

#[derive(Clone, Serialize, Tsify)]
pub struct FoundConcept {
    /// A letter, since a cluster has no name of its own.
    pub name: Text,
    pub segments: usize,
    /// One for each case that has it, from the most typical on.
    pub examples: Vec<ConceptSegment>,
    /// Those cases' mean prediction, less that with its segments removed.
    pub effect: Estimate,
    /// The TCAV score of its segments against the others.
    pub score: f64,
    #[serde(skip)]
    shelf: Shelf,
}

#[derive(Clone, Serialize, Tsify)]
pub struct ConceptSegment {
    /// Among the cases that pass the input check.
    pub row: usize,
    /// Its first sample in the window that was scored, or its top row and left column of pixels.
    pub from: Vec<usize>,
    /// The same, just past its end.
    pub to: Vec<usize>,
}

impl Method for AceOptions {
    type Context = CasesContext;
    type Output = Ace;

    fn place() -> Option<Place> {
        Place::folded(Section::Concepts, say!(ace_title), Some(say!(ace_name)))
    }

    /// Its concepts mean nothing to those who may not see their examples.
    fn applies(context: &CasesContext) -> Applies {
        if context.network.has_items() || !context.audience.sees_patients() {
            Applies::No
        } else if context.size() < CASES[0] {
            Applies::Needs(say!(ace_needs, fewest = CASES[0]))
        } else {
            Applies::Yes
        }
    }

    fn is_reported(&self) -> bool {
        self.count.is_some()
    }

    async fn run(&self, context: &CasesContext, progress: &Progress) -> Result<Ace> {
        if Self::applies(context) != Applies::Yes {
            return Err(Error::Refused(say!(ace_needs, fewest = CASES[0])));
        }
        let count = self.count.unwrap_or(USUAL_COUNT);
        if !(2..=MOST_PLAYERS).contains(&count) {
            return Err(Error::Argument(format!("count must be from 2 to {MOST_PLAYERS}.")));
        }
        let (network, seed, layer) = (&context.network, context.seed, self.layer.as_deref());
        let (probe, is_whole) = probe(network, context.output, layer)?;
        let rows = sample(affordable(&probe, SEGMENTS, CASES)?, context.size(), &mut seeded(seed));
        let (mut cases, mut specimens) = (Vec::new(), Vec::new());
        for &row in &rows {
            cases.push(context.case(row, &progress.still()).await?);
        }
        for case in &cases {
            let blank = case.baseline(Baseline::Neutral)?.swap_remove(network.input);
            specimens.push(Specimen { inputs: case.inputs(), blank });
        }
        let search = Search { probe, input: network.input, layout: network.layout(), count, seed };
        let (found, scores) = search.run(&specimens, &progress.part(0, 1)).await?;

        let effect = |own: &Concept| {
            let changes: Vec<_> = own.examples.iter().map(|it| it.effect).collect();
            mean_change(&changes, context.subject.is_probability())
        };
        let telling = Telling::of(&Vec::from_iter(&cases), &scores);
        let (mut concepts, mut amounts) = (Vec::new(), Vec::new());
        let ranked = by_size(&Vec::from_iter(found.iter().map(|own| effect(own).value)));
        for (place, letter) in ranked.into_iter().zip('A'..) {
            let Concept { examples, segments, share, .. } = &found[place];
            let name = say!(ace_concept, letter = letter.to_string());
            let tile = |own: &Example| telling.tile(rows[own.case], &cases[own.case], &own.marked);
            let heading = say!(ace_shelf, name = &name, count = examples.len(), all = rows.len());
            let segment = |own: &Example| bounds(rows[own.case], &own.marked, &network.form.extent);
            concepts.push(FoundConcept {
                name,
                segments: *segments,
                examples: examples.iter().map(segment).collect(),
                effect: effect(&found[place]),
                score: *share,
                shelf: Shelf { heading, tiles: examples.iter().take(SHOWN).map(tile).collect() },
            });
            amounts.push(found[place].amounts.clone());
        }
        let names = concepts.iter().map(|own| own.name.clone()).collect();
        let concept_shap = ConceptShap::of(names, &amounts, &scores, &progress.rest(1, 1)).await;
        let layer = layer.map(Text::quoted).unwrap_or(say!(concepts_last_layer));
        let method = say!(ace_method, layer, baseline = Baseline::Neutral.name(network));
        let provenance = Provenance::estimate(method, &network.head, seed).sampling(rows.len());
        Ok(Ace { concepts, cases: rows.len(), concept_shap, is_whole, provenance })
    }

    fn provenance(&self, found: &Ace, _: &CasesContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Ace, about: &AboutCases, panel: &mut Panel) {
        let Some(first) = found.concepts.first() else { return panel.text(say!(ace_none)) };
        let row = |own: &FoundConcept| {
            let mut row = Row::of_change(own.name.clone(), own.effect, about);
            row.cells.extend([Number::count(own.examples.len()).into(), narrate::share(own.score)]);
            row
        };
        let rows = found.concepts.iter().map(row).collect();
        let columns = vec![say!(plot_effect), say!(ace_cases), say!(tcav_score)];
        let ruler = change_ruler(say!(ace_axis), about);
        let chart = chart(say!(ace_axis), ruler, columns, rows, None, about);
        let shelves = found.concepts.iter().map(|own| own.shelf.clone()).collect();
        panel.guide(say!(ace_guide, count = found.cases));
        if !found.is_whole {
            panel.warn(say!(concepts_bypassed));
        }
        if found.concept_shap.as_ref().is_some_and(|own| own.completeness.value < COMPLETE) {
            panel.warn(say!(ace_incomplete));
        }
        panel.text(say!(
            ace_largest,
            name = &first.name,
            change = change_text(first.effect, about)
        ));
        panel.chart(say!(ace_name), chart.captioned(say!(ace_hint), [&found.provenance]));
        panel.hint(say!(ace_hint));
        let title = say!(ace_examples);
        panel.of_patients(|panel| panel.chart(title.clone(), Chart::gallery(title, shelves)));
        found.concept_shap.iter().for_each(|own| own.present(about, panel));
    }
}

fn bounds(row: usize, marked: &[bool], extent: &[usize]) -> ConceptSegment {
    let across = extent[extent.len() - 1];
    let (mut from, mut to) = ([usize::MAX; 2], [0; 2]);
    for at in (0..marked.len()).filter(|&at| marked[at]) {
        for (axis, place) in [at / across, at % across].into_iter().enumerate() {
            (from[axis], to[axis]) = (from[axis].min(place), to[axis].max(place + 1));
        }
    }
    let [from, to] = [from, to].map(|ends| ends[2 - extent.len()..].to_vec());
    ConceptSegment { row, from, to }
}
