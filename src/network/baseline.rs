//! What a case is compared with.

use bedside_recording::prepare::Normalise;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Cases, Network, Window};
use crate::stats::{extent, mean};
use crate::words::{Text, say};
use crate::{Error, Result};

/// The input that a map starts from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "MapBaseline")]
pub enum Baseline {
    /// A flat line, an even grey, or padding in place of each code or token.
    #[default]
    Neutral,
    /// Of every prepared input.
    Zeros,
    Black,
    Blurred,
    /// Of the reference cases.
    Average,
}

impl Baseline {
    /// But for zeros, further inputs stay the patient's own.
    pub fn inputs(
        self,
        network: &Network,
        window: &Window,
        reference: Option<&Cases>,
    ) -> Result<Vec<Vec<f32>>> {
        let inputs = &window.inputs;
        match self {
            Self::Neutral if network.has_items() => return Ok(network.blanked(window, &|_| true)),
            Self::Black | Self::Blurred | Self::Average if network.has_items() => {
                let advice = r#"The baseline of codes or tokens is "neutral" or "zeros"."#;
                return Err(Error::Argument(advice.to_owned()));
            }
            _ => {}
        }
        let (own, form) = (&inputs[network.input], &network.form);
        let level = |(channel, plane): (usize, &[f32])| {
            vec![self.level(network, channel, plane); plane.len()]
        };
        let mut inputs = inputs.to_vec();
        match self {
            Self::Zeros => inputs.iter_mut().for_each(|own| own.fill(0.0)),
            Self::Blurred => {
                inputs[network.input] = bedside_attribution::blurred(own, &network.layout())
            }
            Self::Average => inputs[network.input] = average(network, reference)?,
            Self::Neutral | Self::Black => {
                let planar = form.planar(own);
                let levels: Vec<_> =
                    planar.chunks(form.points()).enumerate().flat_map(level).collect();
                inputs[network.input] = form.in_model_layout(&levels);
            }
        }
        Ok(inputs)
    }

    fn level(self, network: &Network, channel: usize, plane: &[f32]) -> f32 {
        let values = || plane.iter().map(|&value| f64::from(value));
        let [centre, std] = network.scaling(channel);
        match (network.is_of_images(), network.card().normalise) {
            (true, None) => ((if self == Self::Black { 0.0 } else { 0.5 }) - centre) / std,
            (true, _) if self == Self::Black => extent(values())[0] as f32,
            // After these, zero is the lowest value, and no level that the patient has.
            (true, _) | (_, Some(Normalise::MinMax | Normalise::MinMaxTogether)) => {
                mean(values()) as f32
            }
            _ => 0.0,
        }
    }

    /// As it would stand in a sentence: "a flat line".
    pub fn name(self, network: &Network) -> Text {
        match self {
            Self::Neutral if !network.card().history.measures.is_empty() => {
                let is_centred =
                    network.card().history.measures.iter().all(|own| own.mean.is_some());
                let has_codes = !network.card().vocabulary.is_empty();
                say!(baseline_no_measures, has_codes, is_centred)
            }
            Self::Neutral if network.has_items() => {
                say!(baseline_blank, kind = super::spelt(&network.form.kind))
            }
            Self::Neutral | Self::Black if !network.is_of_images() => say!(baseline_flat),
            Self::Neutral => say!(baseline_grey),
            Self::Black => say!(baseline_black),
            Self::Zeros => say!(baseline_zeros),
            Self::Blurred => say!(baseline_blurred, is_image = network.is_of_images()),
            Self::Average => say!(baseline_average),
        }
    }
}

fn average(network: &Network, reference: Option<&Cases>) -> Result<Vec<f32>> {
    let cases = reference.into_iter().flat_map(Cases::sound);
    let mut sums = vec![0.0; network.form.size()];
    let mut count = 0.0;
    for (_, window) in cases.filter_map(|(_, case)| case.sound_windows().next()) {
        let values = sums.iter_mut().zip(&window.inputs[network.input]);
        values.for_each(|(sum, &value)| *sum += f64::from(value));
        count += 1.0;
    }
    if count == 0.0 {
        return Err(Error::Refused(say!(needs_cohort_first)));
    }
    Ok(sums.into_iter().map(|sum| (sum / count) as f32).collect())
}
