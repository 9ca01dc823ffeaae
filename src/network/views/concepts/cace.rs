//! CaCE (Goyal et al., 2019): what a concept does to the prediction, from pairs of cases that differ in it alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::chart::{Row, change_ruler, change_text, chart};
use super::columns::{Given, MOST_CONCEPTS, PAIR, columns, find, given};
use super::examples::{SHOWN, Telling};
use super::mean_change;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Scale;
use crate::network::{AboutCases, CasesContext};
use crate::plot::{Chart, Shelf};
use crate::present::Panel;
use crate::records::is_unmeasured;
use crate::stats::proportion::Estimate;
use crate::stats::{by_size, mean, order, spaced};
use crate::words::{Number, Text, say};
use crate::{Error, Result};

const FEWEST_PAIRS: usize = 3;
/// Of the cases that have one name in the column of pairs: an original, and its variants.
const MOST_IN_GROUP: usize = 64;
/// So many pairs choose what the tiles show.
const MOST_COMPARED: usize = 24;

/// The options of CaCE.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct CaceOptions {
    /// Columns of the cases' table, as for TCAV.
    pub concepts: Vec<String>,
    /// The column in which the cases of a pair have one name. By default "pair".
    pub pairs: Option<String>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Cace {
    /// From the largest effect down.
    pub concepts: Vec<PairedConcept>,
    /// Those in which too few pairs differ alone.
    pub omitted: Vec<String>,
    pub provenance: Provenance,
}

#[derive(Clone, Serialize, Tsify)]
pub struct PairedConcept {
    pub name: String,
    pub pairs: usize,
    /// Pairs that were left out, since they differ in another concept too.
    pub mixed: usize,
    /// The mean prediction with the concept, less that without.
    pub effect: Estimate,
    /// The rows of a few pairs, with it and without, among the cases that pass the input check.
    pub shown: Vec<[usize; 2]>,
    #[serde(skip)]
    shelves: Vec<Shelf>,
}

impl Method for CaceOptions {
    type Context = CasesContext;
    type Output = Cace;

    fn place() -> Option<Place> {
        Place::folded(Section::Concepts, say!(cace_title), Some(say!(cace_method)))
    }

    fn applies(context: &CasesContext) -> Applies {
        let has_pairs = columns(context).iter().any(|own| own.is_called(PAIR));
        if has_pairs { Applies::Yes } else { Applies::Needs(say!(cace_how)) }
    }

    async fn run(&self, context: &CasesContext, progress: &Progress) -> Result<Cace> {
        let column = find(context, self.pairs.as_deref().unwrap_or(PAIR))?;
        let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (row, &cell) in column.cells.iter().enumerate().filter(|own| !is_unmeasured(own.1)) {
            groups.entry(cell).or_default().push(row);
        }
        let groups: Vec<_> = groups.into_values().collect();
        if groups.iter().any(|own| own.len() > MOST_IN_GROUP) {
            let (name, most) = (Text::quoted(column.name), MOST_IN_GROUP);
            return Err(Error::Refused(say!(cace_large_group, name, most)));
        }
        let asked = given(context, &self.concepts, &BTreeMap::new())?;
        if asked.len() > MOST_CONCEPTS {
            let (count, most) = (asked.len(), MOST_CONCEPTS);
            return Err(Error::Refused(say!(concepts_too_many, count, most)));
        }
        // A pair must agree in every concept that is known, whichever were asked about.
        let plain = given(context, &[], &BTreeMap::new())?;
        let known: Vec<_> = plain.iter().chain(&asked).collect();
        let (mut found, mut omitted) = (Vec::new(), Vec::new());
        for (index, concept) in asked.iter().enumerate() {
            let progress = progress.part(index, asked.len());
            match paired(concept, &known, &groups, context, &progress).await? {
                Some(own) => found.push(own),
                None => omitted.push(concept.name.clone()),
            }
        }
        let effects: Vec<_> = found.iter().map(|own| own.effect.value).collect();
        let concepts = by_size(&effects).into_iter().map(|at| found[at].clone()).collect();
        let exact = Provenance::exact(say!(cace_method), &context.network.head, Scale::Response);
        Ok(Cace { concepts, omitted, provenance: Provenance { exact: false, ..exact } })
    }

    fn provenance(&self, found: &Cace, _: &CasesContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Cace, about: &AboutCases, panel: &mut Panel) {
        if !found.omitted.is_empty() {
            let fewest = FEWEST_PAIRS.max(about.audience.fewest());
            panel.text(say!(cace_omitted, names = Text::listed(&found.omitted), fewest));
        }
        if found.concepts.is_empty() {
            return panel.guide(say!(cace_how));
        }
        let row = |own: &PairedConcept| {
            let mut row = Row::of_change(Text::verbatim(&own.name), own.effect, about);
            row.cells.push(Number::count(own.pairs).into());
            row
        };
        let rows = found.concepts.iter().map(row).collect();
        let ruler = change_ruler(say!(cace_axis), about);
        let columns = vec![say!(plot_effect), say!(cace_pairs)];
        let chart = chart(say!(cace_axis), ruler, columns, rows, None, about);
        panel.guide(say!(cace_guide));
        panel.chart(say!(cace_name), chart.captioned(say!(cace_guide), [&found.provenance]));
        for concept in &found.concepts {
            let name = Text::verbatim(&concept.name);
            let change = change_text(concept.effect, about);
            let mixed = (concept.mixed > 0)
                .then(|| say!(cace_mixed, count = about.audience.count(concept.mixed)));
            panel.heading(name.clone());
            panel.text(say!(cace_figures, change, pairs = concept.pairs).then(mixed));
            let title = say!(concepts_examples_of, name = &name);
            panel.of_patients(|panel| {
                panel.chart(name, Chart::gallery(title, concept.shelves.clone()))
            });
        }
    }
}

/// `None` if too few pairs differ in it alone. A group of several cases counts as one pair, by its mean.
async fn paired(
    concept: &Given,
    known: &[&Given],
    groups: &[Vec<usize>],
    context: &CasesContext,
    progress: &Progress,
) -> Result<Option<PairedConcept>> {
    let is_clean = |&[a, b]: &[usize; 2]| {
        let differs = |own: &Given| own.has[a].zip(own.has[b]).is_some_and(|(a, b)| a != b);
        known.iter().all(|own| own.name == concept.name || !differs(own))
    };
    let (mut changes, mut firsts, mut mixed) = (Vec::new(), Vec::new(), 0);
    for (done, group) in groups.iter().enumerate() {
        let side = |has| group.iter().copied().filter(move |&row| concept.has[row] == Some(has));
        let all: Vec<_> = side(true).flat_map(|a| side(false).map(move |b| [a, b])).collect();
        let clean: Vec<_> = all.iter().copied().filter(is_clean).collect();
        if let Some(&first) = clean.first() {
            let change = |&[a, b]: &[usize; 2]| context.predictions[a] - context.predictions[b];
            changes.push(mean(clean.iter().map(change)));
            firsts.push(first);
        } else {
            mixed += usize::from(!all.is_empty());
        }
        progress.reach(done, groups.len()).await;
    }
    if changes.len() < FEWEST_PAIRS.max(context.audience.fewest()) {
        return Ok(None);
    }
    // They span the pairs, from the smallest change to the largest.
    let ranked = order(&changes);
    let mut compared = Vec::new();
    for place in spaced(MOST_COMPARED, ranked.len()) {
        for row in firsts[ranked[place]] {
            compared.push((row, context.case(row, &progress.rest(1, 1)).await?));
        }
    }
    let labels: Vec<_> = (0..compared.len()).map(|at| f64::from(at.is_multiple_of(2))).collect();
    let telling = Telling::of(&Vec::from_iter(compared.iter().map(|own| &own.1)), &labels);
    let shown = spaced(SHOWN, compared.len() / 2);
    let shelf = |side: usize| {
        let cases = shown.iter().map(|pair| &compared[2 * pair + side]);
        let tiles = cases.map(|(row, case)| telling.tile(*row, case, &[])).collect();
        Shelf { heading: say!(concepts_shelf, has = side == 0), tiles }
    };
    Ok(Some(PairedConcept {
        name: concept.name.clone(),
        pairs: changes.len(),
        mixed,
        effect: mean_change(&changes, context.subject.is_probability()),
        shown: shown.iter().map(|pair| [0, 1].map(|side| compared[2 * pair + side].0)).collect(),
        shelves: vec![shelf(0), shelf(1)],
    }))
}
