//! The largest of the bars, in words.

use serde::Serialize;
use tsify::Tsify;

use crate::narrate;
use crate::order::Order;
use crate::plot::{Arrangement, MINOR_SHARE, Step, Tone, Waterfall};
use crate::schema::Schema;
use crate::words::{Text, say};

const MOST_NAMED: usize = 3;
/// An estimate is named only if it is this many standard errors from no effect. Two would not do: the
/// largest of twenty estimates that are only noise is often that far.
const FIRM: f64 = 4.0;
/// The largest is beyond doubt if it leads each other by this many times their two errors together.
const CLEAR_LEAD: f64 = 2.5;

#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct MainReasons {
    /// Largest first, and at most three.
    pub reasons: Vec<MainReason>,
    pub estimated: bool,
    /// Why there are none, if so.
    pub instead: Option<Text>,
    /// Whether smaller errors could not change the first of them.
    #[serde(skip)]
    pub has_clear_lead: bool,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct MainReason {
    /// Its bar's.
    pub label: Text,
    /// "2.4 mg/dL (high)". For a bar of several measures, their names or their number.
    pub value: Text,
    pub raises: bool,
    /// "raises risk"
    pub effect: Text,
    /// Its bar's colour. It is "plain" while the card has yet to say which class is the outcome.
    #[tsify(type = "\"warm\" | \"cool\" | \"plain\"")]
    pub tone: &'static str,
}

impl MainReasons {
    pub fn of(waterfall: &Waterfall, arrangement: Arrangement) -> Self {
        let provenance = &waterfall.attribution.provenance;
        let estimated = waterfall.attribution.errors.is_some();
        let none = |why| Self { estimated, instead: Some(why), ..Self::default() };
        // "Age raises it" is no reason against an age of 0.
        if provenance.reference.as_ref().is_some_and(|it| !it.arbitrary.is_empty()) {
            return none(say!(reasons_main_arbitrary));
        }
        let mut steps = waterfall.named_steps(arrangement);
        steps.order_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
        let Some(largest) = steps.first().filter(|step| !step.is_idle()) else {
            return none(say!(reasons_main_none));
        };
        let least = MINOR_SHARE * largest.change.abs();
        // It stops at the first in doubt, since a smaller one would be taken for the next largest.
        let is_named =
            |step: &&Step| step.change.abs() >= least && step.change.abs() > FIRM * step.most_error;
        let named = steps.iter().take(MOST_NAMED).take_while(is_named);
        let reasons: Vec<_> = named.map(|step| MainReason::of(step, waterfall)).collect();
        if reasons.is_empty() {
            return none(say!(reasons_main_rough));
        }
        let trails = |step: &Step| {
            largest.change.abs() - step.change.abs()
                > CLEAR_LEAD * (largest.most_error + step.most_error)
        };
        Self { reasons, estimated, instead: None, has_clear_lead: steps[1..].iter().all(trails) }
    }
}

impl MainReason {
    fn of(step: &Step, waterfall: &Waterfall) -> Self {
        let &Waterfall { schema, output, link, .. } = waterfall;
        let Step { label, value, change, .. } = step;
        Self::new(label.clone(), value.clone(), *change, schema, output, link.is_shared())
    }

    /// `is_shared` if the change is in one class's weight, and not in the prediction.
    pub(crate) fn new(
        label: Text,
        value: Text,
        change: f64,
        schema: &Schema,
        output: usize,
        is_shared: bool,
    ) -> Self {
        let raises = change > 0.0;
        let noun = narrate::noun(schema, output);
        Self {
            label,
            value,
            raises,
            effect: say!(reasons_main_effect, raises, is_shared, noun),
            tone: match Tone::of(change, schema, output) {
                Tone::Warm => "warm",
                Tone::Cool => "cool",
                _ => "plain",
            },
        }
    }
}
