//! Exact Shapley values for sums of trees (Lundberg et al., 2020), on the margin scale.
//!
//! Path-dependent values and interactions are integrals of polynomials, which Gauss-Legendre
//! quadrature computes exactly and stably at any depth. docs/methods.md derives them.

mod block;
mod interventional;
mod paths;
mod single;

use std::cell::OnceCell;
use std::rc::Rc;

use ndarray::{Array1, Array3, Array4, ArrayView2, Axis};

use super::{Attribution, Interactions, Provenance};
use crate::job::Progress;
use crate::model::trees::ranks::BLOCK;
use crate::model::{Model, Scale};
use crate::{Error, Result, limits};
use paths::Paths;

/// Below this, the one-row kernel is quicker than a block's tables.
const FEWEST_BLOCK_ROWS: usize = 6;

/// A model, with the tables that its explanations share.
pub struct TreeShap {
    model: Rc<Model>,
    paths: OnceCell<Paths>,
}

impl TreeShap {
    pub fn new(model: Rc<Model>) -> Self {
        Self { model, paths: OnceCell::new() }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// An absent feature follows the training data down each tree. O(leaves × depth) for each row.
    pub async fn path_dependent(
        &self,
        rows: ArrayView2<'_, f64>,
        progress: &Progress,
    ) -> Result<Attribution> {
        let (ensemble, paths) = (&self.model.ensemble, self.paths()?);
        let mut values = self.zeros(rows.nrows())?;
        if rows.nrows() < FEWEST_BLOCK_ROWS {
            for (row, values) in rows.outer_iter().zip(values.outer_iter_mut()) {
                single::add_values(ensemble, paths, &row.to_vec(), values);
            }
        } else {
            let mut kernel = block::Kernel::new(ensemble, paths);
            let blocks = rows
                .axis_chunks_iter(Axis(0), BLOCK)
                .zip(values.axis_chunks_iter_mut(Axis(0), BLOCK));
            for (index, (block, values)) in blocks.enumerate() {
                progress.reach(index * BLOCK, rows.nrows()).await;
                kernel.write_values(block, values);
            }
        }
        let provenance = Provenance::exact("path-dependent TreeSHAP", &self.model, Scale::Margin);
        Ok(Attribution { baseline: paths.baseline.clone(), values, provenance })
    }

    /// An absent feature takes each background row's value in turn. Every row is used.
    pub async fn interventional(
        &self,
        rows: ArrayView2<'_, f64>,
        background: ArrayView2<'_, f64>,
        progress: &Progress,
    ) -> Result<Attribution> {
        if background.nrows() == 0 {
            return Err(Error::Argument("The background has no rows.".to_owned()));
        }
        let ensemble = &self.model.ensemble;
        let mut values = self.zeros(rows.nrows())?;
        let mut baseline = Array1::zeros(ensemble.outputs());
        let groups = background.axis_chunks_iter(Axis(0), interventional::GROUP);
        let count = groups.len();
        for (index, group) in groups.enumerate() {
            baseline += &ensemble.margins(group).sum_axis(Axis(0));
            interventional::add_sums(
                ensemble,
                rows,
                group,
                values.view_mut(),
                &progress.part(index, count),
            )
            .await;
        }
        let size = background.nrows();
        let provenance = Provenance {
            background_rows: Some(size),
            ..Provenance::exact("interventional TreeSHAP", &self.model, Scale::Margin)
        };
        Ok(Attribution {
            baseline: baseline / size as f64,
            values: values / size as f64,
            provenance,
        })
    }

    /// Path-dependent. O(leaves × depth²) for each row.
    pub async fn interactions(
        &self,
        rows: ArrayView2<'_, f64>,
        progress: &Progress,
    ) -> Result<Interactions> {
        let (ensemble, paths) = (&self.model.ensemble, self.paths()?);
        let shape = [rows.nrows(), ensemble.outputs(), ensemble.features(), ensemble.features()];
        limits::RESULT_VALUES.check_product(&shape)?;
        let mut values = Array4::zeros(shape);
        for (index, (row, values)) in rows.outer_iter().zip(values.outer_iter_mut()).enumerate() {
            progress.reach(index, rows.nrows()).await;
            single::write_interactions(ensemble, paths, &row.to_vec(), values);
        }
        let provenance = Provenance::exact("TreeSHAP interactions", &self.model, Scale::Margin);
        Ok(Interactions { baseline: paths.baseline.clone(), values, provenance })
    }

    fn paths(&self) -> Result<&Paths> {
        if !self.model.ensemble.has_covers() {
            return Err(Error::Unsupported(
                "This model file does not record how its training patients divided at each split, \
                 so there is nothing to compare a patient with. Add a reference cohort."
                    .to_owned(),
            ));
        }
        Ok(self.paths.get_or_init(|| Paths::new(&self.model.ensemble)))
    }

    fn zeros(&self, rows: usize) -> Result<Array3<f64>> {
        let shape = [rows, self.model.ensemble.outputs(), self.model.ensemble.features()];
        limits::RESULT_VALUES.check_product(&shape)?;
        Ok(Array3::zeros(shape))
    }
}
