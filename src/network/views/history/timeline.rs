//! Each visit, with what each of its codes and measures adds.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{required, shaded};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::network::views::items::Shading;
use crate::network::visits::visit_name;
use crate::network::{AboutCase, CaseContext, Item};
use crate::present::Panel;
use crate::words::{Text, say};

/// The timeline has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct TimelineOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct VisitShares {
    /// The oldest first.
    pub visits: Vec<VisitShare>,
    #[serde(skip)]
    against: Text,
    #[serde(skip)]
    provenance: Provenance,
}

#[derive(Clone, Serialize, Tsify)]
pub struct VisitShare {
    pub name: Text,
    /// The sum of its entries' shares, in the prediction's own unit.
    pub share: f64,
    pub entries: Vec<VisitEntry>,
}

/// A code or a measure.
#[derive(Clone, Serialize, Tsify)]
pub struct VisitEntry {
    pub name: Text,
    pub share: f64,
}

impl Method for TimelineOptions {
    type Context = CaseContext;
    type Output = VisitShares;
    const IS_PROMPT: bool = true;

    fn place() -> Option<Place> {
        Place::reported_under(Section::Why, say!(timeline_chart), say!(timeline_heading))
    }

    fn applies(context: &CaseContext) -> Applies {
        super::applies(context)
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<VisitShares> {
        let history = required(context)?;
        let found = context.contributions(progress).await?;
        let entry = |(item, &share): (&Item, &f64)| VisitEntry { name: item.name.clone(), share };
        let mut all = context.items().iter().zip(&found.risk).map(entry);
        let mut visits = Vec::new();
        for (place, visit) in history.visits.iter().enumerate() {
            let entries: Vec<_> = all.by_ref().take(visit.count()).collect();
            let share = entries.iter().map(|entry| entry.share).sum();
            visits.push(VisitShare { name: visit_name(history, place), share, entries });
        }
        Ok(VisitShares {
            visits,
            against: found.baseline.clone(),
            provenance: found.provenance.clone(),
        })
    }

    fn provenance(&self, found: &VisitShares, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &VisitShares, about: &AboutCase, panel: &mut Panel) {
        let entries = found.visits.iter().flat_map(|visit| &visit.entries);
        let values: Vec<_> = entries.map(|entry| entry.share).collect();
        let title = say!(timeline_title, predicted = about.predicted());
        let chart = shaded(about, &values, &Shading::of_effects(title, say!(plot_effect)));
        let guide = say!(timeline_guide, baseline = &found.against);
        panel.chart(say!(timeline_chart), chart.captioned(guide.clone(), [&found.provenance]));
        panel.guide(guide);
    }
}
