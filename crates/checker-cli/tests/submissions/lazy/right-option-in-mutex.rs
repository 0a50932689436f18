pub struct Lazy(std::sync::Mutex<Option<u64>>);

impl Lazy {
    pub fn new() -> Self {
        Self(None.into())
    }

    pub fn get(&self, compute: impl FnOnce() -> u64) -> u64 {
        *self.0.lock().unwrap().get_or_insert_with(compute)
    }
}
