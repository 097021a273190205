//! Sorting the few moves that there are from a cell.

/// A stable sort by insertion. For four items it is quicker than the standard one, and a tenth of the code for each use.
#[inline]
pub fn sort_few<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for end in 1..items.len() {
        for at in (1..=end).rev() {
            if key(&items[at - 1]) <= key(&items[at]) {
                break;
            }
            items.swap(at - 1, at);
        }
    }
}
