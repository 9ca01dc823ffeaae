//! Which axes of a network's input are channels, and which are time or space.

use bedside_recording::prepare::Layout;

use crate::Result;
use crate::schema::{CardProblem, InputCard, InputKind};
use crate::words::{Text, say};

/// One of a model's inputs, as its file declares it.
#[derive(Debug, Clone, PartialEq, serde::Serialize, tsify::Tsify)]
#[tsify(missing_as_null)]
pub struct DeclaredInput {
    pub name: String,
    /// Null for a length that is free. The first is the batch's.
    pub shape: Vec<Option<usize>>,
    /// Whether it takes whole numbers, as indices are.
    #[serde(skip)]
    pub is_whole: bool,
    /// Of the table that they are looked up in, if they are. Only a model that has been lowered says.
    #[serde(skip)]
    pub rows: Option<usize>,
}

/// What a network takes. Codes and tokens have one channel, and all their axes as the extent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Form {
    pub kind: InputKind,
    pub channels: usize,
    /// `[samples]`, or `[height, width]`.
    pub extent: Vec<usize>,
    pub is_channels_last: bool,
}

/// The places of an input's axes. Any other has a length of 1.
pub struct Axes {
    pub kind: InputKind,
    pub channel: Option<usize>,
    pub extent: Vec<usize>,
}

impl From<&bedside_onnx::Input> for DeclaredInput {
    fn from(input: &bedside_onnx::Input) -> Self {
        let is_whole = input.element == bedside_onnx::Element::Integer;
        Self { name: input.name.clone(), shape: input.shape.clone(), is_whole, rows: None }
    }
}

impl DeclaredInput {
    /// The place of the signal or image: the card's choice, or else the one with the most axes.
    pub fn main(inputs: &[Self], card: &InputCard) -> Result<usize> {
        let Some(name) = &card.name else {
            let is_open = |&own: &usize| {
                let name = &inputs[own].name;
                !card.others.contains_key(name) && !card.roles.contains_key(name)
            };
            let open = (0..inputs.len()).rev().filter(is_open);
            let is_no_mask = |own: usize| !inputs[own].name.to_lowercase().contains("mask");
            let size = |own: usize| {
                inputs[own]
                    .shape
                    .iter()
                    .fold(1, |size: usize, own| size.saturating_mul(own.unwrap_or(usize::MAX)))
            };
            let main =
                open.max_by_key(|&own| (is_no_mask(own), inputs[own].shape.len(), size(own)));
            return Ok(
                main.ok_or_else(|| CardProblem::at("input.others", say!(card_input_all_others)))?
            );
        };
        let names = || Text::listed(inputs.iter().map(|own| &own.name));
        let unknown = || {
            CardProblem::at(
                "input.name",
                say!(card_unknown_end, name = Text::quoted(name), names = names()),
            )
        };
        Ok(inputs.iter().position(|own| own.name == *name).ok_or_else(unknown)?)
    }

    pub fn has_time_or_space(&self) -> bool {
        self.shape.len() > 2
    }

    /// Whether it has the type and the shape of a list of codes or tokens, or of one for each visit.
    pub fn seems_of_indices(&self) -> bool {
        self.is_whole && matches!(self.shape[..], [_, length] | [_, length, _] if length != Some(1))
    }

    /// "[?, 12, 1000]"
    pub fn written(&self) -> Text {
        let length = |own: &Option<usize>| own.map_or("?".to_owned(), |own| own.to_string());
        Text::verbatim(format!("[{}]", Vec::from_iter(self.shape.iter().map(length)).join(", ")))
    }

    pub fn axes(&self, card: &InputCard) -> Result<Axes> {
        let mut long: Vec<_> =
            (1..self.shape.len()).filter(|&axis| self.shape[axis] != Some(1)).collect();
        let seems_image = self.shape.len() > 3 && long.len() > 1;
        let likeliest = match self.seems_of_indices() {
            true if self.has_time_or_space() => InputKind::Visits,
            true => InputKind::Text,
            false if seems_image => InputKind::Image,
            false => InputKind::Signal,
        };
        let kind = card.kind.unwrap_or(likeliest);
        if kind.has_items() {
            return Ok(Axes { kind, channel: None, extent: (1..self.shape.len()).collect() });
        }
        let rank = if kind == InputKind::Image { 2 } else { 1 };
        if long.len() == rank {
            return Ok(Axes { kind, channel: None, extent: long });
        }
        if long.len() != rank + 1 {
            let is_image = kind == InputKind::Image;
            let message = say!(card_input_wrong_shape, is_image, shape = self.written());
            return Err(CardProblem::at("input.kind", message).into());
        }
        let place = if self.has_channels_last([long[0], long[rank]], card)? { rank } else { 0 };
        Ok(Axes { kind, channel: Some(long.remove(place)), extent: long })
    }

    fn has_channels_last(&self, ends: [usize; 2], card: &InputCard) -> Result<bool> {
        if let Some(layout) = card.layout {
            return Ok(layout == Layout::ChannelsLast);
        }
        let [first, last] = ends.map(|axis| self.shape[axis]);
        let listed = Some(card.channels.len());
        // Input that comes prepared gives the same numbers either way.
        if first == last && !card.channels.is_empty() {
            let message = say!(card_input_needs_layout, shape = self.written());
            return Err(CardProblem::at("input.layout", message).into());
        }
        if first != last && (first == listed || last == listed) {
            return Ok(last == listed);
        }
        Ok(last.unwrap_or(usize::MAX) < first.unwrap_or(usize::MAX))
    }
}

impl Form {
    /// `shape` is the input's, with every length settled.
    pub fn new(axes: &Axes, shape: &[usize]) -> Self {
        Self {
            kind: axes.kind,
            channels: axes.channel.map_or(1, |axis| shape[axis]),
            extent: axes.extent.iter().map(|&axis| shape[axis]).collect(),
            is_channels_last: axes.channel.is_some_and(|axis| axis > axes.extent[0]),
        }
    }

    /// How many samples or pixels one channel has.
    pub fn points(&self) -> usize {
        self.extent.iter().product()
    }

    pub fn size(&self) -> usize {
        self.channels * self.points()
    }

    /// From the model's layout to one channel after another.
    pub fn planar(&self, values: &[f32]) -> Vec<f32> {
        self.transposed(values, self.channels)
    }

    pub fn in_model_layout(&self, planar: &[f32]) -> Vec<f32> {
        self.transposed(planar, self.points())
    }

    fn transposed(&self, values: &[f32], columns: usize) -> Vec<f32> {
        if !self.is_channels_last {
            return values.to_vec();
        }
        (0..columns).flat_map(|column| values[column..].iter().step_by(columns).copied()).collect()
    }
}

/// `shape` with its free lengths from an array of such inputs, if the array can be one.
pub(super) fn lengths_in(array: &[usize], shape: &[Option<usize>]) -> Option<Vec<Option<usize>>> {
    let own = array.get(array.len().checked_sub(shape.len().checked_sub(1)?)?..)?;
    let fits =
        shape[1..].iter().zip(own).all(|(declared, own)| declared.is_none_or(|it| it == *own));
    (fits && array.len() <= shape.len())
        .then(|| [1].iter().chain(own).map(|&own| Some(own)).collect())
}
