//! What uniform bytes would never make.

use std::collections::{BTreeSet, HashMap};

use arbitrary::{Arbitrary, Unstructured};
use gridcheck_pair::Pair;

use crate::smallest;

#[derive(Arbitrary, Debug, PartialEq)]
enum Op {
    Insert(u64, i16),
    Remove(u64),
    Rename { from: String, to: String },
    Clear,
}

#[test]
fn lists_and_strings_get_long_and_have_lengths_around_powers_of_two() {
    assert_eq!(smallest(|it: &Vec<u8>| it.len() == 257), format!("{:?}", [0; 257]));
    assert_eq!(smallest(|it: &String| it.len() == 63), format!("{:?}", "a".repeat(63)));
    assert_eq!(smallest(|it: &(u8, Vec<bool>)| it.1.len() > 1024).matches("false").count(), 1025);
}

#[test]
fn a_wide_value_comes_again_in_another_variant() {
    let is_removed = |ops: &[Op], key| key > 1 << 40 && ops.contains(&Op::Remove(key));
    let fails = |ops: &Vec<Op>| {
        (0..ops.len().min(50))
            .any(|at| matches!(ops[at], Op::Insert(key, _) if is_removed(&ops[at..], key)))
    };
    assert_eq!(smallest(fails), "[Insert(1099511627777, 0), Remove(1099511627777)]");
}

#[test]
fn a_variant_is_left_out_of_a_whole_case() {
    let fails = |ops: &Vec<Op>| {
        let inserts = |run: &[Op]| run.iter().filter(|op| matches!(op, Op::Insert(..))).count();
        ops.split(|op| *op == Op::Clear).any(|run| inserts(run) >= 100)
    };
    assert_eq!(smallest(fails), format!("[{}]", ["Insert(0, 0)"; 100].join(", ")));
}

#[test]
fn strings_inside_elements_repeat() {
    let is_itself =
        |op: &Op| matches!(op, Op::Rename { from, to } if from == to && from.chars().count() > 2);
    let fails = |ops: &Vec<Op>| ops.iter().any(is_itself);
    assert_eq!(smallest(fails), r#"[Rename { from: "aaa", to: "aaa" }]"#);
}

#[test]
fn numbers_reach_their_extremes_and_floats_their_special_values() {
    assert_eq!(
        smallest(|it: &(i64, i64)| it.1 != 0 && it.0.checked_div(it.1).is_none()),
        format!("({}, -1)", i64::MIN)
    );
    assert_eq!(smallest(|it: &u128| *it == u128::MAX), u128::MAX.to_string());
    assert_eq!(
        smallest(|it: &Vec<f32>| it.iter().any(|x| *x == 0.0 && x.is_sign_negative())),
        "[-0.0]"
    );
    assert_eq!(smallest(|it: &f64| it.is_infinite()), "inf");
    assert_eq!(smallest(|it: &char| it.len_utf8() == 4), "'𐀀'");
}

#[test]
fn one_list_is_nearly_the_same_as_another() {
    let fails = |(a, b): &(Vec<u32>, Vec<u32>)| {
        let distinct = BTreeSet::from_iter(a).len();
        distinct > 8 && a.len() == b.len() && a.iter().zip(b).filter(|(x, y)| x != y).count() == 1
    };
    assert_eq!(smallest(fails).matches(", ").count(), 17);
}

#[test]
fn a_map_is_filled_although_its_text_has_no_order() {
    let text = smallest(|it: &HashMap<u16, bool>| it.len() >= 20);
    assert_eq!(text.matches(": false").count(), 20, "{text}");
    assert!(text.contains("19: ") && !text.contains("20: "), "{text}");
}

#[test]
fn a_hand_written_arbitrary_gets_long_lists_too() {
    #[derive(Debug)]
    struct ByLength(Vec<u16>);
    impl<'a> Arbitrary<'a> for ByLength {
        fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
            let length = bytes.arbitrary_len::<u16>()?;
            (0..length).map(|_| bytes.arbitrary()).collect::<Result<_, _>>().map(Self)
        }
    }
    #[derive(Debug)]
    struct ToTheEnd(Vec<u8>);
    impl<'a> Arbitrary<'a> for ToTheEnd {
        fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
            Ok(Self(bytes.bytes(bytes.len())?.to_vec()))
        }
    }
    assert_eq!(smallest(|it: &ByLength| it.0.len() >= 40), format!("ByLength({:?})", [0; 40]));
    assert_eq!(smallest(|it: &ToTheEnd| it.0.len() >= 300), format!("ToTheEnd({:?})", [0; 300]));
}

#[test]
fn what_follows_a_large_array_is_not_always_zero() {
    let pair = Pair::new(|_| (), |_: &([u128; 1000], bool)| ());
    assert!(pair.assume(|it| it.1).cases(20).find().is_none());
}
