//! How a map overlaps an expert's marks: relevance mass and rank accuracy (Arras and others, 2022).

use bedside_stats::quantile;

use crate::values::ratio;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Overlap {
    /// The share of the map's size that lies inside the marks.
    pub inside: f64,
    /// The share of the marks that its strongest values cover, when as many are taken as are marked.
    pub covered: f64,
    /// The share of the input that is marked, which is what either would be by chance.
    pub chance: f64,
}

/// By size, whatever the sign. `None` unless they are equally long, and something is marked.
pub fn overlap(map: &[f32], marked: &[bool]) -> Option<Overlap> {
    let marks = marked.iter().filter(|&&is_marked| is_marked).count() as f64;
    if map.len() != marked.len() || marks == 0.0 {
        return None;
    }
    let sizes: Vec<_> = map.iter().map(|value| f64::from(value.abs())).collect();
    // The sum of a measure over all values, and over the marked ones.
    let sums = |measure: &dyn Fn(f64) -> f64| {
        sizes.iter().zip(marked).fold([0.0; 2], |[all, inside], (&size, &is_marked)| {
            [all + measure(size), inside + f64::from(is_marked) * measure(size)]
        })
    };
    let count = map.len() as f64;
    // Halfway between the last value that is taken and the first that is not.
    let cut = quantile(&mut sizes.clone(), ((count - marks - 0.5) / (count - 1.0)).max(0.0));
    let [above, marked_above] = sums(&|size| f64::from(size > cut));
    // Equal values share the places that are left, and a zero covers nothing.
    let [tied, marked_tied] = sums(&|size| f64::from(size == cut && size > 0.0));
    let covered = (marked_above + ratio(marked_tied, tied) * (marks - above)) / marks;
    let [whole, inside] = sums(&|size| size);
    Some(Overlap { inside: ratio(inside, whole), covered, chance: marks / count })
}
