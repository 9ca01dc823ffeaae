//! Activations, by name or as layers.

use serde_json::Value as Json;

use super::options::{Described, own_code};
use crate::Result;
use crate::model::estimator::Activation;

/// An option that is an activation: a name, a function's description, or a layer.
pub fn of_option(layer: Described, option: &str) -> Result<Activation> {
    let saved = &layer.options[option];
    match saved {
        Json::Null => Ok(Activation::Identity),
        Json::String(name) => named(name, layer),
        _ if saved["class_name"] == "function" => {
            let name = saved["config"].as_str().unwrap_or_default();
            let module = saved["module"].as_str().unwrap_or_default();
            // Keras 3 files any function that it does not export under `builtins`.
            let is_known = module.starts_with("keras")
                || module.starts_with("tensorflow")
                || ["softmax_v2", "leaky_relu"].contains(&name);
            if is_known { named(name, layer) } else { Err(own_code(name)) }
        }
        _ => {
            let inner = Described::new(saved, layer.release)?;
            inner.check()?;
            of_layer(inner)?.ok_or_else(|| layer.refused("that layer as its activation"))
        }
    }
}

fn named(name: &str, layer: Described) -> Result<Activation> {
    Ok(match name {
        "linear" => Activation::Identity,
        "relu" => Activation::Relu,
        "relu6" => Activation::Clamp(0.0, 6.0),
        "leaky_relu" => Activation::Leaky(0.2),
        "elu" | "celu" => Activation::Elu(1.0),
        "selu" => Activation::Selu,
        "tanh" => Activation::Tanh,
        "hard_tanh" => Activation::Clamp(-1.0, 1.0),
        "sigmoid" => Activation::Logistic,
        "hard_sigmoid" if layer.release < (3, 0) => Activation::HardLogistic(0.2),
        "hard_sigmoid" => Activation::HardLogistic(1.0 / 6.0),
        "softmax" | "softmax_v2" => Activation::Softmax,
        "softplus" => Activation::Softplus,
        "softsign" => Activation::Softsign,
        "swish" | "silu" => Activation::Swish,
        "hard_swish" | "hard_silu" => Activation::HardSwish,
        // An earlier one is the author's, and may be the approximation.
        "gelu" if layer.release >= (2, 4) => Activation::Gelu,
        "mish" => Activation::Mish,
        "exponential" | "exp" => Activation::Exp,
        other => return Err(own_code(other)),
    })
}

/// `None` for a layer that does more than activate.
pub fn of_layer(layer: Described) -> Result<Option<Activation>> {
    let slope = layer.number("negative_slope")?.or(layer.number("alpha")?);
    Ok(Some(match layer.class {
        "Activation" => of_option(layer, "activation")?,
        "Softmax" if layer.numbers("axis")? == [-1.0] || layer.numbers("axis")? == [1.0] => {
            Activation::Softmax
        }
        "Softmax" => return Err(layer.refused("that axis")),
        "LeakyReLU" => Activation::Leaky(slope.unwrap_or(0.3)),
        "ELU" => Activation::Elu(slope.unwrap_or(1.0)),
        "ReLU" => match (
            slope.unwrap_or(0.0),
            layer.number("max_value")?,
            layer.number("threshold")?.unwrap_or(0.0),
        ) {
            (0.0, None, 0.0) => Activation::Relu,
            (0.0, Some(most), 0.0) => Activation::Clamp(0.0, most),
            (slope, None, 0.0) => Activation::Leaky(slope),
            _ => return Err(layer.refused("a threshold, or both a slope and a ceiling")),
        },
        _ => return Ok(None),
    }))
}
