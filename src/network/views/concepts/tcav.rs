//! Whether the model relies on concepts of which the user gives examples.

use std::collections::BTreeMap;
use std::rc::Rc;

use bedside_concepts::{Contrast, MOST_PLAYERS, Reading};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::chart::{Row, chart};
use super::columns::{Given, MOST_CONCEPTS, candidates, given};
use super::examples::{SHOWN, Telling};
use super::shap::ConceptShap;
use super::{affordable, probe};
use crate::audit::ALPHA;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate::{self, Effect, Noun};
use crate::network::views::shares;
use crate::network::{AboutCases, CaseContext, CasesContext};
use crate::plot::{Axis, Chart, Point, Ruler, Series, Shelf, Style, Tone};
use crate::present::Panel;
use crate::present::estimate::p_value;
use crate::stats::{by_size, mean, order, seeded, spaced};
use crate::words::{Number, Text, say};
use crate::{Error, Result};

/// Of a concept's examples, and of the other cases. With fewer, no result could be rare among random sets.
const FEWEST: usize = 5;
/// For one concept, by the network's size.
const CASES: [usize; 2] = [40, 200];
const RANDOM_SETS: usize = 1999;
/// The AUROC below which a direction is not taken to stand for its concept.
const SEPARATE: f64 = 0.7;

/// The options of TCAV.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct TcavOptions {
    /// Columns of the cases' table. By default, each of yes and no but the outcomes, and one called "concept".
    pub concepts: Vec<String>,
    /// For each concept's name, the rows of its examples. They are compared with all the other cases.
    pub sets: BTreeMap<String, Vec<usize>>,
    /// By default, what the network's last layer is given.
    pub layer: Option<String>,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Tcav {
    /// From the largest effect down.
    pub concepts: Vec<TestedConcept>,
    /// Those with too few examples, or too few other cases.
    pub omitted: Vec<String>,
    /// Of those that the layer tells apart.
    pub concept_shap: Option<ConceptShap>,
    /// The score's gradient is the same in every case, so each TCAV score is 0 or 1.
    pub is_linear: bool,
    /// Whether all of the score passes through the layer.
    pub is_whole: bool,
    pub provenance: Provenance,
    #[serde(skip)]
    is_odds: bool,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TestedConcept {
    pub name: String,
    /// How many cases with it were used.
    pub examples: usize,
    /// And how many without.
    pub others: usize,
    /// The share of those cases whose score rises along the concept's direction.
    pub score: f64,
    /// The score's mean slope along that direction.
    pub slope: f64,
    /// That, times the distance from the others to the examples: in log-odds, for a probability.
    pub effect: f64,
    /// The size that the effects of random sets seldom pass.
    pub chance: f64,
    /// Against those sets, with Bonferroni's correction for the number of concepts.
    pub p: f64,
    /// The held-out AUROC with which the direction tells the examples from the others.
    pub separation: f64,
    /// The rows of a few of its examples, among the cases that pass the input check.
    pub shown: Vec<usize>,
    #[serde(skip)]
    shelves: Vec<Shelf>,
    /// For each of the study's first cases, 1 if it has the concept, and otherwise 0.
    #[serde(skip)]
    presence: Vec<f64>,
}

struct Studied {
    row: usize,
    case: CaseContext,
    reading: Reading,
}

struct Study<'a> {
    context: &'a CasesContext,
    layer: Option<&'a str>,
    /// Every row, shuffled. Each sample is taken from its start, so that concepts share their work.
    rows: Vec<usize>,
    /// The first of them, as many as a sample may have.
    first: Vec<Rc<Studied>>,
}

impl Method for TcavOptions {
    type Context = CasesContext;
    type Output = Tcav;

    fn place() -> Option<Place> {
        Place::within(Section::Concepts, say!(section_concepts))
    }

    fn applies(context: &CasesContext) -> Applies {
        if candidates(context).is_empty() {
            Applies::Needs(say!(concepts_how))
        } else {
            Applies::Yes
        }
    }

    async fn run(&self, context: &CasesContext, progress: &Progress) -> Result<Tcav> {
        let fewest = FEWEST.max(context.audience.fewest());
        let (mut given, mut omitted) = (given(context, &self.concepts, &self.sets)?, Vec::new());
        given.retain(|own| {
            let count = |side| own.has.iter().filter(|&&has| has == Some(side)).count();
            let is_enough = count(true).min(count(false)) >= fewest;
            omitted.extend((!is_enough).then(|| own.name.clone()));
            is_enough
        });
        let count = given.len();
        if count > MOST_CONCEPTS {
            return Err(Error::Refused(say!(concepts_too_many, count, most = MOST_CONCEPTS)));
        }
        let layer = self.layer.as_deref();
        let (probe, is_whole) = probe(&context.network, context.output, layer)?;
        let most = if count == 0 { 0 } else { affordable(&probe, 1, CASES)? };
        let mut study =
            Study { context, layer, rows: (0..context.size()).collect(), first: Vec::new() };
        study.rows.shuffle(&mut seeded(context.seed));
        for done in 0..most.min(context.size()) {
            let read = study.read(study.rows[done], &progress.part(0, 2).part(done, most)).await?;
            study.first.push(read);
        }
        let mut tested = Vec::new();
        for (index, concept) in given.iter().enumerate() {
            let progress = progress.part(1, 2).part(index, count + 1);
            let mut own = study.test(concept, count, &progress).await?;
            // A recalibration stretches the log-odds.
            let stretch = probe.target.recalibration.map_or(1.0, |[_, slope]| slope);
            (own.effect, own.slope, own.chance) =
                (own.effect * stretch, own.slope * stretch, own.chance * stretch.abs());
            tested.push(own);
        }
        let effects: Vec<_> = tested.iter().map(|own| own.effect).collect();
        let concepts: Vec<_> = by_size(&effects).into_iter().map(|at| tested[at].clone()).collect();
        let concept_shap = study.shap(&concepts, &progress.part(1, 2).rest(count, count + 1)).await;
        let is_linear =
            study.first.iter().all(|own| own.reading.slopes == study.first[0].reading.slopes);
        let method =
            say!(tcav_method, layer = layer.map(Text::quoted).unwrap_or(say!(concepts_last_layer)));
        let provenance =
            Provenance::estimate(method, &context.network.head, context.seed).sampling(RANDOM_SETS);
        let is_odds = probe.target.risk(0.0).is_some();
        Ok(Tcav { concepts, omitted, concept_shap, is_linear, is_whole, provenance, is_odds })
    }

    fn provenance(&self, found: &Tcav, _: &CasesContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Tcav, about: &AboutCases, panel: &mut Panel) {
        if !found.omitted.is_empty() {
            let (names, fewest) =
                (Text::listed(&found.omitted), FEWEST.max(about.audience.fewest()));
            panel.text(say!(tcav_omitted, names, fewest));
        }
        if found.concepts.is_empty() {
            return panel.guide(say!(concepts_how));
        }
        let notes = Text::sentences([
            say!(tcav_hint, sets = RANDOM_SETS, level = Number::exact(ALPHA)),
            if found.is_linear { say!(tcav_linear) } else { say!(tcav_first_order) },
        ]);
        panel.guide(say!(tcav_guide));
        if !found.is_whole {
            panel.warn(say!(concepts_bypassed));
        }
        let chart = found.chart(about).captioned(notes.clone(), [&found.provenance]);
        panel.chart(say!(tcav_name), chart);
        panel.hint(notes);
        for concept in &found.concepts {
            let name = Text::verbatim(&concept.name);
            panel.heading(name.clone());
            panel.text(concept.told(found.effect()));
            let title = say!(concepts_examples_of, name = &name);
            panel.of_patients(|panel| {
                panel.chart(name, Chart::gallery(title, concept.shelves.clone()))
            });
        }
        found.concept_shap.iter().for_each(|own| own.present(about, panel));
    }
}

impl Study<'_> {
    async fn read(&self, row: usize, progress: &Progress) -> Result<Rc<Studied>> {
        if let Some(known) = self.first.iter().find(|own| own.row == row) {
            return Ok(Rc::clone(known));
        }
        let case = self.context.case(row, &progress.still()).await?;
        let (probe, _) = probe(&case.network, case.output, self.layer)?;
        let reading = probe.read(case.inputs(), progress).await?;
        if self.first.first().is_some_and(|own| own.reading.values.len() != reading.values.len()) {
            return Err(Error::Refused(say!(concepts_free_layer)));
        }
        Ok(Rc::new(Studied { row, case, reading }))
    }

    /// As one of `count` concepts.
    async fn test(
        &self,
        concept: &Given,
        count: usize,
        progress: &Progress,
    ) -> Result<TestedConcept> {
        let [with, without] = [true, false].map(|side| {
            Vec::from_iter(self.rows.iter().copied().filter(|&row| concept.has[row] == Some(side)))
        });
        let most = self.first.len();
        let examples = with.len().min(most - without.len().min(most / 2));
        let mut all = Vec::new();
        for &row in with[..examples].iter().chain(without.iter().take(most - examples)) {
            all.push(self.read(row, &progress.still()).await?);
        }
        let values: Vec<_> = all.iter().map(|own| &own.reading.values[..]).collect();
        let slopes: Vec<_> = all.iter().map(|own| &own.reading.slopes[..]).collect();
        let (with, without) = values.split_at(examples);
        let contrast = Contrast::new(with, without, &progress.part(0, 2)).await;
        let (level, seed) = (ALPHA / count as f64, self.context.seed + 1);
        let chance = contrast.chance(&slopes, RANDOM_SETS, level, seed, &progress.part(1, 2)).await;
        let (found, direction) = (contrast.sensitivity(&slopes), contrast.direction());

        let labels: Vec<_> = (0..all.len()).map(|place| f64::from(place < examples)).collect();
        let telling = Telling::of(&Vec::from_iter(all.iter().map(|own| &own.case)), &labels);
        let along = order(&Vec::from_iter(all.iter().map(|own| own.reading.along(&direction))));
        // The furthest along it would make even a random set look like a concept, so they span their side.
        let shelf = |has: bool| {
            let side = Vec::from_iter(along.iter().filter(|&&place| (place < examples) == has));
            let shown = spaced(SHOWN, side.len()).into_iter().map(|at| &all[*side[at]]);
            let tiles = shown.map(|own| telling.tile(own.row, &own.case, &[]));
            Shelf { heading: say!(concepts_shelf, has), tiles: tiles.collect() }
        };
        let shelves = vec![shelf(true), shelf(false)];
        Ok(TestedConcept {
            name: concept.name.clone(),
            examples,
            others: without.len(),
            score: found.share,
            slope: found.slope,
            effect: found.effect,
            chance: chance.reach,
            p: (chance.p * count as f64).min(1.0),
            separation: contrast.separation(),
            shown: shelves[0].tiles.iter().filter_map(|tile| tile.patient).collect(),
            shelves,
            presence: self.presence(concept, &direction, all.split_at(examples)),
        })
    }

    /// Not how far a case lies along the direction, which also follows whatever goes with the concept, and would
    /// give a decoy the cause's credit. The direction only decides for a case that the table says nothing of.
    fn presence(
        &self,
        concept: &Given,
        direction: &[f64],
        (with, without): (&[Rc<Studied>], &[Rc<Studied>]),
    ) -> Vec<f64> {
        let along = |own: &Rc<Studied>| own.reading.along(direction);
        let middle = mean(with.iter().map(along)).midpoint(mean(without.iter().map(along)));
        let has = |own: &Rc<Studied>| concept.has[own.row].unwrap_or_else(|| along(own) > middle);
        self.first.iter().map(|own| f64::from(has(own))).collect()
    }

    /// A concept that the network does not recognise is left out.
    async fn shap(&self, concepts: &[TestedConcept], progress: &Progress) -> Option<ConceptShap> {
        let players =
            || concepts.iter().filter(|own| own.separation >= SEPARATE).take(MOST_PLAYERS);
        let readings = || self.first.iter().map(|own| &own.reading);
        let amounts: Vec<_> = players().map(|own| own.presence.clone()).collect();
        let names = players().map(|own| Text::verbatim(&own.name)).collect();
        ConceptShap::of(names, &amounts, &Vec::from_iter(readings().map(|own| own.score)), progress)
            .await
    }
}

impl TestedConcept {
    fn is_beyond_chance(&self) -> bool {
        // The correction's product may round upwards.
        self.p <= ALPHA * (1.0 + 1e-9)
    }

    fn told(&self, effect: Effect) -> Text {
        let verdict = match (self.is_beyond_chance(), self.separation >= SEPARATE) {
            (true, true) if self.effect > 0.0 => "raises",
            (true, true) => "lowers",
            (true, false) => "doubtful",
            (false, true) => "unused",
            (false, false) => "unseen",
        };
        say!(tcav_verdict, verdict).then(say!(
            tcav_figures,
            effect = effect.text(self.effect),
            p = p_value(self.p),
            score = narrate::share(self.score),
            examples = self.examples,
            others = self.others,
            area = Number::fixed(self.separation, 2)
        ))
    }
}

impl Tcav {
    fn effect(&self) -> Effect {
        if self.is_odds {
            Effect::Multiplies { noun: Noun::Odds, slope: 1.0 }
        } else {
            Effect::Adds { noun: Noun::Score }
        }
    }

    fn chart(&self, about: &AboutCases) -> Chart {
        let row = |own: &TestedConcept| Row {
            name: Text::verbatim(&own.name),
            value: own.effect,
            span: None,
            tone: if own.is_beyond_chance() {
                shares::tone(own.effect, about)
            } else {
                Tone::Total
            },
            cells: vec![
                self.effect().text(own.effect),
                p_value(own.p),
                narrate::share(own.score),
                Number::fixed(own.separation, 2).into(),
            ],
        };
        let chance = |(place, own): (usize, &TestedConcept)| Point {
            span: Some([-own.chance, own.chance]),
            ..Point::at(0.0, place as f64)
        };
        let points = self.concepts.iter().enumerate().map(chance);
        let random = Series::new(say!(tcav_random_range), Style::Dots, Tone::Accent, points);
        let axis = if self.is_odds { Axis::Log { origin: 0.0, slope: 1.0 } } else { Axis::Linear };
        let ruler = Ruler::new(say!(tcav_axis, is_odds = self.is_odds), axis, &[0.0]);
        let columns = vec![
            say!(plot_effect),
            say!(tcav_random_sets),
            say!(tcav_score),
            say!(tcav_separation),
        ];
        let rows = self.concepts.iter().map(row).collect();
        chart(say!(tcav_name), ruler, columns, rows, Some(random), about)
    }
}
