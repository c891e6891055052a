//! The cheapest mix of activities that covers a demand: a small linear program.

use sametick_core::{Budget, OverBudget};

const TOLERANCE: f64 = 1e-9;

/// One activity: its positive cost, and what one unit of it adds to each row.
pub(super) struct Column {
    pub(super) cost: f64,
    pub(super) net: Vec<f64>,
}

pub(super) enum Mix {
    /// The amount of each column.
    Cheapest(Vec<f64>),
    /// No mix covers the demand; these rows cannot all be met.
    Impossible(Vec<usize>),
}

/// Minimises the cost so that each row's net is at least its demand.
///
/// With positive costs, doing nothing is optimal but not feasible, which is where the dual simplex
/// method starts. Taking the lowest index among equals (Bland's rule) keeps it from cycling.
pub(super) fn cheapest(
    columns: &[Column],
    demand: &[f64],
    budget: &mut Budget,
) -> Result<Mix, OverBudget> {
    let count = columns.len();
    let width = columns.len() + demand.len();
    // Each row is: the columns, a surplus per row, and the value of the row's basic variable.
    let mut rows: Vec<Vec<f64>> = (0..demand.len())
        .map(|row| {
            let surpluses = (0..demand.len()).map(|other| f64::from(u8::from(other == row)));
            columns.iter().map(|c| -c.net[row]).chain(surpluses).chain([-demand[row]]).collect()
        })
        .collect();
    let mut costs: Vec<f64> = columns.iter().map(|column| column.cost).collect();
    costs.resize(width + 1, 0.0);
    let mut basis: Vec<usize> = (count..width).collect();
    while let Some(short) =
        (0..rows.len()).filter(|&row| rows[row][width] < -TOLERANCE).min_by_key(|&row| basis[row])
    {
        budget.spend((rows.len() * width / 4 + 1) as u64)?;
        let mut pivot = std::mem::take(&mut rows[short]);
        let price = |column: usize| costs[column] / -pivot[column];
        let helpful = (0..width).filter(|&column| pivot[column] < -TOLERANCE);
        let Some(entering) = helpful.min_by(|&a, &b| price(a).total_cmp(&price(b))) else {
            let involved = (0..demand.len()).filter(|row| pivot[count + row] > TOLERANCE);
            return Ok(Mix::Impossible(involved.collect()));
        };
        let divisor = pivot[entering];
        pivot.iter_mut().for_each(|value| *value /= divisor);
        for row in rows.iter_mut().chain([&mut costs]).filter(|row| !row.is_empty()) {
            let factor = row[entering];
            row.iter_mut().zip(&pivot).for_each(|(value, by)| *value -= factor * by);
        }
        rows[short] = pivot;
        basis[short] = entering;
    }
    let mut amounts = vec![0.0; count];
    for (row, &variable) in rows.iter().zip(&basis) {
        if variable < count && row[width] > TOLERANCE {
            amounts[variable] = row[width];
        }
    }
    Ok(Mix::Cheapest(amounts))
}
