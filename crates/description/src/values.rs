//! An input as columns of numbers, and the edits that keep the columns in step.

use std::ops::Range;

use crate::schema::{AxisId, ROOT, Schema, VarId};

/// One value of an input: a variable, and an item at which it occurs.
pub(crate) type ValueId = (VarId, usize);

/// One input of a described problem. Only its description gives it a meaning.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Values {
    /// For each variable, its value at each item of its axis, or 0 where it is absent.
    pub(crate) columns: Vec<Vec<i64>>,
    /// For each axis, offsets: parent item `p` has the children `starts[p]..starts[p + 1]`.
    pub(crate) starts: Vec<Vec<u32>>,
}

impl Values {
    pub(crate) fn new(schema: &Schema) -> Self {
        let mut starts = vec![vec![0]; schema.axes.len()];
        starts[ROOT].push(1);
        Self { columns: vec![Vec::new(); schema.variables.len()], starts }
    }

    pub(crate) fn count(&self, axis: AxisId) -> usize {
        self.starts[axis].last().map_or(0, |&end| end as usize)
    }

    /// The items of `axis` under one item of its parent, if it is known how many there are.
    pub(crate) fn children(&self, axis: AxisId, parent: usize) -> Option<Range<usize>> {
        let starts = &self.starts[axis];
        let end = *starts.get(parent.checked_add(1)?)?;
        Some(starts[parent] as usize..end as usize)
    }

    /// The items of `axis` under one item of an ancestor. `None` for any other axis.
    pub(crate) fn descendants(
        &self,
        schema: &Schema,
        axis: AxisId,
        (ancestor, item): (AxisId, usize),
    ) -> Option<Range<usize>> {
        if axis == ancestor {
            return Some(item..item.checked_add(1)?);
        }
        if axis < ancestor {
            return None;
        }
        let parents = self.descendants(schema, schema.axes[axis].parent, (ancestor, item))?;
        let starts = &self.starts[axis];
        Some(*starts.get(parents.start)? as usize..*starts.get(parents.end)? as usize)
    }

    pub(crate) fn parent_of(&self, axis: AxisId, item: usize) -> usize {
        self.starts[axis].partition_point(|&start| start as usize <= item) - 1
    }

    /// Whether the variable occurs at an item of its axis.
    pub(crate) fn has(&self, schema: &Schema, var: VarId, item: usize) -> bool {
        let variable = &schema.variables[var];
        match variable.presence {
            Some((choice, rows)) if variable.dimensions.is_empty() => {
                is_among(self.columns[choice][item], rows)
            }
            _ => true,
        }
    }

    /// The items at which the variable occurs, with its values.
    pub(crate) fn occurrences(
        &self,
        schema: &Schema,
        var: VarId,
    ) -> impl Iterator<Item = (usize, i64)> {
        let values = self.columns[var].iter().copied().enumerate();
        values.filter(move |&(item, _)| self.has(schema, var, item))
    }

    /// Gives the next item of the axis's parent this many children.
    pub(crate) fn open(&mut self, axis: AxisId, length: usize) {
        let end = self.count(axis) + length;
        self.starts[axis].push(end as u32);
    }

    /// Forgets the values at this item and the later ones, and all that lies under them.
    pub(crate) fn roll_back(&mut self, schema: &Schema, axis: AxisId, item: usize) {
        for (variable, column) in schema.variables.iter().zip(&mut self.columns) {
            if variable.axis == axis {
                column.truncate(item);
            }
        }
        for child in children_of(schema, axis) {
            self.starts[child].truncate(item + 1);
            self.roll_back(schema, child, self.count(child));
        }
    }

    /// Removes the items that are not marked to keep, and all that lies under them.
    pub(crate) fn retain(&mut self, schema: &Schema, axis: AxisId, keep: &[bool]) {
        let mut kept = 0;
        let old = std::mem::replace(&mut self.starts[axis], vec![0]);
        for group in old.windows(2) {
            kept += keep[group[0] as usize..group[1] as usize].iter().filter(|it| **it).count();
            self.starts[axis].push(kept as u32);
        }
        self.retain_contents(schema, axis, keep);
    }

    fn retain_contents(&mut self, schema: &Schema, axis: AxisId, keep: &[bool]) {
        for (variable, column) in schema.variables.iter().zip(&mut self.columns) {
            if variable.axis == axis {
                let mut marks = keep.iter();
                column.retain(|_| marks.next() == Some(&true));
            }
        }
        for child in children_of(schema, axis) {
            let old = std::mem::replace(&mut self.starts[child], vec![0]);
            let mut keep_below = Vec::new();
            for (group, &kept) in old.windows(2).zip(keep) {
                keep_below.resize(group[1] as usize, kept);
                if kept {
                    self.open(child, (group[1] - group[0]) as usize);
                }
            }
            self.retain_contents(schema, child, &keep_below);
        }
    }
}

fn children_of(schema: &Schema, axis: AxisId) -> impl Iterator<Item = AxisId> {
    (axis + 1..schema.axes.len()).filter(move |&child| schema.axes[child].parent == axis)
}

/// Whether the row has its bit set. An edit that is yet to be repaired may choose a row that does not exist.
pub(crate) fn is_among(row: i64, rows: u64) -> bool {
    (0..64).contains(&row) && rows >> row & 1 == 1
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_row_that_does_not_exist_is_among_no_rows() {
        let among = |row| super::is_among(row, u64::MAX - 1);
        assert_eq!(
            [-1, 0, 1, 63, 64, i64::MAX].map(among),
            [false, false, true, true, false, false]
        );
    }
}
