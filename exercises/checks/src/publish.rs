#[cfg(not(model_check))]
#[path = "../../answers/publish.rs"]
mod work;

use model_checker::{Feature, forbid_features};

use crate::support::{TestCase, check_equal, run_threads};

pub const CASES: &[TestCase] = &[
    ("One thread publishes (40, 70), while another reads.", || check_readers((40, 70), 1)),
    ("One thread publishes (0, 0), while another reads.", || check_readers((0, 0), 1)),
    ("One thread publishes two large values, while two others read.", || {
        check_readers((u64::MAX, 1 << 40), 2)
    }),
];

fn check_readers((x, height): (u64, u64), reader_count: usize) {
    forbid_features(&[
        Feature::Mutex,
        Feature::RwLock,
        Feature::Channel,
        Feature::Once,
        Feature::StrongOrdering,
    ]);
    let pose = work::SharedPose::default();
    check_equal("pose before `publish`", work::try_read(&pose), None);
    run_threads("thread", 1 + reader_count, |index| match index {
        0 => work::publish(&pose, x, height),
        _ => work::try_read(&pose)
            .into_iter()
            .for_each(|actual| check_equal("pose", actual, (x, height))),
    });
    check_equal(
        "pose after `publish`, read twice",
        [(); 2].map(|()| work::try_read(&pose)),
        [Some((x, height)); 2],
    );
}
