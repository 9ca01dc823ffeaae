//! A model's inputs for one row of tokens or bases.

use bedside_tokens::{self as tokens, Frame};

use crate::Result;
use crate::network::{DeclaredInput, Encoded};
use crate::schema::{CardProblem, InputCard, InputRole, Side};
use crate::words::{Text, say};

pub(in crate::network) struct Inputs {
    declared: Vec<DeclaredInput>,
    main: usize,
    roles: Vec<(usize, InputRole)>,
}

/// Those that are longer than 1, or free, after the batch's.
fn long_axes(input: &DeclaredInput) -> Vec<Option<usize>> {
    input.shape.iter().skip(1).copied().filter(|&own| own != Some(1)).collect()
}

impl Inputs {
    pub fn new(card: &InputCard, declared: &[DeclaredInput], main: usize) -> Result<Self> {
        let mut roles = Vec::new();
        for (input, own) in declared.iter().enumerate() {
            let Some(&role) = card.roles.get(&own.name) else { continue };
            let axes = match role {
                InputRole::Lengths => Some(0),
                InputRole::Mask | InputRole::PaddingMask => Some(1),
                InputRole::Segments | InputRole::Positions => Some(1),
                _ => None,
            };
            if axes != Some(long_axes(own).len()) {
                let message = say!(tokens_role_unsuited, name = Text::quoted(&own.name));
                return Err(CardProblem::at("input.roles", message).into());
            }
            roles.push((input, role));
        }
        Ok(Self { declared: declared.to_vec(), main, roles })
    }

    pub fn main(&self) -> usize {
        self.main
    }

    pub fn axes(&self) -> Vec<Option<usize>> {
        long_axes(&self.declared[self.main])
    }

    /// The main input does not have the shape that the card implies.
    pub fn misfit(&self, key: &str) -> crate::Error {
        let shape = self.declared[self.main].written();
        CardProblem::at(key, say!(tokens_shape_unsuited, key, shape)).into()
    }

    /// `fixed` is the model's own length, if it has one.
    pub fn frame(&self, card: &InputCard, fixed: Option<usize>) -> Result<Frame> {
        if fixed.zip(card.length).is_some_and(|(fixed, stated)| fixed != stated) {
            return Err(self.misfit("input.length"));
        }
        let side = |side| if side == Side::Start { tokens::Side::Start } else { tokens::Side::End };
        let fixed = fixed.or(card.length);
        Ok(Frame {
            length: fixed.or(card.max_length),
            is_fixed: fixed.is_some(),
            padding: fixed.and(card.padding).map(side),
            truncation: card.truncation.map(side),
            pad_token: card.pad_token.clone(),
            unknown_token: card.unknown_token.clone(),
            is_channels_first: false,
        })
    }

    /// Its items and findings are left for the caller.
    pub fn filled(&self, own: &tokens::Encoded) -> Encoded {
        let count = self.declared.len();
        let mut all = Encoded {
            inputs: vec![Vec::new(); count],
            shapes: vec![Vec::new(); count],
            owners: vec![Vec::new(); count],
            ..Encoded::default()
        };
        let mut put = |input: usize, values: Vec<f32>| {
            let axes = self.declared[input].shape.iter().enumerate();
            let length = |(axis, length): (usize, &Option<usize>)| {
                length.unwrap_or(if axis == 0 { 1 } else { own.places })
            };
            all.shapes[input] = axes.map(length).collect();
            all.inputs[input] = values;
        };
        put(self.main, own.values.clone());
        for &(input, role) in &self.roles {
            let value = |place: usize| match role {
                InputRole::Mask => f32::from(own.used.contains(&place)),
                InputRole::PaddingMask => f32::from(!own.used.contains(&place)),
                InputRole::Positions => place as f32,
                InputRole::Lengths => own.used.len() as f32,
                _ => 0.0,
            };
            let places = if role == InputRole::Lengths { 1 } else { own.places };
            put(input, (0..places).map(value).collect());
        }
        all.owners[self.main].clone_from(&own.owners);
        all
    }

    /// What is done about the length, in words.
    pub fn steps(frame: &Frame) -> Vec<Text> {
        let Some(length) = frame.length else { return Vec::new() };
        let is_start = |side| side == tokens::Side::Start;
        let cut =
            frame.truncation.map(|side| say!(tokens_step_cut, length, at_start = is_start(side)));
        let padded =
            frame.padding.map(|side| say!(tokens_step_padded, length, at_start = is_start(side)));
        cut.into_iter().chain(padded).collect()
    }
}
