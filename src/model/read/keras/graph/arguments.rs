//! What one call of a layer is given. Keras 2 and Keras 3 write it differently.

use std::collections::HashMap;

use bedside_engine::Value;
use serde_json::Value as Json;

use super::super::network::{CONSTANT, malformed, ports};
use super::super::options::{Described, has};
use super::masks::Mask;
use crate::Result;
use crate::error::quoted;

#[derive(Clone, Copy)]
pub enum Operand {
    Tensor(Value),
    Number(f32),
}

#[derive(Default)]
pub struct Arguments {
    /// In the order of the layer's parameters, with any list opened out.
    pub operands: Vec<Operand>,
    /// One for each operand.
    pub masks: Vec<Mask>,
    pub is_causal: bool,
    /// Of one of TensorFlow's functions.
    pub axis: Option<f64>,
}

/// The keywords by which a class may be given tensors, in the order of its parameters.
fn parameters(class: &str) -> &'static str {
    match class {
        "LSTM" | "GRU" | "SimpleRNN" | "Bidirectional" => "initial_state",
        "MultiHeadAttention" => "query value key",
        "TFOpLambda" => "x y",
        _ => "inputs",
    }
}

/// The keywords for the masks of the first operands. `mask` may be a list of them.
const MASKS: &str = "query_mask value_mask key_mask";

impl Arguments {
    pub fn new(
        layer: Described,
        call: &Json,
        given: Vec<Value>,
        passed: &HashMap<Value, Mask>,
    ) -> Result<Self> {
        let mask = |operand: &Operand| match operand {
            Operand::Tensor(value) => passed.get(value).copied().unwrap_or(Mask::None),
            Operand::Number(_) => Mask::None,
        };
        if call.is_null() {
            // A second tensor is the mask that a sequence within a model was called with.
            if given.len() > 1 && parameters(layer.class) == "initial_state" {
                return Err(layer.refused("a mask from outside its Sequential"));
            }
            let operands: Vec<_> = given.into_iter().map(Operand::Tensor).collect();
            return Ok(Self {
                masks: operands.iter().map(mask).collect(),
                operands,
                ..Self::default()
            });
        }
        let tensors: HashMap<_, _> = ports(call)?.into_iter().zip(given).collect();
        let mut operands = Vec::new();
        let mut add = |saved: &Json, most: usize| {
            let found = ports(saved)?;
            for port in found.iter().take(most) {
                operands.push(Operand::Tensor(*tensors.get(port).ok_or_else(malformed)?));
            }
            match saved.as_f64() {
                Some(number) => operands.push(Operand::Number(number as f32)),
                None if found.is_empty() && !saved.is_null() => {
                    return Err(layer.refused("an argument that is neither a tensor nor a number"));
                }
                None => {}
            }
            Ok(())
        };
        let keywords = if let Some(positional) = call["args"].as_array() {
            positional.iter().try_for_each(|saved| add(saved, usize::MAX))?;
            &call["kwargs"]
        } else {
            // Each entry of Keras 2 is a tensor, and then the keywords of the whole call.
            let listed = call.as_array().filter(|_| !call[0].is_string());
            let entries = listed.map_or(std::slice::from_ref(call), Vec::as_slice);
            for entry in entries {
                let entry = entry.get(0).filter(|first| first.is_string()).and(Some(entry));
                let entry = entry.ok_or_else(|| layer.refused("lists within its arguments"))?;
                add(if entry[0] == CONSTANT { &entry[2] } else { entry }, 1)?;
            }
            &entries.first().ok_or_else(malformed)?[3]
        };
        let parameters = parameters(layer.class);
        parameters.split(' ').try_for_each(|name| add(&keywords[name], usize::MAX))?;
        let mut masks: Vec<_> = operands.iter().map(mask).collect();
        for (place, mask) in masks.iter_mut().enumerate() {
            let saved = match &keywords["mask"] {
                Json::Array(listed) if !listed.first().is_some_and(Json::is_string) => {
                    listed.get(place)
                }
                Json::Null => MASKS.split(' ').nth(place).map(|name| &keywords[name]),
                only => (place == 0).then_some(only),
            };
            let saved = saved.filter(|saved| !saved.is_null());
            match saved.map(ports).transpose()?.unwrap_or_default()[..] {
                [] if saved.is_some() => return Err(layer.refused("a mask that is not a tensor")),
                [] => {}
                [port] => *mask = Mask::Known(*tensors.get(&port).ok_or_else(malformed)?),
                _ => return Err(layer.refused("those masks")),
            }
        }
        let axis = keywords["axis"].as_f64().filter(|_| layer.class == "TFOpLambda");
        for (name, value) in keywords.as_object().into_iter().flatten() {
            let is_known = has(parameters, name)
                || has("name mask", name)
                || has(MASKS, name)
                || (name == "axis" && axis.is_some())
                || (name == "use_causal_mask" && layer.class.ends_with("Attention"));
            let is_off = |value: &Json| matches!(value, Json::Null | Json::Bool(false));
            let are_off = value.as_array().is_some_and(|items| items.iter().all(is_off));
            if !is_known && !is_off(value) && !are_off {
                return Err(layer.refused(&format!("the argument {}", quoted(name))));
            }
        }
        Ok(Self { operands, masks, axis, is_causal: keywords["use_causal_mask"] == true })
    }

    pub fn tensors(&self, layer: Described) -> Result<Vec<Value>> {
        let tensor = |operand: &Operand| match operand {
            Operand::Tensor(value) => Ok(*value),
            Operand::Number(_) => Err(layer.refused("a number as an operand")),
        };
        self.operands.iter().map(tensor).collect()
    }

    pub fn only(&self, layer: Described) -> Result<Value> {
        match self.tensors(layer)?[..] {
            [only] => Ok(only),
            _ => Err(layer.refused("other than one input")),
        }
    }
}
