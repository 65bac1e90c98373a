//! A decision diagram of the ways to divide the hits into patches. Each way is a path through it.
//!
//! There is a layer for each hit, whose *depth* is that hit's index in [`Puzzle::hits`]. A layer has a node
//! for each set of hits that can still be open there. The diagram ignores ships that clash between the hits,
//! and how many there are of each, which keeps it small.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::patches::{Patch, Patches};
use crate::odds::bits::Bits;
use crate::odds::puzzle::Puzzle;

/// A layer may use one in this many of the tries that are left. Beyond that it keeps only its likeliest nodes.
const TRIES_DIVISOR: usize = 8;
/// The node of every layer that stands in for those that it did not keep.
pub(super) const PRUNED: usize = 0;
/// The node of the first layer in which all hits are open.
pub(super) const START: usize = 1;

/// A way from a node to the next layer.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The index of the patch that it covers, among those of its depth. `None` if the hit is already covered.
    pub patch: Option<u32>,
    /// The index of a node in the next layer.
    pub to: u32,
}

/// A set of hits that are still open, and the ways on from it.
pub(super) struct Node<B> {
    open: B,
    /// Roughly, the share of its layer's layouts that pass through it. [`PRUNED`] has none.
    pub share: f64,
    pub edges: Vec<Edge>,
}

/// The nodes at one depth.
pub(super) struct Layer<B> {
    pub nodes: Vec<Node<B>>,
    indices: HashMap<B, usize, FixedState>,
}

/// One layer for each of [`Puzzle::hits`], and a last in which none is open. The work is counted in tries of
/// a patch at a node.
pub(super) fn layers<B: Bits>(
    puzzle: &Puzzle<B>,
    patches: &Patches<B>,
    mut tries_left: usize,
) -> Vec<Layer<B>> {
    let mut layers = Vec::new();
    let mut layer = Layer::new();
    layer.add_share(puzzle.hit_cells, 1.0);
    for (depth, hit) in puzzle.hits.iter().enumerate() {
        let next = layer.branch(hit.bit, &patches.by_depth[depth]);
        let tries_per_node = 16 + patches.by_depth.get(depth + 1).map_or(0, Vec::len);
        let kept = next.likeliest(1 + tries_left / TRIES_DIVISOR / tries_per_node);
        tries_left = tries_left.saturating_sub(kept.indices.len() * tries_per_node);
        for edge in layer.nodes[START..].iter_mut().flat_map(|node| &mut node.edges) {
            edge.to = kept.index_of(next.nodes[edge.to as usize].open) as u32;
        }
        layers.push(layer);
        layer = kept;
    }
    layers.push(layer);
    layers
}

impl<B: Bits> Layer<B> {
    fn new() -> Self {
        Self {
            nodes: vec![Node { open: B::NONE, share: 0.0, edges: Vec::new() }],
            indices: HashMap::default(),
        }
    }

    /// The index of the node in which these hits are open, or [`PRUNED`] if it was not kept.
    #[inline(always)]
    pub(super) fn index_of(&self, open: B) -> usize {
        self.indices.get(&open).copied().unwrap_or(PRUNED)
    }

    /// Adds `share` to the node in which these hits are open, which may be new, and returns its index.
    fn add_share(&mut self, open: B, share: f64) -> u32 {
        let index = *self.indices.entry(open).or_insert_with(|| {
            self.nodes.push(Node { open, share: 0.0, edges: Vec::new() });
            self.nodes.len() - 1
        });
        self.nodes[index].share += share;
        index as u32
    }

    /// Gives each node its ways to cover the hit at `bit`, and returns the layer that they lead to.
    fn branch(&mut self, bit: usize, patches: &[Patch<B>]) -> Self {
        let mut next = Self::new();
        let shares: Vec<f64> = patches.iter().map(Patch::share).collect();
        let all_patches = 0..patches.len() as u32;
        self.nodes[PRUNED].edges =
            all_patches.map(|index| Edge { patch: Some(index), to: PRUNED as u32 }).collect();
        for node in &mut self.nodes[START..] {
            if !node.open.has(bit) {
                let to = next.add_share(node.open, node.share);
                node.edges.push(Edge { patch: None, to });
                continue;
            }
            for (index, patch) in patches.iter().enumerate() {
                if patch.hits.is_within(node.open) {
                    let to = next.add_share(node.open & !patch.hits, node.share * shares[index]);
                    node.edges.push(Edge { patch: Some(index as u32), to });
                }
            }
        }
        next
    }

    /// A layer of at most `count` of these nodes, whose shares add up to 1.
    fn likeliest(&self, count: usize) -> Self {
        let mut nodes: Vec<&Node<B>> = self.nodes[START..].iter().collect();
        nodes.sort_by(|a, b| b.share.total_cmp(&a.share));
        nodes.truncate(count);
        let total = nodes.iter().map(|node| node.share).sum::<f64>().max(f64::MIN_POSITIVE);
        let mut kept = Self::new();
        for node in nodes {
            kept.add_share(node.open, node.share / total);
        }
        kept
    }
}
