use bedside_attribution::{Error, Layout, Method, Options, layer_names, upsampled};

use crate::fixture::{Fixture, attribute};

#[test]
fn grad_cam_is_captums() {
    for (name, shape) in [("signal", vec![12]), ("image", vec![5, 5]), ("paired", vec![6])] {
        let net = Fixture::new(name);
        let found = net.by(Method::GradCam);
        net.check(&found.values, "gradCam");
        assert_eq!(found.shape, shape);
    }
}

#[test]
fn the_other_maps_are_grad_cams() {
    let net = Fixture::new("image");
    net.check(&net.by(Method::Cam).values, "cam");
    net.check(&net.by(Method::GradCamPlusPlus).values, "gradCamPlusPlus");
    net.check(&net.by(Method::EigenCam).values, "eigenCam");
    let enlarged = net.by(Method::GradCam).on_inputs(&[Layout::image(3, 9, 9, false)]).unwrap();
    net.check(&enlarged, "gradCamUpsampled");
}

#[test]
fn a_map_is_enlarged_over_every_channel_in_either_layout() {
    let enlarged =
        |shape: &[usize], last| upsampled(&[0.0, 4.0], shape, &Layout::signal(2, 4, last));
    assert_eq!(enlarged(&[2], false).unwrap(), [0.0, 1.0, 3.0, 4.0, 0.0, 1.0, 3.0, 4.0]);
    assert_eq!(enlarged(&[2], true).unwrap(), [0.0, 0.0, 1.0, 1.0, 3.0, 3.0, 4.0, 4.0]);
    // A signal that was read as a picture keeps its channels apart.
    assert_eq!(enlarged(&[2, 1], false).unwrap(), [0.0, 0.0, 0.0, 0.0, 4.0, 4.0, 4.0, 4.0]);
}

#[test]
fn a_layer_is_chosen_by_name() {
    let net = Fixture::new("image");
    let at = |layer: &str| {
        let options = Options { layer: Some(layer.into()), ..net.options(Method::GradCam) };
        attribute(&net.graph, &net.inputs, &options)
    };
    let names = layer_names(&net.graph);
    assert_eq!(at(&names[0]).unwrap().shape, [9, 9]);
    net.check(&at("features").unwrap().values, "gradCam");
    assert_eq!(at("stem").unwrap().shape, [5, 5]);
    assert_eq!(at("ste").err(), Some(Error::UnknownLayer { name: "ste".into(), known: names }));
}

#[test]
fn a_map_that_has_no_meaning_says_why() {
    let refusal = |name, method| {
        let net = Fixture::new(name);
        attribute(&net.graph, &net.inputs, &net.options(method)).err()
    };
    assert_eq!(refusal("recurrent", Method::GradCam), Some(Error::NoFeatureMap));
    assert_eq!(refusal("paired", Method::Cam), Some(Error::NoPooledHead));
    // Its head is linear, and weighs positions differently.
    let options = Options { method: Method::Cam, ..Options::default() };
    let refused = attribute(&crate::planted::network(), &crate::planted::case(), &options).err();
    assert_eq!(refused, Some(Error::NoPooledHead));
}
