//! Net benefit against the threshold, beside treating all and treating none.

use super::{MOST_TABLE_ROWS, Plotted, having, sample_notes};
use crate::audit::performance::{Appraisal, NetBenefit};
use crate::methods::cohort::evaluate::who_counts;
use crate::narrate::share;
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::AboutCohort;
use crate::present::estimate::in_full;
use crate::stats::extent;
use crate::words::{Text, say};

/// A net benefit is not drawn further below zero than this share of the greatest.
const DEEPEST_LOSS: f64 = 0.15;
/// The axis of thresholds runs at least this far.
const SHORTEST_AXIS: f64 = 0.05;

/// A little past the last at which treating all, or by any model, plainly does good. Beyond is only noise.
pub fn highest_threshold(models: &[Plotted]) -> f64 {
    let points = models.iter().flat_map(|model| &model.found.net_benefit);
    let useful = points.filter(|own| own.model.low > 0.0 || own.everyone.value > 0.0);
    let highest = 1.2 * useful.map(|own| own.threshold).fold(0.0, f64::max);
    // To the next 5%.
    ((highest * 20.0).ceil() / 20.0).clamp(SHORTEST_AXIS, 1.0)
}

/// `None` unless some model gives risks.
pub fn decision_curve(models: &[Plotted], about: &AboutCohort) -> Option<Chart> {
    let drawn = having(models, |found| !found.net_benefit.is_empty());
    let (first, _) = drawn.first()?;
    let right = highest_threshold(models);
    let shown = |found: &Appraisal| -> Vec<NetBenefit> {
        // With the next point, so that a curve of few points reaches the edge.
        let within = found.net_benefit.partition_point(|own| own.threshold < right);
        found.net_benefit.iter().take(within + 1).copied().collect()
    };
    let curves: Vec<_> = drawn.iter().map(|(model, _)| shown(model.found)).collect();

    // Treating all needs no model, so its curve is known at every threshold.
    let &[_, risk] = first.found.precision_recall.last()?;
    let thresholds = (0..100).map(|step| right * f64::from(step) / 100.0);
    let on_everyone = thresholds.map(|level| (level, (risk - level) / (1.0 - level)));
    let mut series = vec![
        Series::through(say!(decision_curve_everyone), Style::Dashed, Tone::Faint, on_everyone),
        Series::through(
            say!(decision_curve_no_one),
            Style::Line,
            Tone::Total,
            [(0.0, 0.0), (right, 0.0)],
        ),
    ];
    for (&(model, tone), curve) in drawn.iter().zip(&curves) {
        let point = |own: &NetBenefit| Point {
            span: model.is_alone().then_some([own.model.low, own.model.high]),
            ..Point::at(own.threshold, own.model.value)
        };
        series.push(if model.is_alone() {
            Series::new(say!(decision_curve_model), Style::Banded, tone, curve.iter().map(point))
        } else {
            Series::new(model.name.clone(), Style::Line, tone, curve.iter().map(point))
        });
    }
    let [_, top] = extent(curves.iter().flatten().map(|own| own.model.high).chain([risk, 1e-4]));
    let x = Ruler::between(say!(decision_curve_x), Axis::Percent, 0.0, right);
    let y = Ruler::between(say!(decision_curve_y), Axis::Linear, -DEEPEST_LOSS * top, 1.05 * top);
    let graph = Graph { notes: sample_notes(first.found, about), ..Graph::square(x, y, series) };

    let summaries =
        drawn.iter().zip(&curves).map(|((model, _), curve)| model.named(summary(curve)));
    Some(Chart {
        title: say!(decision_curve_title),
        summary: Text::sentences(summaries),
        caption: say!(decision_curve_caption)
            .then(first.found.at_horizon.map(|_| say!(decision_curve_caption_horizon)))
            .then(first.is_alone().then(|| say!(decision_curve_caption_band)))
            .then(who_counts(first.found, about)),
        table: table(&drawn, &curves),
        drawing: Drawing::graph(graph),
    })
}

fn summary(curve: &[NetBenefit]) -> Text {
    // Where it treats everyone too, the two differ only by rounding.
    let better = curve.iter().filter(|own| own.model.value > own.everyone.value.max(0.0) + 1e-12);
    let [from, to] = extent(better.map(|own| own.threshold));
    if from <= to {
        say!(decision_curve_better, from = share(from), to = share(to))
    } else {
        say!(decision_curve_no_better)
    }
}

fn table(drawn: &[(&Plotted, Tone)], curves: &[Vec<NetBenefit>]) -> Table {
    let is_named = !drawn[0].0.is_alone();
    let mut table = Table::default();
    table.columns.extend(is_named.then(|| say!(curve_model)));
    table.columns.extend([
        say!(decision_curve_threshold),
        say!(decision_curve_model_column),
        say!(decision_curve_everyone),
    ]);
    for ((model, _), curve) in drawn.iter().zip(curves) {
        for own in curve {
            if curve.len() <= MOST_TABLE_ROWS || (100.0 * own.threshold).round() % 5.0 == 0.0 {
                let mut cells = Vec::from_iter(is_named.then(|| model.name.clone()));
                cells.extend([share(own.threshold), in_full(own.model), in_full(own.everyone)]);
                table.rows.push(cells);
            }
        }
    }
    table
}
