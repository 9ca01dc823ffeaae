//! One recording, history, text or sequence, as the windows that a network scores.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use bedside_recording::Recording;

use super::lowered::digest;
use super::{Content, Item, Network};
use crate::job::Progress;
use crate::model::Scale;
use crate::records::{Checked, Finding, Records, Severity};
use crate::words::Text;
use crate::{Error, Result};

#[derive(Clone, Default)]
pub struct Case {
    /// "Case 3", and never its file's name.
    pub name: Text,
    /// As it was read. `None` for input that came prepared.
    pub recording: Option<Rc<Recording>>,
    /// `None` for a signal or an image.
    pub content: Option<Rc<Content>>,
    /// It came as the model's own numbers.
    pub is_prepared: bool,
    pub windows: Vec<Window>,
    /// Of the whole recording.
    pub findings: Vec<Finding>,
    /// Its further inputs, as one row, if the card describes any.
    pub values: Option<Records>,
}

/// What the network is given at once.
#[derive(Clone, Default)]
pub struct Window {
    /// For each of the graph's inputs, in the model's layout.
    pub inputs: Vec<Vec<f32>>,
    /// Of each input. A signal or an image has none, since they are the graph's.
    pub shapes: Vec<Vec<usize>>,
    pub items: Vec<Item>,
    /// For each input, the item at each place.
    pub owners: Vec<Vec<u32>>,
    /// The signal or image before scaling, one channel after another: in the card's unit, or from 0 to 1.
    pub shown: Vec<f32>,
    /// Seconds into the recording. It is negative where the first samples are padding.
    pub start: f64,
    /// The part of a signal that it has.
    pub seconds: Option<Range<f64>>,
    /// The part of an image, in its pixels: left, top, width and height.
    pub crop: Option<[f64; 4]>,
    pub findings: Vec<Finding>,
    pub(super) digest: OnceCell<u128>,
}

/// Which of a case's numbers is shown.
#[derive(Clone)]
pub struct Standing {
    pub window: usize,
    pub output: usize,
    /// For each window, unless it is withheld.
    pub predictions: Vec<Option<f64>>,
}

fn blocker(findings: &[Finding]) -> Option<&Finding> {
    findings.iter().find(|finding| finding.severity == Severity::Blocking)
}

impl Window {
    /// Any further input is left empty.
    pub(super) fn new(network: &Network, values: Vec<f32>, shown: Vec<f32>) -> Self {
        let mut inputs = vec![Vec::new(); network.shapes().len()];
        inputs[network.input] = values;
        Self { inputs, shown, ..Self::default() }
    }

    pub fn blocker(&self) -> Option<&Finding> {
        blocker(&self.findings)
    }

    /// Of its inputs, for work to be kept by.
    pub fn digest(&self) -> u128 {
        let shapes = || [self.shapes.iter().flatten().map(|&own| own as f32).collect()];
        *self.digest.get_or_init(|| digest(&self.inputs) ^ digest(&shapes()).rotate_left(1))
    }
}

impl Case {
    /// The first reason why no window of it is scored, if none is.
    pub fn blocker(&self) -> Option<&Finding> {
        let of_windows = || self.windows.iter().map(Window::blocker).reduce(|a, b| b.and(a))?;
        blocker(&self.findings).or_else(of_windows)
    }

    /// Those that pass the input check, each with its place.
    pub fn sound_windows(&self) -> impl Iterator<Item = (usize, &Window)> {
        let is_withheld = blocker(&self.findings).is_some();
        self.windows.iter().enumerate().filter(move |own| !is_withheld && own.1.blocker().is_none())
    }

    /// The same recording, with the further inputs of the one row of `values`.
    pub fn with_values(&self, network: &Network, values: Records) -> Result<Self> {
        let mut case = self.clone();
        case.findings.retain(|finding| finding.in_form.is_none());
        case.findings.extend(values.findings_without_row());
        if let Some(others) = &network.others
            && let Ok(checked) = Checked::new(values.clone(), &others.model.schema)
        {
            let given = checked.predict(&others.model, Scale::Response)?;
            for window in case.windows.iter_mut().filter(|own| !own.inputs.is_empty()) {
                let mut given = given.iter().map(|&value| value as f32);
                for &(input, count) in &others.inputs {
                    window.inputs[input] = given.by_ref().take(count).collect();
                }
                window.digest.take();
            }
        }
        Ok(Self { values: Some(values), ..case })
    }

    /// Those of the window in which `output` is highest. Outputs that are apart each have their own highest.
    pub async fn scores(
        &self,
        network: &Network,
        output: Option<usize>,
        progress: &Progress,
    ) -> Result<Vec<f64>> {
        let standing = self.standing(network, None, output, progress).await?;
        let mut scores = network.scores(&self.windows[standing.window], progress).await?;
        if network.schema.outputs.len() > 1 && !network.head.link().is_shared() {
            for (_, window) in self.sound_windows() {
                let own = network.scores(window, progress).await?;
                scores.iter_mut().zip(own).for_each(|(most, own)| *most = most.max(own));
            }
        }
        Ok(scores)
    }

    /// By default the output that leads, in the window where it is highest. It fails if the case is withheld.
    pub async fn standing(
        &self,
        network: &Network,
        window: Option<usize>,
        output: Option<usize>,
        progress: &Progress,
    ) -> Result<Standing> {
        if let Some(finding) = self.blocker() {
            return Err(Error::Refused(finding.message.clone()));
        }
        let count = self.windows.len();
        if let Some(asked) = window.filter(|&asked| asked >= count) {
            return Err(Error::Argument(format!("There is no window {asked}: there are {count}.")));
        }
        let mut all = vec![None; count];
        let mut highest = vec![f64::MIN; network.schema.outputs.len()];
        for (place, own) in self.sound_windows() {
            let predictions =
                network.respond(&network.scores(own, &progress.part(place, count)).await?);
            highest.iter_mut().zip(&predictions).for_each(|(most, &own)| *most = most.max(own));
            all[place] = Some(predictions);
        }
        let output = match output {
            Some(output) => crate::explain::Target::new(&network.head, output)?.output,
            None => network.head.leading_by(&|| highest.clone()),
        };
        let predictions: Vec<_> = all.iter().map(|own| Some(own.as_ref()?[output])).collect();
        let first_highest = || predictions.iter().position(|&own| own == Some(highest[output]));
        Ok(Standing { window: window.or_else(first_highest).unwrap_or(0), output, predictions })
    }
}
