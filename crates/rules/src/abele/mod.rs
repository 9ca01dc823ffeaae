//! ABELE (Guidotti et al., 2019): LORE on an autoencoder's code, shown through its decoder.

mod decoded;
mod pair;

use bedside_engine::Result;
use bedside_job::Progress;
use bedside_stats::{Random, mean, quantile, seeded};
use ndarray::aview1;
use rand::RngExt;
use rand_distr::StandardNormal;

pub use pair::{Autoencoder, Calibration, Convention, LONGEST_CODE, Misfit, Pair, Scale};

use crate::genetic::{Gene, POPULATION, Pending, Search};
use crate::lore::Rule;
use crate::{Condition, Fidelity, Values};
use decoded::Decoded;

/// A reconstruction that keeps less of the case's variance is of some other case.
pub const LEAST_LIKENESS: f64 = 0.5;
/// In multiply-adds. A dearer model has a smaller population.
const BUDGET: u64 = 12_000_000_000;
/// About so many predictions are made for each member of the population.
const PREDICTIONS_EACH: u64 = 16;
const SMALLEST_POPULATION: usize = 60;
/// The values that each number of the code draws from.
const GENE_VALUES: usize = 256;
/// How many exemplars, and counter-exemplars, are tried for the maps.
const TRIED: usize = 24;
/// The root mean square of a code that could be a standard normal's.
const STANDARD_SIZE: std::ops::Range<f64> = 0.1..3.0;

/// The model that is explained.
pub trait Predictor {
    /// NaN if it gives no number for this input.
    fn predict<'a>(&'a self, input: Vec<f32>, progress: &'a Progress) -> Pending<'a, f64>;
    /// In multiply-adds.
    fn work(&self) -> u64;
}

pub struct Abele<'a> {
    pub autoencoder: &'a Autoencoder<'a>,
    /// Without one, codes are taken to be a standard normal's, as adversarial and variational training make them.
    pub calibration: Option<&'a Calibration>,
    pub model: &'a dyn Predictor,
    pub input: &'a [f32],
    pub threshold: f64,
    pub is_above: bool,
    pub seed: u64,
}

/// What the decoder made, and the model's prediction for it.
#[derive(Clone)]
pub struct Generated {
    code: Vec<f64>,
    pub input: Vec<f32>,
    pub prediction: f64,
}

pub struct Explanation {
    pub scale: Scale,
    pub reconstruction: Generated,
    /// See [`Autoencoder::likeness`].
    pub likeness: f64,
    pub local: std::result::Result<Local, Withheld>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Withheld {
    /// The reconstruction is too unlike the case.
    Unlike,
    /// The model puts it on the other side of the threshold.
    OtherSide,
    /// There is no calibration, and the case's code is no standard normal's.
    UnknownSpread,
    /// Something generated had no prediction.
    NotFinite,
}

pub struct Local {
    pub rule: Rule,
    pub counter_rules: Vec<Rule>,
    pub fidelity: Fidelity,
    pub population: usize,
    /// They meet the rule, and the model decides them as it does the case.
    pub exemplars: Vec<Generated>,
    /// The model decides them otherwise. They meet each counter-rule in turn, or with none, are the nearest found.
    pub counter_exemplars: Vec<Generated>,
    /// The reconstruction less the exemplars' median: near zero where they all agree with it.
    pub saliency: Option<Vec<f32>>,
    /// The reconstruction less the median of the nearest inputs that were found on the other side.
    pub contrast: Option<Vec<f32>>,
}

impl Abele<'_> {
    pub async fn explain(&self, progress: &Progress) -> Result<Explanation> {
        let start = progress.still();
        let how = match self.calibration {
            Some(calibration) => calibration.convention,
            None => self.autoencoder.convention(&[self.input], &start).await?,
        };
        let code = self.autoencoder.encode(self.input, how, &start).await?;
        let decoded = Decoded::new(self, how.scale);
        let reconstruction = decoded.generate(aview1(&code), &start).await;
        let likeness = self.autoencoder.likeness(self.input, &reconstruction.input);
        let size = mean(code.iter().map(|value| value * value)).sqrt();
        let local = if likeness < LEAST_LIKENESS || likeness.is_nan() {
            Err(Withheld::Unlike)
        } else if (reconstruction.prediction >= self.threshold) != self.is_above {
            Err(Withheld::OtherSide)
        } else if self.calibration.is_none() && !STANDARD_SIZE.contains(&size) {
            Err(Withheld::UnknownSpread)
        } else {
            Ok(self.local(&decoded, &code, &reconstruction.input, progress).await)
        };
        let local = if decoded.has_failed.get() { Err(Withheld::NotFinite) } else { local };
        Ok(Explanation { scale: how.scale, reconstruction, likeness, local })
    }

    /// Drawn from a normal distribution, and so from no one patient's code.
    fn genes(&self, length: usize, random: &mut Random) -> Vec<Gene> {
        let gene = |feature: usize| {
            let [centre, deviation] =
                self.calibration.map_or([0.0, 1.0], |own| own.spread[feature]);
            let draw = |_| centre + deviation * random.sample::<f64, _>(StandardNormal);
            let values = (0..GENE_VALUES).map(draw).collect();
            Gene { feature, values, is_number: true, range: 4.0 * deviation }
        };
        (0..length).map(gene).filter(|gene| gene.range > 0.0).collect()
    }

    async fn local(
        &self,
        decoded: &Decoded<'_>,
        code: &[f64],
        own: &[f32],
        progress: &Progress,
    ) -> Local {
        decoded.reconstruction.get_or_init(|| own.to_vec());
        let random = &mut seeded(self.seed);
        let genes = self.genes(code.len(), random);
        let work = self.model.work() + self.autoencoder.pair.work()[1];
        let affordable = BUDGET / (PREDICTIONS_EACH * work).max(1);
        let population = (affordable as usize).clamp(SMALLEST_POPULATION, POPULATION);
        let is_above = self.is_above;
        let search =
            Search { black_box: decoded, row: aview1(code), is_above, genes: &genes, population };

        // As in the authors' hybrid neighbourhood, random neighbours stand beside the evolved ones.
        let mut near = search.evolve(random, &progress.part(0, 2)).await;
        let later = |part| progress.part(1, 2).part(part, 6);
        for (row, side) in search.draw(2 * population, random, &later(0)).await.iter() {
            near.push(row, side);
        }
        let tree = search.tree(&near);
        let fresh = search.draw(2 * population, random, &later(1)).await;
        let rule = search.factual_rule(&tree, &fresh);
        let counter_rules =
            search.counter_rules(&tree, population / 3, random, &later(2).still()).await;

        let anything =
            |gene: &Gene| Condition::new(gene.feature, Values::Between(f64::MIN, f64::MAX));
        let free: Vec<_> = genes.iter().map(anything).collect();
        let within = rule.conditions.iter().fold(free, |all, condition| condition.added_to(&all));
        let codes = search.meeting(&within, TRIED, random);
        let exemplars = decoded.on_side(&codes, is_above, &later(3)).await;
        let mut codes = search.copies(0);
        for rule in counter_rules.iter().cycle().take(TRIED) {
            let code = search.meeting(&rule.conditions, 1, random);
            codes.push_row(code.row(0)).expect("codes are of one length");
        }
        let mut counter_exemplars = decoded.on_side(&codes, !is_above, &later(4)).await;
        let nearest = decoded.close_in(&search, random, &later(5)).await;
        let contrast = less_median(own, &nearest);
        if counter_exemplars.is_empty() {
            counter_exemplars = nearest;
        }
        let above = fresh.sides.iter().filter(|&&side| side).count();
        Local {
            fidelity: Fidelity::new(fresh.agreeing(&tree), above, fresh.sides.len()),
            saliency: less_median(own, &exemplars),
            contrast,
            rule,
            counter_rules,
            population,
            exemplars,
            counter_exemplars,
        }
    }
}

fn less_median(own: &[f32], others: &[Generated]) -> Option<Vec<f32>> {
    let difference = |(at, &value): (usize, &f32)| {
        let mut values: Vec<_> = others.iter().map(|other| other.input[at].into()).collect();
        value - quantile(&mut values, 0.5) as f32
    };
    (!others.is_empty()).then(|| own.iter().enumerate().map(difference).collect())
}
