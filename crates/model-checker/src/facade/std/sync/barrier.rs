//! `std::sync::Barrier`.

use crate::executor::{Handle, perform, with_model};
use crate::grading::{Feature, require_allowed};
use crate::model::ObjectId;
use crate::model::barrier::{self, Arrive, Depart};

pub struct Barrier {
    handle: Handle,
    thread_count: usize,
}

#[derive(Debug)]
pub struct BarrierWaitResult(bool);

impl Barrier {
    #[track_caller]
    pub const fn new(thread_count: usize) -> Self {
        Self { handle: Handle::new(), thread_count }
    }

    #[track_caller]
    pub fn wait(&self) -> BarrierWaitResult {
        require_allowed(Feature::Barrier);
        let barrier = self.get_id();
        let (generation, is_leader) = perform(&Arrive(barrier));
        perform(&Depart { barrier, generation });
        BarrierWaitResult(is_leader)
    }

    fn get_id(&self) -> ObjectId {
        self.handle
            .get_id(|barrier: &mut barrier::Barrier| barrier.thread_count = self.thread_count)
    }
}

impl BarrierWaitResult {
    pub fn is_leader(&self) -> bool {
        self.0
    }
}

impl std::fmt::Debug for Barrier {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Barrier").finish_non_exhaustive()
    }
}

impl crate::Named for Barrier {
    fn with_name(self, name: &'static str) -> Self {
        let id = self.get_id();
        with_model(|model| model.objects.set_name(id, name));
        self
    }
}
