//! Class activation maps: weighted sums of a feature map's channels.

use bedside_engine::{FeatureMap, Gradient, Graph, Kind, NodeId};
use bedside_job::Progress;

use crate::values::{extent, widened};
use crate::{Attribution, Error, Method, Result, Subject};

/// grad-cam's guard against a zero denominator.
const EPSILON: f64 = 1e-6;
const MOST_ITERATIONS: usize = 2000;

/// What the option `layer` takes, in order.
pub fn layer_names(graph: &Graph) -> Vec<String> {
    names(&graph.feature_maps())
}

/// Each once, in its last place.
fn names(maps: &[FeatureMap]) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    let mut names: Vec<_> =
        maps.iter().rev().map(name).filter(|name| seen.insert(name.clone())).collect();
    names.reverse();
    names
}

fn name(map: &FeatureMap) -> String {
    if map.name.is_empty() { format!("#{}", map.node) } else { map.name.clone() }
}

impl Subject<'_> {
    pub(crate) async fn class_map(&self, progress: &Progress) -> Result<Attribution> {
        let method = self.options.method;
        let map = self.class_layer()?;
        let tape = self.tape_for(self.inputs, &[map.node], &progress.part(0, 2)).await?;
        let features = tape.value(map.node);
        let progress = &progress.part(1, 2);
        let mut values = if method == Method::EigenCam {
            first_component(features, map.channels, progress).await
        } else {
            let (seed, to) = (self.seed(&tape), [map.node]);
            let slopes =
                self.graph.backward(&tape, self.margins, &seed, &to, &mut Gradient, progress).await;
            weighted(features, &weights(method, features, &slopes[0], map.channels)?)
        };
        if !method.is_signed() {
            values.iter_mut().filter(|value| **value < 0.0).for_each(|value| *value = 0.0);
        }
        let is_behind = |(input, node): &(usize, NodeId)| {
            !self.layouts[*input].extent.is_empty() && self.graph.following(&[*node])[map.node]
        };
        let behind = self.input_nodes().into_iter().enumerate().find(is_behind);
        Ok(Attribution {
            layer: Some(name(&map)),
            layer_input: behind.map_or(0, |(input, _)| input),
            shape: map.spatial,
            ..Attribution::new(
                vec![values.iter().map(|&it| it as f32).collect()],
                self.score_on(&tape),
            )
        })
    }

    pub(crate) fn class_layer(&self) -> Result<FeatureMap> {
        let feeds = feeding(self.graph, self.margins);
        let map = self.feature_map(&feeds)?;
        if self.options.method == Method::Cam && !has_linear_head(self.graph, map.node, &feeds) {
            return Err(Error::NoPooledHead);
        }
        Ok(map)
    }

    /// The one that is named, or else the last before pooling. A module's name means its last map.
    fn feature_map(&self, feeds: &[bool]) -> Result<FeatureMap> {
        let mut maps = self.graph.feature_maps();
        maps.retain(|map| feeds[map.node]);
        let last = maps.last().ok_or(Error::NoFeatureMap)?;
        let Some(wanted) = &self.options.layer else {
            // CAM's is whichever the head averages.
            let is_cam = self.options.method == Method::Cam;
            return Ok(maps.iter().rfind(|map| is_cam || !map.pooled).unwrap_or(last).clone());
        };
        let is_within = |map: &&FeatureMap| {
            let rest = map.name.trim_start_matches('/').strip_prefix(wanted.as_str());
            rest.is_some_and(|rest| rest.starts_with(['.', '/']))
        };
        // A block's sum has the block's own name, and its activation may follow.
        let found = maps.iter().rfind(|map| name(map) == *wanted || is_within(map));
        found
            .cloned()
            .ok_or_else(|| Error::UnknownLayer { name: wanted.clone(), known: names(&maps) })
    }
}

/// For each node, whether `end` is made from it.
fn feeding(graph: &Graph, end: NodeId) -> Vec<bool> {
    let mut feeds = vec![false; graph.nodes().len()];
    feeds[end] = true;
    for (id, node) in graph.nodes().iter().enumerate().rev() {
        if feeds[id] {
            node.inputs().iter().for_each(|&input| feeds[input] = true);
        }
    }
    feeds
}

fn has_linear_head(graph: &Graph, map: NodeId, feeds: &[bool]) -> bool {
    let follows = graph.following(&[map]);
    let mut head = (map + 1..feeds.len()).filter(|&id| follows[id] && feeds[id]);
    let kind = |id: NodeId| graph.nodes()[id].kind();
    head.all(|id| matches!(kind(id), Kind::Weighted | Kind::Move | Kind::Linear | Kind::Affine))
}

/// Each channel's. `features` and `slopes` are `[position][channel]`.
fn weights(method: Method, features: &[f32], slopes: &[f32], channels: usize) -> Result<Vec<f64>> {
    let positions = (features.len() / channels) as f64;
    let sums = channel_sums(&widened(slopes), channels);
    match method {
        Method::Cam => {
            // A linear head averages if it weighs every position alike.
            let [low, high] = extent(slopes);
            let slack = 1e-5 * f64::from(high.max(-low));
            let is_even =
                |(&slope, sum): (&f32, &f64)| (f64::from(slope) - sum / positions).abs() <= slack;
            slopes
                .iter()
                .zip(sums.iter().cycle())
                .all(is_even)
                .then_some(sums)
                .ok_or(Error::NoPooledHead)
        }
        Method::GradCamPlusPlus => {
            let totals = channel_sums(&widened(features), channels);
            let term = |(&slope, total): (&f32, &f64)| {
                let slope = f64::from(slope.max(0.0));
                slope.powi(3) / (2.0 * slope.powi(2) + total * slope.powi(3) + EPSILON)
            };
            let terms: Vec<_> = slopes.iter().zip(totals.iter().cycle()).map(term).collect();
            Ok(channel_sums(&terms, channels))
        }
        _ => Ok(sums.iter().map(|sum| sum / positions).collect()),
    }
}

fn channel_sums(values: &[f64], channels: usize) -> Vec<f64> {
    let mut sums = vec![0.0; channels];
    for own in values.chunks(channels) {
        sums.iter_mut().zip(own).for_each(|(sum, value)| *sum += value);
    }
    sums
}

fn weighted(features: &[f32], weights: &[f64]) -> Vec<f64> {
    let sum =
        |own: &[f32]| own.iter().zip(weights).map(|(&it, weight)| f64::from(it) * weight).sum();
    features.chunks(weights.len()).map(sum).collect()
}

/// Each position's score on the first principal component, by power iteration. Its sign is
/// arbitrary, so it is turned to make the largest score positive.
async fn first_component(features: &[f32], channels: usize, progress: &Progress) -> Vec<f64> {
    let centred = |direction: &[f64]| {
        let mut scores = weighted(features, direction);
        let mean = bedside_stats::mean(scores.iter().copied());
        scores.iter_mut().for_each(|score| *score -= mean);
        scores
    };
    // No pattern of channels is at right angles to this.
    let mut direction: Vec<_> = (0..channels).map(|it| libm::sin(1.0 + it as f64)).collect();
    for _ in 0..MOST_ITERATIONS {
        progress.reach(0, 1).await;
        let mut next = vec![0.0; channels];
        for (own, score) in features.chunks(channels).zip(centred(&direction)) {
            next.iter_mut().zip(own).for_each(|(sum, &it)| *sum += score * f64::from(it));
        }
        let length = next.iter().map(|it| it * it).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        next.iter_mut().for_each(|it| *it /= length);
        let moved: f64 = next.iter().zip(&direction).map(|(a, b)| (a - b).powi(2)).sum();
        direction = next;
        if moved < 1e-15 || moved.is_nan() {
            break;
        }
    }
    let scores = centred(&direction);
    let [low, high] = bedside_stats::extent(scores.iter().copied());
    if -low > high { scores.iter().map(|score| -score).collect() } else { scores }
}
