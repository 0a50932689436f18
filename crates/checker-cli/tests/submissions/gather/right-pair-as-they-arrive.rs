use crossbeam_channel::Receiver;

#[derive(Debug)]
pub enum Posed {
    Dinosaur { height: u64 },
    Lane { x: u64 },
}

pub fn collision(poses: Receiver<Posed>) -> Vec<(u64, u64)> {
    let (mut ticks, mut counts) = (Vec::new(), [0, 0]);
    while let Ok(pose) = poses.recv() {
        let side = usize::from(matches!(pose, Posed::Lane { .. }));
        counts[side] += 1;
        ticks.resize(counts[0].max(counts[1]), (0, 0));
        match pose {
            Posed::Dinosaur { height } => ticks[counts[0] - 1].0 = height,
            Posed::Lane { x } => ticks[counts[1] - 1].1 = x,
        }
    }
    ticks
}
