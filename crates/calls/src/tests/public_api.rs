//! Every public function of `core` has a call in the scripts.

use std::collections::BTreeSet;
use std::path::Path;

use syn::visit::{self, Visit};

/// Functions as `Type::name`, or as `name` if they are free.
#[derive(Default)]
struct Functions {
    public: BTreeSet<String>,
    called: BTreeSet<String>,
}

impl Visit<'_> for Functions {
    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        if matches!(item.vis, syn::Visibility::Public(_)) {
            self.public.insert(item.sig.ident.to_string());
        }
        visit::visit_item_fn(self, item);
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        for member in &item.items {
            if let (syn::Type::Path(owner), syn::ImplItem::Fn(function)) = (&*item.self_ty, member)
                && matches!(function.vis, syn::Visibility::Public(_))
            {
                let owner = &owner.path.segments.last().unwrap().ident;
                self.public.insert(format!("{owner}::{}", function.sig.ident));
            }
        }
        visit::visit_item_impl(self, item);
    }

    /// Only a path says whose function it is, so a method is called as `Type::name`, and a free function
    /// from the crate's root.
    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        let names = Vec::from_iter(path.path.segments.iter().map(|it| it.ident.to_string()));
        self.called.extend(match &names[..] {
            [root, .., name] if root == "gridcheck_core" => Some(name.clone()),
            [owner, name] => Some(format!("{owner}::{name}")),
            _ => None,
        });
    }
}

fn functions(sources: impl IntoIterator<Item = String>) -> Functions {
    let mut functions = Functions::default();
    sources.into_iter().for_each(|it| functions.visit_file(&syn::parse_file(&it).unwrap()));
    functions
}

fn sources(path: &Path) -> Vec<String> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|it| sources(&it.unwrap().path())).collect(),
        Err(_) => vec![std::fs::read_to_string(path).unwrap()],
    }
}

fn uncalled(more: &str) -> Vec<String> {
    let core = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/src"));
    let public = functions(core.into_iter().chain([more.to_owned()])).public;
    let called =
        functions([include_str!("../execute.rs"), include_str!("../backends.rs")].map(Into::into))
            .called;
    assert!(public.contains("Map::score") && public.contains("slide_all"));
    public.difference(&called).cloned().collect()
}

#[test]
fn each_public_function_of_core_is_called() {
    assert_eq!(uncalled(""), [""; 0], "give each an `Action`, and call it in execute.rs");
}

#[test]
fn a_new_function_is_noticed_even_if_another_has_its_name() {
    let more = "impl Board { pub fn score(&self) {} pub(crate) fn inner() {} } pub fn slide() {}";
    assert_eq!(uncalled(more), ["Board::score", "slide"]);
}
