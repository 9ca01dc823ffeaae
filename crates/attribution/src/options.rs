//! What is asked for, and what comes back.

use serde::{Deserialize, Serialize};

use crate::{Layout, Removal, Segments, Target, Values};

/// Multiply-adds: some 200 forward passes of a ResNet-18.
pub const USUAL_WORK: f64 = 4e11;
pub const MOST_STEPS: usize = 20_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    Gradient,
    GradientTimesInput,
    SmoothGrad,
    #[default]
    IntegratedGradients,
    DeepLift,
    DeepShap,
    Lrp,
    ContrastiveLrp,
    Deconvolution,
    GuidedBackprop,
    Cam,
    GradCam,
    GradCamPlusPlus,
    EigenCam,
    Occlusion,
    Lime,
    Shapley,
    IGos,
}

impl Method {
    pub const ALL: [Self; 18] = [
        Self::Gradient,
        Self::GradientTimesInput,
        Self::SmoothGrad,
        Self::IntegratedGradients,
        Self::DeepLift,
        Self::DeepShap,
        Self::Lrp,
        Self::ContrastiveLrp,
        Self::Deconvolution,
        Self::GuidedBackprop,
        Self::Cam,
        Self::GradCam,
        Self::GradCamPlusPlus,
        Self::EigenCam,
        Self::Occlusion,
        Self::Lime,
        Self::Shapley,
        Self::IGos,
    ];

    /// Its map has its layer's resolution, and cannot name a channel.
    pub fn is_coarse(self) -> bool {
        matches!(self, Self::Cam | Self::GradCam | Self::GradCamPlusPlus | Self::EigenCam)
    }

    /// Its values say how the score would move, and not what each value added to it.
    pub fn is_slope(self) -> bool {
        matches!(
            self,
            Self::Gradient | Self::SmoothGrad | Self::Deconvolution | Self::GuidedBackprop
        )
    }

    pub fn is_signed(self) -> bool {
        !matches!(self, Self::GradCam | Self::GradCamPlusPlus | Self::EigenCam | Self::IGos)
    }

    pub fn uses_segments(self) -> bool {
        matches!(self, Self::Occlusion | Self::Lime | Self::Shapley)
    }

    pub fn uses_baseline(self) -> bool {
        self.uses_segments()
            || matches!(self, Self::IntegratedGradients | Self::DeepLift | Self::IGos)
    }

    pub fn uses_seed(self) -> bool {
        matches!(self, Self::SmoothGrad | Self::Lime | Self::Shapley | Self::IGos)
    }
}

/// LRP's rule for every layer, or a composite of rules. The names are zennit's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum LrpRule {
    Epsilon,
    Gamma,
    AlphaBeta,
    ZPlus,
    /// z+, with z-box in the first layer.
    DeepTaylor,
    EpsilonPlus,
    EpsilonPlusFlat,
    EpsilonAlpha2Beta1,
    EpsilonAlpha2Beta1Flat,
    EpsilonGammaBox,
}

#[derive(Clone)]
pub struct Options {
    pub method: Method,
    pub target: Target,
    /// One for each input. If there are none, they are guessed from the shapes.
    pub layouts: Vec<Layout>,
    /// Zeros, unless it is given.
    pub baseline: Option<Values>,
    /// DeepSHAP's baselines.
    pub references: Vec<Values>,
    /// Gradients along a path, noisy copies, LIME's samples or Shapley's orders.
    pub steps: Option<usize>,
    /// A feature map's name. By default, the last before pooling.
    pub layer: Option<String>,
    pub seed: u64,
    /// By default `EpsilonPlus`, and `ZPlus` for the contrastive form.
    pub rule: Option<LrpRule>,
    /// For z-box: the lowest and the highest that an input can be. By default, the case's own.
    pub bounds: Option<[f32; 2]>,
    /// For SmoothGrad and I-GOS: the noise's standard deviation, as a share of the input's range.
    pub noise: Option<f32>,
    /// By default a signal's periods in each channel, and an image's grid or superpixels.
    pub segments: Option<Segments>,
    pub removal: Removal,
    /// The multiply-adds that a method may spend where it chooses its own steps.
    pub work: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            method: Method::default(),
            target: Target::default(),
            layouts: Vec::new(),
            baseline: None,
            references: Vec::new(),
            steps: None,
            layer: None,
            seed: 0,
            rule: None,
            bounds: None,
            noise: None,
            segments: None,
            removal: Removal::default(),
            work: USUAL_WORK,
        }
    }
}

#[derive(Clone, Default)]
pub struct Attribution {
    /// One list for each input. A coarse method has one list, at its layer's resolution.
    pub values: Values,
    /// The first list's: its input's own, or the layer's `[time]` or `[height, width]`.
    pub shape: Vec<usize>,
    /// The case's own.
    pub score: f64,
    /// The score that the values start from, for a method that should add up.
    pub start: Option<f64>,
    /// Their sum, less the score's change from `start`.
    pub gap: Option<f64>,
    /// An estimate's error, as a share of the map's Euclidean length.
    pub error: Option<f64>,
    /// As in the options. It is 1 for a method that takes none.
    pub steps: usize,
    /// Integrated gradients in risk from 0 to 1, if the target has a link.
    pub risk: Option<Values>,
    /// The feature map that a coarse method read.
    pub layer: Option<String>,
    /// The input that lies behind it.
    pub layer_input: usize,
    /// For a method on segments. `values` then shares each one's value evenly.
    pub parts: Option<Parts>,
}

#[derive(Clone)]
pub struct Parts {
    pub segments: Segments,
    pub values: Vec<f64>,
    /// Standard errors, if they were sampled.
    pub errors: Option<Vec<f64>>,
    /// How much of the samples' variance LIME's fit explains.
    pub r2: Option<f64>,
}

impl Attribution {
    /// Whether `method` gave it with no sampling and no quadrature.
    pub fn is_exact(&self, method: Method) -> bool {
        use Method::*;
        self.error.is_none() && !matches!(method, SmoothGrad | IntegratedGradients | IGos)
    }

    pub(crate) fn new(values: Values, score: f64) -> Self {
        Self { values, score, steps: 1, ..Self::default() }
    }

    pub(crate) fn starting_at(self, start: f64) -> Self {
        let gap = crate::values::total(&self.values) - (self.score - start);
        Self { start: Some(start), gap: Some(gap), ..self }
    }
}
