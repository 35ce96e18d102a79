//! The first example of `docs/library.md`.

use arbitrary::Arbitrary;
use gridcheck_pair::Pair;

#[derive(Arbitrary, Debug)]
enum Op {
    Add { at: u8, amount: i32 },
    SumBelow(u8),
}

#[test]
fn the_tree_sums_like_a_vec() {
    Pair::new(|ops: &Vec<Op>| with_vec(ops), |ops: &Vec<Op>| with_tree(ops)).assert_same();
}

fn with_vec(ops: &[Op]) -> Vec<i64> {
    let mut values = [0; 256];
    let mut sums = Vec::new();
    for op in ops {
        match *op {
            Op::Add { at, amount } => values[usize::from(at)] += i64::from(amount),
            Op::SumBelow(end) => sums.push(values[..usize::from(end)].iter().sum()),
        }
    }
    sums
}

fn with_tree(ops: &[Op]) -> Vec<i64> {
    with_tree_of(ops, |total, amount| total + amount)
}

/// The addition is a parameter, so that the test below can plant a slip in it.
fn with_tree_of(ops: &[Op], add: fn(i64, i64) -> i64) -> Vec<i64> {
    let lowest_bit = |node: usize| node & node.wrapping_neg();
    let mut tree = [0; 257];
    let mut sums = Vec::new();
    for op in ops {
        match *op {
            Op::Add { at, amount } => {
                let mut node = usize::from(at) + 1;
                while node < tree.len() {
                    tree[node] = add(tree[node], amount.into());
                    node += lowest_bit(node);
                }
            }
            Op::SumBelow(end) => {
                let mut node = usize::from(end);
                let mut sum = 0;
                while node > 0 {
                    sum += tree[node];
                    node -= lowest_bit(node);
                }
                sums.push(sum);
            }
        }
    }
    sums
}

#[test]
fn the_manual_shows_this_file_and_the_report_of_a_slip() {
    let page = include_str!("../../../docs/library.md");
    let first = |start: &str| page.split(start).nth(1).unwrap().split("```").next().unwrap();
    assert!(include_str!("fenwick.rs").contains(first("```rust\n")));

    let narrow = |total, amount| i64::from((total + amount) as i32);
    let pair = Pair::new(|ops: &Vec<Op>| with_vec(ops), |ops: &Vec<Op>| with_tree_of(ops, narrow));
    let report = pair.find().unwrap().to_string();
    let shown = first("```text\n").split("\nSaved in").next().unwrap();
    assert!(shown.split("...").all(|part| report.contains(part)), "{report}");
}
