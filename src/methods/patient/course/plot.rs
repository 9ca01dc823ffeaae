//! The prediction through the record's dates.

use super::{Course, CoursePoint};
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::AboutPatient;
use crate::stats::extent;
use crate::words::{Text, say};

/// With more results than this, each is a small dot.
const MOST_MARKED: usize = 30;

/// `None` if no date has a result.
pub fn chart(course: &Course, about: &AboutPatient, basis: Text) -> Option<Chart> {
    let mut results = course.points.iter().filter_map(|point| Some((point.day, point.prediction?)));
    let [lowest, highest] = extent(results.clone().map(|(_, prediction)| prediction));
    let (from, first) = results.next()?;
    let (to, last) = results.next_back().unwrap_or((from, first));
    Some(Chart {
        caption: basis,
        title: say!(course_title, predicted = about.predicted().capitalised()),
        summary: say!(
            course_summary,
            noun = about.noun(),
            from,
            to,
            first = about.figure(first),
            last = about.figure(last),
            lowest = about.figure(lowest),
            highest = about.figure(highest),
        ),
        table: table(course, about),
        drawing: Drawing::graph(graph(course, about)),
    })
}

fn table(course: &Course, about: &AboutPatient) -> Table {
    let cells = |point: &CoursePoint| {
        let figure =
            point.prediction.map_or_else(|| say!(course_no_result), |own| about.figure(own));
        vec![point.day.into(), figure, point.remarks(about)]
    };
    let mut table = Table::new(
        [say!(course_date), about.noun().heading(), say!(course_remarks)],
        course.points.iter().map(cells),
    );
    if table.rows.iter().all(|row| row[2].is_empty()) {
        table.columns.pop();
        table.rows.iter_mut().for_each(|row| row.truncate(2));
    }
    table
}

fn graph(course: &Course, about: &AboutPatient) -> Graph {
    let x = |point: &CoursePoint| f64::from(point.day.to_epoch_days());
    let at = |point: &CoursePoint| Point::at(x(point), point.prediction.unwrap_or(f64::NAN));
    let results: Vec<_> = course.points.iter().filter(|own| own.prediction.is_some()).collect();
    let [first, last] = extent(results.iter().copied().map(x));

    let mut series = Vec::new();
    let levels = levels(about);
    for (level, name) in &levels {
        let ends = [(first, *level), (last, *level)];
        series.push(Series::through(name.clone(), Style::Dashed, Tone::Accent, ends));
    }
    let y = Ruler::predicted(&about.schema, about.output);
    if let Some(pair) = course.pair().filter(|_| course.change.is_some() && results.len() > 2) {
        let heights = results.iter().filter_map(|point| point.prediction);
        let others = levels.iter().map(|(level, _)| *level).chain(y.includes.iter().copied());
        let [low, high] = extent(heights.chain(others));
        let upright = |point| [low, high, f64::NAN].map(|height| (x(point), height));
        let lines = pair.into_iter().flat_map(upright);
        series.push(Series::through(say!(course_compared), Style::Dashed, Tone::Faint, lines));
    }
    series.push(Series::new(
        Text::default(),
        Style::Line,
        Tone::Total,
        course.points.iter().map(at),
    ));

    let told = |point: &&CoursePoint| {
        let figure = about.figure(point.prediction.unwrap_or_default());
        at(point).saying(say!(course_point, date = point.day, figure).then(point.remarks(about)))
    };
    // In a table of visits, the row on screen may be any of them.
    let is_shown = |point: &&CoursePoint| course.visits.is_some() && Some(point.day) == course.own;
    let (shown, others): (Vec<_>, Vec<_>) = results.iter().copied().partition(is_shown);
    let (fresh, stale): (Vec<_>, Vec<_>) = others.into_iter().partition(|own| own.stale.is_empty());
    let style = if results.len() > MOST_MARKED { Style::Dots } else { Style::Markers };
    for (name, style, tone, points) in [
        (Text::default(), style, Tone::Total, fresh),
        (say!(course_stale_key), style, Tone::Nth(1), stale),
        (say!(course_shown_key), Style::Markers, Tone::Nth(1), shown),
    ] {
        if !points.is_empty() {
            series.push(Series::new(name, style, tone, points.iter().map(told)));
        }
    }
    Graph::new(Ruler::new(say!(course_date), Axis::Dates, &[first, last]), y, series)
}

/// The card's thresholds, and the one that was typed. Each has its name for the key.
fn levels(about: &AboutPatient) -> Vec<(f64, Text)> {
    let named = |(level, label): (f64, Option<&str>)| {
        let name = match label {
            Some(label) => {
                let label = about.schema.threshold_label(label);
                say!(course_labelled_threshold, level = about.level(level), label)
            }
            None => say!(course_threshold, level = about.level(level)),
        };
        (level, name)
    };
    let mut levels: Vec<_> = about.schema.thresholds(about.output).map(named).collect();
    let is_new = |chosen: &f64| levels.iter().all(|(level, _)| level != chosen);
    let chosen = about.threshold.filter(|_| about.is_threshold_chosen).filter(is_new);
    levels.extend(chosen.map(|level| named((level, None))));
    levels
}
