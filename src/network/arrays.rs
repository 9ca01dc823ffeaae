//! Input that comes prepared, as cases.

use std::rc::Rc;

use bedside_recording::Prepared;

use super::cases::Reader;
use super::fault::{notice, withholding};
use super::files::Named;
use super::form::lengths_in;
use super::prepare::is_level;
use super::{Case, Window};
use crate::schema::InputKind;
use crate::words::say;
use crate::{Error, Result, limits};

impl Reader<'_> {
    /// Each array comes with the place of its input.
    pub fn add_prepared(&mut self, file: &str, arrays: &[(usize, &Prepared)]) -> Result<()> {
        let network = self.network;
        let mut counts = Vec::new();
        let mut shapes = network.shapes().to_vec();
        for &(input, array) in arrays {
            shapes[input] = self.shape_in(array, input);
            let count = self.cases_in(array, input).ok_or_else(|| {
                let found = format!("{:?}", array.shape);
                say!(cases_wrong_shape, found, expected = network.written_shape(input))
            });
            counts.push(count.map_err(Error::Refused)?);
        }
        if counts.iter().any(|&count| count != counts[0]) {
            return Err(Error::Refused(say!(cases_unequal_arrays)));
        }
        for place in 0..limits::CASES.check(counts[0])? {
            let mut inputs = vec![Vec::new(); network.shapes().len()];
            for &(input, array) in arrays {
                let size = array.values.len() / counts[0];
                inputs[input] = array.values[place * size..][..size].to_vec();
            }
            let case = if network.has_items() {
                self.of_items(Window { inputs, shapes: shapes.clone(), ..Window::default() })
            } else {
                self.of_samples(inputs)
            };
            self.add(file, Case { is_prepared: true, ..case })?;
        }
        Ok(())
    }

    fn of_items(&self, given: Window) -> Case {
        if let Some(reason) = self.network.misfit(&given) {
            return Case {
                findings: vec![withholding(reason)],
                windows: vec![given],
                ..Case::default()
            };
        }
        let (content, window) = self.network.itemised(given);
        Case { content: Some(Rc::new(content)), windows: vec![window], ..Case::default() }
    }

    fn of_samples(&self, inputs: Vec<Vec<f32>>) -> Case {
        let network = self.network;
        let shown = network.unscaled(&inputs[network.input]);
        let mut findings = Vec::new();
        if !inputs.iter().flatten().all(|value| value.is_finite()) {
            findings.push(withholding(say!(case_not_finite)));
        } else if let Some(finding) = network.unprepared(&inputs[network.input], &shown) {
            findings.push(finding);
        } else if network.form.kind == InputKind::Signal
            && shown.chunks(network.form.points()).any(is_level)
        {
            findings.push(notice(say!(case_prepared_flat)));
        }
        let windows = vec![Window { inputs, shown, ..Window::default() }];
        Case { windows, findings, ..Case::default() }
    }

    /// That of one case's `input`. Codes and tokens take any free length from their array.
    fn shape_in(&self, array: &Prepared, input: usize) -> Vec<usize> {
        let declared = &self.network.lowered.declared[input].shape;
        let own = lengths_in(&array.shape, declared).filter(|_| self.network.has_items());
        own.map_or_else(
            || self.network.shapes()[input].clone(),
            |own| own.into_iter().flatten().collect(),
        )
    }

    /// How many cases' `input` it holds. An axis of length 1 may be left out, as may that of a lone case.
    pub fn cases_in(&self, array: &Prepared, input: usize) -> Option<usize> {
        let long = |shape: &[usize]| Vec::from_iter(shape.iter().copied().filter(|&own| own != 1));
        let wanted = long(&self.shape_in(array, input));
        match array.shape.split_first() {
            Some((&count, rest)) if long(rest) == wanted => Some(count),
            _ => (long(&array.shape) == wanted).then_some(1),
        }
    }

    /// One array for each of the `inputs`: by its name, or else by a shape that no other has, or else, for a
    /// program's nameless files, in order.
    pub fn for_each_input<'a>(
        &self,
        inputs: &[usize],
        arrays: &[(&Named, &'a Prepared)],
    ) -> Option<Vec<(usize, &'a Prepared)>> {
        let mut chosen = Vec::new();
        let mut are_named = true;
        for (rank, &input) in inputs.iter().enumerate() {
            let declared = &self.network.lowered.declared[input];
            let all = || 0..arrays.len();
            let named = all().find(|&at| arrays[at].0.name() == declared.name);
            let fits = |&at: &usize| self.cases_in(arrays[at].1, input).is_some();
            let shaped = all().find(fits).filter(|_| all().filter(fits).count() == 1);
            let placed = all().nth(rank).filter(|&at| arrays[at].0.name().is_empty());
            are_named &= named.is_some_and(|at| arrays[at].0.part.is_some());
            chosen.push(named.or(shaped).or(placed).filter(|at| !chosen.contains(at))?);
        }
        // An archive may hold labels beside the inputs.
        let is_one_file = arrays.iter().all(|own| own.0.file == arrays[0].0.file);
        (chosen.len() == arrays.len() || are_named && is_one_file)
            .then(|| inputs.iter().copied().zip(chosen.iter().map(|&at| arrays[at].1)).collect())
    }
}
