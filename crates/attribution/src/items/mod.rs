//! Attributions of what a person reads: a code at a visit, a word or a base.

mod attention;
mod positions;
mod retain;

pub use attention::{Attended, ThroughLayers, is_transformer};

use bedside_engine::Graph;
use bedside_job::Progress;
use bedside_stats::{mean, mean_and_error};

use crate::embedded::Opened;
use crate::error::require;
use crate::values::{add_scaled, norm, ratio, total, zeros_like};
use crate::{Attribution, Method, Options, Removal, Result, Segments, Subject, Target, Values};

/// One case, whose inputs may be indices.
#[derive(Clone, Copy)]
pub struct Items<'a> {
    pub graph: &'a Graph,
    pub inputs: &'a [Vec<f32>],
    /// The item of each place of each input.
    pub owners: &'a Segments,
}

#[derive(Clone)]
pub struct Itemised {
    /// In the model's input layout.
    pub places: Attribution,
    /// For each item, in the target's score.
    pub margins: Vec<f64>,
    /// The same in risk from 0 to 1, for a method that has one and a target with a link.
    pub risks: Option<Vec<f64>>,
    /// The margins' standard errors, if they were sampled.
    pub errors: Option<Vec<f64>>,
    /// Of the places that no item owns.
    pub rest: f64,
    pub rest_risk: Option<f64>,
    /// With several references, the mean of their risks.
    pub start_risk: Option<f64>,
}

impl Items<'_> {
    /// By the options' method. Integrated gradients and DeepLIFT that are given references and no
    /// baseline are averaged over the references.
    pub async fn attribute(&self, options: &Options, progress: &Progress) -> Result<Itemised> {
        self.check()?;
        let method = options.method;
        if method.uses_segments() {
            let segments = Some(self.owners.clone());
            let options = Options { segments, removal: Removal::Baseline, ..options.clone() };
            let subject = Subject::new(self.graph, self.inputs, &options)?;
            let found = Subject { has_items: true, ..subject }.attribute(progress).await?;
            return Ok(self.summed(found, options.target));
        }
        let is_from_start = matches!(method, Method::IntegratedGradients | Method::DeepLift);
        if is_from_start && options.baseline.is_none() && !options.references.is_empty() {
            return self.averaged(options, progress).await;
        }
        let found = self.opened()?.attribute(options, progress).await?;
        Ok(self.summed(found, options.target))
    }

    async fn averaged(&self, options: &Options, progress: &Progress) -> Result<Itemised> {
        let opened = self.opened()?;
        let count = options.references.len();
        let work = options.work / count as f64;
        let mut own = Options { references: Vec::new(), work, ..options.clone() };
        let mut each = Vec::new();
        for (index, reference) in options.references.iter().enumerate() {
            own.baseline = Some(reference.clone());
            each.push(opened.attribute(&own, &progress.part(index, count)).await?);
        }
        let starts: Vec<_> = each.iter().filter_map(|it| it.start).collect();
        let places = Attribution {
            values: mean_map(&each.iter().map(|it| &it.values).collect::<Vec<_>>()),
            risk: Option::<Vec<_>>::from_iter(each.iter().map(|it| it.risk.as_ref()))
                .map(|risks| mean_map(&risks)),
            steps: each.iter().map(|it| it.steps).sum(),
            ..each[0].clone()
        };
        let mut found = self.summed(places.starting_at(mean(starts.clone())), options.target);
        let risk = |&start: &f64| options.target.risk(start);
        found.start_risk = Option::<Vec<_>>::from_iter(starts.iter().map(risk)).map(mean);
        if count > 1 {
            let sums: Vec<_> = each.iter().map(|it| self.owners.sums(&it.values)).collect();
            let error =
                |item| mean_and_error(&Vec::from_iter(sums.iter().map(|it: &Vec<f64>| it[item]))).1;
            let errors: Vec<_> = (0..self.owners.count).map(error).collect();
            let [error, whole] = [&errors, &found.margins].map(|it| norm(&self.owners.spread(it)));
            found.places.error = Some(ratio(error, whole));
            found.errors = Some(errors);
        }
        Ok(found)
    }

    fn summed(&self, places: Attribution, target: Target) -> Itemised {
        let rest = |map: &Values| {
            let owned = self.owners.labels.iter().flatten().zip(map.iter().flatten());
            let unowned = owned.filter(|(owner, _)| **owner == Segments::NONE);
            total(&[unowned.map(|(_, &value)| value).collect()])
        };
        let parts = places.parts.as_ref();
        Itemised {
            margins: parts.map_or_else(|| self.owners.sums(&places.values), |it| it.values.clone()),
            risks: places.risk.as_ref().map(|risk| self.owners.sums(risk)),
            errors: parts.and_then(|it| it.errors.clone()),
            rest: rest(&places.values),
            rest_risk: places.risk.as_ref().map(rest),
            start_risk: places.start.and_then(|start| target.risk(start)),
            places,
        }
    }

    fn opened(&self) -> Result<Opened<'_>> {
        self.check()?;
        Opened::new(self.graph, self.inputs)
    }

    fn check(&self) -> Result<()> {
        let Segments { labels, count } = self.owners;
        let is_known = |&label: &u32| label == Segments::NONE || (label as usize) < *count;
        let fits = labels.iter().map(Vec::len).eq(self.inputs.iter().map(Vec::len));
        require(fits && labels.iter().flatten().all(is_known), "the items do not fit the inputs")
    }

    /// Whether any item is in this input.
    fn is_in(&self, input: usize) -> bool {
        self.owners.labels[input].iter().any(|&owner| owner != Segments::NONE)
    }
}

fn mean_map(maps: &[&Values]) -> Values {
    let mut sums = zeros_like(maps[0]);
    maps.iter().for_each(|map| add_scaled(&mut sums, 1.0 / maps.len() as f64, map));
    sums
}
