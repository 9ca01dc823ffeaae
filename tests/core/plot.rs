//! Layouts, measured with a font whose letters are all equally wide.

use crate::plot::{Bar, Chart, Drawing, FeatureAxis, Figure, Font, Mark, Print};
use crate::present::Block;
use crate::schema::{Feature, Kind};
use crate::stats::Distribution;
use crate::words::Text;
use crate::workspace::{Request, Slot, Workspace};
use plotters::style::text_anchor::HPos;
use serde_json::{from_value, json};

use super::case_file;
use super::workspace::{files_of, with_files};

pub fn measure(text: &str, font: Font) -> f64 {
    0.58 * font.size * text.chars().count() as f64
}

fn text(words: &str) -> Text {
    from_value(json!(words)).unwrap()
}

pub fn charts_in(blocks: Vec<Block>) -> impl Iterator<Item = Chart> {
    blocks.into_iter().filter_map(|block| match block {
        Block::Chart(_, chart) => Some(*chart),
        _ => None,
    })
}

fn patient_charts(workspace: &Workspace) -> Vec<Chart> {
    let reasons = |view, grouped| json!({ "reasons": { "view": view, "grouped": grouped } });
    let mut calls = vec![
        reasons("steps", false),
        reasons("steps", true),
        reasons("exact", false),
        reasons("force", false),
        reasons("breakDown", false),
        json!({ "whatIf": {} }),
        json!({ "lime": {} }),
    ];
    let is_survival = workspace.overview().model.is_some_and(|model| model.horizon.is_some());
    calls.extend(is_survival.then(|| json!({ "survival": {} })));
    let blocks = |call| {
        workspace
            .present(&Request::default(), from_value(call).unwrap())
            .unwrap()
            .finish()
            .unwrap()
            .blocks
    };
    calls.into_iter().map(blocks).flat_map(charts_in).collect()
}

fn cohort_charts() -> Vec<Chart> {
    let workspace = with_files(&files_of("support2"));
    let calls = json!([
        { "reliance": {} },
        { "importance": {} },
        { "sensitivity": {} },
        { "effects": { "strongest": 0, "feature": "crea" } },
        { "effects": { "strongest": 0, "feature": "dzgroup" } },
        { "pairs": {} },
        { "surrogate": {} },
        { "evaluate": {} },
        { "subgroups": { "by": "dzgroup" } },
        { "comparePeriods": { "by": "age" } },
    ]);
    let blocks =
        |call| workspace.present(&Request::default(), call).unwrap().finish().unwrap().blocks;
    from_value::<Vec<_>>(calls).unwrap().into_iter().map(blocks).flat_map(charts_in).collect()
}

fn first_bar(chart: &mut Chart) -> &mut Bar {
    let Drawing::Bars(bars) = &mut chart.drawing else { panic!("{} has no bars", chart.title) };
    &mut bars.bars[1]
}

fn charts() -> Vec<Chart> {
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
    let examples = ["support2", "coronary", "relapse"].map(|name| with_files(&files_of(name)));
    cases.map(of_case).iter().chain(&examples).flat_map(patient_charts).collect()
}

/// Left, top, right and bottom.
fn text_boxes(figure: &Figure) -> Vec<(&str, [f64; 4])> {
    let boxes = figure.marks.iter().filter_map(|mark| {
        let Mark::Text { at, text, font, align, is_turned, .. } = mark else { return None };
        let (width, x, y) = (measure(text, *font), f64::from(at.0), f64::from(at.1));
        if *is_turned {
            let half = font.size / 2.0;
            return Some((text.as_str(), [x - half, y - width / 2.0, x + half, y + width / 2.0]));
        }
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
    let mut charts = [charts(), cohort_charts()].concat();
    first_bar(&mut charts[0]).label = text(&"a very long name ".repeat(20));
    first_bar(&mut charts[0]).detail = text(&"and a very long category ".repeat(20));
    assert_legible(&charts);
}

pub fn assert_legible(charts: &[Chart]) {
    let mut faults = Vec::new();
    for chart in charts {
        for width in (240..900).step_by(37) {
            let figure = chart.layout(width, &measure);
            let boxes = text_boxes(&figure);
            for (index, (text, a)) in boxes.iter().enumerate() {
                let inside = a[0] >= 0.0
                    && a[1] >= 0.0
                    && a[2] <= width.into()
                    && a[3] <= figure.height.into();
                faults.extend(
                    (!inside).then(|| format!("{}: {text} is clipped at {width}", chart.title)),
                );
                for (other, b) in &boxes[..index] {
                    let apart = a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
                    faults.extend(
                        (!apart).then(|| {
                            format!("{}: {text} overlaps {other} at {width}", chart.title)
                        }),
                    );
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_waterfall_leads_from_its_start_to_the_patient() {
    let chained = charts().into_iter().filter_map(|chart| match chart.drawing {
        Drawing::Bars(bars) if bars.chained => Some(bars.bars),
        _ => None,
    });
    let joined: Vec<_> = chained
        .map(|bars| bars.windows(2).all(|pair| (pair[0].to - pair[1].from).abs() < 1e-12))
        .collect();
    assert_eq!(joined, [true; 9 * 4]);
}

#[test]
fn markup_in_a_label_stays_text_in_an_svg() {
    let mut chart = patient_charts(&with_files(&files_of("coronary"))).remove(0);
    first_bar(&mut chart).label = text("<img src=x>&\u{1}");
    let svg = chart.svg(&Print::default()).unwrap();
    assert!(
        svg.contains("&lt;img src=x&gt;&amp;") && !svg.contains("<img") && !svg.contains('\u{1}')
    );
}

#[test]
fn a_curve_breaks_where_no_patient_is() {
    let values = ndarray::Array1::from_iter(
        (0..200).map(|i| f64::from(i) / 10.0 + if i < 100 { 0.0 } else { 80.0 }),
    );
    let (feature, seen) =
        (Feature::new("x".to_owned(), Kind::Number), Distribution::new(values.view()));
    let line = FeatureAxis::new(&feature, &[0.0, 7.0, 93.0, 99.0], Some(&seen)).line(&[1.0; 4]);
    assert_eq!(
        line.iter().map(|point| point.x.is_nan()).collect::<Vec<_>>(),
        [false, false, true, false, false]
    );
}
