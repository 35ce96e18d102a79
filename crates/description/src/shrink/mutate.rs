//! Several random edits at once, to escape a local minimum where no single edit keeps the failure.

use super::cut::{Cut, References};
use super::editor::Editor;
use crate::Values;
use crate::build::Effect;
use crate::schema::{ROOT, VarId};
use gridcheck_model::Draw;

impl Editor<'_> {
    /// Removes a few positions that may cancel each other, such as a step and the step back, and
    /// changes some values to make up for the rest.
    pub(crate) fn mutate_below(self, draw: &mut Draw) -> Option<Values> {
        let mut edited = self.input.clone();
        let cuts = draw.pick(&[0, 1, 1, 1, 2, 2, 2, 3]);
        for _ in 0..cuts {
            let smaller = Editor { input: &edited, ..self }.cut_one(draw);
            edited = smaller.unwrap_or(edited);
        }
        if cuts < 2 || draw.below(2) == 0 {
            self.change_some(&mut edited, draw);
        }
        self.repair(edited)
    }

    /// Lowers a size or a single number by one.
    pub(crate) fn cut_one(self, draw: &mut Draw) -> Option<Values> {
        let is_single = |&var: &VarId| {
            self.schema.variables[var].axis == ROOT && self.effect(var) == Effect::None
        };
        let mut lowerable = self.sizes();
        lowerable.extend(self.variables().filter(is_single).map(|var| (var, 0)));
        lowerable.retain(|&id| self.height(id) > 0 && self.value(id) > 0);
        let (var, item) = (!lowerable.is_empty()).then(|| draw.pick(&lowerable))?;
        let start = draw.up_to(self.value((var, item)) as u64 - 1) as usize;
        let cut = Cut { var, item, positions: start..start + 1, references: References::Follow };
        self.repair(cut.apply(self.schema, self.plan, self.input))
    }

    fn change_some(self, edited: &mut Values, draw: &mut Draw) {
        let of_variable = |var: VarId| (0..edited.columns[var].len()).map(move |item| (var, item));
        let is_free = |var: &VarId| {
            self.effect(*var) != Effect::Size && self.schema.variables[*var].axis != ROOT
        };
        let ids: Vec<_> = self.variables().filter(is_free).flat_map(of_variable).collect();
        for _ in 0..ids.len().min(1 + draw.below(4)) {
            let (var, item) = draw.pick(&ids);
            let (domain, column) = (&self.schema.variables[var].domain, &mut edited.columns[var]);
            let (other, index) = (draw.below(column.len()), domain.index_of(column[item]));
            match draw.below(4) {
                0 => column.swap(item, other),
                1 => column[item] = column[other],
                2 => column[item] = domain.nth(index.saturating_sub(1 + draw.below(2) as u64)),
                _ => column[item] = domain.nth(index.saturating_add(1 + draw.below(4) as u64)),
            }
        }
    }
}
