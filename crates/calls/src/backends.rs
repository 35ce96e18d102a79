//! Holds `Backend`'s list and names to the oracle's.

use gridcheck_core::tiles::Backend;

use crate::execute::{Checked, same};
use crate::script::BackendChoice;

pub(crate) fn check(names: &[&'static str]) -> Checked {
    for taken in 0..=names.len() {
        for ends in 0..1 << taken {
            let listed = answers(Backend::available, Backend::name, taken, ends);
            let right = answers(|| names.iter().copied(), |it| it, taken, ends);
            for ((method, listed), (_, right)) in listed.into_iter().zip(right) {
                let source = format_args!("With {taken} taken, `{method}` of `Backend::available`");
                same(source, listed.join(", "), right.join(", "))?;
            }
        }
    }
    same("`Backend::best`", Backend::best().name(), fastest(names))?;
    for name in BackendChoice::ALL.map(BackendChoice::name) {
        let starts = (0..=name.len()).map(|length| name[..length].to_owned());
        let misspelt = (0..name.len()).map(|at| format!("{}_{}", &name[..at], &name[at + 1..]));
        for asked in starts.chain(misspelt).chain([
            name.to_uppercase(),
            format!("{name} "),
            format!("{name}0"),
        ]) {
            let right = names.iter().copied().find(|&it| it == asked).unwrap_or("none");
            let found = Backend::named(&asked).map_or("none", Backend::name);
            same(format_args!("`Backend::named({asked:?})`"), found, right)?;
        }
    }
    Ok(())
}

/// The widest, but on a Zen 4.
fn fastest(names: &[&'static str]) -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if let [.., avx2, "avx512"] = names
        && is_x86_feature_detected!("sse4a")
        && !is_x86_feature_detected!("avx512vp2intersect")
    {
        return avx2;
    }
    names[names.len() - 1]
}

/// What each method that an iterator may override gives, once some items have been taken. Each bit
/// of `ends` says whether one was taken from the back.
fn answers<I: DoubleEndedIterator>(
    list: impl Fn() -> I,
    name: fn(I::Item) -> &'static str,
    taken: usize,
    ends: usize,
) -> [(&'static str, Vec<String>); 9] {
    let rest = || {
        let mut list = list();
        (0..taken)
            .for_each(|at| _ = if ends >> at & 1 == 1 { list.next_back() } else { list.next() });
        list
    };
    let one = |item: Option<I::Item>| vec![item.map_or("none", name).to_owned()];
    let push = |names: Vec<String>, item| [names, one(Some(item))].concat();
    let ((least, most), count) = (rest().size_hint(), rest().count());
    [
        ("next", one(rest().next())),
        ("next_back", one(rest().next_back())),
        ("nth(1)", one(rest().nth(1))),
        ("nth_back(1)", one(rest().nth_back(1))),
        ("last", one(rest().last())),
        ("fold", rest().fold(Vec::new(), push)),
        ("rfold", rest().rfold(Vec::new(), push)),
        ("count", vec![count.to_string()]),
        ("size_hint", vec![count.max(least).min(most.unwrap_or(usize::MAX)).to_string()]),
    ]
}
