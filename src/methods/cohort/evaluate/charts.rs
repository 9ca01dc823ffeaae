//! The ROC, precision-recall, calibration and decision curves, as charts.

use super::Evaluation;
use crate::audit::performance::FigureName;
use crate::narrate::{self, share};
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::AboutCohort;
use crate::present::estimate::{statistic, with_interval};
use crate::stats::proportion::Estimate;
use crate::stats::{extent, spaced};
use crate::words::{Text, say};

const MOST_TABLE_ROWS: usize = 20;
/// A net benefit is not drawn further below zero than this share of the model's greatest.
const DEEPEST_LOSS: f64 = 0.15;

/// A curve over the unit square.
struct RankingCurve<'a> {
    title: Text,
    x: Text,
    y: Text,
    points: &'a [[f64; 2]],
    /// The height of a useless model's curve, at each end.
    chance: [f64; 2],
    area: FigureName,
}

/// Those that apply, each with its short name.
pub fn all(found: &Evaluation, about: &AboutCohort) -> Vec<(Text, Chart)> {
    let mut charts = Vec::new();
    if let Some(&[_, event_rate]) = found.precision_recall.last() {
        let roc = RankingCurve {
            title: say!(roc_title),
            x: say!(roc_x),
            y: FigureName::Sensitivity.label(),
            points: &found.roc,
            chance: [0.0, 1.0],
            area: FigureName::Auroc,
        };
        let precision_recall = RankingCurve {
            title: say!(precision_recall_title),
            x: say!(precision_recall_x),
            y: say!(precision_recall_y),
            points: &found.precision_recall,
            chance: [event_rate; 2],
            area: FigureName::AveragePrecision,
        };
        charts
            .extend([roc, precision_recall].map(|curve| (curve.title.clone(), curve.chart(found))));
    }
    if !found.calibration.is_empty() {
        charts.push((say!(calibration_chart), calibration(&found.calibration, about)));
    }
    if !found.decision_curve.is_empty() {
        charts.push((say!(decision_curve_title), decision_curve(&found.decision_curve)));
    }
    charts
}

impl RankingCurve<'_> {
    fn chart(self, found: &Evaluation) -> Chart {
        let Self { title, x, y, points, chance, area } = self;
        let series = vec![
            Series::through(
                say!(curve_chance),
                Style::Dashed,
                Tone::Faint,
                [(0.0, chance[0]), (1.0, chance[1])],
            ),
            Series::through(
                title.clone(),
                Style::Line,
                Tone::Accent,
                points.iter().map(|&[x, y]| (x, y)),
            ),
        ];
        let ruler = |label: &Text| Ruler::new(label.clone(), Axis::Percent, &[0.0, 1.0]);
        let listed = spaced(MOST_TABLE_ROWS, points.len()).into_iter();
        let value = with_interval(found.figures[&area], &statistic);
        Chart {
            caption: Text::default(),
            summary: say!(curve_summary, title = &title, figure = area.label(), value),
            drawing: Drawing::graph(Graph::new(ruler(&x), ruler(&y), series)),
            table: Table::new([x, y], listed.map(|place| points[place].map(share).into())),
            title,
        }
    }
}

fn calibration(bands: &[(f64, Estimate)], about: &AboutCohort) -> Chart {
    let quantity = about.schema.outputs[about.output].quantity;
    let mut points = Vec::new();
    let mut rows = Vec::new();
    for &(mean, estimate) in bands {
        let predicted = about.figure(mean);
        let observed = with_interval(estimate, &|value| narrate::prediction(quantity, value));
        points.push(Point {
            span: Some([estimate.low, estimate.high]),
            tooltip: say!(calibration_point, predicted = &predicted, observed = &observed),
            ..Point::at(mean, estimate.value)
        });
        rows.push(vec![predicted, observed]);
    }
    let ruler = Ruler::predicted(&about.schema, about.output);
    let ends =
        extent(points.iter().flat_map(|point| [point.x, point.y]).chain(ruler.includes.clone()));
    let series = vec![
        Series::through(
            say!(calibration_ideal),
            Style::Dashed,
            Tone::Faint,
            ends.map(|end| (end, end)),
        ),
        Series::new(say!(calibration_series), Style::Markers, Tone::Accent, points),
    ];
    let x = Ruler { label: say!(cohort_predicted, noun = about.noun()), ..ruler.clone() };
    let y = Ruler { label: say!(calibration_observed), ..ruler };
    let missed = bands.iter().filter(|(mean, estimate)| !estimate.covers(*mean)).count();
    Chart {
        caption: Text::default(),
        title: say!(calibration_title),
        summary: say!(calibration_summary, count = bands.len(), missed),
        table: Table::new([say!(calibration_predicted), say!(calibration_observed_column)], rows),
        drawing: Drawing::graph(Graph::new(x, y, series)),
    }
}

fn decision_curve(curve: &[[f64; 3]]) -> Chart {
    // Past the highest prediction, acting by the model is acting on no one.
    let last_useful = curve.iter().rposition(|&[_, by_model, _]| by_model != 0.0);
    let shown = &curve[..last_useful.map_or(10, |last| last + 2).min(curve.len())];
    let [_, greatest] = extent(shown.iter().map(|[_, by_model, _]| by_model.abs()));
    let drawn = |benefit: f64| if benefit < -DEEPEST_LOSS * greatest { f64::NAN } else { benefit };
    let on_everyone = shown.iter().map(|&[threshold, _, benefit]| (threshold, drawn(benefit)));
    let by_model = shown.iter().map(|&[threshold, benefit, _]| (threshold, drawn(benefit)));
    let series = vec![
        Series::through(say!(decision_curve_everyone), Style::Dashed, Tone::Warm, on_everyone),
        Series::through(say!(decision_curve_model), Style::Line, Tone::Accent, by_model),
    ];
    let x = Ruler::new(say!(decision_curve_x), Axis::Percent, &[0.0]);
    let y = Ruler::from_zero(say!(decision_curve_y));
    Chart {
        caption: Text::default(),
        title: say!(decision_curve_title),
        summary: decision_summary(shown),
        table: decision_table(shown),
        drawing: Drawing::graph(Graph::new(x, y, series)),
    }
}

fn decision_summary(curve: &[[f64; 3]]) -> Text {
    let better =
        curve.iter().filter(|&&[_, by_model, on_everyone]| by_model > on_everyone.max(0.0));
    let [from, to] = extent(better.map(|&[threshold, ..]| threshold));
    if from <= to {
        say!(decision_curve_better, from = share(from), to = share(to))
    } else {
        say!(decision_curve_no_better)
    }
}

fn decision_table(curve: &[[f64; 3]]) -> Table {
    let is_listed = |[threshold, ..]: &&[f64; 3]| {
        curve.len() <= MOST_TABLE_ROWS || (100.0 * threshold).round() % 5.0 == 0.0
    };
    let cells = |&[threshold, by_model, on_everyone]: &[f64; 3]| {
        vec![share(threshold), statistic(by_model), statistic(on_everyone)]
    };
    let columns = [
        say!(decision_curve_threshold),
        say!(decision_curve_model_column),
        say!(decision_curve_everyone_column),
    ];
    Table::new(columns, curve.iter().filter(is_listed).map(cells))
}
