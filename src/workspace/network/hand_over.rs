//! A network's hand-over page: its head is packed as any model is, and its graph goes with it.

use std::rc::Rc;

use super::{Opened, refusal};
use crate::job::{Job, Progress, finish};
use crate::network::Stored;
use crate::schema::InputCard;
use crate::share::disclosure::Disclosure;
use crate::share::obstacle::Obstacle;
use crate::share::pack::Pack;
use crate::share::review::Review;
use crate::share::synthetic::SMALLEST_COHORT;
use crate::words::say;
use crate::workspace::{OutcomeColumns, Slot, Workspace};
use crate::{Error, Result};

/// With more, no scores are invented to stand in for the reference cases'.
const MOST_INVENTED_SCORES: usize = 64;

impl Workspace {
    pub(in crate::workspace) fn review_network(&self, columns: &OutcomeColumns) -> Result<Review> {
        let network = self.open_network()?;
        let mut review = finish(self.opened()?.scores(&Progress::default()))?.review(columns)?;
        if let Some(others) = &network.others {
            let own: Vec<Disclosure> = Review::new(&others.model, None)?.disclosures;
            review.add(&network.head, own);
        }
        review.add(&network.head, Vec::from_iter(Disclosure::of_vocabulary(network.card())));
        if self.opened()?.generator.is_some() {
            review.add(&network.head, vec![Disclosure::of_decoder()]);
        }
        let unusable = [Slot::Card, Slot::Vocabulary, Slot::Cohort, Slot::Encoder, Slot::Decoder]
            .map(|slot| self.refuse_if_unusable(slot).err());
        let unfit = Stored::obstacle(network).map(refusal);
        let obstacles = unusable.into_iter().flatten().chain(unfit).map(Obstacle::Unusable);
        review.obstacles.splice(..0, obstacles);
        Ok(review)
    }

    pub(in crate::workspace) fn pack_network(
        &self,
        review: Review,
        columns: &OutcomeColumns,
    ) -> Result<Job<Result<Pack>>> {
        let network = Rc::clone(self.open_network()?);
        let inner = finish(self.opened()?.scores(&Progress::default()))?;
        let mut head = inner.with_columns(columns)?;
        // The network's own card has the rest, and a vocabulary is large.
        let input = InputCard { kind: network.card().kind, ..InputCard::default() };
        Rc::make_mut(&mut head.schema).about.input = Some(input.into());
        let usual = self.opened()?.usual.clone().filter(|own| own.cases() >= SMALLEST_COHORT);
        let mut generator = self.opened()?.generator.as_deref().cloned();
        let reference = self.opened()?.reference.as_ref().map(|own| Rc::clone(&own.cases));
        Ok(Job::new(|progress| async move {
            let all = inner.cohort.as_ref().map(|cohort| &cohort.records);
            let is_narrow = head.schema.features.len() <= MOST_INVENTED_SCORES;
            let mut cohort = all.filter(|own| own.len() >= SMALLEST_COHORT && is_narrow);
            let packing = progress.part(0, 2);
            let mut pack = loop {
                match Pack::new(&head, cohort, review.clone(), &packing).await {
                    // No map is against the invented scores, so the page can do without them.
                    Err(Error::Refused(why))
                        if why == say!(synthetic_no_match) && cohort.is_some() =>
                    {
                        cohort = None;
                    }
                    packed => break packed?,
                }
            };
            let agreement = all.filter(|_| cohort.is_none()).and_then(|own| own.agreement());
            pack.label.extend(agreement.map(|own| own.message.clone()));
            pack.label.extend(
                all.and_then(|own| own.agreement())
                    .is_none()
                    .then(|| say!(network_label_unverified)),
            );
            pack.label.extend(network.lacks().map(|_| say!(network_label_only_arrays)));
            pack.label.push(say!(network_label_contents, has_group = cohort.is_some()));
            pack.label
                .extend(usual.as_ref().map(|own| say!(unfamiliar_label, count = own.cases())));
            if let Some(own) = &mut generator {
                let cases =
                    reference.as_deref().filter(|own| own.sound().count() >= SMALLEST_COHORT);
                own.settled =
                    own.calibration(&network, cases, &progress.part(1, 2).still()).await?;
            }
            pack.network =
                Some(Stored::of(&network, usual, generator, &progress.part(1, 2)).await?);
            Ok(pack)
        }))
    }

    /// This workspace, of a hand-over page's head, becomes that of its whole network.
    pub(in crate::workspace) fn around(self, stored: &[u8]) -> Result<Self> {
        let (network, usual, generator) = Stored::open(stored)?;
        self.score_cohort().finish()?;
        let packed = self.packed.clone();
        let opened = Opened {
            declared: network.lowered.declared.clone(),
            network: Some(Rc::new(network)),
            plain: Some(Rc::new(self)),
            usual,
            generator: generator.map(Rc::new),
            ..Opened::default()
        };
        Ok(Self { packed, network: Some(Rc::new(opened)), ..Self::default() })
    }
}
