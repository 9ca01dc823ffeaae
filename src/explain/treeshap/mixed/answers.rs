//! For each question and each coalition of its features, which of a group of rows go right once the
//! coalition has the patient's values.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};

use crate::explain::treeshap::{Group, RowSet};
use crate::model::mixed::{Blend, MixedTrees, Question};

pub struct Answers<'a> {
    trees: MixedTrees<'a>,
    pub everyone: RowSet,
    /// By [`Question::first_coalition`]. Bits outside `everyone` mean nothing.
    pub going_right: Vec<RowSet>,
    /// `[blend][input]`
    classes: Vec<Vec<Vec<Class>>>,
}

/// Rows that a blend cannot tell apart by one input.
struct Class {
    reading: u64,
    /// Any of theirs.
    value: f64,
    rows: RowSet,
}

impl<'a> Answers<'a> {
    /// There are from 1 to 128 rows. It is not ready until it has met a patient.
    pub fn new(trees: MixedTrees<'a>, rows: ArrayView2<f64>) -> Self {
        let group = Group::new(trees.ensemble, trees.encode(rows).view());
        let mut going_right: Vec<RowSet> = vec![0; trees.mixing.coalitions];
        for (question, &rows) in trees.mixing.questions.iter().zip(&group.going_right) {
            going_right[question.first_coalition] = rows;
        }
        let inputs = trees.inputs(rows).into_owned();
        let of_blend = |blend: &Blend| {
            blend.inputs.iter().map(|&(input, _)| classes(blend, input, &inputs)).collect()
        };
        let classes = trees.mixing.blends.iter().map(of_blend).collect();
        Self { trees, everyone: group.everyone, going_right, classes }
    }

    /// Works out every coalition but the empty one, which is the same for all patients.
    pub fn meet(&mut self, patient: ArrayView1<f64>) {
        let patient = patient.insert_axis(Axis(0));
        let questions = &self.trees.mixing.questions;
        let columns = self.trees.encode(patient);
        for question in questions {
            let sets = &mut self.going_right[question.first_coalition..][..=question.everyone()];
            sets[1..].fill(0);
            if question.rule.goes_right(columns[(0, question.rule.column as usize)]) {
                sets[question.everyone()] = self.everyone;
            }
        }
        let own = self.trees.inputs(patient).row(0).to_vec();
        let mut inputs = own.clone();
        for (blend, classes) in self.trees.mixing.blends.iter().zip(&self.classes) {
            let questions = &questions[blend.questions.clone()];
            for coalition in 1..questions[0].everyone() {
                for &(input, _) in &blend.inputs {
                    inputs[input] = own[input];
                }
                let going_right = &mut self.going_right;
                Mixtures { blend, classes, questions, coalition, inputs: &mut inputs, going_right }
                    .answer(0, self.everyone);
            }
        }
    }
}

fn classes(blend: &Blend, input: usize, inputs: &Array2<f64>) -> Vec<Class> {
    let mut classes = Vec::<Class>::new();
    let mut rows: RowSet = 1;
    for &value in inputs.column(input) {
        let reading = blend.reading(input, value);
        match classes.iter_mut().find(|class| class.reading == reading) {
            Some(class) => class.rows |= rows,
            None => classes.push(Class { reading, value, rows }),
        }
        rows <<= 1;
    }
    classes
}

/// The different rows that one blend sees, for one coalition.
struct Mixtures<'a> {
    blend: &'a Blend,
    classes: &'a [Vec<Class>],
    questions: &'a [Question],
    coalition: usize,
    /// Those of the coalition are the patient's.
    inputs: &'a mut [f64],
    going_right: &'a mut [RowSet],
}

impl Mixtures<'_> {
    /// `rows` are alike in the blend's inputs before `first`, which are already in place.
    fn answer(&mut self, first: usize, rows: RowSet) {
        let Self { blend, classes, coalition, .. } = *self;
        let is_kept = |&place: &usize| blend.inputs[place].1 & coalition == 0;
        let Some(place) = (first..blend.inputs.len()).find(is_kept) else {
            let value = blend.at(self.inputs);
            for question in self.questions {
                if question.rule.goes_right(value) {
                    self.going_right[question.first_coalition + coalition] |= rows;
                }
            }
            return;
        };
        for class in classes[place].iter().filter(|class| class.rows & rows != 0) {
            self.inputs[blend.inputs[place].0] = class.value;
            self.answer(place + 1, class.rows & rows);
        }
    }
}
