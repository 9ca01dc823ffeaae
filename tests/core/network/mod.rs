//! A network through the workspace, against what PyTorch gave in tests/reference/networks/workspace.py.

mod cards;
mod cases;
mod files;
mod search;
mod sharing;
mod tables;

use serde_json::{Value, json};

use super::repository_file;
use crate::model::Scale;
use crate::records::Severity;
use crate::workspace::Answered;
use crate::{Request, Slot, Workspace, WorkspaceChange};

const SAMPLES: usize = 200;

type Files = Vec<(String, Vec<u8>)>;

fn fixture(name: &str) -> Files {
    vec![(name.to_owned(), repository_file(&format!("tests/fixtures/networks/workspace/{name}")))]
}

fn text(name: &str, text: &str) -> Files {
    vec![(name.to_owned(), text.into())]
}

fn expected<T: serde::de::DeserializeOwned>(key: &str) -> T {
    let all: Value = serde_json::from_slice(&fixture("expected.json")[0].1).unwrap();
    serde_json::from_value(all[key].clone()).unwrap()
}

/// PyTorch's score for the window that starts at this sample.
fn score_at(start: usize) -> f64 {
    expected::<Vec<f64>>("everyFifth")[start / 5]
}

fn risk(score: f64) -> f64 {
    1.0 / (1.0 + (-score).exp())
}

/// The two leads, in microvolts.
fn leads(start: usize, count: usize) -> [Vec<i16>; 2] {
    expected::<[Vec<i16>; 2]>("microvolts").map(|lead| lead[start..][..count].to_vec())
}

/// A WFDB record, whose leads are in the other order and case than the card's.
fn record_at(name: &str, hz: usize, [first, second]: &[Vec<i16>; 2]) -> Files {
    let line = |lead: &str, samples: &[i16]| {
        format!("{name}.dat 16 1(0)/uV 16 0 0 {} 0 {lead}\n", checksum(samples))
    };
    let lines = line("ii", second) + &line("i", first);
    let header = format!("{name} 2 {hz} {}\n{lines}# Jane Roe\n", first.len());
    let samples = second.iter().zip(first).flat_map(|(a, b)| [a.to_le_bytes(), b.to_le_bytes()]);
    vec![
        (format!("{name}.hea"), header.into()),
        (format!("{name}.dat"), samples.flatten().collect()),
    ]
}

fn checksum(samples: &[i16]) -> i16 {
    samples.iter().fold(0, |sum, &own| sum.wrapping_add(own))
}

fn record(name: &str, start: usize) -> Files {
    record_at(name, 50, &leads(start, SAMPLES))
}

/// The usual card, with `changes` merged into it. A null takes a key out.
fn card(changes: Value) -> Files {
    let mut card = json!({
        "format": 1,
        "input": {
            "kind": "signal", "channels": ["I", "II"], "hz": 50, "unit": "mV",
            "mean": [0.1, -0.2], "std": [0.5, 2.0],
        },
        "outputs": { "link": "sigmoid" },
        "outcome": { "label": "Block", "column": "block" },
    });
    merge(&mut card, changes);
    text("card.json", &card.to_string())
}

fn merge(into: &mut Value, changes: Value) {
    match (into, changes) {
        (Value::Object(into), Value::Object(changes)) => {
            for (key, value) in changes {
                merge(into.entry(key).or_insert(Value::Null), value);
            }
            into.retain(|_, value| !value.is_null());
        }
        (into, value) => *into = value,
    }
}

fn opened(model: &str, changes: Value, record: Files) -> Workspace {
    let mut workspace = Workspace::default();
    workspace.open_files(Slot::Model, fixture(model)).unwrap();
    workspace.open_files(Slot::Card, card(changes)).unwrap();
    workspace.open_files(Slot::Record, record).unwrap();
    workspace
}

/// Sixty windows, and a table that lists them backwards with each one's outcome and prediction.
fn reference(prediction: &dyn Fn(f64) -> f64) -> Files {
    let mut table = "file,block,prediction\n".to_owned();
    for place in (0..60).rev() {
        let score = score_at(5 * place);
        let has_block = (place as f64 * 0.618).fract() < risk(score);
        table += &format!("scans/roe{place}.hea,{},{}\n", u8::from(has_block), prediction(score));
    }
    let records = (0..60).flat_map(|place| record(&format!("roe{place}"), 5 * place));
    records.chain(text("outcomes.csv", &table)).collect()
}

#[track_caller]
fn value(workspace: &Workspace, request: &Request) -> f64 {
    let assessment = workspace.assess(request).unwrap();
    assessment.prediction.unwrap_or_else(|| panic!("{:?}", assessment.findings)).value
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[track_caller]
fn assert_gives(workspace: &Workspace, expected: f64) {
    assert_near(value(workspace, &Request::default()), expected);
}

/// The page and a program alike get no number.
#[track_caller]
fn assert_withheld(workspace: &Workspace, words: &str) {
    let assessment = workspace.assess(&Request::default()).unwrap();
    let blocking = assessment.findings.iter().filter(|own| own.severity == Severity::Blocking);
    let reasons: String = blocking.map(|own| own.message.to_string()).collect();
    assert!(assessment.prediction.is_none() && reasons.contains(words), "{reasons}");
    assert!(workspace.predict(Scale::Response).is_err());
    assert!(workspace.attribute(&Request::default(), &Default::default()).is_err());
}

#[track_caller]
fn answer(workspace: &mut Workspace, slot: Slot, id: &str, value: &str) {
    let file = workspace.overview().files.into_iter().find(|file| file.slot == slot).unwrap();
    let question = file.questions.into_iter().find(|own| own.id == id).unwrap();
    let choice = question.choices.iter().find(|own| own.value == value).unwrap().clone();
    workspace.change(WorkspaceChange::Answer(Answered { slot, question, choice })).unwrap();
}
