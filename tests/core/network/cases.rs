//! The input check, long recordings, and the author's own predictions.

use super::*;
use crate::{Found, MethodName};

fn with_record(record: Files) -> Workspace {
    opened("one.onnx", json!({}), record)
}

fn replaced(mut record: Files, old: &str, new: &str) -> Files {
    record[0].1 = String::from_utf8_lossy(&record[0].1).replace(old, new).into();
    record
}

#[test]
fn a_bad_recording_is_withheld_with_its_cause() {
    let altered = |alter: &dyn Fn(&mut Vec<i16>)| {
        let mut leads = leads(0, SAMPLES);
        alter(&mut leads[1]);
        record_at("a", 50, &leads)
    };
    for (record, words) in [
        (replaced(record("a", 0), " ii", " v1"), "lacks a lead that the model needs: II"),
        (replaced(record("a", 0), "uV", "mmHg"), "mmHg"),
        (replaced(record("a", 0), "uV", "mV"), "unit is probably wrong"),
        (record_at("a", 100, &leads(0, 400)), "sampled at 100 Hz"),
        (record_at("a", 50, &leads(0, 199)), "too short"),
        (altered(&|lead| lead.fill(12)), "Lead II is flat"),
        (
            altered(&|lead| lead.iter_mut().for_each(|own| *own = (*own).clamp(-150, 150))),
            "Lead II is clipped",
        ),
        (altered(&|lead| lead[50..60].fill(i16::MIN)), "missing from lead II"),
        (fixture("picture.png"), "this is an image"),
    ] {
        assert_withheld(&with_record(record), words);
    }
}

#[test]
fn prepared_input_needs_no_preparation_and_must_be_numbers() {
    let bare = json!({ "channels": null, "hz": null, "unit": null, "mean": null, "std": null });
    let mut workspace = opened("one.onnx", json!({ "input": bare }), fixture("first.npy"));
    assert_gives(&workspace, risk(score_at(0)));
    assert!(workspace.open_files(Slot::Record, fixture("whole.npy")).is_err());

    let mut spoilt = fixture("first.npy");
    spoilt[0].1.last_chunk_mut::<4>().unwrap().copy_from_slice(&f32::NAN.to_le_bytes());
    workspace.open_files(Slot::Record, spoilt).unwrap();
    assert_withheld(&workspace, "missing or infinite");

    workspace.open_files(Slot::Record, record("a", 0)).unwrap();
    assert_withheld(&workspace, "input.hz");
}

#[test]
fn a_bare_table_of_samples_is_asked_about_however_it_is_written() {
    let [first, second] = leads(0, SAMPLES);
    for (separator, mark) in [(",", "."), (";", ","), ("\t", "."), (" ", ".")] {
        let cell =
            |microvolts: i16| format!("{:.4}", f64::from(microvolts) / 1000.0).replace('.', mark);
        let rows = first
            .iter()
            .zip(&second)
            .map(|(&a, &b)| format!("{}{separator}{}\r\n", cell(a), cell(b)));
        let mut workspace = with_record(text("ecg.csv", &rows.collect::<String>()));
        for (id, choice) in [("channels", "model"), ("hz", "50"), ("unit", "mV")] {
            assert_withheld(&workspace, "?");
            answer(&mut workspace, Slot::Record, id, choice);
        }
        assert_gives(&workspace, risk(score_at(0)));
    }
}

#[test]
fn another_rate_is_resampled_as_the_card_or_the_user_says() {
    let fast = record_at("a", 100, &leads(0, 400));
    let halved = risk(expected("halved"));
    assert_gives(
        &opened("one.onnx", json!({ "input": { "resampling": "polyphase" } }), fast.clone()),
        halved,
    );
    let mut workspace = with_record(fast);
    answer(&mut workspace, Slot::Record, "resampling", "polyphase");
    assert_gives(&workspace, halved);
}

#[test]
fn a_long_recording_shows_its_highest_sound_window_and_says_so() {
    let risks = [0, 200, 400].map(|start| risk(score_at(start)));
    let highest = (0..3).max_by(|&a, &b| risks[a].total_cmp(&risks[b])).unwrap();
    let mut whole = leads(0, 600);
    let workspace = with_record(record_at("a", 50, &whole));
    assert_gives(&workspace, risks[highest]);
    for (window, own) in risks.into_iter().enumerate() {
        assert_near(
            value(&workspace, &Request { window: Some(window), ..Request::default() }),
            own,
        );
    }

    whole[0][highest * SAMPLES..][..SAMPLES].fill(0);
    let workspace = with_record(record_at("a", 50, &whole));
    let others = (0..3).filter(|&own| own != highest).map(|own| risks[own]);
    assert_gives(&workspace, others.fold(0.0, f64::max));
    let windows = workspace.assess(&Request::default()).unwrap().windows.unwrap();
    let sentence = windows.sentence.to_string();
    assert!(
        sentence.contains("highest of 2") && sentence.contains("One part does not pass"),
        "{sentence}"
    );
    let flat = Request { window: Some(highest), ..Request::default() };
    assert!(workspace.assess(&flat).unwrap().prediction.is_none());
    assert!(workspace.present(&flat, MethodName::CaseSummary.call()).is_err());
}

#[test]
fn a_free_length_is_the_cards_or_else_the_cases() {
    let whole = risk(expected("whole"));
    let mut workspace = opened("free.onnx", json!({}), fixture("whole.npy"));
    assert_gives(&workspace, whole);
    workspace.open_files(Slot::Record, fixture("first.npy")).unwrap();
    assert_gives(&workspace, risk(score_at(0)));
    workspace.open_files(Slot::Record, record_at("a", 50, &leads(0, 600))).unwrap();
    assert_gives(&workspace, whole);
    assert!(!workspace.review(&Default::default()).unwrap().obstacles.is_empty());
    workspace.open_files(Slot::Card, card(json!({ "input": { "samples": 200 } }))).unwrap();
    assert_eq!(workspace.assess(&Request::default()).unwrap().windows.unwrap().all.len(), 3);
}

#[test]
fn the_authors_predictions_verify_the_card() {
    let mut workspace = with_record(record("a", 0));
    workspace.open_files(Slot::Cohort, reference(&risk)).unwrap();
    let agreement = workspace.overview().author.agreement.unwrap();
    assert!(agreement.matches && agreement.patients == 60, "{agreement:?}");
    assert_gives(&workspace, risk(score_at(0)));

    workspace
        .open_files(Slot::Card, card(json!({ "input": { "channels": ["II", "I"] } })))
        .unwrap();
    assert_withheld(&workspace, "does not match the author's predictions");
    assert!(workspace.pack(None, &Default::default()).is_err());
}

#[test]
fn the_audit_pairs_each_outcome_with_its_own_recording() {
    let mut workspace = with_record(record("a", 0));
    workspace.open_files(Slot::Cohort, reference(&risk)).unwrap();
    let squared = |place: usize| {
        let own = risk(score_at(5 * place));
        (own - f64::from((place as f64 * 0.618).fract() < own)).powi(2)
    };
    let found =
        workspace.compute(&Request::default(), MethodName::Evaluate.call()).unwrap().finish();
    let Found::Evaluate(found) = found.unwrap() else { unreachable!() };
    let found = serde_json::to_value(found).unwrap();
    let brier = found["figures"]["brier"]["value"].as_f64().unwrap_or_else(|| panic!("{found}"));
    assert_near(brier, (0..60).map(squared).sum::<f64>() / 60.0);
    assert!(workspace.compute(&Request::default(), MethodName::Reliance.call()).is_err());
}

#[test]
fn a_column_that_is_named_after_one_of_several_labels_has_its_outcomes_alone() {
    let outputs = json!({ "labels": ["Paced", "Block"] });
    let mut workspace = opened("two.onnx", json!({ "outputs": outputs }), record("a", 0));
    let mut cases = reference(&risk);
    cases.reverse();
    workspace.open_files(Slot::Cohort, replaced(cases, "prediction", "note")).unwrap();
    let audit = |output| {
        let request = Request { output: Some(output), ..Request::default() };
        workspace.compute(&request, MethodName::Evaluate.call()).and_then(|job| job.finish())
    };
    let Ok(Found::Evaluate(found)) = audit(1) else { panic!("there is no audit of Block") };
    assert_eq!(serde_json::to_value(found).unwrap()["patients"], 60);
    assert!(audit(0).is_err());
}

fn with_picture(name: &str, changes: Value) -> Workspace {
    let unset = json!({ "channels": null, "hz": null, "unit": null, "mean": null, "std": null });
    let mut card = json!({ "input": unset, "outputs": null, "outcome": null });
    card["input"]["kind"] = "image".into();
    changes.as_object().unwrap().iter().for_each(|(key, own)| card["input"][key] = own.clone());
    opened("image.onnx", card, fixture(name))
}

#[test]
fn twelve_bits_in_sixteen_need_the_cards_levels() {
    assert_withheld(&with_picture("twelve-bits.png", json!({})), "input.levels");
    value(&with_picture("twelve-bits.png", json!({ "levels": "range" })), &Request::default());
}

#[test]
fn an_array_that_the_cards_scaling_cannot_have_given_is_pointed_out() {
    let scaled = json!({ "mean": [0.5], "std": [0.5] });
    assert_withheld(&with_picture("pixels.npy", scaled), "raw pixels");
    for fitting in [json!({}), json!({ "std": [1.0 / 255.0] })] {
        value(&with_picture("pixels.npy", fitting), &Request::default());
    }
    let changes = json!({ "input": { "normalise": "minMax" } });
    let workspace = opened("one.onnx", changes, fixture("first.npy"));
    assert_gives(&workspace, risk(score_at(0)));
    let findings = workspace.assess(&Request::default()).unwrap().findings;
    assert!(findings[0].message.to_string().contains("not scaled"));
}

#[test]
fn labels_beside_the_input_in_an_archive_are_passed_over() {
    assert_gives(&with_record(fixture("labelled.npz")), risk(score_at(0)));
}
