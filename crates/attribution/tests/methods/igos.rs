use bedside_attribution::{Error, Method, Options};

use crate::fixture::{Fixture, attribute};
use crate::planted;

#[test]
fn without_noise_it_is_the_version_in_pytorch() {
    for net in ["signal", "image"].map(Fixture::new) {
        let found =
            net.run(&Options { steps: Some(4), noise: Some(0.0), ..net.options(Method::IGos) });
        net.check(&found.values, "iGos");
    }
}

#[test]
fn it_removes_the_cause_and_leaves_the_decoy() {
    let options = Options { method: Method::IGos, ..Options::default() };
    let mask = &attribute(&planted::network(), &planted::case(), &options).unwrap().values[0];
    assert!(mask[planted::CAUSE].iter().sum::<f32>() > 0.7 * planted::CAUSE.len() as f32);
    assert!(mask[planted::DECOY].iter().all(|&removed| removed == 0.0));
    assert!(mask.iter().sum::<f32>() < 0.1 * mask.len() as f32);
}

#[test]
fn it_needs_something_to_take_away() {
    let options =
        Options { method: Method::IGos, baseline: Some(planted::case()), ..Options::default() };
    assert_eq!(
        attribute(&planted::network(), &planted::case(), &options).err(),
        Some(Error::NoDifference)
    );
}
