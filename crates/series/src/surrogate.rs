//! A small tree of patterns that says on which side of a threshold a model's prediction lies.

use bedside_job::Progress;
use bedside_rules::cart::{Cart, Growth, Node};
use bedside_rules::{Condition, Fidelity, Values};
use bedside_stats::{extent, seeded};
use ndarray::Array2;
use rand::seq::SliceRandom;

use crate::{Candidates, Found, Pattern, Series};

const FOLDS: usize = 5;
/// Up to so many cases, each is its own fold: the luck of the folds would otherwise decide the fidelity.
const FEW_CASES: usize = 50;
/// Among so many candidates, a tree with more leaves would fit anything.
const CASES_PER_LEAF: usize = 20;
const MOST_LEAVES: usize = 4;
const FEWEST_IN_LEAF: usize = 3;

pub struct Surrogate {
    patterns: Vec<Pattern>,
    tree: Cart,
    /// Of each case under a tree that saw neither its prediction nor a shapelet of it.
    pub fidelity: Fidelity,
}

/// One of the tree's questions, as a series answers it.
pub struct Step<'a> {
    pub pattern: &'a Pattern,
    pub found: Found,
    /// The tree asks whether the value is above this.
    pub bound: f64,
    /// Whether the cases with a value above it are more often above the threshold than the others.
    pub rises: bool,
}

pub struct Verdict<'a> {
    /// Empty if the tree puts every series on one side.
    pub steps: Vec<Step<'a>>,
    pub is_above: bool,
    /// How many cases answer alike, and how many of those the model puts on that side.
    pub alike: usize,
    pub agreeing: usize,
}

impl Surrogate {
    /// There is one of the model's `predictions` for each case.
    pub async fn fit(
        candidates: Candidates,
        predictions: &[f64],
        threshold: f64,
        seed: u64,
        progress: &Progress,
    ) -> Self {
        let count = predictions.len();
        let sides: Vec<_> = predictions.iter().map(|&own| f64::from(own >= threshold)).collect();
        // The prediction itself chooses among the many patterns that part the sides equally well.
        let [low, high] = extent(predictions.iter().copied());
        let span = 2.0 * (high - low).max(f64::MIN_POSITIVE);
        let levels: Vec<_> = predictions.iter().map(|own| (own - low) / span).collect();
        let leaves = (count / CASES_PER_LEAF).clamp(2, MOST_LEAVES);
        let growth = Growth { depth: leaves - 1, leaves, fewest_rows: FEWEST_IN_LEAF };
        let Candidates { patterns, values } = candidates;
        let grown = |is_seen: &dyn Fn(usize) -> bool| {
            let rows: Vec<_> = (0..count).filter(|&row| is_seen(row)).collect();
            let usable =
                (0..patterns.len()).filter(|&at| patterns[at].source().is_none_or(is_seen));
            let columns: Vec<_> = usable.map(|at| (at, true)).collect();
            let [sides, levels] =
                [&sides, &levels].map(|all| Vec::from_iter(rows.iter().map(|&row| all[row])));
            let shape = (rows.len(), patterns.len());
            let seen = Array2::from_shape_fn(shape, |(row, at)| values[(rows[row], at)]);
            let mut tree = Cart::fit_many(seen.view(), &[&sides, &levels], &columns, growth);
            centre(&mut tree, 0, &rows, &values);
            tree
        };

        let turns = fold_count(count);
        let mut folds: Vec<_> = (0..count).map(|row| row % turns).collect();
        folds.shuffle(&mut seeded(seed));
        let mut agreeing = 0;
        for fold in 0..turns {
            let tree = grown(&|row| folds[row] != fold);
            let agrees = |row: usize| f64::from(is_above(tree.leaf(values.row(row)))) == sides[row];
            agreeing += (0..count).filter(|&row| folds[row] == fold && agrees(row)).count();
            progress.reach(fold + 1, turns + 1).await;
        }
        let above = predictions.iter().filter(|&&own| own >= threshold).count();
        let tree = grown(&|_| true);
        Self { patterns, tree, fidelity: Fidelity::new(agreeing, above, count) }
    }

    /// How many patterns it chose from.
    pub fn tried(&self) -> usize {
        self.patterns.len()
    }

    /// A question whose answer cannot change the side is not asked.
    pub fn explain(&self, series: &Series) -> Verdict<'_> {
        let nodes = &self.tree.nodes;
        let (mut node, mut steps) = (&nodes[0], Vec::new());
        while let Some(children) = node.children.filter(|_| self.settled(node).is_none()) {
            let [lower, upper] = children.map(|place| &nodes[place]);
            let (place, bound) = question(lower);
            let pattern = &self.patterns[place];
            let found = pattern.find(series);
            node = if found.value > bound { upper } else { lower };
            steps.push(Step { pattern, found, bound, rises: upper.mean() > lower.mean() });
        }
        let is_above = is_above(node);
        let share = if is_above { node.mean() } else { 1.0 - node.mean() };
        let agreeing = (share * node.count as f64).round() as usize;
        Verdict { steps, is_above, alike: node.count, agreeing }
    }

    /// The side of every leaf under a node, if they have but one.
    fn settled(&self, node: &Node) -> Option<bool> {
        let Some(children) = node.children else { return Some(is_above(node)) };
        let [first, second] = children.map(|place| self.settled(&self.tree.nodes[place]));
        first.filter(|_| first == second)
    }
}

/// For the cross-validation of so many cases.
pub fn fold_count(cases: usize) -> usize {
    if cases <= FEW_CASES { cases } else { FOLDS }
}

/// The pattern and the bound that lead to the lower of two children.
fn question(lower: &Node) -> (usize, f64) {
    match lower.edge {
        Some(Condition { feature, values: Values::Between(_, bound), .. }) => (feature, bound),
        _ => unreachable!("a child has an edge, and every value is a number"),
    }
}

/// Moves each bound under a node to the middle of its gap. The learner's is round, and may graze one side.
fn centre(tree: &mut Cart, node: usize, rows: &[usize], values: &Array2<f64>) {
    let Some([lower, upper]) = tree.nodes[node].children else { return };
    let (place, bound) = question(&tree.nodes[lower]);
    let (low, high): (Vec<_>, Vec<_>) =
        rows.iter().partition(|&&row| values[(row, place)] <= bound);
    let ends = |rows: &[usize]| extent(rows.iter().map(|&row| values[(row, place)]));
    let middle = ends(&low)[1].midpoint(ends(&high)[0]);
    tree.nodes[lower].edge = Some(Condition::at_most(place, middle));
    tree.nodes[upper].edge = Some(Condition::above(place, middle));
    centre(tree, lower, &low, values);
    centre(tree, upper, &high, values);
}

fn is_above(node: &Node) -> bool {
    node.mean() >= 0.5
}
