//! What one lowering of a network leaves for the next, so that each further length costs little time and memory.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::take;
use std::rc::Rc;
use std::sync::Arc;

use crate::Layer;
use crate::layer::Plans;

/// Fewer values are quicker to make than to find.
const FEWEST_VALUES: usize = 256;

type Values = Arc<Vec<f32>>;

/// The address of some values, and what was done to them.
type Key = (usize, Vec<usize>);

#[derive(Clone)]
struct Entry {
    /// While it is held, its address is no other's.
    _source: Values,
    made: Made,
}

#[derive(Clone)]
enum Made {
    Values(Values),
    Plans(Plans),
}

/// Weights as they were rearranged, scaled and packed. It keeps only what the latest graph needed.
#[derive(Clone, Default)]
pub struct Shared(Rc<RefCell<[HashMap<Key, Entry>; 2]>>);

/// What was done to the source. It comes first in a key.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    Moved,
    Scaled,
    Packed,
}

impl Shared {
    /// What `make` gives, which `source`, `change` and its `settings` must decide.
    pub(crate) fn values(
        &self,
        source: &Values,
        change: Change,
        settings: Vec<usize>,
        make: &dyn Fn() -> Vec<f32>,
    ) -> Values {
        match self.made(source, change, settings, &|| Made::Values(Arc::new(make()))) {
            Made::Values(values) => values,
            Made::Plans(_) => Arc::new(make()),
        }
    }

    /// Gives the layer the packed weights of its like in an earlier graph.
    pub(crate) fn pack(&self, layer: &mut Layer) {
        let (shape, window) = (layer.shape, layer.shape.window());
        let sizes = [shape.inputs, shape.outputs, shape.groups, shape.grid.taps(), window.length];
        let settings = [&sizes[..], &window.offsets].concat();
        let new = || Made::Plans(Plans::default());
        if let Made::Plans(plans) = self.made(&layer.weights, Change::Packed, settings, &new) {
            layer.plans = plans;
        }
    }

    fn made(
        &self,
        source: &Values,
        change: Change,
        mut settings: Vec<usize>,
        make: &dyn Fn() -> Made,
    ) -> Made {
        if source.len() < FEWEST_VALUES {
            return make();
        }
        settings.insert(0, change as usize);
        let key = (Arc::as_ptr(source).addr(), settings);
        let [earlier, latest] = &mut *self.0.borrow_mut();
        let known = latest.get(&key).or(earlier.get(&key)).cloned();
        let entry = known.unwrap_or_else(|| Entry { _source: Arc::clone(source), made: make() });
        latest.insert(key, entry.clone());
        entry.made
    }

    pub(crate) fn end_graph(&self) {
        let [earlier, latest] = &mut *self.0.borrow_mut();
        *earlier = take(latest);
    }

    /// Forgets what a lowering that failed had made.
    pub(crate) fn start_graph(&self) {
        self.0.borrow_mut()[1].clear();
    }
}
