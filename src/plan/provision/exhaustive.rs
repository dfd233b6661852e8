//! Every way to share a small purchase out.

use super::forecast::Forecast;
use super::shopping::Shortage;
use crate::rules::Supplies;

/// Returns the stocks that each way leads to, or `None` if there are more than `most` ways.
pub fn every_distribution(
    forecast: &Forecast<'_>,
    shortages: &[Shortage],
    most: usize,
) -> Option<Vec<Supplies>> {
    let start = &forecast.start;
    let mut all = vec![start.clone()];
    for (supply, shortage) in shortages.iter().enumerate() {
        let mut caps = Vec::new();
        for (place, member) in start.members.iter().enumerate() {
            caps.push(match (forecast.can_take(place), member.is_shared) {
                (false, _) => 0,
                (true, true) => shortage.to_buy,
                (true, false) => shortage.own[place].saturating_add(shortage.lendable),
            });
        }
        let mut splits = Vec::new();
        split(shortage.to_buy, &caps, &mut Vec::new(), &mut splits, most)?;
        if all.len().saturating_mul(splits.len()) > most {
            return None;
        }
        let mut longer = Vec::new();
        for stocks in &all {
            for split in &splits {
                let mut stocks = stocks.clone();
                for (member, &more) in split.iter().enumerate() {
                    stocks.add(member, supply, more);
                }
                longer.push(stocks);
            }
        }
        all = longer;
    }
    Some(all)
}

/// Adds each way to split `left` within `caps`, after the counts `so_far`.
fn split(
    left: u64,
    caps: &[u64],
    so_far: &mut Vec<u64>,
    splits: &mut Vec<Vec<u64>>,
    most: usize,
) -> Option<()> {
    let Some((&cap, others)) = caps.split_first() else {
        if left == 0 {
            splits.push(so_far.clone());
        }
        return (splits.len() <= most).then_some(());
    };
    let room_after = others.iter().copied().fold(0, u64::saturating_add);
    for count in left.saturating_sub(room_after)..=cap.min(left) {
        so_far.push(count);
        split(left - count, others, so_far, splits, most)?;
        so_far.pop();
    }
    Some(())
}
