//! Anchors (Ribeiro, Singh and Guestrin, 2018): the shortest rule that all but settles the decision.
//!
//! A sample is a patient of the cohort, with each value that breaks the rule replaced by an observed one
//! that keeps it. A beam search adds one condition at a time. Successive halving shortlists the
//! candidates, and KL-LUCB picks the best of those.

use std::collections::BTreeSet;
use std::ops::Range;

use ndarray::{Axis, aview_mut1};
use rand::RngExt;
use serde::Serialize;
use tsify::Tsify;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::bandit::{Arm, ranked, undecided};
use crate::explain::breakdown::strongest_first;
use crate::explain::rules::{Clause, Condition, Decision, Values};
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::stats::proportion::wilson;
use crate::stats::{Population, Random, order, rounded_to, seeded, spaced};
use crate::words::say;

const BEAM: usize = 2;
const SHORTLIST: usize = 6;
const DELTA: f64 = 0.1;
const EPSILON: f64 = 0.15;
const FIRST_DRAWS: usize = 32;
const BATCH: usize = 128;
/// A rule is accepted once its precision is surely no further than this below the one that is wanted.
const TOLERANCE: f64 = 0.02;
const MOST_DRAWS: usize = 4096;
const FRESH_DRAWS: usize = 2000;
const LONGEST: usize = 10;
const MOST_FEATURES: usize = 100;
/// After the first round, only this many of the conditions stay in play.
const MOST_CONDITIONS: usize = 48;
/// In the table that finds a sample which has been made already.
const SLOTS: usize = 256;

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Anchor {
    pub conditions: Vec<Clause>,
    /// Whether the patient's prediction is at or above the threshold.
    pub above: bool,
    /// The share of fresh samples under the rule that fall on the patient's side. An estimate.
    pub precision: f64,
    pub precision_interval: [f64; 2],
    /// The share of the cohort that the rule covers.
    pub coverage: f64,
    /// False if no rule reached the wanted precision. This is then the best that was found.
    pub reached: bool,
    pub provenance: Provenance,
}

type Rule = Vec<Condition>;

struct Search<'a> {
    decision: Decision<'a>,
    /// The precision that a rule must reach.
    wanted: f64,
    above: bool,
    random: Random,
    progress: Progress,
}

/// What the candidates of one length came to.
struct Race {
    /// One for each candidate.
    arms: Vec<Arm>,
    /// The best candidates' places, with the leaders first.
    shortlist: Vec<usize>,
}

pub async fn anchor(decision: Decision<'_>, wanted: f64, progress: &Progress) -> Anchor {
    let Decision { target, cohort, threshold, seed, .. } = decision;
    let above = decision.is_above();
    let mut search =
        Search { decision, wanted, above, random: seeded(seed), progress: progress.still() };
    let (rule, reached) = search.best_rule(progress).await;
    let precision = wilson(search.draw(&[&rule], FRESH_DRAWS).await[0], FRESH_DRAWS);
    let settings = [
        (Setting::Threshold, threshold),
        (Setting::Precision, wanted),
        (Setting::Beam, BEAM as f64),
        (Setting::Delta, DELTA),
        (Setting::Epsilon, EPSILON),
    ];
    let provenance = Provenance::estimate(say!(method_anchors), target.model, seed);
    Anchor {
        conditions: Clause::all(&rule, target.schema()),
        above,
        precision: precision.value,
        precision_interval: [precision.low, precision.high],
        coverage: coverage(&rule, cohort),
        reached,
        provenance: provenance.against(cohort.size()).sampling(FRESH_DRAWS).with(&settings),
    }
}

impl Search<'_> {
    /// With whether it reached the wanted precision.
    async fn best_rule(&mut self, progress: &Progress) -> (Rule, bool) {
        let mut best = Rule::new();
        if self.confirms(&best, 1).await {
            return (best, true);
        }
        let mut offered = conditions(self.decision, &self.features().await);
        let mut beam = vec![Rule::new()];
        for length in 1..=LONGEST {
            let rules = extended(&beam, &offered);
            if rules.is_empty() {
                break;
            }
            self.progress = progress.part(length - 1, LONGEST).still();
            let race = self.race(&rules).await;
            if let Some(place) = self.widest_confirmed(&rules, &race).await {
                return (rules[place].clone(), true);
            }
            if length == 1 {
                let strongest = ranked(&race.arms).into_iter().take(MOST_CONDITIONS);
                offered = strongest.map(|place| rules[place][0].clone()).collect();
            }
            beam = race.shortlist.iter().take(BEAM).map(|&place| rules[place].clone()).collect();
            best.clone_from(&beam[0]);
        }
        (best, false)
    }

    /// Those that a rule may name. Each costs samples as wide as the model, so a wide one's are screened.
    async fn features(&self) -> Vec<usize> {
        let Decision { target, row, cohort, .. } = self.decision;
        let players = target.players();
        if players.len() <= MOST_FEATURES {
            return players;
        }
        let others = cohort.rows.select(Axis(0), &spaced(FIRST_DRAWS, cohort.size()));
        let mut strongest = strongest_first(target, row, others.view(), &self.progress).await;
        strongest.truncate(MOST_FEATURES);
        strongest
    }

    /// Of the leaders, and of any other on the shortlist that looks precise enough.
    async fn widest_confirmed(&mut self, rules: &[Rule], race: &Race) -> Option<usize> {
        let mut likely = Vec::new();
        for (rank, &place) in race.shortlist.iter().enumerate() {
            if rank < BEAM || race.arms[place].mean() >= self.wanted {
                likely.push(place);
            }
        }
        let narrowness = |&place: &usize| -coverage(&rules[place], self.decision.cohort);
        let widest_first = order(&likely.iter().map(narrowness).collect::<Vec<_>>());
        for place in widest_first.into_iter().map(|rank| likely[rank]) {
            if self.confirms(&rules[place], likely.len()).await {
                return Some(place);
            }
        }
        None
    }

    async fn race(&mut self, rules: &[Rule]) -> Race {
        let mut arms = vec![Arm::default(); rules.len()];
        let mut shortlist: Vec<_> = (0..rules.len()).collect();
        let mut count = FIRST_DRAWS;
        loop {
            self.pull(rules, &mut arms, &shortlist, count).await;
            if shortlist.len() <= SHORTLIST {
                break;
            }
            shortlist.sort_by(|&a, &b| arms[b].hits.cmp(&arms[a].hits));
            shortlist.truncate(SHORTLIST.max(shortlist.len() / 2));
            count = BATCH.min(count * 3 / 2);
        }
        for round in 1.. {
            let listed: Vec<_> = shortlist.iter().map(|&place| arms[place]).collect();
            let Some(pair) = undecided(&listed, BEAM, round, DELTA, EPSILON) else { break };
            self.pull(rules, &mut arms, &pair.map(|rank| shortlist[rank]), BATCH).await;
        }
        shortlist.sort_by(|&a, &b| arms[b].mean().total_cmp(&arms[a].mean()));
        Race { arms, shortlist }
    }

    /// Adds `count` draws to the arms at `places`.
    async fn pull(&mut self, rules: &[Rule], arms: &mut [Arm], places: &[usize], count: usize) {
        let chosen: Vec<_> = places.iter().map(|&place| rules[place].as_slice()).collect();
        for (&place, hits) in places.iter().zip(self.draw(&chosen, count).await) {
            arms[place].add(count, hits);
        }
    }

    /// On draws of its own, since those that made it a candidate flatter it. It is one of `among`
    /// that may be tried.
    async fn confirms(&mut self, rule: &[Condition], among: usize) -> bool {
        let beta = (among as f64 / DELTA).ln();
        let mut arm = Arm::default();
        while arm.draws < MOST_DRAWS {
            arm.add(BATCH, self.draw(&[rule], BATCH).await[0]);
            if arm.mean() >= self.wanted && arm.lower_bound(beta) >= self.wanted - TOLERANCE {
                return true;
            }
            if arm.upper_bound(beta) < self.wanted {
                break;
            }
        }
        false
    }

    /// For each rule, how many of `count` samples fall on the patient's side.
    async fn draw(&mut self, rules: &[&[Condition]], count: usize) -> Vec<usize> {
        let Decision { target, row: own, cohort, threshold, .. } = self.decision;
        // `[rule][condition]`
        let donors: Vec<Vec<_>> = rules
            .iter()
            .map(|rule| rule.iter().map(|condition| passing_values(condition, cohort)).collect())
            .collect();
        // Every rule gets the same draws, so that a difference between two is seldom luck.
        let draws: Vec<(usize, u64)> = (0..count)
            .map(|_| (self.random.random_range(0..cohort.size()), self.random.random()))
            .collect();
        // A patient who meets what sets two rules apart is the same sample under both, and is predicted once.
        let mut samples: Vec<(usize, Range<usize>)> = Vec::new();
        let mut changes: Vec<(usize, f64)> = Vec::new();
        let mut places = Vec::with_capacity(count * rules.len());
        for (patient, seed) in draws {
            let first = samples.len();
            let mut last_alike = [first; SLOTS];
            for (rule, donors) in rules.iter().zip(&donors) {
                let start = changes.len();
                for (condition, donors) in rule.iter().zip(donors) {
                    let feature = condition.feature;
                    if !condition.admits(cohort.rows[(patient, feature)]) {
                        let value = pick(donors, feature, seed).unwrap_or(own[feature]);
                        changes.push((feature, value));
                    }
                }
                let alike = &mut last_alike[slot_of(&changes[start..])];
                let is_same = |(_, theirs): &(usize, Range<usize>)| {
                    changes[theirs.clone()].iter().map(bits).eq(changes[start..].iter().map(bits))
                };
                if samples.get(*alike).is_some_and(is_same) {
                    changes.truncate(start);
                } else {
                    *alike = samples.len();
                    samples.push((patient, start..changes.len()));
                }
                places.push(*alike);
            }
        }
        let mut fill = |index: usize, row: &mut [f64]| {
            let (patient, made) = samples[index].clone();
            aview_mut1(row).assign(&cohort.rows.row(patient));
            for &(feature, value) in &changes[made] {
                row[feature] = value;
            }
        };
        let predictions = target.predict_made(own, samples.len(), &mut fill, &self.progress).await;
        let mut hits = vec![0; rules.len()];
        for (index, &place) in places.iter().enumerate() {
            let is_hit = (predictions[place] >= threshold) == self.above;
            hits[index % rules.len()] += usize::from(is_hit);
        }
        hits
    }
}

fn bits(&(feature, value): &(usize, f64)) -> (usize, u64) {
    (feature, value.to_bits())
}

/// Samples that share one are only candidates for being the same.
fn slot_of(changes: &[(usize, f64)]) -> usize {
    let mixed = changes.iter().map(bits).fold(0, |seed, (feature, value)| {
        xxh3_64_with_seed(&value.to_le_bytes(), seed ^ feature as u64)
    });
    (mixed % SLOTS as u64) as usize
}

/// For a number: the nearest quartile, and the nearest decile, on each side of the patient's value.
fn conditions(
    Decision { target, row, cohort, .. }: Decision,
    features: &[usize],
) -> Vec<Condition> {
    let mut all = Vec::new();
    for &feature in features {
        let own = row[feature];
        let seen = cohort.of(feature);
        if own.is_nan() {
            all.push(Condition::missing(feature));
        } else if !target.schema().features[feature].is_numeric() || !seen.has_more_levels_than(2) {
            all.push(Condition::new(feature, Values::Among(vec![own])));
        } else {
            for parts in [4, 10] {
                let quantile = |part| seen.quantile(f64::from(part) / f64::from(parts));
                let edges = || (1..parts).map(|part| rounded_to(quantile(part), seen.precision()));
                let below = edges().rfind(|&edge| edge < own);
                let above = edges().find(|&edge| edge >= own);
                all.extend(below.map(|edge| Condition::above(feature, edge)));
                all.extend(above.map(|edge| Condition::at_most(feature, edge)));
            }
        }
    }
    all
}

/// Each rule with each condition that narrows it, once.
fn extended(beam: &[Rule], offered: &[Condition]) -> Vec<Rule> {
    let mut seen = BTreeSet::new();
    let mut rules = Vec::new();
    for rule in beam {
        for condition in offered {
            let mut longer = condition.added_to(rule);
            longer.sort_by_key(|condition| condition.feature);
            // Floats have no order of their own, but their text has.
            if longer != *rule && seen.insert(format!("{longer:?}")) {
                rules.push(longer);
            }
        }
    }
    rules
}

fn coverage(rule: &[Condition], cohort: Population) -> f64 {
    let covered = cohort.rows.outer_iter().filter(|&row| Condition::all_hold(rule, row));
    covered.count() as f64 / cohort.size() as f64
}

/// The cohort's, for a range. Any other condition admits only the patient's own value.
fn passing_values<'a>(condition: &Condition, cohort: Population<'a>) -> &'a [f64] {
    let Values::Between(low, high) = condition.values else { return &[] };
    let seen = cohort.of(condition.feature);
    let [_, first] = seen.ranks(low);
    let [_, end] = seen.ranks(high);
    &seen.sorted[first..end]
}

/// At a quantile that depends only on the draw and the feature, whatever the rule.
#[inline]
fn pick(values: &[f64], feature: usize, seed: u64) -> Option<f64> {
    let share = xxh3_64_with_seed(&(feature as u32).to_le_bytes(), seed) >> 32;
    values.get(((share * values.len() as u64) >> 32) as usize).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::finish;
    use crate::tests::for_each_decision;

    #[test]
    fn rules_that_share_samples_have_the_hits_that_each_has_alone() {
        for_each_decision(|decision| {
            let offered = conditions(decision, &decision.target.players());
            let rules = extended(&extended(&[Rule::new()], &offered)[..BEAM], &offered);
            let rules: Vec<_> = rules.iter().map(Vec::as_slice).collect();
            let hits = |rules: &[&[Condition]]| {
                let (random, progress) = (seeded(decision.seed), Progress::default());
                let mut search = Search { decision, wanted: 1.0, above: true, random, progress };
                finish(search.draw(rules, FIRST_DRAWS))
            };
            let alone: Vec<_> = rules.iter().flat_map(|&rule| hits(&[rule])).collect();
            assert_eq!(hits(&rules), alone);
        });
    }
}
