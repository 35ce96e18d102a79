//! Edits that put one field of a record in another's place, as `end` for `start`.

use tree_sitter::Node;

use super::{Editor, Kind};
use crate::source::field;

/// How many other fields are tried in the place of one.
const MAX_REPLACEMENTS: usize = 4;

/// The object and the name in `object.name`, unless that is called.
fn access(node: Node<'_>) -> Option<[Node<'_>; 2]> {
    let is_called = node.parent().is_some_and(|it| field(it, "function") == Some(node));
    let object = field(node, "object").or(field(node, "argument")).filter(|_| !is_called)?;
    Some([object, field(node, "attribute").or(field(node, "field"))?])
}

impl<'s> Editor<'s> {
    pub(super) fn note_member(&mut self, node: Node<'s>) {
        if let Some([object, name]) = access(node) {
            let owner = self.owner(object);
            self.members.entry(owner).or_default().insert(self.source.of(name));
        }
    }

    /// Objects are taken to be of one type if they have one name, whatever their indexes.
    fn owner(&self, object: Node) -> &'s str {
        self.of(object).split('[').next().unwrap_or_default()
    }

    pub(super) fn members(&mut self, node: Node<'s>) {
        let Some([object, name]) = access(node) else { return };
        let known = self.members.get(self.owner(object)).into_iter().flatten().copied();
        let others = known.filter(|&it| it != self.of(name)).take(MAX_REPLACEMENTS);
        for other in Vec::from_iter(others) {
            self.add_weighted(Kind::Variable, 2.0, name.byte_range(), other.to_owned());
        }
    }
}
