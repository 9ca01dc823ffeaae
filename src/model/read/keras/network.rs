//! How a model's layers are joined: in sequence, or each to those that it names.

use std::collections::{HashMap, HashSet};

use serde_json::Value as Json;

use super::Release;
use super::options::{Described, own_code, plain};
use super::weights::Weights;
use crate::{Error, Result, limits};

/// A layer's name, which of its calls, and which of that call's outputs.
pub type Port<'a> = (&'a str, usize, usize);

/// Refuses a layer that a reader cannot follow.
pub type Check = fn(Described) -> Result<()>;

/// Keras 2 names this in place of a layer, for an operand that is a number.
pub const CONSTANT: &str = "_CONSTANT_VALUE";

/// What turns layers into a graph.
pub trait Follower {
    type Tensor;

    /// Accounts for a step.
    fn spend(&mut self) -> Result<()>;

    fn copy(&mut self, tensor: &Self::Tensor) -> Result<Self::Tensor>;

    /// A layer's outputs. It is `given` a tensor for each of the [`ports`] of `call`, which is null in a sequence.
    fn follow(
        &mut self,
        layer: Described,
        weights: &Weights,
        call: &Json,
        given: Vec<Self::Tensor>,
    ) -> Result<Vec<Self::Tensor>>;
}

pub struct Network<'a> {
    layers: Vec<Member<'a>>,
    /// Places in `layers`, by name.
    places: HashMap<&'a str, usize>,
    /// Both are empty for a sequence.
    inputs: Vec<Port<'a>>,
    outputs: Vec<Port<'a>>,
    /// The shape with which a sequence was built, if no layer declares one.
    built_with: &'a Json,
}

struct Member<'a> {
    layer: Described<'a>,
    weights: Weights<'a>,
    /// What each call of it is given.
    calls: &'a [Json],
    /// The number by which the first of them is known.
    first_call: usize,
    /// If it is itself a model.
    inner: Option<Network<'a>>,
}

pub struct Input<'a> {
    pub name: &'a str,
    /// Without the first axis, which is the patients'.
    pub shape: Vec<Option<usize>>,
    pub element: &'a str,
}

impl Input<'_> {
    pub fn fixed_shape(&self) -> Result<Vec<usize>> {
        self.shape.iter().map(|length| length.ok_or_else(not_a_table)).collect()
    }
}

pub fn malformed() -> Error {
    Error::damaged("its layers are not joined up")
}

/// Every `[name, call, output]` in `saved`. Releases wrap them in different ways.
pub fn ports(saved: &Json) -> Result<Vec<Port<'_>>> {
    let mut found = Vec::new();
    let mut pending = vec![saved];
    while let Some(value) = pending.pop() {
        match value {
            Json::Array(items) => match &items[..] {
                [name, _, _, rest @ ..] if name == CONSTANT => pending.extend(rest),
                [Json::String(name), Json::Number(call), Json::Number(output), rest @ ..] => {
                    let (call, output) =
                        call.as_u64().zip(output.as_u64()).ok_or_else(malformed)?;
                    found.push((name.as_str(), call as usize, output as usize));
                    pending.extend(rest);
                }
                _ => pending.extend(items.iter().rev()),
            },
            Json::Object(_) if value["training"] == true => return Err(always_training()),
            Json::Object(entries) => pending.extend(entries.values().rev()),
            _ => {}
        }
    }
    Ok(found)
}

fn always_training() -> Error {
    Error::Unsupported(
        "A layer of this Keras model is called with training=True, so its predictions vary from \
         one call to the next. Build the same model without that argument, and copy its weights:\n\n\
         rebuilt.set_weights(model.get_weights())\nrebuilt.save(\"model.keras\")"
            .to_owned(),
    )
}

impl<'a> Network<'a> {
    pub fn new(
        saved: &'a Json,
        weights: &Weights<'a>,
        release: Release,
        check: Check,
        depth: usize,
    ) -> Result<Self> {
        limits::ESTIMATOR_NESTING.check(depth)?;
        let model = Described::new(saved, release)?;
        // Before Keras 2.2.3, a sequence's description is only its list of layers.
        let listed = model.options.as_array().or(model.options["layers"].as_array());
        let listed = listed.filter(|_| model.is_model()).ok_or_else(|| own_code(model.class))?;
        limits::HDF5_OBJECTS.check(listed.len())?;
        let described = listed.iter().map(|layer| Described::new(layer, release));
        let described = described.collect::<Result<Vec<_>>>()?;
        for layer in described.iter().filter(|layer| !layer.is_model()) {
            check(*layer)?;
        }
        let keys: Vec<_> = described.iter().map(|layer| (layer.class, layer.name())).collect();
        let mut layers = Vec::new();
        for ((saved, layer), weights) in listed.iter().zip(described).zip(weights.of_layers(&keys)?)
        {
            let inner =
                layer.is_model().then(|| Self::new(saved, &weights, release, check, depth + 1));
            let calls = saved["inbound_nodes"].as_array().map_or(&[][..], Vec::as_slice);
            layers.push(Member { layer, weights, calls, first_call: 0, inner: inner.transpose()? });
        }
        let outputs = ports(&model.options["output_layers"])?;
        if layers.is_empty() || outputs.is_empty() != (model.class == "Sequential") {
            return Err(malformed());
        }
        // In some releases, a model's own making counts as its first call. Then none names call 0.
        if layers.iter().any(|member| member.inner.is_some() && member.calls.len() > 1) {
            let mut named = outputs.clone();
            for saved in listed {
                named.extend(ports(&saved["inbound_nodes"])?);
            }
            let from_zero: HashSet<_> =
                named.iter().filter(|port| port.1 == 0).map(|port| port.0).collect();
            for member in layers.iter_mut().filter(|member| member.inner.is_some()) {
                member.first_call = usize::from(!from_zero.contains(member.layer.name()));
            }
        }
        Ok(Self {
            layers,
            places: keys.iter().enumerate().map(|(place, &(_, name))| (name, place)).collect(),
            inputs: ports(&model.options["input_layers"])?,
            outputs,
            built_with: &model.options["build_input_shape"],
        })
    }

    fn member(&self, name: &str) -> Result<&Member<'a>> {
        self.places.get(name).map(|&place| &self.layers[place]).ok_or_else(malformed)
    }

    /// The names of the layers that make its outputs.
    pub fn output_names(&self) -> Vec<&'a str> {
        match self.outputs[..] {
            [] => vec![self.layers[self.layers.len() - 1].layer.name()],
            _ => self.outputs.iter().map(|&(name, ..)| name).collect(),
        }
    }

    pub fn inputs(&self) -> Result<Vec<Input<'a>>> {
        if !self.outputs.is_empty() {
            let input = |&(name, ..): &Port<'a>| {
                let layer = self.member(name)?.layer;
                Ok(input(layer, name, declared_shape(layer).ok_or_else(not_a_table)?))
            };
            return self.inputs.iter().map(input).collect();
        }
        let first = &self.layers[0];
        let shape = match (
            declared_shape(first.layer).or_else(|| row_shape(self.built_with)),
            &first.inner,
        ) {
            (Some(shape), _) => shape,
            (None, Some(inner)) => return inner.inputs(),
            (None, None) => self.width_by_weights()?,
        };
        Ok(vec![input(first.layer, "", shape)])
    }

    /// A sequence that declares no shape takes as many columns as its first weights do.
    fn width_by_weights(&self) -> Result<Vec<Option<usize>>> {
        for member in self
            .layers
            .iter()
            .take_while(|member| !matches!(member.layer.class, "Flatten" | "Reshape"))
        {
            if let Some(&width) =
                member.weights.arrays()?.first().and_then(|first| first.shape.first())
            {
                return Ok(vec![Some(width)]);
            }
        }
        Err(not_a_table())
    }

    /// Makes output `wanted`, or every output, from the `given` inputs.
    pub fn follow<F: Follower>(
        &self,
        follower: &mut F,
        given: Vec<F::Tensor>,
        wanted: Option<usize>,
    ) -> Result<Vec<F::Tensor>> {
        if self.outputs.is_empty() {
            let mut tensors = given;
            for member in &self.layers {
                tensors = member.follow(follower, &Json::Null, tensors, wanted.and(Some(0)))?;
            }
            return Ok(tensors);
        }
        if given.len() != self.inputs.len() {
            return Err(malformed());
        }
        let outputs = match wanted {
            Some(place) => self.outputs.get(place..=place).ok_or_else(malformed)?,
            None => &self.outputs,
        };
        let mut made: HashMap<_, _> = self.inputs.iter().copied().zip(given).collect();
        let mut entered = HashSet::new();
        // A deep network has too many layers in a row to recurse through.
        let mut pending: Vec<_> = outputs.iter().rev().map(|&port| (port, false)).collect();
        while let Some((port, is_ready)) = pending.pop() {
            follower.spend()?;
            if made.contains_key(&port) {
                continue;
            }
            let (name, number, output) = port;
            let member = self.member(name)?;
            let call = member.call(number).ok_or_else(malformed)?;
            let sources = ports(call)?;
            if is_ready {
                let (given, only) = (copies(follower, &made, &sources)?, wanted.and(Some(output)));
                let first = only.filter(|_| member.inner.is_some()).unwrap_or(0);
                for (place, tensor) in
                    member.follow(follower, call, given, only)?.into_iter().enumerate()
                {
                    made.insert((name, number, first + place), tensor);
                }
            } else if entered.insert(port) {
                pending.push((port, true));
                pending.extend(sources.into_iter().rev().map(|source| (source, false)));
            } else {
                return Err(malformed());
            }
        }
        copies(follower, &made, outputs)
    }
}

fn copies<'a, F: Follower>(
    follower: &mut F,
    made: &HashMap<Port<'a>, F::Tensor>,
    ports: &[Port<'a>],
) -> Result<Vec<F::Tensor>> {
    ports.iter().map(|port| follower.copy(made.get(port).ok_or_else(malformed)?)).collect()
}

impl<'a> Member<'a> {
    fn call(&self, number: usize) -> Option<&'a Json> {
        match self.calls {
            [only] => Some(only),
            calls => calls.get(number.checked_sub(self.first_call)?),
        }
    }

    fn follow<F: Follower>(
        &self,
        follower: &mut F,
        call: &Json,
        given: Vec<F::Tensor>,
        wanted: Option<usize>,
    ) -> Result<Vec<F::Tensor>> {
        follower.spend()?;
        match &self.inner {
            Some(inner) => inner.follow(follower, given, wanted),
            None => follower.follow(self.layer, &self.weights, call, given),
        }
    }
}

fn input<'a>(layer: Described<'a>, name: &'a str, shape: Vec<Option<usize>>) -> Input<'a> {
    Input { name, shape, element: layer.element() }
}

fn declared_shape(layer: Described) -> Option<Vec<Option<usize>>> {
    row_shape(&layer.options["batch_shape"])
        .or_else(|| row_shape(&layer.options["batch_input_shape"]))
}

fn row_shape(saved: &Json) -> Option<Vec<Option<usize>>> {
    let axes = plain(saved).as_array()?.get(1..)?;
    Some(axes.iter().map(|length| length.as_u64()?.try_into().ok()).collect())
}

fn not_a_table() -> Error {
    Error::Unsupported(
        "This Keras model does not say how many columns it takes. Begin it with \
         keras.Input(shape=(COLUMNS,)), copy its weights with set_weights, and save it again."
            .to_owned(),
    )
}
