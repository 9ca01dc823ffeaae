//! What the model relies on in each class: the average of its cases' maps.

use std::rc::Rc;

use bedside_attribution::Average;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::atlas::Atlas;
use super::drawn::{self, Shading};
use super::shares::{self, RegionShare, Shares};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::network::{AboutCases, CasesContext};
use crate::plot::{Chart, Drawing};
use crate::present::Panel;
use crate::stats::{mean_and_error, sample, seeded};
use crate::words::{Text, say};
use crate::{Error, Result};

/// Of each class. The fewest is what may be shown to anyone, with room for cases that are left out.
const USUAL_SAMPLE: [usize; 2] = [12, 30];
/// Multiply-adds for one forward pass of every case in a class's sample.
const BUDGET: f64 = 3e9;

/// The options of the average maps.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct ClassMapsOptions {
    /// The most cases to explain in each class. By default 12 to 30, by the network's size.
    pub sample: Option<usize>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct ClassMaps {
    /// With the outcome and without it, or else all cases together.
    pub classes: Vec<ClassMap>,
    /// ECGs in which no waves could be named.
    pub omitted: usize,
    pub provenance: Provenance,
}

#[derive(Clone, Serialize, Tsify)]
pub struct ClassMap {
    pub name: Text,
    /// How many cases it is the mean of.
    pub cases: usize,
    /// The mean shares, largest first.
    pub regions: Vec<RegionShare>,
    /// The largest of their standard errors. NaN for one case.
    pub error: f64,
    #[serde(skip)]
    atlas: Rc<Atlas>,
    #[serde(skip)]
    sums: Vec<f64>,
    /// The mean picture and its map, channel by channel.
    #[serde(skip)]
    picture: [Vec<f32>; 2],
}

impl Method for ClassMapsOptions {
    type Context = CasesContext;
    type Output = ClassMaps;

    fn place() -> Option<Place> {
        Place::within(Section::ClassMaps, say!(section_reliance))
    }

    async fn run(&self, context: &CasesContext, progress: &Progress) -> Result<ClassMaps> {
        let affordable = (BUDGET / context.network.graph.cost().work as f64) as usize;
        let most = match self.sample {
            Some(0) => return Err(Error::Argument("sample must be at least 1.".to_owned())),
            asked => asked.unwrap_or(affordable.clamp(USUAL_SAMPLE[0], USUAL_SAMPLE[1])),
        };
        let groups = classes(context);
        let mut classes = Vec::new();
        let mut omitted = 0;
        let mut method = Text::default();
        for (index, (name, members)) in groups.iter().enumerate() {
            let drawn = sample(most, members.len(), &mut seeded(context.seed));
            let mut explained = Vec::new();
            for (done, &place) in drawn.iter().enumerate() {
                let progress = progress.part(index, groups.len()).part(done, drawn.len());
                let case = context.case(members[place], &progress.still()).await?;
                explained.push(Shares::of(&case, &progress).await?);
            }
            // Waves and periods cannot be averaged together.
            if explained.iter().any(|it| it.atlas.beats().is_some()) {
                explained.retain(|it| it.atlas.beats().is_some());
                omitted += drawn.len() - explained.len();
            }
            if let Some(first) = explained.first() {
                method = first.provenance.method.clone();
                classes.push(ClassMap::of(name.clone(), &explained)?);
            }
        }
        let provenance = Provenance::estimate(method, &context.network.head, context.seed);
        Ok(ClassMaps { classes, omitted, provenance })
    }

    fn provenance(&self, found: &ClassMaps, _: &CasesContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &ClassMaps, about: &AboutCases, panel: &mut Panel) {
        let is_shown = |class: &&ClassMap| about.audience.allows(class.cases);
        let shown: Vec<_> = found.classes.iter().filter(is_shown).collect();
        let full = shown.iter().map(|class| shares::largest(&class.sums)).fold(0.0, f64::max);
        panel.guide(say!(class_maps_guide));
        for class in &found.classes {
            let title = say!(
                class_maps_title,
                class = &class.name,
                patients = about.audience.patients(class.cases)
            );
            panel.heading(title.clone());
            if !is_shown(&class) {
                panel.text(say!(class_maps_withheld));
                continue;
            }
            let error = (class.cases > 1)
                .then(|| say!(class_maps_error, error = shares::effect(about).error(class.error)));
            let chart = class.chart(
                say!(cohort_chart_title, title, subject = about.predicted()),
                full,
                about,
            );
            let unit = (!class.atlas.is_picture()).then(|| shares::unit_note(about));
            let notes = unit.unwrap_or_else(|| say!(class_maps_picture)).then(error);
            panel.text(chart.summary.clone());
            panel.chart(class.name.clone(), chart.captioned(notes.clone(), [&found.provenance]));
            panel.hint(notes);
        }
        if found.omitted > 0 {
            panel.hint(say!(class_maps_omitted, patients = about.audience.patients(found.omitted)));
        }
    }
}

/// Each one's name, and its places among the sound cases.
fn classes(context: &CasesContext) -> Vec<(Text, Vec<usize>)> {
    let is_binary =
        |values: &&[f64]| values.iter().all(|&it| it.is_nan() || it == 0.0 || it == 1.0);
    let Some(values) = context.outcomes().map(|it| &it.values[..]).filter(is_binary) else {
        return vec![(say!(class_maps_all), (0..context.size()).collect())];
    };
    let class = |has: bool| {
        let members = (0..values.len()).filter(|&place| values[place] == f64::from(u8::from(has)));
        (say!(class_maps_class, has), members.collect())
    };
    [true, false].map(class).into()
}

impl ClassMap {
    fn of(name: Text, explained: &[Shares]) -> Result<Self> {
        // The one with the most kinds of part, so that a wave that some lack is still named.
        let parts = |it: &&Shares| it.regions.len();
        let atlas = explained.iter().max_by_key(parts).unwrap_or(&explained[0]).atlas.timeless();
        let of_region = |region: usize| {
            mean_and_error(&Vec::from_iter(explained.iter().map(|it| it.sums[region])))
        };
        let (sums, errors): (Vec<_>, Vec<_>) = (0..atlas.count()).map(of_region).unzip();
        let mut picture = [Average::default(), Average::default()];
        for shares in explained.iter().filter(|_| atlas.is_picture()) {
            picture[0].add(&shares.atlas.window().shown)?;
            picture[1].add(&shares.map.values)?;
        }
        let picture = picture.map(|average| average.mean());
        let error = errors.into_iter().fold(f64::NAN, f64::max);
        let regions = shares::ranked(&atlas, &sums);
        Ok(Self { name, cases: explained.len(), regions, error, atlas, sums, picture })
    }

    fn chart(&self, title: Text, full: f64, about: &AboutCases) -> Chart {
        if !self.atlas.is_picture() {
            return shares::matrix(title, &self.atlas, &self.sums, full, about);
        }
        let [shown, values] = self.picture.clone();
        let extent = self.atlas.form.extent.clone();
        let mut picture = drawn::of_planes(&shown, &extent);
        let tooltips = shares::tooltips(&self.atlas, &self.sums, about);
        drawn::lay_over(
            &mut picture,
            &self.atlas,
            &Shading { values, extent },
            shares::key(about),
            &tooltips,
        );
        picture.show_blocks(true);
        picture.is_shaded = true;
        Chart {
            title,
            summary: shares::summary(&self.regions, about),
            caption: Text::default(),
            table: shares::table(&self.regions, about),
            drawing: Drawing::Picture(Box::new(picture)),
        }
    }
}
