//! What a network's views are given. The workspace makes each from a request.

use std::ops::Deref;
use std::rc::Rc;

use bedside_attribution::{Attribution, Options};

use super::lowered::digest;
use super::{Baseline, Case, Cases, Generator, Network, Standing, Window};
use crate::Result;
use crate::job::{Progress, finish};
use crate::kept::Key;
use crate::narrate::Headline;
use crate::present::{Audience, Subject};
use crate::records::Outcomes;
use crate::stats::spaced;
use crate::words::Text;
use crate::workspace::Beside;

/// DeepSHAP's baselines.
const MOST_REFERENCES: usize = 20;

/// One window of a case that has passed the input check.
#[derive(Clone)]
pub struct CaseContext {
    pub network: Rc<Network>,
    pub case: Rc<Case>,
    /// As it was before the request's changes, if there are any.
    pub original: Option<Rc<Case>>,
    pub beside: Beside,
    pub window: usize,
    pub output: usize,
    pub prediction: f64,
    /// For each window, unless it is withheld.
    pub window_predictions: Vec<Option<f64>>,
    pub seed: u64,
    pub rough: bool,
    pub reference: Option<Rc<Cases>>,
    /// Reads those of the sound reference cases, which it scores if that has not been done.
    pub outcomes: Option<Rc<dyn Fn() -> Option<Outcomes>>>,
    /// Other networks that take the same input, each with its name.
    pub rivals: Vec<(Text, Rc<Network>)>,
    /// An expert's, as the window's `shown` is laid out.
    pub marks: Option<Rc<Vec<bool>>>,
    pub generator: Option<Rc<Generator>>,
    /// No further file can be opened.
    pub is_handed_over: bool,
    pub subject: Subject,
    pub headline: Headline,
}

/// What a presenter is told of one case.
pub struct AboutCase {
    pub subject: Subject,
    pub prediction: f64,
    pub case: Rc<Case>,
    pub window: usize,
}

/// The reference cases that have passed the input check.
pub struct CasesContext {
    pub network: Rc<Network>,
    pub cases: Rc<Cases>,
    pub beside: Beside,
    pub output: usize,
    pub seed: u64,
    pub audience: Audience,
    pub subject: Subject,
    /// One for each sound case.
    pub predictions: Vec<f64>,
    pub outcomes: Option<Outcomes>,
    /// `column "died"`
    pub outcome_columns: Option<Text>,
}

pub struct AboutCases {
    pub subject: Subject,
    pub audience: Audience,
}

impl CaseContext {
    /// With nothing to compare it with. The `standing` is of a window that has a prediction.
    pub fn alone(
        network: &Rc<Network>,
        case: &Rc<Case>,
        standing: Standing,
        subject: Subject,
    ) -> Result<Self> {
        let Standing { window, output, predictions } = standing;
        let prediction = predictions[window].expect("the window has passed the input check");
        Ok(Self {
            network: network.for_window(&case.windows[window])?,
            case: Rc::clone(case),
            original: None,
            beside: Beside::default(),
            window,
            output,
            prediction,
            window_predictions: predictions,
            seed: 0,
            rough: false,
            reference: None,
            outcomes: None,
            rivals: Vec::new(),
            marks: None,
            generator: None,
            is_handed_over: false,
            headline: Headline::new(&subject.schema, output, prediction),
            subject,
        })
    }

    pub fn window(&self) -> &Window {
        &self.case.windows[self.window]
    }

    pub fn inputs(&self) -> &[Vec<f32>] {
        &self.window().inputs
    }

    pub fn baseline(&self, baseline: Baseline) -> Result<Vec<Vec<f32>>> {
        baseline.inputs(&self.network, self.window(), self.reference.as_deref())
    }

    pub fn baseline_name(&self, baseline: Baseline) -> Text {
        baseline.name(&self.network)
    }

    /// The inputs of a few of the reference cases that are of this one's length, evenly spaced.
    pub fn references(&self) -> Vec<Vec<Vec<f32>>> {
        let cases = self.reference.iter().flat_map(|cases| cases.sound());
        let windows = cases.filter_map(|(_, case)| case.sound_windows().next());
        let windows: Vec<_> = windows.filter(|own| own.1.shapes == self.window().shapes).collect();
        let places = spaced(MOST_REFERENCES, windows.len());
        places.into_iter().map(|place| windows[place].1.inputs.clone()).collect()
    }

    /// The same window under each rival.
    pub fn rivals(&self) -> Result<Vec<(Text, Self)>> {
        let under = |(name, network): &(Text, Rc<Network>)| {
            let scores = finish(network.scores(self.window(), &Progress::default()))?;
            let prediction = network.respond(&scores)[self.output];
            let network = network.for_window(self.window())?;
            Ok((name.clone(), Self { network, prediction, rivals: Vec::new(), ..self.clone() }))
        };
        self.rivals.iter().map(under).collect()
    }

    /// Any method's map, worked out only once.
    pub async fn attribute(
        &self,
        options: Options,
        progress: &Progress,
    ) -> bedside_attribution::Result<Rc<Attribution>> {
        let Options {
            method, target, steps, layer, seed, rule, bounds, noise, removal, work, ..
        } = &options;
        let starts = options.baseline.iter().chain(&options.references).map(|own| digest(own));
        let inputs: Vec<_> = starts.chain([self.window().digest()]).collect();
        let settings = (method, target, steps, layer, seed, rule, bounds, noise, removal, work);
        let layouts = &options.layouts;
        let labels = options.segments.iter().flat_map(|own| &own.labels);
        let segments: Vec<_> =
            labels.map(|own| xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(own))).collect();
        let key = Key::new("map").text(&crate::format::digest(
            format!("{settings:?} {layouts:?} {inputs:?} {segments:?}").as_bytes(),
        ));
        let kept = &self.network.lowered.kept;
        if let Some(known) = kept.get(&key) {
            return Ok(known);
        }
        let found =
            bedside_attribution::attribute(&self.network.graph, self.inputs(), &options, progress)
                .await?;
        Ok(kept.keep(key, 2 * self.network.form.size(), found))
    }

    pub fn about_case(&self) -> AboutCase {
        AboutCase {
            subject: self.subject.clone(),
            prediction: self.prediction,
            case: Rc::clone(&self.case),
            window: self.window,
        }
    }
}

impl CasesContext {
    pub fn size(&self) -> usize {
        self.predictions.len()
    }

    pub fn outcomes(&self) -> Option<&Outcomes> {
        self.outcomes.as_ref()
    }

    /// One of the sound cases, in the window that its prediction is of.
    pub async fn case(&self, place: usize, progress: &Progress) -> Result<CaseContext> {
        let (_, case) = self.cases.sound().nth(place).expect("there is a case for each prediction");
        let standing = case.standing(&self.network, None, Some(self.output), progress).await?;
        let alone = CaseContext::alone(&self.network, case, standing, self.subject.clone())?;
        Ok(CaseContext {
            seed: self.seed,
            beside: self.beside.clone(),
            reference: Some(Rc::clone(&self.cases)),
            ..alone
        })
    }

    pub fn about_cases(&self) -> AboutCases {
        AboutCases { subject: self.subject.clone(), audience: self.audience }
    }
}

impl Deref for AboutCase {
    type Target = Subject;

    fn deref(&self) -> &Subject {
        &self.subject
    }
}

impl Deref for AboutCases {
    type Target = Subject;

    fn deref(&self) -> &Subject {
        &self.subject
    }
}
