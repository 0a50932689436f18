//! RC11 as its paper defines it (Lahav et al., PLDI 2017), with C++20's release sequences. It
//! tries every reads-from and modification order, and shares no code with the checker.

use std::collections::BTreeSet;
use std::ops::{BitAnd, BitOr, Mul};
use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Release, SeqCst};

pub(crate) const LOCATION_COUNT: usize = 3;
const MAX_EVENT_COUNT: usize = 20;

/// The first field of an access is its location, which is initially 0.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Instruction {
    Load(usize, Ordering),
    Store(usize, i64, Ordering),
    Swap(usize, i64, Ordering),
    /// The expected and the new value, and the orderings on success and on failure.
    CompareExchange(usize, [i64; 2], [Ordering; 2]),
    Fence(Ordering),
}

/// When happens-before orders two `SeqCst` accesses to different locations.
#[derive(Clone, Copy)]
pub(crate) enum SeqCstRule {
    /// It must start after the first and end before the second, at other locations than theirs.
    Rc11,
    /// The same, at any location.
    Cpp20,
}

#[derive(Clone, Copy, PartialEq)]
enum EventKind {
    /// With the value that a `CompareExchange` expects, and whether it must read that value.
    Read(Option<(i64, bool)>),
    Write(i64),
    Fence,
}

#[derive(Clone, Copy)]
struct Event {
    /// The thread and the instruction's index. `None` for an initial value.
    origin: Option<(usize, usize)>,
    location: Option<usize>,
    kind: EventKind,
    ordering: Ordering,
}

/// A set of pairs of events, as one bit mask for each row. `*` is composition.
#[derive(Clone, Copy, Default, PartialEq)]
struct Relation([u32; MAX_EVENT_COUNT]);

impl Relation {
    fn from_predicate(event_count: usize, contains: impl Fn(usize, usize) -> bool) -> Self {
        let create_row = |from| {
            (0..event_count)
                .filter(|&to| from < event_count && contains(from, to))
                .map(|to| 1 << to)
                .sum()
        };
        Self(std::array::from_fn(create_row))
    }

    fn contains(&self, from: usize, to: usize) -> bool {
        self.0[from] >> to & 1 == 1
    }

    fn compute_closure(self) -> Self {
        let extended = self | (self * self);
        if extended == self { self } else { extended.compute_closure() }
    }

    fn is_irreflexive(self) -> bool {
        (0..MAX_EVENT_COUNT).all(|event| !self.contains(event, event))
    }
}

impl BitOr for Relation {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitAnd for Relation {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Mul for Relation {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0.map(|mut row| {
            let mut result = 0;
            while row != 0 {
                result |= other.0[row.trailing_zeros() as usize];
                row &= row - 1;
            }
            result
        }))
    }
}

/// Returns every way to take one element from each list.
pub(crate) fn compute_product<T: Clone>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.into_iter().fold(vec![Vec::new()], |prefixes, list| {
        prefixes
            .iter()
            .flat_map(|prefix| {
                list.iter().map(|element| [&prefix[..], std::slice::from_ref(element)].concat())
            })
            .collect()
    })
}

fn list_permutations(elements: &[usize]) -> Vec<Vec<usize>> {
    elements.iter().fold(vec![Vec::new()], |permutations, &element| {
        let insert_everywhere = |order: Vec<usize>| {
            (0..=order.len())
                .map(move |index| [&order[..index], &[element], &order[index..]].concat())
        };
        permutations.into_iter().flat_map(insert_everywhere).collect()
    })
}

/// Returns the alternative lists of events that `instruction` can become.
fn expand_instruction(origin: (usize, usize), instruction: Instruction) -> Vec<Vec<Event>> {
    let create = |location, kind, ordering| Event {
        origin: Some(origin),
        location: Some(location),
        kind,
        ordering,
    };
    match instruction {
        Instruction::Load(location, ordering) => {
            vec![vec![create(location, EventKind::Read(None), ordering)]]
        }
        Instruction::Store(location, value, ordering) => {
            vec![vec![create(location, EventKind::Write(value), ordering)]]
        }
        Instruction::Swap(location, value, ordering) => {
            vec![
                [EventKind::Read(None), EventKind::Write(value)]
                    .map(|kind| create(location, kind, ordering))
                    .into(),
            ]
        }
        Instruction::CompareExchange(location, [expected, new], [success, failure]) => vec![
            [EventKind::Read(Some((expected, true))), EventKind::Write(new)]
                .map(|kind| create(location, kind, success))
                .into(),
            vec![create(location, EventKind::Read(Some((expected, false))), failure)],
        ],
        Instruction::Fence(ordering) => {
            vec![vec![Event { location: None, ..create(0, EventKind::Fence, ordering) }]]
        }
    }
}

/// `sources` has the write that each read reads, and `ranks` each write's index in its order.
fn is_consistent(
    events: &[Event],
    sources: &[Option<usize>],
    ranks: &[usize],
    rule: SeqCstRule,
) -> bool {
    let relate =
        |contains: &dyn Fn(usize, usize) -> bool| Relation::from_predicate(events.len(), contains);
    let select = |is_member: &dyn Fn(&Event) -> bool| {
        relate(&|from, to| from == to && is_member(&events[from]))
    };
    let is_write = |index: usize| matches!(events[index].kind, EventKind::Write(_));
    let (identity, fences) = (select(&|_| true), select(&|event| event.kind == EventKind::Fence));
    let get_thread = |index: usize| events[index].origin.map(|(thread, _)| thread);
    let is_same_location = |from: usize, to: usize| {
        events[from].location.is_some() && events[from].location == events[to].location
    };

    let po = relate(&|from, to| {
        from < to && get_thread(from).is_some() && get_thread(from) == get_thread(to)
    });
    let rmw = po & relate(&|from, to| events[from].origin == events[to].origin);
    let rf = relate(&|from, to| sources[to] == Some(from));
    let mo = relate(&|from, to| {
        is_write(from) && is_write(to) && is_same_location(from, to) && ranks[from] < ranks[to]
    });
    let fr = relate(&|from, to| sources[from].is_some_and(|source| mo.contains(source, to)));
    if !(po | rf).compute_closure().is_irreflexive() || rmw & (fr * mo) != Relation::default() {
        return false;
    }
    let eco = (rf | mo | fr).compute_closure();
    let releases = select(&|event| matches!(event.ordering, Release | AcqRel | SeqCst));
    let acquires = select(&|event| matches!(event.ordering, Acquire | AcqRel | SeqCst));
    let release_sequence = identity | (rf * rmw).compute_closure();
    let sw = releases
        * (identity | (fences * po))
        * release_sequence
        * rf
        * (identity | (po * fences))
        * acquires;
    let hb = (po | sw).compute_closure();

    let outer_po = match rule {
        SeqCstRule::Rc11 => po & relate(&|from, to| !is_same_location(from, to)),
        SeqCstRule::Cpp20 => po & relate(&|from, to| !rmw.contains(from, to)),
    };
    let scb = po | (outer_po * hb * outer_po) | (hb & relate(&is_same_location)) | mo | fr;
    let seq_cst = select(&|event| event.ordering == SeqCst);
    let seq_cst_fences = seq_cst & fences;
    let psc_base = (seq_cst | (seq_cst_fences * hb)) * scb * (seq_cst | (hb * seq_cst_fences));
    let psc_fences = seq_cst_fences * (hb | (hb * eco * hb)) * seq_cst_fences;
    (hb * (identity | eco)).is_irreflexive()
        && (psc_base | psc_fences).compute_closure().is_irreflexive()
}

/// Returns each allowed outcome: the values that each thread reads, and then the final values.
pub(crate) fn list_allowed_outcomes(
    threads: &[Vec<Instruction>],
    rule: SeqCstRule,
) -> BTreeSet<Vec<Vec<i64>>> {
    let initial_events = (0..LOCATION_COUNT).map(|location| Event {
        origin: None,
        location: Some(location),
        kind: EventKind::Write(0),
        ordering: Ordering::Relaxed,
    });
    let expansions = threads.iter().enumerate().flat_map(|(thread, instructions)| {
        instructions
            .iter()
            .enumerate()
            .map(move |(index, &instruction)| expand_instruction((thread, index), instruction))
    });
    let mut outcomes = BTreeSet::new();
    for expansion in compute_product(expansions) {
        let events: Vec<_> = initial_events.clone().chain(expansion.concat()).collect();
        let get_value = |index: usize| {
            if let EventKind::Write(value) = events[index].kind { Some(value) } else { None }
        };
        let list_writes = |location| {
            (0..events.len())
                .filter(|&index| events[index].location == location && get_value(index).is_some())
                .collect::<Vec<_>>()
        };
        let list_sources = |event: &Event| match event.kind {
            EventKind::Read(condition) => {
                let is_possible = |&write: &usize| {
                    condition.is_none_or(|(expected, succeeds)| {
                        (get_value(write) == Some(expected)) == succeeds
                    })
                };
                list_writes(event.location).into_iter().filter(is_possible).map(Some).collect()
            }
            _ => vec![None],
        };
        let all_sources = compute_product(events.iter().map(list_sources));
        for orders in compute_product(
            (0..LOCATION_COUNT)
                .map(|location| list_permutations(&list_writes(Some(location))[1..])),
        ) {
            let mut ranks = vec![0; events.len()];
            orders
                .iter()
                .flat_map(|order| order.iter().zip(1..))
                .for_each(|(&write, rank)| ranks[write] = rank);
            for sources in
                all_sources.iter().filter(|sources| is_consistent(&events, sources, &ranks, rule))
            {
                let mut outcome = vec![Vec::new(); threads.len()];
                for (event, source) in events.iter().zip(sources) {
                    event
                        .origin
                        .inspect(|&(thread, _)| outcome[thread].extend(source.and_then(get_value)));
                }
                outcome.push(
                    orders
                        .iter()
                        .map(|order| order.last().and_then(|&write| get_value(write)).unwrap_or(0))
                        .collect(),
                );
                outcomes.insert(outcome);
            }
        }
    }
    outcomes
}
