// Fields are dropped after `drop` returns, so disconnect the channel by hand before joining. A
// guard in the condition of `while let` would live until the end of the job, so use `let`.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

type Job = Box<dyn FnOnce() + Send>;

pub struct ThreadPool {
    jobs: Option<Sender<Job>>,
    workers: Vec<JoinHandle<()>>,
}

impl ThreadPool {
    pub fn new(worker_count: usize) -> Self {
        let (jobs, queue) = channel::<Job>();
        let queue = Arc::new(Mutex::new(queue));
        let spawn_worker = |_| {
            let queue = queue.clone();
            thread::spawn(move || {
                loop {
                    let Ok(job) = queue.lock().unwrap().recv() else { return };
                    job();
                }
            })
        };
        Self { jobs: Some(jobs), workers: (0..worker_count).map(spawn_worker).collect() }
    }

    pub fn execute(&self, job: impl FnOnce() + Send + 'static) {
        self.jobs.as_ref().unwrap().send(Box::new(job)).unwrap();
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        self.jobs = None;
        for worker in self.workers.drain(..) {
            worker.join().unwrap();
        }
    }
}
