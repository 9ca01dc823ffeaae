//! Files come in any order, and one at a time.

use super::*;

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
