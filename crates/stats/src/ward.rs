//! Ward's hierarchical clustering.

pub struct Tree(kodama::Dendrogram<f64>);

impl Tree {
    /// `distances` are from each of `count` things to each later one, as SciPy's `pdist` has them.
    pub fn new(distances: &mut [f64], count: usize) -> Self {
        Self(kodama::linkage(distances, count, kodama::Method::Ward))
    }

    /// How many of the things differ.
    pub fn distinct(&self) -> usize {
        1 + self.0.steps().iter().filter(|step| step.dissimilarity > 0.0).count()
    }

    /// Each thing's cluster, from 0, when there are at most so many.
    pub fn cut(&self, clusters: usize) -> Vec<usize> {
        let (count, steps) = (self.0.observations(), self.0.steps());
        // The first `count` are single things, and the others are the steps.
        let mut labels = vec![0; count + steps.len()];
        for (undone, step) in steps.iter().rev().enumerate() {
            let own = labels[count + steps.len() - 1 - undone];
            labels[step.cluster1] = own;
            labels[step.cluster2] = if undone + 1 < clusters { undone + 1 } else { own };
        }
        labels.truncate(count);
        labels
    }
}

#[cfg(test)]
mod tests {
    use super::Tree;

    #[test]
    fn the_widest_gaps_are_cut_first() {
        let places = [0.0_f64, 50.0, 1.0, 10.0, 51.5, 12.0];
        let later = |a: usize| places[a + 1..].iter().map(move |b| (places[a] - b).abs());
        let tree = Tree::new(&mut Vec::from_iter((0..6).flat_map(later)), 6);
        let firsts = |clusters| {
            let labels = tree.cut(clusters);
            Vec::from_iter(labels.iter().filter_map(|own| labels.iter().position(|it| it == own)))
        };
        assert_eq!(firsts(1), [0; 6]);
        assert_eq!(firsts(2), [0, 1, 0, 0, 1, 0]);
        assert_eq!(firsts(3), [0, 1, 0, 3, 1, 3]);
        assert_eq!(firsts(9), [0, 1, 2, 3, 4, 5]);
    }
}
