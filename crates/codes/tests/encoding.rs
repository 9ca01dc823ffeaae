//! Each expected input is written out from the definition of its encoding.

use bedside_codes::{
    Clock, Edit, Encoded, Encoder, Error, History, Input, Item, NO_OWNER, Role, Side, Steps,
};
use proptest::prelude::*;
use serde_json::{Value, json};

const TOKENS: [&str; 7] = ["PAD", "CLS", "SEP", "4280", "4019", "25000", "5849"];
const N: u32 = NO_OWNER;

fn input(role: Role, shape: &[usize]) -> Input {
    let axes = shape.iter().map(|&own| Some(own).filter(|&own| own > 0));
    Input { role: Some(role), shape: [None].into_iter().chain(axes).collect() }
}

fn steps(tokens: &[&str], mut history: Value) -> Steps {
    history["system"] = json!("icd9");
    history["order"] = history.get("order").cloned().unwrap_or(json!("oldestFirst"));
    Steps {
        vocabulary: tokens.iter().map(|&own| own.to_owned()).collect(),
        padding: Some(Side::End),
        truncation: Some(Side::Start),
        pad_token: tokens.contains(&"PAD").then(|| "PAD".to_owned()),
        history: serde_json::from_value(history).unwrap(),
        ..Steps::default()
    }
}

/// Days 0, 10 and 40, of a patient who is 50 years old at the first two.
fn history(first: usize) -> History {
    let codes = [vec![first + 1, first], vec![first + 2], vec![first, first + 3]];
    let mut history =
        History { clock: Clock::Days, born: Some(-18_600.0), ..History::of_codes(codes) };
    history.visits.iter_mut().zip([0.0, 10.0, 40.0]).for_each(|(visit, day)| visit.time = day);
    history
}

fn encoded(steps: Steps, inputs: &[Input], history: &History) -> Encoded {
    Encoder::new(steps, inputs.to_vec()).unwrap().encode(history).unwrap()
}

fn whole(values: &[f32]) -> Vec<i32> {
    values.iter().map(|&own| own as i32).collect()
}

#[test]
fn multi_hot_has_a_row_for_each_visit() {
    let inputs =
        [input(Role::Codes, &[0, 4]), input(Role::DaysBetween, &[0, 1]), input(Role::Lengths, &[])];
    let own = encoded(steps(&TOKENS[3..], json!({"encoding": "multiHot"})), &inputs, &history(0));
    assert_eq!(own.shapes, [vec![1, 3, 4], vec![1, 3, 1], vec![1]]);
    assert_eq!(whole(&own.inputs[0]), [1, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1]);
    assert_eq!(own.owners[0], [1, 0, N, N, N, N, 2, N, 3, N, N, 4]);
    assert_eq!((whole(&own.inputs[1]), whole(&own.inputs[2])), (vec![0, 10, 30], vec![3]));
}

#[test]
fn the_newest_may_come_first_after_padding() {
    let card = json!({"encoding": "indices", "order": "newestFirst"});
    let steps = Steps { padding: Some(Side::Start), ..steps(&TOKENS, card) };
    let inputs = [
        input(Role::Codes, &[4, 2]),
        input(Role::Mask, &[4, 2]),
        input(Role::PaddingMask, &[4]),
        input(Role::DaysBeforeLast, &[4]),
    ];
    let own = encoded(steps, &inputs, &history(3));
    assert_eq!(whole(&own.inputs[0]), [0, 0, 3, 6, 5, 0, 4, 3]);
    assert_eq!(whole(&own.inputs[1]), [0, 0, 1, 1, 1, 0, 1, 1]);
    assert_eq!(whole(&own.inputs[2]), [1, 0, 0, 0]);
    assert_eq!(whole(&own.inputs[3]), [0, 0, 30, 40]);
    assert_eq!(own.visits, [None, Some(2), Some(1), Some(0)]);
}

#[test]
fn what_is_cut_off_is_listed() {
    let steps = steps(&TOKENS, json!({"encoding": "indices"}));
    let inputs = [input(Role::Codes, &[2, 1])];
    let own = encoded(steps.clone(), &inputs, &history(3));
    assert_eq!((whole(&own.inputs[0]), own.cut), (vec![5, 3], vec![0, 1, 4]));
    let own = encoded(Steps { truncation: Some(Side::End), ..steps.clone() }, &inputs, &history(3));
    assert_eq!((whole(&own.inputs[0]), own.cut), (vec![4, 5], vec![1, 3, 4]));
    let unsaid = Encoder::new(Steps { truncation: None, ..steps }, inputs.into()).unwrap();
    assert_eq!(unsaid.encode(&history(3)), Err(Error::TooLong { found: 3, most: 2 }));
}

#[test]
fn a_list_is_cut_within_a_visit_and_keeps_its_start() {
    let card = json!({"encoding": "list", "start": "CLS", "separator": "SEP", "ageOffset": 2});
    let roles = [Role::Codes, Role::Segments, Role::VisitNumbers, Role::Ages];
    let inputs = roles.map(|role| input(role, &[8]));
    let own = encoded(steps(&TOKENS, card.clone()), &inputs, &history(3));
    assert_eq!(whole(&own.inputs[0]), [1, 3, 2, 5, 2, 3, 6, 2]);
    assert_eq!(whole(&own.inputs[1]), [0, 0, 0, 1, 1, 0, 0, 0]);
    assert_eq!(whole(&own.inputs[2]), [0, 0, 0, 1, 1, 2, 2, 2]);
    assert_eq!(whole(&own.inputs[3]), [52, 52, 52, 52, 52, 53, 53, 53]);
    assert_eq!((&own.owners[0][..], own.cut), (&[N, 1, N, 2, N, 3, 4, N][..], vec![0]));

    let steps = Steps { truncation: Some(Side::End), max_length: Some(7), ..steps(&TOKENS, card) };
    let own = encoded(steps, &[input(Role::Codes, &[0])], &history(3));
    assert_eq!((whole(&own.inputs[0]), own.cut), (vec![1, 4, 3, 2, 5, 2, 3], vec![4]));
}

#[test]
fn a_bag_may_count() {
    let inputs = [input(Role::Codes, &[4])];
    let bag = |counts| steps(&TOKENS[3..], json!({"encoding": "bag", "counts": counts}));
    assert_eq!(whole(&encoded(bag(false), &inputs, &history(0)).inputs[0]), [1, 1, 1, 1]);
    assert_eq!(whole(&encoded(bag(true), &inputs, &history(0)).inputs[0]), [2, 1, 1, 1]);
}

#[test]
fn a_measure_owns_the_gaps_that_it_fills() {
    let measure = |fill: Value| json!([{"name": "hr", "mean": 80, "std": 10, "fill": fill}]);
    let card =
        |fill| steps(&TOKENS[3..], json!({"encoding": "multiHot", "measures": measure(fill)}));
    let history =
        history(0).edited(&[Edit::Measure { visit: 1, measure: 0, value: Some(110.0) }]).unwrap();
    let apart = [
        input(Role::Codes, &[0, 4]),
        input(Role::Measures, &[0, 1]),
        input(Role::MeasureMask, &[0, 1]),
    ];
    let own = encoded(card(json!("forward")), &apart, &history);
    assert_eq!((whole(&own.inputs[1]), &own.owners[1][..]), (vec![0, 3, 3], &[N, 3, 3][..]));
    assert_eq!(whole(&own.inputs[2]), [0, 1, 0]);
    let own = encoded(card(json!("zero")), &[input(Role::Codes, &[0, 5])], &history);
    assert_eq!(whole(&own.inputs[0]), [1, 1, 0, 0, -8, 0, 0, 1, 0, 3, 1, 0, 0, 1, -8]);
    let unfilled = Encoder::new(card(Value::Null), apart.into()).unwrap();
    assert_eq!(unfilled.encode(&history), Err(Error::Gap { measure: "hr".to_owned() }));
}

#[test]
fn what_would_change_the_number_is_never_assumed() {
    let whole = steps(&TOKENS, json!({"encoding": "indices"}));
    let error = |change: fn(&mut Steps)| {
        let mut steps = whole.clone();
        change(&mut steps);
        Encoder::new(steps, vec![input(Role::Codes, &[4, 2])]).unwrap_err()
    };
    assert_eq!(error(|own| own.history.order = None), Error::Unsaid("input.history.order"));
    assert_eq!(error(|own| own.history.system = None), Error::Unsaid("input.history.system"));
    assert_eq!(error(|own| own.padding = None), Error::Unsaid("input.padding"));
    assert_eq!(error(|own| own.pad_token = None), Error::Unsaid("input.padToken"));
    assert!(matches!(error(|own| own.length = Some(5)), Error::Unfit { key: "length", .. }));
    let narrow = Encoder::new(
        steps(&TOKENS, json!({"encoding": "multiHot"})),
        vec![input(Role::Codes, &[0, 6])],
    );
    assert!(matches!(narrow, Err(Error::Unfit { key: "vocabulary", .. })));
}

#[test]
fn a_move_takes_a_code_from_one_visit_to_another() {
    let moved = history(0).edited(&[Edit::Move { visit: 1, code: 2, to: 2 }]).unwrap();
    let own = encoded(
        steps(&TOKENS[3..], json!({"encoding": "multiHot"})),
        &[input(Role::Codes, &[0, 4])],
        &moved,
    );
    assert_eq!(
        (whole(&own.inputs[0]), own.visits),
        (vec![1, 1, 0, 0, 1, 0, 1, 1], vec![Some(0), Some(2)])
    );
    assert!(history(0).edited(&[Edit::Remove { visit: 1, code: 0 }]).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn each_code_is_in_the_input_or_is_cut(
        visits in prop::collection::vec(prop::sample::subsequence(vec![3, 4, 5, 6], 0..=4), 1..6),
        (kind, length, flags) in (0..3usize, 3..9usize, any::<[bool; 4]>()),
    ) {
        let (mut card, shape) = match kind {
            0 => (json!({"encoding": "indices"}), vec![length - 2, 2]),
            1 => (json!({"encoding": "list"}), vec![length]),
            _ => (json!({"encoding": "list", "start": "CLS", "separator": "SEP"}), vec![length]),
        };
        card["order"] = json!(if flags[0] { "oldestFirst" } else { "newestFirst" });
        card["keepEmptyVisits"] = json!(flags[1]);
        let side = |flag| Some(if flag { Side::Start } else { Side::End });
        let steps = Steps { padding: side(flags[2]), truncation: side(flags[3]), ..steps(&TOKENS, card) };
        let history = History::of_codes(visits);
        let own = encoded(steps, &[input(Role::Codes, &shape)], &history);
        prop_assert_eq!(&own.shapes[0][1..], shape);
        for (place, item) in history.items().into_iter().enumerate() {
            let Item::Code { code, .. } = item else { unreachable!() };
            let owned = own.owners[0].iter().zip(&own.inputs[0]).filter(|own| *own.0 == place as u32);
            let owned: Vec<_> = owned.map(|own| *own.1 as usize).collect();
            prop_assert_eq!(owned, Vec::from_iter((!own.cut.contains(&place)).then_some(code)));
        }
    }
}
