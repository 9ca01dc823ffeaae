//! The groups that a vocabulary's codes belong to, and their names.

use std::collections::BTreeMap;

use crate::{Branch, Error, Result, System, Vocabulary};

/// No system of codes comes near it, so a longer way up is a loop.
const DEEPEST: usize = 64;

/// Only what the vocabulary needs. A parent comes before its children.
#[derive(Debug, Clone)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// For each place in the vocabulary.
    of_codes: Vec<usize>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Node {
    /// As people write it: "428.0", or "390-459". The root's is empty.
    pub code: String,
    /// Empty if the card has none.
    pub name: String,
    /// The root is its own.
    pub parent: usize,
    /// The root's is 0.
    pub depth: usize,
    /// The vocabulary's codes at or under it.
    pub codes: Vec<usize>,
}

fn undotted(code: &str) -> String {
    code.trim().replace('.', "").to_uppercase()
}

/// Finds branches by their own spelling, or else whatever their dots and case.
pub(crate) struct Branches<'a> {
    all: &'a [Branch],
    spelt: BTreeMap<String, usize>,
    undotted: BTreeMap<String, usize>,
}

impl<'a> Branches<'a> {
    pub fn new(all: &'a [Branch]) -> Self {
        let mut branches = Self { all, spelt: BTreeMap::new(), undotted: BTreeMap::new() };
        for (place, branch) in all.iter().enumerate() {
            branches.spelt.entry(branch.code.clone()).or_insert(place);
            branches.undotted.entry(undotted(&branch.code)).or_insert(place);
        }
        branches
    }

    pub fn named(&self, code: &str) -> Option<usize> {
        self.spelt.get(code).or_else(|| self.undotted.get(&undotted(code))).copied()
    }

    /// With no dot, ICD-9's diagnosis 038.9 and its procedure 03.89 are alike, so a dot elsewhere is no match.
    pub fn of_bare(&self, system: System, bare: &str) -> Option<usize> {
        let is_own = |at: &usize| system.bare(&self.all[*at].code).is_some_and(|own| own == bare);
        self.spelt.get(&system.dotted(bare)).copied().or_else(|| self.named(bare).filter(is_own))
    }

    /// Where a vocabulary has both of those, one with no dot is taken for the diagnosis.
    pub fn of_code(&self, vocabulary: &Vocabulary, place: usize) -> Option<usize> {
        let (system, bare) = vocabulary.code(place)?;
        let may_clash =
            system == System::Icd9Procedures && vocabulary.systems().contains(&System::Icd9);
        let is_clear = |at: &usize| !may_clash || self.all[*at].code.contains('.');
        self.spelt
            .get(vocabulary.token(place))
            .copied()
            .or_else(|| self.of_bare(system, bare).filter(is_clear))
    }
}

impl Tree {
    pub const ROOT: usize = 0;

    /// A code that the branches lack hangs from the root, as does a parent that they only mention.
    pub fn new(vocabulary: &Vocabulary, branches: &[Branch]) -> Result<Self> {
        let mut tree = Self { nodes: vec![Node::default()], of_codes: Vec::new() };
        let index = Branches::new(branches);
        let mut placed: BTreeMap<String, usize> = BTreeMap::new();
        for place in 0..vocabulary.len() {
            let mut way = Vec::new();
            let mut next = index.of_code(vocabulary, place);
            while let Some(branch) = next.map(|at| &branches[at]) {
                way.push((&branch.code, branch.name.as_str()));
                if way.len() > DEEPEST {
                    let why = format!("\"{}\" is among its own parents", branch.code);
                    return Err(Error::unfit("history.tree", why));
                }
                if branch.parent.is_empty() || branch.parent == branch.code {
                    break;
                }
                next = index.named(&branch.parent);
                way.extend(next.is_none().then_some((&branch.parent, "")));
            }
            let mut node = Self::ROOT;
            for (code, name) in way.into_iter().rev() {
                node = *placed.entry(code.clone()).or_insert_with(|| tree.grow(node, code, name));
            }
            if node == Self::ROOT {
                node = tree.grow(node, "", "");
            }
            tree.nodes[node].code = vocabulary.written(place);
            tree.of_codes.push(node);
            if vocabulary.is_code(place) {
                for above in tree.ancestors(node).collect::<Vec<_>>() {
                    tree.nodes[above].codes.push(place);
                }
            }
        }
        Ok(tree)
    }

    fn grow(&mut self, parent: usize, code: &str, name: &str) -> usize {
        let depth = self.nodes[parent].depth + 1;
        let (code, name) = (code.to_owned(), name.to_owned());
        self.nodes.push(Node { code, name, parent, depth, codes: Vec::new() });
        self.nodes.len() - 1
    }

    /// The place among `nodes` of a vocabulary's code.
    pub fn place(&self, code: usize) -> usize {
        self.of_codes[code]
    }

    /// That of a vocabulary's code.
    pub fn node(&self, code: usize) -> &Node {
        &self.nodes[self.place(code)]
    }

    /// From a node itself up to the root.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        let parent = |&node: &usize| (node != Self::ROOT).then(|| self.nodes[node].parent);
        std::iter::successors(Some(node), parent)
    }

    /// The lowest node that both nodes are at or under.
    pub fn common_ancestor(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            (a, b) = (self.nodes[a.max(b)].parent, a.min(b));
        }
        a
    }

    /// Wu and Palmer's, of two of the vocabulary's codes: 1 for the same, and 0 for those of different chapters.
    pub fn similarity(&self, a: usize, b: usize) -> f64 {
        let common = self.common_ancestor(self.place(a), self.place(b));
        (2 * self.nodes[common].depth) as f64 / (self.node(a).depth + self.node(b).depth) as f64
    }

    /// Whether no code is in any group.
    pub fn is_flat(&self) -> bool {
        self.nodes.iter().all(|node| node.depth < 2)
    }
}
