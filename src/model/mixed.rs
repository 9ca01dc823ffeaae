//! Trees some of whose splits read a few features at once, such as CatBoost's combined statistics.

use std::collections::BTreeSet;
use std::ops::Range;

use ndarray::{ArrayView2, CowArray, Ix2, aview1};

use super::encoder::{Column, Step};
use super::estimator::Estimator;
use super::pipeline::encoded;
use super::trees::{Ensemble, Rule};
use super::{Pipeline, Stage};

/// The most features that such splits read on one path. Each subset of them may have to be tried.
const MOST_MIXED: usize = 12;
/// Arithmetic on more, such as a row's length, leaves the trees nothing to say of any one feature.
const MOST_IN_ARITHMETIC: usize = 3;
/// Of all the questions together. Each takes 16 bytes while a patient is explained.
const MOST_COALITIONS: usize = 1 << 22;

#[derive(Clone, Copy)]
pub struct MixedTrees<'a> {
    pub ensemble: &'a Ensemble,
    pub mixing: &'a Mixing,
    pub(super) pipeline: &'a Pipeline,
}

/// What the trees ask, and of which features.
#[derive(Default)]
pub struct Mixing {
    /// As the ensemble numbers them.
    pub questions: Vec<Question>,
    /// One for each tree.
    pub asked: Vec<Asked>,
    pub blends: Vec<Blend>,
    /// Of all the questions' features, one question after another.
    pub coalitions: usize,
    /// The one that mixes.
    stage: usize,
}

/// A rule that any number of splits share.
pub struct Question {
    pub rule: Rule,
    /// Ascending. A coalition of them has a bit for each.
    pub features: Vec<usize>,
    /// The place of its empty coalition among all the questions'.
    pub first_coalition: usize,
}

pub struct Asked {
    /// Each once.
    pub questions: Vec<usize>,
    /// Their features, each once.
    pub players: Vec<usize>,
}

/// A column that is made from several features.
pub struct Blend {
    /// Of the stage that mixes.
    column: Column,
    /// What later stages do to it.
    steps: Vec<Step>,
    /// Each input of that stage that it reads, with the bit of the feature behind it, if there is one.
    pub inputs: Vec<(usize, usize)>,
    pub questions: Range<usize>,
}

impl MixedTrees<'_> {
    /// `[row][feature]` to `[row][input]` of the blends.
    pub fn inputs<'r>(self, rows: ArrayView2<'r, f64>) -> CowArray<'r, f64, Ix2> {
        encoded(&self.pipeline.stages[..self.mixing.stage], rows)
    }

    /// `[row][feature]` to `[row][column]`.
    pub fn encode<'r>(self, rows: ArrayView2<'r, f64>) -> CowArray<'r, f64, Ix2> {
        self.pipeline.encode(rows)
    }

    /// No path through a tree reads more features.
    pub fn most_on_a_path(self) -> usize {
        let trees = self.ensemble.trees().iter().zip(&self.mixing.asked);
        let most = trees.map(|(tree, asked)| asked.players.len().min(tree.depth() + MOST_MIXED));
        most.max().unwrap_or(0)
    }
}

impl Question {
    /// The coalition of all its features.
    #[inline]
    pub fn everyone(&self) -> usize {
        (1 << self.features.len()) - 1
    }
}

impl Blend {
    /// Its value for one row of inputs.
    #[inline]
    pub fn at(&self, inputs: &[f64]) -> f64 {
        self.steps.iter().fold(self.column.at(aview1(inputs)), |value, step| step.apply(value))
    }

    /// The same for two values of an input only if it cannot tell them apart.
    #[inline]
    pub fn reading(&self, input: usize, value: f64) -> u64 {
        match &self.column {
            Column::Statistic(statistic) => statistic.reading(input, value),
            _ => value.to_bits(),
        }
    }
}

/// Follows columns back through the stages.
struct Origins<'a> {
    stages: &'a [Stage],
    /// Whether a value that an imputer fills in is taken for that feature's own.
    is_given: bool,
}

impl Origins<'_> {
    /// Behind one of the columns that the first `count` stages make.
    fn features(&self, count: usize, column: usize) -> Vec<usize> {
        let is_passed = |stage: &Stage| self.is_given && matches!(stage, Stage::Imputing(_));
        let stages = self.stages[..count].iter().rev().filter(|stage| !is_passed(stage));
        let last = BTreeSet::from([column]);
        Vec::from_iter(stages.fold(last, |columns, stage| stage.inputs_behind(&columns)))
    }

    /// With the stage that makes it, unless another stage mixes too.
    fn blend(&self, mut place: usize, features: &[usize]) -> Option<(usize, Blend)> {
        let mut later = Vec::new();
        for (index, stage) in self.stages.iter().enumerate().rev() {
            let Stage::PerColumn(encoder) = stage else { return None };
            let column = &encoder.columns[place];
            if let Column::From { input, steps } = column {
                later = [&steps[..], &later[..]].concat();
                place = *input;
                continue;
            }
            if matches!(column, Column::Derived(_)) && features.len() > MOST_IN_ARITHMETIC {
                return None;
            }
            let with_bit = |input| match self.features(index, input)[..] {
                [] => Some((input, 0)),
                [feature] => Some((input, 1 << features.binary_search(&feature).ok()?)),
                _ => None,
            };
            let inputs = BTreeSet::from_iter(column.inputs()).into_iter().map(with_bit);
            let inputs = inputs.collect::<Option<_>>()?;
            let column = column.clone();
            return Some((index, Blend { column, steps: later, inputs, questions: 0..0 }));
        }
        None
    }
}

impl Mixing {
    /// `None` unless the estimator is trees, and one stage does all the mixing, within the limits.
    pub(super) fn new(pipeline: &Pipeline, is_given: bool) -> Option<Self> {
        let Estimator::Trees(ensemble) = &*pipeline.estimator else { return None };
        let origins = Origins { stages: &pipeline.stages, is_given };
        // A mixed column that can withhold a prediction may do so for a mixture of two sound rows.
        let guarded = pipeline.guards.iter().map(|guard| guard.column);
        let mut stopping = guarded.chain(ensemble.needed().iter().copied());
        if stopping.any(|column| origins.features(pipeline.stages.len(), column).len() > 1) {
            return None;
        }
        let numbered = ensemble.questions();
        let mut rules: Vec<Option<&Rule>> = vec![None; numbered.count()];
        for (index, tree) in ensemble.trees().iter().enumerate() {
            for (split, &question) in tree.splits().iter().zip(numbered.asked_by(index)) {
                rules[question as usize] = Some(&split.rule);
            }
        }
        let rules: Vec<_> = rules.into_iter().collect::<Option<_>>()?;
        let mut mixing = Self::default();
        for rules in rules.chunk_by(|a, b| a.column == b.column) {
            mixing.add_column(&origins, rules)?;
        }
        mixing.asked = mixing.list_asked(ensemble);
        let is_within = (0..mixing.asked.len()).all(|tree| mixing.mixes_few(ensemble, tree));
        is_within.then_some(mixing)
    }

    /// With the rules that ask about it.
    fn add_column(&mut self, origins: &Origins, rules: &[&Rule]) -> Option<()> {
        let column = rules[0].column as usize;
        let features = origins.features(origins.stages.len(), column);
        if !(1..=MOST_MIXED).contains(&features.len()) {
            return None;
        }
        let first = self.questions.len();
        for &rule in rules {
            let first_coalition = self.coalitions;
            self.coalitions += 1 << features.len();
            if self.coalitions > MOST_COALITIONS {
                return None;
            }
            let features = features.clone();
            self.questions.push(Question { rule: rule.clone(), features, first_coalition });
        }
        if features.len() > 1 {
            let (stage, blend) = origins.blend(column, &features)?;
            if stage != self.stage && !self.blends.is_empty() {
                return None;
            }
            self.stage = stage;
            self.blends.push(Blend { questions: first..self.questions.len(), ..blend });
        }
        Some(())
    }

    fn list_asked(&self, ensemble: &Ensemble) -> Vec<Asked> {
        let features = self.questions.iter().flat_map(|question| &question.features).max();
        // The last tree to have each.
        let mut playing = vec![usize::MAX; features.map_or(0, |last| last + 1)];
        let mut asking = vec![usize::MAX; self.questions.len()];
        let asked = |tree: usize| {
            let is_new = |last: &mut usize| std::mem::replace(last, tree) != tree;
            let all = ensemble.questions().asked_by(tree).iter().map(|&at| at as usize);
            let questions: Vec<_> = all.filter(|&at| is_new(&mut asking[at])).collect();
            let features = questions.iter().flat_map(|&at| &self.questions[at].features).copied();
            let players = features.filter(|&feature| is_new(&mut playing[feature])).collect();
            Asked { questions, players }
        };
        (0..ensemble.trees().len()).map(asked).collect()
    }

    /// Whether each path is within [`MOST_MIXED`].
    fn mixes_few(&self, ensemble: &Ensemble, tree: usize) -> bool {
        if self.asked[tree].players.len() <= MOST_MIXED {
            return true;
        }
        let by_split = ensemble.questions().asked_by(tree);
        let mut above = vec![Vec::new(); by_split.len()];
        for (place, split) in ensemble.trees()[tree].splits().iter().enumerate() {
            let mut mixed = std::mem::take(&mut above[place]);
            let features = &self.questions[by_split[place] as usize].features;
            if features.len() > 1 {
                mixed.retain(|feature| !features.contains(feature));
                mixed.extend_from_slice(features);
            }
            if mixed.len() > MOST_MIXED {
                return false;
            }
            for below in split.branches.iter().filter_map(|branch| branch.split()) {
                above[below].clone_from(&mixed);
            }
        }
        true
    }
}
