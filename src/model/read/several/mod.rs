//! A model in several parts: with its steps in one dict or tuple, or with them in other files.
//!
//! 1. `contents` finds the parts, and `selection` those that are used.
//! 2. `order` and `route` work out which columns go through which step.
//! 3. `join` puts the model, of whatever library, behind the steps.
//! 4. `doubts` says what is left for the user to confirm.

mod contents;
mod doubts;
mod files;
mod fit;
mod join;
mod listing;
mod matching;
mod order;
mod route;
mod selection;
mod step;
mod whole;

pub use files::{check_part, looks_like_part};

use super::file::File;
use super::{Parts, ReadOptions, formats, sklearn};
use crate::error::{listed, quoted};
use crate::format::python::Value;
use crate::format::{self, archive};
use crate::model::PartFile;
use crate::{Error, Result, limits};
use contents::{Content, Contents, Origin, Piece};
use whole::Whole;

/// With `options.feature_names` applied, and with the digest of all that it is made of.
pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Parts> {
    limits::PARTS.check(options.before.len())?;
    let unpacked = archive::unpacked(bytes)?;
    let file = File::new(&unpacked);
    let heap = formats::objects(&file)?;
    let mut total = 0;
    let unpacked_others = each_other(options, |_, other| {
        let unpacked = archive::unpacked(&other.bytes)?;
        total = limits::UNPACKED_BYTES.check(total + unpacked.len())?;
        Ok(unpacked)
    })?;
    let heaps =
        each_other(options, |place, _| files::objects(&File::new(&unpacked_others[place])))?;

    let mut contents = Contents::default();
    let root = heap.as_ref().map(|heap| heap.root());
    match root {
        Some(root) if root.class().is_none() => contents.add(root, None)?,
        Some(root) => contents.pieces.push(Piece {
            class: root.class_name().unwrap_or_default(),
            ..Piece::of_bedside("model", Content::Model(Some(root)))
        }),
        None => contents.add_lone_model(),
    }
    each_other(options, |place, other| {
        let first = contents.pieces.len();
        contents.add(heaps[place].root(), Some(Origin { place, name: &other.name }))?;
        match &contents.pieces[first..] {
            [] => Err(files::not_a_step()),
            found if found.iter().any(Piece::is_model) => Err(files::holds_model()),
            _ => Ok(()),
        }
    })?;
    selection::promote_selector(&mut contents.pieces);
    contents.finish()?;

    let read_model = |piece: &Piece| match piece.content {
        Content::Model(Some(model)) => read_object(model, options),
        _ => formats::read(&file, options),
    };
    let pieces = &contents.pieces;
    let Some((piece, model, rivals)) = choose_model(pieces, options, read_model)? else {
        return match pieces.iter().find(|piece| piece.is_step()) {
            Some(step) => Err(no_model(step.class)),
            None => formats::read(&file, options),
        };
    };
    let is_dict = root.is_some_and(|root| root.is_dict());
    let mut whole = Whole { pieces, piece, model, rivals, is_dict, options };
    whole.model.source.named = whole.model.schema.named;
    whole.model.source.digest = format::digest(bytes);
    whole.assembled()
}

/// A refusal says which file it is of.
fn each_other<'o, T>(
    options: &'o ReadOptions,
    mut read: impl FnMut(usize, &'o PartFile) -> Result<T>,
) -> Result<Vec<T>> {
    let blamed = |(place, other): (usize, &'o PartFile)| {
        read(place, other).map_err(|error| {
            let name = if other.name.is_empty() {
                format!("before{}", place + 1)
            } else {
                other.name.clone()
            };
            error.within(&name)
        })
    };
    options.before.iter().enumerate().map(blamed).collect()
}

fn read_object(model: Value, options: &ReadOptions) -> Result<Parts> {
    sklearn::read(model, options).map_err(|error| match sklearn::apart::is_step(model) {
        Ok(true) if !sklearn::apart::can_predict(model) => {
            no_model(model.class_name().unwrap_or_default())
        }
        _ => error,
    })
}

fn no_model(class: &str) -> Error {
    let step =
        if class.is_empty() { "a step".to_owned() } else { format!("a step, {},", quoted(class)) };
    Error::Unsupported(format!(
        "This file holds {step} but no model. Open it with its model: choose them together, or give \
         it as before or --before."
    ))
}

/// The one that the user chose, or else the first that can be read, with the others that it could be.
fn choose_model<'p, 'a>(
    pieces: &'p [Piece<'a>],
    options: &ReadOptions,
    read: impl Fn(&Piece) -> Result<Parts>,
) -> Result<Option<(&'p Piece<'a>, Parts, Vec<&'p Piece<'a>>)>> {
    let models = selection::models(pieces)?;
    let listed_parts = options.parts.iter().flatten().map(|own| selection::by_id(pieces, &own.id));
    let mut chosen = listed_parts.collect::<Result<Vec<_>>>()?;
    chosen.retain(|piece| piece.is_model());
    if let Some(pick) = options.pick.as_deref().filter(|_| chosen.is_empty()) {
        chosen.extend(selection::picked(pieces, pick)?);
    }
    if chosen.len() > 1 || (chosen.is_empty() && options.parts.is_some() && models.len() > 1) {
        let ids = listed(models.iter().map(|model| &model.id));
        return Err(Error::Argument(format!(
            "List exactly one of the models among the parts: {ids}."
        )));
    }
    let mut refusal = None;
    for &piece in if chosen.is_empty() { &models } else { &chosen } {
        match read(piece) {
            Ok(model) => return Ok(Some((piece, model, models))),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    refusal.map_or(Ok(None), Err)
}
