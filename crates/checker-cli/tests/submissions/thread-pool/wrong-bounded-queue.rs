// Wrong: the queue holds 16 jobs, so `execute` waits for a running job once the queue is full.
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

type Job = Box<dyn FnOnce() + Send>;

pub struct ThreadPool {
    jobs: Option<SyncSender<Job>>,
    workers: Vec<JoinHandle<()>>,
}

impl ThreadPool {
    pub fn new(worker_count: usize) -> Self {
        let (jobs, queue) = sync_channel::<Job>(16);
        let queue = Arc::new(Mutex::new(queue));
        let spawn_worker = |_| {
            let queue = queue.clone();
            thread::spawn(move || {
                loop {
                    let message = queue.lock().unwrap().recv();
                    let Ok(job) = message else { break };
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
