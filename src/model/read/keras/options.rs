//! A layer as its file describes it, and the options that each class may have.

use serde_json::Value as Json;

use super::Release;
use crate::error::quoted;
use crate::model::read::unread;
use crate::{Error, Result};

pub type Classes = [(&'static str, &'static str)];

/// Each class that a table can go through, with its options. Those that the readers do not ask for act only in training.
const CLASSES: &Classes = &[
    ("InputLayer", "sparse ragged optional"),
    ("Dense", "units activation use_bias lora_rank lora_alpha"),
    ("Activation", "activation"),
    ("ReLU", "max_value negative_slope threshold"),
    ("LeakyReLU", "alpha negative_slope"),
    ("ELU", "alpha"),
    ("PReLU", "shared_axes"),
    ("Softmax", "axis"),
    ("BatchNormalization", "axis epsilon center scale momentum synchronized renorm_momentum"),
    ("LayerNormalization", "axis epsilon center scale"),
    ("Normalization", "axis mean variance invert"),
    ("Rescaling", "scale offset"),
    ("Flatten", "data_format"),
    ("Reshape", "target_shape"),
    ("Concatenate", "axis"),
    ("Add Subtract Multiply Average Maximum Minimum Identity", ""),
    ("Dropout AlphaDropout GaussianDropout GaussianNoise", "rate noise_shape seed stddev"),
    ("ActivityRegularization", "l1 l2"),
];

/// The least by which `Normalization` divides.
pub const LEAST_SPREAD: f64 = 1e-7;

const COMMON: &str = "name trainable dtype batch_input_shape batch_shape input_dtype autocast";
const TRAINING: [&str; 3] = ["_initializer", "_regularizer", "_constraint"];
const PACKAGES: [&str; 3] = ["keras", "tf_keras", "tensorflow"];

#[derive(Clone, Copy)]
pub struct Described<'a> {
    pub class: &'a str,
    pub options: &'a Json,
    pub release: Release,
}

impl<'a> Described<'a> {
    /// Refuses a class that is not Keras' own.
    pub fn new(saved: &'a Json, release: Release) -> Result<Self> {
        let class =
            saved["class_name"].as_str().ok_or_else(|| Error::damaged("a layer has no class"))?;
        let package = saved["module"].as_str().and_then(|module| module.split('.').next());
        // A class that was defined in the script itself has a module of null.
        let is_foreign =
            saved.get("module").is_some() && !package.is_some_and(|own| PACKAGES.contains(&own));
        if is_foreign || class.contains('>') {
            return Err(own_code(class));
        }
        Ok(Self { class, options: &saved["config"], release })
    }

    pub fn is_model(self) -> bool {
        is_model(self.class)
    }

    pub fn name(self) -> &'a str {
        self.options["name"].as_str().unwrap_or_default()
    }

    /// Refuses a layer, or an option, that a table cannot go through.
    pub fn check(self) -> Result<()> {
        self.check_options(&[]).unwrap_or_else(|| Err(unknown_layer(self.class)))?;
        match self.element() {
            "float32" | "float64" => Ok(()),
            "int32" | "int64" if self.class == "InputLayer" => Ok(()),
            _ => Err(self.unusual_element()),
        }
    }

    /// Refuses an unknown option that is switched on. `None` for a class that is neither a table's
    /// nor among `more`.
    pub fn check_options(self, more: &Classes) -> Option<Result<()>> {
        let (_, known) =
            more.iter().chain(CLASSES).find(|(classes, _)| has(classes, self.class))?;
        for (option, value) in self.options.as_object().into_iter().flatten() {
            let is_known = has(known, option)
                || has(COMMON, option)
                || TRAINING.iter().any(|ending| option.ends_with(ending));
            if !is_known && !matches!(value, Json::Null | Json::Bool(false)) {
                return Some(Err(unread::unknown(super::LIBRARY, option)));
            }
        }
        Some(Ok(()))
    }

    pub fn unusual_element(self) -> Error {
        Error::Unsupported(format!(
            "The Keras layer {} computes in {}, which Bedside cannot reproduce. Build the same \
             model in float32, and copy its weights:\n\n{COPY}",
            quoted(self.name()),
            quoted(self.element())
        ))
    }

    /// The type in which it computes.
    pub fn element(self) -> &'a str {
        let dtype = &self.options["dtype"];
        dtype.as_str().or(dtype["config"]["name"].as_str()).unwrap_or(if dtype.is_null() {
            "float32"
        } else {
            "?"
        })
    }

    pub fn is_set(self, option: &str, usual: bool) -> bool {
        self.options[option].as_bool().unwrap_or(usual)
    }

    /// A number or a list of them. Empty if the option is absent.
    pub fn numbers(self, option: &str) -> Result<Vec<f64>> {
        let mut numbers = Vec::new();
        let mut pending = vec![&self.options[option]];
        while let Some(value) = pending.pop() {
            match plain(value) {
                Json::Null => {}
                Json::Number(number) => numbers.extend(number.as_f64()),
                Json::Array(items) => pending.extend(items.iter().rev()),
                _ => return Err(self.refused(&format!("that {option}"))),
            }
        }
        Ok(numbers)
    }

    pub fn number(self, option: &str) -> Result<Option<f64>> {
        match self.numbers(option)?[..] {
            [] => Ok(None),
            [number] => Ok(Some(number)),
            _ => Err(self.refused(&format!("that {option}"))),
        }
    }

    pub fn refused(self, setting: &str) -> Error {
        Error::Unsupported(format!(
            "Bedside cannot reproduce the Keras layer {}, a {} with {setting}. Build the same \
             model from the layers that the manual lists, and copy its weights:\n\n{COPY}",
            quoted(self.name()),
            self.class,
        ))
    }
}

/// Whether `name` is among `names`, which spaces part.
pub fn has(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub fn is_model(class: &str) -> bool {
    matches!(class, "Sequential" | "Functional" | "Model")
}

/// Without the wrapping that Keras gives a tuple, an array or a tensor.
pub fn plain(value: &Json) -> &Json {
    match value["class_name"].as_str() {
        Some("__numpy__" | "__tensor__") => &value["config"]["value"],
        Some("__tuple__") => value.get("items").unwrap_or(&value["config"]["value"]),
        _ => value,
    }
}

/// The shape that a `Reshape` gives `width` values. A length of -1 takes what the others leave.
pub fn reshaped(target: &[f64], width: usize) -> Option<Vec<usize>> {
    let known: f64 = target.iter().filter(|&&length| length != -1.0).product();
    let length =
        |&length: &f64| (if length == -1.0 { width as f64 / known } else { length }) as usize;
    let shape: Vec<_> = target.iter().map(length).collect();
    (shape.iter().copied().fold(1, usize::saturating_mul) == width).then_some(shape)
}

const COPY: &str = "rebuilt.set_weights(model.get_weights())\nrebuilt.save(\"model.keras\")";

pub fn own_code(name: &str) -> Error {
    Error::Unsupported(format!(
        "This Keras model uses {}, whose code Bedside does not run. Build the same model from \
         Keras' own layers, such as Rescaling, Normalization or Activation, and copy its \
         weights:\n\n{COPY}",
        quoted(name)
    ))
}

fn unknown_layer(class: &str) -> Error {
    const NOT_DENSE: [&str; 9] = [
        "Conv",
        "Pooling",
        "LSTM",
        "GRU",
        "RNN",
        "Bidirectional",
        "Attention",
        "TimeDistributed",
        "Embedding",
    ];
    const ENCODERS: [&str; 5] =
        ["Lookup", "CategoryEncoding", "Discretization", "Hash", "DenseFeatures"];
    let is_among = |kinds: &[&str]| kinds.iter().any(|kind| class.contains(kind));
    let advice = if is_among(&NOT_DENSE) {
        "For a table, Bedside opens only dense networks. If this one reads a signal or an image, \
         say so in its card's `input`. Or open the dense layers that follow it by themselves, with \
         its outputs as their inputs:"
    } else if is_among(&ENCODERS) {
        "Bedside does not read Keras' encoders. Save the layers that follow them, and give \
         Bedside the encoded columns:"
    } else {
        return own_code(class);
    };
    Error::Unsupported(format!(
        "This Keras model has the layer {}. {advice}\n\n\
         first = model.get_layer(\"NAME OF THE FIRST DENSE LAYER\")\n\
         keras.Model(first.input, model.outputs).save(\"model.keras\")",
        quoted(class)
    ))
}
