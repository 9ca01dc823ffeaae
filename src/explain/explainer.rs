//! Shapley values for any model, by the best algorithm that its structure allows.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use ndarray::{Array1, Array2, Array3, Array4, ArrayView1, ArrayView2, Axis, Zip, s};

use super::agnostic::{Draft, Game, Part};
use super::recent::Recent;
use super::treeshap::mixed::{self, Effects};
use super::treeshap::{self, TreeShap};
use super::{Attribution, Interactions, Provenance, ShapOptions, StatedReference, additive};
use crate::job::Progress;
use crate::model::additive::Reference;
use crate::model::mixed::MixedTrees;
use crate::model::{Model, Scale, Structure, check_finite};
use crate::words::{Text, say};
use crate::{Error, Result, limits};

/// Of a background that is kept, to know it again by.
const MOST_KEPT_VALUES: usize = 1 << 22;
/// Splits times rows. A background that is prepared for trees takes a bit for each.
const MOST_PREPARED_ANSWERS: usize = 1 << 29;

/// A model, with the tables that its explanations share.
pub struct Explainer {
    model: Rc<Model>,
    /// For trees or terms behind an imputer that reads other features. With no gap to fill, it
    /// gives the same values far sooner. With no background, it credits a filled gap to its feature.
    as_given: Option<Box<Self>>,
    paths: OnceCell<treeshap::Paths>,
    mixed_paths: OnceCell<Option<mixed::Paths>>,
    reference: OnceCell<Option<Rc<Reference>>>,
    /// The last background, since the next patient is likely to have the same one.
    prepared: RefCell<Option<Rc<Prepared>>>,
    /// For the margins before a link, and for the predictions.
    parts: [OnceCell<Vec<Part>>; 2],
    recent: Rc<Recent>,
}

/// What is worked out once for a background.
struct Prepared {
    /// Empty if there are too many to keep.
    rows: Array2<f64>,
    scale: Scale,
    baseline: Array1<f64>,
    /// Of the first rows, if trees are walked with them.
    groups: Vec<treeshap::Group>,
}

/// How Shapley values are found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Algorithm {
    TreeShap,
    Linear,
    /// Enumeration, or else sampling.
    Agnostic,
}

impl Explainer {
    pub fn new(model: Rc<Model>) -> Self {
        let as_given = model.with_imputed_as_given().map(|model| Self::direct(model.into()).into());
        Self { as_given, ..Self::direct(model) }
    }

    /// For the same function with other words around it, so that the values that were kept still hold.
    pub fn redescribed(&self, model: Rc<Model>) -> Self {
        Self { recent: Rc::clone(&self.recent), ..Self::new(model) }
    }

    pub(super) fn direct(model: Rc<Model>) -> Self {
        Self {
            model,
            as_given: None,
            paths: OnceCell::new(),
            mixed_paths: OnceCell::new(),
            reference: OnceCell::new(),
            prepared: RefCell::default(),
            parts: Default::default(),
            recent: Rc::default(),
        }
    }

    /// What explains the model when there is no background.
    pub fn alone(&self) -> &Self {
        self.as_given.as_deref().unwrap_or(self)
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// On the margin scale.
    pub fn algorithm(&self) -> Algorithm {
        match self.model.structure() {
            Structure::Trees(_) | Structure::Mixed(_) => Algorithm::TreeShap,
            Structure::Additive(_) => Algorithm::Linear,
            Structure::Opaque => Algorithm::Agnostic,
        }
    }

    /// Why this model cannot be explained without a background, if so.
    pub fn needs_background(&self) -> Option<Text> {
        let reason = match self.alone().model.structure() {
            _ if self.has_covers() => return None,
            Structure::Trees(_) => "no_covers",
            Structure::Additive(_) => {
                return self.reference(&BTreeMap::new()).err().map(|e| e.text());
            }
            _ if self.model.has_mixed_splits() => "mixed_splits",
            _ => "no_trees",
        };
        Some(say!(model_needs_background, reason))
    }

    /// Whether it is trees whose file records how the training patients divided.
    pub fn has_covers(&self) -> bool {
        self.alone().trees().is_some_and(|shap| shap.trees.ensemble.has_covers())
            || self.mixed_paths().is_some()
    }

    /// What its path-dependent values are called.
    pub fn path_method(&self) -> Text {
        let method = say!(method_path_dependent);
        if self.mixed_paths().is_some() { say!(method_mixed_splits, method) } else { method }
    }

    /// An additive model's, with the values that are `given`, by feature.
    pub fn reference(&self, given: &BTreeMap<usize, f64>) -> Result<Rc<Reference>> {
        let new = || Reference::new(&self.alone().model, given).map(Rc::new);
        let reference =
            if given.is_empty() { self.reference.get_or_init(new).clone() } else { new() };
        reference.ok_or_else(|| Error::Refused(say!(reference_unanswered)))
    }

    /// On the margin scale: against an additive model's reference, or else path-dependent.
    pub async fn without_background(
        &self,
        rows: ArrayView2<'_, f64>,
        given: &BTreeMap<usize, f64>,
        progress: &Progress,
    ) -> Result<Attribution> {
        match self.alone().algorithm() {
            Algorithm::Linear => self.against(rows, &*self.reference(given)?),
            _ => self.path_dependent(rows, progress).await,
        }
    }

    /// An absent feature is as it was in training, or as the reference patient's.
    pub fn against(&self, rows: ArrayView2<f64>, reference: &Reference) -> Result<Attribution> {
        let Structure::Additive(terms) = self.alone().model.structure() else {
            return Err(Error::Refused(say!(reference_unanswered)));
        };
        let mut values = self.zeros(rows.nrows())?;
        additive::against_reference(terms, rows, reference, values.view_mut());
        let provenance = Provenance {
            reference: Some(StatedReference::new(reference, &self.model.schema)),
            ..Provenance::exact(say!(method_linear_shap), &self.model, Scale::Margin)
        };
        let baseline = reference.centres.dot(&terms.weights) + terms.biases;
        Attribution { baseline, values, errors: None, provenance }.checked()
    }

    /// An absent feature follows the training data down each tree.
    pub async fn path_dependent(
        &self,
        rows: ArrayView2<'_, f64>,
        progress: &Progress,
    ) -> Result<Attribution> {
        self.path_dependent_of(rows, None, progress).await
    }

    /// With an `output`, the others' values mean nothing.
    pub async fn path_dependent_of(
        &self,
        rows: ArrayView2<'_, f64>,
        output: Option<usize>,
        progress: &Progress,
    ) -> Result<Attribution> {
        let mut values = self.zeros(rows.nrows())?;
        let baseline = if let Some((trees, paths)) = self.mixed_paths() {
            paths.write(trees, rows, Effects::Values, values.view_mut().into_dyn(), progress).await;
            &paths.baseline
        } else {
            let (trees, paths) = self.paths()?;
            TreeShap { output, ..trees }
                .path_dependent(paths, rows, values.view_mut(), progress)
                .await;
            &paths.baseline
        };
        let provenance = Provenance::exact(self.path_method(), &self.model, Scale::Margin);
        Attribution { baseline: baseline.clone(), values, errors: None, provenance }.checked()
    }

    /// Path-dependent.
    pub async fn interactions(
        &self,
        rows: ArrayView2<'_, f64>,
        progress: &Progress,
    ) -> Result<Interactions> {
        self.interactions_of(rows, None, progress).await
    }

    /// With an `output`, the others' values mean nothing.
    pub async fn interactions_of(
        &self,
        rows: ArrayView2<'_, f64>,
        output: Option<usize>,
        progress: &Progress,
    ) -> Result<Interactions> {
        if !self.has_covers() {
            return Err(Error::Refused(say!(interactions_need_covers)));
        }
        let features = self.model.schema.features.len();
        let shape = [rows.nrows(), self.model.schema.outputs.len(), features, features];
        limits::RESULT_VALUES.check_product(&shape)?;
        let mut values = Array4::zeros(shape);
        let method = say!(method_tree_interactions);
        let (baseline, method) = if let Some((trees, paths)) = self.mixed_paths() {
            let values = values.view_mut().into_dyn();
            paths.write(trees, rows, Effects::Interactions, values, progress).await;
            (&paths.baseline, say!(method_mixed_splits, method))
        } else {
            let (trees, paths) = self.paths()?;
            TreeShap { output, ..trees }
                .interactions(paths, rows, values.view_mut(), progress)
                .await;
            (&paths.baseline, method)
        };
        let provenance = Provenance::exact(method, &self.model, Scale::Margin);
        Ok(Interactions { baseline: baseline.clone(), values, provenance })
    }

    /// An absent feature takes each background row's value in turn. Nothing is kept of the result.
    pub async fn interventional(
        &self,
        rows: ArrayView2<'_, f64>,
        background: ArrayView2<'_, f64>,
        options: ShapOptions,
        progress: &Progress,
    ) -> Result<Attribution> {
        self.suited_to(rows, background)?.explain(rows, background, options, None, progress).await
    }

    /// The same for one patient, whose values are kept. With `is_rough` it gives what it has after a
    /// moment's work, and the next call carries on from there.
    pub async fn patient(
        &self,
        row: ArrayView1<'_, f64>,
        background: ArrayView2<'_, f64>,
        options: ShapOptions,
        is_rough: bool,
        progress: &Progress,
    ) -> Result<Attribution> {
        let rows = row.insert_axis(Axis(0));
        let suited = self.suited_to(rows, background)?;
        let plan = || Game::new(suited, background.view(), options).plan();
        let plan = (!suited.is_additive_on(options.scale)).then(plan);
        let key = Recent::key(row, background, options, plan);
        if let Some(found) = self.recent.finished(&key) {
            return Ok(Rc::unwrap_or_clone(found));
        }
        let draft = self.recent.draft(&key);
        let kept = Some((&*draft, is_rough));
        let found = suited.explain(rows, background, options, kept, progress).await?;
        if !found.provenance.rough {
            self.recent.finish(key, found.clone());
        }
        Ok(found)
    }

    fn suited_to(&self, rows: ArrayView2<f64>, background: ArrayView2<f64>) -> Result<&Self> {
        if background.nrows() == 0 {
            return Err(Error::Argument("The background has no rows.".to_owned()));
        }
        let has_no_gap = |_: &&Self| !self.model.imputes(rows) && !self.model.imputes(background);
        Ok(self.as_given.as_deref().filter(has_no_gap).unwrap_or(self))
    }

    async fn explain(
        &self,
        rows: ArrayView2<'_, f64>,
        background: ArrayView2<'_, f64>,
        options: ShapOptions,
        kept: Option<(&Draft, bool)>,
        progress: &Progress,
    ) -> Result<Attribution> {
        let prepared = self.prepare(background, options.scale, &progress.part(0, 8)).await;
        let mut result = Attribution {
            baseline: prepared.baseline.clone(),
            values: self.zeros(rows.nrows())?,
            errors: None,
            provenance: Provenance {
                background_rows: Some(background.nrows()),
                ..Provenance::exact(Text::default(), &self.model, options.scale)
            },
        };
        let progress = &progress.rest(1, 8);
        if self.is_additive_on(options.scale) {
            self.write_margin_values(
                rows,
                background,
                &prepared.groups,
                options.output,
                &mut result.values,
                progress,
            )
            .await;
            result.provenance.method = match self.algorithm() {
                Algorithm::Linear => say!(method_linear_shap),
                _ => say!(method_interventional),
            };
        } else {
            let game = Game::new(self, background.view(), options);
            game.explain(rows, kept, &mut result, progress).await?;
        }
        result.checked()
    }

    /// Whether the model's structure gives exact values on `scale`.
    pub(super) fn is_additive_on(&self, scale: Scale) -> bool {
        self.algorithm() != Algorithm::Agnostic
            && (scale == Scale::Margin || self.model.link().is_linear())
    }

    /// What adds up to the model on `scale`.
    pub(super) fn parts(&self, scale: Scale) -> &[Part] {
        let parts = &self.parts[usize::from(self.model.link_from(scale).is_linear())];
        parts.get_or_init(|| self.model.members(scale).into_iter().map(Part::new).collect())
    }

    /// Exact values on the margin scale, for a model that is not opaque.
    pub(super) async fn write_margin_values(
        &self,
        rows: ArrayView2<'_, f64>,
        background: ArrayView2<'_, f64>,
        prepared: &[treeshap::Group],
        output: Option<usize>,
        values: &mut Array3<f64>,
        progress: &Progress,
    ) {
        if let Some(trees) = self.trees() {
            let trees = TreeShap { output, ..trees };
            trees.interventional(rows, background, prepared, values.view_mut(), progress).await;
        } else if let Structure::Mixed(trees) = self.model.structure() {
            mixed::interventional(trees, rows, background, output, values.view_mut(), progress)
                .await;
        } else if let Structure::Additive(terms) = self.model.structure() {
            additive::against_background(terms, rows, background, values.view_mut(), progress)
                .await;
        }
    }

    async fn prepare(
        &self,
        background: ArrayView2<'_, f64>,
        scale: Scale,
        progress: &Progress,
    ) -> Rc<Prepared> {
        let last = self.prepared.borrow().clone();
        if let Some(prepared) = last.filter(|last| last.is_for(background, scale)) {
            return prepared;
        }
        let baseline = self.mean_prediction(background, scale, progress).await;
        let count = if background.len() <= MOST_KEPT_VALUES { background.nrows() } else { 0 };
        let kept = background.slice(s![..count, ..]);
        let groups = match self.trees() {
            Some(trees) if self.is_additive_on(scale) => {
                let splits = trees.trees.ensemble.split_count().max(1);
                let fitting = (MOST_PREPARED_ANSWERS / splits).next_multiple_of(treeshap::GROUP);
                trees.groups(kept.slice(s![..count.min(fitting), ..]))
            }
            _ => Vec::new(),
        };
        let prepared = Rc::new(Prepared { rows: kept.to_owned(), scale, baseline, groups });
        self.prepared.replace(Some(Rc::clone(&prepared)));
        prepared
    }

    async fn mean_prediction(
        &self,
        rows: ArrayView2<'_, f64>,
        scale: Scale,
        progress: &Progress,
    ) -> Array1<f64> {
        const BATCH: usize = 512;
        let mut sum = Array1::zeros(self.model.schema.outputs.len());
        for (index, batch) in rows.axis_chunks_iter(Axis(0), BATCH).enumerate() {
            progress.reach(index * BATCH, rows.nrows()).await;
            sum += &self.model.predict(batch, scale).sum_axis(Axis(0));
        }
        sum / rows.nrows() as f64
    }

    fn trees(&self) -> Option<TreeShap<'_>> {
        let Structure::Trees(trees) = self.model.structure() else { return None };
        Some(TreeShap { trees, features: self.model.schema.features.len(), output: None })
    }

    fn paths(&self) -> Result<(TreeShap<'_>, &treeshap::Paths)> {
        let Some(trees) = self.alone().trees().filter(|_| self.has_covers()) else {
            let otherwise = || say!(model_needs_background, reason = "no_trees");
            return Err(Error::Refused(self.needs_background().unwrap_or_else(otherwise)));
        };
        Ok((trees, self.paths.get_or_init(|| treeshap::Paths::new(trees))))
    }

    fn mixed_paths(&self) -> Option<(MixedTrees<'_>, &mixed::Paths)> {
        let Structure::Mixed(trees) = self.alone().model.structure() else { return None };
        Some((trees, self.mixed_paths.get_or_init(|| mixed::Paths::new(trees)).as_ref()?))
    }

    fn zeros(&self, rows: usize) -> Result<Array3<f64>> {
        let shape = [rows, self.model.schema.outputs.len(), self.model.schema.features.len()];
        limits::RESULT_VALUES.check_product(&shape)?;
        Ok(Array3::zeros(shape))
    }
}

impl Prepared {
    fn is_for(&self, background: ArrayView2<f64>, scale: Scale) -> bool {
        self.scale == scale
            && self.rows.dim() == background.dim()
            && Zip::from(&self.rows).and(background).all(|a, b| a.to_bits() == b.to_bits())
    }
}

impl Attribution {
    fn checked(self) -> Result<Self> {
        check_finite(self.baseline.iter().chain(&self.values))?;
        Ok(self)
    }
}
