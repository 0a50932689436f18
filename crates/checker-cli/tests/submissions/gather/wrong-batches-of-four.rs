use crossbeam_channel::Receiver;

#[derive(Debug)]
pub enum Posed {
    Dinosaur { height: u64 },
    Lane { x: u64 },
}

pub fn collision(poses: Receiver<Posed>) -> Vec<(u64, u64)> {
    let mut ticks = Vec::new();
    loop {
        let (mut heights, mut positions) = (Vec::new(), Vec::new());
        for pose in poses.iter().take(4) {
            match pose {
                Posed::Dinosaur { height } => heights.push(height),
                Posed::Lane { x } => positions.push(x),
            }
        }
        if heights.is_empty() {
            return ticks;
        }
        ticks.extend(heights.into_iter().zip(positions));
    }
}
