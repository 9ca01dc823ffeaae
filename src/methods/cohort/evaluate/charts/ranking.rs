//! The ROC and precision-recall curves, over the unit square.

use super::{MOST_TABLE_ROWS, Plotted, having, sample_notes, table_by_model};
use crate::audit::performance::{Appraisal, FigureName, RESAMPLES};
use crate::methods::cohort::evaluate::{horizon_text, who_counts};
use crate::narrate::{percent, share};
use crate::plot::{Axis, Chart, Drawing, Graph, Ruler, Series, Style, Tone};
use crate::present::AboutCohort;
use crate::present::estimate::{in_full, statistic};
use crate::stats::proportion::Estimate;
use crate::stats::spaced;
use crate::words::{Text, say};

struct RankingCurve {
    title: Text,
    /// As it goes on after "Time-dependent".
    noun: Text,
    caption: Text,
    axes: [Text; 2],
    points: fn(&Appraisal) -> &[[f64; 2]],
    /// A useless model's curve.
    chance: Series,
    area: FigureName,
    /// What a legend calls it.
    short: Text,
}

pub fn roc(models: &[Plotted], about: &AboutCohort) -> Option<Chart> {
    let curve = RankingCurve {
        title: say!(roc_title),
        noun: say!(roc_title),
        caption: say!(roc_caption),
        axes: [say!(roc_x), FigureName::Sensitivity.label()],
        points: |found| &found.roc,
        chance: line(say!(curve_chance), [0.0, 1.0]),
        area: FigureName::Auroc,
        short: FigureName::Auroc.label(),
    };
    curve.chart(models, about)
}

pub fn precision_recall(models: &[Plotted], about: &AboutCohort) -> Option<Chart> {
    let &[_, prevalence] = models.first()?.found.precision_recall.last()?;
    let curve = RankingCurve {
        title: say!(precision_recall_title),
        noun: say!(precision_recall_at_horizon),
        caption: say!(precision_recall_caption),
        axes: [say!(precision_recall_x), say!(precision_recall_y)],
        points: |found| &found.precision_recall,
        chance: line(
            say!(precision_recall_prevalence, share = percent(prevalence)),
            [prevalence; 2],
        ),
        area: FigureName::AveragePrecision,
        short: say!(precision_recall_area),
    };
    curve.chart(models, about)
}

fn line(name: Text, [left, right]: [f64; 2]) -> Series {
    Series::through(name, Style::Dashed, Tone::Faint, [(0.0, left), (1.0, right)])
}

impl RankingCurve {
    fn chart(self, models: &[Plotted], about: &AboutCohort) -> Option<Chart> {
        let Self { title, noun, caption, axes, points, chance, area, short } = self;
        let drawn = having(models, |found| !found.precision_recall.is_empty());
        let (first, _) = drawn.first()?;
        let time = horizon_text(first.found, about);

        let mut series = vec![chance];
        let mut figures = Vec::new();
        for &(model, tone) in &drawn {
            let value = in_full(model.estimate(area)?);
            let gap = model.difference.iter().find(|gap| gap.figure == area);
            let gap = gap.map(|gap| say!(curve_difference, value = in_full(gap.difference)));
            let told = |figure: Text| {
                let own = say!(curve_figure, figure, value = &value);
                model.named(Text::commas([own].into_iter().chain(gap.clone())))
            };
            let name = if model.is_alone() { Text::default() } else { told(short.clone()) };
            let corners = corners(points(model.found), area);
            series.push(Series::through(name, Style::Line, tone, corners));
            figures.push(told(area.label_at(time.as_ref())));
        }
        let [x, y] = axes.clone().map(|label| Ruler::between(label, Axis::Percent, 0.0, 1.0));
        let mut graph = Graph::square(x, y, series);
        if let Some(Estimate { value, low, high }) =
            first.estimate(area).filter(|_| first.is_alone())
        {
            graph.notes.push(say!(curve_figure, figure = area.label(), value = statistic(value)));
            let interval = say!(curve_interval, low = statistic(low), high = statistic(high));
            graph.notes.extend(low.is_finite().then_some(interval));
        }
        graph.notes.extend(sample_notes(first.found, about));

        let is_delong = area == FigureName::Auroc && time.is_none();
        let has_gaps = drawn.iter().any(|(model, _)| !model.difference.is_empty());
        let caption = caption
            .then(who_counts(first.found, about))
            .then(time.is_some().then(|| say!(curve_censoring)))
            .then(say!(curve_bootstrap, resamples = RESAMPLES))
            .then(has_gaps.then(|| say!(curve_differences, name = &first.name, is_delong)));
        let listed = |found: &Appraisal| -> Vec<_> {
            let places = spaced(MOST_TABLE_ROWS, points(found).len()).into_iter();
            places.map(|place| points(found)[place].map(share)).collect()
        };
        let title = if time.is_some() { say!(curve_time_dependent, curve = noun) } else { title };
        Some(Chart {
            summary: say!(curve_summary, title = &title, figures = Text::semicolons(figures)),
            caption,
            table: table_by_model(&drawn, axes, &listed),
            drawing: Drawing::graph(graph),
            title,
        })
    }
}

/// Precision is drawn in steps, as its average is counted. A straight line between two points would flatter it.
fn corners(points: &[[f64; 2]], area: FigureName) -> Vec<(f64, f64)> {
    let mut corners = Vec::new();
    let mut last = 0.0;
    for &[x, y] in points {
        corners.extend((area == FigureName::AveragePrecision).then_some((last, y)));
        corners.push((x, y));
        last = x;
    }
    corners
}
