use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex};
use std::thread::JoinHandle;

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    is_closed: bool,
}

pub struct ThreadPool(Arc<(Mutex<Queue>, Condvar)>, Vec<JoinHandle<()>>);

fn run_worker((queue, changed): &(Mutex<Queue>, Condvar)) -> Option<()> {
    loop {
        let is_idle = |queue: &mut Queue| queue.jobs.is_empty() && !queue.is_closed;
        let job = changed.wait_while(queue.lock().unwrap(), is_idle).unwrap().jobs.pop_front()?;
        job();
    }
}

impl ThreadPool {
    pub fn new(worker_count: usize) -> Self {
        let shared = Arc::default();
        let clones = std::iter::repeat_with(|| Arc::clone(&shared)).take(worker_count);
        let workers = clones
            .map(|shared: Arc<_>| std::thread::spawn(move || _ = run_worker(&shared)))
            .collect();
        Self(shared, workers)
    }

    pub fn execute(&self, job: impl FnOnce() + Send + 'static) {
        self.0.0.lock().unwrap().jobs.push_back(Box::new(job));
        self.0.1.notify_one();
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        self.0.0.lock().unwrap().is_closed = true;
        self.0.1.notify_all();
        self.1.drain(..).for_each(|worker| worker.join().unwrap());
    }
}
