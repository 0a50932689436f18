// The dinosaur and a lane each send one pose per tick on the same channel. They are not
// synchronized. Return the `(height, x)` of each tick, in order.
//
// Check it with `cargo exercise gather`.

use crossbeam_channel::Receiver;

#[derive(Debug)]
pub enum Posed {
    Dinosaur { height: u64 },
    Lane { x: u64 },
}

pub fn collision(poses: Receiver<Posed>) -> Vec<(u64, u64)> {
    let (mut latest_height, mut ticks) = (0, Vec::new());
    for pose in poses {
        match pose {
            Posed::Dinosaur { height } => latest_height = height,
            Posed::Lane { x } => ticks.push((latest_height, x)),
        }
    }
    ticks
}
