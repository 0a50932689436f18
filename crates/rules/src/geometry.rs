//! Playfield geometry, in pixels. The origin is the top-left corner, and y increases downward.

/// The playfield's width in pixels, before the window scales it.
pub const WIDTH: i32 = 800;
/// The playfield's height in pixels, before the window scales it.
pub const HEIGHT: i32 = 300;

/// The y of the ground line, except in Classic.
pub const GROUND_Y: i32 = 256;

/// A position or an offset, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Increases to the right.
    pub x: i32,
    /// Increases downward.
    pub y: i32,
}

/// An axis-aligned rectangle, in pixels. It excludes its right and bottom edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// Creates a rectangle of `w` by `h` pixels whose top-left corner is (`x`, `y`).
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// Returns the x of the first column to the right of the rectangle.
    pub const fn get_right(self) -> i32 {
        self.x + self.w
    }

    /// Returns the y of the first row below the rectangle.
    pub const fn get_bottom(self) -> i32 {
        self.y + self.h
    }

    /// Returns the center, rounded toward the top-left corner.
    pub const fn get_center(self) -> Point {
        Point { x: self.x + self.w / 2, y: self.y + self.h / 2 }
    }

    /// Returns a rectangle of the same size, moved by `offset`.
    pub const fn translate_by(self, offset: Point) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y, self.w, self.h)
    }

    /// Moves each edge inward by `margin`, or outward if `margin` is negative.
    pub const fn inset_by(self, margin: i32) -> Self {
        Self::new(self.x + margin, self.y + margin, self.w - 2 * margin, self.h - 2 * margin)
    }

    /// Returns whether `point` is inside. The right and bottom edges are outside.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.x..self.get_right()).contains(&point.x)
            && (self.y..self.get_bottom()).contains(&point.y)
    }

    /// Returns the pixels that are in both rectangles, or `None` if they only touch or are
    /// disjoint.
    #[inline]
    pub fn compute_intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (w, h) = (
            self.get_right().min(other.get_right()) - x,
            self.get_bottom().min(other.get_bottom()) - y,
        );
        (w > 0 && h > 0).then_some(Self { x, y, w, h })
    }

    /// Returns the smallest rectangle that contains both.
    #[inline]
    pub fn compute_union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(
            x,
            y,
            self.get_right().max(other.get_right()) - x,
            self.get_bottom().max(other.get_bottom()) - y,
        )
    }

    /// Yields every pixel in row-major order.
    pub fn iter_points(self) -> impl Iterator<Item = Point> {
        (self.y..self.get_bottom())
            .flat_map(move |y| (self.x..self.get_right()).map(move |x| Point { x, y }))
    }
}
