//! Sprites with hitboxes, and the contact test between two of them.

use super::{Point, Rect, Sprite};

/// A sprite and its hitboxes, in coordinates relative to the sprite's top-left corner.
#[derive(Clone, Debug)]
pub struct Collider {
    /// The image that the renderer draws.
    pub sprite: Sprite,
    bounds: Rect,
    hitboxes: Vec<Rect>,
    collision_mode: CollisionMode,
}

/// Which pixels of a hitbox are solid.
#[derive(Clone, Copy, Debug)]
enum CollisionMode {
    OpaquePixels,
    WholeBox,
}

impl Collider {
    /// Creates a collider in which only opaque pixels are solid, as in every mode except Classic.
    /// `hitboxes` must cover all of the opaque pixels.
    pub fn from_pixels(sprite: Sprite, hitboxes: &[Rect]) -> Self {
        let bounds = sprite.bounds;
        let hitboxes =
            hitboxes.iter().filter_map(|hitbox| hitbox.compute_intersection(bounds)).collect();
        Self { sprite, bounds, hitboxes, collision_mode: CollisionMode::OpaquePixels }
    }

    /// Creates a collider in which all of `hitboxes` is solid, as in Classic and the Java original.
    pub fn from_boxes(sprite: Sprite, hitboxes: &[Rect]) -> Self {
        let bounds = hitboxes.iter().copied().reduce(Rect::compute_union).unwrap_or_default();
        Self {
            sprite,
            bounds,
            hitboxes: hitboxes.to_vec(),
            collision_mode: CollisionMode::WholeBox,
        }
    }
}

/// A collider at a position on the playfield.
#[derive(Clone, Copy, Debug)]
pub struct PositionedCollider {
    /// The collider of the current animation frame.
    pub collider: &'static Collider,
    /// The sprite's top-left corner.
    pub position: Point,
}

impl PositionedCollider {
    /// Returns the bounding box of the solid pixels, in playfield coordinates.
    pub fn get_bounds(self) -> Rect {
        self.collider.bounds.translate_by(self.position)
    }

    /// Yields the hitboxes in playfield coordinates.
    pub fn iter_hitboxes(self) -> impl Iterator<Item = Rect> {
        self.collider.hitboxes.iter().map(move |hitbox| hitbox.translate_by(self.position))
    }

    /// Returns a pixel that is solid in both colliders, or `None` if there is none. Tests the
    /// bounding boxes first, then each pair of hitboxes, then the pixels that a pair shares.
    pub fn find_contact(self, other: Self) -> Option<Point> {
        self.get_bounds().compute_intersection(other.get_bounds())?;
        self.iter_hitboxes()
            .flat_map(|hitbox| {
                other
                    .iter_hitboxes()
                    .filter_map(move |other_hitbox| hitbox.compute_intersection(other_hitbox))
            })
            .flat_map(Rect::iter_points)
            .find(|&point| self.is_solid(point) && other.is_solid(point))
    }

    fn is_solid(self, point: Point) -> bool {
        match self.collider.collision_mode {
            CollisionMode::WholeBox => true,
            CollisionMode::OpaquePixels => self
                .collider
                .sprite
                .is_opaque(Point { x: point.x - self.position.x, y: point.y - self.position.y }),
        }
    }
}
