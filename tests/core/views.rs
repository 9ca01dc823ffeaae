//! A network's views, on networks with a planted cause (tests/reference/networks/views.py). Each scores
//! `gain * mean(relu(sign * channel - cut)) - 2`, so every figure here follows from the input by hand.

use bedside_recording::prepare::LEADS;
use serde_json::{Value, from_value, json, to_value};

use super::plot::{assert_legible, charts_in};
use super::repository_file;
use crate::plot::{Drawing, Sheet};
use crate::present::Block;
use crate::stats::mean;
use crate::{Answer, Audience, Request, Slot, Workspace};

const SAMPLES: usize = 1000;
const AVF: usize = 5;

fn risk(score: f64) -> f64 {
    1.0 / (1.0 + (-score).exp())
}

fn excess(values: &[f32], sign: f64, cut: f64) -> f64 {
    mean(values.iter().map(|&value| (sign * f64::from(value) - cut).max(0.0)))
}

fn deep_avf_risk(ecg: &[f32]) -> f64 {
    risk(400.0 * excess(&ecg[AVF * SAMPLES..][..SAMPLES], -1.0, 0.3) - 2.0)
}

/// Ten beats at 100 Hz. Lead aVF's QRS points down by `depth`, and every other lead's points up.
fn ecg(depth: f64) -> Vec<f32> {
    let value = |at: usize| {
        let (lead, time) = (at / SAMPLES, (at % 100) as f64 / 100.0);
        let bump = |centre: f64, width: f64| (-((time - centre) / width).powi(2) / 2.0).exp();
        let qrs = if lead == AVF { -depth } else { 0.9 + 0.02 * lead as f64 };
        let ripple = 0.004 * (at as f64 * 1.7).sin();
        (0.12 * bump(0.3, 0.022) + qrs * bump(0.46, 0.014) + 0.25 * bump(0.74, 0.045) + ripple)
            as f32
    };
    (0..12 * SAMPLES).map(value).collect()
}

fn npy(shape: &[usize], values: &[f32]) -> Vec<u8> {
    let lengths: String = shape.iter().map(|length| format!("{length}, ")).collect();
    let header = format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({lengths}), }}");
    let header = format!("{header:117}\n");
    [&b"\x93NUMPY\x01\x00\x76\x00"[..], header.as_bytes(), bytemuck::cast_slice(values)].concat()
}

fn model(name: &str) -> Vec<u8> {
    repository_file(&format!("tests/fixtures/networks/views/{name}.onnx"))
}

fn opened(name: &str, input: Value, (file, record): (&str, Vec<u8>)) -> Workspace {
    let outcome = json!({ "label": "Harm", "adverse": true, "column": "harm" });
    let card = json!({ "format": 1, "input": input, "outputs": { "link": "sigmoid" }, "outcome": outcome });
    let mut workspace = Workspace::default();
    workspace.open(Slot::Model, "model.onnx".into(), model(name)).unwrap();
    workspace.open(Slot::Card, "card.json".into(), card.to_string().into()).unwrap();
    workspace.open(Slot::Record, file.into(), record).unwrap();
    workspace
}

fn twelve_leads(unit: Option<&str>) -> Value {
    json!({ "kind": "signal", "channels": LEADS, "hz": 100, "unit": unit })
}

fn with_ecg(values: &[f32]) -> Workspace {
    opened("deep-avf", twelve_leads(Some("mV")), ("case.npy", npy(&[1, 12, SAMPLES], values)))
}

fn asked(workspace: &Workspace, request: &Request, call: Value) -> (Value, Vec<Block>) {
    let job = workspace.present(request, from_value(call).unwrap()).unwrap();
    let Answer { result, blocks, .. } = job.finish().unwrap();
    assert_legible(&Vec::from_iter(charts_in(blocks.clone())));
    (to_value(result).unwrap(), blocks)
}

fn view(workspace: &Workspace, call: Value) -> (Value, Vec<Block>) {
    asked(workspace, &Request::default(), call)
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    let found = found.as_f64().unwrap();
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn verdicts(blocks: &[Block]) -> Vec<bool> {
    let passed = |block: &Block| {
        if let Block::Verdict { passed, .. } = block { Some(*passed) } else { None }
    };
    blocks.iter().filter_map(passed).collect()
}

fn last_drawing(blocks: Vec<Block>) -> Drawing {
    charts_in(blocks).last().unwrap().drawing
}

#[test]
fn the_planted_wave_takes_the_whole_step_from_a_flat_line() {
    let ecg = ecg(1.0);
    let (found, blocks) = view(&with_ecg(&ecg), json!({ "regions": {} }));
    assert_eq!(found["regions"][0]["name"], "QRS in lead aVF");
    assert_near(&found["baseline"], risk(-2.0), 1e-6);
    assert_near(&found["regions"][0]["share"], deep_avf_risk(&ecg) - risk(-2.0), 0.005);
    assert_near(&found["regions"][1]["share"], 0.0, 0.0);
    assert_eq!(found["main"]["reasons"].as_array().unwrap().len(), 1);

    let Drawing::Trace(trace) = last_drawing(blocks) else { panic!("no trace") };
    assert_eq!(trace.sheet, Sheet::TwelveLeads);
    for (lead, lane) in trace.lanes.iter().enumerate() {
        let shaded = (0..lane.shades.len()).filter(|&at| lane.shades[at] > 0.5);
        let seconds: Vec<_> = shaded.map(|at| (at as f64 * trace.shade_seconds).fract()).collect();
        assert_eq!(seconds.len(), if lead == AVF { 10 } else { 0 });
        assert!(seconds.iter().all(|time| (time - 0.44).abs() < 1e-6));
    }
}

#[test]
fn a_case_that_reads_as_its_baseline_names_no_region() {
    let (found, _) = view(&with_ecg(&ecg(-1.0)), json!({ "regions": {} }));
    assert_eq!(found["main"]["reasons"], json!([]));
    assert!(found["main"]["instead"].as_str().unwrap().starts_with("No region stands out"));
}

#[test]
fn squared_paper_needs_a_known_unit_and_has_leads_in_their_usual_order() {
    let drawn = |input: Value, values: &[f32]| {
        let workspace = opened("deep-avf", input, ("case.npy", npy(&[1, 12, SAMPLES], values)));
        let Drawing::Trace(trace) = last_drawing(view(&workspace, json!({ "regions": {} })).1)
        else {
            panic!()
        };
        trace
    };
    let ecg = ecg(1.0);
    assert_eq!(drawn(twelve_leads(None), &ecg).sheet, Sheet::Channels);

    let mut input = twelve_leads(Some("uV"));
    input["channels"].as_array_mut().unwrap().swap(0, AVF);
    let trace = drawn(input, &Vec::from_iter(ecg.iter().map(|value| 1000.0 * value)));
    assert_eq!(trace.lanes[0].name.to_string(), "I");
    assert!((trace.lanes[0].samples[46] - ecg[AVF * SAMPLES + 46]).abs() < 1e-5);
    assert!(trace.lanes[0].shades.iter().any(|&shade| shade > 0.5));
}

#[test]
fn the_median_beat_and_the_table_gather_the_same_map() {
    let ecg = ecg(1.0);
    let (workspace, step) = (with_ecg(&ecg), deep_avf_risk(&ecg) - risk(-2.0));
    let (beat, _) = view(&workspace, json!({ "medianBeat": {} }));
    let map: Vec<f64> = from_value(beat["map"].clone()).unwrap();
    let sum: f64 = map.chunks(map.len() / 12).nth(AVF).unwrap().iter().sum();
    assert!((sum - step / 10.0).abs() < 0.001, "{sum}");

    let table = charts_in(view(&workspace, json!({ "waves": {} })).1).next().unwrap().table;
    let column = table.columns.iter().position(|name| name.to_string() == "QRS").unwrap();
    let points: f64 = table.rows[AVF][column].to_string().parse().unwrap();
    assert!((points - 100.0 * step).abs() < 0.5);
}

#[test]
fn replacing_the_planted_wave_gives_the_baselines_risk_and_any_other_changes_nothing() {
    let ecg = ecg(1.0);
    let (found, _) = view(&with_ecg(&ecg), json!({ "replaced": {} }));
    assert_near(&found["trials"][0]["prediction"], risk(-2.0), 1e-6);
    assert_near(&found["trials"][1]["prediction"], deep_avf_risk(&ecg), 1e-5);
    assert_near(&found["trials"][5]["prediction"], risk(-2.0), 1e-6);
}

#[test]
fn a_picture_names_its_own_corner_and_says_whose_side_that_is() {
    let pixels: Vec<_> = (0..12 * 18).map(|at| 0.7 + 0.001 * (at % 7) as f32).collect();
    let workspace = opened(
        "bright-corner",
        json!({ "kind": "image" }),
        ("case.npy", npy(&[1, 1, 12, 18], &pixels)),
    );
    let corner: Vec<_> = (0..pixels.len())
        .map(|at| if at < 4 * 18 && at % 18 >= 12 { pixels[at] } else { 0.0 })
        .collect();
    let (found, blocks) = view(&workspace, json!({ "regions": {} }));
    assert_eq!(found["regions"][0]["name"], "top right of the picture");
    assert_near(
        &found["regions"][0]["share"],
        risk(100.0 * excess(&corner, 1.0, 0.6) - 2.0) - risk(-2.0),
        0.003,
    );
    let words = to_value(&blocks).unwrap().to_string();
    assert!(words.contains("not the patient's") && words.contains("does not outline a lesion"));
    let Drawing::Picture(picture) = last_drawing(blocks) else { panic!("no picture") };
    assert!(!picture.is_shaded);
    let overlay = picture.overlay.unwrap();
    assert_eq!(overlay.size, [18, 12]);
    assert!(overlay.shades.iter().zip(&corner).all(|(shade, own)| (*shade > 0.5) == (*own > 0.0)));

    let (found, _) = view(&workspace, json!({ "replaced": { "region": 0 } }));
    assert_near(&found["trials"][0]["prediction"], risk(-2.0), 1e-6);
}

#[test]
fn the_bars_lead_from_the_baseline_to_the_patient_and_never_pass_certainty() {
    let mut workspace = Workspace::default();
    for (slot, name) in
        [(Slot::Model, "model.onnx"), (Slot::Card, "card.json"), (Slot::Record, "patient.png")]
    {
        workspace
            .open(slot, name.into(), repository_file(&format!("examples/pneumonia/{name}")))
            .unwrap();
    }
    let (found, blocks) = view(&workspace, json!({ "regions": {} }));
    let Drawing::Bars(bars) = charts_in(blocks).next().unwrap().drawing else { panic!("no bars") };
    let [first, steps @ .., last] = &bars.bars[..] else { panic!("no totals") };
    assert_near(&found["baseline"], first.to, 0.0);
    assert_near(&found["prediction"], last.to, 0.0);
    let moved: f64 = steps.iter().map(|bar| bar.to - bar.from).sum();
    assert!((first.to + moved - last.to).abs() < 0.01);
    assert!(steps.iter().all(|bar| (0.0..=1.0).contains(&bar.to)));
}

#[test]
fn a_long_signal_is_named_by_channel_and_period_and_told_window_by_window() {
    // The pressure is high for two seconds of the second minute.
    let row = |at: usize| {
        let ripple = 0.2 * (at as f64).sin();
        format!(
            "{},{ripple},{}\n",
            at as f64 / 10.0,
            if (830..850).contains(&at) { 4.0 + ripple / 100.0 } else { ripple }
        )
    };
    let file =
        format!("time (s),Flow (L/s),Pressure (kPa)\n{}", String::from_iter((0..1800).map(row)));
    let input = json!({ "kind": "signal", "channels": ["Flow", "Pressure"], "hz": 10, "unit": "kPa", "units": { "Flow": "L/s" }, "others": { "values": ["age", "sex"] } });
    let mut workspace = opened("high-pressure", input, ("case.csv", file.into()));
    let edits =
        [("age", "70"), ("sex", "1")].map(|(name, value)| (name.to_owned(), value.to_owned()));
    let request = Request { edits: edits.into(), ..Request::default() };
    let (quiet, high) = (-2.0 + 0.02 * 70.0 - 0.5, 20.0 * 3.0 * 20.0 / 600.0);

    let (found, blocks) = asked(&workspace, &request, json!({ "regions": {} }));
    let Drawing::Trace(trace) = last_drawing(blocks) else { panic!("no trace") };
    assert_eq!(
        Vec::from_iter(trace.lanes.iter().map(|lane| lane.unit.to_string())),
        ["L/s", "kPa"]
    );
    assert_eq!(found["regions"][0]["name"], "channel Pressure, 80 to 90 s");
    assert_near(&found["baseline"], risk(quiet), 1e-6);
    let (found, _) = asked(&workspace, &request, json!({ "windows": {} }));
    assert_eq!(found["starts"], json!([0.0, 60.0, 120.0]));
    for (window, score) in [quiet, quiet + high, quiet].into_iter().enumerate() {
        assert_near(&found["predictions"][window], risk(score), 1e-3);
    }

    let cases: Vec<_> = (0..2400).map(|at| (at as f32).sin() / 5.0).collect();
    workspace.open(Slot::Cohort, "cases.npy".into(), npy(&[2, 2, 600], &cases)).unwrap();
    workspace
        .open(Slot::Cohort, "cases.csv".into(), "age,sex,harm\n40,0,0\n60,1,1\n".into())
        .unwrap();
    let (found, _) = asked(&workspace, &request, json!({ "furtherInputs": {} }));
    // On a straight path, the step in risk is shared as the step in the score is.
    let (age, sex) = (0.02 * 20.0, -0.5 * 0.5);
    let start = risk(quiet + high - age - sex);
    assert_near(&found["baseline"], start, 1e-3);
    assert_near(
        &found["values"][0]["share"],
        (risk(quiet + high) - start) * age / (age + sex),
        1e-3,
    );
    assert_near(
        &found["values"][1]["share"],
        (risk(quiet + high) - start) * sex / (age + sex),
        1e-3,
    );
}

#[test]
fn each_other_method_finds_the_planted_wave_or_says_why_it_does_not_apply() {
    let workspace = with_ecg(&ecg(1.0));
    let (list, _) = view(&workspace, json!({ "otherMaps": {} }));
    let mut idle = Vec::new();
    // The sampled ones take minutes without optimisation, and have their own tests.
    for offered in list["methods"].as_array().unwrap().iter().take(14) {
        let method = offered["method"].as_str().unwrap();
        let (found, _) = view(&workspace, json!({ "otherMap": { "method": method } }));
        assert_eq!(found["obstacle"], offered["obstacle"], "{method}");
        match (method, found["obstacle"].is_null()) {
            (_, false) => idle.push(method),
            ("gradCam" | "gradCamPlusPlus" | "cam" | "eigenCam", _) => {
                assert_eq!(found["regions"][0]["name"], "QRS", "{method}")
            }
            // One passes back a ReLU whatever its input, and the other's noise crosses the cut anywhere.
            ("deconvolution" | "smoothGrad", _) => {
                assert!(found["regions"][0]["name"].as_str().unwrap().contains("aVF"))
            }
            _ => assert_eq!(found["regions"][0]["name"], "QRS in lead aVF", "{method}"),
        }
    }
    assert_eq!(idle, ["contrastiveLrp", "deepShap"]);
}

#[test]
fn a_true_map_is_found_firm() {
    let (found, blocks) = view(&with_ecg(&ecg(1.0)), json!({ "mapFirmness": {} }));
    assert_eq!(verdicts(&blocks), [true; 5]);
    assert_near(&found["deletion"]["highlighted"][1], -2.0, 1e-5);
}

#[test]
fn marks_on_the_cause_hold_the_map_and_marks_elsewhere_do_not() {
    for (lead, share) in [(AVF, 1.0), (0, 0.0)] {
        let mut workspace = with_ecg(&ecg(1.0));
        let is_marked =
            |at: usize| f32::from(at / SAMPLES == lead && (41..51).contains(&(at % 100)));
        let mask = npy(&[1, 12, SAMPLES], &Vec::from_iter((0..12 * SAMPLES).map(is_marked)));
        workspace.open(Slot::Marks, "marks.npy".into(), mask).unwrap();
        let (found, blocks) = view(&workspace, json!({ "marks": {} }));
        assert_near(&found["inside"], share, 1e-9);
        assert_near(&found["chance"], 1.0 / 120.0, 1e-9);
        // Five samples of each beat lie past the cut.
        assert_near(&found["covered"], share / 2.0, 1e-9);
        assert_eq!(verdicts(&blocks), [lead == AVF]);
    }
}

#[test]
fn models_with_different_causes_are_told_apart() {
    for (rival, agrees) in [("deep-avf", true), ("tall-lead-i", false)] {
        let mut workspace = with_ecg(&ecg(1.0));
        workspace.open(Slot::SecondModel, "rival.onnx".into(), model(rival)).unwrap();
        let (found, blocks) = view(&workspace, json!({ "mapSpread": {} }));
        let lead = if agrees { "aVF" } else { "I" };
        assert_eq!(
            found["models"][1]["shares"]["regions"][0]["name"],
            format!("QRS in lead {lead}")
        );
        assert_eq!(verdicts(&blocks), [agrees]);
    }
}

#[test]
fn a_classs_map_is_its_cases_mean_and_a_small_class_is_withheld_from_the_public() {
    let depths = (0..13).map(|case| if case < 3 { 0.8 + 0.1 * f64::from(case) } else { -1.0 });
    let cases: Vec<_> = depths.map(ecg).collect();
    let mut workspace = with_ecg(&cases[0]);
    workspace
        .open(Slot::Cohort, "cases.npy".into(), npy(&[13, 12, SAMPLES], &cases.concat()))
        .unwrap();
    let outcomes = format!("harm\n{}{}", "1\n".repeat(3), "0\n".repeat(10));
    workspace.open(Slot::Cohort, "cases.csv".into(), outcomes.into()).unwrap();

    let (found, blocks) = view(&workspace, json!({ "classMaps": {} }));
    let expected = mean(cases[..3].iter().map(|case| deep_avf_risk(case) - risk(-2.0)));
    assert_eq!(found["classes"][0]["regions"][0]["name"], "QRS in lead aVF");
    assert_near(&found["classes"][0]["regions"][0]["share"], expected, 0.005);
    assert_near(&found["classes"][1]["regions"][0]["share"], 0.0, 0.0);
    assert_eq!(charts_in(blocks).count(), 2);

    let request = Request { audience: Audience::Public, ..Request::default() };
    let (_, blocks) = asked(&workspace, &request, json!({ "classMaps": {} }));
    assert!(to_value(&blocks).unwrap().to_string().contains("All cases (13 patients)"));
    assert_eq!(charts_in(blocks).count(), 1);
    let (_, blocks) = asked(&workspace, &request, json!({ "classMaps": { "sample": 9 } }));
    assert!(to_value(&blocks).unwrap().to_string().contains("All cases (under 10 patients)"));
    assert_eq!(charts_in(blocks).count(), 0);
}
