//! Classic mode's dinosaur, stretched to fill hit boxes that the rules fix.

use crate::dino::{LegPose, create_leg, draw_body, draw_part};
use crate::image::Image;
use crate::palette::darken_color;

const STAND: LegPose = ((3, 8), (0, 15), "foot-flat");
const REACH: LegPose = ((6, 7), (7, 14), "foot-reach");
const PUSH: LegPose = ((-2, 8), (-11, 13), "foot-push");
const LIFT: LegPose = ((5, 6), (-2, 9), "foot-hang");

fn create_pose(head: &str, near: LegPose, far: LegPose, sway: f32) -> Image {
    let mut cell = Image::new(100, 80);
    cell.draw_image(&create_leg(&cell, (45, 58), 6.0, far).map_colors(darken_color), 0, 0);
    for (x, y) in [(23, 40), (30, 37), (37, 35), (44, 34)] {
        draw_part(&mut cell, "spike", x, y);
    }
    draw_part(&mut cell, "crest", 62, 25);
    let spine = [
        (6.0, 42.0 + sway, 1.2),
        (14.0, 50.0 + sway / 2.0, 3.2),
        (28.0, 52.0, 6.0),
        (45.0, 52.0, 13.0),
        (61.0, 48.0, 9.5),
        (73.0, 40.0, 7.0),
    ];
    draw_body(&mut cell, &spine, 42.0);
    cell.draw_image(&create_leg(&cell, (42, 58), 7.0, near), 0, 0);
    draw_part(&mut cell, "arm", 59, 51);
    draw_part(&mut cell, if sway > 0.0 { "knot-up" } else { "knot-down" }, 52, 34);
    draw_part(&mut cell, "scarf-side", 62, 37);
    draw_part(&mut cell, head, 66, 25);
    cell
}

pub(crate) fn create_dino_sheet() -> Image {
    let cells = [
        create_pose("long-head", REACH, PUSH, 0.0),
        create_pose("long-head", STAND, LIFT, 3.0),
        create_pose("long-head", PUSH, REACH, -2.0),
        create_pose("long-head-hit", REACH, PUSH, 6.0),
    ];
    Image::from_cells(100, 80, &cells)
}
