//! Where a file keeps each layer's arrays.

use std::collections::HashMap;

use super::options::is_model;
use crate::error::quoted;
use crate::format::hdf5::{Array, Hdf5};
use crate::order::Order;
use crate::{Error, Result, limits};

/// Releases have named the group of a model's layers differently.
const CONTAINERS: [&str; 4] =
    ["layers", "_layer_checkpoint_dependencies", "_layers", "_functional/_operations"];

/// The arrays of one model's layers, or of one layer.
#[derive(Clone)]
pub struct Weights<'a> {
    file: &'a Hdf5<'a>,
    place: Place,
}

#[derive(Clone)]
enum Place {
    /// An `.h5` file has a group for each of the outermost layers, under its name.
    Named,
    /// That group lists the paths of its arrays, with those of any layers within it.
    Listed(Vec<String>),
    /// A `.keras` file has groups at every level, named after classes and numbered in order.
    Numbered(String),
}

impl<'a> Weights<'a> {
    pub fn by_name(file: &'a Hdf5<'a>) -> Self {
        Self { file, place: Place::Named }
    }

    pub fn by_class(file: &'a Hdf5<'a>, group: &str) -> Self {
        Self { file, place: Place::Numbered(group.to_owned()) }
    }

    /// Those of each of a model's layers, which are given in order by class and name.
    pub fn of_layers(&self, layers: &[(&str, &str)]) -> Result<Vec<Self>> {
        let places: Vec<_> = match &self.place {
            Place::Named => {
                layers.iter().map(|(_, name)| self.listed(name)).collect::<Result<_>>()?
            }
            Place::Listed(paths) => {
                let bytes = paths.iter().map(String::len).sum();
                limits::FILE_BYTES.check_product(&[layers.len(), bytes])?;
                limits::NODES.check_product(&[layers.len(), paths.len(), 10])?;
                within(paths, layers)
            }
            Place::Numbered(group) => self.numbered(group, layers)?,
        };
        Ok(places.into_iter().map(|place| Self { file: self.file, place }).collect())
    }

    /// Those of a layer that this one holds under the attribute `name`. An `.h5` file does not part them.
    pub fn part(&self, name: &str) -> Self {
        match &self.place {
            Place::Numbered(group) => Self::by_class(self.file, &format!("{group}/{name}")),
            _ => self.clone(),
        }
    }

    /// Its own arrays, and then those of each of its `parts` that it has.
    pub fn arrays_with(&self, parts: &[&str]) -> Result<Vec<Array>> {
        let mut arrays = self.arrays()?;
        for part in parts.iter().filter(|_| matches!(self.place, Place::Numbered(_))) {
            arrays.extend(self.part(part).arrays()?);
        }
        Ok(arrays)
    }

    /// In the order in which the layer made them.
    pub fn arrays(&self) -> Result<Vec<Array>> {
        let paths = match &self.place {
            Place::Named => Vec::new(),
            Place::Listed(paths) => paths.clone(),
            Place::Numbered(group) => {
                let count = self.file.members(&format!("{group}/vars"))?.len();
                (0..count).map(|number| format!("{group}/vars/{number}")).collect()
            }
        };
        let arrays = paths.iter().map(|path| self.file.array(path)).collect::<Result<Vec<_>>>()?;
        if !arrays.iter().flat_map(|array| &array.numbers).all(|number| number.is_finite()) {
            return Err(Error::damaged("one of its weights is not a number"));
        }
        Ok(arrays)
    }

    fn listed(&self, layer: &str) -> Result<Place> {
        let group = format!("/model_weights/{layer}");
        let names = if self.file.has(&group) {
            self.file.texts(&group, "weight_names")?
        } else {
            Vec::new()
        };
        limits::FILE_BYTES.check_product(&[group.len(), names.len(), 100])?;
        Ok(Place::Listed(names.iter().map(|name| format!("{group}/{name}")).collect()))
    }

    fn numbered(&self, model: &str, layers: &[(&str, &str)]) -> Result<Vec<Place>> {
        // For each class, its layers' numbers and groups.
        let mut groups = HashMap::<_, Vec<(usize, _)>>::new();
        for container in CONTAINERS.map(|name| format!("{model}/{name}")) {
            for name in self.file.members(&container)? {
                let numbered = name
                    .rsplit_once('_')
                    .and_then(|(class, number)| Some((class, number.parse().ok()?)));
                let (class, number) = numbered.unwrap_or((name, 0));
                let listed = groups.entry(class.replace('_', "")).or_default();
                listed.push((number, format!("{container}/{name}")));
            }
            if !groups.is_empty() {
                break;
            }
        }
        for listed in groups.values_mut() {
            listed.order_by(|a, b| b.cmp(a));
        }
        let mut next = |class: &str| groups.get_mut(&class.to_lowercase())?.pop();
        let places = layers.iter().map(|(class, _)| {
            next(class).map_or(Place::Listed(Vec::new()), |(_, group)| Place::Numbered(group))
        });
        let places = places.collect();
        // With one left over, the others may have gone to the wrong layers.
        match groups.iter().find(|(class, left)| *class != "inputlayer" && !left.is_empty()) {
            Some((class, _)) => {
                Err(Error::damaged(format!("it has weights for no layer, of {}", quoted(class))))
            }
            None => Ok(places),
        }
    }
}

/// A path is the outer layer's group, the names of the layers within, and the array's own name.
fn within(paths: &[String], layers: &[(&str, &str)]) -> Vec<Place> {
    let is_in =
        |path: &str, name: &str| name.len() < path.len() && path.contains(&format!("/{name}/"));
    // A name may itself have slashes: `Conv/BatchNorm/gamma` is not an array of `Conv`.
    let slashed: Vec<_> =
        layers.iter().map(|layer| layer.1).filter(|name| name.contains('/')).collect();
    let longest = |path: &String| {
        slashed.iter().filter(|name| is_in(path, name)).map(|name| name.len()).max()
    };
    let longest: Vec<_> = paths.iter().map(longest).collect();
    let own = |&(class, name): &(&str, &str)| {
        // Keras 2 leaves a model's own name out of the paths.
        let is_own = |(path, longest): &(&String, &Option<usize>)| {
            is_model(class) || (is_in(path, name) && longest.unwrap_or(0) <= name.len())
        };
        Place::Listed(paths.iter().zip(&longest).filter(is_own).map(|own| own.0.clone()).collect())
    };
    layers.iter().map(own).collect()
}

pub fn wrong_weights() -> Error {
    Error::damaged("a layer's weights do not match its description")
}
