//! Geometry for whatever is easier to describe than to draw pixel by pixel.

/// A point on the center line of a tube: x, y and the tube's radius there.
pub(crate) type ControlPoint = (f32, f32, f32);

/// Where a pixel lies on a tube or an oval.
pub(crate) struct SurfacePoint {
    /// Pixels from the start of the center line.
    pub along: f32,
    /// From -1 at the left edge to 1 at the right, looking along the center line.
    pub across: f32,
    /// From -1 to 1: how squarely the surface faces the light at the upper right.
    pub illumination: f32,
}

/// A rounded stroke of varying thickness: a tail, a leg, a cactus arm or a letter.
pub(crate) struct Tube(Vec<ControlPoint>);

fn interpolate_points(a: ControlPoint, b: ControlPoint, t: f32) -> ControlPoint {
    (a.0 + (b.0 - a.0) * t, a.1 + (b.1 - a.1) * t, a.2 + (b.2 - a.2) * t)
}

fn compute_illumination(right: f32, down: f32) -> f32 {
    0.8 * right - 0.6 * down
}

impl Tube {
    pub(crate) fn from_polyline(joints: &[ControlPoint]) -> Self {
        Self(joints.to_vec())
    }

    /// Rounds the corners by cutting them off three times (Chaikin's method).
    pub(crate) fn from_curve(joints: &[ControlPoint]) -> Self {
        let mut line = joints.to_vec();
        for _ in 0..3 {
            let mut cut = vec![line[0]];
            for pair in line.windows(2) {
                cut.extend([0.25, 0.75].map(|t| interpolate_points(pair[0], pair[1], t)));
            }
            cut.push(line[line.len() - 1]);
            line = cut;
        }
        Self(line)
    }

    pub(crate) fn sample_surface(&self, x: i32, y: i32) -> Option<SurfacePoint> {
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        let (mut best, mut nearest, mut travelled) = (None, 1.0, 0.0);
        for pair in self.0.windows(2) {
            let (a, b) = (pair[0], pair[1]);
            let length = (b.0 - a.0).hypot(b.1 - a.1);
            let (dx, dy) = ((b.0 - a.0) / length, (b.1 - a.1) / length);
            let ahead = (x - a.0) * dx + (y - a.1) * dy;
            let step = ahead.clamp(0.0, length);
            let (cx, cy, radius) = interpolate_points(a, b, step / length);
            let (right, down) = ((x - cx) / radius, (y - cy) / radius);
            let distance = right.hypot(down);
            if distance < nearest {
                nearest = distance;
                best = Some(SurfacePoint {
                    along: travelled + ahead,
                    across: dx * down - dy * right,
                    illumination: compute_illumination(right, down),
                });
            }
            travelled += length;
        }
        best
    }
}

/// An upright oval: the center's x and y, then the half-width and half-height.
pub(crate) type Ellipse = (f32, f32, f32, f32);

/// On an oval, `across` follows the meridians, like the ribs of a melon.
pub(crate) fn sample_ellipse((cx, cy, rx, ry): Ellipse, x: i32, y: i32) -> Option<SurfacePoint> {
    let (right, down) = ((x as f32 + 0.5 - cx) / rx, (y as f32 + 0.5 - cy) / ry);
    (right.hypot(down) < 1.0).then(|| SurfacePoint {
        along: (1.0 - down) * ry,
        across: right / (1.0 - down * down).sqrt(),
        illumination: compute_illumination(right, down),
    })
}

/// A point is inside when a ray from it crosses the edges an odd number of times.
pub(crate) fn is_in_polygon(corners: &[(f32, f32)], x: f32, y: f32) -> bool {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed = edges
        .filter(|(a, b)| (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0));
    crossed.count() % 2 == 1
}
