//! Reading the encoder and the decoder that ABELE needs.

use std::rc::Rc;

use bedside_engine::Graph;
use bedside_rules::abele::Pair;

use super::{Opened, refusal};
use crate::Result;
use crate::kept::Key;
use crate::network::read::ModelFile;
use crate::network::{Generator, Network};
use crate::words::say;
use crate::workspace::{Slot, Workspace};

impl Workspace {
    /// A hand-over page keeps what it was made with.
    pub(super) fn read_generator(&mut self, opened: &mut Opened) {
        let Some(network) = opened.network.clone().filter(|_| self.packed.is_none()) else {
            return;
        };
        let encoder = self.half(Slot::Encoder, &network.shapes()[network.input], &network, opened);
        // A decoder whose code is of a free size takes the encoder's.
        let code = encoder.as_ref().map(|own| own.outputs()[0].shape.clone()).unwrap_or_default();
        let decoder = self.half(Slot::Decoder, &code, &network, opened);
        opened.generator = encoder.zip(decoder).and_then(|(encoder, decoder)| {
            let pair = Pair::new(Graph::clone(&encoder), Graph::clone(&decoder), &network.layout());
            let pair = pair.map_err(|misfit| Generator::refusal(misfit, &network));
            let pair = self.note(Slot::Decoder, pair, false, opened)?;
            Some(Rc::new(Generator { pair, settled: None }))
        });
    }

    /// A free length is that of `like`.
    fn half(
        &mut self,
        slot: Slot,
        like: &[usize],
        network: &Network,
        opened: &mut Opened,
    ) -> Option<Rc<Graph>> {
        let file = self.files.get(&slot)?.clone();
        let (files, kept) = (file.held(), &network.lowered.kept);
        let key = Key::new("half").text(&file.digest).counts(like);
        let mut may_pass = false;
        let mut read = || -> Result<Rc<Graph>> {
            if network.has_items() {
                return Err(refusal(say!(abele_only_recordings)));
            }
            let graph = match kept.get(&key) {
                Some(known) => known,
                None => {
                    let model = ModelFile::parse(&files, &file.digest)?;
                    let model = model.ok_or_else(|| refusal(say!(abele_no_network)))?;
                    may_pass =
                        model.lacks().is_some() || like.is_empty() && model.has_free_length();
                    model.lacks().map_or(Ok(()), Err)?;
                    kept.keep(key.clone(), file.bytes.len() / 8, model.without_noise(like)?)
                }
            };
            let check =
                if slot == Slot::Encoder { Pair::check_encoder } else { Pair::check_decoder };
            check(&graph, &network.layout())
                .map_err(|misfit| Generator::refusal(misfit, network))?;
            Ok(graph)
        };
        let read = read();
        self.note(slot, read, may_pass, opened)
    }
}
