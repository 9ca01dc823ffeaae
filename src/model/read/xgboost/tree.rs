//! XGBoost's parallel arrays as trees.

use std::collections::HashMap;

use super::count;
use super::document::SavedTree;
use crate::format::json::Real;
use crate::model::read::item;
use crate::model::trees::{CodeSet, Node, Rule, Test, Tree};
use crate::{Error, Result};

/// Every number in a file identifies an `f32`.
#[inline]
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
        let width = self.width()?;
        let mut sets = self.category_sets()?;
        Tree::new(output, nodes, |node| {
            let cover = single(&self.sum_hessian, node, "sum_hessian").map_or(f64::NAN, f64::from);
            let index = |child: i32| usize::try_from(child).unwrap_or(usize::MAX);
            let left = index(self.left_children[node]);
            let right = index(item(&self.right_children, node, "right_children")?);
            if self.left_children[node] == -1 {
                let value = match width {
                    1 => single(&self.split_conditions, node, "split_conditions")?,
                    // Such a leaf has its number in place of a right child.
                    _ => self.vector_leaf(right.saturating_mul(width).saturating_add(output))?,
                };
                return Ok(Node::Leaf { value: f64::from(value) * weight, cover });
            }
            let feature = item(&self.split_indices, node, "split_indices")?;
            let default_left = single(&self.default_left, node, "default_left")? != 0.0;
            if !self.split_type.is_empty() && item(&self.split_type, node, "split_type")? == 1 {
                let codes = sets.remove(&node);
                let codes = codes.ok_or_else(|| Error::damaged("a split lists no categories"))?;
                // The listed categories go right, so the sides are swapped.
                let rule = Rule::new(feature, Test::Among(codes.into()), !default_left);
                return Ok(Node::Split { rule, children: [right, left], cover });
            }
            let threshold = single(&self.split_conditions, node, "split_conditions")?;
            let rule = Rule::new(feature, Test::single_below(threshold), default_left);
            Ok(Node::Split { rule, children: [left, right], cover })
        })
    }

    fn vector_leaf(&self, index: usize) -> Result<f32> {
        single(self.leaf_weights.as_ref().ok_or_else(old_vector_leaves)?, index, "leaf_weights")
    }

    fn category_sets(&self) -> Result<HashMap<usize, CodeSet>> {
        let mut unread = 0;
        let mut sets = HashMap::new();
        for (position, &node) in self.categories_nodes.iter().enumerate() {
            let start = item(&self.categories_segments, position, "categories_segments")?;
            let size = item(&self.categories_sizes, position, "categories_sizes")?;
            let end = start.saturating_add(size);
            let codes = self.categories.get(start..end).filter(|_| start >= unread);
            let codes =
                codes.ok_or_else(|| Error::damaged("a list of categories is out of range"))?;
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
