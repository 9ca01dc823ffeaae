//! One case, checked against its network and its options.

use std::borrow::Cow;

use bedside_engine::{Gradient, Graph, NodeId, Rule, Tape};
use bedside_job::Progress;

use crate::embedded::Opened;
use crate::error::require;
use crate::values::{extent, zeros_like};
use crate::{
    Attribution, Error, Items, Layout, Link, MOST_STEPS, Method, Options, Result, Segments, Values,
};

/// What a gradient costs, in forward passes.
const GRADIENT_PASSES: f64 = 2.2;

/// An index gets the sum over its embedding. A baseline and references are in indices too.
pub async fn attribute(
    graph: &Graph,
    inputs: &[Vec<f32>],
    options: &Options,
    progress: &Progress,
) -> Result<Attribution> {
    let method = options.method;
    let tables = graph.vocabulary_sizes();
    let is_plain =
        tables.iter().all(Option::is_none) && !graph.inputs().iter().any(|it| it.is_whole);
    let is_at_inputs = method.is_coarse() || method == Method::IGos || method.uses_segments();
    if !is_plain && !is_at_inputs {
        return Opened::new(graph, inputs)?.attribute(options, progress).await;
    }
    let subject = Subject::new(graph, inputs, options)?;
    let is_longest = |input: usize| inputs.iter().all(|other| other.len() <= inputs[input].len());
    let is_of_indices = (0..inputs.len()).any(|input| tables[input].is_some() && is_longest(input));
    if is_of_indices && method == Method::IGos {
        return Err(Error::NoPositions);
    }
    if !is_of_indices || !method.uses_segments() {
        return subject.attribute(progress).await;
    }
    // Indices have no periods to bridge, so each is a part of its own. A mask stays as it is.
    let mut moved = subject.baseline.to_vec();
    for (place, input) in graph.inputs().iter().enumerate() {
        if input.is_whole && tables[place].is_none() {
            moved[place].clone_from(&inputs[place]);
        }
    }
    let owners = &options.segments.clone().unwrap_or_else(|| Segments::differing(inputs, &moved));
    Ok(Items { graph, inputs, owners }.attribute(options, progress).await?.places)
}

#[derive(Clone)]
pub struct Subject<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) inputs: &'a [Vec<f32>],
    pub(crate) options: &'a Options,
    pub(crate) baseline: Cow<'a, [Vec<f32>]>,
    pub(crate) layouts: Vec<Layout>,
    /// The node of the margins that the target is among, and its place there.
    pub(crate) margins: NodeId,
    pub(crate) place: usize,
    pub(crate) work: f64,
    /// Its segments are words, codes or bases.
    pub(crate) has_items: bool,
    /// For each input, whether it has no values between whole numbers.
    pub(crate) is_fixed: Vec<bool>,
}

impl<'a> Subject<'a> {
    pub fn new(graph: &'a Graph, inputs: &'a [Vec<f32>], options: &'a Options) -> Result<Self> {
        for values in [inputs].into_iter().chain(options.baseline.as_deref()) {
            check_case(graph, values)?;
        }
        let mut layouts = options.layouts.clone();
        if layouts.is_empty() {
            layouts = graph.inputs().iter().map(|input| Layout::guess(&input.shape)).collect();
        }
        let fits = layouts.iter().map(Layout::size).eq(inputs.iter().map(Vec::len));
        require(fits, "the layouts do not fit the network's inputs")?;
        require(layouts.iter().all(|it| it.extent.len() <= 2), "a layout has too many axes")?;
        let steps = options.steps.unwrap_or(1);
        require((1..=MOST_STEPS).contains(&steps), "steps must be from 1 to 20,000")?;
        let noise = options.noise.unwrap_or(0.0);
        require((0.0..=1.0).contains(&noise), "noise must be from 0 to 1")?;
        let (margins, place) = options.target.place_in(graph)?;
        let has_rivals = options.target.link != Link::Softmax || graph.nodes()[margins].size() > 1;
        require(has_rivals, "a softmax needs at least two classes")?;
        let baseline = match &options.baseline {
            Some(baseline) => Cow::Borrowed(&baseline[..]),
            None => Cow::Owned(zeros_like(inputs)),
        };
        let work = options.work;
        Ok(Self {
            graph,
            inputs,
            options,
            baseline,
            layouts,
            margins,
            place,
            work,
            has_items: false,
            is_fixed: graph.inputs().iter().map(|input| input.is_whole).collect(),
        })
    }

    pub fn layouts(&self) -> &[Layout] {
        &self.layouts
    }

    /// Why the options' method does not apply, as far as that shows without running the network.
    pub fn obstacle(&self) -> Option<Error> {
        let has_rivals = self.graph.nodes()[self.margins].size() > 1;
        match self.options.method {
            Method::DeepShap if self.options.references.is_empty() => Some(Error::NoReferences),
            Method::ContrastiveLrp if !has_rivals => Some(Error::NoOtherClass),
            Method::IGos => self.recording().err(),
            method if method.is_coarse() => self.class_layer().err(),
            _ => None,
        }
    }

    /// The first input that is a signal or an image.
    pub(crate) fn recording(&self) -> Result<usize> {
        self.layouts.iter().position(|layout| !layout.extent.is_empty()).ok_or(Error::NoPositions)
    }

    /// By the options' method.
    pub async fn attribute(&self, progress: &Progress) -> Result<Attribution> {
        use Method::*;
        self.obstacle().map_or(Ok(()), Err)?;
        let mut found = match self.options.method {
            Gradient => self.plain_gradient(progress).await?,
            GradientTimesInput => self.gradient_times_input(progress).await?,
            SmoothGrad => self.smooth_grad(progress).await?,
            IntegratedGradients => self.integrated_gradients(progress).await?,
            Deconvolution | GuidedBackprop => self.rectified_gradient(progress).await?,
            DeepLift | DeepShap => self.deep_lift(progress).await?,
            Lrp | ContrastiveLrp => self.relevance(progress).await?,
            Cam | GradCam | GradCamPlusPlus | EigenCam => self.class_map(progress).await?,
            Occlusion | Lime | Shapley => self.on_segments(progress).await?,
            IGos => self.igos(progress).await?,
        };
        if found.layer.is_none() {
            found.shape = self.shape();
        }
        check_finite(found.score + found.gap.unwrap_or(0.0), &found.values)?;
        Ok(found)
    }

    /// The target's score for other inputs, such as the case with a region removed.
    pub async fn score_of(&self, inputs: &[Vec<f32>], progress: &Progress) -> Result<f64> {
        check_case(self.graph, inputs)?;
        let score = self.score(inputs, progress).await;
        check_finite(score, &[]).map(|()| score)
    }

    /// NaN for an index that the network does not have.
    pub(crate) async fn score(&self, inputs: &[Vec<f32>], progress: &Progress) -> f64 {
        let margins = self.graph.values(inputs, &[self.margins], progress).await;
        margins.map_or(f64::NAN, |margins| self.options.target.score(&margins[0], self.place))
    }

    /// The score, and its gradient.
    pub(crate) async fn gradient(
        &self,
        inputs: &[Vec<f32>],
        progress: &Progress,
    ) -> Result<(f64, Values)> {
        self.pulled(inputs, &mut Gradient, progress).await
    }

    /// The same by a rule that needs no more of the tape than the gradient does.
    pub(crate) async fn pulled(
        &self,
        inputs: &[Vec<f32>],
        rule: &mut dyn Rule,
        progress: &Progress,
    ) -> Result<(f64, Values)> {
        let tape = self.tape_for(inputs, &self.input_nodes(), &progress.part(0, 2)).await?;
        let pulled = self.send_back(&tape, &self.seed(&tape), rule, &progress.part(1, 2)).await;
        Ok((self.score_on(&tape), pulled))
    }

    /// Enough for a gradient back to these nodes.
    pub(crate) async fn tape_for(
        &self,
        inputs: &[Vec<f32>],
        to: &[NodeId],
        progress: &Progress,
    ) -> Result<Tape> {
        Ok(self.graph.forward_for_gradient(inputs, to, progress).await?)
    }

    pub(crate) async fn whole_tape(
        &self,
        inputs: &[Vec<f32>],
        progress: &Progress,
    ) -> Result<Tape> {
        Ok(self.graph.forward(inputs, progress).await?)
    }

    /// From the margins to the inputs.
    pub(crate) async fn send_back(
        &self,
        tape: &Tape,
        seed: &[f32],
        rule: &mut dyn Rule,
        progress: &Progress,
    ) -> Values {
        self.graph.backward(tape, self.margins, seed, &self.input_nodes(), rule, progress).await
    }

    pub(crate) fn score_on(&self, tape: &Tape) -> f64 {
        self.options.target.score(tape.value(self.margins), self.place)
    }

    pub(crate) fn seed(&self, tape: &Tape) -> Vec<f32> {
        self.options.target.seed(tape.value(self.margins), self.place)
    }

    pub(crate) fn input_nodes(&self) -> Vec<NodeId> {
        self.graph.inputs().iter().map(|input| input.node).collect()
    }

    pub(crate) fn shape(&self) -> Vec<usize> {
        self.graph.inputs()[0].shape.clone()
    }

    /// The forward passes that the work allows, held between a least and a most.
    pub(crate) fn affordable(&self, bounds: [usize; 2]) -> usize {
        self.allowed(1.0, bounds)
    }

    pub(crate) fn affordable_gradients(&self, bounds: [usize; 2]) -> usize {
        self.allowed(GRADIENT_PASSES, bounds)
    }

    fn allowed(&self, passes: f64, [least, most]: [usize; 2]) -> usize {
        ((self.work / passes / self.graph.cost().work as f64) as usize).clamp(least, most)
    }

    /// For each input, this share of its range. Plain values beside a recording, such as age and
    /// sex, have no common range, and are left as they are.
    pub(crate) fn noise(&self, share: f32) -> Vec<f32> {
        let has_recording = self.recording().is_ok();
        let deviation = |input: usize| {
            let [low, high] = extent(&self.inputs[input]);
            let is_beside = has_recording && self.layouts[input].extent.is_empty();
            if is_beside || self.is_fixed[input] { 0.0 } else { share * (high - low) }
        };
        (0..self.inputs.len()).map(deviation).collect()
    }
}

pub(crate) fn check_case(graph: &Graph, values: &[Vec<f32>]) -> Result<()> {
    let sizes = graph.inputs().iter().map(|input| graph.nodes()[input.node].size());
    let fits = !values.is_empty() && sizes.eq(values.iter().map(Vec::len));
    require(fits, "a case or a baseline does not have the size of the network's inputs")?;
    require(is_finite(values), "a case or a baseline has a value that is not a number")
}

pub(crate) fn check_finite(score: f64, values: &[Vec<f32>]) -> Result<()> {
    if score.is_finite() && is_finite(values) { Ok(()) } else { Err(Error::NotFinite) }
}

/// It does not stop early, so that the loop is vectorised.
fn is_finite(values: &[Vec<f32>]) -> bool {
    values.iter().all(|own| own.iter().fold(true, |all, value| all & value.is_finite()))
}
