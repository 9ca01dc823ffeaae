//! Predictions for changed rows, against predicting each of them.

use proptest::prelude::*;

use super::random_trees::Draw;
use crate::audit::variants::Variants;
use crate::explain::Target;
use crate::job::{Progress, finish};

const FEATURES: usize = 5;

proptest! {
    #![proptest_config(super::seeded(12))]

    /// Few levels make many values repeat, and the largest cases take several batches.
    #[test]
    fn variants_are_what_each_changed_row_predicts(
        seed: u64,
        size in 0..300usize,
        count in 0..14usize,
        levels in 2..40i32,
        feature in 0..FEATURES,
    ) {
        let mut draw = Draw::new(seed, FEATURES, levels);
        let model = draw.forest(4, 2, 4, 0.95).model();
        let target = Target::new(&model, 1).unwrap();
        let rows = draw.rows(size);
        let given: Vec<_> = (0..count).map(|_| draw.rows(size)).collect();

        let variants = Variants::new(target, rows.view(), target.predict(rows.view()));
        let value = |row: usize, variant: usize| given[variant][(row, feature)];
        let found = finish(variants.predict(feature, count, &value, &Progress::default()));

        prop_assert_eq!(found.dim(), (size, count));
        for (variant, given) in given.iter().enumerate() {
            let mut changed = rows.clone();
            changed.column_mut(feature).assign(&given.column(feature));
            prop_assert_eq!(found.column(variant).to_vec(), target.predict(changed.view()));
        }
    }
}
