pub type Job = Box<dyn FnOnce() -> u64 + Send>;

pub fn total(cacti: Job, birds: Job) -> u64 {
    let (sender, receiver) = crossbeam_channel::bounded(0);
    std::thread::spawn(move || sender.send(cacti()).unwrap());
    birds() + receiver.recv().unwrap()
}
