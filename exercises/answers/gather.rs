// A channel preserves the order of each sender's messages, but guarantees none between senders.

use crossbeam_channel::Receiver;

#[derive(Debug)]
pub enum Posed {
    Dinosaur { height: u64 },
    Lane { x: u64 },
}

pub fn collision(poses: Receiver<Posed>) -> Vec<(u64, u64)> {
    let (mut heights, mut xs) = (Vec::new(), Vec::new());
    for pose in poses {
        match pose {
            Posed::Dinosaur { height } => heights.push(height),
            Posed::Lane { x } => xs.push(x),
        }
    }
    heights.into_iter().zip(xs).collect()
}
