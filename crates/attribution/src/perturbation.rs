//! Methods that only remove segments and watch the score: occlusion, LIME and Shapley values.

use bedside_job::Progress;

use crate::error::require;
use crate::values::{norm, ratio};
use crate::{Attribution, Game, Method, Parts, Play, Result, Segments, Shares, Subject, Values};

/// The fewest and the most segments, unless they are given.
const SEGMENTS: [usize; 2] = [24, 96];

impl Subject<'_> {
    /// The case with some of its segments removed.
    pub fn without(&self, segments: &Segments, removed: &[usize]) -> Result<Values> {
        segments.check(self.inputs)?;
        require(removed.iter().all(|&it| it < segments.count), "there is no such segment")?;
        let kept: Vec<_> = (0..segments.count).map(|it| !removed.contains(&it)).collect();
        Ok(self.keeping(segments, &kept))
    }

    fn keeping(&self, segments: &Segments, kept: &[bool]) -> Values {
        segments.keeping(kept, self.inputs, &self.baseline, &self.layouts, self.options.removal)
    }

    pub(crate) async fn worth(
        &self,
        segments: &Segments,
        kept: &[bool],
        progress: &Progress,
    ) -> f64 {
        self.score(&self.keeping(segments, kept), progress).await
    }

    /// The options', or as many as the work allows.
    pub fn segments(&self) -> Segments {
        if let Some(segments) = &self.options.segments {
            return segments.clone();
        }
        if self.options.method == Method::Occlusion {
            return Segments::grid(&self.layouts, self.affordable(SEGMENTS));
        }
        let count = self.affordable(SEGMENTS.map(|count| 8 * count)) / 8;
        Segments::superpixels(&self.layouts, self.inputs, count)
    }

    pub(crate) async fn on_segments(&self, progress: &Progress) -> Result<Attribution> {
        let segments = self.segments();
        segments.check(self.inputs)?;
        let play = Play {
            steps: self.options.steps,
            affordable: self.affordable([1, usize::MAX]),
            seed: self.options.seed,
            draws_sizes: self.has_items,
        };
        let game = Game::new(self.options.method, segments.count, &play)?;
        Ok(self.play(&game, segments, progress).await)
    }

    /// The game's parts are these segments.
    pub async fn play(&self, game: &Game, segments: Segments, progress: &Progress) -> Attribution {
        let turns = game.turns();
        let mut scores = Vec::new();
        for turn in 0..turns {
            scores.push(self.worth(&segments, &game.kept(turn), &progress.part(turn, turns)).await);
        }
        let Shares { values, errors, r2, score, start, steps } =
            game.shares(&scores, &progress.rest(1, 1)).await;
        let map = segments.spread(&values);
        let error = errors.as_ref().map(|errors| ratio(norm(&segments.spread(errors)), norm(&map)));
        let parts = Some(Parts { segments, values, errors, r2 });
        let found = Attribution { error, steps, parts, ..Attribution::new(map, score) };
        match start {
            Some(start) => found.starting_at(start),
            None => found,
        }
    }
}
