//! Shapelets and SAX words, fitted to the model's predictions on the reference cases.

use bedside_series::{Pattern, Series, Step, Surrogate, fold_count, sax, shapelet};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::shown::Shown;
use super::{Peer, digest, peers, with_reference};
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::kept::Key;
use crate::methods::{Applies, Method, Place, Section, rule_interval};
use crate::narrate::share;
use crate::network::views::decided::{TreeFidelity, thresholds};
use crate::network::{AboutCase, CaseContext, Window};
use crate::plot::Chart;
use crate::present::{Block, Panel};
use crate::schema::InputKind;
use crate::stats::spaced;
use crate::words::{Text, say};
use crate::{Error, Result};

const FEWEST_CASES: usize = 20;
const FEWEST_ON_A_SIDE: usize = 5;
const MOST_CASES: usize = 200;
const MOST_CHANNELS: usize = 64;
/// With fewer cases, which pattern wins is largely chance.
const STEADY_CASES: usize = 100;

/// Shapelets have no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct ShapeletsOptions {}

/// SAX words have no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct SaxWordsOptions {}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct TracePatterns {
    pub threshold: f64,
    /// Whether the model's prediction is at or above it.
    pub above: bool,
    pub rule: Option<PatternRule>,
    /// Why there is no rule.
    pub withheld: Option<Text>,
    pub provenance: Provenance,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PatternRule {
    /// What the tree asks of this trace, in order.
    pub patterns: Vec<TracePattern>,
    /// The side that it then gives.
    pub above: bool,
    /// How many reference cases answer alike.
    pub alike: usize,
    /// How many of those the model puts on that side.
    pub agreeing: usize,
    /// Cross-validated, with the choice of patterns inside each fold.
    pub fidelity: TreeFidelity,
    /// Whether that is clearly above always guessing the commoner side. If not, no pattern is shown.
    pub describes_model: bool,
    /// How many patterns it chose from.
    pub tried: usize,
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct TracePattern {
    pub channel: usize,
    /// In samples.
    pub length: usize,
    /// A SAX word, from "a" for low to "c" for high.
    pub word: Option<String>,
    /// A shapelet, in the prepared input's units.
    pub shape: Option<Vec<f32>>,
    /// The row that it was cut from, among the cases that pass the input check.
    pub source: Option<usize>,
    /// This trace's distance from the shapelet, or how often it has the word.
    pub value: f64,
    /// The tree asks whether that is above this.
    pub bound: f64,
    /// Whether having the pattern goes with predictions at or above the threshold.
    pub raises: bool,
    /// The best match or each occurrence: its first sample in the window, and the one after its last.
    pub places: Vec<[usize; 2]>,
    #[serde(skip)]
    shown: Shown,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Shapelets,
    Words,
}

impl Method for ShapeletsOptions {
    type Context = CaseContext;
    type Output = TracePatterns;

    fn place() -> Option<Place> {
        Place::folded(Section::Patterns, say!(shapelets_question), Some(say!(shapelets_name)))
    }

    fn applies(context: &CaseContext) -> Applies {
        applies(context)
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<TracePatterns> {
        TracePatterns::find(Kind::Shapelets, context, progress).await
    }

    fn provenance(&self, found: &TracePatterns, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &TracePatterns, about: &AboutCase, panel: &mut Panel) {
        found.present(Kind::Shapelets, about, panel);
    }
}

impl Method for SaxWordsOptions {
    type Context = CaseContext;
    type Output = TracePatterns;

    fn place() -> Option<Place> {
        Place::folded(Section::Patterns, say!(sax_question), Some(say!(sax_name)))
    }

    fn applies(context: &CaseContext) -> Applies {
        applies(context)
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<TracePatterns> {
        TracePatterns::find(Kind::Words, context, progress).await
    }

    fn provenance(&self, found: &TracePatterns, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &TracePatterns, about: &AboutCase, panel: &mut Panel) {
        found.present(Kind::Words, about, panel);
    }
}

fn applies(context: &CaseContext) -> Applies {
    let is_signal = context.network.form.kind == InputKind::Signal;
    if is_signal { with_reference(context) } else { Applies::No }
}

/// What the network is given, since it cannot depend on what its scaling takes away.
fn series(context: &CaseContext, window: &Window) -> Series {
    let (form, input) = (&context.network.form, context.network.input);
    Series::new(&form.planar(&window.inputs[input]), form.channels)
}

/// Why these cases can bear no rule.
fn shortfall(peers: &[&Peer], threshold: f64, context: &CaseContext) -> Option<Text> {
    let above = peers.iter().filter(|peer| peer.prediction >= threshold).count();
    if context.network.form.channels > MOST_CHANNELS {
        return Some(say!(patterns_many_channels, most = MOST_CHANNELS));
    }
    let are_few = peers.len() < FEWEST_CASES || above.min(peers.len() - above) < FEWEST_ON_A_SIDE;
    let threshold = context.subject.level(threshold);
    are_few.then(|| say!(patterns_few, fewest = FEWEST_CASES, each = FEWEST_ON_A_SIDE, threshold))
}

impl TracePatterns {
    async fn find(kind: Kind, context: &CaseContext, progress: &Progress) -> Result<Self> {
        let (network, seed) = (&context.network, context.seed);
        if network.form.kind != InputKind::Signal {
            return Err(Error::Argument("Shapelets and SAX words are for a signal.".to_owned()));
        }
        let all = peers(context, &progress.part(0, 5)).await?;
        let threshold = thresholds(context, &progress.part(1, 5).still()).await?[context.output];
        let others: Vec<_> = all.iter().filter(|peer| !peer.is_own).collect();
        let peers: Vec<_> =
            spaced(MOST_CASES, others.len()).into_iter().map(|at| others[at]).collect();
        let method = if kind == Kind::Words { say!(sax_method) } else { say!(shapelets_method) };
        let provenance =
            Provenance::estimate(method, &network.head, seed).against(peers.len()).with(&[
                (Setting::Threshold, threshold),
                (Setting::Folds, fold_count(peers.len()) as f64),
            ]);
        let withheld = shortfall(&peers, threshold, context);
        let above = context.prediction >= threshold;
        if withheld.is_some() {
            return Ok(Self { threshold, above, rule: None, withheld, provenance });
        }

        let predictions: Vec<_> = peers.iter().map(|peer| peer.prediction).collect();
        let key = Key::new("patterns").counts(&[kind as usize]).seed(seed).text(&digest(&peers));
        let key = key.numbers(&predictions).numbers(&[threshold]);
        let fitting = async {
            let progress = progress.rest(1, 5);
            let cases: Vec<_> = peers.iter().map(|peer| series(context, peer.window())).collect();
            let searching = progress.part(0, 2);
            let candidates = match kind {
                Kind::Shapelets => shapelet::candidates(&cases, seed, &searching).await,
                Kind::Words => sax::candidates(&cases, &searching).await,
            };
            Surrogate::fit(candidates, &predictions, threshold, seed, &progress.part(1, 2)).await
        };
        let surrogate = network.lowered.kept.get_or_run(key, 50_000, fitting).await;

        let own = series(context, context.window());
        let verdict = surrogate.explain(&own);
        let fidelity = TreeFidelity::new(surrogate.fidelity);
        let pattern = |step| TracePattern::new(step, own.stride, &peers, context);
        let rule = PatternRule {
            patterns: verdict.steps.iter().map(pattern).collect(),
            above: verdict.is_above,
            alike: verdict.alike,
            agreeing: verdict.agreeing,
            describes_model: !fidelity.is_idle() && !verdict.steps.is_empty(),
            fidelity,
            tried: surrogate.tried(),
        };
        Ok(Self { threshold, above, rule: Some(rule), withheld, provenance })
    }

    fn present(&self, kind: Kind, about: &AboutCase, panel: &mut Panel) {
        let Some(rule) = &self.rule else {
            return panel.text(self.withheld.clone().unwrap_or_default());
        };
        let (count, threshold) = (rule.fidelity.samples, about.level(self.threshold));
        let tested = say!(
            patterns_fidelity,
            fidelity = share(rule.fidelity.value),
            count,
            interval = rule_interval(rule.fidelity.interval),
            commonest = share(rule.fidelity.commonest),
            threshold = &threshold,
        );
        panel.error = tested.clone();
        let few =
            (count < STEADY_CASES).then(|| say!(patterns_unsteady, count, tried = rule.tried));
        if !rule.describes_model {
            return panel.verdict(false, say!(patterns_idle), tested);
        }
        if let Some(warning) = rule.fidelity.warning() {
            panel.warn(warning);
        }
        if rule.above != self.above {
            panel.warn(say!(patterns_disagree));
        }
        let (name, guide) = match kind {
            Kind::Shapelets => (say!(shapelets_name), say!(shapelets_guide)),
            Kind::Words => (say!(sax_name), say!(sax_guide)),
        };
        let on_trace = |panel: &mut Panel| {
            let lead = say!(patterns_lead, above = rule.above, threshold = &threshold);
            panel.list(lead, rule.patterns.iter().map(|own| own.shown.told.clone()).collect());
            let shelves = rule.patterns.iter().map(|own| own.shown.shelf.clone()).collect();
            let chart = Chart::gallery(name.clone(), shelves);
            panel.guide(guide.clone());
            panel.chart(name, chart.captioned(guide.then(tested.clone()), [&self.provenance]));
        };
        match kind {
            Kind::Shapelets => {
                panel.of_patients_or(vec![Block::Text(say!(shapelets_private))], on_trace);
            }
            Kind::Words => on_trace(panel),
        }
        panel.of_patients(|panel| {
            panel.text(say!(patterns_alike, count = rule.alike, agreeing = rule.agreeing));
        });
        panel.text(tested);
        panel.hint(say!(patterns_caution).then(few));
    }
}

impl TracePattern {
    /// Each of a step's points is `stride` samples.
    fn new(step: &Step, stride: usize, peers: &[&Peer], context: &CaseContext) -> Self {
        let places = step.found.places.iter().map(|own| [own.start * stride, own.end * stride]);
        let mut own = Self {
            channel: step.pattern.channel(),
            length: 0,
            word: None,
            shape: None,
            source: None,
            value: step.found.value,
            bound: step.bound,
            raises: step.rises,
            places: places.collect(),
            shown: Shown::default(),
        };
        match step.pattern {
            Pattern::Shapelet(shapelet) => {
                let peer = peers[shapelet.case];
                own.length = shapelet.values.len() * stride;
                (own.shape, own.source) = (Some(shapelet.values.clone()), Some(peer.row));
                // The nearer, the more a trace has of it.
                own.raises = !step.rises;
                own.shown = Shown::shapelet(&own, peer, shapelet.start * stride, context);
            }
            Pattern::Word(word) => {
                let letters = word.letters();
                own.length = word.spelling.length * stride;
                own.word = Some(letters.iter().map(|&at| char::from(b'a' + at as u8)).collect());
                own.shown = Shown::word(&own, word, context);
            }
        }
        own
    }
}
