//! What leaves the workspace: steps for other workers, reports and hand-over pages.

use std::rc::Rc;

use super::*;
use crate::Scope;
use crate::job::{Progress, finish};
use crate::network::{Baseline, CaseContext, Integrated, PathWorker};
use crate::workspace::context::Context;

pub fn default_map(workspace: &Workspace, rough: bool) -> Rc<Integrated> {
    let context = CaseContext::new(workspace, &Request { rough, ..Request::default() }).unwrap();
    finish(context.integrated(Baseline::Neutral, &Progress::default())).unwrap()
}

fn with_reference() -> Workspace {
    let mut workspace =
        opened("one.onnx", json!({ "$schema": "/home/roe/card.schema.json" }), record("roe", 0));
    workspace.open_files(Slot::Cohort, reference(&risk)).unwrap();
    workspace
}

fn has(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(&bytes.to_ascii_lowercase(), &part.to_ascii_lowercase()).is_some()
}

#[test]
fn workers_change_no_digit_of_the_map_and_it_is_worked_out_once() {
    let alone = default_map(&opened("one.onnx", json!({}), record("a", 0)), false);
    let workspace = opened("one.onnx", json!({}), record("a", 0));
    let path = workspace.shared_path(&Request::default()).unwrap();
    let worker = PathWorker::new(&path.setup().unwrap()).unwrap();
    assert!(path.accept(1.0, &[0.0; 5]).is_err());
    while let Some(position) = path.next_positions().pop() {
        let step = worker.at(position).unwrap();
        path.accept(position, &step).unwrap();
        path.accept(position, &step).unwrap();
    }
    assert!(workspace.shared_path(&Request::default()).unwrap().next_positions().is_empty());
    let shared = default_map(&workspace, false);
    assert!(shared.attribution.values == alone.attribution.values && shared.risk == alone.risk);
    assert!(Rc::ptr_eq(&shared, &default_map(&workspace, true)));
}

#[test]
fn a_hand_over_page_gives_the_same_result_and_holds_no_recording() {
    let author = with_reference();
    let pack = author.pack(None, &Default::default()).unwrap().finish().unwrap();
    let label = Vec::from_iter(pack.label.iter().map(ToString::to_string)).join(" ");
    assert!(label.contains("matches the author's predictions for 60"), "{label}");
    let bytes = pack.to_bytes().unwrap();
    assert!(!has(&bytes, b"roe"));
    let context = CaseContext::new(&author, &Request::default()).unwrap();
    for values in [&context.inputs()[0], &context.window().shown] {
        assert!(values.chunks(4).all(|part| !has(&bytes, bytemuck::cast_slice(part))));
    }

    let mut page = Workspace::from_pack(&bytes).unwrap();
    assert!(page.open_files(Slot::Card, card(json!({}))).is_err());
    for file in record("b", 100) {
        page.open_files(Slot::Record, vec![file]).unwrap();
    }
    assert_gives(&page, risk(score_at(100)));
    let prediction = page.assess(&Request::default()).unwrap().prediction.unwrap();
    assert!(prediction.glance.gauge.unwrap().average.is_some());
    page.report(&Request::default(), Scope::Patient, &[]).unwrap().finish().unwrap();
    page.open_files(Slot::Record, record_at("c", 50, &leads(0, 100))).unwrap();
    assert_withheld(&page, "too short");
}

#[test]
fn no_report_names_a_recording_or_a_score() {
    let workspace = with_reference();
    for scope in [Scope::Patient, Scope::Cohort] {
        let report = workspace.document(&Request::default(), scope, &[], Default::default());
        let report = report.unwrap().finish().unwrap();
        let parts = crate::format::json::write(&report.parts);
        let html = report.html.unwrap();
        let shown = html
            .split("src=\"data:")
            .map(|part| part.split_once('"').unwrap().1)
            .collect::<String>();
        for text in [parts, shown] {
            assert!(!has(text.as_bytes(), b"roe") && !text.contains("network_score"));
        }
    }
}
