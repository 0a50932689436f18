// Build a pool of `worker_count` threads. `execute` queues a job and returns, without waiting for any
// job. An idle worker takes the next one, so `worker_count` jobs can run at once.
//
// Dropping the pool must run every queued job, and then join every worker. You may change the fields.
// Do not wait by polling.
//
// Check it with `cargo exercise thread-pool`.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

type Job = Box<dyn FnOnce() + Send>;

pub struct ThreadPool {
    jobs: Sender<Job>,
    workers: Vec<JoinHandle<()>>,
}

impl ThreadPool {
    pub fn new(worker_count: usize) -> Self {
        let (jobs, queue) = channel::<Job>();
        let queue = Arc::new(Mutex::new(queue));
        let spawn_worker = |_| {
            let queue = queue.clone();
            thread::spawn(move || {
                while let Ok(job) = queue.lock().unwrap().recv() {
                    job();
                }
            })
        };
        Self { jobs, workers: (0..worker_count).map(spawn_worker).collect() }
    }

    pub fn execute(&self, job: impl FnOnce() + Send + 'static) {
        self.jobs.send(Box::new(job)).unwrap();
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        for worker in self.workers.drain(..) {
            worker.join().unwrap();
        }
    }
}
