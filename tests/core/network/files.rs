//! Files come in any order, and one at a time.

use super::*;
use crate::network::CaseContext;
use crate::workspace::context::Context;

fn problem(workspace: &Workspace, slot: Slot) -> String {
    let file = workspace.overview().files.into_iter().find(|file| file.slot == slot);
    file.unwrap().problem.map(|own| own.to_string()).unwrap_or_default()
}

#[test]
fn every_order_of_the_files_gives_the_same_result() {
    let files = [fixture("one.onnx"), card(json!({})), record("a", 0)].concat();
    for mut order in 0..24 {
        let (mut workspace, mut left) = (Workspace::default(), files.clone());
        while !left.is_empty() {
            let count = left.len();
            let (name, bytes) = left.remove(order % count);
            order /= count;
            workspace.open(Slot::recognise(&name, &bytes), name, bytes).unwrap();
        }
        assert_gives(&workspace, risk(score_at(0)));
    }
}

#[test]
fn the_next_patients_header_never_takes_the_last_ones_samples() {
    let mut workspace = opened("one.onnx", json!({}), record("a", 0));
    for name in ["b", "b"] {
        let mut next = record(name, 100);
        workspace.open_files(Slot::Record, vec![next.remove(0)]).unwrap();
        assert_withheld(&workspace, "Open its .dat file too");
        workspace.open_files(Slot::Record, next).unwrap();
        assert_gives(&workspace, risk(score_at(100)));
    }
}

#[test]
fn weights_that_are_kept_apart_are_asked_for_in_either_order() {
    let file = |name: &str| {
        (name.to_owned(), repository_file(&format!("tests/fixtures/networks/package/{name}")))
    };
    for [first, second] in
        [["rhythms.onnx", "rhythms.onnx.data"], ["rhythms.onnx.data", "rhythms.onnx"]]
    {
        let mut workspace = Workspace::default();
        workspace.open_files(Slot::Record, vec![file("cases.npy")]).unwrap();
        workspace.open_files(Slot::Model, vec![file(first)]).unwrap();
        assert!(problem(&workspace, Slot::Model).contains(".onnx"));
        assert!(workspace.predict(Scale::Margin).is_err());
        workspace.open_files(Slot::Model, vec![file(second)]).unwrap();
        assert!(workspace.predict(Scale::Margin).is_ok());
    }
}

#[test]
fn a_table_waits_for_its_recordings_and_is_never_matched_by_the_order_of_files() {
    let mut recordings = reference(&risk);
    let table = recordings.split_off(120);
    let mut workspace = opened("one.onnx", json!({}), record("a", 0));
    workspace.open_files(Slot::Cohort, table).unwrap();
    workspace.open_files(Slot::Cohort, recordings).unwrap();
    assert!(workspace.overview().author.agreement.unwrap().matches);

    let unnamed = text("outcomes.csv", &("block\n".to_owned() + &"1\n".repeat(60)));
    let refusal = workspace.open_files(Slot::Cohort, unnamed).unwrap_err();
    assert!(refusal.to_string().contains("names the recordings"), "{refusal}");
}

#[test]
fn a_tabular_model_takes_a_networks_place_and_gives_it_back() {
    let mut workspace = opened("one.onnx", json!({}), record("a", 0));
    for (slot, name) in
        [(Slot::Model, "model.json"), (Slot::Card, "card.json"), (Slot::Record, "patient.csv")]
    {
        workspace
            .open(slot, name.to_owned(), repository_file(&format!("examples/support2/{name}")))
            .unwrap();
    }
    let prediction = workspace.assess(&Request::default()).unwrap().prediction.unwrap();
    assert_eq!(prediction.headline.figure.to_string(), "77%");
    workspace.open_files(Slot::Model, fixture("sigmoid.onnx")).unwrap();
    workspace.open_files(Slot::Record, fixture("first.npy")).unwrap();
    assert_gives(&workspace, risk(score_at(0)));
}

#[test]
fn weights_under_another_models_name_are_not_taken() {
    let bytes = |name: &str| repository_file(&format!("tests/fixtures/networks/package/{name}"));
    let mut workspace = Workspace::default();
    workspace.open(Slot::Model, "rhythms.onnx".to_owned(), bytes("rhythms.onnx")).unwrap();
    workspace.open(Slot::Model, "older.onnx.data".to_owned(), bytes("rhythms.onnx.data")).unwrap();
    assert!(workspace.overview().model.is_none());
}

#[test]
fn a_keras_file_opens_with_no_card_and_keeps_its_softmax() {
    let bytes = |name: &str| repository_file(&format!("tests/fixtures/networks/keras/{name}"));
    let oracle: Value = serde_json::from_slice(&bytes("keras3-mobile.json")).unwrap();
    let numbers = |part: &str| -> Vec<f32> {
        serde_json::from_value(oracle[part][0]["values"].clone()).unwrap()
    };
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 11, 10, 3), }";
    let mut array = b"\x93NUMPY\x01\x00\x76\x00".to_vec();
    array.extend(format!("{header:117}\n").bytes());
    array.extend(numbers("inputs").into_iter().flat_map(f32::to_le_bytes));
    for name in ["keras3-mobile.keras", "keras3-mobile.h5"] {
        let mut workspace = Workspace::default();
        workspace.open(Slot::recognise(name, &bytes(name)), name.to_owned(), bytes(name)).unwrap();
        workspace
            .open(Slot::recognise("x.npy", &array), "x.npy".to_owned(), array.clone())
            .unwrap();
        let found = workspace.predict(Scale::Response).unwrap();
        assert_eq!(found.len(), 3);
        found
            .iter()
            .zip(numbers("outputs"))
            .for_each(|(&found, own)| assert_near(found, own.into()));
    }
}

#[test]
fn a_rival_must_take_and_give_the_same() {
    let mut workspace = opened("one.onnx", json!({}), record("a", 0));
    assert!(workspace.open_files(Slot::SecondModel, fixture("two.onnx")).is_err());
    assert!(workspace.open_files(Slot::SecondModel, fixture("image.onnx")).is_err());
    workspace.open_files(Slot::SecondModel, fixture("sigmoid.onnx")).unwrap();
    assert!(
        workspace.open_files(Slot::SecondCard, card(json!({ "input": { "hz": 25 } }))).is_err()
    );
    let rivals = CaseContext::new(&workspace, &Request::default()).unwrap().rivals().unwrap();
    assert_near(rivals[0].1.prediction, risk(score_at(0)));
}

#[test]
fn marks_fall_on_their_own_lead_and_go_with_their_record() {
    // WFDB's "(", "N" and ")", each with the samples since the last, and then the end.
    let words = [39 << 10 | 20, 1 << 10 | 5, 40 << 10 | 5, 0];
    let file = ("a.ii".to_owned(), words.into_iter().flat_map(u16::to_le_bytes).collect());
    let marks =
        |workspace: &Workspace| CaseContext::new(workspace, &Request::default()).unwrap().marks;
    let mut workspace = opened("one.onnx", json!({}), record("a", 0));
    workspace.open_files(Slot::Marks, vec![file]).unwrap();
    let marked = marks(&workspace).unwrap();
    assert!((0..2 * SAMPLES).filter(|&place| marked[place]).eq(SAMPLES + 20..=SAMPLES + 30));
    workspace.open_files(Slot::Record, record("b", 100)).unwrap();
    assert!(marks(&workspace).is_none());
}
