//! Networks of codes, words and bases.

use bedside_attribution::{
    Error, Game, Itemised, Items, Link, Method, Options, Play, Segments, Target, Values,
};
use bedside_job::{Progress, finish};

use crate::fixture::{Fixture, OUTPUT, distance, narrowed};

/// Each index or one that is not zero is an item, in the first input.
struct Case {
    net: Fixture,
    owners: Segments,
}

impl Case {
    fn new(name: &'static str) -> Self {
        let net = Fixture::within("items", name);
        let owners = Segments::differing(&net.inputs, &blank(&net.inputs));
        Self { net, owners }
    }

    fn items(&self) -> Items<'_> {
        Items { graph: &self.net.graph, inputs: &self.net.inputs, owners: &self.owners }
    }

    fn options(&self, method: Method) -> Options {
        let baseline = Some(blank(&self.net.inputs));
        Options { method, target: Target::margin(OUTPUT), baseline, ..Options::default() }
    }

    fn run(&self, options: &Options) -> Itemised {
        finish(self.items().attribute(options, &Progress::default())).unwrap()
    }

    fn retain(&self, names: [&str; 2], target: Target) -> Result<Itemised, Error> {
        finish(self.items().retain(names, target, &Progress::default()))
    }

    /// Against the oracle's values at the items' places.
    #[track_caller]
    fn check(&self, found: &[f64], key: &str, tolerance: f64) {
        let error =
            distance(&narrowed(found), &narrowed(&self.owners.sums(&self.net.expected[key])));
        assert!(error < tolerance, "{key} of {} is {error} off", self.net.name);
    }
}

fn blank(inputs: &Values) -> Values {
    let mut blank = inputs.clone();
    blank[0].fill(0.0);
    blank
}

const OF_INDICES: [&str; 4] = ["indexed", "transformer", "pooled", "words"];

#[test]
fn integrated_gradients_are_captums_at_the_embedding() {
    for name in OF_INDICES.into_iter().chain(["hot"]) {
        let case = Case::new(name);
        let found =
            case.run(&Options { steps: Some(20), ..case.options(Method::IntegratedGradients) });
        case.net.check(&found.places.values[..1], "integrated20");
        case.check(&found.margins, "integrated20", 1e-4);
    }
}

#[test]
fn chosen_steps_add_up_in_score_and_in_risk() {
    for name in OF_INDICES.into_iter().chain(["hot"]) {
        let case = Case::new(name);
        let target = Target { link: Link::Sigmoid, ..Target::margin(OUTPUT) };
        let found = case.run(&Options { target, ..case.options(Method::IntegratedGradients) });
        let risks = found.risks.unwrap();
        let change = target.risk(found.places.score).unwrap() - found.start_risk.unwrap();
        assert!((risks.iter().sum::<f64>() - change).abs() < 0.002, "{name}");
        // A mask that jumped at the baseline would use every step.
        assert!(found.places.steps < 200, "{name}");
        if name != "hot" {
            case.check(&found.margins, "integrated", 0.03);
            case.check(&risks, "integratedRisk", 0.03);
        }
    }
}

#[test]
fn zeros_are_index_zero_and_leave_the_mask() {
    let net = Fixture::within("items", "transformer");
    let found =
        net.run(&Options { target: Target::margin(OUTPUT), steps: Some(20), ..Options::default() });
    net.check(&found.values[..1], "integrated20");
    assert_eq!((found.shape, &found.values[1]), (vec![1, 8], &vec![0.0; 8]));
}

#[test]
fn other_methods_are_captums_too() {
    for name in OF_INDICES {
        let case = Case::new(name);
        let found = case.run(&case.options(Method::GradientTimesInput));
        case.net.check(&found.places.values[..1], "gradientTimesInput");
    }
    let case = Case::new("words");
    case.check(&case.run(&case.options(Method::DeepLift)).margins, "deepLift", 1e-4);
    case.check(&case.run(&case.options(Method::Occlusion)).margins, "occlusion", 1e-4);
}

#[test]
fn every_method_answers_or_refuses_on_indices() {
    for name in OF_INDICES {
        let case = Case::new(name);
        for method in Method::ALL {
            let options =
                Options { references: vec![blank(&case.net.inputs)], ..case.options(method) };
            let found = crate::fixture::attribute(&case.net.graph, &case.net.inputs, &options);
            // With no codes that model attends to nothing, and Shapley values start there.
            let has_no_start = (name, method) == ("indexed", Method::Shapley);
            let error = found.err().filter(|error| !error.does_not_apply());
            assert_eq!(error, has_no_start.then_some(Error::NotFinite), "{name} {method:?}");
        }
        let mut beyond = case.net.inputs.clone();
        beyond[0][0] = 99.0;
        for method in [Method::IntegratedGradients, Method::Occlusion] {
            let options = Options { baseline: Some(beyond.clone()), ..case.options(method) };
            assert!(finish(case.items().attribute(&options, &Progress::default())).is_err());
        }
    }
}

#[test]
fn several_references_give_the_mean_and_its_error() {
    let case = Case::new("bases");
    let owners = Segments::new(vec![(0..32).map(|place| place / 4).collect()]);
    let case = Case { owners, ..case };
    let references: Vec<_> =
        case.net.expected["references"].iter().map(|it| vec![it.clone()]).collect();
    let options =
        |method| Options { baseline: None, references: references.clone(), ..case.options(method) };
    let found = case.run(&Options { steps: Some(20), ..options(Method::IntegratedGradients) });
    case.net.check(&narrowed(&found.margins), "mean");
    case.net.check(&narrowed(&found.errors.unwrap()), "errors");
    case.net.check(&narrowed(&case.run(&options(Method::DeepLift)).margins), "deepShap");
}

#[test]
fn lime_on_words_is_limes_on_its_samples() {
    let net = Fixture::within("items", "words");
    let kept = |sample: &Vec<f32>| sample.iter().map(|&bit| bit == 1.0).collect();
    let game = Game::lime(net.expected["limeSamples"].iter().map(kept).collect()).unwrap();
    let score = |turn| {
        let words = net.inputs[0]
            .iter()
            .zip(game.kept(turn))
            .map(|(word, is_kept)| word * f32::from(is_kept));
        f64::from(
            finish(net.graph.margins(&[words.collect()], &Progress::default())).unwrap()[0][OUTPUT],
        )
    };
    let scores: Vec<_> = (0..game.turns()).map(score).collect();
    net.check(&narrowed(&finish(game.shares(&scores, &Progress::default())).values), "lime");
}

#[test]
fn a_text_loses_each_number_of_words_as_often() {
    let play = Play { steps: Some(4001), affordable: 0, seed: 0, draws_sizes: true };
    let game = Game::new(Method::Lime, 8, &play).unwrap();
    let mut counts = [0; 9];
    (1..game.turns())
        .for_each(|turn| counts[game.kept(turn).iter().filter(|&&it| !it).count()] += 1);
    assert!(
        counts[0] == 0 && counts[1..].iter().all(|count| (420..580).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn games_find_a_planted_pair_and_ignore_the_rest() {
    for method in [Method::Occlusion, Method::Lime, Method::Shapley] {
        let play = Play { steps: None, affordable: 2000, seed: 1, draws_sizes: true };
        let game = Game::new(method, 30, &play).unwrap();
        let score = |turn| f64::from(game.kept(turn)[4] && game.kept(turn)[17]);
        let scores: Vec<_> = (0..game.turns()).map(score).collect();
        let found = finish(game.shares(&scores, &Progress::default()));
        for (part, value) in found.values.into_iter().enumerate() {
            assert!(
                if [4, 17].contains(&part) { value > 0.45 } else { value.abs() < 0.06 },
                "{method:?} {part}"
            );
        }
    }
}

#[test]
fn retain_has_the_papers_contributions_for_each_label() {
    for name in ["hot", "indexed", "reversed"] {
        let case = Case::new(name);
        for output in 0..3 {
            let target = Target { link: Link::Sigmoid, ..Target::margin(output) };
            let found = case.retain(["alpha", "beta"], target).unwrap();
            let (key, expected) = (format!("retain{output}"), &case.net.expected);
            case.check(&found.margins, &key, 1e-4);
            let bias =
                expected[&format!("bias{output}")][0][0] + expected[&key][1].iter().sum::<f32>();
            assert!((found.places.start.unwrap() - f64::from(bias)).abs() < 1e-5, "{name}");
            let risk = found.start_risk.unwrap() + found.risks.unwrap().iter().sum::<f64>();
            assert!(
                (risk - target.risk(expected["scores"][0][output].into()).unwrap()).abs() < 1e-5
            );
        }
        let found =
            case.retain(["alpha", "beta"], Target { link: Link::Softmax, ..Target::margin(0) });
        assert!(found.unwrap().places.gap.unwrap().abs() < 1e-5);
    }
}

#[test]
fn what_is_not_retain_is_refused() {
    let refusal = |name, names| Case::new(name).retain(names, Target::margin(0)).err();
    assert_eq!(refusal("deep", ["alpha", "beta"]), Some(Error::NotLinear));
    assert_eq!(refusal("hot", ["alpha", "alpha"]), Some(Error::NotLinear));
    assert_eq!(refusal("hot", ["scores", "beta"]), Some(Error::NotLinear));
    assert_eq!(refusal("hot", ["alpha", "gamma"]), Some(Error::NoSuchAttention("gamma".into())));
}

#[test]
fn each_code_has_its_visits_attention_whichever_way_the_model_counts() {
    for name in ["hot", "indexed", "reversed"] {
        let case = Case::new(name);
        let attention =
            |name| finish(case.items().attention(name, Target::margin(0), &Progress::default()));
        let found = attention("alpha").unwrap();
        let expected = [0, 0, 1, 2, 2, 2, 3, 3].map(|visit| case.net.expected["alpha"][0][visit]);
        assert!(distance(&narrowed(&found.weights), &[expected.into()]) < 1e-5, "{name}");
        assert_eq!((found.positions[0], found.rest), (found.positions[1], 0.0));
        assert_eq!(attention("beta").err(), Some(Error::NotWeights));
        assert!(!bedside_attribution::is_transformer(&case.net.graph));
    }
}

#[test]
fn rollout_and_relevance_are_pytorchs_from_the_tokens_that_are_read() {
    for name in ["transformer", "pooled", "planted"] {
        let case = Case::new(name);
        let target = Target::margin(OUTPUT);
        let found = finish(case.items().through_layers(target, &Progress::default())).unwrap();
        assert_eq!(found.layers, 2);
        case.check(&found.last.weights, "last", 1e-4);
        case.check(&found.rollout.weights, "rollout", 1e-4);
        case.check(&found.relevance.weights, "relevance", 1e-4);
        let named = finish(case.items().attention("second", target, &Progress::default())).unwrap();
        case.check(&named.weights, "last", 1e-4);
    }
}

#[test]
fn a_word_has_its_pieces_sum_and_special_tokens_the_rest() {
    let case = Case::new("transformer");
    let none = Segments::NONE;
    let owners = Segments::new(vec![vec![none, 0, 1, 1, 2, none, none, none], vec![none; 8]]);
    let case = Case { owners, ..case };
    let found =
        finish(case.items().through_layers(Target::margin(OUTPUT), &Progress::default())).unwrap();
    case.check(&found.rollout.weights, "rollout", 1e-4);
    assert!((found.rollout.weights.iter().sum::<f64>() + found.rollout.rest - 1.0).abs() < 1e-5);
    let found = case.run(&Options { steps: Some(20), ..case.options(Method::IntegratedGradients) });
    let expected = &case.net.expected["integrated20"][0];
    assert!((found.rest - f64::from(expected[0] + expected[5])).abs() < 1e-4);
}
