//! What a card makes of a network's scores.

use super::*;

fn first(model: &str, changes: Value) -> Workspace {
    opened(model, changes, record("a", 0))
}

#[test]
fn a_link_is_applied_once_whether_the_graph_or_the_card_has_it() {
    for (model, link) in [
        ("one.onnx", json!("sigmoid")),
        ("sigmoid.onnx", json!("sigmoid")),
        ("sigmoid.onnx", json!("none")),
        ("sigmoid.onnx", Value::Null),
    ] {
        let workspace = first(model, json!({ "outputs": { "link": link } }));
        assert_gives(&workspace, risk(score_at(0)));
        assert_near(workspace.predict(Scale::Margin).unwrap()[(0, 0)], score_at(0));
    }
}

#[test]
fn a_score_of_unknown_meaning_is_no_risk() {
    let workspace = first("one.onnx", json!({ "outputs": null }));
    let headline = workspace.assess(&Request::default()).unwrap().prediction.unwrap().headline;
    assert_eq!(headline.figure.to_string(), "0.7");
    assert!(headline.title.to_string().contains("core"), "{}", headline.title);
}

#[test]
fn the_map_adds_up_to_what_is_shown_for_either_class_and_after_recalibration() {
    let line = json!({ "intercept": -0.5, "slope": 0.8 });
    let (own, flat) = (score_at(0), expected::<f64>("flat"));
    for (class, recalibration, shown) in [
        ("block", Value::Null, (|score| score) as fn(f64) -> f64),
        ("normal", Value::Null, |score| -score),
        ("block", line.clone(), |score| -0.5 + 0.8 * score),
        ("normal", line, |score| -0.5 - 0.8 * score),
    ] {
        let outputs = json!({ "labels": ["normal", "block"] });
        let changes = json!({ "outputs": outputs, "outcome": { "class": class }, "recalibration": recalibration });
        let workspace = first("one.onnx", changes);
        assert_gives(&workspace, risk(shown(own)));
        let map = sharing::default_map(&workspace, false);
        assert_near(map.start, risk(shown(flat)));
        let sum: f32 = map.risk.iter().sum();
        assert!((map.start + f64::from(sum) - risk(shown(own))).abs() < 0.01);
    }
}

#[test]
fn two_classes_share_a_softmax_and_can_be_recalibrated() {
    let [no, yes]: [f64; 2] = expected("two");
    let line = json!({ "intercept": 1.0, "slope": 0.1 });
    for (class, recalibration, log_odds) in [
        ("b", Value::Null, yes - no),
        ("a", Value::Null, no - yes),
        ("b", line.clone(), 1.0 + 0.1 * (yes - no)),
        ("a", line, 1.0 + 0.1 * (no - yes)),
    ] {
        let outputs = json!({ "labels": ["a", "b"], "link": "softmax" });
        let changes = json!({ "outputs": outputs, "outcome": { "class": class }, "recalibration": recalibration });
        let workspace = first("two.onnx", changes);
        assert_gives(&workspace, risk(log_odds));
        let map = sharing::default_map(&workspace, false);
        let sum: f32 = map.risk.iter().sum();
        assert!((map.start + f64::from(sum) - risk(log_odds)).abs() < 0.01);
    }
}

#[test]
fn an_outcome_that_is_named_as_a_label_is_that_class() {
    let [no, yes]: [f64; 2] = expected("two");
    for (label, log_odds) in [("block", yes - no), ("Normal", no - yes)] {
        let outputs = json!({ "labels": ["normal", "Block"], "link": "softmax" });
        let outcome = json!({ "label": label, "adverse": true });
        let workspace = first("two.onnx", json!({ "outputs": outputs, "outcome": outcome }));
        assert_gives(&workspace, risk(log_odds));
        let headline = workspace.assess(&Request::default()).unwrap().prediction.unwrap().headline;
        assert!(headline.title.to_string().starts_with("Risk"), "{}", headline.title);
    }
}

#[test]
fn a_card_that_does_not_fit_is_refused_by_its_key_and_changes_nothing() {
    let mut workspace = first("sigmoid.onnx", json!({}));
    for (changes, key) in [
        (json!({ "outputs": { "link": "softmax" } }), "outputs.link"),
        (json!({ "outputs": { "labels": ["a", "b", "c"] } }), "outputs.labels"),
        (json!({ "outputs": { "name": "logits" } }), "outputs.name"),
        (json!({ "input": { "kind": null } }), "input.kind"),
        (json!({ "input": { "channels": ["I", "II", "III"] } }), "input.channels"),
        (json!({ "input": { "channels": ["I", "i"] } }), "input.channels"),
        (json!({ "input": { "mean": [0, 0, 0] } }), "input.mean"),
        (json!({ "input": { "std": [0] } }), "input.std"),
        (json!({ "input": { "samples": 300 } }), "input.samples"),
        (json!({ "input": { "resize": "stretch" } }), "input.resize"),
        (json!({ "input": { "resampling": "cubic" } }), "input.resampling"),
        (json!({ "input": { "filters": [{ "high": 40, "order": 2 }] } }), "input.filters"),
        (json!({ "input": { "others": { "demo": ["age"] } } }), "input.others"),
        (json!({ "features": { "age": {} } }), "input.others"),
        (json!({ "thresholds": [{ "value": 50 }] }), "thresholds"),
    ] {
        let files = card(changes);
        let problems = workspace.check_card(&files[0].1);
        assert_eq!(problems.first().map(|own| own.key.as_str()), Some(key));
        assert!(workspace.open_files(Slot::Card, files).is_err(), "{key}");
        assert_gives(&workspace, risk(score_at(0)));
    }
}

#[test]
fn a_tabular_model_refuses_a_networks_card() {
    let mut workspace = Workspace::default();
    let model = repository_file("examples/support2/model.json");
    workspace.open(Slot::Model, "model.json".to_owned(), model).unwrap();
    let refusal = workspace.open_files(Slot::Card, card(json!({}))).unwrap_err();
    assert!(refusal.to_string().contains("takes a table"), "{refusal}");
    assert!(workspace.overview().network.is_none());
}

#[test]
fn a_picture_is_prepared_as_torchvision_does_it() {
    let input = json!({
        "kind": "image", "channels": null, "hz": null, "unit": null, "resize": { "shorter": 10 },
        "mean": [0.4, 0.5, 0.6], "std": [0.2, 0.3, 0.4],
    });
    let mut changes = json!({ "input": input, "outputs": null, "outcome": null });
    let workspace = opened("image.onnx", changes.clone(), fixture("picture.png"));
    let found = workspace.predict(Scale::Response).unwrap();
    found
        .iter()
        .zip(expected::<[f64; 3]>("image"))
        .for_each(|(&found, own)| assert_near(found, own));

    changes["input"]["resize"] = Value::Null;
    assert_withheld(&opened("image.onnx", changes, fixture("picture.png")), "20 × 14");
}

#[test]
fn further_inputs_are_read_or_typed_and_never_assumed() {
    let changes = json!({
        "input": { "others": { "demo": ["age", "sex"] } },
        "outputs": { "labels": ["Block"] },
        "scaler": { "age": { "mean": 60, "deviation": 10 } },
        "features": {
            "age": { "possible": [0, 120] },
            "sex": { "categories": { "0": { "label": "Female" }, "1": { "label": "Male" } } },
        },
    });
    let [older, younger] = expected::<[f64; 2]>("age").map(risk);
    let typed = |edits: &[(&str, &str)]| Request {
        edits: edits.iter().map(|&(name, cell)| (name.to_owned(), cell.to_owned())).collect(),
        ..Request::default()
    };
    let mut workspace = first("age.onnx", changes);
    assert_withheld(&workspace, "");
    assert_near(value(&workspace, &typed(&[("age", "40"), ("sex", "Male")])), younger);
    let impossible = workspace.assess(&typed(&[("age", "400"), ("sex", "Male")])).unwrap();
    assert!(impossible.prediction.is_none());

    workspace.open_files(Slot::Record, text("values.csv", "sex;age\nmale;72\n")).unwrap();
    assert_gives(&workspace, older);
    assert_near(value(&workspace, &typed(&[("age", "40")])), younger);

    // The next patient's recording does not take this one's age.
    workspace.open_files(Slot::Record, record("b", 0)).unwrap();
    assert_withheld(&workspace, "");

    let pack = workspace.pack(None, &Default::default()).unwrap().finish().unwrap();
    let mut page = Workspace::from_pack(&pack.to_bytes().unwrap()).unwrap();
    page.open_files(Slot::Record, record("a", 0)).unwrap();
    page.open_files(Slot::Record, text("values.csv", "age,sex\n72,1\n")).unwrap();
    assert_gives(&page, older);
}
