//! LIME's weights, each from zero: they do not add up to anything.

use ndarray::ArrayView1;

use super::{Axis, Bar, Bars, Chart, Drawing, Table, Tone};
use crate::explain::{LocalFit, Weight};
use crate::model::Model;
use crate::narrate::{self, Effect};

pub fn local_fit(model: &Model, fit: &LocalFit, row: ArrayView1<f64>) -> Chart {
    let (schema, noun) = (&model.schema, narrate::noun(&model.schema, fit.output));
    let link = model.link_from(fit.provenance.scale);
    let effect = Effect::of(link, schema.shown_quantity(fit.output));
    let (axis, axis_label) = match effect {
        Effect::Multiplies { noun, slope } => {
            (Axis::Log { origin: 0.0, slope }, format!("Multiple of the {noun}"))
        }
        Effect::Points => (Axis::Linear, format!("Change in {noun}, in points")),
        Effect::Adds { .. } => (Axis::Linear, format!("Change in {noun}")),
    };
    let bar = |&Weight { index, bin, weight, .. }: &Weight| {
        let feature = &schema.features[index];
        let (to, effect) =
            (if effect == Effect::Points { 100.0 * weight } else { weight }, effect.text(weight));
        let (label, detail) = (feature.label().to_owned(), narrate::bin(feature, bin, row[index]));
        let mut bar = Bar {
            label,
            detail,
            from: 0.0,
            to,
            effect,
            tone: Tone::of(weight, schema, fit.output),
            tooltip: String::new(),
        };
        bar.tooltip =
            format!("{}, estimated against patients for whom this is not so.", bar.mention());
        bar
    };
    let bars: Vec<_> = fit.weights.iter().map(bar).collect();
    let largest: Vec<_> = bars.iter().take(3).map(Bar::mention).collect();
    let rows =
        bars.iter().map(|bar| vec![bar.label.clone(), bar.detail.clone(), bar.effect.clone()]);
    let method = &fit.provenance.method;
    Chart {
        title: format!(
            "{method}'s estimate of what moves the {} (R² {:.2})",
            narrate::predicted(schema, fit.output),
            fit.r2
        ),
        summary: format!("{method}'s largest estimates: {}.", largest.join("; ")),
        table: Table::new(&["Measure", "This patient", "Estimated effect"], rows),
        drawing: Drawing::Bars(Bars { chained: false, axis, axis_label, bars }),
    }
}
