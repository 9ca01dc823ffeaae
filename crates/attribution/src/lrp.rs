//! Layer-wise relevance propagation (Bach and others, 2015), with zennit's rules and composites.

use bedside_engine::{Graph, Kind, Node, Rule, Step, Unary};
use bedside_job::Progress;

use crate::error::require;
use crate::values::{add_scaled, extent, zip};
use crate::{Attribution, LrpRule, Method, Result, Subject};

const EPSILON: f32 = 1e-6;
const GAMMA: f32 = 0.25;
const ALPHA: f32 = 2.0;

/// How one layer shares out its relevance.
#[derive(Clone, Copy)]
enum Sharing {
    Epsilon,
    Gamma,
    AlphaBeta,
    ZPlus,
    ZBox,
    Flat,
}

/// What is put in place of a layer's weights.
#[derive(Clone, Copy, PartialEq)]
enum Weights {
    /// Factors for the positive and for the negative ones, and whether the bias is kept and scaled too.
    Scaled([f32; 2], bool),
    Ones,
}

/// What the rules need to know of a node's place in its graph.
#[derive(Clone, Copy, Default)]
struct Role {
    /// It only scales what it multiplies: a sigmoid gate, attention weights or a norm's divisor.
    is_gate: bool,
    is_convolution: bool,
    /// No layer lies between it and the inputs.
    is_first: bool,
    /// No earlier node uses its layer.
    opens_layer: bool,
}

struct Relevance {
    rule: LrpRule,
    bounds: Option<[f32; 2]>,
    roles: Vec<Role>,
    /// For each layer, its changed copies, while a recurrent network may still use them.
    changed: Vec<Vec<(Weights, Node)>>,
}

impl Subject<'_> {
    pub(crate) async fn relevance(&self, progress: &Progress) -> Result<Attribution> {
        let is_contrastive = self.options.method == Method::ContrastiveLrp;
        let classes = self.graph.nodes()[self.margins].size();
        let bounds = self.options.bounds;
        require(bounds.is_none_or(|[low, high]| low < high), "the bounds are out of order")?;
        let usual = if is_contrastive { LrpRule::ZPlus } else { LrpRule::EpsilonPlus };
        let mut rule = Relevance {
            rule: self.options.rule.unwrap_or(usual),
            bounds,
            roles: roles(self.graph, &self.graph.following(&self.input_nodes())),
            changed: vec![Vec::new(); self.graph.layers().len()],
        };
        let tape = self.whole_tape(self.inputs, &progress.part(0, 4)).await?;
        let margins = tape.value(self.margins);
        let mut seed = zip(margins, &self.seed(&tape), |margin, slope| margin * slope);
        if is_contrastive {
            // Gu, Yang and Tresp (2018). Relevance is linear in its seed, so one pass does both maps.
            seed.fill(-margins[self.place] / (classes - 1) as f32);
            seed[self.place] = margins[self.place];
        }
        let values = self.send_back(&tape, &seed, &mut rule, &progress.rest(1, 4)).await;
        let found = Attribution::new(values, self.score_on(&tape));
        Ok(if is_contrastive { found } else { found.starting_at(0.0) })
    }
}

/// `varies` says which nodes depend on the inputs.
fn roles(graph: &Graph, varies: &[bool]) -> Vec<Role> {
    let mut roles = vec![Role::default(); varies.len()];
    graph.feature_maps().iter().for_each(|map| roles[map.node].is_convolution = true);
    let mut is_open = vec![false; graph.layers().len()];
    let nodes = graph.nodes();
    for (id, node) in nodes.iter().enumerate() {
        let is_bare = |&input: &usize| {
            !varies[input] || roles[input].is_first && nodes[input].kind() != Kind::Weighted
        };
        let is_first = node.inputs().iter().all(is_bare);
        let is_gate = match node.kind() {
            _ if !varies[id] => true,
            Kind::Input | Kind::Weighted => false,
            Kind::Nonlinear(Unary::Sigmoid | Unary::HardSigmoid { .. } | Unary::Erf) => true,
            Kind::Nonlinear(Unary::Exp | Unary::Reciprocal | Unary::Pow(..0.0)) => true,
            _ => node.inputs().iter().all(|&input| roles[input].is_gate),
        };
        let is_wide = node.layer().is_some_and(|layer| !layer.is_pointwise());
        let is_convolution = roles[id].is_convolution || is_wide;
        let opens = |layer: usize| !std::mem::replace(&mut is_open[layer], true);
        let opens_layer = node.layer_index().is_some_and(opens);
        roles[id] = Role { is_gate, is_convolution, is_first, opens_layer };
    }
    roles
}

impl LrpRule {
    fn sharing(self, Role { is_convolution, is_first, .. }: Role) -> Sharing {
        match self {
            Self::Epsilon => Sharing::Epsilon,
            Self::Gamma => Sharing::Gamma,
            Self::AlphaBeta => Sharing::AlphaBeta,
            Self::DeepTaylor if is_first => Sharing::ZBox,
            Self::ZPlus | Self::DeepTaylor => Sharing::ZPlus,
            Self::EpsilonPlusFlat | Self::EpsilonAlpha2Beta1Flat if is_first => Sharing::Flat,
            _ if !is_convolution => Sharing::Epsilon,
            Self::EpsilonPlus | Self::EpsilonPlusFlat => Sharing::ZPlus,
            Self::EpsilonAlpha2Beta1 | Self::EpsilonAlpha2Beta1Flat => Sharing::AlphaBeta,
            Self::EpsilonGammaBox if is_first => Sharing::ZBox,
            Self::EpsilonGammaBox => Sharing::Gamma,
        }
    }
}

impl Rule for Relevance {
    fn pull(&mut self, step: &Step) -> Option<Vec<Vec<f32>>> {
        match step.node.kind() {
            Kind::Weighted => Some(self.through_layer(step)),
            Kind::Linear => Some(in_proportion(step, EPSILON)),
            Kind::Affine if self.rule == LrpRule::Epsilon => Some(in_proportion(step, EPSILON)),
            Kind::Affine | Kind::Nonlinear(_) => Some(vec![step.upstream.to_vec()]),
            Kind::Product => Some(self.through_product(step)),
            // Relevance follows a copy, and goes to a maximum's winner.
            _ => None,
        }
    }
}

impl Relevance {
    /// The signal takes all and its gate nothing (Arras and others, 2017; Ali and others, 2022).
    /// Two factors of one kind take half each.
    fn through_product(&self, step: &Step) -> Vec<Vec<f32>> {
        let mut shares = in_proportion(step, EPSILON * EPSILON);
        match [0, 1].map(|side| self.roles[step.node.inputs()[side]].is_gate) {
            [true, false] => shares[0].clear(),
            [false, true] => shares[1].clear(),
            _ => shares.iter_mut().flatten().for_each(|share| *share /= 2.0),
        }
        shares
    }

    fn through_layer(&mut self, step: &Step) -> Vec<Vec<f32>> {
        let role = self.roles[step.id];
        let (x, relevance) = (step.inputs[0], step.upstream);
        let shares = match self.rule.sharing(role) {
            Sharing::Epsilon => in_proportion(step, EPSILON),
            Sharing::ZPlus => self.by_sign(step, [1.0, 0.0], relevance),
            Sharing::AlphaBeta => {
                let [alpha, beta] =
                    [ALPHA, 1.0 - ALPHA].map(|it| zip(relevance, relevance, |own, _| it * own));
                let mut shares = self.by_sign(step, [1.0, 0.0], &alpha);
                add_scaled(&mut shares, 1.0, &self.by_sign(step, [0.0, 1.0], &beta));
                shares
            }
            Sharing::Gamma => {
                let [above, below] = [1.0, -1.0].map(|sign| {
                    zip(relevance, step.output, |own, sum| if sign * sum > 0.0 { own } else { 0.0 })
                });
                let mut shares = self.by_sign(step, [1.0 + GAMMA, 1.0], &above);
                if below.iter().any(|&own| own != 0.0) {
                    add_scaled(&mut shares, 1.0, &self.by_sign(step, [1.0, 1.0 + GAMMA], &below));
                }
                shares
            }
            Sharing::ZBox => {
                let [low, high] = extent(x);
                let [least, most] = self.bounds.unwrap_or([low, high]);
                let term = |bound: f32, factors| {
                    (zip(x, x, |x, _| x - bound), Weights::Scaled(factors, false))
                };
                let terms = [term(low.min(least), [1.0, 0.0]), term(high.max(most), [0.0, 1.0])];
                self.by_terms(step.node, &terms, relevance)
            }
            Sharing::Flat => {
                self.by_terms(step.node, &[(vec![1.0; x.len()], Weights::Ones)], relevance)
            }
        };
        if let Some(layer) = step.node.layer_index().filter(|_| role.opens_layer) {
            self.changed[layer].clear();
        }
        shares
    }

    /// With one factor for the positive contributions, and one for the negative.
    fn by_sign(&mut self, step: &Step, [up, down]: [f32; 2], relevance: &[f32]) -> Vec<Vec<f32>> {
        let x = step.inputs[0];
        let mut terms = vec![(zip(x, x, |x, _| x.max(0.0)), Weights::Scaled([up, down], true))];
        if x.iter().any(|&x| x < 0.0) {
            terms.push((zip(x, x, |x, _| x.min(0.0)), Weights::Scaled([down, up], false)));
        }
        self.by_terms(step.node, &terms, relevance)
    }

    /// In proportion to the contributions that changed inputs make through changed weights.
    fn by_terms(
        &mut self,
        node: &Node,
        terms: &[(Vec<f32>, Weights)],
        relevance: &[f32],
    ) -> Vec<Vec<f32>> {
        let nodes: Vec<_> = terms.iter().map(|&(_, weights)| self.with(node, weights)).collect();
        let mut sums = [vec![0.0; relevance.len()]];
        for ((x, _), node) in terms.iter().zip(&nodes) {
            add_scaled(&mut sums, 1.0, &[node.apply(&[x])]);
        }
        let mut shares = vec![vec![0.0; terms[0].0.len()]];
        for ((x, _), node) in terms.iter().zip(&nodes) {
            let step = Step { id: 0, node, inputs: &[x], output: &sums[0], upstream: relevance };
            add_scaled(&mut shares, 1.0, &in_proportion(&step, EPSILON));
        }
        shares
    }

    fn with(&mut self, node: &Node, weights: Weights) -> Node {
        let changed = &mut self.changed[node.layer_index().expect("the node is weighted")];
        if let Some((_, copy)) = changed.iter().find(|(own, _)| *own == weights) {
            return copy.clone();
        }
        let copy = node.with_weights(&mut |own, bias| match weights {
            Weights::Ones => {
                own.fill(1.0);
                bias.fill(0.0);
            }
            Weights::Scaled(factors, keeps_bias) => {
                scale(own, factors);
                scale(bias, if keeps_bias { factors } else { [0.0; 2] });
            }
        });
        changed.push((weights, copy.clone()));
        copy
    }
}

fn scale(weights: &mut [f32], [up, down]: [f32; 2]) {
    weights.iter_mut().for_each(|weight| *weight *= if *weight > 0.0 { up } else { down });
}

/// Each input's share of each output that it adds to, times that output's relevance.
fn in_proportion(step: &Step, epsilon: f32) -> Vec<Vec<f32>> {
    let steady = |sum: f32| sum + if sum < 0.0 { -epsilon } else { epsilon };
    let rates = zip(step.upstream, step.output, |relevance, sum| relevance / steady(sum));
    let pulled = step.node.pull(step.inputs, step.output, &rates);
    // A masked score is infinite, and has no share.
    let share = |rate: f32, x: f32| if rate == 0.0 { 0.0 } else { rate * x };
    pulled.iter().zip(step.inputs).map(|(rates, x)| zip(rates, x, share)).collect()
}
