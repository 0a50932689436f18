//! The patterns that make up Journey's courses. A pattern is a short sequence of elements.

use super::Biome;

/// A group of obstacles and eggs that one move, or one fixed sequence of moves, clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternElement {
    /// Low enough for a hop.
    Stone,
    /// Too tall for a hop.
    Spire,
    /// A column of wasps that requires a duck.
    Wall,
    /// Stones under a roof of wasps, which a full jump would hit. They spread out later in the run.
    Gate,
    /// A wall so close behind a spire that only a dive lands in time.
    Drop,
    /// A bird that requires a jump.
    LowBird,
    /// A bird that requires a duck.
    MiddleBird,
    /// A bird that passes over a running dinosaur.
    HighBird,
    /// Three stones under one long roof.
    Canopy,
    /// Two walls, and a low roof between them.
    Tunnel,
    /// A spire, then embers for as long as the updraft extends a jump.
    Embers,
    /// Eggs that only a full jump reaches. Also used as the break between two patterns.
    Eggs,
    /// Eggs just before a wall. The player either runs under them and ducks, or collects them and
    /// dives.
    Bait,
    /// An egg just behind a spire. A full jump overshoots it, and an early dive hits the spire.
    Nest,
}

use PatternElement::*;

/// The first elements of every course, each with its tick. They introduce the moves one at a time.
pub const TUTORIAL_ELEMENTS: [(u64, PatternElement); 7] = [
    (400, Stone),
    (590, Stone),
    (790, Spire),
    (1_000, Wall),
    (1_210, Gate),
    (1_420, Eggs),
    (1_640, Drop),
];

/// The patterns of all biomes, each with the first minute in which it may appear.
const COMMON_PATTERNS: &[(u64, &[PatternElement])] = &[
    (0, &[Stone, Stone]),
    (0, &[Stone, Spire]),
    (0, &[Wall, Stone]),
    (0, &[Spire, Wall, Gate]),
    (0, &[Stone, Bait]),
    (1, &[Gate, Drop]),
    (1, &[Wall, Wall, Nest]),
    (1, &[Stone, Stone, Stone, Drop]),
    (2, &[Nest, Stone, Gate]),
    (2, &[Bait, Gate, Bait]),
    (2, &[Nest, Wall, Nest]),
    (3, &[Drop, Drop, Gate]),
    (3, &[Gate, Wall, Gate, Nest]),
    (4, &[Gate, Spire, Gate, Drop]),
    (6, &[Drop, Gate, Bait, Gate, Drop]),
];

/// Returns the patterns specific to `biome`. The one at index 0 follows the boundary into it.
pub(super) fn get_biome_patterns(biome: Biome) -> &'static [&'static [PatternElement]] {
    match biome {
        Biome::Desert => &[
            &[MiddleBird, Stone],
            &[Stone, HighBird, Spire],
            &[LowBird, Wall],
            &[Gate, MiddleBird, Stone],
        ],
        Biome::Forest => &[&[Canopy], &[Canopy, Spire], &[Wall, Canopy, Wall], &[Gate, Gate, Bait]],
        Biome::Glacier => {
            &[&[Tunnel], &[Tunnel, Stone, Tunnel], &[Spire, Tunnel, Gate], &[Gate, Tunnel, Nest]]
        }
        Biome::Volcano => {
            &[&[Embers], &[Embers, Wall, Embers], &[Embers, Gate, Drop], &[Stone, Embers, Bait]]
        }
        Biome::Crystals => {
            &[&[Spire, Spire], &[Stone, Spire, Stone, Spire], &[Nest, Drop], &[Gate, Spire, Nest]]
        }
    }
}

/// Yields the common patterns that are available in `minute`, counting from 0.
pub(super) fn iter_common_patterns(minute: u64) -> impl Iterator<Item = &'static [PatternElement]> {
    // The easiest patterns are retired as harder ones become available.
    let is_available = move |first_minute: u64| {
        first_minute <= minute && (first_minute >= 3 || minute < first_minute + 4)
    };
    COMMON_PATTERNS
        .iter()
        .filter(move |&&(first_minute, _)| is_available(first_minute))
        .map(|&(_, pattern)| pattern)
}
