//! How the map lies against what an expert marked.

use std::rc::Rc;

use bedside_attribution::marks::{Overlap, overlap};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::atlas::Atlas;
use super::drawn::{self, Shading};
use super::shares::Shares;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate::share;
use crate::network::{AboutCase, CaseContext};
use crate::plot::{Chart, ShadeKey, Table, Tone};
use crate::present::Panel;
use crate::words::{Text, say};
use crate::{Error, Result};

/// The map's odds of being inside must be so many times those that chance gives.
const CLEAR: f64 = 2.0;

/// The comparison with marks has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct MarksOptions {}

/// Each is from 0 to 1.
#[derive(Clone, Serialize, Tsify)]
pub struct MarksOverlap {
    /// The share of the map that is inside the marks.
    pub inside: f64,
    /// The share of the input that is marked, which is what an even map would give.
    pub chance: f64,
    /// The share of the marks that the map's strongest part covers.
    pub covered: f64,
    pub provenance: Provenance,
    #[serde(skip)]
    atlas: Rc<Atlas>,
    #[serde(skip)]
    marks: Shading,
}

impl Method for MarksOptions {
    type Context = CaseContext;
    type Output = MarksOverlap;

    fn place() -> Option<Place> {
        Place::folded(Section::Firmness, say!(marks_question), None)
    }

    fn applies(context: &CaseContext) -> Applies {
        match &context.marks {
            None => Applies::Needs(say!(marks_needed)),
            Some(marks) if !marks.contains(&true) => Applies::Needs(say!(marks_elsewhere)),
            Some(marks) if !marks.contains(&false) => Applies::Needs(say!(marks_everywhere)),
            Some(_) => Applies::Yes,
        }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<MarksOverlap> {
        if let Applies::Needs(what) = Self::applies(context) {
            return Err(Error::Refused(what));
        }
        let Shares { map, provenance, atlas, .. } = Shares::of(context, progress).await?;
        let marks = context.marks.as_deref().map_or(&[][..], Vec::as_slice);
        let found = overlap(&map.values, marks);
        let found = found.ok_or_else(|| Error::Refused(say!(marks_elsewhere)))?;
        let marks =
            Shading { values: marks.iter().map(|&is_marked| is_marked.into()).collect(), ..map };
        let Overlap { inside, chance, covered } = found;
        Ok(MarksOverlap { inside, chance, covered, provenance, atlas, marks })
    }

    fn provenance(&self, found: &MarksOverlap, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &MarksOverlap, _: &AboutCase, panel: &mut Panel) {
        let odds = |share: f64| share / (1.0 - share);
        let passed = odds(found.inside) >= CLEAR * odds(found.chance);
        let [inside, chance, covered] = [found.inside, found.chance, found.covered].map(share);
        let detail = say!(marks_detail, inside = &inside, chance = &chance, covered = &covered);
        panel.verdict(passed, say!(marks_verdict, passed), detail.clone());
        // So that the reader can see that they fell in the right place.
        let positive = (Tone::Accent, say!(marks_chart));
        let key = ShadeKey { positive, negative: None, is_marks: true };
        let columns = [say!(marks_inside), say!(marks_chance), say!(marks_covered)];
        let chart = Chart {
            title: say!(marks_chart),
            summary: detail,
            caption: Text::default(),
            table: Table::new(columns, [vec![inside, chance, covered]]),
            drawing: drawn::drawing(&found.atlas, &found.marks, key, &[], true),
        };
        panel.chart(say!(marks_chart), chart);
        panel.hint(say!(marks_caution));
    }
}
