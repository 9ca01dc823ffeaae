//! ACE (Ghorbani et al., 2019): cases are cut into segments, and those that a layer sees alike are a concept.
//!
//! A segment keeps its place and size, on the baseline. The paper enlarges it to fill the frame, which would
//! change a heart rate or a lesion's size.

use std::slice::from_ref;

use bedside_attribution::{Layout, Removal, Result, Segments, Values};
use bedside_job::Progress;
use bedside_stats::ward::Tree;
use bedside_stats::{order, sample, seeded};

use crate::{Contrast, Probe, Reading, centre, dot, unit};

/// About so many segments of a case, at each resolution.
const RESOLUTIONS: [usize; 2] = [9, 25];
pub const SEGMENTS: usize = RESOLUTIONS[0] + RESOLUTIONS[1];
/// The paper's. Fewer are cut if they give enough concepts.
const MOST_CLUSTERS: usize = 25;
/// A cluster from fewer cases is those patients' own, and no concept.
const FEWEST_CASES: usize = 3;
/// On each side of a concept's contrast.
const MOST_CONTRASTED: usize = 50;

pub struct Search<'a> {
    pub probe: Probe<'a>,
    /// Which of the network's inputs is the signal or image.
    pub input: usize,
    pub layout: Layout,
    /// The most concepts to find.
    pub count: usize,
    pub seed: u64,
}

pub struct Specimen<'a> {
    pub inputs: &'a [Vec<f32>],
    /// What stands in for the parts of its signal or image that are left out.
    pub blank: Vec<f32>,
}

pub struct Concept {
    /// One segment of each case that has the concept, from the most typical on.
    pub examples: Vec<Example>,
    pub segments: usize,
    /// The TCAV score, of its segments against the others.
    pub share: f64,
    /// For each case, how strongly its segments in the concept show it, in all.
    pub amounts: Vec<f64>,
}

pub struct Example {
    pub case: usize,
    /// For each sample or pixel.
    pub marked: Vec<bool>,
    /// The case's prediction, less that without the concept's segments.
    pub effect: f64,
}

struct Piece {
    case: usize,
    resolution: usize,
    segment: usize,
    /// The layer's for it alone, less those for the blank.
    values: Vec<f32>,
}

/// The cases, cut up.
struct Cut<'a> {
    cases: &'a [Specimen<'a>],
    readings: Vec<Reading>,
    /// For each case and resolution.
    segments: Vec<[Segments; 2]>,
    pieces: Vec<Piece>,
}

impl Search<'_> {
    /// With each case's score.
    pub async fn run(
        &self,
        cases: &[Specimen<'_>],
        progress: &Progress,
    ) -> Result<(Vec<Concept>, Vec<f64>)> {
        let cut = self.cut(cases, &progress.part(0, 2)).await?;
        let clusters = self.clusters(&cut.pieces, &progress.part(2, 4)).await;
        let mut concepts = Vec::new();
        for (index, members) in clusters.iter().enumerate() {
            let progress = progress.part(3, 4).part(index, clusters.len());
            concepts.push(self.concept(&cut, members, &progress).await?);
        }
        Ok((concepts, cut.readings.iter().map(|own| own.score).collect()))
    }

    async fn cut<'a>(&self, cases: &'a [Specimen<'a>], progress: &Progress) -> Result<Cut<'a>> {
        let layouts = from_ref(&self.layout);
        let mut cut = Cut { cases, readings: Vec::new(), segments: Vec::new(), pieces: Vec::new() };
        for (case, specimen) in cases.iter().enumerate() {
            let progress = progress.part(case, cases.len()).still();
            let all = RESOLUTIONS.map(|count| {
                if self.layout.is_signal() {
                    Segments::across_channels(layouts, count)
                } else {
                    Segments::superpixels(layouts, from_ref(&specimen.inputs[self.input]), count)
                }
            });
            let nothing = self.keeping(specimen, &all[0], &|_| false, Removal::Baseline);
            let blank = self.probe.values(&nothing, &progress).await?;
            for (resolution, segments) in all.iter().enumerate() {
                let sizes = segments.sizes();
                for segment in (0..segments.count).filter(|&own| sizes[own] > 0.0) {
                    let alone =
                        self.keeping(specimen, segments, &|own| own == segment, Removal::Baseline);
                    let mut values = self.probe.values(&alone, &progress).await?;
                    values.iter_mut().zip(&blank).for_each(|(value, blank)| *value -= blank);
                    cut.pieces.push(Piece { case, resolution, segment, values });
                }
            }
            cut.readings.push(self.probe.read(specimen.inputs, &progress).await?);
            cut.segments.push(all);
        }
        Ok(cut)
    }

    fn keeping(
        &self,
        specimen: &Specimen,
        segments: &Segments,
        is_kept: &dyn Fn(usize) -> bool,
        removal: Removal,
    ) -> Values {
        let kept: Vec<_> = (0..segments.count).map(is_kept).collect();
        let (own, blank) = (from_ref(&specimen.inputs[self.input]), from_ref(&specimen.blank));
        let mut inputs = specimen.inputs.to_vec();
        inputs[self.input] =
            segments.keeping(&kept, own, blank, from_ref(&self.layout), removal).remove(0);
        inputs
    }

    /// The places of each one's pieces, ascending.
    async fn clusters(&self, pieces: &[Piece], progress: &Progress) -> Vec<Vec<usize>> {
        let mut distances = Vec::with_capacity(pieces.len() * pieces.len() / 2);
        for (place, a) in pieces.iter().enumerate() {
            distances.extend(pieces[place + 1..].iter().map(|b| distance(&a.values, &b.values)));
            progress.reach(place, pieces.len()).await;
        }
        let tree = Tree::new(&mut distances, pieces.len());
        // Pieces that are the very same would be parted at random.
        let most = MOST_CLUSTERS.min(tree.distinct());
        let mut best: Vec<Vec<usize>> = Vec::new();
        for count in self.count.min(most)..=most {
            let mut clusters = vec![Vec::new(); count];
            for (piece, cluster) in tree.cut(count).into_iter().enumerate() {
                clusters[cluster].push(piece);
            }
            clusters.retain(|own| {
                own.chunk_by(|&a, &b| pieces[a].case == pieces[b].case).count() >= FEWEST_CASES
            });
            if clusters.len() > best.len() && best.len() < self.count {
                best = clusters;
            }
        }
        best
    }

    async fn concept(
        &self,
        cut: &Cut<'_>,
        members: &[usize],
        progress: &Progress,
    ) -> Result<Concept> {
        let pieces: Vec<_> = members.iter().map(|&place| &cut.pieces[place]).collect();
        let values: Vec<_> = pieces.iter().map(|piece| &piece.values[..]).collect();
        let middle = centre(&values);
        let typical: Vec<_> = middle.iter().map(|&value| value as f32).collect();
        let direction = unit(middle);
        let mut amounts = vec![0.0; cut.cases.len()];
        for piece in &pieces {
            amounts[piece.case] += dot(&piece.values, &direction);
        }
        let mut examples: Vec<Example> = Vec::new();
        for place in order(&Vec::from_iter(values.iter().map(|own| distance(own, &typical)))) {
            let Piece { case, resolution, segment, .. } = *pieces[place];
            if examples.iter().all(|own| own.case != case) {
                let labels = &cut.segments[case][resolution].labels[0];
                let is_marked = |at| labels[self.layout.index(0, at)] as usize == segment;
                let marked = (0..self.layout.positions()).map(is_marked).collect();
                let effect = self.effect(cut, case, &pieces, &progress.still()).await?;
                examples.push(Example { case, marked, effect });
            }
        }
        let share = self.share(cut, members, progress).await;
        Ok(Concept { examples, segments: members.len(), share, amounts })
    }

    /// Only the finest of the case's pieces are removed, so that little else goes with them.
    async fn effect(
        &self,
        cut: &Cut<'_>,
        case: usize,
        pieces: &[&Piece],
        progress: &Progress,
    ) -> Result<f64> {
        let own = || pieces.iter().filter(|piece| piece.case == case);
        let finest = own().map(|piece| piece.resolution).max().unwrap_or(0);
        let is_kept = |segment| own().all(|it| (it.resolution, it.segment) != (finest, segment));
        let segments = &cut.segments[case][finest];
        let without = self.keeping(&cut.cases[case], segments, &is_kept, Removal::Interpolation);
        let left = self.probe.score(&without, progress).await?;
        Ok(self.probe.prediction(cut.readings[case].score) - self.probe.prediction(left))
    }

    /// NaN if there is nothing to tell it from.
    async fn share(&self, cut: &Cut<'_>, members: &[usize], progress: &Progress) -> f64 {
        let rest = (0..cut.pieces.len()).filter(|place| members.binary_search(place).is_err());
        let mut random = seeded(self.seed);
        let mut drawn = |places: &[usize]| -> Vec<&[f32]> {
            let chosen = sample(MOST_CONTRASTED, places.len(), &mut random);
            chosen.into_iter().map(|at| &cut.pieces[places[at]].values[..]).collect()
        };
        let (examples, others) = (drawn(members), drawn(&Vec::from_iter(rest)));
        if others.len() < 2 {
            return f64::NAN;
        }
        let slopes: Vec<_> = cut.readings.iter().map(|own| &own.slopes[..]).collect();
        Contrast::new(&examples, &others, progress).await.sensitivity(&slopes).share
    }
}

fn distance(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(a - b).powi(2)).sum::<f64>().sqrt()
}
