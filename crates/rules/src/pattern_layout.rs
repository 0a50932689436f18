//! The obstacles and eggs of each pattern element, and the time that the element occupies.

use super::jump::{HOP_LEAD_TICKS, HOP_TICKS, JUMP_LEAD_TICKS, get_journey_jump_ticks};
use super::obstacle::compute_duck_ticks;
use super::{Biome, LaneId, Mode, PatternElement, ShapeId};

/// Pairs of a time in seconds and how far a gate's stones spread from its center from then on, in
/// ticks. The last spread leaves only a few ticks in which to start the hop, which ends every human
/// run.
const GATE_SPREADS: [(u64, i64); 10] = [
    (90, 4),
    (120, 6),
    (150, 8),
    (180, 10),
    (220, 12),
    (260, 14),
    (300, 15),
    (350, 16),
    (420, 17),
    (600, 18),
];

/// One obstacle or egg, which arrives `offset_ticks` after its element's tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct SpawnEntry {
    pub offset_ticks: i64,
    pub lane: LaneId,
    pub shape: ShapeId,
}

pub(super) struct ElementLayout {
    /// The dinosaur must be on the ground this many ticks before the element's tick.
    pub ticks_before: u64,
    /// The dinosaur has cleared the element this many ticks after the element's tick.
    pub ticks_after: u64,
    pub spawns: Vec<SpawnEntry>,
}

impl PatternElement {
    /// Returns the layout of this element at `tick`, which determines the biome, speed and gate
    /// spread.
    pub(super) fn compute_layout(self, tick: u64) -> ElementLayout {
        let biome = Biome::from_tick(tick);
        let spawner = |lane_name, shape: u8| {
            move |offset_ticks| SpawnEntry {
                offset_ticks,
                lane: LaneId::from_name(lane_name),
                shape: ShapeId::Index(shape),
            }
        };
        // The shape indices follow the lane table's order.
        let (stone, pebble) =
            (spawner("stone", 3 + biome as u8), spawner("stone", 8 + biome as u8));
        let spire = spawner("spire", biome as u8);
        let [wall, low_wasp, high_wasp] = [0, 1, 2].map(|shape| spawner("wasp", shape));
        let [low_egg, side_egg, top_egg] = [0, 1, 2].map(|shape| spawner("egg", shape));
        let bird = |height| vec![spawner("bird", height)(0)];
        let roof = |end_offset: i64| (-27..=end_offset + 18).step_by(9).map(high_wasp);
        let eggs = vec![side_egg(-9), top_egg(0), side_egg(9)];

        // The ticks from an obstacle to the landing of an ideally timed hop or full jump.
        let (after_hop, after_jump) =
            (HOP_TICKS - HOP_LEAD_TICKS, get_journey_jump_ticks(biome) - JUMP_LEAD_TICKS);
        let speed = Mode::Journey.get_speed(tick);
        let duck_ticks = compute_duck_ticks(speed);
        // From a jump's apex to the wall behind it: shorter than a fall, and three times a dive.
        let drop_ticks = 21 + 40 / i64::from(speed);
        let (ticks_before, ticks_after, spawns) = match self {
            Self::Stone => (HOP_LEAD_TICKS, after_hop, vec![stone(0)]),
            Self::Spire => (JUMP_LEAD_TICKS, after_jump, vec![spire(0)]),
            Self::Wall => (12, duck_ticks, vec![wall(0)]),
            Self::Gate => {
                let spread = GATE_SPREADS.iter().rfind(|&&(second, _)| tick >= second * 100);
                let spread = spread.map_or(0, |&(_, spread)| spread);
                let pebble_offsets = (1..=spread).rev().step_by(4).filter(|&offset| offset > 2);
                let pebbles = pebble_offsets.flat_map(|offset| [pebble(-offset), pebble(offset)]);
                (HOP_LEAD_TICKS, after_hop, pebbles.chain([stone(0)]).chain(roof(spread)).collect())
            }
            Self::Drop => {
                (JUMP_LEAD_TICKS, drop_ticks as u64 + duck_ticks, vec![spire(0), wall(drop_ticks)])
            }
            Self::LowBird => (JUMP_LEAD_TICKS, after_jump, bird(0)),
            Self::MiddleBird => (12, duck_ticks, bird(1)),
            Self::HighBird => (8, 8, bird(2)),
            Self::Canopy => (
                HOP_LEAD_TICKS,
                140 + after_hop,
                [0, 70, 140].map(stone).into_iter().chain(roof(140)).collect(),
            ),
            Self::Tunnel => {
                let roof = (8..72).step_by(8).map(low_wasp);
                (12, 72 + duck_ticks, roof.chain([wall(0), wall(72)]).collect())
            }
            Self::Embers => (
                JUMP_LEAD_TICKS,
                after_jump,
                (12..=44).step_by(4).map(pebble).chain([spire(0)]).collect(),
            ),
            Self::Eggs => (JUMP_LEAD_TICKS, after_jump, eggs),
            Self::Bait => (
                JUMP_LEAD_TICKS,
                drop_ticks as u64 + duck_ticks,
                [eggs, vec![wall(drop_ticks)]].concat(),
            ),
            Self::Nest => (JUMP_LEAD_TICKS, after_jump, vec![spire(0), low_egg(drop_ticks - 5)]),
        };
        ElementLayout { ticks_before, ticks_after, spawns }
    }
}
