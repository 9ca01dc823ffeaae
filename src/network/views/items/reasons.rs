//! Why: the codes, words or bases that count most, from the baseline's prediction to the patient's.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::groups::{ItemGroup, grouped};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, MainReason, MainReasons, Method, Place, Section};
use crate::narrate;
use crate::network::views::regions::least_named;
use crate::network::views::shares::{self, effect};
use crate::network::views::steps::Steps;
use crate::network::{AboutCase, CaseContext};
use crate::plot::{Chart, Drawing};
use crate::present::{Panel, Subject};
use crate::words::{Text, say};

const MOST_BARS: usize = 5;
const MOST_NAMED: usize = 3;
/// A share of risk below this is written as zero, however small the others are.
const FINEST_POINTS: f64 = 5e-7;

/// The reasons have no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct ItemReasonsOptions {}

/// Every share is in the prediction's own unit.
#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ItemReasons {
    /// What the case is compared with.
    pub against: Text,
    /// Its prediction.
    pub baseline: f64,
    pub prediction: f64,
    /// Largest first.
    pub reasons: Vec<ItemGroup>,
    /// Of what is no code, word or base, such as padding.
    pub rest: f64,
    /// How far an estimate is from adding up.
    pub gap: f64,
    /// An estimate's own error, as a share of its length.
    pub error: Option<f64>,
    /// The largest of the bars, in words.
    pub main: MainReasons,
    pub provenance: Provenance,
    #[serde(skip)]
    kind: String,
    #[serde(skip)]
    has_measures: bool,
}

impl Method for ItemReasonsOptions {
    type Context = CaseContext;
    type Output = ItemReasons;
    const IS_PROMPT: bool = true;

    fn place() -> Option<Place> {
        Place::within(Section::Why, say!(section_why))
    }

    fn applies(context: &CaseContext) -> Applies {
        super::applies(context)
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<ItemReasons> {
        let own = context.contributions(progress).await?;
        let mut found = ItemReasons {
            against: own.baseline.clone(),
            baseline: own.start,
            prediction: context.prediction,
            reasons: grouped(context, &own.risk),
            rest: own.rest,
            gap: own.gap(context.prediction),
            error: own.error,
            main: MainReasons::default(),
            provenance: own.provenance.clone(),
            kind: super::kind(context),
            has_measures: !context.network.card().history.measures.is_empty(),
        };
        found.main = found.main_reasons(&context.subject);
        Ok(found)
    }

    fn provenance(&self, found: &ItemReasons, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &ItemReasons, about: &AboutCase, panel: &mut Panel) {
        panel.text(found.main.instead.clone().unwrap_or_else(|| {
            let first = &found.reasons[0];
            say!(
                items_sentence,
                baseline = &found.against,
                name = found.full_name(&first.name, &first.detail),
                raises = first.share > 0.0,
                noun = about.noun(),
                effect = effect(about).size(first.share.abs()),
            )
        }));
        panel.chart(say!(items_chart), found.chart(about));
        let caution = say!(items_caution, kind = found.kind.as_str());
        if found.provenance.exact {
            return panel.hint(caution.then(say!(items_exact)));
        }
        let steps = found.provenance.samples.unwrap_or_default();
        let own = found.error.map(|error| say!(items_own_error, error = narrate::share(error)));
        panel.error = shares::error(found.gap, about);
        let method = say!(map_small_print, steps, baseline = &found.against);
        panel.hint(caution.then(method).then(panel.error.clone()).then(own));
    }
}

impl ItemReasons {
    /// The same bases may stand in many places.
    fn full_name(&self, name: &Text, place: &Text) -> Text {
        if self.kind != "sequence" || place.is_empty() {
            return name.clone();
        }
        say!(items_placed, name, place)
    }

    fn main_reasons(&self, about: &Subject) -> MainReasons {
        let largest = self.reasons.first().map_or(0.0, |it| it.share.abs());
        let [visible, least] = least_named(largest, self.gap, about);
        let named = self.reasons.iter().take(MOST_NAMED).filter(|it| it.share.abs() >= least);
        let reason = |it: &ItemGroup| {
            let (label, value) = (it.name.clone(), it.detail.clone());
            MainReason::new(label, value, it.share, &about.schema, about.output, false)
        };
        let reasons: Vec<_> = named.map(reason).collect();
        let instead = reasons.is_empty().then(|| match largest < visible {
            true => say!(items_none, baseline = &self.against),
            false => say!(reasons_main_rough),
        });
        MainReasons { reasons, estimated: !self.provenance.exact, instead, has_clear_lead: false }
    }

    fn chart(&self, about: &Subject) -> Chart {
        let largest = self.reasons.first().map_or(0.0, |it| it.share.abs());
        // "With no codes" would leave the measures unsaid.
        let kind = if self.has_measures { "measures" } else { self.kind.as_str() };
        let mut steps =
            Steps::starting_at(say!(items_start, kind), self.baseline, about).up_to(largest);
        let [visible, _] = least_named(0.0, 0.0, about);
        // Where all are tiny, they are written more finely.
        let visible = if largest < visible { (largest / 10.0).max(FINEST_POINTS) } else { visible };
        let acting = self.reasons.iter().take_while(|it| it.share.abs() >= visible).count();
        // One left over takes no more room under its own name.
        let most = MOST_BARS + usize::from(self.reasons.len() == MOST_BARS + 1);
        let (named, rest) = self.reasons.split_at(acting.min(most));
        for it in named {
            steps.add(it.name.clone(), it.detail.clone(), it.share);
        }
        if !rest.is_empty() || self.rest != 0.0 {
            let share = self.rest + rest.iter().map(|it| it.share).sum::<f64>();
            let count = (!rest.is_empty()).then(|| say!(items_smaller, count = rest.len()));
            steps.add(say!(waterfall_rest), count.unwrap_or_default(), share);
        }
        let mut chart = steps.exact_if(self.provenance.exact).ending_at(self.prediction);
        if let (Drawing::Bars(drawn), "sequence") = (&chart.drawing, self.kind.as_str()) {
            for (row, bar) in chart.table.rows.iter_mut().zip(&drawn.bars) {
                row[0] = self.full_name(&bar.label, &bar.detail);
            }
        }
        chart.captioned(effect(about).guide(), [&self.provenance])
    }
}
