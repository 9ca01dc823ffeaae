//! A sequence whose letters are as tall as what they add.

use std::rc::Rc;

use bedside_tokens::dna::by_base;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::items::Shading;
use super::shares::{error, largest};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::network::dna::named;
use crate::network::{AboutCase, Case, CaseContext, Content, Contributions};
use crate::plot::{Bases, Chart, Drawing, Table};
use crate::present::{Block, Panel};
use crate::schema::InputKind;
use crate::stats::by_size;
use crate::words::{Text, say};
use crate::{Error, Result};

const MOST_MENTIONED: usize = 3;
const MOST_LISTED: usize = 100;

/// It has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct LogoOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct SequenceLogo {
    /// The position of the first base that the model read, from 1.
    pub from: usize,
    pub bases: String,
    /// What each adds to the score, and to the prediction. A k-mer's is shared among its bases.
    pub margins: Vec<f64>,
    pub shares: Vec<f64>,
    #[serde(skip)]
    contributions: Rc<Contributions>,
}

/// Where the read bases start, their letters, and a value for each from one for each item.
pub(super) fn along(case: &Case, values: &[f64]) -> (usize, Vec<u8>, Vec<f64>) {
    if let Some(Content::Dna(strand)) = case.content.as_deref() {
        let own = strand.items();
        let bases = strand.dna.bases()[own.read.clone()].to_vec();
        return (own.read.start, bases, by_base(&own.items, values, own.read));
    }
    // No card says which number is which base.
    let mut sums = Vec::new();
    for (item, value) in case.windows.iter().flat_map(|window| &window.items).zip(values) {
        sums.resize(sums.len().max(item.place + 1), 0.0);
        sums[item.place] += value;
    }
    (0, vec![b' '; sums.len()], sums)
}

/// Draws any value for each item.
pub fn logo(about: &AboutCase, values: &[f64], shading: &Shading) -> Block {
    let (start, bases, values) = along(&about.case, values);
    let name = |base: usize| match bases[base] {
        b' ' => say!(item_position, number = start + base + 1),
        letter => named(&char::from(letter).to_string(), start + base),
    };
    let chart = chart((start, &bases), Vec::new(), &values, &name, shading, about);
    Block::Chart(shading.title.clone(), Box::new(chart))
}

/// A logo, or with `letters` a map. `name` is given a place among the values.
pub(super) fn chart(
    sequence: (usize, &[u8]),
    letters: Vec<u8>,
    values: &[f64],
    name: &dyn Fn(usize) -> Text,
    shading: &Shading,
    about: &AboutCase,
) -> Chart {
    let (full, order) = (largest(values), by_size(values));
    let figure = |place: usize| shading.figure(values[place], full, about);
    let mention = |place: usize| say!(plot_branch, label = name(place), figure = figure(place));
    let shade = |value: &f64| if full > 0.0 { (value / full) as f32 } else { 0.0 };
    let shades: Vec<_> = values.iter().map(shade).collect();
    let first = |count: usize| order.iter().copied().take(count);
    let summary = |count| say!(map_summary, largest = Text::semicolons(first(count).map(mention)));
    let bases = Bases::new(sequence, letters, &shades, &mention, (shading.key(about), summary(1)));
    Chart {
        title: shading.title.clone(),
        summary: summary(MOST_MENTIONED),
        caption: Text::default(),
        table: Table::new(
            [say!(dna_base), shading.measure.clone()],
            first(MOST_LISTED).map(|place| vec![name(place), figure(place)]),
        ),
        drawing: Drawing::Bases(Box::new(bases)),
    }
}

impl Method for LogoOptions {
    type Context = CaseContext;
    type Output = SequenceLogo;

    fn place() -> Option<Place> {
        Place::within(Section::Why, say!(dna_logo_title))
    }

    fn applies(context: &CaseContext) -> Applies {
        Applies::when(context.network.form.kind == InputKind::Sequence)
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<SequenceLogo> {
        if context.network.form.kind != InputKind::Sequence {
            return Err(Error::Refused(say!(tokens_other_kind, is_dna = true)));
        }
        let contributions = context.contributions(progress).await?;
        let (start, bases, margins) = along(&context.case, &contributions.margin);
        let (.., shares) = along(&context.case, &contributions.risk);
        let bases = String::from_utf8_lossy(&bases).trim().to_owned();
        Ok(SequenceLogo { from: start + 1, bases, margins, shares, contributions })
    }

    fn provenance(&self, found: &SequenceLogo, _: &CaseContext) -> Vec<Provenance> {
        vec![found.contributions.provenance.clone()]
    }

    fn present(&self, found: &SequenceLogo, about: &AboutCase, panel: &mut Panel) {
        let shading = Shading::of_effects(say!(dna_logo_title), say!(plot_effect));
        let baseline = &found.contributions.baseline;
        panel.error = error(found.contributions.gap(about.prediction), about);
        panel.heading(say!(dna_logo_title));
        panel.guide(say!(dna_logo_guide, noun = about.noun(), baseline));
        panel.blocks.push(logo(about, &found.contributions.risk, &shading));
    }
}
