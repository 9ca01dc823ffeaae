use std::collections::BTreeMap;

use bedside_codes::{Branch, Steps, System, Tree, Vocabulary, branches_for};
use serde_json::{Value, json};

fn vocabulary(tokens: &[&str], history: Value) -> Vocabulary {
    let vocabulary = tokens.iter().map(|&own| own.to_owned()).collect();
    let history = serde_json::from_value(history).unwrap();
    Vocabulary::new(&Steps { vocabulary, history, ..Steps::default() }).unwrap()
}

fn branch([code, parent, name]: [&str; 3]) -> Branch {
    Branch { code: code.to_owned(), parent: parent.to_owned(), name: name.to_owned() }
}

fn above(tree: &Tree, code: usize) -> Vec<&str> {
    let nodes = tree.ancestors(tree.place(code)).skip(1).filter(|&own| own != Tree::ROOT);
    nodes.map(|own| tree.nodes[own].code.as_str()).collect()
}

#[test]
fn icd_10s_ancestors_are_those_of_its_tabular_list() {
    let expected = include_str!("../../../tests/fixtures/networks/icd10_ancestors.json");
    let expected: BTreeMap<&str, Vec<&str>> = serde_json::from_str(expected).unwrap();
    let vocabulary =
        vocabulary(&Vec::from_iter(expected.keys().copied()), json!({"system": "icd10"}));
    let tree = Tree::new(&vocabulary, &branches_for(&vocabulary, &[])).unwrap();
    for (code, ancestors) in expected.values().enumerate() {
        assert_eq!(&above(&tree, code), ancestors);
    }
}

#[test]
fn a_list_of_names_gives_a_tree_of_only_what_is_needed() {
    let prefixes = json!({"prefixes": {"D_": "icd9", "P_": "icd9Procedures"}});
    let vocabulary = vocabulary(&["D_42822", "D_4280", "D_4019", "D_E8497", "P_4280"], prefixes);
    let names =
        [["4280", "", "CHF"], ["428", "", "Heart failure"], ["5849", "", "AKI"]].map(branch);
    let branches = branches_for(&vocabulary, &names);
    assert!(branches.iter().all(|own| own.name != "AKI"));
    let tree = Tree::new(&vocabulary, &branches).unwrap();
    assert_eq!(above(&tree, 0), ["428.2", "428", "420-429", "390-459"]);
    assert_eq!(above(&tree, 3)[0], "E849");
    assert_eq!(above(&tree, 4), ["42.8", "42"]);
    assert_eq!((&*tree.node(1).name, &*tree.node(4).name), ("CHF", ""));
    assert_eq!(tree.nodes[tree.node(1).parent].codes, [0, 1]);
    // Twice the common ancestor's depth, over the sum of the two depths.
    assert_eq!([1, 2, 3].map(|other| tree.similarity(0, other)), [6.0 / 9.0, 2.0 / 9.0, 0.0]);
    assert_eq!(tree.similarity(1, 1), 1.0);
}

#[test]
fn a_given_tree_stands_and_a_loop_is_refused() {
    let vocabulary = vocabulary(&["4280"], json!({"system": "icd9"}));
    let given = [["428.0", "108", "CHF"], ["108", "7", "CCS"], ["101", "7", "Other"]].map(branch);
    let tree = Tree::new(&vocabulary, &branches_for(&vocabulary, &given)).unwrap();
    assert_eq!(above(&tree, 0), ["108", "7"]);
    let looped = [["428.0", "a", ""], ["a", "428.0", ""]].map(branch);
    assert!(Tree::new(&vocabulary, &branches_for(&vocabulary, &looped)).is_err());
}

#[test]
fn a_code_is_found_however_it_is_spelt() {
    let own =
        vocabulary(&["038.9", "250.00", "V45.81", "389", "E849.7"], json!({"system": "icd9"}));
    let found =
        ["0389", "38.9", "25000", "v4581", "389", "E8497", "03.89", "250.0"].map(|it| own.find(it));
    assert_eq!(found, [Some(0), Some(0), Some(1), Some(2), Some(3), Some(4), None, None]);
    assert_eq!(own.readings("389", None, false, [true; 2]).restored, [0]);
    assert_eq!(own.readings("250", None, true, [true; 2]).restored, [1]);
    assert!(own.readings("250", None, false, [true; 2]).restored.is_empty());
    assert!(own.readings("V45.81", Some(System::Icd10), true, [false; 2]).exact.is_empty());
    let cut = vocabulary(&["428", "E849"], json!({"system": "icd9", "characters": 3}));
    assert_eq!(["428.22", "E8497", "42"].map(|it| cut.find(it)), [Some(0), Some(1), None]);
}
