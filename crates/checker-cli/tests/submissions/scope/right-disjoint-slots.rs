pub fn count_eggs(nests: &[Vec<u64>], count: &(dyn Fn(&[u64]) -> u64 + Sync)) -> Vec<u64> {
    let mut results = vec![0; nests.len()];
    std::thread::scope(|scope| {
        for (result, nest) in results.iter_mut().zip(nests) {
            scope.spawn(move || *result = count(nest));
        }
    });
    results
}
