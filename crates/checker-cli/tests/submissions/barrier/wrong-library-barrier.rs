pub struct Barrier(std::sync::Barrier);

impl Barrier {
    pub fn new(thread_count: usize) -> Self {
        Self(std::sync::Barrier::new(thread_count))
    }

    pub fn wait(&self) -> bool {
        self.0.wait().is_leader()
    }
}
