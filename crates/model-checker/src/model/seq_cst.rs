//! The `SeqCst` condition: one total order of all `SeqCst` accesses and fences must exist.
//!
//! It exists exactly if the *must precede* relation between them has no cycle (RC11's `psc`). An
//! access to the newest store precedes nothing, so only a stale access can close a cycle.

use std::sync::atomic::Ordering::SeqCst;

use super::memory::{Atomic, Effect};
use super::{Model, ObjectId};
use crate::clock::{ThreadId, VectorClock};

/// An atomic access, or a `SeqCst` fence.
pub(crate) struct MemoryEvent {
    pub(super) thread: ThreadId,
    pub step_index: usize,
    /// The thread's clock before the event acquired anything, and after.
    pub(super) previous_clock: VectorClock,
    pub(super) clock: VectorClock,
    /// The atomic, and the index of the store that was written or else read. `None` for a fence.
    pub(super) store: Option<(ObjectId, u32)>,
    pub is_write: bool,
    pub(super) is_seq_cst: bool,
}

impl MemoryEvent {
    /// Returns the atomic, and a key that sorts its accesses in coherence order: each store, then
    /// the loads that read it. The keys leave a gap after those loads, for a new store.
    pub(crate) fn compute_coherence_key(&self, model: &Model) -> Option<(ObjectId, usize)> {
        let (atomic, store_index) = self.store?;
        let position = model.objects.get::<Atomic>(atomic).get_position(store_index);
        Some((atomic, 3 * position + usize::from(!self.is_write)))
    }
}

/// A node of the graph: an executed event, or the access that is being considered.
struct Node<'a> {
    thread: ThreadId,
    previous_clock: &'a VectorClock,
    clock: &'a VectorClock,
    coherence_key: Option<(ObjectId, usize)>,
    is_write: bool,
    is_seq_cst: bool,
}

impl Node<'_> {
    fn is_fence(&self) -> bool {
        self.coherence_key.is_none()
    }

    fn happens_before(&self, other: &Self) -> bool {
        !std::ptr::eq(self, other) && other.clock.includes(self.thread, self.clock[self.thread])
    }

    fn is_coherence_before(&self, other: &Self) -> bool {
        let keys = self.coherence_key.zip(other.coherence_key);
        keys.is_some_and(|((atomic, key), (other_atomic, other_key))| {
            atomic == other_atomic && key < other_key
        })
    }

    /// Whether `other` replaces the value that this access read or wrote.
    fn is_overwritten_by(&self, other: &Self) -> bool {
        other.is_write && self.is_coherence_before(other)
    }

    /// Whether this `SeqCst` event must precede `other` in the total order.
    fn must_precede(&self, other: &Self, nodes: &[Self]) -> bool {
        let iter_successors = || nodes.iter().filter(|node| self.happens_before(node));
        let iter_predecessors = || nodes.iter().filter(|node| node.happens_before(other));
        match (self.is_fence(), other.is_fence()) {
            (false, false) => {
                // Happens-before counts only within one atomic, or between a later event of this
                // thread and an earlier event of the other's: C++20's *strongly happens before*.
                let get_atomic = |node: &Self| node.coherence_key.map(|(atomic, _)| atomic);
                other.previous_clock.includes(self.thread, self.clock[self.thread] + 1)
                    || (get_atomic(self) == get_atomic(other) && self.happens_before(other))
                    || self.is_overwritten_by(other)
            }
            _ if self.happens_before(other) => true,
            (true, false) => iter_successors().any(|node| node.is_overwritten_by(other)),
            (false, true) => iter_predecessors().any(|node| self.is_overwritten_by(node)),
            (true, true) => iter_successors()
                .any(|first| iter_predecessors().any(|second| first.is_coherence_before(second))),
        }
    }
}

/// Returns whether the total order still exists if `thread` accesses `atomic` with `effect`, which
/// leaves it with `clock`.
pub(super) fn is_consistent(
    model: &Model,
    thread: ThreadId,
    clock: &VectorClock,
    atomic: ObjectId,
    effect: &Effect,
) -> bool {
    let is_seq_cst = effect.ordering == SeqCst;
    if !is_seq_cst && model.memory_events.iter().all(|event| event.store.is_some()) {
        return true;
    }
    let is_write = effect.written_value.is_some();
    let coherence_key = Some((atomic, 3 * effect.position + 1 + usize::from(is_write)));
    let previous_clock = &model.threads[thread].clock;
    let access = Node { thread, previous_clock, clock, coherence_key, is_write, is_seq_cst };
    let executed_nodes = model.memory_events.iter().map(|event| Node {
        thread: event.thread,
        previous_clock: &event.previous_clock,
        clock: &event.clock,
        coherence_key: event.compute_coherence_key(model),
        is_write: event.is_write,
        is_seq_cst: event.is_seq_cst,
    });
    let nodes: Vec<_> = std::iter::once(access).chain(executed_nodes).collect();

    // Every new edge starts at the access, or at a fence that happens before it.
    let is_source = |node: &&Node| {
        node.is_seq_cst
            && (std::ptr::eq(*node, &nodes[0]) || node.is_fence() && node.happens_before(&nodes[0]))
    };
    !nodes.iter().filter(is_source).any(|source| is_on_cycle(source, &nodes))
}

fn is_on_cycle<'a>(source: &Node<'a>, nodes: &[Node<'a>]) -> bool {
    let mut unvisited: Vec<_> = nodes.iter().filter(|node| node.is_seq_cst).collect();
    let mut stack = vec![source];
    while let Some(node) = stack.pop() {
        if node.must_precede(source, nodes) {
            return true;
        }
        stack.extend(unvisited.extract_if(.., |other| node.must_precede(other, nodes)));
    }
    false
}
