//! `select_biased!` takes the first ready arm, and `Select` waits on a list built at run time.

use crossbeam_channel::{Select, select_biased, unbounded};
use std::thread;

fn check_biased_order() {
    let (job_sender, job_receiver) = unbounded();
    let (stop_sender, stop_receiver) = unbounded();
    thread::scope(|scope| {
        job_sender.send(7).unwrap();
        scope.spawn(|| stop_sender.send(()).unwrap());
        select_biased! {
            recv(job_receiver) -> job => assert_eq!(job, Ok(7)),
            recv(stop_receiver) -> _ => panic!("selected the second arm while the first was ready"),
        }
    });
}

fn check_dynamic_select() {
    let channels = [unbounded(), unbounded()];
    thread::scope(|scope| {
        let mut select = Select::new();
        for (index, (sender, receiver)) in channels.iter().enumerate() {
            scope.spawn(move || sender.send(index).unwrap());
            assert_eq!(select.recv(receiver), index);
        }
        for _ in 0..channels.len() {
            let operation = select.select();
            let index = operation.index();
            assert_eq!(operation.recv(&channels[index].1), Ok(index));
        }
        assert!(select.try_select().is_err());
    });
}

fn main() {
    check_biased_order();
    check_dynamic_select();
}
