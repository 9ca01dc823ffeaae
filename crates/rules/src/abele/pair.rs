//! An encoder and a decoder, joined to a model's input.
//!
//! Their files say neither which scale they work in, nor which of a variational encoder's outputs is
//! the mean. So each [`Convention`] is tried, and the one that reconstructs best is taken.

use bedside_attribution::Layout;
use bedside_engine::{Graph, Result};
use bedside_job::Progress;
use bedside_stats::mean;
use serde::{Deserialize, Serialize};

/// The most numbers in a code. A tree finds nothing among more.
pub const LONGEST_CODE: usize = 1024;
/// The cases that a convention is tried on.
const MOST_TRIALS: usize = 4;

/// Why two graphs are not an autoencoder of the model's input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Misfit {
    /// It does not take that input, and nothing else.
    Encoder,
    /// It does not take one code and give that input.
    Decoder,
    /// The encoder gives no code of this length, which is the decoder's.
    Code(usize),
    TooLong(usize),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pair {
    encoder: Graph,
    decoder: Graph,
}

/// What the pair takes and gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Scale {
    /// As the model does.
    Prepared,
    /// From before the model's mean and deviation: for a picture, from 0 to 1.
    Unscaled,
    /// A picture from 0 to 255.
    Bytes,
    /// A picture from −1 to 1.
    Signed,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Convention {
    pub scale: Scale,
    /// The encoder's output that has the code, and where in it the code starts.
    output: usize,
    start: usize,
}

/// All that is learned from reference cases. It has nothing of any one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Calibration {
    pub convention: Convention,
    /// The mean and the deviation of each number of the code.
    pub spread: Vec<[f64; 2]>,
    pub cases: usize,
}

/// It takes and gives prepared input, in the model's layout.
pub struct Autoencoder<'a> {
    pub pair: &'a Pair,
    pub layout: Layout,
    /// The model's mean and deviation, for each channel.
    pub scaling: Vec<[f32; 2]>,
}

/// Of a tensor that holds the model's input. A flat one is taken to be in the model's order.
fn layout_of(shape: &[usize], model: &Layout) -> Option<Layout> {
    let long = |axes: &[usize]| Vec::from_iter(axes.iter().copied().filter(|&own| own != 1));
    let (channels, extent) = (&[model.channels][..], &model.extent[..]);
    let fits = |&last: &bool| {
        let axes = if last { [extent, channels] } else { [channels, extent] };
        long(shape) == long(&axes.concat()) || long(shape) == [model.size()]
    };
    let channels_last = [model.channels_last, !model.channels_last].into_iter().find(fits)?;
    Some(Layout { channels_last, ..model.clone() })
}

impl Pair {
    pub fn check_encoder(encoder: &Graph, model: &Layout) -> std::result::Result<(), Misfit> {
        match encoder.inputs() {
            [input] if layout_of(&input.shape, model).is_some() => Ok(()),
            _ => Err(Misfit::Encoder),
        }
    }

    pub fn check_decoder(decoder: &Graph, model: &Layout) -> std::result::Result<(), Misfit> {
        let [input] = decoder.inputs() else { return Err(Misfit::Decoder) };
        layout_of(&decoder.outputs()[0].shape, model).ok_or(Misfit::Decoder)?;
        match input.shape.iter().product() {
            length @ ..=LONGEST_CODE if length > 0 => Ok(()),
            length => Err(Misfit::TooLong(length)),
        }
    }

    pub fn new(
        encoder: Graph,
        decoder: Graph,
        model: &Layout,
    ) -> std::result::Result<Self, Misfit> {
        Self::check_encoder(&encoder, model)?;
        Self::check_decoder(&decoder, model)?;
        let pair = Self { encoder, decoder };
        if pair.codes().is_empty() { Err(Misfit::Code(pair.code_length())) } else { Ok(pair) }
    }

    pub fn code_length(&self) -> usize {
        self.decoder.inputs()[0].shape.iter().product()
    }

    /// The multiply-adds of encoding, and of decoding.
    pub fn work(&self) -> [u64; 2] {
        [self.encoder.cost().work, self.decoder.cost().work]
    }

    /// Where the code may be: an output of its length, or half of one that has its variances too.
    fn codes(&self) -> Vec<(usize, usize)> {
        let length = self.code_length();
        let mut places = Vec::new();
        for (place, output) in self.encoder.outputs().iter().enumerate() {
            let size: usize = output.shape.iter().product();
            if size == length || size == 2 * length {
                places.extend((0..size).step_by(length).map(|start| (place, start)));
            }
        }
        places
    }
}

impl Autoencoder<'_> {
    /// What a prepared value is multiplied by, and what is then added.
    fn line(&self, scale: Scale, channel: usize) -> [f32; 2] {
        let [centre, deviation] = self.scaling[channel];
        match scale {
            Scale::Prepared => [1.0, 0.0],
            Scale::Unscaled => [deviation, centre],
            Scale::Bytes => [255.0 * deviation, 255.0 * centre],
            Scale::Signed => [2.0 * deviation, 2.0 * centre - 1.0],
        }
    }

    fn layout_of(&self, shape: &[usize]) -> Layout {
        layout_of(shape, &self.layout).expect("the pair was made for this input")
    }

    /// With no noise: a variational encoder's mean.
    pub async fn encode(
        &self,
        input: &[f32],
        how: Convention,
        progress: &Progress,
    ) -> Result<Vec<f64>> {
        let encoder = &self.pair.encoder;
        let given = self.layout_of(&encoder.inputs()[0].shape).fill(&|channel, position| {
            let [gain, offset] = self.line(how.scale, channel);
            input[self.layout.index(channel, position)] * gain + offset
        });
        let outputs = encoder.predict(&[given], progress).await?;
        let code = &outputs[how.output][how.start..][..self.pair.code_length()];
        Ok(code.iter().map(|&value| value.into()).collect())
    }

    pub async fn decode(
        &self,
        code: &[f64],
        scale: Scale,
        progress: &Progress,
    ) -> Result<Vec<f32>> {
        let decoder = &self.pair.decoder;
        let code = code.iter().map(|&value| value as f32).collect();
        let outputs = decoder.predict(&[code], progress).await?;
        let layout = self.layout_of(&decoder.outputs()[0].shape);
        Ok(self.layout.fill(&|channel, position| {
            let [gain, offset] = self.line(scale, channel);
            (outputs[0][layout.index(channel, position)] - offset) / gain
        }))
    }

    /// R²: the share of the input's variance about its channels' means that a reconstruction keeps.
    pub fn likeness(&self, input: &[f32], reconstruction: &[f32]) -> f64 {
        let (mut error, mut scatter) = (0.0, 0.0);
        for channel in 0..self.layout.channels {
            let places = (0..self.layout.positions()).map(|at| self.layout.index(channel, at));
            let centre = mean(places.clone().map(|at| input[at].into()));
            for at in places {
                error += f64::from(input[at] - reconstruction[at]).powi(2);
                scatter += (f64::from(input[at]) - centre).powi(2);
            }
        }
        1.0 - error / scatter
    }

    /// The one that reconstructs the first few of `inputs` best.
    pub async fn convention(&self, inputs: &[&[f32]], progress: &Progress) -> Result<Convention> {
        let scales = [Scale::Prepared, Scale::Unscaled, Scale::Bytes, Scale::Signed];
        let scales = &scales[..if self.layout.is_signal() { 2 } else { 4 }];
        let mut tried = Vec::new();
        for (index, &scale) in scales.iter().enumerate() {
            let progress = progress.part(index, scales.len()).still();
            for (output, start) in self.pair.codes() {
                let how = Convention { scale, output, start };
                let mut error = 0.0;
                for input in inputs.iter().take(MOST_TRIALS) {
                    let code = self.encode(input, how, &progress).await?;
                    let made = self.decode(&code, scale, &progress).await?;
                    error += mean(input.iter().zip(made).map(|(a, b)| f64::from(a - b).powi(2)));
                }
                tried.push((how, error.min(f64::INFINITY)));
            }
        }
        Ok(tried.iter().min_by(|a, b| a.1.total_cmp(&b.1)).expect("a pair has a code").0)
    }

    pub async fn calibration(&self, inputs: &[&[f32]], progress: &Progress) -> Result<Calibration> {
        let convention = self.convention(inputs, &progress.part(0, 4)).await?;
        let mut codes = Vec::new();
        for (index, input) in inputs.iter().enumerate() {
            let progress = progress.rest(1, 4).part(index, inputs.len());
            codes.push(self.encode(input, convention, &progress).await?);
        }
        let spread = |place: usize| {
            let centre = mean(codes.iter().map(|code| code[place]));
            [centre, mean(codes.iter().map(|code| (code[place] - centre).powi(2))).sqrt()]
        };
        let spread = (0..self.pair.code_length()).map(spread).collect();
        Ok(Calibration { convention, spread, cases: inputs.len() })
    }
}
