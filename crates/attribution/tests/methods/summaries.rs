use bedside_attribution::marks::{Overlap, overlap};
use bedside_attribution::{Average, Layout, Options, blurred};

use crate::fixture::attribute;
use crate::planted::{self, CAUSE, DECOY};

#[test]
fn overlap_is_the_share_of_the_map_and_of_the_marks() {
    let found = overlap(&[4.0, -3.0, 2.0, 1.0, 0.0], &[false, true, true, false, false]);
    assert_eq!(found, Some(Overlap { inside: 0.5, covered: 0.5, chance: 0.4 }));
    let marked = [true, false, false, false];
    assert_eq!(
        overlap(&[1.0; 4], &marked),
        Some(Overlap { inside: 0.25, covered: 0.25, chance: 0.25 })
    );
    assert_eq!(
        overlap(&[0.0; 4], &marked),
        Some(Overlap { inside: 0.0, covered: 0.0, chance: 0.25 })
    );
    assert_eq!(overlap(&[2.0, 1.0, 0.0, 0.0], &[true; 4]).unwrap().covered, 0.5);
    assert_eq!((overlap(&[1.0], &[false]), overlap(&[1.0], &marked)), (None, None));
}

#[test]
fn a_map_lies_on_the_marked_cause_and_off_the_marked_decoy() {
    let map = attribute(&planted::network(), &planted::case(), &Options::default()).unwrap().values;
    let [cause, decoy] =
        [CAUSE, DECOY].map(|range| overlap(&map[0], &planted::marked(range)).unwrap());
    assert!(cause.inside > 0.99 && cause.covered > 0.9, "{cause:?}");
    assert_eq!((decoy.inside, decoy.covered), (0.0, 0.0));
}

#[test]
fn an_average_has_the_mean_and_the_sample_deviation() {
    let mut average = Average::default();
    average.add(&[1.0, 5.0]).unwrap();
    assert_eq!(average.deviation(), None);
    assert!(average.add(&[1.0]).is_err());
    average.add(&[3.0, 5.0]).unwrap();
    average.add(&[5.0, 5.0]).unwrap();
    assert_eq!(
        (average.count(), average.mean(), average.deviation()),
        (3, vec![3.0, 5.0], Some(vec![2.0, 0.0]))
    );
}

#[test]
fn a_blur_is_three_boxes_along_each_axis_of_each_channel() {
    let layout = Layout::image(2, 13, 13, true);
    let picture = layout
        .fill(&|channel, pixel| if channel == 0 { 729.0 * f32::from(pixel == 84) } else { 3.0 });
    let boxes = [0, 0, 0, 1, 3, 6, 7, 6, 3, 1, 0, 0, 0];
    let spread = |pixel: usize| (boxes[pixel / 13] * boxes[pixel % 13]) as f32;
    assert_eq!(
        blurred(&picture, &layout),
        layout.fill(&|channel, pixel| if channel == 0 { spread(pixel) } else { 3.0 })
    );
}
