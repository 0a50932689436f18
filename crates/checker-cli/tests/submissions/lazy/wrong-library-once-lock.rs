pub struct Lazy(std::sync::OnceLock<u64>);

impl Lazy {
    pub fn new() -> Self {
        Self(Default::default())
    }

    pub fn get(&self, compute: impl FnOnce() -> u64) -> u64 {
        *self.0.get_or_init(compute)
    }
}
