//! Failures that no change of one value makes smaller.

use std::collections::BTreeSet;

use arbitrary::{Arbitrary, Unstructured};
use gridcheck_pair::Pair;

use crate::smallest;

#[test]
fn values_that_depend_on_each_other_go_down_together() {
    assert_eq!(smallest(|&(a, b): &(u32, u32)| a >= 10 && a.abs_diff(b) == 1), "(10, 9)");
    assert_eq!(
        smallest(|it: &Vec<u8>| it.iter().map(|&x| u32::from(x)).sum::<u32>() > 600),
        "[91, 255, 255]"
    );
    let wraps = |it: &Vec<u16>| {
        it.len() > 2 && it.iter().fold(0, |a, &b| u16::wrapping_add(a, b)) >> 8 == 77
    };
    assert_eq!(smallest(wraps), "[0, 0, 19712]");
    let carries = |&(a, b): &(u64, u64)| a > 0 && a.wrapping_add(b) == 0;
    assert_eq!(smallest(carries), format!("(1, {})", u64::MAX));
    assert_eq!(smallest(|it: &u64| it % 100 == 37), "37");
}

#[test]
fn an_index_follows_the_element_that_it_names() {
    let fails =
        |(list, at): &(Vec<u16>, u8)| list.get(usize::from(*at)).is_some_and(|&it| it > 500);
    assert_eq!(smallest(fails), "([501], 0)");
}

#[test]
fn inner_lists_are_joined_and_put_in_order() {
    let fails = |lists: &Vec<Vec<i64>>| BTreeSet::from_iter(lists.iter().flatten()).len() > 4;
    assert_eq!(smallest(fails), "[[0, 1, -1, 2, -2]]");
}

#[test]
fn a_single_push_joins_a_batch() {
    #[derive(Arbitrary, Debug)]
    enum Op {
        Push(u8),
        Extend(Vec<u8>),
    }
    let count = |op: &Op| match op {
        Op::Push(value) => usize::from(*value < u8::MAX),
        Op::Extend(values) => values.len(),
    };
    let fails = |ops: &Vec<Op>| ops.iter().map(count).sum::<usize>() >= 5;
    assert_eq!(smallest(fails), "[Extend([0, 0, 0, 0, 0])]");
}

#[test]
fn a_subtree_takes_the_place_of_the_tree_even_if_the_first_variant_recurses() {
    #[derive(Arbitrary, Debug)]
    enum Tree {
        Fork(Box<Tree>, Box<Tree>),
        Twig(Box<Tree>),
        Leaf(u8),
    }
    fn has_odd_twig(tree: &Tree) -> bool {
        match tree {
            Tree::Fork(left, right) => has_odd_twig(left) || has_odd_twig(right),
            Tree::Twig(rest) => matches!(**rest, Tree::Leaf(77..)) || has_odd_twig(rest),
            Tree::Leaf(_) => false,
        }
    }
    for seed in 0..3 {
        let failure = Pair::new(|_| false, has_odd_twig).seed(seed).find().unwrap();
        assert_eq!(format!("{:?}", failure.input), "Twig(Leaf(77))");
    }
}

/// A count and then that many values, which rise by steps of at least three.
#[derive(Debug)]
struct Rising(Vec<i32>);

impl<'a> Arbitrary<'a> for Rising {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let mut values = vec![bytes.int_in_range(-500..=500)?];
        for _ in 0..bytes.int_in_range(1..=40)? {
            values.push(values[values.len() - 1] + bytes.int_in_range(3..=1000)?);
        }
        Ok(Self(values))
    }
}

#[test]
fn the_invariant_of_an_arbitrary_holds_for_every_input() {
    let plain = |it: &Rising| {
        assert!(it.0.len() >= 2 && it.0.windows(2).all(|two| two[1] >= two[0] + 3));
        false
    };
    let fast = |it: &Rising| it.0[0] >= 0 && it.0.windows(2).any(|two| two[1] - two[0] >= 900);
    assert_eq!(Pair::new(plain, fast).find().unwrap().input.0, [0, 900]);
}

#[test]
fn a_grid_loses_its_rows_and_its_columns() {
    #[derive(Debug)]
    struct Grid(Vec<Vec<bool>>);
    impl<'a> Arbitrary<'a> for Grid {
        fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
            let (rows, columns) = (bytes.int_in_range(1..=70)?, bytes.int_in_range(1..=70)?);
            let mut row = |_| (0..columns).map(|_| bytes.arbitrary()).collect();
            (0..rows).map(&mut row).collect::<Result<_, _>>().map(Self)
        }
    }
    let crosses_a_word = |it: &Grid| it.0.iter().any(|row| row.get(63..65) == Some(&[true; 2]));
    let text = smallest(crosses_a_word);
    assert_eq!([text.matches("false").count(), text.matches("true").count()], [63, 2]);
}

#[test]
fn an_assumption_holds_while_shrinking() {
    let pair = Pair::new(|_| false, |it: &Vec<u8>| it.len() > 2);
    let pair = pair.assume(|it| !it.contains(&0)).assume(|it| it.len() % 2 == 0);
    assert_eq!(pair.find().unwrap().input, [1; 4]);
}
