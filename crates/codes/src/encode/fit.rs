//! Whether a card says all that a model's inputs need, and nothing against them.

use super::{Encoder, Input};
use crate::{Encoding, Error, Fill, Result, Role, Steps, Tree, Vocabulary};

fn require(holds: bool, key: &'static str, why: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::unfit(key, why)) }
}

/// The model's, which the card's must not contradict.
fn settled(
    declared: Option<usize>,
    said: Option<usize>,
    key: &'static str,
) -> Result<Option<usize>> {
    require(said != Some(0), key, "it must be more than 0")?;
    match (declared, said) {
        (Some(declared), Some(said)) if declared != said => {
            Err(Error::unfit(key, format!("the model takes {declared}")))
        }
        _ => Ok(declared.or(said)),
    }
}

impl Encoder {
    /// One of the `inputs` has the role `Codes`, or else `Measures`.
    pub fn new(steps: Steps, inputs: Vec<Input>) -> Result<Self> {
        let with = |role| inputs.iter().find(|input| input.role == Some(role));
        let card = &steps.history;
        let encoding = match with(Role::Codes) {
            Some(_) if steps.vocabulary.is_empty() => {
                return Err(Error::Unsaid("input.vocabulary"));
            }
            Some(_) => card.encoding.ok_or(Error::Unsaid("input.history.encoding"))?,
            None => {
                require(steps.vocabulary.is_empty(), "vocabulary", "no input takes codes")?;
                Encoding::MultiHot
            }
        };
        let main =
            with(Role::Codes).or(with(Role::Measures)).ok_or(Error::Unsaid("input.roles"))?;
        let axis = |place: usize| main.shape.get(place).copied().flatten();
        let rank = if matches!(encoding, Encoding::List | Encoding::Bag) { 2 } else { 3 };
        if main.shape.len() != rank {
            let why = format!("it makes {rank} axes, and the model takes {}", main.shape.len());
            return Err(Error::unfit("history.encoding", why));
        }
        let visits = axis(1).filter(|_| encoding != Encoding::Bag);
        let length = settled(visits, steps.length, "length")?;
        let slots = axis(2).filter(|_| encoding == Encoding::Indices);
        let slots = settled(slots, card.slots, "history.slots")?;
        let vocabulary = Vocabulary::new(&steps)?;
        let tree = Tree::new(&vocabulary, &card.tree)?;
        let encoder = Self { steps, vocabulary, tree, inputs, encoding, length, slots };
        encoder.check_keys()?;
        encoder.check_measures()?;
        encoder.check_shapes()?;
        Ok(encoder)
    }

    fn check_keys(&self) -> Result<()> {
        let (card, encoding) = (&self.steps.history, self.encoding);
        let is_bag = encoding == Encoding::Bag;
        let is_list = encoding == Encoding::List;
        let idle = [
            ("history.counts", card.counts.is_some() && !is_bag),
            ("history.slots", card.slots.is_some() && encoding != Encoding::Indices),
            ("history.start", card.start.is_some() && !is_list),
            ("history.separator", card.separator.is_some() && !is_list),
            ("history.measures", !card.measures.is_empty() && (is_list || is_bag)),
            ("roles", is_bag && self.inputs.iter().filter_map(|own| own.role).count() > 1),
        ];
        for (key, is_idle) in idle {
            require(!is_idle, key, "it does not go with this encoding")?;
        }
        let is_padded = self.length.is_some() && !is_bag;
        let pads_indices = encoding == Encoding::Indices || is_list && is_padded;
        let unsaid = [
            ("input.history.order", card.order.is_none() && !is_bag),
            ("input.history.counts", card.counts.is_none() && is_bag),
            ("input.padding", self.steps.padding.is_none() && is_padded),
            ("input.padToken", self.vocabulary.pad.is_none() && pads_indices),
        ];
        if let Some((key, _)) = unsaid.into_iter().find(|own| own.1) {
            return Err(Error::Unsaid(key));
        }
        require(card.days.per.is_none_or(|per| per > 0.0), "history.days", "per must be over 0")?;
        let is_whole = card.characters.is_none_or(|count| (3..=7).contains(&count));
        require(is_whole, "history.characters", "it must be from 3 to 7")?;
        let specials = usize::from(card.start.is_some()) + usize::from(card.separator.is_some());
        require(
            self.most().is_none_or(|it| it > specials),
            "length",
            "it leaves no room for a code",
        )
    }

    fn check_measures(&self) -> Result<()> {
        const KEY: &str = "history.measures";
        let measures = &self.steps.history.measures;
        if measures.is_empty() && (self.has(Role::Measures) || self.has(Role::MeasureMask)) {
            return Err(Error::Unsaid("input.history.measures"));
        }
        let has_room = self.appended() == 0 || self.encoding == Encoding::MultiHot;
        require(has_room, KEY, "no input has the role \"measures\"")?;
        for (place, own) in measures.iter().enumerate() {
            let is_new = measures[..place].iter().all(|earlier| earlier.name != own.name);
            require(is_new && !own.name.is_empty(), KEY, "each needs a name of its own")?;
            require(own.std.is_none_or(|std| std > 0.0), KEY, "each std must be over 0")?;
            let lacks_mean = own.fill == Some(Fill::Mean) && own.mean.is_none();
            require(!lacks_mean, KEY, "one is filled with its mean, and has none")?;
        }
        Ok(())
    }

    fn check_shapes(&self) -> Result<()> {
        // Two lengths, since a free one must not be fixed by a further input.
        for shapes in [self.shapes(2), self.shapes(3)] {
            for (input, shape) in self.inputs.iter().zip(shapes).filter(|own| own.0.role.is_some())
            {
                let mut axes = input.shape.iter().zip(&shape).skip(1);
                let unlike =
                    axes.find_map(|(&own, &made)| Some((own.filter(|&it| it != made)?, made)));
                let key = match input.role {
                    Some(Role::Codes) => "vocabulary",
                    Some(Role::Measures) => "history.measures",
                    _ => "roles",
                };
                if let Some((declared, made)) = unlike {
                    let why = format!("it makes {made} values where the model takes {declared}");
                    return Err(Error::unfit(key, why));
                }
                require(shape.len() <= input.shape.len().max(1), key, "an input has too few axes")?;
            }
        }
        Ok(())
    }
}
