//! Collision detection has no false positives and no tunneling.

use std::collections::HashSet;

use rules::{
    AnimationFrame, ContactEffect, GROUND_Y, LaneId, Mode, Obstacle, Point, Pose,
    PositionedCollider, RequiredAction, ShapeId, Sprite, find_first_hit,
};

fn iter_frames() -> impl Iterator<Item = AnimationFrame> {
    (0..4).map(AnimationFrame::Run).chain((0..2).map(AnimationFrame::Duck)).chain([
        AnimationFrame::Stand,
        AnimationFrame::Rise,
        AnimationFrame::Fall,
    ])
}

fn create_pose(frame: AnimationFrame, height: i32) -> Pose {
    Pose { frame, height, ..Pose::create_standing(Mode::Easy) }
}

fn iter_obstacles() -> impl Iterator<Item = Obstacle> {
    LaneId::iter_all().flat_map(|lane| {
        (0..).zip(&lane.get_config().shapes).flat_map(move |(index, shape)| {
            (0..shape.frames.len() as u8).map(move |frame| Obstacle {
                lane,
                shape: ShapeId::Index(index),
                frame,
                x: 0,
            })
        })
    })
}

fn collect_opaque_pixels(
    PositionedCollider { collider, position }: PositionedCollider,
) -> Vec<Point> {
    collider
        .sprite
        .spans
        .iter()
        .flat_map(|span| span.get_rect().translate_by(position).iter_points())
        .collect()
}

#[test]
fn hit_is_reported_exactly_when_opaque_pixels_overlap() {
    const X_RANGE: std::ops::Range<i32> = -40..130;
    let mut hit_count = 0;
    for (frame, obstacle) in
        iter_frames().flat_map(|frame| iter_obstacles().map(move |obstacle| (frame, obstacle)))
    {
        // Each pair of opaque pixels gives one relative position at which the sprites overlap.
        let mut overlaps = [[false; 200]; 100];
        let obstacle_pixels = collect_opaque_pixels(obstacle.get_collider());
        for dinosaur_pixel in collect_opaque_pixels(create_pose(frame, 0).get_collider()) {
            for pixel in obstacle_pixels
                .iter()
                .filter(|pixel| (0..100).contains(&(dinosaur_pixel.y - pixel.y)))
            {
                overlaps[(dinosaur_pixel.y - pixel.y) as usize]
                    [(dinosaur_pixel.x - pixel.x - X_RANGE.start) as usize] = true;
            }
        }
        for (height, x) in (0..100).flat_map(|height| X_RANGE.map(move |x| (height, x))) {
            let is_hit =
                find_first_hit(create_pose(frame, height), &[Obstacle { x, ..obstacle }]).is_some();
            assert_eq!(
                is_hit,
                overlaps[height as usize][(x - X_RANGE.start) as usize]
                    && obstacle.lane.get_config().contact_effect == ContactEffect::Crash,
                "{frame:?} at height {height}, {obstacle:?} at x {x}"
            );
            hit_count += usize::from(is_hit);
        }
    }
    assert!(hit_count > 100_000);
}

#[test]
fn obstacles_do_not_tunnel_at_any_speed() {
    for (obstacle, speed) in
        iter_obstacles().flat_map(|obstacle| (3..=12).map(move |speed| (obstacle, speed)))
    {
        let step = obstacle.lane.get_config().speed_multiplier * speed;
        for (frame, phase) in
            iter_frames().take(6).flat_map(|frame| (0..step).map(move |phase| (frame, phase)))
        {
            let mut positions =
                (phase - 100..200).step_by(step as usize).map(|x| Obstacle { x, ..obstacle });
            let is_hit = positions.any(|obstacle| {
                create_pose(frame, 0).get_collider().find_contact(obstacle.get_collider()).is_some()
            });
            let expected = match obstacle.get_shape().required_action {
                // An egg's required action is the move that collects it, and a pebble relies on its
                // stone's, so neither predicts contact.
                _ if obstacle.get_collider().get_bounds().get_bottom() == GROUND_Y => true,
                _ if obstacle.lane.get_config().contact_effect == ContactEffect::Collect => false,
                RequiredAction::Jump | RequiredAction::Hop => true,
                RequiredAction::Duck => matches!(frame, AnimationFrame::Run(_)),
                RequiredAction::NoAction => false,
            };
            assert_eq!(is_hit, expected, "{frame:?} against {obstacle:?} at speed {speed}");
        }
    }
}

#[test]
fn crash_sprite_matches_collider_pixels() {
    let crash_sprites =
        Sprite::decode_sheet(include_bytes!("../../assets/sprites/dino-hit.png"), 9);
    let opaque_points = |sprite: &Sprite| {
        sprite.spans.iter().flat_map(|span| span.get_rect().iter_points()).collect::<HashSet<_>>()
    };
    for frame in iter_frames() {
        assert_eq!(
            opaque_points(&crash_sprites[frame.get_cell_index()]),
            opaque_points(&create_pose(frame, 0).get_collider().collider.sprite)
        );
    }
}
