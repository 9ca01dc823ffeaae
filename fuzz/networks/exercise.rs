//! What the targets do with whatever opens.

use bedside_engine::{Gradient, Graph};
use bedside_job::{Progress, finish};
use bedside_recording::prepare::{
    Filter, Fit, ImageSteps, Levels, Pad, Resampling, Resize, SignalSteps, picture,
};
use bedside_recording::{Image, Recording, Signal, read};

/// Larger ones only slow the search down.
const MOST_VALUES: usize = 20_000;

/// A recording that opens must also be prepared, or be refused.
pub fn files(files: &[(&str, &[u8])]) {
    let recordings = read(files).unwrap_or_default().into_iter().map(|named| named.recording);
    for recording in recordings.filter(|recording| recording.size() < MOST_VALUES).take(2) {
        match recording {
            Recording::Signal(own) => signal(&own),
            Recording::Image(own) => image(&own),
            Recording::Prepared(own) => assert_eq!(own.values.len(), own.shape.iter().product()),
        }
    }
}

pub fn signal(signal: &Signal) {
    for resampling in [Resampling::Fourier, Resampling::Linspace] {
        let steps = SignalSteps {
            channels: signal.channels.iter().take(3).map(|channel| channel.name.clone()).collect(),
            hz: 100.0,
            samples: 16,
            resampling: Some(resampling),
            filters: vec![Filter { low: Some(1.0), order: Some(1), ..Filter::default() }],
            pad: Some(Pad::Both),
            ..SignalSteps::default()
        };
        let Ok(fit) = Fit::new(signal, &steps) else { return };
        for window in [0, fit.windows() - 1] {
            fit.faults(signal, window);
            if let Ok(window) = fit.window(signal, window) {
                assert_eq!(window.values.len(), steps.channels.len() * steps.samples);
            }
        }
    }
}

fn image(image: &Image) {
    assert_eq!(image.shown().len(), image.width * image.height * image.channels);
    for (resize, levels) in [(Resize::Pad, Levels::Shown), (Resize::Centre, Levels::MinMax)] {
        let resize = Some(resize);
        let steps =
            ImageSteps { width: 6, height: 4, channels: 1, resize, levels, ..Default::default() };
        if let Ok(picture) = picture(image, &steps) {
            assert!(picture.values.len() == 24 && picture.values.iter().all(|it| it.is_finite()));
        }
    }
}

/// A graph that has been checked must run forward and backward.
pub fn graph(graph: &Graph) {
    let values: usize = graph.nodes().iter().map(|node| node.size()).sum();
    if graph.cost().work > 1_000_000 || values > 10 * MOST_VALUES {
        return;
    }
    let ones = |shape: &[usize]| vec![1.0; shape.iter().product()];
    let inputs: Vec<_> = graph.inputs().iter().map(|input| ones(&input.shape)).collect();
    let to: Vec<_> = graph.inputs().iter().map(|input| input.node).collect();
    let (output, progress) = (&graph.outputs()[0], Progress::default());
    graph.feature_maps();
    let _ = finish(graph.predict(&inputs, &progress));
    if let Ok(tape) = finish(graph.forward(&inputs, &progress)) {
        let seed = ones(&output.shape);
        finish(graph.backward(&tape, output.margin, &seed, &to, &mut Gradient, &progress));
    }
}
