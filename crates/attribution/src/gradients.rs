//! The gradient itself, its rectified forms, and its means over noise and along a path.

use bedside_engine::{Kind, Rule, Unary};
use bedside_job::Progress;
use bedside_stats::quadrature::gauss_legendre;
use bedside_stats::seeded;

use crate::values::{
    add_scaled, between, difference, noisy, norm, product, ratio, zeros_like, zip,
};
use crate::{Attribution, Method, Path, Result, Step, Subject, Values};

/// The middle of the range that Smilkov and others (2017) advise.
const SMOOTHING_NOISE: f32 = 0.15;
/// The fewest and the most noisy copies, unless they are asked for.
const COPIES: [usize; 2] = [16, 64];

/// A ReLU passes back only what is positive. Guided backpropagation also needs it to have been on.
struct Rectifying {
    is_guided: bool,
}

impl Rule for Rectifying {
    fn pull(&mut self, step: &bedside_engine::Step) -> Option<Vec<Vec<f32>>> {
        let is_guided = self.is_guided;
        let passed =
            |back: f32, output: f32| if is_guided && output <= 0.0 { 0.0 } else { back.max(0.0) };
        let is_relu = step.node.kind() == Kind::Nonlinear(Unary::Relu);
        is_relu.then(|| vec![zip(step.upstream, step.output, passed)])
    }
}

impl Subject<'_> {
    pub(crate) async fn plain_gradient(&self, progress: &Progress) -> Result<Attribution> {
        let (score, gradient) = self.gradient(self.inputs, progress).await?;
        Ok(Attribution::new(gradient, score))
    }

    pub(crate) async fn gradient_times_input(&self, progress: &Progress) -> Result<Attribution> {
        let (score, gradient) = self.gradient(self.inputs, progress).await?;
        Ok(Attribution::new(product(&gradient, self.inputs), score))
    }

    pub(crate) async fn rectified_gradient(&self, progress: &Progress) -> Result<Attribution> {
        let mut rule = Rectifying { is_guided: self.options.method == Method::GuidedBackprop };
        let (score, values) = self.pulled(self.inputs, &mut rule, progress).await?;
        Ok(Attribution::new(values, score))
    }

    pub(crate) async fn smooth_grad(&self, progress: &Progress) -> Result<Attribution> {
        let count = self.options.steps.unwrap_or(self.affordable_gradients(COPIES));
        let deviations = self.noise(self.options.noise.unwrap_or(SMOOTHING_NOISE));
        let mut random = seeded(self.options.seed);
        self.mean_gradient(count, &mut |_| noisy(self.inputs, &deviations, &mut random), progress)
            .await
    }

    /// SmoothGrad, over any `count` copies of the case.
    pub async fn mean_gradient(
        &self,
        count: usize,
        copy: &mut dyn FnMut(usize) -> Values,
        progress: &Progress,
    ) -> Result<Attribution> {
        let mut mean = zeros_like(self.inputs);
        let mut mean_square = 0.0;
        for index in 0..count {
            let (_, gradient) = self.gradient(&copy(index), &progress.part(index, count)).await?;
            add_scaled(&mut mean, 1.0 / count as f64, &gradient);
            mean_square += norm(&gradient).powi(2) / count as f64;
        }
        let length = norm(&mean);
        let variance = (mean_square - length * length).max(0.0);
        let error = (count > 1).then(|| ratio((variance / (count - 1) as f64).sqrt(), length));
        let score = self.score(self.inputs, &progress.rest(1, 1)).await;
        Ok(Attribution { error, steps: count, ..Attribution::new(mean, score) })
    }

    /// Integrated gradients that have taken no step yet. It chooses its own, whatever the options say.
    pub fn path(&self) -> Path {
        Path::start(self.options.target, self.shape(), self.affordable_gradients([32, usize::MAX]))
    }

    /// For a position that a [`Path`] asked for.
    pub async fn step(&self, position: f64, progress: &Progress) -> Result<Step> {
        let (score, slopes) = if position == 0.0 {
            (self.score(&self.baseline, progress).await, Vec::new())
        } else {
            let point = between(&self.baseline, self.inputs, position);
            let (score, gradient) = self.gradient(&point, progress).await?;
            (score, product(&gradient, &difference(self.inputs, &self.baseline)))
        };
        crate::subject::check_finite(score, &slopes)?;
        Ok(Step { position, score, slopes })
    }

    pub(crate) async fn integrated_gradients(&self, progress: &Progress) -> Result<Attribution> {
        if let Some(steps) = self.options.steps {
            return self.by_gauss_legendre(steps, progress).await;
        }
        let mut path = self.path();
        // The number of steps is not known, so each takes a share of what is left.
        let mut left = progress.clone();
        while let Some(&position) = path.next_positions().first() {
            path.accept(self.step(position, &left.part(0, 32)).await?)?;
            left = left.rest(1, 32);
        }
        Ok(path.current().expect("the first round is complete"))
    }

    async fn by_gauss_legendre(&self, steps: usize, progress: &Progress) -> Result<Attribution> {
        let target = self.options.target;
        let mut mean = zeros_like(self.inputs);
        let mut in_risk = target.risk(0.0).map(|_| mean.clone());
        let start = self.score(&self.baseline, &progress.still()).await;
        let end = self.score(self.inputs, &progress.still()).await;
        for (index, (position, weight)) in gauss_legendre(steps).into_iter().enumerate() {
            let point = between(&self.baseline, self.inputs, position);
            let (score, gradient) = self.gradient(&point, &progress.part(index, steps)).await?;
            add_scaled(&mut mean, weight, &gradient);
            if let Some((in_risk, slope)) = in_risk.as_mut().zip(target.risk_slope(score, score)) {
                add_scaled(in_risk, weight * slope, &gradient);
            }
        }
        let change = difference(self.inputs, &self.baseline);
        let risk = in_risk.map(|mean| product(&mean, &change));
        Ok(Attribution { steps, risk, ..Attribution::new(product(&mean, &change), end) }
            .starting_at(start))
    }
}
