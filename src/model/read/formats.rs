//! The table of formats: all that Bedside opens, and what people take for a model that would open.

use serde::de::IgnoredAny;

use super::file::File;
use super::sklearn::wrapped;
use super::{
    Parts, ReadOptions, advice, catboost, ebm, equation, keras, lifelines, lightgbm, onnx, pmml, r,
    sklearn, statsmodels, xgboost,
};
use crate::format::python::{Heap, Value, pickle, skops};
use crate::format::r::is_r_data;
use crate::format::{archive, hdf5, json, ubjson};
use crate::words::{Text, say};
use crate::{Error, Result};

enum Format {
    /// A file that opens.
    Saved {
        library: &'static str,
        /// What writes it, for someone who chose another kind of file.
        saved_with: &'static [&'static str],
        recognise: fn(&File) -> bool,
        read: fn(&File, &ReadOptions) -> Result<Parts>,
    },
    /// Python's objects, which may be a model with its steps.
    Objects {
        library: &'static str,
        saved_with: &'static [&'static str],
        recognise: fn(&File) -> bool,
        parse: for<'a> fn(&File<'a>) -> Result<Heap<'a>>,
    },
    /// An object of a Python package in a pickle or a skops file, alone or as a pipeline's last step.
    Pickled {
        library: &'static str,
        package: &'static str,
        read: fn(Value, &ReadOptions) -> Result<Parts>,
    },
    /// A text that someone wrote.
    Written { recognise: fn(&File) -> bool, read: fn(&File, &ReadOptions) -> Result<Parts> },
    /// A library whose classes are in scikit-learn's ledger, and so open as that library's do.
    Within { library: &'static str },
    /// A file that does not open.
    Refused { recognise: fn(&File) -> bool, advice: &'static str },
    /// Files that do not open, whose advice depends on what they hold.
    Advised(fn(&File) -> Option<String>),
    /// The same, with advice in the reader's language.
    Foreign(fn(&File) -> Option<Text>),
}

/// The first that recognises a file has it. Texts come last, so that no binary file is decoded as one.
const FORMATS: &[Format] = &[
    // Some of these begin as a pickle does.
    Format::Advised(advice::of_file),
    Format::Foreign(advice::of_statistics_file),
    Format::Objects {
        library: sklearn::LIBRARY,
        saved_with: &["joblib", "pickle"],
        recognise: |file| pickle::is_pickle(file.bytes),
        parse: |file| pickle::read(file.bytes),
    },
    Format::Objects {
        library: sklearn::LIBRARY,
        saved_with: &["skops"],
        recognise: |file| file.has_member(skops::SCHEMA),
        parse: |file| skops::read(file.zip()?),
    },
    Format::Pickled { library: xgboost::LIBRARY, package: "xgboost", read: wrapped::read_xgboost },
    Format::Pickled {
        library: lightgbm::LIBRARY,
        package: "lightgbm",
        read: |model, _| wrapped::read_lightgbm(model),
    },
    Format::Pickled {
        library: catboost::LIBRARY,
        package: "catboost",
        read: |model, _| wrapped::read_catboost(model),
    },
    Format::Within { library: sklearn::survival::LIBRARY },
    Format::Pickled {
        library: lifelines::LIBRARY,
        package: "lifelines",
        read: |model, _| wrapped::read_lifelines(model),
    },
    Format::Pickled {
        library: ebm::LIBRARY,
        package: "interpret",
        read: |model, _| ebm::read_pickled(model),
    },
    Format::Pickled {
        library: statsmodels::LIBRARY,
        package: "statsmodels",
        read: |results, _| statsmodels::read(results),
    },
    Format::Saved {
        library: xgboost::LIBRARY,
        saved_with: &["save_model"],
        recognise: |file| ubjson::is_object(file.bytes),
        read: |file, options| xgboost::read(ubjson::read(file.bytes)?, options.trees),
    },
    Format::Saved {
        library: catboost::LIBRARY,
        saved_with: &["save_model"],
        recognise: |file| catboost::is_binary(file.bytes),
        read: |file, _| catboost::read_binary(file.bytes),
    },
    Format::Saved {
        library: onnx::LIBRARY,
        saved_with: &["save_model"],
        recognise: |file| onnx::is_onnx(file.bytes),
        read: |file, _| onnx::read(file.bytes),
    },
    Format::Saved {
        library: keras::LIBRARY,
        saved_with: &["save_model"],
        recognise: |file| hdf5::is_hdf5(file.bytes),
        read: |file, _| keras::read_hdf5(file.bytes),
    },
    Format::Saved {
        library: keras::LIBRARY,
        saved_with: &["save_model"],
        recognise: |file| file.has_member(keras::WEIGHTS),
        read: |file, _| keras::read_archive(file.zip()?),
    },
    Format::Pickled {
        library: keras::LIBRARY,
        package: "keras",
        read: |model, _| keras::read_pickled(model),
    },
    Format::Pickled {
        library: keras::LIBRARY,
        package: "scikeras",
        read: |model, _| keras::read_pickled(model),
    },
    Format::Saved {
        library: r::LIBRARY,
        saved_with: &["saveRDS"],
        recognise: |file| is_r_data(file.bytes),
        read: |file, options| r::read(file.bytes, options),
    },
    Format::Saved {
        library: xgboost::LIBRARY,
        saved_with: &["save_model"],
        recognise: |file| xgboost::is_binary(file.bytes),
        read: |file, options| xgboost::read_binary(file.bytes, options.trees),
    },
    Format::Refused {
        recognise: |file| xgboost::is_dump(file.text()),
        advice: "This is an XGBoost dump, which lacks the objective and the base_score. \
                 Save the model with save_model(\"model.json\") instead.",
    },
    Format::Saved {
        library: lightgbm::LIBRARY,
        saved_with: &["save_model"],
        recognise: |file| lightgbm::is_text(file.text()),
        read: |file, _| lightgbm::read_text(file.text(), lightgbm::Reading::default()),
    },
    Format::Saved {
        library: xgboost::LIBRARY,
        saved_with: &["save_model"],
        recognise: |file| file.has_json_key("gradient_booster"),
        read: |file, options| xgboost::read_json(file.text(), options.trees),
    },
    Format::Saved {
        library: lightgbm::LIBRARY,
        saved_with: &[],
        recognise: |file| file.has_json_key("num_tree_per_iteration"),
        read: |file, _| lightgbm::read_json(file.text()),
    },
    Format::Saved {
        library: catboost::LIBRARY,
        saved_with: &["save_model"],
        recognise: |file| file.has_json_key("features_info"),
        read: |file, _| catboost::read_json(file.text()),
    },
    Format::Refused {
        recognise: |file| file.has_json_key("class_name") && file.has_json_key("layers"),
        advice: "This describes a Keras model's layers, and has no weights. Join the two:\n\n\
                 model = keras.models.model_from_json(open(\"model.json\").read())\n\
                 model.load_weights(\"model.weights.h5\")\nmodel.save(\"model.keras\")",
    },
    Format::Saved {
        library: ebm::LIBRARY,
        saved_with: &[],
        recognise: |file| file.has_json_key("term_features"),
        read: |file, _| ebm::read_json(file.text()),
    },
    Format::Saved {
        library: pmml::LIBRARY,
        saved_with: &[],
        recognise: |file| pmml::is_pmml(file.text()),
        read: |file, _| pmml::read(file.text()),
    },
    Format::Written {
        recognise: |file| equation::is_equation(file.text()),
        read: |file, _| equation::read(file.bytes),
    },
];

impl Format {
    fn recognises(&self, file: &File) -> bool {
        match self {
            Self::Saved { recognise, .. }
            | Self::Objects { recognise, .. }
            | Self::Written { recognise, .. }
            | Self::Refused { recognise, .. } => recognise(file),
            Self::Advised(advise) => advise(file).is_some(),
            Self::Foreign(advise) => advise(file).is_some(),
            Self::Pickled { .. } | Self::Within { .. } => false,
        }
    }
}

/// What a pickle or a skops file holds. `None` for any other.
pub(super) fn objects<'a>(file: &File<'a>) -> Result<Option<Heap<'a>>> {
    match FORMATS.iter().find(|format| format.recognises(file)) {
        Some(Format::Objects { parse, .. }) => parse(file).map(Some),
        _ => Ok(None),
    }
}

pub(super) fn read(file: &File, options: &ReadOptions) -> Result<Parts> {
    match FORMATS.iter().find(|format| format.recognises(file)) {
        Some(Format::Saved { read, .. } | Format::Written { read, .. }) => read(file, options),
        Some(Format::Objects { parse, .. }) => sklearn::read(parse(file)?.root(), options),
        Some(Format::Advised(advise)) => Err(Error::Unsupported(advise(file).unwrap_or_default())),
        Some(Format::Foreign(advise)) => Err(Error::Refused(advise(file).unwrap_or_default())),
        Some(Format::Refused { advice, .. }) => Err(Error::Unsupported((*advice).to_owned())),
        _ => Err(Error::Refused(describe_unknown(file)?.then(what_opens()))),
    }
}

/// The model in an object of another library than scikit-learn. `None` for anything else.
pub(super) fn read_pickled(object: Value, options: &ReadOptions) -> Result<Option<Parts>> {
    for format in FORMATS {
        if let Format::Pickled { package, read, .. } = format
            && *package == object.package_and_class().0
        {
            return read(object, options).map(Some);
        }
    }
    Ok(None)
}

/// Whether a dropped file is meant as a model, sound or not. Any archive is taken for one.
pub fn looks_like_model(bytes: &[u8]) -> bool {
    let file = File::new(bytes);
    archive::is_compressed(bytes)
        || archive::is_zip(bytes)
        || FORMATS.iter().any(|format| format.recognises(&file))
}

/// The libraries whose models open, by the names that are the same in every language.
pub fn libraries() -> Vec<&'static str> {
    distinct(FORMATS.iter().filter_map(|format| match *format {
        Format::Saved { library, .. }
        | Format::Objects { library, .. }
        | Format::Within { library }
        | Format::Pickled { library, .. } => Some(library),
        Format::Written { .. }
        | Format::Refused { .. }
        | Format::Advised(_)
        | Format::Foreign(_) => None,
    }))
}

/// An error if the file is not even whole, which may be why it is not recognised.
fn describe_unknown(file: &File) -> Result<Text> {
    if archive::is_zip(file.bytes) {
        file.zip()?;
        Ok(say!(unknown_archive))
    } else if file.text().starts_with('{') {
        json::read::<IgnoredAny>(file.text())?;
        Ok(say!(unknown_json))
    } else if file.text().is_empty() {
        Err(Error::Empty)
    } else if file.text().starts_with("version https://git-lfs.") {
        Err(Error::Refused(say!(unknown_lfs_pointer)))
    } else {
        Ok(say!(unknown_file))
    }
}

fn what_opens() -> Text {
    let tools = FORMATS.iter().flat_map(|format| match *format {
        Format::Saved { saved_with, .. } | Format::Objects { saved_with, .. } => saved_with,
        _ => &[],
    });
    let tools = distinct(tools.copied());
    let (libraries, tools) = (any_of(&libraries()), any_of(&tools));
    say!(unknown_what_opens, libraries, tools)
}

fn distinct(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut found = Vec::new();
    for name in names {
        if !found.contains(&name) {
            found.push(name);
        }
    }
    found
}

fn any_of(names: &[&str]) -> Text {
    Text::any_of(names.iter().copied().map(Text::verbatim))
}
