//! Layouts, measured with a font whose letters are all equally wide.

use bedside::plot::{self, BarChart, Figure, Font, Mark, Purpose};
use bedside::workspace::{Request, Slot};
use plotters::style::text_anchor::HPos;

use crate::case_file;
use crate::workspace::{example_files, finished, with_files};

fn measure(text: &str, font: Font) -> f64 {
    0.58 * font.size * text.chars().count() as f64
}

fn charts() -> Vec<BarChart> {
    let cases = [
        "xgboost-cox",
        "xgboost-multiclass",
        "xgboost-quantiles",
        "xgboost-hinge",
        "lightgbm-binary",
        "lightgbm-regression-sqrt",
    ];
    let of_case = |case: &str| {
        let model = if case.starts_with("xgboost") { "model.json" } else { "model.txt" };
        let files =
            [(Slot::Model, model), (Slot::Record, "rows.csv"), (Slot::Cohort, "background.csv")];
        with_files(&files.map(|(slot, name)| (slot, case_file(&format!("{case}/{name}")))))
    };
    let workspaces = cases.map(of_case).into_iter().chain([with_files(&example_files())]);
    let jobs = workspaces
        .flat_map(|w| [w.reasons(&Request::default()), w.cross_check(&Request::default())]);
    jobs.map(|job| finished(job.unwrap()).chart).collect()
}

/// Left, top, right and bottom.
fn text_boxes(figure: &Figure) -> Vec<(&str, [f64; 4])> {
    let boxes = figure.marks.iter().filter_map(|mark| {
        let Mark::Text { at, text, font, align, .. } = mark else { return None };
        let (width, x, y) = (measure(text, *font), f64::from(at.0), f64::from(at.1));
        let left = match align {
            HPos::Left => x,
            HPos::Center => x - width / 2.0,
            HPos::Right => x - width,
        };
        Some((text.as_str(), [left, y - font.size / 2.0, left + width, y + font.size / 2.0]))
    });
    boxes.collect()
}

#[test]
fn no_text_is_clipped_or_overlaps_at_any_width() {
    let mut charts = charts();
    charts[0].bars[1].label = "a very long name ".repeat(20);
    charts[0].bars[1].detail = "and a very long category ".repeat(20);
    for chart in &charts {
        for (width, purpose) in (240..900)
            .step_by(37)
            .map(|width| (width, Purpose::Page))
            .chain([(760, Purpose::Export)])
        {
            let figure = chart.layout(width, purpose, &measure);
            let boxes = text_boxes(&figure);
            for (index, (text, a)) in boxes.iter().enumerate() {
                let inside = a[0] >= 0.0
                    && a[1] >= 0.0
                    && a[2] <= width.into()
                    && a[3] <= figure.height.into();
                assert!(inside, "{text} is clipped at {width}");
                for (other, b) in &boxes[..index] {
                    let apart = a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
                    assert!(apart, "{text} overlaps {other} at {width}");
                }
            }
        }
    }
}

#[test]
fn a_waterfall_leads_from_its_start_to_the_patient() {
    for chart in charts().iter().filter(|chart| chart.chained) {
        assert!(
            chart.bars.windows(2).all(|pair| (pair[0].to - pair[1].from).abs() < 1e-12),
            "{}",
            chart.title
        );
    }
}

#[test]
fn markup_in_a_label_stays_text_in_an_svg() {
    let mut chart = charts().remove(0);
    chart.bars[1].label = "<img src=x>&\u{1}".to_owned();
    let svg = plot::svg(&chart.layout(760, Purpose::Export, &measure));
    assert!(
        svg.contains("&lt;img src=x&gt;&amp;") && !svg.contains("<img") && !svg.contains('\u{1}')
    );
}
