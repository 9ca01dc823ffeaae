//! XGBoost's parallel arrays as trees.

use std::collections::HashMap;

use super::count;
use super::document::SavedTree;
use crate::format::json::Real;
use crate::model::read::item;
use crate::model::trees::{CodeSet, Node, Rule, Test, Tree};
use crate::{Error, Result};

/// Every number in a file identifies an `f32`.
fn single(list: &[Real], index: usize, name: &str) -> Result<f32> {
    item(list, index, name).map(|Real(value)| value as f32)
}

impl SavedTree {
    /// How many values each leaf holds.
    pub fn width(&self) -> Result<usize> {
        let width = self.tree_param.size_leaf_vector.as_deref();
        Ok(width.map_or(Ok(1), |width| count(width, "size_leaf_vector"))?.max(1))
    }

    /// The tree for `output`, with its leaves multiplied by `weight`.
    pub fn build(&self, output: usize, weight: f64) -> Result<Tree> {
        let nodes = self.left_children.len();
        if count(&self.tree_param.num_nodes, "num_nodes")? != nodes {
            return Err(Error::damaged("the declared number of nodes is not the number present"));
        }
        let (width, mut sets) = (self.width()?, self.category_sets()?);
        Tree::new(output, nodes, |node| {
            let cover = single(&self.sum_hessian, node, "sum_hessian").map_or(f64::NAN, f64::from);
            let index = |child: i32| usize::try_from(child).unwrap_or(usize::MAX);
            let left = self.left_children[node];
            let right = index(item(&self.right_children, node, "right_children")?);
            if left == -1 {
                let value = match (&self.leaf_weights, width) {
                    (_, 1) => single(&self.split_conditions, node, "split_conditions")?,
                    (Some(values), _) => single(
                        values,
                        right.saturating_mul(width).saturating_add(output),
                        "leaf_weights",
                    )?,
                    (None, _) => return Err(old_vector_leaves()),
                };
                return Ok(Node::Leaf { value: f64::from(value) * weight, cover });
            }
            let feature = item(&self.split_indices, node, "split_indices")?;
            let default_left = single(&self.default_left, node, "default_left")? != 0.0;
            let categorical =
                !self.split_type.is_empty() && item(&self.split_type, node, "split_type")? == 1;
            let (rule, children) = if categorical {
                let codes =
                    sets.remove(&node).ok_or(Error::damaged("a split lists no categories"))?;
                // The listed categories go right, so the sides are swapped.
                (Rule::new(feature, Test::Among(codes.into()), !default_left), [right, index(left)])
            } else {
                let threshold = single(&self.split_conditions, node, "split_conditions")?;
                (
                    Rule::new(feature, Test::single_below(threshold), default_left),
                    [index(left), right],
                )
            };
            Ok(Node::Split { rule, children, cover })
        })
    }

    fn category_sets(&self) -> Result<HashMap<usize, CodeSet>> {
        let mut unread = 0;
        let mut sets = HashMap::new();
        for (position, &node) in self.categories_nodes.iter().enumerate() {
            let start = item(&self.categories_segments, position, "categories_segments")?;
            let end =
                start.saturating_add(item(&self.categories_sizes, position, "categories_sizes")?);
            let codes = self.categories.get(start..end).filter(|_| start >= unread);
            let codes = codes.ok_or(Error::damaged("a list of categories is out of range"))?;
            sets.insert(node, codes.iter().copied().collect());
            unread = end;
        }
        Ok(sets)
    }
}

fn old_vector_leaves() -> Error {
    Error::Unsupported(
        "This model has multi-output trees in the layout of an older XGBoost. Train it again \
         with a current release, or without multi_strategy."
            .to_owned(),
    )
}
