//! Observed against predicted: by groups, as a smooth curve, and with where the predictions lie.

use super::{Plotted, having, sample_notes, table_by_model};
use crate::audit::performance::{Appraisal, FigureName, RESAMPLES};
use crate::methods::cohort::evaluate::{horizon_text, who_counts};
use crate::narrate::{self, Noun};
use crate::plot::{Axis, Chart, Density, Drawing, Graph, Point, Ruler, Series, Style, Tone};
use crate::present::AboutCohort;
use crate::present::estimate::{in_full, places, with_interval};
use crate::schema::Quantity;
use crate::stats::proportion::Estimate;
use crate::stats::{extent, roundest};
use crate::words::{Text, say};

/// With more models, their groups would hide their smooth curves.
const MOST_WITH_GROUPS: usize = 2;

/// `None` if every model only ranks.
pub fn calibration(models: &[Plotted], about: &AboutCohort) -> Option<Chart> {
    let drawn = having(models, |found| !found.calibration.is_empty());
    let (first, _) = drawn.first()?;
    let found = first.found;
    let quantity = if found.gives_risks { Quantity::Probability } else { Quantity::Value };
    let written = |value| narrate::prediction(quantity, value);
    let cells =
        |&(mean, observed): &(f64, Estimate)| [written(mean), with_interval(observed, &written)];

    let [low, high] = limits(&drawn);
    let ideal = [(low, low), (high, high)];
    let mut series =
        vec![Series::through(say!(calibration_ideal), Style::Dashed, Tone::Faint, ideal)];
    for &(model, tone) in &drawn {
        let Appraisal { calibration: groups, smooth_calibration: smooth, .. } = model.found;
        let [curve_name, groups_name] = match model.named(Text::commas(figures(model))) {
            _ if model.is_alone() => [say!(calibration_smooth), say!(calibration_series)],
            name if smooth.is_empty() => [Text::default(), name],
            name => [name, Text::default()],
        };
        if !smooth.is_empty() {
            let (style, points) = if model.is_alone() {
                (Style::Banded, smooth.iter().map(spanned).collect::<Vec<_>>())
            } else {
                (
                    Style::Line,
                    smooth.iter().map(|(risk, own)| Point::at(*risk, own.value)).collect(),
                )
            };
            series.push(Series::new(curve_name, style, tone, points));
        }
        if smooth.is_empty() || drawn.len() <= MOST_WITH_GROUPS {
            let point = |group: &(f64, Estimate)| {
                let [predicted, observed] = cells(group);
                spanned(group).saying(model.named(say!(calibration_point, predicted, observed)))
            };
            series.push(Series::new(groups_name, Style::Markers, tone, groups.iter().map(point)));
        }
    }

    let [x, y] = rulers(found, about, [low, high]);
    let mut graph = Graph::square(x, y, series);
    if first.is_alone() {
        graph.notes = figures(first);
        let bins = found.histogram.iter().filter(|bin| bin.from < high);
        graph.density = bins
            .map(|bin| Density { from: bin.from, to: bin.to.min(high), count: bin.patients })
            .collect();
    }
    graph.notes.extend(sample_notes(found, about));
    let columns = [say!(calibration_predicted), say!(calibration_observed_column)];
    Some(Chart {
        title: say!(calibration_title),
        summary: Text::sentences(drawn.iter().map(|(model, _)| summary(model))),
        caption: caption(&drawn, &graph, about),
        table: table_by_model(&drawn, columns, &|own| own.calibration.iter().map(cells).collect()),
        drawing: Drawing::graph(graph),
    })
}

fn spanned(&(predicted, observed): &(f64, Estimate)) -> Point {
    Point { span: Some([observed.low, observed.high]), ..Point::at(predicted, observed.value) }
}

/// In few words, to fit in a corner.
fn figures(model: &Plotted) -> Vec<Text> {
    let is_binary = model.found.figures.contains_key(&FigureName::CalibrationIntercept);
    let level = if is_binary { FigureName::CalibrationIntercept } else { FigureName::Bias };
    let told = |figure: FigureName| {
        let estimate = model.estimate(figure)?;
        let value = match figure {
            FigureName::CalibrationIntercept | FigureName::CalibrationSlope => {
                with_interval(estimate, &|value| places(value, 2))
            }
            _ => in_full(estimate),
        };
        Some(say!(curve_figure, figure = say!(calibration_figure, figure), value))
    };
    let figures = [level, FigureName::CalibrationSlope, FigureName::Brier, FigureName::R2];
    figures.into_iter().filter_map(told).collect()
}

/// Both axes', so that the ideal is the diagonal. Low risks are not left in a corner.
fn limits(drawn: &[(&Plotted, Tone)]) -> [f64; 2] {
    let mut values = Vec::new();
    for (model, _) in drawn {
        for &(predicted, Estimate { value, low, high }) in &model.found.calibration {
            values.extend([predicted, value, low, high]);
        }
        values.extend(model.found.smooth_calibration.iter().map(|&(predicted, _)| predicted));
    }
    let [low, high] = extent(values);
    if drawn[0].0.found.gives_risks {
        return [0.0, if high > 0.7 { 1.0 } else { roundest(1.02 * high, 1.3 * high).max(1e-4) }];
    }
    let margin = if high > low { 0.05 * (high - low) } else { 1.0 };
    [low - margin, high + margin]
}

fn rulers(found: &Appraisal, about: &AboutCohort, [low, high]: [f64; 2]) -> [Ruler; 2] {
    // The first model may only rank, beside others that give risks.
    let (noun, axis) = if found.gives_risks && !about.is_probability() {
        (Noun::Probability, Axis::Percent)
    } else {
        (about.noun(), Ruler::predicted(&about.schema, about.output).axis)
    };
    let observed = match horizon_text(found, about) {
        Some(time) => say!(calibration_observed_by, time),
        None if found.gives_risks => say!(calibration_observed_share),
        None => say!(calibration_observed),
    };
    [say!(cohort_predicted, noun), observed]
        .map(|label| Ruler::between(about.with_unit(label), axis, low, high))
}

fn summary(model: &Plotted) -> Text {
    let groups = &model.found.calibration;
    let missed = groups.iter().filter(|(mean, observed)| !observed.covers(*mean)).count();
    model.named(say!(calibration_summary, count = groups.len(), missed))
}

fn caption(drawn: &[(&Plotted, Tone)], graph: &Graph, about: &AboutCohort) -> Text {
    let found = drawn[0].0.found;
    let is_weighted = found.at_horizon.is_some();
    let is_smooth = drawn.iter().any(|(model, _)| !model.found.smooth_calibration.is_empty());
    let has_groups = graph.series.iter().any(|series| series.style == Style::Markers);
    let method = if is_weighted {
        say!(calibration_caption_horizon, has_groups)
    } else if found.gives_risks {
        say!(calibration_caption_risks, has_groups)
    } else {
        say!(calibration_caption_amounts)
    };
    method
        .then(is_smooth.then(|| say!(calibration_caption_smooth, is_weighted)))
        .then((!graph.density.is_empty()).then(|| say!(calibration_caption_histogram)))
        .then(who_counts(found, about))
        .then(say!(curve_bootstrap, resamples = RESAMPLES))
}
