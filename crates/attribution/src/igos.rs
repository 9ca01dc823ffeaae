//! I-GOS (Qi, Khorram and Li, 2019): the small, smooth mask whose removal undoes the score.
//!
//! A free mask finds noise that fools the network. So this one is coarse, is penalised for roughness,
//! and descends along integrated gradients that are taken under noise.

use bedside_job::Progress;
use bedside_stats::{Random, seeded};

use crate::enlarge::Enlargement;
use crate::segments::cells;
use crate::subject::check_finite;
use crate::values::{add_scaled, difference, noisy, product, zeros_like, zip};
use crate::{Attribution, Error, Layout, Result, Subject, Values};

const ROUNDS: usize = 8;
/// The fewest and the most gradients in a round, unless they are asked for.
const GRADIENTS: [usize; 2] = [4, 10];
const HALVINGS: i32 = 6;
/// What a step of 1 between two cells costs, where removing a cell costs 1.
const ROUGHNESS: f32 = 2.0;
const NOISE: f32 = 0.02;
/// A cell is at least this many samples, or pixels across, and there are at most so many.
const SIGNAL_CELLS: (usize, usize) = (4, 128);
const IMAGE_CELLS: (usize, usize) = (9, 196);

/// The mask over one input, as a plane of cells for each of a signal's channels, or one for an image.
struct Mask<'a> {
    input: usize,
    layout: &'a Layout,
    cells: [usize; 2],
    planes: usize,
    enlargement: Enlargement,
}

/// What is minimised: the share of the score's change that is left, and the mask's penalty.
struct Objective<'a> {
    subject: &'a Subject<'a>,
    mask: Mask<'a>,
    /// The case's difference from the baseline, in the masked input alone.
    change: Values,
    score: f64,
    start: f64,
}

impl Subject<'_> {
    pub(crate) async fn igos(&self, progress: &Progress) -> Result<Attribution> {
        let mask = Mask::new(self.recording()?, &self.layouts);
        let mut bare = self.inputs.to_vec();
        bare[mask.input].clone_from(&self.baseline[mask.input]);
        let score = self.score(self.inputs, &progress.still()).await;
        let start = self.score(&bare, &progress.still()).await;
        check_finite(score - start, &[])?;
        if (score - start).abs() <= 1e-5 * score.abs() {
            return Err(Error::NoDifference);
        }
        let change = difference(self.inputs, &bare);
        let objective = Objective { subject: self, mask, change, score, start };
        let affordable = self.affordable_gradients(GRADIENTS.map(|it| it * ROUNDS)) / ROUNDS;
        let steps = self.options.steps.unwrap_or(affordable);
        let kept = objective.minimise(steps, progress).await?;
        Ok(Attribution { steps, ..Attribution::new(objective.removed(&kept), score) })
    }
}

impl Objective<'_> {
    async fn minimise(&self, steps: usize, progress: &Progress) -> Result<Vec<f32>> {
        let mut random = seeded(self.subject.options.seed);
        let mut kept = vec![1.0; self.mask.planes * self.mask.cells[0] * self.mask.cells[1]];
        let mut least = 1.0;
        'rounds: for round in 0..ROUNDS {
            let progress = progress.part(round, ROUNDS);
            let direction = self.direction(&kept, steps, &mut random, &progress).await?;
            for halvings in 0..HALVINGS {
                let length = 0.5_f32.powi(halvings);
                let tried =
                    zip(&kept, &direction, |it, slope| (it - length * slope).clamp(0.0, 1.0));
                let score = self.subject.score(&self.masked(&tried), &progress.rest(1, 1)).await;
                let value = self.left(score).max(0.0) + self.mask.penalty(&tried).0;
                if value < least {
                    least = value;
                    kept = tried;
                    continue 'rounds;
                }
            }
            break;
        }
        Ok(kept)
    }

    /// Scaled so that the steepest cell that is free to move would move all the way.
    async fn direction(
        &self,
        kept: &[f32],
        steps: usize,
        random: &mut Random,
        progress: &Progress,
    ) -> Result<Vec<f32>> {
        let deviations = self.subject.noise(self.subject.options.noise.unwrap_or(NOISE));
        let mut mean = zeros_like(&self.change);
        for step in 0..steps {
            let share = (step + 1) as f32 / steps as f32;
            let faded: Vec<_> = kept.iter().map(|cell| share * cell).collect();
            let point = noisy(&self.masked(&faded), &deviations, random);
            let (score, gradient) =
                self.subject.gradient(&point, &progress.part(step, steps)).await?;
            // Going past the baseline's score earns nothing.
            if self.left(score) > 0.0 {
                add_scaled(&mut mean, 1.0 / (self.score - self.start) / steps as f64, &gradient);
            }
        }
        let slopes = self.mask.pull(&product(&mean, &self.change)[self.mask.input]);
        let slopes = zip(&slopes, &self.mask.penalty(kept).1, |a, b| a + b);
        let is_free = |cell: f32, slope: f32| if slope > 0.0 { cell > 0.0 } else { cell < 1.0 };
        let free = zip(kept, &slopes, |cell, slope| f32::from(is_free(cell, slope)) * slope.abs());
        let steepest = free.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        Ok(slopes.iter().map(|slope| slope / steepest).collect())
    }

    fn left(&self, score: f64) -> f64 {
        (score - self.start) / (self.score - self.start)
    }

    fn removed(&self, kept: &[f32]) -> Values {
        let mut removed = zeros_like(&self.change);
        removed[self.mask.input] = self.mask.enlarge(&zip(kept, kept, |cell, _| 1.0 - cell));
        removed
    }

    fn masked(&self, kept: &[f32]) -> Values {
        difference(self.subject.inputs, &product(&self.removed(kept), &self.change))
    }
}

impl<'a> Mask<'a> {
    fn new(input: usize, layouts: &'a [Layout]) -> Self {
        let layout = &layouts[input];
        let (smallest, most) = if layout.is_signal() { SIGNAL_CELLS } else { IMAGE_CELLS };
        let cells = cells(layout, (layout.positions() / smallest).min(most));
        let planes = if layout.is_signal() { layout.channels } else { 1 };
        let enlargement = Enlargement::new(cells, layout.height_and_width());
        Self { input, layout, cells, planes, enlargement }
    }

    fn enlarge(&self, cells: &[f32]) -> Vec<f32> {
        let planes = cells.chunks(cells.len() / self.planes);
        let planes: Vec<_> = planes.map(|plane| self.enlargement.apply(plane)).collect();
        self.layout.fill(&|channel, position| planes[channel % self.planes][position])
    }

    fn pull(&self, slopes: &[f32]) -> Vec<f32> {
        let mut planes = vec![vec![0.0; self.layout.positions()]; self.planes];
        for channel in 0..self.layout.channels {
            for (position, sum) in planes[channel % self.planes].iter_mut().enumerate() {
                *sum += slopes[self.layout.index(channel, position)];
            }
        }
        planes.iter().flat_map(|plane| self.enlargement.pull(plane)).collect()
    }

    /// For what is removed and for roughness, and its gradient.
    fn penalty(&self, kept: &[f32]) -> (f64, Vec<f32>) {
        let [rows, columns] = self.cells;
        let each = 1.0 / kept.len() as f32;
        let mut value = 0.0;
        let mut slopes = vec![-each; kept.len()];
        for cell in 0..kept.len() {
            value += f64::from(each * (1.0 - kept[cell]));
            let right = (cell % columns + 1 < columns).then_some(cell + 1);
            let below = (cell / columns % rows + 1 < rows).then_some(cell + columns);
            for next in right.into_iter().chain(below) {
                let step = kept[next] - kept[cell];
                value += f64::from(each * ROUGHNESS * step * step);
                slopes[next] += 2.0 * each * ROUGHNESS * step;
                slopes[cell] -= 2.0 * each * ROUGHNESS * step;
            }
        }
        (value, slopes)
    }
}
