//! LIME's weights, each from zero: they do not add up to anything.

use ndarray::ArrayView1;

use super::{Axis, Bar, Bars, Chart, Drawing, Table, Tone};
use crate::explain::{LocalFit, Weight};
use crate::model::Link;
use crate::narrate::{self, Effect};
use crate::schema::Schema;
use crate::words::{Number, Text, say};

/// `link` leads from the fit's scale to the prediction.
pub fn local_fit(schema: &Schema, link: Link, fit: &LocalFit, row: ArrayView1<f64>) -> Chart {
    let effect = Effect::of(link, schema.shown_quantity(fit.output));
    let bar = |&Weight { index, bin, weight, .. }: &Weight| {
        let feature = &schema.features[index];
        let mut bar = Bar {
            label: narrate::label(feature),
            detail: narrate::bin(feature, bin, row[index]),
            from: 0.0,
            to: if effect == Effect::Points { 100.0 * weight } else { weight },
            effect: effect.text(weight),
            tone: Tone::of(weight, schema, fit.output),
            tooltip: Default::default(),
        };
        bar.tooltip = say!(local_fit_tooltip, bar = bar.mention());
        bar
    };
    let bars: Vec<_> = fit.weights.iter().map(bar).collect();

    let noun = narrate::noun(schema, fit.output);
    let (axis, axis_label) = match effect {
        Effect::Multiplies { noun, slope } => {
            (Axis::Log { origin: 0.0, slope }, say!(local_fit_axis_multiple, noun))
        }
        Effect::Points => (Axis::Linear, say!(local_fit_axis_points, noun)),
        Effect::Adds { .. } => (Axis::Linear, say!(local_fit_axis_change, noun)),
    };
    let method = &fit.provenance.method;
    let predicted = narrate::predicted(schema, fit.output);
    let columns = [say!(plot_measure), say!(local_fit_column_bin), say!(local_fit_column_effect)];
    let cells = |bar: &Bar| vec![bar.label.clone(), bar.detail.clone(), bar.effect.clone()];
    Chart {
        caption: Text::default(),
        title: say!(local_fit_title, method, predicted, r2 = Number::fixed(fit.r2, 2)),
        summary: say!(local_fit_summary, method, largest = Bar::first_few(&bars)),
        table: Table::new(columns, bars.iter().map(cells)),
        drawing: Drawing::Bars(Bars { chained: false, axis, axis_label, bars }),
    }
}
