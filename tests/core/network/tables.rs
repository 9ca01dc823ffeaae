//! Signals in CSV files, as spreadsheets and devices write them.

use super::*;
use crate::records::raw_cells;

/// `row` is given the milliseconds, and each lead's microvolts.
fn table(heading: &str, row: &dyn Fn(usize, i16, i16) -> String) -> String {
    let [first, second] = leads(0, SAMPLES);
    let rows = (0..SAMPLES).map(|at| row(20 * at, first[at], second[at]) + "\n");
    format!("{heading}\n{}", rows.collect::<String>())
}

fn with_table(bytes: impl Into<Vec<u8>>) -> Workspace {
    opened("one.onnx", json!({}), vec![("ecg.csv".to_owned(), bytes.into())])
}

#[test]
fn a_title_does_not_hide_the_separator() {
    let heading = "Name: Roe, Jane\nWard 3\ntime (ms);I (uV);II (uV)";
    let table = table(heading, &|time, a, b| format!("{time};{a},0;{b},0"));
    assert_gives(&with_table(table), risk(score_at(0)));
}

#[test]
fn a_mark_for_thousands_is_never_taken_for_decimals() {
    let rows = raw_cells(b"I,II\n\"1,200\",0.5\n\"-2,000.5\",3\n").unwrap();
    assert_eq!(rows[1..], [["1200", "0.5"], ["-2000.5", "3"]]);
    assert_eq!(raw_cells(b"I;II\n1.200;0,5\n").unwrap()[1], ["1200", "0.5"]);

    let mut workspace = with_table(table("I,II", &|_, a, b| format!("{a},{b}")));
    let doubtful = table("I,II", &|time, a, _| format!("{a},\"1,{:03}\"", time % 1000));
    let refusal = workspace.open_files(Slot::Record, text("ecg.csv", &doubtful)).unwrap_err();
    assert!(refusal.to_string().contains("decimals or thousands"), "{refusal}");
}

#[test]
fn one_column_of_decimal_commas_is_not_two_channels() {
    let last = |text: String| raw_cells(text.as_bytes()).unwrap().pop().unwrap();
    assert_eq!(last(table("II", &|time, _, _| format!("7,{time:04}"))), ["7.3980"]);
    assert_eq!(last(table("Unit,uV", &|time, _, _| format!("-7,{time:04}"))), ["-7.3980"]);
    assert_eq!(last(table("I,II", &|time, _, _| format!("-7,{time}"))), ["-7", "3980"]);
    assert_eq!(last(table("label,file", &|time, _, _| format!("1,{time:04}"))), ["1", "3980"]);
}

#[test]
fn microvolts_are_read_in_windows_own_encoding() {
    let table = table("Zeit [ms];I [?V];II [?V]", &|time, a, b| format!("{time};{a};{b}"));
    let bytes: Vec<_> = table.bytes().map(|own| if own == b'?' { 0xb5 } else { own }).collect();
    assert_gives(&with_table(bytes), risk(score_at(0)));
}

fn asked(workspace: &Workspace) -> Vec<String> {
    let files = workspace.overview().files.into_iter();
    files.flat_map(|file| file.questions).map(|own| own.id).collect()
}

#[test]
fn numbered_channels_are_asked_about_and_other_leads_are_refused_at_once() {
    let headed = |heading| with_table(table(heading, &|_, a, b| format!("{a},{b}")));
    for heading in ["ch0,ch1", "Lead 1,Lead 2", "ECG1,ECG2"] {
        let mut workspace = headed(heading);
        for (id, choice) in [("channels", "model"), ("hz", "50"), ("unit", "uV")] {
            answer(&mut workspace, Slot::Record, id, choice);
        }
        assert_gives(&workspace, risk(score_at(0)));
    }
    for heading in ["V1,V2", "I,MLII"] {
        assert_withheld(&headed(heading), "lacks");
        assert!(asked(&headed(heading)).is_empty());
    }
}

#[test]
fn a_missing_limb_lead_is_worked_out_only_if_someone_says_so() {
    let table = table("time (ms),I (uV),II (uV)", &|time, a, b| format!("{time},{a},{}", a + b));
    let changes = json!({ "input": { "channels": ["I", "III"] } });
    let mut workspace = opened("one.onnx", changes, text("ecg.csv", &table));
    assert_withheld(&workspace, "needs: III");
    answer(&mut workspace, Slot::Record, "deriveLimbLeads", "yes");
    assert_gives(&workspace, risk(score_at(0)));
}

#[test]
fn a_signal_beside_one_of_another_format_is_a_case_and_not_their_table() {
    let table = table("time (ms),I (uV),II (uV)", &|time, a, b| format!("{time},{a},{b}"));
    let workspace = opened("one.onnx", json!({}), [record("a", 5), text("b.csv", &table)].concat());
    let scores = workspace.predict(Scale::Margin).unwrap();
    assert_eq!(scores.len(), 2);
    scores.iter().zip([5, 0]).for_each(|(&found, start)| assert_near(found, score_at(start)));
}
