//! LIME's weights, each from zero: they do not add up to anything.

use ndarray::ArrayView1;

use super::{Axis, Bar, BarChart, Table, Tone, mention};
use crate::explain::{LocalFit, Weight};
use crate::narrate;
use crate::schema::{Quantity, Schema};

/// `fit` is on the response scale.
pub fn local_fit(schema: &Schema, fit: &LocalFit, row: ArrayView1<f64>) -> BarChart {
    let noun = narrate::noun(schema, fit.output);
    let in_points = schema.outputs[fit.output].quantity == Quantity::Probability;
    let bar = |&Weight { index, bin, weight, .. }: &Weight| {
        let feature = &schema.features[index];
        let (to, effect) = match in_points {
            true => (100.0 * weight, format!("{} points", narrate::signed(100.0 * weight, 2))),
            false => (weight, narrate::signed(weight, 2)),
        };
        let (label, detail) = (feature.label().to_owned(), narrate::bin(feature, bin, row[index]));
        let mut bar = Bar {
            label,
            detail,
            from: 0.0,
            to,
            effect,
            tone: Tone::of(weight, schema),
            tooltip: String::new(),
        };
        bar.tooltip =
            format!("{}, estimated against patients for whom this is not so.", mention(&bar));
        bar
    };
    let bars: Vec<_> = fit.weights.iter().map(bar).collect();
    let largest: Vec<_> = bars.iter().take(3).map(mention).collect();
    let rows =
        bars.iter().map(|bar| vec![bar.label.clone(), bar.detail.clone(), bar.effect.clone()]);
    BarChart {
        title: format!("LIME's estimate of what moves the {noun} (R² {:.2})", fit.r2),
        summary: format!("LIME's largest estimates: {}.", largest.join("; ")),
        table: Table {
            columns: ["Measure", "This patient", "Estimated effect"].map(Into::into).into(),
            rows: rows.collect(),
        },
        chained: false,
        axis: Axis::Linear,
        axis_label: format!(
            "Change in {noun}{}",
            if in_points { ", in percentage points" } else { "" }
        ),
        bars,
    }
}
