//! The author's encoder and decoder, which make cases that never were.

use bedside_rules::abele::{Autoencoder, Calibration, LONGEST_CODE, Misfit, Pair};
use serde::{Deserialize, Serialize};

use super::{Cases, Network};
use crate::job::Progress;
use crate::stats::spaced;
use crate::words::say;
use crate::{Error, Result};

/// With fewer, their codes' spread is not known.
const FEWEST_CASES: usize = 10;
const MOST_CASES: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct Generator {
    pub pair: Pair,
    /// A hand-over page's, from its author's reference cases.
    pub settled: Option<Calibration>,
}

impl Generator {
    pub fn autoencoder(&self, network: &Network) -> Autoencoder<'_> {
        let scaling = (0..network.form.channels).map(|channel| network.scaling(channel)).collect();
        Autoencoder { pair: &self.pair, layout: network.layout(), scaling }
    }

    pub async fn calibration(
        &self,
        network: &Network,
        reference: Option<&Cases>,
        progress: &Progress,
    ) -> Result<Option<Calibration>> {
        let cases = reference.into_iter().flat_map(Cases::sound);
        let windows: Vec<_> = cases.filter_map(|(_, case)| case.sound_windows().next()).collect();
        if windows.len() < FEWEST_CASES {
            return Ok(self.settled.clone());
        }
        let input = |place: usize| &windows[place].1.inputs[network.input][..];
        let inputs: Vec<_> = spaced(MOST_CASES, windows.len()).into_iter().map(input).collect();
        Ok(Some(self.autoencoder(network).calibration(&inputs, progress).await?))
    }

    pub fn refusal(misfit: Misfit, network: &Network) -> Error {
        let shape = network.written_shape(network.input);
        Error::Refused(match misfit {
            Misfit::Encoder => say!(abele_unfit_encoder, shape),
            Misfit::Decoder => say!(abele_unfit_decoder, shape),
            Misfit::Code(count) => say!(abele_unfit_code, count),
            Misfit::TooLong(count) => say!(abele_long_code, count, most = LONGEST_CODE),
        })
    }
}
