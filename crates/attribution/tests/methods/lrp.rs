use bedside_attribution::{Error, LrpRule, Method, Options};

use crate::fixture::{Fixture, attribute};
use crate::planted;

#[test]
fn every_rule_is_zennits() {
    for net in ["signal", "image"].map(Fixture::new) {
        let rules: Vec<_> =
            net.expected.keys().filter_map(|key| key.strip_prefix("lrp ")).collect();
        assert_eq!(rules.len(), 10);
        for name in rules {
            let rule = serde_json::from_value(name.into()).unwrap();
            let found =
                net.run(&Options { rule, bounds: Some([-4.0, 4.0]), ..net.options(Method::Lrp) });
            net.check(&found.values, &format!("lrp {name}"));
        }
        net.check(&net.by(Method::Lrp).values, "lrp epsilonPlus");
    }
}

#[test]
fn the_contrastive_form_takes_off_the_other_classes() {
    for net in ["signal", "image"].map(Fixture::new) {
        net.check(&net.by(Method::ContrastiveLrp).values, "contrastiveLrp");
    }
    let options = Options { method: Method::ContrastiveLrp, ..Options::default() };
    assert_eq!(
        attribute(&planted::network(), &planted::case(), &options).err(),
        Some(Error::NoOtherClass)
    );
}

#[test]
fn gates_and_attention_weights_take_no_relevance() {
    for net in ["recurrent", "attending"].map(Fixture::new) {
        let found = net.run(&Options { rule: Some(LrpRule::Epsilon), ..net.options(Method::Lrp) });
        net.check(&found.values, "lrp epsilon");
    }
}

#[test]
fn with_only_relus_the_epsilon_rule_is_gradient_times_input() {
    let net = Fixture::new("paired");
    let found = net.run(&Options { rule: Some(LrpRule::Epsilon), ..net.options(Method::Lrp) });
    net.check(&found.values, "gradientTimesInput");
}
