//! A signal's default map, gathered: on the median beat, and as a table of channels by waves or periods.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::atlas::{self, Atlas};
use super::drawn::{self, Channels, Shading};
use super::shares::{self, Shares};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::network::{AboutCase, CaseContext};
use crate::present::Panel;
use crate::words::say;
use crate::{Error, Result};

/// The median beat has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct MedianBeatOptions {}

/// The table of channels has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct WavesOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct ShadedBeat {
    /// How many beats it is the median of.
    pub beats: usize,
    /// Each lead's samples, in the card's order and unit.
    pub leads: Vec<Vec<f32>>,
    /// The mean of those beats' maps, lead after lead.
    pub map: Vec<f32>,
    #[serde(skip)]
    waves: Vec<u8>,
    #[serde(skip)]
    shares: Shares,
}

impl Method for MedianBeatOptions {
    type Context = CaseContext;
    type Output = ShadedBeat;

    fn place() -> Option<Place> {
        Place::folded(Section::Where, say!(beat_question), Some(say!(beat_chart)))
    }

    fn applies(context: &CaseContext) -> Applies {
        Applies::when(median(&Atlas::of(context)).is_some())
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<ShadedBeat> {
        let shares = Shares::of(context, progress).await?;
        let median = median(&shares.atlas).ok_or_else(|| Error::Refused(say!(region_no_beats)))?;
        let leads = shares.map.values.chunks(shares.atlas.length());
        let map = leads.flat_map(|lead| median.mean(lead)).collect();
        let waves = bedside_ecg::waves(std::slice::from_ref(&median.beat), median.leads[0].len());
        let waves = waves.into_iter().map(|wave| wave as u8).collect();
        Ok(ShadedBeat { beats: median.starts.len(), leads: median.leads, map, waves, shares })
    }

    fn provenance(&self, found: &ShadedBeat, _: &CaseContext) -> Vec<Provenance> {
        vec![found.shares.provenance.clone()]
    }

    fn present(&self, found: &ShadedBeat, about: &AboutCase, panel: &mut Panel) {
        let Shares { atlas, .. } = &found.shares;
        let samples = found.leads.iter().map(Vec::as_slice).collect();
        let channels = Channels { samples, runs: atlas::runs(&found.waves), is_beat: true };
        let map = Shading { values: found.map.clone(), extent: vec![found.waves.len()] };
        let tooltips = shares::tooltips(atlas, &found.shares.sums, about);
        let drawing = drawn::trace(atlas, channels, &map, shares::key(about), &tooltips);
        let all = atlas.beats().map_or(0, <[_]>::len);
        panel.guide(say!(beat_guide, count = found.beats, all));
        panel.chart(say!(beat_chart), found.shares.chart(say!(beat_chart), drawing, about));
        panel.error = shares::error(found.shares.gap, about);
    }
}

impl Method for WavesOptions {
    type Context = CaseContext;
    type Output = Shares;

    fn place() -> Option<Place> {
        Place::folded(Section::Where, say!(waves_question), Some(say!(waves_chart)))
    }

    fn applies(context: &CaseContext) -> Applies {
        Applies::when(context.network.form.extent.len() == 1)
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<Shares> {
        Shares::of(context, progress).await
    }

    fn provenance(&self, found: &Shares, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Shares, about: &AboutCase, panel: &mut Panel) {
        let title = say!(map_title, predicted = about.predicted());
        let full = shares::largest(&found.sums);
        let chart = shares::matrix(title, &found.atlas, &found.sums, full, about);
        panel.guide(shares::unit_note(about));
        panel.chart(
            say!(waves_chart),
            chart.captioned(shares::unit_note(about), [&found.provenance]),
        );
        panel.hint(found.atlas.caution().then(found.small_print(about)));
        panel.error = shares::error(found.gap, about);
    }
}

fn median(atlas: &Atlas) -> Option<bedside_ecg::MedianBeat> {
    let leads: Vec<_> = atlas.window().shown.chunks(atlas.length()).collect();
    bedside_ecg::median_beat(&leads, atlas.beats()?, atlas.hz?)
}
