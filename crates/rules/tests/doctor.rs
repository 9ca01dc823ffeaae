//! Invented histories, and a black box that is a planted rule.

use bedside_codes::{Branch, History, HistoryCard, Steps, System, Tree, Vocabulary};
use bedside_job::{Progress, finish};
use bedside_rules::doctor::{Doctor, Explanation, Labeller, Premise, Ruler, Test, TreeUse};
use bedside_rules::genetic::Pending;
use bedside_stats::{Random, mean, seeded};
use rand::RngExt;

/// Three chapters of four groups of six codes: "A", "A0", "A0.0". A code's place is its rank among them.
const GROUPS: usize = 12;
const SIZE: usize = 6;
const CAUSE: usize = 1;
const OTHER_CAUSE: usize = 5;
/// It goes with the cause in nine histories of ten.
const DECOY: usize = 9;

fn group_code(group: usize) -> String {
    format!("{}{}", ["A", "B", "C"][group / 4], group % 4)
}

fn tree() -> Tree {
    let codes: Vec<_> = (0..GROUPS * SIZE)
        .map(|own| format!("{}.{}", group_code(own / SIZE), own % SIZE))
        .collect();
    let under = |code: &str, length: usize| Branch {
        code: code.into(),
        parent: code[..length].into(),
        name: String::new(),
    };
    let mut branches: Vec<_> = codes.iter().map(|code| under(code, 2)).collect();
    branches.extend((0..GROUPS).map(|group| under(&group_code(group), 1)));
    let history = HistoryCard { system: Some(System::Other), ..HistoryCard::default() };
    let vocabulary = Vocabulary::new(&Steps { vocabulary: codes, history, ..Steps::default() });
    Tree::new(&vocabulary.unwrap(), &branches).unwrap()
}

fn has(history: &History, group: usize, latest: usize) -> bool {
    let visits = history.visits.iter().rev().filter(|visit| !visit.codes.is_empty());
    visits.take(latest).flat_map(|visit| &visit.codes).any(|code| code / SIZE == group)
}

fn invented(random: &mut Random) -> History {
    let mut history = History::of_codes(vec![Vec::new(); random.random_range(3..8)]);
    for visit in &mut history.visits {
        for _ in 0..random.random_range(1..4) {
            visit.add(random.random_range(0..GROUPS * SIZE));
        }
        if visit.codes.iter().any(|code| code / SIZE == CAUSE) && random.random_bool(0.9) {
            visit.add(DECOY * SIZE);
        }
    }
    history
}

struct Planted(fn(&History) -> Vec<bool>);

impl Labeller for Planted {
    fn labels<'a>(&'a self, history: History, _: &'a Progress) -> Pending<'a, Option<Vec<bool>>> {
        Box::pin(async move { Some(self.0(&history)) })
    }
}

const RECENT: Planted = Planted(|history| vec![has(history, CAUSE, 3)]);

/// Of the first invented patient who has every label.
fn explain(model: &Planted, tree: &Tree, tree_use: TreeUse, seed: u64) -> Explanation {
    let random = &mut seeded(seed);
    let reference: Vec<_> = (0..300).map(|_| invented(random)).collect();
    let mut patients = std::iter::repeat_with(|| invented(random));
    let history = patients.find(|own| !model.0(own).contains(&false)).unwrap();
    let doctor = Doctor {
        model,
        history: &history,
        labels: &model.0(&history),
        reference: &Vec::from_iter(&reference),
        tree,
        tree_use,
        fewest_holders: 10,
        samples: 2000,
        seed,
    };
    let found = finish(doctor.explain(&Progress::default())).unwrap();
    assert!(found.premises.iter().all(|own| own.holds_for(&history, tree)));
    found
}

fn told(premises: &[Premise], tree: &Tree) -> Vec<(String, Test)> {
    let mut told: Vec<_> =
        premises.iter().map(|own| (tree.nodes[own.node].code.clone(), own.test)).collect();
    told.sort_by(|a, b| a.0.cmp(&b.0));
    told
}

#[test]
fn finds_the_planted_group_and_its_time_and_ignores_the_decoy() {
    let tree = tree();
    for seed in 0..5 {
        let found = explain(&RECENT, &tree, TreeUse::Groups, seed);
        assert_eq!(told(&found.premises, &tree), [(group_code(CAUSE), Test::Recorded(Some(3)))]);
        assert_eq!((found.fidelity.agreeing, found.right), (1000, found.covered));
        assert!(found.is_hit && found.fidelity.commonest < 800);
    }
}

#[test]
fn one_tree_explains_several_labels() {
    let tree = tree();
    let model = Planted(|own| vec![has(own, CAUSE, 3), has(own, OTHER_CAUSE, usize::MAX)]);
    let found = explain(&model, &tree, TreeUse::Groups, 0);
    let planted = [
        (group_code(CAUSE), Test::Recorded(Some(3))),
        (group_code(OTHER_CAUSE), Test::Recorded(None)),
    ];
    assert_eq!(told(&found.premises, &tree), planted);
    assert_eq!((found.f1, found.shares), (1.0, vec![1.0, 1.0]));
}

#[test]
fn fidelity_falls_for_what_no_rule_of_codes_can_say() {
    let model = Planted(|own| {
        vec![own.visits.iter().map(|visit| visit.codes.len()).sum::<usize>() % 2 == 0]
    });
    let found = explain(&model, &tree(), TreeUse::Groups, 0);
    assert!(found.fidelity.agreeing < 800);
}

/// `cargo test -p bedside-rules gains -- --nocapture` prints the figures of docs/doctor-xai.md.
#[test]
fn the_tree_gains_a_rule_that_holds_for_new_patients() {
    let (tree, random) = (tree(), &mut seeded(100));
    let patients: Vec<_> = (0..2000).map(|_| invented(random)).collect();
    let measure = |model: &Planted, tree_use: TreeUse| {
        let figures = |seed| {
            let found = explain(model, &tree, tree_use, seed);
            let meets =
                |own: &History| found.premises.iter().all(|premise| premise.holds_for(own, &tree));
            let is_above = |own: &History| model.0(own)[0];
            [
                found.fidelity.agreeing as f64 / found.fidelity.samples as f64,
                found.premises.len() as f64,
                mean(patients.iter().filter(|own| meets(own)).map(|own| f64::from(is_above(own)))),
                mean(patients.iter().filter(|own| is_above(own)).map(|own| f64::from(meets(own)))),
            ]
        };
        let all: Vec<_> = (0..10).map(figures).collect();
        let means = [0, 1, 2, 3].map(|figure| mean(all.iter().map(|own| own[figure])));
        println!("{tree_use:?}: fidelity, premises, precision and recall {means:.3?}");
        means
    };
    let uses = [TreeUse::Groups, TreeUse::Codes, TreeUse::None];
    let [with, _, without] = uses.map(|own| measure(&RECENT, own));
    assert!(with[2] > 0.95 && with[3] > 0.99 && without[3] < 0.4);
    // Where one code counts, and not its group, the tree must not make the rule claim too much.
    let lone =
        Planted(|own| vec![own.visits.iter().any(|visit| visit.codes.contains(&(CAUSE * SIZE)))]);
    assert!(uses.map(|own| measure(&lone, own)).iter().all(|own| own[2] > 0.99));
}

#[test]
fn distances_are_those_worked_out_by_hand() {
    let tree = tree();
    let distance = |ours: &[&[usize]], theirs: &[&[usize]], has_groups| {
        let [ours, theirs] =
            [ours, theirs].map(|own| History::of_codes(own.iter().map(|codes| codes.to_vec())));
        Ruler::new(&ours, &tree, has_groups).distance(&theirs)
    };
    let assert_close =
        |found: f64, expected: f64| assert!((found - expected).abs() < 1e-12, "{found}");
    // Wu and Palmer's likeness is 2/3 within a group, 1/3 within a chapter, and otherwise 0.
    assert_close(distance(&[&[0]], &[&[1]], true), 1.0 / 3.0);
    assert_close(distance(&[&[0]], &[&[1]], false), 1.0);
    assert_close(distance(&[&[0, 30]], &[&[60, 30, 6]], true), 2.0 / 3.0 + 1.0);
    // A visit that is repeated costs nothing, and visits in the other order do.
    assert_close(distance(&[&[0], &[30]], &[&[0], &[0], &[31]], true), 1.0 / 3.0);
    assert_close(distance(&[&[0], &[30]], &[&[30], &[0]], true), 2.0);
}
