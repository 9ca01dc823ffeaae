//! From a history, a text or a sequence to the window that a network scores.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::fault::withholding;
use super::{Case, Changes, Coder, Content, Encoded, Entry, Item, Network, Window};
use crate::records::{Answers, Records, Severity};
use crate::schema::InputKind;
use crate::words::{Text, say};
use crate::{Error, Result};

/// A, C, G and T.
const BASES: usize = 4;

impl Network {
    /// Whether it takes a history, a text or a sequence.
    pub fn has_items(&self) -> bool {
        self.form.kind.has_items()
    }

    /// `None` for a signal or an image, and while no card says what the model takes.
    pub fn coder(&self) -> Option<&dyn Coder> {
        self.coder.as_deref()
    }

    pub fn coder_as<T: Coder>(&self) -> Option<&T> {
        (self.coder()? as &dyn Any).downcast_ref()
    }

    /// It fails, with what the card lacks, unless the coder can do its work.
    pub(super) fn whole_coder(&self) -> Result<&dyn Coder> {
        let coder = self.coder().filter(|own| own.lacking_keys().is_empty());
        coder.ok_or_else(|| Error::Refused(self.lacks().unwrap_or_else(|| say!(case_no_items))))
    }

    /// What stands in an input where an item has been taken out.
    fn blank(&self, input: usize) -> f32 {
        if input != self.input || self.lowered.declared[input].rows.is_none() {
            return 0.0;
        }
        let card = self.card();
        let named = || card.vocabulary.iter().position(|own| Some(own) == card.pad_token.as_ref());
        self.coder().and_then(Coder::padding).or_else(named).unwrap_or(0) as f32
    }

    /// A window's inputs, with padding or zero wherever an item `is_gone`.
    pub fn blanked(&self, window: &Window, is_gone: &dyn Fn(usize) -> bool) -> Vec<Vec<f32>> {
        let mut inputs = window.inputs.clone();
        for (input, (values, owners)) in inputs.iter_mut().zip(&window.owners).enumerate() {
            let blank = self.blank(input);
            for (value, &owner) in values.iter_mut().zip(owners) {
                if owner != Item::NONE && is_gone(owner as usize) {
                    *value = blank;
                }
            }
        }
        inputs
    }

    /// The inputs that the card's `others` describe are those of `like`, or else empty.
    pub fn encoded(&self, content: &Content, like: Option<&Window>) -> Result<Window> {
        let Encoded { mut inputs, mut shapes, mut owners, items, mut findings } =
            self.whole_coder()?.encode(content)?;
        let count = self.shapes().len();
        inputs.resize(count, Vec::new());
        shapes.resize(count, Vec::new());
        owners.resize(count, Vec::new());
        for &(input, _) in self.others.iter().flat_map(|own| &own.inputs) {
            inputs[input] = like.map(|own| own.inputs[input].clone()).unwrap_or_default();
            shapes[input].clone_from(&self.shapes()[input]);
        }
        for (owners, shape) in owners.iter_mut().zip(&shapes) {
            owners.resize(shape.iter().product(), Item::NONE);
        }
        let is_sound = findings.iter().all(|own| own.severity != Severity::Blocking);
        if let Some(input) = shapes.iter().position(Vec::is_empty).filter(|_| is_sound) {
            let name = Text::quoted(&self.lowered.declared[input].name);
            findings.push(withholding(say!(case_input_undescribed, name)));
        }
        Ok(Window { inputs, shapes, owners, items, findings, ..Window::default() })
    }

    /// About how many numbers a case holds.
    pub(super) fn size_of(&self, case: &Case) -> usize {
        let size = |window: &Window| match self.has_items() {
            true => 2 * window.inputs.iter().map(Vec::len).sum::<usize>(),
            false => self.form.size(),
        };
        case.windows.iter().map(size).sum()
    }

    /// Why these numbers cannot be the model's input.
    pub(super) fn misfit(&self, given: &Window) -> Option<Text> {
        if !given.inputs.iter().flatten().all(|value| value.is_finite()) {
            return Some(say!(case_not_finite));
        }
        self.lowered.declared.iter().zip(&given.inputs).find_map(|(declared, values)| {
            let name = Text::quoted(&declared.name);
            let is_outside =
                |&rows: &usize| values.iter().any(|&own| own < 0.0 || own >= rows as f32);
            if declared.is_whole && values.iter().any(|own| own.fract() != 0.0) {
                return Some(say!(case_not_whole, name));
            }
            declared
                .rows
                .filter(is_outside)
                .map(|rows| say!(case_index_outside, name, last = rows - 1))
        })
    }

    /// Input that came prepared, with its items. They are the coder's own if it can read the input back.
    pub(super) fn itemised(&self, given: Window) -> (Content, Window) {
        let decoded = || {
            let content = self.whole_coder().ok()?.decode(&given.inputs, &given.shapes)?;
            let again = self.encoded(&content, Some(&given)).ok()?;
            let is_same = again.inputs == given.inputs && again.shapes == given.shapes;
            (is_same && again.blocker().is_none()).then_some((content, again))
        };
        decoded().unwrap_or_else(|| (Content::Prepared, self.with_numbered_items(given)))
    }

    /// Each index but padding, or each value but zero, is an item.
    fn with_numbered_items(&self, mut window: Window) -> Window {
        let (blank, shape) = (self.blank(self.input), &window.shapes[self.input][1..]);
        let is_whole = self.lowered.declared[self.input].rows.is_some();
        let has_groups = shape.len() > 1 && self.form.kind == InputKind::Visits;
        let is_one_hot = !is_whole && self.form.kind == InputKind::Sequence;
        let long = Vec::from_iter(shape.iter().copied().filter(|&own| own != 1));
        let has_n = matches!(long[..], [rows, length] if rows == BASES + 1 && length > rows);
        let has_bases_first = has_n || matches!(long[..], [BASES, length] if length != BASES);
        let width = if is_one_hot { long.last() } else { shape.last() };
        let width = width.map_or(1, |&own| own.max(1));
        window.owners = window.inputs.iter().map(|own| vec![Item::NONE; own.len()]).collect();
        let values = &window.inputs[self.input];
        let is_by_base = is_one_hot && has_bases_first;
        // Neighbours among the items must be neighbours in the sequence.
        let rows = if is_by_base { values.len() / width } else { 1 };
        let at = |step: usize| step % rows * width + step / rows;
        for at in (0..values.len()).map(at).filter(|&at| values[at] != blank) {
            let (row, column) = (at / width, at % width);
            let (index, place) = match (is_whole, is_by_base) {
                (true, _) => (values[at] as usize, if has_groups { column } else { at }),
                (_, true) => (row, column),
                _ => (column, if has_groups || shape.len() == 1 { column } else { row }),
            };
            let entry = self.card().vocabulary.get(index).filter(|own| !own.is_empty());
            let name = match entry {
                _ if is_one_hot => say!(item_position, number = place + 1),
                Some(code) => Text::verbatim(named(self.coder(), code)),
                None => say!(item_number, number = index.to_string()),
            };
            let key = entry.cloned().unwrap_or_else(|| index.to_string());
            window.owners[self.input][at] = window.items.len() as u32;
            window.items.push(Item { name, key, group: has_groups.then_some(row), place });
        }
        window
    }
}

/// "Heart failure (428.0)", or the code alone if it has no name.
pub(super) fn named(coder: Option<&dyn Coder>, code: &str) -> String {
    let label = coder.and_then(|own| own.label(code)).filter(|label| label != code);
    label.map_or_else(|| code.to_owned(), |label| format!("{label} ({code})"))
}

impl Case {
    /// Any static features are left empty.
    pub(super) fn of_entry(network: &Network, entry: Entry) -> Result<Self> {
        let Entry { content, findings, .. } = entry;
        let mut case = Self { findings, ..Self::default() };
        if case.blocker().is_none() {
            let mut window = network.encoded(&content, None)?;
            if window.blocker().is_none() {
                window.findings.extend(network.misfit(&window).map(withholding));
            }
            case.windows.push(window);
        }
        Ok(Self { content: Some(Rc::new(content)), ..case })
    }

    /// After a request's `changes`. Typed text needs no `original`.
    pub fn changed(
        original: Option<&Self>,
        network: &Network,
        changes: &Changes,
        answers: &Answers,
    ) -> Result<Self> {
        let content = original.and_then(|own| own.content.as_deref());
        let mut entry = network.whole_coder()?.changed(content, changes)?;
        // What was wrong with the file still is, unless nothing of it is left.
        let earlier = original.filter(|_| changes.text.is_none()).map(|own| &own.findings);
        let earlier = earlier.into_iter().flatten().filter(|own| own.in_form.is_none());
        entry.findings.splice(..0, earlier.cloned());
        let name =
            original.map_or_else(|| say!(case_name, number = 1_usize), |own| own.name.clone());
        let mut case = Self { name, ..Self::of_entry(network, entry)? };
        match (original, &network.others) {
            (Some(Self { values: Some(values), .. }), _) => {
                case.with_values(network, values.clone())
            }
            (None, Some(others)) => {
                let values = Records::typed(&others.model, &BTreeMap::new(), answers, None)?;
                case.with_values(network, values)
            }
            (Some(original), Some(others)) => {
                for (window, like) in case.windows.iter_mut().zip(&original.windows) {
                    for &(input, _) in &others.inputs {
                        window.inputs[input].clone_from(&like.inputs[input]);
                    }
                }
                Ok(case)
            }
            (_, None) => Ok(case),
        }
    }
}
