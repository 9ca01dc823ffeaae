//! The search for the preparation that gives the author's own predictions.

use super::*;

fn draft(files: Files) -> Value {
    let mut workspace = Workspace::default();
    workspace.open_files(Slot::Model, fixture("one.onnx")).unwrap();
    let unknown = json!({ "input": { "hz": null, "unit": null }, "outputs": null });
    workspace.open_files(Slot::Card, card(unknown)).unwrap();
    workspace.open_files(Slot::Cohort, files).unwrap();
    serde_json::to_value(workspace.draft(&Default::default()).unwrap()).unwrap()
}

/// Eight CSV files with no header.
fn bare() -> Files {
    let mut table = "file,prediction\n".to_owned();
    let mut files = Files::new();
    for place in 0..8 {
        let [first, second] = leads(35 * place, SAMPLES).map(|own| own.into_iter().map(f64::from));
        let lines = first.zip(second).map(|(a, b)| format!("{},{}\n", a / 1000.0, b / 1000.0));
        files.extend(text(&format!("ecg{place}.csv"), &lines.collect::<String>()));
        table += &format!("ecg{place},{}\n", risk(score_at(35 * place)));
    }
    files.extend(text("table.csv", &table));
    files
}

#[test]
fn bare_files_are_tried_and_what_they_leave_unsaid_is_still_asked() {
    let draft = draft(bare());
    assert_eq!(draft["proposed"]["outputs"]["link"], "sigmoid", "{}", draft["remarks"]);
    let asked = draft["input"].as_array().unwrap().iter().filter(|own| own["question"].is_object());
    assert_eq!(asked.map(|own| &own["id"]).collect::<Vec<_>>(), ["input:hz", "input:unit"]);
}

#[test]
fn cards_under_which_nothing_was_scored_are_not_said_to_have_been_tried() {
    let mut files = bare();
    files[..8].iter_mut().for_each(|own| own.1 = "0,0\n".repeat(SAMPLES).into());
    assert!(draft(files)["remarks"].to_string().contains("No preparation could be tried"));
}
