//! How a history is drawn, and what of the cohort each audience sees. The package's tests have the numbers.

use serde_json::{Value, from_slice, from_value, json, to_string};

use super::plot::{assert_legible, charts_in};
use super::repository_file;
use crate::plot::{Chart, Drawing, Look, Stop};
use crate::{Audience, Request, Slot, Workspace};

fn example(name: &str) -> Vec<u8> {
    repository_file(&format!("examples/visits/{name}"))
}

fn opened(card: Vec<u8>, record: Vec<u8>) -> Workspace {
    let mut workspace = Workspace::default();
    workspace.open(Slot::Model, "model.onnx".into(), example("model.onnx")).unwrap();
    workspace.open(Slot::Card, "card.json".into(), card).unwrap();
    workspace.open(Slot::Record, "patient.csv".into(), record).unwrap();
    workspace
}

fn charts(workspace: &Workspace, audience: Audience, method: &str) -> Vec<Chart> {
    let request = Request { audience, ..Request::default() };
    let job = workspace.present(&request, from_value(json!({ method: {} })).unwrap()).unwrap();
    let charts = Vec::from_iter(charts_in(job.finish().unwrap().blocks));
    assert_legible(&charts);
    charts
}

fn sum(stops: &[Stop]) -> f64 {
    stops.iter().map(|stop| stop.total.value).sum()
}

#[test]
fn a_long_history_opens_with_a_digest_that_loses_nothing_and_has_pages_of_every_visit() {
    let mut record = "patient,date,code\n".to_owned();
    for visit in 0..100 {
        let last = if visit == 98 { "I21.09" } else { "I10" };
        for code in ["K21.9", "E11.9", last] {
            record += &format!("A,{}-{:02}-15,{code}\n", 2010 + visit / 12, 1 + visit % 12);
        }
    }
    let workspace = opened(example("card.json"), record.into());
    let chart = charts(&workspace, Audience::Holder, "timeline").remove(0);
    let Drawing::Timeline(timeline) = &chart.drawing else { panic!("no timeline") };
    assert_eq!((timeline.stops.len(), chart.table.rows.len()), (100, 400));
    assert!(timeline.digest.iter().map(Stop::rows).sum::<usize>() <= 41);
    assert!((sum(&timeline.digest) - sum(&timeline.stops)).abs() < 1e-12);
    for stop in timeline.digest.iter().filter(|stop| !stop.total.is_rest) {
        let entries: f64 = stop.entries.iter().map(|entry| entry.value).sum();
        assert!((entries - stop.total.value).abs() < 1e-12);
    }
    assert!(chart.summary.to_string().contains("I21.09"));

    let look = chart.look().unwrap();
    let pages =
        (1..look.pages.len()).map(|page| chart.clone().with_look(&Look { page, ..look.clone() }));
    let pages = Vec::from_iter(pages);
    let figures = pages.iter().map(|page| page.layout(600, &|text, _| 6.0 * text.len() as f64));
    let listed = figures.flat_map(|figure| figure.regions).filter(|region| region.width == 600);
    assert_eq!(listed.count(), 400);
    assert_legible(&pages[pages.len() - 1..]);
    charts(&workspace, Audience::Holder, "afterVisits");
}

#[test]
fn a_measure_is_drawn_over_time() {
    let mut card: Value = from_slice(&example("card.json")).unwrap();
    // The model's last column is then a measure.
    card["input"]["vocabulary"].as_array_mut().unwrap().pop();
    let measure = json!({ "name": "pulse", "unit": "/min", "mean": 70, "std": 40, "fill": "mean" });
    card["input"]["history"]["measures"] = json!([measure]);
    let record =
        "patient,date,code,pulse\nA,2024-01-05,I10,72\nA,2024-03-05,J20.9,\nA,2024-09-05,I10,110\n";
    let workspace = opened(card.to_string().into(), record.into());
    let chart = charts(&workspace, Audience::Holder, "timeline").remove(0);
    let Drawing::Timeline(timeline) = chart.drawing else { panic!("no timeline") };
    let [course] = &timeline.courses[..] else { panic!("not one measure") };
    assert_eq!(course.readings, [(0, 1, 72.0), (2, 1, 110.0)]);
}

#[test]
fn a_patients_record_gets_no_other_patient_and_no_small_count() {
    let mut cohort = "patient,date,code\n".to_owned();
    for patient in 0..40 {
        let code = match patient {
            0..3 => "I21.4",
            3..20 => "I10",
            _ => "Z23",
        };
        cohort += &format!("P{patient},2024-01-05,J06.9\nP{patient},2024-06-05,{code}\n");
    }
    let record = "patient,date,code\nA,2024-01-05,I10\nA,2024-06-05,I21.4\n";
    let mut workspace = opened(example("card.json"), record.into());
    workspace.open(Slot::Cohort, "cohort.csv".into(), cohort.into()).unwrap();
    let cells = |chart: &Chart, row: usize| to_string(&chart.table.rows[row][1..]).unwrap();

    let held = charts(&workspace, Audience::Holder, "codePeers");
    assert!(held[1].shows_patients());
    assert!(cells(&held[1], 0).starts_with(r#"["3","#));

    let kept = charts(&workspace, Audience::Record, "codePeers");
    assert!(!kept.iter().any(Chart::shows_patients));
    assert!(cells(&kept[0], 0).ends_with(r#""withheld"]"#));
    assert_eq!(cells(&kept[1], 0), r#"["under 10","withheld","withheld"]"#);
    assert_eq!(cells(&kept[1], 1), cells(&held[1], 1));
}
