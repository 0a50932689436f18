//! The dinosaur: a drawn head, scarf, arm and feet on a body and legs made of tubes.

use crate::grid::{parse_grid, parse_outlined_grid};
use crate::image::Image;
use crate::palette::{CORAL, CREAM, OUTLINE, darken_color};
use crate::shape::{ControlPoint, Tube};

pub(crate) const PART_GRIDS: &str = include_str!("grids/dino.txt");

/// The knee's and the ankle's offsets from the hip, then the foot's grid.
pub(crate) type LegPose = ((i32, i32), (i32, i32), &'static str);

const STAND: LegPose = ((1, 4), (0, 8), "foot-flat");
const REACH: LegPose = ((5, 3), (8, 7), "foot-reach");
const PUSH: LegPose = ((-4, 4), (-10, 6), "foot-push");

const KNEE_UP: LegPose = ((7, 2), (8, 4), "foot-hang");

const TUCK: LegPose = ((7, 0), (10, 2), "foot-reach");
const TRAIL: LegPose = ((-3, 4), (-7, 6), "foot-hang");

pub(crate) fn draw_part(image: &mut Image, name: &str, x: i32, y: i32) {
    image.draw_image(&parse_outlined_grid(PART_GRIDS, name), x, y);
}

/// Draws a body from the tail's tip to the neck, with a striped back and a cream belly.
pub(crate) fn draw_body(image: &mut Image, spine: &[ControlPoint], belly_from: f32) {
    let tube = Tube::from_curve(spine);
    let skin = Image::from_fn(image.width, image.height, |x, y| {
        let point = tube.sample_surface(x, y)?;
        let belly_edge = 0.36 + (belly_from - point.along).max(0.0) * 0.045;
        let from_stripe = (point.along % 7.0 - 3.5).abs();
        Some(if point.across > belly_edge {
            CREAM[if point.illumination < -0.1 && tube.sample_surface(x, y + 2).is_none() {
                2
            } else {
                1
            }]
        } else if point.along > 6.0 && point.across < -0.3 - from_stripe * 0.36 {
            CORAL[2]
        } else if tube.sample_surface(x, y - 1).is_none() {
            CORAL[0]
        } else {
            CORAL[if point.illumination < -0.25 && point.across > 0.0 { 2 } else { 1 }]
        })
    });
    image.draw_image(&skin.with_outline(), 0, 0);
}

pub(crate) fn create_leg(
    image: &Image,
    hip: (i32, i32),
    thigh: f32,
    (knee, ankle, foot): LegPose,
) -> Image {
    let joint = |(x, y): (i32, i32), radius| ((hip.0 + x) as f32, (hip.1 + y) as f32, radius);
    let tube =
        Tube::from_polyline(&[joint((0, 0), thigh), joint(knee, thigh * 0.68), joint(ankle, 2.4)]);
    let mut limb = Image::from_fn(image.width, image.height, |x, y| {
        let light = tube.sample_surface(x, y)?.illumination;
        Some(
            CORAL[if light > 0.72 {
                0
            } else if light > -0.4 {
                1
            } else {
                2
            }],
        )
    });
    limb.draw_image(&parse_grid(PART_GRIDS, foot), hip.0 + ankle.0 - 2, hip.1 + ankle.1);
    let lined = limb.with_outline();
    // The outline fades out at the top, so that the thigh grows out of the body.
    Image::from_fn(image.width, image.height, |x, y| match lined.get_pixel(x, y) {
        Some(_) if y < hip.1 - 3 => None,
        Some(OUTLINE) if y < hip.1 + 1 && image.is_opaque(x, y) => Some(CORAL[3]),
        other => other,
    })
}

/// `sway` lowers the tip of the tail, and flaps the scarf with it.
fn create_upright_pose(head: &str, near: LegPose, far: LegPose, sway: i32, arm: &str) -> Image {
    let mut cell = Image::new(60, 48);
    // In a run the hips line up, so that both legs take the same stride.
    let (near_x, far_x) = match (near, far) {
        (REACH, PUSH) | (PUSH, REACH) => (21, 22),
        (KNEE_UP, _) => (20, 19),
        (_, KNEE_UP) => (19, 22),
        _ => (19, 25),
    };
    cell.draw_image(&create_leg(&cell, (far_x, 35), 4.4, far).map_colors(darken_color), 0, 0);
    draw_part(&mut cell, "crest", 12, 0);

    let sway_by = sway as f32;
    let spine = [
        (2.0, 24.0 + sway_by, 1.2),
        (4.5, 31.0 + sway_by / 2.0, 3.0),
        (13.0, 33.5, 5.0),
        (24.0, 32.0, 9.5),
        (27.0, 24.0, 7.5),
        (27.0, 17.0, 7.0),
    ];
    draw_body(&mut cell, &spine, 26.0);
    cell.draw_image(&create_leg(&cell, (near_x, 35), 5.0, near), 0, 0);
    draw_part(&mut cell, arm, 30, 25);
    draw_part(&mut cell, if sway > 0 { "knot-up" } else { "knot-down" }, 9, 19);
    draw_part(&mut cell, "scarf", 18, 18);
    draw_part(&mut cell, head, 16, 0);
    cell
}

fn create_ducking_pose(head: &str, near: LegPose, far: LegPose, sway: i32) -> Image {
    let mut cell = Image::new(60, 48);
    cell.draw_image(&create_leg(&cell, (21, 35), 4.4, far).map_colors(darken_color), 0, 0);
    for (x, y) in [(4, 23), (10, 20), (16, 18), (35, 18)] {
        draw_part(&mut cell, "spike", x, y);
    }
    let spine = [
        (2.0, 27.0 + sway as f32, 1.2),
        (7.0, 32.0, 3.0),
        (19.0, 32.0, 8.5),
        (29.0, 33.0, 8.0),
        (38.0, 33.0, 6.5),
    ];
    draw_body(&mut cell, &spine, 22.0);
    cell.draw_image(&create_leg(&cell, (20, 35), 5.0, near), 0, 0);

    draw_part(&mut cell, if sway > 0 { "knot-up" } else { "knot-down" }, 22, 22);
    draw_part(&mut cell, "scarf-side", 28, 25);
    draw_part(&mut cell, head, 32, 21);
    cell
}

/// The two heads share one silhouette, so a crash never changes what was touched.
pub(crate) fn create_sheet(head: &str) -> Image {
    let cells = [
        create_upright_pose(head, STAND, STAND, 0, "arm"),
        create_upright_pose(head, REACH, PUSH, 0, "arm"),
        create_upright_pose(head, STAND, KNEE_UP, 2, "arm"),
        create_upright_pose(head, PUSH, REACH, 0, "arm"),
        create_upright_pose(head, KNEE_UP, STAND, 2, "arm"),
        create_upright_pose(head, TRAIL, TRAIL, 5, "arm-up"),
        create_upright_pose(head, REACH, TUCK, -2, "arm-up"),
        create_ducking_pose(head, REACH, PUSH, 0),
        create_ducking_pose(head, PUSH, REACH, 2),
    ];
    Image::from_cells(60, 48, &cells)
}

/// The head and scarf at twice their size.
pub(crate) fn create_icon() -> Image {
    let mut bust = Image::new(32, 32);
    draw_part(&mut bust, "crest", 0, 3);
    draw_part(&mut bust, "scarf", 7, 21);
    draw_part(&mut bust, "head", 4, 3);
    Image::from_fn(64, 64, |x, y| bust.get_pixel(x / 2, y / 2))
}
