//! What the page shows of a network's files.

use serde::Serialize;
use tsify::Tsify;

use super::Opened;
use crate::format::label::folded;
use crate::network::{Cases, DeclaredInput, Network};
use crate::schema::InputKind;
use crate::words::{Text, say};
use crate::workspace::author::AuthorOverview;
use crate::workspace::overview::{CohortOverview, MOST_LISTED, Overview, RecordOverview, field};
use crate::workspace::{ModelOverview, Slot, Workspace, defaults};

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct NetworkOverview {
    /// By the card, or else by the input's shape. Null while the model cannot be used.
    pub kind: Option<InputKind>,
    /// "12 channels, 10 s at 100 Hz"
    pub takes: Text,
    pub inputs: Vec<DeclaredInput>,
    /// The feature maps that Grad-CAM can read.
    pub layers: Vec<String>,
    /// How a case is prepared.
    pub steps: Vec<Text>,
    /// What keeps any case from being prepared.
    pub lacks: Option<Text>,
}

impl Workspace {
    pub(in crate::workspace) fn network_overview(&self, opened: &Opened) -> Overview {
        let network = opened.network.as_deref();
        let inner = opened.scores_so_far().ok().map(|own| own.overview());
        let (model, author) = match inner {
            Some(inner) => (inner.model, inner.author),
            None => Default::default(),
        };
        let reference = opened.reference.as_ref().map(|own| &*own.cases);
        let table = reference.and_then(|cases| cases.table.as_ref());
        let columns: Vec<_> =
            table.iter().flat_map(|own| &own.header).take(MOST_LISTED).cloned().collect();
        let mut files = self.overview_of_files();
        // What the table's own reading has to ask, such as whose its predictions are.
        let scored =
            opened.reference.as_ref().and_then(|own| own.known()?.files.get(&Slot::Cohort));
        if let Some((file, scored)) =
            files.iter_mut().find(|own| own.slot == Slot::Cohort).zip(scored)
        {
            file.questions.extend(scored.questions.iter().cloned());
            file.problem = file.problem.take().or(scored.problem.as_ref().map(crate::Error::text));
        }
        Overview {
            files,
            model: network.zip(model).map(|(network, head)| model_overview(network, head)),
            record: opened.record.as_deref().map(record_overview),
            cohort: network.zip(reference).map(|own| cohort_overview(own, &columns)),
            saved: None,
            unordered: None,
            answered: self.answered.clone(),
            author: AuthorOverview { columns, ..author },
            network: Some(NetworkOverview {
                kind: network.map(|own| own.form.kind),
                takes: network.map(Network::takes).unwrap_or_default(),
                inputs: opened.declared.clone(),
                layers: network
                    .map(|own| bedside_attribution::layer_names(&own.graph))
                    .unwrap_or_default(),
                lacks: network.and_then(Network::lacks),
                steps: network.map(Network::steps).unwrap_or_default(),
            }),
        }
    }
}

impl Opened {
    pub(in crate::workspace) fn summary(&self, slot: Slot) -> Option<Text> {
        let of_model = |own: &Network| {
            let (library, count) = (own.head.source.made_with(), own.graph.cost().weights as usize);
            say!(network_summary, library, count)
        };
        let cases = |count: usize| say!(cases_count, count);
        match slot {
            Slot::Model => self.network.as_deref().map(of_model),
            Slot::Card => self.network.as_deref().map(Network::takes),
            Slot::Vocabulary => Some(say!(
                vocabulary_summary,
                count = self.network.as_ref()?.card().vocabulary.len()
            )),
            Slot::Record => Some(cases(self.record.as_ref()?.all.len())),
            Slot::Cohort => Some(cases(self.reference.as_ref()?.cases.sound().count())),
            _ => self.rivals.iter().find(|own| own.0 == slot).map(|own| of_model(&own.1)),
        }
    }
}

/// The `head`'s features are scores, so the form has the further inputs instead.
fn model_overview(network: &Network, head: ModelOverview) -> ModelOverview {
    let schema = network.others.as_ref().map(|own| &*own.model.schema);
    let fields = schema.map(|own| {
        Vec::from_iter(own.in_form_order().into_iter().map(|place| field(place, own, None)))
    });
    let fields = fields.unwrap_or_default();
    ModelOverview {
        features: fields.len(),
        fields,
        scaler: network.whole_card.scaler.clone(),
        exact_method: None,
        lacks_baseline: false,
        patient_view: false,
        needs_cohort: None,
        ..head
    }
}

fn record_overview(cases: &Cases) -> RecordOverview {
    let count = cases.all.len();
    RecordOverview {
        patients: count,
        earlier_visits: 0,
        first_row: 0,
        names: (count <= MOST_LISTED).then(|| (0..count).map(|place| cases.label(place)).collect()),
        withheld: count - cases.sound().count(),
        absent: Vec::new(),
        spare: Vec::new(),
        as_of: None,
    }
}

fn cohort_overview((network, cases): (&Network, &Cases), columns: &[String]) -> CohortOverview {
    let patients = cases.sound().count();
    let problem = |place: usize| {
        let reason = &cases.all[place].blocker()?.message;
        Some(say!(case_problem, name = cases.label(place), reason))
    };
    let count = cases.all.len() - patients;
    let wanted = network.schema.about.outcome.column.as_deref().map(folded);
    CohortOverview {
        patients,
        notice: (count > 0).then(|| say!(cases_left_out, count)),
        problems: (0..cases.all.len()).filter_map(problem).take(MOST_LISTED).collect(),
        synthetic: false,
        output: defaults::cohort_output(&network.schema),
        outcome_columns: [columns.iter().find(|own| Some(folded(own)) == wanted).cloned(), None],
        expects_times: false,
        offers_times: false,
        suggests_times: false,
        columns: columns.to_vec(),
    }
}
