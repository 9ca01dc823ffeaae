use ndarray::{Array3, Axis};
use rand::seq::SliceRandom;

use crate::model::TreeChoice;
use crate::stats::seeded;
use crate::workspace::context::{Context, PatientContext};
use crate::workspace::{Request, Slot, Workspace, WorkspaceChange};
use crate::{Found, MethodName};

use super::{case_file, repository_file};

pub fn with_files(files: &[(Slot, Vec<u8>)]) -> Workspace {
    let mut workspace = Workspace::default();
    for (slot, bytes) in files {
        workspace.open(*slot, "file".to_owned(), bytes.clone()).unwrap();
    }
    workspace
}

pub fn example_files() -> [(Slot, Vec<u8>); 4] {
    files_of("support2")
}

pub fn files_of(example: &str) -> [(Slot, Vec<u8>); 4] {
    [
        (Slot::Model, "model.json"),
        (Slot::Card, "card.json"),
        (Slot::Record, "patient.csv"),
        (Slot::Cohort, "cohort.csv"),
    ]
    .map(|(slot, name)| (slot, repository_file(&format!("examples/{example}/{name}"))))
}

fn headline(workspace: &Workspace, edits: &[(&str, &str)]) -> Option<String> {
    let edits =
        edits.iter().map(|&(feature, text)| (feature.to_owned(), text.to_owned())).collect();
    let prediction =
        workspace.assess(&Request { edits, ..Request::default() }).unwrap().prediction?;
    Some(format!("{}: {}", prediction.headline.title, prediction.headline.figure))
}

/// XGBoost gives the example's patient 0.772862.
const EXAMPLE: &str = "Risk of death within 6 months: 77%";

#[test]
fn files_open_in_any_order_and_are_recognised_by_content() {
    let mut files = example_files();
    files.reverse();
    assert_eq!(headline(&with_files(&files), &[]).unwrap(), EXAMPLE);
    for (slot, bytes) in files {
        let kind = Slot::recognise("", &bytes);
        assert_eq!(
            if kind == Slot::Record && Workspace::default().is_cohort(&bytes) {
                Slot::Cohort
            } else {
                kind
            },
            slot
        );
    }
}

#[test]
fn the_bars_are_within_their_errors_of_those_against_the_whole_cohort() {
    let workspace = with_files(&example_files());
    let request = Request::default();
    let found = workspace.compute(&request, MethodName::Reasons.call()).unwrap().finish().unwrap();
    let Found::Reasons(bars) = found else { unreachable!() };

    // By the definition: each row of the cohort becomes the patient, in random orders.
    const ORDERS: usize = 8;
    let context = PatientContext::new(&workspace, &request).unwrap();
    let cohort = context.required_group().unwrap().patients.rows();
    let mut random = seeded(1);
    let mut order: Vec<_> = (0..cohort.ncols()).collect();
    let mut credits = Array3::<f64>::zeros((cohort.ncols(), cohort.nrows(), ORDERS));
    for (index, other) in cohort.outer_iter().enumerate() {
        for repeat in 0..ORDERS {
            order.shuffle(&mut random);
            let mut row = other.to_owned();
            let mut before = context.target().of(row.view());
            for &feature in &order {
                row[feature] = context.row()[feature];
                let after = context.target().of(row.view());
                credits[(feature, index, repeat)] = after - before;
                before = after;
            }
        }
    }
    assert_eq!(bars.provenance.background_rows, Some(cohort.nrows()));
    for (feature, credits) in credits.outer_iter().enumerate() {
        let name = context.name_of(feature);
        let variance = credits.var_axis(Axis(1), 1.0).mean().unwrap() / credits.len() as f64;
        let error = bars.errors.as_ref().unwrap()[&name].hypot(variance.sqrt());
        let miss = (bars.contributions[&name] - credits.mean().unwrap()).abs();
        assert!(miss <= 3.5 * error + 1e-12, "{name} is {miss} off, with an error of {error}");
    }
}

#[test]
fn the_first_cohort_plot_names_the_sample_that_patients_are_compared_with() {
    let shown = |patients: usize| {
        let rows = (0..patients).map(|row| format!("{},{}\n", row % 7, row % 5));
        let workspace = with_files(&[
            (Slot::Model, b"risk = 1 / (1 + exp(-0.1 * a)) / (1 + exp(-0.1 * b))".to_vec()),
            (Slot::Cohort, format!("a,b\n{}", rows.collect::<String>()).into_bytes()),
        ]);
        let call = serde_json::from_str(r#"{"reliance": {}}"#).unwrap();
        let answer = workspace.present(&Request::default(), call).unwrap().finish().unwrap();
        serde_json::to_string(&answer.blocks).unwrap()
    };
    assert!(shown(300).contains("Each patient is compared with a sample of"));
    assert!(!shown(20).contains("compared with a sample"));
}

#[test]
fn a_refused_file_changes_nothing() {
    let mut workspace = with_files(&example_files());
    let before = format!("{:?}", workspace.overview());
    for slot in [Slot::Model, Slot::Card, Slot::Record, Slot::Cohort] {
        assert!(workspace.open(slot, "bad".to_owned(), b"a,b\n1,2\n".to_vec()).is_err());
    }
    assert_eq!(format!("{:?}", workspace.overview()), before);
    assert_eq!(headline(&workspace, &[]).unwrap(), EXAMPLE);
}

#[test]
fn a_new_model_does_not_inherit_the_old_ones_card() {
    let [model, card, record, _] = example_files();
    let workspace = with_files(&[model.clone(), card, record, model]);
    assert_eq!(headline(&workspace, &[]).unwrap(), "Probability of class 1: 77%");
}

#[test]
fn an_edit_mends_only_its_own_cell() {
    let record = b"crea,bili,scoma,resp,sod,temp_minus_37\nhigh,1,0,20,140,1\n".to_vec();
    let workspace = with_files(&[
        (Slot::Model, case_file("xgboost-binary-json/model.json")),
        (Slot::Record, record),
    ]);
    assert_eq!(workspace.assess(&Request::default()).unwrap().faulty, [6, 0]);
    assert_eq!(headline(&workspace, &[("crea", "2")]), None, "age is still absent");
    assert_eq!(headline(&workspace, &[("age", "70")]), None, "crea is still text");
    assert!(headline(&workspace, &[("crea", "2"), ("age", "")]).is_some());
    assert_eq!(
        headline(
            &workspace,
            &["crea", "bili", "scoma", "resp", "sod", "temp_minus_37", "age"]
                .map(|feature| (feature, ""))
        ),
        None,
        "now it is blank"
    );
}

#[test]
fn the_choice_of_trees_can_be_switched() {
    let files = [(Slot::Model, "model.json"), (Slot::Record, "rows.csv")];
    let mut workspace = with_files(
        &files.map(|(slot, name)| (slot, case_file(&format!("xgboost-early-stopping/{name}")))),
    );
    let summary =
        |workspace: &Workspace| workspace.overview().files[0].summary.clone().unwrap().to_string();
    assert_eq!(summary(&workspace), "XGBoost, 14 trees");
    workspace.change(WorkspaceChange::Trees(TreeChoice::All)).unwrap();
    assert_eq!(summary(&workspace), "XGBoost, 20 trees");
}
