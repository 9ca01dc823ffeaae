//! A case's items, and what the network makes of the same case with other ones.

use std::rc::Rc;

use super::{Case, CaseContext, Content, Item, Window};
use crate::job::Progress;
use crate::narrate::Headline;
use crate::{Error, Result};

impl CaseContext {
    /// `None` for a signal or an image.
    pub fn content(&self) -> Option<&Content> {
        self.case.content.as_deref()
    }

    pub fn items(&self) -> &[Item] {
        &self.window().items
    }

    /// For each input, the item at each place.
    pub fn owners(&self) -> &[Vec<u32>] {
        &self.window().owners
    }

    /// Other content, with this case's static features. It fails if the input check withholds it.
    pub fn window_of(&self, content: &Content) -> Result<Window> {
        let window = self.network.encoded(content, Some(self.window()))?;
        match window.blocker() {
            Some(finding) => Err(Error::Refused(finding.message.clone())),
            None => Ok(window),
        }
    }

    /// Every score, from before any link.
    pub async fn scores_of(&self, content: &Content, progress: &Progress) -> Result<Vec<f64>> {
        self.network.scores(&self.window_of(content)?, progress).await
    }

    pub async fn predict_content(&self, content: &Content, progress: &Progress) -> Result<f64> {
        Ok(self.network.respond(&self.scores_of(content, progress).await?)[self.output])
    }

    /// Every score, with only the items that are `kept`.
    pub async fn scores_kept(&self, kept: &[bool], progress: &Progress) -> Result<Vec<f64>> {
        let network = &self.network;
        match (self.content(), network.coder()) {
            (Some(Content::Prepared), _) | (None, _) | (_, None) => {
                network
                    .margins(&network.blanked(self.window(), &|item| !kept[item]), progress)
                    .await
            }
            (Some(content), Some(coder)) => {
                self.scores_of(&coder.without(content, self.items(), kept), progress).await
            }
        }
    }

    pub async fn predict_kept(&self, kept: &[bool], progress: &Progress) -> Result<f64> {
        Ok(self.network.respond(&self.scores_kept(kept, progress).await?)[self.output])
    }

    /// The same output and settings, for other content.
    pub async fn with_content(&self, content: Content, progress: &Progress) -> Result<Self> {
        let window = self.window_of(&content)?;
        let network = self.network.for_window(&window)?;
        let prediction = network.respond(&network.scores(&window, progress).await?)[self.output];
        let case = Case {
            name: self.case.name.clone(),
            content: Some(Rc::new(content)),
            windows: vec![window],
            values: self.case.values.clone(),
            ..Case::default()
        };
        Ok(Self {
            network,
            case: Rc::new(case),
            original: Some(Rc::clone(self.original.as_ref().unwrap_or(&self.case))),
            prediction,
            window_predictions: vec![Some(prediction)],
            headline: Headline::new(&self.subject.schema, self.output, prediction),
            ..self.clone()
        })
    }
}
