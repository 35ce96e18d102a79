//! Exact values, and intervals that never leave one out.

use super::described;
use crate::compile::compile;
use crate::operator::Operator;
use crate::propagate::{Propagator, Target};
use crate::schema::{Expr, Predicate, Relation};
use crate::syntax::parse;
use crate::{Interval, Scope, Set};
use gridcheck_model::{Comparison, Draw, Generate, Inputs};

#[test]
fn expressions_have_their_stated_values() {
    for (expression, value) in [
        ("2^3^2", 512i64),
        ("-2^2", -4),
        ("2^-(-3)", 8),
        ("-7 / 2", -4),
        ("7 / -2", -4),
        ("-7 % 3", 2),
        ("7 % -3", -2),
        ("10 - 3 - 2", 5),
        ("2 + 3 × 4", 14),
        ("−5", -5),
        ("1e9", 1_000_000_000),
        ("2.5e5", 250_000),
        ("100,000", 100_000),
        ("1,000,000 + 1", 1_000_001),
        ("2^100 / 2^98", 4),
        ("min(3, 1, 2) + max(1,20)", 21),
        ("abs(1 - 4)", 3),
        ("(-1)^(10^20 + 1)", -1),
        ("-2^63", i64::MIN),
    ] {
        let problem = described("x", &format!("x == {expression}"));
        assert_eq!(
            problem.print(&problem.generate(&mut Draw::seeded(0, 0))),
            format!("{value}\n"),
            "{expression}"
        );
    }
}

#[test]
fn narrowing_keeps_every_solution() {
    use Operator::{Add, Divide, Max, Min, Multiply, Power, Remainder, Subtract};
    let source = super::source("x y", "-9 <= x, y <= 9");
    let schema = compile(&source, &parse(&source).unwrap()).unwrap();
    let (scope, mut draw, mut narrowed) = (Scope::empty(&schema), Draw::seeded(0, 0), 0);
    let mut interval = |size: usize| {
        let low = draw.below(2 * size) as i128 - size as i128;
        Interval::new(low, low + draw.below(3).pow(2) as i128)
    };
    for operator in [Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max].repeat(2000) {
        let (bounds, wanted) = ([interval(6), interval(6)], interval(12));
        let expr = Expr::binary(Expr::Var(0), operator, Expr::Var(1));
        let predicate =
            Predicate::In(expr.clone(), vec![[wanted.low, wanted.high].map(Expr::Number)]);
        let propagator = |var| Propagator::new(&scope, &bounds, Target::Var(var));
        let allowed = [0, 1].map(|var| propagator(var).allowed(&predicate));
        narrowed += usize::from(allowed[0].intersect(bounds[0]) != bounds[0]);
        for x in bounds[0].low..=bounds[0].high {
            for y in bounds[1].low..=bounds[1].high {
                let Ok(value) = operator.apply(x, y) else { continue };
                let case = format!("{x} {operator:?} {y} in {bounds:?}, for {wanted:?}");
                assert!(propagator(0).bounds_of(&expr).unwrap().contains(value), "{case}");
                assert!(
                    !wanted.contains(value) || (allowed[0].contains(x) && allowed[1].contains(y)),
                    "{case}"
                );
            }
        }
    }
    assert!(narrowed > 8000);
    let product = Predicate::Compare(
        Expr::binary(Expr::Var(0), Multiply, Expr::Var(1)),
        Relation::AtMost,
        Expr::Number(1000),
    );
    let bounds = [Interval::at_least(1), Interval::new(3, 9)];
    assert_eq!(Propagator::new(&scope, &bounds, Target::Var(0)).allowed(&product).high, 333);
}

#[test]
fn a_set_counts_its_members_across_gaps_and_up_to_64_bits() {
    let set =
        Set::of([Interval::new(7, 9), Interval::point(0), Interval::new(2, 3), Interval::point(4)]);
    assert_eq!(Vec::from_iter((0..=set.last_index()).map(|it| set.nth(it))), [0, 2, 3, 4, 7, 8, 9]);
    assert_eq!([0, 2, 5, 9].map(|it| set.index_of(it)), [0, 1, 4, 6]);
    assert_eq!([-5, 5, 6, 99].map(|it| set.nearest(it).unwrap()), [0, 4, 7, 9]);
    let all = Set::of([Interval::ALL]);
    assert_eq!(
        (all.last_index(), all.nth(u64::MAX), all.index_of(i64::MAX)),
        (u64::MAX, i64::MAX, u64::MAX)
    );
    assert_eq!(all.without(&set).last_index(), u64::MAX - 7);
}

#[test]
fn outputs_are_compared_as_the_setting_says() {
    use Comparison::{AnyCase, Float, Lines, Tokens};
    for (comparison, expected, actual, is_same) in [
        (Tokens, "1 2\n", "1\r\n\n 2", true),
        (Tokens, "", "\n", true),
        (Tokens, "1", "01", false),
        (Tokens, "YES", "yes", false),
        (Tokens, "1 2", "1", false),
        (AnyCase, "YES\nÉ 1", "yEs é\n1", true),
        (AnyCase, "YES", "YE S", false),
        (Lines, "a b\nc\n", "a b \r\nc\n\n", true),
        (Lines, "a b", "a  b", false),
        (Lines, "a\nb", "a\n\nb", false),
        (Float(1e-6), "0.1 x", "0.100001 x", true),
        (Float(1e-6), "0.1", "0.100002", false),
        (Float(1e-6), "1000000", "1.0000009e6", true),
        (Float(0.5), "4", "8", false),
        (Float(0.5), "8", "4", true),
        (Float(1e-6), "1", "nan", false),
        (Float(1e-6), "inf", "1", false),
    ] {
        assert_eq!(
            comparison.first_difference(expected, actual).is_none(),
            is_same,
            "{comparison:?} {expected:?} {actual:?}"
        );
    }
}
