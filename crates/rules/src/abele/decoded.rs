//! The model behind the decoder, as a black box of codes.

use std::cell::{Cell, OnceCell, RefCell};

use bedside_job::Progress;
use bedside_stats::{Random, mean};
use ndarray::{Array2, ArrayView1, ArrayView2, aview1};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_distr::StandardNormal;

use super::{Abele, Generated, Scale, TRIED};
use crate::genetic::{BlackBox, Gene, Pending, Search};

pub struct Decoded<'a> {
    abele: &'a Abele<'a>,
    scale: Scale,
    pub has_failed: Cell<bool>,
    pub reconstruction: OnceCell<Vec<f32>>,
    /// Of all that has been generated on the other side, the nearest to that, each with its squared distance.
    nearest: RefCell<Vec<(f32, Generated)>>,
}

impl<'a> Decoded<'a> {
    pub fn new(abele: &'a Abele<'a>, scale: Scale) -> Self {
        let (has_failed, reconstruction, nearest) = Default::default();
        Self { abele, scale, has_failed, reconstruction, nearest }
    }

    pub async fn generate(&self, code: ArrayView1<'_, f64>, progress: &Progress) -> Generated {
        let Abele { autoencoder, model, .. } = self.abele;
        let code = code.to_vec();
        let decoded = autoencoder.decode(&code, self.scale, &progress.still()).await;
        let input = decoded.expect("the code is of the decoder's length");
        let prediction = model.predict(input.clone(), progress).await;
        if !prediction.is_finite() {
            self.has_failed.set(true);
        }
        let made = Generated { code, input, prediction };
        if (prediction >= self.abele.threshold) != self.abele.is_above {
            self.keep_if_near(&made);
        }
        made
    }

    fn keep_if_near(&self, made: &Generated) {
        let Some(own) = self.reconstruction.get() else { return };
        let distance: f32 = own.iter().zip(&made.input).map(|(a, b)| (a - b).powi(2)).sum();
        let mut nearest = self.nearest.borrow_mut();
        let rank = nearest.partition_point(|other| other.0 < distance);
        if rank < TRIED && nearest.get(rank).is_none_or(|other| other.0 != distance) {
            nearest.insert(rank, (distance, made.clone()));
            nearest.truncate(TRIED);
        }
    }

    /// Takes small steps from the nearest on the other side, to find nearer ones. One number of a code may
    /// move several things, and the nearest inputs move only what they must.
    pub async fn close_in(
        &self,
        search: &Search<'_>,
        random: &mut Random,
        progress: &Progress,
    ) -> Vec<Generated> {
        let steps = 2 * search.population;
        for step in 0..steps {
            let start = self.nearest.borrow().choose(random).map(|own| own.1.code.clone());
            let Some(mut code) = start else { break };
            let gap = |gene: &Gene| (code[gene.feature] - search.row[gene.feature]) / gene.range;
            let size = mean(search.genes.iter().map(|gene| gap(gene).powi(2))).sqrt();
            let reach = random.random_range(0.0..0.5);
            for gene in search.genes {
                let value = &mut code[gene.feature];
                let noise = size * gene.range * random.sample::<f64, _>(StandardNormal);
                *value += reach * (noise + reach * (search.row[gene.feature] - *value));
            }
            self.generate(aview1(&code), &progress.part(step, steps)).await;
        }
        self.nearest.take().into_iter().map(|own| own.1).collect()
    }

    /// Of what `codes` make, those on one side.
    pub async fn on_side(
        &self,
        codes: &Array2<f64>,
        side: bool,
        progress: &Progress,
    ) -> Vec<Generated> {
        let mut kept = Vec::new();
        for (index, code) in codes.outer_iter().enumerate() {
            let made = self.generate(code, &progress.part(index, codes.nrows())).await;
            kept.extend(((made.prediction >= self.abele.threshold) == side).then_some(made));
        }
        kept
    }
}

impl BlackBox for Decoded<'_> {
    fn sides<'a>(
        &'a self,
        rows: ArrayView2<'a, f64>,
        progress: &'a Progress,
    ) -> Pending<'a, Vec<bool>> {
        Box::pin(async move {
            let mut sides = Vec::new();
            for (index, code) in rows.outer_iter().enumerate() {
                let made = self.generate(code, &progress.part(index, rows.nrows())).await;
                sides.push(made.prediction >= self.abele.threshold);
            }
            sides
        })
    }
}
