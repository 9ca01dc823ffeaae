//! What the model says with each base changed to each other, one at a time.

use std::ops::Range;

use bedside_tokens::dna::base_of;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::items::Shading;
use super::logo::{along, chart};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Scale;
use crate::network::{AboutCase, CaseContext, Content};
use crate::plot::MOST_WHOLE;
use crate::present::Panel;
use crate::stats::by_size;
use crate::words::say;
use crate::{Error, Result};

/// Of a longer sequence than is drawn whole.
const USUAL_BASES: usize = 100;

/// The options of substituting single bases.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct SubstitutionOptions {
    /// The first position, from 1. By default, all of a short sequence, or the 100 bases around
    /// the one that counts most.
    pub from: Option<usize>,
    /// The last position. By default, up to 100 bases are tried.
    pub to: Option<usize>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Substitutions {
    /// The position of the first of `bases`, from 1.
    pub from: usize,
    pub bases: String,
    /// The first and last position that the model reads.
    pub read: [usize; 2],
    /// "ACGT", or "ACGU".
    pub letters: String,
    /// For each of `bases`, the prediction with each of `letters` in its place.
    pub predictions: Vec<[f64; 4]>,
}

impl SubstitutionOptions {
    async fn positions(
        &self,
        read: &Range<usize>,
        context: &CaseContext,
        progress: &Progress,
    ) -> Result<Range<usize>> {
        let start = match (self.from, self.to) {
            (None, None) if read.len() <= MOST_WHOLE => return Ok(read.clone()),
            (None, None) => {
                let (.., shares) =
                    along(&context.case, &context.contributions(progress).await?.risk);
                let centred = by_size(&shares)[0].saturating_sub(USUAL_BASES / 2);
                read.start + centred.min(read.len() - USUAL_BASES)
            }
            (from, _) => from.map_or(read.start, |from| from.wrapping_sub(1)),
        };
        let end = self.to.unwrap_or(read.end.min(start.saturating_add(USUAL_BASES)));
        if !read.contains(&start) || end <= start || end > read.end {
            return Err(Error::Refused(say!(dna_outside, from = read.start + 1, to = read.end)));
        }
        Ok(start..end)
    }
}

impl Method for SubstitutionOptions {
    type Context = CaseContext;
    type Output = Substitutions;

    fn place() -> Option<Place> {
        Place::within(Section::Substitution, say!(section_substitution))
    }

    fn applies(context: &CaseContext) -> Applies {
        Applies::when(matches!(context.content(), Some(Content::Dna(_))))
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<Substitutions> {
        let Some(Content::Dna(strand)) = context.content() else {
            return Err(Error::Refused(say!(tokens_other_kind, is_dna = true)));
        };
        let (dna, read) = (&strand.dna, strand.items().read);
        let positions = self.positions(&read, context, &progress.still()).await?;
        let letters = dna.letters();
        let mut predictions = Vec::new();
        for (done, position) in positions.clone().enumerate() {
            let progress = progress.part(done, positions.len());
            let mut own = [context.prediction; 4];
            for base in (0..4).filter(|&base| Some(base) != base_of(dna.bases()[position])) {
                let changed = strand.with(dna.substituted(position, letters[base]));
                own[base] = context.predict_content(&changed, &progress.part(base, 4)).await?;
            }
            predictions.push(own);
            progress.reach(1, 1).await;
        }
        Ok(Substitutions {
            from: positions.start + 1,
            bases: dna.as_str()[positions].to_owned(),
            read: [read.start + 1, read.end],
            letters: String::from_utf8_lossy(&letters).into_owned(),
            predictions,
        })
    }

    fn provenance(&self, _: &Substitutions, context: &CaseContext) -> Vec<Provenance> {
        let own = context.network.provenance(say!(dna_substitution_method));
        vec![Provenance { scale: Scale::Response, ..own }]
    }

    fn present(&self, found: &Substitutions, about: &AboutCase, panel: &mut Panel) {
        let Substitutions { from, bases, read, letters, predictions } = found;
        let changes: Vec<_> =
            predictions.iter().flatten().map(|own| own - about.prediction).collect();
        let name = |cell: usize| {
            let (base, letter) = (&bases[cell / 4..=cell / 4], &letters[cell % 4..=cell % 4]);
            say!(dna_substituted, base, letter, position = from + cell / 4, is_own = base == letter)
        };
        let title = say!(dna_substitution_method).capitalised();
        let shading = Shading::of_effects(title.clone(), say!(plot_effect));
        let sequence = (from - 1, bases.as_bytes());
        let chart = chart(sequence, letters.clone().into_bytes(), &changes, &name, &shading, about);
        let to = from + bases.len() - 1;
        let part = ([*from, to] != *read).then(|| say!(dna_substitution_part, from = *from, to));
        panel.guide(say!(dna_substitution_guide, noun = about.noun()).then(part));
        panel.chart(title, chart);
        panel.hint(say!(dna_substitution_caution));
    }
}
