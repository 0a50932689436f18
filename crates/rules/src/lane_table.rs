//! The table of obstacle lanes. Each row gets a thread, channels and a line in the overlay, with no
//! other change. In Easy and Hard it also gets a share of the course. Journey's patterns select
//! their lanes by name.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Mode, Rect, RequiredAction, Shape, sheet};

/// What happens when the dinosaur touches an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactEffect {
    /// The round ends.
    Crash,
    /// The obstacle is removed, and scores as an egg.
    Collect,
}

/// One row of the lane table: a kind of obstacle and its spawn parameters.
#[derive(Debug)]
pub struct LaneConfig {
    /// `lane:` followed by the obstacle's name.
    pub thread_name: &'static str,
    /// The modes in which the lane receives ticks.
    pub modes: &'static [Mode],
    /// Indexed by [`ShapeId::Index`](crate::ShapeId::Index).
    pub shapes: Vec<Shape>,
    /// Applies to every shape of the lane.
    pub contact_effect: ContactEffect,
    /// The indices of `shapes` that Easy and Hard use while the speed is below 7.
    pub slow_shapes: Range<u8>,
    /// The indices of `shapes` that Easy and Hard use from speed 7.
    pub fast_shapes: Range<u8>,
    /// The shape in Classic. Required if `modes` contains [`Mode::Classic`].
    pub classic_shape: Option<Shape>,
    /// The obstacles' speed as a multiple of the ground speed.
    pub speed_multiplier: i32,
    /// In Easy and Hard, the relative probability of selection among the lanes that are not in
    /// cooldown.
    pub weight: u32,
    /// In Easy and Hard, the minimum time between two of the lane's arrivals, and before the first.
    pub cooldown_ticks: u64,
    /// How long before an arrival its marker appears. For obstacles that cross the screen too fast
    /// to react to.
    pub marker_ticks: u64,
}

/// The values of the fields that a row does not set.
const DEFAULT_LANE: LaneConfig = LaneConfig {
    thread_name: "",
    modes: &[Mode::Journey],
    shapes: Vec::new(),
    contact_effect: ContactEffect::Crash,
    slow_shapes: 0..1,
    fast_shapes: 0..1,
    classic_shape: None,
    speed_multiplier: 1,
    weight: 1,
    cooldown_ticks: 0,
    marker_ticks: 0,
};

/// Digests include lane and shape indices, so append new lanes and shapes at the end.
static LANES: LazyLock<Vec<LaneConfig>> = LazyLock::new(|| {
    use RequiredAction::{Duck, Hop, Jump, NoAction};
    let standing = |cells, action| {
        Shape::create_standing(cells)
            .into_iter()
            .map(move |shape| shape.with_required_action(action))
    };
    vec![
        LaneConfig {
            thread_name: "lane:cactus",
            modes: &[Mode::Easy, Mode::Hard, Mode::Classic],
            shapes: Shape::create_standing(sheet!("cactus", 10)),
            slow_shapes: 0..7,
            fast_shapes: 5..10,
            classic_shape: Some(Shape::create_classic(
                sheet!("classic-cactus", 1),
                Rect::new(7, 0, 15, 59),
            )),
            weight: 3,
            ..DEFAULT_LANE
        },
        LaneConfig {
            thread_name: "lane:stone",
            modes: &Mode::ALL,
            // Shapes from index 3 are Journey's: one stone per biome, then one pebble per biome.
            shapes: standing(sheet!("stone", 3), Jump)
                .chain(standing(sheet!("place-stone", 5), Hop))
                .chain(standing(sheet!("pebble", 5), NoAction))
                .collect(),
            slow_shapes: 0..3,
            fast_shapes: 0..3,
            classic_shape: Some(Shape::create_classic(
                sheet!("classic-stone", 1),
                Rect::new(5, 4, 23, 21),
            )),
            ..DEFAULT_LANE
        },
        LaneConfig {
            thread_name: "lane:bird",
            modes: &[Mode::Journey, Mode::Easy, Mode::Hard],
            shapes: Shape::create_flying(sheet!("bird", 2), &[4, 36, 60]),
            slow_shapes: 0..3,
            fast_shapes: 0..3,
            speed_multiplier: 2,
            weight: 40,
            // 10 s off screen, plus the longest time that a bird takes to cross the screen.
            cooldown_ticks: 1_000 + 145,
            marker_ticks: 100,
            ..DEFAULT_LANE
        },
        LaneConfig {
            thread_name: "lane:spire",
            // One shape per biome.
            shapes: standing(sheet!("spire", 4), Jump)
                .chain([Shape::create_erupting(sheet!("crystal", 5))])
                .collect(),
            ..DEFAULT_LANE
        },
        LaneConfig {
            thread_name: "lane:wasp",
            // A wall of wasps, one wasp at the wall's altitude, and one just above a hop.
            shapes: (Shape::create_flying(sheet!("swarm", 2), &[33]).into_iter())
                .chain(Shape::create_flying(sheet!("wasp", 2), &[33, 124]))
                .collect(),
            ..DEFAULT_LANE
        },
        LaneConfig {
            thread_name: "lane:egg",
            // On the ground, at the side of an arc of three, and at its top.
            shapes: (Shape::create_flying(sheet!("egg", 1), &[0, 116, 128]).into_iter())
                .zip([Duck, NoAction, Jump])
                .map(|(egg, action)| egg.with_required_action(action))
                .collect(),
            contact_effect: ContactEffect::Collect,
            ..DEFAULT_LANE
        },
    ]
});

/// An index into the lane table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LaneId(u8);

impl LaneId {
    /// Yields the lanes of all modes, in the table's order.
    pub fn iter_all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..LANES.len() as u8).map(Self)
    }

    /// Returns the lane whose obstacle is called `name`, such as `cactus`.
    ///
    /// # Panics
    ///
    /// If no lane has that name.
    pub fn from_name(name: &str) -> Self {
        Self::iter_all()
            .find(|lane| lane.get_name() == name)
            .unwrap_or_else(|| panic!("no lane has name {name:?}"))
    }

    /// Returns the number of lanes across all modes.
    pub fn get_count() -> usize {
        LANES.len()
    }

    /// Returns the index in the table, which is less than [`Self::get_count`].
    pub fn get_index(self) -> usize {
        self.0.into()
    }

    /// Returns the lane's row. The first use of the table decodes all of its sprites.
    pub fn get_config(self) -> &'static LaneConfig {
        &LANES[self.get_index()]
    }

    /// Returns the obstacle's name, such as `cactus`.
    pub fn get_name(self) -> &'static str {
        self.get_config().thread_name.trim_prefix("lane:")
    }
}
