//! How the three comparisons, of periods, cohorts and models, are shown.

use crate::audit::drift::{Aspect, Drift, Mmd, Shift};
use crate::audit::performance::{Figures, Gap};
use crate::narrate::{self, share};
use crate::order::Order;
use crate::plot::{Axis, Chart, Ruler, Style, Table};
use crate::present::estimate::{amount, places, statistic, with_interval};
use crate::present::{AboutCohort, Panel, Ranked, Subject, ranking};
use crate::words::{Text, say};

const MOST_NAMED: usize = 8;
const MOST_LISTED: usize = 100;
/// A smaller p-value is only said to be under this.
const LEAST_P: f64 = 0.001;

pub struct DriftPresenter<'a> {
    pub drift: &'a Drift,
    /// Of the two sides.
    pub names: [Text; 2],
    /// What the first side predicts.
    pub subject: &'a Subject,
    pub about: &'a AboutCohort,
}

impl DriftPresenter<'_> {
    pub fn present(&self, panel: &mut Panel) {
        panel.error = say!(drift_error);
        self.present_verdict(panel);
        if let Some(Mmd { squared, p, alarm, patients }) = self.drift.mmd {
            let detail =
                say!(drift_mmd, squared = amount(squared), p = amount(p), count = patients);
            panel.verdict(!alarm, say!(drift_mmd_verdict, alarm), detail);
        }
        if let Some([correlation, crossed]) = self.drift.agreement {
            panel.text(say!(
                drift_agreement,
                correlation = places(correlation, 2),
                threshold = self
                    .subject
                    .threshold
                    .map(|level| self.subject.level(level))
                    .unwrap_or_default(),
                share = self.about.audience.share(crossed, self.drift.patients[0])
            ));
        }
        let [first, second] = &self.names;
        let guide = say!(caption_shifts, first, second);
        let chart = self.shifts_chart().captioned(guide, self.drift.provenance.first());
        panel.chart(say!(drift_shifts), self.about.titled(chart));
        panel.table(say!(drift_shifts), self.shifts_table());
        match (&self.drift.figures, self.drift.has_outcomes) {
            (Some(figures), _) => {
                panel.heading(say!(evaluate_title));
                panel.table(say!(drift_performance), self.performance_table(figures));
            }
            (None, [true, true]) => panel.warn(say!(drift_too_few_outcomes)),
            (None, [true, false]) => panel.warn(say!(drift_no_second_outcomes)),
            (None, [false, _]) => {}
        }
        panel.hint(say!(drift_note));
    }

    fn present_verdict(&self, panel: &mut Panel) {
        let [first, second] = [0, 1].map(|side| {
            say!(drift_side, name = &self.names[side], count = self.drift.patients[side])
        });
        let shifts =
            self.drift.shifts.iter().filter(|shift| shift.alarm).map(|shift| self.name(shift));
        let alarms: Vec<_> =
            shifts.chain(self.drift.alarms.iter().map(|figure| figure.label())).collect();
        let has_changed = !alarms.is_empty();
        let has_more = alarms.len() > MOST_NAMED;
        let alarms = Text::semicolons(alarms.into_iter().take(MOST_NAMED));
        let listed = has_changed.then(|| say!(drift_alarms, alarms, has_more));
        let detail = say!(drift_sides, first, second).then(listed);
        panel.verdict(!has_changed, say!(drift_verdict, has_changed), detail);
    }

    fn name(&self, shift: &Shift) -> Text {
        // It may be one that only a second model has.
        let feature =
            shift.feature.as_deref().map(|name| self.about.column_label(name)).unwrap_or_default();
        match shift.aspect {
            Aspect::Values => feature,
            Aspect::Missing => say!(drift_missing, feature),
            Aspect::Attribution => say!(drift_attribution, feature),
            Aspect::Prediction => say!(cohort_predicted, noun = self.subject.noun()),
        }
    }

    fn shifts_chart(&self) -> Chart {
        let bar = |shift: &Shift| {
            let name = self.name(shift);
            Ranked::exactly(if shift.alarm { say!(drift_starred, name) } else { name }, shift.size)
        };
        let bars: Vec<_> = self.drift.shifts.iter().take(MOST_LISTED).map(bar).collect();
        let axis = Ruler::new(say!(drift_axis), Axis::Percent, &[0.0]);
        ranking(say!(drift_chart_title), axis, Style::Bars, &bars)
    }

    fn shifts_table(&self) -> Table {
        let cells = |shift: &Shift| {
            let [first, second] = shift.summary.map(|value| match shift.aspect {
                Aspect::Values => amount(value),
                Aspect::Prediction => narrate::prediction(self.subject.shown_quantity(), value),
                Aspect::Missing | Aspect::Attribution => share(value),
            });
            let p = if shift.p < LEAST_P {
                say!(figure_under, bound = statistic(LEAST_P))
            } else {
                statistic(shift.p)
            };
            vec![self.name(shift), first, second, p]
        };
        let [first, second] = self.names.clone();
        let columns = [say!(drift_summary_column), first, second, say!(drift_p)];
        Table::new(columns, self.drift.shifts.iter().take(MOST_NAMED).map(cells))
    }

    fn performance_table(&self, figures: &[Figures; 2]) -> Table {
        let cells = |gap: &Gap| {
            let [first, second] = figures.each_ref().map(|side| statistic(side[&gap.figure].value));
            vec![gap.figure.label(), first, second, with_interval(gap.difference, &statistic)]
        };
        let mut gaps: Vec<_> = self.drift.gaps.iter().collect();
        gaps.order_by_key(|gap| gap.figure);
        let [first, second] = self.names.clone();
        let columns = [say!(evaluate_figure), first, second, say!(drift_change)];
        Table::new(columns, gaps.into_iter().map(cells))
    }
}
